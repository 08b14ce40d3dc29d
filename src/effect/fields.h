/* What the tables of an effect's definition share. Each module and renderer has its rows in its own
 * file. */
#ifndef CT_EFFECT_FIELDS_H
#define CT_EFFECT_FIELDS_H

#include "cantrip/effect.h"

#include "fields/tables.h"

enum { MOST_MODULES = 512 };

extern const ct_record ct_value_record, ct_color_value_record, ct_noise_record;
extern const ct_record ct_module_record, ct_renderer_record, ct_rectangle_record, ct_sweep_record;
extern const ct_record ct_transform_record, ct_mesh_ref_record, ct_facing_record;
extern const ct_record ct_element_record, ct_effect_record;
extern const ct_record ct_material_record, ct_static_mesh_record;
extern const ct_choice ct_align_choices[];

/* The element that a field lies in. */
static inline const ct_element_def *ct_element_at(const ct_site *at) {
    return ct_site_find(at, &ct_element_record)->value;
}

#define AS_VALUE AS_GROUP, .record = &ct_value_record
#define AS_COLOR_VALUE AS_GROUP, .record = &ct_color_value_record
#define AS_ROTATION AS_VEC4, .rotation = true, .initial = {0, 0, 0, 1}
#define AS_LONG_MS .type = CT_FIELD_DOUBLE, .width = 1, .unit = "ms"
#define STARTS_AS(number)                                                                          \
    .start = &(const ct_value) {                                                                   \
        (number), (number), .parameter = "", .expression = ""                                      \
    }

/* Rows that have no line in any text format. */
#define FIELD(kind, member, ...) NAMED_AS(#member, AS_##kind, member, NULL, __VA_ARGS__)
#define FIELD_AS(json, kind, member, ...) NAMED_AS(json, AS_##kind, member, NULL, __VA_ARGS__)

#endif
