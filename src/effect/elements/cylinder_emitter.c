/* Particles from inside a cylinder along Z, or from its wall. */
#include "effect/particles/emitter.h"

/* Circle by circle, from the front to the back. */
static ct_vec3 next_regular_point(const ct_source *source) {
    ct_shape_cursor *cursor = source->cursor;
    float circles = ct_max((float)source->def->steps_along, 1);
    ct_vec3 point = {-ct_sin(cursor->around), ct_cos(cursor->around),
                     1 - 2 * cursor->along / circles};
    if (ct_source_step_around(source))
        cursor->along = cursor->along < circles ? cursor->along + 1 : 0;
    return point;
}

static bool place(const ct_source *source, ct_birth *birth) {
    ct_vec3 point;
    if (source->def->regular) {
        point = ct_source_inwards(source, next_regular_point(source));
    } else {
        point = ct_random_in_disc(source->random);
        if (source->def->surface) point = ct_vec3_unit(point);
        point.z = ct_random_signed(source->random);
    }
    birth->position = ct_source_point(source, point);
    return true;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    return ct_emitter_prepare(element, preparation, place, NULL);
}

const ct_element_kind ct_cylinder_emitter_kind = CT_EMITTER_KIND(prepare);
