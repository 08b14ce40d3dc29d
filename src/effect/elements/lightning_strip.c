/* Readies a lightning, straight or curved, for the kernels that make it a strip. */
#include "effect/canvas.h"
#include "effect/elements/lightning.h"
#include "effect/kernels/kernels.h"
#include "effect/placement.h"

static ct_jagging jagging_of(const ct_live *live) {
    const ct_lightning_def *def = &live->def->lightning;
    const ct_lightning_plan *plan = live->element->plan;
    const ct_lightning_state *state = live->state;
    float length = plan->path ? plan->path_length : ct_vec3_distance(state->start, state->end);
    float wavelengths = def->wavelength > 0 ? length / def->wavelength : 0;
    return (ct_jagging){.noise = plan->noise,
                        .envelope = plan->envelope,
                        .segments = plan->segments,
                        .amplitude = state->amplitude,
                        .phase = state->phase,
                        .wavelengths = wavelengths,
                        .half_waves = def->fixed_wavelength ? wavelengths : def->half_waves,
                        .wave = def->wave};
}

static ct_strand_look look_of(const ct_live *live) {
    const ct_lightning_def *lightning = &live->def->lightning;
    ct_strand_look look = ct_strand_look_of(live);
    look.half_widths[0] = lightning->start_half_width;
    look.half_widths[1] = lightning->middle_half_width;
    look.half_widths[2] = lightning->end_half_width;
    look.alphas[0] = lightning->start_alpha;
    look.alphas[1] = lightning->middle_alpha;
    look.alphas[2] = lightning->end_alpha;
    return look;
}

static bool in_world(const ct_lightning_def *lightning) {
    return lightning->host_start || lightning->host_end;
}

void ct_lightning_draw_straight(const ct_live *live, ct_canvas *canvas) {
    const ct_lightning_plan *plan = live->element->plan;
    const ct_lightning_state *state = live->state;
    if (plan->segments == 0) return;
    ct_transform space =
        in_world(&live->def->lightning) ? ct_transform_identity() : ct_live_transform(live);
    const ct_jagging jagging = jagging_of(live);
    const ct_strand strand = {.from = ct_transform_point(&space, state->start),
                              .to = ct_transform_point(&space, state->end),
                              .segments = plan->segments,
                              .laps = plan->strands,
                              .jagging = &jagging};
    const ct_strand_look look = look_of(live);
    ct_strand_draw(live, canvas, &strand, &look);
}

void ct_lightning_draw_curved(const ct_live *live, ct_canvas *canvas,
                              const ct_lightning_span *span) {
    const ct_lightning_def *def = &live->def->lightning;
    ct_vertex *vertices = ct_canvas_strip(canvas, span->count);
    if (!vertices) return;
    const ct_jagging jagging = jagging_of(live);
    const ct_vec3 normal = ct_quat_rotate(live->world_rotation, def->normal);
    const ct_curved_strand strand = {.path = ((const ct_lightning_plan *)live->element->plan)->path,
                                     .span = span,
                                     .jagging = &jagging,
                                     .space =
                                         in_world(def) ? ct_transform_identity() : live->to_world,
                                     .normal = def->use_normal ? &normal : NULL};
    const ct_strand_look look = look_of(live);
    live->scope->kernels->curved_strand(&strand, &look, vertices);
}
