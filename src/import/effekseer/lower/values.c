/* Ranges, and ballistic and eased values. */
#include "import/effekseer/lower/lowering.h"

#include <string.h>

/* The editor's cubic for a straight line is off by less than this. */
#define NEGLIGIBLE 1e-5f

int ct_efk_new_draws(ct_efk_lowering *l, int count) {
    l->terms.draw_count += count;
    return l->terms.draw_count - count + 1;
}

static ct_efk_term end_of(ct_efk_lowering *l, const ct_efk_equation *equation, const float *stored,
                          int component, double factor) {
    return ct_efk_scaled(&l->terms, ct_efk_solve(l, equation, stored, component, false), factor);
}

ct_efk_term ct_efk_draw(ct_efk_lowering *l, const ct_efk_range *range, int component, double factor,
                        int draw) {
    ct_efk_terms *terms = &l->terms;
    const ct_efk_term low = end_of(l, range->min_equation, range->min, component, factor);
    const ct_efk_term high = end_of(l, range->max_equation, range->max, component, factor);
    const bool is_plain = !low.text && !high.text;
    if (is_plain && (low.low == high.low || (draw == 0 && l->drawer != CT_EFK_BY_GROUP)))
        return ct_efk_between(low.low, high.low);
    const ct_efk_term function =
        ct_efk_text(l->drawer == CT_EFK_BY_GROUP ? "group_random" : "random");
    const bool is_one = low.text && high.text && strcmp(low.text, high.text) == 0;
    const ct_efk_term drawn = is_one ? low
                                     : CT_EFK_FILL(terms, draw ? "$($, $, $)" : "$($, $)", function,
                                                   low, high, ct_efk_number(draw));
    return drawn.changes && l->drawer == CT_EFK_BY_PARTICLE
               ? CT_EFK_FILL(terms, "at_birth($)", drawn)
               : drawn;
}

ct_efk_term ct_efk_cubic(ct_efk_lowering *l, const float cubic[3], ct_efk_term x) {
    ct_efk_term factors[3];
    for (int i = 0; i < 3; i++) {
        const float whole = roundf(cubic[i]);
        factors[i] = ct_efk_number(fabsf(cubic[i] - whole) < NEGLIGIBLE ? whole : cubic[i]);
    }
    if (ct_efk_is(factors[0], 0) && ct_efk_is(factors[1], 0))
        return ct_efk_product(&l->terms, factors[2], x);
    return CT_EFK_FILL(&l->terms, "cubic($, $, $, $)", x, factors[0], factors[1], factors[2]);
}

static ct_efk_term ballistic(ct_efk_lowering *l, const ct_efk_value *value, int i, double factor) {
    ct_efk_terms *terms = &l->terms;
    const ct_efk_term start = ct_efk_draw(l, &value->start, i, factor, 0);
    const ct_efk_term speed = ct_efk_draw(l, &value->velocity, i, factor * CT_EFK_RATE, 0);
    const ct_efk_term gain =
        ct_efk_draw(l, &value->acceleration, i, factor * CT_EFK_RATE * CT_EFK_RATE / 2, 0);
    const ct_efk_term mean =
        ct_efk_sum(terms, speed, ct_efk_product(terms, gain, l->clock.seconds));
    return ct_efk_sum(terms, start, ct_efk_product(terms, mean, l->clock.seconds));
}

static ct_efk_term eased(ct_efk_lowering *l, const ct_efk_easing *easing, int component) {
    static const char *const WAYS[] = {"in", "out", "in_out"};
    static const char *const FAMILIES[] = {"quad", "cubic", "quart", "quint", "back", "bounce"};
    const int curve = easing->curves[component];
    if (curve == 0) return ct_efk_cubic(l, easing->cubic, l->clock.life);
    if (curve == 1) return l->clock.life;
    return CT_EFK_FILL(&l->terms, "$_$($)", ct_efk_text(WAYS[curve % 10]),
                       ct_efk_text(FAMILIES[curve / 10 - 1]), l->clock.life);
}

/* One of an easing's points. Its draws have numbers only where they are repeated. */
static void draw_point(ct_efk_lowering *l, const ct_efk_value *value, const ct_efk_range *range,
                       const double *factors, ct_efk_term point[3]) {
    const int *numbers = value->easing.random_numbers;
    int draws[4] = {0};
    for (int i = 0; i < value->components; i++) {
        bool is_shared = value->easing.has_middle;
        for (int j = 0; j < value->components; j++) is_shared |= j != i && numbers[j] == numbers[i];
        if (is_shared && !draws[numbers[i]]) draws[numbers[i]] = ct_efk_new_draws(l, 1);
        point[i] = ct_efk_draw(l, range, i, factors[i], draws[numbers[i]]);
    }
}

static ct_efk_term distance_between(ct_efk_terms *terms, const ct_efk_term *from,
                                    const ct_efk_term *to, int count) {
    ct_efk_term square = ct_efk_number(0);
    for (int i = 0; i < count; i++) {
        const ct_efk_term way = ct_efk_difference(terms, to[i], from[i]);
        square = ct_efk_sum(terms, square, ct_efk_product(terms, way, way));
    }
    return square.text ? CT_EFK_FILL(terms, "sqrt($)", square) : ct_efk_number(sqrtf(square.low));
}

/* How far along its way the middle lies; never quite at an end. */
static ct_efk_term share_of_middle(ct_efk_terms *terms, ct_efk_term points[3][3], int count) {
    const float least = 1e-6f, most = 1 - least;
    const ct_efk_term first =
        ct_efk_named(terms, "first", distance_between(terms, points[0], points[1], count));
    const ct_efk_term whole =
        ct_efk_sum(terms, first, distance_between(terms, points[1], points[2], count));
    if (!whole.text)
        return ct_efk_number(ct_clamp(first.low / ct_max(whole.low, least), least, most));
    return ct_efk_named(
        terms, "middle",
        CT_EFK_FILL(terms, "clamp(# / max($, 1e-6), 1e-6, 0.999999)", first, whole));
}

static ct_efk_term through_middle(ct_efk_lowering *l, ct_efk_term way, ct_efk_term middle,
                                  ct_efk_term points[3][3], int i) {
    ct_efk_terms *terms = &l->terms;
    const ct_efk_term a = points[0][i], b = points[1][i], c = points[2][i];
    if (ct_efk_is_number(a) && ct_efk_is(b, a.low) && ct_efk_is(c, a.low)) return a;
    way = ct_efk_named(terms, "way", way);
    const ct_efk_term knot = middle.text
                                 ? CT_EFK_FILL(terms, "$ < $ ? $ / $ : 1 + ($ - $) / (1 - $)", way,
                                               middle, way, middle, way, middle, middle)
                                 : CT_EFK_FILL(terms, "$ < $ ? $ * $ : 1 + ($ - $) * $", way,
                                               middle, way, ct_efk_number(1.0 / middle.low), way,
                                               middle, ct_efk_number(1 / (1.0 - middle.low)));
    return CT_EFK_FILL(terms, "spline($, $, $, $)", knot, a, b, c);
}

static void ease(ct_efk_lowering *l, const ct_efk_value *value, const double *factors,
                 ct_efk_term *results) {
    const ct_efk_easing *easing = &value->easing;
    ct_efk_term points[3][3], middle = {0};
    draw_point(l, value, &value->start, factors, points[0]);
    draw_point(l, value, &easing->end, factors, points[2]);
    if (easing->has_middle) {
        draw_point(l, value, &easing->middle, factors, points[1]);
        middle = share_of_middle(&l->terms, points, value->components);
    }
    for (int i = 0; i < value->components; i++) {
        const ct_efk_term way = eased(l, easing, i);
        results[i] = easing->has_middle ? through_middle(l, way, middle, points, i)
                                        : ct_efk_mix(&l->terms, points[0][i], points[2][i], way);
    }
}

static ct_efk_term component_of(ct_efk_lowering *l, const ct_efk_value *value, int i, double factor,
                                float usual) {
    switch (value->kind) {
    case CT_EFK_VALUE_FIXED:
        return ct_efk_scaled(&l->terms,
                             ct_efk_solve(l, value->start.min_equation, value->start.min, i, true),
                             factor);
    case CT_EFK_VALUE_RANDOM:
        return ct_efk_draw(l, &value->start, i, factor, 0);
    case CT_EFK_VALUE_BALLISTIC:
        return ballistic(l, value, i, factor);
    case CT_EFK_VALUE_CURVE:
        return ct_efk_channel_term(l, &value->curve, i, factor, usual);
    default:
        return ct_efk_number(usual);
    }
}

void ct_efk_terms_of(ct_efk_lowering *l, const ct_efk_value *value, const double *factors,
                     float usual, ct_efk_term *terms) {
    if (value->kind == CT_EFK_VALUE_EASING) {
        ease(l, value, factors, terms);
        return;
    }
    for (int i = 0; i < value->components; i++)
        terms[i] = component_of(l, value, i, factors[i], usual);
}

ct_efk_term ct_efk_single(ct_efk_lowering *l, const ct_efk_value *value, double factor) {
    ct_efk_value direct = *value;
    direct.components = 1, direct.easing.has_middle = false;
    ct_efk_term term = {0};
    ct_efk_terms_of(l, &direct, &factor, 0, &term);
    return term;
}
