/* The JSON spelling of values and colour values: a constant, [min, max], or an object that gives a
 * parameter or a curve and what they are multiplied by. */
#ifndef CT_FORMATS_JSON_CURVES_H
#define CT_FORMATS_JSON_CURVES_H

#include "formats/json_record.h"

/* Whether the field is a ct_value or a ct_color_value. */
bool ct_field_varies(const ct_field *field);
/* A row for the item of a list of at most one, which may be such a value. Any other row as it is.
 */
ct_field ct_single_item(const ct_field *field);

/* A row for the `min` and `max` of such a field, as one range. */
ct_field ct_varying_range(const ct_field *field);
/* A row for the number or colour of one of its keys. */
ct_field ct_varying_key(const ct_field *field);
/* "curve" or "gradient". */
bool ct_varying_is_curve(const ct_field *row);
const char *ct_varying_curve_name(const ct_field *field);

/* A record of the values x, y and z may be given as an array. If they start at 1, they are factors,
 * and one number may stand for all. */
bool ct_record_is_vector(const ct_record *record);
bool ct_record_is_factors(const ct_record *record);
/* The object that a short spelling of such a record stands for, with its members in `room`. Any
 * other source as it is. */
ct_json ct_json_spell_out_vector(const ct_json *source, const ct_record *record, ct_json room[3]);

void ct_json_read_varying(ct_reading *reading, const ct_json *source, const ct_field *field,
                          void *value);
void ct_json_put_varying(ct_json_writer *json, const ct_field *field, const void *value);

#endif
