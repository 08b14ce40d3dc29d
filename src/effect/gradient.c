#include "effect/gradient.h"

#include <string.h>

/* A stage with no span is this long, and ends where it would begin. */
#define INSTANT 0.001f

bool ct_gradient_begin(ct_gradient *gradient, ct_levels first, int stages, ct_arena *arena) {
    *gradient = (ct_gradient){
        .stages = ct_arena_allocate(arena, (size_t)stages, sizeof(ct_gradient_stage))};
    gradient->stages_end = gradient->stages;
    memcpy(gradient->first, first.of, sizeof first.of);
    memcpy(gradient->last, first.of, sizeof first.of);
    return gradient->stages != NULL;
}

void ct_gradient_add(ct_gradient *gradient, ct_levels next, float span) {
    ct_gradient_stage *stage = gradient->stages_end++;
    bool instant = span < INSTANT;
    stage->start = instant ? gradient->end - INSTANT : gradient->end;
    stage->per_span = instant ? 2 / INSTANT : 1 / span;
    for (int i = 0; i < 4; i++) {
        stage->change[i] = next.of[i] - gradient->last[i];
        gradient->last[i] = next.of[i];
    }
    if (!instant) gradient->end += span;
}
