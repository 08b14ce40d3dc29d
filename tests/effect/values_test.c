/* Ranges, curves, parameters and gradients. */
#include "support/sparks.h"

enum { MANY = 4000 };

TEST(the_default_element_is_a_white_sprite_a_metre_across_for_a_second) {
    const ct_element_def element = ct_element_default();
    effect_stage stage = stage_element(&element);
    const ct_quad *quad = stage_run(&stage, 1, 999)->quads;
    assert_vec3(quad->center, 0, 0, 0, 0);
    assert_vec3(quad->right, 0.5f, 0, 0, 1e-6);
    assert_vec3(quad->down, 0, -0.5f, 0, 1e-6);
    assert_argb(quad->color, 0xFFFFFFFF);
    assert_int_equal(stage_run(&stage, 1, 2)->quad_count, 0);
    assert_false(ct_instance_exists(stage.world, stage.instance));
    stage_close(&stage);
}

TEST(each_particle_draws_evenly_from_a_range_and_keeps_what_it_drew) {
    static float drawn[MANY];
    ct_module_def resize = ct_module_default(CT_MODULE_SET_SIZE);
    resize.amount = ct_between(6, 2);
    for (int by_module = 0; by_module < 2; by_module++) {
        ct_element_def element = burst_of(MANY, 1000);
        if (!by_module) element.size = ct_between(2, 6);
        element.modules = &resize, element.module_count = by_module;
        effect_stage stage = stage_element(&element);
        const ct_quad *quads = stage_run(&stage, 0, 0)->quads;
        int quarters[4] = {0};
        for (int i = 0; i < MANY; i++) {
            drawn[i] = quad_size(&quads[i]);
            assert_true(drawn[i] >= 2 && drawn[i] <= 6);
            quarters[(int)ct_min(drawn[i] - 2, 3)]++;
        }
        for (int i = 0; i < 4; i++) assert_near(quarters[i], MANY / 4.0, 4 * sqrt(MANY * 3 / 16.0));
        quads = stage_run(&stage, 5, 30)->quads;
        for (int i = 0; i < MANY; i++) assert_near(quad_size(&quads[i]), drawn[i], 0);
        stage_close(&stage);
    }
}

TEST(random_lives_end_evenly_through_their_range) {
    ct_element_def element = burst_of(MANY, 0);
    element.life_ms = ct_between(200, 600);
    effect_stage stage = stage_element(&element);
    assert_int_equal(stage_run(&stage, 1, 199)->quad_count, MANY);
    assert_near(stage_run(&stage, 1, 201)->quad_count, MANY / 2.0, 2 * sqrt(MANY));
    assert_int_equal(stage_run(&stage, 1, 201)->quad_count, 0);
    stage_close(&stage);
}

static double eased(ct_ease ease, double f) {
    const double by_ease[] = {
        f, f * f, 1 - pow(1 - f, 2), f * f * f, 1 - pow(1 - f, 3), f * f * (3 - 2 * f)};
    return by_ease[ease];
}

/* The kernels work out a sprite's size, and a handover's is worked out for it alone. */
static float size_at(ct_element_def element, ct_renderer_type type, double age_ms) {
    element.renderer = ct_renderer_default(type);
    if (type == CT_RENDERER_SPRITE) {
        ct_quad quad = quad_after(&element, 1, age_ms);
        return quad_size(&quad);
    }
    effect_stage stage = stage_element(&element);
    float size = ct_vec3_length(stage_run(&stage, 1, age_ms)->handovers->transform.x);
    stage_close(&stage);
    return size;
}

static void assert_size_at(const ct_element_def *element, double age_ms, double size) {
    assert_near(size_at(*element, CT_RENDERER_SPRITE, age_ms), size, 1e-4);
    assert_near(size_at(*element, CT_RENDERER_HOST, age_ms), size, 1e-4);
}

TEST(a_curve_eases_between_its_keys_by_either_clock_and_holds_outside_them) {
    for (ct_curve_clock over = CT_OVER_LIFE; over <= CT_OVER_AGE; over++) {
        float unit = over == CT_OVER_AGE ? 2000 : 1;
        const ct_curve_key keys[] = {
            {0.1f * unit, .value = 1}, {0.5f * unit, .value = 3}, {0.9f * unit, .value = 2}};
        for (ct_ease ease = CT_EASE_LINEAR; ease <= CT_EASE_SMOOTH; ease++) {
            ct_element_def element = burst_of(1, 2000);
            element.size = ct_constant(2);
            element.size.curve = (ct_curve){keys, 3, ease, over};
            assert_size_at(&element, 100, 2);
            assert_size_at(&element, 400, 2 * (1 + 2 * eased(ease, 0.25)));
            assert_size_at(&element, 1600, 2 * (3 - eased(ease, 0.75)));
            assert_size_at(&element, 1900, 4);
        }
    }
}

TEST(two_keys_at_one_time_make_a_step) {
    const ct_curve_key keys[] = {{250, .value = 1}, {250, .value = 4}};
    ct_element_def element = burst_of(1, 1000);
    element.size.curve = (ct_curve){keys, 2, .over = CT_OVER_AGE};
    assert_size_at(&element, 249.9, 1);
    assert_size_at(&element, 250, 4);
}

TEST(an_endless_life_stays_at_the_start_of_a_curve_over_life_but_not_of_one_over_age) {
    const ct_curve_key keys[] = {{0, .value = 2}, {1, .value = 5}};
    ct_element_def element = burst_of(1, CT_ENDLESS);
    element.size.curve = (ct_curve){keys, 2, .over = CT_OVER_LIFE};
    assert_size_at(&element, 5000, 2);
    element.size.curve.over = CT_OVER_AGE;
    assert_size_at(&element, 5000, 5);
}

TEST(a_curve_over_life_runs_at_each_particles_own_pace) {
    const ct_curve_key keys[] = {{0, .value = 0}, {1, .value = 1}};
    ct_element_def element = burst_of(200, 0);
    element.life_ms = ct_between(500, 1000);
    element.size.curve = (ct_curve){keys, 2, .over = CT_OVER_LIFE};
    effect_stage stage = stage_element(&element);
    const ct_quad *quads = stage_run(&stage, 1, 300)->quads;
    int lasting = 0;
    for (int i = 0; i < 200; i++) lasting += 300 / quad_size(&quads[i]) > 700;
    assert_in_range(lasting, 90, 150);
    assert_int_equal(stage_run(&stage, 1, 400)->quad_count, lasting);
    stage_close(&stage);
}

TEST(a_parameter_multiplies_any_value) {
    ct_module_def rise = module_of(CT_MODULE_MOVE, 2);
    ct_element_def element = burst_of(2, 400);
    element.speed = element.roll = ct_constant(0.5f);
    element.modules = &rise, element.module_count = 1;
    element.spawn.burst.parameter = element.life_ms.parameter = element.size.parameter = "power";
    element.speed.parameter = element.roll.parameter = rise.amount.parameter = "power";
    ct_effect_def def = effect_of(&element, 1);
    def.parameters = (const ct_named_number[]){{"other", 9}, {"power", 3}};
    def.parameter_count = 2;
    effect_stage stage = stage_effect(&def, NULL);
    const ct_draw_list *list = stage_run(&stage, 10, 100);
    assert_int_equal(list->quad_count, 6);
    assert_vec3(list->quads[5].center, 0, 6, 1.5f, NUDGE_M);
    assert_near(quad_size(&list->quads[5]), 3, 1e-5);
    assert_near(quad_roll(&list->quads[5]), 1.5, 1e-4);
    assert_int_equal(stage_run(&stage, 1, 201)->quad_count, 0);
    stage_close(&stage);
}

TEST(a_gradient_multiplies_the_colour_and_so_do_the_tint_and_the_alpha) {
    const ct_curve_key keys[] = {{0, .color = {255, 255, 0, 255}}, {1, .color = {255, 0, 255, 51}}};
    for (int by_node = 0; by_node < 2; by_node++) {
        ct_element_def element = burst_of(1, 1000);
        element.renderer = ct_renderer_default(by_node ? CT_RENDERER_DECAL : CT_RENDERER_SPRITE);
        element.color = plain_color(200, 100, 240, 250);
        element.color.gradient = (ct_curve){keys, 2, .over = CT_OVER_LIFE};
        ct_effect_def def = effect_of(&element, 1);
        def.alpha = 0.5f;
        effect_stage stage = stage_effect(&def, NULL);
        ct_instance_set_tint(stage.world, stage.instance, (ct_color){51, 255, 255, 255});
        ct_color color = stage_run(&stage, 1, 250)->quads->color;
        assert_vec3(ct_vec3_of(color.r, color.g, color.b), 40, 75, 60, 1);
        assert_near(color.a, 100, 1);
        stage_close(&stage);
    }
}

TEST(a_random_colour_draws_each_channel_or_goes_round_the_hues) {
    for (int mix_hue = 0; mix_hue < 2; mix_hue++) {
        ct_element_def element = burst_of(MANY, 1000);
        element.color = (ct_color_value){{255, 0, 0, 255}, {0, 255, 0, 255}, .mix_hue = mix_hue};
        effect_stage stage = stage_element(&element);
        const ct_quad *quads = stage_run(&stage, 0, 0)->quads;
        int dark = 0, redder = 0;
        for (int i = 0; i < MANY; i++) {
            dark += quads[i].color.r < 128 && quads[i].color.g < 128;
            redder += quads[i].color.r > quads[i].color.g;
            assert_int_equal(quads[i].color.b, 0);
        }
        assert_near(dark, mix_hue ? 0 : MANY / 4.0, mix_hue ? 0 : 120);
        assert_near(redder, MANY / 2.0, 140);
        stage_close(&stage);
    }
}

RUN_TESTS(cmocka_unit_test(the_default_element_is_a_white_sprite_a_metre_across_for_a_second),
          cmocka_unit_test(each_particle_draws_evenly_from_a_range_and_keeps_what_it_drew),
          cmocka_unit_test(random_lives_end_evenly_through_their_range),
          cmocka_unit_test(a_curve_eases_between_its_keys_by_either_clock_and_holds_outside_them),
          cmocka_unit_test(two_keys_at_one_time_make_a_step),
          cmocka_unit_test(
              an_endless_life_stays_at_the_start_of_a_curve_over_life_but_not_of_one_over_age),
          cmocka_unit_test(a_curve_over_life_runs_at_each_particles_own_pace),
          cmocka_unit_test(a_parameter_multiplies_any_value),
          cmocka_unit_test(a_gradient_multiplies_the_colour_and_so_do_the_tint_and_the_alpha),
          cmocka_unit_test(a_random_colour_draws_each_channel_or_goes_round_the_hues))
