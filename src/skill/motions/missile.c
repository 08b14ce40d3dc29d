/* Leaves off the line, turns at a steady rate until the destination is in its cone, then flies
 * straight at it and speeds up. */
#include "skill/flight.h"

typedef struct homing {
    float speed; /* metres a second */
    float lock_cosine;
} homing;
CT_MOTION_STATE(homing);

static void launch(ct_flight *flight) {
    const ct_missile_def *def = &flight->skill->motion.missile;
    homing *state = flight->state;
    *state = (homing){def->start_speed, ct_cos(def->lock_angle)};

    ct_vec3 span = ct_vec3_sub(flight->aim, flight->position);
    float draw = ct_random_signed(flight->random);
    float angle = ct_mix(def->launch_angle_min, def->launch_angle_max, fabsf(draw));
    flight->direction = ct_vec3_rotate(ct_direction_or(ct_vec3_flat(span), CT_FORWARD), CT_UP,
                                       draw < 0 ? -angle : angle);
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    const ct_missile_def *def = &flight->skill->motion.missile;
    homing *state = flight->state;
    float seconds = flight->step_ms * CT_SECONDS_PER_MS;
    float length = state->speed * seconds;
    ct_vec3 gap = ct_vec3_sub(flight->destination, flight->position);
    if (length >= ct_vec3_length(gap)) return true;

    ct_vec3 wanted = ct_vec3_unit(gap);
    bool locked = ct_vec3_dot(flight->direction, wanted) > state->lock_cosine;
    if (locked) flight->direction = wanted;
    flight->position = ct_vec3_add_scaled(flight->position, flight->direction, length);
    if (!locked) {
        /* Flying exactly away, it has no side to prefer, and must still pick one. */
        ct_vec3 axis = ct_direction_or(ct_vec3_cross(flight->direction, wanted), CT_UP);
        flight->direction = ct_vec3_rotate(flight->direction, axis, def->turn_rate * seconds);
    }
    if (locked || def->accelerate_from_start) state->speed += def->acceleration * seconds;
    return false;
}

CT_DEFINE_MOTION(ct_missile_motion, step, .name = "missile", .launch = launch);
