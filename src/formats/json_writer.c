#include "formats/json_writer.h"

#include "formats/gbk.h"
#include "formats/json.h"

#include <stdio.h>
#include <string.h>

static bool in_array(const ct_json_writer *json) {
    return json->depth > 0 && json->is_array[json->depth - 1];
}

static void new_line(ct_json_writer *json, int indent) {
    if (json->out->bytes.count > 0) ct_write_text(json->out, "\n");
    for (int i = 0; i < indent; i++) ct_write_text(json->out, "  ");
}

/* An outline escapes only what would disturb a terminal. */
static void write_string(ct_json_writer *json, const char *text) {
    bool quoted = !json->outline || !*text;
    if (quoted) ct_write_text(json->out, "\"");
    const char *end = text + strlen(text);
    const char *sound_end = text + ct_utf8_span(text, (size_t)(end - text));
    for (; text < end; text++) {
        char escape[8];
        if (text == sound_end) {
            ct_write_text(json->out, "\xEF\xBF\xBD");
            sound_end = text + 1 + ct_utf8_span(text + 1, (size_t)(end - text - 1));
        } else if ((unsigned char)*text < ' ') {
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text);
            ct_write_text(json->out, escape);
        } else {
            if (quoted && (*text == '"' || *text == '\\')) ct_write_text(json->out, "\\");
            ct_write_bytes(json->out, text, 1);
        }
    }
    if (quoted) ct_write_text(json->out, "\"");
}

/* Writes all that comes before a value, short of the space after its key. */
static void begin_value(ct_json_writer *json, const char *key) {
    if (json->row_depth > 0) {
        if (json->has_item) ct_write_text(json->out, ", ");
    } else if (json->bulleted) {
        ct_write_text(json->out, " ");
    } else if (json->depth > 0) {
        if (json->has_item && !json->outline) ct_write_text(json->out, ",");
        new_line(json, json->depth - json->outline);
    }
    if (json->outline && json->row_depth == 0 && in_array(json)) ct_write_text(json->out, "-");
    json->bulleted = false;
    json->has_item = true;
    if (!key) return;
    write_string(json, key);
    ct_write_text(json->out, ":");
}

static void begin_scalar(ct_json_writer *json, const char *key) {
    begin_value(json, key);
    if (key || (json->outline && json->row_depth == 0)) ct_write_text(json->out, " ");
}

static void begin_container(ct_json_writer *json, const char *key, bool array) {
    bool bracketed = !json->outline || json->row_depth > 0;
    if (bracketed) {
        begin_scalar(json, key);
        ct_write_text(json->out, array ? "[" : "{");
    } else {
        begin_value(json, key);
        json->bulleted = in_array(json);
    }
    json->is_array[json->depth++] = array;
    json->has_item = false;
}

void ct_json_begin_object(ct_json_writer *json, const char *key) {
    begin_container(json, key, false);
}

void ct_json_begin_array(ct_json_writer *json, const char *key) {
    begin_container(json, key, true);
}

void ct_json_keep_on_line(ct_json_writer *json) {
    if (json->row_depth > 0) return;
    json->row_depth = json->depth;
    json->bulleted = false;
    if (json->outline) ct_write_text(json->out, in_array(json) ? " [" : " {");
}

void ct_json_end(ct_json_writer *json) {
    bool array = in_array(json);
    if (json->row_depth > 0 || !json->outline) {
        if (json->row_depth == 0 && json->has_item) new_line(json, json->depth - 1);
        ct_write_text(json->out, array ? "]" : "}");
    } else if (!json->has_item) {
        ct_write_text(json->out, array ? " []" : " {}");
    }
    if (json->row_depth == json->depth) json->row_depth = 0;
    json->has_item = true;
    json->bulleted = false;
    if (--json->depth == 0) ct_write_text(json->out, "\n");
}

void ct_json_put_bool(ct_json_writer *json, const char *key, bool value) {
    begin_scalar(json, key);
    ct_write_text(json->out, value ? "true" : "false");
}

void ct_json_put_int(ct_json_writer *json, const char *key, long long value) {
    begin_scalar(json, key);
    ct_write_int(json->out, value);
}

static void put_number(ct_json_writer *json, const char *key, double value, bool single) {
    begin_scalar(json, key);
    if (!isfinite(value) || (value == 0 && signbit(value))) {
        ct_write_text(json->out, value == 0 ? "-0.0" : "null");
        return;
    }
    ct_write_decimal(json->out, value, single);
}

void ct_json_put_float(ct_json_writer *json, const char *key, float value) {
    put_number(json, key, value, true);
}

void ct_json_put_double(ct_json_writer *json, const char *key, double value) {
    put_number(json, key, value, false);
}

void ct_json_put_floats(ct_json_writer *json, const char *key, const float *values, int count) {
    ct_json_begin_array(json, key);
    ct_json_keep_on_line(json);
    for (int i = 0; i < count; i++) ct_json_put_float(json, NULL, values[i]);
    ct_json_end(json);
}

void ct_json_put_vec3(ct_json_writer *json, const char *key, ct_vec3 value) {
    ct_json_put_floats(json, key, (const float[]){value.x, value.y, value.z}, 3);
}

void ct_json_put_color(ct_json_writer *json, const char *key, ct_color value) {
    char text[16];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", value.r, value.g, value.b, value.a);
    if (value.a == 255) text[7] = '\0';
    ct_json_put_string(json, key, text);
}

void ct_json_put_string(ct_json_writer *json, const char *key, const char *value) {
    begin_scalar(json, key);
    write_string(json, value ? value : "");
}

void ct_json_put_header(ct_json_writer *json, const char *kind) {
    ct_json_put_string(json, "kind", kind);
    ct_json_put_int(json, "format", CT_JSON_FORMAT);
    if (json->out->keeps_utf8) ct_json_put_bool(json, CT_JSON_KEEPS_UTF8, true);
}
