/* Level cruising speed, and just enough climb for gravity to bring it down on the destination. */
#include "skill/flight.h"

typedef struct lob {
    ct_course course; /* whose velocity includes the climb at launch */
    float gravity;    /* metres a ms squared */
} lob;
CT_MOTION_STATE(lob);

static void launch(ct_flight *flight) {
    lob *state = flight->state;
    ct_vec3 span = ct_vec3_sub(flight->aim, flight->position);
    state->course = ct_flight_course(flight, ct_vec3_flat(span));
    state->gravity = flight->skill->motion.parabolic.gravity * 1e-6f;
    float time = state->course.time_ms;
    if (time > 0) state->course.velocity.y = span.y / time + state->gravity * time / 2;
    flight->direction = ct_direction_or(state->course.velocity, CT_FORWARD);
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    const lob *state = flight->state;
    float time = flight->flown_ms;
    if (time >= state->course.time_ms) return true;
    ct_vec3 velocity;
    flight->position = ct_flight_on_course(flight, &state->course, &velocity);
    flight->position.y -= state->gravity * time * time / 2;
    velocity.y -= state->gravity * time;
    flight->direction = ct_direction_or(velocity, flight->direction);
    return false;
}

CT_DEFINE_MOTION(ct_parabolic_motion, step, .name = "parabolic", .launch = launch);
