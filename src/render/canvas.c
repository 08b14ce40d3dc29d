#include "render/canvas.h"

#include "base/memory.h"
#include "base/mirror.h"
#include "render/static_mesh.h"

#include <string.h>

#define ARRAYS_OF(canvas)                                                                          \
    {                                                                                              \
        &(canvas)->batches, &(canvas)->quads, &(canvas)->vertices, &(canvas)->indices,             \
            &(canvas)->instances, &(canvas)->shadings, &(canvas)->details                          \
    }

void ct_canvas_init(ct_canvas *canvas, const ct_allocator *allocator) {
    const ct_allocator *gated = &canvas->gate.allocator;
    *canvas = (ct_canvas){.batches = CT_ARRAY_OF(ct_batch, gated),
                          .quads = CT_ARRAY_OF(ct_quad, gated),
                          .vertices = CT_ARRAY_OF(ct_vertex, gated),
                          .indices = CT_ARRAY_OF(uint32_t, gated),
                          .instances = CT_ARRAY_OF(ct_mesh_instance, gated),
                          .shadings = CT_ARRAY_OF(ct_shading, gated),
                          .details = CT_ARRAY_OF(ct_vertex_detail, gated)};
    ct_gate_init(&canvas->gate, allocator);
}

void ct_canvas_free(ct_canvas *canvas) {
    ct_array *arrays[] = ARRAYS_OF(canvas);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) ct_array_free(arrays[i]);
}

void ct_canvas_clear(ct_canvas *canvas, bool is_full) {
    ct_array *arrays[] = ARRAYS_OF(canvas);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) arrays[i]->count = 0;
    canvas->gate.overflowed = false;
    canvas->shed_count = 0;
    canvas->material.id = 0;
    canvas->is_full = is_full;
}

int ct_canvas_batch_count(const ct_canvas *canvas) {
    const ct_batch *batches = canvas->batches.items;
    int count = canvas->batches.count;
    return count - (count > 0 && batches[count - 1].count == 0);
}

/* The last batch if it is of this sort; otherwise NULL. */
static inline ct_batch *last_batch(const ct_canvas *canvas, const ct_material *material,
                                   ct_geometry geometry, const ct_static_frame *mesh) {
    if (canvas->batches.count == 0) return NULL;
    ct_batch *last = (ct_batch *)canvas->batches.items + canvas->batches.count - 1;
    bool is_like = last->geometry == geometry && last->material.id == material->id;
    return is_like && (!mesh || last->mesh->id == mesh->id) ? last : NULL;
}

/* The same once an empty one is dropped; otherwise a new one that starts at `at`. */
static ct_batch *batch_of(ct_canvas *canvas, const ct_material *material, ct_geometry geometry,
                          const ct_static_frame *mesh, ct_canvas_place at) {
    canvas->batches.count = ct_canvas_batch_count(canvas);
    ct_batch *batch = last_batch(canvas, material, geometry, mesh);
    if (batch) return batch;
    const int firsts[] = {at.quad, at.index, at.instance};
    batch = ct_array_add(&canvas->batches, 1);
    if (batch) {
        *batch = (ct_batch){*material,
                            geometry,
                            .first = firsts[geometry],
                            .mesh = mesh,
                            .first_shading = at.shading,
                            .first_vertex = at.vertex,
                            .first_detail = at.detail};
    }
    return batch;
}

/* The batch that takes the next geometry. */
static inline ct_batch *batch_for(ct_canvas *canvas, ct_geometry geometry,
                                  const ct_static_frame *mesh) {
    ct_batch *last = last_batch(canvas, &canvas->material, geometry, mesh);
    return last ? last
                : batch_of(canvas, &canvas->material, geometry, mesh, ct_canvas_end_place(canvas));
}

/* Adds `count` items to the batch's array, with their shadings if they need them. */
static inline void *add_instanced(ct_canvas *canvas, ct_batch *batch, ct_array *array, int count) {
    void *added = batch ? ct_array_add(array, (size_t)count) : NULL;
    if (!added) return NULL;
    if (canvas->streams & CT_FEATURE_VARIES && !ct_array_add(&canvas->shadings, (size_t)count)) {
        array->count -= count;
        return NULL;
    }
    batch->count += count;
    return added;
}

ct_quad *ct_canvas_quads(ct_canvas *canvas, int count) {
    ct_batch *batch = count > 0 ? batch_for(canvas, CT_GEOMETRY_QUADS, NULL) : NULL;
    return add_instanced(canvas, batch, &canvas->quads, count);
}

bool ct_canvas_meshes(ct_canvas *canvas, const ct_static_frame *frame,
                      const ct_mesh_instance *instances, int count) {
    if (count <= 0 || frame->index_count == 0) return false;
    if (!canvas->is_full) return ct_canvas_expand_meshes(canvas, frame, instances, count);
    ct_batch *batch = batch_for(canvas, CT_GEOMETRY_MESHES, frame);
    ct_mesh_instance *added = add_instanced(canvas, batch, &canvas->instances, count);
    if (added) memcpy(added, instances, (size_t)count * sizeof *added);
    return added != NULL;
}

enum {
    CELL_INDICES = 6,
    MOST_INDICES = CELL_INDICES * CT_MOST_ITEM_VERTICES,
    SPARE_VERTICES = 2 * CT_MOST_LANES
};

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

/* The details of `count` more vertices, which share one shading. False if memory runs out. */
static bool add_details(ct_canvas *canvas, int count) {
    ct_vertex_detail *details = ct_array_add(&canvas->details, (size_t)count);
    for (int i = 0; details && i < count; i++)
        details[i] = (ct_vertex_detail){.shading = (float)canvas->shadings.count};
    if (!details || !(canvas->streams & CT_FEATURE_VARIES) || ct_array_add(&canvas->shadings, 1))
        return details != NULL;
    canvas->details.count -= count;
    return false;
}

static inline ct_vertex *add_triangles(ct_canvas *canvas, int64_t vertex_count, int64_t index_count,
                                       uint32_t **indices) {
    if (vertex_count > canvas->vertices_left || index_count > MOST_INDICES) {
        canvas->shed_count++;
        return NULL;
    }
    canvas->vertices_left -= (int)vertex_count;
    const int first_vertex = canvas->vertices.count, first_index = canvas->indices.count;
    ct_batch *batch = batch_for(canvas, CT_GEOMETRY_TRIANGLES, NULL);
    ct_vertex *vertices =
        batch ? add_with_room(&canvas->vertices, (int)vertex_count, SPARE_VERTICES) : NULL;
    *indices = vertices ? add_with_room(&canvas->indices, (int)index_count, CELL_INDICES) : NULL;
    if (!*indices || (canvas->streams && !add_details(canvas, (int)vertex_count))) {
        canvas->vertices.count = first_vertex, canvas->indices.count = first_index;
        return NULL;
    }
    batch->count += (int)index_count;
    return vertices;
}

ct_vertex *ct_canvas_triangles(ct_canvas *canvas, int64_t vertex_count, int64_t index_count,
                               uint32_t **indices, uint32_t *first) {
    *first = (uint32_t)canvas->vertices.count;
    return add_triangles(canvas, vertex_count, index_count, indices);
}

static inline ct_vertex *add_grid(ct_canvas *canvas, int columns, int rows) {
    if (columns < 2 || rows < 2) return NULL;
    const int corner = canvas->vertices.count;
    const int64_t count = (int64_t)columns * rows, cells = count - columns - rows + 1;
    uint32_t *index = NULL;
    ct_vertex *vertices = add_triangles(
        canvas, count, cells < MOST_INDICES ? CELL_INDICES * cells : INT64_MAX, &index);
    if (!vertices) return NULL;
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

void ct_canvas_mirror(ct_canvas *canvas) {
    ct_quad *quads = canvas->quads.items;
    for (int i = canvas->begun.quad; i < canvas->quads.count; i++) {
        quads[i].center = ct_flip(quads[i].center);
        quads[i].right = ct_flip(quads[i].right);
        quads[i].down = ct_flip(quads[i].down);
    }
    ct_vertex *vertices = canvas->vertices.items;
    for (int i = canvas->begun.vertex; i < canvas->vertices.count; i++)
        vertices[i].position = ct_flip(vertices[i].position);
    for (int i = canvas->begun.instance; i < canvas->instances.count; i++) {
        ct_transform *t = &((ct_mesh_instance *)canvas->instances.items)[i].transform;
        *t = (ct_transform){ct_flip(t->x), ct_flip(t->y), ct_flip(t->z), ct_flip(t->origin)};
    }
    for (int i = canvas->begun.detail; i < canvas->details.count; i++) {
        ct_vertex_detail *detail = ct_array_at(&canvas->details, i);
        detail->normal = ct_flip(detail->normal);
        detail->tangent = ct_flip(detail->tangent);
        detail->binormal = ct_flip(detail->binormal);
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
    const ct_canvas_place at = part->joins = ct_canvas_end_place(whole);
    for (int i = 0; i < ct_canvas_batch_count(part); i++) {
        const ct_batch *own = ct_array_at(&part->batches, i);
        const ct_canvas_place start = {at.quad + own->first,
                                       at.vertex + own->first_vertex,
                                       at.index + own->first,
                                       at.instance + own->first,
                                       at.shading + own->first_shading,
                                       at.detail + own->first_detail};
        ct_batch *batch = batch_of(whole, &own->material, own->geometry, own->mesh, start);
        if (!batch) return false;
        batch->count += own->count;
    }
    ct_array *to[] = ARRAYS_OF(whole), *from[] = ARRAYS_OF(part);
    for (int i = 1; i < CT_COUNT_OF(to); i++) {
        if (from[i]->count > 0 && !ct_array_add(to[i], (size_t)from[i]->count)) return false;
    }
    return true;
}

static void copy_items(const ct_array *to, int first, const ct_array *from) {
    if (from->count > 0)
        memcpy(ct_array_at(to, first), from->items, (size_t)from->count * from->item_size);
}

void ct_canvas_copy(const ct_canvas *whole, const ct_canvas *part) {
    const ct_canvas_place at = part->joins;
    copy_items(&whole->quads, at.quad, &part->quads);
    copy_items(&whole->vertices, at.vertex, &part->vertices);
    copy_items(&whole->instances, at.instance, &part->instances);
    copy_items(&whole->shadings, at.shading, &part->shadings);
    copy_items(&whole->details, at.detail, &part->details);
    for (int i = 0; i < part->details.count; i++)
        ((ct_vertex_detail *)whole->details.items)[at.detail + i].shading += (float)at.shading;
    if (part->indices.count > 0) {
        ct_shift_indices(ct_array_at(&whole->indices, at.index), part->indices.items,
                         part->indices.count, (uint32_t)at.vertex);
    }
}
