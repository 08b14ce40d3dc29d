#include "effect/sim/particle.h"

#include "effect/kernels/kernels.h"

static ct_transform transform_of(const ct_space *frame) {
    const ct_quat turn = frame->rotation;
    const float k = frame->scale;
    if (turn.w == 1 && fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) == 0)
        return (ct_transform){{k, 0, 0}, {0, k, 0}, {0, 0, k}, frame->origin};
    return ct_transform_of(frame->origin, turn, k);
}

static uint8_t inherited_level(uint8_t level, float factor) {
    return factor == 1 ? level : ct_channel((float)level * factor + 1e-3f);
}

static void add_offset(ct_particle_pose *pose, const ct_renderer_def *def) {
    ct_quat turn = ct_pose_rotation(pose);
    pose->position =
        ct_vec3_add_scaled(pose->position, ct_quat_rotate(turn, def->offset), pose->size);
    pose->rotation = ct_quat_mul(turn, ct_quat_unit(def->rotation));
    pose->roll = 0;
}

void ct_particle_place(ct_particle *particle, int ground_rule) {
    const ct_element *element = particle->element;
    const ct_system *system = particle->pool->system;
    const ct_inherit_def *inherit = &element->inherit;
    ct_particle_pose *pose = &particle->pose;
    *pose = particle->node->pose;
    ct_space space = ct_group_space(particle->pool, particle->node->group, ground_rule);
    float size = inherit->absolute_size ? 1 : ct_run_scale(system, particle->run);
    if (element->parent) {
        ct_inherited taken = ct_group_inherited(particle->pool, particle->node->group);
        size *= taken.size;
        const ct_color own = pose->color;
        pose->color = (ct_color){
            inherited_level(own.r, taken.color[0]), inherited_level(own.g, taken.color[1]),
            inherited_level(own.b, taken.color[2]), inherited_level(own.a, taken.color[3])};
    }
    /* Where its size does not go with the scale of its space, it has a space to itself. */
    if (!element->is_local || size != space.scale) {
        space = (ct_space){ct_space_point(element, &space, pose->position), size, space.rotation};
        pose->position = ct_vec3_of(0, 0, 0);
    }
    if (element->has_offset) add_offset(pose, particle->def);
    particle->to_world = transform_of(&space);
    particle->world_rotation = space.rotation;
    particle->scale = space.scale;
    particle->alpha = ct_run_alpha(system->effect, particle->run, particle->camera);
    particle->grounded =
        ground_rule != 0 && ct_ground_holds(ct_array_at(&system->ground, particle->node->head.run),
                                            ground_rule, particle->run->settings.origin);
}

ct_vec3 ct_particle_direction(const ct_particle *particle) {
    ct_vec3 forward = ct_quat_rotate(particle->pose.rotation, ct_vec3_of(0, 0, 1));
    return ct_quat_rotate(particle->world_rotation, forward);
}

static ct_transform with_size(const ct_particle *particle, float size) {
    ct_transform local =
        ct_transform_of(particle->pose.position, ct_pose_rotation(&particle->pose), size);
    return ct_transform_mul(&particle->to_world, &local);
}

ct_transform ct_particle_transform(const ct_particle *particle) {
    return with_size(particle, 1);
}

ct_transform ct_particle_sized_transform(const ct_particle *particle) {
    return with_size(particle, particle->pose.size);
}

ct_cell ct_particle_cell(const ct_particle *particle) {
    const ct_array *shared = &particle->pool->flipbooks;
    const ct_flipbook *book = shared->item_size > 0 ? ct_array_at(shared, particle->node->group)
                                                    : &particle->node->flipbook;
    return ct_cell_at(&particle->element->def->material, book->u, book->v);
}

bool ct_particle_billboard(const ct_particle *particle, float roll, float depth_offset,
                           ct_billboard *billboard) {
    const ct_camera *camera = particle->camera;
    ct_vec3 center = ct_particle_position(particle);
    float size = 1;
    if (!camera->on_screen) {
        ct_vec3 from_eye = ct_vec3_sub(center, camera->eye);
        float depth = ct_vec3_dot(from_eye, camera->forward);
        if (!(depth >= camera->near_plane && depth <= camera->far_plane)) return false;
        if (depth_offset != 0) {
            float nearest = camera->near_plane * CT_NEAREST_SPRITE;
            size = ct_clamp(depth - depth_offset * particle->scale, nearest, camera->far_plane) /
                   depth;
            center = ct_vec3_add_scaled(camera->eye, from_eye, size);
        }
    }
    float cosine = ct_cos(roll) * size;
    float sine = ct_sin(roll) * size;
    *billboard = (ct_billboard){
        center, ct_vec3_add_scaled(ct_vec3_scale(camera->right, cosine), camera->up, sine),
        ct_vec3_add_scaled(ct_vec3_scale(camera->up, cosine), camera->right, -sine)};
    return true;
}

float ct_particle_number(const ct_particle *particle, const ct_number *number) {
    const ct_parent *head = &particle->node->head;
    return ct_number_at(number, ct_run_parameters(particle->pool->system, head->run), head->seed,
                        (float)(head->elapsed_ms / 1000), particle->element->per_life);
}

ct_run *ct_nested_run(const ct_particle *particle, int nested) {
    int index = ct_node_nested(particle->pool, particle->node)[nested];
    return index == CT_NO_INDEX ? NULL : ct_run_at(particle->pool->nested[nested], index);
}

void ct_nested_stop(const ct_particle *particle, int nested) {
    int32_t *index = ct_node_nested(particle->pool, particle->node) + nested;
    if (*index != CT_NO_INDEX) ct_system_stop(particle->pool->nested[nested], *index);
    *index = CT_NO_INDEX;
}

ct_run *ct_nested_start(const ct_particle *particle, int nested, uint32_t seed) {
    ct_particles *pool = particle->pool;
    if (!pool->nested || !pool->nested[nested]) return NULL;
    ct_nested_stop(particle, nested);
    ct_node_nested(pool, particle->node)[nested] =
        ct_system_start(pool->nested[nested], seed, particle->run->instance);
    ct_run *run = ct_nested_run(particle, nested);
    if (run) run->host = ct_node_index(pool, particle->node);
    return run;
}

void ct_nested_step(const ct_particle *particle, ct_run *run, float step_ms) {
    const ct_run *outer = particle->run;
    run->due_ms = step_ms;
    run->share = ct_element_share_left(particle->element, outer->share);
    run->warming = outer->warming;
    run->settings.fading |= outer->settings.fading;
    run->settings.emission_stopped = outer->settings.emission_stopped;
    run->settings.far = ct_run_is_far(outer, particle->element, particle->camera);
    run->settings.thins_by_distance = outer->settings.thins_by_distance;
    run->settings.jumped = outer->settings.jumped;
}
