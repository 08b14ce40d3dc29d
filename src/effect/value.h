/* Values and curves, compiled for the kernels. */
#ifndef CT_EFFECT_VALUE_H
#define CT_EFFECT_VALUE_H

#include "cantrip/value.h"

#include "base/arena.h"
#include "effect/formula/program.h"

/* From one key to the next. Each is stored as a change, so that vector code can add them all up
 * without looking for the present one. */
typedef struct ct_ramp_stage {
    float start, per_span;
    float change[4];
} ct_ramp_stage;

/* A curve of one number, or of a colour as four factors from 0 to 1. With no keys it is 1. */
typedef struct ct_ramp {
    float first[4];
    const ct_ramp_stage *stages, *stages_end;
    float ease[3]; /* the factors of f, its square and its cube */
    bool eased;
    bool over_age; /* in seconds; otherwise over life */
} ct_ramp;

enum { CT_NO_PARAMETER = -1 };

typedef struct ct_number {
    float min, max;
    int parameter;
    uint32_t salt; /* sets its random draw apart from the particle's others */
    bool has_curve;
    ct_ramp curve;
    const ct_program *program; /* of an expression, in place of all the above; or NULL */
    float tick_rate;
} ct_number;

typedef struct ct_shade {
    ct_color min, max;
    ct_vec3 hsv_min, hsv_max; /* hue in sixths of the circle, rising; value in levels */
    bool is_random, mixes_hue, has_gradient;
    uint32_t salt;
    ct_ramp gradient;
} ct_shade;

/* Each is false if memory runs out. */
bool ct_number_compile(ct_number *number, const ct_value *value, int parameter, uint32_t salt,
                       ct_arena *arena);
bool ct_shade_compile(ct_shade *shade, const ct_color_value *value, uint32_t salt, ct_arena *arena);

static inline bool ct_value_has_expression(const ct_value *value) {
    return value->expression && *value->expression;
}

static inline bool ct_value_is_zero(const ct_value *value) {
    return value->min == 0 && value->max == 0;
}

/* Times that authors give in ticks pass through ms. Rounding to these parts of a tick, or to 16 for
 * a long time, brings them back exactly. */
#define CT_TICK_PARTS 10000.0f
#define CT_FEW_TICKS 200.0f
#define CT_LONG_TICK_PARTS 16.0f

static inline float ct_ticks_in(float ms, float tick_rate) {
    const float ticks = ms * (tick_rate / 1000);
    const float parts = fabsf(ticks) < CT_FEW_TICKS ? CT_TICK_PARTS : CT_LONG_TICK_PARTS;
    const float scaled = ticks * parts;
    return fabsf(scaled) < 1e9f ? (float)(int32_t)(scaled + (scaled < 0 ? -0.5f : 0.5f)) / parts
                                : ticks;
}

static inline bool ct_number_is_constant(const ct_number *number) {
    return number->min == number->max && number->parameter == CT_NO_PARAMETER &&
           !number->has_curve && !number->program;
}

static inline bool ct_number_is_zero(const ct_number *number) {
    return number->min == 0 && number->max == 0;
}

/* Writes the first `channels` of its numbers at an age, in a life of 1 / `per_life` seconds. */
void ct_ramp_at(const ct_ramp *ramp, float age_s, float per_life, int channels, float *numbers);
/* The age of its last key, or 0 if it runs over life. */
float ct_ramp_end_s(const ct_ramp *ramp);

/* `parameters` are the effect's. */
static inline float ct_number_factor(const ct_number *number, const float *parameters) {
    return number->parameter == CT_NO_PARAMETER ? 1 : parameters[number->parameter];
}

float ct_number_at(const ct_number *number, const float *parameters, uint32_t seed, float age_s,
                   float per_life);
float ct_number_for(const ct_number *number, const ct_inputs *inputs);
/* With NULL for the parameters, they may be anything. */
ct_range ct_number_range(const ct_number *number, const float *parameters);
/* The most that it can be, and at least 0. */
float ct_number_bound(const ct_number *number, const float *parameters);

#endif
