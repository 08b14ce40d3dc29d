/* A bowl that opens along +Z, with the middle of its texture at the tip. */
#include "effect/elements/shell.h"
#include "effect/placement.h"

enum { SECTORS = 24, MOST_BANDS = 8 };
#define BAND_HEIGHT_M 0.1f

static ct_shell_point point_at(const ct_paraboloid_def *bowl, float out, int sector) {
    float angle = 2 * CT_PI * (float)(sector % SECTORS) / SECTORS;
    float x = ct_cos(angle), y = ct_sin(angle), z = bowl->height * out;
    float radius = sqrtf(ct_max(bowl->coefficient * z, 0));
    return (ct_shell_point){{radius * x, radius * y, z}, (1 + out * x) / 2, (1 - out * y) / 2};
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_paraboloid_def *bowl = &element->def->paraboloid;
    int bands = (int)ct_clamp(bowl->height / BAND_HEIGHT_M, 1, MOST_BANDS);
    ct_shell_point *point = ct_shell_plan(element, preparation, bands * (SECTORS + 1));
    if (!point) return false;
    for (int band = 0; band < bands; band++) {
        for (int sector = 0; sector <= SECTORS; sector++) {
            *point++ = point_at(bowl, (float)band / (float)bands, sector);
            *point++ = point_at(bowl, (float)(band + 1) / (float)bands, sector);
        }
    }
    return true;
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    ct_transform space = ct_live_scaled_transform(live);
    ct_shell_draw(live, canvas, &space, ct_live_color(live));
}

const ct_element_kind ct_paraboloid_kind = {
    .prepare = prepare, .draw = draw, .geometry = CT_GEOMETRY_TRIANGLES};
