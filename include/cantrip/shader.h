/* The shaders and animation tracks that Angelica stores with an element. Shaders are a game's own
 * assets: these records keep them for a host that has them, and the element is drawn without. */
#ifndef CANTRIP_SHADER_H
#define CANTRIP_SHADER_H

#include "cantrip/base.h"

CT_BEGIN_DECLS

typedef struct ct_track_key {
    int time_ms;
    float value;
} ct_track_key;

/* Linear between its keys and constant outside them; `fallback` if it has none. */
typedef struct ct_track_channel {
    float fallback;
    const ct_track_key *keys;
    int key_count;
} ct_track_channel;

typedef struct ct_track_def {
    const char *name;
    const char *value_type; /* "int", "float", "vector2", "vector3", "vector4" or "color" */
    int target;             /* 0: the element reads it; 1: it sets the constant of that name */
    const ct_track_channel *channels;
    int channel_count;
} ct_track_def;

typedef struct ct_sampler_def {
    const char *name, *texture;
    int states[6]; /* three address modes (1 wrap, 2 mirror, 3 clamp), three filters (1 point) */
} ct_sampler_def;

/* An HLSL pixel shader. */
typedef struct ct_shader_def {
    int block_version;
    const char *path;
    const ct_sampler_def *samplers;
    int sampler_count;
    const ct_track_def *tracks;
    int track_count;
} ct_shader_def;

typedef struct ct_constant_step {
    int span_ms;
    float value[4];
} ct_constant_step;

typedef struct ct_shader_constant {
    int index;
    float value[4];
    int loops;
    const ct_constant_step *steps;
    int step_count;
} ct_shader_constant;

/* The pixel shader of earlier clients. */
typedef struct ct_old_shader_def {
    int block_version;
    const char *path, *texture;
    const ct_shader_constant *constants;
    int constant_count;
} ct_old_shader_def;

/* A channel's value at an element's age. */
CT_API float ct_track_sample(const ct_track_channel *channel, double age_ms);

CT_END_DECLS

#endif
