#include "effect/element.h"

#include "base/memory.h"

#define KINDS(ROW)                                                                                 \
    ROW(CT_ELEMENT_TRAIL, ct_trail_kind)                                                           \
    ROW(CT_ELEMENT_EXTENDED_TRAIL, ct_extended_trail_kind)                                         \
    ROW(CT_ELEMENT_RIBBON, ct_ribbon_kind)                                                         \
    ROW(CT_ELEMENT_LIGHTNING, ct_lightning_kind)                                                   \
    ROW(CT_ELEMENT_EXTENDED_LIGHTNING, ct_extended_lightning_kind)                                 \
    ROW(CT_ELEMENT_BOLT, ct_bolt_kind)                                                             \
    ROW(CT_ELEMENT_LIGHTNING_TRAIL, ct_lightning_trail_kind)                                       \
    ROW(CT_ELEMENT_RING, ct_ring_kind)                                                             \
    ROW(CT_ELEMENT_PARABOLOID, ct_paraboloid_kind)                                                 \
    ROW(CT_ELEMENT_GRID_DECAL, ct_grid_decal_kind)                                                 \
    ROW(CT_ELEMENT_GRID_SPRITE, ct_grid_sprite_kind)                                               \
    ROW(CT_ELEMENT_SOUND, ct_sound_kind)                                                           \
    ROW(CT_ELEMENT_DECAL, ct_decal_kind)                                                           \
    ROW(CT_ELEMENT_SPRITE, ct_sprite_kind)                                                         \
    ROW(CT_ELEMENT_BILLBOARD, ct_billboard_kind)                                                   \
    ROW(CT_ELEMENT_POINT_EMITTER, ct_point_emitter_kind)                                           \
    ROW(CT_ELEMENT_BOX_EMITTER, ct_box_emitter_kind)                                               \
    ROW(CT_ELEMENT_MESH_EMITTER, ct_mesh_emitter_kind)                                             \
    ROW(CT_ELEMENT_ELLIPSOID_EMITTER, ct_ellipsoid_emitter_kind)                                   \
    ROW(CT_ELEMENT_CYLINDER_EMITTER, ct_cylinder_emitter_kind)                                     \
    ROW(CT_ELEMENT_CURVE_EMITTER, ct_curve_emitter_kind)                                           \
    ROW(CT_ELEMENT_SKELETON_EMITTER, ct_skeleton_emitter_kind)                                     \
    ROW(CT_ELEMENT_LIGHT, ct_light_kind)                                                           \
    ROW(CT_ELEMENT_CONTAINER, ct_container_kind)                                                   \
    ROW(CT_ELEMENT_MODEL, ct_model_kind)                                                           \
    ROW(CT_ELEMENT_CHARACTER_MODEL, ct_character_model_kind)                                       \
    ROW(CT_ELEMENT_MODEL_PROXY, ct_model_proxy_kind)                                               \
    ROW(CT_ELEMENT_PHYSICS_PARTICLES, ct_physics_kind)                                             \
    ROW(CT_ELEMENT_PHYSICS_POINTS, ct_physics_kind)                                                \
    ROW(CT_ELEMENT_CUSTOM, ct_custom_kind)

#define DECLARE(type, kind) extern const ct_element_kind kind;
KINDS(DECLARE)

const ct_element_kind *ct_element_kind_of(ct_element_type type) {
#define LIST(type, kind) {type, &(kind)},
    static const struct {
        ct_element_type type;
        const ct_element_kind *kind;
    } rows[] = {KINDS(LIST)};
    for (int i = 0; i < CT_COUNT_OF(rows); i++) {
        if (rows[i].type == type) return rows[i].kind;
    }
    return NULL;
}
