/* The triangles of a limb. */
#ifndef CT_GL_PREVIEW_LIMB_H
#define CT_GL_PREVIEW_LIMB_H

#include "cantrip/preview.h"

enum {
    CT_LIMB_SIDES = 10,
    CT_LIMB_RINGS = 8,
    CT_LIMB_VERTICES = CT_LIMB_SIDES * CT_LIMB_RINGS,
    CT_LIMB_INDICES = CT_LIMB_SIDES * (CT_LIMB_RINGS - 1) * 6
};

/* Writes its vertices, and its indices counted from `first_vertex`. */
void ct_limb_build(const ct_preview_limb *limb, uint32_t first_vertex, ct_mesh_vertex *vertices,
                   uint32_t *indices);

#endif
