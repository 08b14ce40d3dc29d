/* When particles are born, how many and where, at every step rate. */
#include "support/sparks.h"

static const ct_draw_list *play_for(effect_stage *stage, double seconds, int hz) {
    return stage_run(stage, (int)lround(seconds * hz), 1000.0 / hz);
}

TEST(a_single_is_not_counted_as_a_particle_but_a_burst_of_one_is) {
    const ct_element_def elements[] = {burst_of(0, 1000), burst_of(1, 1000), burst_of(37, 1000)};
    ct_effect_def def = effect_of(elements, 3);
    effect_stage stage = stage_effect(&def, NULL);
    assert_int_equal(stage_run(&stage, 3, 100)->quad_count, 39);
    assert_int_equal(stage_particles(&stage), 38);
    stage_close(&stage);
}

TEST(a_rate_spaces_births_evenly_after_its_delay) {
    ct_element_def element = stream_of(50, 2000);
    element.spawn.burst = element.speed = ct_constant(1);
    element.spawn.delay_ms = 125;
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&element);
        assert_int_equal(stage_run(&stage, 1, 0)->quad_count, 0);
        const ct_draw_list *list = play_for(&stage, 1, hz);
        assert_int_equal(list->quad_count, 1 + 43);
        for (int i = 0; i < list->quad_count; i++)
            assert_near(list->quads[i].center.z, 0.875 - i / 50.0, NUDGE_M);
        stage_close(&stage);
    }
}

TEST(a_duration_or_a_total_gives_the_same_count_at_every_step_rate) {
    for (int rate = 10; rate <= 200; rate += 10) {
        EACH_STEP_RATE(hz) {
            ct_element_def elements[] = {stream_of((float)rate, 3000),
                                         stream_of((float)rate, 3000)};
            elements[0].spawn.duration_ms = 700;
            elements[1].spawn.total = 9;
            elements[1].spawn.burst = ct_constant(2);
            ct_effect_def def = effect_of(elements, 2);
            effect_stage stage = stage_effect(&def, NULL);
            assert_int_equal(play_for(&stage, 1.2, hz)->quad_count, rate * 7 / 10 + 9);
            stage_close(&stage);
        }
    }
}

TEST(a_rates_curve_runs_over_its_duration) {
    const ct_curve_key keys[] = {{0, .value = 0}, {1, .value = 1}};
    ct_element_def element = stream_of(401, 5000);
    element.spawn.rate.curve = (ct_curve){keys, 2, .over = CT_OVER_LIFE};
    element.spawn.duration_ms = 2000;
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&element);
        assert_int_equal(play_for(&stage, 1, hz)->quad_count, 100);
        assert_int_equal(play_for(&stage, 2, hz)->quad_count, 401);
        stage_close(&stage);
    }
}

TEST(max_particles_leaves_out_births_until_some_die) {
    ct_element_def element = stream_of(100, 500);
    element.spawn.max_particles = 7;
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&element);
        int most = 0;
        for (int i = 0; i < 2 * hz; i++) {
            int count = stage_run(&stage, 1, 1000.0 / hz)->quad_count;
            if (i >= hz && count > most) most = count;
            assert_true(count <= 7);
        }
        assert_int_equal(most, 7);
        assert_int_equal(ct_world_get_stats(stage.world).shed_particles, 0);
        stage_close(&stage);
    }
}

TEST(births_are_spread_along_the_way_of_a_moving_instance) {
    const ct_element_def element = stream_of(40.5f, 2000);
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&element);
        for (int i = 1; i <= hz; i++) {
            stage_move(&stage, 8 * (float)i / (float)hz, 0, 0);
            ct_world_step(stage.world, 1000.0 / hz);
        }
        const ct_draw_list *list = stage_run(&stage, 0, 0);
        assert_int_equal(list->quad_count, 40);
        for (int i = 0; i < 40; i++) assert_near(list->quads[i].center.x, 8 * (i + 1) / 40.5, 1e-3);
        stage_close(&stage);
    }
}

/* Born at 10 ms, it flies along +X at 20 m/s for 420 ms. */
static ct_element_def rocket_of(const ct_element_def *child) {
    ct_element_def rocket = carrier_of(child, 420);
    rocket.spawn.delay_ms = 10;
    rocket.speed = ct_constant(20);
    rocket.rotation = turn_about_y(CT_PI / 2);
    return rocket;
}

TEST(children_born_on_death_start_where_and_when_the_parent_died) {
    ct_element_def child = burst_of(3, 2000), rocket = rocket_of(&child);
    child.spawn.on = CT_SPAWN_ON_DEATH;
    child.inherit.rotation = CT_INHERIT_NEVER;
    child.speed = ct_constant(2);
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&rocket);
        assert_int_equal(play_for(&stage, 0.4, hz)->quad_count, 0);
        const ct_draw_list *list = play_for(&stage, 0.6, hz);
        assert_int_equal(list->quad_count, 3);
        assert_vec3(list->quads[2].center, 8.4f, 0, 2 * 0.57f, NUDGE_M);
        stage_close(&stage);
    }
}

TEST(a_parent_bears_children_along_its_whole_way_from_birth_to_death) {
    ct_element_def child = stream_of(110, 2000), rocket = rocket_of(&child);
    child.spawn.burst = ct_constant(1);
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&rocket);
        const ct_draw_list *list = play_for(&stage, 1, hz);
        assert_int_equal(list->quad_count, 1 + 46);
        for (int i = 0; i <= 46; i++) assert_near(list->quads[i].center.x, 20 * i / 110.0, 2e-3);
        stage_close(&stage);
    }
}

TEST(a_delayed_child_is_born_on_its_parents_way_if_that_lives_long_enough) {
    ct_element_def child = burst_of(1, 2000), rocket = rocket_of(&child);
    const float delays_ms[] = {200, 419, 421};
    for (int i = 0; i < COUNT(delays_ms); i++) {
        child.spawn.delay_ms = delays_ms[i];
        EACH_STEP_RATE(hz) {
            effect_stage stage = stage_element(&rocket);
            const ct_draw_list *list = play_for(&stage, 1, hz);
            assert_int_equal(list->quad_count, delays_ms[i] < 420);
            if (list->quad_count) assert_near(list->quads->center.x, delays_ms[i] / 50, 2e-3);
            stage_close(&stage);
        }
    }
}

TEST(parents_that_live_less_than_a_step_still_have_their_children) {
    ct_element_def child = burst_of(1, 5000), parent = carrier_of(&child, 20);
    child.spawn.on = CT_SPAWN_ON_DEATH;
    parent.spawn.rate = ct_constant(100);
    parent.spawn.total = 50;
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&parent);
        assert_int_equal(play_for(&stage, 1, hz)->quad_count, 50);
        stage_close(&stage);
    }
}

TEST(a_prewarmed_effect_starts_that_far_in) {
    ct_element_def element = stream_of(10, 5000);
    element.speed = ct_constant(1);
    ct_effect_def def = effect_of(&element, 1);
    def.prewarm_ms = 1050;
    effect_stage stage = stage_effect(&def, NULL);
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    assert_int_equal(list->quad_count, 10);
    assert_near(list->quads->center.z, 0.95, NUDGE_M);
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(a_single_is_not_counted_as_a_particle_but_a_burst_of_one_is),
          cmocka_unit_test(a_rate_spaces_births_evenly_after_its_delay),
          cmocka_unit_test(a_duration_or_a_total_gives_the_same_count_at_every_step_rate),
          cmocka_unit_test(a_rates_curve_runs_over_its_duration),
          cmocka_unit_test(max_particles_leaves_out_births_until_some_die),
          cmocka_unit_test(births_are_spread_along_the_way_of_a_moving_instance),
          cmocka_unit_test(children_born_on_death_start_where_and_when_the_parent_died),
          cmocka_unit_test(a_parent_bears_children_along_its_whole_way_from_birth_to_death),
          cmocka_unit_test(a_delayed_child_is_born_on_its_parents_way_if_that_lives_long_enough),
          cmocka_unit_test(parents_that_live_less_than_a_step_still_have_their_children),
          cmocka_unit_test(a_prewarmed_effect_starts_that_far_in))
