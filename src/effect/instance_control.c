/* Commands to playing instances. */
#include "effect/instance_pool.h"

#define ORPHAN_FADE_MS 300

static ct_instance_slot *find(const ct_instances *instances, ct_instance instance) {
    return ct_pool_find(&instances->pool, instance.id);
}

bool ct_instances_exists(const ct_instances *instances, ct_instance instance) {
    return find(instances, instance) != NULL;
}

static void place(const ct_instances *instances, const ct_instance_slot *slot,
                  const ct_transform *frame) {
    ct_run_place(ct_instance_effect(instances, slot), slot->run, frame->origin,
                 ct_transform_rotation(frame));
}

void ct_instances_place(ct_instances *instances, ct_instance instance, const ct_transform *frame) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot) return;
    slot->state.actor = (ct_actor){0};
    place(instances, slot, frame);
}

void ct_instance_follow(ct_instances *instances, int index) {
    ct_instance_slot *slot = ct_pool_at(&instances->pool, index);
    ct_transform frame;
    if (!slot->state.actor.id) return;
    if (ct_anchor_frame(instances->actors, slot->state.actor, &slot->state.anchor, &slot->binding,
                        &frame)) {
        place(instances, slot, &frame);
    } else {
        ct_instances_fade_out(instances, (ct_instance){ct_pool_id(&instances->pool, index)},
                              ORPHAN_FADE_MS, 0);
    }
}

void ct_instances_set_scale(ct_instances *instances, ct_instance instance, float scale) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot && isfinite(scale)) slot->run->scale = scale;
}

void ct_instances_set_speed(ct_instances *instances, ct_instance instance, float speed) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot && isfinite(speed)) slot->run->speed = speed;
}

void ct_instances_set_tint(ct_instances *instances, ct_instance instance, ct_color tint) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot) slot->run->tint = tint;
}

void ct_instances_set_alpha(ct_instances *instances, ct_instance instance, float alpha,
                            float over_ms) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot || !isfinite(alpha)) return;
    slot->state.alpha_goal = ct_max(alpha, 0);
    slot->state.alpha_left_ms = ct_max(over_ms, 0);
    if (slot->state.alpha_left_ms == 0) slot->run->alpha = slot->state.alpha_goal;
}

void ct_instances_set_paused(ct_instances *instances, ct_instance instance, bool paused) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot) slot->state.paused = paused;
}

int ct_instances_set_parameter(ct_instances *instances, ct_instance instance, const char *element,
                               ct_parameter parameter, const ct_parameter_value *value) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot || !ct_vec3_is_finite(value->point) || !ct_transform_is_finite(&value->transform) ||
        !isfinite(value->number)) {
        return 0;
    }
    const ct_effect *effect = ct_instance_effect(instances, slot);
    ct_scope scope;
    ct_instance_scope(instances, slot, ct_pool_index(instance.id), &scope);
    return ct_run_set_parameter(effect, slot->run, &scope, element, parameter, value);
}

void ct_instances_stop_emitting(ct_instances *instances, ct_instance instance) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot) slot->run->emission_stopped = true;
}

void ct_instances_fade_out(ct_instances *instances, ct_instance instance, float fade_ms,
                           float delay_ms) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot || slot->state.ending) return;
    ct_instance_state *state = &slot->state;
    state->actor = (ct_actor){0};
    state->fade_ms = state->fade_left_ms = ct_clamp(fade_ms, 0, 1e9f);
    state->fade_delay_ms = ct_max(delay_ms, 0);
    state->fade_from = slot->run->alpha;
    state->alpha_left_ms = 0;
    state->paused = false;
    state->ending = true;
    slot->run->fading = state->fade_ms > 0;
}

void ct_instances_stop(ct_instances *instances, ct_instance instance) {
    if (find(instances, instance)) ct_instance_remove(instances, ct_pool_index(instance.id));
}

static void retime(ct_instance_slot *slot, float speed) {
    slot->state.paused = speed == 0;
    if (speed != 0) slot->run->speed = speed;
}

void ct_instances_join_group(ct_instances *instances, ct_instance instance, uint64_t group,
                             float speed) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot) return;
    slot->state.group = group;
    retime(slot, speed);
}

void ct_instances_retime_group(ct_instances *instances, uint64_t group, float speed) {
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (slot && slot->state.group == group) retime(slot, speed);
    }
}
