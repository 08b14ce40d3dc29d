#include "render/order.h"

enum { ORDER_BITS = 64, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW = 48 };

bool ct_blend_adds_light(ct_blend blend) {
    return blend.destination == CT_BLEND_ONE || blend.destination == CT_BLEND_INVERSE_SOURCE_COLOR;
}

uint64_t ct_order_in_pass(const ct_material *material, ct_geometry geometry, int layer) {
    bool subtracts = material->features && material->features->subtract;
    uint64_t group =
        ct_blend_adds_light(material->blend) && !subtracts ? CT_ORDER_LIGHT : CT_ORDER_UNSORTED;
    /* Arbitrary, but it decides which of two blended materials is on top, so it must not change. */
    uint64_t place = (uint32_t)material->id << 1 | (geometry != CT_GEOMETRY_QUADS);
    return (uint64_t)(layer + CT_MOST_LAYER) << CT_ORDER_LAYER_AT | group << CT_ORDER_GROUP_AT |
           place << CT_ORDER_PLACE_AT;
}

static const ct_draw_turn *sort_few(ct_draw_turn *turns, int count) {
    for (int i = 1, at; i < count; i++) {
        const ct_draw_turn turn = turns[i];
        for (at = i; at > 0 && turns[at - 1].order > turn.order; at--) turns[at] = turns[at - 1];
        turns[at] = turn;
    }
    return turns;
}

const ct_draw_turn *ct_order_sort(ct_draw_turn *turns, ct_draw_turn *spare, int count) {
    if (count <= FEW) return sort_few(turns, count);
    uint64_t differing = 0;
    for (int i = 1; i < count; i++) differing |= turns[i].order ^ turns[0].order;
    for (int shift = 0; shift < ORDER_BITS; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS == 0) continue;
        int next[DIGITS + 1] = {0};
        for (int i = 0; i < count; i++) next[(turns[i].order >> shift) % DIGITS + 1]++;

        for (int digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
        for (int i = 0; i < count; i++)
            spare[next[(turns[i].order >> shift) % DIGITS]++] = turns[i];
        ct_draw_turn *sorted = spare;
        spare = turns;
        turns = sorted;
    }
    return turns;
}
