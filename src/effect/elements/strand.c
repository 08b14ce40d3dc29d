#include "effect/elements/strand.h"

#include "effect/canvas.h"
#include "effect/kernels/kernels.h"

ct_strand_look ct_strand_look_of(const ct_live *live) {
    return (ct_strand_look){.color = ct_color_tint(live->pose.color, live->run->tint),
                            .scale = live->pose.scale * live->scale,
                            .alpha = live->alpha,
                            .cell = ct_cell_of(live),
                            .eye = live->scope->camera->eye};
}

void ct_strand_draw(const ct_live *live, ct_canvas *canvas, const ct_strand *strand,
                    const ct_strand_look *look) {
    ct_vertex *vertices = ct_canvas_strip(canvas, strand->segments * strand->laps + 1);
    if (vertices) live->scope->kernels->strand(strand, look, vertices);
}
