#include "effect/controller.h"

#include <float.h>

#define AT_ONCE_PER_S 1e9f

static bool does_nothing(const ct_controller_def *def) {
    switch (def->type) {
    case CT_CONTROLLER_RADIAL:
        return def->speed == 0;
    case CT_CONTROLLER_COLOR_RAMP:
        return def->color_step_count <= 0;
    case CT_CONTROLLER_SCALE_RAMP:
        return def->scale_step_count <= 0;
    case CT_CONTROLLER_CURVE:
        return def->point_count < CT_CURVE_FEWEST_POINTS;
    default:
        return def->type == CT_CONTROLLER_NOISE;
    }
}

static bool prepare_color_ramp(ct_gradient *ramp, const ct_controller_def *def, ct_arena *arena) {
    if (!ct_gradient_begin(ramp, ct_levels_of_color(def->color), def->color_step_count, arena)) {
        return false;
    }
    for (int i = 0; i < def->color_step_count; i++) {
        const ct_color_step *step = &def->color_steps[i];
        ct_gradient_add(ramp, ct_levels_of_color(step->color), step->span_ms);
    }
    return true;
}

static bool prepare_scale_ramp(ct_gradient *ramp, const ct_controller_def *def, ct_arena *arena) {
    if (!ct_gradient_begin(ramp, (ct_levels){{def->scale}}, def->scale_step_count, arena)) {
        return false;
    }
    for (int i = 0; i < def->scale_step_count; i++) {
        const ct_scale_step *step = &def->scale_steps[i];
        ct_gradient_add(ramp, (ct_levels){{step->scale}}, step->span_ms);
    }
    return true;
}

static bool prepare_tables(ct_controller *controller, ct_preparation *preparation) {
    const ct_controller_def *def = controller->def;
    switch (def->type) {
    case CT_CONTROLLER_COLOR_NOISE:
    case CT_CONTROLLER_SCALE_NOISE:
        controller->noise = ct_noise_create(&def->noise, preparation->seed++, preparation->arena);
        return controller->noise != NULL;
    case CT_CONTROLLER_COLOR_RAMP:
        return prepare_color_ramp(&controller->ramp, def, preparation->arena);
    case CT_CONTROLLER_SCALE_RAMP:
        return prepare_scale_ramp(&controller->ramp, def, preparation->arena);
    case CT_CONTROLLER_CURVE:
        controller->curve = ct_curve_create(def->points, def->point_count, preparation->arena);
        return controller->curve != NULL;
    default:
        return true;
    }
}

static float seconds(double ms) {
    return (float)fmin(fmax(ms / 1000, -FLT_MAX), FLT_MAX);
}

bool ct_controllers_prepare(ct_controllers *controllers, const ct_controller_def *defs, int count,
                            double span_ms, const ct_element *element,
                            ct_preparation *preparation) {
    ct_controller *items = ct_arena_allocate(preparation->arena, (size_t)count, sizeof *items);
    if (!items) return false;
    *controllers = (ct_controllers){items, 0};
    float per_span_s =
        span_ms < 0 ? 0 : ct_min(1 / ct_max(seconds(span_ms), FLT_MIN), AT_ONCE_PER_S);
    for (int i = 0; i < count; i++) {
        const ct_controller_def *def = &defs[i];
        if (does_nothing(def)) continue;
        /* Angelica loses a curve's time window. */
        bool always = def->type == CT_CONTROLLER_CURVE && element->effect->angelica_version;
        ct_controller *controller = &items[controllers->count++];
        *controller = (ct_controller){
            .def = def,
            .type = def->type,
            .start_s = always ? 0 : seconds(def->start_ms),
            .end_s = always || def->end_ms < 0 ? FLT_MAX : seconds(def->end_ms),
            .axis = ct_vec3_unit(def->axis),
            .spin_axis = element->effect->angelica_version ? def->axis : ct_vec3_unit(def->axis),
            .per_span_s = per_span_s,
        };
        if (!prepare_tables(controller, preparation)) return false;
    }
    return true;
}
