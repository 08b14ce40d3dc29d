/* An effect's duration is gameplay, so it must be a true bound. */
#include "support/random_effect.h"
#include "support/sparks.h"

/* When the step began in which it ended. */
static double last_seen_ms(effect_stage *stage, double step_ms) {
    double age_ms = -step_ms;
    while (ct_instance_exists(stage->world, stage->instance) && age_ms < 20000) {
        ct_world_step(stage->world, step_ms);
        age_ms += step_ms;
    }
    return age_ms;
}

TEST(no_random_tree_outlasts_its_duration) {
    static random_effect effect;
    for (int seed = 0; seed < 600; seed++) {
        random_effect_fill(&effect, (uint64_t)seed);
        effect.def.speed = seed % 3 == 0 ? 1.25f : 1;
        effect.def.prewarm_ms = seed % 5 == 0 ? 80 : 0;
        effect.elements[0].max_distance = seed % 7 == 0 ? 1 : 0;
        effect_stage stage = stage_created(create_effect(&effect.def), NULL);
        double bound_ms = ct_effect_duration_ms(stage.effect);
        double seen_ms = last_seen_ms(&stage, seed % 2 ? 66 : 16);
        if (seen_ms > bound_ms + 0.01) fail_msg("seed %d: %g ms, past %g", seed, seen_ms, bound_ms);
        stage_close(&stage);
    }
}

TEST(a_plain_effect_lasts_just_its_duration) {
    ct_random random = ct_random_seed(5, 0);
    for (int i = 0; i < 100; i++) {
        ct_element_def levels[3];
        double expected_ms = 0, parent_ms = 0;
        for (int depth = 0; depth <= i % 3; depth++) {
            float life_ms = 100 + (float)ct_random_below(&random, 300);
            levels[depth] = burst_of((int)ct_random_below(&random, 3), life_ms);
            levels[depth].children = levels + depth + 1, levels[depth].child_count = depth < i % 3;
            ct_spawn_def *spawn = &levels[depth].spawn;
            if (depth == 0 && i % 2) spawn->rate = ct_constant(20), spawn->duration_ms = 200;
            if (depth > 0 && i % 5 < 2) spawn->on = CT_SPAWN_ON_DEATH;
            spawn->delay_ms = spawn->on == CT_SPAWN_ON_DEATH ? 0 : 90;
            double born_ms = spawn->on == CT_SPAWN_ON_DEATH ? expected_ms : parent_ms + 90;
            parent_ms = born_ms + fmax(spawn->duration_ms, 0);
            expected_ms = fmax(expected_ms, parent_ms + life_ms);
        }
        effect_stage stage = stage_element(levels);
        assert_near(ct_effect_duration_ms(stage.effect), expected_ms, 0.01);
        assert_near(last_seen_ms(&stage, 7), expected_ms - 3.5, 3.51);
        stage_close(&stage);
    }
}

TEST(an_endless_life_or_rate_or_a_life_that_the_game_sets_has_no_bound) {
    ct_element_def elements[] = {burst_of(1, CT_ENDLESS), stream_of(1, 100), burst_of(1, 100)};
    elements[2].life_ms.parameter = "life";
    for (int i = 0; i < COUNT(elements); i++) {
        ct_effect_def def = effect_of(&elements[i], 1);
        def.parameters = &(ct_named_number){"life", 1}, def.parameter_count = 1;
        const ct_effect *effect = create_effect(&def);
        assert_near(ct_effect_duration_ms(effect), CT_ENDLESS, 0);
        ct_effect_release(effect);
    }
}

RUN_TESTS(cmocka_unit_test(no_random_tree_outlasts_its_duration),
          cmocka_unit_test(a_plain_effect_lasts_just_its_duration),
          cmocka_unit_test(an_endless_life_or_rate_or_a_life_that_the_game_sets_has_no_bound))
