/* Where a group's particles are in the world, and what they inherit. It is worked out from the
 * run down whenever it is needed, so that nothing lags when a game moves an instance. */
#ifndef CT_EFFECT_SIM_FRAME_H
#define CT_EFFECT_SIM_FRAME_H

#include "effect/sim/particles.h"

typedef struct ct_space {
    ct_vec3 origin;
    float scale;
    ct_quat rotation;
} ct_space;

/* The size and colour that a parent hands down, or that a group takes; without the effect's. */
typedef struct ct_inherited {
    float size;
    float color[4]; /* factors */
} ct_inherited;

static inline float ct_run_scale(const ct_system *system, const ct_run *run) {
    return system->effect->def.scale * run->settings.scale;
}

static inline ct_quat ct_pose_rotation(const ct_particle_pose *pose) {
    if (pose->roll == 0) return pose->rotation;
    return ct_quat_mul(pose->rotation, ct_quat_from_axis(ct_vec3_of(0, 0, 1), pose->roll));
}

static inline ct_vec3 ct_space_point_in(const ct_space *frame, ct_vec3 point) {
    if (point.x == 0 && point.y == 0 && point.z == 0) return frame->origin;
    return ct_vec3_add_scaled(frame->origin, ct_quat_rotate(frame->rotation, point), frame->scale);
}

/* Matches the frame of a run to the ground; true if it lies on it. */
static inline bool ct_run_match_ground(const ct_system *system, const ct_run *run, int rule,
                                       ct_space *frame) {
    return rule != 0 && ct_ground_match(ct_array_at(&system->ground, run->head.run), rule,
                                        &frame->origin, &frame->rotation);
}

/* The frame of a group's parent; its scale is the parent's size, without the effect's scale.
 * `ground_rule` is the element's, or 0 to ignore the ground. */
ct_space ct_parent_frame(const ct_particles *pool, int group, int ground_rule);
/* Only that frame's origin. */
ct_vec3 ct_parent_origin(const ct_particles *pool, int group);
ct_inherited ct_parent_inherited(const ct_particles *pool, int group);

/* Takes the positions of a group's particles to the world. For those left in the world the
 * rotation turns only their orientation. */
ct_space ct_group_space(const ct_particles *pool, int group, int ground_rule);
/* What they take always. */
ct_inherited ct_group_inherited(const ct_particles *pool, int group);

static inline ct_vec3 ct_space_point(const ct_element *element, const ct_space *space,
                                     ct_vec3 point) {
    return element->is_local ? ct_space_point_in(space, point) : ct_vec3_add(space->origin, point);
}

#endif
