#include "import/angelica/gfx_stage.h"

enum { NATIVE = 0, ANGELICA = 123 };

/* Straight along X, across the camera's view, with no jags. */
static ct_gfx_element lightning_of(ct_gfx_element_type type, int segments) {
    ct_gfx_element element = gfx_element_of(type);
    element.lightning.end = ct_vec3_of((float)segments, 0, 0);
    element.lightning.segments = segments;
    element.lightning.amplitude = 0;
    return element;
}

static ct_vec3 center_of(const ct_draw_list *list, int pair) {
    assert_true(2 * pair < list->vertex_count);
    return ct_vec3_mix(list->vertices[2 * pair].position, list->vertices[2 * pair + 1].position,
                       0.5f);
}

static float stray_of(const ct_draw_list *list, int pair) {
    return hypotf(center_of(list, pair).y, center_of(list, pair).z);
}

TEST(width_and_alpha_run_through_their_middle_values) {
    ct_gfx_element element = lightning_of(CT_GFX_LIGHTNING, 20);
    element.lightning.start_half_width = 0.5f;
    element.lightning.middle_half_width = 0.4f;
    element.lightning.end_half_width = 0;
    element.lightning.middle_alpha = 0.65f;
    element.lightning.end_alpha = 0;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->vertex_count, 2 * 21);
    const ct_vertex *pair = &list->vertices[2 * 5];
    assert_vec3(pair[0].position, 5, 0.45f, 0, 1e-6); /* the side vector is X x Z, which is -Y */
    assert_vec3(pair[1].position, 5, -0.45f, 0, 1e-6);
    assert_true(pair->color.a == 210 && pair->u == 0.25f && pair[0].v == 1 && pair[1].v == 0);
    assert_near(list->vertices[2 * 15].position.y, 0.2, 1e-6);
    stage_close(&stage);
}

TEST(strands_run_to_and_fro_under_one_texture_and_are_pinned_at_the_ends) {
    ct_gfx_element element = lightning_of(CT_GFX_LIGHTNING, 4);
    element.lightning.strands = 3;
    element.lightning.amplitude = 0.5f;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    const float along[] = {0, 1, 2, 3, 4, 3, 2, 1, 0, 1, 2, 3, 4};
    assert_int_equal(list->vertex_count, 2 * 13);
    for (int j = 0; j < 13; j++) {
        assert_near(center_of(list, j).x, along[j], 1e-5);
        assert_near(list->vertices[2 * j].u, j / 12.0, 1e-6);
        assert_int_equal(stray_of(list, j) > 1e-5, j % 4 != 0);
        assert_true(stray_of(list, j) <= 0.5f * element.lightning.noise.amplitude);
    }
    stage_close(&stage);
}

TEST(the_shape_changes_at_its_interval_and_no_more_than_twenty_times_a_second) {
    ct_gfx_element element = lightning_of(CT_GFX_LIGHTNING, 4);
    element.lightning.amplitude = 1;
    for (int interval_ms = 10; interval_ms <= 100; interval_ms += 90) {
        element.lightning.interval_ms = interval_ms;
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        float before = stray_of(stage_run(&stage, 1, 0), 2);
        int changes = 0;
        for (int step = 0; step < 50; step++) {
            float now = stray_of(stage_run(&stage, 1, 20), 2);
            changes += fabsf(now - before) > 1e-6f;
            before = now;
        }
        assert_near(changes, interval_ms == 10 ? 20 : 10, 1); /* a shape may come up twice */
        stage_close(&stage);
    }
}

TEST(an_envelope_shapes_the_jags_except_in_an_angelica_file) {
    ct_gfx_element element = lightning_of(CT_GFX_LIGHTNING, 10);
    element.lightning.amplitude = 1;
    float strays[5][9];
    for (int run = 0; run < 5; run++) {
        element.lightning.envelope = (ct_envelope)(run % 4);
        effect_stage stage = stage_gfx_element(&element, run < 4 ? NATIVE : ANGELICA);
        for (int i = 0; i < 9; i++) strays[run][i] = stray_of(stage_run(&stage, 1, 0), i + 1);
        stage_close(&stage);
    }
    for (int i = 0; i < 9; i++) {
        double x = i / 10.0, noise = strays[CT_ENVELOPE_NONE][i];
        assert_near(strays[CT_ENVELOPE_PEAK][i], 2 * fmin(x, 1 - x), 1e-5);
        assert_near(strays[CT_ENVELOPE_ARCH][i], noise * sin(CT_PI * x), 1e-5);
        assert_near(strays[CT_ENVELOPE_PLATEAU][i], noise * fmin(1, 5 * fmin(x, 1 - x)), 1e-5);
    }
    assert_true(strays[4][0] > 1e-4); /* a peak would be 0 here */
}

TEST(a_wave_swings_by_the_worlds_clock_and_its_amplitude_curve) {
    ct_gfx_element element = lightning_of(CT_GFX_LIGHTNING, 8);
    element.lightning.wave = true;
    element.lightning.half_waves = 2;
    element.lightning.wavelength = 8;
    element.lightning.amplitude_curve =
        (ct_gfx_float_curve){50, (const float[]){1, 3, 0}, 3, (const int[]){200, 100}, 2};
    for (int fixed = 0; fixed < 2; fixed++) {
        element.lightning.fixed_wavelength = fixed;
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        const ct_draw_list *list = stage_run(&stage, 2, 50);
        for (int j = 1; j < 8; j++) {
            float swing = sinf(CT_PI * (float)(j - 1) / 8 * (fixed ? 1.0f : 2.0f)) * sinf(1) * 1.5f;
            assert_vec3(center_of(list, j), (float)j, -swing, 0, 1e-5);
        }
        assert_near(stray_of(stage_run(&stage, 1, 300), 3), 0, 1e-6);
        stage_close(&stage);
    }
}

TEST(with_one_fed_end_both_are_in_the_world) {
    ct_gfx_element element = lightning_of(CT_GFX_LIGHTNING, 4);
    element.lightning.host_start = true;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 9, 0), ct_quat_identity());
    ct_parameter_value value = {.point = {-4, 2, 0}};
    assert_int_equal(
        ct_instance_set_parameter(stage.world, stage.instance, NULL, CT_PARAMETER_START, &value),
        1);
    assert_int_equal(
        ct_instance_set_parameter(stage.world, stage.instance, NULL, CT_PARAMETER_END, &value), 0);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_vec3(center_of(list, 0), -4, 2, 0, 1e-6);
    assert_vec3(center_of(list, 4), 4, 0, 0, 1e-6);
    stage_close(&stage);
}

static ct_gfx_element curved(ct_gfx_element_type type, int segments, const ct_vec3 points[3]) {
    static ct_gfx_controller curve;
    static ct_gfx_key_point key;
    curve = ct_gfx_controller_default(CT_GFX_CONTROLLER_CURVE);
    curve.points = points;
    curve.point_count = 3;
    key = ct_gfx_key_point_default();
    key.span_ms = 1100;
    key.controllers = &curve;
    key.controller_count = 1;
    ct_gfx_element element = lightning_of(type, segments);
    element.key_points = &key;
    return element;
}

static const ct_vec3 ARCH[] = {{0, 0, 0}, {1, 1, 0}, {2, 0, 0}};
static const ct_vec3 LINE[] = {{0, 0, 0}, {5, 0, 0}, {10, 0, 0}};

TEST(a_curve_replaces_the_ends_and_the_key_points_place) {
    ct_gfx_element element = curved(CT_GFX_LIGHTNING, 4, ARCH);
    element.lightning.strands = 5;
    element.lightning.use_normal = true;
    element.lightning.normal = ct_vec3_of(1, 0, 0);
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = stage_run(&stage, 5, 100);
    assert_int_equal(list->vertex_count, 2 * 5);
    assert_vec3(center_of(list, 1), 0.39185f, 0.62383f, 0, 1e-4);
    assert_vec3(center_of(list, 4), 2, 0, 0, 1e-5);
    for (int j = 0; j < 5; j++) { /* past the top it would twist over */
        assert_near(list->vertices[2 * j].position.z, element.lightning.start_half_width, 1e-5);
    }
    stage_close(&stage);
}

TEST(extended_lightning_grows_along_its_curve_and_loses_its_tail) {
    ct_gfx_element element = curved(CT_GFX_EXTENDED_LIGHTNING, 10, LINE);
    element.lightning.point_life_ms = 400;
    element.lightning.fade_tail = true;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_int_equal(stage_run(&stage, 1, 100)->vertex_count, 0);
    const ct_draw_list *list = stage_run(&stage, 1, 250); /* points 0 to 2, aged 250 */
    assert_int_equal(list->vertex_count, 2 * 3);
    assert_vec3(center_of(list, 1), 2, 0, 0, 1e-4); /* an inner point is one further on */
    assert_int_equal(list->vertices[0].color.a, 95);
    list = stage_run(&stage, 3, 100);
    assert_int_equal(list->vertex_count, 2 * 3);
    assert_vec3(center_of(list, 0), 3, 0, 0, 1e-4);
    assert_vec3(center_of(list, 2), 5, 0, 0, 1e-4);
    assert_true(list->vertices[0].color.a == 63 && list->vertices[4].color.a == 191);
    stage_close(&stage);
}

TEST(a_new_pass_grows_afresh_only_if_it_resets) {
    ct_gfx_element element = curved(CT_GFX_EXTENDED_LIGHTNING, 10, LINE);
    element.lightning.drop_tail = false;
    element.repeats = 2;
    for (int resets = 0; resets < 2; resets++) {
        element.reset_each_pass = resets;
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        assert_int_equal(stage_run(&stage, 55 + 17, 20)->vertex_count, 2 * (resets ? 3 : 11));
        stage_close(&stage);
    }
}

TEST(extended_lightning_can_lie_to_one_side_and_keeps_its_newest_256_points) {
    ct_gfx_element element = curved(CT_GFX_EXTENDED_LIGHTNING, 500, LINE);
    element.lightning.drop_tail = false;
    for (int grows = 0; grows < 2; grows++) {
        element.lightning.grow = grows;
        element.lightning.side = grows ? CT_SIDE_FIRST : CT_SIDE_SECOND;
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        const ct_draw_list *list = stage_run(&stage, 1, 1050);
        assert_int_equal(list->vertex_count, 2 * 256);
        assert_vec3(list->vertices[0].position, 4.9f, grows ? 0 : 0.2f, 0, 1e-4);
        assert_vec3(list->vertices[1].position, 4.9f, grows ? -0.2f : 0, 0, 1e-4);
        stage_close(&stage);
    }
}

enum { PAIRS_IN_A_STROKE = 9 };

static ct_gfx_element bolt_of(int rays, int circles, int strokes, int branches) {
    ct_gfx_element element = gfx_element_of(CT_GFX_BOLT);
    element.bolt = (ct_gfx_bolt){.stroke_min = 1,
                                 .stroke_max = 1,
                                 .start_half_width = 0.4f,
                                 .start_alpha = 1,
                                 .strokes = strokes,
                                 .branches = branches,
                                 .interval_ms = 100,
                                 .rays = rays,
                                 .circles = circles};
    return element;
}

TEST(a_small_bolt_has_six_rays_of_two_strokes) {
    ct_gfx_element element = bolt_of(2, 2, 2, 1);
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->vertex_count, 12 * 2 * PAIRS_IN_A_STROKE);
    const ct_vec3 tips[] = {{0, 2, 0}, {2, 0, 0}, {0, -2, 0}, {-2, 0, 0}, {0, 0, -2}, {0, 0, 2}};
    for (int ray = 0; ray < 6; ray++) {
        assert_vec3_near(center_of(list, 2 * PAIRS_IN_A_STROKE * (ray + 1) - 1), tips[ray], 1e-5);
    }
    const ct_vertex *second_stroke = &list->vertices[2 * PAIRS_IN_A_STROKE];
    assert_near(ct_vec3_distance(second_stroke[0].position, second_stroke[1].position), 0.4, 1e-5);
    assert_int_equal(second_stroke->color.a, 127);
    stage_close(&stage);
}

TEST(a_bolt_keeps_its_layout_while_its_strokes_tilt_anew) {
    ct_gfx_element element = bolt_of(1, 1, 2, 1);
    element.bolt.stroke_max = 3;
    element.bolt.deviation = 0.5f;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    ct_vec3 joint = center_of(stage_run(&stage, 1, 0), PAIRS_IN_A_STROKE);
    ct_vec3 tip = center_of(stage_run(&stage, 1, 0), PAIRS_IN_A_STROKE - 1);
    for (int step = 1; step <= 20; step++) {
        const ct_draw_list *list = stage_run(&stage, 1, 50);
        ct_vec3 now = center_of(list, PAIRS_IN_A_STROKE - 1);
        assert_vec3(center_of(list, PAIRS_IN_A_STROKE), 0, joint.y, 0, 1e-5);
        assert_near(ct_vec3_length(now), joint.y, 1e-5);
        assert_true(now.y >= joint.y * cosf(0.5f));
        assert_int_equal(ct_vec3_distance(now, tip) > 1e-5, step % 2 == 0);
        tip = now;
    }
    stage_close(&stage);
}

TEST(a_bolt_forks_as_often_as_its_branches_say) {
    /* The first of four steps forks with a chance of 2 in 4, adding three strokes. */
    ct_gfx_element element = bolt_of(16, 16, 4, 2);
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    double strokes = stage_run(&stage, 1, 0)->vertex_count / (2.0 * PAIRS_IN_A_STROKE);
    assert_near(strokes / (2 * 16 * 15 + 2), 5.5, 0.25);
    assert_null(ct_effect_warning(stage.effect, 0));
    stage_close(&stage);
}

TEST(absurd_counts_are_clamped_with_a_warning) {
    ct_gfx_element elements[] = {bolt_of(256, 256, 256, 256), bolt_of(2, 2, 60, 60),
                                 lightning_of(CT_GFX_LIGHTNING, 4096)};
    elements[2].lightning.strands = 256;
    for (int i = 0; i < 3; i++) {
        effect_stage stage = stage_gfx_element(&elements[i], ANGELICA);
        assert_contains(ct_effect_warning(stage.effect, 0), "too many");
        assert_in_range(stage_run(&stage, 1, 10)->vertex_count, 1000, 4096 * 2 * PAIRS_IN_A_STROKE);
        stage_close(&stage);
    }
}

TEST(too_few_segments_strands_or_rays_draw_nothing) {
    ct_gfx_element elements[] = {bolt_of(0, 2, 2, 1),
                                 bolt_of(2, -1, 2, 1),
                                 bolt_of(2, 2, 0, 1),
                                 lightning_of(CT_GFX_LIGHTNING, 1),
                                 curved(CT_GFX_EXTENDED_LIGHTNING, -3, LINE),
                                 lightning_of(CT_GFX_LIGHTNING, 5)};
    elements[5].lightning.strands = 0;
    ct_gfx_effect def = gfx_of(elements, 6, ANGELICA);
    effect_stage stage = stage_gfx(&def, NULL);
    assert_int_equal(stage_run(&stage, 3, 100)->vertex_count, 0);
    stage_close(&stage);
}

TEST(noise_with_no_table_or_no_weight_leaves_a_straight_line) {
    const ct_noise_def noises[] = {{0, 1, 8, 0.5f, .octaves = 2}, {64, 1, 2, -1, .octaves = 2}};
    for (int i = 0; i < 2; i++) {
        ct_gfx_element element = lightning_of(CT_GFX_LIGHTNING, 8);
        element.lightning.noise = noises[i];
        element.lightning.wavelength = (float)i;
        element.lightning.amplitude_curve =
            (ct_gfx_float_curve){.values = &(float){1}, .value_count = 1};
        effect_stage stage = stage_gfx_element(&element, NATIVE);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        for (int pair = 1; pair < 7; pair++)
            assert_near(stray_of(list, pair), stray_of(list, pair + 1), 1e-6);
        stage_close(&stage);
    }
}

TEST(a_waves_width_lies_along_its_swing) {
    ct_gfx_element element = lightning_of(CT_GFX_LIGHTNING, 8);
    element.lightning.wave = true;
    element.lightning.half_waves = 1;
    element.lightning.amplitude = 5;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = stage_run(&stage, 1, 150);
    assert_near(stray_of(list, 5), 5 * sin(1.5), 1e-4);
    for (int i = 0; i < list->vertex_count; i++) assert_near(list->vertices[i].position.z, 0, 1e-6);
    stage_close(&stage);
}

TEST(extended_lightning_with_no_jags_ends_in_a_point) {
    ct_gfx_element element = curved(CT_GFX_EXTENDED_LIGHTNING, 10, LINE);
    element.lightning.grow = false;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->vertex_count, 2 * 11);
    assert_vec3(list->vertices[18].position, 10, 0.1f, 0, 1e-4);
    assert_vec3(list->vertices[20].position, 10, 0, 0, 1e-4);
    assert_vec3(list->vertices[21].position, 10, 0, 0, 1e-4);
    stage_close(&stage);
}

RUN_TESTS(
    cmocka_unit_test(width_and_alpha_run_through_their_middle_values),
    cmocka_unit_test(strands_run_to_and_fro_under_one_texture_and_are_pinned_at_the_ends),
    cmocka_unit_test(the_shape_changes_at_its_interval_and_no_more_than_twenty_times_a_second),
    cmocka_unit_test(an_envelope_shapes_the_jags_except_in_an_angelica_file),
    cmocka_unit_test(a_wave_swings_by_the_worlds_clock_and_its_amplitude_curve),
    cmocka_unit_test(with_one_fed_end_both_are_in_the_world),
    cmocka_unit_test(a_curve_replaces_the_ends_and_the_key_points_place),
    cmocka_unit_test(extended_lightning_grows_along_its_curve_and_loses_its_tail),
    cmocka_unit_test(a_new_pass_grows_afresh_only_if_it_resets),
    cmocka_unit_test(extended_lightning_can_lie_to_one_side_and_keeps_its_newest_256_points),
    cmocka_unit_test(a_small_bolt_has_six_rays_of_two_strokes),
    cmocka_unit_test(a_bolt_keeps_its_layout_while_its_strokes_tilt_anew),
    cmocka_unit_test(a_bolt_forks_as_often_as_its_branches_say),
    cmocka_unit_test(absurd_counts_are_clamped_with_a_warning),
    cmocka_unit_test(too_few_segments_strands_or_rays_draw_nothing),
    cmocka_unit_test(noise_with_no_table_or_no_weight_leaves_a_straight_line),
    cmocka_unit_test(a_waves_width_lies_along_its_swing),
    cmocka_unit_test(extended_lightning_with_no_jags_ends_in_a_point))
