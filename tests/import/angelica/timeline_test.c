/* A decal's quad shows its pose: the centre is its position, and `right` its scale and turn. */
#include "import/angelica/gfx_stage.h"

static ct_gfx_element decal_on(const ct_gfx_key_point *keys, int count) {
    ct_gfx_element decal = gfx_element_of(CT_GFX_DECAL);
    decal.decal.half_width = decal.decal.half_height = 1;
    decal.key_points = keys;
    decal.key_point_count = count;
    return decal;
}

static ct_gfx_key_point key_at(ct_gfx_key_mode mode, int span_ms, float x) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.mode = mode;
    key.span_ms = span_ms;
    key.position.x = x;
    return key;
}

/* Its x is the time into the pass, in ms. */
static ct_gfx_element clock_of(ct_gfx_key_point keys[2], int span_ms) {
    keys[0] = key_at(CT_GFX_KEY_BLEND, span_ms, 0);
    keys[1] = key_at(CT_GFX_KEY_BLEND, 0, (float)span_ms);
    return decal_on(keys, 2);
}

TEST(the_start_delay_is_served_once_and_a_wait_spends_its_whole_tick) {
    ct_gfx_key_point keys[2];
    ct_gfx_element clock = clock_of(keys, 300);
    clock.start_ms = 100;
    clock.repeats = 2;
    clock.repeat_delay_ms = 50;
    effect_stage stage = stage_gfx_element(&clock, 103);
    const float expected[] = {-1, 40, 110, 180, 250, -1, 70, 140, 210, 280};
    for (int tick = 0; tick < 10; tick++) {
        const ct_draw_list *list = stage_run(&stage, 1, 70);
        assert_near(list->quad_count ? list->quads[0].center.x : -1, expected[tick], 1e-3);
    }
    assert_true(ct_instance_exists(stage.world, stage.instance));
    stage_run(&stage, 1, 70);
    assert_false(ct_instance_exists(stage.world, stage.instance));
    assert_near(ct_effect_duration_ms(stage.effect), 100 + 300 + 50 + 300, 0);
    stage_close(&stage);
}

TEST(our_own_repeats_keep_time_at_any_step_rate) {
    const int steps_a_second[] = {8, 15, 60, 240};
    for (size_t i = 0; i < sizeof steps_a_second / sizeof *steps_a_second; i++) {
        ct_gfx_key_point keys[2];
        ct_gfx_element clock = clock_of(keys, 100);
        clock.repeats = CT_ENDLESS;
        clock.repeat_delay_ms = 45;
        effect_stage stage = stage_gfx_element(&clock, 0);
        int rate = steps_a_second[i];
        const ct_draw_list *list = stage_run(&stage, 6 * rate, 1000.0 / rate);
        assert_int_equal(list->quad_count, 1);
        assert_near(list->quads[0].center.x, 6000 % 145, 0.1);
        stage_close(&stage);
    }
}

static float clock_after(float speed, bool whole_milliseconds, double step_ms) {
    ct_gfx_key_point keys[2];
    ct_gfx_element clock = clock_of(keys, 100);
    ct_gfx_effect def = gfx_of(&clock, 1, 103);
    def.speed = speed;
    def.quirks.whole_milliseconds = whole_milliseconds;
    effect_stage stage = stage_gfx(&def, NULL);
    float shown = stage_run(&stage, 1, step_ms)->quads[0].center.x;
    stage_close(&stage);
    return shown;
}

TEST(speed_loses_no_time_unless_whole_milliseconds_are_asked_for) {
    assert_near(clock_after(0.85f, false, 16), 13.6, 1e-4);
    assert_near(clock_after(0.85f, true, 16), 13, 1e-4);
    assert_near(clock_after(0.1f, true, 16), 2, 1e-4);
    assert_near(clock_after(0.1f, true, 0), 0, 0);
}

TEST(a_skip_is_played_off_at_the_start) {
    ct_gfx_key_point keys[2];
    ct_gfx_element clock = clock_of(keys, 1000);
    ct_gfx_effect def = gfx_of(&clock, 1, 112);
    def.skip_ms = 230;
    effect_stage stage = stage_gfx(&def, NULL);
    assert_near(stage_run(&stage, 0, 0)->quads[0].center.x, 230, 1e-3);
    assert_near(ct_effect_duration_ms(stage.effect), 770, 0);
    stage_close(&stage);
}

TEST(blending_mixes_the_pose_and_may_keep_the_orientation) {
    for (ct_gfx_key_mode mode = CT_GFX_KEY_BLEND; mode <= CT_GFX_KEY_BLEND_NO_ROTATION; mode++) {
        ct_gfx_key_point keys[] = {key_at(mode, 400, 0), key_at(mode, 100, 8)};
        keys[1].scale = 5;
        keys[1].color = (ct_color){55, 255, 255, 155};
        keys[1].rotation = ct_quat_from_axis(ct_vec3_of(0, 0, 1), 2 * CT_PI / 3);
        ct_gfx_element decal = decal_on(keys, 2);
        effect_stage stage = stage_gfx_element(&decal, 103);
        const ct_quad *quad = stage_run(&stage, 1, 100)->quads;
        double turn = mode == CT_GFX_KEY_BLEND ? CT_PI / 6 : 0;
        assert_vec3(quad->center, 2, 0, 0, 1e-5);
        assert_vec3(quad->right, 2 * (float)cos(turn), 2 * (float)sin(turn), 0, 1e-5);
        assert_argb(quad->color, 0xE6CDFFFF);
        assert_vec3(stage_run(&stage, 1, 350)->quads->center, 8, 0, 0, 1e-5);
        stage_close(&stage);
    }
}

TEST(a_later_controlled_key_point_carries_on_and_a_long_tick_catches_up) {
    ct_gfx_controller move = ct_gfx_controller_default(CT_GFX_CONTROLLER_MOVE);
    move.direction = ct_vec3_of(1, 0, 0);
    move.speed = 10;
    ct_gfx_key_point keys[3];
    for (int i = 0; i < 3; i++) {
        keys[i] = key_at(CT_GFX_KEY_CONTROLLED, 100, i == 0 ? 1 : 50);
        keys[i].controllers = &move;
        keys[i].controller_count = 1;
    }
    ct_gfx_element decal = decal_on(keys, 3);
    effect_stage stage = stage_gfx_element(&decal, 103);
    stage_run(&stage, 1, 30);
    assert_near(stage_run(&stage, 1, 220)->quads->center.x, 1 + 2.5, 1e-5);
    stage_close(&stage);
}

TEST(an_element_with_no_passes_or_no_key_points_ends_at_once) {
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_DECAL), decal_on(NULL, 0)};
    elements[0].repeats = 0;
    ct_gfx_effect def = gfx_of(elements, 2, 0);
    ct_world *world = ct_world_create(NULL, NULL);
    const ct_effect *effect = create_gfx(&def);
    ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
    ct_world_step(world, 0);
    assert_int_equal(ct_world_get_stats(world).instances, 0);
    assert_near(ct_effect_duration_ms(effect), 0, 0);
    ct_world_destroy(world);
    ct_effect_release(effect);
}

TEST(a_follower_takes_place_and_turn_through_a_chain_and_keeps_its_scale) {
    ct_gfx_key_point leader = key_at(CT_GFX_KEY_CONTROLLED, CT_ENDLESS, 7);
    ct_gfx_key_point own = key_at(CT_GFX_KEY_CONTROLLED, CT_ENDLESS, -3);
    leader.rotation = ct_quat_from_axis(ct_vec3_of(0, 0, 1), CT_PI / 2);
    own.scale = 2;
    ct_gfx_element elements[] = {decal_on(&leader, 1), decal_on(&own, 1), decal_on(&own, 1)};
    elements[0].name = elements[1].follow = "a";
    elements[1].name = elements[2].follow = "b";
    ct_gfx_effect def = gfx_of(elements, 3, 103);
    effect_stage stage = stage_gfx(&def, NULL);
    const ct_quad *last = &stage_run(&stage, 1, 10)->quads[2];
    assert_vec3(last->center, 7, 0, 0, 1e-5);
    assert_vec3(last->right, 0, 2, 0, 1e-5);
    stage_close(&stage);
}

TEST(elements_that_follow_in_a_circle_give_one_warning_and_still_play) {
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_DECAL), gfx_element_of(CT_GFX_DECAL)};
    elements[0].name = elements[1].follow = "a";
    elements[1].name = elements[0].follow = "b";
    ct_gfx_effect def = gfx_of(elements, 2, 103);
    effect_stage stage = stage_gfx(&def, NULL);
    assert_contains(ct_effect_warning(stage.effect, 0), "circle");
    assert_null(ct_effect_warning(stage.effect, 1));
    assert_int_equal(stage_run(&stage, 2, 10)->quad_count, 2);
    stage_close(&stage);
}

static void assert_uv(const ct_quad *quad, float u0, float v0, float u1, float v1) {
    assert_vec3(ct_vec3_of(quad->u0, quad->v0, 0), u0, v0, 0, 1e-6);
    assert_vec3(ct_vec3_of(quad->u1, quad->v1, 0), u1, v1, 0, 1e-6);
}

TEST(a_sheet_moves_one_cell_a_tick_at_most_and_can_stop) {
    ct_gfx_element decal = gfx_element_of(CT_GFX_DECAL);
    decal.sheet_rows = 2;
    decal.sheet_columns = 4;
    decal.sheet_interval_ms = 50;
    decal.sheet_stop_ms = 700;
    effect_stage stage = stage_gfx_element(&decal, 103);
    assert_uv(stage_run(&stage, 5, 120)->quads, 0.25f, 0.5f, 0.5f, 1);
    assert_uv(stage_run(&stage, 2, 120)->quads, 0.25f, 0.5f, 0.5f, 1);
    stage_close(&stage);
}

TEST(our_own_sheets_keep_time_through_long_steps) {
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_DECAL),
                                 gfx_element_of(CT_GFX_POINT_EMITTER)};
    elements[1].emitter.burst = 1;
    elements[1].emitter.own_sheet = true;
    for (int i = 0; i < 2; i++) {
        elements[i].sheet_columns = 16;
        elements[i].sheet_interval_ms = 50;
        effect_stage stage = stage_gfx_element(&elements[i], 0);
        assert_near(stage_run(&stage, 4, 130)->quads->u0, 10.0 / 16, 0);
        stage_close(&stage);
    }
}

TEST(our_own_sheet_shows_its_first_cell_again_after_a_reset) {
    ct_gfx_key_point key = key_at(CT_GFX_KEY_CONTROLLED, 130, 0);
    ct_gfx_element decal = decal_on(&key, 1);
    decal.sheet_columns = 4;
    decal.sheet_interval_ms = 50;
    decal.repeats = 2;
    decal.reset_each_pass = true;
    for (int version = 0; version <= 103; version += 103) {
        effect_stage stage = stage_gfx_element(&decal, version);
        assert_near(stage_run(&stage, 14, 10)->quads->u0, version ? 0.5 : 0, 0);
        stage_close(&stage);
    }
}

TEST(a_tiled_texture_repeats_and_scrolls) {
    ct_gfx_element decal = gfx_element_of(CT_GFX_DECAL);
    decal.tiled = true;
    decal.sheet_columns = 3;
    decal.scroll_u = 0.5f;
    decal.scroll_v = -0.25f;
    effect_stage stage = stage_gfx_element(&decal, 103);
    const ct_draw_list *list = stage_run(&stage, 4, 125);
    assert_uv(list->quads, 0.25f, -0.125f, 3.25f, 0.875f);
    assert_true(list->batches->material.wrap);
    stage_close(&stage);
}

TEST(flips_come_before_the_swap_of_u_and_v) {
    ct_gfx_element decal = decal_on(gfx_element_of(CT_GFX_DECAL).key_points, 1);
    decal.flip_u = decal.swap_uv = true;
    effect_stage stage = stage_gfx_element(&decal, 103);
    /* The top left corner has (s, t) = (0, 0): flipped it is (1, 0), and swapped (0, 1). */
    assert_vec3(quad_point(stage_run(&stage, 0, 0)->quads, 0, 1), -1, 1, 0, 1e-6);
    assert_vec3(quad_point(stage_run(&stage, 0, 0)->quads, 0, 0), 1, 1, 0, 1e-6);
    stage_close(&stage);
}

TEST(a_track_is_linear_between_keys_and_the_later_of_two_at_one_time_wins) {
    const ct_gfx_track_key keys[] = {{200, 1}, {100, 0}, {200, 4}};
    const ct_gfx_track_channel channel = {9, keys, 3};
    assert_near(ct_gfx_track_sample(&channel, 0), 0, 0);
    assert_near(ct_gfx_track_sample(&channel, 125), 1, 1e-6);
    assert_near(ct_gfx_track_sample(&channel, 900), 4, 0);
    assert_near(ct_gfx_track_sample(&(ct_gfx_track_channel){.fallback = 9}, 5), 9, 0);
}

/* A light that is active from 100 to 300 ms, at x = 7, and the element that follows it. */
static effect_stage stage_follower(ct_gfx_element follower, int angelica_version) {
    ct_gfx_key_point key = key_at(CT_GFX_KEY_CONTROLLED, 200, 7);
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_LIGHT), follower};
    elements[0].key_points = &key;
    elements[0].start_ms = 100;
    elements[0].name = elements[1].follow = "leader";
    ct_gfx_effect def = gfx_of(elements, 2, angelica_version);
    return stage_gfx(&def, NULL);
}

static int drawn(const ct_draw_list *list) {
    return list->quad_count + list->vertex_count + list->light_count + list->handover_count;
}

TEST(a_follower_vanishes_with_its_leader_but_a_trail_runs_out) {
    const ct_gfx_element_type types[] = {CT_GFX_DECAL,           CT_GFX_RING,  CT_GFX_PARABOLOID,
                                         CT_GFX_LIGHTNING,       CT_GFX_BOLT,  CT_GFX_POINT_EMITTER,
                                         CT_GFX_LIGHTNING_TRAIL, CT_GFX_LIGHT, CT_GFX_TRAIL,
                                         CT_GFX_RIBBON};
    for (int run = 0; run < 2 * 10; run++) {
        ct_gfx_element follower = gfx_element_of(types[run / 2]);
        if (follower.type == CT_GFX_POINT_EMITTER) follower.emitter.rate = 100;
        effect_stage stage = stage_follower(follower, run % 2 ? 103 : 0);
        assert_int_equal(drawn(stage_run(&stage, 4, 20)), 0);
        assert_true(drawn(stage_run(&stage, 10, 20)) > 1);
        assert_int_equal(drawn(stage_run(&stage, 1, 20)) > 0, run / 2 >= 8);
        stage_close(&stage);
    }
}

TEST(a_follower_vanishes_with_any_leader_further_up_its_chain) {
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_DECAL), gfx_element_of(CT_GFX_DECAL),
                                 gfx_element_of(CT_GFX_DECAL)};
    elements[0].start_ms = 100;
    elements[0].name = elements[1].follow = "a";
    elements[1].name = elements[2].follow = "b";
    ct_gfx_effect def = gfx_of(elements, 3, 103);
    effect_stage stage = stage_gfx(&def, NULL);
    assert_int_equal(stage_run(&stage, 1, 50)->quad_count, 0);
    assert_int_equal(stage_run(&stage, 1, 50)->quad_count, 3);
    stage_close(&stage);
}

TEST(a_container_without_its_leader_stays_and_still_passes_on_its_alpha) {
    ct_gfx_element decal = gfx_element_of(CT_GFX_DECAL);
    ct_gfx_effect inner = gfx_of(&decal, 1, 103);
    ct_gfx_element container = gfx_element_of(CT_GFX_CONTAINER);
    container.container.nested.effect = create_gfx(&inner);
    effect_stage stage = stage_follower(container, 103);
    stage_run(&stage, 20, 20);
    ct_instance_set_alpha(stage.world, stage.instance, 0.5f, 0);
    const ct_draw_list *list = stage_run(&stage, 1, 20);
    assert_int_equal(list->quad_count, 1);
    assert_true(list->quads->center.x == 7 && list->quads->color.a == 127);
    stage_close(&stage);
    ct_effect_release(container.container.nested.effect);
}

TEST(a_model_without_its_leader_keeps_its_last_place_colour_and_age) {
    for (int i = 0; i < 2; i++) {
        effect_stage stage =
            stage_follower(gfx_element_of(i ? CT_GFX_CHARACTER_MODEL : CT_GFX_MODEL), 103);
        assert_int_equal(stage_run(&stage, 4, 20)->handover_count, 0);
        stage_run(&stage, 11, 20);
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 5, 0), ct_quat_identity());
        ct_instance_set_alpha(stage.world, stage.instance, 0.5f, 0);
        const ct_draw_list *list = stage_run(&stage, 5, 20);
        assert_int_equal(list->handover_count, 1);
        assert_vec3(list->handovers->transform.origin, 7, 0, 0, 0);
        assert_true(list->handovers->color.a == 255 && list->handovers->age_ms == 200);
        stage_close(&stage);
    }
}

RUN_TESTS(cmocka_unit_test(our_own_repeats_keep_time_at_any_step_rate),
          cmocka_unit_test(our_own_sheets_keep_time_through_long_steps),
          cmocka_unit_test(our_own_sheet_shows_its_first_cell_again_after_a_reset),
          cmocka_unit_test(the_start_delay_is_served_once_and_a_wait_spends_its_whole_tick),
          cmocka_unit_test(speed_loses_no_time_unless_whole_milliseconds_are_asked_for),
          cmocka_unit_test(a_skip_is_played_off_at_the_start),
          cmocka_unit_test(blending_mixes_the_pose_and_may_keep_the_orientation),
          cmocka_unit_test(a_later_controlled_key_point_carries_on_and_a_long_tick_catches_up),
          cmocka_unit_test(an_element_with_no_passes_or_no_key_points_ends_at_once),
          cmocka_unit_test(a_follower_takes_place_and_turn_through_a_chain_and_keeps_its_scale),
          cmocka_unit_test(elements_that_follow_in_a_circle_give_one_warning_and_still_play),
          cmocka_unit_test(a_sheet_moves_one_cell_a_tick_at_most_and_can_stop),
          cmocka_unit_test(a_tiled_texture_repeats_and_scrolls),
          cmocka_unit_test(flips_come_before_the_swap_of_u_and_v),
          cmocka_unit_test(a_track_is_linear_between_keys_and_the_later_of_two_at_one_time_wins),
          cmocka_unit_test(a_follower_vanishes_with_its_leader_but_a_trail_runs_out),
          cmocka_unit_test(a_follower_vanishes_with_any_leader_further_up_its_chain),
          cmocka_unit_test(a_container_without_its_leader_stays_and_still_passes_on_its_alpha),
          cmocka_unit_test(a_model_without_its_leader_keeps_its_last_place_colour_and_age))
