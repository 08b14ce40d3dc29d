/* What grid decals and grid sprites share. */
#ifndef CT_EFFECT_ELEMENTS_GRID_H
#define CT_EFFECT_ELEMENTS_GRID_H

#include "effect/element.h"

bool ct_grid_prepare(ct_element *element, ct_preparation *preparation);
/* Adds the grid in its present shape, through `space`. Returns its vertices, or NULL for none. */
ct_vertex *ct_grid_add(const ct_live *live, ct_canvas *canvas, const ct_transform *space);

#endif
