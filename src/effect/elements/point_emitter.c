/* Particles from one point: within the cone, or with `surface` along its rim. */
#include "effect/particles/emitter.h"

static bool prepare(ct_element *element, ct_preparation *preparation) {
    return ct_emitter_prepare(element, preparation, (ct_shape_plan){.shape = CT_SHAPE_POINT});
}

const ct_element_kind ct_point_emitter_kind = CT_EMITTER_KIND(prepare);
