#include "render/static_mesh.h"

#include "base/hash.h"

#include <string.h>

void ct_static_mesh_prepare(const ct_static_mesh *mesh) {
    for (int i = 0; i < mesh->frame_count; i++) {
        ct_static_frame *frame = (ct_static_frame *)&mesh->frames[i];
        const size_t vertices = (size_t)frame->vertex_count, indices = (size_t)frame->index_count;
        uint64_t id = ct_hash_bytes(0, frame->vertices, vertices * sizeof *frame->vertices);
        frame->id = ct_hash_bytes(id, frame->indices, indices * sizeof *frame->indices) | 1;
        frame->is_white = true;
        for (size_t v = 0; v < vertices; v++) {
            const ct_color c = frame->vertices[v].color;
            frame->is_white &= (c.r & c.g & c.b & c.a) == 255;
        }
    }
}

static inline uint8_t product(unsigned a, unsigned b) {
    const unsigned rounded = a * b + 128;
    return (uint8_t)((rounded + (rounded >> 8)) >> 8);
}

/* A vertex's position and u go as one row of four, which compilers vectorise. */
void ct_mesh_instance_expand(const ct_static_frame *frame, const ct_mesh_instance *instance,
                             ct_vertex *restrict to) {
    const ct_transform *t = &instance->transform;
    const float x[4] = {t->x.x, t->x.y, t->x.z, 0}, y[4] = {t->y.x, t->y.y, t->y.z, 0};
    const float z[4] = {t->z.x, t->z.y, t->z.z, 0}, u[4] = {0, 0, 0, instance->u1 - instance->u0};
    const float origin[4] = {t->origin.x, t->origin.y, t->origin.z, instance->u0};
    const float top = instance->v0, height = instance->v1 - top;
    const ct_color color = instance->color;
    const ct_static_vertex *restrict from = frame->vertices;
    const int count = frame->vertex_count;
    for (int i = 0; i < count; i++) {
        const ct_vec3 p = from[i].position;
        float row[4];
        for (int j = 0; j < 4; j++)
            row[j] = (x[j] * p.x + y[j] * p.y) + (z[j] * p.z + u[j] * from[i].u) + origin[j];
        memcpy(&to[i], row, sizeof row);
        to[i].v = top + height * from[i].v;
        to[i].color = color;
    }
    for (int i = 0; !frame->is_white && i < count; i++) {
        const ct_color own = from[i].color;
        to[i].color = (ct_color){product(own.r, color.r), product(own.g, color.g),
                                 product(own.b, color.b), product(own.a, color.a)};
    }
}

bool ct_canvas_expand_meshes(ct_canvas *canvas, const ct_static_frame *frame,
                             const ct_mesh_instance *instances, int count) {
    uint32_t *indices = NULL, first = 0;
    ct_vertex *vertices =
        ct_canvas_triangles(canvas, (int64_t)count * frame->vertex_count,
                            (int64_t)count * frame->index_count, &indices, &first);
    if (!vertices) return false;
    for (int i = 0; i < count; i++) {
        ct_mesh_instance_expand(frame, &instances[i], vertices);
        ct_shift_indices(indices, frame->indices, frame->index_count, first);
        vertices += frame->vertex_count, indices += frame->index_count;
        first += (uint32_t)frame->vertex_count;
    }
    return true;
}
