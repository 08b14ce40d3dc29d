/* Lays a projected decal on the ground. */
#ifndef CT_GL_PROJECTION_H
#define CT_GL_PROJECTION_H

#include "cantrip/gl.h"

enum { CT_GL_PROJECTION_CELLS = 8 };

/* `list` points into the rest, so it must not be moved. */
typedef struct ct_gl_projection {
    ct_draw_list list;
    ct_batch batch;
    ct_vertex vertices[(CT_GL_PROJECTION_CELLS + 1) * (CT_GL_PROJECTION_CELLS + 1)];
    uint32_t indices[CT_GL_PROJECTION_CELLS * CT_GL_PROJECTION_CELLS * 6];
} ct_gl_projection;

/* False if the handover is no projected decal, or the ground is out of its reach. */
bool ct_gl_project(const ct_handover *handover, const ct_ground *ground,
                   ct_gl_projection *projection);

#endif
