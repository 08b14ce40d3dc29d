/* Where each emitter puts its particles. Counts allow four standard deviations. */
#include "import/angelica/gfx_stage.h"

enum { MANY = 700 };

static ct_gfx_element shape_of(ct_gfx_element_type type, int count) {
    ct_gfx_element element = gfx_element_of(type);
    element.emitter.burst = count;
    element.emitter.life_ms = 5000;
    element.emitter.angle = 0;
    element.emitter.size = ct_vec3_of(2, 4, 6);
    return element;
}

/* As a point from -1 to 1 on each axis. */
static ct_vec3 in_units(ct_vec3 point) {
    return ct_vec3_of(point.x, point.y / 2, point.z / 3);
}

static void assert_share(int count, double share) {
    assert_near(count, MANY * share, 4 * sqrt(MANY * share * (1 - share)));
}

/* How many are within half the shape's size, by a measure that must be at most 1 for all. */
static int inner_count(ct_gfx_element_type type, float (*measure)(ct_vec3)) {
    ct_gfx_element element = shape_of(type, MANY);
    effect_stage stage = stage_gfx_element(&element, 103);
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    int inner = 0;
    assert_int_equal(list->quad_count, MANY);
    for (int i = 0; i < MANY; i++) {
        float size = measure(in_units(list->quads[i].center));
        assert_true(size <= 1.0001f);
        inner += size < 0.5f;
    }
    stage_close(&stage);
    return inner;
}

static float box_measure(ct_vec3 p) {
    return ct_max(fabsf(p.x), ct_max(fabsf(p.y), fabsf(p.z)));
}

static float cylinder_measure(ct_vec3 p) {
    return ct_max(sqrtf(p.x * p.x + p.y * p.y), fabsf(p.z));
}

TEST(solids_are_filled_evenly) {
    assert_share(inner_count(CT_GFX_BOX_EMITTER, box_measure), 0.125);
    assert_share(inner_count(CT_GFX_ELLIPSOID_EMITTER, ct_vec3_length), 0.125);
    assert_share(inner_count(CT_GFX_CYLINDER_EMITTER, cylinder_measure), 0.125);
}

TEST(a_box_shares_its_faces_by_area_except_in_angelica) {
    ct_gfx_element element = shape_of(CT_GFX_BOX_EMITTER, MANY);
    element.emitter.surface = true;
    for (int version = 0; version <= 103; version += 103) {
        effect_stage stage = stage_gfx_element(&element, version);
        const ct_draw_list *list = stage_run(&stage, 0, 0);
        int on_x = 0;
        for (int i = 0; i < MANY; i++) {
            assert_near(box_measure(in_units(list->quads[i].center)), 1, 1e-6);
            on_x += fabsf(list->quads[i].center.x) == 1;
        }
        assert_share(on_x, version ? (24.0 - 8) / 44 : 24.0 / 44);
        stage_close(&stage);
    }
}

TEST(an_ellipsoid_surface_sends_particles_inwards_unless_they_are_outward) {
    ct_gfx_element element = shape_of(CT_GFX_ELLIPSOID_EMITTER, 50);
    element.emitter.size = ct_vec3_of(4, 4, 4);
    element.emitter.surface = true;
    element.emitter.speed = 1;
    for (int i = 0; i < 4; i++) {
        element.emitter.outward = i / 2;
        effect_stage stage = stage_gfx_element(&element, i % 2 * 103);
        const ct_draw_list *list = stage_run(&stage, 1, 500);
        for (int j = 0; j < 50; j++)
            assert_near(ct_vec3_length(list->quads[j].center), i / 2 ? 2.5 : 1.5, 1e-4);
        stage_close(&stage);
    }
}

TEST(regular_shapes_go_circle_by_circle) {
    const struct {
        ct_gfx_element_type type;
        ct_vec3 points[7];
    } cases[] = {
        {CT_GFX_ELLIPSOID_EMITTER,
         {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}, {0, 1, 0}}},
        {CT_GFX_CYLINDER_EMITTER,
         {{0, 1, 1}, {-1, 0, 1}, {0, -1, 1}, {1, 0, 1}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}},
    };
    for (int i = 0; i < 2; i++) {
        ct_gfx_element element = shape_of(cases[i].type, 7);
        element.emitter.regular = element.emitter.surface = true;
        element.emitter.steps_around = 4;
        element.emitter.steps_along = 2;
        effect_stage stage = stage_gfx_element(&element, 0);
        const ct_draw_list *list = stage_run(&stage, 0, 0);
        for (int j = 0; j < 7; j++)
            assert_vec3_near(in_units(list->quads[j].center), cases[i].points[j], 1e-5);
        stage_close(&stage);
    }
}

TEST(a_point_fills_its_cone_evenly_in_angle_or_keeps_to_the_rim) {
    ct_gfx_element element = shape_of(CT_GFX_POINT_EMITTER, MANY);
    element.emitter.angle = 0.8f;
    element.emitter.speed = 1;
    for (int rim = 0; rim <= 1; rim++) {
        element.emitter.surface = rim;
        effect_stage stage = stage_gfx_element(&element, 103);
        const ct_draw_list *list = stage_run(&stage, 1, 1000);
        int inner = 0, on_right = 0;
        for (int i = 0; i < MANY; i++) {
            double tilt = acos(fmin(ct_vec3_unit(list->quads[i].center).z, 1));
            assert_near(tilt, rim ? 0.8 : 0.4, rim ? 1e-4 : 0.4001);
            inner += tilt < 0.4;
            on_right += list->quads[i].center.x > 0;
        }
        assert_share(inner, rim ? 0 : 0.5);
        assert_share(on_right, 0.5);
        stage_close(&stage);
    }
}

TEST(a_curve_emitter_steps_along_its_tube_and_needs_a_curve) {
    ct_gfx_controller curve = ct_gfx_controller_default(CT_GFX_CONTROLLER_CURVE);
    curve.points = (ct_vec3[]){{0, 0, 0}, {2, 0, 0}, {4, 0, 0}};
    curve.point_count = 3;
    ct_gfx_element element = shape_of(CT_GFX_CURVE_EMITTER, 6);
    element.emitter.regular = element.emitter.in_order = element.emitter.surface = true;
    element.emitter.steps_along = 4;
    element.emitter.radius = 0.5f;
    element.emitter.path.controllers = &curve;
    for (int curves = 0; curves <= 1; curves++) {
        element.emitter.path.controller_count = curves;
        effect_stage stage = stage_gfx_element(&element, 103);
        const ct_draw_list *list = stage_run(&stage, 0, 0);
        assert_int_equal(list->quad_count, 6 * curves);
        for (int i = 0; i < list->quad_count; i++) {
            ct_vec3 on_axis = {(float)(i % 5), 0, 0};
            assert_near(ct_vec3_distance(list->quads[i].center, on_axis), 0.5, 1e-4);
        }
        stage_close(&stage);
    }
}

TEST(a_mesh_emitter_picks_triangles_by_area_and_can_leave_along_the_normal) {
    ct_gfx_element element = shape_of(CT_GFX_MESH_EMITTER, MANY);
    element.emitter.mesh.triangles =
        (ct_vec3[]){{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 5, 0}, {0, 5, 1}, {3, 5, 0}};
    element.emitter.mesh.corner_count = 6;
    element.emitter.mesh.use_normal = true;
    element.emitter.mesh.lie_flat = false;
    element.emitter.speed = 1;
    effect_stage stage = stage_gfx_element(&element, 0);
    const ct_draw_list *list = stage_run(&stage, 1, 500);
    int on_large = 0;
    for (int i = 0; i < MANY; i++) {
        ct_vec3 p = list->quads[i].center;
        bool large = p.y > 3;
        assert_near(p.y, large ? 5.5 : 0.5, 1e-5);
        assert_true(p.x >= 0 && p.z >= 0 && p.x / (large ? 3 : 1) + p.z <= 1.0001f);
        on_large += large;
    }
    assert_share(on_large, 0.75);
    stage_close(&stage);
}

TEST(a_mesh_emitter_lies_flat_in_its_place_but_angelicas_stays_where_the_mesh_is) {
    for (int version = 0; version <= 103; version += 103) {
        ct_gfx_element element = shape_of(CT_GFX_MESH_EMITTER, 20);
        element.emitter.in_space = true;
        element.emitter.mesh =
            (ct_shape_mesh){.use_normal = true,
                            .lie_flat = true,
                            .triangles = (ct_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 0, 1}},
                            .corner_count = 3};
        element.start_ms = 5;
        effect_stage stage = stage_gfx_element(&element, version);
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 7, 0), ct_quat_identity());
        const ct_draw_list *list = stage_run(&stage, 2, 5);
        assert_int_equal(list->quad_count, 20);
        for (const ct_quad *quad = list->quads; quad < list->quads + 20; quad++) {
            assert_near(quad->center.y, version ? 0 : 7, 1e-5);
            if (!version) assert_near(fabsf(quad->right.y) + fabsf(quad->down.y), 0, 1e-6);
        }
        stage_close(&stage);
    }
}

RUN_TESTS(
    cmocka_unit_test(solids_are_filled_evenly),
    cmocka_unit_test(a_box_shares_its_faces_by_area_except_in_angelica),
    cmocka_unit_test(an_ellipsoid_surface_sends_particles_inwards_unless_they_are_outward),
    cmocka_unit_test(regular_shapes_go_circle_by_circle),
    cmocka_unit_test(a_point_fills_its_cone_evenly_in_angle_or_keeps_to_the_rim),
    cmocka_unit_test(a_curve_emitter_steps_along_its_tube_and_needs_a_curve),
    cmocka_unit_test(a_mesh_emitter_picks_triangles_by_area_and_can_leave_along_the_normal),
    cmocka_unit_test(a_mesh_emitter_lies_flat_in_its_place_but_angelicas_stays_where_the_mesh_is))
