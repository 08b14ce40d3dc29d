/* Lightning that grows along its curve, and may lose its tail. */
#include "effect/elements/lightning.h"

typedef struct growth_state {
    ct_lightning_state lightning;
    float timer_ms;
    uint16_t first, end; /* the curve's points that show */
    float ages_ms[];     /* a ring */
} growth_state;

static bool grows(const ct_element *element) {
    return ((const ct_lightning_plan *)element->plan)->path && element->def->lightning.grow;
}

static int point_count(const ct_element *element) {
    return ((const ct_lightning_plan *)element->plan)->segments + 1;
}

/* 0 or less if it never grows. */
static float ms_per_point(const ct_element *element) {
    float period_ms = (float)element->def->key_points->span_ms / (float)point_count(element);
    return element->effect->angelica_version ? truncf(period_ms) : period_ms;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    if (!ct_lightning_prepare(element, preparation)) return false;
    if (!grows(element)) return true;
    int points = point_count(element) < CT_MOST_POINTS ? point_count(element) : CT_MOST_POINTS;
    element->state_size = sizeof(growth_state) + (size_t)points * sizeof(float);
    return ms_per_point(element) > 0 ||
           ct_element_warn(element, preparation,
                           "it never shows, as it grows over the span of its first key point; "
                           "give that at least %d ms",
                           point_count(element));
}

static void grow(const ct_live *live, growth_state *state, float step_ms) {
    float period_ms = ms_per_point(live->element);
    state->timer_ms += step_ms;
    if (period_ms <= 0 || state->timer_ms <= period_ms) return;
    int due =
        (int)ct_min(state->timer_ms / period_ms, (float)(point_count(live->element) - state->end));
    state->timer_ms = fmodf(state->timer_ms, period_ms);
    for (; due > 0; due--) state->ages_ms[state->end++ % CT_MOST_POINTS] = 0;
    if (state->end - state->first > CT_MOST_POINTS) state->first = state->end - CT_MOST_POINTS;
}

static void update(const ct_live *live, float step_ms) {
    ct_lightning_update(live, step_ms);
    if (!grows(live->element)) return;
    growth_state *state = live->state;
    grow(live, state, step_ms);
    float life_ms = (float)live->def->lightning.point_life_ms;
    for (int i = state->first; i < state->end; i++) {
        float *age_ms = &state->ages_ms[i % CT_MOST_POINTS];
        *age_ms = ct_min(*age_ms + step_ms, life_ms);
        if (live->def->lightning.drop_tail && *age_ms >= life_ms) state->first = (uint16_t)(i + 1);
    }
}

static void end_pass(const ct_live *live) {
    if (!grows(live->element) || !live->def->reset_each_pass) return;
    growth_state *state = live->state;
    state->timer_ms = 0;
    state->first = state->end = 0;
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    if (!((const ct_lightning_plan *)live->element->plan)->path) {
        ct_lightning_draw_straight(live, canvas);
        return;
    }
    int points = point_count(live->element);
    ct_lightning_span span = {.first = points > CT_MOST_POINTS ? points - CT_MOST_POINTS : 0,
                              .lead = 1,
                              .side = live->def->lightning.side};
    span.count = points - span.first;
    if (grows(live->element)) {
        const growth_state *state = live->state;
        span.first = state->first;
        span.count = state->end - state->first;
        if (live->def->lightning.fade_tail) span.ages_ms = state->ages_ms;
        span.life_ms = (float)live->def->lightning.point_life_ms;
    }
    ct_lightning_draw_curved(live, canvas, &span);
}

static bool audit(const ct_live *live) {
    if (!grows(live->element)) return true;
    const growth_state *state = live->state;
    return state->first <= state->end && state->end <= point_count(live->element) &&
           state->end - state->first <= CT_MOST_POINTS && state->timer_ms >= 0;
}

const ct_element_kind ct_extended_lightning_kind = {.prepare = prepare,
                                                    .audit = audit,
                                                    .start = ct_lightning_start,
                                                    .end_pass = end_pass,
                                                    .update = update,
                                                    .set_parameter = ct_lightning_set_parameter,
                                                    .draw = draw,
                                                    .texture_use = CT_TEXTURE_BAND,
                                                    .geometry = CT_GEOMETRY_TRIANGLES};
