#include "addons/json.h"

#include "addons/system.h"
#include "base/error.h"
#include "base/json_scanner.h"

#include <json_visit.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 1 << 20, MAX_KEY = 64 };

int ct_addon_json_line(json_object *value) {
    return value ? (int)(intptr_t)json_object_get_userdata(value) : 0;
}

/* json-c keeps a fraction's spelling where its line is to go. */
static int clear_line(json_object *value, int flags, json_object *parent, const char *key,
                      size_t *index, void *user) { /* NOLINT(readability-non-const-parameter) */
    (void)flags, (void)parent, (void)key, (void)index, (void)user;
    if (value) json_object_set_serializer(value, NULL, NULL, NULL);
    return JSON_C_VISIT_RETURN_CONTINUE;
}

/* NULL also for a key that is spelled with escapes, whose value therefore gets no line. */
static json_object *member_named(json_object *object, ct_json_token key) {
    char name[MAX_KEY];
    if (key.length < 2 || key.length > sizeof name) return NULL;
    snprintf(name, sizeof name, "%.*s", (int)key.length - 2, key.start + 1);
    return json_object_object_get(object, name);
}

/* Follows the text of a value that json-c has accepted, from its first token, and gives each part
 * its line. False if it meets a part again: json-c lets a repeated key replace the first. */
static bool note_lines(ct_json_scanner *in, ct_json_token first, json_object *value,
                       ct_json_token *key) {
    if (ct_addon_json_line(value) != 0) return false;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): json-c has room for a pointer alone */
    if (value) json_object_set_serializer(value, NULL, (void *)(intptr_t)first.line, NULL);
    if (!ct_json_token_is(first, "{[")) return true;

    size_t index = 0;
    for (ct_json_token at; (at = ct_json_next_token(in)).start && !ct_json_token_is(at, "}]");) {
        if (ct_json_token_is(at, ",")) continue;
        json_object *part = NULL;
        if (ct_json_token_is(first, "{")) {
            *key = at;
            part = member_named(value, at);
            ct_json_next_token(in);
            at = ct_json_next_token(in);
        } else if (json_object_is_type(value, json_type_array)) {
            part = json_object_array_get_idx(value, index++);
        }
        if (!note_lines(in, at, part, key)) return false;
    }
    return true;
}

/* `text` has a terminator after `length` bytes, which tells json-c that no more is coming. */
static json_object *parse(const char *path, const char *text, size_t length, ct_error *error) {
    if (strlen(text) != length) {
        ct_fail_at(error, CT_ERROR_INVALID, path, 0, "it is not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    json_tokener *tokener = json_tokener_new();
    if (!tokener) {
        ct_fail_memory(error);
        return NULL;
    }
    json_object *root = json_tokener_parse_ex(tokener, text, (int)length + 1);
    enum json_tokener_error problem = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);

    const char *cause = problem != json_tokener_success ? json_tokener_error_desc(problem)
                        : end < length                  ? "text follows the end of the object"
                        : !json_object_is_type(root, json_type_object) ? "expected an object"
                                                                       : NULL;
    ct_json_scanner in = {text, text + length, 1};
    ct_json_token key = {0};
    json_c_visit(root, 0, clear_line, NULL);
    if (cause) {
        while (in.at < in.end && in.at < text + end) ct_json_advance(&in);
        ct_fail_at(error, CT_ERROR_INVALID, path, in.line, "not valid JSON: %s", cause);
    } else if (note_lines(&in, ct_json_next_token(&in), root, &key)) {
        return root;
    } else {
        ct_fail_at(error, CT_ERROR_INVALID, path, key.line, "%.*s is given twice", (int)key.length,
                   key.start);
    }
    json_object_put(root);
    return NULL;
}

json_object *ct_addon_json_read(const char *path, ct_error *error) {
    FILE *file = ct_system_is_file(path) ? ct_system_open(path, false) : NULL;
    if (!file) {
        ct_fail_at(error, CT_ERROR_NOT_FOUND, path, 0, "cannot open it");
        return NULL;
    }
    char *text = malloc(MAX_BYTES + 2);
    size_t length = text ? fread(text, 1, MAX_BYTES + 1, file) : 0;
    json_object *root = NULL;
    if (!text) {
        ct_fail_memory(error);
    } else if (ferror(file)) {
        ct_fail_at(error, CT_ERROR_IO, path, 0, "cannot read it");
    } else if (length > MAX_BYTES) {
        ct_fail_at(error, CT_ERROR_LIMIT, path, 0, "it is larger than 1 MiB");
    } else {
        text[length] = '\0';
        size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        root = parse(path, text + mark, length - mark, error);
    }
    free(text);
    fclose(file);
    return root;
}
