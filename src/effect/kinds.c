#include "effect/element.h"

#include "base/memory.h"

#define KINDS(ROW)                                                                                 \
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
