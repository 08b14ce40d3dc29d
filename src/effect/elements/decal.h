/* What decals, sprites and billboards share. */
#ifndef CT_EFFECT_ELEMENTS_DECAL_H
#define CT_EFFECT_ELEMENTS_DECAL_H

#include "effect/element.h"

/* In the element's units. The shift leads from the pivot to the middle. */
typedef struct ct_decal_extent {
    float half_width, half_height, shift_x, shift_y;
} ct_decal_extent;

ct_decal_extent ct_decal_extent_of(const ct_live *live);
void ct_decal_gather(const ct_live *live, ct_draw_queue *queue);
void ct_decal_add_quad(const ct_live *live, ct_canvas *canvas, ct_vec3 center, ct_vec3 right,
                       ct_vec3 down);

#endif
