/* What the tables of an Angelica effect share: limits, records, and the variants of an element. */
#ifndef CT_IMPORT_ANGELICA_TABLES_H
#define CT_IMPORT_ANGELICA_TABLES_H

#include "cantrip/angelica.h"

#include "fields/tables.h"

/* Far above what any game holds. docs/limits.md lists them. */
enum {
    MOST_KEY_POINTS = MOST_KEYFRAMES,
    MOST_CONTROLLERS = 256,
    MOST_STEPS = 64,
    MOST_OVER_LIFE = 16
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
    CAN_DISTORT = DECALS | TRAILS_AND_RIBBON | EMITTERS | GRIDS | CUSTOM_ELEMENT,
    CAN_BE_DUMMIES = TRAILS_AND_RIBBON | RING | CONTAINER | MODEL | CHARACTER_MODEL | CUSTOM_ELEMENT
};

extern const ct_record ct_gfx_element_record, ct_gfx_key_point_record, ct_gfx_controller_record,
    ct_gfx_noise_record, ct_gfx_effect_record;
extern const ct_record ct_gfx_old_shader_record, ct_gfx_shader_record, ct_gfx_track_record;
extern const ct_record ct_gfx_emitter_record, ct_gfx_physics_record;
extern const ct_record ct_gfx_decal_record, ct_gfx_grid_record, ct_gfx_ring_record,
    ct_gfx_paraboloid_record;
extern const ct_record ct_gfx_trail_record, ct_gfx_lightning_record, ct_gfx_bolt_record,
    ct_gfx_lightning_trail_record;
extern const ct_record ct_gfx_container_record, ct_gfx_sound_record, ct_gfx_light_record,
    ct_gfx_model_element_record, ct_gfx_model_proxy_record, ct_gfx_custom_element_record;

static inline bool ct_gfx_element_is(const ct_gfx_element *element, uint32_t types) {
    return (ct_record_variant(&ct_gfx_element_record, element, 0) & types) != 0;
}

/* The lines that begin a set of animation tracks, in a record with `tracks` and `track_count`. */
#define TRACK_SET(first_version, ...)                                                              \
    CONSTANT("AnimationTrack version", 1, "only version 1 is known", .from = (first_version)),     \
        ROW(LIST, tracks, "animatableCount", __VA_ARGS__, .from = (first_version),                 \
            ITEMS(ct_gfx_track_record, track_count, MOST_NAMES))

#endif
