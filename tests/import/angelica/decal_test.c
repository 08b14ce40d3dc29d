#include "import/angelica/gfx_stage.h"

static ct_gfx_key_point key;

/* One metre by half a metre each way, on a key point of scale 2. */
static ct_gfx_element decal_of(ct_gfx_element_type type) {
    ct_gfx_element element = gfx_element_of(type);
    key = ct_gfx_key_point_default();
    key.scale = 2;
    element.key_points = &key;
    element.decal.half_width = 1;
    element.decal.half_height = 0.5f;
    return element;
}

/* Rises one metre for each along +X. */
static float slope(void *user, ct_vec3 point, ct_vec3 *normal) {
    *normal = ct_vec3_of(-1, 1, 0);
    return point.x + *(const float *)user;
}

static effect_stage on_slope(const ct_gfx_element *element, float *height_at_origin) {
    ct_gfx_effect def = gfx_of(element, 1, 103);
    return stage_gfx(&def, &(ct_world_def){.ground = {slope, height_at_origin}});
}

TEST(a_decal_counts_its_pivot_from_the_bottom_and_a_sprite_from_the_top) {
    for (ct_gfx_element_type type = CT_GFX_DECAL; type <= CT_GFX_SPRITE; type++) {
        ct_gfx_element element = decal_of(type);
        element.decal.pivot_x = 0.25f;
        element.decal.pivot_y = 0;
        effect_stage stage = stage_gfx_element(&element, 103);
        const ct_quad *quad = stage_run(&stage, 0, 0)->quads;
        float top = type == CT_GFX_DECAL ? 2 : 0;
        assert_vec3(quad_point(quad, 0, 0), -1, top, 0, 1e-6);
        assert_vec3(quad_point(quad, 1, 1), 3, top - 2, 0, 1e-6);
        stage_close(&stage);
    }
}

TEST(a_decal_that_faces_the_camera_stands_along_its_z_axis) {
    ct_gfx_element element = decal_of(CT_GFX_DECAL);
    element.decal.face_camera = element.decal.fixed_height = true;
    key.rotation = ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2);
    effect_stage stage = stage_gfx_element(&element, 103);
    /* The line of sight, +Z, crossed with its z axis, +X, is +Y. */
    assert_vec3(quad_point(stage_run(&stage, 0, 0)->quads, 0, 0), 0.5f, 2, 0, 1e-5);
    stage_close(&stage);
}

TEST(a_billboard_is_two_crossed_quads) {
    ct_gfx_element element = decal_of(CT_GFX_BILLBOARD);
    effect_stage stage = stage_gfx_element(&element, 103);
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    assert_int_equal(list->quad_count, 2);
    assert_vec3(quad_point(&list->quads[0], 0, 0), -2, 1, 0, 1e-6);
    assert_vec3(quad_point(&list->quads[1], 0, 0), 0, 1, 2, 1e-6);
    stage_close(&stage);
}

TEST(a_depth_offset_changes_the_depth_and_not_the_picture) {
    ct_gfx_element element = decal_of(CT_GFX_SPRITE);
    key.position = ct_vec3_of(4, 0, 0);
    element.decal.depth_offset = 5;
    effect_stage stage = stage_gfx_element(&element, 103);
    /* Half way from the eye to the corner at (2, 1, 0). */
    assert_vec3(quad_point(stage_run(&stage, 0, 0)->quads, 0, 0), 1, 0.5f, -5, 1e-5);
    ct_world_set_view(stage.world, &(ct_view){.position = {0, 0, 1}});
    assert_int_equal(stage_run(&stage, 0, 0)->quad_count, 0);
    stage_close(&stage);
}

TEST(a_sprite_can_be_sized_in_pixels) {
    ct_gfx_element element = decal_of(CT_GFX_SPRITE);
    element.decal.pixel_size = true;
    effect_stage stage = stage_gfx_element(&element, 115);
    ct_world_set_view(stage.world,
                      &(ct_view){.position = {0, 0, -10}, .fov_y = CT_PI / 2, .height_px = 200});
    assert_near(stage_run(&stage, 0, 0)->quads->right.x, 2 * 20.0 / 200, 1e-6);
    stage_close(&stage);
}

TEST(on_the_ground_a_decal_is_draped_a_little_above_it) {
    ct_gfx_element element = decal_of(CT_GFX_DECAL);
    element.tilt_to_ground = true;
    effect_stage stage = on_slope(&element, &(float){0.1f});
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    assert_int_equal(list->vertex_count, 3 * 2);
    assert_int_equal(list->index_count, 2 * 6);
    assert_vec3(list->vertices[0].position, -2, -1.7f, 1, 1e-5);
    assert_vec3(list->vertices[5].position, 2, 2.3f, -1, 1e-5);
    stage_close(&stage);
}

TEST(an_element_tilts_only_near_the_ground_unless_it_drops) {
    ct_gfx_element element = decal_of(CT_GFX_DECAL);
    element.tilt_to_ground = true;
    for (int drops = 0; drops <= 1; drops++) {
        element.drop_to_ground = drops;
        effect_stage stage = on_slope(&element, &(float){-3});
        const ct_quad *quad = stage_run(&stage, 0, 0)->quads;
        assert_vec3(quad->center, 0, drops ? -3 : 0, 0, 1e-6);
        assert_vec3(quad->right, drops ? sqrtf(2) : 2, drops ? sqrtf(2) : 0, 0, 1e-5);
        stage_close(&stage);
    }
}

TEST(a_projected_decal_is_handed_over_as_a_box) {
    ct_gfx_element element = decal_of(CT_GFX_DECAL);
    element.decal.project = true;
    key.roll = CT_PI / 2;
    effect_stage stage = stage_gfx_element(&element, 103);
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    assert_int_equal(list->batch_count, 0);
    assert_int_equal(list->handover_count, 1);
    assert_vec3(list->handovers->transform.x, 0, 0, -2, 1e-5);
    assert_vec3(list->handovers->transform.y, 0, 3, 0, 1e-5);
    assert_vec3(list->handovers->transform.z, 1, 0, 0, 1e-5);
    stage_close(&stage);
}

TEST(an_effect_can_face_the_camera_or_ignore_its_rotation) {
    ct_gfx_element element = decal_of(CT_GFX_DECAL);
    for (int faces = 0; faces <= 1; faces++) {
        ct_gfx_effect def = gfx_of(&element, 1, 103);
        def.world_axes = true;
        def.face_camera = faces;
        effect_stage stage = stage_gfx(&def, NULL);
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 0, 0),
                         ct_quat_from_axis(ct_vec3_of(0, 0, 1), 1));
        assert_vec3(stage_run(&stage, 1, 10)->quads->right, faces ? -2 : 2, 0, 0, 1e-5);
        stage_close(&stage);
    }
}

TEST(a_fixed_width_ignores_the_key_points_scale_and_only_a_plain_decal_is_draped) {
    for (int i = 0; i < 2; i++) {
        ct_gfx_element element = decal_of(CT_GFX_DECAL);
        element.tilt_to_ground = element.decal.fixed_width = true;
        element.decal.tilt_only = i == 0;
        element.decal.face_camera = i == 1;
        key.rotation = ct_quat_from_axis(ct_vec3_of(1, 0, 0), CT_PI / 2);
        effect_stage stage = stage_gfx_element(&element, 103);
        const ct_draw_list *list = stage_run(&stage, 0, 0);
        assert_true(list->quad_count == 1 && list->vertex_count == 0);
        assert_near(ct_vec3_length(list->quads->right), 1, 1e-6);
        stage_close(&stage);
    }
}

TEST(a_projected_or_draped_decal_turns_with_the_effect_only_if_it_says_so) {
    for (int i = 0; i < 4; i++) {
        ct_gfx_element element = decal_of(CT_GFX_DECAL);
        bool turns = element.decal.projection_turns = element.decal.drape_turns = i % 2;
        element.decal.project = i < 2;
        element.tilt_to_ground = i >= 2;
        if (i >= 2) key.rotation = ct_quat_from_axis(ct_vec3_of(1, 0, 0), CT_PI / 2);
        effect_stage stage = stage_gfx_element(&element, 103);
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 0, 0),
                         ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2));
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        ct_vec3 right = i < 2 ? list->handovers->transform.x
                              : ct_vec3_sub(list->vertices[1].position, list->vertices[0].position);
        assert_vec3(right, turns ? 0 : 2, 0, turns ? -2 : 0, 1e-5);
        stage_close(&stage);
    }
}

TEST(sprites_show_only_between_the_near_and_far_planes) {
    ct_gfx_element elements[] = {decal_of(CT_GFX_SPRITE), gfx_element_of(CT_GFX_GRID_SPRITE)};
    const ct_grid_vertex corners[4] = {0};
    elements[1].grid = (ct_gfx_grid){2, 2, corners, .vertex_count = 4};
    ct_gfx_effect def = gfx_of(elements, 2, 103);
    effect_stage stage = stage_gfx(&def, NULL);
    for (int far = 9; far <= 11; far += 2) {
        ct_world_set_view(stage.world, &(ct_view){{0, 0, -10}, .far_plane = (float)far});
        assert_int_equal(stage_run(&stage, 1, 10)->batch_count, far > 10 ? 2 : 0);
    }
    stage_close(&stage);
}

/* The order is the one in which release 0.1.0 draws them. */
TEST(unsorted_materials_of_one_layer_cover_each_other_as_they_always_have) {
    const char *const textures[] = {"a", "b", "c", "d", "e", "f"};
    ct_gfx_element sprites[6];
    for (int i = 0; i < 6; i++) {
        sprites[i] = gfx_element_of(CT_GFX_SPRITE);
        sprites[i].texture = textures[i];
        sprites[i].blend.destination = CT_BLEND_INVERSE_SOURCE_ALPHA;
    }
    ct_gfx_effect def = gfx_of(sprites, 6, 123);
    effect_stage stage = stage_gfx(&def, NULL);
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    assert_int_equal(list->batch_count, 6);
    for (int i = 0; i < 6; i++)
        assert_int_equal(list->batches[i].material.texture[sizeof "gfx/textures/" - 1],
                         "edcbfa"[i]);
    stage_close(&stage);
}

RUN_TESTS(
    cmocka_unit_test(unsorted_materials_of_one_layer_cover_each_other_as_they_always_have),

    cmocka_unit_test(a_decal_counts_its_pivot_from_the_bottom_and_a_sprite_from_the_top),
    cmocka_unit_test(a_decal_that_faces_the_camera_stands_along_its_z_axis),
    cmocka_unit_test(a_billboard_is_two_crossed_quads),
    cmocka_unit_test(a_depth_offset_changes_the_depth_and_not_the_picture),
    cmocka_unit_test(a_sprite_can_be_sized_in_pixels),
    cmocka_unit_test(on_the_ground_a_decal_is_draped_a_little_above_it),
    cmocka_unit_test(an_element_tilts_only_near_the_ground_unless_it_drops),
    cmocka_unit_test(a_projected_decal_is_handed_over_as_a_box),
    cmocka_unit_test(an_effect_can_face_the_camera_or_ignore_its_rotation),
    cmocka_unit_test(a_fixed_width_ignores_the_key_points_scale_and_only_a_plain_decal_is_draped),
    cmocka_unit_test(a_projected_or_draped_decal_turns_with_the_effect_only_if_it_says_so),
    cmocka_unit_test(sprites_show_only_between_the_near_and_far_planes))
