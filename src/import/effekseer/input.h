/* What the parts of the effect reader share. After an error every read gives 0 or NULL. */
#ifndef CT_IMPORT_EFFEKSEER_INPUT_H
#define CT_IMPORT_EFFEKSEER_INPUT_H

#include "formats/binary.h"
#include "import/effekseer/records.h"

typedef struct ct_efk_input {
    ct_binary bytes;
    int version;
    ct_efk_effect *effect;
} ct_efk_input;

/* An index or a size as the file has it, and where, for checking later. */
typedef struct ct_efk_claim {
    int value;
    size_t at;
} ct_efk_claim;

/* ---- Single fields ---- */

static inline bool ct_efk_ok(const ct_efk_input *in) {
    return ct_reading_ok(in->bytes.reading);
}
static inline int ct_efk_int(ct_efk_input *in) {
    return ct_binary_int(&in->bytes);
}
static inline bool ct_efk_flag(ct_efk_input *in) {
    return ct_efk_int(in) != 0;
}
static inline int ct_efk_byte(ct_efk_input *in) {
    return (int)ct_binary_unsigned(&in->bytes, 1);
}
static inline float ct_efk_float(ct_efk_input *in) {
    return ct_binary_float(&in->bytes);
}
static inline ct_vec3 ct_efk_vec3(ct_efk_input *in) {
    return ct_binary_vec3(&in->bytes);
}
static inline void ct_efk_skip(ct_efk_input *in, size_t size) {
    ct_binary_take(&in->bytes, size);
}

void ct_efk_floats(ct_efk_input *in, float *values, int count);
ct_color ct_efk_rgba(ct_binary *bytes);
/* Refuses the number in the last `size` bytes: "9 is not a known blend". */
void ct_efk_unknown(ct_efk_input *in, const char *what, int number, size_t size);
/* A number from 0 to `last`, in four bytes or in one. */
int ct_efk_choice(ct_efk_input *in, const char *what, int last);
int ct_efk_byte_choice(ct_efk_input *in, const char *what, int last);
/* A number of parts, where Effekseer takes anything below 1 as 1. */
int ct_efk_divisions(ct_efk_input *in);
/* Reads a count of items that take at least `least_size` bytes each, and allocates their records.
 * The count is 0 on failure. */
void *ct_efk_list(ct_binary *bytes, const char *what, size_t least_size, size_t record_size,
                  int *count);

ct_efk_claim ct_efk_read_claim(ct_efk_input *in);
/* A block that starts with its size. Closing it checks that just so much was read. */
ct_efk_claim ct_efk_open(ct_efk_input *in);
void ct_efk_close(ct_efk_input *in, ct_efk_claim size);
/* Whether an index names one of `count` items. -1 is none, and any other is refused if it
 * `is_used`: the editor leaves stale ones in fields that do nothing. */
bool ct_efk_check_index(ct_efk_input *in, ct_efk_claim index, int count, const char *what,
                        bool is_used);
const char *ct_efk_path_at(ct_efk_input *in, ct_efk_claim index, const ct_efk_paths *paths,
                           const char *what, bool is_used);

/* ---- Shared blocks ---- */

const ct_efk_equation *ct_efk_read_equation_index(ct_efk_input *in);
void ct_efk_read_range_equations(ct_efk_input *in, ct_efk_range *range);
void ct_efk_read_range(ct_efk_input *in, ct_efk_range *range, int components);
void ct_efk_read_int_range(ct_efk_input *in, ct_efk_range *range);
void ct_efk_read_curve(ct_efk_input *in, ct_efk_curve *curve, int channels);
void ct_efk_read_gradient(ct_efk_input *in, ct_efk_gradient *gradient);
void ct_efk_read_color(ct_efk_input *in, ct_efk_color *color);

/* Each reads one kind of value. */
void ct_efk_read_fixed(ct_efk_input *in, ct_efk_value *value, int components, bool has_equation);
void ct_efk_read_ballistic(ct_efk_input *in, ct_efk_value *value, int components,
                           bool has_equations);
void ct_efk_read_easing(ct_efk_input *in, ct_efk_value *value, int components, bool has_equations,
                        bool is_long);
/* Of one component, as all but the alpha cutoff store it; `is_boxed` if it has a size from 1608. */
void ct_efk_read_number_easing(ct_efk_input *in, ct_efk_value *value, bool is_boxed);
void ct_efk_read_curve_value(ct_efk_input *in, ct_efk_value *value, int components);

/* ---- The parts of a body ---- */

void ct_efk_read_equations(ct_efk_input *in);
void ct_efk_read_nodes(ct_efk_input *in);
/* From the position to the birthplace. */
void ct_efk_read_motion(ct_efk_input *in, ct_efk_node *node);
void ct_efk_read_look(ct_efk_input *in, ct_efk_node *node);
void ct_efk_read_rim(ct_efk_input *in, ct_efk_rim *rim);
void ct_efk_read_shape(ct_efk_input *in, ct_efk_node *node);
ct_efk_mesh_source ct_efk_read_mesh_source(ct_efk_input *in);
/* Reads the index of a mesh whose source is known. */
void ct_efk_read_mesh_index(ct_efk_input *in, ct_efk_node *node, ct_efk_mesh_use *mesh,
                            bool is_used);

#endif
