/* Mesh instances as triangles, for the plain list. */
#ifndef CT_RENDER_STATIC_MESH_H
#define CT_RENDER_STATIC_MESH_H

#include "render/canvas.h"

void ct_mesh_instance_expand(const ct_static_frame *frame, const ct_mesh_instance *instance,
                             ct_vertex *restrict to);
bool ct_canvas_expand_meshes(ct_canvas *canvas, const ct_static_frame *frame,
                             const ct_mesh_instance *instances, int count);

static inline void ct_shift_indices(uint32_t *restrict to, const uint32_t *restrict from, int count,
                                    uint32_t shift) {
    enum { AT_ONCE = 8 }; /* which compilers vectorise */
    int i = 0;
    for (; i + AT_ONCE <= count; i += AT_ONCE) {
#pragma GCC unroll 8
        for (int j = 0; j < AT_ONCE; j++) to[i + j] = from[i + j] + shift;
    }
    for (; i < count; i++) to[i] = from[i] + shift;
}

#endif
