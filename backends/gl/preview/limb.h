/* The triangles of a limb. */
#ifndef CT_GL_PREVIEW_LIMB_H
#define CT_GL_PREVIEW_LIMB_H

#include "cantrip/preview.h"

enum { CT_LIMB_SIDES = 10, CT_LIMB_RINGS = 8 };

typedef struct ct_limb_shape {
    ct_vec3 positions[CT_LIMB_SIDES * CT_LIMB_RINGS], normals[CT_LIMB_SIDES * CT_LIMB_RINGS];
    uint32_t indices[CT_LIMB_SIDES * (CT_LIMB_RINGS - 1) * 6];
} ct_limb_shape;

/* The mesh points into `shape`. */
ct_preview_mesh ct_limb_mesh(const ct_preview_limb *limb, ct_limb_shape *shape);

#endif
