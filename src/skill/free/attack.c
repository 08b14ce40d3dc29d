/* A free attack's life: the wait or the charge, firing, the channel and the end. */
#include "skill/free/records.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/mirror.h"
#include "hooks/stage_points.h"

#define NEVER ((ct_time)1 << 59)

ct_event ct_free_attack_event(const ct_free_casts *casts, int index, ct_event_type type) {
    const ct_free_attack *attack = ct_free_attack_at(casts, index);
    return (ct_event){.type = type,
                      .tag = attack->tag,
                      .attack = ct_free_attack_id(casts, index),
                      .caster = attack->caster,
                      .charge = attack->charge,
                      .time_ms = ct_free_now_ms(casts)};
}

static void report(ct_free_casts *casts, int index, ct_event_type type, ct_cause cause) {
    ct_event event = ct_free_attack_event(casts, index, type);
    event.cause = cause;
    ct_stage_report(casts->stage, &event);
}

static ct_free_attack *find(const ct_free_casts *casts, ct_attack id) {
    return ct_free_find(&casts->attacks, id.id);
}

static bool find_hand(ct_free_casts *casts, const ct_free_attack *attack, ct_vec3 *hand) {
    ct_box box;
    if (!attack->from_center) {
        return ct_anchor_position(casts->actors, attack->holder,
                                  &ct_free_skill(casts, attack->skill)->from,
                                  &(ct_anchor_binding){0}, hand);
    }
    if (!ct_actors_bounds(casts->actors, attack->holder, &box)) return false;
    *hand = ct_vec3_mix(box.min, box.max, 0.5f);
    return true;
}

static void follow_actors(ct_free_casts *casts, ct_free_attack *attack) {
    ct_transform frame;
    if (attack->holder.id) {
        attack->lost_holder = !find_hand(casts, attack, &attack->hand);
        if (ct_actors_jump(casts->actors, attack->holder) == CT_MARKED_JUMP)
            attack->last_hand = attack->hand;
    }
    if (attack->target.id) {
        ct_anchor_position(casts->actors, attack->target, &ct_free_skill(casts, attack->skill)->to,
                           &(ct_anchor_binding){0}, &attack->aim);
    } else if (attack->aims_ahead && ct_actors_transform(casts->actors, attack->caster, &frame)) {
        attack->aim = frame.z;
    }
}

static void take_aim(ct_free_casts *casts, const ct_cast_def *def, ct_free_attack *attack) {
    const ct_target *listed = def->target_count > 0 ? def->targets : NULL;
    const ct_vec3 *point = def->aim ? def->aim : def->point;
    attack->aim_mode = (uint8_t)def->aim_mode;
    if (!point) attack->target = def->target.id || !listed ? def->target : listed->actor;
    if (!point && !attack->target.id && listed) point = &listed->position;
    if (point) attack->aim = ct_mirror(casts->stage, *point);
    if (attack->target.id && !ct_actors_exists(casts->actors, attack->target) &&
        !ct_actors_last_position(casts->actors, attack->target, &attack->aim)) {
        attack->target = (ct_actor){0};
    }
    attack->aims_ahead = !point && !attack->target.id;
    attack->quarry = def->target.id ? def->target : attack->target;
}

static ct_result make_room(ct_free_casts *casts, const ct_cast_def *def, ct_error *error) {
    const int shots = def->skill->played.cluster.count;
    ct_result result = ct_pool_reserve(&casts->attacks, 1);
    if (result == CT_ERROR_FULL || shots > casts->shots.limit - casts->shots.live) {
        casts->stage->shed_casts++;
        const char *pool = result == CT_ERROR_FULL ? "attacks" : "shots";
        return ct_fail(error, CT_ERROR_FULL, "the world has no room for more %s; raise capacity.%s",
                       pool, pool);
    }
    bool reserved = result == CT_OK && ct_catalog_add(&casts->stage->catalog, def->skill) &&
                    ct_looks_reserve(&casts->looks, def, ct_pool_end(&casts->attacks));
    return reserved ? CT_OK : ct_fail_memory(error);
}

static void signal_at(ct_free_casts *casts, int index, ct_time time) {
    ct_free_attack *attack = ct_free_attack_at(casts, index);
    attack->phase = CT_FREE_SIGNALLED;
    attack->due = time + ct_free_skill(casts, attack->skill)->played.fire_delay_ms * CT_TIME_PER_MS;
    report(casts, index, CT_EVENT_SIGNAL, CT_CAUSE_NONE);
}

ct_result ct_free_cast(ct_free_casts *casts, const ct_cast_def *def, ct_attack *attack,
                       ct_error *error) {
    const ct_result result = make_room(casts, def, error);
    if (result != CT_OK) return result;
    const ct_hold_def *hold = &def->skill->played.hold;
    const bool charges = hold->type == CT_HOLD_CHARGE;
    ct_free_attack made = {
        .due = (charges ? hold->max_ms : CT_SIGNAL_TIMEOUT_MS) * CT_TIME_PER_MS,
        .number = ++casts->attacks_made,
        .tag = def->tag,
        .caster = def->caster,
        .body = ct_actors_root(casts->actors, def->caster),
        .holder = def->origin         ? (ct_actor){0}
                  : def->companion.id ? def->companion
                                      : def->caster,
        .hand = def->origin ? ct_mirror(casts->stage, *def->origin) : (ct_vec3){0},
        .time_scale = def->time_scale > 0 ? def->time_scale : 1,
        .scale = def->scale > 0 ? def->scale : 1,
        .team = def->team ? def->team : ct_actors_team(casts->actors, def->caster),
        .first_shot = CT_NONE,
        .phase = charges ? CT_FREE_CHARGING : CT_FREE_WAITING,
        .from_center = def->companion.id != 0,
        .skill = ct_catalog_add(&casts->stage->catalog, def->skill),
        .level = ct_importance_level(def->importance),
        .hide_fly_effect = def->hide_fly_effect,
        .hide_hit_effect = def->hide_hit_effect};
    take_aim(casts, def, &made);
    follow_actors(casts, &made);
    made.last_hand = made.hand;

    const int index = ct_pool_add(&casts->attacks);
    *ct_free_attack_at(casts, index) = made;
    *attack = ct_free_attack_id(casts, index);
    ct_looks_take(&casts->looks, *attack, def);
    report(casts, index, CT_EVENT_CAST, CT_CAUSE_NONE);
    if (!charges && !def->wait_for_signal) signal_at(casts, index, 0);
    return CT_OK;
}

void ct_free_attack_end_if_over(ct_free_casts *casts, int index) {
    ct_free_attack *attack = ct_free_attack_at(casts, index);
    if (attack->phase != CT_FREE_SPENT || attack->first_shot != CT_NONE) return;
    if (attack->paused || attack->time_scale == 0) {
        /* Nothing could resume the effects that it leaves behind. */
        attack->paused = false;
        attack->time_scale = 1;
        ct_free_retime_effects(casts, index);
    }
    report(casts, index, CT_EVENT_ATTACK_END, (ct_cause)attack->cause);
    ct_pool_remove(&casts->attacks, index);
}

static void spend(ct_free_casts *casts, int index, ct_cause cause) {
    ct_free_attack *attack = ct_free_attack_at(casts, index);
    attack->phase = CT_FREE_SPENT;
    attack->cause = (uint8_t)cause;
    ct_free_update_hold_effect(casts, index);
    ct_free_attack_end_if_over(casts, index);
}

/* Fires no more, and ends the shots that depend on the caster; or with `all`, every one. */
static void break_off(ct_free_casts *casts, int index, ct_cause cause, bool all) {
    for (int at = ct_free_attack_at(casts, index)->first_shot, next; at != CT_NONE; at = next) {
        const ct_free_shot *shot = ct_free_shot_at(casts, at);
        const bool is_to_come = shot->depth == 0 && !(shot->flags & CT_FREE_LAUNCHED);
        next = shot->next;
        if (all || is_to_come || shot->flags & CT_FREE_SUSTAINED) ct_free_remove(casts, at, cause);
    }
    spend(casts, index, cause);
}

static void schedule(ct_free_casts *casts, int index, double from) {
    const ct_free_attack *attack = ct_free_attack_at(casts, index);
    const bool ends_channel =
        attack->phase == CT_FREE_CHANNELLING && attack->held_until < attack->due;
    const double time = fmax((double)(ends_channel ? attack->held_until : attack->due), from);
    if (time <= ct_step_end(attack))
        ct_agenda_add(casts,
                      (ct_happening){.time = time, .kind = CT_HAPPENS_PHASE, .index = index});
}

void ct_free_attack_begin_step(ct_free_casts *casts, int index, ct_time step) {
    ct_free_attack *attack = ct_free_attack_at(casts, index);
    if (attack->paused) return;
    attack->is_running = true;
    attack->step =
        attack->time_scale == 1 ? step : (ct_time)llround((double)step * attack->time_scale);
    const bool is_spent = attack->phase == CT_FREE_SPENT;
    if (!is_spent || ct_free_skill(casts, attack->skill)->follows_caster)
        follow_actors(casts, attack);
    if (is_spent) return;
    if (attack->lost_holder) {
        break_off(casts, index, CT_CAUSE_SOURCE_GONE, false);
    } else {
        schedule(casts, index, (double)attack->clock);
    }
}

static void fire_volley(ct_free_casts *casts, int index, const ct_skill *skill, double time) {
    ct_free_attack *attack = ct_free_attack_at(casts, index);
    const uint64_t seed = ct_stage_random(casts->stage, CT_STREAM_FREE_SHOT, attack->number).state;
    attack->triggered = 0;
    ct_free_fire_volley(casts, &(ct_volley){.attack = index,
                                            .skill = skill,
                                            .time = time,
                                            .seed = ct_hash_number(seed, ++attack->volleys)});
}

static void fire(ct_free_casts *casts, int index, double time) {
    const ct_free_attack *attack = ct_free_attack_at(casts, index);
    ct_attack_fire_payload payload = {.attack = ct_free_attack_id(casts, index),
                                      .tag = attack->tag,
                                      .caster = attack->caster,
                                      .target = attack->target,
                                      .skill = ct_free_skill(casts, attack->skill)};
    const ct_skill *own = payload.skill;
    report(casts, index, CT_EVENT_FIRE, CT_CAUSE_NONE);
    const ct_stage_firing firing = ct_stage_begin(casts->stage, CT_AT_ATTACK_FIRE, &payload);
    if (!firing.outcome.replaced && payload.skill)
        fire_volley(casts, index, ct_skill_is_free(payload.skill) ? payload.skill : own, time);
    ct_stage_end(casts->stage, &firing, &payload);
}

float ct_free_charge_at(const ct_free_casts *casts, const ct_free_attack *attack, double time) {
    const double full = ct_free_time(ct_hold_of(casts, attack)->charge_ms);
    if (attack->phase != CT_FREE_CHARGING) return attack->charge;
    return time >= full ? 1 : (float)(time / full);
}

static void begin_channel(ct_free_attack *attack, const ct_hold_def *hold, ct_time time) {
    attack->phase = CT_FREE_CHANNELLING;
    attack->held_since = time;
    attack->held_until = time + (attack->released ? hold->min_ms : hold->max_ms) * CT_TIME_PER_MS;
}

void ct_free_attack_advance(ct_free_casts *casts, int index, double time) {
    ct_free_attack *attack = ct_free_attack_at(casts, index);
    const ct_hold_def *hold = ct_hold_of(casts, attack);
    const ct_time now = (ct_time)time;
    if (attack->phase == CT_FREE_CHARGING) {
        attack->charge = ct_free_charge_at(casts, attack, time);
        signal_at(casts, index, now);
    } else if (attack->phase == CT_FREE_WAITING) {
        spend(casts, index, CT_CAUSE_TIMEOUT);
        return;
    } else if (attack->phase == CT_FREE_CHANNELLING && now >= attack->held_until) {
        spend(casts, index, CT_CAUSE_NONE);
        return;
    } else if (hold->type != CT_HOLD_CHANNEL) {
        fire(casts, index, time);
        spend(casts, index, CT_CAUSE_NONE);
        return;
    } else {
        if (attack->phase == CT_FREE_SIGNALLED) begin_channel(attack, hold, now);
        attack->due = hold->repeat_ms > 0 ? now + hold->repeat_ms * CT_TIME_PER_MS : NEVER;
        fire(casts, index, time);
    }
    schedule(casts, index, time);
}

bool ct_free_attack_exists(const ct_free_casts *casts, ct_attack id) {
    return find(casts, id) != NULL;
}

void ct_free_signal(ct_free_casts *casts, ct_attack id) {
    const ct_free_attack *attack = find(casts, id);
    if (attack && attack->phase == CT_FREE_WAITING)
        signal_at(casts, ct_pool_index(id.id), attack->clock);
}

void ct_free_signal_caster(ct_free_casts *casts, ct_actor caster) {
    for (int i = 0; caster.id && i < ct_pool_end(&casts->attacks); i++) {
        const ct_free_attack *attack = ct_pool_at(&casts->attacks, i);
        if (attack && attack->caster.id == caster.id)
            ct_free_signal(casts, ct_free_attack_id(casts, i));
    }
}

void ct_free_withhold_signal(ct_free_casts *casts, ct_attack id) {
    const ct_free_attack *attack = find(casts, id);
    if (attack && attack->phase == CT_FREE_WAITING) ct_free_interrupt(casts, id);
}

void ct_free_set_aim(ct_free_casts *casts, ct_attack id, ct_vec3 aim) {
    ct_free_attack *attack = find(casts, id);
    if (!attack || !ct_vec3_is_finite(aim)) return;
    attack->aim = aim;
    attack->target = (ct_actor){0};
    attack->aims_ahead = false;
}

void ct_free_release(ct_free_casts *casts, ct_attack id) {
    ct_free_attack *attack = find(casts, id);
    if (!attack || attack->released) return;
    const ct_time earliest =
        attack->held_since + ct_hold_of(casts, attack)->min_ms * CT_TIME_PER_MS;
    const ct_time time = attack->clock > earliest ? attack->clock : earliest;
    attack->released = true;
    if (attack->phase == CT_FREE_CHARGING) attack->due = time;
    if (attack->phase == CT_FREE_CHANNELLING) attack->held_until = time;
    ct_free_signal(casts, id);
}

void ct_free_interrupt(ct_free_casts *casts, ct_attack id) {
    const ct_free_attack *attack = find(casts, id);
    if (attack) break_off(casts, ct_pool_index(id.id), CT_CAUSE_INTERRUPTED, false);
}

void ct_free_cancel(ct_free_casts *casts, ct_attack id) {
    if (find(casts, id)) break_off(casts, ct_pool_index(id.id), CT_CAUSE_CANCELLED, true);
}

void ct_free_set_paused(ct_free_casts *casts, ct_attack id, bool paused) {
    ct_free_attack *attack = find(casts, id);
    if (!attack) return;
    attack->paused = paused;
    ct_free_retime_effects(casts, ct_pool_index(id.id));
}

void ct_free_set_time_scale(ct_free_casts *casts, ct_attack id, float time_scale) {
    ct_free_attack *attack = find(casts, id);
    if (!attack || isnan(time_scale)) return;
    attack->time_scale = ct_clamp(time_scale, 0, CT_MAX_TIME_SCALE);
    ct_free_retime_effects(casts, ct_pool_index(id.id));
}
