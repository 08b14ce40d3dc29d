/* A trail that spreads its texture from end to end, and shrinks away where a plain one fades. */
#include "effect/elements/trail.h"

/* It has gone this long before the effect does. */
#define SHRINK_LEAD_MS 25.0f

static bool set_parameter(const ct_live *live, ct_parameter parameter,
                          const ct_parameter_value *value) {
    if (parameter != CT_PARAMETER_TIME_LEFT) return ct_trail_set_parameter(live, parameter, value);
    ct_trail_state *state = live->state;
    state->flags |= CT_TRAIL_GOT_TIME_LEFT;
    state->time_left_ms = value->number;
    return true;
}

static float shrunk_share(const ct_live *live) {
    const ct_trail_state *state = live->state;
    int shrink_ms = live->def->trail.shrink_ms;
    if (shrink_ms <= 0 || !(state->flags & CT_TRAIL_GOT_TIME_LEFT)) return 0;
    return ct_clamp(1 - (state->time_left_ms - SHRINK_LEAD_MS) / (float)shrink_ms, 0, 1);
}

static float share_of_life(const ct_trail_job *job, int sample) {
    float life_ms = ct_sweep_life_ms(job->sweep, ct_sweep_at(job->sweep, sample));
    return ct_clamp(life_ms / job->life_ms, 0, 1);
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    ct_trail_job job;
    if (!ct_trail_describe(live, &job)) return;

    /* Angelica counts pairs. Going by age keeps the texture steady as pairs come and go. */
    job.by_count = ((const ct_trail_plan *)live->element->plan)->pace != CT_PACE_EVEN;
    float end = job.by_count ? (float)job.pairs : share_of_life(&job, job.sweep->count - 1);
    job.texture_start = job.by_count ? truncf(end * shrunk_share(live))
                                     : ct_mix(share_of_life(&job, 0), end, shrunk_share(live));
    job.per_texture_span = end > job.texture_start ? 1 / (end - job.texture_start) : 0;
    job.fades = false;
    ct_trail_put(live, &job, canvas);
}

const ct_element_kind ct_extended_trail_kind = {.prepare = ct_trail_prepare,
                                                .start = ct_trail_start,
                                                .fetch = ct_trail_fetch,
                                                .audit = ct_trail_audit,
                                                .age = ct_trail_age,
                                                .end_pass = ct_trail_end_pass,
                                                .update = ct_trail_update,
                                                .set_parameter = set_parameter,
                                                .draw = draw,
                                                .texture_use = CT_TEXTURE_TRAIL,
                                                .geometry = CT_GEOMETRY_TRIANGLES,
                                                .shows_unled = true,
                                                .can_distort = true,
                                                .can_be_dummy = true};
