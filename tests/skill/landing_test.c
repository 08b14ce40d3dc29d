/* What a targeted skill can ask for: damage as its shot lands, an exact speed, a muzzle that moves.
 */
#include "support/firing_range.h"

static ct_skill_def on_hit(void) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.motion.speed = 5;
    def.motion.exact_speed = def.damage_on_hit = true;
    return def;
}

TEST(each_target_takes_its_damage_when_its_own_last_shot_lands_at_the_exact_speed) {
    ct_skill_def def = on_hit();
    def.cluster = (ct_cluster_def){2, .interval_ms = 100};
    range_open(&def, ct_vec3_of(0, 0, 20));
    const ct_target targets[] = {{range.target, .damage = 3}, {.position = {0, 0, 5}, .damage = 4}};
    const ct_cast_def cast = {range.skill, range.caster, .point = &(ct_vec3){1, 0, 0},
                              .targets = targets, .target_count = 2};
    ct_prediction told[6];
    assert_int_equal(ct_cast_predict(range.world, &cast, 10, told, 6, NULL), 6);
    range_cast(cast);
    range_finish(10);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 2);
    assert_near(range_event(CT_EVENT_DAMAGE, 0)->time_ms, 10 + 100 + 1000, 10);
    assert_near(range_event(CT_EVENT_DAMAGE, 0)->event.damage, 4, 0);
    assert_near(range_event(CT_EVENT_DAMAGE, 1)->time_ms, 10 + 100 + 4000, 10);
    assert_int_equal(range_event(CT_EVENT_DAMAGE, 1)->event.target.id, range.target.id);
    assert_int_equal(range_event(CT_EVENT_HIT, 5)->event.cause, CT_CAUSE_ARRIVAL);
    assert_near(told[1].damage_ms, range_event(CT_EVENT_DAMAGE, 1)->time_ms, 0);
    assert_near(told[0].damage_ms + told[5].damage_ms, -2, 0);
}

TEST(a_shot_that_never_lands_does_no_damage) {
    const ct_skill_def def = on_hit();
    range_fire(&def, ct_vec3_of(0, 0, 20));
    ct_shot_end_at(range.world, range_event(CT_EVENT_WAIT, 0)->event.shot, ct_vec3_of(0, 0, 1));
    range_cast((ct_cast_def){.wait_for_signal = true});
    range_step(100, 40);
    ct_actor_destroy(range.world, range.target);
    range_finish(100);
    assert_int_equal(range_count(CT_EVENT_FIRE), 2);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 0);
}

TEST(a_waiting_attack_can_be_released_or_interrupted) {
    const ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    range_open(&def, ct_vec3_of(0, 0, 5));
    ct_attack_interrupt(range.world, range_cast((ct_cast_def){.wait_for_signal = true}));
    const ct_attack second = range_cast((ct_cast_def){.wait_for_signal = true});
    ct_attack_release(range.world, second);
    range_step(10, 1);
    ct_attack_interrupt(range.world, second); /* too late */
    range_finish(10);
    assert_int_equal(range_event(CT_EVENT_ATTACK_END, 0)->event.cause, CT_CAUSE_INTERRUPTED);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 1);
}

TEST(the_muzzle_of_a_link_follows_the_hand_unless_the_skill_is_imported) {
    ct_skill_def def = range_skill(CT_MOTION_LINK);
    def.fly.effect.effect = range_effect(-1, 1);
    for (int imported = 0; imported < 2; imported++) {
        def.stepwise_motion = imported;
        range_fire(&def, ct_vec3_of(0, 0, 5));
        range_move(range.caster, ct_vec3_of(2, 0, 0));
        range_step(10, 1);
        ct_handover shown;
        assert_int_equal(range_showing(def.fly.effect.effect, &shown), 1);
        assert_vec3(shown.transform.origin, imported ? 0 : 2, 0, 0, 1e-6);
    }
}

RUN_TESTS(
    cmocka_unit_test(each_target_takes_its_damage_when_its_own_last_shot_lands_at_the_exact_speed),
    cmocka_unit_test(a_shot_that_never_lands_does_no_damage),
    cmocka_unit_test(a_waiting_attack_can_be_released_or_interrupted),
    cmocka_unit_test(the_muzzle_of_a_link_follows_the_hand_unless_the_skill_is_imported))
