/* Writes indented JSON, or the same tree as an outline for people to read.
 * `key` is NULL for the root and for the items of an array. */
#ifndef CT_FORMATS_JSON_WRITER_H
#define CT_FORMATS_JSON_WRITER_H

#include "cantrip/math.h"
#include "formats/writing.h"

/* The deepest tree of elements, at two for each level, and all that an element holds. */
enum { CT_JSON_MOST_OPEN = 96 };

/* Start from `{.out = writing}`. */
typedef struct ct_json_writer {
    ct_writing *out;
    bool outline;
    bool concise; /* records take their shortest spelling, as in format 2 */
    int depth;
    int row_depth; /* of the container that is being kept on one line; 0 for none */
    bool has_item; /* in the open container */
    bool bulleted; /* an outline's line holds only its dash so far */
    bool is_array[CT_JSON_MOST_OPEN]; /* for each open container */
} ct_json_writer;

void ct_json_begin_object(ct_json_writer *json, const char *key);
void ct_json_begin_array(ct_json_writer *json, const char *key);
/* Keeps the container that has just begun on one line. */
void ct_json_keep_on_line(ct_json_writer *json);
void ct_json_end(ct_json_writer *json);

void ct_json_put_bool(ct_json_writer *json, const char *key, bool value);
void ct_json_put_int(ct_json_writer *json, const char *key, long long value);
/* With the fewest digits that read back as the same value. */
void ct_json_put_float(ct_json_writer *json, const char *key, float value);
void ct_json_put_double(ct_json_writer *json, const char *key, double value);
void ct_json_put_floats(ct_json_writer *json, const char *key, const float *values, int count);
void ct_json_put_vec3(ct_json_writer *json, const char *key, ct_vec3 value);
void ct_json_put_color(ct_json_writer *json, const char *key, ct_color value);
void ct_json_put_string(ct_json_writer *json, const char *key, const char *value);

/* The "kind" and "format" that begin the root object of one of our files. */
void ct_json_put_header(ct_json_writer *json, const char *kind);

#endif
