/* What the tables share: their limits, each other's records, and the variants of an element. */
#ifndef CT_FIELDS_TABLES_H
#define CT_FIELDS_TABLES_H

#include "cantrip/effect.h"
#include "fields/record.h"
#include "fields/rows.h"

/* Far above what any game holds. docs/limits.md lists them. */
enum {
    MOST_ELEMENTS = 1024,
    MOST_KEY_POINTS = 256,
    MOST_CONTROLLERS = 256,
    MOST_STEPS = 64,
    MOST_POINTS = 1024,
    MOST_OVER_LIFE = 16,
    MOST_NOISE_VALUES = 4096,
    MOST_NAMES = 64, /* paths, settings, samplers, constants, tracks and hooks */
    MOST_GRID_SIDE = 256,
    MOST_MESH_CORNERS = 3 << 20
};

/* A bit for each row of the choices in element_fields.c, in their order. */
enum {
    DECALS = 7 << 0,
    DECAL = 1 << 0,
    SPRITE = 1 << 1,
    BILLBOARD = 1 << 2,
    TRAIL = 1 << 3,
    EXTENDED_TRAIL = 1 << 4,
    EMITTERS = 127 << 5,
    BOX_EMITTER = 1 << 6,
    MESH_EMITTER = 1 << 7,
    ELLIPSOID_EMITTER = 1 << 8,
    CYLINDER_EMITTER = 1 << 9,
    CURVE_EMITTER = 1 << 10,
    SKELETON_EMITTER = 1 << 11,
    LIGHT = 1 << 12,
    RING = 1 << 13,
    LIGHTNING = 1 << 14,
    BOLT = 1 << 15,
    EXTENDED_LIGHTNING = 1 << 16,
    MODEL = 1 << 17,
    SOUND = 1 << 18,
    LIGHTNING_TRAIL = 1 << 19,
    PARABOLOID = 1 << 20,
    CONTAINER = 1 << 21,
    GRIDS = 3 << 22,
    GRID_DECAL = 1 << 22,
    GRID_SPRITE = 1 << 23,
    PHYSICS_PARTICLES = 1 << 24,
    PHYSICS_POINTS = 1 << 25,
    CHARACTER_MODEL = 1 << 26,
    RIBBON = 1 << 27,
    MODEL_PROXY = 1 << 28,
    CUSTOM_ELEMENT = 1 << 29,

    TRAILS_AND_RIBBON = TRAIL | EXTENDED_TRAIL | RIBBON,
    LIGHTNINGS = LIGHTNING | EXTENDED_LIGHTNING,
    MODELS = MODEL | CHARACTER_MODEL | MODEL_PROXY,
    PHYSICS = PHYSICS_PARTICLES | PHYSICS_POINTS,
    UNDRAWN = LIGHT | SOUND | CONTAINER,
    NO_SHEET = UNDRAWN | MODELS | LIGHTNING_TRAIL,
    CAN_BE_DUMMIES = TRAILS_AND_RIBBON | RING | CONTAINER | MODEL | CHARACTER_MODEL | CUSTOM_ELEMENT
};

extern const ct_record ct_element_record, ct_key_point_record, ct_controller_record,
    ct_noise_record, ct_point_record, ct_setting_record;
extern const ct_record ct_old_shader_record, ct_shader_record, ct_track_record;
extern const ct_record ct_emitter_record, ct_physics_record;
extern const ct_record ct_decal_record, ct_grid_record, ct_ring_record, ct_paraboloid_record;
extern const ct_record ct_trail_record, ct_lightning_record, ct_bolt_record,
    ct_lightning_trail_record;
extern const ct_record ct_container_record, ct_sound_record, ct_light_record,
    ct_model_element_record, ct_model_proxy_record, ct_custom_element_record;
extern const ct_record ct_motion_record, ct_anchor_record, ct_skill_origin_record;
extern const ct_record ct_att_link_record, ct_att_parabolic_record, ct_att_missile_record,
    ct_att_meteoric_record, ct_att_extra_hit_record;

extern const ct_choice ct_fallback_choices[], ct_motion_choices[], ct_target_mode_choices[],
    ct_area_shape_choices[];

static inline bool ct_element_is(const ct_element_def *element, uint32_t types) {
    return (ct_record_variant(&ct_element_record, element, 0) & types) != 0;
}

/* The lines that begin a set of animation tracks, in a record with `tracks` and `track_count`. */
#define TRACK_SET(first_version, ...)                                                              \
    CONSTANT("AnimationTrack version", 1, "only version 1 is known", .from = (first_version)),     \
        ROW(LIST, tracks, "animatableCount", __VA_ARGS__, .from = (first_version),                 \
            ITEMS(ct_track_record, track_count, MOST_NAMES))

#endif
