/* What every kind of trail keeps: the places that its edge has been, oldest first, in a ring. */
#ifndef CT_EFFECT_RENDERERS_SWEEP_H
#define CT_EFFECT_RENDERERS_SWEEP_H

#include "effect/renderers/renderer.h"

/* A trail that samples each step is made for 60 steps a second. */
#define CT_USUAL_TICK_MS (1000.0f / 60)
/* That tick in whole milliseconds. One this long always takes a sample. */
#define CT_SHORTEST_TICK_MS 16.0f
enum { CT_MOST_SAMPLES = 256 };

typedef struct ct_edge {
    ct_vec3 start, end;
} ct_edge;

/* A transform in a form that can be interpolated. */
typedef struct ct_sweep_frame {
    ct_vec3 origin;
    ct_quat rotation;
    float scale;
} ct_sweep_frame;

typedef struct ct_sample {
    ct_edge edge;
    uint32_t death; /* by the sweep's clock, so that ageing touches no sample */
    union {
        ct_color color;
        float u; /* of a zigzag */
    };
} ct_sample;

/* The last member of a renderer's state: its samples follow it in memory. */
typedef struct ct_sweep {
    uint32_t clock; /* microseconds; it wraps */
    float progress; /* towards the next sample */
    uint16_t first, count, capacity;
    bool loose_head; /* the newest sample only shows where the edge is now */
    bool unused;
} ct_sweep;

/* The moments within a step at which samples fall due, as fractions of it. */
typedef struct ct_beats {
    int count;
    float first, spacing;
} ct_beats;

/* A stored life, within what the clock can count. */
float ct_sweep_full_life_ms(int life_ms);

/* Index 0 is the oldest. */
static inline ct_sample *ct_sweep_at(const ct_sweep *sweep, int index) {
    int slot = sweep->first + index;
    return (ct_sample *)(sweep + 1) + (slot < sweep->capacity ? slot : slot - sweep->capacity);
}

/* 0 or less once it has expired. */
static inline float ct_sweep_life_ms(const ct_sweep *sweep, const ct_sample *sample) {
    return (float)(int32_t)(sample->death - sweep->clock) / 1000;
}

/* Drops expired samples, but keeps the last of them for up to `afterlife_ms`. */
void ct_sweep_age(ct_sweep *sweep, float step_ms, float afterlife_ms);
/* Adds the newest sample, in place of a loose head. When the ring is full the oldest gives way. */
ct_sample *ct_sweep_add(ct_sweep *sweep, ct_edge edge, float life_ms);
/* Asks for the memory of all its samples, or of those at its ends. */
void ct_sweep_fetch(const ct_sweep *sweep, bool all);
void ct_sweep_clear(ct_sweep *sweep);
void ct_sweep_shift(ct_sweep *sweep, ct_vec3 by);
bool ct_sweep_audit(const ct_sweep *sweep, int capacity);

/* The longer of a step and what it was before any effect slowed it. */
float ct_sweep_real_ms(const ct_particle *particle, float step_ms);
/* Whether a tick of this length takes a sample: each does, up to the usual rate. */
bool ct_sweep_tick_is_due(ct_sweep *sweep, float step_ms);
/* For a step that is worth `samples`, whole or not. */
ct_beats ct_sweep_beats(ct_sweep *sweep, float samples);

/* One that is all but at the end of the step is at the end, so that it does not crowd the head. */
static inline float ct_beat_at(ct_beats beats, int index) {
    float f = beats.first + beats.spacing * (float)index;
    return f < 0.999f ? f : 1;
}

/* The pose's turn, roll and move, and then the effect's transform unless `local`. */
ct_sweep_frame ct_sweep_frame_of(const ct_particle *particle, bool local);
ct_sweep_frame ct_sweep_frame_mix(const ct_sweep_frame *from, const ct_sweep_frame *to, float f);
ct_edge ct_sweep_frame_place(const ct_sweep_frame *frame, ct_edge edge);

/* For one that shears: the transform that ct_sweep_frame_of stands for, and the quaternion of any
 * three axes, at whatever length it comes out. */
ct_transform ct_sweep_transform_of(const ct_particle *particle, bool local);
ct_quat ct_sweep_quat_of(ct_vec3 x, ct_vec3 y, ct_vec3 z);

static inline ct_edge ct_edge_mix(ct_edge from, ct_edge to, float f) {
    return (ct_edge){ct_vec3_mix(from.start, to.start, f), ct_vec3_mix(from.end, to.end, f)};
}

static inline ct_edge ct_edge_through(const ct_transform *transform, ct_edge edge) {
    return (ct_edge){ct_transform_point(transform, edge.start),
                     ct_transform_point(transform, edge.end)};
}

#endif
