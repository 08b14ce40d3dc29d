/* Particles from inside a box, or from its faces. */
#include "effect/particles/emitter.h"

static bool prepare(ct_element *element, ct_preparation *preparation) {
    return ct_emitter_prepare(element, preparation, (ct_shape_plan){.shape = CT_SHAPE_BOX});
}

const ct_element_kind ct_box_emitter_kind = CT_EMITTER_KIND(prepare);
