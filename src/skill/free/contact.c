/* Whom a shot may touch, and what comes of it. */
#include "skill/free/records.h"

#include "base/mirror.h"
#include "hooks/stage_points.h"

static ct_touched *touched_at(const ct_free_casts *casts, int index) {
    return (ct_touched *)casts->touched.items.items + index;
}

bool ct_free_has_touched(const ct_free_casts *casts, const ct_free_shot *shot, ct_actor actor) {
    for (int at = shot->first_touched; at != CT_NONE; at = touched_at(casts, at)->next) {
        if (touched_at(casts, at)->actor.id == actor.id) return true;
    }
    return false;
}

bool ct_free_remember(ct_free_casts *casts, int index, ct_actor actor) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const int added = ct_pool_add(&casts->touched);
    if (added < 0) return false;
    *touched_at(casts, added) = (ct_touched){actor, .next = shot->first_touched};
    shot->first_touched = added;
    return true;
}

void ct_free_forget(ct_free_casts *casts, ct_free_shot *shot) {
    for (int at = shot->first_touched; at != CT_NONE; at = touched_at(casts, at)->next)
        ct_pool_remove(&casts->touched, at);
    shot->first_touched = CT_NONE;
}

bool ct_free_may_touch(const ct_free_casts *casts, const ct_free_shot *shot, int victim) {
    const ct_shot_def *def = ct_free_def(casts, shot);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const ct_victim *other = ct_victim_at(&casts->victims, victim);
    const bool is_ally = attack->team != 0 && other->team == attack->team;
    if (other->actor.id == attack->body.id) return def->hits_caster;
    if (other->actor.id == attack->holder.id) return false;
    return def->affects == CT_AFFECTS_EVERYONE ||
           def->affects == (is_ally ? CT_AFFECTS_ALLIES : CT_AFFECTS_ENEMIES);
}

static float damage_of(const ct_free_casts *casts, const ct_free_shot *shot) {
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    return ct_free_def(casts, shot)->damage *
           ct_charged(attack, ct_hold_of(casts, attack)->full_damage);
}

bool ct_free_begin_tick(ct_free_casts *casts, int index, int number) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const float damage = damage_of(casts, shot);
    ct_shot_tick_payload payload = {.shot = ct_free_shot_id(casts, index),
                                    .attack = ct_free_attack_id(casts, shot->attack),
                                    .tag = attack->tag,
                                    .caster = attack->caster,
                                    .skill = ct_free_skill(casts, shot->skill),
                                    .number = number,
                                    .damage = damage};
    const ct_stage_firing firing = ct_stage_begin(casts->stage, CT_AT_SHOT_TICK, &payload);
    shot->tick_damage = payload.damage = ct_accept_number(payload.damage, damage);
    shot->flags &= (uint8_t)~CT_FREE_SKIPS_TICK;
    if (firing.outcome.replaced) shot->flags |= CT_FREE_SKIPS_TICK;
    ct_stage_end(casts->stage, &firing, &payload);
    return !firing.outcome.replaced;
}

static void deal_damage(ct_free_casts *casts, int index, const ct_touch *touch, ct_cause cause,
                        float damage) {
    ct_event event = ct_free_shot_event(casts, index, CT_EVENT_DAMAGE, cause, touch);
    ct_attack_damage_payload payload = {.attack = event.attack,
                                        .tag = event.tag,
                                        .caster = event.caster,
                                        .target = touch->actor,
                                        .damage = damage};
    const ct_stage_firing firing = ct_stage_begin(casts->stage, CT_AT_ATTACK_DAMAGE, &payload);
    event.modifiers = payload.modifiers;
    event.damage = payload.damage = ct_accept_number(payload.damage, damage);
    if (!firing.outcome.replaced) ct_stage_report(casts->stage, &event);
    ct_stage_end(casts->stage, &firing, &payload);
}

void ct_free_show_hit(ct_free_casts *casts, int index, const ct_touch *touch, ct_cause cause) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_hit_def *hit = &ct_free_skill(casts, shot->skill)->played.hit;
    ct_free_play_effect(casts, shot,
                        (ct_instance_def){.effect = hit->effect.effect,
                                          .position = touch->point,
                                          .owner = touch->actor,
                                          .scale = hit->scale});
    ct_free_report(casts, index, CT_EVENT_HIT, cause, touch);
}

bool ct_free_touch(ct_free_casts *casts, int index, double time, const ct_touch *touch,
                   ct_cause cause) {
    const ct_stage *stage = casts->stage;
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const ct_shot_def *def = ct_free_def(casts, shot);
    const bool is_actor = touch->actor.id != 0;
    const float damage = cause == CT_CAUSE_TICK ? shot->tick_damage : damage_of(casts, shot);
    ct_shot_contact_payload payload = {.shot = ct_free_shot_id(casts, index),
                                       .attack = ct_free_attack_id(casts, shot->attack),
                                       .tag = attack->tag,
                                       .caster = attack->caster,
                                       .target = touch->actor,
                                       .skill = ct_free_skill(casts, shot->skill),
                                       .cause = cause,
                                       .part = touch->part,
                                       .pierced = shot->pierced,
                                       .position = ct_mirror(stage, touch->point),
                                       .normal = ct_mirror(stage, touch->normal),
                                       .damage = is_actor ? damage : 0,
                                       .pierce = is_actor && (def->type == CT_SHOT_AREA ||
                                                              def->pierce == CT_ENDLESS ||
                                                              shot->pierced < def->pierce)};
    const ct_stage_firing firing = ct_stage_begin(stage, CT_AT_SHOT_CONTACT, &payload);
    payload.damage = ct_accept_number(payload.damage, damage);
    if (!firing.outcome.replaced) {
        ct_free_show_hit(casts, index, touch, cause);
        if (is_actor && payload.damage != 0)
            deal_damage(casts, index, touch, cause, payload.damage);
        ct_free_run_triggers(casts, index, time, is_actor ? CT_ON_CONTACT : CT_ON_WALL, touch);
        ct_free_shot_at(casts, index)->pierced += is_actor && payload.pierce;
    }
    ct_stage_end(stage, &firing, &payload);
    return is_actor && (payload.pierce || firing.outcome.replaced);
}
