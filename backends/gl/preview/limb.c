#include "gl/preview/limb.h"

#include "base/memory.h"

#include <string.h>

enum { SIDES = CT_LIMB_SIDES, RINGS = CT_LIMB_RINGS };

/* A sphere cut at its equator, with one half at each end. */
ct_preview_mesh ct_limb_mesh(const ct_preview_limb *limb, ct_limb_shape *shape) {
    ct_vec3 along = ct_vec3_unit(ct_vec3_sub(limb->end, limb->start));
    ct_transform frame = ct_transform_facing(along, limb->start);
    for (int ring = 0; ring < RINGS; ring++) {
        bool at_end = ring >= RINGS / 2;
        float latitude = CT_PI * (float)(ring - at_end) / (RINGS - 2);
        for (int side = 0; side < SIDES; side++) {
            float turn = 2 * CT_PI * (float)side / SIDES;
            ct_vec3 out = {sinf(latitude) * cosf(turn), sinf(latitude) * sinf(turn),
                           -cosf(latitude)};
            ct_vec3 normal = shape->normals[ring * SIDES + side] = ct_transform_vector(&frame, out);
            shape->positions[ring * SIDES + side] =
                at_end ? ct_vec3_add_scaled(limb->end, normal, limb->end_radius)
                       : ct_vec3_add_scaled(limb->start, normal, limb->start_radius);
        }
    }
    for (uint32_t a = 0; a < SIDES * (RINGS - 1); a++) {
        uint32_t b = a - a % SIDES + (a + 1) % SIDES;
        uint32_t corners[] = {a, b, a + SIDES, a + SIDES, b, b + SIDES};
        memcpy(shape->indices + 6 * a, corners, sizeof corners);
    }
    return (ct_preview_mesh){.positions = shape->positions,
                             .normals = shape->normals,
                             .vertex_count = CT_COUNT_OF(shape->positions),
                             .indices = shape->indices,
                             .index_count = CT_COUNT_OF(shape->indices),
                             .color = limb->color};
}
