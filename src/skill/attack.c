/* An attack's life: the signal, firing, the damage and the end. */
#include "skill/records.h"

#include "skill/points.h"

#define FIRE_DELAY_MS 200 /* of an attack with no skill */
#define DAMAGE_MS_PER_M 50
#define LEAST_DAMAGE_MS 10
#define MOST_DAMAGE_MS 1e9f
#define UNKNOWN_DISTANCE_DAMAGE_MS 1000
#define INSTANT_DAMAGE_MS 1

ct_event ct_attack_event(const ct_casts *casts, int index, ct_event_type type) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    return (ct_event){.type = type,
                      .tag = attack->tag,
                      .attack = {ct_pool_id(&casts->attacks, index)},
                      .caster = attack->caster};
}

static void report(ct_casts *casts, int index, ct_event_type type, ct_cause cause) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    ct_event event = ct_attack_event(casts, index, type);
    int primary = attack->primary != CT_NONE ? attack->primary : attack->first_target;
    if (primary != CT_NONE) event.target = ct_target_at(casts, primary)->actor;
    event.cause = cause;
    ct_stage_report(casts->stage, &event);
}

/* Keeps the indexes, and the counts of waiting attacks and promised shots, true. */
static void enter(ct_casts *casts, ct_attack_record *attack, ct_attack_phase phase) {
    int index = (int)(attack - ct_attack_at(casts, 0));
    if (attack->phase == CT_ATTACK_UNSIGNALLED) {
        casts->unsignalled--;
        ct_index_remove(&casts->waiting, index);
    }
    if (phase >= CT_ATTACK_FIRED) casts->promised -= ct_attack_shots_due(casts, attack);
    attack->phase = (uint16_t)phase;
    if (phase != CT_ATTACK_SPENT) return;
    ct_index_remove(&casts->joinable, index);
    ct_attack_drop_targets(casts, attack);
}

void ct_casts_signal(ct_casts *casts, ct_attack id) {
    ct_free_signal(casts->free, id);
    ct_attack_record *attack = ct_pool_find(&casts->attacks, id.id);
    if (!attack || attack->phase != CT_ATTACK_UNSIGNALLED) return;
    const ct_skill *skill = ct_skill_at(casts, attack->skill);
    enter(casts, attack, CT_ATTACK_SIGNALLED);
    attack->countdown = (skill ? skill->played.fire_delay_ms : FIRE_DELAY_MS) * CT_TIME_PER_MS;
    report(casts, ct_pool_index(id.id), CT_EVENT_SIGNAL, CT_CAUSE_NONE);
}

void ct_casts_signal_caster(ct_casts *casts, ct_actor caster) {
    ct_casts_signal(casts, ct_attack_waiting_for(casts, caster));
    ct_free_signal_caster(casts->free, caster);
}

void ct_casts_cut_short(ct_casts *casts, ct_attack id) {
    ct_free_withhold_signal(casts->free, id);
    ct_casts_signal(casts, id);
}

void ct_casts_set_aim(ct_casts *casts, ct_attack id, ct_vec3 aim) {
    ct_free_set_aim(casts->free, id, aim);
}

void ct_casts_release(ct_casts *casts, ct_attack id) {
    ct_free_release(casts->free, id);
    ct_casts_signal(casts, id);
}

void ct_attack_begin(ct_casts *casts, int index, bool wait_for_signal) {
    ct_attack_record *attack = ct_attack_at(casts, index);
    ct_attack id = {ct_pool_id(&casts->attacks, index)};
    ct_array_append(&casts->counting, &id.id, 1);
    casts->unsignalled++;
    attack->countdown = CT_SIGNAL_TIMEOUT_MS * CT_TIME_PER_MS;
    report(casts, index, CT_EVENT_CAST, CT_CAUSE_NONE);

    bool caster_is_gone = attack->caster.id && !ct_actors_exists(casts->actors, attack->caster);
    if (!wait_for_signal || caster_is_gone) ct_casts_signal(casts, id);
    ct_attack_add_to_indexes(casts, index);
}

/* Leaves `feet` alone for the null actor, which stands for a place. */
static bool find_feet(const ct_casts *casts, ct_actor actor, ct_vec3 *feet) {
    ct_transform transform;
    if (!actor.id) return true;
    if (!ct_actors_transform(casts->actors, actor, &transform)) return false;
    *feet = transform.origin;
    return true;
}

static int damage_delay_ms(const ct_casts *casts, const ct_attack_record *attack) {
    const ct_skill *skill = ct_skill_at(casts, attack->skill);
    if (skill && skill->played.damage_delay_ms >= 0) return skill->played.damage_delay_ms;
    if (skill && skill->played.flight_ms == 0) return INSTANT_DAMAGE_MS;

    const ct_target_record *target = ct_target_at(casts, attack->first_target);
    const ct_mark *stand_in =
        attack->stand_in != CT_NONE ? ct_mark_at(&casts->marks, attack->stand_in) : NULL;
    bool has_origin = stand_in && stand_in->kind == CT_MARK_PLACE;
    ct_vec3 from = has_origin ? stand_in->position : ct_vec3_of(0, 0, 0);
    ct_vec3 to = target->position;
    if (!(has_origin || find_feet(casts, attack->caster, &from)) ||
        !find_feet(casts, target->actor, &to)) {
        return UNKNOWN_DISTANCE_DAMAGE_MS;
    }
    float by_distance = DAMAGE_MS_PER_M * ct_vec3_distance(from, to);
    return (int)ct_clamp(by_distance, LEAST_DAMAGE_MS, MOST_DAMAGE_MS);
}

static void fire(ct_casts *casts, int index, ct_cause cause) {
    ct_attack_record *attack = ct_attack_at(casts, index);
    enter(casts, attack, CT_ATTACK_FIRED);
    attack->countdown = damage_delay_ms(casts, attack) * CT_TIME_PER_MS;
    report(casts, index, CT_EVENT_FIRE, cause);
    const uint64_t fired_before = casts->shots_fired;
    ct_at_attack_fire(casts, index, ct_volley_fire);

    attack = ct_attack_at(casts, index);
    if (casts->shots_fired == fired_before ||
        !ct_skill_at(casts, attack->skill)->played.damage_on_hit)
        return;
    enter(casts, attack, CT_ATTACK_SPENT);
    ct_attack_end_if_over(casts, index);
}

static void damage_target(ct_casts *casts, int index, ct_target_record target) {
    ct_event event = ct_attack_event(casts, index, CT_EVENT_DAMAGE);
    event.target = target.actor;
    event.modifiers = target.modifiers;
    event.damage = target.damage;
    event.position = target.position;
    find_feet(casts, target.actor, &event.position);
    ct_stage_report(casts->stage, &event);
}

void ct_attack_damage(ct_casts *casts, int index, ct_target_record target) {
    ct_at_attack_damage(casts, index, target, damage_target);
}

static void deal_damage(ct_casts *casts, int index) {
    int first = ct_attack_at(casts, index)->first_target;
    for (int i = first; i != CT_NONE; i = ct_target_at(casts, i)->next) {
        ct_attack_damage(casts, index, *ct_target_at(casts, i));
    }
    enter(casts, ct_attack_at(casts, index), CT_ATTACK_SPENT);
    ct_attack_end_if_over(casts, index);
}

static void end(ct_casts *casts, int index, ct_cause cause) {
    ct_attack_record *attack = ct_attack_at(casts, index);
    if (attack->paused || attack->time_scale == 0) {
        /* Nothing could resume the effects that it leaves behind. */
        attack->paused = false;
        attack->time_scale = 1;
        ct_attack_retime_loose_effects(casts, index);
    }
    report(casts, index, CT_EVENT_ATTACK_END, cause);
    ct_marks_release(&casts->marks, attack->stand_in);
    ct_pool_remove(&casts->attacks, index);
}

void ct_attack_end_if_over(ct_casts *casts, int index) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    if (attack->phase == CT_ATTACK_SPENT && attack->first_shot == CT_NONE) {
        end(casts, index, CT_CAUSE_NONE);
    }
}

static bool is_counting(const ct_casts *casts, uint64_t id) {
    const ct_attack_record *attack = ct_pool_find(&casts->attacks, id);
    return attack && attack->phase != CT_ATTACK_SPENT;
}

/* Time left over from one phase is not carried into the next. */
static void tick(ct_casts *casts, int index, ct_time step) {
    ct_attack_record *attack = ct_attack_at(casts, index);
    if (attack->paused) return;
    attack->countdown -= ct_attack_time(attack, step);
    if (attack->countdown > 0) return;

    if (attack->phase == CT_ATTACK_SIGNALLED) {
        fire(casts, index, CT_CAUSE_NONE);
    } else if (attack->phase == CT_ATTACK_FIRED) {
        deal_damage(casts, index);
    } else if (attack->countdown < 0) {
        const uint64_t id = ct_pool_id(&casts->attacks, index);
        fire(casts, index, CT_CAUSE_TIMEOUT);
        if (is_counting(casts, id)) deal_damage(casts, index);
    }
}

void ct_attacks_step(ct_casts *casts, ct_time step) {
    for (int i = 0, count = casts->counting.count; i < count; i++) {
        uint64_t id = *(uint64_t *)ct_array_at(&casts->counting, i);
        if (is_counting(casts, id)) tick(casts, ct_pool_index(id), step);
    }
    uint64_t *ids = casts->counting.items;
    int kept = 0;
    for (int i = 0; i < casts->counting.count; i++) {
        if (is_counting(casts, ids[i])) ids[kept++] = ids[i];
    }
    casts->counting.count = kept;
}

bool ct_casts_attack_exists(const ct_casts *casts, ct_attack id) {
    return ct_pool_find(&casts->attacks, id.id) || ct_free_attack_exists(casts->free, id);
}

void ct_casts_interrupt(ct_casts *casts, ct_attack id) {
    ct_attack_record *attack = ct_pool_find(&casts->attacks, id.id);
    ct_free_interrupt(casts->free, id);
    if (!attack || attack->phase >= CT_ATTACK_FIRED) return;
    enter(casts, attack, CT_ATTACK_SPENT);
    end(casts, ct_pool_index(id.id), CT_CAUSE_INTERRUPTED);
}

void ct_casts_cancel(ct_casts *casts, ct_attack id) {
    ct_free_cancel(casts->free, id);
    ct_attack_record *attack = ct_pool_find(&casts->attacks, id.id);
    if (!attack) return;
    while (attack->first_shot != CT_NONE) {
        ct_shot_finish(casts, attack->first_shot, CT_CAUSE_CANCELLED);
    }
    enter(casts, attack, CT_ATTACK_SPENT);
    end(casts, ct_pool_index(id.id), CT_CAUSE_CANCELLED);
}

static void retime(ct_casts *casts, int index) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    ct_attack_retime_loose_effects(casts, index);
    for (int i = attack->first_shot; i != CT_NONE; i = ct_detail_at(casts, i)->next) {
        ct_shot_record *shot = ct_shot_at(casts, i);
        shot->flags &= (uint8_t)~CT_SHOT_RETIMED;
        if (ct_attack_is_retimed(attack)) shot->flags |= CT_SHOT_RETIMED;
        ct_shot_retime_effect(casts, shot);
    }
}

void ct_casts_set_paused(ct_casts *casts, ct_attack id, bool paused) {
    ct_free_set_paused(casts->free, id, paused);
    ct_attack_record *attack = ct_pool_find(&casts->attacks, id.id);
    if (!attack || attack->paused == paused) return;
    attack->paused = paused;
    retime(casts, ct_pool_index(id.id));
}

void ct_casts_set_time_scale(ct_casts *casts, ct_attack id, float time_scale) {
    ct_free_set_time_scale(casts->free, id, time_scale);
    ct_attack_record *attack = ct_pool_find(&casts->attacks, id.id);
    if (!attack || isnan(time_scale) || time_scale == attack->time_scale) return;
    attack->time_scale = ct_clamp(time_scale, 0, CT_MAX_TIME_SCALE);
    retime(casts, ct_pool_index(id.id));
}
