/* A mesh of coloured vertices parallel to the screen. It rolls the other way from a sprite. */
#include "effect/elements/grid.h"
#include "effect/placement.h"

static void draw(const ct_live *live, ct_canvas *canvas) {
    ct_sprite sprite;
    if (!ct_live_sprite(live, -live->pose.roll, live->def->grid.depth_offset, &sprite)) return;
    ct_transform plane = {.x = ct_vec3_scale(sprite.right, live->scale),
                          .y = ct_vec3_scale(sprite.up, live->scale),
                          .origin = sprite.center};
    ct_grid_add(live, canvas, &plane);
}

const ct_element_kind ct_grid_sprite_kind = {.prepare = ct_grid_prepare,
                                             .draw = draw,
                                             .geometry = CT_GEOMETRY_TRIANGLES,
                                             .can_distort = true};
