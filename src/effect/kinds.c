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
    ROW(CT_ELEMENT_BILLBOARD, ct_billboard_kind)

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
