#include "mixin/x86_64/code.h"

#include "base/error.h"
#include "base/memory.h"
#include "mixin/x86_64/pages.h"
#include "mixin/x86_64/trampoline.h"

#include <stdatomic.h>

/* Half of a jump's reach, which leaves the other half for the operands of what is displaced. */
#define REACH ((size_t)1 << 30)

enum { BLOCK_SIZE = 0x10000, CODE_SIZE = BLOCK_SIZE - CT_PAGE_SIZE };
enum { ROOMS_PER_BLOCK = CODE_SIZE / CT_TRAMPOLINE_SIZE };

/* Pages of code, then one page of cells. */
typedef struct ct_code_block {
    ct_address address;
    size_t taken;
    struct ct_code_block *next;
} ct_code_block;

static ct_code_block *blocks;

static bool serves(const ct_code_block *block, ct_address function) {
    ct_address at = block->address;
    return block->taken < ROOMS_PER_BLOCK &&
           (at > function ? at - function : function - at) <= REACH;
}

ct_result ct_room_find(ct_address function, ct_room *room, ct_error *error) {
    ct_code_block *block = blocks;
    while (block && !serves(block, function)) block = block->next;
    if (!block) {
        block = ct_allocate(NULL, 1, sizeof *block);
        if (!block) return ct_fail_memory(error);
        block->address = ct_pages_reserve_near(function, BLOCK_SIZE, REACH);
        if (!block->address) {
            ct_release(NULL, block);
            return ct_fail(error, CT_ERROR_MEMORY, "no free memory within 1 GiB of the function");
        }
        block->next = blocks;
        blocks = block;
    }
    *room = (ct_room){block->address + block->taken * CT_TRAMPOLINE_SIZE,
                      block->address + CODE_SIZE + block->taken * sizeof(ct_address), block};
    bool is_new_page = room->code % CT_PAGE_SIZE == 0;
    if (!is_new_page || ct_page_protect(room->code, CT_PAGE_READ | CT_PAGE_EXECUTE)) return CT_OK;
    return ct_fail(error, CT_ERROR_IO, "the system does not allow new executable memory");
}

void ct_room_take(const ct_room *room) {
    room->block->taken++;
}

static ct_result store(const ct_edit *edit, ct_error *error) {
    if (edit->kind == CT_EDIT_POINTER) {
        _Atomic ct_address *pointer = ct_memory_at(edit->address);
        atomic_store(pointer, *(const ct_address *)edit->bytes);
        return CT_OK;
    }
    bool stops = edit->kind == CT_EDIT_RUNNING;
    ct_result result = stops ? ct_threads_stop(error) : CT_OK;
    if (result != CT_OK) return result;
    /* Volatile, or the compiler would call memcpy, which may be the very function being patched. */
    volatile uint8_t *to = ct_memory_at(edit->address);
    for (size_t i = 0; i < edit->size; i++) to[i] = ((const uint8_t *)edit->bytes)[i];
    if (stops) ct_threads_resume(edit->moves, edit->move_count);
    return CT_OK;
}

ct_result ct_edit_apply(const ct_edit *edit, ct_error *error) {
    ct_address first = edit->address - edit->address % CT_PAGE_SIZE;
    int page_count = edit->address + edit->size > first + CT_PAGE_SIZE ? 2 : 1;
    int rights[2], opened = 0;
    for (; opened < page_count; opened++) {
        ct_address page = first + (ct_address)opened * CT_PAGE_SIZE;
        rights[opened] = ct_region_at(page).rights;
        if (!rights[opened] || !ct_page_protect(page, rights[opened] | CT_PAGE_WRITE)) break;
    }
    ct_result result = opened == page_count
                           ? store(edit, error)
                           : ct_fail(error, CT_ERROR_IO, "the system will not make it writable");
    while (opened-- > 0) ct_page_protect(first + (ct_address)opened * CT_PAGE_SIZE, rights[opened]);
    return result;
}
