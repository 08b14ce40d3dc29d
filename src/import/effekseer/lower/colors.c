/* Colours and fades. */
#include "import/effekseer/lower/lowering.h"

#include "effect/color.h"

#include <string.h>

/* A hue is stored in 42nds of each sixth of the circle. */
enum { HUE_SIXTH = 42, MOST_HUE = 6 * HUE_SIXTH, PROBES = 32, GRADIENT_PIECES = 8 };

static float cubic_at(const float cubic[3], float x) {
    return ((cubic[0] * x + cubic[1]) * x + cubic[2]) * x;
}

/* The least and the most of a cubic from 0 to 1, near enough. */
static void reach_of(const float cubic[3], float reach[2]) {
    reach[0] = reach[1] = 0;
    for (int i = 1; i <= PROBES; i++) {
        const float value = cubic_at(cubic, (float)i / PROBES);
        reach[0] = ct_min(reach[0], value), reach[1] = ct_max(reach[1], value);
    }
}

static ct_efk_term held(ct_efk_terms *terms, ct_efk_term level, float least, float most) {
    if (ct_efk_is_number(level)) return ct_efk_number(ct_clamp(level.low, 0, 255));
    if (least < -1) level = CT_EFK_FILL(terms, "max($, 0)", level);
    return most > 256 ? CT_EFK_FILL(terms, "min($, 255)", level) : level;
}

static ct_efk_range range_of(const ct_efk_color_range *colors, int channel) {
    const ct_color low = colors->min, high = colors->max;
    const uint8_t from[] = {low.r, low.g, low.b, low.a}, to[] = {high.r, high.g, high.b, high.a};
    return (ct_efk_range){.min = {from[channel]}, .max = {to[channel]}};
}

/* Truncating shows only in a hue, where one step is six levels. */
static ct_efk_term drawn_level(ct_efk_lowering *l, const ct_efk_range *range, bool is_hue) {
    const ct_efk_term level = ct_efk_draw(l, range, 0, 1, 0);
    return is_hue ? ct_efk_whole(&l->terms, level) : level;
}

static ct_efk_term eased_level(ct_efk_lowering *l, const ct_efk_color *color, int channel) {
    const ct_efk_range from = range_of(&color->start, channel), to = range_of(&color->end, channel);
    const bool is_hue = color->start.is_hsv && channel == 0;
    const ct_efk_term start = drawn_level(l, &from, is_hue);
    if (color->kind != CT_EFK_COLOR_EASING) return start;
    const ct_efk_term end = drawn_level(l, &to, is_hue);
    float reach[2], least = 0, most = 0;
    reach_of(color->cubic, reach);
    for (int i = 0; i < 8; i++) {
        const float level =
            ct_mix(*(i & 1 ? from.min : from.max), *(i & 2 ? to.min : to.max), reach[i / 4]);
        least = ct_min(least, level), most = ct_max(most, level);
    }
    const ct_efk_term way = ct_efk_cubic(l, color->cubic, l->clock.life);
    const ct_efk_term level = held(&l->terms, ct_efk_mix(&l->terms, start, end, way), least, most);
    return is_hue ? ct_efk_whole(&l->terms, level) : level;
}

static ct_efk_term curve_level(ct_efk_lowering *l, const ct_efk_curve *curve, int index) {
    const ct_efk_channel *channel = &curve->channels[index];
    float least = 255, most = channel->sample_count > 0 ? 0 : 255;
    for (int i = 0; i < channel->sample_count; i++)
        least = ct_min(least, channel->samples[i]), most = ct_max(most, channel->samples[i]);
    return held(&l->terms, ct_efk_channel_term(l, curve, index, 1, 255),
                least + ct_min(channel->offset_min, channel->offset_max),
                most + ct_max(channel->offset_min, channel->offset_max));
}

/* Colour and intensity each go in a line, so their product takes several keys to follow. */
static int gradient_keys(const ct_efk_gradient *gradient, int channel, ct_curve_key *keys) {
    int count = 0;
    for (int i = 0; channel == 3 && i < gradient->alpha_count; i++)
        keys[count++] =
            (ct_curve_key){gradient->alphas[i].position, .value = gradient->alphas[i].alpha};
    for (int i = 0; channel < 3 && i < gradient->color_count; i++) {
        const int last = i > 0 ? i - 1 : 0;
        const float from = gradient->colors[last].intensity, to = gradient->colors[i].intensity;
        const int pieces = from == to ? 1 : GRADIENT_PIECES;
        for (int piece = 1; piece <= pieces; piece++) {
            const float f = (float)piece / (float)pieces;
            const ct_vec3 color =
                ct_vec3_mix(gradient->colors[last].color, gradient->colors[i].color, f);
            const float levels[] = {color.x, color.y, color.z};
            keys[count++] = (ct_curve_key){
                ct_mix(gradient->colors[last].position, gradient->colors[i].position, f),
                .value = levels[channel] * ct_mix(from, to, f)};
        }
    }
    return count;
}

static ct_efk_term gradient_level(ct_efk_lowering *l, const ct_efk_gradient *gradient,
                                  int channel) {
    ct_curve_key keys[CT_EFK_GRADIENT_KEYS * GRADIENT_PIECES];
    const int count = gradient_keys(gradient, channel, keys);
    if (count == 0) return ct_efk_number(255);
    float least = 0, most = 0;
    for (int i = 0; i < count; i++) {
        keys[i].at = ct_max(ct_efk_tidy(keys[i].at), keys[i > 0 ? i - 1 : 0].at);
        keys[i].value = ct_efk_tidy(255.0 * keys[i].value);
        least = ct_min(least, keys[i].value), most = ct_max(most, keys[i].value);
    }
    return held(&l->terms, ct_efk_curve_term(l, keys, count, l->clock.life), least, most);
}

static void fixed_from_hsv(ct_efk_term levels[3]) {
    static const int PICKS[6][3] = {{0, 3, 1}, {2, 0, 1}, {1, 0, 3},
                                    {1, 2, 0}, {3, 1, 0}, {0, 1, 2}};
    const int hue = (int)ct_min(levels[0].low, MOST_HUE);
    const float f = (float)(hue % HUE_SIXTH) / HUE_SIXTH, s = levels[1].low / 255;
    const float value = levels[2].low, shares[] = {1, 1 - s, 1 - f * s, 1 - (1 - f) * s};
    for (int i = 0; i < 3; i++)
        levels[i] = ct_efk_number(truncf(value * shares[PICKS[hue / HUE_SIXTH % 6][i]] + 1e-3f));
}

static ct_efk_term hue_in_degrees(ct_efk_lowering *l, const ct_efk_color *color, ct_efk_term hue) {
    const bool eases = color->kind == CT_EFK_COLOR_EASING;
    if (!hue.text) {
        hue = ct_efk_number(ct_min(hue.low, MOST_HUE));
    } else if (color->start.min.r > MOST_HUE || color->start.max.r > MOST_HUE ||
               (eases && (color->end.min.r > MOST_HUE || color->end.max.r > MOST_HUE))) {
        hue = CT_EFK_FILL(&l->terms, "min($, 252)", hue);
    }
    return ct_efk_scaled(&l->terms, hue, 60.0 / HUE_SIXTH);
}

static bool is_one_color(const ct_efk_color_range *range) {
    return memcmp(&range->min, &range->max, sizeof range->min) == 0;
}

static bool ranges_agree(const ct_efk_color_range *a, const ct_efk_color_range *b) {
    return is_one_color(a) && memcmp(a, b, sizeof *a) == 0;
}

bool ct_efk_colors_agree(const ct_efk_color *a, const ct_efk_color *b) {
    if (a->kind != b->kind || a->kind > CT_EFK_COLOR_EASING || !ranges_agree(&a->start, &b->start))
        return false;
    return a->kind != CT_EFK_COLOR_EASING ||
           (ranges_agree(&a->end, &b->end) && a->cubic[0] == b->cubic[0] &&
            a->cubic[1] == b->cubic[1] && a->cubic[2] == b->cubic[2]);
}

static bool is_plain_gradient(ct_efk_lowering *l, const ct_efk_color *color) {
    if (color->kind != CT_EFK_COLOR_EASING || color->start.is_hsv || !is_one_color(&color->start) ||
        !is_one_color(&color->end))
        return false;
    const ct_efk_term way = ct_efk_cubic(l, color->cubic, l->clock.life);
    return way.text && strcmp(way.text, "life") == 0;
}

ct_color_value ct_efk_lower_color(ct_efk_lowering *l, const ct_efk_color *color) {
    ct_color_value value = {.min = CT_WHITE, .max = CT_WHITE};
    ct_efk_term levels[4];
    for (int i = 0; i < 4; i++) {
        levels[i] = color->kind == CT_EFK_COLOR_CURVE      ? curve_level(l, &color->curve, i)
                    : color->kind == CT_EFK_COLOR_GRADIENT ? gradient_level(l, color->gradient, i)
                                                           : eased_level(l, color, i);
    }
    if (color->kind <= CT_EFK_COLOR_EASING && color->start.is_hsv) {
        value.hsv = !ct_efk_is_number(levels[0]) || !ct_efk_is_number(levels[1]) ||
                    !ct_efk_is_number(levels[2]);
        if (value.hsv) levels[0] = hue_in_degrees(l, color, levels[0]);
        if (!value.hsv) fixed_from_hsv(levels);
    }
    if (!value.hsv && !levels[0].text && !levels[1].text && !levels[2].text && !levels[3].text) {
        value.min = (ct_color){ct_channel(levels[0].low), ct_channel(levels[1].low),
                               ct_channel(levels[2].low), ct_channel(levels[3].low)};
        value.max = (ct_color){ct_channel(levels[0].high), ct_channel(levels[1].high),
                               ct_channel(levels[2].high), ct_channel(levels[3].high)};
    } else if (is_plain_gradient(l, color)) {
        const ct_curve_key keys[] = {{0, .color = color->start.min}, {1, .color = color->end.min}};
        value.gradient = (ct_curve){ct_efk_keep(&l->terms, keys, 2, sizeof *keys), .key_count = 2};
    } else {
        ct_value channels[4];
        for (int i = 0; i < 4; i++) channels[i] = ct_efk_lowered(l, levels[i]);
        value.channels = ct_efk_keep(&l->terms, channels, 4, sizeof *channels);
        value.channel_count = 4;
    }
    return value;
}

static ct_efk_term fade_in(ct_efk_lowering *l, const ct_efk_fade *fade) {
    ct_efk_terms *terms = &l->terms;
    if (fade->kind == CT_EFK_FADE_NONE || fade->frames <= 0) return ct_efk_number(1);
    const ct_efk_term way =
        ct_efk_scaled(terms, l->clock.seconds, CT_EFK_RATE / (double)fade->frames);
    if (fabsf(cubic_at(fade->cubic, 1) - 1) < 1e-3f)
        return ct_efk_cubic(l, fade->cubic, CT_EFK_FILL(terms, "min($, 1)", way));
    const ct_efk_term rising = ct_efk_cubic(l, fade->cubic, way);
    return CT_EFK_FILL(terms, "tick < $ ? $ : 1", ct_efk_number(fade->frames), rising);
}

static ct_efk_term fade_out(ct_efk_lowering *l, const ct_efk_fade *fade) {
    ct_efk_terms *terms = &l->terms;
    if (fade->kind == CT_EFK_FADE_NONE || fade->frames <= 0) return ct_efk_number(1);
    const ct_efk_term rate = ct_efk_number(CT_EFK_RATE / (double)fade->frames);
    const ct_efk_term left = ct_efk_product(terms, rate, ct_efk_text("lifetime - age"));
    /* After a death, the fade's clock runs one frame late. */
    const ct_efk_term gone =
        fade->kind == CT_EFK_FADE_IN_LIFE
            ? CT_EFK_FILL(terms, "max(1 - $, 0)", left)
            : CT_EFK_FILL(terms, "max($ * dying - $, 0)", rate, ct_efk_number(1.0 / fade->frames));
    const ct_efk_term faded = ct_efk_cubic(l, fade->cubic, gone);
    if (faded.text == gone.text && fade->kind == CT_EFK_FADE_IN_LIFE)
        return CT_EFK_FILL(terms, "min($, 1)", left);
    return ct_efk_difference(terms, ct_efk_number(1), faded);
}

ct_value ct_efk_lower_alpha(ct_efk_lowering *l) {
    const ct_efk_term rise = fade_in(l, &l->node->look.fade_in);
    return ct_efk_lowered(l, ct_efk_product(&l->terms, rise, fade_out(l, &l->node->look.fade_out)));
}
