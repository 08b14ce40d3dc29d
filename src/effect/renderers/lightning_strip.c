/* Readies a lightning, straight or curved, for the kernels that make it a strip. */
#include "effect/kernels/kernels.h"
#include "effect/renderers/lightning.h"
#include "effect/renderers/renderer.h"

static ct_jagging jagging_of(const ct_particle *particle) {
    const ct_lightning_def *def = &particle->def->lightning;
    const ct_lightning_plan *plan = particle->element->plan;
    const ct_lightning_state *state = particle->state;
    float length = plan->path ? plan->path_length : ct_vec3_distance(state->start, state->end);
    float wavelengths = def->wavelength > 0 ? length / def->wavelength : 0;
    return (ct_jagging){.noise = plan->noise,
                        .envelope = def->envelope,
                        .segments = plan->segments,
                        .amplitude = state->amplitude,
                        .phase = state->phase,
                        .wavelengths = wavelengths,
                        .half_waves = def->fixed_wavelength ? wavelengths : def->half_waves,
                        .wave = def->wave};
}

static ct_strand_look look_of(const ct_particle *particle) {
    const ct_lightning_def *lightning = &particle->def->lightning;
    ct_strand_look look = ct_strand_look_of(particle);
    for (int i = 0; i < 3; i++) {
        look.half_widths[i] = lightning->widths[i] / 2;
        look.alphas[i] = lightning->alphas[i];
    }
    return look;
}

static bool in_world(const ct_lightning_def *lightning) {
    return lightning->host_start || lightning->host_end;
}

void ct_lightning_draw_straight(const ct_particle *particle, ct_canvas *canvas) {
    const ct_lightning_plan *plan = particle->element->plan;
    const ct_lightning_state *state = particle->state;
    if (plan->segments == 0) return;
    ct_transform space = in_world(&particle->def->lightning) ? ct_transform_identity()
                                                             : ct_particle_transform(particle);
    const ct_jagging jagging = jagging_of(particle);
    const ct_strand strand = {.from = ct_transform_point(&space, state->start),
                              .to = ct_transform_point(&space, state->end),
                              .segments = plan->segments,
                              .laps = plan->strands,
                              .jagging = &jagging,
                              .jag_scale =
                                  particle->def->lightning.unscaled_jags ? 1 : particle->scale};
    const ct_strand_look look = look_of(particle);
    ct_strand_draw(particle, canvas, &strand, &look);
}

void ct_lightning_draw_curved(const ct_particle *particle, ct_canvas *canvas,
                              const ct_lightning_span *span) {
    const ct_lightning_def *def = &particle->def->lightning;
    ct_vertex *vertices = ct_canvas_strip(canvas, span->count);
    if (!vertices) return;
    const ct_jagging jagging = jagging_of(particle);
    const ct_vec3 normal = ct_quat_rotate(particle->world_rotation, def->normal);
    const ct_curved_strand strand = {
        .path = ((const ct_lightning_plan *)particle->element->plan)->path,
        .span = span,
        .jagging = &jagging,
        .space = in_world(def) ? ct_transform_identity() : particle->to_world,
        .normal = def->use_normal ? &normal : NULL};
    const ct_strand_look look = look_of(particle);
    particle->scope->kernels->curved_strand(&strand, &look, vertices);
}
