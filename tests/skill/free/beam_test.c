#include "skill/free/shooting.h"

TEST(a_beam_ticks_on_the_first_thing_in_its_way_until_it_is_released) {
    const ct_skill_def def = channelled(CT_SHOT_BEAM);
    planes wall = wall_at(15);
    open_walled(&def, &wall);
    const ct_actor behind = stand_at(0, 10), front = stand_at(0, 5);
    const ct_attack attack = shoot();
    range_step(50, 9);
    assert_int_equal(damage_count(front), 5);
    assert_near(nth(CT_EVENT_DAMAGE, 4)->time_ms, 400, 1e-9);
    assert_vec3(range_shot(1).destination, 0, 1, 4.4f, 1e-4);
    ct_actor_destroy(range.world, front);
    range_step(50, 2);
    assert_int_equal(damage_count(behind), 1);
    ct_actor_set_hittable(range.world, behind, false);
    range_step(50, 2);
    assert_int_equal(nth(CT_EVENT_HIT, 6)->cause, CT_CAUSE_LEVEL);
    assert_vec3(nth(CT_EVENT_HIT, 6)->position, 0, 1, 15, 1e-4);
    ct_attack_release(range.world, attack);
    range_step(500, 1);
    assert_int_equal(range_count(CT_EVENT_HIT), 7);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_RELEASED);
    assert_false(ct_attack_exists(range.world, attack));
}

TEST(a_beam_and_its_effect_follow_the_hand_and_the_aim) {
    ct_skill_def def = channelled(CT_SHOT_BEAM);
    def.fly.effect.effect = range_effect(-1, 1);
    open_with(&def);
    const ct_attack attack = shoot();
    range_step(10, 1);
    range_move(range.caster, ct_vec3_of(1, 0, 0));
    ct_attack_set_aim(range.world, attack, ct_vec3_of(4, 1, 4));
    range_step(10, 1);
    ct_attack_set_aim(range.world, attack, ct_vec3_of(NAN, 0, 0));
    range_step(10, 1);
    ct_attack_set_aim(range.world, attack, ct_vec3_of(1, 1, 0)); /* the hand itself */
    range_step(10, 1);
    ct_handover shown;
    assert_int_equal(range_showing(def.fly.effect.effect, &shown), 1);
    assert_vec3(shown.transform.origin, 1, 1, 0, 1e-5);
    assert_vec3(range_shot(1).destination, 13, 1, 16, 1e-4);
}

TEST(a_beam_with_no_life_hits_once_through_as_many_as_it_pierces) {
    ct_skill_def def = free_skill(CT_SHOT_BEAM);
    def.shot.pierce = 1;
    open_with(&def);
    const ct_actor third = stand_at(0, 9), second = stand_at(0, 6), first = stand_at(0, 3);
    const ct_attack attack = shoot();
    range_step(0, 1);
    assert_int_equal(nth(CT_EVENT_DAMAGE, 0)->target.id, first.id);
    assert_int_equal(nth(CT_EVENT_DAMAGE, 1)->target.id, second.id);
    assert_int_equal(damage_count(third), 0);
    assert_false(ct_attack_exists(range.world, attack));
}

RUN_TESTS(cmocka_unit_test(a_beam_ticks_on_the_first_thing_in_its_way_until_it_is_released),
          cmocka_unit_test(a_beam_and_its_effect_follow_the_hand_and_the_aim),
          cmocka_unit_test(a_beam_with_no_life_hits_once_through_as_many_as_it_pierces))
