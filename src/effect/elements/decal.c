/* A quad in space: flat, turned to the camera, draped over the ground or projected on the scene. */
#include "effect/elements/decal.h"

#include "effect/draw_queue.h"
#include "effect/placement.h"
#include "effect/sheet.h"

#define DRAPE_HEIGHT_M 0.2f
enum { MOST_DRAPE_CELLS = 4 };

ct_decal_extent ct_decal_extent_of(const ct_live *live) {
    const ct_decal_def *decal = &live->def->decal;
    float width = decal->half_width * (decal->fixed_width ? 1 : live->pose.scale);
    float height = decal->half_height * (decal->fixed_height ? 1 : live->pose.scale);
    return (ct_decal_extent){width, height, width * (1 - 2 * decal->pivot_x),
                             height * (1 - 2 * decal->pivot_y)};
}

void ct_decal_add_quad(const ct_live *live, ct_canvas *canvas, ct_vec3 center, ct_vec3 right,
                       ct_vec3 down) {
    ct_cell cell = ct_cell_of(live);
    ct_quad *quad = ct_canvas_quads(canvas, 1);
    if (quad) *quad = ct_cell_quad(&cell, center, right, down, ct_live_color(live));
}

static ct_vec3 position_above_ground(const ct_live *live) {
    ct_vec3 scaled = ct_vec3_scale(live->pose.position, live->scale);
    return ct_vec3_add(live->run->origin, ct_quat_rotate(live->run->rotation, scaled));
}

/* The x and z axes reach the projection's right and top edges, and y the edge of its reach. */
static void project(const ct_live *live, ct_draw_queue *queue) {
    const ct_decal_def *decal = &live->def->decal;
    float width = decal->half_width * live->pose.scale * live->run->scale;
    float height = decal->half_height * live->pose.scale * live->run->scale;
    ct_vec3 top = {ct_sin(live->pose.roll), 0, ct_cos(live->pose.roll)};
    if (decal->projection_turns) {
        top = ct_quat_rotate(ct_quat_mul(live->world_rotation, live->pose.rotation), top);
    }
    ct_transform box =
        ct_transform_facing(ct_vec3_unit(ct_vec3_flat(top)), position_above_ground(live));
    box.x = ct_vec3_scale(box.x, width);
    box.y = ct_vec3_scale(box.y, ct_clamp(1.5f * ct_max(width, height), 0.1f, 15));
    box.z = ct_vec3_scale(box.z, height);
    ct_draw_queue_hand_over(queue, live, &box, ct_color_tint(live->pose.color, live->run->tint), 1);
}

void ct_decal_gather(const ct_live *live, ct_draw_queue *queue) {
    if (live->def->decal.project) {
        project(live, queue);
    } else if (ct_live_color(live).a >= CT_FAINTEST_ALPHA) {
        ct_draw_queue_add(queue, live);
    }
}

static void draw_draped(const ct_live *live, ct_canvas *canvas, ct_decal_extent extent) {
    int columns = (int)ct_clamp(extent.half_width * live->scale, 1, MOST_DRAPE_CELLS);
    int rows = (int)ct_clamp(extent.half_height * live->scale, 1, MOST_DRAPE_CELLS);
    ct_vertex *vertex = ct_canvas_grid(canvas, columns + 1, rows + 1);
    if (!vertex) return;

    ct_quat lying = ct_quat_from_axis(ct_vec3_of(1, 0, 0), CT_PI / 2);
    if (live->def->decal.drape_turns)
        lying = ct_quat_mul(live->world_rotation, live->pose.rotation);
    ct_transform plane = ct_transform_of(position_above_ground(live), lying, live->scale);
    ct_cell cell = ct_cell_of(live);
    ct_color color = ct_live_color(live);
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            float s = (float)column / (float)columns;
            float t = (float)row / (float)rows;
            ct_vec3 point = {extent.shift_x + extent.half_width * (2 * s - 1),
                             extent.shift_y + extent.half_height * (1 - 2 * t), 0};
            point = ct_transform_point(&plane, point);
            point.y = ct_stage_ground(live->scope->stage, point, NULL) + DRAPE_HEIGHT_M;
            *vertex++ = ct_cell_vertex(&cell, point, s, t, color);
        }
    }
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    const ct_decal_def *decal = &live->def->decal;
    ct_decal_extent extent = ct_decal_extent_of(live);
    if (live->grounded && !decal->tilt_only && !decal->face_camera) {
        draw_draped(live, canvas, extent);
        return;
    }
    ct_transform plane = ct_live_transform(live);
    if (decal->face_camera) {
        ct_vec3 along = ct_live_direction(live);
        plane.x = ct_vec3_scale(ct_live_across(live, plane.origin, along), live->scale);
        plane.y = ct_vec3_scale(along, live->scale);
        extent.half_width = -extent.half_width;
    }
    ct_decal_add_quad(
        live, canvas, ct_transform_point(&plane, ct_vec3_of(extent.shift_x, extent.shift_y, 0)),
        ct_vec3_scale(plane.x, extent.half_width), ct_vec3_scale(plane.y, -extent.half_height));
}

const ct_element_kind ct_decal_kind = {
    .gather = ct_decal_gather, .draw = draw, .can_distort = true};
