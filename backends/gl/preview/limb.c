#include "gl/preview/limb.h"

enum { SIDES = CT_LIMB_SIDES, RINGS = CT_LIMB_RINGS };

/* A sphere cut at its equator, with one half at each end. */
void ct_limb_build(const ct_preview_limb *limb, uint32_t first_vertex, ct_mesh_vertex *vertices,
                   uint32_t *indices) {
    ct_vec3 along = ct_vec3_unit(ct_vec3_sub(limb->end, limb->start));
    ct_transform frame = ct_transform_facing(along, limb->start);
    for (int ring = 0; ring < RINGS; ring++) {
        bool at_end = ring >= RINGS / 2;
        float latitude = CT_PI * (float)(ring - at_end) / (RINGS - 2);
        for (int side = 0; side < SIDES; side++) {
            float turn = 2 * CT_PI * (float)side / SIDES, out = sinf(latitude);
            ct_vec3 normal = {out * cosf(turn), out * sinf(turn), -cosf(latitude)};
            normal = ct_transform_vector(&frame, normal);
            ct_vec3 position = at_end ? ct_vec3_add_scaled(limb->end, normal, limb->end_radius)
                                      : ct_vec3_add_scaled(limb->start, normal, limb->start_radius);
            *vertices++ =
                (ct_mesh_vertex){.position = position, .normal = normal, .color = limb->color};
        }
    }
    for (uint32_t a = 0; a < SIDES * (RINGS - 1); a++) {
        uint32_t b = a - a % SIDES + (a + 1) % SIDES;
        uint32_t corners[] = {a, b, a + SIDES, a + SIDES, b, b + SIDES};
        for (int i = 0; i < 6; i++) *indices++ = first_vertex + corners[i];
    }
}
