/* The inner loop of the step: it moves a run of neighbouring shots of one skill that have nothing
 * to do but fly. Each built-in motion has a copy of the loop with its own step inlined, which
 * leaves of ct_flight only the fields that it reads. A game's motion gets one that calls through
 * its class. */
#ifndef CT_SKILL_CRUISE_H
#define CT_SKILL_CRUISE_H

#include "base/inline.h"
#include "skill/records.h"

#if defined(__GNUC__)
#define CT_PREFETCH(address) __builtin_prefetch(address, 1)
#else
#define CT_PREFETCH(address) (void)(address)
#endif

typedef struct ct_cruise {
    ct_shot_record *next, *end; /* `next` comes back as the first shot that has more to do */
    ct_cause cause;             /* if that is to hit, having been moved; otherwise CT_CAUSE_NONE */
    const ct_shot_record *first;
    ct_shot_detail *details; /* from that of `first` on */
    ct_shot_space *spaces;   /* likewise, as far as the last rebased shot */
    const ct_mark *marks;
    const ct_skill *skill;
    uint32_t skill_number;
    int unfit_flags; /* a shot with any of these ends the run */
    ct_time step;
    ct_time latest; /* the clock from which a shot can fly for a whole step without timing out */
} ct_cruise;

CT_ALWAYS_INLINE ct_flight ct_shot_flight(const ct_shot_record *shot, ct_shot_detail *detail,
                                          const ct_mark *marks, const ct_skill_def *def,
                                          float step_ms) {
    bool tracks = def->motion.tracking != CT_TRACKING_NEVER;
    return (ct_flight){
        .position = shot->position,
        .direction = shot->direction,
        .state = detail->motion,
        .random = &detail->random,
        .source = marks[shot->source].position,
        .destination = *(tracks ? &marks[shot->destination].position : &detail->aim),
        .aim = detail->aim,
        .step_ms = step_ms,
        .flown_ms = (float)ct_time_ms(shot->spent),
        .limit_ms = (float)(def->flight_ms > 1 ? def->flight_ms : 1),
        .member = shot->member,
        .skill = def,
        .clock_ms = ct_time_ms(shot->clock),
    };
}

/* False, with the shot where it was, if the motion has gone wrong. */
CT_ALWAYS_INLINE bool ct_shot_take_pose(ct_shot_record *shot, const ct_flight *flight) {
    ct_vec3 sum = ct_vec3_add(flight->position, flight->direction);
    if (!isfinite(sum.x + sum.y + sum.z)) return false;
    shot->position = flight->position;
    shot->direction = flight->direction;
    return true;
}

CT_ALWAYS_INLINE bool ct_shot_is_cruising(const ct_cruise *run, const ct_shot_record *shot) {
    return shot->state == CT_SHOT_FLYING && shot->skill == run->skill_number &&
           !(shot->flags & run->unfit_flags) && shot->clock <= run->latest &&
           run->marks[shot->destination].exists;
}

/* Takes a flight into the space of a shot that has one. */
CT_ALWAYS_INLINE void ct_flight_enter(ct_flight *flight, ct_shot_space *space) {
    flight->origin = space->origin;
    flight->remainder = &space->remainder;
    flight->position = space->position;
    flight->source = ct_vec3_sub(flight->source, space->origin);
    flight->destination = ct_vec3_sub(flight->destination, space->origin);
    flight->aim = ct_vec3_sub(flight->aim, space->origin);
}

/* And back, as ct_shot_take_pose does. */
CT_ALWAYS_INLINE bool ct_flight_leave(ct_flight *flight, ct_shot_space *space,
                                      ct_shot_record *shot) {
    const ct_vec3 own = flight->position;
    flight->position = ct_vec3_add(own, space->origin);
    if (!ct_shot_take_pose(shot, flight)) return false;
    space->position = own;
    return true;
}

/* Why it is to hit, or CT_CAUSE_NONE. `space` is NULL unless the shot is rebased. */
CT_ALWAYS_INLINE ct_cause ct_cruise_shot(const ct_cruise *run, ct_shot_space *space,
                                         bool (*move)(ct_flight *flight)) {
    ct_shot_record *shot = run->next;
    shot->clock += run->step;
    shot->spent += run->step;
    ct_flight flight = ct_shot_flight(shot, &run->details[shot - run->first], run->marks,
                                      &run->skill->played, (float)ct_time_ms(run->step));
    if (space) ct_flight_enter(&flight, space);
    bool arrived = move(&flight);
    if (!arrived &&
        (space ? ct_flight_leave(&flight, space, shot) : ct_shot_take_pose(shot, &flight)))
        return CT_CAUSE_NONE;
    if (space) space->remainder = ct_vec3_of(0, 0, 0); /* a NaN's bits must not reach a snapshot */
    return arrived ? CT_CAUSE_ARRIVAL : CT_CAUSE_BAD_MOTION;
}

CT_ALWAYS_INLINE void ct_cruise_with(ct_cruise *shared, bool (*move)(ct_flight *flight)) {
    ct_cruise run = *shared; /* a copy, which no store to a shot can alias */
    for (; run.next < run.end && ct_shot_is_cruising(&run, run.next); run.next++) {
        ct_cause cause = run.next->flags & CT_SHOT_REBASED
                             ? ct_cruise_shot(&run, &run.spaces[run.next - run.first], move)
                             : ct_cruise_shot(&run, NULL, move);
        if (cause == CT_CAUSE_NONE) continue;
        shared->cause = cause;
        break;
    }
    shared->next = run.next;
}

#endif
