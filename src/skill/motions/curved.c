/* A parabola on its side: thrown out sideways, and pulled back onto the line as it arrives. */
#include "skill/flight.h"

#define PULL_M_PER_MS2 20e-6f

typedef struct bow {
    ct_course course;
    ct_vec3 sideways; /* the lateral velocity at launch, in metres a ms */
} bow;
CT_MOTION_STATE(bow);

static bool goes_left(const ct_flight *flight) {
    ct_curve_side side = flight->skill->motion.curved.side;
    return side == CT_CURVE_RANDOM ? ct_random_unit(flight->random) > 0.5f : side == CT_CURVE_LEFT;
}

static void launch(ct_flight *flight) {
    bow *state = flight->state;
    ct_vec3 along = flight->direction;
    state->course = ct_flight_course(flight, ct_vec3_sub(flight->aim, flight->position));
    ct_vec3 right = fabsf(along.y) > CT_STEEP
                        ? ct_vec3_cross(ct_vec3_cross(along, ct_vec3_of(1, 0, 0)), along)
                        : ct_vec3_cross(CT_UP, along);
    float speed = flight->skill->motion.curved.lateral_speed * CT_SECONDS_PER_MS;
    if (speed == 0) speed = PULL_M_PER_MS2 * state->course.time_ms / 2;
    state->sideways = ct_vec3_scale(right, goes_left(flight) ? -speed : speed);
    flight->direction =
        ct_direction_or(ct_vec3_add(state->course.velocity, state->sideways), along);
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    const bow *state = flight->state;
    float time = flight->flown_ms;
    if (time >= state->course.time_ms) return true;

    float done = time / state->course.time_ms;
    ct_vec3 velocity;
    ct_vec3 point = ct_flight_on_course(flight, &state->course, &velocity);
    flight->position = ct_vec3_add_scaled(point, state->sideways, time * (1 - done));
    velocity = ct_vec3_add_scaled(velocity, state->sideways, 1 - 2 * done);
    flight->direction = ct_direction_or(velocity, flight->direction);
    return false;
}

CT_DEFINE_MOTION(ct_curved_motion, step, .name = "curved", .launch = launch);
