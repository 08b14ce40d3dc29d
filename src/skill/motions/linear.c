/* Straight at the destination, at a speed fixed at launch. */
#include "skill/flight.h"

#define FAR_M 1e15f /* within this, no sum overflows */

enum { LANES = 32 };

static void launch(ct_flight *flight) {
    float *speed = flight->state;
    *speed = ct_flight_cruise_speed(flight, ct_vec3_distance(flight->position, flight->aim));
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    const float *speed = flight->state;
    return ct_flight_approach(flight, *speed * flight->step_ms);
}

typedef struct lanes {
    float x[LANES], y[LANES], z[LANES];
} lanes;

CT_ALWAYS_INLINE void set_lane(lanes *v, int lane, ct_vec3 value) {
    v->x[lane] = value.x;
    v->y[lane] = value.y;
    v->z[lane] = value.z;
}

CT_ALWAYS_INLINE ct_vec3 lane_of(const lanes *v, int lane) {
    return ct_vec3_of(v->x[lane], v->y[lane], v->z[lane]);
}

CT_ALWAYS_INLINE ct_shot_space *space_of(const ct_cruise *run, const ct_shot_record *shot) {
    return shot->flags & CT_SHOT_REBASED ? &run->spaces[shot - run->first] : NULL;
}

/* `step` for a block of shots, to the same bits, in three passes so that compilers turn the middle
 * one into vector code. Stops at the first shot that does not simply fly on, or moves none if the
 * run is too short. Returns whether it moved all. Without `may_be_far`, none is rebased. */
CT_ALWAYS_INLINE bool step_abreast(ct_cruise *run, float step_ms, bool may_be_far) {
    ct_shot_record *shots = run->next;
    const ct_shot_record *later = run->end - shots >= 2 * (ptrdiff_t)LANES ? shots + LANES : shots;
    lanes position, heading; /* the second is first the way to the destination */
    float speed[LANES];
    int flies_on[LANES];
    for (int i = 0; i < LANES; i++) {
        if (!ct_shot_is_cruising(run, &shots[i])) return false;
        const ct_shot_space *space = may_be_far ? space_of(run, &shots[i]) : NULL;
        const ct_vec3 goal = run->marks[shots[i].destination].position;
        set_lane(&position, i, shots[i].position);
        set_lane(&heading, i,
                 space ? ct_vec3_sub(ct_vec3_sub(ct_vec3_sub(goal, space->origin), space->position),
                                     space->remainder)
                 : may_be_far ? ct_vec3_sub(goal, shots[i].position)
                              : goal);
        speed[i] = shots[i].speed;
    }
    for (int i = 0; i < LANES; i++) {
        ct_vec3 gap = may_be_far ? lane_of(&heading, i)
                                 : ct_vec3_sub(lane_of(&heading, i), lane_of(&position, i));
        float length = speed[i] * step_ms, distance = ct_vec3_length(gap);
        flies_on[i] = (distance > length) & (distance > 1e-6f) & (distance < FAR_M);
        ct_vec3 direction = ct_vec3_scale(gap, 1 / distance);
        set_lane(&heading, i, direction);
        set_lane(&position, i, ct_vec3_add_scaled(lane_of(&position, i), direction, length));
    }
    for (int i = 0; i < LANES; i++, run->next++) {
        if (!flies_on[i]) return false;
        CT_PREFETCH(&later[i]);
        shots[i].clock += run->step;
        shots[i].spent += run->step;
        shots[i].position = lane_of(&position, i);
        shots[i].direction = lane_of(&heading, i);
        ct_shot_space *space = may_be_far ? space_of(run, &shots[i]) : NULL;
        if (!space) continue;
        ct_flight flight = {.position = space->position, .remainder = &space->remainder};
        ct_flight_move(&flight, lane_of(&heading, i), speed[i] * step_ms);
        space->position = flight.position;
        shots[i].position = ct_vec3_add(flight.position, space->origin);
    }
    return true;
}

static bool has_far_shot(const ct_shot_record *shots) {
    int flags = 0;
    for (int i = 0; i < LANES; i++) flags |= shots[i].flags;
    return flags & CT_SHOT_REBASED;
}

static void cruise(ct_cruise *shared) {
    ct_cruise run = *shared;
    const float step_ms = (float)ct_time_ms(run.step);
    bool going = run.skill->played.motion.tracking != CT_TRACKING_NEVER;
    while (going && run.end - run.next >= LANES) {
        going = run.spaces && has_far_shot(run.next) ? step_abreast(&run, step_ms, true)
                                                     : step_abreast(&run, step_ms, false);
    }
    shared->next = run.next;
    ct_cruise_with(shared, step);
}

const ct_builtin_motion ct_linear_motion = {{.name = "linear", .launch = launch, .step = step},
                                            cruise};
