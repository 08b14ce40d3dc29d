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

/* Two vertices at a time, as eight lanes of 16 bits. It rounds to the nearest. */
static void multiply_colors(ct_vertex *restrict to, const ct_static_vertex *restrict from,
                            int count, ct_color by) {
    const uint16_t factors[8] = {by.r, by.g, by.b, by.a, by.r, by.g, by.b, by.a};
    for (int i = 0; i < count; i += 2) {
        const int next = i + 1 < count ? i + 1 : i;
        uint32_t words[2];
        uint8_t levels[8];
        memcpy(&words[0], &from[i].color, 4), memcpy(&words[1], &from[next].color, 4);
        const uint64_t both = words[0] | (uint64_t)words[1] << 32;
        memcpy(levels, &both, sizeof levels);
        for (int j = 0; j < 8; j++) {
            const uint16_t rounded = (uint16_t)(levels[j] * factors[j] + 128);
            levels[j] = (uint8_t)((uint16_t)(rounded + (rounded >> 8)) >> 8);
        }
        memcpy(&to[i].color, levels, 4), memcpy(&to[next].color, levels + 4, 4);
    }
}

/* A vertex's position and u go as one row of four, which compilers vectorise. */
void ct_mesh_instance_expand(const ct_static_frame *frame, const ct_mesh_instance *instance,
                             ct_vertex *restrict to) {
    const ct_transform *t = &instance->transform;
    const float x[4] = {t->x.x, t->x.y, t->x.z, 0}, y[4] = {t->y.x, t->y.y, t->y.z, 0};
    const float z[4] = {t->z.x, t->z.y, t->z.z, 0}, u[4] = {0, 0, 0, instance->u1 - instance->u0};
    const float origin[4] = {t->origin.x, t->origin.y, t->origin.z, instance->u0};
    const float top = instance->v0, height = instance->v1 - top;
    uint32_t color; /* as one word, which is one store */
    memcpy(&color, &instance->color, sizeof color);
    const ct_static_vertex *restrict from = frame->vertices;
    const int count = frame->vertex_count;
    for (int i = 0; i < count; i++) {
        const ct_vec3 p = from[i].position;
        float row[4];
        for (int j = 0; j < 4; j++)
            row[j] = (x[j] * p.x + y[j] * p.y) + (z[j] * p.z + u[j] * from[i].u) + origin[j];
        memcpy(&to[i], row, sizeof row);
        to[i].v = top + height * from[i].v;
        memcpy(&to[i].color, &color, sizeof color);
    }
    if (!frame->is_white) multiply_colors(to, from, count, instance->color);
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
