/* The firing range, for free shots. Its caster's hand is at 0, 1, 0, and it has no target. */
#ifndef CT_TESTS_SKILL_FREE_SHOOTING_H
#define CT_TESTS_SKILL_FREE_SHOOTING_H

#include "support/firing_range.h"

/* A capsule of radius 0.5 from the ground up to 2 m. */
#define BODY ((ct_box){{-0.5f, 0, -0.5f}, {0.5f, 2, 0.5f}})

/* Of radius 0.1 and damage 10, with no wait before firing. A projectile flies at 20 m/s. */
static inline ct_skill_def free_skill(ct_shot_type type) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.shot = ct_shot_default(type);
    def.shot.damage = 10;
    return def;
}

static inline ct_skill_def channelled(ct_shot_type type) {
    ct_skill_def def = free_skill(type);
    def.hold = ct_hold_default(CT_HOLD_CHANNEL);
    return def;
}

static inline void open_in(ct_world_def world, const ct_skill_def *def) {
    range_open_in(world, def, ct_vec3_of(0, 0, 0));
    ct_actor_destroy(range.world, range.target);
    ct_actor_set_bounds(range.world, range.caster,
                        (ct_box){{-0.3f, 0.25f, -0.3f}, {0.3f, 1.25f, 0.3f}});
}

static inline void open_with(const ct_skill_def *def) {
    open_in((ct_world_def){0}, def);
}

static inline ct_actor stand_at(float x, float z) {
    return ct_actor_create(range.world, &(ct_actor_def){.position = {x, 0, z}, .bounds = BODY});
}

/* Along +Z, unless `def` says otherwise. */
static inline ct_attack shoot_as(ct_cast_def def) {
    if (!def.skill) def.skill = range.skill;
    def.caster = range.caster;
    const ct_attack attack = ct_cast(range.world, &def);
    assert_true(attack.id != 0);
    return attack;
}

static inline ct_attack shoot(void) {
    return shoot_as((ct_cast_def){0});
}

static inline const ct_event *nth(ct_event_type type, int index) {
    return &range_event(type, index)->event;
}

static inline int damage_count(ct_actor actor) {
    int count = 0;
    for (int i = 0; i < range.log_count; i++)
        count +=
            range.log[i].event.type == CT_EVENT_DAMAGE && range.log[i].event.target.id == actor.id;
    return count;
}

/* The solid side of each is where dot(normal, p) < offset. */
typedef struct planes {
    struct {
        ct_vec3 normal;
        float offset;
    } items[4];
    int count, calls, most_at_once;
} planes;

static inline void sweep_planes(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits,
                                int count) {
    planes *walls = user;
    walls->calls++;
    if (count > walls->most_at_once) walls->most_at_once = count;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < walls->count; k++) {
            const ct_vec3 normal = walls->items[k].normal;
            const float clear = walls->items[k].offset + sweeps[i].radius;
            const float before = ct_vec3_dot(normal, sweeps[i].from) - clear;
            const float after = ct_vec3_dot(normal, sweeps[i].to) - clear;
            if (after >= before || after > 0) continue;
            const float fraction = ct_max(before, 0) / (before - after);
            if (!hits[i].hit || fraction < hits[i].fraction)
                hits[i] = (ct_sweep_hit){true, fraction, normal};
        }
    }
}

static inline planes wall_at(float z) {
    return (planes){{{{0, 0, -1}, -z}}, .count = 1};
}

static inline void open_walled(const ct_skill_def *def, planes *walls) {
    open_in((ct_world_def){.level = {sweep_planes, .user = walls}}, def);
}

#endif
