#include "render/canvas.h"

#include "base/memory.h"
#include "base/mirror.h"

#include <string.h>

#define ARRAYS_OF(canvas)                                                                          \
    { &(canvas)->batches, &(canvas)->quads, &(canvas)->vertices, &(canvas)->indices }

void ct_canvas_init(ct_canvas *canvas, const ct_allocator *allocator) {
    const ct_allocator *gated = &canvas->gate.allocator;
    *canvas = (ct_canvas){.batches = CT_ARRAY_OF(ct_batch, gated),
                          .quads = CT_ARRAY_OF(ct_quad, gated),
                          .vertices = CT_ARRAY_OF(ct_vertex, gated),
                          .indices = CT_ARRAY_OF(uint32_t, gated)};
    ct_gate_init(&canvas->gate, allocator);
}

void ct_canvas_free(ct_canvas *canvas) {
    ct_array *arrays[] = ARRAYS_OF(canvas);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) ct_array_free(arrays[i]);
}

void ct_canvas_clear(ct_canvas *canvas) {
    ct_array *arrays[] = ARRAYS_OF(canvas);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) arrays[i]->count = 0;
    canvas->gate.overflowed = false;
    canvas->shed_count = 0;
    canvas->material.id = 0;
}

int ct_canvas_batch_count(const ct_canvas *canvas) {
    const ct_batch *batches = canvas->batches.items;
    int count = canvas->batches.count;
    return count - (count > 0 && batches[count - 1].count == 0);
}

/* The last batch if it is of this sort; otherwise NULL. */
static inline ct_batch *last_batch(const ct_canvas *canvas, const ct_material *material,
                                   ct_geometry geometry) {
    if (canvas->batches.count == 0) return NULL;
    ct_batch *last = (ct_batch *)canvas->batches.items + canvas->batches.count - 1;
    return last->geometry == geometry && last->material.id == material->id ? last : NULL;
}

/* The same once an empty one is dropped; otherwise a new one that starts at `first`. */
static ct_batch *batch_of(ct_canvas *canvas, const ct_material *material, ct_geometry geometry,
                          int first) {
    canvas->batches.count = ct_canvas_batch_count(canvas);
    ct_batch *batch = last_batch(canvas, material, geometry);
    if (batch) return batch;
    batch = ct_array_add(&canvas->batches, 1);
    if (batch) *batch = (ct_batch){*material, geometry, .first = first};
    return batch;
}

/* The batch that takes the next geometry, which starts at `first`. */
static inline ct_batch *batch_for(ct_canvas *canvas, ct_geometry geometry, int first) {
    ct_batch *last = last_batch(canvas, &canvas->material, geometry);
    return last ? last : batch_of(canvas, &canvas->material, geometry, first);
}

ct_quad *ct_canvas_quads(ct_canvas *canvas, int count) {
    ct_batch *batch = count > 0 ? batch_for(canvas, CT_GEOMETRY_QUADS, canvas->quads.count) : NULL;
    ct_quad *quads = batch ? ct_array_add(&canvas->quads, (size_t)count) : NULL;
    if (quads) batch->count += count;
    return quads;
}

enum { CELL_INDICES = 6, SPARE_VERTICES = 2 * CT_MOST_LANES };

/* Two triangles for each of `cells` cells, whose first corners are `stride` vertices apart. It goes
 * two cells at a time, which compilers vectorise, and so may write one too many. */
static inline void join_cells(uint32_t *index, uint32_t corner, uint32_t columns, uint32_t stride,
                              int cells) {
    const uint32_t offsets[2 * CELL_INDICES] = {
        0,      1,          columns,          1,          columns + 1,          columns,
        stride, stride + 1, stride + columns, stride + 1, stride + columns + 1, stride + columns};
    for (; cells > 0; cells -= 2, corner += 2 * stride, index += 2 * CELL_INDICES) {
#pragma GCC unroll 12
        for (int i = 0; i < 2 * CELL_INDICES; i++) index[i] = corner + offsets[i];
    }
}

/* Adds `count` items, and makes sure of room for `spare` more. */
static inline void *add_with_room(ct_array *array, int count, int spare) {
    void *added = ct_array_add(array, (size_t)count + (size_t)spare);
    if (added) array->count -= spare;
    return added;
}

static inline ct_vertex *add_grid(ct_canvas *canvas, int columns, int rows) {
    if (columns < 2 || rows < 2) return NULL;
    if ((int64_t)columns * rows > canvas->vertices_left) {
        canvas->shed_count++;
        return NULL;
    }
    canvas->vertices_left -= columns * rows;
    int index_count = CELL_INDICES * (columns - 1) * (rows - 1), corner = canvas->vertices.count;
    ct_batch *batch = batch_for(canvas, CT_GEOMETRY_TRIANGLES, canvas->indices.count);
    ct_vertex *vertices =
        batch ? add_with_room(&canvas->vertices, columns * rows, SPARE_VERTICES) : NULL;
    uint32_t *index = vertices ? add_with_room(&canvas->indices, index_count, CELL_INDICES) : NULL;
    if (!index) {
        canvas->vertices.count = corner;
        return NULL;
    }
    batch->count += index_count;
    if (columns == 2) join_cells(index, (uint32_t)corner, 2, 2, rows - 1);
    for (int row = 0; columns > 2 && row + 1 < rows; row++) {
        join_cells(index + row * CELL_INDICES * (columns - 1), (uint32_t)(corner + row * columns),
                   (uint32_t)columns, 1, columns - 1);
    }
    return vertices;
}

ct_vertex *ct_canvas_grid(ct_canvas *canvas, int columns, int rows) {
    return add_grid(canvas, columns, rows);
}

ct_vertex *ct_canvas_strip(ct_canvas *canvas, int pairs) {
    return add_grid(canvas, 2, pairs);
}

void ct_canvas_mirror(ct_canvas *canvas, const ct_stage *stage, int first_quad, int first_vertex) {
    ct_quad *quads = canvas->quads.items;
    for (int i = first_quad; i < canvas->quads.count; i++) {
        quads[i].center = ct_mirror(stage, quads[i].center);
        quads[i].right = ct_mirror(stage, quads[i].right);
        quads[i].down = ct_mirror(stage, quads[i].down);
    }
    ct_vertex *vertices = canvas->vertices.items;
    for (int i = first_vertex; i < canvas->vertices.count; i++) {
        vertices[i].position = ct_mirror(stage, vertices[i].position);
    }
}

void ct_canvas_keep_room(ct_canvas *part) {
    part->gate.shut = false;
    ct_array *arrays[] = ARRAYS_OF(part);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) {
        int count = arrays[i]->count;
        if (arrays[i]->capacity - count < count / 4) ct_array_reserve(arrays[i], (size_t)count / 2);
    }
}

bool ct_canvas_join(ct_canvas *whole, ct_canvas *part) {
    part->first_quad = whole->quads.count;
    part->first_vertex = whole->vertices.count;
    part->first_index = whole->indices.count;
    for (int i = 0; i < ct_canvas_batch_count(part); i++) {
        const ct_batch *own = ct_array_at(&part->batches, i);
        int first = own->geometry == CT_GEOMETRY_QUADS ? part->first_quad : part->first_index;
        ct_batch *batch = batch_of(whole, &own->material, own->geometry, first + own->first);
        if (!batch) return false;
        batch->count += own->count;
    }
    return ct_array_add(&whole->quads, (size_t)part->quads.count) &&
           ct_array_add(&whole->vertices, (size_t)part->vertices.count) &&
           ct_array_add(&whole->indices, (size_t)part->indices.count);
}

static void copy_items(const ct_array *to, int first, const ct_array *from) {
    if (from->count > 0)
        memcpy(ct_array_at(to, first), from->items, (size_t)from->count * from->item_size);
}

void ct_canvas_copy(const ct_canvas *whole, const ct_canvas *part) {
    copy_items(&whole->quads, part->first_quad, &part->quads);
    copy_items(&whole->vertices, part->first_vertex, &part->vertices);
    uint32_t *restrict to = ct_array_at(&whole->indices, part->first_index);
    const uint32_t *restrict from = part->indices.items, shift = (uint32_t)part->first_vertex;
    for (int i = 0, count = part->indices.count; i < count;
         i += 6) { /* a cell at a time, which compilers vectorise */
        for (int j = 0; j < 6; j++) to[i + j] = from[i + j] + shift;
    }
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
