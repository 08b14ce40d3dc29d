/* Values and colours, as terms of a graph. */
#include "base/hash.h"
#include "base/name.h"
#include "effect/formula/graph.h"

#include <string.h>

static uint32_t salt_of(uint32_t salt, int part) {
    return (uint32_t)ct_hash_number(salt, (uint64_t)part);
}

static ct_term between(ct_graph *graph, float low, float high, uint32_t salt) {
    const ct_term from = ct_graph_constant(graph, low), to = ct_graph_constant(graph, high);
    const ct_term unit = ct_graph_random(graph, ct_graph_input(graph, CT_IN_SEED, 0), salt);
    return low == high ? from : CT_FORMULA(graph, "mix(a, b, c)", from, to, unit);
}

static ct_term parameter_named(ct_graph *graph, const char *name) {
    ct_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < graph->effect->parameter_count; i++) {
        if (strcmp(graph->effect->parameters[i].name, name) == 0)
            return ct_graph_input(graph, CT_IN_PARAMETER, i);
        ct_suggestion_offer(&suggestion, graph->effect->parameters[i].name);
    }
    if (suggestion.nearest) {
        return ct_graph_fail(graph, CT_ERROR_INVALID,
                             "there is no parameter \"%s\"; the nearest is \"%s\"", name,
                             suggestion.nearest);
    }
    return ct_graph_fail(graph, CT_ERROR_INVALID,
                         "there is no parameter \"%s\"; add it to the effect's \"parameters\"",
                         name);
}

static ct_term along(ct_graph *graph, const ct_ramp *ramp, int channel) {
    if (ramp->stages == ramp->stages_end) return ct_graph_constant(graph, ramp->first[channel]);
    return ct_graph_ramp(graph, ramp, channel,
                         CT_FORMULA(graph, ramp->over_age ? "age" : "life", 0));
}

ct_term ct_graph_value(ct_graph *graph, const ct_value *value, uint32_t salt) {
    if (ct_value_is_zero(value) && !(value->parameter && *value->parameter)) return 0;
    ct_number number;
    if (!ct_number_compile(&number, value, CT_NO_PARAMETER, salt, graph->arena))
        return ct_graph_fail(graph, CT_ERROR_MEMORY, "out of memory");
    ct_term term = between(graph, value->min, value->max, salt_of(salt, 0));
    if (value->parameter && *value->parameter)
        term = ct_graph_product(graph, term, parameter_named(graph, value->parameter));
    if (!ct_value_has_expression(value))
        return ct_graph_product(graph, term, along(graph, &number.curve, 0));
    const ct_ramp *curve = number.has_curve ? &number.curve : NULL;
    const bool was_sound = graph->error.code == CT_OK;
    const ct_term factor = ct_graph_expression(graph, value->expression, salt_of(salt, 1), curve);
    if (was_sound && graph->error.code != CT_OK) graph->failed_expression = value->expression;
    return ct_graph_product(graph, term, factor);
}

/* The hue is in sixths of the circle, and the saturation from 0 to 1. */
static void from_hsv(ct_graph *graph, ct_term hue, ct_term saturation, ct_term value,
                     ct_term levels[3]) {
    for (int i = 0; i < 3; i++) {
        const ct_term opposite = ct_graph_constant(graph, (float)(5 - 2 * i));
        levels[i] = CT_FORMULA(graph, "k = mod(a + d, 6); c - c * b * saturate(min(k, 4 - k))", hue,
                               saturation, value, opposite);
    }
}

static void draw_color(ct_graph *graph, const ct_shade *shade, uint32_t salt, ct_term levels[4]) {
    const ct_color low = shade->min, high = shade->max;
    const uint8_t from[] = {low.r, low.g, low.b, low.a}, to[] = {high.r, high.g, high.b, high.a};
    for (int i = 0; i < 4; i++)
        levels[i] = between(graph, from[i], to[i], salt_of(salt, shade->mixes_hue ? 0 : i));
    if (!shade->mixes_hue) return;
    const ct_term hue = between(graph, shade->hsv_min.x, shade->hsv_max.x, salt_of(salt, 0));
    const ct_term saturation = between(graph, shade->hsv_min.y, shade->hsv_max.y, salt_of(salt, 0));
    const ct_term value = between(graph, shade->hsv_min.z, shade->hsv_max.z, salt_of(salt, 0));
    from_hsv(graph, hue, saturation, value, levels);
}

static void multiply_by_channels(ct_graph *graph, const ct_color_value *color, uint32_t salt,
                                 ct_term levels[4]) {
    ct_term channels[4];
    for (int i = 0; i < 4; i++) {
        channels[i] = ct_graph_value(graph, &color->channels[i], salt_of(salt, 4 + i));
    }
    if (color->hsv) {
        const ct_term hue = CT_FORMULA(graph, "a * (1 / 60)", channels[0]);
        from_hsv(graph, hue, CT_FORMULA(graph, "a * (1 / 255)", channels[1]), channels[2],
                 channels);
    }
    for (int i = 0; i < 4; i++)
        levels[i] = CT_FORMULA(graph, "a / 255 * b", levels[i], channels[i]);
}

void ct_graph_color(ct_graph *graph, const ct_color_value *color, uint32_t salt,
                    ct_term levels[4]) {
    ct_shade shade;
    memset(levels, 0, 4 * sizeof *levels);
    if (!ct_shade_compile(&shade, color, salt, graph->arena)) {
        ct_graph_fail(graph, CT_ERROR_MEMORY, "out of memory");
        return;
    }
    draw_color(graph, &shade, salt, levels);
    if (color->channel_count == 4) multiply_by_channels(graph, color, salt, levels);
    for (int i = 0; i < 4; i++)
        levels[i] = ct_graph_product(graph, levels[i], along(graph, &shade.gradient, i));
}
