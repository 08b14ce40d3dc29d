#include "mixin/x86_64/trampoline.h"

#include "base/error.h"
#include "mixin/x86_64/mid_entry.h"

#include <string.h>

enum { TRAP = 0xCC, JUMP = 0xE9, SHORT_JUMP = 0xEB, MODRM_CALL_TO_JUMP = 0x30 };

typedef struct writer {
    const ct_footprint *footprint;
    ct_trampoline *out;
    size_t size;
    const char *fault; /* the first */
} writer;

#define PUT(w, ...) put(w, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static ct_address here(const writer *w) {
    return w->out->address + w->size;
}

static void fail(writer *w, const char *fault) {
    if (!w->fault) w->fault = fault;
}

static void put(writer *w, const void *bytes, size_t size) {
    if (w->size + size > CT_TRAMPOLINE_SIZE) {
        fail(w, "is too long to move");
        return;
    }
    memcpy(w->out->bytes + w->size, bytes, size);
    w->size += size;
}

/* `trailing` bytes of the instruction follow the distance. */
static void put_distance(writer *w, ct_address target, size_t trailing) {
    int64_t distance = (int64_t)(target - (here(w) + sizeof(int32_t) + trailing));
    if (distance < INT32_MIN || distance > INT32_MAX) fail(w, "refers to something too far away");
    put(w, &(int32_t){(int32_t)distance}, sizeof(int32_t));
}

static void put_landing_mark(writer *w) {
    PUT(w, 0xF3, 0x0F, 0x1E, 0xFA);
}

static void put_exit(writer *w, ct_address target) {
    w->out->exits[w->out->exit_count++] = (ct_exit){here(w), target};
    put_distance(w, target, 0);
}

/* A branch among the displaced instructions goes to the copy. A call to the start, and a mid-hook's
 * loop, must pass the handler again. */
static void put_target(writer *w, const ct_instruction *instruction) {
    const ct_footprint *footprint = w->footprint;
    ct_address target = instruction->target;
    bool is_entry = footprint->kind == CT_SITE_ENTRY;
    if (is_entry && target == footprint->function.begin) target = footprint->patch.begin;
    bool again = target == footprint->patch.begin && (ct_is_call(instruction) || !is_entry);
    if (again || !ct_span_holds(footprint->patch, target)) {
        put_exit(w, target);
        return;
    }
    ct_address copy = ct_moved(target, w->out->moves, w->out->move_count);
    if (copy == target) fail(w, "branches into the patched bytes");
    put_distance(w, copy, 0);
}

static void put_plain(writer *w, const ct_instruction *instruction) {
    if (!instruction->operand) {
        put(w, instruction->bytes, instruction->size);
        return;
    }
    size_t after = instruction->field + sizeof(int32_t), trailing = instruction->size - after;
    put(w, instruction->bytes, instruction->field);
    put_distance(w, instruction->operand, trailing);
    put(w, instruction->bytes + after, trailing);
}

static void put_branch(writer *w, const ct_instruction *instruction) {
    uint8_t opcode = instruction->bytes[instruction->field - 1];
    if (instruction->field_size == sizeof(int32_t)) {
        put(w, instruction->bytes, instruction->field);
    } else if (opcode == SHORT_JUMP) {
        PUT(w, JUMP);
    } else if ((opcode & 0xF0) == 0x70) {
        PUT(w, 0x0F, (uint8_t)(opcode + 0x10));
    } else {
        /* loop and jrcxz have no near form: they hop onto a jump that is otherwise skipped. */
        put(w, instruction->bytes, instruction->field);
        PUT(w, 2, SHORT_JUMP, CT_JUMP_SIZE, JUMP);
    }
    put_target(w, instruction);
}

/* A push and a jump, so that the callee returns into the function itself, which has the unwind
 * tables that exceptions and backtraces need. */
static void put_call(writer *w, ct_instruction instruction) {
    bool direct = instruction.flow == CT_FLOW_CALL;
    PUT(w, 0xFF, 0x35, direct ? CT_JUMP_SIZE : instruction.size, 0, 0, 0);
    if (direct) {
        PUT(w, JUMP);
        put_target(w, &instruction);
    } else {
        instruction.bytes[instruction.modrm] ^= MODRM_CALL_TO_JUMP;
        put_plain(w, &instruction);
    }
    put(w, &instruction.span.end, sizeof instruction.span.end);
}

static void put_displaced(writer *w) {
    ct_instruction instruction = {.span.end = w->footprint->patch.begin};
    w->out->exit_count = 0;
    int count = 0;
    for (ct_address end = w->footprint->code_end; instruction.span.end < end; count++) {
        if (!ct_decode(instruction.span.end, end, &instruction)) {
            fail(w, "has changed");
            return;
        }
        w->out->moves[count] = (ct_move){instruction.span.begin, here(w)};
        if (ct_is_call(&instruction)) {
            put_call(w, instruction);
        } else if (instruction.target) {
            put_branch(w, &instruction);
        } else {
            put_plain(w, &instruction);
        }
    }
    w->out->move_count = count;
    if (!ct_falls_through(&instruction) || ct_is_call(&instruction)) return;
    PUT(w, JUMP);
    put_exit(w, instruction.span.end);
}

static void put_mid_call(writer *w, const ct_mixin_def *def) {
    ct_address record = here(w);
    put(w, &(ct_mid_record){ct_mid_entry(), def->mid, def->user, w->footprint->patch.begin},
        sizeof(ct_mid_record));
    w->out->mid_call = here(w);
    put_landing_mark(w);
    PUT(w, 0x48, 0x8D, 0x64, 0x24, (uint8_t)-CT_RED_ZONE_SIZE); /* lea rsp, [rsp - 128] */
    PUT(w, 0xFF, 0x15);                                         /* call [record] */
    put_distance(w, record, 0);
    PUT(w, 0x48, 0x8D, 0xA4, 0x24, CT_RED_ZONE_SIZE, 0, 0, 0); /* lea rsp, [rsp + 128] */
}

ct_result ct_trampoline_build(const ct_footprint *footprint, const ct_mixin_def *def,
                              ct_address address, ct_address cell, ct_trampoline *trampoline,
                              ct_error *error) {
    *trampoline = (ct_trampoline){.address = address, .door = address};
    memset(trampoline->bytes, TRAP, sizeof trampoline->bytes);
    writer w = {.footprint = footprint, .out = trampoline};
    PUT(&w, 0xFF, 0x25); /* jmp [cell] */
    put_distance(&w, cell, 0);
    w.size = 16;
    if (footprint->kind == CT_SITE_INSIDE) put_mid_call(&w, def);
    trampoline->original = here(&w);
    put_landing_mark(&w);

    /* The first pass only learns where each copy lies, for branches that go forward. */
    writer first_pass = w;
    put_displaced(&first_pass);
    put_displaced(&w);
    if (!w.fault) return CT_OK;
    return ct_fail(error, CT_ERROR_UNSUPPORTED, "a displaced instruction %s", w.fault);
}
