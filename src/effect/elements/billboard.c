/* Two upright quads that cross. Despite its name it does not turn to the camera. */
#include "effect/elements/decal.h"
#include "effect/placement.h"

static void draw(const ct_live *live, ct_canvas *canvas) {
    const ct_decal_def *decal = &live->def->decal;
    ct_transform space = ct_live_scaled_transform(live);
    ct_vec3 down = ct_vec3_scale(space.y, -decal->half_height);
    ct_decal_add_quad(live, canvas, space.origin, ct_vec3_scale(space.x, decal->half_width), down);
    ct_decal_add_quad(live, canvas, space.origin, ct_vec3_scale(space.z, -decal->half_width), down);
}

const ct_element_kind ct_billboard_kind = {
    .gather = ct_decal_gather, .draw = draw, .can_distort = true};
