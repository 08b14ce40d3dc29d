/* Particles from inside an ellipsoid, or from its surface towards its centre. */
#include "effect/particles/emitter.h"

/* From the top pole, circle by circle, to the bottom one. */
static void advance(const ct_live *live, ct_shape_cursor *cursor) {
    float down = CT_PI / ct_max((float)live->def->emitter.steps_along, 1);
    if (cursor->along == 0 || ct_cursor_step_around(live, cursor)) {
        cursor->along += down;
    } else if (cursor->along + down / 2 > CT_PI) {
        *cursor = (ct_shape_cursor){0};
    }
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    return ct_emitter_prepare(element, preparation,
                              (ct_shape_plan){CT_SHAPE_ELLIPSOID, .advance = advance});
}

const ct_element_kind ct_ellipsoid_emitter_kind = CT_EMITTER_KIND(prepare);
