/* Where a group's particles are in the world, and what they inherit. It is worked out from the
 * run down whenever it is needed, so that nothing lags when a game moves an instance. The top two
 * levels, which hold nearly all particles, are inline. */
#ifndef CT_EFFECT_SIM_FRAME_H
#define CT_EFFECT_SIM_FRAME_H

#include "base/inline.h"
#include "base/quaternion.h"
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

/* ct_group_space and ct_group_inherited, out of line. */
void ct_deep_group_space(const ct_particles *pool, int group, int ground_rule, ct_space *space);
void ct_deep_group_inherited(const ct_particles *pool, int group, ct_inherited *inherited);

static inline float ct_run_scale(const ct_system *system, const ct_run *run) {
    return system->effect->def.scale * run->settings.scale;
}

CT_ALWAYS_INLINE ct_quat ct_pose_rotation(const ct_particle_pose *pose) {
    if (pose->roll == 0) return pose->rotation;
    return ct_quat_product(pose->rotation, ct_quat_from_axis(ct_vec3_of(0, 0, 1), pose->roll));
}

/* A position of one of the element's particles, in the world. */
CT_ALWAYS_INLINE ct_vec3 ct_space_point(const ct_element *element, const ct_space *space,
                                        ct_vec3 point) {
    if (!element->is_local) return ct_vec3_add(space->origin, point);
    if (point.x == 0 && point.y == 0 && point.z == 0) return space->origin;
    return ct_vec3_add_scaled(space->origin, ct_quat_rotate(space->rotation, point), space->scale);
}

static inline const ct_particles *ct_pool_above(const ct_particles *pool) {
    return &pool->system->pools[pool->element->parent->index];
}

CT_ALWAYS_INLINE ct_space ct_run_frame(const ct_system *system, int run, int ground_rule) {
    const ct_run_settings *settings = &ct_run_at(system, run)->settings;
    ct_space frame = {settings->origin, 1, settings->rotation};
    if (ground_rule != 0)
        ct_ground_match(ct_array_at(&system->ground, run), ground_rule, &frame.origin,
                        &frame.rotation);
    return frame;
}

/* The space of a group of that run, given its parent's frame. */
CT_ALWAYS_INLINE ct_space ct_space_below(const ct_particles *pool, int group, int run,
                                         ct_space frame) {
    const ct_element *element = pool->element;
    if (element->inherit.rotation != CT_INHERIT_ALWAYS) frame.rotation = ct_quat_identity();
    if (!element->is_local) return (ct_space){ct_group_at(pool, group)->anchor, 1, frame.rotation};
    if (element->inherit.scale != CT_INHERIT_ALWAYS) frame.scale = 1;
    frame.scale *= ct_run_scale(pool->system, ct_run_at(pool->system, run));
    return frame;
}

/* The space that a node of `above` is in. */
CT_ALWAYS_INLINE ct_space ct_node_space(const ct_particles *above, const ct_node *node,
                                        int ground_rule) {
    if (!above->element->parent) {
        return ct_space_below(above, node->group, node->group,
                              ct_run_frame(above->system, node->group, ground_rule));
    }
    ct_space space;
    ct_deep_group_space(above, node->group, ground_rule, &space);
    return space;
}

CT_ALWAYS_INLINE ct_vec3 ct_node_origin(const ct_element *element, const ct_space *space,
                                        const ct_node *node) {
    ct_vec3 at = node->pose.position;
    if (element->def->size_moves && element->is_local) at = ct_vec3_scale(at, node->pose.size);
    return ct_space_point(element, space, at);
}

CT_ALWAYS_INLINE ct_inherited ct_parent_inherited(const ct_particles *pool, int group) {
    if (!pool->element->parent) return (ct_inherited){1, {1, 1, 1, 1}};
    const ct_particles *above = ct_pool_above(pool);
    const ct_node *node = ct_node_at(above, group);
    const ct_color color = node->pose.color;
    ct_inherited own = {
        node->pose.size,
        {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255}};
    if (!above->element->parent) return own;
    ct_inherited taken;
    ct_deep_group_inherited(above, node->group, &taken);
    own.size *= taken.size;
    for (int i = 0; i < 4; i++) own.color[i] *= taken.color[i];
    return own;
}

/* What a group's particles take always. */
CT_ALWAYS_INLINE ct_inherited ct_group_inherited(const ct_particles *pool, int group) {
    const ct_inherit_def *inherit = &pool->element->inherit;
    ct_inherited inherited = ct_parent_inherited(pool, group);
    if (inherit->size != CT_INHERIT_ALWAYS) inherited.size = 1;
    if (inherit->color != CT_INHERIT_ALWAYS)
        inherited.color[0] = inherited.color[1] = inherited.color[2] = 1;
    if (inherit->alpha < CT_INHERIT_ALWAYS) inherited.color[3] = 1;
    return inherited;
}

/* The frame of a group's parent; its scale is the parent's size, without the effect's scale.
 * `ground_rule` is the element's, or 0 to ignore the ground. */
CT_ALWAYS_INLINE ct_space ct_parent_frame(const ct_particles *pool, int group, int ground_rule) {
    if (!pool->element->parent) return ct_run_frame(pool->system, group, ground_rule);
    const ct_particles *above = ct_pool_above(pool);
    const ct_node *node = ct_node_at(above, group);
    const ct_space space = ct_node_space(above, node, ground_rule);
    return (ct_space){ct_node_origin(above->element, &space, node),
                      ct_parent_inherited(pool, group).size,
                      ct_quat_product(space.rotation, ct_pose_rotation(&node->pose))};
}

/* Only that frame's origin. */
CT_ALWAYS_INLINE ct_vec3 ct_parent_origin(const ct_particles *pool, int group) {
    const int rule = pool->element->ground_rule;
    if (!pool->element->parent) return ct_run_frame(pool->system, group, rule).origin;
    const ct_particles *above = ct_pool_above(pool);
    const ct_node *node = ct_node_at(above, group);
    const ct_space space = ct_node_space(above, node, rule);
    return ct_node_origin(above->element, &space, node);
}

/* Takes the positions of a group's particles to the world. For those left in the world the
 * rotation turns only their orientation. */
CT_ALWAYS_INLINE ct_space ct_group_space(const ct_particles *pool, int group, int ground_rule) {
    const ct_element *element = pool->element;
    if (!element->is_local && element->inherit.rotation != CT_INHERIT_ALWAYS)
        return (ct_space){ct_group_at(pool, group)->anchor, 1, ct_quat_identity()};
    const int run = element->parent ? ct_node_at(ct_pool_above(pool), group)->head.run : group;
    return ct_space_below(pool, group, run, ct_parent_frame(pool, group, ground_rule));
}

#endif
