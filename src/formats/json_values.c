#include "base/name.h"
#include "formats/json.h"
#include "formats/text.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

void ct_json_fail(ct_reading *reading, const ct_json *value, const char *format, ...) {
    ct_error why;
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&why, CT_ERROR_INVALID, NULL, 0, format, arguments);
    va_end(arguments);
    if (value->key) {
        ct_reading_fail(reading, why.code, value->line, "\"%s\" %s", value->key, why.cause);
    } else {
        ct_reading_fail(reading, why.code, value->line, "the file %s", why.cause);
    }
}

bool ct_json_expect(ct_reading *reading, const ct_json *value, ct_json_type type) {
    static const char *const NAMES[] = {"null",     "true or false", "a number",
                                        "a string", "an array",      "an object"};
    if (!value || !ct_reading_ok(reading)) return false;
    if (value->type == type) return true;
    ct_json_fail(reading, value, "must be %s, not %s", NAMES[type], NAMES[value->type]);
    return false;
}

const ct_json *ct_json_get(const ct_json *object, const char *key) {
    if (!object || object->type != CT_JSON_OBJECT) return NULL;
    for (int i = 0; i < object->count; i++) {
        if (strcmp(object->items[i].key, key) == 0) return &object->items[i];
    }
    return NULL;
}

const ct_json *ct_json_require(ct_reading *reading, const ct_json *object, const char *key) {
    if (!ct_json_expect(reading, object, CT_JSON_OBJECT)) return NULL;
    const ct_json *value = ct_json_get(object, key);
    if (!value) ct_json_fail(reading, object, "needs \"%s\"", key);
    return value;
}

bool ct_json_is_header(const ct_json *object, const char *key) {
    return !object->key && (strcmp(key, "kind") == 0 || strcmp(key, "format") == 0 ||
                            strcmp(key, "$schema") == 0 || strcmp(key, CT_JSON_KEEPS_UTF8) == 0);
}

bool ct_json_kind_keeps_utf8(const char *kind) {
    return strcmp(kind, "effect") == 0 || strcmp(kind, "skill") == 0;
}

void ct_json_fail_unknown(ct_reading *reading, const ct_json *value, bool is_key,
                          const char *nearest) {
    if (!nearest) nearest = "";
    if (is_key) {
        ct_json_fail(reading, value, "is not a key here; the nearest is \"%s\"", nearest);
    } else {
        ct_json_fail(reading, value, "cannot be \"%s\"; the nearest is \"%s\"", value->text,
                     nearest);
    }
}

void ct_json_check_keys(ct_reading *reading, const ct_json *object, const char *const *keys) {
    if (!ct_json_expect(reading, object, CT_JSON_OBJECT)) return;
    for (int i = 0; i < object->count && ct_reading_ok(reading); i++) {
        const ct_json *member = &object->items[i];
        const char *const *key = keys;
        while (*key && strcmp(*key, member->key) != 0) key++;
        if (*key || ct_json_is_header(object, member->key)) continue;
        ct_suggestion suggestion = {.wanted = member->key};
        for (key = keys; *key; key++) ct_suggestion_offer(&suggestion, *key);
        ct_json_fail_unknown(reading, member, true, suggestion.nearest);
    }
}

void ct_json_check_header(ct_reading *reading, const ct_json *root, const char *kind) {
    if (!ct_json_expect(reading, root, CT_JSON_OBJECT)) return;
    const ct_json *given = ct_json_get(root, "kind");
    if (!ct_names_equal(ct_json_string(reading, given, kind), kind)) {
        ct_json_fail(reading, given, "is \"%s\", where \"%s\" is wanted", given->text, kind);
    }
    given = ct_json_get(root, CT_JSON_KEEPS_UTF8);
    if (given && !ct_json_kind_keeps_utf8(kind))
        ct_json_fail(reading, given, "is only for an effect or a skill");
    given = ct_json_get(root, "format");
    int format = ct_json_int(reading, given, CT_JSON_FORMAT);
    int newest = strcmp(kind, "effect") == 0 ? CT_JSON_EFFECT_FORMAT : CT_JSON_FORMAT;
    if (format < 1 || format > newest) {
        ct_reading_fail(
            reading, CT_ERROR_UNSUPPORTED, given->line,
            "\"format\" is %d, and the newest that this release reads is %d for the kind \"%s\"",
            format, newest, kind);
    }
}

bool ct_json_bool(ct_reading *reading, const ct_json *value, bool fallback) {
    return ct_json_expect(reading, value, CT_JSON_BOOL) ? value->number != 0 : fallback;
}

int ct_json_int(ct_reading *reading, const ct_json *value, int fallback) {
    if (!ct_json_expect(reading, value, CT_JSON_NUMBER)) return fallback;
    double number = value->number;
    if (number >= INT_MIN && number <= INT_MAX && number == floor(number)) return (int)number;
    ct_json_fail(reading, value,
                 number == floor(number) ? "is too large" : "must be a whole number");
    return fallback;
}

float ct_json_float(ct_reading *reading, const ct_json *value, float fallback) {
    if (!ct_json_expect(reading, value, CT_JSON_NUMBER)) return fallback;
    if (fabs(value->number) < FLT_MAX * (1 + 0x1p-25)) return (float)value->number;
    ct_json_fail(reading, value, "is too large");
    return fallback;
}

const char *ct_json_string(ct_reading *reading, const ct_json *value, const char *fallback) {
    return ct_json_expect(reading, value, CT_JSON_STRING) ? value->text : fallback;
}

float ct_json_angle(ct_reading *reading, const ct_json *value, float fallback) {
    if (!value || value->type != CT_JSON_STRING) return ct_json_float(reading, value, fallback);
    size_t length = strlen(value->text);
    if (length > 3 && ct_names_equal(value->text + length - 3, "deg")) {
        ct_reading digits = {.bytes = value->text, .size = length - 3};
        ct_text text = ct_text_of(&digits);
        double degrees = ct_text_number(&text, 0);
        if (ct_reading_ok(&digits) && ct_text_is_over(&text)) {
            return (float)(degrees * (3.14159265358979323846 / 180));
        }
    }
    ct_json_fail(reading, value, "must be radians, or degrees as in \"30deg\"");
    return fallback;
}

int ct_json_choice(ct_reading *reading, const ct_json *value, const char *const *names,
                   int fallback) {
    if (!ct_json_expect(reading, value, CT_JSON_STRING)) return fallback;
    ct_suggestion suggestion = {.wanted = value->text};
    for (int i = 0; names[i]; i++) {
        if (ct_names_equal(names[i], value->text)) return i;
    }
    for (int i = 0; names[i]; i++) ct_suggestion_offer(&suggestion, names[i]);
    ct_json_fail_unknown(reading, value, false, suggestion.nearest);
    return fallback;
}

bool ct_json_expect_items(ct_reading *reading, const ct_json *value, int count) {
    if (!value || !ct_reading_ok(reading)) return false;
    if (value->type == CT_JSON_ARRAY && value->count == count) return true;
    ct_json_fail(reading, value, "must be an array of %d values", count);
    return false;
}

void ct_json_floats(ct_reading *reading, const ct_json *value, float *values, int count) {
    if (!ct_json_expect_items(reading, value, count)) return;
    for (int i = 0; i < count; i++) values[i] = ct_json_float(reading, &value->items[i], 0);
}

ct_vec3 ct_json_vec3(ct_reading *reading, const ct_json *value, ct_vec3 fallback) {
    float v[3] = {fallback.x, fallback.y, fallback.z};
    ct_json_floats(reading, value, v, 3);
    return ct_vec3_of(v[0], v[1], v[2]);
}

ct_quat ct_json_rotation(ct_reading *reading, const ct_json *value, ct_quat fallback) {
    if (!value || value->type != CT_JSON_OBJECT) {
        float q[4] = {fallback.x, fallback.y, fallback.z, fallback.w};
        ct_json_floats(reading, value, q, 4);
        return (ct_quat){q[0], q[1], q[2], q[3]};
    }
    ct_json_check_keys(reading, value, (const char *const[]){"axis", "angle", NULL});
    const ct_json *given = ct_json_require(reading, value, "axis");
    ct_vec3 axis = ct_vec3_unit(ct_json_vec3(reading, given, ct_vec3_of(0, 1, 0)));
    float angle = ct_json_angle(reading, ct_json_require(reading, value, "angle"), 0);
    if (given && !(ct_vec3_length(axis) > 0.5f)) ct_json_fail(reading, given, "has no direction");
    return ct_reading_ok(reading) ? ct_quat_from_axis(axis, angle) : fallback;
}

ct_color ct_json_color(ct_reading *reading, const ct_json *value, ct_color fallback) {
    static const char DIGITS[] = "0123456789abcdefABCDEF";
    if (!value) return fallback;
    const char *text = value->text;
    size_t length = *text == '#' ? strspn(text + 1, DIGITS) : 0;
    if ((length != 6 && length != 8) || text[length + 1] != '\0') {
        ct_json_fail(reading, value, "must be a colour such as \"#ff8000\" or \"#ff8000c0\"");
        return fallback;
    }
    uint8_t levels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < length; i++) {
        int digit = (int)(strchr(DIGITS, ct_fold_case(text[i + 1])) - DIGITS);
        levels[i / 2] = (uint8_t)(levels[i / 2] << 4 | digit);
    }
    return (ct_color){levels[0], levels[1], levels[2], levels[3]};
}

int ct_json_count(ct_reading *reading, const ct_json *value, int limit) {
    if (!ct_json_expect(reading, value, CT_JSON_ARRAY)) return 0;
    if (value->count <= limit) return value->count;
    ct_reading_fail(reading, CT_ERROR_LIMIT, value->line, "\"%s\" has %d items; the limit is %d",
                    value->key ? value->key : "", value->count, limit);
    return 0;
}
