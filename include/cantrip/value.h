/* Values: the numbers and colours of an effect, which may be random, follow a curve or be set by
 * the game.
 *
 * A value is a number drawn between `min` and `max`, times its parameter, times its curve. Each
 * particle draws once, and keeps what it drew. A burst, life, speed, roll or roll speed reads its
 * parameter at birth, and has no curve; other values follow their parameter as it changes.
 *
 *     sparks.life_ms = ct_between(600, 1100);
 *     sparks.size = ct_constant(0.1f);
 *     sparks.size.curve = (ct_curve){shrinking, 2, CT_EASE_IN_QUAD};
 *
 * An expression takes the curve's place in that product, and may read it; see docs/expressions.md.
 *
 *     sparks.size = ct_expression("random(0.1, 0.2) * (1 + sin(20 * age) / 4)");
 */
#ifndef CANTRIP_VALUE_H
#define CANTRIP_VALUE_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

/* As a length of time or a count: for ever. */
#define CT_ENDLESS (-1)

#define CT_MOST_CURVE_KEYS 1024

/* How a curve goes from each key to the next. */
typedef enum ct_ease {
    CT_EASE_LINEAR,
    CT_EASE_IN_QUAD,
    CT_EASE_OUT_QUAD,
    CT_EASE_IN_CUBIC,
    CT_EASE_OUT_CUBIC,
    CT_EASE_SMOOTH
} ct_ease;

/* What a key's `at` measures. Inside a keyframe, both count from the start of that keyframe. */
typedef enum ct_curve_clock {
    CT_OVER_LIFE, /* 0 at birth and 1 at death; it stays 0 in an endless life */
    CT_OVER_AGE   /* ms since birth */
} ct_curve_clock;

/* A number's curve reads `value`, and a gradient reads `color`. */
typedef struct ct_curve_key {
    float at;
    float value;
    ct_color color;
} ct_curve_key;

/* It holds its first and last keys outside them. Keys are in order; two at one time make a step.
 * With no keys there is no curve. */
typedef struct ct_curve {
    const ct_curve_key *keys;
    int key_count;
    ct_ease ease;
    ct_curve_clock over;
} ct_curve;

typedef struct ct_value {
    float min, max;
    const char *parameter; /* one of the effect's, or NULL */
    ct_curve curve;
    const char *expression; /* or NULL */
} ct_value;

typedef struct ct_vector_value {
    ct_value x, y, z;
} ct_vector_value;

/* A colour drawn between `min` and `max`, times its gradient. */
typedef struct ct_color_value {
    ct_color min, max;
    bool mix_hue; /* one draw that goes round the hues, in place of one for each channel */
    ct_curve gradient;
    /* None, or four more factors: red, green, blue and alpha, from 0 to 255. */
    const ct_value *channels;
    int channel_count;
    bool hsv; /* the first three are hue in degrees, saturation and value */
} ct_color_value;

/* Smooth noise between 0 and the amplitude. */
typedef struct ct_noise_def {
    int table_size; /* wavelengths after which it repeats */
    float amplitude;
    int wavelength;    /* of the first octave, in units of the input: ms, where that is time */
    float persistence; /* each octave's weight against the one before */
    int octaves;
    int seed; /* chooses its table of random values; with 0, each use has a different one */
} ct_noise_def;

typedef struct ct_named_number {
    const char *name;
    float value;
} ct_named_number;

static inline ct_value ct_between(float min, float max) {
    ct_value value = {min, max, NULL, {NULL, 0, CT_EASE_LINEAR, CT_OVER_LIFE}, NULL};
    return value;
}

static inline ct_value ct_constant(float number) {
    return ct_between(number, number);
}

static inline ct_value ct_expression(const char *text) {
    ct_value value = ct_constant(1);
    value.expression = text;
    return value;
}

CT_END_DECLS

#endif
