/* An element's way through its key points. */
#ifndef CT_EFFECT_TIMELINE_H
#define CT_EFFECT_TIMELINE_H

#include "cantrip/effect.h"

typedef struct ct_element_pose {
    ct_vec3 position;
    ct_quat rotation;
    float scale, roll;
    ct_color color;
} ct_element_pose;

/* A key point of a created effect. */
typedef struct ct_key {
    const ct_key_point_def *def;
    ct_element_pose pose;
    const struct ct_controller *controllers;
    int controller_count;
    /* Its part of a pass, if it is not a blend; otherwise `until_ms` is 0. */
    double from_ms, until_ms;
} ct_key;

enum { CT_NO_KEY = -1 };

typedef struct ct_timeline {
    double clock_ms;      /* the start delay included */
    double age_ms;        /* spent being updated */
    ct_element_pose pose; /* the running pose */
    ct_vec3 axis_offset;
    float scale_noise;
    float noise_phase; /* where this pass reads its noise from */
    float key_time_s;
    float waited_ms;
    float first_span_ms; /* replaces the first key point's span if above 0 */
    int32_t passes;
    int16_t key; /* the present key point, or CT_NO_KEY */
    int16_t waiting;
    int32_t cell; /* of the texture sheet */
    float cell_clock_ms;
    float u, v; /* the corner of the texture's rectangle */
} ct_timeline;

static inline bool ct_timeline_active(const ct_timeline *timeline) {
    return timeline->key != CT_NO_KEY;
}

static inline bool ct_timeline_finished(const ct_timeline *timeline, const ct_element_def *def) {
    return def->repeats >= 0 && timeline->passes >= def->repeats;
}

/* Time since the present pass began. */
static inline double ct_timeline_pass_ms(const ct_timeline *timeline, const ct_element_def *def) {
    return timeline->clock_ms - def->start_ms;
}

/* The pose's turn and roll, then its move; no scale. */
ct_transform ct_pose_transform(const ct_element_pose *pose);
/* The turn and roll alone. */
ct_quat ct_pose_rotation(const ct_element_pose *pose);

/* Sets up a zeroed timeline. */
void ct_timeline_start(ct_timeline *timeline, const ct_element_def *def, const ct_key *keys,
                       ct_random *random);
/* Whether a pass ended in this tick. Angelica plays the whole of the tick in which a wait ends;
 * otherwise only what is left of it. */
bool ct_timeline_advance(ct_timeline *timeline, const ct_element_def *def, const ct_key *keys,
                         ct_random *random, bool as_angelica, double step_ms);
/* Runs a key point's controllers on the pose, for a step that ends at the key time. */
void ct_control_timeline(const ct_key *key, ct_timeline *timeline, float before_s, float step_s);

/* The usual tick, which stays within one key point. False if it takes ct_timeline_advance. */
static inline bool ct_timeline_coast(ct_timeline *timeline, const ct_element_def *def,
                                     const ct_key *keys, double step_ms) {
    if (!ct_timeline_active(timeline) || timeline->first_span_ms > 0) return false;
    const ct_key *key = &keys[timeline->key];
    double clock_ms = timeline->clock_ms + step_ms, pass_ms = clock_ms - def->start_ms;
    if (!(pass_ms >= key->from_ms && pass_ms < key->until_ms)) return false;
    float before_s = timeline->key_time_s;
    timeline->clock_ms = clock_ms;
    timeline->key_time_s = (float)((pass_ms - key->from_ms) * 0.001);
    if (key->controller_count > 0)
        ct_control_timeline(key, timeline, before_s, (float)(step_ms * 0.001));
    return true;
}

/* How long all its passes take, or CT_ENDLESS. */
double ct_timeline_duration_ms(const ct_element_def *def);

#endif
