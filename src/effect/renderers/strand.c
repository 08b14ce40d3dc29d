#include "effect/renderers/strand.h"

#include "effect/kernels/kernels.h"
#include "effect/renderers/renderer.h"

ct_strand_look ct_strand_look_of(const ct_particle *particle) {
    return (ct_strand_look){.color =
                                ct_color_tint(particle->pose.color, particle->run->settings.tint),
                            .scale = particle->pose.size * particle->scale,
                            .alpha = particle->alpha,
                            .cell = ct_particle_cell(particle),
                            .eye = particle->camera->eye};
}

void ct_strand_draw(const ct_particle *particle, ct_canvas *canvas, const ct_strand *strand,
                    const ct_strand_look *look) {
    ct_vertex *vertices = ct_canvas_strip(canvas, strand->segments * strand->laps + 1);
    if (vertices) particle->scope->kernels->strand(strand, look, vertices);
}
