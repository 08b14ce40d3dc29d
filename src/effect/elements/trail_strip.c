/* Readies a trail's samples for the kernel that makes them a strip. */
#include "effect/canvas.h"
#include "effect/elements/trail.h"
#include "effect/kernels/kernels.h"

static ct_sample tail_of(const ct_sweep *sweep) {
    const ct_sample *from = ct_sweep_at(sweep, 0), *to = ct_sweep_at(sweep, 1);
    float older = ct_sweep_life_ms(sweep, from), newer = ct_sweep_life_ms(sweep, to);
    if (!(older < 0 && newer > 0)) return *from;
    float expired = older / (older - newer);
    return (ct_sample){ct_edge_mix(from->edge, to->edge, expired), sweep->clock,
                       .color = ct_color_mix(from->color, to->color, expired)};
}

/* Angelica's spline runs from its oldest living sample, and stops short of its newest. */
static void count_spline(ct_trail_job *job, bool as_angelica) {
    const ct_sweep *sweep = job->sweep;
    job->first_sample = as_angelica && ct_sweep_life_ms(sweep, ct_sweep_at(sweep, 0)) <= 0;
    job->pairs = !as_angelica;
    for (int i = job->first_sample; i + 1 < sweep->count; i++)
        job->pairs += ct_trail_pairs_after(job, i);
}

bool ct_trail_describe(const ct_live *live, ct_trail_job *job) {
    const ct_trail_plan *plan = live->element->plan;
    const ct_trail_state *state = live->state;
    if (state->sweep.count < 2) return false;
    bool as_angelica = live->element->effect->quirks.trail_sample_each_step;
    bool has_space = state->flags & CT_TRAIL_GOT_DRAW_SPACE;
    *job = (ct_trail_job){
        .sweep = &state->sweep,
        .pairs = state->sweep.count,
        .tail = tail_of(&state->sweep),
        .life_ms = plan->life_ms,
        .spline_step_ms = plan->spline_step_ms,
        .space = plan->local ? &live->to_world
                 : has_space ? &state->draw_space
                             : NULL,
        .eye = live->scope->camera->eye,
        .taper = live->def->trail.taper,
        .per_texture_span = 1,
        .cell = ct_cell_of(live),
        .tint = live->run->tint,
        .opacity = live->alpha,
        .face_camera = live->def->trail.face_camera && !as_angelica,
        .fades = true,
        .darkens = live->def->blend.source == CT_BLEND_ONE,
    };
    if (plan->spline_step_ms > 0) count_spline(job, as_angelica);
    return job->pairs >= 2;
}

void ct_trail_put(const ct_live *live, const ct_trail_job *job, ct_canvas *canvas) {
    ct_vertex *vertices = ct_canvas_strip(canvas, job->pairs);
    if (vertices) live->scope->kernels->trail(job, vertices);
}

void ct_trail_draw(const ct_live *live, ct_canvas *canvas) {
    ct_trail_job job;
    if (ct_trail_describe(live, &job)) ct_trail_put(live, &job, canvas);
}
