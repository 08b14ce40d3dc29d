/* Small records that many tables use. */
#include "fields/tables.h"

const ct_record ct_point_record = BARE(ct_vec3, AS_POINT, .key = "Pos");

#define OWNER ct_named_number
static const ct_field SETTING_ROWS[] = {
    ROW(TEXT, name, NULL, "As the class knows it"),
    ROW(FLOAT, value, NULL, "Its value"),
};
const ct_record ct_setting_record = {RECORD("setting", SETTING_ROWS)};
#undef OWNER

const ct_choice ct_blend_factors[] = {
    {"zero", CT_BLEND_ZERO},
    {"one", CT_BLEND_ONE},
    {"source_color", CT_BLEND_SOURCE_COLOR},
    {"inverse_source_color", CT_BLEND_INVERSE_SOURCE_COLOR},
    {"source_alpha", CT_BLEND_SOURCE_ALPHA},
    {"inverse_source_alpha", CT_BLEND_INVERSE_SOURCE_ALPHA},
    {"destination_alpha", CT_BLEND_DESTINATION_ALPHA},
    {"inverse_destination_alpha", CT_BLEND_INVERSE_DESTINATION_ALPHA},
    {"destination_color", CT_BLEND_DESTINATION_COLOR},
    {"inverse_destination_color", CT_BLEND_INVERSE_DESTINATION_COLOR},
    {"source_alpha_saturated", CT_BLEND_SOURCE_ALPHA_SATURATED},
    {"both_source_alpha", CT_BLEND_BOTH_SOURCE_ALPHA},
    {"both_inverse_source_alpha", CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA},
    {0},
};

#define BLEND_PRESET(name, source, destination)                                                    \
    {(name), &(const ct_blend){CT_BLEND_##source, CT_BLEND_##destination}},
static const ct_preset BLENDS[] = {CT_NAMED_BLENDS(BLEND_PRESET){0}};

#define OWNER ct_blend
static const ct_field BLEND_ROWS[] = {
    ROW(ENUM, source, "SrcBlend", "What its own colour is multiplied by",
        .choices = ct_blend_factors, .lenient = true, .initial = {CT_BLEND_SOURCE_ALPHA}),
    ROW(ENUM, destination, "DestBlend", "What the picture so far is multiplied by",
        .choices = ct_blend_factors, .lenient = true, .initial = {CT_BLEND_ONE}),
};
const ct_record ct_blend_record = {RECORD("blend", BLEND_ROWS), .presets = BLENDS};
#undef OWNER
