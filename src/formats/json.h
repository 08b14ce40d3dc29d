/* JSON as people write it: a tree that knows its lines, and readers of its values.
 *
 * Comments, trailing commas and a byte order mark are allowed; a key given twice is an error. Each
 * reader of a value takes NULL for a key that was left out and then returns `fallback`. A value of
 * the wrong type fails the reading, with its key and line.
 */
#ifndef CT_FORMATS_JSON_H
#define CT_FORMATS_JSON_H

#include "cantrip/math.h"
#include "formats/reading.h"

/* The newest "format" that this release reads: of an effect, and of every other kind. */
enum { CT_JSON_EFFECT_FORMAT = 2, CT_JSON_FORMAT = 1 };
/* The key that carries ct_document_keeps_utf8 through an effect's or a skill's JSON. */
#define CT_JSON_KEEPS_UTF8 "angelica_utf8"

typedef enum ct_json_type {
    CT_JSON_NULL,
    CT_JSON_BOOL,
    CT_JSON_NUMBER,
    CT_JSON_STRING,
    CT_JSON_ARRAY,
    CT_JSON_OBJECT
} ct_json_type;

typedef struct ct_json {
    ct_json_type type;
    int line;
    const char *key;       /* in its object; an item of an array has the array's */
    double number;         /* finite; 0 or 1 for a bool */
    const char *text;      /* UTF-8 */
    struct ct_json *items; /* of an array or object, in the file's order */
    int count;
} ct_json;

/* Whether the reading's bytes begin as a JSON object or array does. */
bool ct_json_recognize(const ct_reading *reading);
/* Parses the reading's bytes into its arena; NULL on failure. */
const ct_json *ct_json_parse(ct_reading *reading);
/* Checks that the root is an object, and its "kind" and "format" where it has them. */
void ct_json_check_header(ct_reading *reading, const ct_json *root, const char *kind);

/* A member, or NULL. `object` may be NULL or of another type. */
const ct_json *ct_json_get(const ct_json *object, const char *key);
/* The same, but its absence is an error. */
const ct_json *ct_json_require(ct_reading *reading, const ct_json *object, const char *key);
/* True if `value` is there and has that type; the wrong type is an error. */
bool ct_json_expect(ct_reading *reading, const ct_json *value, ct_json_type type);
/* Refuses anything but an object of these keys, suggesting the nearest. The list ends with NULL.
 * The root may also have "kind", "format" and "$schema". */
void ct_json_check_keys(ct_reading *reading, const ct_json *object, const char *const *keys);
/* Fails with `"key" ` and then the text, at the value's line. */
void ct_json_fail(ct_reading *reading, const ct_json *value, const char *format, ...)
    CT_PRINTF(3, 4);
/* Fails because the value's key, or else its string, is no known name. */
void ct_json_fail_unknown(ct_reading *reading, const ct_json *value, bool is_key,
                          const char *nearest);
/* Whether `object` is the root and `key` one of the three that every root may have. */
bool ct_json_is_header(const ct_json *object, const char *key);
bool ct_json_kind_keeps_utf8(const char *kind);
/* Like ct_json_expect, for an array of exactly `count` values. */
bool ct_json_expect_items(ct_reading *reading, const ct_json *value, int count);

bool ct_json_bool(ct_reading *reading, const ct_json *value, bool fallback);
int ct_json_int(ct_reading *reading, const ct_json *value, int fallback);
float ct_json_float(ct_reading *reading, const ct_json *value, float fallback);
/* Radians, or "30deg". */
float ct_json_angle(ct_reading *reading, const ct_json *value, float fallback);
const char *ct_json_string(ct_reading *reading, const ct_json *value, const char *fallback);
/* The index of one of `names`, a list that ends with NULL. */
int ct_json_choice(ct_reading *reading, const ct_json *value, const char *const *names,
                   int fallback);
/* An array of exactly `count` numbers; `values` is left alone if `value` is NULL. */
void ct_json_floats(ct_reading *reading, const ct_json *value, float *values, int count);
ct_vec3 ct_json_vec3(ct_reading *reading, const ct_json *value, ct_vec3 fallback);
/* [x, y, z, w], or {"axis": [x, y, z], "angle": ...}. */
ct_quat ct_json_rotation(ct_reading *reading, const ct_json *value, ct_quat fallback);
/* "#rrggbb" or "#rrggbbaa". */
ct_color ct_json_color(ct_reading *reading, const ct_json *value, ct_color fallback);
/* The length of an array of at most `limit` items; 0 if `value` is NULL or on failure. */
int ct_json_count(ct_reading *reading, const ct_json *value, int limit);

#endif
