/* Triggers: what a moment of a shot sets off. */
#include "skill/free/records.h"

#include "base/hash.h"
#include "base/mirror.h"
#include "hooks/stage_points.h"

/* A trigger as it runs. */
typedef struct action {
    int shot;
    double time;
    ct_vec3 position, direction;
    ct_actor actor;
} action;

/* A targeted skill is an attack of its own, at the actor that was touched or else at the spot. */
static void cast_targeted(ct_free_casts *casts, const action *a, const ct_skill *skill) {
    const ct_free_attack *attack =
        ct_free_attack_at(casts, ct_free_shot_at(casts, a->shot)->attack);
    const ct_vec3 place = ct_mirror(casts->stage, a->position);
    ct_casts_cast_triggered(casts->owner,
                            &(ct_cast_def){.skill = skill,
                                           .caster = attack->caster,
                                           .target = a->actor,
                                           .origin = &place,
                                           .time_scale = attack->time_scale,
                                           .importance = attack->level - CT_MOST_IMPORTANCE,
                                           .hide_fly_effect = attack->hide_fly_effect,
                                           .hide_hit_effect = attack->hide_hit_effect,
                                           .tag = attack->tag},
                            &casts->looks,
                            ct_free_attack_id(casts, ct_free_shot_at(casts, a->shot)->attack));
}

static void cast(ct_free_casts *casts, const action *a, const ct_skill *skill, bool is_blast) {
    ct_free_shot *shot = ct_free_shot_at(casts, a->shot);
    int *triggered = &ct_free_attack_at(casts, shot->attack)->triggered;
    const int count = skill->played.cluster.count > 1 ? skill->played.cluster.count : 1;
    if (count > CT_MAX_TRIGGERED_SHOTS - *triggered) {
        ct_free_shed(casts, shot->attack, CT_CAUSE_TOO_MANY);
        return;
    }
    *triggered += count;
    if (!ct_skill_is_free(skill)) {
        if (!casts->is_rehearsal) cast_targeted(casts, a, skill);
        return;
    }
    ct_free_fire_volley(casts,
                        &(ct_volley){.attack = shot->attack,
                                     .skill = skill,
                                     .time = a->time,
                                     .seed = ct_hash_number(~shot->seed, ++shot->triggers_run),
                                     .depth = shot->depth + 1,
                                     .origin = a->position,
                                     .direction = a->direction,
                                     .spared = a->actor,
                                     .blast_of = is_blast ? shot->serial : 0});
}

/* What leaves a wall goes as if it had bounced. */
static ct_vec3 heading_after(const ct_free_shot *shot, const ct_touch *touch) {
    if (!touch || touch->actor.id) return shot->direction;
    const float into = ct_vec3_dot(shot->direction, touch->normal);
    return into < 0 ? ct_vec3_add_scaled(shot->direction, touch->normal, -2 * into)
                    : shot->direction;
}

void ct_free_run_trigger(ct_free_casts *casts, int index, double time, int trigger,
                         const ct_touch *touch) {
    const ct_free_shot shot = *ct_free_shot_at(casts, index);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot.attack);
    const ct_skill *skill = ct_free_skill(casts, shot.skill);
    const ct_trigger_def *def = &skill->played.triggers[trigger];
    const ct_shot_type type = skill->played.shot.type;
    action a = {index, time, shot.position, heading_after(&shot, touch), {0}};
    if (touch) a.actor = touch->actor;
    if (touch && type == CT_SHOT_AREA) a.position = touch->point;
    ct_shot_trigger_payload payload = {.shot = ct_free_shot_id(casts, index),
                                       .attack = ct_free_attack_id(casts, shot.attack),
                                       .tag = attack->tag,
                                       .caster = attack->caster,
                                       .target = a.actor,
                                       .skill = skill,
                                       .on = def->on,
                                       .depth = shot.depth,
                                       .casts = def->skill,
                                       .effect = def->effect.effect,
                                       .position = ct_mirror(casts->stage, a.position)};
    const ct_stage_firing firing = ct_stage_begin(casts->stage, CT_AT_SHOT_TRIGGER, &payload);
    a.position = ct_accept_point(casts->stage, payload.position, a.position);
    if (!firing.outcome.replaced) {
        ct_free_play_effect(casts, &shot,
                            (ct_instance_def){.effect = payload.effect,
                                              .position = a.position,
                                              .owner = a.actor,
                                              .scale = def->scale > 0 ? def->scale : 1});
        if (skill->blasts[trigger]) cast(casts, &a, skill->blasts[trigger], true);
        /* A loader leaves out what lies too deep, so there its path is all that is left. */
        if (shot.depth >= CT_MAX_TRIGGER_DEPTH && (payload.casts || *def->skill_path)) {
            ct_free_shed(casts, shot.attack, CT_CAUSE_TOO_DEEP);
        } else if (payload.casts) {
            cast(casts, &a, payload.casts, false);
        }
    }
    ct_stage_end(casts->stage, &firing, &payload);
}

void ct_free_run_triggers(ct_free_casts *casts, int index, double time, ct_moment moment,
                          const ct_touch *touch) {
    const ct_skill_def *def = &ct_free_skill(casts, ct_free_shot_at(casts, index)->skill)->played;
    for (int i = 0; i < def->trigger_count; i++) {
        if (def->triggers[i].on == moment) ct_free_run_trigger(casts, index, time, i, touch);
    }
}

void ct_free_plan_intervals(ct_free_casts *casts, int index, double from, double to,
                            const ct_leg *leg) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_skill_def *def = &ct_free_skill(casts, shot->skill)->played;
    for (int i = 0; i < def->trigger_count; i++) {
        if (def->triggers[i].on != CT_ON_INTERVAL) continue;
        const double period = ct_free_time(def->triggers[i].interval_ms);
        for (int n = ct_free_next_tick(shot, from, period); shot->born + n * period <= to; n++) {
            ct_happening due = {
                .time = shot->born + n * period, .kind = CT_HAPPENS_INTERVAL, index, .detail = i};
            if (leg) ct_leg_describe(shot, leg, &due);
            ct_agenda_add(casts, due);
        }
    }
}
