/* Decides which instructions a patch displaces, and whether that can be safe. */
#include "base/error.h"
#include "mixin/site.h"
#include "mixin/x86_64/branches.h"
#include "mixin/x86_64/instruction.h"
#include "mixin/x86_64/modules.h"
#include "mixin/x86_64/pages.h"
#include "mixin/x86_64/threads.h"

enum { FUNCTION_ALIGNMENT = 16, MAX_GUESSED_SIZE = 64 * 1024 };

static ct_result find_surroundings(ct_address address, ct_surroundings *around, ct_error *error) {
    ct_module module;
    bool in_module = ct_module_at(address, &module);
    for (int i = 0; in_module && i < module.code_count; i++) {
        if (!ct_span_holds(module.code[i], address)) continue;
        *around = (ct_surroundings){module.code[i], module.image, module.base};
        return CT_OK;
    }
    ct_region region = ct_region_at(address);
    *around = (ct_surroundings){region.span, region.span, 0};
    if ((region.rights & CT_PAGE_EXECUTE) && (region.rights & CT_PAGE_READ)) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID, "the address is not in executable code");
}

/* With no unwind table, a function is taken to end at the first instruction that does not fall
 * through and that no branch has jumped over. */
static ct_span guess_function(ct_address begin, ct_address limit) {
    if (limit - begin > MAX_GUESSED_SIZE) limit = begin + MAX_GUESSED_SIZE;
    ct_address end = begin, furthest = begin;
    for (ct_instruction instruction; ct_decode(end, limit, &instruction);) {
        end = instruction.span.end;
        bool is_local = instruction.flow == CT_FLOW_BRANCH ||
                        (instruction.flow == CT_FLOW_JUMP && instruction.field_size == 1);
        if (is_local && instruction.target > furthest) furthest = instruction.target;
        if (!ct_falls_through(&instruction) && furthest < end) break;
    }
    return (ct_span){begin, end};
}

/* How far an address is from the start of the function, for messages. */
static long long offset_in(const ct_footprint *footprint, ct_address address) {
    return (long long)(address - footprint->function.begin);
}

static ct_result check_boundary(const ct_footprint *footprint, ct_address address,
                                ct_error *error) {
    ct_span function = footprint->function;
    if (!ct_span_holds(function, address)) {
        return ct_fail(error, CT_ERROR_INVALID, "offset %lld is outside the function's %lld bytes",
                       offset_in(footprint, address), offset_in(footprint, function.end));
    }
    ct_instruction instruction = {.span = {function.begin, function.begin}};
    while (instruction.span.end < address) {
        if (!ct_decode(instruction.span.end, function.end, &instruction)) break;
    }
    if (instruction.span.end == address) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID, "offset %lld is not the start of an instruction",
                   offset_in(footprint, address));
}

/* Filler between functions, which nothing runs. */
static bool is_spare(const ct_footprint *footprint, const ct_instruction *instruction) {
    ct_address at = instruction->span.begin;
    if (!instruction->is_padding) return false;
    if (at < footprint->function.end) return true;
    ct_span other;
    return at % FUNCTION_ALIGNMENT != 0 && !ct_function_at(at, &other);
}

static bool shadow_stack_is_on(void) {
    uint64_t pointer = 0;
    __asm__ volatile(".byte 0xF3, 0x48, 0x0F, 0x1E, 0xC8" : "+a"(pointer)); /* rdsspq, or a no-op */
    return pointer != 0;
}

static ct_result check_movable(const ct_footprint *footprint, const ct_instruction *instruction,
                               ct_error *error) {
    const char *fault = instruction->immovable ? "cannot be moved" : NULL;
    if (ct_is_call(instruction) && shadow_stack_is_on()) {
        fault = "is a call, which cannot be moved under a shadow stack";
    }
    if (ct_is_call(instruction) && instruction->span.end < footprint->patch.begin + CT_JUMP_SIZE) {
        fault = "is a call that would return into the patched bytes";
    }
    if (!fault) return CT_OK;
    return ct_fail(error, CT_ERROR_UNSUPPORTED, "the instruction at offset %lld %s",
                   offset_in(footprint, instruction->span.begin), fault);
}

static ct_result displace(ct_footprint *footprint, ct_address limit, ct_error *error) {
    ct_address at = footprint->patch.begin, needed = at + CT_JUMP_SIZE;
    unsigned branched_to = 0; /* a bit for each byte of the jump */
    bool reached = true;
    for (ct_instruction instruction; at < needed; at = instruction.span.end) {
        bool decoded = ct_decode(at, limit, &instruction);
        reached = reached || (branched_to >> (at - footprint->patch.begin) & 1);
        if (reached && !decoded) {
            return ct_fail(error, CT_ERROR_UNSUPPORTED,
                           "the bytes at offset %lld are no instruction", offset_in(footprint, at));
        }
        if (!reached && decoded && is_spare(footprint, &instruction)) continue;
        if (!reached || at >= footprint->function.end) {
            return ct_fail(error, CT_ERROR_UNSUPPORTED,
                           "too short: a patch needs %d bytes, and there are %d", CT_JUMP_SIZE,
                           (int)(at - footprint->patch.begin));
        }
        ct_result result = check_movable(footprint, &instruction, error);
        if (result != CT_OK) return result;
        if (ct_span_holds((ct_span){at, needed}, instruction.target)) {
            branched_to |= 1U << (instruction.target - footprint->patch.begin);
        }
        reached = ct_falls_through(&instruction);
        footprint->code_end = instruction.span.end;
    }
    footprint->patch.end = footprint->code_end > needed ? footprint->code_end : needed;
    return CT_OK;
}

static ct_result check_branches(const ct_footprint *footprint, const ct_surroundings *around,
                                ct_error *error) {
    ct_address source = ct_find_branch_into(footprint, around);
    if (source) {
        return ct_fail(error, CT_ERROR_UNSUPPORTED,
                       "the code at offset %lld branches into the patched bytes",
                       offset_in(footprint, source));
    }
    source = footprint->kind == CT_SITE_ENTRY ? ct_find_loop_to_start(footprint) : 0;
    if (!source) return CT_OK;
    return ct_fail(error, CT_ERROR_UNSUPPORTED,
                   "the loop at offset %lld branches into the patched bytes on every pass",
                   offset_in(footprint, source));
}

static ct_result survey_code(ct_address function, size_t offset, ct_footprint *footprint,
                             ct_error *error) {
    ct_surroundings around;
    ct_result result = find_surroundings(function, &around, error);
    if (result != CT_OK) return result;
    if (!ct_function_at(function, &footprint->function)) {
        footprint->function = guess_function(function, around.code.end);
    }
    footprint->function.end = ct_find_code_end(footprint->function, &around);
    if (footprint->kind == CT_SITE_ENTRY && function != footprint->function.begin) {
        return ct_fail(error, CT_ERROR_INVALID, "the address is %lld bytes into a function",
                       offset_in(footprint, function));
    }
    footprint->patch.begin = function + offset;
    result = check_boundary(footprint, footprint->patch.begin, error);
    if (result != CT_OK) return result;

    /* endbr64 stays, so that indirect calls remain legal. */
    ct_instruction first;
    if (ct_decode(footprint->patch.begin, around.code.end, &first) && first.is_landing_mark) {
        footprint->patch.begin = first.span.end;
    }
    result = displace(footprint, around.code.end, error);
    return result == CT_OK ? check_branches(footprint, &around, error) : result;
}

ct_result ct_footprint_survey(ct_target target, const ct_mixin_def *def, ct_footprint *footprint,
                              ct_error *error) {
    bool is_mid = def->kind == CT_MIXIN_MID;
    if (target.slot && !is_mid) {
        *footprint = (ct_footprint){.kind = CT_SITE_SLOT,
                                    .patch = {target.slot, target.slot + sizeof(ct_function)},
                                    .function = {target.function, target.function}};
        return CT_OK;
    }
    *footprint = (ct_footprint){.kind = is_mid ? CT_SITE_INSIDE : CT_SITE_ENTRY};
    ct_result result = survey_code(target.function, is_mid ? def->offset : 0, footprint, error);
    if (result != CT_OK) return result;
    const char *needed = ct_threads_depend_on(footprint->patch);
    if (!needed) return CT_OK;
    return ct_fail(error, CT_ERROR_UNSUPPORTED, "patching itself relies on %s", needed);
}
