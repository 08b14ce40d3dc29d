/* The language of expressions, against C's own arithmetic. */
#include "support/sparks.h"

#include <stdio.h>
#include <string.h>

static const ct_named_number POWER = {"power", 3};

/* A particle that lives two seconds, and whose x is the value. */
static const ct_effect *create_probe(ct_value value, int count, ct_error *error) {
    ct_transform_def transform = ct_transform_default();
    transform.position.x = value;
    ct_element_def element = burst_of(count, 2000);
    element.transform = &transform;
    element.renderer = ct_renderer_default(CT_RENDERER_QUAD);
    ct_effect_def def = effect_of(&element, 1);
    def.parameters = &POWER, def.parameter_count = 1;
    return ct_effect_create(&def, NULL, error);
}

static float value_at(ct_value value, double age_ms) {
    ct_error error = {0};
    const ct_effect *effect = create_probe(value, 1, &error);
    if (!effect) fail_msg("%s", error.message);
    effect_stage stage = stage_created(effect, NULL);
    const float found = stage_run(&stage, 1, age_ms)->quads->center.x;
    stage_close(&stage);
    return found;
}

static float result_of(const char *text, double age_ms) {
    return value_at(ct_expression(text), age_ms);
}

TEST(operators_bind_as_they_do_in_c) {
    static const struct {
        const char *text;
        double expected;
    } CASES[] = {{"1 + 2 * power", 7},
                 {"(1 + 2) * power", 9},
                 {"10 - power - 2", 5},
                 {"24 / power / 2", 4},
                 {"-power * -2", 6},
                 {"-7 % power", -1},
                 {"mod(-7, power)", 2},
                 {"1 < power && power <= 3", 1},
                 {"power > 3 || power != 3 || power >= 4", 0},
                 {"1 + power == 4", 1},
                 {"!power + !0", 1},
                 {"power < 2 ? 1 : power < 4 ? 2 : 3", 2},
                 {"a = power + 1; a = a * a; a - 1", 15},
                 {"\t.5e1 +\r\n 2. ", 7},
                 {"180deg - pi", 0},
                 {"1 / (power - 3)", 0},
                 {"floor(-power / 2) + trunc(-power / 2)", -3},
                 {"clamp(power, 0, 2) + saturate(power) + abs(-power)", 6},
                 {"mix(2, 4, power)", 8},
                 {"sqrt(-power) + min(power, 1) + max(power, 1)", 4}};
    for (int i = 0; i < COUNT(CASES); i++) {
        if (fabs(result_of(CASES[i].text, 0) - CASES[i].expected) > 1e-5)
            fail_msg("%s", CASES[i].text);
    }
}

TEST(functions_of_age_follow_the_c_librarys) {
    for (int ms = 50; ms < 2000; ms += 190) {
        const double t = ms / 1000.0;
        assert_near(result_of("sin(7 * age) + cos(age)", ms), sin(7 * t) + cos(t), 2e-5);
        assert_near(result_of("pow(age, life) + sqrt(age)", ms), pow(t, t / 2) + sqrt(t), 2e-5);
        assert_near(result_of("lifetime - time", ms), 2 - t, 1e-5);
        assert_near(result_of("cubic(age, 1, -2, 3)", ms), t * t * t - 2 * t * t + 3 * t, 1e-5);
    }
}

TEST(eases_are_powers_turned_about_and_joined) {
    const char *const names[] = {"quad", "cubic", "quart", "quint"};
    for (int i = 0; i < COUNT(names); i++) {
        for (int ms = 100; ms < 2000; ms += 450) {
            const double x = ms / 2000.0, half = pow(2 * fmin(x, 1 - x), i + 2) / 2;
            const double expected[] = {pow(x, i + 2), 1 - pow(1 - x, i + 2),
                                       x < 0.5 ? half : 1 - half};
            const char *const ways[] = {"in", "out", "in_out"};
            for (int way = 0; way < 3; way++) {
                char text[40];
                snprintf(text, sizeof text, "%s_%s(life)", ways[way], names[i]);
                assert_near(result_of(text, ms), expected[way], 1e-5);
            }
        }
    }
}

TEST(a_bounce_touches_its_end_three_times_on_the_way) {
    const double touches[] = {4, 8, 10};
    for (int i = 0; i < COUNT(touches); i++)
        assert_near(result_of("out_bounce(life)", 2000 * touches[i] / 11), 1, 1e-4);
    assert_near(result_of("out_bounce(life)", 2000 * 2.0 / 11), 0.25, 1e-4);
    assert_near(result_of("out_bounce(life)", 2000 * 6.0 / 11), 1 - 32.0 / 121, 1e-4);
}

/* Its second derivative is 0 at both ends, and 3/2 (1 - 2 * 5 + 2) in the middle. */
TEST(a_spline_is_the_natural_one_through_its_three_points) {
    for (int ms = 0; ms < 2000; ms += 250) {
        const double s = ms / 1000.0, t = s <= 1 ? s : 2 - s, end = s <= 1 ? 1 : 2;
        assert_near(result_of("spline(age, 1, 5, 2)", ms),
                    end + (5 - end) * t - 10.5 * (t * t * t - t) / 6, 1e-5);
    }
}

TEST(curves_of_any_length_and_spacing_go_in_lines_through_their_keys) {
    ct_random random = ct_random_seed(3, 0);
    static ct_curve_key keys[200];
    for (int round = 0; round < 40; round++) {
        const int count = 2 + (int)ct_random_below(&random, round % 4 ? 198 : 4);
        for (int i = 0; i < count; i++) {
            const float shift = round % 2 && i > 0 ? 0.8f * ct_random_unit(&random) : 0;
            keys[i].at = 100 + 1500 * ((float)i + shift) / (float)count;
            keys[i].value = ct_random_signed(&random);
        }
        ct_value value = round % 3 ? ct_constant(1) : ct_expression("curve(1000 * age)");
        value.curve = (ct_curve){keys, count, CT_EASE_LINEAR, CT_OVER_AGE};
        const float ms = floorf(1900 * ct_random_unit(&random));
        int next = 1;
        while (next < count - 1 && keys[next].at < ms) next++;
        const ct_curve_key *a = &keys[next - 1], *b = &keys[next];
        assert_near(value_at(value, ms),
                    ct_mix(a->value, b->value, ct_clamp((ms - a->at) / (b->at - a->at), 0, 1)),
                    1e-3);
    }
}

static void assert_spread(const char *text, double mean, double deviation) {
    enum { MANY = 4000 };
    effect_stage stage = stage_created(create_probe(ct_expression(text), MANY, NULL), NULL);
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    double sum = 0, squares = 0;
    for (int i = 0; i < MANY; i++) {
        const double x = list->quads[i].center.x;
        sum += x, squares += x * x;
    }
    assert_near(sum / MANY, mean, 0.05 * deviation + 1e-5);
    assert_near(sqrt(fmax(squares / MANY - sum * sum / MANY / MANY, 0)), deviation,
                0.05 * deviation + 1e-3);
    stage_close(&stage);
}

TEST(draws_are_apart_unless_they_share_a_number_or_a_group) {
    assert_spread("random(2, 4)", 3, 2 / sqrt(12));
    assert_spread("random() - random()", 0, sqrt(2.0 / 12));
    assert_spread("random(0, 1, 1) - random(0, 1, 2)", 0, sqrt(2.0 / 12));
    assert_spread("random(0, 1, 1) - random(1, 2, 1)", -1, 0);
    assert_spread("group_random(0, 1, 1) * (serial > 0) - group_random(0, 1, 1) * (serial > 0)", 0,
                  0);
    assert_spread("hash(serial)", 0.5, 1 / sqrt(12));
}

TEST(a_parameter_is_followed_unless_it_is_taken_at_birth) {
    effect_stage stage =
        stage_created(create_probe(ct_expression("power + 10 * at_birth(power)"), 1, NULL), NULL);
    ct_instance_set_number(stage.world, stage.instance, "power", 5);
    assert_near(stage_run(&stage, 1, 10)->quads->center.x, 35, 0);
    stage_close(&stage);
}

TEST(a_mistake_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {{"1 +", "it ends where a number or a name should be"},
                                           {"(1 + 2", "\")\" should be"},
                                           {"1 2", "an operator should be at column 3"},
                                           {"powre", "the nearest is \"power\""},
                                           {"sin(1, 2)", "\"sin\" takes 1, not 2"},
                                           {"sin", "\"(\" should be"},
                                           {"random(1)", "\"random\" takes nothing, two ends"},
                                           {"random(0, 1, age)", "a draw's number"},
                                           {"age ? 1", "\":\" should be"},
                                           {"a = 1 a", "\";\" should be"},
                                           {"1e99", "a number or a name"},
                                           {"curve(1)", "it has no \"curve\""},
                                           {"tick", "needs the effect's \"tick_rate\""},
                                           {"world_x", "\"world_x\" is not known in this value"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        ct_error error = {0};
        assert_null(create_probe(ct_expression(CASES[i][0]), 1, &error));
        assert_contains(error.message, CASES[i][1]);
    }
}

TEST(a_variable_that_is_not_known_yet_is_named_as_it_was_written) {
    ct_element_def element = burst_of(1, 0);
    element.life_ms = ct_expression("100 + life");
    const ct_effect_def def = effect_of(&element, 1);
    ct_error error = {0};
    assert_null(ct_effect_create(&def, NULL, &error));
    assert_contains(error.message, "\"life\" is not known in this value");
}

TEST(one_that_is_too_deep_or_too_long_is_refused) {
    static char text[20000];
    const char *const pieces[] = {"(", "-", "1?", "age+"};
    for (int i = 0; i < COUNT(pieces); i++) {
        const size_t length = strlen(pieces[i]), count = i < 3 ? 2000 : 4000;
        for (size_t j = 0; j < count; j++) memcpy(text + j * length, pieces[i], length + 1);
        ct_error error = {0};
        assert_null(create_probe(ct_expression(text), 1, &error));
        assert_contains(error.message, i < 3 ? "nests over 64 deep" : "bytes long");
    }
}

TEST(any_jumble_of_words_is_refused_or_draws_only_finite_quads) {
    static const char *const WORDS[] = {"age",   "power", "1e38", "0",       "-", "*",
                                        "/",     "+",     "%",    "(",       ")", "pow(",
                                        "sqrt(", "sin(",  ", ",   "random()"};
    ct_random random = ct_random_seed(9, 0);
    int played = 0;
    for (int round = 0; round < 6000; round++) {
        char text[200] = "";
        for (uint32_t words = 1 + ct_random_below(&random, 6); words > 0; words--) {
            const size_t used = strlen(text);
            snprintf(text + used, sizeof text - used, "%s ",
                     WORDS[ct_random_below(&random, COUNT(WORDS))]);
        }
        const ct_effect *effect = create_probe(ct_expression(text), 1, NULL);
        if (!effect) continue;
        effect_stage stage = stage_created(effect, NULL);
        const ct_draw_list *list = stage_run(&stage, 1, 700);
        assert_true(list->quad_count == 0 || ct_vec3_is_finite(list->quads->center));
        stage_close(&stage);
        played++;
    }
    assert_true(played > 300);
}

TEST(the_duration_bounds_a_life_that_is_an_expression) {
    ct_element_def element = burst_of(1, 0);
    element.life_ms = ct_expression("100 + 200 * abs(sin(random(0, 9))) - random(-50, 0)");
    ct_effect_def def = effect_of(&element, 1);
    const ct_effect *effect = create_effect(&def);
    assert_near(ct_effect_duration_ms(effect), 350, 1e-3);
    ct_effect_release(effect);
    element.life_ms = ct_expression("100 * (1 + serial)");
    effect = create_effect(&def);
    assert_near(ct_effect_duration_ms(effect), CT_ENDLESS, 0);
    ct_effect_release(effect);
}

TEST(a_rate_may_be_an_expression_without_a_transform) {
    ct_element_def element = stream_of(0, 5000);
    element.spawn.rate = ct_expression("min(200 * age, 200)");
    element.renderer.sprite.align = CT_ALIGN_VELOCITY;
    effect_stage stage = stage_element(&element);
    stage_run(&stage, 100, 10);
    assert_near(stage_particles(&stage), 100, 1);
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(operators_bind_as_they_do_in_c),
          cmocka_unit_test(functions_of_age_follow_the_c_librarys),
          cmocka_unit_test(eases_are_powers_turned_about_and_joined),
          cmocka_unit_test(a_bounce_touches_its_end_three_times_on_the_way),
          cmocka_unit_test(a_spline_is_the_natural_one_through_its_three_points),
          cmocka_unit_test(curves_of_any_length_and_spacing_go_in_lines_through_their_keys),
          cmocka_unit_test(draws_are_apart_unless_they_share_a_number_or_a_group),
          cmocka_unit_test(a_parameter_is_followed_unless_it_is_taken_at_birth),
          cmocka_unit_test(a_mistake_is_refused_with_its_cause),
          cmocka_unit_test(a_variable_that_is_not_known_yet_is_named_as_it_was_written),
          cmocka_unit_test(one_that_is_too_deep_or_too_long_is_refused),
          cmocka_unit_test(any_jumble_of_words_is_refused_or_draws_only_finite_quads),
          cmocka_unit_test(the_duration_bounds_a_life_that_is_an_expression),
          cmocka_unit_test(a_rate_may_be_an_expression_without_a_transform))
