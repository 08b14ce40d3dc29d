/* What the built-in motions share. */
#ifndef CT_SKILL_FLIGHT_H
#define CT_SKILL_FLIGHT_H

#include "base/direction.h"
#include "skill/cruise.h"

#define CT_SECONDS_PER_MS 0.001f
#define CT_UP ((ct_vec3){0, 1, 0})
#define CT_FORWARD ((ct_vec3){0, 0, 1})
/* Above this a direction is too steep to be crossed with the vertical. */
#define CT_STEEP 0.9f

#define CT_MOTION_STATE(type)                                                                      \
    _Static_assert(sizeof(type) <= CT_MOTION_STATE_SIZE, "a motion's state must fit in a shot")

typedef struct ct_builtin_motion {
    ct_motion_class motion_class;
    void (*cruise)(ct_cruise *run);
} ct_builtin_motion;

/* Defines a built-in motion from its step and the other fields of its class. */
#define CT_DEFINE_MOTION(symbol, move, ...)                                                        \
    static void symbol##_cruise(ct_cruise *run) {                                                  \
        ct_cruise_with(run, move);                                                                 \
    }                                                                                              \
    const ct_builtin_motion symbol = {{.step = (move), __VA_ARGS__}, symbol##_cruise}

/* Gives a skill the class and the loop of its motion; the class is NULL if there is none. */
void ct_skill_bind_motion(ct_skill *skill);

extern const ct_builtin_motion ct_linear_motion, ct_parabolic_motion, ct_missile_motion,
    ct_meteoric_motion, ct_helix_motion, ct_curved_motion, ct_accelerated_motion,
    ct_on_target_motion, ct_link_motion, ct_random_motion;
/* For skills with `stepwise_motion`. The other motions do not depend on the step in either form. */
extern const ct_builtin_motion ct_stepwise_missile_motion, ct_stepwise_random_motion;

/* A flight along a straight line at cruising speed. */
typedef struct ct_course {
    ct_vec3 start;
    ct_vec3 velocity; /* metres a ms */
    float time_ms;
} ct_course;

/* From the shot's position, over `span`. */
ct_course ct_flight_course(const ct_flight *flight, ct_vec3 span);
/* The point of the course for the time flown, and the velocity there. With CT_TRACKING_ALWAYS the
 * course swings round to end at the present destination. */
ct_vec3 ct_flight_on_course(const ct_flight *flight, const ct_course *course, ct_vec3 *velocity);
/* A level offset within `radius`, denser at the middle, for shots that scatter; otherwise zero. */
ct_vec3 ct_flight_scatter(const ct_flight *flight, float radius);

#endif
