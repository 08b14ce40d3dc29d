/* A bowl that opens along +Z, with the middle of its texture at the tip. */
#include "effect/fields.h"
#include "effect/renderers/lattice.h"
#include "effect/renderers/renderer.h"

enum { SECTORS = 24, MOST_BANDS = 8 };
#define BAND_HEIGHT_M 0.1f

static ct_vertex point_at(const ct_bowl_def *bowl, float out, int sector) {
    float angle = 2 * CT_PI * (float)(sector % SECTORS) / SECTORS;
    float x = ct_cos(angle), y = ct_sin(angle), z = bowl->height * out;
    float radius = sqrtf(ct_max(bowl->coefficient * z, 0));
    return (ct_vertex){{radius * x, radius * y, z}, (1 + out * x) / 2, .v = (1 - out * y) / 2};
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_bowl_def *bowl = &element->def->renderer.bowl;
    int bands = (int)ct_clamp(bowl->height / BAND_HEIGHT_M, 1, MOST_BANDS);
    ct_lattice *lattice = ct_lattice_plan(element, compilation, 2, bands * (SECTORS + 1), 1);
    if (!lattice) return false;
    for (int band = 0, i = 0; band < bands; band++) {
        for (int sector = 0; sector <= SECTORS; sector++) {
            ct_lattice_set(lattice, 0, i++, point_at(bowl, (float)band / (float)bands, sector));
            ct_lattice_set(lattice, 0, i++,
                           point_at(bowl, (float)(band + 1) / (float)bands, sector));
        }
    }
    return true;
}

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    ct_transform space = ct_particle_sized_transform(particle);
    ct_lattice_draw(particle, canvas, (ct_lattice_blend){0}, &space, ct_particle_color(particle));
}

const ct_renderer_kind ct_bowl_renderer = {
    .prepare = prepare, .draw = draw, .use = {CT_TEXTURE_SPOT, .geometry = CT_GEOMETRY_TRIANGLES}};

#define OWNER ct_bowl_def
static const ct_field BOWL_ROWS[] = {
    FIELD(METRES, coefficient, "The surface is x * x + y * y = this * z", .initial = {1}),
    FIELD(METRES, height, "Along +Z", .initial = {1}),
};
const ct_record ct_bowl_renderer_record = {RECORD("bowl", BOWL_ROWS)};
