/* Particles from inside a cylinder along Z, or from its wall. */
#include "effect/particles/emitter.h"

/* Circle by circle, from the front to the back. */
static void advance(const ct_live *live, ct_shape_cursor *cursor) {
    float circles = ct_max((float)live->def->emitter.steps_along, 1);
    if (ct_cursor_step_around(live, cursor))
        cursor->along = cursor->along < circles ? cursor->along + 1 : 0;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    return ct_emitter_prepare(element, preparation,
                              (ct_shape_plan){CT_SHAPE_CYLINDER, .advance = advance});
}

const ct_element_kind ct_cylinder_emitter_kind = CT_EMITTER_KIND(prepare);
