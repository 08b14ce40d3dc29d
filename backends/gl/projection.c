#include "gl/projection.h"

#include "base/memory.h"
#include "cantrip/effect.h"

#include <string.h>

#define LIFT_M 0.02f
enum { CELLS = CT_GL_PROJECTION_CELLS, SIDE = CELLS + 1 };

static float height_under(const ct_ground *ground, ct_vec3 point) {
    ct_vec3 normal = {0, 1, 0};
    return ground->height ? ground->height(ground->user, point, &normal) : 0;
}

static void weave(uint32_t *indices) {
    for (uint32_t cell = 0; cell < CELLS * CELLS; cell++) {
        uint32_t a = cell / CELLS * SIDE + cell % CELLS;
        uint32_t corners[] = {a, a + 1, a + SIDE, a + SIDE, a + 1, a + SIDE + 1};
        memcpy(indices + 6 * cell, corners, sizeof corners);
    }
}

bool ct_gl_project(const ct_handover *handover, const ct_ground *ground,
                   ct_gl_projection *projection) {
    const ct_material_def *material = &handover->element->material;
    if (handover->element->renderer.type != CT_RENDERER_DECAL) return false;
    const ct_transform *box = &handover->transform;
    if (!(fabsf(box->origin.y - height_under(ground, box->origin)) <= box->y.y)) return false;

    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        float s = (float)(i % SIDE) / CELLS, t = (float)row / CELLS;
        ct_vec3 at = ct_transform_point(box, ct_vec3_of(2 * s - 1, 0, 1 - 2 * t));
        at.y = height_under(ground, at) + LIFT_M;
        float u = material->flip_u ? 1 - s : s, v = material->flip_v ? 1 - t : t;
        projection->vertices[i] =
            (ct_vertex){at, material->swap_uv ? v : u, material->swap_uv ? u : v, handover->color};
    }
    weave(projection->indices);
    projection->batch = (ct_batch){handover->material, CT_GEOMETRY_TRIANGLES,
                                   .count = CT_COUNT_OF(projection->indices)};
    projection->list = (ct_draw_list){.batches = &projection->batch,
                                      .batch_count = 1,
                                      .vertices = projection->vertices,
                                      .vertex_count = CT_COUNT_OF(projection->vertices),
                                      .indices = projection->indices,
                                      .index_count = CT_COUNT_OF(projection->indices)};
    return true;
}
