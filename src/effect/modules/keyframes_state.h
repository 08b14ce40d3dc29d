/* Where a particle is in its keyframes, and the usual step, which stays within one of them. */
#ifndef CT_EFFECT_MODULES_KEYFRAMES_STATE_H
#define CT_EFFECT_MODULES_KEYFRAMES_STATE_H

#include "effect/kernels/kernels.h"

typedef struct ct_keyframes_state {
    double clock_ms; /* the delay included */
    float waited_ms;
    float key_time_s;
    float first_duration_ms; /* replaces the first keyframe's if above 0 */
    float noise_phase;       /* where this loop reads its noise from */
    int32_t loops;
    bool waiting, placed, unused[2];
} ct_keyframes_state;

/* The keyframe that it is in, if that is no blend and the step stays within it; otherwise NULL. */
static inline const ct_keyframe_plan *ct_keyframe_holding(const ct_operation *op,
                                                          const ct_node *node, double step_ms) {
    const ct_keyframes_state *state = ct_node_part(node, op->state_offset);
    if (node->keyframe == CT_NO_INDEX || state->first_duration_ms > 0) return NULL;
    const ct_keyframe_plan *key = (const ct_keyframe_plan *)op->plan + node->keyframe;
    double loop_ms = state->clock_ms + step_ms - op->def->keyframes.delay_ms;
    return loop_ms >= key->from_ms && loop_ms < key->until_ms ? key : NULL;
}

/* The clock for a step that ends `elapsed_ms` into a keyframe, which was `before_s` in. */
static inline ct_keyframe_clock ct_keyframe_clock_for(ct_keyframes_state *state,
                                                      const ct_keyframe_plan *key, float before_s,
                                                      double elapsed_ms, double step_ms) {
    float now_s = (float)(elapsed_ms * 0.001), step_s = (float)(step_ms * 0.001);
    const float wrap_s = key->operations.wrap_s;
    if (wrap_s > 0 && now_s >= 2 * wrap_s) {
        now_s = (float)(wrap_s + fmod(elapsed_ms * 0.001, wrap_s));
        before_s = ct_max(now_s - step_s, 0);
    }
    state->key_time_s = now_s;
    return (ct_keyframe_clock){before_s, now_s, step_s, state->noise_phase};
}

/* Takes that step. The clock is written only if the keyframe has modules. */
static inline void ct_keyframe_go_on(const ct_operation *op, const ct_keyframe_plan *key,
                                     ct_node *node, double step_ms, ct_keyframe_clock *clock) {
    ct_keyframes_state *state = ct_node_part(node, op->state_offset);
    state->clock_ms += step_ms;
    node->head.elapsed_ms = state->clock_ms - op->def->keyframes.delay_ms;
    if (key->operations.count == 0) return;
    *clock = ct_keyframe_clock_for(state, key, state->key_time_s,
                                   node->head.elapsed_ms - key->from_ms, step_ms);
}

#endif
