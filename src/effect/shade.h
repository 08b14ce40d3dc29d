/* Applies a particle's material values to the geometry that its renderer has made. */
#ifndef CT_EFFECT_SHADE_H
#define CT_EFFECT_SHADE_H

#include "effect/shading.h"
#include "effect/sim/particle.h"
#include "render/canvas.h"

/* To all that the canvas has got since ct_canvas_begin. The element must have a `shading`. */
void ct_shade_node(const ct_particle *particle, ct_canvas *canvas);
/* To the quad of one particle of a pool. `shading` may be NULL. */
void ct_shade_quad(const ct_particles *pool, ct_slot slot, ct_quad *quad, ct_shading *shading);

#endif
