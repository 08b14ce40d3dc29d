#include "effect/canvas.h"

#include "base/memory.h"
#include "base/mirror.h"
#include "effect/draw_order.h"
#include "effect/live.h"

enum { FETCH_AHEAD = 2 }; /* items; sorting leaves neighbours far apart in memory */

enum { MOST_INSTANCE_VERTICES = 1 << 19 };

/* A top-level effect. */
typedef struct entry {
    ct_scope scope;
    ct_pass pass;
    float depth; /* negative if it is not to be sorted */
    int vertex_count;
} entry;

/* Enough to find a queued element again. */
typedef struct item {
    const ct_effect *effect;
    const ct_element *element;
    ct_run *run;
    ct_timeline *timeline;
    const ct_carrier *carrier;
    int entry;
} item;

struct ct_canvas {
    const ct_stage *stage;
    ct_camera scene_camera, screen_camera;
    ct_array entries, items, turns;
    ct_array batches, quads, vertices, indices, lights, handovers;
    bool hidden;
    const ct_element *drawing;
    entry *owner; /* of that element */
    int shed_count;
    ct_pass pass;
    uint64_t batch_key; /* of the last batch's material */
    ct_draw_list list;
};

#define ARRAYS_OF(canvas)                                                                          \
    {                                                                                              \
        &(canvas)->entries, &(canvas)->items, &(canvas)->turns, &(canvas)->batches,                \
            &(canvas)->quads, &(canvas)->vertices, &(canvas)->indices, &(canvas)->lights,          \
            &(canvas)->handovers                                                                   \
    }

ct_canvas *ct_canvas_create(const ct_stage *stage) {
    const ct_allocator *allocator = &stage->def.allocator;
    ct_canvas *canvas = ct_allocate(allocator, 1, sizeof *canvas);
    if (!canvas) return NULL;
    *canvas = (ct_canvas){.stage = stage,
                          .entries = CT_ARRAY_OF(entry, allocator),
                          .items = CT_ARRAY_OF(item, allocator),
                          .turns = CT_ARRAY_OF(ct_draw_turn, allocator),
                          .batches = CT_ARRAY_OF(ct_batch, allocator),
                          .quads = CT_ARRAY_OF(ct_quad, allocator),
                          .vertices = CT_ARRAY_OF(ct_vertex, allocator),
                          .indices = CT_ARRAY_OF(uint32_t, allocator),
                          .lights = CT_ARRAY_OF(ct_light, allocator),
                          .handovers = CT_ARRAY_OF(ct_handover, allocator)};
    return canvas;
}

void ct_canvas_destroy(ct_canvas *canvas) {
    if (!canvas) return;
    ct_array *arrays[] = ARRAYS_OF(canvas);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) ct_array_free(arrays[i]);
    ct_release(&canvas->stage->def.allocator, canvas);
}

void ct_canvas_begin(ct_canvas *canvas) {
    ct_array *arrays[] = ARRAYS_OF(canvas);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) arrays[i]->count = 0;
    canvas->shed_count = 0;
    canvas->scene_camera = ct_camera_for(canvas->stage, false);
    canvas->screen_camera = ct_camera_for(canvas->stage, true);
}

ct_scope *ct_canvas_enter(ct_canvas *canvas, const ct_scope *scope, const ct_effect_def *effect,
                          ct_vec3 origin) {
    entry *added = ct_array_add(&canvas->entries, 1);
    if (!added) return NULL;
    const ct_view *view = &canvas->stage->view;
    float depth = ct_max(ct_vec3_dot(ct_vec3_sub(origin, view->position), view->forward), 0);
    *added = (entry){*scope, CT_PASS_WORLD, effect->quirks.unsorted ? -1 : depth, 0};
    added->scope.camera = &canvas->scene_camera;
    if (effect->screen_space) {
        added->scope.camera = &canvas->screen_camera;
        added->pass = effect->screen_back ? CT_PASS_SCREEN_BACK : CT_PASS_SCREEN_FRONT;
        added->depth = effect->quirks.unsorted ? -1 : 0;
    }
    return &added->scope;
}

bool ct_canvas_hide(ct_canvas *canvas, bool hidden) {
    bool was = canvas->hidden;
    canvas->hidden = hidden;
    return was;
}

static ct_pass pass_of(const entry *owner, const ct_element *element) {
    return owner->pass == CT_PASS_WORLD ? element->material.pass : owner->pass;
}

void ct_canvas_queue(ct_canvas *canvas, const ct_live *live) {
    int entry_index = canvas->entries.count - 1;
    const entry *owner = ct_array_at(&canvas->entries, entry_index);
    bool distorts_screen =
        owner->pass != CT_PASS_WORLD && live->element->material.pass == CT_PASS_DISTORTION;
    if (canvas->hidden || distorts_screen || !ct_array_reserve(&canvas->items, 1)) return;
    ct_draw_turn *turn = ct_array_add(&canvas->turns, 1);
    if (!turn) return;
    *turn =
        (ct_draw_turn){ct_draw_order_of(live->element, pass_of(owner, live->element), owner->depth),
                       canvas->items.count++};
    *(item *)ct_array_at(&canvas->items, turn->item) =
        (item){live->effect, live->element, live->run, live->timeline, live->carrier, entry_index};
}

void ct_canvas_light(ct_canvas *canvas, const ct_light *light) {
    ct_light *added = ct_array_add(&canvas->lights, 1);
    if (!added) return;
    *added = *light;
    added->position = ct_mirror(canvas->stage, light->position);
    added->direction = ct_mirror(canvas->stage, light->direction);
}

void ct_canvas_hand_over(ct_canvas *canvas, const ct_live *live, const ct_transform *transform,
                         ct_color color, float owner_speed) {
    ct_handover *added = canvas->hidden ? NULL : ct_array_add(&canvas->handovers, 1);
    if (!added) return;
    *added = (ct_handover){.element = live->def,
                           .material = live->element->material,
                           .instance = live->scope->instance,
                           .owner = live->scope->owner,
                           .transform = ct_mirror_transform(canvas->stage, transform),
                           .color = color,
                           .age_ms = live->timeline->age_ms,
                           .owner_speed = owner_speed};
}

/* The batch that takes the present element's next geometry, which starts at `first`. */
static ct_batch *batch_for(ct_canvas *canvas, ct_geometry geometry, int first) {
    ct_array *batches = &canvas->batches;
    ct_batch *batch = batches->count > 0 ? ct_array_at(batches, batches->count - 1) : NULL;
    if (batch && batch->geometry == geometry && batch->material.pass == canvas->pass &&
        canvas->batch_key == canvas->drawing->material_key) {
        return batch;
    }
    if (!batch || batch->count > 0) batch = ct_array_add(batches, 1);
    if (!batch) return NULL;
    *batch = (ct_batch){canvas->drawing->material, geometry, first, 0};
    batch->material.pass = canvas->pass;
    batch->material.depth_test &= canvas->pass == canvas->drawing->material.pass;
    canvas->batch_key = canvas->drawing->material_key;
    return batch;
}

ct_quad *ct_canvas_quads(ct_canvas *canvas, int count) {
    ct_batch *batch = count > 0 ? batch_for(canvas, CT_GEOMETRY_QUADS, canvas->quads.count) : NULL;
    ct_quad *quads = batch ? ct_array_add(&canvas->quads, (size_t)count) : NULL;
    if (quads) batch->count += count;
    return quads;
}

void ct_canvas_drop_quads(ct_canvas *canvas, int count) {
    ct_batch *batch = ct_array_at(&canvas->batches, canvas->batches.count - 1);
    batch->count -= count;
    canvas->quads.count -= count;
}

ct_vertex *ct_canvas_grid(ct_canvas *canvas, int columns, int rows) {
    if (columns < 2 || rows < 2) return NULL;
    if ((int64_t)columns * rows > MOST_INSTANCE_VERTICES - canvas->owner->vertex_count) {
        canvas->shed_count++;
        return NULL;
    }
    canvas->owner->vertex_count += columns * rows;
    int index_count = 6 * (columns - 1) * (rows - 1);
    ct_batch *batch = batch_for(canvas, CT_GEOMETRY_TRIANGLES, canvas->indices.count);
    if (!batch || !ct_array_reserve(&canvas->vertices, (size_t)columns * rows)) return NULL;
    uint32_t *index = ct_array_add(&canvas->indices, (size_t)index_count);
    if (!index) return NULL;
    batch->count += index_count;
    for (int row = 0; row + 1 < rows; row++) {
        for (int column = 0; column + 1 < columns; column++, index += 6) {
            uint32_t corner = (uint32_t)(canvas->vertices.count + row * columns + column);
            index[0] = corner;
            index[1] = index[3] = corner + 1;
            index[2] = index[5] = corner + (uint32_t)columns;
            index[4] = corner + (uint32_t)columns + 1;
        }
    }
    return ct_array_add(&canvas->vertices, (size_t)columns * rows);
}

static void mirror_since(ct_canvas *canvas, int first_quad, int first_vertex) {
    ct_quad *quads = canvas->quads.items;
    for (int i = first_quad; i < canvas->quads.count; i++) {
        quads[i].center = ct_mirror(canvas->stage, quads[i].center);
        quads[i].right = ct_mirror(canvas->stage, quads[i].right);
        quads[i].down = ct_mirror(canvas->stage, quads[i].down);
    }
    ct_vertex *vertices = canvas->vertices.items;
    for (int i = first_vertex; i < canvas->vertices.count; i++) {
        vertices[i].position = ct_mirror(canvas->stage, vertices[i].position);
    }
}

static void draw_item(ct_canvas *canvas, const item *queued) {
    entry *owner = ct_array_at(&canvas->entries, queued->entry);
    int first_quad = canvas->quads.count, first_vertex = canvas->vertices.count;
    canvas->drawing = queued->element;
    canvas->owner = owner;
    canvas->pass = pass_of(owner, queued->element);
    ct_live live;
    ct_live_open(&live, queued->effect, queued->run, &owner->scope);
    if (queued->carrier) {
        ct_live_turn_to_copy(&live, queued->element, queued->timeline, queued->carrier);
    } else {
        ct_live_turn_to(&live, queued->element);
    }
    queued->element->kind->draw(&live, canvas);
    if (canvas->stage->def.right_handed && owner->pass == CT_PASS_WORLD) {
        mirror_since(canvas, first_quad, first_vertex);
    }
}

static void fetch_item(const ct_canvas *canvas, const item *queued) {
    const ct_element *element = queued->element;
    ct_prefetch(ct_array_at(&canvas->entries, queued->entry), sizeof(entry));
    ct_prefetch(queued->run, sizeof(ct_run));
    ct_prefetch(queued->timeline, sizeof(ct_timeline));
    ct_prefetch(queued->carrier ? queued->timeline + 1
                                : ct_run_part(queued->run, element->state_offset),
                element->state_size);
}

const ct_draw_list *ct_canvas_finish(ct_canvas *canvas) {
    int count = canvas->turns.count;
    ct_draw_turn *spare = ct_array_add(&canvas->turns, (size_t)count);
    const ct_draw_turn *turns =
        spare ? ct_draw_order_sort(canvas->turns.items, spare, count) : NULL;
    for (int i = 0; turns && i < count; i++) {
        const item *items = canvas->items.items;
        if (i + 2 * FETCH_AHEAD < count)
            ct_prefetch(&items[turns[i + 2 * FETCH_AHEAD].item], sizeof(item));
        if (i + FETCH_AHEAD < count) fetch_item(canvas, &items[turns[i + FETCH_AHEAD].item]);
        draw_item(canvas, &items[turns[i].item]);
    }
    const ct_batch *batches = canvas->batches.items;
    int batch_count = canvas->batches.count;
    canvas->list = (ct_draw_list){
        .batches = batches,
        .quads = canvas->quads.items,
        .vertices = canvas->vertices.items,
        .indices = canvas->indices.items,
        .lights = canvas->lights.items,
        .handovers = canvas->handovers.items,
        .batch_count = batch_count - (batch_count > 0 && batches[batch_count - 1].count == 0),
        .quad_count = canvas->quads.count,
        .vertex_count = canvas->vertices.count,
        .index_count = canvas->indices.count,
        .light_count = canvas->lights.count,
        .handover_count = canvas->handovers.count,
        .shed_count = canvas->shed_count,
    };
    return &canvas->list;
}

void ct_quads_expand(const ct_quad *quads, int count, ct_vertex *vertices) {
    static const struct {
        float s, t;
    } CORNERS[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < count; i++) {
        const ct_quad *quad = &quads[i];
        for (int corner = 0; corner < CT_COUNT_OF(CORNERS); corner++) {
            float s = CORNERS[corner].s, t = CORNERS[corner].t;
            ct_vec3 side = ct_vec3_add_scaled(quad->center, quad->right, s);
            *vertices++ =
                (ct_vertex){ct_vec3_add_scaled(side, quad->down, t), s < 0 ? quad->u0 : quad->u1,
                            t < 0 ? quad->v0 : quad->v1, quad->color};
        }
    }
}
