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

void ct_json_read_varying(ct_reading *reading, const ct_json *source, const ct_field *field,
                          void *value);
void ct_json_put_varying(ct_json_writer *json, const ct_field *field, const void *value);

#endif
