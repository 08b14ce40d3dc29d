/* Particles from along a curve, or from a tube around it. */
#include "effect/particles/emitter.h"

static float next_fraction(const ct_source *source) {
    if (!source->def->regular) return ct_random_unit(source->random);
    float fraction = source->cursor->along;
    float steps = ct_max((float)source->def->steps_along, 1);
    float next = source->def->in_order ? fraction + 1 / steps
                                       : truncf(ct_random_unit(source->random) * steps) / steps;
    source->cursor->along = next > 1 ? 0 : next;
    return fraction;
}

static bool place(const ct_source *source, ct_birth *birth) {
    const ct_curve *curve = source->plan->shape_plan;
    if (!curve) return false;
    ct_curve_point on = ct_curve_at(curve, next_fraction(source));
    ct_vec3 point = on.position;
    if (source->def->radius > 0.001f) {
        ct_vec3 out = ct_vec3_rotate(ct_vec3_perpendicular(on.direction), on.direction,
                                     2 * CT_PI * ct_random_unit(source->random));
        point = ct_vec3_add_scaled(point, ct_source_inwards(source, out), source->def->radius);
    }
    if (!source->plan->as_angelica) point = ct_quat_rotate(source->rotation, point);
    birth->position = ct_vec3_add_scaled(source->origin, point, source->scale);
    return true;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_controller_def *path = ct_curve_controller_of(&element->def->emitter.path);
    const ct_curve *curve =
        path ? ct_curve_create(path->points, path->point_count, preparation->arena) : NULL;
    return (curve || !path) && ct_emitter_prepare(element, preparation, place, curve);
}

const ct_element_kind ct_curve_emitter_kind = CT_EMITTER_KIND(prepare);
