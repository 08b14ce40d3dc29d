/* Up to four numbers that go linearly through a list of values. Each stage is stored as a change,
 * so that vector code can add them all up without looking for the present one. */
#ifndef CT_EFFECT_GRADIENT_H
#define CT_EFFECT_GRADIENT_H

#include "cantrip/math.h"

#include "base/arena.h"

typedef struct ct_gradient_stage {
    float start, per_span;
    float change[4];
} ct_gradient_stage;

typedef struct ct_gradient {
    float first[4], last[4];
    float end;
    ct_gradient_stage *stages, *stages_end;
} ct_gradient;

/* Four numbers, to build a gradient from. */
typedef struct ct_levels {
    float of[4];
} ct_levels;

static inline ct_levels ct_levels_of_color(ct_color color) {
    return (ct_levels){{color.r, color.g, color.b, color.a}};
}

/* Makes room for `stages` calls of ct_gradient_add; false if memory runs out. */
bool ct_gradient_begin(ct_gradient *gradient, ct_levels first, int stages, ct_arena *arena);
void ct_gradient_add(ct_gradient *gradient, ct_levels next, float span);

#endif
