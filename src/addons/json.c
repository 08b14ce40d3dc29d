#include "addons/json.h"

#include "addons/system.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 1 << 20 };

static int line_at(const char *text, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    }
    return line;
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
    if (!cause) return root;
    ct_fail_at(error, CT_ERROR_INVALID, path, line_at(text, end < length ? end : length),
               "not valid JSON: %s", cause);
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
