/* One effect or sound of an action, whether an actor plays it or a model inside an effect. */
#ifndef CT_EFFECT_CUE_H
#define CT_EFFECT_CUE_H

#include "cantrip/action.h"

#include "sound/voices.h"

/* Plain data with no padding. */
typedef struct ct_cue_state {
    ct_claim claim;
    ct_random random;
    ct_transform frame; /* where it was last put */
    float age_ms;
    int16_t placed;
    int16_t jumped; /* to there */
} ct_cue_state;

static inline bool ct_cue_follows(const ct_cue_state *state, const ct_cue_def *cue, bool idle) {
    return !cue->at_point && !(cue->stays && state->placed && !idle);
}

static inline bool ct_cue_is_overdue(const ct_cue_def *cue, double clock_ms) {
    return cue->span_ms > 0 && clock_ms > (double)cue->start_ms + cue->span_ms;
}

/* Moves its frame to its hook, or with a lag towards it, unless it is set to have `jumped`. */
void ct_cue_place(ct_cue_state *state, const ct_cue_def *cue, ct_transform hook, float step_ms);
/* Asks for its voice or holds it; false once the sound needs no more holding. */
bool ct_cue_hold_sound(ct_cue_state *state, const ct_cue_def *cue, const ct_stage *stage,
                       ct_voices *voices, ct_actor actor, ct_instance instance);

#endif
