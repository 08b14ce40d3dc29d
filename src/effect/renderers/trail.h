/* What the files of the trail renderer share. */
#ifndef CT_EFFECT_RENDERERS_TRAIL_H
#define CT_EFFECT_RENDERERS_TRAIL_H

#include "effect/renderers/renderer.h"
#include "effect/renderers/sweep.h"

#define CT_COUNTER_INTERVAL_MS 10.0f

/* When a trail takes samples of its own. */
typedef enum ct_trail_pace {
    CT_PACE_TICKS,
    CT_PACE_COUNTER, /* whenever more than its interval has passed */
    CT_PACE_KEYFRAMES,
    CT_PACE_EVEN /* by time or distance, between the steps */
} ct_trail_pace;

typedef struct ct_trail_plan {
    ct_trail_pace pace;
    int capacity;
    float life_ms;
    float interval_ms;    /* the even pace's; with a spacing, the shortest */
    float spline_step_ms; /* 0 joins the samples with straight lines */
    bool local;
} ct_trail_plan;

/* All that makes a sample, in a form that can be interpolated. */
typedef struct ct_brush {
    ct_sweep_frame frame;
    ct_edge edge; /* within the frame */
    ct_color color;
} ct_brush;

enum {
    CT_TRAIL_GOT_START = 1,
    CT_TRAIL_GOT_END = 2,
    CT_TRAIL_GOT_EDGE_SPACE = 4,
    CT_TRAIL_GOT_DRAW_SPACE = 8,
    CT_TRAIL_GOT_TIME_LEFT = 16,
    CT_TRAIL_OWN_SAMPLES = 32,
    CT_TRAIL_HAS_BRUSH = 64
};

typedef struct ct_trail_state {
    ct_edge edge; /* the definition's, until the host replaces it */
    ct_transform draw_space;
    float sample_age_ms, time_left_ms;
    uint16_t flags;
    int16_t sampled_key; /* counted from 1 */

    ct_brush brush; /* where the next samples are interpolated from */
    float brush_age_ms;

    ct_vec3 resting_place; /* this and the next: for drooping */
    float rest_ms;
    ct_sweep sweep;
} ct_trail_state;

/* A trail as the kernel draws it. */
typedef struct ct_trail_job {
    const ct_sweep *sweep;
    int first_sample, pairs;
    ct_sample tail; /* a line's oldest sample, without whatever part has expired */
    float life_ms, spline_step_ms;
    const ct_transform *space; /* NULL if the samples are in the world */
    ct_vec3 eye;
    float taper;
    /* The texture runs by each pair's share of life left, or its number, from a start and over a
     * span. */
    float texture_start, per_texture_span;
    ct_cell cell;
    ct_color tint;
    float opacity;
    bool by_count, face_camera;
    bool fades;   /* its place along the texture is also its opacity */
    bool darkens; /* as it fades, for a blend that ignores alpha */
} ct_trail_job;

/* A zigzag, likewise. */
typedef struct ct_zigzag_job {
    const ct_sweep *sweep;
    const ct_transform *space;
    float life_ms;
    ct_color color;
} ct_zigzag_job;

/* trail_sampling.c: adds this step's samples, moved by `shift`. */
void ct_trail_sample(const ct_particle *particle, float step_ms, ct_vec3 shift);

/* trail_droop.c: lets it sink once it is at rest; and how far its next sample sways. */
void ct_trail_droop(const ct_particle *particle, float step_ms);
ct_vec3 ct_trail_sway(const ct_particle *particle);

/* trail_strip.c */
void ct_trail_draw(const ct_particle *particle, ct_canvas *canvas);

/* How many pairs a spline has from one sample up to the next. */
static inline int ct_trail_pairs_after(const ct_trail_job *job, int sample) {
    float older = ct_sweep_life_ms(job->sweep, ct_sweep_at(job->sweep, sample));
    float newer = ct_sweep_life_ms(job->sweep, ct_sweep_at(job->sweep, sample + 1));
    return (int)(ct_max(newer - ct_max(older, 0), 0) / job->spline_step_ms) + 1;
}

static inline bool ct_trail_is_fed(const ct_particle *particle) {
    const ct_trail_state *state = particle->state;
    return particle->def->trail.sweep.host_samples && !(state->flags & CT_TRAIL_OWN_SAMPLES);
}

static inline bool ct_trail_is_by_steps(const ct_particle *particle) {
    return particle->def->trail.sweep.sampling != CT_SAMPLE_EVENLY;
}

#endif
