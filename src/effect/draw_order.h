/* The order in which queued elements are drawn. */
#ifndef CT_EFFECT_DRAW_ORDER_H
#define CT_EFFECT_DRAW_ORDER_H

#include "effect/element.h"

#include <string.h>

enum { CT_ORDER_UNSORTED, CT_ORDER_SORTED, CT_ORDER_LIGHT };

typedef struct ct_draw_turn {
    uint64_t order;
    int queue, item;
} ct_draw_turn;

/* The part that can be worked out ahead, for the element's `draw_order`. */
uint64_t ct_draw_order_in_pass(const ct_element *element);

/* By pass, then layer. Within a layer what covers comes before what adds light. Covering elements
 * with a depth of 0 or more go from far to near; all else is grouped by material. */
static inline uint64_t ct_draw_order_of(const ct_element *element, ct_pass pass, float depth) {
    uint64_t order = (uint64_t)pass << 38 | element->draw_order;
    if ((order >> 32) % 4 == CT_ORDER_LIGHT || !(depth >= 0)) return order;
    uint32_t place;
    memcpy(&place, &depth, sizeof place); /* positive floats sort as their bits do */
    return (order >> 32 | CT_ORDER_SORTED) << 32 | ~place;
}

/* Stable. `spare` has room for as many; the result is one of the two arrays. */
const ct_draw_turn *ct_draw_order_sort(ct_draw_turn *turns, ct_draw_turn *spare, int count);

#endif
