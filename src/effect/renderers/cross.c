/* Two upright quads that cross. */
#include "effect/fields.h"
#include "effect/renderers/renderer.h"

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    const ct_cross_def *cross = &particle->def->cross;
    const ct_color color = ct_particle_color(particle);
    ct_quad *quads = color.a >= CT_FAINTEST_ALPHA ? ct_canvas_quads(canvas, 2) : NULL;
    if (!quads) return;
    const ct_transform space = ct_particle_sized_transform(particle);
    const ct_cell cell = ct_particle_cell(particle);
    ct_vec3 down = ct_vec3_scale(space.y, -cross->height / 2);
    quads[0] =
        ct_cell_quad(&cell, space.origin, ct_vec3_scale(space.x, cross->width / 2), down, color);
    quads[1] =
        ct_cell_quad(&cell, space.origin, ct_vec3_scale(space.z, -cross->width / 2), down, color);
}

const ct_renderer_kind ct_cross_renderer = {.draw = draw, .use.can_distort = true};

#define OWNER ct_cross_def
static const ct_field CROSS_ROWS[] = {
    FIELD(METRES, width, "At size 1", .initial = {1}),
    FIELD(METRES, height, "At size 1", .initial = {1}),
};
const ct_record ct_cross_renderer_record = {RECORD("cross", CROSS_ROWS)};
