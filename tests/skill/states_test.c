/* The state table: each step, the first rule that fits a shot decides what it does. */
#include "base/definition.h"
#include "support/firing_range.h"

static const ct_vec3 ahead = {0, 0, 10};

static ct_skill_def delayed_by(int interval_ms) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.cluster.interval_ms = interval_ms;
    return def;
}

/* Fires a shot that hits at 510 ms, and steps to then. */
static void hit_with(const ct_effect *effect, bool follow) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.hit.effect.effect = effect;
    def.hit.follow = follow;
    range_fire(&def, ct_vec3_of(10, 0, 0));
    range_step(30, 17);
    assert_int_equal(range_shot(1).state, CT_SHOT_HIT);
}

static void assert_finished(double time_ms, ct_cause cause) {
    assert_near(range_event(CT_EVENT_FINISHED, 0)->time_ms, time_ms, 0);
    assert_int_equal(range_event(CT_EVENT_FINISHED, 0)->event.cause, cause);
}

TEST(a_finished_shot_is_gone_and_reports_nothing_more) {
    hit_with(NULL, false);
    range_step(30, 100);
    assert_int_equal(range_count(CT_EVENT_FINISHED), 1);
    ct_shot_info info;
    assert_false(ct_shot_get_info(range.world, range_event(CT_EVENT_HIT, 0)->event.shot, &info));
    assert_int_equal(ct_world_get_stats(range.world).shots, 0);
}

TEST(a_hit_with_no_effect_finishes_on_the_next_step) {
    hit_with(NULL, false);
    range_finish(30);
    assert_finished(540, CT_CAUSE_NONE);
}

TEST(a_hit_finishes_on_the_step_after_its_effect_stops_however_long_that_is) {
    hit_with(range_effect(6000, 1), false);
    range_finish(100);
    assert_finished(510 + 6000 + 100, CT_CAUSE_NONE);
}

TEST(a_hit_is_cut_when_its_destination_goes) {
    const ct_effect *burst = range_effect(1000, 1);
    hit_with(burst, false);
    assert_int_equal(range_showing(burst, NULL), 1);
    ct_actor_destroy(range.world, range.target);
    range_step(30, 1);
    assert_finished(540, CT_CAUSE_DESTINATION_GONE);
    assert_int_equal(range_showing(burst, NULL), 0);
}

TEST(an_endless_hit_effect_is_cut_after_five_seconds_of_its_own_clock) {
    for (int speed = 1; speed <= 2; speed++) {
        const ct_effect *glow = range_effect(CT_ENDLESS, (float)speed);
        hit_with(glow, false);
        range_finish(100);
        assert_finished(510 + 5000.0 / speed + 200, CT_CAUSE_TIMEOUT);
        assert_int_equal(ct_world_get_stats(range.world).instances, 0);
    }
}

TEST(a_hit_effect_faces_away_from_the_source_and_stays) {
    const ct_effect *burst = range_effect(1000, 1);
    hit_with(burst, false);
    range_move(range.target, ahead);
    range_step(30, 1);
    ct_handover shown;
    range_showing(burst, &shown);
    assert_vec3(shown.transform.origin, 10, 0, 0, 1e-5);
    assert_vec3(shown.transform.z, 1, 0, 0, 1e-5);
}

TEST(a_hit_effect_that_follows_moves_with_the_target_on_world_axes) {
    const ct_effect *burst = range_effect(1000, 1);
    hit_with(burst, true);
    ct_handover shown;
    range_showing(burst, &shown);
    assert_vec3(shown.transform.z, 1, 0, 0, 1e-5);
    range_move(range.target, ahead);
    range_step(30, 1);
    range_showing(burst, &shown);
    assert_vec3_near(shown.transform.origin, ahead, 1e-5);
    assert_vec3(shown.transform.z, 0, 0, 1, 1e-5);
}

TEST(losing_the_destination_finishes_a_shot_without_a_hit_even_at_its_timeout) {
    for (int waits = 0; waits <= 1; waits++) {
        ct_skill_def def = delayed_by(500 * waits);
        range_fire(&def, ahead);
        ct_actor_destroy(range.world, range.target);
        range_step(2000, 1);
        assert_finished(2000, CT_CAUSE_DESTINATION_GONE);
        assert_int_equal(range_count(CT_EVENT_HIT), 0);
    }
}

TEST(the_timeout_comes_only_past_the_flight_time_and_before_moving) {
    ct_skill_def def = range_skill(CT_MOTION_METEORIC);
    range_fire(&def, ahead);
    range_step(500, 2);
    assert_int_equal(range_shot(1).state, CT_SHOT_FLYING);
    range_step(500, 1);
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_TIMEOUT);
}

TEST(a_shot_that_waits_past_its_flight_time_hits_without_flying) {
    ct_skill_def def = delayed_by(1500);
    range_fire(&def, ahead);
    ct_actor_destroy(range.world, range.caster);
    range_finish(100);
    assert_int_equal(range_count(CT_EVENT_FLYING), 0);
    assert_near(range_event(CT_EVENT_HIT, 0)->time_ms, 1100, 0);
}

TEST(a_shot_waits_out_its_delay_and_launches_from_the_present_source_without_moving) {
    ct_skill_def def = delayed_by(300);
    range_fire(&def, ahead);
    range_step(100, 2);
    assert_int_equal(range_shot(1).state, CT_SHOT_WAIT);
    range_move(range.caster, ct_vec3_of(1, 2, 3));
    range_step(100, 1);
    assert_vec3(range_event(CT_EVENT_FLYING, 0)->event.position, 1, 2, 3, 0);
    assert_int_equal(range_count(CT_EVENT_MOVE), 0);
}

TEST(a_missing_source_matters_only_at_the_launch) {
    ct_skill_def def = delayed_by(300);
    range_fire(&def, ahead);
    ct_actor_destroy(range.world, range.caster);
    range_finish(100);
    assert_finished(300, CT_CAUSE_SOURCE_GONE);

    range_fire(&def, ahead);
    ct_actor_destroy(range.world, range.caster);
    range_step(100, 2);
    ct_actor_create(range.world, &(ct_actor_def){.game_id = 1, .position = {4, 0, 0}});
    range_step(100, 1);
    assert_vec3(range_event(CT_EVENT_FLYING, 0)->event.position, 4, 0, 0, 0);
}

TEST(a_shot_outlives_its_source_and_then_hits_on_world_axes) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    range_open(&def, ct_vec3_of(10, 0, 0));
    range_move(range.caster, ct_vec3_of(1, 0, 0));
    range_cast((ct_cast_def){0});
    range_step(30, 1);
    ct_actor_destroy(range.world, range.caster);
    range_step(30, 1);
    assert_vec3(range_shot(1).source, 1, 0, 0, 0);
    range_finish(30);
    assert_vec3(range_event(CT_EVENT_HIT, 0)->event.direction, 0, 0, 1, 0);
}

TEST(a_target_that_comes_back_under_its_id_between_steps_is_still_hit) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    range_fire(&def, ahead);
    range_step(30, 3);
    ct_actor_destroy(range.world, range.target);
    ct_actor_create(range.world, &(ct_actor_def){.game_id = 2, .position = {3, 0, 8}});
    range_finish(30);
    assert_vec3(range_event(CT_EVENT_HIT, 0)->event.position, 3, 0, 8, 0);
}

TEST(a_new_actor_in_a_dead_targets_slot_is_not_hit) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    range_open(&def, ahead);
    ct_actor victim = range_add_actor(ahead);
    range_cast((ct_cast_def){.target = victim});
    range_step(30, 3);
    ct_actor_destroy(range.world, victim);
    range_add_actor(ahead);
    range_finish(30);
    assert_int_equal(range_count(CT_EVENT_HIT), 0);
}

TEST(the_fly_effect_rides_the_shot_and_vanishes_at_the_hit) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
    def.fly.scale = 2;
    range_fire(&def, ct_vec3_of(10, 0, 0));
    range_step(30, 8);
    ct_handover shown;
    assert_int_equal(range_showing(def.fly.effect.effect, &shown), 1);
    assert_vec3(shown.transform.origin, 4.8f, 0, 0, 1e-5);
    assert_vec3(shown.transform.z, 2, 0, 0, 1e-5);
    assert_near(shown.age_ms, 240, 1e-3);
    range_step(30, 9);
    assert_int_equal(range_showing(def.fly.effect.effect, NULL), 0);
}

TEST(a_fading_fly_effect_stays_where_it_was_for_a_second) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
    def.fly.fade_out = true;
    range_fire(&def, ahead);
    range_step(30, 17);
    range_step(10, 47);
    ct_handover shown;
    assert_int_equal(range_showing(def.fly.effect.effect, &shown), 1);
    assert_vec3(shown.transform.origin, 0, 0, 9.6f, 1e-4);
    assert_near(shown.color.a, 130, 8);
    range_step(10, 55);
    assert_int_equal(ct_world_get_stats(range.world).instances, 0);
}

TEST(the_gameplay_hash_sees_of_effects_only_how_long_a_hit_lasts) {
    const ct_effect *flies[] = {range_effect(CT_ENDLESS, 1), NULL, NULL};
    const ct_effect *hits[] = {range_effect(500, 1), range_effect(1000, 2), range_effect(900, 1)};
    uint64_t flying[3], hit[3], content[3];
    for (int i = 0; i < 3; i++) {
        ct_skill_def def = range_skill(CT_MOTION_LINEAR);
        def.fly.effect.effect = flies[i];
        def.hit.effect.effect = hits[i];
        range_fire(&def, ahead);
        range_step(30, 10);
        content[i] = ct_definition_hash(range.skill);
        flying[i] = ct_world_gameplay_hash(range.world);
        range_step(30, 10);
        hit[i] = ct_world_gameplay_hash(range.world);
    }
    assert_true(flying[0] == flying[1] && flying[0] == flying[2]);
    assert_true(hit[0] == hit[1] && hit[0] != hit[2]);
    /* Snapshots name skills by their content, and must still tell these apart. */
    assert_true(content[0] != content[1] && content[1] != content[2]);
}

TEST(a_fly_effect_that_ends_does_not_end_its_shot) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.effect.effect = range_effect(50, 1);
    range_fire(&def, ahead);
    range_finish(30);
    assert_near(range_event(CT_EVENT_HIT, 0)->time_ms, 510, 0);
}

TEST(with_no_flight_time_a_shot_flies_for_one_frame) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.flight_ms = 0;
    range_fire(&def, ahead);
    range_step(0, 2);
    assert_int_equal(range_shot(1).state, CT_SHOT_FLYING);
    range_step(0.5, 1);
    assert_int_equal(range_shot(1).state, CT_SHOT_HIT);
}

TEST(an_effect_on_a_reversed_target_turns_with_it) {
    for (int reversed = 0; reversed <= 1; reversed++) {
        ct_skill_def def = range_skill(CT_MOTION_ON_TARGET);
        def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
        def.target_mode = reversed ? CT_MODE_CASTER_SELF : CT_MODE_TARGET_SELF;
        range_fire(&def, ahead);
        ct_quat east = ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2);
        ct_actor_move(range.world, reversed ? range.caster : range.target, ahead, east);
        range_step(30, 1);
        ct_handover shown;
        range_showing(def.fly.effect.effect, &shown);
        assert_vec3(shown.transform.z, (float)reversed, 0, (float)!reversed, 1e-5);
    }
}

TEST(a_link_keeps_its_lightning_on_both_ends_as_they_move) {
    ct_element_def arc = ct_element_default();
    arc.life_ms = ct_constant(CT_ENDLESS);
    arc.renderer = ct_renderer_default(CT_RENDERER_LIGHTNING);
    arc.renderer.lightning.host_start = arc.renderer.lightning.host_end = true;
    ct_effect_def effect = ct_effect_default();
    effect.elements = &arc;
    effect.element_count = 1;
    ct_skill_def def = range_skill(CT_MOTION_LINK);
    def.fly.effect.effect = ct_effect_create(&effect, NULL, NULL);
    range_fire(&def, ahead);
    ct_effect_release(def.fly.effect.effect);
    range_move(range.caster, ct_vec3_of(-7, 0, 10));
    range_move(range.target, ct_vec3_of(9, 0, 10));
    range_step(30, 1);

    const ct_draw_list *list = ct_world_draw_list(range.world);
    float left = INFINITY, right = -INFINITY;
    for (int i = 0; i < list->vertex_count; i++) {
        left = ct_min(left, list->vertices[i].position.x);
        right = ct_max(right, list->vertices[i].position.x);
    }
    assert_near(left, -7, 0.3);
    assert_near(right, 9, 0.3);
}

TEST(a_shot_stopped_at_a_wall_hits_there_whatever_becomes_of_its_target) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.hit.effect.effect = range_effect(600, 1);
    def.hit.follow = true;
    range_fire(&def, ahead);
    range_step(30, 3);
    ct_shot shot = range_event(CT_EVENT_FLYING, 0)->event.shot;
    ct_shot_end_at(range.world, shot, ct_vec3_of(0, NAN, 2));
    ct_shot_end_at(range.world, shot, ct_vec3_of(0, 1, 2));
    ct_shot_end_at(range.world, shot, ahead);
    ct_actor_destroy(range.world, range.target);
    range_step(30, 5);
    assert_int_equal(range_count(CT_EVENT_HIT), 1);
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_STOPPED);
    ct_handover shown;
    assert_int_equal(range_showing(def.hit.effect.effect, &shown), 1);
    assert_vec3(shown.transform.origin, 0, 1, 2, 0);
}

RUN_TESTS(
    cmocka_unit_test(a_finished_shot_is_gone_and_reports_nothing_more),
    cmocka_unit_test(a_hit_with_no_effect_finishes_on_the_next_step),
    cmocka_unit_test(a_hit_finishes_on_the_step_after_its_effect_stops_however_long_that_is),
    cmocka_unit_test(a_hit_is_cut_when_its_destination_goes),
    cmocka_unit_test(an_endless_hit_effect_is_cut_after_five_seconds_of_its_own_clock),
    cmocka_unit_test(a_hit_effect_faces_away_from_the_source_and_stays),
    cmocka_unit_test(a_hit_effect_that_follows_moves_with_the_target_on_world_axes),
    cmocka_unit_test(losing_the_destination_finishes_a_shot_without_a_hit_even_at_its_timeout),
    cmocka_unit_test(the_timeout_comes_only_past_the_flight_time_and_before_moving),
    cmocka_unit_test(a_shot_that_waits_past_its_flight_time_hits_without_flying),
    cmocka_unit_test(
        a_shot_waits_out_its_delay_and_launches_from_the_present_source_without_moving),
    cmocka_unit_test(a_missing_source_matters_only_at_the_launch),
    cmocka_unit_test(a_shot_outlives_its_source_and_then_hits_on_world_axes),
    cmocka_unit_test(a_target_that_comes_back_under_its_id_between_steps_is_still_hit),
    cmocka_unit_test(a_new_actor_in_a_dead_targets_slot_is_not_hit),
    cmocka_unit_test(the_fly_effect_rides_the_shot_and_vanishes_at_the_hit),
    cmocka_unit_test(a_fading_fly_effect_stays_where_it_was_for_a_second),
    cmocka_unit_test(the_gameplay_hash_sees_of_effects_only_how_long_a_hit_lasts),
    cmocka_unit_test(a_fly_effect_that_ends_does_not_end_its_shot),
    cmocka_unit_test(with_no_flight_time_a_shot_flies_for_one_frame),
    cmocka_unit_test(an_effect_on_a_reversed_target_turns_with_it),
    cmocka_unit_test(a_link_keeps_its_lightning_on_both_ends_as_they_move),
    cmocka_unit_test(a_shot_stopped_at_a_wall_hits_there_whatever_becomes_of_its_target))
