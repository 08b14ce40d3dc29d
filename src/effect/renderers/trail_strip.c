/* Readies a trail's samples for the kernel that makes them a strip. */
#include "effect/kernels/kernels.h"
#include "effect/renderers/renderer.h"
#include "effect/renderers/trail.h"

/* A trail that shrinks has gone this long before the effect does. */
#define SHRINK_LEAD_MS 25.0f

static ct_sample tail_of(const ct_sweep *sweep) {
    const ct_sample *from = ct_sweep_at(sweep, 0), *to = ct_sweep_at(sweep, 1);
    float older = ct_sweep_life_ms(sweep, from), newer = ct_sweep_life_ms(sweep, to);
    if (!(older < 0 && newer > 0)) return *from;
    float expired = older / (older - newer);
    return (ct_sample){ct_edge_mix(from->edge, to->edge, expired), sweep->clock,
                       .color = ct_color_mix(from->color, to->color, expired)};
}

/* A spline that is sampled by steps runs from its oldest living sample, and stops short of its
 * newest. */
static void count_spline(ct_trail_job *job, bool by_steps) {
    const ct_sweep *sweep = job->sweep;
    job->first_sample = by_steps && ct_sweep_life_ms(sweep, ct_sweep_at(sweep, 0)) <= 0;
    job->pairs = !by_steps;
    for (int i = job->first_sample; i + 1 < sweep->count; i++)
        job->pairs += ct_trail_pairs_after(job, i);
}

/* False if there is nothing to show. */
static bool describe(const ct_particle *particle, ct_trail_job *job) {
    const ct_trail_plan *plan = particle->element->plan;
    const ct_trail_state *state = particle->state;
    if (state->sweep.count < 2) return false;
    bool by_steps = ct_trail_is_by_steps(particle);
    bool has_space = state->flags & CT_TRAIL_GOT_DRAW_SPACE;
    *job = (ct_trail_job){
        .sweep = &state->sweep,
        .pairs = state->sweep.count,
        .tail = tail_of(&state->sweep),
        .life_ms = plan->life_ms,
        .spline_step_ms = plan->spline_step_ms,
        .space = plan->local ? &particle->to_world
                 : has_space ? &state->draw_space
                             : NULL,
        .eye = particle->camera->eye,
        .taper = particle->def->trail.taper,
        .per_texture_span = 1,
        .cell = ct_particle_cell(particle),
        .tint = particle->run->settings.tint,
        .opacity = particle->alpha,
        .face_camera = particle->def->trail.face_camera,
        .fades = true,
        .darkens = particle->element->def->material.blend.source == CT_BLEND_ONE,
    };
    if (plan->spline_step_ms > 0) count_spline(job, by_steps);
    return job->pairs >= 2;
}

static float shrunk_share(const ct_particle *particle) {
    const ct_trail_state *state = particle->state;
    int shrink_ms = particle->def->trail.shrink_ms;
    if (shrink_ms <= 0 || !(state->flags & CT_TRAIL_GOT_TIME_LEFT)) return 0;
    return ct_clamp(1 - (state->time_left_ms - SHRINK_LEAD_MS) / (float)shrink_ms, 0, 1);
}

static float share_of_life(const ct_trail_job *job, int sample) {
    float life_ms = ct_sweep_life_ms(job->sweep, ct_sweep_at(job->sweep, sample));
    return ct_clamp(life_ms / job->life_ms, 0, 1);
}

/* Spreads the texture from end to end. Going by age keeps it steady as pairs come and go. */
static void stretch(const ct_particle *particle, ct_trail_job *job) {
    job->by_count = ((const ct_trail_plan *)particle->element->plan)->pace != CT_PACE_EVEN;
    float end = job->by_count ? (float)job->pairs : share_of_life(job, job->sweep->count - 1);
    job->texture_start = job->by_count ? truncf(end * shrunk_share(particle))
                                       : ct_mix(share_of_life(job, 0), end, shrunk_share(particle));
    job->per_texture_span = end > job->texture_start ? 1 / (end - job->texture_start) : 0;
    job->fades = false;
}

void ct_trail_draw(const ct_particle *particle, ct_canvas *canvas) {
    ct_trail_job job;
    if (!describe(particle, &job)) return;
    if (particle->def->trail.stretched) stretch(particle, &job);
    ct_vertex *vertices = ct_canvas_strip(canvas, job.pairs);
    if (vertices) particle->scope->kernels->trail(&job, vertices);
}
