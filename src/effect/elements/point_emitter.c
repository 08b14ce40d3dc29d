/* Particles from one point: within the cone, or with `surface` along its rim. */
#include "effect/particles/emitter.h"

#define HEAD_START_M 0.001f

static bool place(const ct_source *source, ct_birth *birth) {
    if (source->def->surface) {
        ct_quat around =
            ct_quat_from_axis(ct_vec3_of(0, 0, 1), 2 * CT_PI * ct_random_unit(source->random));
        ct_quat tilt = ct_quat_from_axis(ct_vec3_of(1, 0, 0), CT_PI / 2 - source->def->angle);
        birth->rotation = ct_quat_mul(birth->rotation, ct_quat_mul(around, tilt));
        birth->heading = ct_quat_rotate(birth->rotation, ct_vec3_of(0, 1, 0));
    }
    birth->position = ct_vec3_add_scaled(source->origin, birth->heading, HEAD_START_M);
    return true;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    return ct_emitter_prepare(element, preparation, place, NULL);
}

const ct_element_kind ct_point_emitter_kind = CT_EMITTER_KIND(prepare);
