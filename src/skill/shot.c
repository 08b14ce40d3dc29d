/* A shot's life: wait, flying, hit, finished. */
#include "skill/records.h"

#include "cantrip/effect.h"

#include "skill/area.h"
#include "skill/flight.h"
#include "skill/points.h"

#include <string.h>

#define LEAST_FACING_M 0.001f
#define LONGEST_EFFECT_MS 1e12
#define ROUNDING_MS 0.5f /* by which a shot that is just in time may seem late */
#define NULLIFIED_BIT 6
_Static_assert(CT_MODIFIER_NULLIFIED == 1 << NULLIFIED_BIT, "the bit of the modifier");

static const ct_mark *source_of(const ct_casts *casts, const ct_shot_record *shot) {
    return ct_mark_at(&casts->marks, shot->source);
}

static const ct_mark *destination_of(const ct_casts *casts, const ct_shot_record *shot) {
    return ct_mark_at(&casts->marks, shot->destination);
}

static void report(ct_casts *casts, int index, ct_event_type type, ct_cause cause) {
    const ct_shot_record *shot = ct_shot_at(casts, index);
    const ct_shot_detail *detail = ct_detail_at(casts, index);
    bool reversed = ct_skill_at(casts, shot->skill)->reversed;
    ct_event event = ct_attack_event(casts, shot->attack, type);
    event.serial = detail->serial;
    event.shot.id = ct_pool_id(&casts->shots, index);
    event.instance = detail->instance;
    event.target = (reversed ? source_of(casts, shot) : destination_of(casts, shot))->actor;
    event.position = shot->position;
    event.direction = shot->direction;
    event.cause = cause;
    event.modifiers = detail->modifiers;
    ct_stage_report(casts->stage, &event);
}

void ct_shot_finish(ct_casts *casts, int index, ct_cause cause) {
    ct_shot_record *shot = ct_shot_at(casts, index);
    ct_shot_detail *detail = ct_detail_at(casts, index);
    ct_shot_release_effect(casts, shot);
    report(casts, index, CT_EVENT_FINISHED, cause);

    if (detail->next != CT_NONE) ct_detail_at(casts, detail->next)->previous = detail->previous;
    if (detail->previous != CT_NONE) {
        ct_detail_at(casts, detail->previous)->next = detail->next;
    } else {
        ct_attack_at(casts, shot->attack)->first_shot = detail->next;
    }
    if (shot->state == CT_SHOT_HIT) ct_marks_release(&casts->marks, detail->aftermath.follow);
    ct_marks_release(&casts->marks, shot->source);
    ct_marks_release(&casts->marks, shot->destination);
    shot->state = CT_SHOT_HIT; /* so that a free slot ends a run of flying shots */
    ct_pool_remove(&casts->shots, index);
}

static void retire(ct_casts *casts, int index, ct_cause cause) {
    int attack = ct_shot_at(casts, index)->attack;
    ct_shot_finish(casts, index, cause);
    ct_attack_end_if_over(casts, attack);
}

const ct_effect *ct_shot_hit_effect(const ct_casts *casts, const ct_shot_record *shot) {
    const ct_effect *effect = ct_skill_at(casts, shot->skill)->played.hit.effect.effect;
    if (!effect || !(shot->flags & CT_SHOT_HAS_HIT_EFFECT)) return NULL;
    if (!(ct_detail_of(casts, shot)->modifiers & CT_MODIFIER_NULLIFIED)) return effect;
    return ct_catalog_get(&casts->stage->catalog, casts->modifier_effects[NULLIFIED_BIT]);
}

/* Comes from the definition, so that the shot ends on time whatever becomes of the instance. */
static ct_aftermath aftermath_of(const ct_effect *effect, const ct_hit_def *hit) {
    double length_ms = effect ? ct_effect_duration_ms(effect) : 0;
    bool endless = length_ms < 0;
    if (endless) {
        double speed = ct_effect_get_def(effect)->speed;
        length_ms = hit->endless_limit_ms / (speed > 0 ? speed : 1);
    }
    ct_time length = (ct_time)ceil(fmin(length_ms, LONGEST_EFFECT_MS) * CT_TIME_PER_MS);
    return (ct_aftermath){length, CT_NONE, endless};
}

/* Every impact goes through here. */
static void hit(ct_casts *casts, int index, ct_vec3 point, ct_cause cause) {
    ct_shot_record *shot = ct_shot_at(casts, index);
    ct_shot_detail *detail = ct_detail_at(casts, index);
    const ct_skill *skill = ct_skill_at(casts, shot->skill);
    const ct_effect *effect = ct_shot_hit_effect(casts, shot);
    ct_shot_release_effect(casts, shot);
    if (skill->ground_effect && cause != CT_CAUSE_STOPPED) ct_shot_start_ground_effect(casts, shot);

    const ct_mark *source = source_of(casts, shot);
    ct_vec3 away = ct_vec3_flat(ct_vec3_sub(point, source->position));
    bool faces_away = source->exists && ct_vec3_length(away) >= LEAST_FACING_M;
    shot->direction = faces_away ? ct_direction_or(away, CT_FORWARD) : CT_FORWARD;
    shot->position = point;
    shot->state = CT_SHOT_HIT;
    shot->spent = 0;
    memset(detail->motion, 0, sizeof detail->motion);
    detail->aftermath = aftermath_of(effect, &skill->played.hit);

    ct_actor victim = destination_of(casts, shot)->actor;
    if (cause == CT_CAUSE_STOPPED) {
        shot->flags |= CT_SHOT_STOPPED;
    } else if (skill->played.hit.follow && effect && victim.id) {
        detail->aftermath.follow = ct_marks_at_anchor(&casts->marks, victim, &skill->hit_at);
    }
    ct_shot_start_hit_effects(casts, shot, effect);
    report(casts, index, CT_EVENT_HIT, cause);
    if (!(shot->flags & CT_SHOT_DEALS_DAMAGE) || cause == CT_CAUSE_STOPPED) return;
    const ct_mark *target = skill->reversed ? source_of(casts, shot) : destination_of(casts, shot);
    ct_attack_damage(casts, shot->attack,
                     (ct_target_record){target->actor, target->position, detail->modifiers,
                                        *(float *)ct_array_at(&casts->damages, index), CT_NONE});
}

/* The impact is on the hit anchor, wherever the shot happens to be. */
static void hit_destination(ct_casts *casts, int index, ct_cause cause) {
    const ct_shot_record *shot = ct_shot_at(casts, index);
    const ct_skill *skill = ct_skill_at(casts, shot->skill);
    const ct_mark *destination = destination_of(casts, shot);
    ct_vec3 point = destination->position;
    ct_anchor_binding binding = {0};
    ct_anchor_position(casts->actors, destination->actor, &skill->hit_at, &binding, &point);
    if (skill->played.motion.tracking == CT_TRACKING_NEVER && shot->state == CT_SHOT_FLYING) {
        point =
            ct_vec3_add(ct_detail_of(casts, shot)->aim, ct_vec3_sub(point, destination->position));
    }
    ct_at_shot_hit(casts, index, point, cause, hit);
}

void ct_casts_end_shot(ct_casts *casts, ct_shot id, ct_vec3 point) {
    ct_free_end_shot(casts->free, id, point);
    const ct_shot_record *shot = ct_pool_find(&casts->shots, id.id);
    if (shot && shot->state != CT_SHOT_HIT && ct_vec3_is_finite(point)) {
        ct_at_shot_hit(casts, ct_pool_index(id.id), point, CT_CAUSE_STOPPED, hit);
    }
}

/* Every launch goes through here. */
static void launch(ct_casts *casts, int index, ct_vec3 source) {
    ct_shot_record *shot = ct_shot_at(casts, index);
    ct_shot_detail *detail = ct_detail_at(casts, index);
    const ct_skill *skill = ct_skill_at(casts, shot->skill);
    detail->aim = destination_of(casts, shot)->position;

    ct_flight flight =
        ct_shot_flight(shot, detail, ct_mark_at(&casts->marks, 0), &skill->played, 0);
    flight.source = source;
    ct_shot_rebase_if_far(casts, index, source);
    ct_shot_space *space = ct_shot_space_at(casts, index);
    if (space) ct_flight_enter(&flight, space);
    if (skill->played.area.enabled) {
        flight.area_offset =
            ct_area_offset(&skill->played.area, flight.source, flight.aim, &detail->random);
    }
    flight.position = ct_vec3_add(flight.source, flight.area_offset);
    flight.direction = ct_direction_or(ct_vec3_sub(flight.aim, flight.position), CT_FORWARD);
    if (skill->motion->launch) skill->motion->launch(&flight);
    if (skill->rules) {
        const bool looks = skill->rules->lands_on_ground && *skill->played.fly.effect.path;
        const float ground = looks ? ct_stage_ground(casts->stage, detail->aim, NULL) : 0;
        skill->rules->launch(&flight, ground - flight.origin.y);
    }
    if (!(space ? ct_flight_leave(&flight, space, shot) : ct_shot_take_pose(shot, &flight))) {
        hit_destination(casts, index, CT_CAUSE_BAD_MOTION);
        return;
    }
    memcpy(&shot->speed, detail->motion, sizeof shot->speed);
    shot->state = CT_SHOT_FLYING;
    ct_shot_start_fly_effect(casts, shot);
    report(casts, index, CT_EVENT_FLYING, CT_CAUSE_NONE);
}

/* Moves the flying shot at `index`, and as many after it, short of `end`, as have nothing else to
 * do. Returns the next shot to tick. */
static int fly(ct_casts *casts, int index, int end, ct_time step) {
    ct_shot_record *first = ct_shot_at(casts, index);
    const ct_skill *skill = ct_skill_at(casts, first->skill);
    bool alone =
        first->flags & CT_SHOT_RETIMED || skill->rules; /* its step or its checks are its own */
    ct_cruise run = {.next = first,
                     .end = alone ? first + 1 : ct_shot_at(casts, end),
                     .first = first,
                     .details = ct_detail_at(casts, index),
                     .marks = ct_mark_at(&casts->marks, 0),
                     .skill = skill,
                     .skill_number = first->skill,
                     .unfit_flags = alone ? 0 : CT_SHOT_RETIMED,
                     .step = step,
                     .latest = skill->played.flight_ms * CT_TIME_PER_MS - step};
    if (index < casts->spaces.count) run.spaces = ct_array_at(&casts->spaces, index);
    skill->cruise(&run);
    int next = index + (int)(run.next - first);

    if (skill->rules && skill->rules->has_restarted &&
        skill->rules->has_restarted(run.details->motion))
        ct_shot_restart_fly_effect(casts, first);
    bool reports = casts->stage->def.report_moves, shown = skill->played.fly.effect.effect;
    bool at_once = shown && !ct_skill_places_alone(skill);
    casts->has_effects_to_place |= shown && !at_once;
    for (int i = index; (reports || at_once) && i < next; i++) {
        if (at_once && ct_detail_at(casts, i)->instance.id)
            ct_shot_place_fly_effect(casts, ct_shot_at(casts, i));
        if (reports) report(casts, i, CT_EVENT_MOVE, CT_CAUSE_NONE);
    }
    if (run.cause == CT_CAUSE_NONE) return next;
    hit_destination(casts, next, run.cause);
    return next + 1;
}

static void tick_hit(ct_casts *casts, int index, ct_time step) {
    ct_shot_record *shot = ct_shot_at(casts, index);
    const ct_aftermath *aftermath = &ct_detail_of(casts, shot)->aftermath;
    if (!aftermath->endless && shot->spent >= aftermath->length) {
        retire(casts, index, CT_CAUSE_NONE);
    } else if (!destination_of(casts, shot)->exists && !(shot->flags & CT_SHOT_STOPPED)) {
        retire(casts, index, CT_CAUSE_DESTINATION_GONE);
    } else if (shot->spent > aftermath->length) {
        retire(casts, index, CT_CAUSE_TIMEOUT);
    } else {
        shot->spent += step;
        if (aftermath->follow == CT_NONE) return;
        shot->position = ct_mark_at(&casts->marks, aftermath->follow)->position;
        ct_shot_place_hit_effect(casts, shot);
    }
}

static void tick_wait(ct_casts *casts, int index, const ct_cluster_def *cluster) {
    ct_shot_record *shot = ct_shot_at(casts, index);
    if (shot->clock < ct_cluster_time_lost(cluster, shot->member)) return;
    if (source_of(casts, shot)->exists) {
        ct_at_shot_launch(casts, index, launch);
    } else {
        retire(casts, index, CT_CAUSE_SOURCE_GONE);
    }
}

/* Whether a shot whose flight time ends within this step gets there in what is left of it. */
static bool arrives_in_time(ct_casts *casts, int index) {
    const ct_shot_record *shot = ct_shot_at(casts, index);
    const ct_skill *skill = ct_skill_at(casts, shot->skill);
    const ct_skill_def *def = &skill->played;
    if (shot->state != CT_SHOT_FLYING || def->stepwise_motion ||
        def->motion.type == CT_MOTION_CUSTOM || skill->rules) {
        return false;
    }
    ct_time left = def->flight_ms * CT_TIME_PER_MS -
                   ct_cluster_time_lost(&def->cluster, shot->member) - shot->spent;
    ct_shot_detail detail = *ct_detail_at(casts, index);
    ct_flight flight = ct_shot_flight(shot, &detail, ct_mark_at(&casts->marks, 0), def,
                                      ct_max((float)ct_time_ms(left), 0) + ROUNDING_MS);
    flight.flown_ms += flight.step_ms;
    ct_shot_space space;
    if (ct_shot_space_at(casts, index)) {
        space = *ct_shot_space_at(casts, index);
        ct_flight_enter(&flight, &space);
    }
    return skill->motion->step(&flight);
}

/* False, with nothing changed, if the shot is simply to fly on. */
static bool tick(ct_casts *casts, int index, ct_time step) {
    ct_shot_record *shot = ct_shot_at(casts, index);
    const ct_skill *skill = ct_skill_at(casts, shot->skill);
    const ct_skill_def *def = &skill->played;
    const bool has_destination = destination_of(casts, shot)->exists;
    bool is_lost = !has_destination || (skill->rules && !source_of(casts, shot)->exists);
    bool is_late = shot->clock + step > def->flight_ms * CT_TIME_PER_MS;
    if (shot->state == CT_SHOT_FLYING && !is_lost && !is_late) return false;

    shot->clock += step;
    if (shot->state == CT_SHOT_HIT) {
        tick_hit(casts, index, step);
    } else if (is_lost && skill->rules) {
        hit_destination(casts, index,
                        has_destination ? CT_CAUSE_SOURCE_GONE : CT_CAUSE_DESTINATION_GONE);
    } else if (is_lost) {
        retire(casts, index, CT_CAUSE_DESTINATION_GONE);
    } else if (is_late) {
        hit_destination(casts, index,
                        arrives_in_time(casts, index) ? CT_CAUSE_ARRIVAL : CT_CAUSE_TIMEOUT);
    } else {
        tick_wait(casts, index, &def->cluster);
    }
    return true;
}

bool ct_shots_reserve(ct_casts *casts, int count) {
    int lacking = casts->shots.live + count - casts->details.count;
    return ct_pool_reserve(&casts->shots, count) == CT_OK &&
           (lacking <= 0 || ct_array_reserve(&casts->details, (size_t)lacking));
}

bool ct_shot_add(ct_casts *casts, const ct_shot_record *pattern, uint32_t modifiers,
                 float hit_scale, float damage) {
    ct_shot_record shot = *pattern;
    const bool deals = shot.flags & CT_SHOT_DEALS_DAMAGE;
    if (!ct_shots_reserve(casts, casts->promised + 1) ||
        (deals && !ct_array_extend(&casts->damages, (size_t)ct_pool_end(&casts->shots) + 1))) {
        return false;
    }
    int index = ct_pool_add(&casts->shots);
    if (deals) *(float *)ct_array_at(&casts->damages, index) = damage;
    casts->details.count = ct_pool_end(&casts->shots);

    const ct_cluster_def *cluster = &ct_skill_at(casts, shot.skill)->played.cluster;
    if (cluster->own_time) shot.clock -= ct_cluster_wait(cluster, shot.member);
    if (source_of(casts, &shot)->exists) shot.position = source_of(casts, &shot)->position;
    ct_marks_retain(&casts->marks, shot.source);
    ct_marks_retain(&casts->marks, shot.destination);
    *ct_shot_at(casts, index) = shot;

    int *first = &ct_attack_at(casts, shot.attack)->first_shot;
    uint64_t serial = ++casts->shots_fired;
    *ct_detail_at(casts, index) =
        (ct_shot_detail){.random = ct_stage_random(casts->stage, CT_STREAM_SHOT, serial),
                         .previous = CT_NONE,
                         .next = *first,
                         .serial = (uint32_t)serial,
                         .modifiers = modifiers,
                         .hit_scale = hit_scale};
    if (*first != CT_NONE) ct_detail_at(casts, *first)->previous = index;
    *first = index;

    report(casts, index, CT_EVENT_WAIT, CT_CAUSE_NONE);
    tick(casts, index, 0);
    return true;
}

/* Returns the next shot to tick. */
static int step_from(ct_casts *casts, int index, int end, ct_time step) {
    const ct_shot_record *shot = ct_pool_at(&casts->shots, index);
    if (!shot) return index + 1;
    if (shot->flags & CT_SHOT_RETIMED) {
        const ct_attack_record *attack = ct_attack_at(casts, shot->attack);
        if (attack->paused) return index + 1;
        step = ct_attack_time(attack, step);
    }
    return tick(casts, index, step) ? index + 1 : fly(casts, index, end, step);
}

void ct_shots_step(ct_casts *casts, ct_time step) {
    for (int i = 0, end = ct_pool_end(&casts->shots); i < end;) i = step_from(casts, i, end, step);
}
