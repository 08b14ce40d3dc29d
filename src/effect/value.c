#include "effect/value.h"

#include "base/hash.h"

#include <float.h>
#include <string.h>

/* Two keys that are closer than this are a step, which is over by the time of the second. */
#define STEP_SPAN 1e-6f

static const float EASES[][3] = {
    [CT_EASE_LINEAR] = {1, 0, 0},     [CT_EASE_IN_QUAD] = {0, 1, 0},
    [CT_EASE_OUT_QUAD] = {2, -1, 0},  [CT_EASE_IN_CUBIC] = {0, 0, 1},
    [CT_EASE_OUT_CUBIC] = {3, -3, 1}, [CT_EASE_SMOOTH] = {0, 3, -2},
};

static void numbers_of(const ct_curve_key *key, bool colored, float numbers[4]) {
    const ct_color c = key->color;
    const float levels[4] = {c.r, c.g, c.b, c.a};
    for (int i = 0; i < 4; i++) numbers[i] = colored ? levels[i] / 255 : key->value;
}

static bool compile_ramp(ct_ramp *ramp, const ct_curve *curve, bool colored, ct_arena *arena) {
    *ramp = (ct_ramp){{1, 1, 1, 1},
                      .eased = curve->ease != CT_EASE_LINEAR,
                      .over_age = curve->over == CT_OVER_AGE};
    if (curve->key_count == 0) return true;
    ct_ramp_stage *stage = ct_arena_allocate(arena, (size_t)curve->key_count - 1, sizeof *stage);
    if (!stage) return false;
    ramp->stages = stage;
    memcpy(ramp->ease, EASES[curve->ease], sizeof ramp->ease);
    numbers_of(curve->keys, colored, ramp->first);
    float unit = ramp->over_age ? 1000 : 1;
    for (const ct_curve_key *key = curve->keys + 1; key < curve->keys + curve->key_count; key++) {
        float from[4], to[4];
        numbers_of(key - 1, colored, from);
        numbers_of(key, colored, to);
        for (int i = 0; i < 4; i++) stage->change[i] = to[i] - from[i];
        float start = key[-1].at / unit, span = key->at / unit - start;
        float least = STEP_SPAN * ct_max(fabsf(start), 1);
        stage->start = span < least ? start - least : start;
        stage->per_span = span < least ? 2 / least : 1 / span;
        stage++;
    }
    ramp->stages_end = stage;
    return true;
}

bool ct_number_compile(ct_number *number, const ct_value *value, int parameter, uint32_t salt,
                       ct_arena *arena) {
    *number = (ct_number){value->min, value->max, parameter, salt,
                          .has_curve = value->curve.key_count > 0};
    return compile_ramp(&number->curve, &value->curve, false, arena);
}

static ct_vec3 hsv_of(ct_color color) {
    float r = color.r, g = color.g, b = color.b;
    float value = ct_max(r, ct_max(g, b)), range = value - ct_min(r, ct_min(g, b));
    if (range == 0) return ct_vec3_of(0, 0, value);
    float hue = value == r   ? (g - b) / range
                : value == g ? 2 + (b - r) / range
                             : 4 + (r - g) / range;
    return ct_vec3_of(hue < 0 ? hue + 6 : hue, range / value, value);
}

bool ct_shade_compile(ct_shade *shade, const ct_color_value *value, uint32_t salt,
                      ct_arena *arena) {
    bool is_random = memcmp(&value->min, &value->max, sizeof value->min) != 0;
    *shade = (ct_shade){.min = value->min,
                        .max = value->max,
                        .hsv_min = hsv_of(value->min),
                        .hsv_max = hsv_of(value->max),
                        .is_random = is_random,
                        .mixes_hue = is_random && value->mix_hue,
                        .has_gradient = value->gradient.key_count > 0,
                        .salt = salt};
    if (shade->hsv_max.x < shade->hsv_min.x) shade->hsv_max.x += 6;
    return compile_ramp(&shade->gradient, &value->gradient, true, arena);
}

void ct_ramp_at(const ct_ramp *ramp, float age_s, float per_life, int channels, float *numbers) {
    float t = ramp->over_age ? age_s : age_s * per_life;
    for (int i = 0; i < channels; i++) numbers[i] = ramp->first[i];
    for (const ct_ramp_stage *stage = ramp->stages; stage != ramp->stages_end; stage++) {
        float f = ct_clamp((t - stage->start) * stage->per_span, 0, 1);
        if (ramp->eased) f *= (f * ramp->ease[2] + ramp->ease[1]) * f + ramp->ease[0];
        for (int i = 0; i < channels; i++) numbers[i] += f * stage->change[i];
    }
}

float ct_ramp_end_s(const ct_ramp *ramp) {
    if (!ramp->over_age || ramp->stages == ramp->stages_end) return 0;
    return ramp->stages_end[-1].start + 1 / ramp->stages_end[-1].per_span;
}

float ct_number_at(const ct_number *number, const float *parameters, uint32_t seed, float age_s,
                   float per_life) {
    if (number->program) {
        const ct_inputs inputs = {age_s, truncf(age_s * number->tick_rate + 0.5f),
                                  per_life > 0 ? 1 / per_life : FLT_MAX, seed,
                                  .parameters = parameters};
        return ct_program_run(number->program, &inputs);
    }
    float drawn = number->min, factor = 1;
    if (number->min != number->max) {
        float unit = (float)(ct_hash_number(seed, number->salt) >> 40) / (1 << 24);
        drawn = ct_mix(number->min, number->max, unit);
    }
    if (number->has_curve) ct_ramp_at(&number->curve, age_s, per_life, 1, &factor);
    return drawn * ct_number_factor(number, parameters) * factor;
}

float ct_number_for(const ct_number *number, const ct_inputs *inputs) {
    if (number->program) return ct_program_run(number->program, inputs);
    return ct_number_at(number, inputs->parameters, inputs->seed, inputs->age_s, 0);
}

ct_range ct_number_range(const ct_number *number, const float *parameters) {
    if (number->program) return ct_program_range(number->program, parameters);
    if (!parameters && number->parameter != CT_NO_PARAMETER) return (ct_range){-INFINITY, INFINITY};
    const ct_ramp *curve = &number->curve;
    float key = curve->first[0], low = key, high = key;
    for (const ct_ramp_stage *stage = curve->stages; stage != curve->stages_end; stage++) {
        key += stage->change[0];
        low = ct_min(low, key), high = ct_max(high, key);
    }
    float factor = ct_number_factor(number, parameters);
    float a = number->min * factor, b = number->max * factor;
    return (ct_range){ct_min(ct_min(a * low, a * high), ct_min(b * low, b * high)),
                      ct_max(ct_max(a * low, a * high), ct_max(b * low, b * high))};
}

float ct_number_bound(const ct_number *number, const float *parameters) {
    return ct_max(ct_number_range(number, parameters).high, 0);
}
