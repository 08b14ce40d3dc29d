#include "mixin/catalogue.h"

#include "addons/json.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/name.h"
#include "mixin/pattern.h"

#include <errno.h>
#include <stdlib.h>

enum { FORMAT_VERSION = 1 };

static const char *const FILE_KEYS[] = {"version", "about", "bindings", "$schema"};
static const char *const BINDING_KEYS[] = {"name",   "about", "module", "symbol", "pattern",
                                           "offset", "slot",  "expect", "level"};

/* Keeps its first error. */
typedef struct reader {
    json_object *object;
    ct_error error;
    json_object *culprit; /* the value at fault; NULL if it is the object as a whole */
} reader;

static void reject(reader *r, const char *key, const char *wanted) {
    if (r->error.code != CT_OK) return;
    ct_fail(&r->error, CT_ERROR_INVALID, "\"%s\" must be %s", key, wanted);
    r->culprit = json_object_object_get(r->object, key);
}

static int line_of_fault(const reader *r) {
    return ct_addon_json_line(r->culprit ? r->culprit : r->object);
}

static void check_keys(reader *r, const char *const *known, int count) {
    struct json_object_iterator at = json_object_iter_begin(r->object);
    struct json_object_iterator end = json_object_iter_end(r->object);
    for (; !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        ct_suggestion suggestion = {.wanted = json_object_iter_peek_name(&at)};
        int i = 0;
        for (; i < count && strcmp(known[i], suggestion.wanted) != 0; i++) {
            ct_suggestion_offer(&suggestion, known[i]);
        }
        if (i < count) continue;
        ct_fail(&r->error, CT_ERROR_INVALID, "unknown key \"%s\"; nearest is \"%s\"",
                suggestion.wanted, suggestion.nearest ? suggestion.nearest : known[0]);
        r->culprit = json_object_iter_peek_value(&at);
        return;
    }
}

static const char *read_text(reader *r, const char *key) {
    json_object *value = json_object_object_get(r->object, key);
    if (!value) return NULL;
    const char *text = json_object_get_string(value);
    if (json_object_is_type(value, json_type_string) && text[0] &&
        strlen(text) == (size_t)json_object_get_string_len(value)) {
        return text;
    }
    reject(r, key, "text that is not empty");
    return NULL;
}

/* JSON has no hexadecimal numbers, so a string is taken too. */
static int64_t read_offset(reader *r) {
    json_object *value = json_object_object_get(r->object, "offset");
    if (!value) return 0;
    const char *text = json_object_get_string(value);
    char *end = NULL;
    errno = 0;
    long long offset = strtoll(text, &end, strpbrk(text, "xX") ? 16 : 10);
    if (errno || end == text || *end)
        reject(r, "offset", "a whole number, such as 392 or \"0x188\"");
    return offset;
}

static ct_binding_level read_level(reader *r) {
    const char *text = json_object_get_string(json_object_object_get(r->object, "level"));
    if (text && ct_fold_case(text[0]) == 'l') text++;
    if (text && text[0] >= '0' && text[0] <= '0' + CT_BINDING_PROVEN && !text[1]) {
        return (ct_binding_level)(text[0] - '0');
    }
    reject(r, "level", "\"L0\", \"L1\", \"L2\" or \"L3\"");
    return CT_BINDING_GUESSED;
}

static ct_result check_binding(const ct_binding *binding, ct_error *error) {
    int ways = (binding->symbol != NULL) + (binding->pattern != NULL) + (binding->address != 0);
    if (ways > 1) {
        return ct_fail(error, CT_ERROR_INVALID, "give only one of a symbol, pattern and address");
    }
    if (ways == 0 && binding->offset == 0) {
        return ct_fail(error, CT_ERROR_INVALID, "it needs a symbol, a pattern or an offset");
    }
    if (ways == 0 && !binding->expect) {
        return ct_fail(error, CT_ERROR_INVALID,
                       "an offset needs \"expect\", the bytes found there");
    }
    ct_pattern pattern;
    ct_result result = CT_OK;
    if (binding->pattern) result = ct_pattern_parse(binding->pattern, "pattern", &pattern, error);
    if (result != CT_OK || !binding->expect) return result;
    return ct_pattern_parse(binding->expect, "expect", &pattern, error);
}

static ct_binding read_binding(reader *r) {
    ct_binding binding = {0};
    if (!json_object_is_type(r->object, json_type_object)) {
        ct_fail(&r->error, CT_ERROR_INVALID, "it must be an object");
        return binding;
    }
    check_keys(r, BINDING_KEYS, CT_COUNT_OF(BINDING_KEYS));
    binding.name = read_text(r, "name");
    if (!binding.name || strlen(binding.name) >= CT_BINDING_NAME_SIZE) {
        reject(r, "name", "text of 1 to 127 bytes");
        binding.name = NULL;
    }
    binding.module = read_text(r, "module");
    binding.symbol = read_text(r, "symbol");
    binding.pattern = read_text(r, "pattern");
    binding.expect = read_text(r, "expect");
    binding.offset = read_offset(r);
    binding.level = read_level(r);
    json_object *slot = json_object_object_get(r->object, "slot");
    if (slot && !json_object_is_type(slot, json_type_boolean)) reject(r, "slot", "true or false");
    binding.slot = json_object_get_boolean(slot);
    if (!binding.expect && !binding.pattern)
        reject(r, "expect", "given: the function's first bytes");
    if (r->error.code == CT_OK) check_binding(&binding, &r->error);
    return binding;
}

static bool add_reference(json_object *by_name, const char *name, json_object *entry) {
    if (json_object_object_add(by_name, name, entry) != 0) return false;
    json_object_get(entry);
    return true;
}

static ct_result add_entry(json_object *by_name, json_object *entry, size_t index, const char *path,
                           ct_error *error) {
    reader r = {.object = entry};
    const char *name = read_binding(&r).name;
    if (r.error.code == CT_OK && json_object_object_get(by_name, name)) {
        ct_fail(&r.error, CT_ERROR_INVALID, "that name is already in the catalogue");
    }
    if (r.error.code != CT_OK) {
        return ct_fail_at(error, r.error.code, path, line_of_fault(&r), "binding %zu (%s): %s",
                          index + 1, name ? name : "no name", r.error.cause);
    }
    return add_reference(by_name, name, entry) ? CT_OK : ct_fail_memory(error);
}

static ct_result add_file(json_object *by_name, json_object *file, const char *path,
                          ct_error *error) {
    reader r = {.object = file};
    check_keys(&r, FILE_KEYS, CT_COUNT_OF(FILE_KEYS));
    json_object *version = json_object_object_get(file, "version");
    if (version && json_object_get_double(version) != FORMAT_VERSION) reject(&r, "version", "1");
    json_object *entries = json_object_object_get(file, "bindings");
    if (!json_object_is_type(entries, json_type_array)) reject(&r, "bindings", "a list");
    if (r.error.code != CT_OK) {
        return ct_fail_at(error, r.error.code, path, line_of_fault(&r), "%s", r.error.cause);
    }

    ct_result result = CT_OK;
    for (size_t i = 0; result == CT_OK && i < json_object_array_length(entries); i++) {
        result = add_entry(by_name, json_object_array_get_idx(entries, i), i, path, error);
    }
    return result;
}

/* A second table of the same entries, whose strings therefore stay where they are. */
static json_object *share_entries(json_object *by_name) {
    json_object *copy = json_object_new_object();
    if (!copy || !by_name) return copy;
    struct json_object_iterator at = json_object_iter_begin(by_name);
    struct json_object_iterator end = json_object_iter_end(by_name);
    for (; !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        if (add_reference(copy, json_object_iter_peek_name(&at),
                          json_object_iter_peek_value(&at))) {
            continue;
        }
        json_object_put(copy);
        return NULL;
    }
    return copy;
}

ct_result ct_catalogue_load(ct_catalogue *catalogue, const char *path, ct_error *error) {
    ct_error failure = {0};
    json_object *file = ct_addon_json_read(path, &failure), *grown = NULL;
    if (file) {
        grown = share_entries(catalogue->by_name);
        failure.code = grown ? add_file(grown, file, path, &failure) : ct_fail_memory(&failure);
        json_object_put(file);
    }
    if (failure.code == CT_OK) {
        json_object_put(catalogue->by_name);
        catalogue->by_name = grown;
        return CT_OK;
    }
    json_object_put(grown);
    ct_error_locate(&failure, path, 0);
    if (error) *error = failure;
    return failure.code;
}

void ct_catalogue_free(ct_catalogue *catalogue) {
    json_object_put(catalogue->by_name);
    catalogue->by_name = NULL;
}

ct_result ct_fail_for(ct_error *error, const char *name, const ct_error *failure) {
    return ct_fail(error, failure->code, "%s: %s", name, failure->cause);
}

ct_result ct_catalogue_complete(const ct_catalogue *catalogue, const ct_binding *given,
                                ct_binding *binding, ct_error *error) {
    *binding = *given;
    bool only_name = !given->symbol && !given->pattern && !given->address && !given->offset;
    if (only_name && given->name) {
        reader r = {.object = json_object_object_get(catalogue->by_name, given->name)};
        binding->symbol = given->name;
        if (r.object) *binding = read_binding(&r);
    }
    if (!binding->name) binding->name = binding->symbol ? binding->symbol : "unnamed function";
    ct_error failure;
    if (check_binding(binding, &failure) == CT_OK) return CT_OK;
    return ct_fail_for(error, binding->name, &failure);
}
