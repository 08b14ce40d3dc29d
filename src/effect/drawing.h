/* Builds the draw list: elements are queued, sorted into few batches, and then asked to draw on a
 * canvas. */
#ifndef CT_EFFECT_DRAWING_H
#define CT_EFFECT_DRAWING_H

#include "cantrip/draw.h"
#include "cantrip/profile.h"

#include "effect/instances.h"

typedef struct ct_drawing ct_drawing;

ct_drawing *ct_drawing_create(const ct_stage *stage);
void ct_drawing_destroy(ct_drawing *drawing);

/* The list is in the host's space. */
const ct_draw_list *ct_drawing_make(ct_drawing *drawing, const ct_instances *instances, bool full);
/* Adds what the last list holds to the rows of its effects' catalog numbers. */
void ct_drawing_add_costs(const ct_drawing *drawing, ct_effect_cost *costs);
/* After a sweep of the catalog, whose freed numbers may go to other definitions. */
void ct_drawing_forget_swept(ct_drawing *drawing);

#endif
