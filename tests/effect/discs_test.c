/* Discs, against the closed form of each vertex. */
#include "support/sparks.h"

static double area_of(const ct_draw_list *list) {
    double area = 0;
    for (const uint32_t *at = list->indices; at < list->indices + list->index_count; at += 3) {
        const ct_vec3 a = list->vertices[at[0]].position;
        const ct_vec3 front = ct_vec3_cross(ct_vec3_sub(list->vertices[at[1]].position, a),
                                            ct_vec3_sub(list->vertices[at[2]].position, a));
        assert_true(front.z > 0);
        area += front.z / 2;
    }
    return area;
}

TEST(three_circles_run_from_y_towards_x_through_the_matrix_and_the_rectangle) {
    const ct_color_value outer = plain_color(10, 20, 30, 40), inner = plain_color(50, 60, 70, 80);
    const uint32_t colors[] = {0x280A141E, 0xFF5A6478, 0x50323C46};
    const double radii[] = {3, 1.5, 1}, heights[] = {2, -1, -2};
    ct_uv_def uv = ct_uv_default();
    uv.x = ct_constant(0.25f), uv.y = ct_constant(0.5f);
    uv.width = ct_constant(2), uv.height = ct_constant(-0.5f);
    ct_transform_def transform = ct_transform_default();
    transform.position.x = ct_constant(5), transform.scale.y = ct_constant(2);
    for (int variant = 0; variant < 8; variant++) {
        const int segments = variant & 1 ? 512 : 7;
        const bool is_right_handed = variant & 4;
        ct_element_def element = element_of(CT_RENDERER_DISC);
        ct_disc_def *disc = &element.renderer.disc;
        element.transform = &transform, element.material.uv = &uv;
        element.color = plain_color(90, 100, 120, 255);
        disc->segments = segments, disc->middle = ct_constant(0.25f);
        disc->outer = (ct_circle_def){ct_constant(3), ct_constant(2), &outer};
        disc->inner = (ct_circle_def){ct_expression("2 * age"), ct_constant(-2), &inner};
        disc->start_angle = ct_constant(-1);
        disc->end_angle = variant & 2 ? ct_expression("8 * age") : ct_constant(4);
        const ct_effect_def def = effect_of(&element, 1);
        effect_stage stage = stage_effect(&def, &(ct_world_def){.right_handed = is_right_handed});
        const ct_draw_list *list = stage_run(&stage, 1, 500);
        assert_int_equal(list->vertex_count, 3 * (segments + 1));
        assert_int_equal(list->index_count, 12 * segments);
        for (int i = 0; i < list->vertex_count; i++) {
            const int column = i / 3, circle = i % 3;
            const double share = (double)column / segments, angle = 5 * share - 1;
            const double x = 5 + radii[circle] * sin(angle);
            assert_vec3(list->vertices[i].position, (float)(is_right_handed ? -x : x),
                        (float)(2 * radii[circle] * cos(angle)), (float)heights[circle], 2e-5);
            assert_near(list->vertices[i].u, 0.25 + 2 * share, 1e-6);
            assert_near(list->vertices[i].v, 0.5 - 0.25 * circle, 1e-6);
            assert_argb(list->vertices[i].color, colors[circle]);
        }
        stage_close(&stage);
    }
}

TEST(a_whole_disc_closes_and_covers_the_space_between_its_polygons_once) {
    ct_element_def element = element_of(CT_RENDERER_DISC);
    element.color = plain_color(1, 2, 3, 4), element.spawn.burst = ct_constant(50);
    for (int variant = 0; variant < 30; variant++) {
        const int segments = 3 + variant / 3, across = variant % 3 == 1 ? 3 : 2;
        element.renderer.disc.segments = segments;
        element.renderer.disc.middle = ct_constant((float)(variant % 3) / 2);
        effect_stage stage = stage_element(&element);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->vertex_count, 50 * across * (segments + 1));
        assert_near(area_of(list), 50 * 0.75 * segments / 2 * sin(2.0 * CT_PI / segments), 1e-4);
        assert_vec3_near(list->vertices[across * segments].position, list->vertices[0].position, 0);
        assert_argb(list->vertices[0].color, 0x04010203);
        stage_close(&stage);
    }
}

TEST(a_band_that_closes_to_a_point_is_a_fan) {
    for (int variant = 0; variant < 32; variant++) {
        const int segments = 3 + variant / 4;
        ct_element_def element = element_of(CT_RENDERER_DISC);
        ct_disc_def *disc = &element.renderer.disc;
        disc->segments = segments, disc->middle = ct_constant((float)(variant & 1));
        disc->outer.radius = ct_constant(variant & 2 ? 0 : 1);
        disc->inner.radius = ct_constant(variant & 2 ? 1 : 0);
        if (variant & 2) disc->end_angle = ct_constant(-2 * CT_PI);
        effect_stage stage = stage_element(&element);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->index_count, 3 * segments);
        assert_near(area_of(list), segments / 2.0 * sin(2.0 * CT_PI / segments), 1e-5);
        stage_close(&stage);
    }
}

TEST(an_arc_fades_in_and_then_out_whichever_way_it_runs) {
    static const double ALPHAS[] = {0, 50, 100, 150, 200, 200, 200, 100, 0};
    for (int way = -1; way <= 1; way += 2) {
        ct_element_def element = element_of(CT_RENDERER_DISC);
        ct_disc_def *disc = &element.renderer.disc;
        element.color = plain_color(255, 255, 255, 200);
        disc->segments = 8, disc->start_fade = 2, disc->end_fade = 1;
        disc->start_angle = ct_constant(1), disc->end_angle = ct_constant((float)(1 + 4 * way));
        effect_stage stage = stage_element(&element);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->vertex_count, 27);
        for (int i = 0; i < 27; i++) assert_near(list->vertices[i].color.a, ALPHAS[i / 3], 1);
        stage_close(&stage);
    }
}

TEST(a_clear_band_is_left_out_only_where_the_blend_hides_it) {
    const ct_color_value clear = plain_color(255, 0, 0, 0), solid = plain_color(0, 255, 0, 255);
    for (int variant = 0; variant < 8; variant++) {
        ct_element_def element = element_of(CT_RENDERER_DISC);
        element.color = clear;
        element.renderer.disc.outer.color = variant & 1 ? &solid : &clear;
        element.renderer.disc.inner.color = variant & 2 ? &solid : &clear;
        if (variant & 4) element.material.blend = (ct_blend){CT_BLEND_ONE, CT_BLEND_ONE};
        effect_stage stage = stage_element(&element);
        const double outer = variant & 5 ? 1 - 0.5625 : 0, inner = variant & 6 ? 0.5625 - 0.25 : 0;
        assert_near(area_of(stage_run(&stage, 1, 10)), (outer + inner) * 16 * sin(CT_PI / 16.0),
                    1e-5);
        stage_close(&stage);
    }
}

TEST(discs_face_the_camera_and_are_drawn_in_their_order) {
    ct_transform_def transform = ct_transform_default();
    transform.position.z = ct_expression("serial"), transform.rotation.x = ct_constant(1);
    ct_element_def element = element_of(CT_RENDERER_DISC);
    element.transform = &transform, element.spawn.count = ct_constant(3);
    element.spawn.interval_ms = ct_constant(0);
    element.material.blend = (ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};
    element.renderer.disc.segments = 4;
    element.renderer.disc.facing.facing = CT_FACE_CAMERA;
    element.renderer.disc.facing.order = CT_FARTHEST_FIRST;
    effect_stage stage = stage_element(&element);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->vertex_count, 45);
    for (int i = 0; i < 3; i++) {
        assert_vec3(list->vertices[15 * i].position, 0, 1, (float)(2 - i), 1e-5);
        assert_vec3(list->vertices[15 * i + 3].position, -1, 0, (float)(2 - i), 1e-5);
    }
    stage_close(&stage);
}

TEST(each_disc_has_a_shading_and_normals_of_its_own_in_the_full_list) {
    ct_element_def element = element_of(CT_RENDERER_DISC);
    element.spawn.count = ct_constant(2), element.spawn.interval_ms = ct_constant(0);
    element.material.lit = true, element.material.intensity = ct_expression("2 + serial");
    effect_stage stage = stage_element(&element);
    ct_world_step(stage.world, 10);
    const ct_draw_list *list = ct_world_full_draw_list(stage.world);
    assert_int_equal(list->detail_count, 2 * 99);
    for (int i = 0; i < list->detail_count; i++) {
        assert_near(list->shadings[(int)list->details[i].shading].intensity, i < 99 ? 2 : 3, 0);
        assert_vec3(list->details[i].normal, 0, 0, 1, 1e-5);
    }
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(three_circles_run_from_y_towards_x_through_the_matrix_and_the_rectangle),
          cmocka_unit_test(a_whole_disc_closes_and_covers_the_space_between_its_polygons_once),
          cmocka_unit_test(a_band_that_closes_to_a_point_is_a_fan),
          cmocka_unit_test(an_arc_fades_in_and_then_out_whichever_way_it_runs),
          cmocka_unit_test(a_clear_band_is_left_out_only_where_the_blend_hides_it),
          cmocka_unit_test(discs_face_the_camera_and_are_drawn_in_their_order),
          cmocka_unit_test(each_disc_has_a_shading_and_normals_of_its_own_in_the_full_list))
