/* Rings and paraboloids. */
#include "import/angelica/gfx_stage.h"

enum { ANGELICA = 123 };

static ct_gfx_element ring_of(float lean) {
    ct_gfx_element element = gfx_element_of(CT_GFX_RING);
    element.ring = (ct_gfx_ring){.radius = 1, .height = 2, .lean = lean, .centered = true};
    return element;
}

TEST(a_ring_is_the_wall_of_a_cone_and_ignores_flips) {
    ct_gfx_element element = ring_of(CT_PI / 6);
    element.flip_u = element.flip_v = element.swap_uv = true;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->vertex_count, 74);
    const ct_vertex *quarter = &list->vertices[2 * 9];
    assert_vec3(quarter[0].position, 0, -1, 1.5774f, 1e-4);
    assert_vec3(quarter[1].position, 0, 1, 0.4226f, 1e-4);
    assert_true(quarter->u == 0.25f && quarter[0].v == 1 && quarter[1].v == 0);
    assert_vec3_near(list->vertices[72].position, list->vertices[0].position, 0);
    stage_close(&stage);
}

TEST(a_ring_rolls_about_y_scales_as_its_flags_allow_and_closes_to_a_point_at_most) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.scale = 3;
    key.roll = CT_PI / 2;
    key.position = ct_vec3_of(10, 0, 0);
    ct_gfx_element element = ring_of(1.5f);
    element.key_points = &key;
    element.ring.centered = false;
    for (int fixed_height = 0; fixed_height < 2; fixed_height++) {
        element.ring.fixed_height = fixed_height;
        element.ring.fixed_radius = !fixed_height;
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_vec3(list->vertices[0].position, 10, 0, fixed_height ? -6 : -2, 1e-5);
        assert_vec3(list->vertices[1].position, 10, fixed_height ? 2 : 6, 0, 1e-5);
        stage_close(&stage);
    }
}

TEST(a_dummy_ring_takes_its_first_key_points_place_and_then_its_particles) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.position = ct_vec3_of(0, 5, 0);
    key.scale = 7;
    ct_gfx_element elements[] = {ring_of(0), gfx_element_of(CT_GFX_POINT_EMITTER)};
    elements[0].key_points = &key;
    elements[0].is_dummy = true;
    elements[0].name = elements[1].dummy = "hoop";
    ct_gfx_emitter *emitter = &elements[1].emitter;
    emitter->rate = emitter->speed = 0;
    emitter->burst = 2;
    emitter->scale_min = emitter->scale_max = 2;
    emitter->color_min = emitter->color_max = (ct_color){200, 100, 50, 255};
    ct_gfx_effect def = gfx_of(elements, 2, ANGELICA);
    effect_stage stage = stage_gfx(&def, NULL);
    ct_instance_set_tint(stage.world, stage.instance, (ct_color){0, 255, 255, 255});
    const ct_draw_list *list = stage_run(&stage, 2, 10);
    assert_int_equal(list->vertex_count, 2 * 74);
    assert_vec3(list->vertices[0].position, 2, 8, 0, 0.01);
    assert_argb(list->vertices[0].color, 0xFF006432);
    stage_close(&stage);
}

TEST(too_many_sectors_are_clamped_with_a_warning) {
    ct_gfx_element element = ring_of(0);
    element.ring.sectors = 4000;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_contains(ct_effect_warning(stage.effect, 0), "4000 sectors are too many");
    assert_int_equal(stage_run(&stage, 1, 10)->vertex_count, 2 * 1025);
    stage_close(&stage);
}

TEST(a_paraboloid_has_a_band_for_each_tenth_of_a_metre_up_to_eight) {
    const float heights[] = {0.45f, 0.01f, 50};
    const int bands[] = {4, 1, 8};
    for (int run = 0; run < 3; run++) {
        ct_gfx_element element = gfx_element_of(CT_GFX_PARABOLOID);
        element.paraboloid = (ct_gfx_paraboloid){1, heights[run]};
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->vertex_count, 50 * bands[run]);
        const ct_vertex *top_of_rim = &list->vertices[50 * (bands[run] - 1) + 2 * 6 + 1];
        if (run == 0) assert_vec3(top_of_rim->position, 0, 0.6708f, 0.45f, 1e-4);
        assert_near(top_of_rim->u, 0.5, 1e-6);
        assert_near(top_of_rim->v, 0, 1e-6);
        for (int i = 0; i < list->vertex_count; i++) {
            ct_vec3 p = list->vertices[i].position;
            assert_near(p.x * p.x + p.y * p.y, p.z, 1e-4);
        }
        stage_close(&stage);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_ring_is_the_wall_of_a_cone_and_ignores_flips),
    cmocka_unit_test(a_ring_rolls_about_y_scales_as_its_flags_allow_and_closes_to_a_point_at_most),
    cmocka_unit_test(a_dummy_ring_takes_its_first_key_points_place_and_then_its_particles),
    cmocka_unit_test(too_many_sectors_are_clamped_with_a_warning),
    cmocka_unit_test(a_paraboloid_has_a_band_for_each_tenth_of_a_metre_up_to_eight))
