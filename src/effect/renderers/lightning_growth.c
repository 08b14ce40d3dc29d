/* Lightning that grows along its path, and may lose its tail. */
#include "effect/renderers/lightning.h"

static int point_count(const ct_element *element) {
    return ((const ct_lightning_plan *)element->plan)->segments + 1;
}

size_t ct_growth_size(const ct_element *element) {
    int points = point_count(element) < CT_MOST_POINTS ? point_count(element) : CT_MOST_POINTS;
    return sizeof(ct_growth_state) + (size_t)points * sizeof(float);
}

static void grow(const ct_particle *particle, ct_growth_state *state, float step_ms) {
    float period_ms = particle->def->lightning.segment_ms;
    state->timer_ms += step_ms;
    if (period_ms <= 0 || state->timer_ms <= period_ms) return;
    int due = (int)ct_min(state->timer_ms / period_ms,
                          (float)(point_count(particle->element) - state->end));
    state->timer_ms = fmodf(state->timer_ms, period_ms);
    for (; due > 0; due--) state->ages_ms[state->end++ % CT_MOST_POINTS] = 0;
    if (state->end - state->first > CT_MOST_POINTS) state->first = state->end - CT_MOST_POINTS;
}

void ct_growth_update(const ct_particle *particle, float step_ms) {
    ct_growth_state *state = particle->state;
    grow(particle, state, step_ms);
    float life_ms = (float)particle->def->lightning.segment_life_ms;
    for (int i = state->first; i < state->end; i++) {
        float *age_ms = &state->ages_ms[i % CT_MOST_POINTS];
        *age_ms = ct_min(*age_ms + step_ms, life_ms);
        if (particle->def->lightning.drop_tail && *age_ms >= life_ms)
            state->first = (uint16_t)(i + 1);
    }
}

void ct_growth_restart(const ct_particle *particle) {
    ct_growth_state *state = particle->state;
    state->timer_ms = 0;
    state->first = state->end = 0;
}

bool ct_growth_audit(const ct_particle *particle) {
    const ct_growth_state *state = particle->state;
    return state->first <= state->end && state->end <= point_count(particle->element) &&
           state->end - state->first <= CT_MOST_POINTS && state->timer_ms >= 0;
}
