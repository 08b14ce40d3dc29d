/* The order in which geometry is drawn: by pass, then layer. Within a layer, what covers comes
 * before what adds light. Covering geometry that has a depth goes from far to near, an instance at
 * a time; all else is grouped by material. */
#ifndef CT_RENDER_ORDER_H
#define CT_RENDER_ORDER_H

#include "cantrip/draw.h"

#include <string.h>

enum { CT_MOST_LAYER = 7 };
enum { CT_ORDER_UNSORTED, CT_ORDER_SORTED, CT_ORDER_LIGHT };
/* The lowest bit of each part of an order. The instance lies below them all. */
enum {
    CT_ORDER_PLACE_AT = 24,
    CT_ORDER_GROUP_AT = 56,
    CT_ORDER_LAYER_AT = 58,
    CT_ORDER_PASS_AT = 62
};

typedef struct ct_draw_turn {
    uint64_t order;
    int queue, item;
} ct_draw_turn;

/* With these the order of drawing makes no difference. */
bool ct_blend_adds_light(ct_blend blend);

/* The part that can be worked out ahead. */
uint64_t ct_order_in_pass(const ct_material *material, ct_geometry geometry, int layer);

static inline bool ct_order_covers(uint64_t in_pass) {
    return (in_pass >> CT_ORDER_GROUP_AT) % 4 != CT_ORDER_LIGHT;
}

/* The same, as if it covered, and in that place among those that have no depth. */
static inline uint64_t ct_order_in_turn(uint64_t in_pass, int turn) {
    const uint64_t place = (uint64_t)turn * (UINT64_C(1) << CT_ORDER_PLACE_AT);
    return in_pass >> CT_ORDER_LAYER_AT << CT_ORDER_LAYER_AT | place;
}

/* A negative depth is none. */
static inline uint64_t ct_order_of(uint64_t in_pass, ct_pass pass, float depth, int instance) {
    uint64_t order = (uint64_t)pass << CT_ORDER_PASS_AT | in_pass;
    if (!ct_order_covers(order) || !(depth >= 0)) return order;
    uint32_t place;
    memcpy(&place, &depth, sizeof place); /* positive floats sort as their bits do */
    return (order >> CT_ORDER_GROUP_AT | CT_ORDER_SORTED) << CT_ORDER_GROUP_AT |
           (uint64_t)~place << CT_ORDER_PLACE_AT | (uint32_t)instance % (1 << CT_ORDER_PLACE_AT);
}

/* Stable. `spare` has room for as many; the result is one of the two arrays. */
const ct_draw_turn *ct_order_sort(ct_draw_turn *turns, ct_draw_turn *spare, int count);

#endif
