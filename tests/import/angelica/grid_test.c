#include "import/angelica/gfx_stage.h"

enum { ANGELICA = 123 };

static const ct_grid_vertex VERTICES[] = {
    {{-1, 1, 0}, {255, 255, 255, 0x96}},
    {{0, 1, 0}, {0}},
    {{1, 2, 3}, {0}},
    {{-1, -1, 0}, {0}},
    {{0, -1, 0}, {0}},
    {{1, -1, 0}, {0}},
};
static ct_gfx_key_point key;

/* Its key point is at (0, 0, 1), with a scale of 2. */
static ct_gfx_element grid_of(ct_gfx_element_type type) {
    ct_gfx_element element = gfx_element_of(type);
    key = ct_gfx_key_point_default();
    key.position = ct_vec3_of(0, 0, 1);
    key.scale = 2;
    element.key_points = &key;
    element.grid = (ct_gfx_grid){.columns = 3, .rows = 2, .vertices = VERTICES, .vertex_count = 6};
    return element;
}

/* Where the vertex that is stored at (1, 2, 3) is drawn. */
static ct_vec3 corner_of(const ct_gfx_element *element, const ct_world_def *world) {
    ct_gfx_effect def = gfx_of(element, 1, ANGELICA);
    effect_stage stage = stage_gfx(&def, world);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->vertex_count, 6);
    ct_vec3 corner = list->vertices[2].position;
    stage_close(&stage);
    return corner;
}

TEST(colours_multiply_by_a_shift_and_the_texture_spans_the_grid) {
    ct_gfx_element element = grid_of(CT_GFX_GRID_DECAL);
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_argb(list->vertices[0].color, 0x95FEFEFE);
    assert_true(list->vertices[4].u == 0.5f && list->vertices[4].v == 1);
    assert_int_equal(list->index_count, 2 * 6);
    stage_close(&stage);

    key.color.a = 4;
    stage = stage_gfx_element(&element, ANGELICA);
    assert_int_equal(stage_run(&stage, 1, 10)->vertex_count, 0);
    stage_close(&stage);
}

TEST(the_scale_applies_only_when_asked_and_then_also_moves_the_grid) {
    ct_gfx_element element = grid_of(CT_GFX_GRID_DECAL);
    assert_vec3(corner_of(&element, NULL), 1, 2, 4, 1e-6);
    element.grid.scaled = true;
    assert_vec3(corner_of(&element, NULL), 2, 4, 8, 1e-6);
}

TEST(a_grid_turns_about_its_z_axis_to_the_camera) {
    ct_gfx_element element = grid_of(CT_GFX_GRID_DECAL);
    element.grid.face_camera = true;
    key.rotation = ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2);
    /* Its axis is X, the side is Z x X = Y, and their product is Z. */
    assert_vec3(corner_of(&element, NULL), -2, 1, 4, 1e-5);
}

static float slope(void *user, ct_vec3 point, ct_vec3 *normal) {
    (void)user;
    (void)normal;
    return point.x / 2;
}

TEST(a_draped_grid_lies_above_the_ground) {
    const ct_world_def hillside = {.ground.height = slope};
    ct_gfx_element element = grid_of(CT_GFX_GRID_DECAL);
    element.grid.face_camera = true;
    element.grid.drape_height = 0.1f;
    for (int always = 0; always < 2; always++) {
        element.grid.always_draped = always;
        element.tilt_to_ground = !always;
        assert_vec3(corner_of(&element, &hillside), 1, 0.6f, 4, 1e-6);
    }
}

TEST(a_grid_sprite_rolls_clockwise_and_ignores_scale_and_z) {
    ct_gfx_element element = grid_of(CT_GFX_GRID_SPRITE);
    element.grid.scaled = true;
    key.roll = CT_PI / 2;
    assert_vec3(corner_of(&element, NULL), 2, -1, 1, 1e-5);
}

TEST(shape_keys_blend_by_the_time_since_the_delay_and_hold_at_their_ends) {
    ct_grid_vertex moved[6] = {{{3, 1, 0}, {55, 255, 255, 0x96}}};
    ct_gfx_element element = grid_of(CT_GFX_GRID_DECAL);
    element.grid.keys = (const ct_grid_key[]){{100, VERTICES, 6}, {300, moved, 6}};
    element.grid.key_count = 2;
    element.start_ms = 50;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_near(stage_run(&stage, 1, 100)->vertices[0].position.x, -1, 0);
    const ct_draw_list *list = stage_run(&stage, 1, 100);
    assert_near(list->vertices[0].position.x, 0, 1e-6);
    assert_argb(list->vertices[0].color, 0x95CCFEFE);
    assert_near(stage_run(&stage, 1, 1000)->vertices[0].position.x, 3, 0);
    stage_close(&stage);
}

TEST(an_angelica_grid_of_more_than_a_hundred_vertices_ignores_its_keys) {
    static const ct_grid_vertex still[102], moved[102] = {{{3, 0, 0}, {0}}};
    ct_gfx_element element = grid_of(CT_GFX_GRID_DECAL);
    element.grid = (ct_gfx_grid){51, 2, still, 102, &(ct_grid_key){0, moved, 102}, .key_count = 1};
    for (int version = 0; version <= ANGELICA; version += ANGELICA) {
        effect_stage stage = stage_gfx_element(&element, version);
        assert_near(stage_run(&stage, 1, 10)->vertices[0].position.x, version ? 0 : 3, 0);
        stage_close(&stage);
    }
}

RUN_TESTS(cmocka_unit_test(colours_multiply_by_a_shift_and_the_texture_spans_the_grid),
          cmocka_unit_test(the_scale_applies_only_when_asked_and_then_also_moves_the_grid),
          cmocka_unit_test(a_grid_turns_about_its_z_axis_to_the_camera),
          cmocka_unit_test(a_draped_grid_lies_above_the_ground),
          cmocka_unit_test(a_grid_sprite_rolls_clockwise_and_ignores_scale_and_z),
          cmocka_unit_test(shape_keys_blend_by_the_time_since_the_delay_and_hold_at_their_ends),
          cmocka_unit_test(an_angelica_grid_of_more_than_a_hundred_vertices_ignores_its_keys))
