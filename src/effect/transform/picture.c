#include "effect/transform/picture.h"

#include "effect/kernels/kernels.h"
#include "effect/placed.h"
#include "effect/renderers/renderer.h"
#include "effect/sim/ticks.h"
#include "effect/transform/job.h"
#include "render/order.h"

#include <string.h>

/* An item's form. Its `first` and `count` select blocks; or else places in the queue's order, of
 * what lies in its scratch at `looks`. */
enum { BLOCKS, ARRANGED };
/* A pool of this many blocks is drawn in pieces, for tasks to share. */
enum { FEWEST_IN_PIECES = 1024, PIECE = 64, SHAPE_WEIGHT = 8 };

static void *scratch_at(const ct_draw_queue *queue, int at) {
    return ct_array_at(&queue->scratch, at);
}

/* Where it begins, or CT_NO_INDEX. */
static int take_scratch(ct_draw_queue *queue, size_t count, size_t size) {
    const int at = queue->scratch.count;
    const size_t unit = queue->scratch.item_size;
    return ct_array_add(&queue->scratch, (count * size + unit - 1) / unit) ? at : CT_NO_INDEX;
}

/* True if it is just as its last tick left it. */
static bool view_run(const ct_system *system, int index, ct_run_view *view) {
    const ct_run *run = ct_run_at(system, index);
    const ct_visibility *seen = ct_run_visibility(system, index);
    const ct_run_view *last = &ct_run_motion_at(system, index)->view;
    *view = *last;
    view->tint[0] = -1;
    if (!seen->shown || seen->hidden) return true;
    const ct_color tint = run->settings.tint;
    view->handed = ct_run_handed(system, run);
    view->scale = ct_run_scale(system, run);
    view->step_s = 0;
    view->lead_ticks = ct_run_lead_ticks(system, index);
    if (view->lead_ticks > 0)
        view->time_s += view->lead_ticks / (float)system->effect->def.tick_rate;
    view->tint[0] = (float)tint.r / 255, view->tint[1] = (float)tint.g / 255;
    view->tint[2] = (float)tint.b / 255, view->tint[3] = (float)tint.a / 255 * seen->alpha;
    const void *now = &view->handed.matrix, *stepped = &last->handed.matrix; /* bit for bit */
    return view->lead_ticks == 0 && memcmp(now, stepped, sizeof(ct_transform)) == 0;
}

static ct_handed_rows rows_of(const ct_particles *pool, const ct_draw_queue *queue) {
    if (pool->seen.handed == CT_NO_INDEX) return ct_particles_handed(pool);
    return (ct_handed_rows){scratch_at(queue, pool->seen.handed), sizeof(ct_handed)};
}

static ct_pose_job job_of(const ct_particles *pool, const ct_draw_queue *queue) {
    const ct_system *system = pool->system;
    ct_run_view *views = scratch_at(queue, system->seen.views);
    const ct_handed_rows runs = {(unsigned char *)views, sizeof *views};
    return (ct_pose_job){pool->element,
                         pool,
                         &queue->cameras[system->on_screen],
                         runs,
                         system->seen.usual == CT_NO_INDEX ? NULL : views + system->seen.usual,
                         pool->element->parent ? rows_of(ct_pool_above(pool), queue) : runs,
                         rows_of(pool, queue),
                         .shown_groups = pool->seen.groups == CT_NO_INDEX
                                             ? NULL
                                             : scratch_at(queue, pool->seen.groups)};
}

/* The dead keep what they last handed down. */
static bool repose(ct_particles *pool, ct_draw_queue *queue) {
    pool->seen.handed = take_scratch(queue, (size_t)pool->nodes.count, sizeof(ct_handed));
    if (pool->seen.handed == CT_NO_INDEX) return false;
    ct_handed *rows = scratch_at(queue, pool->seen.handed);
    const ct_handed_rows kept = ct_particles_handed(pool);
    for (int i = 0; i < pool->nodes.count; i++) {
        const uint8_t life = ct_node_at(pool, i)->head.life;
        const bool is_plain = !pool->element->transform && (life == CT_ALIVE || life == CT_DEAD);
        rows[i] = is_plain ? ct_plain_node_handed(pool, i) : *ct_handed_at(kept, i);
    }
    if (!pool->element->transform) return true;
    const ct_pose_job job = job_of(pool, queue);
    for (int block = 0, end = ct_particles_block_count(pool), count; block < end; block += count) {
        count = ct_particles_stretch(pool, block, end);
        pool->system->scope->kernels->repose(&job, ct_particles_block(pool, block), count);
    }
    return true;
}

bool ct_transforms_see(ct_system *system, ct_draw_queue *queue) {
    system->seen.views = take_scratch(queue, (size_t)system->runs.count, sizeof(ct_run_view));
    if (system->seen.views == CT_NO_INDEX) return false;
    ct_run_view *views = scratch_at(queue, system->seen.views);
    const size_t from = offsetof(ct_run_view, step_s), to = offsetof(ct_run_view, target);
    bool is_as_stepped = true, is_even = true;
    int usual = CT_NO_INDEX;
    system->seen.has_far_runs = false;
    for (int i = 0; i < system->runs.count; i++) {
        const ct_run *run = ct_run_at(system, i);
        is_as_stepped &= view_run(system, i, &views[i]);
        if (run->head.busy == 0) continue;
        if (usual == CT_NO_INDEX) usual = i;
        is_even &= views[i].tint[0] >= 0 &&
                   memcmp((char *)&views[i] + from, (char *)&views[usual] + from, to - from) == 0;
        system->seen.has_far_runs |= run->settings.far;
    }
    system->seen.usual = is_even ? usual : CT_NO_INDEX;
    for (int i = 0; i < system->effect->element_count; i++) {
        ct_particles *pool = &system->pools[i];
        pool->seen.handed = pool->seen.groups = CT_NO_INDEX;
        if (!is_as_stepped && pool->element->is_drawn_from && pool->counts.used_nodes > 0 &&
            !repose(pool, queue))
            return false;
    }
    return true;
}

static bool see_groups(ct_particles *pool, ct_draw_queue *queue) {
    const ct_element *element = pool->element;
    if (!element->may_hide && !element->vanishes && !(element->def->max_distance > 0) &&
        !pool->system->seen.has_far_runs)
        return true;
    pool->seen.groups = take_scratch(queue, (size_t)pool->groups.count, sizeof(float));
    if (pool->seen.groups == CT_NO_INDEX) return false;
    float *shown = scratch_at(queue, pool->seen.groups);
    for (int i = 0; i < pool->groups.count; i++)
        shown[i] = ct_group_at(pool, i)->count > 0 && ct_group_shows(pool, i, queue) ? 1.0f : 0.0f;
    return true;
}

static int place(const ct_pose_job *job, int block, int end, void *items, size_t size,
                 float *groups) {
    const ct_particles *pool = job->pool;
    int placed = 0;
    for (int count; block < end; block += count) {
        count = ct_particles_stretch(pool, block, end);
        placed += pool->system->scope->kernels->place(job, ct_particles_block(pool, block), count,
                                                      (char *)items + (size_t)placed * size,
                                                      groups ? groups + placed : NULL);
    }
    return placed;
}

bool ct_pool_is_sorted(const ct_particles *pool) {
    const ct_system *system = pool->system;
    return ct_order_covers(pool->element->surface.order) && !system->top->effect->def.unsorted;
}

static void queue_blocks(ct_particles *pool, ct_draw_queue *queue) {
    const int blocks = ct_particles_block_count(pool);
    const int most = blocks >= FEWEST_IN_PIECES && queue->stage->def.tasks.run ? PIECE : blocks;
    for (int first = 0; first < blocks; first += most) {
        ct_draw_item *item = ct_draw_queue_item(queue, pool, CT_NO_INDEX);
        if (!item) return;
        item->form = BLOCKS;
        item->first = first, item->count = blocks - first < most ? blocks - first : most;
        item->weight = item->count * CT_BLOCK;
    }
}

static size_t item_size_of(const ct_element *element) {
    return element->plain_quad ? sizeof(ct_quad) : ct_placed_size(element);
}

void ct_transforms_gather(ct_particles *pool, ct_draw_queue *queue) {
    const ct_element *element = pool->element;
    if (!see_groups(pool, queue)) return;
    if (element->plain_quad && !ct_order_covers(element->surface.order)) {
        queue_blocks(pool, queue);
        return;
    }
    const size_t room = (size_t)pool->counts.alive + 1, size = item_size_of(element);
    const int items = take_scratch(queue, room, size), end = queue->scratch.count;
    if (items == CT_NO_INDEX || take_scratch(queue, room, sizeof(float)) == CT_NO_INDEX) return;
    const ct_pose_job job = job_of(pool, queue);
    unsigned char *first = scratch_at(queue, items);
    float *groups = scratch_at(queue, end);
    const ct_arrangement arrangement = {
        {pool, .looks = items, .form = ARRANGED},
        place(&job, 0, ct_particles_block_count(pool), first, size, groups),
        element->plain_quad ? 1
        : element->is_strip ? 2
                            : SHAPE_WEIGHT,
        groups,
        first + (element->plain_quad ? offsetof(ct_quad, center) : offsetof(ct_transform, origin)),
        size};
    ct_queue_arranged(queue, &arrangement);
    queue->scratch.count = end;
}

static void draw_blocks(const ct_draw_item *item, const ct_draw_queue *queue, ct_canvas *canvas) {
    const int alive = item->pool->counts.alive, places = item->count * CT_BLOCK;
    const int room = (alive < places ? alive : places) + 1;
    ct_quad *quads = ct_canvas_quads(canvas, room);
    if (!quads) return;
    const ct_pose_job job = job_of(item->pool, queue);
    const int end = item->first + item->count;
    ct_canvas_drop_quads(canvas, room - place(&job, item->first, end, quads, sizeof *quads, NULL));
}

void ct_transforms_draw(const ct_draw_item *item, const ct_draw_queue *queue, ct_canvas *canvas) {
    const ct_element *element = item->pool->element;
    if (item->form == BLOCKS) {
        draw_blocks(item, queue, canvas);
        return;
    }
    const int32_t *order = ct_array_at(&queue->order, item->first);
    if (element->plain_quad) {
        const ct_quad *placed = scratch_at(queue, item->looks);
        ct_quad *quads = ct_canvas_quads(canvas, item->count);
        for (int i = 0; quads && i < item->count; i++) quads[i] = placed[order[i]];
        return;
    }
    const ct_system *system = item->pool->system;
    const ct_placed_list list = {element,
                                 system->scope,
                                 &queue->cameras[system->on_screen],
                                 scratch_at(queue, item->looks),
                                 ct_placed_size(element),
                                 order,
                                 item->count};
    element->renderer->draw_placed(&list, canvas);
}

bool ct_particles_list_placed(const ct_particles *pool, int run, ct_array *placed) {
    const int first = placed->count;
    void *items = ct_array_add(placed, (size_t)pool->counts.alive + 1);
    if (!items) return false;
    ct_pose_job job = ct_pose_job_of(pool);
    job.usual = NULL;
    job.is_unfaced = true;
    const int count =
        place(&job, 0, ct_particles_block_count(pool), items, placed->item_size, NULL);
    placed->count = first;
    for (int i = 0; i < count; i++) {
        const ct_placed *one = ct_array_at(placed, first + i);
        if (ct_group_parent(pool, (int)one->group)->run == run)
            memmove(ct_array_at(placed, placed->count++), one, placed->item_size);
    }
    return true;
}
