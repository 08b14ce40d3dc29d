/* What the tables share: their limits, and each other's records. */
#ifndef CT_FIELDS_TABLES_H
#define CT_FIELDS_TABLES_H

#include "cantrip/effect.h"
#include "fields/record.h"
#include "fields/rows.h"

/* Far above what any game holds. docs/limits.md lists them. */
enum {
    MOST_ELEMENTS = 1024,
    MOST_KEYFRAMES = 256,
    MOST_POINTS = 1024,
    MOST_NOISE_VALUES = 4096,
    MOST_NAMES = 64, /* paths, settings, samplers, constants, tracks and hooks */
    MOST_GRID_SIDE = 256,
    MOST_MESH_CORNERS = 3 << 20
};

#define CT_NAMED_BLENDS(X)                                                                         \
    X("additive", SOURCE_ALPHA, ONE)                                                               \
    X("normal", SOURCE_ALPHA, INVERSE_SOURCE_ALPHA)                                                \
    X("screen", ONE, INVERSE_SOURCE_COLOR)                                                         \
    X("add_color", ONE, ONE)                                                                       \
    X("premultiplied", ONE, INVERSE_SOURCE_ALPHA)                                                  \
    X("multiply", DESTINATION_COLOR, ZERO)
extern const ct_choice ct_blend_factors[];

extern const ct_record ct_point_record, ct_setting_record, ct_blend_record, ct_sound_record;
extern const ct_record ct_cue_sound_record, ct_anchor_record;
extern const ct_choice ct_fallback_choices[];

#endif
