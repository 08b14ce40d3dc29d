/* What is drawn and what is left out: culling, level of detail and screen effects. */
#include "cantrip/sound.h"

#include "support/sparks.h"

TEST(a_screen_effect_is_in_pixels_with_y_down_and_no_depth_test) {
    ct_element_def sprite = element_of(CT_RENDERER_SPRITE);
    sprite.size = ct_constant(40);
    ct_effect_def def = effect_of(&sprite, 1);
    def.screen_space = true;
    effect_stage stage = stage_effect(&def, NULL);
    ct_instance_move(stage.world, stage.instance, ct_vec3_of(100, 50, 0), (ct_quat){0});
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->batches->material.pass, CT_PASS_SCREEN_FRONT);
    assert_false(list->batches->material.depth_test);
    assert_vec3(quad_point(list->quads, 0, 0), 80, 30, 0, 1e-5);
    stage_close(&stage);
}

TEST(an_effect_is_culled_only_when_its_whole_box_is_out_of_view) {
    ct_element_def decal = element_of(CT_RENDERER_DECAL);
    ct_effect_def def = effect_of(&decal, 1);
    def.bounds = (ct_box){{-1, -1, -1}, {1, 1, 1}};
    def.cull = true;
    effect_stage stage = stage_effect(&def, NULL);
    /* The view is 11 m to each side at the back of the box. */
    ct_world_set_view(stage.world,
                      &(ct_view){.position = {0, 0, -10}, .fov_y = CT_PI / 2, .aspect = 1});
    const struct {
        ct_vec3 position;
        int shown;
    } cases[] = {{{11.9f, 0, 0}, 1},  {{12.1f, 0, 0}, 0},  {{0, -12.1f, 0}, 0},
                 {{0, 0, -10.5f}, 1}, {{0, 0, -11.5f}, 0}, {{0, 0, 3000}, 0}};
    for (int i = 0; i < 6; i++) {
        ct_instance_move(stage.world, stage.instance, cases[i].position, (ct_quat){0});
        assert_int_equal(stage_run(&stage, 1, 10)->quad_count, cases[i].shown);
    }
    stage_close(&stage);
}

TEST(an_effect_can_fade_with_distance) {
    ct_element_def decal = element_of(CT_RENDERER_DECAL);
    ct_effect_def def = effect_of(&decal, 1);
    def.fade_by_distance = true;
    def.fade_start = 5;
    def.fade_end = 25;
    effect_stage stage = stage_effect(&def, NULL);
    assert_int_equal(stage_run(&stage, 0, 0)->quads->color.a, 191);
    ct_world_set_view(stage.world, &(ct_view){.position = {0, 0, -24.5f}});
    assert_int_equal(stage_run(&stage, 0, 0)->quad_count, 0);
    stage_close(&stage);
}

TEST(a_quality_drop_hides_elements_that_need_more) {
    ct_element_def elements[] = {element_of(CT_RENDERER_DECAL), element_of(CT_RENDERER_DECAL)};
    elements[0].min_quality = 2;
    elements[1].min_quality = 3;
    ct_effect_def def = effect_of(elements, 2);
    effect_stage stage = stage_effect(&def, NULL);
    for (int drop = 1; drop <= 3; drop++) {
        ct_world_set_view(stage.world, &(ct_view){.quality_drop = drop});
        assert_int_equal(stage_run(&stage, 0, 0)->quad_count, 3 - drop);
    }
    stage_close(&stage);
}

TEST(past_its_own_distance_an_element_neither_emits_nor_shows) {
    ct_element_def elements[] = {stream_of(100, 1000), element_of(CT_RENDERER_DECAL)};
    elements[0].max_distance = 9;
    ct_effect_def def = effect_of(elements, 2);
    effect_stage stage = stage_effect(&def, NULL);
    assert_int_equal(stage_run(&stage, 5, 100)->quad_count, 1);
    assert_int_equal(ct_world_get_stats(stage.world).particles, 0);
    ct_world_set_view(stage.world, &(ct_view){.position = {0, 0, -8}});
    assert_int_equal(stage_run(&stage, 1, 105)->quad_count, 11);
    stage_close(&stage);
}

static int born_of_ten(float half_size, float distance, bool at_step_start, int steps) {
    ct_element_def element = stream_of(100, 1000);
    element.spawn.births_at_step_start = at_step_start;
    ct_effect_def def = effect_of(&element, 1);
    def.bounds = (ct_box){{-half_size, -half_size, -half_size}, {half_size, half_size, half_size}};
    effect_stage stage = stage_effect(&def, NULL);
    ct_instance_stop(stage.world, stage.instance);
    ct_world_set_view(stage.world, &(ct_view){.position = {0, 0, -distance}});
    ct_effect_start(stage.world,
                    &(ct_instance_def){.effect = stage.effect, .thin_by_distance = true}, NULL);
    ct_world_step(stage.world, 0);
    int born = stage_run(&stage, steps, 101.0 / steps)->quad_count;
    stage_close(&stage);
    return born;
}

TEST(distance_thins_births) {
    assert_int_equal(born_of_ten(1, 9, true, 1), 10);
    assert_int_equal(born_of_ten(1, 30, true, 1), 5);
    assert_int_equal(born_of_ten(2 / sqrtf(3), 50, true, 1), 4);
    assert_int_equal(born_of_ten(2 / sqrtf(3), 50, false, 1), 3);
    assert_int_equal(born_of_ten(2 / sqrtf(3), 50, false, 20), 3);
}

static void run_backwards(void *user, void (*task)(void *data, int index), void *data, int count) {
    (void)user;
    for (int i = count - 1; i >= 0; i--) task(data, i);
}

TEST(one_instance_draws_no_more_than_its_share_of_vertices) {
    enum { RINGS = 300, RING_VERTICES = 2 * 1001, FITTING = 524288 / RING_VERTICES };
    static ct_element_def rings[RINGS];
    for (int i = 0; i < RINGS; i++) {
        rings[i] = element_of(CT_RENDERER_RING);
        rings[i].renderer.ring.sectors = 1000;
    }
    ct_effect_def def = effect_of(rings, RINGS);
    for (int threaded = 0; threaded < 2; threaded++) {
        const ct_world_def world = {.tasks.run = threaded ? run_backwards : NULL};
        effect_stage stage = stage_effect(&def, &world);
        ct_effect_start(stage.world, &(ct_instance_def){.effect = stage.effect}, NULL);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->vertex_count, 2 * FITTING * RING_VERTICES);
        assert_int_equal(list->shed_count, 2 * (RINGS - FITTING));
        stage_close(&stage);
    }
}

TEST(bounds_are_culled_on_every_side_unless_they_are_inside_out_or_turn_into_view) {
    const struct {
        ct_vec3 at, size;
        bool turns;
        float fov_y;
        int shown;
    } cases[] = {
        {{0, 50, 0}, {1, 1, 1}, false, 1, 0},      {{-50, false, 0}, {1, 1, 1}, false, 1, 0},
        {{0, 50, 0}, {1, 1, 1}, false, 0, 1},      {{0, 50, 0}, {-1, 1, 1}, false, 1, 1},
        {{0, 50, 0}, {1, -1, 1}, false, 1, 1},     {{0, 50, 0}, {1, 1, -1}, false, 1, 1},
        {{-50, false, 0}, {1, 1, 50}, true, 1, 1}, {{-50, false, 0}, {1, 1, 50}, false, 1, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ct_element_def elements[] = {element_of(CT_RENDERER_DECAL), element_of(CT_RENDERER_HOST)};
        ct_effect_def def = effect_of(elements, 2);
        def.cull = true;
        def.bounds.max = cases[i].size;
        def.bounds_turn = cases[i].turns;
        effect_stage stage = stage_effect(&def, NULL);
        ct_world_set_view(stage.world,
                          &(ct_view){{0, 0, -10}, .fov_y = cases[i].fov_y, .aspect = 1});
        ct_instance_move(stage.world, stage.instance, cases[i].at,
                         ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2));
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->quad_count, cases[i].shown);
        assert_int_equal(list->handover_count, cases[i].shown);
        stage_close(&stage);
    }
}

TEST(a_screen_effect_is_not_mirrored_culled_or_distorted_and_is_heard_flat) {
    ct_element_def elements[] = {element_of(CT_RENDERER_SPRITE), element_of(CT_RENDERER_SPRITE),
                                 element_of(CT_RENDERER_SOUND)};
    elements[0].position.x = 300;
    elements[0].renderer.sprite.pixel_size = elements[1].material.distort = true;
    elements[0].renderer.sprite.rectangle.width = 80;
    elements[0].max_distance = 1;
    elements[2].renderer.sound.sound.paths = (const char *[]){"click.wav"};
    elements[2].renderer.sound.sound.path_count = 1;
    elements[2].renderer.sound.sound.max_distance = 1;
    ct_effect_def def = effect_of(elements, 3);
    def.screen_space = def.screen_back = def.cull = true;
    effect_stage stage = stage_effect(&def, &(ct_world_def){.right_handed = true});
    assert_true(ct_world_sounds(stage.world).count == 1 &&
                ct_world_sounds(stage.world).items->flat);
    ct_world_set_view(stage.world, &(ct_view){.position.z = 500, .fov_y = 1});
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->quad_count, 1);
    assert_int_equal(list->batches[0].material.pass, CT_PASS_SCREEN_BACK);
    assert_near(list->quads[0].center.x, 300, 0);
    assert_near(list->quads[0].right.x, 40, 1e-4);
    stage_close(&stage);
}

RUN_TESTS(
    cmocka_unit_test(a_screen_effect_is_in_pixels_with_y_down_and_no_depth_test),
    cmocka_unit_test(an_effect_is_culled_only_when_its_whole_box_is_out_of_view),
    cmocka_unit_test(an_effect_can_fade_with_distance),
    cmocka_unit_test(a_quality_drop_hides_elements_that_need_more),
    cmocka_unit_test(past_its_own_distance_an_element_neither_emits_nor_shows),
    cmocka_unit_test(distance_thins_births),
    cmocka_unit_test(one_instance_draws_no_more_than_its_share_of_vertices),
    cmocka_unit_test(bounds_are_culled_on_every_side_unless_they_are_inside_out_or_turn_into_view),
    cmocka_unit_test(a_screen_effect_is_not_mirrored_culled_or_distorted_and_is_heard_flat))
