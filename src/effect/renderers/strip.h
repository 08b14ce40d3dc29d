/* What ribbons and tracks share: a strip through each group, with its splines and its mapping. */
#ifndef CT_EFFECT_RENDERERS_STRIP_H
#define CT_EFFECT_RENDERERS_STRIP_H

#include "effect/fields.h"
#include "effect/renderers/bands.h"

enum { CT_LEFT, CT_CENTER_LINE, CT_RIGHT };

/* The particles of one group. Each but the last begins `steps` rows. */
typedef struct ct_strip {
    ct_placed_list particles;
    int steps, rows;
    ct_vertex (*vertices)[CT_ROW_VERTICES];
    float u[CT_ROW_VERTICES];
    float v, v_step; /* at the first row, and to the next, for a stretched texture */
} ct_strip;

extern const ct_record ct_strip_record;

void ct_strip_prepare(ct_element *element, const ct_strip_def *def);
/* `fill` writes all the rows of a strip of at least two particles. */
void ct_strips_draw(const ct_placed_list *list, const ct_strip_def *def,
                    void (*fill)(const ct_strip *strip), ct_canvas *canvas);
/* From the position and u of that vertex in each particle's own row, fills those of the rows
 * between, on a natural cubic spline. It needs more than one step. */
void ct_strip_curve(const ct_strip *strip, int column);

#endif
