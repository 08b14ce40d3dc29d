#include "effect/drawing.h"

#include "base/memory.h"
#include "base/tasks.h"
#include "effect/distortion.h"
#include "effect/draw_queue.h"
#include "effect/renderers/renderer.h"
#include "effect/shade.h"
#include "effect/transform/picture.h"
#include "render/material_table.h"
#include "render/order.h"

enum { MOST_QUEUES = 16, FETCH_AHEAD = 4 /* items */ };
enum { MOST_PARTS = 32, FEWEST_IN_PART = 512 /* quads, or as much work */, NODE_WEIGHT = 16 };
enum { MOST_INSTANCE_VERTICES = 1 << 19 };
/* Past this many in the list, particles with a transform add none. */
enum { MOST_PLACED_VERTICES = 1 << 24 };

struct ct_drawing {
    const ct_stage *stage;
    const ct_instances *instances;
    bool is_full;
    ct_camera cameras[2];
    ct_draw_queue queues[MOST_QUEUES]; /* the first comes to hold all turns, lights and handovers */
    int queue_count;
    const ct_draw_turn *sorted;
    int turn_count;
    ct_share shares[MOST_PARTS]; /* of the tasks that have just run */
    ct_canvas whole, parts[MOST_PARTS];
    ct_material_table materials;
    ct_draw_list list;
};

ct_drawing *ct_drawing_create(const ct_stage *stage) {
    const ct_allocator *allocator = &stage->def.allocator;
    ct_drawing *drawing = ct_allocate(allocator, 1, sizeof *drawing);
    if (!drawing) return NULL;
    drawing->stage = stage;
    for (int i = 0; i < MOST_QUEUES; i++) {
        ct_draw_queue_init(&drawing->queues[i], i, stage, drawing->cameras);
    }
    drawing->materials = ct_material_table_of(allocator);
    ct_canvas_init(&drawing->whole, allocator);
    for (int i = 0; i < MOST_PARTS; i++) ct_canvas_init(&drawing->parts[i], allocator);
    return drawing;
}

void ct_drawing_destroy(ct_drawing *drawing) {
    if (!drawing) return;
    for (int i = 0; i < MOST_QUEUES; i++) ct_draw_queue_free(&drawing->queues[i]);
    ct_material_table_free(&drawing->materials);
    ct_canvas_free(&drawing->whole);
    for (int i = 0; i < MOST_PARTS; i++) ct_canvas_free(&drawing->parts[i]);
    ct_release(&drawing->stage->def.allocator, drawing);
}

/* Fewer than 2 means that the work is better done at once. */
static int tasks_for(const ct_drawing *drawing, int items, int fewest_in_task, int most) {
    int tasks = drawing->stage->def.tasks.run ? items / fewest_in_task : 0;
    return tasks < most ? tasks : most;
}

static void gather_share(ct_drawing *drawing, ct_share share, bool on_task) {
    ct_draw_queue *queue = &drawing->queues[share.index];
    drawing->shares[share.index] = share;
    ct_draw_queue_clear(queue);
    queue->gate.shut = on_task;
    ct_instances_gather(drawing->instances, share.first, share.end, queue);
    queue->gate.shut = false;
}

static void gather_task(void *data, ct_share share) {
    gather_share(data, share, true);
}

static void append_all(ct_array *to, const ct_array *from) {
    if (from->count > 0) ct_array_append(to, from->items, (size_t)from->count);
}

static void gather(ct_drawing *drawing) {
    int systems = ct_instances_system_count(drawing->instances);
    drawing->queue_count = tasks_for(drawing, systems, 1, MOST_QUEUES);
    if (drawing->queue_count < 2) {
        drawing->queue_count = 1;
        gather_share(drawing, (ct_share){0, 0, systems}, false);
        return;
    }
    ct_share_out(drawing->stage, systems, drawing->queue_count, gather_task, drawing);
    ct_draw_queue *first = drawing->queues;
    for (int i = 0; i < drawing->queue_count; i++) {
        const ct_draw_queue *queue = &drawing->queues[i];
        if (queue->gate.overflowed) gather_share(drawing, drawing->shares[i], false);
        if (queue == first) continue;
        append_all(&first->turns, &queue->turns);
        append_all(&first->lights, &queue->lights);
        append_all(&first->handovers, &queue->handovers);
    }
}

static void sort(ct_drawing *drawing) {
    ct_array *turns = &drawing->queues->turns;
    int count = turns->count;
    ct_draw_turn *spare = ct_array_add(turns, (size_t)count);
    drawing->turn_count = spare ? count : 0;
    if (spare) drawing->sorted = ct_order_sort(turns->items, spare, count);
}

/* What one instance may draw is limited, in the order of drawing. */
static void draw_node(const ct_draw_queue *queue, ct_draw_item *item, ct_canvas *canvas) {
    const ct_system *system = item->pool->system;
    atomic_int *count = ct_run_visibility(system, item->node->head.run)->vertex_count;
    int first_vertex = canvas->vertices.count,
        drawn = atomic_load_explicit(count, memory_order_relaxed);
    canvas->vertices_left = MOST_INSTANCE_VERTICES - drawn;
    ct_particle particle;
    ct_particle_view(&particle, item->pool, item->node, &queue->cameras[system->on_screen]);
    particle.element->renderer->draw(&particle, canvas);
    if (particle.element->shading) ct_shade_node(&particle, item->per_life, canvas);
    item->vertices = canvas->vertices.count - first_vertex;
    if (!canvas->gate.shut) {
        atomic_store_explicit(count, drawn + item->vertices, memory_order_relaxed);
    } else if (item->vertices > 0) {
        canvas->shed_count +=
            atomic_fetch_add(count, item->vertices) + item->vertices > MOST_INSTANCE_VERTICES;
    }
}

static void draw_item(const ct_draw_queue *queue, ct_draw_item *item, ct_canvas *canvas) {
    const ct_element *element = item->pool->element;
    int first_quad = canvas->quads.count, first_vertex = canvas->vertices.count;
    if (!ct_canvas_begin(canvas, &element->surface, (ct_pass)item->pass)) return;
    if (item->node) {
        draw_node(queue, item, canvas);
    } else if (element->renderer->draw_placed) {
        const int left = MOST_PLACED_VERTICES - first_vertex;
        if (left < canvas->vertices_left) canvas->vertices_left = left;
        ct_transforms_draw(item, queue, canvas);
        item->vertices = canvas->vertices.count - first_vertex;
    } else {
        element->renderer->draw_pool(item, queue, canvas);
    }
    ct_canvas_end(canvas);
    if (item->pass == CT_PASS_DISTORTION)
        ct_distortion_set_strength(item, queue, canvas, first_quad, first_vertex);
    if (queue->stage->def.right_handed && !item->pool->system->on_screen) ct_canvas_mirror(canvas);
    item->quads = canvas->quads.count - first_quad;
}

static ct_draw_item *item_of(const ct_drawing *drawing, int turn) {
    const ct_draw_turn *taken = &drawing->sorted[turn];
    return (ct_draw_item *)drawing->queues[taken->queue].items.items + taken->item;
}

/* Sorting leaves neighbours far apart in memory. */
static inline void fetch(const ct_draw_item *later, const ct_draw_item *sooner) {
    if (later->node) ct_node_fetch(later->pool->element, later->node);
    const ct_element *element = sooner->pool->element;
    if (sooner->node && element->renderer->fetch)
        element->renderer->fetch(ct_node_part(sooner->node, element->state_offset), true);
}

static void draw_turns(const ct_drawing *drawing, int first, int end, ct_canvas *canvas) {
    const ct_draw_turn *turns = drawing->sorted;
    const bool timed = drawing->stage->profiler.clock_ms != NULL;
    for (int i = first; i < end && !canvas->gate.overflowed; i++) {
        if (i + FETCH_AHEAD < end)
            fetch(item_of(drawing, i + FETCH_AHEAD), item_of(drawing, i + FETCH_AHEAD / 2));
        ct_draw_item *queued = item_of(drawing, i);
        double began_ms = timed ? ct_profiler_ms(drawing->stage) : 0;
        draw_item(&drawing->queues[turns[i].queue], queued, canvas);
        if (timed) queued->draw_ms = (float)(ct_profiler_ms(drawing->stage) - began_ms);
    }
}

static void draw_part(ct_drawing *drawing, ct_share share, bool on_task) {
    ct_canvas *part = &drawing->parts[share.index];
    ct_canvas_clear(part, drawing->is_full);
    part->gate.shut = on_task;
    draw_turns(drawing, share.first, share.end, part);
}

static void draw_task(void *data, ct_share share) {
    ct_drawing *drawing = data;
    draw_part(drawing, drawing->shares[share.index], true);
}

static void copy_task(void *data, ct_share share) {
    const ct_drawing *drawing = data;
    ct_canvas_copy(&drawing->whole, &drawing->parts[share.index]);
}

/* False if memory runs out, or if geometry was shed: what is shed must not depend on timing. */
static bool draw_in_parts(ct_drawing *drawing, int parts) {
    ct_share_out(drawing->stage, parts, parts, draw_task, drawing);
    for (int i = 0; i < parts; i++) {
        ct_canvas *part = &drawing->parts[i];
        if (part->gate.overflowed) draw_part(drawing, drawing->shares[i], false);
        ct_canvas_keep_room(part);
        if (part->shed_count > 0 || !ct_canvas_join(&drawing->whole, part) ||
            drawing->whole.vertices.count > MOST_PLACED_VERTICES)
            return false;
    }
    ct_share_out(drawing->stage, parts, parts, copy_task, drawing);
    return true;
}

static int weight_of(const ct_draw_item *item) {
    return item->node ? NODE_WEIGHT : item->weight;
}

/* Into shares of about equal work; returns how many. */
static int divide_turns(ct_drawing *drawing) {
    int64_t total = 0, done = 0;
    for (int i = 0; drawing->stage->def.tasks.run && i < drawing->turn_count; i++)
        total += weight_of(item_of(drawing, i));
    int most = total / FEWEST_IN_PART < MOST_PARTS ? (int)(total / FEWEST_IN_PART) : MOST_PARTS,
        parts = 0;
    for (int i = 0, first = 0; most > 1 && i < drawing->turn_count; i++) {
        done += weight_of(item_of(drawing, i));
        if (done * most < total * (parts + 1)) continue;
        drawing->shares[parts] = (ct_share){parts, first, i + 1};
        first = i + 1;
        parts++;
    }
    return parts;
}

static void draw_all(ct_drawing *drawing) {
    ct_canvas_clear(&drawing->whole, drawing->is_full);
    int parts = divide_turns(drawing);
    if (parts > 1) {
        if (draw_in_parts(drawing, parts)) return;
        ct_canvas_clear(&drawing->whole, drawing->is_full);
        for (int i = 0; i < drawing->turn_count; i++) {
            const ct_draw_item *item = item_of(drawing, i);
            if (item->node)
                *ct_run_visibility(item->pool->system, item->node->head.run)->vertex_count = 0;
        }
    }
    draw_turns(drawing, 0, drawing->turn_count, &drawing->whole);
}

const ct_draw_list *ct_drawing_make(ct_drawing *drawing, const ct_instances *instances, bool full) {
    const ct_stage *stage = drawing->stage;
    drawing->is_full = full;
    drawing->instances = instances;
    drawing->cameras[0] = ct_camera_for(stage, false);
    drawing->cameras[1] = ct_camera_for(stage, true);
    CT_IN_ZONE(stage, "gather", gather(drawing));
    CT_IN_ZONE(stage, "sort", sort(drawing));
    CT_IN_ZONE(stage, "geometry", draw_all(drawing));
    const ct_draw_queue *queue = drawing->queues;
    const ct_canvas *whole = &drawing->whole;
    int batch_count = ct_material_table_fill(&drawing->materials, whole->batches.items,
                                             ct_canvas_batch_count(whole));
    drawing->list = (ct_draw_list){
        .batches = whole->batches.items,
        .quads = whole->quads.items,
        .vertices = whole->vertices.items,
        .indices = whole->indices.items,
        .lights = queue->lights.items,
        .handovers = queue->handovers.items,
        .batch_count = batch_count,
        .quad_count = whole->quads.count,
        .vertex_count = whole->vertices.count,
        .index_count = whole->indices.count,
        .light_count = queue->lights.count,
        .handover_count = queue->handovers.count,
        .shed_count = whole->shed_count,
        .materials = drawing->materials.materials.items,
        .material_count = drawing->materials.materials.count,
        .mesh_instances = whole->instances.items,
        .shadings = whole->shadings.items,
        .details = whole->details.items,
        .mesh_instance_count = whole->instances.count,
        .shading_count = whole->shadings.count,
        .detail_count = whole->details.count,
    };
    return &drawing->list;
}

void ct_drawing_add_costs(const ct_drawing *drawing, ct_effect_cost *costs) {
    for (int i = 0; i < drawing->turn_count; i++) {
        const ct_draw_item *drawn = item_of(drawing, i);
        costs[drawn->effect].quads += drawn->quads;
        costs[drawn->effect].vertices += drawn->vertices;
        costs[drawn->effect].draw_ms += drawn->draw_ms;
    }
}

void ct_drawing_forget_swept(ct_drawing *drawing) {
    for (int i = 0; i < drawing->turn_count; i++) {
        ct_draw_item *drawn = item_of(drawing, i);
        if (!ct_catalog_get(&drawing->stage->catalog, drawn->effect)) drawn->effect = 0;
    }
}
