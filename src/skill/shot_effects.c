#include "skill/records.h"

#include "cantrip/effect.h"

#include "base/direction.h"
#include "base/tasks.h"

#define LOOSE_EFFECT_LIMIT_MS 60000

static ct_instance start(ct_casts *casts, const ct_shot_record *shot, ct_instance_def def) {
    const ct_attack_record *attack = ct_attack_at(casts, shot->attack);
    def.position = shot->position;
    def.speed = attack->time_scale;
    def.importance = attack->level - CT_MOST_IMPORTANCE;
    def.tag = attack->tag;
    return ct_looks_start(&casts->looks, (ct_attack){ct_pool_id(&casts->attacks, shot->attack)},
                          casts->instances, def);
}

static float pace_of(const ct_attack_record *attack) {
    return attack->paused ? 0 : attack->time_scale;
}

/* The instance ends by itself from here on, but still keeps its attack's time. */
static void let_loose(ct_casts *casts, const ct_shot_record *shot, ct_instance instance,
                      int fade_ms, int delay_ms) {
    ct_attack_record *attack = ct_attack_at(casts, shot->attack);
    attack->has_loose_effects = true;
    ct_instances_fade_out(casts->instances, instance, (float)fade_ms, (float)delay_ms);
    ct_instances_join_group(casts->instances, instance, ct_pool_id(&casts->attacks, shot->attack),
                            pace_of(attack));
}

void ct_attack_retime_loose_effects(ct_casts *casts, int index) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    if (!attack->has_loose_effects) return;
    ct_instances_retime_group(casts->instances, ct_pool_id(&casts->attacks, index),
                              pace_of(attack));
}

void ct_shot_retime_effect(ct_casts *casts, const ct_shot_record *shot) {
    ct_instances_set_pace(casts->instances, ct_detail_of(casts, shot)->instance,
                          pace_of(ct_attack_at(casts, shot->attack)));
}

void ct_shot_start_fly_effect(ct_casts *casts, ct_shot_record *shot) {
    ct_shot_detail *detail = ct_detail_of(casts, shot);
    const ct_attack_record *attack = ct_attack_at(casts, shot->attack);
    const ct_fly_def *fly = &ct_skill_at(casts, shot->skill)->played.fly;
    if (!(shot->flags & CT_SHOT_HAS_FLY_EFFECT) || attack->hide_fly_effect) return;
    detail->instance = start(casts, shot,
                             (ct_instance_def){.effect = fly->effect.effect,
                                               .owner = attack->caster,
                                               .scale = fly->scale,
                                               .thin_by_distance = true});
    if (!detail->instance.id) return;
    if (shot->flags & CT_SHOT_RETIMED) ct_shot_retime_effect(casts, shot);
    ct_shot_place_fly_effect(casts, shot);
}

void ct_shot_restart_fly_effect(ct_casts *casts, ct_shot_record *shot) {
    ct_shot_detail *detail = ct_detail_of(casts, shot);
    if (detail->instance.id) ct_instances_stop(casts->instances, detail->instance);
    ct_shot_start_fly_effect(casts, shot);
}

static void feed(ct_casts *casts, ct_instance instance, ct_parameter parameter, ct_vec3 point) {
    ct_instances_set_parameter(casts->instances, instance, NULL, parameter,
                               &(ct_parameter_value){.point = point});
}

/* Whether its path is pinned to the destination, so that it jumps when that does. */
static bool rides_destination(const ct_motion_def *motion) {
    switch (motion->type) {
    case CT_MOTION_ON_TARGET:
    case CT_MOTION_LINK:
        return motion->tracking != CT_TRACKING_NEVER;
    case CT_MOTION_PARABOLIC:
    case CT_MOTION_METEORIC:
    case CT_MOTION_HELIX:
    case CT_MOTION_CURVED:
        return motion->tracking == CT_TRACKING_ALWAYS;
    default:
        return false;
    }
}

/* However fast a shot is, it can have jumped only if its destination has. */
static void carry(ct_casts *casts, ct_instance instance, const ct_transform *frame,
                  const ct_motion_def *motion, ct_actor destination) {
    ct_jump jump = ct_actors_jump(casts->actors, destination);
    if (jump == CT_NO_JUMP || !(rides_destination(motion) || motion->type == CT_MOTION_CUSTOM)) {
        ct_instances_carry(casts->instances, instance, frame);
        return;
    }
    ct_instances_place(casts->instances, instance, frame);
    if (jump == CT_MARKED_JUMP && rides_destination(motion))
        ct_instances_mark_jump(casts->instances, instance);
}

void ct_shot_place_fly_effect(ct_casts *casts, const ct_shot_record *shot) {
    const ct_shot_detail *detail = ct_detail_of(casts, shot);
    const ct_skill *skill = ct_skill_at(casts, shot->skill);
    const ct_motion_def *motion = &skill->played.motion;
    const ct_mark *destination = ct_mark_at(&casts->marks, shot->destination);
    const ct_vec3 end = motion->tracking == CT_TRACKING_NEVER ? detail->aim : destination->position;
    ct_transform frame;
    bool worn =
        ct_skill_is_worn(skill) && ct_actors_transform(casts->actors, destination->actor, &frame);
    if (!worn) frame = ct_transform_facing(shot->direction, shot->position);
    frame.origin = shot->position;
    /* An imported skill's muzzle stays where it was lit. */
    if (motion->type == CT_MOTION_LINK && !skill->played.stepwise_motion) {
        const ct_mark *source = ct_mark_at(&casts->marks, shot->source);
        frame = ct_transform_facing(
            ct_direction_or(ct_vec3_sub(end, source->position), shot->direction), source->position);
        if (ct_actors_jump(casts->actors, source->actor) == CT_MARKED_JUMP)
            ct_instances_mark_jump(casts->instances, detail->instance);
    }
    carry(casts, detail->instance, &frame, motion, destination->actor);

    if (!skill->motion->stretches) return;
    feed(casts, detail->instance, CT_PARAMETER_START,
         ct_mark_at(&casts->marks, shot->source)->position);
    feed(casts, detail->instance, CT_PARAMETER_END, end);
}

static void place_share(void *data, ct_share share) {
    ct_casts *casts = data;
    for (int i = share.first; i < share.end; i++) {
        const ct_shot_record *shot = ct_shot_at(casts, i);
        if (shot->state == CT_SHOT_FLYING && ct_detail_at(casts, i)->instance.id &&
            ct_skill_places_alone(ct_skill_at(casts, shot->skill))) {
            ct_shot_place_fly_effect(casts, shot);
        }
    }
}

void ct_shots_place_fly_effects(ct_casts *casts) {
    enum { FEWEST_IN_TASK = 256 };
    if (!casts->has_effects_to_place) return;
    casts->has_effects_to_place = false;
    int end = ct_pool_end(&casts->shots), tasks = end / FEWEST_IN_TASK + 1;
    ct_share_out(casts->stage, end, tasks < CT_MOST_TASKS ? tasks : CT_MOST_TASKS, place_share,
                 casts);
}

static void start_modifier_effects(ct_casts *casts, const ct_shot_record *shot, ct_actor victim) {
    uint32_t bits = ct_detail_of(casts, shot)->modifiers & ~(uint32_t)CT_MODIFIER_NULLIFIED;
    for (int bit = 0; bits; bit++, bits >>= 1) {
        if (!(bits & 1)) continue;
        const ct_effect *effect =
            ct_catalog_get(&casts->stage->catalog, casts->modifier_effects[bit]);
        ct_instance instance =
            start(casts, shot, (ct_instance_def){.effect = effect, .owner = victim, .scale = 1});
        if (instance.id) let_loose(casts, shot, instance, 0, LOOSE_EFFECT_LIMIT_MS);
    }
}

static ct_actor victim_of(const ct_casts *casts, const ct_shot_record *shot) {
    return ct_mark_at(&casts->marks, shot->destination)->actor;
}

static void start_hit_effect(ct_casts *casts, ct_shot_record *shot, const ct_effect *hit) {
    ct_shot_detail *detail = ct_detail_of(casts, shot);
    detail->instance =
        start(casts, shot,
              (ct_instance_def){
                  .effect = hit, .owner = victim_of(casts, shot), .scale = detail->hit_scale});
    if (!detail->instance.id) return;
    ct_transform frame = ct_transform_facing(shot->direction, shot->position);
    ct_instances_place(casts->instances, detail->instance, &frame);
    if (shot->flags & CT_SHOT_RETIMED) ct_shot_retime_effect(casts, shot);
}

void ct_shot_start_hit_effects(ct_casts *casts, ct_shot_record *shot, const ct_effect *hit) {
    if (ct_attack_at(casts, shot->attack)->hide_hit_effect) return;
    start_hit_effect(casts, shot, hit);
    start_modifier_effects(casts, shot, victim_of(casts, shot));
}

void ct_shot_start_ground_effect(ct_casts *casts, const ct_shot_record *shot) {
    const ct_skill *skill = ct_skill_at(casts, shot->skill);
    const ct_flight_rules *rules = skill->rules;
    const ct_effect *effect = skill->ground_effect->effect;
    if (!effect || ct_attack_at(casts, shot->attack)->hide_hit_effect ||
        (rules && rules->plays_hit && !rules->plays_hit(&skill->played, shot->member))) {
        return;
    }
    ct_shot_record there = *shot;
    if (!rules || !rules->lands_on_ground) {
        there.position = ct_mark_at(&casts->marks, shot->destination)->position;
        ct_anchor_position(casts->actors, victim_of(casts, shot), &skill->ground_at,
                           &(ct_anchor_binding){0}, &there.position);
    }
    const ct_instance instance =
        start(casts, &there, (ct_instance_def){.effect = effect, .scale = 1});
    const int limit_ms = ct_effect_duration_ms(effect) < 0 ? skill->played.hit.endless_limit_ms
                                                           : LOOSE_EFFECT_LIMIT_MS;
    if (instance.id) let_loose(casts, &there, instance, 0, limit_ms);
}

void ct_casts_restart_effects(ct_casts *casts, ct_time lost) {
    for (int i = 0; i < casts->details.count; i++) ct_detail_at(casts, i)->instance.id = 0;
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        ct_shot_record *shot = ct_pool_at(&casts->shots, i);
        if (!shot) continue;
        ct_vec3 birthplace = shot->position;
        if (shot->state == CT_SHOT_FLYING) {
            birthplace = ct_mark_at(&casts->marks, shot->source)->position;
            ct_shot_start_fly_effect(casts, shot);
        } else if (shot->state == CT_SHOT_HIT &&
                   !ct_attack_at(casts, shot->attack)->hide_hit_effect) {
            start_hit_effect(casts, shot, ct_shot_hit_effect(casts, shot));
        }
        ct_instances_backdate(casts->instances, ct_detail_at(casts, i)->instance,
                              ct_time_ms(shot->spent), birthplace, lost);
    }
    ct_free_restart_effects(casts->free, lost);
}

/* A hit effect that follows its target takes the world's axes. */
void ct_shot_place_hit_effect(ct_casts *casts, const ct_shot_record *shot) {
    const ct_shot_detail *detail = ct_detail_of(casts, shot);
    if (!detail->instance.id) return;
    ct_transform frame = ct_transform_identity();
    frame.origin = shot->position;
    ct_instances_place(casts->instances, detail->instance, &frame);
    if (ct_actors_jump(casts->actors, victim_of(casts, shot)) == CT_MARKED_JUMP)
        ct_instances_mark_jump(casts->instances, detail->instance);
}

void ct_shot_release_effect(ct_casts *casts, ct_shot_record *shot) {
    ct_shot_detail *detail = ct_detail_of(casts, shot);
    ct_instance instance = detail->instance;
    if (!instance.id) return;
    detail->instance = (ct_instance){0};
    const ct_fly_def *fly = &ct_skill_at(casts, shot->skill)->played.fly;
    if (shot->state != CT_SHOT_FLYING || !fly->fade_out) {
        ct_instances_stop(casts->instances, instance);
        return;
    }
    if (fly->stop_emitting) ct_instances_set_emitting(casts->instances, instance, false);
    let_loose(casts, shot, instance, fly->fade_ms, 0);
}
