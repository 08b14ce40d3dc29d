/* How far distorting geometry shifts the picture. */
#ifndef CT_EFFECT_DISTORTION_H
#define CT_EFFECT_DISTORTION_H

#include "effect/element.h"

/* Puts the strength into the colours of what the element has just drawn; see CT_PASS_DISTORTION. */
void ct_distortion_set_strength(const ct_live *live, ct_canvas *canvas, int first_quad,
                                int first_vertex);

#endif
