/* How far distorting geometry shifts the picture. */
#ifndef CT_EFFECT_DISTORTION_H
#define CT_EFFECT_DISTORTION_H

#include "effect/draw_queue.h"
#include "render/canvas.h"

/* Puts the strength into the colours of what the item has just drawn; see CT_PASS_DISTORTION. */
void ct_distortion_set_strength(const ct_draw_item *item, const ct_draw_queue *queue,
                                ct_canvas *canvas, int first_quad, int first_vertex);

#endif
