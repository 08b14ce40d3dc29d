/* Effects that tick, spawning by count, and the ways in which a particle can end. */
#include "support/sparks.h"

#define TICK_MS (1000.0 / 60)

static ct_element_def counted(int count, float interval_ticks, float life_ticks) {
    ct_element_def element = element_of(CT_RENDERER_QUAD);
    element.spawn.count = ct_constant((float)count);
    element.spawn.interval_ms = ct_constant((float)(interval_ticks * TICK_MS));
    element.life_ms = ct_constant((float)(life_ticks * TICK_MS));
    return element;
}

static effect_stage stage_ticking(const ct_element_def *element, const ct_world_def *world) {
    static const ct_named_number GO = {"go", 0};
    static const char *const TRIGGERS[] = {"go"};
    ct_effect_def def = effect_of(element, 1);
    def.tick_rate = 60;
    def.parameters = &GO, def.triggers = TRIGGERS, def.parameter_count = def.trigger_count = 1;
    return stage_effect(&def, world);
}

static int count_after(effect_stage *stage, int ticks) {
    stage_run(stage, ticks, TICK_MS);
    return stage_particles(stage);
}

static void trigger(const effect_stage *stage) {
    assert_true(ct_instance_set_number(stage->world, stage->instance, "go", 1));
}

TEST(a_particle_shows_at_both_ends_of_a_whole_life) {
    for (int life = 1; life < 3000; life += 1 + life / 8) {
        const ct_element_def element = counted(1, 0, (float)life);
        effect_stage stage = stage_ticking(&element, NULL);
        assert_int_equal(count_after(&stage, life), 1);
        assert_int_equal(count_after(&stage, 1), 0);
        assert_false(ct_instance_exists(stage.world, stage.instance));
        stage_close(&stage);
    }
}

TEST(ageless_children_of_an_endless_stream_are_all_born_until_a_minutes_worth_pile_up) {
    for (int ends = 0; ends < 2; ends++) {
        ct_element_def parent = counted(CT_ENDLESS, 6, 30), child = counted(2, 0, 1);
        child.ageless = true;
        if (ends) child.end_when = ct_expression("tick >= 60");
        parent.children = &child, parent.child_count = 1;
        effect_stage stage = stage_ticking(&parent, NULL);
        assert_int_equal(count_after(&stage, 603), 5 + 2 * (ends ? 10 : 101));
        assert_int_equal(ct_world_get_stats(stage.world).shed_particles, 0);
        const int piled = count_after(&stage, 7200);
        assert_in_range(piled, ends ? 25 : 1200, ends ? 25 : 2000);
        assert_int_equal(count_after(&stage, 600), piled);
        stage_close(&stage);
    }
}

TEST(gaps_add_up_in_single_precision_from_a_wait_that_may_be_negative) {
    const float gaps[] = {0.1f, 0.3f, 1, 2.5f}, waits[] = {0, 3, -2.2f};
    for (int variant = 0; variant < 12; variant++) {
        ct_element_def element = counted(CT_ENDLESS, gaps[variant % 4], 100);
        element.spawn.wait_ms = ct_constant((float)(waits[variant / 4] * TICK_MS));
        effect_stage stage = stage_ticking(&element, NULL);
        float due = waits[variant / 4];
        for (int tick = 0, born = 0; tick < 90; tick++) {
            for (; due <= (float)tick; born++) due += gaps[variant % 4];
            assert_int_equal(count_after(&stage, tick > 0), born);
        }
        stage_close(&stage);
    }
}

TEST(it_is_drawn_between_ticks_and_born_along_the_way_at_any_step_rate) {
    ct_transform_def rise = ct_transform_default();
    rise.position.y = ct_expression("6 * age");
    ct_element_def child = counted(CT_ENDLESS, 0.5f, 600), parent = carrier_of(&child, CT_ENDLESS);
    parent.transform = &rise, parent.spawn.count = ct_constant(1);
    parent.inherit.position = CT_INHERIT_ALWAYS, parent.renderer = child.renderer;
    const int rates[] = {15, 50, 60, 144, 240};
    for (int i = 0; i < COUNT(rates); i++) {
        effect_stage stage = stage_ticking(&parent, NULL);
        for (int step = 1; step <= rates[i]; step++) {
            const float t = (float)step / (float)rates[i];
            stage_move(&stage, 12 * t, 0, 0);
            assert_vec3(stage_run(&stage, 1, 1000.0 / rates[i])->quads->center, 12 * t, 6 * t, 0,
                        1e-3);
        }
        const ct_draw_list *list = stage_run(&stage, 0, 0);
        assert_int_equal(list->quad_count, 1 + 121);
        for (int j = 0; j < 121; j++)
            assert_vec3(list->quads[1 + j].center, (float)j / 10, (float)j / 20, 0, 2e-3);
        stage_close(&stage);
    }
}

TEST(a_jump_leaves_no_births_along_its_way) {
    const ct_element_def element = counted(CT_ENDLESS, 0.25f, 600);
    effect_stage stage = stage_ticking(&element, NULL);
    stage_move(&stage, 5, 0, 0);
    ct_instance_mark_teleport(stage.world, stage.instance);
    const ct_draw_list *list = stage_run(&stage, 1, 100);
    assert_int_equal(list->quad_count, 25);
    for (int i = 1; i < list->quad_count; i++) assert_vec3(list->quads[i].center, 5, 0, 0, 0);
    stage_close(&stage);
}

TEST(without_ticks_births_by_count_are_spread_over_the_step) {
    ct_transform_def rise = ct_transform_default();
    rise.position.y = ct_expression("age");
    ct_element_def element = counted(10, 3, 600);
    element.transform = &rise;
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&element);
        const ct_draw_list *list = stage_run(&stage, hz, 1000.0 / hz);
        assert_int_equal(list->quad_count, 10);
        for (int i = 0; i < 10; i++) assert_near(list->quads[i].center.y, 1 - 0.05 * i, 1e-4);
        stage_close(&stage);
    }
}

TEST(a_trigger_holds_for_one_tick_even_if_that_is_some_steps_off) {
    ct_element_def element = counted(7, 0, 600);
    element.spawn.burst_when = ct_expression("go"), element.spawn.burst = ct_constant(3);
    effect_stage stage = stage_ticking(&element, NULL);
    assert_int_equal(count_after(&stage, 5), 0);
    for (int round = 1; round <= 3; round++) {
        trigger(&stage);
        stage_run(&stage, 12, TICK_MS / 4);
        assert_int_equal(stage_particles(&stage), round < 3 ? 3 * round : 7);
    }
    stage_close(&stage);
}

TEST(births_start_skip_and_stop_by_their_conditions) {
    ct_element_def element = counted(CT_ENDLESS, 1, 600);
    element.spawn.start_when = ct_expression("go"),
    element.spawn.wait_ms = ct_constant((float)(2 * TICK_MS));
    element.spawn.skip_when = ct_expression("tick % 2"),
    element.spawn.stop_when = ct_expression("tick > 20");
    effect_stage stage = stage_ticking(&element, NULL);
    assert_int_equal(count_after(&stage, 9), 0);
    trigger(&stage);
    assert_int_equal(count_after(&stage, 2), 0);
    assert_int_equal(count_after(&stage, 1), 1);
    assert_int_equal(count_after(&stage, 30), 5);
    stage_close(&stage);
}

TEST(a_parent_may_wait_for_its_children_but_not_for_background_ones) {
    ct_element_def children[] = {counted(3, 2, 4), counted(1, 0, 50)}, parent = counted(1, 0, 1);
    children[1].background = true;
    parent.children = children, parent.child_count = 2;
    parent.ageless = parent.ends_with_children = true;
    effect_stage stage = stage_ticking(&parent, NULL);
    assert_int_equal(count_after(&stage, 8), 3);
    assert_int_equal(count_after(&stage, 1), 2);
    assert_int_equal(count_after(&stage, 1), 1);
    stage_close(&stage);
}

TEST(one_that_lingers_plays_on_and_its_children_see_it_as_gone) {
    ct_element_def child = counted(1, 0, 600), parent = counted(1, 0, 5);
    child.ends_with_parent = true;
    parent.children = &child, parent.child_count = 1;
    parent.linger_ms = (float)(4 * TICK_MS), parent.size = ct_expression("1 + 60 * dying");
    effect_stage stage = stage_ticking(&parent, NULL);
    assert_int_equal(count_after(&stage, 5), 2);
    assert_int_equal(count_after(&stage, 1), 1);
    assert_near(quad_size(stage_run(&stage, 4, TICK_MS)->quads), 5, 1e-4);
    assert_int_equal(count_after(&stage, 1), 0);
    stage_close(&stage);
}

TEST(it_can_end_by_its_place_in_the_effect_or_from_it) {
    ct_transform_def forwards = ct_transform_default();
    forwards.position.z = ct_expression("tick");
    const char *const rules[] = {"z > 4.5", "world_x > 4.5"};
    for (int i = 0; i < 2; i++) {
        ct_element_def element = counted(1, 0, 600);
        element.transform = &forwards, element.end_when = ct_expression(rules[i]);
        element.inherit.position = CT_INHERIT_ALWAYS;
        effect_stage stage = stage_ticking(&element, NULL);
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(9, 9, 9), turn_about_y(CT_PI / 2));
        ct_instance_set_scale(stage.world, stage.instance, 3);
        assert_int_equal(count_after(&stage, 4), 1);
        assert_int_equal(count_after(&stage, 1), 0);
        stage_close(&stage);
    }
}

TEST(a_tree_that_multiplies_without_end_is_held_by_the_budget) {
    ct_element_def levels[CT_MAX_ELEMENT_DEPTH];
    ct_random random = ct_random_seed(1, 0);
    for (int round = 0; round < 60; round++) {
        const float gaps[] = {0, 0.001f, 1, 1}, lives[] = {1, 3, 100, 1e6f};
        const int depth = 2 + round / 2;
        for (int i = 0; i < depth; i++) {
            const int count = i > 0 && ct_random_below(&random, 4) == 0 ? 1 : CT_ENDLESS;
            const float gap = gaps[ct_random_below(&random, 4)];
            levels[i] = counted(count, gap, lives[ct_random_below(&random, 4)]);
            levels[i].ageless = ct_random_below(&random, 4) == 0;
            levels[i].children = levels + i + 1, levels[i].child_count = i + 1 < depth;
        }
        effect_stage stage = stage_ticking(levels, &(ct_world_def){.capacity.particles = 2000});
        for (int second = 0; second < 12; second++) {
            if (count_after(&stage, 10) > 3000)
                fail_msg("round %d: %d", round, stage_particles(&stage));
        }
        assert_true(depth < 8 || ct_world_get_stats(stage.world).shed_particles > 0);
        stage_close(&stage);
    }
}

TEST(births_keep_their_rate_after_an_hour) {
    const ct_element_def element = counted(CT_ENDLESS, 0.05f, 9);
    effect_stage stage = stage_ticking(&element, NULL);
    stage_run(&stage, 240, 15000);
    assert_near(count_after(&stage, 10), 200, 5);
    stage_close(&stage);
}

TEST(an_effect_with_a_seed_plays_alike_in_one_world_but_not_in_the_next) {
    ct_element_def element = counted(1, 0, 600);
    element.size = ct_between(1, 9);
    ct_effect_def def = effect_of(&element, 1);
    def.seed = 5;
    float sizes[2];
    for (int i = 0; i < 2; i++) {
        effect_stage stage = stage_effect(&def, &(ct_world_def){.seed = (uint64_t)i});
        stage_add(&stage, (ct_instance_def){0});
        const ct_quad *quads = stage_run(&stage, 1, 10)->quads;
        assert_near(sizes[i] = quad_size(quads), quad_size(quads + 1), 0);
        stage_close(&stage);
    }
    assert_true(sizes[0] != sizes[1]);
}

RUN_TESTS(cmocka_unit_test(a_particle_shows_at_both_ends_of_a_whole_life),
          cmocka_unit_test(
              ageless_children_of_an_endless_stream_are_all_born_until_a_minutes_worth_pile_up),
          cmocka_unit_test(gaps_add_up_in_single_precision_from_a_wait_that_may_be_negative),
          cmocka_unit_test(it_is_drawn_between_ticks_and_born_along_the_way_at_any_step_rate),
          cmocka_unit_test(a_jump_leaves_no_births_along_its_way),
          cmocka_unit_test(without_ticks_births_by_count_are_spread_over_the_step),
          cmocka_unit_test(a_trigger_holds_for_one_tick_even_if_that_is_some_steps_off),
          cmocka_unit_test(births_start_skip_and_stop_by_their_conditions),
          cmocka_unit_test(a_parent_may_wait_for_its_children_but_not_for_background_ones),
          cmocka_unit_test(one_that_lingers_plays_on_and_its_children_see_it_as_gone),
          cmocka_unit_test(it_can_end_by_its_place_in_the_effect_or_from_it),
          cmocka_unit_test(a_tree_that_multiplies_without_end_is_held_by_the_budget),
          cmocka_unit_test(births_keep_their_rate_after_an_hour),
          cmocka_unit_test(an_effect_with_a_seed_plays_alike_in_one_world_but_not_in_the_next))
