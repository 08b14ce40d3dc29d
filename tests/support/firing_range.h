/* A world with one skill, a caster at the origin and a target, that logs every event. There is one
 * range at a time: opening another, or leaving the program, closes it. */
#ifndef CT_TESTS_FIRING_RANGE_H
#define CT_TESTS_FIRING_RANGE_H

#include "cantrip/actor.h"
#include "cantrip/cast.h"
#include "cantrip/draw.h"
#include "cantrip/effect.h"
#include "cantrip/skill.h"
#include "cantrip/world.h"

#include "support/check.h"

typedef struct logged_event {
    double time_ms;
    ct_event event;
} logged_event;

typedef struct firing_range {
    ct_world *world;
    const ct_skill *skill;
    ct_actor caster, target; /* points, with game ids 1 and 2 */
    logged_event *log;
    int log_count;
} firing_range;

extern firing_range range;

/* A flight time of 1,000 ms, and no wait before firing. */
ct_skill_def range_skill(ct_motion_type motion);
/* An effect that lasts `span_ms` and hands its frame to the host. It lives until exit. */
const ct_effect *range_effect(int span_ms, float speed);

void range_open(const ct_skill_def *skill, ct_vec3 target);
void range_open_in(ct_world_def world, const ct_skill_def *skill, ct_vec3 target);
void range_close(void);
ct_actor range_add_actor(ct_vec3 position);
void range_move(ct_actor actor, ct_vec3 position);

/* Casts, filling in the skill, the caster and, if `def` names nothing to cast at, the target. */
ct_attack range_cast(ct_cast_def def);
/* Opens a range, casts and steps by 0, which fires a range_skill at time 0. */
ct_attack range_fire(const ct_skill_def *skill, ct_vec3 target);
void range_step(double step_ms, int count);
/* Steps until no attack is left. */
void range_finish(double step_ms);

int range_count(ct_event_type type);
/* The event of a type that came `nth`, from 0. Fails the test if there is none. */
const logged_event *range_event(ct_event_type type, int nth);
/* The live shot with a serial number. Fails the test if there is none. */
ct_shot_info range_shot(uint32_t serial);
/* How many instances of a range_effect show, and the first of them, which is zero for none. */
int range_showing(const ct_effect *effect, ct_handover *first);

#endif
