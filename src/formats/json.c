/* json-c parses, but keeps no positions and lets a repeated key replace the first. A scan of the
 * tokens supplies the lines, finds repeats and enforces the limits before anything is built. */
#include "formats/json.h"

#include "base/hash.h"
#include "base/json_scanner.h"
#include "base/map.h"
#include "formats/gbk.h"

#include <json_object.h>
#include <json_object_iterator.h>
#include <json_tokener.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 16 << 20, MOST_DEPTH = 80, MOST_CONTAINERS = 200000, MOST_TOKENS = 1000000 };

/* The line of the next key or value. */
static int next_line(ct_json_scanner *in) {
    ct_json_token found = ct_json_next_token(in);
    while (ct_json_token_is(found, "}]:,")) found = ct_json_next_token(in);
    return found.line;
}

static ct_json_scanner scanner_of(const ct_reading *reading) {
    size_t mark = reading->size >= 3 && memcmp(reading->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (ct_json_scanner){reading->bytes + mark, reading->bytes + reading->size, 1};
}

bool ct_json_recognize(const ct_reading *reading) {
    ct_json_scanner in = scanner_of(reading);
    return ct_json_token_is(ct_json_next_token(&in), "{[");
}

static void note_key(ct_reading *reading, ct_map *keys, int object, ct_json_token key) {
    uint64_t hash = ct_hash_bytes((uint64_t)object, key.start, key.length) | 1;
    int first_line = ct_map_get(keys, hash);
    if (first_line >= 0) {
        ct_reading_fail(reading, CT_ERROR_INVALID, key.line, "%.*s is given twice; see line %d",
                        (int)ct_utf8_span(key.start, key.length < 60 ? key.length : 60), key.start,
                        first_line);
    } else if (!ct_map_set(keys, hash, key.line)) {
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}

/* json-c takes its memory from malloc, and may crash when that fails. So the most that it can need
 * is asked for first, and given back untouched. */
static void expect_room(ct_reading *reading, size_t size, size_t containers, size_t tokens) {
    enum { A_BYTE = 4, A_CONTAINER = 1024, A_TOKEN = 256, SLACK = 256 << 10 };
    void *volatile room =
        malloc(size * A_BYTE + containers * A_CONTAINER + tokens * A_TOKEN + SLACK);
    if (!room) ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    free(room);
}

static void survey(ct_reading *reading, ct_json_scanner in) {
    ct_map keys = {.allocator = &reading->arena->allocator};
    int open[MOST_DEPTH + 2] = {0};
    int depth = 0, containers = 0, tokens = 0;
    ct_json_token previous = {0};
    for (ct_json_token at = ct_json_next_token(&in); at.start && ct_reading_ok(reading);
         at = ct_json_next_token(&in)) {
        char c = *at.start;
        if (c == '{' || c == '[') open[++depth] = ++containers;
        if ((c == '}' || c == ']') && depth > 0) depth--;
        if (c == ':' && previous.start) note_key(reading, &keys, open[depth], previous);
        previous = ct_json_token_is(at, "\"'") ? at : (ct_json_token){0};
        tokens += !ct_json_token_is(at, "}]:,");
        if (depth > MOST_DEPTH) {
            ct_reading_fail(reading, CT_ERROR_LIMIT, at.line, "it is nested more than %d deep",
                            MOST_DEPTH);
        } else if (containers > MOST_CONTAINERS || tokens > MOST_TOKENS) {
            ct_reading_fail(reading, CT_ERROR_LIMIT, at.line,
                            "it holds more than %d objects and arrays, or %d keys and values",
                            MOST_CONTAINERS, MOST_TOKENS);
        }
    }
    ct_map_free(&keys);
    expect_room(reading, reading->size, (size_t)containers, (size_t)tokens);
}

static void build(ct_reading *reading, ct_json_scanner *in, json_object *source, ct_json *value);

static void build_items(ct_reading *reading, ct_json_scanner *in, json_object *source,
                        ct_json *value) {
    bool is_object = value->type == CT_JSON_OBJECT;
    int count =
        is_object ? json_object_object_length(source) : (int)json_object_array_length(source);
    value->items = ct_reading_allocate(reading, (size_t)count, sizeof *value->items);
    if (!value->items) return;
    value->count = count;
    struct json_object_iterator member =
        is_object ? json_object_iter_begin(source) : json_object_iter_init_default();
    for (int i = 0; i < count && ct_reading_ok(reading); i++) {
        ct_json *item = &value->items[i];
        if (is_object) {
            const char *key = json_object_iter_peek_name(&member);
            item->key = ct_reading_text(reading, key, strlen(key), false, 0);
            item->line = next_line(in);
            build(reading, in, json_object_iter_peek_value(&member), item);
            json_object_iter_next(&member);
        } else {
            item->key = value->key;
            build(reading, in, json_object_array_get_idx(source, (size_t)i), item);
        }
    }
}

static void build(ct_reading *reading, ct_json_scanner *in, json_object *source, ct_json *value) {
    static const ct_json_type TYPES[] = {
        [json_type_null] = CT_JSON_NULL,     [json_type_boolean] = CT_JSON_BOOL,
        [json_type_double] = CT_JSON_NUMBER, [json_type_int] = CT_JSON_NUMBER,
        [json_type_object] = CT_JSON_OBJECT, [json_type_array] = CT_JSON_ARRAY,
        [json_type_string] = CT_JSON_STRING};
    int line = next_line(in);
    if (value->line == 0) value->line = line;
    value->type = TYPES[json_object_get_type(source)];
    value->text = "";
    if (value->type == CT_JSON_STRING) {
        const char *text = json_object_get_string(source);
        size_t length = (size_t)json_object_get_string_len(source);
        if (strlen(text) < length) ct_json_fail(reading, value, "holds a zero character");
        value->text = ct_reading_text(reading, text, length, false, line);
    } else if (value->type == CT_JSON_ARRAY || value->type == CT_JSON_OBJECT) {
        build_items(reading, in, source, value);
    } else {
        value->number = json_object_get_double(source);
        if (!isfinite(value->number)) ct_json_fail(reading, value, "is not a finite number");
    }
}

/* Editors in China save in GBK unless told otherwise. */
static ct_json_scanner decode(ct_reading *reading) {
    ct_json_scanner in = scanner_of(reading);
    size_t size = (size_t)(in.end - in.at);
    size_t span = ct_utf8_span(in.at, size);
    if (span == size) return in;
    ct_json_scanner fault = in;
    while (fault.at < in.at + span) ct_json_advance(&fault);
    if (memchr(in.at, '\0', size)) {
        ct_reading_fail(reading, CT_ERROR_INVALID, fault.line, "expected JSON, found binary data");
    } else {
        ct_warn(reading->reporter, CT_ERROR_INVALID, reading->name, fault.line,
                "this is not UTF-8, so the file is read as GBK");
    }
    const char *text = ct_reading_text(reading, in.at, size, true, 0);
    return (ct_json_scanner){text, text + strlen(text), 1};
}

/* json-c ends a comment only at a line feed, so a lone carriage return is made one. */
static ct_json_scanner with_line_feeds(ct_reading *reading, ct_json_scanner in) {
    size_t size = (size_t)(in.end - in.at);
    char *text = memchr(in.at, '\r', size) ? ct_reading_allocate(reading, size + 1, 1) : NULL;
    if (!text) return in;
    memcpy(text, in.at, size);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
    }
    return (ct_json_scanner){text, text + size, in.line};
}

static json_object *parse(ct_reading *reading, ct_json_scanner in, json_tokener *tokener) {
    json_object *root = json_tokener_parse_ex(tokener, in.at, (int)(in.end - in.at));
    const char *stop = in.at + json_tokener_get_parse_end(tokener);
    if (json_tokener_get_error(tokener) == json_tokener_continue) {
        root = json_tokener_parse_ex(tokener, "\n", 2); /* ends a last comment, and the text */
        stop = in.end;
    }
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    while (in.at < stop && in.at < in.end) ct_json_advance(&in);
    if (fault != json_tokener_success) {
        ct_reading_fail(reading, CT_ERROR_INVALID, in.line, "this is not JSON: %s",
                        json_tokener_error_desc(fault));
    } else if (ct_json_next_token(&in).start) {
        ct_reading_fail(reading, CT_ERROR_INVALID, in.line, "there is more after the JSON's end");
    }
    return root;
}

const ct_json *ct_json_parse(ct_reading *reading) {
    if (reading->size > MOST_BYTES) {
        ct_reading_fail(reading, CT_ERROR_LIMIT, 0, "a JSON file may hold at most %d MiB",
                        MOST_BYTES >> 20);
        return NULL;
    }
    ct_reading_decode_utf16(reading);
    ct_json_scanner in = with_line_feeds(reading, decode(reading));
    survey(reading, in);
    ct_json *root = ct_reading_allocate(reading, 1, sizeof *root);
    if (!root) return NULL;
    json_tokener *tokener = json_tokener_new_ex(MOST_DEPTH + 2);
    if (!tokener) {
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
        return NULL;
    }
    json_object *source = parse(reading, in, tokener);
    if (ct_reading_ok(reading)) build(reading, &in, source, root);
    json_object_put(source);
    json_tokener_free(tokener);
    return ct_reading_ok(reading) ? root : NULL;
}
