/* Colour arithmetic in whole levels: channel by channel, truncating. */
#ifndef CT_EFFECT_COLOR_H
#define CT_EFFECT_COLOR_H

#include "cantrip/math.h"

#include <string.h>

#define CT_WHITE ((ct_color){255, 255, 255, 255})

/* What is fainter than this is not drawn. */
enum { CT_FAINTEST_ALPHA = 5 };

static inline uint8_t ct_channel(float level) {
    return (uint8_t)ct_clamp(level, 0, 255);
}

/* Written as a step from `a`, so that equal channels stay exactly as they are. */
static inline uint8_t ct_channel_mix(uint8_t a, uint8_t b, float f) {
    return ct_channel((float)a + (float)(b - a) * f);
}

static inline ct_color ct_color_mix(ct_color a, ct_color b, float f) {
    return (ct_color){ct_channel_mix(a.r, b.r, f), ct_channel_mix(a.g, b.g, f),
                      ct_channel_mix(a.b, b.b, f), ct_channel_mix(a.a, b.a, f)};
}

static inline bool ct_color_is_white(ct_color color) {
    return memcmp(&color, &CT_WHITE, sizeof color) == 0;
}

static inline ct_color ct_color_tint(ct_color color, ct_color tint) {
    return (ct_color){(uint8_t)(color.r * tint.r / 255), (uint8_t)(color.g * tint.g / 255),
                      (uint8_t)(color.b * tint.b / 255), (uint8_t)(color.a * tint.a / 255)};
}

static inline ct_color ct_color_fade(ct_color color, float opacity) {
    color.a = ct_channel((float)color.a * opacity);
    return color;
}

#endif
