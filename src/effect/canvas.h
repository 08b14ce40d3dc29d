/* Builds the draw list: elements are queued, sorted into few batches, and then asked to draw
 * straight into the final arrays, through the functions of cantrip/element_class.h. */
#ifndef CT_EFFECT_CANVAS_H
#define CT_EFFECT_CANVAS_H

#include "effect/element.h"

ct_canvas *ct_canvas_create(const ct_stage *stage);
void ct_canvas_destroy(ct_canvas *canvas);

void ct_canvas_begin(ct_canvas *canvas);
/* What follows belongs to this top-level effect. The scope is copied; use the copy returned, which
 * is NULL if memory runs out. */
ct_scope *ct_canvas_enter(ct_canvas *canvas, const ct_scope *scope, const ct_effect_def *effect,
                          ct_vec3 origin);
/* Draws all that was queued. The list is in the host's space. */
const ct_draw_list *ct_canvas_finish(ct_canvas *canvas);

/* While hidden, effects are walked only for their lights. Returns what it was before. */
bool ct_canvas_hide(ct_canvas *canvas, bool hidden);

/* For `gather`. */
void ct_canvas_queue(ct_canvas *canvas, const ct_live *live);
void ct_canvas_light(ct_canvas *canvas, const ct_light *light);
void ct_canvas_hand_over(ct_canvas *canvas, const ct_live *live, const ct_transform *transform,
                         ct_color color, float owner_speed);

/* For `draw`: takes back the last `count` of the quads just added. */
void ct_canvas_drop_quads(ct_canvas *canvas, int count);

#endif
