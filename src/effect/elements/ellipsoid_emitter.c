/* Particles from inside an ellipsoid, or from its surface towards its centre. */
#include "effect/particles/emitter.h"

static ct_vec3 on_sphere(float from_pole, float around) {
    float radius = ct_sin(from_pole);
    return ct_vec3_of(radius * ct_sin(around), ct_cos(from_pole), radius * ct_cos(around));
}

/* From the top pole, circle by circle, to the bottom one. */
static ct_vec3 next_regular_point(const ct_source *source) {
    ct_shape_cursor *cursor = source->cursor;
    ct_vec3 point = on_sphere(cursor->along, cursor->around);
    float down = CT_PI / ct_max((float)source->def->steps_along, 1);
    if (cursor->along == 0 || ct_source_step_around(source)) {
        cursor->along += down;
    } else if (cursor->along + down / 2 > CT_PI) {
        *cursor = (ct_shape_cursor){0};
    }
    return point;
}

static bool place(const ct_source *source, ct_birth *birth) {
    ct_vec3 point;
    if (source->def->regular) {
        point = ct_source_inwards(source, next_regular_point(source));
    } else if (!source->def->surface) {
        point = ct_random_in_ball(source->random);
    } else if (source->plan->as_angelica) { /* denser at the poles, and the heading is not turned */
        float around = 2 * CT_PI * ct_random_unit(source->random);
        point = on_sphere(2 * CT_PI * ct_random_unit(source->random), around);
        birth->heading = ct_vec3_scale(point, -1);
    } else {
        point = ct_vec3_unit(ct_random_in_ball(source->random));
        birth->heading = ct_quat_rotate(source->rotation, ct_vec3_scale(point, -1));
    }
    birth->position = ct_source_point(source, point);
    return true;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    return ct_emitter_prepare(element, preparation, place, NULL);
}

const ct_element_kind ct_ellipsoid_emitter_kind = CT_EMITTER_KIND(prepare);
