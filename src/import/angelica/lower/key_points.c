/* Key points become keyframes, and controllers modules. */
#include "import/angelica/lower/lowering.h"

#include "effect/path.h"

#include <float.h>

const ct_gfx_controller *ct_gfx_path_of(const ct_gfx_key_point *key) {
    for (int i = 0; i < key->controller_count; i++) {
        const ct_gfx_controller *controller = &key->controllers[i];
        if (controller->type != CT_GFX_CONTROLLER_CURVE) continue;
        return controller->point_count >= CT_PATH_FEWEST_POINTS ? controller : NULL;
    }
    return NULL;
}

static bool does_nothing(const ct_gfx_controller *controller) {
    switch (controller->type) {
    case CT_GFX_CONTROLLER_RADIAL:
        return controller->speed == 0;
    case CT_GFX_CONTROLLER_COLOR_RAMP:
        return controller->color_step_count <= 0;
    case CT_GFX_CONTROLLER_SCALE_RAMP:
        return controller->scale_step_count <= 0;
    case CT_GFX_CONTROLLER_CURVE:
        return controller->point_count < CT_PATH_FEWEST_POINTS;
    default:
        return controller->type == CT_GFX_CONTROLLER_NOISE;
    }
}

int ct_gfx_count_noises(const ct_gfx_controller *controllers, int count) {
    int noises = 0;
    for (int i = 0; i < count; i++) {
        noises += controllers[i].type == CT_GFX_CONTROLLER_COLOR_NOISE ||
                  controllers[i].type == CT_GFX_CONTROLLER_SCALE_NOISE;
    }
    return noises;
}

static ct_curve ramp_of(ct_lowering *lowering, const ct_gfx_controller *ramp) {
    const bool is_colored = ramp->type == CT_GFX_CONTROLLER_COLOR_RAMP;
    const int steps = is_colored ? ramp->color_step_count : ramp->scale_step_count;
    ct_curve_key *keys = ct_lowering_allocate(lowering, steps + 1, sizeof *keys);
    if (!keys) return (ct_curve){0};
    keys[0] = (ct_curve_key){0, ramp->scale, ramp->color};
    for (int i = 0; i < steps; i++) {
        float span_ms = is_colored ? ramp->color_steps[i].span_ms : ramp->scale_steps[i].span_ms;
        keys[i + 1].at = ct_min(keys[i].at + ct_max(span_ms, 0), FLT_MAX);
        if (is_colored) {
            keys[i + 1].color = ramp->color_steps[i].color;
        } else {
            keys[i + 1].value = ramp->scale_steps[i].scale;
        }
    }
    return (ct_curve){keys, steps + 1, .over = CT_OVER_AGE};
}

static ct_module_def with_speed(ct_module_type type, const ct_gfx_controller *controller) {
    ct_module_def module = ct_module_default(type);
    module.amount = ct_constant(controller->speed);
    module.acceleration = controller->acceleration;
    module.leads = controller->acceleration != 0;
    module.direction = controller->direction;
    module.center = controller->center;
    module.axis = controller->axis;
    module.turns = controller->type == CT_GFX_CONTROLLER_SPIN;
    return module;
}

static ct_module_def module_of(ct_lowering *lowering, const ct_gfx_controller *controller) {
    ct_module_def module;
    switch (controller->type) {
    case CT_GFX_CONTROLLER_MOVE:
        return with_speed(CT_MODULE_MOVE, controller);
    case CT_GFX_CONTROLLER_ROLL:
        return with_speed(CT_MODULE_ROLL, controller);
    case CT_GFX_CONTROLLER_RADIAL:
        return with_speed(CT_MODULE_RADIAL, controller);
    case CT_GFX_CONTROLLER_COLOR_RATE:
        module = ct_module_default(CT_MODULE_SHIFT_COLOR);
        for (int i = 0; i < 4; i++) module.color_rate[i] = (float)controller->color_rate[i];
        return module;
    case CT_GFX_CONTROLLER_SCALE_RATE:
        module = ct_module_default(CT_MODULE_GROW);
        module.amount = ct_constant(controller->scale_rate);
        module.min = controller->scale_min;
        module.max = controller->scale_max;
        return module;
    case CT_GFX_CONTROLLER_COLOR_NOISE:
        module = ct_module_default(CT_MODULE_FLICKER);
        module.color.min = controller->color;
        module.noise = ct_lower_noise(controller->noise, lowering->seed++);
        return module;
    case CT_GFX_CONTROLLER_SCALE_NOISE:
        module = ct_module_default(CT_MODULE_SIZE_NOISE);
        module.noise = ct_lower_noise(controller->noise, lowering->seed++);
        return module;
    case CT_GFX_CONTROLLER_COLOR_RAMP:
        module = ct_module_default(CT_MODULE_SET_COLOR);
        module.color.gradient = ramp_of(lowering, controller);
        module.alpha_only = controller->alpha_only;
        return module;
    case CT_GFX_CONTROLLER_SCALE_RAMP:
        module = ct_module_default(CT_MODULE_SET_SIZE);
        module.amount.curve = ramp_of(lowering, controller);
        return module;
    case CT_GFX_CONTROLLER_CURVE:
        module = ct_module_default(CT_MODULE_PATH);
        module.points = controller->points;
        module.point_count = controller->point_count;
        module.turns = controller->face_along;
        return module;
    default:
        module = with_speed(CT_MODULE_ORBIT, controller);
        module.turns_by_length =
            module.turns && lowering->from_game && ct_vec3_dot(module.axis, module.axis) != 1;
        return module;
    }
}

int ct_lower_controllers(ct_lowering *lowering, const ct_gfx_controller *controllers, int count,
                         ct_module_def *modules) {
    int written = 0;
    for (int i = 0; i < count; i++) {
        const ct_gfx_controller *controller = &controllers[i];
        if (does_nothing(controller)) continue;
        ct_module_def *module = &modules[written++];
        *module = module_of(lowering, controller);
        /* Angelica loses a curve's time window. */
        if (controller->type == CT_GFX_CONTROLLER_CURVE && lowering->from_game) continue;
        module->start_ms = controller->start_ms;
        module->end_ms = controller->end_ms < 0 ? CT_ENDLESS : controller->end_ms;
    }
    return written;
}

static ct_keyframe keyframe_of(ct_lowering *lowering, const ct_gfx_key_point *key) {
    ct_keyframe keyframe = {.mode = key->mode == CT_GFX_KEY_CONTROLLED ? CT_KEYFRAME_CONTINUE
                                    : key->mode == CT_GFX_KEY_BLEND    ? CT_KEYFRAME_BLEND
                                                                    : CT_KEYFRAME_BLEND_NO_ROTATION,
                            .duration_ms = key->span_ms,
                            .position = key->position,
                            .rotation = key->rotation,
                            .size = key->scale,
                            .roll = key->roll,
                            .color = key->color};
    if (key->controller_count == 0) return keyframe;
    ct_module_def *modules = ct_lowering_allocate(lowering, key->controller_count, sizeof *modules);
    if (!modules) return keyframe;
    keyframe.modules = modules;
    keyframe.module_count =
        ct_lower_controllers(lowering, key->controllers, key->controller_count, modules);
    return keyframe;
}

ct_module_def ct_lower_key_points(ct_lowering *lowering, const ct_gfx_element *element) {
    ct_module_def module = ct_module_default(CT_MODULE_KEYFRAMES);
    /* One with no key points is over as soon as it starts. */
    const int count = element->key_point_count > 0 ? element->key_point_count : 1;
    ct_keyframe *keys = ct_lowering_allocate(lowering, count, sizeof *keys);
    if (!keys) return module;
    keys[0] = ct_keyframe_default();
    for (int i = 0; i < element->key_point_count; i++)
        keys[i] = keyframe_of(lowering, &element->key_points[i]);
    const bool loops = element->repeats != 1;
    module.keyframes = (ct_keyframes_def){.keys = keys,
                                          .key_count = count,
                                          .delay_ms = element->start_ms,
                                          .loops = element->repeats,
                                          .loop_delay_ms = element->repeat_delay_ms,
                                          .resets_age = loops && element->reset_each_pass,
                                          .whole_steps = loops && lowering->from_game};
    return module;
}
