/* Commands to playing instances. */
#include "effect/instance_pool.h"

#include "base/hash.h"
#include "effect/sample.h"

#define ORPHAN_FADE_MS 300

static ct_instance_slot *find(const ct_instances *instances, ct_instance instance) {
    return ct_pool_find(&instances->pool, instance.id);
}

bool ct_instances_exists(const ct_instances *instances, ct_instance instance) {
    return find(instances, instance) != NULL;
}

int ct_instances_sample(const ct_instances *instances, ct_instance instance,
                        ct_element_sample *samples, int capacity) {
    const ct_instance_slot *slot = find(instances, instance);
    return slot ? ct_system_sample(slot->system, slot->run, samples, capacity) : 0;
}

static void place(const ct_instances *instances, ct_instance_slot *slot,
                  const ct_transform *frame) {
    ct_run_settings *run = ct_instance_run(slot);
    const ct_vec3 from = run->origin;
    ct_run_place(ct_instance_effect(instances, slot), run, frame->origin,
                 ct_transform_rotation(frame));
    slot->moved_m += ct_vec3_distance(from, run->origin);
}

void ct_instances_place(ct_instances *instances, ct_instance instance, const ct_transform *frame) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot) return;
    slot->state.actor = (ct_actor){0};
    place(instances, slot, frame);
}

void ct_instances_carry(ct_instances *instances, ct_instance instance, const ct_transform *frame) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot) return;
    slot->state.actor = (ct_actor){0};
    ct_run_place(ct_instance_effect(instances, slot), ct_instance_run(slot), frame->origin,
                 ct_transform_rotation(frame));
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
    if (slot && isfinite(scale * slot->base_scale))
        ct_instance_run(slot)->scale = scale * slot->base_scale;
}

void ct_instances_set_speed(ct_instances *instances, ct_instance instance, float speed) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot && isfinite(speed)) ct_instance_run(slot)->speed = speed;
}

void ct_instances_set_tint(ct_instances *instances, ct_instance instance, ct_color tint) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot) ct_instance_run(slot)->tint = tint;
}

void ct_instances_set_alpha(ct_instances *instances, ct_instance instance, float alpha,
                            float over_ms) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot || !isfinite(alpha)) return;
    slot->state.alpha_goal = ct_max(alpha, 0);
    slot->state.alpha_left_ms = ct_max(over_ms, 0);
    if (slot->state.alpha_left_ms == 0) ct_instance_run(slot)->alpha = slot->state.alpha_goal;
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
    return ct_system_feed(slot->system, slot->run, element, parameter, value);
}

int ct_instances_feed_for_game(ct_instances *instances, ct_instance instance, const char *element,
                               ct_parameter parameter, const ct_parameter_value *value) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot) slot->state.was_fed = true;
    return ct_instances_set_parameter(instances, instance, element, parameter, value);
}

uint64_t ct_parameter_key(const char *name) {
    return ct_hash_text(0, name) | 1;
}

static float *number_of(const ct_instance_slot *slot, uint64_t key) {
    const ct_effect *effect = slot->system->effect;
    if (effect->is_loading) return ct_instance_held_number(slot, key, true);
    for (int i = 0; i < effect->def.parameter_count; i++) {
        if (ct_parameter_key(effect->def.parameters[i].name) == key)
            return &ct_run_parameters(slot->system, slot->run)[i];
    }
    return NULL;
}

bool ct_instances_set_number(ct_instances *instances, ct_instance instance, uint64_t key,
                             float number) {
    ct_instance_slot *slot = find(instances, instance);
    float *place = slot && isfinite(number) ? number_of(slot, key) : NULL;
    if (!place) return false;
    ct_instance_count_in(instances, slot, -1);
    *place = number;
    ct_instance_count_in(instances, slot, 1);
    return true;
}

void ct_instances_set_emitting(ct_instances *instances, ct_instance instance, bool emitting) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot) ct_instance_run(slot)->emission_stopped = !emitting;
}

void ct_instances_mark_jump(ct_instances *instances, ct_instance instance) {
    ct_instance_slot *slot = find(instances, instance);
    if (slot) ct_instance_run(slot)->jumped = true;
}

void ct_instances_shift(ct_instances *instances, ct_vec3 by) {
    for (int i = 0; i < instances->systems.active.count; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        if (system) ct_system_shift(system, by);
    }
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (slot && !slot->system->on_screen) slot->birthplace = ct_vec3_add(slot->birthplace, by);
    }
    instances->scope.cameras[0].eye = ct_vec3_add(instances->scope.cameras[0].eye, by);
}

void ct_instances_fade_out(ct_instances *instances, ct_instance instance, float fade_ms,
                           float delay_ms) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot || slot->state.ending) return;
    ct_instance_state *state = &slot->state;
    state->actor = (ct_actor){0};
    state->fade_ms = state->fade_left_ms = ct_clamp(fade_ms, 0, 1e9f);
    state->fade_delay_ms = ct_max(delay_ms, 0);
    state->fade_from = ct_instance_run(slot)->alpha;
    state->alpha_left_ms = 0;
    state->paused = false;
    state->ending = true;
    ct_instance_run(slot)->fading = state->fade_ms > 0;
}

void ct_instances_stop(ct_instances *instances, ct_instance instance) {
    if (find(instances, instance)) ct_instance_remove(instances, ct_pool_index(instance.id));
}

static void retime(ct_instance_slot *slot, float speed) {
    slot->state.paused = speed == 0;
    if (speed != 0) ct_instance_run(slot)->speed = speed;
}

void ct_instances_join_group(ct_instances *instances, ct_instance instance, uint64_t group,
                             float speed) {
    ct_instance_slot *slot = find(instances, instance);
    if (!slot) return;
    slot->state.group = group;
    ct_index_add(&instances->grouped, ct_pool_index(instance.id), group);
    retime(slot, speed);
}

static void index_groups(ct_instances *instances) {
    ct_index_clear(&instances->grouped);
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        const ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (slot && slot->state.group) ct_index_add(&instances->grouped, i, slot->state.group);
    }
}

void ct_instances_retime_group(ct_instances *instances, uint64_t group, float speed) {
    ct_index *grouped = &instances->grouped;
    if (!grouped->current) index_groups(instances);
    for (int i = ct_index_first(grouped, group); i >= 0; i = ct_index_next(grouped, i)) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (slot->state.group == group) retime(slot, speed);
    }
}
