/* Steps a pool of particles with a transform, and keeps what parents hand down to those. */
#include "effect/renderers/renderer.h"
#include "effect/sim/frame.h"
#include "effect/transform/job.h"

#include "effect/kernels/kernels.h"

#include <string.h>

enum { BLOCKS_AT_ONCE = 256 };
/* A particle lingers for a whole number of ticks, despite rounding. */
#define LINGER_SLACK_S 1e-4f

ct_handed ct_run_handed(const ct_system *system, const ct_run *run) {
    const ct_run_settings *settings = &run->settings;
    return (ct_handed){
        ct_transform_of(settings->origin, settings->rotation, ct_run_scale(system, run)), CT_WHITE,
        settings->fading};
}

void ct_system_view_runs(ct_system *system) {
    const ct_run_view *usual = NULL;
    bool is_even = true;
    for (int i = 0; i < system->runs.count; i++) {
        const ct_run *run = ct_run_at(system, i);
        ct_run_motion *motion = ct_run_motion_at(system, i);
        ct_run_view *view = &motion->view;
        if (run->head.life == CT_UNUSED) continue;
        view->step_s = run->head.purged        ? INFINITY
                       : run->head.step_ms < 0 ? CT_HELD
                                               : (float)run->head.step_ms / 1000;
        if (run->head.step_ms >= 0) {
            motion->before = view->handed.matrix;
            view->handed = ct_run_handed(system, run);
            if (view->has_stepped == 0) motion->before = view->handed.matrix;
            view->time_s = (float)(run->head.elapsed_ms / 1000);
            view->distance = ct_run_distance(run, ct_system_camera(system));
            view->scale = ct_run_scale(system, run);
            view->has_stepped = view->tint[0] = view->tint[1] = view->tint[2] = view->tint[3] = 1;
        }
        if (!usual) usual = view;
        is_even &= view->step_s == usual->step_s && view->scale == usual->scale;
    }
    system->usual_view = is_even ? usual : NULL;
}

ct_pose_job ct_pose_job_of(const ct_particles *pool) {
    const ct_system *system = pool->system;
    const ct_handed_rows runs = {system->motions.items, sizeof(ct_run_motion)};
    return (ct_pose_job){pool->element,
                         pool,
                         ct_system_camera(system),
                         runs,
                         system->usual_view,
                         pool->element->parent ? ct_particles_handed(ct_pool_above(pool)) : runs,
                         .own = ct_particles_handed(pool)};
}

static ct_transform *before_of(ct_handed *handed) {
    return (ct_transform *)(handed + 1);
}

ct_handed ct_plain_node_handed(const ct_particles *pool, int node) {
    const ct_particles *child = pool + 1;
    const ct_parent *head = &ct_node_at(pool, node)->head;
    const ct_space frame = ct_parent_frame(child, node, pool->element->ground_rule);
    const float scale =
        frame.scale * ct_run_scale(pool->system, ct_run_at(pool->system, head->run));
    ct_handed handed = {ct_transform_of(frame.origin, frame.rotation, scale),
                        .is_gone = head->life == CT_DEAD ? 1.0f : 0.0f};
    const ct_inherited taken = ct_parent_inherited(child, node);
    const float *color = taken.color;
    handed.color = (ct_color){ct_channel(color[0] * 255 + 0.5f), ct_channel(color[1] * 255 + 0.5f),
                              ct_channel(color[2] * 255 + 0.5f), ct_channel(color[3] * 255 + 0.5f)};
    return handed;
}

void ct_plain_nodes_hand_down(ct_particles *pool) {
    const ct_handed_rows rows = ct_particles_handed(pool);
    for (int i = 0; i < pool->nodes.count; i++) {
        const ct_parent *head = &ct_node_at(pool, i)->head;
        if (head->life != CT_ALIVE && head->life != CT_DEAD) continue;
        ct_handed *handed = ct_handed_at(rows, i);
        const ct_handed before = *handed;
        *handed = ct_plain_node_handed(pool, i);
        if (pool->element->hands_before)
            *before_of(handed) = before.is_gone < 0 ? handed->matrix : before.matrix;
    }
}

/* For whatever goes by a position, a rotation and one size. */
static ct_particle_pose pose_of(const ct_handed *handed, float effect_scale) {
    const ct_transform *matrix = &handed->matrix;
    const float lengths =
        ct_vec3_length(matrix->x) + ct_vec3_length(matrix->y) + ct_vec3_length(matrix->z);
    return (ct_particle_pose){matrix->origin, ct_matrix_rotation(matrix),
                              effect_scale != 0 ? lengths / 3 / effect_scale : 0, 0, handed->color};
}

static void wake_nodes(ct_particles *pool, unsigned char *blocks, int block_count) {
    const ct_element *element = pool->element;
    for (int place = 0; place < block_count * CT_BLOCK; place++) {
        unsigned char *block =
            blocks + (size_t)(place / CT_BLOCK) * (size_t)element->layout.block_size;
        const ct_slot slot = ct_block_slot(pool, block, place % CT_BLOCK);
        if (!ct_slot_is_taken(slot)) continue;
        ct_node *node = ct_slot_node(pool, slot);
        const ct_run *run = ct_run_at(pool->system, node->head.run);
        const ct_parent *parent =
            element->goes_by_run ? &run->head : ct_group_parent(pool, node->group);
        const double step_ms = parent->awake ? ct_children_step_ms(parent, run) : CT_HELD;
        if (!node->newborn) node->head.step_ms = step_ms;
        if (node->head.step_ms < 0) continue;
        node->head.elapsed_ms += node->head.step_ms;
        if (element->keeps_pose) {
            node->pose = pose_of(ct_node_part(node, element->handed_offset),
                                 ct_run_scale(pool->system, run));
            ct_node_follow(pool, node);
        }
        node->newborn = false;
    }
}

/* It dies, or lingers. Its children still get the part of the step that it lived. */
static void end(ct_particles *pool, ct_slot slot) {
    const ct_element *element = pool->element;
    const float age_s = *ct_slot_floats(slot, CT_AGE), linger_s = element->transform->linger_s;
    const bool is_purged = age_s == INFINITY;
    ct_node *node = element->has_nodes ? ct_slot_node(pool, slot) : NULL;
    if (node) ((ct_handed *)ct_node_part(node, element->handed_offset))->is_gone = 1;
    if (linger_s > 0) {
        float *ended_s = ct_slot_floats(slot, CT_ENDED_AT);
        if (!is_purged) *ended_s = ct_min(*ended_s, age_s);
        if (age_s - *ended_s <= linger_s + LINGER_SLACK_S) return;
    }
    const bool dies_midway =
        element->transform->tick_rate == 0 && linger_s == 0 && !element->def->ageless;
    const float unlived_s =
        dies_midway ? ct_max(age_s - ct_slot_number(slot, CT_LIFE, element->life_s), 0) : 0;
    const double step_ms = node ? node->head.step_ms - 1000.0 * unlived_s : 0;
    ct_particle_kill(pool, slot, is_purged);
    if (node && !is_purged) node->head.step_ms = step_ms > 0 ? step_ms : 0;
}

void ct_transforms_update(ct_particles *pool) {
    const ct_element *element = pool->element;
    const ct_kernels *kernels = pool->system->scope->kernels;
    const ct_pose_job job = ct_pose_job_of(pool);
    const ct_step_job plain_job = ct_step_job_of(pool, pool->is_even);
    const size_t size = (size_t)element->layout.block_size;
    ct_death endings[BLOCKS_AT_ONCE];
    for (int block = 0, last = ct_particles_block_count(pool), count; block < last;
         block += count) {
        count = ct_particles_stretch(pool, block,
                                     last - block > BLOCKS_AT_ONCE ? block + BLOCKS_AT_ONCE : last);
        unsigned char *blocks = ct_particles_block(pool, block);
        if (!element->goes_by_run) kernels->step(&plain_job, blocks, count, NULL);
        const int found = kernels->advance(&job, blocks, count, endings);
        if (element->wakes_nodes) wake_nodes(pool, blocks, count);
        for (const ct_death *ending = endings; ending < endings + found; ending++) {
            for (int lane = 0, left = ending->lanes; left != 0; lane++, left >>= 1) {
                if (left & 1) end(pool, ct_block_slot(pool, blocks + ending->block * size, lane));
            }
        }
    }
    if (pool->counts.alive < pool->counts.used) ct_particles_tidy(pool);
}

static void shift_vector(ct_slot slot, ct_attribute attribute, int first, ct_vec3 by) {
    if (!ct_layout_has(slot.layout, attribute) || first == CT_ABSENT) return;
    float *at = ct_slot_floats(slot, attribute) + first * CT_BLOCK;
    at[0] += by.x, at[CT_BLOCK] += by.y, at[2 * CT_BLOCK] += by.z;
}

void ct_transforms_shift(ct_particles *pool, ct_vec3 by) {
    const ct_element *element = pool->element;
    for (int i = 0; element->handed_offset && i < pool->nodes.count; i++) {
        ct_node *node = ct_node_at(pool, i);
        ct_handed *handed = ct_node_part(node, element->handed_offset);
        handed->matrix.origin = ct_vec3_add(handed->matrix.origin, by);
        if (element->hands_before)
            before_of(handed)->origin = ct_vec3_add(before_of(handed)->origin, by);
        if (element->transform && element->keeps_pose)
            node->pose.position = ct_vec3_add(node->pose.position, by);
    }
    for (int place = 0; element->transform && place < pool->counts.used; place++) {
        shift_vector(ct_particles_slot(pool, place), CT_PARENT_ORIGIN, 0, by);
        shift_vector(ct_particles_slot(pool, place), CT_STATE, element->transform->last_world, by);
    }
}
