/* Winds round the straight line to the destination. */
#include "skill/flight.h"

typedef struct spiral {
    ct_course course;
    ct_vec3 across, over; /* not of length 1: the coil narrows on a slope */
} spiral;
CT_MOTION_STATE(spiral);

static void launch(ct_flight *flight) {
    spiral *state = flight->state;
    ct_vec3 along = flight->direction;
    state->course = ct_flight_course(flight, ct_vec3_sub(flight->aim, flight->position));
    if (fabsf(along.y) > CT_STEEP) {
        state->over = ct_vec3_cross(along, ct_vec3_of(1, 0, 0));
        state->across = ct_vec3_cross(state->over, along);
    } else {
        state->across = ct_vec3_cross(CT_UP, along);
        state->over = ct_vec3_cross(along, state->across);
    }
    flight->position =
        ct_vec3_add_scaled(flight->position, state->across, flight->skill->motion.helix.radius);
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    const ct_helix_def *def = &flight->skill->motion.helix;
    const spiral *state = flight->state;
    float time = flight->flown_ms;
    if (time >= state->course.time_ms) return true;

    float radius = def->radius * (def->keep_radius ? 1 : 1 - time / state->course.time_ms);
    float angle = -def->turn_rate * time * CT_SECONDS_PER_MS;
    ct_vec3 velocity;
    ct_vec3 point = ct_flight_on_course(flight, &state->course, &velocity);
    point = ct_vec3_add_scaled(point, state->across, radius * ct_cos(angle));
    flight->position = ct_vec3_add_scaled(point, state->over, radius * ct_sin(angle));
    flight->direction = ct_direction_or(velocity, flight->direction);
    return false;
}

CT_DEFINE_MOTION(ct_helix_motion, step, .name = "helix", .launch = launch);
