/* Applies a particle's material values to the geometry that its renderer has made. */
#ifndef CT_EFFECT_SHADE_H
#define CT_EFFECT_SHADE_H

#include "effect/shading.h"
#include "effect/sim/particle.h"
#include "render/canvas.h"

/* One over its own life in seconds, or 0 if that is endless. */
float ct_shade_per_life(const ct_element *element, ct_slot slot);
/* To all that the canvas has got since ct_canvas_begin. The element must have a `shading`. */
void ct_shade_node(const ct_particle *particle, float per_life, ct_canvas *canvas);
/* To the quad of one particle of a pool. `shading` may be NULL. */
void ct_shade_quad(const ct_particles *pool, ct_slot slot, ct_quad *quad, ct_shading *shading);

#endif
