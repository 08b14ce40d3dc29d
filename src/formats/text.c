#include "formats/text.h"

#include "base/decimal.h"
#include "base/definition.h"
#include "base/name.h"
#include "formats/gbk.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_STRING = 2048, LONGEST_QUOTE = 40 };

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* The character at `at`; past the end of the file, a line end. */
static char peek(const ct_text *text, const char *at) {
    return (char)(at < text->end ? *at : '\n');
}

static const char *after_spaces(const ct_text *text, const char *at) {
    while (is_space(peek(text, at))) at++;
    return at;
}

static const char *end_of_line(const ct_text *text, const char *at) {
    while (!is_line_end(peek(text, at))) at++;
    return at;
}

static bool skip_prefix(ct_text *text, const char *prefix) {
    size_t length = strlen(prefix);
    if ((size_t)(text->end - text->at) < length || memcmp(text->at, prefix, length) != 0) {
        return false;
    }
    text->at += length;
    return true;
}

/* `at` is on a line end. */
static inline void leave_line(ct_text *text, const char *at) {
    if (at < text->end) {
        at += at[0] == '\r' && at + 1 < text->end && at[1] == '\n' ? 2 : 1;
        text->line++;
    }
    text->at = at;
}

static bool is_comment(const ct_text *text, const char *at) {
    char c = peek(text, at);
    return c == '#' || (c == '/' && peek(text, at + 1) == '/') || c == '\x1A';
}

/* The editor writes names such as "#1.dds" and "Bone #2", each with one space before its #. */
static bool is_part_of_name(const ct_text *text, const char *first, const char *at) {
    if (*at != '#') return false;
    char next = peek(text, at + 1);
    if (at == first) return at - text->at <= 1 && !is_space(next);
    return is_digit(next) && at[-1] == ' ' && !is_space(at[-2]);
}

/* Whether a comment begins at `at`, in a string that begins at `first`. */
static bool ends_string(const ct_text *text, const char *first, const char *at) {
    return is_comment(text, at) && (at == first || is_space(at[-1])) &&
           !is_part_of_name(text, first, at);
}

static bool stops_at(const ct_text *text, const char *first, const char *at) {
    if (!ends_string(text, first, at) || text->reading->follows >> CT_MISREAD_COMMENTS)
        return false;
    text->reading->differs |= 1 << CT_MISREAD_COMMENTS;
    return true;
}

static void skip_blank_lines(ct_text *text) {
    while (text->at < text->end) {
        text->at = after_spaces(text, text->at);
        if (!is_line_end(peek(text, text->at)) && !is_comment(text, text->at)) return;
        leave_line(text, end_of_line(text, text->at));
    }
}

ct_text ct_text_of(ct_reading *reading) {
    ct_text text = {.reading = reading, .at = reading->bytes, .line = 1, .key = ""};
    text.end = text.at + reading->size;
    if (skip_prefix(&text, "\xEF\xBB\xBF")) text.encoding = CT_TEXT_UTF8;
    skip_blank_lines(&text);
    skip_prefix(&text, "MOXT");
    return text;
}

static bool is_gbk(ct_text *text) {
    if (text->encoding == CT_TEXT_UNDECIDED) {
        ct_reading *reading = text->reading;
        text->encoding = ct_is_utf8(reading->bytes, reading->size) ? CT_TEXT_UTF8 : CT_TEXT_GBK;
        if (ct_is_utf8_and_gbk(reading->bytes, reading->size)) {
            reading->keeps_utf8 = true;
            reading->differs |= 1 << CT_MISREAD_GBK;
            if (reading->follows >> CT_MISREAD_GBK) text->encoding = CT_TEXT_GBK;
        }
    }
    return text->encoding == CT_TEXT_GBK;
}

/* Fails with what was wanted and what stands there, and skips the rest of the file. */
static void mismatch(ct_text *text, const char *wanted, const char *key) {
    const char *at = after_spaces(text, text->at);
    size_t length = (size_t)(end_of_line(text, at) - at);
    if (length > LONGEST_QUOTE) length = LONGEST_QUOTE;
    char quote[3 * LONGEST_QUOTE + 1] = "";
    if (is_gbk(text)) {
        ct_gbk_to_utf8(at, length, quote, sizeof quote);
    } else {
        memcpy(quote, at, ct_utf8_span(at, length));
    }
    char found[sizeof quote + 2];
    snprintf(found, sizeof found, "\"%s\"", quote);
    const char *other = length > 0 ? NULL : at < text->end ? "nothing" : "the end of the file";
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)at[i] < ' ' && at[i] != '\t') other = "binary data";
    }
    ct_reading_fail(text->reading, CT_ERROR_INVALID, text->line, "expected %s \"%s%s\", found %s",
                    wanted, *key ? key : "x y z", *key ? ":" : "", other ? other : found);
    text->at = text->end;
}

/* Where the value begins if the key and its colon stand at `at`, or NULL. */
static const char *after_key(const ct_text *text, const char *at, const char *key) {
    for (; *key; key++, at++) {
        if (ct_fold_case(peek(text, at)) != ct_fold_case(*key)) return NULL;
    }
    at = after_spaces(text, at);
    return peek(text, at) == ':' ? at + 1 : NULL;
}

bool ct_text_is_over(ct_text *text) {
    skip_blank_lines(text);
    return text->at == text->end;
}

bool ct_text_has(ct_text *text, const char *key) {
    ct_text ahead = *text;
    skip_blank_lines(&ahead);
    return ct_reading_ok(text->reading) && after_key(&ahead, ahead.at, key) != NULL;
}

bool ct_text_begins_with(const ct_reading *reading, const char *key, int lines) {
    ct_reading copy = *reading;
    ct_text text = ct_text_of(&copy);
    for (int i = 0; i < lines && !ct_text_is_over(&text); i++) {
        if (after_key(&text, text.at, key)) return true;
        leave_line(&text, end_of_line(&text, text.at));
    }
    return false;
}

void ct_text_next_key(ct_text *text, const char *key) {
    text->key = key;
    const char *at = after_spaces(text, text->at);
    if (peek(text, at) == ',') at = after_spaces(text, at + 1);
    at = after_key(text, at, key);
    if (at) {
        text->at = at;
    } else {
        mismatch(text, "the key", key);
    }
}

void ct_text_open(ct_text *text, const char *key) {
    if (!ct_reading_ok(text->reading)) text->at = text->end;
    text->key = key;
    const char *at = text->at;
    const char *rest = key;
    for (; *rest && peek(text, at) == *rest; rest++) at++;
    if (*key && !*rest && peek(text, at) == ':') { /* as the editor writes it */
        text->at = at + 1;
        return;
    }
    skip_blank_lines(text);
    if (*key) ct_text_next_key(text, key);
}

void ct_text_close(ct_text *text) {
    const char *at = text->at;
    if (!is_line_end(peek(text, at))) {
        at = after_spaces(text, at);
        if (is_comment(text, at)) at = end_of_line(text, at);
        if (!is_line_end(peek(text, at))) {
            mismatch(text, "nothing more on the line", text->key);
            return;
        }
    }
    leave_line(text, at);
}

static inline const char *start_of_value(ct_text *text) {
    const char *next = text->at;
    if (text->end - next > 1 && next[0] == ' ' && next[1] > ',') return text->at = next + 1;
    const char *at = after_spaces(text, text->at);
    if (peek(text, at) == ',') at = after_spaces(text, at + 1);
    return text->at = at;
}

/* A number must end where its word does, so that "1.#QNAN" and "1O" are not read as 1. */
static inline bool ends_value(const ct_text *text, const char *at) {
    char c = peek(text, at);
    return is_line_end(c) || c == ',' || is_space(c) || c == '/' || (c == '#' && at[-1] != '.');
}

double ct_text_number(ct_text *text, int shift) {
    const char *at = start_of_value(text);
    char sign = peek(text, at);
    if (sign == '-' || sign == '+') at++;
    double value;
    at = ct_read_decimal(at, text->end, shift, &value);
    if (!at || !ends_value(text, at) || !(value < FLT_MAX * (1 + 0x1p-25))) {
        mismatch(text, "a finite number for", text->key);
        return 0;
    }
    text->at = at;
    return sign == '-' ? -value : value;
}

float ct_text_float(ct_text *text) {
    return (float)ct_text_number(text, 0);
}

int ct_text_int(ct_text *text) {
    const char *at = start_of_value(text);
    char sign = peek(text, at);
    if (sign == '-' || sign == '+') at++;
    const char *first = at;
    int64_t value = 0;
    for (; is_digit(peek(text, at)) && value <= UINT32_MAX; at++) value = value * 10 + (*at - '0');
    bool has_digits = at > first;
    if (peek(text, at) == '.') {
        for (at++; peek(text, at) == '0'; at++) {}
    }
    if (sign == '-') value = -value;
    if (!has_digits || !ends_value(text, at) || value < INT32_MIN || value > UINT32_MAX) {
        mismatch(text, "a whole number of 32 bits for", text->key);
        return 0;
    }
    text->at = at;
    return (int)(value > INT32_MAX ? value - 0x100000000 : value); /* unsigned ones wrap */
}

uint32_t ct_text_hex(ct_text *text) {
    const char *first = start_of_value(text);
    if (peek(text, first) == '0' && ct_fold_case(peek(text, first + 1)) == 'x') first += 2;
    const char *at = first;
    uint32_t value = 0;
    for (; at - first < 8; at++) {
        char c = ct_fold_case(peek(text, at));
        if (!is_digit(c) && (c < 'a' || c > 'f')) break;
        value = value << 4 | (uint32_t)(is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    if (at == first || !ends_value(text, at)) {
        mismatch(text, "a hexadecimal number for", text->key);
        return 0;
    }
    text->at = at;
    return value;
}

int ct_text_count(ct_text *text, int limit) {
    int count = ct_text_int(text);
    if (count < 0 || count > limit) {
        ct_reading_fail(text->reading, count < 0 ? CT_ERROR_INVALID : CT_ERROR_LIMIT, text->line,
                        "\"%s\" is %d, but must be from 0 to %d", text->key, count, limit);
    } else if (count > text->end - text->at) {
        ct_reading_fail(text->reading, CT_ERROR_INVALID, text->line,
                        "\"%s\" is %d, but the file ends too soon for that", text->key, count);
    }
    return ct_reading_ok(text->reading) ? count : 0;
}

static const char *take_string(ct_text *text, const char *first, const char *end) {
    text->at = end;
    while (end > first && is_space(end[-1])) end--;
    size_t length = (size_t)(end - first);
    if (length == 0) return "";
    unsigned seen = 0;
    for (size_t i = 0; i < length; i++) seen |= first[i] ? (unsigned char)first[i] : 0x100u;
    bool gbk = (seen & 0x80) && is_gbk(text);
    if (length > LONGEST_STRING * (gbk ? 1 : 2)) {
        ct_reading_fail(text->reading, CT_ERROR_LIMIT, text->line,
                        "the line is too long; the limit is %d bytes", LONGEST_STRING);
    } else if ((seen & 0x100) || (!gbk && !ct_is_utf8(first, length))) {
        ct_reading_fail(text->reading, CT_ERROR_INVALID, text->line, "the line holds binary data");
    }
    return ct_reading_text(text->reading, first, length, gbk, text->line);
}

const char *ct_text_rest(ct_text *text) {
    const char *first = after_spaces(text, text->at);
    const char *end = first;
    while (!is_line_end(peek(text, end)) && !stops_at(text, first, end)) end++;
    return take_string(text, first, end);
}

bool ct_text_can_hold(const char *string) {
    ct_text text = {.at = string, .end = string + strlen(string)};
    const char *first = after_spaces(&text, string);
    for (const char *at = first; *at; at++) {
        if (is_line_end(*at) || ends_string(&text, first, at)) return false;
    }
    return true;
}

const char *ct_text_word(ct_text *text) {
    const char *first = after_spaces(text, text->at);
    if (stops_at(text, first, first)) return "";
    const char *end = first;
    while (!is_space(peek(text, end)) && !is_line_end(peek(text, end))) end++;
    bool is_next_key = end > first && end[-1] == ':';
    return is_next_key ? "" : take_string(text, first, end);
}

void ct_text_read_floats(ct_text *text, const char *key, float *values, int count) {
    ct_text_open(text, key);
    for (int i = 0; i < count; i++) values[i] = ct_text_float(text);
    ct_text_close(text);
}

float ct_text_read_float(ct_text *text, const char *key) {
    float value;
    ct_text_read_floats(text, key, &value, 1);
    return value;
}

int ct_text_read_int(ct_text *text, const char *key) {
    ct_text_open(text, key);
    int value = ct_text_int(text);
    ct_text_close(text);
    return value;
}

uint32_t ct_text_read_hex(ct_text *text, const char *key) {
    ct_text_open(text, key);
    uint32_t value = ct_text_hex(text);
    ct_text_close(text);
    return value;
}

int ct_text_read_count(ct_text *text, const char *key, int limit) {
    ct_text_open(text, key);
    int count = ct_text_count(text, limit);
    ct_text_close(text);
    return count;
}

const char *ct_text_read_string(ct_text *text, const char *key) {
    ct_text_open(text, key);
    const char *value = ct_text_rest(text);
    ct_text_close(text);
    return value;
}

static void expect_line(ct_text *text) {
    if (text->at < text->end) return;
    ct_reading_fail(text->reading, CT_ERROR_INVALID, text->line,
                    "expected another line, found the end of the file");
}

const char *ct_text_read_bare(ct_text *text) {
    expect_line(text);
    const char *value = ct_text_rest(text);
    ct_text_close(text);
    return value;
}

const char *ct_text_read_name(ct_text *text) {
    while (text->at < text->end) {
        const char *first = after_spaces(text, text->at);
        if (!stops_at(text, first, first)) break;
        leave_line(text, end_of_line(text, first));
    }
    return ct_text_read_bare(text);
}

/* Base64 may begin with //. It comes in fours, and has no blanks. */
static const char *end_of_base64(const ct_text *text, const char *first) {
    const char *end = first;
    for (char c; (c = ct_fold_case(peek(text, end))); end++) {
        if (!is_digit(c) && (c < 'a' || c > 'z') && !strchr("+/=", c)) break;
    }
    const char *rest = after_spaces(text, end);
    bool is_all = is_line_end(peek(text, rest)) || is_comment(text, rest);
    return is_all && (end - first) % 4 == 0 ? end : first;
}

const char *ct_text_read_base64(ct_text *text) {
    while (text->at < text->end) {
        const char *first = after_spaces(text, text->at);
        const char *end = end_of_base64(text, first);
        if (end > first) {
            const char *digits = take_string(text, first, end);
            ct_text_close(text);
            return digits;
        }
        if (!is_line_end(peek(text, first)) && !is_comment(text, first)) break;
        leave_line(text, end_of_line(text, first));
    }
    return ct_text_read_bare(text);
}
