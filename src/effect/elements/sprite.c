/* A quad parallel to the screen. */
#include "effect/elements/decal.h"
#include "effect/placement.h"

static void draw(const ct_live *live, ct_canvas *canvas) {
    const ct_decal_def *decal = &live->def->decal;
    ct_sprite sprite;
    if (!ct_live_sprite(live, live->pose.roll, decal->depth_offset, &sprite)) return;
    float unit = live->scale;
    if (decal->pixel_size && !live->scope->camera->on_screen) {
        const ct_view *view = &live->scope->stage->view;
        unit *= ct_view_height_at(view, ct_live_position(live)) / view->height_px;
    }
    ct_transform plane = {.x = ct_vec3_scale(sprite.right, unit),
                          .y = ct_vec3_scale(sprite.up, -unit),
                          .origin = sprite.center};
    ct_decal_extent extent = ct_decal_extent_of(live);
    ct_decal_add_quad(
        live, canvas, ct_transform_point(&plane, ct_vec3_of(extent.shift_x, extent.shift_y, 0)),
        ct_vec3_scale(plane.x, extent.half_width), ct_vec3_scale(plane.y, extent.half_height));
}

const ct_element_kind ct_sprite_kind = {
    .gather = ct_decal_gather, .draw = draw, .can_distort = true};
