/* Moves a pool's particles through a step: nodes one at a time, before and after the kernels. */
#include "base/tasks.h"
#include "effect/modules/module.h"
#include "effect/renderers/renderer.h"

#include <string.h>

enum { MOST_SPLIT_STEPS = 256, FEWEST_IN_TASK = CT_FEWEST_TO_SHARE / 4 };

static void read_pose(const ct_particles *pool, ct_node *node, ct_slot slot) {
    const ct_element *element = pool->element;
    const ct_layout *layout = slot.layout;
    ct_particle_pose *pose = &node->pose;
    pose->position = ct_slot_vec3(slot, CT_POSITION);
    pose->rotation = ct_slot_rotation(slot);
    pose->size =
        ct_slot_number(slot, CT_SIZE, element->size.min) + ct_slot_number(slot, CT_SIZE_NOISE, 0);
    pose->roll = ct_slot_number(slot, CT_ROLL, element->roll.min);
    memcpy(&pose->color,
           ct_layout_has(layout, CT_COLOR) ? ct_slot_color(slot) : &element->color.min,
           sizeof pose->color);
    if (!element->changes_with_age) return;

    float age_s = ct_max(*ct_slot_floats(slot, CT_AGE), 0), factors[4];
    float per_life =
        ct_layout_has(layout, CT_LIFE) ? 1 / *ct_slot_floats(slot, CT_LIFE) : element->per_life;
    if (!ct_element_sums_roll(element))
        pose->roll += ct_slot_number(slot, CT_ROLL_SPEED, 0) * age_s;
    ct_ramp_at(&element->size.curve, age_s, per_life, 1, factors);
    pose->size *= factors[0] *
                  ct_number_factor(&element->size, ct_run_parameters(pool->system, node->head.run));
    if (!element->color.has_gradient) return;
    ct_ramp_at(&element->color.gradient, age_s, per_life, 4, factors);
    const ct_color own = pose->color;
    pose->color =
        (ct_color){ct_channel((float)own.r * factors[0]), ct_channel((float)own.g * factors[1]),
                   ct_channel((float)own.b * factors[2]), ct_channel((float)own.a * factors[3])};
}

void ct_node_start(ct_particles *pool, ct_node *node) {
    const ct_element *element = pool->element;
    const ct_material_def *material = &element->def->material;
    for (int i = 0; i < element->node_operation_count; i++) {
        const ct_operation *op = element->node_operations[i];
        if (op->kind->start) op->kind->start(op, element, node);
    }
    if (element->has_frames && material->flipbook.random_start) {
        int frame = (int)ct_random_below(&node->random, (uint32_t)ct_flipbook_frames(material));
        ct_flipbook_show(&node->flipbook, material, frame);
    }
    if (!element->renderer->start) return;
    ct_particle particle;
    ct_particle_view(&particle, pool, node, ct_system_camera(pool->system));
    element->renderer->start(&particle);
}

/* All that comes before the kernels. */
static inline void advance(ct_tick *tick) {
    const ct_element *element = tick->pool->element;
    ct_node *node = tick->node;
    if (element->renderer->age) {
        ct_particle particle;
        ct_particle_open(&particle, tick->pool, node, ct_system_camera(tick->pool->system));
        if (element->ages_in_place) ct_particle_place(&particle, element->ground_rule);
        element->renderer->age(&particle, (float)tick->step_ms);
    }
    tick->awake = true;
    tick->restarted = false;
    tick->keyframe = CT_NO_INDEX;
    node->head.elapsed_ms += tick->step_ms;
    for (int i = 0; i < element->node_operation_count; i++) {
        const ct_operation *op = element->node_operations[i];
        if (op->kind->advance) op->kind->advance(op, tick);
    }
    node->head.step_ms = tick->step_ms;
    node->head.awake = tick->awake;
    node->head.restarted = tick->restarted;
}

static inline void place(ct_particles *pool, ct_node *node, ct_slot slot) {
    const ct_element *element = pool->element;
    node->shown = node->keyframe != CT_NO_INDEX;
    if (element->keeps_pose) read_pose(pool, node, slot);
    for (int i = 0; i < element->node_operation_count; i++) {
        const ct_operation *op = element->node_operations[i];
        if (op->kind->place) op->kind->place(op, pool, node, slot);
    }
    if (ct_layout_has(slot.layout, CT_SHOWN)) *ct_slot_floats(slot, CT_SHOWN) = node->shown;
}

static void tell_renderer(ct_particles *pool, ct_node *node) {
    const ct_renderer_kind *renderer = pool->element->renderer;
    ct_particle particle;
    ct_particle_view(&particle, pool, node, ct_system_camera(pool->system));
    if (node->head.restarted && renderer->end_loop) renderer->end_loop(&particle);
    if (!node->head.awake && renderer->sleep) renderer->sleep(&particle);
    if (!node->head.awake || !renderer->update) return;
    if (renderer->updates_when_far || !ct_run_is_far(particle.run, pool->element, particle.camera))
        renderer->update(&particle, (float)node->head.step_ms);
}

/* All that comes after them. */
static inline void finish(ct_particles *pool, ct_node *node, ct_slot slot) {
    const ct_element *element = pool->element;
    place(pool, node, slot);
    if (node->head.awake) node->age_ms += node->head.step_ms;
    if (element->has_frames && pool->flipbooks.item_size == 0) {
        if (node->head.restarted) ct_flipbook_loop(&node->flipbook, &element->def->material);
        if (node->head.awake)
            ct_flipbook_advance(&node->flipbook, &element->def->material,
                                (float)node->head.step_ms);
    }
    if (element->renderer->update) tell_renderer(pool, node);
}

/* Plays all but the last part of a step that is too long for the renderer. Only keyframes move the
 * particle meanwhile. */
static void split_step(ct_tick *tick) {
    double longest_ms = tick->pool->element->longest_step_ms, left_ms = tick->step_ms;
    for (int i = 0; left_ms > longest_ms && i < MOST_SPLIT_STEPS && !tick->ended; i++) {
        tick->step_ms = longest_ms;
        advance(tick);
        if (tick->keyframe != CT_NO_INDEX) ct_tick_operate_now(tick);
        finish(tick->pool, tick->node, tick->slot);
        left_ms -= longest_ms;
    }
    tick->step_ms = left_ms;
}

static double step_of(const ct_particles *pool, const ct_node *node) {
    const ct_parent *parent = ct_group_parent(pool, node->group);
    if (parent->life == CT_DEAD) return ct_run_at(pool->system, parent->run)->head.step_ms;
    return parent->awake ? parent->step_ms : CT_HELD;
}

static void note_keyframe(ct_clocks *clocks, int place, const ct_tick *tick) {
    clocks->keyframe[place] = (float)tick->keyframe;
    clocks->in_keyframe[place] = tick->clock;
    for (int i = clocks->keyframe_count - 1; i >= 0; i--) {
        if (clocks->keyframes[i] == tick->keyframe) return;
    }
    clocks->keyframes[clocks->keyframe_count++] = (int16_t)tick->keyframe;
}

/* Returns the node if it is to be finished after the kernels. */
static inline ct_node *begin(ct_particles *pool, ct_slot slot, ct_clocks *clocks, int place) {
    ct_node *node = ct_slot_node(pool, slot);
    double whole_ms = step_of(pool, node);
    ct_tick tick = {pool, node, slot, .step_ms = node->newborn ? node->head.step_ms : whole_ms};
    if (node->newborn) {
        if (pool->element->keeps_pose) read_pose(pool, node, slot);
        node->newborn = false;
        ct_node_start(pool, node);
    }
    if (tick.step_ms < 0) {
        node->head.step_ms = CT_HELD;
        node->head.restarted = false;
        return NULL;
    }
    if (pool->element->longest_step_ms > 0) split_step(&tick);
    advance(&tick);
    if (tick.ended) {
        ct_particle_kill(pool, slot, false);
        return NULL;
    }
    if (tick.awake) clocks->step_s[place] = (float)whole_ms / 1000;
    if (tick.keyframe != CT_NO_INDEX) note_keyframe(clocks, place, &tick);
    return node;
}

static void update_chunk(ct_particles *pool, const ct_step_job *job, unsigned char *blocks,
                         int count) {
    const ct_element *element = pool->element;
    const size_t size = (size_t)element->layout.block_size;
    ct_clocks clocks;
    ct_node *nodes[CT_CHUNK];
    clocks.keyframe_count = 0;
    for (int place = 0; place < count * CT_BLOCK; place++) {
        ct_slot slot =
            ct_block_slot(pool, blocks + (size_t)(place / CT_BLOCK) * size, place % CT_BLOCK);
        clocks.step_s[place] = CT_HELD;
        clocks.keyframe[place] = CT_NO_INDEX;
        clocks.in_keyframe[place] = (ct_keyframe_clock){0};
        nodes[place] = ct_slot_is_taken(slot) ? begin(pool, slot, &clocks, place) : NULL;
    }
    if (!element->flight.is_still) pool->system->scope->kernels->step(job, blocks, count, &clocks);
    for (int place = 0; place < count * CT_BLOCK; place++) {
        ct_slot slot =
            ct_block_slot(pool, blocks + (size_t)(place / CT_BLOCK) * size, place % CT_BLOCK);
        if (nodes[place]) finish(pool, nodes[place], slot);
        if (element->gives_out && !pool->has_news && ct_slot_is_taken(slot)) {
            const void *state = ct_node_part(ct_slot_node(pool, slot), element->state_offset);
            pool->has_news = !element->renderer->has_news || element->renderer->has_news(state);
        }
    }
}

static void update_blocks(ct_particles *pool, int block, int end) {
    const ct_step_job job = ct_step_job_of(pool, pool->is_even);
    const bool has_nodes = pool->element->has_nodes;
    for (int count; block < end; block += count) {
        count = ct_particles_stretch(
            pool, block,
            has_nodes && end - block > CT_CHUNK_BLOCKS ? block + CT_CHUNK_BLOCKS : end);
        if (has_nodes) {
            update_chunk(pool, &job, ct_particles_block(pool, block), count);
        } else {
            pool->system->scope->kernels->step(&job, ct_particles_block(pool, block), count, NULL);
        }
    }
}

static void update_share(void *pool, ct_share share) {
    update_blocks(pool, share.first, share.end);
}

void ct_particles_update(ct_particles *pool) {
    const ct_element *element = pool->element;
    if (pool->counts.alive == 0 || (element->flight.is_still && !element->has_nodes)) return;
    int blocks = ct_particles_block_count(pool);
    if (pool->system->top->may_share && !element->has_nodes &&
        pool->counts.alive >= CT_FEWEST_TO_SHARE) {
        int tasks = pool->counts.alive / FEWEST_IN_TASK;
        ct_share_out(pool->system->scope->stage, blocks,
                     tasks < CT_MOST_TASKS ? tasks : CT_MOST_TASKS, update_share, pool);
    } else {
        update_blocks(pool, 0, blocks);
    }
}

void ct_particles_place_late(ct_particles *pool) {
    for (int i = 0; i < pool->counts.used; i++) {
        ct_slot slot = ct_particles_slot(pool, i);
        if (ct_slot_is_taken(slot)) place(pool, ct_slot_node(pool, slot), slot);
    }
}
