/* What a particle with a transform drives in its material, as terms of a graph. */
#ifndef CT_EFFECT_TRANSFORM_MATERIAL_H
#define CT_EFFECT_TRANSFORM_MATERIAL_H

#include "effect/formula/graph.h"

enum { CT_SHADING_NUMBERS = sizeof(ct_shading) / sizeof(float) };

/* Its main rectangle, with any flipbook's frame; and the members of a ct_shading, unless NULL. */
void ct_material_terms(ct_graph *graph, const ct_material_def *def, ct_term main_rect[4],
                       ct_term *shading);

#endif
