/* Values and curves. */
#include "effect/fields.h"

#include "effect/value.h"

#include <string.h>

static const ct_choice EASES[] = {
    {"linear", CT_EASE_LINEAR},
    {"in_quad", CT_EASE_IN_QUAD},
    {"out_quad", CT_EASE_OUT_QUAD},
    {"in_cubic", CT_EASE_IN_CUBIC},
    {"out_cubic", CT_EASE_OUT_CUBIC},
    {"smooth", CT_EASE_SMOOTH},
    {0},
};

static const ct_choice CLOCKS[] = {{"life", CT_OVER_LIFE}, {"age", CT_OVER_AGE}, {0}};

#define OWNER ct_curve_key
#define KEY_TIME FIELD(FLOAT, at, "From 0 to 1 over life; or ms over age")
static const ct_field NUMBER_KEY_ROWS[] = {
    KEY_TIME,
    FIELD(FLOAT, value, "What the value is multiplied by", .initial = {1}),
};
static const ct_record NUMBER_KEY = {RECORD("curve_key", NUMBER_KEY_ROWS)};

static const ct_field COLOR_KEY_ROWS[] = {
    KEY_TIME,
    FIELD(COLOR, color, "What the colour is multiplied by", WHITE),
};
static const ct_record COLOR_KEY = {RECORD("gradient_key", COLOR_KEY_ROWS)};
#undef OWNER

static const char *check_curve(const void *value) {
    const ct_curve *curve = value;
    for (int i = 1; i < curve->key_count; i++) {
        if (curve->keys[i].at < curve->keys[i - 1].at) return "has keys out of order";
    }
    return NULL;
}

/* The curve is that of a ct_value. */
static const ct_value *value_of(const char *curve) {
    return (const void *)(curve - offsetof(ct_value, curve));
}

static bool is_unread(const ct_value *value) {
    return ct_value_has_expression(value) && !strstr(value->expression, "curve");
}

#define OWNER ct_curve
UNUSED(unread, is_unread(value_of(at->value)),
       "beside an \"expression\" that does not call curve()");
UNUSED(timed_by_call,
       at->outer->record == &ct_value_record && ct_value_has_expression(value_of(at->value)),
       "beside an \"expression\", which gives curve() its time");
UNUSED(no_keys, SELF->key_count == 0, "without a \"curve\" or a \"gradient\"");

#define CURVE_ROWS(json, key_record, ...)                                                          \
    FIELD_AS(json, LIST, keys, "Its keys, in order",                                               \
             ITEMS(key_record, key_count, CT_MOST_CURVE_KEYS), __VA_ARGS__),                       \
        FIELD(ENUM, ease, "How it goes from each key to the next", .choices = EASES,               \
              RULES(&no_keys)),                                                                    \
        FIELD(ENUM, over, "What its keys' times measure", .choices = CLOCKS,                       \
              RULES(&no_keys, &timed_by_call))
static const ct_field NUMBER_CURVE_ROWS[] = {CURVE_ROWS("curve", NUMBER_KEY, RULES(&unread))};
static const ct_record CURVE = {RECORD("curve", NUMBER_CURVE_ROWS), .check = check_curve};
static const ct_field GRADIENT_ROWS[] = {CURVE_ROWS("gradient", COLOR_KEY, .rules = NULL)};
static const ct_record GRADIENT = {RECORD("gradient", GRADIENT_ROWS), .check = check_curve};
#undef OWNER

#define OWNER ct_value
UNUSED(times_zero, ct_value_is_zero(SELF), "where \"times\" is 0");

static const ct_field VALUE_ROWS[] = {
    FIELD(FLOAT, min, "One end of the range that each particle draws from", .paired = true),
    FIELD(FLOAT, max, "The other end", .paired = true),
    RANGE("times", FLOAT, min, max, "What the parameter and the curve are multiplied by"),
    FIELD(TEXT, parameter, "A parameter of the effect that it is multiplied by",
          RULES(&times_zero)),
    FLAT(curve, &CURVE),
    FIELD(TEXT, expression, "A formula that it is multiplied by, in place of the curve",
          RULES(&times_zero)),
};
const ct_record ct_value_record = {RECORD("value", VALUE_ROWS)};
#undef OWNER

static const ct_record CHANNEL = BARE(ct_value, AS_VALUE, STARTS_AS(255));

static const char *check_channels(const void *value) {
    const int count = ((const ct_color_value *)value)->channel_count;
    return count == 0 || count == 4 ? NULL : "needs four channels, or none";
}

#define OWNER ct_color_value
UNUSED(no_channels, SELF->channel_count == 0, "without \"channels\"");
UNUSED(one_color, memcmp(&SELF->min, &SELF->max, sizeof SELF->min) == 0,
       "without two colours in \"times\"");

static const ct_field COLOR_VALUE_ROWS[] = {
    FIELD(COLOR, min, "One end of the range that each particle draws from", .paired = true, WHITE),
    FIELD(COLOR, max, "The other end", .paired = true, WHITE),
    RANGE("times", COLOR, min, max, "What the gradient is multiplied by"),
    FIELD(BOOL, mix_hue, "One draw that goes round the hues, not one for each channel",
          RULES(&one_color)),
    FLAT(gradient, &GRADIENT),
    FIELD(LIST, channels, "Four more factors, from 0 to 255: red, green, blue and alpha",
          ITEMS(CHANNEL, channel_count, 4)),
    FIELD(BOOL, hsv, "The first three are hue in degrees, saturation and value",
          RULES(&no_channels)),
};
const ct_record ct_color_value_record = {RECORD("color_value", COLOR_VALUE_ROWS),
                                         .check = check_channels};
#undef OWNER

#define OWNER ct_noise_def
static const ct_field NOISE_ROWS[] = {
    FIELD(FLOAT, amplitude, "Its greatest value", .initial = {1}),
    FIELD(INT, wavelength, "Of the first octave; ms, where it runs over time", .initial = {100}),
    FIELD(INT, octaves, "Layers of finer detail; at most 16 count", .initial = {2}),
    FIELD(FLOAT, persistence, "Each octave's weight against the one before", .initial = {0.5f}),
    FIELD(INT, table_size, "Random values before it repeats", .initial = {256},
          LIMITS(0, MOST_NOISE_VALUES)),
    FIELD(INT, seed, "Chooses those values; with 0, each use has different ones", NOT_NEGATIVE),
};
const ct_record ct_noise_record = {RECORD("noise", NOISE_ROWS)};
#undef OWNER
