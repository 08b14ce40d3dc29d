/* The blocks that many parts of a node share: ranges, easings, F-curves and colours. */
#include "import/effekseer/input.h"

#include <string.h>

const ct_efk_equation *ct_efk_read_equation_index(ct_efk_input *in) {
    ct_efk_claim index = ct_efk_read_claim(in);
    if (!ct_efk_check_index(in, index, in->effect->equation_count, "equation", true)) return NULL;
    return &in->effect->equations[index.value];
}

void ct_efk_read_range_equations(ct_efk_input *in, ct_efk_range *range) {
    range->max_equation = ct_efk_read_equation_index(in);
    range->min_equation = ct_efk_read_equation_index(in);
}

void ct_efk_read_range(ct_efk_input *in, ct_efk_range *range, int components) {
    ct_efk_floats(in, range->max, components);
    ct_efk_floats(in, range->min, components);
}

void ct_efk_read_int_range(ct_efk_input *in, ct_efk_range *range) {
    range->max[0] = (float)ct_efk_int(in);
    range->min[0] = (float)ct_efk_int(in);
}

void ct_efk_read_fixed(ct_efk_input *in, ct_efk_value *value, int components, bool has_equation) {
    ct_efk_range *start = &value->start;
    value->kind = CT_EFK_VALUE_FIXED;
    value->components = components;
    if (has_equation) start->min_equation = start->max_equation = ct_efk_read_equation_index(in);
    ct_efk_floats(in, start->max, components);
    memcpy(start->min, start->max, sizeof start->min);
}

void ct_efk_read_ballistic(ct_efk_input *in, ct_efk_value *value, int components,
                           bool has_equations) {
    ct_efk_range *ranges[] = {&value->start, &value->velocity, &value->acceleration};
    value->kind = CT_EFK_VALUE_BALLISTIC;
    value->components = components;
    for (int i = 0; has_equations && i < 3; i++) ct_efk_read_range_equations(in, ranges[i]);
    for (int i = 0; i < 3; i++) ct_efk_read_range(in, ranges[i], components);
}

static int read_easing_curve(ct_efk_input *in) {
    int curve = ct_efk_int(in);
    if (curve == 0 || curve == 1 || (curve >= 10 && curve <= 62 && curve % 10 <= 2)) return curve;
    ct_efk_unknown(in, "easing curve", curve, 4);
    return 0;
}

void ct_efk_read_easing(ct_efk_input *in, ct_efk_value *value, int components, bool has_equations,
                        bool is_long) {
    ct_efk_easing *easing = &value->easing;
    value->kind = CT_EFK_VALUE_EASING;
    value->components = components;
    if (has_equations) {
        ct_efk_read_range_equations(in, &value->start);
        ct_efk_read_range_equations(in, &easing->end);
    }
    ct_efk_read_range(in, &value->start, components);
    ct_efk_read_range(in, &easing->end, components);
    easing->has_middle = is_long && ct_efk_flag(in);
    if (easing->has_middle) {
        ct_efk_read_range_equations(in, &easing->middle);
        ct_efk_read_range(in, &easing->middle, components);
    }
    int curve = is_long ? read_easing_curve(in) : 0;
    if (curve == 0) ct_efk_floats(in, easing->cubic, 3);
    for (int i = 0; i < components; i++) {
        easing->curves[i] = curve;
        easing->random_numbers[i] = is_long ? ct_efk_byte_choice(in, "random channel", 3) : i;
    }
    if (!is_long) return;
    ct_efk_skip(in, (size_t)(4 - components));
    if (!ct_efk_flag(in)) return;
    for (int i = 0; i < components; i++) easing->curves[i] = read_easing_curve(in);
}

void ct_efk_read_number_easing(ct_efk_input *in, ct_efk_value *value, bool is_boxed) {
    bool is_long = in->version >= 1608;
    ct_efk_claim size = is_boxed && is_long ? ct_efk_open(in) : (ct_efk_claim){0};
    ct_efk_read_easing(in, value, 1, is_long, is_long);
    if (is_boxed && is_long) ct_efk_close(in, size);
}

static void read_channel(ct_efk_input *in, ct_efk_channel *channel) {
    channel->before =
        (ct_efk_outside)ct_efk_choice(in, "edge of an F-curve", CT_EFK_OUTSIDE_MIRROR);
    channel->after = (ct_efk_outside)ct_efk_choice(in, "edge of an F-curve", CT_EFK_OUTSIDE_MIRROR);
    channel->offset_max = ct_efk_float(in);
    channel->offset_min = ct_efk_float(in);
    channel->start = ct_efk_int(in);
    channel->length = ct_efk_int(in);
    channel->step = ct_efk_int(in);
    float *samples = ct_efk_list(&in->bytes, "samples", 4, sizeof *samples, &channel->sample_count);
    int count = channel->sample_count;
    if (count > 1 &&
        (channel->step < 1 || channel->length < 0 || channel->length / channel->step > count)) {
        ct_binary_fail(&in->bytes, CT_ERROR_INVALID,
                       "%d samples, %d apart, cannot make an F-curve of length %d", count,
                       channel->step, channel->length);
    }
    ct_efk_floats(in, samples, count);
    channel->samples = samples;
}

void ct_efk_read_curve(ct_efk_input *in, ct_efk_curve *curve, int channels) {
    if (in->version >= (channels == 1 ? 1600 : 15))
        curve->in_percent_of_life = ct_efk_choice(in, "timeline", 1) == 1;
    ct_efk_channel *all = ct_reading_allocate(in->bytes.reading, (size_t)channels, sizeof *all);
    for (int i = 0; all && i < channels; i++) read_channel(in, &all[i]);
    curve->channels = all;
    curve->channel_count = channels;
}

void ct_efk_read_curve_value(ct_efk_input *in, ct_efk_value *value, int components) {
    value->kind = CT_EFK_VALUE_CURVE;
    value->components = components;
    ct_efk_read_curve(in, &value->curve, components);
}

void ct_efk_read_gradient(ct_efk_input *in, ct_efk_gradient *gradient) {
    gradient->color_count = ct_binary_count(&in->bytes, "colour keys", 20, CT_EFK_GRADIENT_KEYS);
    for (int i = 0; i < gradient->color_count; i++) {
        gradient->colors[i].position = ct_efk_float(in);
        gradient->colors[i].color = ct_efk_vec3(in);
        gradient->colors[i].intensity = ct_efk_float(in);
    }
    gradient->alpha_count = ct_binary_count(&in->bytes, "alpha keys", 8, CT_EFK_GRADIENT_KEYS);
    for (int i = 0; i < gradient->alpha_count; i++) {
        gradient->alphas[i].position = ct_efk_float(in);
        gradient->alphas[i].alpha = ct_efk_float(in);
    }
}

static void read_color_range(ct_efk_input *in, ct_efk_color_range *range) {
    if (in->version >= 4) {
        range->is_hsv = ct_efk_byte_choice(in, "colour mode", 1) == 1;
        ct_efk_skip(in, 1);
    }
    range->max = ct_efk_rgba(&in->bytes);
    range->min = ct_efk_rgba(&in->bytes);
}

void ct_efk_read_color(ct_efk_input *in, ct_efk_color *color) {
    color->kind = (ct_efk_color_kind)ct_efk_choice(in, "colour type", CT_EFK_COLOR_GRADIENT);
    switch (color->kind) {
    case CT_EFK_COLOR_FIXED:
        color->start.min = color->start.max = ct_efk_rgba(&in->bytes);
        break;
    case CT_EFK_COLOR_RANDOM:
        read_color_range(in, &color->start);
        break;
    case CT_EFK_COLOR_EASING:
        read_color_range(in, &color->start);
        read_color_range(in, &color->end);
        ct_efk_floats(in, color->cubic, 3);
        break;
    case CT_EFK_COLOR_CURVE:
        ct_efk_read_curve(in, &color->curve, 4);
        break;
    case CT_EFK_COLOR_GRADIENT: {
        ct_efk_gradient *gradient = ct_reading_allocate(in->bytes.reading, 1, sizeof *gradient);
        if (gradient) ct_efk_read_gradient(in, gradient);
        color->gradient = gradient;
        break;
    }
    }
}
