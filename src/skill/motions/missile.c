/* Leaves off the line, turns at a steady rate until the destination is in its cone, then flies
 * straight at it and speeds up.
 *
 * The turn is an arc and the rest a line, both worked out exactly, so the path is the same at any
 * step rate. The stepwise missile moves and then turns once a step, and circles a destination that
 * is inside its turn. */
#include "skill/flight.h"

#define LEAST_TURN_RATE 0.1f /* radians a second */
#define REACHED_M 1e-6f
/* A turn that speeds up is a spiral, flown as arcs this long, or as this many to a step. */
#define SPIRAL_ARC_MS 2
#define MOST_ARCS 256

typedef struct homing {
    float speed; /* metres a second */
    float lock_cosine;
} homing;
CT_MOTION_STATE(homing);

/* The turn that brings the destination into the cone; all but `beyond` are zero once it is there.
 */
typedef struct turn {
    ct_vec3 inward; /* towards its centre */
    float rate, radius, seconds;
    float beyond; /* metres from its end to the destination */
} turn;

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

/* Flying exactly away, it has no side to prefer, and must still pick one. */
static ct_vec3 axis_towards(ct_vec3 direction, ct_vec3 wanted) {
    return ct_direction_or(ct_vec3_cross(direction, wanted), CT_UP);
}

static turn plan_turn(const ct_flight *flight, ct_vec3 gap, float speed) {
    float cosine = ((const homing *)flight->state)->lock_cosine;
    float distance = ct_vec3_length(gap), ahead = ct_vec3_dot(gap, flight->direction);
    if (ahead >= cosine * distance) return (turn){.beyond = distance};

    turn plan;
    ct_vec3 axis = axis_towards(flight->direction, ct_vec3_scale(gap, 1 / distance));
    plan.inward = ct_direction_or(ct_vec3_cross(axis, flight->direction),
                                  ct_vec3_perpendicular(flight->direction));
    float aside = ct_max(ct_vec3_dot(gap, plan.inward), 0);
    /* No wider than the circle through the destination, which it would otherwise go round. */
    plan.rate = ct_max(ct_max(flight->skill->motion.missile.turn_rate, LEAST_TURN_RATE),
                       2 * speed * aside / (distance * distance));
    plan.radius = speed / plan.rate;

    /* Seen from the missile, the destination circles the centre until it meets the cone's edge. */
    float sine = sqrtf(ct_max(1 - cosine * cosine, 0)), lean = plan.radius * sine;
    float tangent_squared = ct_max(distance * distance - 2 * plan.radius * aside, 0);
    plan.beyond = lean + sqrtf(tangent_squared + lean * lean);
    float angle = ct_atan2(plan.beyond * cosine, plan.beyond * sine - plan.radius) -
                  ct_atan2(ahead, aside - plan.radius);
    plan.seconds = ct_max(angle, 0) / plan.rate;
    return plan;
}

static void fly_arc(ct_flight *flight, const turn *plan, float seconds) {
    float sine = ct_sin(plan->rate * seconds), cosine = ct_cos(plan->rate * seconds);
    ct_vec3 ahead = flight->direction;
    ct_flight_move(flight, ahead, plan->radius * sine);
    ct_flight_move(flight, plan->inward, plan->radius * (1 - cosine));
    flight->direction =
        ct_vec3_unit(ct_vec3_add_scaled(ct_vec3_scale(ahead, cosine), plan->inward, sine));
}

/* Flies for `step_ms` of the `left_ms` that it has. True on arrival. */
static bool advance(ct_flight *flight, float step_ms, float left_ms) {
    const ct_missile_def *def = &flight->skill->motion.missile;
    homing *state = flight->state;
    ct_vec3 gap = ct_vec3_sub(flight->destination, flight->position);
    if (step_ms >= left_ms || ct_vec3_length(gap) <= REACHED_M) return true;

    float seconds = step_ms * CT_SECONDS_PER_MS, share = step_ms / left_ms;
    float turning_gain = def->accelerate_from_start ? def->acceleration : 0;
    turn plan = plan_turn(flight, gap, ct_max(state->speed + turning_gain * seconds / 2, 0));
    float locked_speed = ct_max(state->speed + turning_gain * plan.seconds, 0);
    float last_speed_squared = locked_speed * locked_speed + 2 * def->acceleration * plan.beyond;
    if (!(last_speed_squared > 0)) { /* it would stop short */
        return ct_flight_approach(flight,
                                  ct_max(state->speed * seconds, share * ct_vec3_length(gap)));
    }
    /* One that would be late flies the same path faster. */
    float needed = plan.seconds + 2 * plan.beyond / (locked_speed + sqrtf(last_speed_squared));
    seconds = ct_max(seconds, share * needed);

    float turning = ct_min(seconds, plan.seconds), straight = seconds - turning;
    if (turning > 0) fly_arc(flight, &plan, turning);
    state->speed = ct_max(state->speed + turning_gain * turning, 0);
    if (straight <= 0) return false;
    float length = (state->speed + def->acceleration * straight / 2) * straight;
    state->speed += def->acceleration * straight;
    return seconds >= needed || ct_flight_approach(flight, length);
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    float left_ms =
        flight->limit_ms - (flight->flown_ms - flight->step_ms) -
        (float)ct_time_ms(ct_cluster_time_lost(&flight->skill->cluster, flight->member));
    int arcs = 1;
    if (flight->skill->motion.missile.accelerate_from_start) {
        arcs += (int)ct_min(flight->step_ms / SPIRAL_ARC_MS, MOST_ARCS);
    }
    float arc_ms = flight->step_ms / (float)arcs;
    for (int i = 0; i < arcs; i++) {
        if (advance(flight, arc_ms, left_ms - (float)i * arc_ms)) return true;
    }
    return false;
}

CT_ALWAYS_INLINE bool step_stepwise(ct_flight *flight) {
    const ct_missile_def *def = &flight->skill->motion.missile;
    homing *state = flight->state;
    float seconds = flight->step_ms * CT_SECONDS_PER_MS;
    float length = state->speed * seconds;
    ct_vec3 gap = ct_vec3_sub(flight->destination, flight->position);
    if (length >= ct_vec3_length(gap)) return true;

    ct_vec3 wanted = ct_vec3_unit(gap);
    bool locked = ct_vec3_dot(flight->direction, wanted) > state->lock_cosine;
    if (locked) flight->direction = wanted;
    ct_flight_move(flight, flight->direction, length);
    if (!locked) {
        ct_vec3 axis = axis_towards(flight->direction, wanted);
        flight->direction = ct_vec3_rotate(flight->direction, axis, def->turn_rate * seconds);
    }
    if (locked || def->accelerate_from_start) state->speed += def->acceleration * seconds;
    return false;
}

CT_DEFINE_MOTION(ct_missile_motion, step, .name = "missile", .launch = launch);
CT_DEFINE_MOTION(ct_stepwise_missile_motion, step_stepwise, .name = "missile", .launch = launch);
