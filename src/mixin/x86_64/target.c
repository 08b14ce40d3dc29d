/* From a binding to an address. All reading sees code as it was before any patch. */
#include "base/error.h"
#include "mixin/pattern.h"
#include "mixin/site.h"
#include "mixin/x86_64/modules.h"
#include "mixin/x86_64/originals.h"
#include "mixin/x86_64/pages.h"

enum { BLOCK_SIZE = 8192 };

static bool has_rights(ct_address address, size_t size, int rights) {
    ct_region region = ct_region_at(address);
    return (region.rights & rights) == rights && region.span.end - address >= size;
}

/* Adds the matches in some code to `count`, and leaves the last in `found`. */
static void search(const ct_pattern *pattern, ct_span code, size_t *count, ct_address *found) {
    uint8_t bytes[BLOCK_SIZE + CT_PATTERN_MAX_BYTES];
    const uint8_t *fixed = bytes + pattern->first_fixed;
    for (ct_address block = code.begin; block + pattern->size <= code.end; block += BLOCK_SIZE) {
        size_t starts = code.end - pattern->size + 1 - block;
        if (starts > BLOCK_SIZE) starts = BLOCK_SIZE;
        ct_read_original(block, bytes, starts + pattern->size - 1);
        for (size_t i = 0; i < starts; i++) {
            const uint8_t *hit =
                memchr(fixed + i, pattern->bytes[pattern->first_fixed], starts - i);
            if (!hit) break;
            i = (size_t)(hit - fixed);
            if (ct_pattern_match(pattern, bytes + i) < pattern->size) continue;
            *found = block + i;
            ++*count;
        }
    }
}

static ct_result find_pattern(const char *text, const ct_module *module, ct_address *found,
                              ct_error *error) {
    ct_pattern pattern;
    ct_result result = ct_pattern_parse(text, "pattern", &pattern, error);
    if (result != CT_OK) return result;
    size_t count = 0;
    for (int i = 0; i < module->code_count; i++) search(&pattern, module->code[i], &count, found);
    if (count == 1) return CT_OK;
    return ct_fail(error, CT_ERROR_NOT_FOUND,
                   "stale binding: its pattern matches %zu times in %s, and must match once", count,
                   module->name);
}

/* What the binding's offset counts from. */
static ct_result find_origin(const ct_binding *binding, ct_address *origin, ct_error *error) {
    *origin = binding->address;
    if (*origin) return CT_OK;
    ct_module module;
    if (!ct_module_named(binding->module, &module)) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "no module named %s is loaded", binding->module);
    }
    if (binding->pattern) return find_pattern(binding->pattern, &module, origin, error);
    if (binding->symbol) {
        *origin = ct_module_symbol(binding->module, binding->symbol);
        if (*origin) return CT_OK;
        return ct_fail(error, CT_ERROR_NOT_FOUND, "%s exports no symbol %s",
                       binding->module ? module.name : "the program", binding->symbol);
    }
    *origin = module.base;
    if (ct_span_holds(module.image, module.base + (ct_address)binding->offset)) return CT_OK;
    return ct_fail(error, CT_ERROR_NOT_FOUND, "stale binding: offset 0x%llx is outside %s",
                   (unsigned long long)binding->offset, module.name);
}

static ct_result verify(const char *expect, ct_address function, ct_error *error) {
    ct_pattern pattern = {.size = 1, .any = {true}};
    ct_result result = expect ? ct_pattern_parse(expect, "expect", &pattern, error) : CT_OK;
    if (result != CT_OK) return result;
    if (!has_rights(function, pattern.size, CT_PAGE_READ | CT_PAGE_EXECUTE)) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "stale binding: it leads to no executable code");
    }
    uint8_t bytes[CT_PATTERN_MAX_BYTES];
    ct_read_original(function, bytes, pattern.size);
    size_t same = ct_pattern_match(&pattern, bytes);
    if (same == pattern.size) return CT_OK;
    return ct_fail(error, CT_ERROR_NOT_FOUND,
                   "stale binding: the byte at offset %zu is %02X, where %02X is expected", same,
                   bytes[same], pattern.bytes[same]);
}

ct_result ct_target_find(const ct_binding *binding, ct_target *target, ct_error *error) {
    ct_address found = 0;
    ct_result result = find_origin(binding, &found, error);
    if (result != CT_OK) return result;
    found += (ct_address)binding->offset;
    *target = (ct_target){.function = found};
    if (binding->slot) {
        if (found % sizeof found != 0 || !has_rights(found, sizeof found, CT_PAGE_READ)) {
            return ct_fail(error, CT_ERROR_NOT_FOUND,
                           "stale binding: it leads to no virtual table");
        }
        target->slot = found;
        ct_read_original(found, &target->function, sizeof target->function);
    }
    return verify(binding->expect, target->function, error);
}
