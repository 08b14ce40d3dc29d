/* What all free shots share: their events, their lives and their ends. */
#include "skill/free/records.h"

bool ct_shot_is_free(ct_shot shot) {
    return shot.id & CT_FREE_ID_BIT;
}

void ct_free_report(ct_free_casts *casts, int index, ct_event_type type, ct_cause cause,
                    const ct_touch *touch) {
    if (ct_free_shot_at(casts, index)->flags & CT_FREE_BLAST) return;
    const ct_event event = ct_free_shot_event(casts, index, type, cause, touch);
    ct_stage_report(casts->stage, &event);
}

ct_event ct_free_shot_event(const ct_free_casts *casts, int index, ct_event_type type,
                            ct_cause cause, const ct_touch *touch) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    ct_event event = ct_free_attack_event(casts, shot->attack, type);
    event.serial = shot->serial;
    event.shot = ct_free_shot_id(casts, index);
    event.instance = shot->instance;
    event.position = touch ? touch->point : shot->position;
    event.direction = shot->direction;
    event.cause = cause;
    if (!touch) return event;
    event.target = touch->actor;
    event.part = touch->part;
    event.normal = touch->normal;
    return event;
}

void ct_free_remove(ct_free_casts *casts, int index, ct_cause cause) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    ct_free_release_fly_effect(casts, shot);
    ct_free_report(casts, index, CT_EVENT_FINISHED, cause, NULL);
    ct_free_forget(casts, shot);
    if (shot->next != CT_NONE) ct_free_shot_at(casts, shot->next)->previous = shot->previous;
    if (shot->previous != CT_NONE) {
        ct_free_shot_at(casts, shot->previous)->next = shot->next;
    } else {
        ct_free_attack_at(casts, shot->attack)->first_shot = shot->next;
    }
    ct_pool_remove(&casts->shots, index);
}

void ct_free_finish_at(ct_free_casts *casts, int index, double time, ct_cause cause,
                       const ct_touch *touch) {
    const bool expires =
        cause == CT_CAUSE_TIMEOUT || cause == CT_CAUSE_RANGE || cause == CT_CAUSE_RELEASED;
    if (expires) ct_free_run_triggers(casts, index, time, CT_ON_EXPIRE, NULL);
    if (expires || cause == CT_CAUSE_CONTACT || cause == CT_CAUSE_LEVEL ||
        cause == CT_CAUSE_CAUGHT || cause == CT_CAUSE_STOPPED) {
        ct_free_run_triggers(casts, index, time, CT_ON_END, touch);
    }
    const int attack = ct_free_shot_at(casts, index)->attack;
    ct_free_remove(casts, index, cause);
    ct_free_attack_end_if_over(casts, attack);
}

static double end_of(const ct_free_casts *casts, const ct_free_shot *shot) {
    if (!(shot->flags & CT_FREE_SUSTAINED))
        return shot->born + ct_free_time(ct_free_def(casts, shot)->life_ms);
    return fmax(shot->born, (double)ct_free_attack_at(casts, shot->attack)->held_until);
}

bool ct_free_lives_at(const ct_free_casts *casts, const ct_free_shot *shot, double time) {
    return time == shot->born || time < end_of(casts, shot);
}

double ct_free_plan_life(ct_free_casts *casts, int index, double from, double to) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const double end = fmax(end_of(casts, shot), from);
    ct_happening next = {.time = fmin(end, to), .kind = CT_HAPPENS_PLAN, .index = index};
    if (end <= to) {
        next.kind = CT_HAPPENS_END;
        next.detail = shot->flags & CT_FREE_SUSTAINED ? CT_CAUSE_RELEASED : CT_CAUSE_TIMEOUT;
    }
    if (end <= to || to < ct_step_end(ct_free_attack_at(casts, shot->attack)))
        ct_agenda_add(casts, next);
    ct_free_plan_intervals(casts, index, from, next.time, NULL);
    return next.time;
}

int ct_free_next_tick(const ct_free_shot *shot, double from, double period) {
    const double most = 1e9;
    int number = (int)fmin(fmax((from - shot->born) / period, 0), most);
    while (number < most && shot->born + number * period <= from) number++;
    return number;
}

bool ct_free_get_shot(const ct_free_casts *casts, ct_shot id, ct_shot_info *info) {
    const ct_free_shot *shot = ct_free_find(&casts->shots, id.id);
    if (!shot) return false;
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    *info = (ct_shot_info){.state = shot->flags & CT_FREE_LAUNCHED ? CT_SHOT_FLYING : CT_SHOT_WAIT,
                           .serial = shot->serial,
                           .member = shot->member,
                           .skill = ct_free_skill(casts, shot->skill),
                           .attack = ct_free_attack_id(casts, shot->attack),
                           .tag = attack->tag,
                           .source_actor = shot->depth == 0 ? attack->holder : (ct_actor){0},
                           .destination_actor = shot->leg.quarry,
                           .source = shot->origin,
                           .destination = shot->position,
                           .position = shot->position,
                           .direction = shot->direction,
                           .clock_ms = ((double)attack->clock - shot->born) / CT_TIME_PER_MS,
                           .instance = shot->instance,
                           .type = ct_free_def(casts, shot)->type,
                           .radius = ct_free_radius(casts, shot)};
    return true;
}

int ct_free_list_shots(const ct_free_casts *casts, ct_shot *shots, int capacity) {
    int count = 0;
    for (int i = 0; i < ct_pool_end(&casts->shots) && count < capacity; i++) {
        if (ct_pool_has(&casts->shots, i)) shots[count++] = ct_free_shot_id(casts, i);
    }
    return casts->shots.live;
}

void ct_free_end_shot(ct_free_casts *casts, ct_shot id, ct_vec3 point) {
    ct_free_shot *shot = ct_free_find(&casts->shots, id.id);
    if (!shot || !ct_vec3_is_finite(point)) return;
    const int index = ct_pool_index(id.id);
    const ct_touch touch = {.point = point, .normal = ct_vec3_scale(shot->direction, -1)};
    shot->position = point;
    ct_free_show_hit(casts, index, &touch, CT_CAUSE_STOPPED);
    ct_free_finish(casts, index, (double)ct_free_attack_at(casts, shot->attack)->clock,
                   CT_CAUSE_STOPPED);
}
