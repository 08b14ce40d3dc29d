#include "mixin/pattern.h"

#include "base/error.h"
#include "base/name.h"

#include <string.h>

static const char SPACES[] = " \t\r\n";

static int hex_digit(char c) {
    c = ct_fold_case(c);
    if (c >= '0' && c <= '9') return c - '0';
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

ct_result ct_pattern_parse(const char *text, const char *field, ct_pattern *pattern,
                           ct_error *error) {
    *pattern = (ct_pattern){0};
    for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
        if (pattern->size == CT_PATTERN_MAX_BYTES) {
            return ct_fail(error, CT_ERROR_LIMIT, "\"%s\" has more than %d bytes", field,
                           CT_PATTERN_MAX_BYTES);
        }
        if (text[0] == '?') {
            text += text[1] == '?' ? 2 : 1;
            pattern->any[pattern->size++] = true;
            continue;
        }
        int high = hex_digit(text[0]), low = hex_digit(text[1]);
        if (high < 0 || low < 0) {
            return ct_fail(error, CT_ERROR_INVALID,
                           "byte %d of \"%s\" is neither two hexadecimal digits nor ??",
                           (int)pattern->size + 1, field);
        }
        pattern->bytes[pattern->size++] = (uint8_t)(high * 16 + low);
        text += 2;
    }
    for (; pattern->first_fixed < pattern->size; pattern->first_fixed++) {
        if (!pattern->any[pattern->first_fixed]) return CT_OK;
    }
    return ct_fail(error, CT_ERROR_INVALID, "\"%s\" needs at least one byte that is not ??", field);
}

size_t ct_pattern_match(const ct_pattern *pattern, const uint8_t *bytes) {
    size_t i = 0;
    while (i < pattern->size && (pattern->any[i] || pattern->bytes[i] == bytes[i])) i++;
    return i;
}
