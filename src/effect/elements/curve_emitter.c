/* Particles from along a curve, or from a tube around it. */
#include "effect/particles/emitter.h"

static void advance(const ct_live *live, ct_shape_cursor *cursor) {
    float steps = ct_max((float)live->def->emitter.steps_along, 1);
    float next = live->def->emitter.in_order
                     ? cursor->along + 1 / steps
                     : truncf(ct_random_unit(&live->run->random) * steps) / steps;
    cursor->along = next > 1 ? 0 : next;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_controller_def *path = ct_curve_controller_of(&element->def->emitter.path);
    ct_shape_plan shape = {CT_SHAPE_CURVE, .empty = !path, .advance = advance};
    if (path) shape.curve = ct_curve_create(path->points, path->point_count, preparation->arena);
    return (shape.curve || !path) && ct_emitter_prepare(element, preparation, shape);
}

const ct_element_kind ct_curve_emitter_kind = CT_EMITTER_KIND(prepare);
