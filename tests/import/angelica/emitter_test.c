#include "import/angelica/gfx_stage.h"

static ct_gfx_element emitter_of(int burst, float rate, double life_ms) {
    ct_gfx_element element = gfx_element_of(CT_GFX_POINT_EMITTER);
    element.emitter.burst = burst;
    element.emitter.rate = rate;
    element.emitter.life_ms = life_ms;
    element.emitter.angle = 0;
    return element;
}

static int particles(const effect_stage *stage) {
    return ct_world_get_stats(stage->world).particles;
}

TEST(births_keep_their_fractions) {
    ct_gfx_element element = emitter_of(0, 7, 1500);
    effect_stage stage = stage_gfx_element(&element, 103);
    for (int tick = 1; tick <= 12; tick++)
        assert_int_equal(stage_run(&stage, 1, 50)->quad_count, tick / 3);
    for (int tick = 0; tick < 100; tick++) assert_true(stage_run(&stage, 1, 50)->quad_count <= 11);
    stage_close(&stage);
}

TEST(flight_is_exact_whatever_the_step) {
    for (int steps = 1; steps <= 125; steps *= 5) {
        ct_gfx_element element = emitter_of(1, 0, 1000);
        element.emitter.speed = 2;
        element.emitter.acceleration = -1;
        element.emitter.gravity = 9.8f;
        effect_stage stage = stage_gfx_element(&element, 103);
        assert_vec3(stage_run(&stage, steps, 500.0 / steps)->quads->center, 0, -1.225f, 0.876f,
                    1e-5);
        stage_close(&stage);
    }
}

TEST(drag_slows_exponentially_at_any_step_rate) {
    for (int rate = 15; rate <= 240; rate *= 4) {
        ct_gfx_element element = emitter_of(1, 0, 2000);
        element.emitter.speed = 6;
        element.emitter.drag = 2;
        effect_stage stage = stage_gfx_element(&element, 0);
        assert_near(stage_run(&stage, rate, 1000.0 / rate)->quads->center.z, 3 * (1 - exp(-2)),
                    0.01);
        stage_close(&stage);
    }
}

TEST(a_fast_emitter_leaves_an_even_line_at_any_step_rate) {
    for (int rate = 15; rate <= 240; rate *= 4) {
        ct_gfx_element element = emitter_of(0, 100, 5000);
        element.emitter.speed = 1;
        effect_stage stage = stage_gfx_element(&element, 0);
        for (int step = 1; step <= rate; step++) {
            ct_vec3 place = {60 * (float)step / (float)rate, 0, 0};
            ct_instance_move(stage.world, stage.instance, place, (ct_quat){0});
            ct_world_step(stage.world, 1000.0 / rate);
        }
        const ct_draw_list *list = ct_world_draw_list(stage.world);
        assert_in_range(list->quad_count, 99, 100);
        for (int i = 0; i < list->quad_count; i++) {
            float born_s = (float)(i + 1) / 100;
            assert_vec3(list->quads[i].center, 60 * born_s, 0, 1.001f - born_s, 0.005);
        }
        stage_close(&stage);
    }
}

TEST(angelica_bears_all_at_the_start_of_the_step_along_the_path) {
    ct_gfx_element element = emitter_of(0, 40, 5000);
    element.emitter.speed = 10;
    effect_stage stage = stage_gfx_element(&element, 103);
    ct_instance_move(stage.world, stage.instance, ct_vec3_of(8, 0, 0), (ct_quat){0});
    const ct_draw_list *list = stage_run(&stage, 1, 101);
    assert_int_equal(list->quad_count, 4);
    for (int i = 0; i < 4; i++)
        assert_vec3(list->quads[i].center, 2 * (float)(i + 1), 0, 1.011f, 1e-4);
    stage_close(&stage);
}

TEST(a_step_longer_than_a_life_leaves_only_the_living) {
    ct_gfx_element element = emitter_of(50, 1000, 100);
    effect_stage stage = stage_gfx_element(&element, 0);
    assert_in_range(stage_run(&stage, 1, 10000)->quad_count, 99, 101);
    stage_close(&stage);
}

TEST(the_quota_and_the_particles_start_afresh_on_each_pass) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.span_ms = 500;
    ct_gfx_element element = emitter_of(0, 100, 5000);
    element.key_points = &key;
    element.repeats = 2;
    element.repeat_delay_ms = 150;
    element.emitter.quota = 7;
    effect_stage stage = stage_gfx_element(&element, 103);
    assert_int_equal(stage_run(&stage, 4, 100)->quad_count, 7);
    assert_int_equal(stage_run(&stage, 1, 100)->quad_count, 0);
    assert_int_equal(stage_run(&stage, 3, 100)->quad_count, 7);
    stage_close(&stage);
}

TEST(emission_ends_at_its_time_and_the_particles_live_on) {
    ct_gfx_element element = emitter_of(0, 100, 1000);
    element.emitter.emit_ms = 255;
    effect_stage stage = stage_gfx_element(&element, 0);
    assert_int_equal(stage_run(&stage, 6, 100)->quad_count, 25);
    assert_int_equal(stage_run(&stage, 7, 100)->quad_count, 0);
    stage_close(&stage);
}

TEST(an_angelica_emitter_holds_750) {
    ct_gfx_element element = emitter_of(0, 5000, 1000);
    for (int version = 0; version <= 103; version += 103) {
        effect_stage stage = stage_gfx_element(&element, version);
        stage_run(&stage, 5, 125);
        assert_int_equal(particles(&stage), version ? 750 : 3125);
        assert_null(ct_effect_warning(stage.effect, 0));
        stage_close(&stage);
    }
}

TEST(a_rate_or_quota_in_the_billions_gives_one_warning_and_a_small_emitter) {
    ct_gfx_element elements[] = {emitter_of(0, 4e9f, 1000), emitter_of(0, 10, 1000),
                                 emitter_of(2000000000, 0, 1000)};
    elements[1].emitter.quota = 2000000000;
    for (int i = 0; i < 6; i++) {
        effect_stage stage = stage_gfx_element(&elements[i % 3], i < 3 ? 0 : 103);
        assert_contains(ct_effect_warning(stage.effect, 0), "beyond any emitter");
        assert_null(ct_effect_warning(stage.effect, 1));
        stage_run(&stage, 20, 30);
        assert_in_range(particles(&stage), 1, 2048);
        stage_close(&stage);
    }
}

TEST(the_key_point_fades_particles_but_in_angelica_does_not_colour_them) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.color = (ct_color){0, 255, 255, 128};
    ct_gfx_element element = emitter_of(1, 0, 1000);
    element.key_points = &key;
    element.emitter.color_min = element.emitter.color_max = (ct_color){255, 255, 255, 200};
    for (int version = 0; version <= 103; version += 103) {
        effect_stage stage = stage_gfx_element(&element, version);
        assert_argb(stage_run(&stage, 1, 10)->quads->color, version ? 0x64FFFFFF : 0x6400FFFF);
        stage_close(&stage);
    }
}

TEST(a_hue_mix_runs_upwards_through_red) {
    ct_gfx_element element = emitter_of(200, 0, 1000);
    element.emitter.color_min = (ct_color){255, 0, 255, 255};
    element.emitter.color_max = (ct_color){255, 255, 0, 255};
    element.emitter.mix_hue = true;
    effect_stage stage = stage_gfx_element(&element, 103);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    int with_green = 0;
    for (int i = 0; i < list->quad_count; i++) {
        ct_color color = list->quads[i].color;
        assert_true(color.r == 255 && (color.g == 0 || color.b == 0));
        with_green += color.g > 0;
    }
    assert_in_range(with_green, 70, 130);
    stage_close(&stage);
}

TEST(in_space_the_top_of_the_picture_points_along_x) {
    ct_gfx_element element = emitter_of(1, 0, 1000);
    element.emitter.local = element.emitter.in_space = true;
    element.emitter.half_width = 1;
    element.emitter.half_height = 0.5f;
    element.emitter.scale_min = element.emitter.scale_max = 2;
    effect_stage stage = stage_gfx_element(&element, 103);
    const ct_quad *quad = stage_run(&stage, 1, 10)->quads;
    assert_vec3(quad_point(quad, 0, 1), -2, 1, 0, 2e-3);
    assert_vec3(quad_point(quad, 0, 0), 2, 1, 0, 2e-3);
    assert_vec3(quad_point(quad, 1, 1), -2, -1, 0, 2e-3);
    assert_vec3(quad_point(quad, 1, 0), 2, -1, 0, 2e-3);
    stage_close(&stage);
}

TEST(a_sprite_rolls_anticlockwise_about_its_pivot) {
    ct_gfx_element element = emitter_of(1, 0, 1000);
    element.emitter.half_width = 1;
    element.emitter.half_height = 0.5f;
    element.emitter.pivot_x = element.emitter.pivot_y = 0;
    element.emitter.roll_min = element.emitter.roll_max = CT_PI / 2;
    effect_stage stage = stage_gfx_element(&element, 103);
    const ct_quad *quad = stage_run(&stage, 1, 10)->quads;
    assert_vec3(quad_point(quad, 0, 0), 0, 0, 0, 2e-3);
    assert_vec3(quad_point(quad, 1, 1), 1, 2, 0, 2e-3);
    stage_close(&stage);
}

TEST(along_its_motion_the_top_trails_behind_and_speed_stretches_it) {
    ct_gfx_element element = emitter_of(1, 0, 1000);
    element.emitter.in_space = element.emitter.along_motion = true;
    element.emitter.half_width = element.emitter.half_height = 0.5f;
    element.emitter.gravity = 10;
    element.emitter.stretch_ms = 200;
    effect_stage stage = stage_gfx_element(&element, 0);
    const ct_quad *quad = stage_run(&stage, 5, 100)->quads;
    assert_vec3(quad_point(quad, 0.5f, 0), 0, -1.25f + 0.5f + 0.5f, 0, 2e-3);
    assert_near(fabsf(quad->right.x), 0.5, 1e-4);
    stage_close(&stage);
}

TEST(local_particles_move_and_scale_with_the_effect_and_free_ones_stay) {
    for (int local = 0; local <= 1; local++) {
        ct_gfx_element element = emitter_of(1, 0, 1000);
        element.emitter.local = local;
        element.emitter.speed = 2;
        effect_stage stage = stage_gfx_element(&element, 103);
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(5, 0, 0), (ct_quat){0});
        ct_instance_set_scale(stage.world, stage.instance, 3);
        const ct_quad *quad = stage_run(&stage, 1, 500)->quads;
        assert_vec3(quad->center, local ? 5 : 0, 0, local ? 3 : 1, 4e-3);
        assert_near(quad->right.x, 3 * element.emitter.half_width, 1e-5);
        stage_close(&stage);
    }
}

TEST(towed_particles_fall_behind_as_they_age) {
    ct_gfx_element element = emitter_of(1, 0, 1000);
    element.emitter.towed = true;
    element.emitter.tow_power = 2;
    effect_stage stage = stage_gfx_element(&element, 103);
    ct_instance_move(stage.world, stage.instance, ct_vec3_of(8, 0, 0), (ct_quat){0});
    assert_near(stage_run(&stage, 1, 500)->quads->center.x, 8 * (1 - 0.25), 1e-4);
    stage_close(&stage);
}

TEST(scale_and_colour_over_life_multiply) {
    ct_gfx_element element = emitter_of(1, 0, 1000);
    element.emitter.half_width = 1;
    element.emitter.scale_min = element.emitter.scale_max = 2;
    element.emitter.color_min = element.emitter.color_max = (ct_color){200, 255, 255, 255};
    element.emitter.scale_over_life = (float[]){0, 4, 2};
    element.emitter.scale_over_life_count = 3;
    element.emitter.color_over_life = (ct_color[]){{255, 255, 255, 255}, {0, 255, 255, 0}};
    element.emitter.color_over_life_count = 2;
    effect_stage stage = stage_gfx_element(&element, 0);
    const ct_quad *quad = stage_run(&stage, 3, 250)->quads;
    assert_near(quad->right.x, 6, 1e-5);
    assert_argb(quad->color, 0x3F32FFFF);
    stage_close(&stage);
}

TEST(a_spread_of_lives_thins_a_burst_evenly) {
    ct_gfx_element element = emitter_of(2000, 0, 1000);
    element.emitter.life_spread = 0.8f;
    effect_stage stage = stage_gfx_element(&element, 0);
    assert_int_equal(stage_run(&stage, 1, 190)->quad_count, 2000);
    assert_in_range(stage_run(&stage, 1, 410)->quad_count, 920, 1080);
    stage_close(&stage);
}

TEST(each_particle_can_play_the_sheet_on_its_own_clock) {
    ct_gfx_element element = emitter_of(0, 10, 5000);
    element.sheet_columns = 4;
    element.sheet_interval_ms = 90;
    element.emitter.own_sheet = true;
    effect_stage stage = stage_gfx_element(&element, 103);
    const ct_draw_list *list = stage_run(&stage, 5, 101);
    const float lefts[] = {0.25f, 0, 0.75f, 0.5f, 0.25f};
    assert_int_equal(list->quad_count, 5);
    for (int i = 0; i < 5; i++) assert_near(list->quads[i].u0, lefts[i], 0);
    stage_close(&stage);
}

TEST(turbulence_pushes_no_harder_than_its_strength) {
    ct_gfx_element element = emitter_of(1, 0, 2000);
    element.emitter.turbulence = 2;
    effect_stage stage = stage_gfx_element(&element, 0);
    float strayed = ct_vec3_length(stage_run(&stage, 50, 10)->quads->center);
    assert_true(strayed > 0.05f && strayed <= 2 * sqrtf(3) * 0.5f * 0.5f / 2);
    stage_close(&stage);
}

TEST(the_key_points_scale_leaves_alone_what_is_fixed) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.scale = 3;
    key.position.x = 1;
    for (int i = 0; i < 4; i++) {
        ct_gfx_element element = emitter_of(1, 0, 1000);
        ct_gfx_emitter *emitter = &element.emitter;
        element.key_points = &key;
        emitter->fixed_width = emitter->fixed_height = emitter->fixed_position = i % 2;
        emitter->local = i / 2;
        emitter->half_width = emitter->half_height = 0.5f;
        effect_stage stage = stage_gfx_element(&element, 103);
        const ct_quad *quad = stage_run(&stage, 0, 0)->quads;
        assert_near(quad->center.x, i % 2 ? 1 : 3, 1e-6);
        if (i % 2) assert_near(ct_vec3_length(quad->right) + ct_vec3_length(quad->down), 1, 1e-6);
        stage_close(&stage);
    }
}

static void run_backwards(void *user, void (*task)(void *, int), void *data, int count) {
    (void)user;
    while (count-- > 0) task(data, count);
}

TEST(a_huge_emitter_comes_to_rest_at_its_speed_over_its_drag_on_any_tasks) {
    ct_gfx_element element = emitter_of(40000, 0, 100000);
    element.emitter.speed = 60;
    element.emitter.drag = 20;
    ct_gfx_effect def = gfx_of(&element, 1, 0);
    effect_stage stage = stage_gfx(&def, &(ct_world_def){.tasks = {run_backwards, NULL}});
    const ct_draw_list *list = stage_run(&stage, 12, 50);
    assert_int_equal(list->quad_count, 40000);
    for (int i = 0; i < 40000; i += 99) assert_near(list->quads[i].center.z, 3, 0.25);
    stage_close(&stage);
}

TEST(particles_on_the_screen_are_sized_in_pixels_and_never_thinned) {
    for (int i = 0; i < 2; i++) {
        ct_gfx_element element = emitter_of(0, 100, 1000);
        element.emitter.half_width = element.emitter.half_height = 8;
        element.emitter.fixed_height = i;
        element.emitter.roll_max = (float)i;
        ct_gfx_effect def = gfx_of(&element, 1, 103);
        def.screen_space = true;
        effect_stage stage = stage_gfx(&def, NULL);
        ct_instance_stop(stage.world, stage.instance);
        ct_effect_start(stage.world,
                        &(ct_instance_def){stage.effect, {900, 500, 0}, .thin_by_distance = true},
                        NULL);
        const ct_draw_list *list = stage_run(&stage, 3, 50);
        assert_int_equal(list->quad_count, 10);
        assert_near(ct_vec3_length(list->quads->down), 8, 1e-4);
        stage_close(&stage);
    }
}

RUN_TESTS(cmocka_unit_test(births_keep_their_fractions),
          cmocka_unit_test(flight_is_exact_whatever_the_step),
          cmocka_unit_test(drag_slows_exponentially_at_any_step_rate),
          cmocka_unit_test(a_fast_emitter_leaves_an_even_line_at_any_step_rate),
          cmocka_unit_test(angelica_bears_all_at_the_start_of_the_step_along_the_path),
          cmocka_unit_test(a_step_longer_than_a_life_leaves_only_the_living),
          cmocka_unit_test(the_quota_and_the_particles_start_afresh_on_each_pass),
          cmocka_unit_test(emission_ends_at_its_time_and_the_particles_live_on),
          cmocka_unit_test(an_angelica_emitter_holds_750),
          cmocka_unit_test(a_rate_or_quota_in_the_billions_gives_one_warning_and_a_small_emitter),
          cmocka_unit_test(the_key_point_fades_particles_but_in_angelica_does_not_colour_them),
          cmocka_unit_test(a_hue_mix_runs_upwards_through_red),
          cmocka_unit_test(in_space_the_top_of_the_picture_points_along_x),
          cmocka_unit_test(a_sprite_rolls_anticlockwise_about_its_pivot),
          cmocka_unit_test(along_its_motion_the_top_trails_behind_and_speed_stretches_it),
          cmocka_unit_test(local_particles_move_and_scale_with_the_effect_and_free_ones_stay),
          cmocka_unit_test(towed_particles_fall_behind_as_they_age),
          cmocka_unit_test(scale_and_colour_over_life_multiply),
          cmocka_unit_test(a_spread_of_lives_thins_a_burst_evenly),
          cmocka_unit_test(each_particle_can_play_the_sheet_on_its_own_clock),
          cmocka_unit_test(turbulence_pushes_no_harder_than_its_strength),
          cmocka_unit_test(the_key_points_scale_leaves_alone_what_is_fixed),
          cmocka_unit_test(a_huge_emitter_comes_to_rest_at_its_speed_over_its_drag_on_any_tasks),
          cmocka_unit_test(particles_on_the_screen_are_sized_in_pixels_and_never_thinned))
