/* The particle budget, and the memory that goes with it. */
#include "support/counting_allocator.h"
#include "support/sparks.h"

TEST(the_budget_thins_the_least_important_first_and_counts_it) {
    ct_element_def element = stream_of(1000, 1000);
    ct_effect_def def = effect_of(&element, 1);
    effect_stage stage = stage_effect(&def, &(ct_world_def){.capacity.particles = 1503});
    stage_add(&stage, (ct_instance_def){.position.x = 1, .importance = 1});
    stage_add(&stage, (ct_instance_def){.position.x = 2, .importance = -1});
    ct_world_step(stage.world, 0);
    const ct_draw_list *list = stage_run(&stage, 120, 1000.0 / 60);
    int counts[3] = {0};
    for (int i = 0; i < list->quad_count; i++) counts[(int)(list->quads[i].center.x + 0.5f)]++;
    assert_near(counts[1], 1000, 2);
    assert_near(counts[0], 500, 2);
    assert_int_equal(counts[2], 0);
    assert_near((double)ct_world_get_stats(stage.world).shed_particles, 2 * 1500, 4);
    stage_close(&stage);
}

/* Levels of `counts` particles for each of the level above, of which only the last shows. They are
 * children, or effects inside effects. A count of 0 is a single. */
static const ct_effect *levels_of(const int *counts, int depth, bool nested) {
    ct_element_def levels[CT_MAX_ELEMENT_DEPTH];
    const ct_effect *inner = NULL;
    for (int i = depth - 1; i >= 0; i--) {
        levels[i] = burst_of(counts[i], 1000);
        if (inner)
            levels[i].renderer =
                ct_renderer_default(nested ? CT_RENDERER_EFFECT : CT_RENDERER_NONE);
        if (inner && nested) levels[i].renderer.effect.nested.effect = inner;
        if (inner && !nested) levels[i].children = &levels[i + 1], levels[i].child_count = 1;
        ct_effect_def def = effect_of(&levels[i], 1);
        const ct_effect *outer = create_effect(&def);
        ct_effect_release(inner);
        inner = outer;
    }
    return inner;
}

typedef struct outcome {
    int quads, particles;
    size_t bytes;
} outcome;

static outcome play(const ct_effect *effect, int instances, int budget) {
    allocation_counts counts = {0};
    ct_world_def def = {.capacity.particles = budget, .allocator = counting_allocator(&counts)};
    effect_stage stage = {ct_world_create(&def, NULL), effect, {0}};
    ct_world_set_view(stage.world, &(ct_view){.position.z = -10});
    for (int i = 0; i < instances; i++) stage_add(&stage, (ct_instance_def){0});
    outcome result = {stage_run(&stage, 3, 16)->quad_count, 0, 0};
    result.particles = stage_particles(&stage), result.bytes = counts.held;
    stage_close(&stage);
    return result;
}

TEST(the_budget_is_applied_once_however_deep_the_particles_lie) {
    const int counts[] = {0, 0, 0, 0, 0, 4000};
    for (int nested = 0; nested < 2; nested++) {
        for (int depth = 1; depth <= COUNT(counts); depth++)
            assert_near(
                play(levels_of(counts + COUNT(counts) - depth, depth, nested), 1, 1000).quads, 1000,
                1);
    }
}

TEST(within_the_budget_nothing_is_thinned) {
    for (int nested = 0; nested < 2; nested++)
        assert_int_equal(play(levels_of((const int[]){5, 6, 7}, 3, nested), 100, 0).quads, 21000);
}

TEST(a_hundred_three_level_effects_fill_the_budget_in_memory_to_match) {
    enum { BUDGET = 50000 };
    for (int nested = 0; nested < 2; nested++) {
        outcome result = play(levels_of((const int[]){50, 50, 50}, 3, nested), 100, BUDGET);
        assert_in_range(result.quads, BUDGET / 2, BUDGET);
        assert_in_range(result.particles, result.quads, BUDGET);
        assert_in_range(result.bytes, 0, 256 * BUDGET);
    }
}

TEST(children_that_would_multiply_past_the_budget_are_thinned_at_once) {
    enum { BUDGET = 20000 };
    const int counts[] = {1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000};
    for (int nested = 0; nested < 2; nested++) {
        for (int depth = 2; depth <= COUNT(counts); depth++) {
            outcome result = play(levels_of(counts, depth, nested), 1, BUDGET);
            assert_in_range(result.particles, BUDGET / 4, BUDGET);
            assert_in_range(result.quads, BUDGET / 4, BUDGET);
            assert_in_range(result.bytes, 0, 256 * BUDGET);
        }
    }
}

TEST(streams_of_streams_and_of_bursts_on_death_stay_within_the_budget) {
    enum { BUDGET = 10000 };
    for (int on_death = 0; on_death < 2; on_death++) {
        ct_element_def leaf = on_death ? burst_of(300, 600) : stream_of(1000, 600),
                       top = carrier_of(&leaf, 200);
        leaf.spawn.on = on_death ? CT_SPAWN_ON_DEATH : CT_SPAWN_ON_BIRTH;
        top.spawn.rate = ct_constant(500);
        ct_effect_def def = effect_of(&top, 1);
        effect_stage stage = stage_effect(&def, &(ct_world_def){.capacity.particles = BUDGET});
        stage_run(&stage, 60, 16);
        for (int step = 0; step < 60; step++)
            assert_in_range(stage_run(&stage, 1, 16)->quad_count, BUDGET / 2, BUDGET);
        stage_close(&stage);
    }
}

TEST(a_steady_tree_allocates_nothing) {
    ct_element_def leaf = stream_of(40, 300), middle = carrier_of(&leaf, 250),
                   top = carrier_of(&middle, 200);
    middle.spawn = (ct_spawn_def){CT_SPAWN_ON_DEATH, ct_constant(3), .total = CT_ENDLESS};
    top.spawn.rate = ct_constant(50);
    allocation_counts counts = {0};
    ct_effect_def def = effect_of(&top, 1);
    effect_stage stage =
        stage_effect(&def, &(ct_world_def){.allocator = counting_allocator(&counts)});
    for (int step = 0; step < 300; step++) stage_run(&stage, 1, 16);
    long made = counts.made;
    for (int step = 0; step < 1000; step++) assert_true(stage_run(&stage, 1, 16)->quad_count > 300);
    assert_int_equal(counts.made, made);
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(the_budget_thins_the_least_important_first_and_counts_it),
          cmocka_unit_test(the_budget_is_applied_once_however_deep_the_particles_lie),
          cmocka_unit_test(within_the_budget_nothing_is_thinned),
          cmocka_unit_test(a_hundred_three_level_effects_fill_the_budget_in_memory_to_match),
          cmocka_unit_test(children_that_would_multiply_past_the_budget_are_thinned_at_once),
          cmocka_unit_test(streams_of_streams_and_of_bursts_on_death_stay_within_the_budget),
          cmocka_unit_test(a_steady_tree_allocates_nothing))
