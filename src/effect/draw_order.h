/* The order in which queued elements are drawn. */
#ifndef CT_EFFECT_DRAW_ORDER_H
#define CT_EFFECT_DRAW_ORDER_H

#include "effect/element.h"

typedef struct ct_draw_turn {
    uint64_t order;
    int queue, item;
} ct_draw_turn;

/* By pass, then layer. Within a layer what covers comes before what adds light. Covering elements
 * with a depth of 0 or more go from far to near; all else is grouped by material. */
uint64_t ct_draw_order_of(const ct_element *element, ct_pass pass, float depth);

/* Stable. `spare` has room for as many; the result is one of the two arrays. */
const ct_draw_turn *ct_draw_order_sort(ct_draw_turn *turns, ct_draw_turn *spare, int count);

#endif
