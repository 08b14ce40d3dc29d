/* A mesh of coloured vertices in space: as it stands, turned to the camera, or draped. */
#include "effect/elements/grid.h"
#include "effect/placement.h"

static ct_transform facing_camera(const ct_live *live, float scale) {
    ct_vec3 center = ct_live_position(live), along = ct_live_direction(live);
    ct_vec3 across = ct_live_across(live, center, along);
    return (ct_transform){ct_vec3_scale(across, scale), ct_vec3_scale(along, -scale),
                          ct_vec3_scale(ct_vec3_cross(along, across), scale), center};
}

/* Unlike any other element's, its scale also moves it. */
static ct_transform standing(const ct_live *live, float scale) {
    ct_transform local = ct_transform_of(ct_vec3_scale(live->pose.position, scale),
                                         ct_pose_rotation(&live->pose), scale);
    return ct_transform_mul(&live->to_world, &local);
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    const ct_grid_def *grid = &live->def->grid;
    float scale = grid->scaled ? live->pose.scale : 1;
    bool draped = grid->always_draped || live->grounded;
    ct_transform space = grid->face_camera && !draped ? facing_camera(live, scale * live->scale)
                                                      : standing(live, scale);
    ct_vertex *vertices = ct_grid_add(live, canvas, &space);
    for (int i = 0; draped && vertices && i < grid->columns * grid->rows; i++) {
        ct_vec3 *point = &vertices[i].position;
        point->y = ct_stage_ground(live->scope->stage, *point, NULL) + grid->drape_height;
    }
}

const ct_element_kind ct_grid_decal_kind = {.prepare = ct_grid_prepare,
                                            .draw = draw,
                                            .geometry = CT_GEOMETRY_TRIANGLES,
                                            .can_distort = true};
