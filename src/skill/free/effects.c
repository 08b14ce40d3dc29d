#include "skill/free/records.h"

#include "cantrip/effect.h"

#include "base/direction.h"

/* The parameters that effects are given, if they declare them. */
#define CHARGE "charge"
#define LENGTH "length"
#define HOLD_FADE_MS 120

static float pace_of(const ct_free_attack *attack) {
    return attack->paused ? 0 : attack->time_scale;
}

static float growth_of(const ct_free_casts *casts, const ct_free_attack *attack) {
    return ct_charged(attack, ct_hold_of(casts, attack)->full_scale);
}

static ct_instance start(ct_free_casts *casts, int index, ct_instance_def def) {
    const ct_free_attack *attack = ct_free_attack_at(casts, index);
    def.importance = attack->level - CT_MOST_IMPORTANCE;
    def.tag = attack->tag;
    const ct_instance instance =
        ct_looks_start(&casts->looks, ct_free_attack_id(casts, index), casts->instances, def);
    if (!instance.id) return instance;
    ct_instances_set_pace(casts->instances, instance, pace_of(attack));
    if (ct_hold_of(casts, attack)->type == CT_HOLD_CHARGE)
        ct_instances_set_number(casts->instances, instance, ct_parameter_key(CHARGE),
                                attack->charge);
    return instance;
}

/* The instance ends by itself from here on, but still keeps its attack's time. */
static void let_loose(ct_free_casts *casts, int index, ct_instance instance) {
    ct_instances_join_group(casts->instances, instance, ct_free_attack_id(casts, index).id,
                            pace_of(ct_free_attack_at(casts, index)));
}

void ct_free_start_fly_effect(ct_free_casts *casts, ct_free_shot *shot) {
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const ct_fly_def *fly = &ct_free_skill(casts, shot->skill)->played.fly;
    if (!fly->effect.effect || attack->hide_fly_effect) return;
    shot->instance = start(casts, shot->attack,
                           (ct_instance_def){.effect = fly->effect.effect,
                                             .position = shot->position,
                                             .owner = attack->caster,
                                             .scale = fly->scale * growth_of(casts, attack),
                                             .thin_by_distance = true});
    if (shot->instance.id) ct_free_place_fly_effect(casts, shot);
}

static void feed(ct_free_casts *casts, ct_instance instance, ct_parameter parameter,
                 ct_vec3 point) {
    ct_instances_set_parameter(casts->instances, instance, NULL, parameter,
                               &(ct_parameter_value){.point = point});
}

void ct_free_place_fly_effect(ct_free_casts *casts, const ct_free_shot *shot) {
    const ct_shot_def *def = ct_free_def(casts, shot);
    const bool is_beam = def->type == CT_SHOT_BEAM;
    const ct_transform frame =
        ct_transform_facing(shot->direction, is_beam ? shot->origin : shot->position);
    ct_instances_carry(casts->instances, shot->instance, &frame);
    if ((shot->flags & CT_FREE_SUSTAINED || def->center == CT_CENTER_CASTER) &&
        ct_actors_jump(casts->actors, ct_free_attack_at(casts, shot->attack)->holder) ==
            CT_MARKED_JUMP) {
        ct_instances_mark_jump(casts->instances, shot->instance);
    }
    if (!is_beam) return;
    feed(casts, shot->instance, CT_PARAMETER_START, shot->origin);
    feed(casts, shot->instance, CT_PARAMETER_END, shot->position);
    ct_instances_set_number(casts->instances, shot->instance, ct_parameter_key(LENGTH),
                            ct_vec3_distance(shot->origin, shot->position));
}

void ct_free_release_fly_effect(ct_free_casts *casts, ct_free_shot *shot) {
    const ct_fly_def *fly = &ct_free_skill(casts, shot->skill)->played.fly;
    const ct_instance instance = shot->instance;
    if (!instance.id) return;
    if (fly->fade_out) {
        ct_free_place_fly_effect(casts, shot);
        if (fly->stop_emitting) ct_instances_set_emitting(casts->instances, instance, false);
        ct_instances_fade_out(casts->instances, instance, (float)fly->fade_ms, 0);
        let_loose(casts, shot->attack, instance);
    } else {
        ct_instances_stop(casts->instances, instance);
    }
    shot->instance = (ct_instance){0};
}

void ct_free_play_effect(ct_free_casts *casts, const ct_free_shot *shot, ct_instance_def def) {
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    if (!def.effect || attack->hide_hit_effect) return;
    const ct_transform frame = ct_transform_facing(
        ct_direction_or(ct_vec3_flat(shot->direction), ct_vec3_of(0, 0, 1)), def.position);
    def.rotation = ct_transform_rotation(&frame);
    def.scale *= growth_of(casts, attack);
    const ct_instance instance = start(casts, shot->attack, def);
    if (!instance.id) return;
    if (ct_effect_duration_ms(ct_definition_newest(def.effect)) < 0) {
        const int limit_ms = ct_free_skill(casts, shot->skill)->played.hit.endless_limit_ms;
        ct_instances_fade_out(casts->instances, instance, 0, (float)limit_ms);
    }
    let_loose(casts, shot->attack, instance);
}

void ct_free_update_hold_effect(ct_free_casts *casts, int index) {
    ct_free_attack *attack = ct_free_attack_at(casts, index);
    const ct_hold_def *hold = ct_hold_of(casts, attack);
    if (attack->phase != CT_FREE_SPENT && !attack->has_started_hold_effect &&
        !attack->hide_fly_effect) {
        attack->has_started_hold_effect = true;
        attack->hold_effect = start(casts, index,
                                    (ct_instance_def){.effect = hold->effect.effect,
                                                      .position = attack->hand,
                                                      .owner = attack->caster,
                                                      .scale = 1});
    }
    const ct_instance instance = attack->hold_effect;
    if (!instance.id) return;
    if (attack->phase == CT_FREE_SPENT) {
        ct_instances_fade_out(casts->instances, instance, HOLD_FADE_MS, 0);
        attack->hold_effect = (ct_instance){0};
        return;
    }
    const ct_transform frame = ct_transform_facing(
        ct_direction_or(ct_free_aim_from(attack, attack->hand, 1), (ct_vec3){0}), attack->hand);
    ct_instances_place(casts->instances, instance, &frame);
    if (ct_actors_jump(casts->actors, attack->holder) == CT_MARKED_JUMP)
        ct_instances_mark_jump(casts->instances, instance);
    if (hold->type != CT_HOLD_CHARGE) return;
    const float charge = ct_free_charge_at(casts, attack, (double)attack->clock);
    ct_instances_set_scale(casts->instances, instance, ct_mix(1, hold->full_scale, charge));
    ct_instances_set_number(casts->instances, instance, ct_parameter_key(CHARGE), charge);
}

void ct_free_retime_effects(ct_free_casts *casts, int index) {
    const ct_free_attack *attack = ct_free_attack_at(casts, index);
    if (!casts->instances) return;
    ct_instances_retime_group(casts->instances, ct_free_attack_id(casts, index).id,
                              pace_of(attack));
    ct_instances_set_pace(casts->instances, attack->hold_effect, pace_of(attack));
    for (int at = attack->first_shot; at != CT_NONE; at = ct_free_shot_at(casts, at)->next)
        ct_instances_set_pace(casts->instances, ct_free_shot_at(casts, at)->instance,
                              pace_of(attack));
}

bool ct_free_set_number(ct_free_casts *casts, ct_attack id, const char *name, float number) {
    const ct_free_attack *attack = ct_free_find(&casts->attacks, id.id);
    const uint64_t key = attack ? ct_looks_set_number(&casts->looks, id, name, number) : 0;
    if (!key) return false;
    ct_instances_set_number(casts->instances, attack->hold_effect, key, number);
    for (int at = attack->first_shot; at != CT_NONE; at = ct_free_shot_at(casts, at)->next)
        ct_instances_set_number(casts->instances, ct_free_shot_at(casts, at)->instance, key,
                                number);
    return true;
}

void ct_free_restart_effects(ct_free_casts *casts, ct_time lost) {
    for (int i = 0; i < ct_pool_end(&casts->attacks); i++) {
        ct_free_attack *attack = ct_pool_at(&casts->attacks, i);
        if (!attack) continue;
        attack->hold_effect = (ct_instance){0};
        if (!attack->has_started_hold_effect) continue;
        attack->has_started_hold_effect = false;
        ct_free_update_hold_effect(casts, i);
        ct_instances_backdate(casts->instances, attack->hold_effect, ct_time_ms(attack->clock),
                              attack->hand, lost);
    }
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        ct_free_shot *shot = ct_pool_at(&casts->shots, i);
        if (!shot) continue;
        shot->instance = (ct_instance){0};
        if (!(shot->flags & CT_FREE_LAUNCHED)) continue;
        ct_free_start_fly_effect(casts, shot);
        const double age = (double)ct_free_attack_at(casts, shot->attack)->clock - shot->born;
        const bool is_area = ct_free_def(casts, shot)->type == CT_SHOT_AREA;
        ct_instances_backdate(casts->instances, shot->instance, age / CT_TIME_PER_MS,
                              is_area ? shot->position : shot->origin, lost);
    }
}
