/* Particles from the bones of the effect's owner. They are always left in the world. */
#include "effect/particles/emitter.h"

static bool prepare(ct_element *element, ct_preparation *preparation) {
    element->reads_bones = true;
    return ct_emitter_prepare(element, preparation, (ct_shape_plan){.shape = CT_SHAPE_SKELETON});
}

const ct_element_kind ct_skeleton_emitter_kind = CT_EMITTER_KIND(prepare);
