#include "skill/flight.h"

#include "base/memory.h"
#include "base/name.h"

static const ct_builtin_motion *const builtins[] = {
    [CT_MOTION_LINEAR] = &ct_linear_motion,
    [CT_MOTION_PARABOLIC] = &ct_parabolic_motion,
    [CT_MOTION_MISSILE] = &ct_missile_motion,
    [CT_MOTION_METEORIC] = &ct_meteoric_motion,
    [CT_MOTION_HELIX] = &ct_helix_motion,
    [CT_MOTION_CURVED] = &ct_curved_motion,
    [CT_MOTION_ACCELERATED] = &ct_accelerated_motion,
    [CT_MOTION_ON_TARGET] = &ct_on_target_motion,
    [CT_MOTION_LINK] = &ct_link_motion,
    [CT_MOTION_RANDOM] = &ct_random_motion,
};

static const ct_builtin_motion *const stepwise[CT_COUNT_OF(builtins)] = {
    [CT_MOTION_MISSILE] = &ct_stepwise_missile_motion,
    [CT_MOTION_RANDOM] = &ct_stepwise_random_motion,
};

const ct_motion_class *ct_motion_builtin(ct_motion_type type) {
    return (unsigned)type < (unsigned)CT_COUNT_OF(builtins) ? &builtins[type]->motion_class : NULL;
}

static void cruise_through_class(ct_cruise *run) {
    ct_cruise_with(run, run->skill->motion->step);
}

void ct_skill_bind_motion(ct_skill *skill) {
    const ct_motion_def *motion = &skill->played.motion;
    const ct_builtin_motion *builtin =
        ct_motion_builtin(motion->type) ? builtins[motion->type] : NULL;
    if (builtin && skill->played.stepwise_motion && stepwise[motion->type])
        builtin = stepwise[motion->type];
    if (skill->rules) builtin = NULL;
    skill->motion = builtin ? &builtin->motion_class : motion->custom.motion_class;
    if (skill->rules) skill->motion = &skill->rules->motion;
    skill->cruise = builtin ? builtin->cruise : cruise_through_class;
}

float ct_flight_cruise_speed(const ct_flight *flight, float distance) {
    const ct_motion_def *motion = &flight->skill->motion;
    if (motion->exact_speed && motion->speed > 0) return motion->speed / 1000;
    return ct_max(motion->speed / 1000, distance / flight->limit_ms);
}

float ct_flight_setting(const ct_flight *flight, const char *name, float fallback) {
    const ct_custom_motion_def *custom = &flight->skill->motion.custom;
    for (int i = 0; i < custom->setting_count; i++) {
        if (ct_names_equal(custom->settings[i].name, name)) return custom->settings[i].value;
    }
    return fallback;
}

ct_course ct_flight_course(const ct_flight *flight, ct_vec3 span) {
    float distance = ct_vec3_length(span);
    if (distance < 1e-6f) return (ct_course){.start = flight->position};
    float speed = ct_flight_cruise_speed(flight, distance);
    return (ct_course){flight->position, ct_vec3_scale(span, speed / distance), distance / speed};
}

ct_vec3 ct_flight_on_course(const ct_flight *flight, const ct_course *course, ct_vec3 *velocity) {
    *velocity = course->velocity;
    if (flight->skill->motion.tracking == CT_TRACKING_ALWAYS && course->time_ms > 0) {
        ct_vec3 moved = ct_vec3_sub(flight->destination, flight->aim);
        *velocity = ct_vec3_add_scaled(*velocity, moved, 1 / course->time_ms);
    }
    return ct_vec3_add_scaled(course->start, *velocity, flight->flown_ms);
}

ct_vec3 ct_flight_scatter(const ct_flight *flight, float radius) {
    const ct_skill_def *skill = flight->skill;
    if (skill->cluster.count < 2 && !skill->motion.scatter_single) return ct_vec3_of(0, 0, 0);
    float angle = 2 * CT_PI * ct_random_unit(flight->random);
    float reach = radius * ct_random_unit(flight->random);
    return ct_vec3_of(reach * ct_cos(angle), 0, reach * ct_sin(angle));
}
