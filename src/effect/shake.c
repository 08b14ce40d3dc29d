#include "effect/shake.h"

static float closeness(const ct_shake_def *def, float distance) {
    if (distance >= def->reach) return 0;
    return def->weaker_with_distance ? 1 - distance / def->reach : 1;
}

static ct_vec3 direction(const ct_shake_def *def, const ct_view *view, ct_random *random) {
    const ct_vec3 up = {0, 1, 0};
    if (def->direction == CT_SHAKE_ALONG_VIEW) return view->forward;
    if (def->direction != CT_SHAKE_RANDOM) return up;
    ct_vec3 axis = ct_vec3_rotate(ct_vec3_of(1, 0, 0), up, 2 * CT_PI * ct_random_unit(random));
    return ct_vec3_rotate(up, axis, 2 * CT_PI * ct_random_unit(random));
}

/* Angelica uses an endless window's negative end, -1 s, as it is, and the shake then grows. */
static float damping(const ct_effect *effect, double now_ms) {
    const ct_shake_def *def = &effect->def.shake;
    bool endless = def->controller.end_ms < 0;
    if (def->damping == CT_DAMPING_NONE || (endless && !effect->def.angelica_version)) return 1;
    double end_ms = endless ? -1000 : def->controller.end_ms;
    double window_ms = end_ms - def->controller.start_ms;
    float left = fabs(window_ms) >= 1 ? (float)((end_ms - now_ms) / window_ms) : 1;
    return def->damping == CT_DAMPING_QUADRATIC ? left * left : left;
}

static ct_vec3 swing(ct_shaking *shaking, const ct_shake_def *def, ct_vec3 push, float damped,
                     double step_ms) {
    double period_ms = def->period_ms, half_ms = floor(period_ms / 2);
    if (shaking->ticks == 1 || shaking->wave_ms >= period_ms) {
        shaking->amplitude = ct_vec3_scale(push, def->controller.noise.amplitude);
        shaking->wave_ms = fmod(shaking->wave_ms, period_ms);
    }
    shaking->wave_ms += step_ms;
    if (shaking->half_wave_ms >= half_ms) {
        shaking->half_wave_ms -= half_ms;
        shaking->amplitude = ct_vec3_scale(shaking->amplitude, damped);
    }
    shaking->half_wave_ms += step_ms;
    return ct_vec3_scale(shaking->amplitude,
                         ct_sin(2 * CT_PI * (float)(shaking->wave_ms / period_ms)));
}

void ct_shake_tick(ct_shaking *shaking, const ct_effect *effect, ct_run *run, const ct_view *view,
                   double step_ms) {
    const ct_shake_def *def = &effect->def.shake;
    double now_ms = shaking->clock_ms += step_ms;
    float strength = closeness(def, ct_vec3_distance(view->position, run->origin));
    bool in_window = now_ms >= def->controller.start_ms &&
                     (def->controller.end_ms < 0 || now_ms <= def->controller.end_ms);
    shaking->active = in_window && strength > 0;
    if (!in_window) return;

    shaking->ticks++;
    ct_vec3 push = ct_vec3_scale(direction(def, view, &run->random), strength);
    float damped = damping(effect, now_ms);
    if (def->period_ms > 0) {
        shaking->offset = swing(shaking, def, push, damped, step_ms);
    } else {
        float jolt = shaking->ticks % 2 ? ct_noise_at(effect->shake_noise, 0, now_ms) : 0;
        shaking->offset = ct_vec3_scale(push, jolt * damped);
    }
}

void ct_shake_report(const ct_shaking *shaking, const ct_effect *effect, const ct_run *run,
                     const ct_scope *scope) {
    const ct_shake_def *def = &effect->def.shake;
    if (!shaking->active || !scope->shakes) return;
    ct_stage_report(scope->stage, &(ct_event){.type = CT_EVENT_SHAKE,
                                              .tag = scope->tag,
                                              .instance = scope->instance,
                                              .position = run->origin,
                                              .shake = {shaking->offset, def->blur,
                                                        (float)def->blur_fade_ms, def->blur_px}});
}
