/* The meshes that need no modelling tool. */
#ifndef CT_RENDER_PRIMITIVE_H
#define CT_RENDER_PRIMITIVE_H

#include "cantrip/renderer.h"

#include "base/arena.h"

/* One frame, whose fronts are outside. NULL if memory runs out. */
const ct_static_mesh *ct_primitive_mesh(ct_primitive primitive, int segments, ct_arena *arena);

#endif
