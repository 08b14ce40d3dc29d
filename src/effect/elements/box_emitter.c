/* Particles from inside a box, or from its faces. */
#include "effect/particles/emitter.h"

static bool place(const ct_source *source, ct_birth *birth) {
    ct_vec3 point = ct_random_in_cube(source->random);
    if (source->def->surface) {
        ct_vec3 size = source->def->size;
        float z_area = size.x * size.y, x_area = size.y * size.z, y_area = size.z * size.x;
        float pick = ct_random_unit(source->random) * (z_area + x_area + y_area);
        /* Angelica does not add the shares up, so its x faces get too few. */
        float x_bound = source->plan->as_angelica ? x_area : z_area + x_area;
        float *face = pick < z_area ? &point.z : pick < x_bound ? &point.x : &point.y;
        *face = *face < 0 ? -1 : 1;
    }
    birth->position = ct_source_point(source, point);
    return true;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    return ct_emitter_prepare(element, preparation, place, NULL);
}

const ct_element_kind ct_box_emitter_kind = CT_EMITTER_KIND(prepare);
