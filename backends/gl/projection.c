#include "gl/projection.h"

#include "base/memory.h"
#include "base/name.h"
#include "cantrip/effect.h"

#include <stdio.h>
#include <string.h>

#define LIFT_M 0.02f
enum { CELLS = CT_GL_PROJECTION_CELLS, SIDE = CELLS + 1 };

static float height_under(const ct_ground *ground, ct_vec3 point) {
    ct_vec3 normal = {0, 1, 0};
    return ground->height ? ground->height(ground->user, point, &normal) : 0;
}

static ct_material material_of(const ct_element_def *element, char *path, size_t size) {
    path[0] = 0;
    if (element->texture && *element->texture) {
        snprintf(path, size, "gfx/textures/%s", element->texture);
    }
    return (ct_material){.texture = path,
                         .texture_id = ct_name_of(path),
                         .blend = element->blend,
                         .pass = CT_PASS_WORLD,
                         .depth_test = element->depth_test};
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
    const ct_element_def *element = handover->element;
    bool is_decal = element->type >= CT_ELEMENT_DECAL && element->type <= CT_ELEMENT_BILLBOARD;
    if (!is_decal || !element->decal.project) return false;
    ct_vec3 center = handover->transform.origin;
    ct_vec3 right = ct_vec3_scale(handover->transform.x, element->decal.half_width);
    ct_vec3 ahead = ct_vec3_scale(handover->transform.z, element->decal.half_height);
    float reach = ct_clamp(1.5f * ct_max(ct_vec3_length(right), ct_vec3_length(ahead)), 0.1f, 15);
    if (!(fabsf(center.y - height_under(ground, center)) <= reach)) return false;

    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        float s = (float)(i % SIDE) / CELLS, t = (float)row / CELLS;
        ct_vec3 at = ct_vec3_add_scaled(center, right, 2 * s - 1);
        at = ct_vec3_add_scaled(at, ahead, 1 - 2 * t);
        at.y = height_under(ground, at) + LIFT_M;
        float u = element->flip_u ? 1 - s : s, v = element->flip_v ? 1 - t : t;
        projection->vertices[i] =
            (ct_vertex){at, element->swap_uv ? v : u, element->swap_uv ? u : v, handover->color};
    }
    weave(projection->indices);
    projection->batch =
        (ct_batch){material_of(element, projection->texture, sizeof projection->texture),
                   CT_GEOMETRY_TRIANGLES, 0, CT_COUNT_OF(projection->indices)};
    projection->list = (ct_draw_list){.batches = &projection->batch,
                                      .batch_count = 1,
                                      .vertices = projection->vertices,
                                      .vertex_count = CT_COUNT_OF(projection->vertices),
                                      .indices = projection->indices,
                                      .index_count = CT_COUNT_OF(projection->indices)};
    return true;
}
