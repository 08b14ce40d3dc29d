#include "base/json_scanner.h"

#include <string.h>

void ct_json_advance(ct_json_scanner *in) {
    char c = *in->at++;
    if (c == '\n' || (c == '\r' && (in->at == in->end || *in->at != '\n'))) in->line++;
}

static bool is_at(const ct_json_scanner *in, const char *pair) {
    return in->end - in->at >= 2 && in->at[0] == pair[0] && in->at[1] == pair[1];
}

static bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c) != NULL;
}

static void skip_blanks(ct_json_scanner *in) {
    while (in->at < in->end) {
        if (is_at(in, "//")) {
            while (in->at < in->end && *in->at != '\n') ct_json_advance(in);
        } else if (is_at(in, "/*")) {
            for (in->at += 2; in->at < in->end && !is_at(in, "*/");) ct_json_advance(in);
            if (in->at < in->end) in->at += 2;
        } else if (is_one_of(*in->at, " \t\r\n")) {
            ct_json_advance(in);
        } else {
            return;
        }
    }
}

ct_json_token ct_json_next_token(ct_json_scanner *in) {
    skip_blanks(in);
    if (in->at == in->end) return (ct_json_token){.line = in->line};
    ct_json_token found = {.start = in->at, .line = in->line};
    char first = *in->at++;
    if (first == '"' || first == '\'') {
        while (in->at < in->end && *in->at != first) {
            if (*in->at == '\\' && in->end - in->at >= 2) ct_json_advance(in);
            ct_json_advance(in);
        }
        if (in->at < in->end) in->at++;
    } else if (!is_one_of(first, "{}[]:,")) {
        while (in->at < in->end && !is_one_of(*in->at, "{}[]:,/ \t\r\n")) in->at++;
    }
    found.length = (size_t)(in->at - found.start);
    return found;
}

bool ct_json_token_is(ct_json_token token, const char *starts) {
    return token.start && is_one_of(*token.start, starts);
}
