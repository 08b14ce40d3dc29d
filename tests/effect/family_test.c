/* Who lives as long as whom. */
#include "support/sparks.h"

static bool is_playing(const effect_stage *stage) {
    return ct_instance_exists(stage->world, stage->instance);
}

TEST(an_orphan_keeps_its_parents_last_frame_and_the_effect_waits_for_it) {
    ct_element_def leaf = burst_of(0, 1000), middle = carrier_of(&leaf, 200),
                   top = carrier_of(&middle, 100);
    top.speed = ct_constant(10), middle.speed = ct_constant(5);
    EACH_STEP_RATE(hz) {
        effect_stage stage = stage_element(&top);
        assert_vec3(stage_run(&stage, hz * 4 / 5, 1000.0 / hz)->quads->center, 0, 0, 2, 1e-4);
        assert_true(is_playing(&stage));
        stage_run(&stage, 1, 201);
        assert_false(is_playing(&stage));
        stage_close(&stage);
    }
}

TEST(ending_with_the_parent_passes_down_only_as_far_as_it_is_asked) {
    for (int variant = 0; variant < 4; variant++) {
        ct_element_def leaf = burst_of(5, 1000), middle = carrier_of(&leaf, 1000),
                       top = carrier_of(&middle, 100);
        middle.ends_with_parent = variant & 1, leaf.ends_with_parent = variant & 2;
        effect_stage stage = stage_element(&top);
        assert_int_equal(stage_run(&stage, 1, 99)->quad_count, 5);
        assert_int_equal(stage_run(&stage, 1, 2)->quad_count, variant == 3 ? 0 : 5);
        assert_int_equal(is_playing(&stage), variant != 3);
        stage_close(&stage);
    }
}

TEST(one_that_ends_with_its_parent_has_its_children_on_death_at_that_moment) {
    ct_element_def leaf = burst_of(1, 1000), middle = carrier_of(&leaf, CT_ENDLESS),
                   top = carrier_of(&middle, 110);
    leaf.spawn.on = CT_SPAWN_ON_DEATH;
    leaf.speed = ct_constant(1), middle.speed = ct_constant(10);
    middle.ends_with_parent = true;
    EACH_STEP_RATE(hz)
    assert_near(quad_after(&top, hz * 2 / 5, 1000.0 / hz).center.z, 1.1 + 0.29, NUDGE_M);
}

TEST(keyframes_that_end_have_their_children_on_death_at_that_moment) {
    ct_keyframe keys[] = {ct_keyframe_default(), ct_keyframe_default()};
    keys[0].duration_ms = 110, keys[1].position.x = 3;
    ct_module_def keyframes = ct_module_default(CT_MODULE_KEYFRAMES);
    keyframes.keyframes.keys = keys, keyframes.keyframes.key_count = 2;
    ct_element_def leaf = burst_of(1, 1000), top = carrier_of(&leaf, CT_ENDLESS);
    top.modules = &keyframes, top.module_count = 1;
    leaf.spawn.on = CT_SPAWN_ON_DEATH;
    leaf.speed = ct_constant(1);
    EACH_STEP_RATE(hz)
    assert_vec3(quad_after(&top, hz * 2 / 5, 1000.0 / hz).center, 3, 0, 0.29f, NUDGE_M);
}

TEST(an_effect_does_not_wait_for_its_background) {
    ct_element_def elements[] = {stream_of(100, 1000), burst_of(0, 300)};
    elements[0].background = true;
    ct_effect_def def = effect_of(elements, 2);
    effect_stage stage = stage_effect(&def, NULL);
    assert_near(ct_effect_duration_ms(stage.effect), 300, 1e-3);
    assert_int_equal(stage_run(&stage, 1, 295)->quad_count, 30);
    assert_int_equal(stage_run(&stage, 1, 10)->quad_count, 0);
    assert_false(is_playing(&stage));
    assert_int_equal(stage_particles(&stage), 0);
    stage_close(&stage);
}

TEST(in_a_fade_an_element_stops_spawning_plays_on_or_vanishes_with_its_children) {
    const int expected[] = {[CT_FADE_STOP] = 20, [CT_FADE_CONTINUE] = 40, [CT_FADE_VANISH] = 0};
    for (ct_on_fade rule = CT_FADE_STOP; rule <= CT_FADE_VANISH; rule++) {
        ct_element_def halo = burst_of(0, 5000), sparks = stream_of(100, 5000);
        sparks.children = &halo, sparks.child_count = 1;
        sparks.on_fade = rule;
        effect_stage stage = stage_element(&sparks);
        stage_run(&stage, 1, 105);
        ct_instance_fade_out(stage.world, stage.instance, 400, 0);
        const ct_draw_list *list = stage_run(&stage, 2, 50);
        assert_int_equal(list->quad_count, expected[rule]);
        if (list->quad_count > 0) assert_near(list->quads->color.a, 255 * 0.75, 1);
        stage_run(&stage, 1, 301);
        assert_false(is_playing(&stage));
        stage_close(&stage);
    }
}

RUN_TESTS(
    cmocka_unit_test(an_orphan_keeps_its_parents_last_frame_and_the_effect_waits_for_it),
    cmocka_unit_test(ending_with_the_parent_passes_down_only_as_far_as_it_is_asked),
    cmocka_unit_test(one_that_ends_with_its_parent_has_its_children_on_death_at_that_moment),
    cmocka_unit_test(keyframes_that_end_have_their_children_on_death_at_that_moment),
    cmocka_unit_test(an_effect_does_not_wait_for_its_background),
    cmocka_unit_test(in_a_fade_an_element_stops_spawning_plays_on_or_vanishes_with_its_children))
