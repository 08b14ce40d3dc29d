/* Angelica's multi_section_skill.txt: groups of `label id { "section,suffix,path" ... }`. */
#include "assets/skill_table.h"
#include "formats/gbk.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { SECTION_FIELD, SUFFIX_FIELD, PATH_FIELD, FIELD_COUNT };

typedef struct scanner {
    ct_reading *reading;
    const char *at;
    int line;
} scanner;

typedef struct token {
    const char *text; /* NULL at the end of the file */
    size_t length;
    int line;
} token;

static bool is_separator(char c) {
    return (unsigned char)c <= ' ' || c == ',' || c == ';';
}

static void advance_to(scanner *s, const char *to) {
    for (; s->at < to; s->at++) s->line += *s->at == '\n' || (*s->at == '\r' && s->at[1] != '\n');
}

static void skip_gaps(scanner *s) {
    for (;;) {
        if (*s->at && is_separator(*s->at)) {
            advance_to(s, s->at + 1);
        } else if (*s->at == '#' || strncmp(s->at, "//", 2) == 0) {
            s->at += strcspn(s->at, "\r\n");
        } else if (strncmp(s->at, "/*", 2) == 0) {
            const char *end = strstr(s->at + 2, "*/");
            advance_to(s, end ? end + 2 : s->at + strlen(s->at));
        } else {
            return;
        }
    }
}

static token next_token(scanner *s) {
    skip_gaps(s);
    token found = {s->at, 0, s->line};
    if (!*s->at || !ct_reading_ok(s->reading)) return (token){.line = s->line};
    if (*s->at != '"' && *s->at != '(') {
        while (!is_separator(found.text[found.length])) found.length++;
        s->at += found.length;
        return found;
    }
    const char *end = strchr(++found.text, *s->at == '"' ? '"' : ')');
    if (!end) {
        ct_reading_fail(s->reading, CT_ERROR_INVALID, s->line, "this %c is never closed", *s->at);
        return (token){.line = s->line};
    }
    found.length = (size_t)(end - found.text);
    advance_to(s, end + 1);
    return found;
}

static bool is_brace(token t, char brace) {
    return t.length == 1 && *t.text == brace;
}

static bool read_number(token t, int *number) {
    if (t.length == 0) return false;
    char *end = NULL;
    long long value = strtoll(t.text, &end, 10);
    *number = value >= 0 && value <= INT_MAX ? (int)value : -1;
    return end != t.text && end <= t.text + t.length && *number >= 0;
}

static void read_entry(ct_reading *reading, token entry, int id, ct_array *ids) {
    token fields[FIELD_COUNT] = {{0}};
    int count = 0;
    for (size_t at = 0; at < entry.length && count < FIELD_COUNT; at++) {
        size_t start = at;
        while (at < entry.length && entry.text[at] != ',') at++;
        if (at > start) fields[count++] = (token){entry.text + start, at - start, entry.line};
    }
    ct_skill_id added = {.id = id, .path = "", .table = reading->name, .line = entry.line};
    if (count <= SUFFIX_FIELD || !read_number(fields[SECTION_FIELD], &added.section)) {
        ct_reading_fail(reading, CT_ERROR_INVALID, entry.line,
                        "expected \"section,suffix,path\" in quotes, or }");
        return;
    }
    token suffix = fields[SUFFIX_FIELD], path = fields[PATH_FIELD];
    if (suffix.length != 1 || *suffix.text != '0') {
        added.suffix = ct_reading_text(reading, suffix.text, suffix.length, false, suffix.line);
    }
    if (path.text) added.path = ct_reading_text(reading, path.text, path.length, false, path.line);
    added.section &= UCHAR_MAX; /* the original keeps one byte, and never plays section 0 */
    if (added.section > 0 && !ct_array_append(ids, &added, 1)) {
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}

static void read_group(scanner *s, token label, ct_array *ids) {
    int id = 0;
    token t = next_token(s);
    if (t.line != label.line || !read_number(t, &id)) {
        ct_reading_fail(s->reading, CT_ERROR_INVALID, label.line,
                        "expected a label and then a skill's id, as in: skill 1234");
    }
    while (t.text && !is_brace(t, '{')) t = next_token(s);
    for (t = next_token(s); t.text && !is_brace(t, '}'); t = next_token(s)) {
        read_entry(s->reading, t, id, ids);
    }
    if (t.text) return;
    ct_reading_fail(s->reading, CT_ERROR_INVALID, label.line,
                    "the file ends before the { and } of skill %d", id);
}

void ct_read_skill_sections(ct_reading *reading, ct_array *ids) {
    ct_reading_decode_utf16(reading);
    if (memchr(reading->bytes, 0, reading->size)) {
        ct_reading_fail(reading, CT_ERROR_INVALID, 0, "is not GBK or UTF-8 text");
        return;
    }
    size_t mark = reading->size >= 3 && memcmp(reading->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bool gbk = !mark && !ct_is_utf8(reading->bytes, reading->size);
    scanner s = {reading, .line = 1};
    s.at = ct_reading_text(reading, reading->bytes + mark, reading->size - mark, gbk, 1);
    for (token label = next_token(&s); label.text; label = next_token(&s)) {
        read_group(&s, label, ids);
    }
}
