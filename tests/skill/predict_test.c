#include "support/firing_range.h"

static const ct_vec3 ahead = {0, 0, 10};

static ct_cast_def usual_cast(void) {
    return (ct_cast_def){.skill = range.skill, .caster = range.caster, .target = range.target};
}

TEST(a_prediction_gives_the_times_and_the_place_and_changes_nothing) {
    ct_skill_def def = ct_skill_default();
    range_open(&def, ahead);
    uint64_t hash = ct_world_hash(range.world);
    ct_cast_def cast = usual_cast();
    cast.wait_for_signal = true;
    ct_prediction shot;
    assert_int_equal(ct_cast_predict(range.world, &cast, 30, &shot, 1, NULL), 1);
    assert_near(shot.launch_ms, 210, 0);
    assert_near(shot.hit_ms, 210 + 510, 0);
    assert_near(shot.damage_ms, 210 + 510, 0);
    assert_vec3_near(shot.position, ahead, 0);
    assert_int_equal(shot.cause, CT_CAUSE_ARRIVAL);
    assert_true(ct_world_hash(range.world) == hash);
    range_step(30, 1);
    assert_int_equal(range.log_count, 0);
}

TEST(every_motion_hits_as_predicted) {
    for (int type = CT_MOTION_LINEAR; type <= CT_MOTION_RANDOM; type++) {
        ct_skill_def def = ct_skill_default();
        def.motion.type = type;
        def.motion.accelerated.acceleration = 30;
        def.cluster = (ct_cluster_def){.count = 4, .interval_ms = 130};
        def.area = (ct_area_def){true, CT_AREA_BOX, {2, 2, 2}};
        range_open_in((ct_world_def){.seed = 5, .right_handed = true}, &def, ct_vec3_of(4, 1, 9));
        ct_cast_def cast = usual_cast();
        ct_prediction shots[4];
        assert_int_equal(ct_cast_predict(range.world, &cast, 1000.0 / 60, shots, 4, NULL), 4);
        range_cast(cast);
        range_finish(1000.0 / 60);
        for (int i = 0; i < 4; i++) {
            const logged_event *hit = range_event(CT_EVENT_HIT, i);
            const ct_prediction *shot = &shots[hit->event.serial - 1];
            assert_near(hit->time_ms, shot->hit_ms, 0.002);
            assert_vec3_near(hit->event.position, shot->position, 0);
            assert_int_equal(hit->event.cause, shot->cause);
        }
    }
}

TEST(a_shot_at_a_missing_target_is_predicted_not_to_hit) {
    ct_skill_def def = ct_skill_default();
    range_open(&def, ahead);
    ct_actor_destroy(range.world, range.target);
    ct_cast_def cast = usual_cast();
    ct_prediction shot;
    assert_int_equal(ct_cast_predict(range.world, &cast, 30, &shot, 1, NULL), 1);
    assert_true(shot.launch_ms == -1 && shot.hit_ms == -1);
    assert_int_equal(shot.cause, CT_CAUSE_DESTINATION_GONE);
}

TEST(a_prediction_that_could_not_end_soon_is_refused) {
    ct_skill_def def = range_skill(CT_MOTION_LINK);
    def.flight_ms = 3000000;
    range_open(&def, ahead);
    ct_cast_def cast = usual_cast();
    ct_error error = {0};
    assert_int_equal(ct_cast_predict(range.world, &cast, 0, NULL, 0, &error), -1);
    assert_contains(error.message, "step_ms");
    assert_int_equal(ct_cast_predict(range.world, &cast, 1, NULL, 0, &error), -1);
    assert_int_equal(error.code, CT_ERROR_LIMIT);
}

TEST(a_primary_that_the_list_leaves_out_is_shot_at_and_takes_no_damage) {
    ct_skill_def def = ct_skill_default();
    range_open(&def, ahead);
    ct_cast_def cast = {range.skill, range.caster, .point = &ahead,
                        .targets = &(ct_target){.actor = range.target}, .target_count = 1};
    ct_prediction shots[2];
    assert_int_equal(ct_cast_predict(range.world, &cast, 30, shots, 0, NULL), 2);
    assert_int_equal(ct_cast_predict(range.world, &cast, 30, shots, 2, NULL), 2);
    assert_true(shots[0].damage_ms > 0 && shots[1].damage_ms == -1 && shots[1].hit_ms > 0);
    assert_int_equal(ct_cast_predict(range.world, &cast, 0.001, shots, 2, NULL), -1);
    cast.skill = NULL;
    assert_int_equal(ct_cast_predict(range.world, &cast, 30, shots, 2, NULL), 0);
}

RUN_TESTS(cmocka_unit_test(a_prediction_gives_the_times_and_the_place_and_changes_nothing),
          cmocka_unit_test(every_motion_hits_as_predicted),
          cmocka_unit_test(a_shot_at_a_missing_target_is_predicted_not_to_hit),
          cmocka_unit_test(a_prediction_that_could_not_end_soon_is_refused),
          cmocka_unit_test(a_primary_that_the_list_leaves_out_is_shot_at_and_takes_no_damage))
