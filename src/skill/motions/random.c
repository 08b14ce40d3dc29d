/* Wanders round the destination on Bezier curves between random waypoints, and never arrives. */
#include "skill/flight.h"

#define LEAST_HEADING_M 0.0001f
/* These two bound the work of one step. */
#define LEAST_LEG_SECONDS 0.001f
#define MOST_LEGS 1024

typedef struct walk {
    ct_vec3 from, to, next; /* this leg's waypoints, and the one after */
    ct_vec3 out_handle;     /* the control point that leaves `from` */
    float leg_seconds;      /* spent on this leg */
} walk;
CT_MOTION_STATE(walk);

static float stride_of(const ct_skill_def *skill) {
    if (skill->motion.random.step > 0) return skill->motion.random.step;
    ct_vec3 half = skill->area.half_extents;
    return ct_max(ct_max(half.x, half.y), ct_max(half.z, 0)) / 2;
}

/* Along the world's axes, and the round shapes reach to the box's corners. */
static bool is_in_region(const ct_area_def *area, ct_vec3 w) {
    ct_vec3 r = area->half_extents;
    if (area->shape == CT_AREA_SPHERE) return ct_vec3_dot(w, w) <= ct_vec3_dot(r, r);
    if (fabsf(w.y) > r.y) return false;
    if (area->shape == CT_AREA_BOX) return fabsf(w.x) <= r.x && fabsf(w.z) <= r.z;
    return w.x * w.x + w.z * w.z <= r.x * r.x + r.z * r.z;
}

static ct_vec3 waypoint_after(const ct_flight *flight, ct_vec3 point, ct_vec3 heading) {
    float stride = stride_of(flight->skill);
    float roll = 2 * CT_PI * ct_random_unit(flight->random);
    float turn = CT_PI / 2 * ct_random_unit(flight->random);
    ct_vec3 axis = ct_vec3_rotate(ct_vec3_perpendicular(heading), heading, roll);
    ct_vec3 candidate = ct_vec3_add_scaled(point, ct_vec3_rotate(heading, axis, turn), stride);
    if (is_in_region(&flight->skill->area, ct_vec3_sub(candidate, flight->destination))) {
        return candidate;
    }
    /* From the destination itself there is no way back, so the stepwise walk stays there. A step of
     * the skill's own must move it even with no region to roam. */
    ct_vec3 onward = flight->skill->motion.random.step > 0 ? heading : ct_vec3_of(0, 0, 0);
    ct_vec3 back = ct_direction_or(ct_vec3_sub(flight->destination, point), onward);
    return ct_vec3_add_scaled(point, back, stride);
}

static void look_ahead(const ct_flight *flight, walk *state) {
    ct_vec3 heading = ct_vec3_unit(ct_vec3_sub(state->to, state->from));
    state->next = waypoint_after(flight, state->to, heading);
}

/* From `to` to the handle that leaves it; the handle that enters it is the opposite. */
static ct_vec3 tangent_of(const walk *state) {
    return ct_vec3_scale(ct_vec3_sub(state->next, state->from), 1.0f / 6);
}

static void launch(ct_flight *flight) {
    walk *state = flight->state;
    float x = ct_random_unit(flight->random);
    float y = ct_random_unit(flight->random);
    float z = ct_random_unit(flight->random);
    flight->direction = ct_direction_or(ct_vec3_of(x, y, z), CT_FORWARD);
    flight->position = ct_vec3_add(flight->aim, flight->area_offset);

    state->from = flight->position;
    state->to = waypoint_after(flight, state->from, flight->direction);
    look_ahead(flight, state);
    /* Past the second handle rather than before it: the stepwise first leg overshoots so. */
    state->out_handle = ct_vec3_add_scaled(ct_vec3_sub(state->to, tangent_of(state)),
                                           ct_vec3_sub(state->to, state->from), 1.0f / 3);
}

static ct_vec3 point_of_leg(const walk *state, float f) {
    float g = 1 - f;
    ct_vec3 point = ct_vec3_scale(state->from, g * g * g);
    point = ct_vec3_add_scaled(point, state->out_handle, 3 * g * g * f);
    point = ct_vec3_add_scaled(point, ct_vec3_sub(state->to, tangent_of(state)), 3 * g * f * f);
    return ct_vec3_add_scaled(point, state->to, f * f * f);
}

static ct_vec3 heading_on_leg(const walk *state, float f) {
    float g = 1 - f;
    ct_vec3 in_handle = ct_vec3_sub(state->to, tangent_of(state));
    ct_vec3 heading = ct_vec3_scale(ct_vec3_sub(state->out_handle, state->from), g * g);
    heading = ct_vec3_add_scaled(heading, ct_vec3_sub(in_handle, state->out_handle), 2 * g * f);
    return ct_vec3_add_scaled(heading, tangent_of(state), f * f);
}

static void begin_next_leg(const ct_flight *flight, walk *state, float seconds_spent) {
    *state = (walk){.from = state->to,
                    .to = state->next,
                    .out_handle = ct_vec3_add(state->to, tangent_of(state)),
                    .leg_seconds = seconds_spent};
    look_ahead(flight, state);
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    walk *state = flight->state;
    float speed = flight->skill->motion.random.speed;
    float stride = stride_of(flight->skill);
    if (speed <= 0 || stride <= 0) return false;

    float leg_seconds = ct_max(stride / speed, LEAST_LEG_SECONDS);
    state->leg_seconds =
        ct_min(state->leg_seconds + flight->step_ms * CT_SECONDS_PER_MS, MOST_LEGS * leg_seconds);
    while (state->leg_seconds >= leg_seconds) {
        begin_next_leg(flight, state, state->leg_seconds - leg_seconds);
    }
    float done = state->leg_seconds / leg_seconds;
    flight->position = point_of_leg(state, done);
    flight->direction = ct_direction_or(heading_on_leg(state, done), flight->direction);
    return false;
}

/* Stops at each waypoint for the rest of that step, and faces the way that it last moved. */
CT_ALWAYS_INLINE bool step_stepwise(ct_flight *flight) {
    walk *state = flight->state;
    float speed = flight->skill->motion.random.speed;
    float stride = stride_of(flight->skill);
    if (speed <= 0 || stride <= 0) return false;

    state->leg_seconds += flight->step_ms * CT_SECONDS_PER_MS;
    float done = state->leg_seconds * speed / stride;
    if (done < 1) {
        ct_vec3 point = point_of_leg(state, done);
        ct_vec3 moved = ct_vec3_sub(point, flight->position);
        if (ct_vec3_length(moved) > LEAST_HEADING_M) flight->direction = ct_vec3_unit(moved);
        flight->position = point;
        return false;
    }
    flight->position = state->to;
    begin_next_leg(flight, state, 0);
    return false;
}

CT_DEFINE_MOTION(ct_random_motion, step, .name = "random", .launch = launch);
CT_DEFINE_MOTION(ct_stepwise_random_motion, step_stepwise, .name = "random", .launch = launch);
