#include "effect/draw_order.h"

enum { ORDER_BITS = 40, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static uint64_t layer_rank(int layer) {
    static const uint8_t RANKS[] = {5, 4, 6, 3, 7, 2, 8, 1, 9}; /* 7, 5, 3, 1, 0, 2, 4, 6, 8 */
    return layer >= 0 && layer < (int)sizeof RANKS ? RANKS[layer] : 0;
}

/* With these the order of drawing makes no difference. */
static bool adds_light(ct_blend blend) {
    return blend.destination == CT_BLEND_ONE || blend.destination == CT_BLEND_INVERSE_SOURCE_COLOR;
}

uint64_t ct_draw_order_in_pass(const ct_element *element) {
    uint64_t group = adds_light(element->material.blend) ? CT_ORDER_LIGHT : CT_ORDER_UNSORTED;
    uint32_t place = (uint32_t)element->material_key << 1 | element->kind->geometry;
    return layer_rank(element->def->layer) << 34 | group << 32 | place;
}

const ct_draw_turn *ct_draw_order_sort(ct_draw_turn *turns, ct_draw_turn *spare, int count) {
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
