#include "effect/draw_queue.h"

#include "base/memory.h"
#include "base/mirror.h"
#include "base/tasks.h"
#include "effect/canvas.h"
#include "effect/draw_order.h"
#include "effect/live.h"

enum { FETCH_AHEAD = 2 }; /* items; sorting leaves neighbours far apart in memory */

enum { MOST_PARTS = 32, FEWEST_IN_PART = 32 /* items */ };

enum { MOST_INSTANCE_VERTICES = 1 << 19 };

/* A top-level effect. */
typedef struct entry {
    ct_scope scope;
    uint32_t effect; /* its catalog number */
    ct_pass pass;
    float depth; /* negative if it is not to be sorted */
    atomic_int vertex_count;
} entry;

/* Enough to find a queued element again. */
typedef struct item {
    const ct_effect *effect;
    const ct_element *element;
    ct_run *run;
    ct_timeline *timeline;
    const ct_carrier *carrier;
    int entry;
    int quads, vertices; /* what it drew */
    float draw_ms;
} item;

struct ct_draw_queue {
    const ct_stage *stage;
    ct_camera scene_camera, screen_camera;
    ct_array entries, items, turns;
    ct_array lights, handovers;
    bool hidden;
    const ct_draw_turn *sorted;
    ct_canvas whole, parts[MOST_PARTS];
    ct_draw_list list;
};

#define ARRAYS_OF(queue)                                                                           \
    { &(queue)->entries, &(queue)->items, &(queue)->turns, &(queue)->lights, &(queue)->handovers }

ct_draw_queue *ct_draw_queue_create(const ct_stage *stage) {
    const ct_allocator *allocator = &stage->def.allocator;
    ct_draw_queue *queue = ct_allocate(allocator, 1, sizeof *queue);
    if (!queue) return NULL;
    *queue = (ct_draw_queue){.stage = stage,
                             .entries = CT_ARRAY_OF(entry, allocator),
                             .items = CT_ARRAY_OF(item, allocator),
                             .turns = CT_ARRAY_OF(ct_draw_turn, allocator),
                             .lights = CT_ARRAY_OF(ct_light, allocator),
                             .handovers = CT_ARRAY_OF(ct_handover, allocator)};
    ct_canvas_init(&queue->whole, allocator);
    for (int i = 0; i < MOST_PARTS; i++) ct_canvas_init(&queue->parts[i], allocator);
    return queue;
}

void ct_draw_queue_destroy(ct_draw_queue *queue) {
    if (!queue) return;
    ct_array *arrays[] = ARRAYS_OF(queue);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) ct_array_free(arrays[i]);
    ct_canvas_free(&queue->whole);
    for (int i = 0; i < MOST_PARTS; i++) ct_canvas_free(&queue->parts[i]);
    ct_release(&queue->stage->def.allocator, queue);
}

void ct_draw_queue_begin(ct_draw_queue *queue) {
    ct_array *arrays[] = ARRAYS_OF(queue);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) arrays[i]->count = 0;
    ct_canvas_clear(&queue->whole);
    queue->scene_camera = ct_camera_for(queue->stage, false);
    queue->screen_camera = ct_camera_for(queue->stage, true);
}

ct_scope *ct_draw_queue_enter(ct_draw_queue *queue, const ct_scope *scope, uint32_t effect_number,
                              ct_vec3 origin) {
    const ct_effect_def *effect =
        &((const ct_effect *)ct_catalog_get(&queue->stage->catalog, effect_number))->def;
    entry *added = ct_array_add(&queue->entries, 1);
    if (!added) return NULL;
    const ct_view *view = &queue->stage->view;
    float depth = ct_max(ct_vec3_dot(ct_vec3_sub(origin, view->position), view->forward), 0);
    *added = (entry){*scope, effect_number, CT_PASS_WORLD, effect->quirks.unsorted ? -1 : depth, 0};
    added->scope.camera = &queue->scene_camera;
    if (effect->screen_space) {
        added->scope.camera = &queue->screen_camera;
        added->pass = effect->screen_back ? CT_PASS_SCREEN_BACK : CT_PASS_SCREEN_FRONT;
        added->depth = effect->quirks.unsorted ? -1 : 0;
    }
    return &added->scope;
}

bool ct_draw_queue_hide(ct_draw_queue *queue, bool hidden) {
    bool was = queue->hidden;
    queue->hidden = hidden;
    return was;
}

static ct_pass pass_of(const entry *owner, const ct_element *element) {
    return owner->pass == CT_PASS_WORLD ? element->material.pass : owner->pass;
}

void ct_draw_queue_add(ct_draw_queue *queue, const ct_live *live) {
    int entry_index = queue->entries.count - 1;
    const entry *owner = ct_array_at(&queue->entries, entry_index);
    bool distorts_screen =
        owner->pass != CT_PASS_WORLD && live->element->material.pass == CT_PASS_DISTORTION;
    if (queue->hidden || distorts_screen) return;
    item *added = ct_array_add(&queue->items, 1);
    ct_draw_turn *turn = added ? ct_array_add(&queue->turns, 1) : NULL;
    if (!turn) {
        queue->items.count = queue->turns.count;
        return;
    }
    *turn =
        (ct_draw_turn){ct_draw_order_of(live->element, pass_of(owner, live->element), owner->depth),
                       queue->items.count - 1};
    *added = (item){live->effect,   live->element, live->run,
                    live->timeline, live->carrier, .entry = entry_index};
}

void ct_draw_queue_light(ct_draw_queue *queue, const ct_light *light) {
    ct_light *added = ct_array_add(&queue->lights, 1);
    if (!added) return;
    *added = *light;
    added->position = ct_mirror(queue->stage, light->position);
    added->direction = ct_mirror(queue->stage, light->direction);
}

ct_handover *ct_draw_queue_hand_over(ct_draw_queue *queue, const ct_live *live,
                                     const ct_transform *transform, ct_color color,
                                     float owner_speed) {
    ct_handover *added = queue->hidden ? NULL : ct_array_add(&queue->handovers, 1);
    if (!added) return NULL;
    *added = (ct_handover){.element = live->def,
                           .material = live->element->material,
                           .instance = live->scope->instance,
                           .owner = live->scope->owner,
                           .transform = ct_mirror_transform(queue->stage, transform),
                           .color = color,
                           .age_ms = live->timeline->age_ms,
                           .owner_speed = owner_speed};
    return added;
}

static void draw_item(const ct_draw_queue *queue, item *queued, ct_canvas *canvas) {
    entry *owner = ct_array_at(&queue->entries, queued->entry);
    double began_ms = ct_profiler_ms(queue->stage);
    int first_quad = canvas->quads.count, first_vertex = canvas->vertices.count;
    int drawn = atomic_load_explicit(&owner->vertex_count, memory_order_relaxed);
    canvas->vertices_left = MOST_INSTANCE_VERTICES - drawn;
    canvas->drawing = queued->element;
    canvas->pass = pass_of(owner, queued->element);
    ct_live live;
    ct_live_open(&live, queued->effect, queued->run, &owner->scope);
    ct_live_take_element(&live, queued->element);
    if (queued->carrier) {
        ct_live_take_copy(&live, queued->timeline, queued->carrier);
    } else {
        ct_live_take_pose(&live);
    }
    queued->element->kind->draw(&live, canvas);
    if (queue->stage->def.right_handed && owner->pass == CT_PASS_WORLD) {
        ct_canvas_mirror(canvas, queue->stage, first_quad, first_vertex);
    }
    queued->quads = canvas->quads.count - first_quad;
    queued->vertices = canvas->vertices.count - first_vertex;
    if (!canvas->fixed) {
        atomic_store_explicit(&owner->vertex_count, drawn + queued->vertices, memory_order_relaxed);
    } else if (queued->vertices > 0) {
        drawn = atomic_fetch_add(&owner->vertex_count, queued->vertices);
        canvas->shed_count += drawn + queued->vertices > MOST_INSTANCE_VERTICES;
    }
    queued->draw_ms = (float)(ct_profiler_ms(queue->stage) - began_ms);
}

static void fetch_item(const ct_draw_queue *queue, const item *queued) {
    const ct_element *element = queued->element;
    ct_prefetch(ct_array_at(&queue->entries, queued->entry), sizeof(entry));
    ct_prefetch(queued->run, sizeof(ct_run));
    ct_prefetch(queued->timeline, sizeof(ct_timeline));
    ct_prefetch(queued->carrier ? queued->timeline + 1
                                : ct_run_part(queued->run, element->state_offset),
                element->state_size);
}

static void draw_turns(const ct_draw_queue *queue, int first, int end, ct_canvas *canvas) {
    const ct_draw_turn *turns = queue->sorted;
    item *items = queue->items.items;
    for (int i = first; i < end && !canvas->overflowed; i++) {
        if (i + 2 * FETCH_AHEAD < end)
            ct_prefetch(&items[turns[i + 2 * FETCH_AHEAD].item], sizeof(item));
        if (i + FETCH_AHEAD < end) fetch_item(queue, &items[turns[i + FETCH_AHEAD].item]);
        draw_item(queue, &items[turns[i].item], canvas);
    }
}

/* The draw list being made in parts. */
typedef struct division {
    ct_draw_queue *queue;
    ct_share shares[MOST_PARTS];
} division;

static void draw_part(division *d, ct_share share, bool on_task) {
    ct_canvas *part = &d->queue->parts[share.index];
    d->shares[share.index] = share;
    ct_canvas_clear(part);
    part->fixed = on_task;
    draw_turns(d->queue, share.first, share.end, part);
}

static void draw_task(void *data, ct_share share) {
    draw_part(data, share, true);
}

static void copy_task(void *data, ct_share share) {
    const ct_draw_queue *queue = data;
    ct_canvas_copy(&queue->whole, &queue->parts[share.index]);
}

/* False if memory runs out, or if geometry was shed: what is shed must not depend on timing. */
static bool draw_in_parts(ct_draw_queue *queue, int parts) {
    division d = {.queue = queue};
    ct_share_out(queue->stage, queue->items.count, parts, draw_task, &d);
    for (int i = 0; i < parts; i++) {
        ct_canvas *part = &queue->parts[i];
        if (part->overflowed) draw_part(&d, d.shares[i], false);
        if (part->shed_count > 0 || !ct_canvas_join(&queue->whole, part)) return false;
    }
    ct_share_out(queue->stage, parts, parts, copy_task, queue);
    return true;
}

static void draw_all(ct_draw_queue *queue) {
    int parts = queue->items.count / FEWEST_IN_PART;
    if (queue->stage->def.tasks.run && parts > 1) {
        if (draw_in_parts(queue, parts < MOST_PARTS ? parts : MOST_PARTS)) return;
        ct_canvas_clear(&queue->whole);
        entry *entries = queue->entries.items;
        for (int i = 0; i < queue->entries.count; i++) entries[i].vertex_count = 0;
    }
    draw_turns(queue, 0, queue->items.count, &queue->whole);
}

static void sort(ct_draw_queue *queue) {
    int count = queue->turns.count;
    ct_draw_turn *spare = ct_array_add(&queue->turns, (size_t)count);
    queue->sorted = spare ? ct_draw_order_sort(queue->turns.items, spare, count) : NULL;
}

const ct_draw_list *ct_draw_queue_finish(ct_draw_queue *queue) {
    const ct_canvas *whole = &queue->whole;
    CT_IN_ZONE(queue->stage, "sort", sort(queue));
    if (queue->sorted) CT_IN_ZONE(queue->stage, "geometry", draw_all(queue));
    queue->list = (ct_draw_list){
        .batches = whole->batches.items,
        .quads = whole->quads.items,
        .vertices = whole->vertices.items,
        .indices = whole->indices.items,
        .lights = queue->lights.items,
        .handovers = queue->handovers.items,
        .batch_count = ct_canvas_batch_count(whole),
        .quad_count = whole->quads.count,
        .vertex_count = whole->vertices.count,
        .index_count = whole->indices.count,
        .light_count = queue->lights.count,
        .handover_count = queue->handovers.count,
        .shed_count = whole->shed_count,
    };
    return &queue->list;
}

void ct_draw_queue_add_costs(const ct_draw_queue *queue, ct_effect_cost *costs) {
    for (int i = 0; i < queue->items.count; i++) {
        const item *drawn = ct_array_at(&queue->items, i);
        const entry *owner = ct_array_at(&queue->entries, drawn->entry);
        costs[owner->effect].quads += drawn->quads;
        costs[owner->effect].vertices += drawn->vertices;
        costs[owner->effect].draw_ms += drawn->draw_ms;
    }
}
