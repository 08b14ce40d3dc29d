#include "base/error.h"
#include "base/mirror.h"
#include "skill/casts.h"
#include "world/admission.h"
#include "world/world.h"

#define LEAST_STEP_MS 0.001

ct_attack ct_cast(ct_world *world, const ct_cast_def *def) {
    return ct_try_cast(world, def, NULL);
}

ct_attack ct_do_try_cast(ct_world *world, const ct_cast_def *def, ct_error *error) {
    ct_attack attack;
    ct_casts_cast(world->casts, def, &attack, error);
    return attack;
}

bool ct_attack_exists(const ct_world *world, ct_attack attack) {
    return ct_casts_attack_exists(world->casts, attack);
}

void ct_do_attack_signal(ct_world *world, ct_attack attack) {
    ct_casts_signal(world->casts, attack);
}

void ct_do_actor_signal(ct_world *world, ct_actor caster) {
    ct_casts_signal_caster(world->casts, caster);
}

ct_result ct_do_attack_add_target(ct_world *world, ct_attack attack, const ct_target *target,
                                  ct_error *error) {
    return ct_casts_add_target(world->casts, attack, target, error);
}

void ct_do_attack_set_aim(ct_world *world, ct_attack attack, ct_vec3 aim) {
    ct_casts_set_aim(world->casts, attack, ct_mirror(&world->stage, aim));
}

void ct_do_attack_release(ct_world *world, ct_attack attack) {
    ct_casts_release(world->casts, attack);
}

void ct_do_attack_interrupt(ct_world *world, ct_attack attack) {
    ct_casts_interrupt(world->casts, attack);
}

void ct_do_attack_cancel(ct_world *world, ct_attack attack) {
    ct_casts_cancel(world->casts, attack);
}

void ct_do_attack_set_paused(ct_world *world, ct_attack attack, bool paused) {
    ct_casts_set_paused(world->casts, attack, paused);
}

void ct_do_attack_set_time_scale(ct_world *world, ct_attack attack, float time_scale) {
    ct_casts_set_time_scale(world->casts, attack, time_scale);
}

bool ct_do_attack_set_number(ct_world *world, ct_attack attack, const char *name, float number) {
    return ct_casts_set_number(world->casts, attack, name, number);
}

ct_result ct_do_world_set_modifier_effect(ct_world *world, uint32_t modifier,
                                          const ct_effect *effect, ct_error *error) {
    return ct_casts_set_modifier_effect(world->casts, modifier, effect, error);
}

bool ct_shot_get_info(const ct_world *world, ct_shot shot, ct_shot_info *info) {
    if (!ct_casts_get_shot(world->casts, shot, info)) return false;
    info->source = ct_mirror(&world->stage, info->source);
    info->destination = ct_mirror(&world->stage, info->destination);
    info->position = ct_mirror(&world->stage, info->position);
    info->direction = ct_mirror(&world->stage, info->direction);
    return true;
}

int ct_world_shots(const ct_world *world, ct_shot *shots, int capacity) {
    return ct_casts_list_shots(world->casts, shots, capacity);
}

void ct_do_shot_end_at(ct_world *world, ct_shot shot, ct_vec3 point) {
    ct_casts_end_shot(world->casts, shot, ct_mirror(&world->stage, point));
    ct_world_make_deferred_calls(world);
}

static bool predict(ct_world *world, const ct_cast_def *def, double step_ms, ct_forecast *forecast,
                    ct_error *error) {
    if (step_ms >= LEAST_STEP_MS && step_ms <= CT_LONGEST_STEP_MS)
        return ct_casts_predict(world->casts, def, step_ms, forecast, error);
    ct_fail(error, CT_ERROR_INVALID, "step_ms is not between a microsecond and an hour");
    return false;
}

int ct_cast_predict(ct_world *world, const ct_cast_def *def, double step_ms,
                    ct_prediction *predictions, int capacity, ct_error *error) {
    ct_forecast forecast = {.predictions = predictions, .capacity = capacity};
    if (!predict(world, def, step_ms, &forecast, error)) return -1;
    for (int i = 0; predictions && i < forecast.shot_count && i < capacity; i++) {
        predictions[i].position = ct_mirror(&world->stage, predictions[i].position);
    }
    return forecast.shot_count;
}

int ct_cast_predict_path(ct_world *world, const ct_cast_def *def, double step_ms, ct_vec3 *points,
                         int capacity, ct_error *error) {
    ct_forecast forecast = {.points = points, .capacity = capacity};
    if (!predict(world, def, step_ms, &forecast, error)) return -1;
    for (int i = 0; points && i < forecast.point_count && i < capacity; i++)
        points[i] = ct_mirror(&world->stage, points[i]);
    return forecast.point_count;
}
