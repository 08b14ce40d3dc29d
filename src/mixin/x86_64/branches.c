#include "mixin/x86_64/branches.h"

#include "mixin/x86_64/instruction.h"
#include "mixin/x86_64/modules.h"
#include "mixin/x86_64/originals.h"
#include "mixin/x86_64/pages.h"

#include <string.h>

enum { SHORT_REACH = 130, BLOCK_SIZE = 1024, MAX_TABLE_ENTRIES = 4096 };

typedef struct search {
    const ct_footprint *footprint;
    const ct_surroundings *around;
    ct_span interior; /* the jump's bytes after its first */
} search;

static bool is_displaced(const ct_footprint *footprint, ct_address address) {
    return ct_span_holds(footprint->patch, address);
}

/* Bytes that read as a branch may be the middle of another instruction. Returns where the real
 * branch starts, or 0. Code with no unwind table cannot be decoded to find out. */
static ct_address confirm_branch(const search *s, ct_address opcode, bool trust_if_unknown) {
    ct_span function;
    if (is_displaced(s->footprint, opcode)) return 0;
    if (!ct_function_at(opcode, &function)) return trust_if_unknown ? opcode : 0;
    ct_instruction instruction = {.span.end = function.begin};
    while (instruction.span.end <= opcode) {
        if (!ct_decode(instruction.span.end, s->around->code.end, &instruction)) return opcode;
    }
    return ct_span_holds(s->interior, instruction.target) ? instruction.span.begin : 0;
}

static ct_address find_short_branch(const search *s) {
    ct_span code = s->around->code;
    ct_address at = s->interior.begin - SHORT_REACH;
    if (at < code.begin) at = code.begin;
    for (; at < s->interior.end + SHORT_REACH && at + 2 <= code.end; at++) {
        uint8_t bytes[2];
        ct_read_original(at, bytes, sizeof bytes);
        bool is_branch = (bytes[0] & 0xF0) == 0x70 || (bytes[0] & 0xFC) == 0xE0 || bytes[0] == 0xEB;
        ct_address target = at + 2 + (ct_address)(int8_t)bytes[1];
        if (!is_branch || !ct_span_holds(s->interior, target)) continue;
        ct_address branch = confirm_branch(s, at, false);
        if (branch) return branch;
    }
    return 0;
}

/* Whether a 32-bit distance at any of a block's bytes leads into the interior, given the distance
 * that would from its first byte. Nearly all of a search's time is spent here. */
__attribute__((no_sanitize("address", "undefined"))) static bool
block_points_inside(const uint8_t *bytes, uint32_t distance) {
    typedef uint32_t lanes __attribute__((vector_size(16), aligned(1), may_alias));
    lanes wanted = {distance, distance - 4, distance - 8, distance - 12}, found = {0};
    for (int at = 0; at < BLOCK_SIZE; at += (int)sizeof(lanes), wanted -= (uint32_t)sizeof(lanes)) {
        found |= (lanes)((*(const lanes *)(bytes + at) - wanted) >> 2 == 0) |
                 (lanes)((*(const lanes *)(bytes + at + 1) - wanted + 1) >> 2 == 0) |
                 (lanes)((*(const lanes *)(bytes + at + 2) - wanted + 2) >> 2 == 0) |
                 (lanes)((*(const lanes *)(bytes + at + 3) - wanted + 3) >> 2 == 0);
    }
    return found[0] | found[1] | found[2] | found[3];
}

/* Each candidate is an opcode's last byte, followed by a 32-bit distance. */
static ct_address find_near_branch(const search *s) {
    ct_span code = s->around->code;
    uint8_t bytes[BLOCK_SIZE + CT_JUMP_SIZE] = {0};
    for (ct_address block = code.begin; block < code.end; block += BLOCK_SIZE) {
        size_t size = code.end - block < sizeof bytes ? code.end - block : sizeof bytes;
        ct_read_original(block, bytes, size);
        uint32_t distance = (uint32_t)(s->interior.begin - block - CT_JUMP_SIZE);
        if (!block_points_inside(bytes + 1, distance)) continue;
        for (size_t i = 0; i + CT_JUMP_SIZE <= size; i++) {
            int32_t field;
            memcpy(&field, bytes + i + 1, sizeof field);
            bool is_branch = bytes[i] == 0xE8 || bytes[i] == 0xE9 || (bytes[i] & 0xF0) == 0x80;
            ct_address target = block + i + CT_JUMP_SIZE + (ct_address)field;
            if (!is_branch || !ct_span_holds(s->interior, target)) continue;
            ct_address branch = confirm_branch(s, block + i, true);
            if (branch) return branch;
        }
    }
    return 0;
}

/* Reads entries for as long as they lead into the function. An entry of 4 bytes counts from
 * `origin`; one of 8 is an address. */
static bool table_leads_inside(const search *s, ct_address table, size_t entry_size,
                               ct_address origin) {
    if (!ct_span_holds(s->around->image, table)) return false;
    ct_region region = ct_region_at(table);
    if (!(region.rights & CT_PAGE_READ)) return false;
    for (int i = 0; i < MAX_TABLE_ENTRIES && table + entry_size <= region.span.end; i++) {
        int64_t entry = 0;
        ct_read_original(table, &entry, entry_size);
        ct_address target = origin + (ct_address)(entry_size == 4 ? (int32_t)entry : entry);
        if (ct_span_holds(s->interior, target)) return true;
        if (!ct_span_holds(s->around->code, target)) break; /* a cold case lies far away */
        table += entry_size;
    }
    return false;
}

/* The forms that gcc, clang and MSVC give a switch or a computed goto. */
static bool names_table_leading_inside(const search *s, const ct_instruction *instruction) {
    if (instruction->takes_address && instruction->operand) {
        return table_leads_inside(s, instruction->operand, 4, instruction->operand) ||
               table_leads_inside(s, instruction->operand, 8, 0);
    }
    ct_address table = (ct_address)instruction->displacement, base = s->around->base;
    return instruction->displacement >= CT_PAGE_SIZE &&
           (table_leads_inside(s, table, 8, 0) || table_leads_inside(s, base + table, 4, base));
}

static bool jumps_indirectly(ct_span function) {
    ct_instruction instruction = {.span.end = function.begin};
    while (ct_decode(instruction.span.end, function.end, &instruction)) {
        if (instruction.flow == CT_FLOW_INDIRECT_JUMP && !instruction.operand) return true;
    }
    return false;
}

static ct_address find_in_function(const search *s) {
    ct_span function = s->footprint->function;
    bool may_have_table = jumps_indirectly(function);
    ct_instruction instruction = {.span.end = function.begin};
    while (ct_decode(instruction.span.end, function.end, &instruction)) {
        ct_address at = instruction.span.begin;
        bool branches = ct_span_holds(s->interior, instruction.target);
        if ((branches && !is_displaced(s->footprint, at)) ||
            ct_span_holds(s->interior, instruction.operand) ||
            (may_have_table && names_table_leading_inside(s, &instruction))) {
            return at;
        }
    }
    return 0;
}

ct_address ct_find_code_end(ct_span function, const ct_surroundings *around) {
    ct_instruction instruction = {.span.end = function.begin};
    while (ct_decode(instruction.span.end, function.end, &instruction)) {
        ct_address origin = instruction.operand ? instruction.operand : around->base;
        ct_address table = origin + (ct_address)instruction.displacement;
        int32_t entry = 0;
        if (table < instruction.span.end || table + sizeof entry > function.end) continue;
        ct_read_original(table, &entry, sizeof entry);
        if (ct_span_holds((ct_span){function.begin, table}, origin + (ct_address)entry)) {
            function.end = table;
        }
    }
    return function.end;
}

ct_address ct_find_branch_into(const ct_footprint *footprint, const ct_surroundings *around) {
    ct_address start = footprint->patch.begin;
    search s = {footprint, around, {start + 1, start + CT_JUMP_SIZE}};
    ct_address found = find_in_function(&s);
    if (!found) found = find_short_branch(&s);
    /* Nothing far away lands in the middle of one long instruction. */
    ct_instruction first;
    bool is_long = ct_decode(start, around->code.end, &first) && first.size >= CT_JUMP_SIZE;
    return found || is_long ? found : find_near_branch(&s);
}

ct_address ct_find_loop_to_start(const ct_footprint *footprint) {
    ct_span start = {footprint->function.begin, footprint->patch.begin + 1};
    ct_instruction instruction = {.span.end = footprint->patch.end};
    while (ct_decode(instruction.span.end, footprint->function.end, &instruction)) {
        if (ct_span_holds(start, instruction.target) && !ct_is_call(&instruction)) {
            return instruction.span.begin;
        }
    }
    return 0;
}
