#include "cli/json.h"

#include <inttypes.h>
#include <math.h>

static void write_string(FILE *stream, const char *text) {
    fputc('"', stream);
    while (*text) {
        int length = cli_character_length(text);
        if (length == 0) {
            fputs("\\ufffd", stream);
        } else if (*text == '"' || *text == '\\') {
            fprintf(stream, "\\%c", *text);
        } else if ((unsigned char)*text < ' ') {
            fprintf(stream, "\\u%04x", (unsigned)*text);
        } else {
            fwrite(text, 1, (size_t)length, stream);
        }
        text += length ? length : 1;
    }
    fputc('"', stream);
}

static void begin_value(cli_json *json, const char *key) {
    if (json->needs_comma) fputc(',', json->stream);
    json->needs_comma = json->depth > 0;
    if (!key) return;
    write_string(json->stream, key);
    fputc(':', json->stream);
}

static void open_level(cli_json *json, const char *key, bool array) {
    begin_value(json, key);
    fputc(array ? '[' : '{', json->stream);
    json->arrays = json->arrays << 1 | array;
    json->depth++;
    json->needs_comma = false;
}

void cli_json_object(cli_json *json, const char *key) {
    open_level(json, key, false);
}

void cli_json_array(cli_json *json, const char *key) {
    open_level(json, key, true);
}

void cli_json_end(cli_json *json) {
    fputc(json->arrays & 1 ? ']' : '}', json->stream);
    json->arrays >>= 1;
    json->needs_comma = --json->depth > 0;
    if (json->depth == 0) fputc('\n', json->stream);
}

void cli_json_text(cli_json *json, const char *key, const char *text) {
    begin_value(json, key);
    if (text) {
        write_string(json->stream, text);
    } else {
        fputs("null", json->stream);
    }
}

void cli_json_bool(cli_json *json, const char *key, bool value) {
    begin_value(json, key);
    fputs(value ? "true" : "false", json->stream);
}

void cli_json_integer(cli_json *json, const char *key, int64_t value) {
    begin_value(json, key);
    fprintf(json->stream, "%" PRId64, value);
}

void cli_json_number(cli_json *json, const char *key, double value) {
    begin_value(json, key);
    if (isfinite(value)) {
        fprintf(json->stream, "%.9g", value);
    } else {
        fputs("null", json->stream);
    }
}

void cli_json_vector(cli_json *json, const char *key, ct_vec3 value) {
    cli_json_array(json, key);
    cli_json_number(json, NULL, value.x);
    cli_json_number(json, NULL, value.y);
    cli_json_number(json, NULL, value.z);
    cli_json_end(json);
}
