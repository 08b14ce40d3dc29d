/* Moves a pool's particles through a step: nodes one at a time, before and after the kernels. */
#include "base/tasks.h"
#include "effect/modules/keyframes_state.h"
#include "effect/modules/module.h"
#include "effect/renderers/renderer.h"
#include "effect/transform/job.h"

#include <string.h>

enum { FETCH_AHEAD = 6 }; /* nodes */
enum { MOST_SPLIT_STEPS = 256, FEWEST_IN_TASK = CT_FEWEST_TO_SHARE / 4 };

static inline void read_stored_pose(const ct_element *element, ct_node *node, ct_slot slot) {
    const ct_layout *layout = slot.layout;
    ct_particle_pose *pose = &node->pose;
    pose->position = ct_slot_vec3(slot, CT_POSITION);
    pose->rotation =
        ct_layout_has(layout, CT_ROTATION) ? ct_slot_rotation(slot) : element->orientation;
    pose->size =
        ct_slot_number(slot, CT_SIZE, element->size.min) + ct_slot_number(slot, CT_SIZE_NOISE, 0);
    pose->roll = ct_slot_number(slot, CT_ROLL, element->roll.min);
    memcpy(&pose->color,
           ct_layout_has(layout, CT_COLOR) ? ct_slot_color(slot) : &element->color.min,
           sizeof pose->color);
}

static void age_pose(const ct_particles *pool, ct_node *node, ct_slot slot) {
    const ct_element *element = pool->element;
    const ct_layout *layout = slot.layout;
    ct_particle_pose *pose = &node->pose;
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

CT_ALWAYS_INLINE void read_pose(const ct_particles *pool, ct_node *node, ct_slot slot) {
    read_stored_pose(pool->element, node, slot);
    if (pool->element->changes_with_age) age_pose(pool, node, slot);
}

ct_particle_pose ct_slot_pose(const ct_particles *pool, ct_slot slot) {
    if (pool->element->keeps_pose) return ct_slot_node(pool, slot)->pose;
    ct_node node = {.head.run = ct_group_parent(pool, ct_slot_index(slot, CT_GROUP))->run};
    read_pose(pool, &node, slot);
    return node.pose;
}

void ct_node_start(ct_particles *pool, ct_node *node) {
    const ct_element *element = pool->element;
    const ct_material_def *material = &element->def->material;
    for (int i = 0; i < element->node_operation_count; i++) {
        const ct_operation *op = element->node_operations[i];
        if (op->kind->start) op->kind->start(op, element, node);
    }
    if (material->flipbook.random_start && ct_flipbook_frames(material) > 1) {
        int frame = (int)ct_random_below(&node->random, (uint32_t)ct_flipbook_frames(material));
        ct_flipbook_show(&node->flipbook, material, frame);
    }
    if (!element->renderer->start) return;
    ct_particle particle;
    ct_particle_view(&particle, pool, node, ct_system_camera(pool->system));
    element->renderer->start(&particle);
}

static void age_renderer(ct_particles *pool, ct_node *node, double step_ms) {
    const ct_element *element = pool->element;
    ct_particle particle;
    ct_particle_open(&particle, pool, node, ct_system_camera(pool->system));
    if (element->ages_in_place) ct_particle_place(&particle, element->ground_rule);
    element->renderer->age(&particle, (float)step_ms);
}

/* All that comes before the kernels. */
static void advance(ct_tick *tick) {
    const ct_element *element = tick->pool->element;
    ct_node *node = tick->node;
    if (element->renderer->age) age_renderer(tick->pool, node, tick->step_ms);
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

CT_ALWAYS_INLINE void place(ct_particles *pool, ct_node *node, ct_slot slot) {
    const ct_element *element = pool->element;
    node->shown = node->keyframe != CT_NO_INDEX;
    if (element->keeps_pose) read_pose(pool, node, slot);
    for (int i = 0; !element->may_coast && i < element->node_operation_count; i++) {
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

/* All that comes after them, once it is placed. */
CT_ALWAYS_INLINE void finish(ct_particles *pool, ct_node *node) {
    const ct_element *element = pool->element;
    if (node->head.awake) node->age_ms += node->head.step_ms;
    if (element->has_frames && pool->flipbooks.item_size == 0) {
        if (node->head.restarted) ct_flipbook_loop(&node->flipbook, &element->def->material);
        if (node->head.awake)
            ct_flipbook_advance(&node->flipbook, &element->def->material,
                                (float)node->head.step_ms);
    }
    if (element->renderer->update) tell_renderer(pool, node);
}

void ct_node_follow(ct_particles *pool, ct_node *node) {
    if (node->newborn) ct_node_start(pool, node);
    if (pool->element->renderer->age) age_renderer(pool, node, node->head.step_ms);
    finish(pool, node);
}

/* Plays all but the last part of a step that is too long for the renderer. Only keyframes move the
 * particle meanwhile. */
static void split_step(ct_tick *tick) {
    double longest_ms = tick->pool->element->longest_step_ms, left_ms = tick->step_ms;
    for (int i = 0; left_ms > longest_ms && i < MOST_SPLIT_STEPS && !tick->ended; i++) {
        tick->step_ms = longest_ms;
        advance(tick);
        if (tick->keyframe != CT_NO_INDEX) ct_tick_operate_now(tick);
        place(tick->pool, tick->node, tick->slot);
        finish(tick->pool, tick->node);
        left_ms -= longest_ms;
    }
    tick->step_ms = left_ms;
}

typedef struct member {
    ct_node *node;
    unsigned char *at;
    int place; /* in its chunk */
} member;

/* A chunk of particles with nodes, in a step. */
typedef struct walk {
    ct_particles *pool;
    ct_array parents;
    ct_clocks clocks;
    member moving[CT_CHUNK]; /* those that are to be finished after the kernels */
    int moving_count;
} walk;

static inline double step_of(const walk *w, const ct_node *node) {
    const ct_parent *parent = ct_array_at(&w->parents, node->group);
    if (parent->life == CT_DEAD) return ct_run_at(w->pool->system, parent->run)->head.step_ms;
    return parent->awake ? parent->step_ms : CT_HELD;
}

static inline void note_keyframe(ct_clocks *clocks, int place, int keyframe) {
    clocks->keyframe[place] = (float)keyframe;
    for (int i = clocks->keyframe_count - 1; i >= 0; i--) {
        if (clocks->keyframes[i] == keyframe) return;
    }
    clocks->keyframes[clocks->keyframe_count++] = (int16_t)keyframe;
}

static inline void note_moving(walk *w, ct_node *node, ct_slot slot) {
    w->moving[w->moving_count].node = node;
    w->moving[w->moving_count++].at = slot.at;
}

CT_NEVER_INLINE void begin(walk *w, ct_node *node, ct_slot slot, int at, double whole_ms) {
    ct_particles *pool = w->pool;
    ct_tick tick = {pool, node, slot, .step_ms = node->newborn ? node->head.step_ms : whole_ms};
    if (node->newborn) {
        if (pool->element->keeps_pose) read_pose(pool, node, slot);
        node->newborn = false;
        ct_node_start(pool, node);
        if (tick.step_ms > 0 && !pool->element->sleeps) ct_node_note_birthplace(pool, node);
    }
    if (tick.step_ms < 0) {
        node->head.step_ms = CT_HELD;
        node->head.restarted = false;
        return;
    }
    if (pool->element->longest_step_ms > 0) split_step(&tick);
    advance(&tick);
    if (tick.ended) {
        if (tick.has_last_pose) place(pool, node, slot);
        ct_particle_kill(pool, slot, false);
        if (tick.has_last_pose) node->head.step_ms = fmax(whole_ms - tick.unlived_ms, 0);
        return;
    }
    /* A life that has an end runs out in sleep too. */
    if (!tick.awake && pool->element->per_life > 0)
        *ct_slot_floats(slot, CT_AGE) += (float)whole_ms / 1000;
    if (tick.awake) w->clocks.step_s[at] = (float)whole_ms / 1000;
    if (tick.keyframe != CT_NO_INDEX) {
        w->clocks.in_keyframe[at] = tick.clock;
        note_keyframe(&w->clocks, at, tick.keyframe);
    }
    note_moving(w, node, slot);
}

/* The usual step, in which nothing begins or ends; false if this is not one. */
CT_ALWAYS_INLINE bool coast(walk *w, ct_node *node, ct_slot slot, int place, double step_ms) {
    const ct_element *element = w->pool->element;
    const ct_operation *keyframes = element->keyframes;
    if (!element->may_coast || node->newborn || !node->shown || !(step_ms >= 0)) return false;
    const ct_keyframe_plan *key = keyframes ? ct_keyframe_holding(keyframes, node, step_ms) : NULL;
    if (keyframes && !key) return false;
    if (element->renderer->age) age_renderer(w->pool, node, step_ms);
    const bool is_driven = key && key->operations.count > 0;
    if (key) {
        ct_keyframe_go_on(keyframes, key, node, step_ms, &w->clocks.in_keyframe[place]);
    } else {
        node->head.elapsed_ms += step_ms;
    }
    node->head.step_ms = step_ms;
    node->head.awake = true;
    node->head.restarted = false;
    if (!element->flight.is_still) w->clocks.step_s[place] = (float)step_ms / 1000;
    if (is_driven) note_keyframe(&w->clocks, place, node->keyframe);
    if (is_driven || !element->flight.is_parked) {
        note_moving(w, node, slot);
    } else {
        finish(w->pool, node);
    }
    return true;
}

static void look_for_news(ct_particles *pool) {
    const ct_element *element = pool->element;
    for (int place = 0; !pool->has_news && place < pool->counts.used; place++) {
        ct_slot slot = ct_particles_slot(pool, place);
        if (!ct_slot_is_taken(slot)) continue;
        const void *state = ct_node_part(ct_slot_node(pool, slot), element->state_offset);
        pool->has_news = !element->renderer->has_news || element->renderer->has_news(state);
    }
}

static void hold_clocks(ct_clocks *clocks, int blocks) {
    for (int block = 0; block < blocks; block++) {
        for (int i = 0; i < CT_BLOCK; i++) clocks->step_s[block * CT_BLOCK + i] = CT_HELD;
        for (int i = 0; i < CT_BLOCK; i++) clocks->keyframe[block * CT_BLOCK + i] = CT_NO_INDEX;
    }
    memset(clocks->in_keyframe, 0, (size_t)blocks * CT_BLOCK * sizeof *clocks->in_keyframe);
}

static void update_chunk(ct_particles *pool, const ct_step_job *job, unsigned char *blocks,
                         int count) {
    const ct_element *element = pool->element;
    const size_t size = (size_t)element->layout.block_size;
    walk w;
    w.pool = pool, w.parents = *ct_particles_parents(pool);
    w.clocks.keyframe_count = w.moving_count = 0;
    if (!element->flight.is_still) hold_clocks(&w.clocks, count);
    int taken = 0;
    member members[CT_CHUNK];
    for (int block = 0; block < count; block++) {
        for (int lane = 0; lane < CT_BLOCK; lane++) {
            const ct_slot slot = ct_block_slot(pool, blocks + (size_t)block * size, lane);
            if (!ct_slot_is_taken(slot)) continue;
            members[taken++] = (member){ct_slot_node(pool, slot), slot.at, block * CT_BLOCK + lane};
        }
    }
    for (int i = 0; i < taken; i++) {
        if (i + FETCH_AHEAD < taken) ct_node_fetch(element, members[i + FETCH_AHEAD].node);
        if (element->renderer->fetch && i + FETCH_AHEAD / 2 < taken)
            element->renderer->fetch(
                ct_node_part(members[i + FETCH_AHEAD / 2].node, element->state_offset), false);
        ct_node *node = members[i].node;
        const ct_slot slot = {members[i].at, &element->layout};
        const double step_ms = step_of(&w, node);
        if (!coast(&w, node, slot, members[i].place, step_ms))
            begin(&w, node, slot, members[i].place, step_ms);
    }
    if (!element->flight.is_still)
        pool->system->scope->kernels->step(job, blocks, count, &w.clocks);
    for (int i = 0; i < w.moving_count; i++) {
        place(pool, w.moving[i].node, (ct_slot){w.moving[i].at, &element->layout});
        finish(pool, w.moving[i].node);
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
    if (element->transform) {
        ct_transforms_update(pool);
    } else if (pool->system->top->may_share && !element->has_nodes &&
               pool->counts.alive >= CT_FEWEST_TO_SHARE) {
        int tasks = pool->counts.alive / FEWEST_IN_TASK;
        ct_share_out(pool->system->scope->stage, blocks,
                     tasks < CT_MOST_TASKS ? tasks : CT_MOST_TASKS, update_share, pool);
    } else {
        update_blocks(pool, 0, blocks);
    }
    if (element->gives_out) look_for_news(pool);
}

void ct_particle_live_out(ct_particles *pool, ct_slot slot) {
    const ct_element *element = pool->element;
    ct_node *node = ct_slot_node(pool, slot);
    const ct_parent *parent = ct_group_parent(pool, node->group);
    double whole_ms = fmax(ct_run_at(pool->system, parent->run)->head.step_ms, 0);
    bool is_cut = parent->life == CT_DEAD && element->def->ends_with_parent && parent->step_ms >= 0;
    float left_s = ct_slot_number(slot, CT_LIFE, element->life_s) - *ct_slot_floats(slot, CT_AGE);
    left_s = ct_clamp(left_s, 0, (float)(is_cut ? parent->step_ms : whole_ms) / 1000);
    ct_tick tick = {pool, node, slot, .step_ms = fmin(1000.0 * left_s, whole_ms)};
    advance(&tick);
    if (tick.keyframe != CT_NO_INDEX) ct_tick_operate_now(&tick);

    size_t lane =
        (size_t)(slot.at - pool->blocks) % (size_t)element->layout.block_size / sizeof(float);
    const ct_step_job job = ct_step_job_of(pool, false);
    ct_clocks clocks;
    clocks.keyframe_count = 0;
    for (size_t i = 0; i < CT_BLOCK; i++)
        clocks.step_s[i] = i == lane && tick.awake ? left_s : CT_HELD;
    pool->system->scope->kernels->step(&job, slot.at - lane * sizeof(float), 1, &clocks);
    place(pool, node, slot);
    ct_particle_kill(pool, slot, false);
    bool bears = tick.awake && !tick.restarted;
    node->head.elapsed_ms = bears ? node->head.elapsed_ms + whole_ms - tick.step_ms : -1;
    node->head.step_ms = fmax(tick.step_ms - tick.unlived_ms, 0);
}

void ct_particles_place_late(ct_particles *pool) {
    for (int i = 0; i < pool->counts.used; i++) {
        ct_slot slot = ct_particles_slot(pool, i);
        if (ct_slot_is_taken(slot)) place(pool, ct_slot_node(pool, slot), slot);
    }
}
