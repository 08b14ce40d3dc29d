#include "effect/elements/strand.h"

#include "effect/placement.h"

static float along(const float values[3], float fraction) {
    int half = fraction > 0.5f;
    return values[half] + (values[half + 1] - values[half]) * (2 * fraction - (float)half);
}

ct_strand_look ct_strand_look_of(const ct_live *live) {
    return (ct_strand_look){.color = ct_color_tint(live->pose.color, live->run->tint),
                            .scale = live->pose.scale * live->scale,
                            .alpha = live->alpha,
                            .cell = ct_cell_of(live)};
}

float ct_strand_half_width(const ct_strand_look *look, float fraction) {
    return along(look->half_widths, fraction) * look->scale;
}

void ct_strand_put(ct_vertex *pair, const ct_strand_look *look, ct_vec3 center, ct_vec3 half,
                   float fraction, float s, float opacity) {
    ct_color color =
        ct_color_fade(look->color, look->alpha * along(look->alphas, fraction) * opacity);
    pair[0] = ct_cell_vertex(&look->cell, ct_vec3_sub(center, half), s, 1, color);
    pair[1] = ct_cell_vertex(&look->cell, ct_vec3_add(center, half), s, 0, color);
}

void ct_strand_draw(const ct_live *live, ct_canvas *canvas, const ct_strand *strand,
                    const ct_strand_look *look) {
    int last = strand->segments * strand->laps;
    ct_vertex *vertices = ct_canvas_grid(canvas, 2, last + 1);
    if (!vertices) return;
    ct_vec3 direction = ct_vec3_unit(ct_vec3_sub(strand->to, strand->from));
    ct_vec3 backwards = ct_vec3_scale(direction, -1);
    ct_vec3 across = ct_vec3_perpendicular(direction), over = ct_vec3_cross(direction, across);

    for (int j = 0, step = 0, lap = 0; j <= last; j++) {
        float fraction = (float)step / (float)strand->segments;
        if (lap % 2) fraction = 1 - fraction;
        ct_vec3 center = ct_vec3_mix(strand->from, strand->to, fraction);
        if (step > 0) {
            ct_jag jag = strand->jag(strand->shape, j - lap - 1);
            if (strand->wave) across = ct_live_across(live, center, backwards);
            center =
                ct_vec3_add_scaled(ct_vec3_add_scaled(center, across, jag.across), over, jag.over);
        }
        ct_vec3 half = ct_vec3_scale(ct_live_across(live, center, backwards),
                                     ct_strand_half_width(look, fraction));
        ct_strand_put(&vertices[2 * j], look, center, half, fraction, (float)j / (float)last, 1);
        if (++step < strand->segments) continue;
        step = 0;
        lap++;
    }
}

ct_jag ct_jag_of(const ct_noise *noise, double at, float length) {
    float angle = 2 * CT_PI * ct_noise_at(noise, 0, at);
    return (ct_jag){length * ct_cos(angle), length * ct_sin(angle)};
}
