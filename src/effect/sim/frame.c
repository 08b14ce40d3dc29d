#include "effect/sim/frame.h"

static const ct_particles *pool_above(const ct_particles *pool) {
    return &pool->system->pools[pool->element->parent->index];
}

static ct_space run_frame(const ct_particles *pool, int index, int ground_rule) {
    const ct_run *run = ct_run_at(pool->system, index);
    ct_space frame = {run->settings.origin, 1, run->settings.rotation};
    ct_run_match_ground(pool->system, run, ground_rule, &frame);
    return frame;
}

static float inherited_size(const ct_particles *pool, int group) {
    const ct_element *element = pool->element;
    if (!element->parent || element->inherit.size != CT_INHERIT_ALWAYS) return 1;
    const ct_node *node = ct_node_at(pool_above(pool), group);
    return node->pose.size * inherited_size(pool_above(pool), node->group);
}

static ct_vec3 origin_of(const ct_element *element, const ct_space *space, const ct_node *node) {
    ct_vec3 at = node->pose.position;
    if (element->def->size_moves && element->is_local) at = ct_vec3_scale(at, node->pose.size);
    return ct_space_point(element, space, at);
}

ct_space ct_parent_frame(const ct_particles *pool, int group, int ground_rule) {
    if (!pool->element->parent) return run_frame(pool, group, ground_rule);
    const ct_particles *above = pool_above(pool);
    const ct_node *node = ct_node_at(above, group);
    ct_space space = ct_group_space(above, node->group, ground_rule);
    return (ct_space){origin_of(above->element, &space, node),
                      node->pose.size * inherited_size(above, node->group),
                      ct_quat_mul(space.rotation, ct_pose_rotation(&node->pose))};
}

ct_vec3 ct_parent_origin(const ct_particles *pool, int group) {
    int rule = pool->element->ground_rule;
    if (!pool->element->parent) return run_frame(pool, group, rule).origin;
    const ct_particles *above = pool_above(pool);
    const ct_node *node = ct_node_at(above, group);
    ct_space space = ct_group_space(above, node->group, rule);
    return origin_of(above->element, &space, node);
}

ct_space ct_group_space(const ct_particles *pool, int group, int ground_rule) {
    const ct_element *element = pool->element;
    bool turns = element->inherit.rotation == CT_INHERIT_ALWAYS;
    ct_space space = {.rotation = ct_quat_identity()};
    if (element->is_local || turns) space = ct_parent_frame(pool, group, ground_rule);
    if (!element->is_local) return (ct_space){ct_group_at(pool, group)->anchor, 1, space.rotation};
    if (!turns) space.rotation = ct_quat_identity();
    if (element->inherit.scale != CT_INHERIT_ALWAYS) space.scale = 1;
    const ct_system *system = pool->system;
    space.scale *= ct_run_scale(system, ct_run_at(system, ct_group_parent(pool, group)->run));
    return space;
}

ct_inherited ct_parent_inherited(const ct_particles *pool, int group) {
    if (!pool->element->parent) return (ct_inherited){1, {1, 1, 1, 1}};
    const ct_node *node = ct_node_at(pool_above(pool), group);
    const ct_color color = node->pose.color;
    ct_inherited inherited = ct_group_inherited(pool_above(pool), node->group);
    inherited.size *= node->pose.size;
    inherited.color[0] *= (float)color.r / 255, inherited.color[1] *= (float)color.g / 255;
    inherited.color[2] *= (float)color.b / 255, inherited.color[3] *= (float)color.a / 255;
    return inherited;
}

ct_inherited ct_group_inherited(const ct_particles *pool, int group) {
    const ct_inherit_def *inherit = &pool->element->inherit;
    ct_inherited inherited = ct_parent_inherited(pool, group);
    if (inherit->size != CT_INHERIT_ALWAYS) inherited.size = 1;
    if (inherit->color != CT_INHERIT_ALWAYS)
        inherited.color[0] = inherited.color[1] = inherited.color[2] = 1;
    if (inherit->alpha < CT_INHERIT_ALWAYS) inherited.color[3] = 1;
    return inherited;
}
