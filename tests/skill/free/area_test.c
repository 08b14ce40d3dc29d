#include "skill/free/shooting.h"

TEST(a_cloud_ticks_on_whoever_is_inside_at_the_time) {
    ct_skill_def def = free_skill(CT_SHOT_AREA);
    def.shot.center = CT_CENTER_GROUND;
    def.shot.life_ms = 2000;
    def.shot.tick_ms = 500;
    def.shot.range = 8;
    open_with(&def);
    const ct_actor inside = stand_at(2.4f, 8), outside = stand_at(-2.5f, 8),
                   walker = stand_at(0, 0.5f);
    shoot_as((ct_cast_def){.aim = &(ct_vec3){0, 1, 30}});
    range_move(walker,
               ct_vec3_of(0, 0, 20.5f)); /* at 5.5 m, 10.5 m and 15.5 m on the later ticks */
    range_step(2000, 1);
    assert_int_equal(damage_count(inside), 4);
    assert_int_equal(damage_count(outside) + damage_count(walker), 0);
    assert_near(nth(CT_EVENT_FINISHED, 0)->time_ms, 2000, 0);
    assert_vec3(nth(CT_EVENT_FINISHED, 0)->position, 0, 0, 8, 1e-5);
}

TEST(an_area_without_ticks_hits_each_actor_once_as_it_enters) {
    ct_skill_def def = free_skill(CT_SHOT_AREA);
    def.shot.life_ms = 1000;
    open_with(&def);
    const ct_actor inside = stand_at(1, 0), runner = stand_at(0, -10);
    shoot();
    range_move(runner, ct_vec3_of(0, 0, 10));
    range_step(200, 1);
    range_move(runner, ct_vec3_of(0, 0, -10));
    range_finish(200);
    assert_int_equal(damage_count(inside), 1);
    assert_int_equal(damage_count(runner), 1);
    assert_near(nth(CT_EVENT_DAMAGE, 1)->time_ms, 75, 1e-3);
}

TEST(a_wall_shields_from_an_area_unless_that_goes_through_walls) {
    for (int through = 0; through < 2; through++) {
        ct_skill_def def = free_skill(CT_SHOT_AREA);
        def.shot.through_walls = through;
        planes wall = wall_at(1);
        open_walled(&def, &wall);
        const ct_actor shielded = stand_at(0, 2), bare = stand_at(0, -2);
        shoot();
        range_finish(16);
        assert_int_equal(damage_count(bare), 1);
        assert_int_equal(damage_count(shielded), through);
    }
}

TEST(a_slash_hits_those_in_its_cone_once_as_its_edge_reaches_them) {
    ct_skill_def def = free_skill(CT_SHOT_AREA);
    def.shot.center = CT_CENTER_CASTER;
    def.shot.radius = 3;
    def.shot.angle = 2;
    def.shot.life_ms = 200;
    for (def.shot.slash = CT_SLASH_LEFTWARD; def.shot.slash <= CT_SLASH_RIGHTWARD;
         def.shot.slash++) {
        open_with(&def);
        const ct_actor left = stand_at(2 * sinf(-0.5f), 2 * cosf(0.5f)),
                       right = stand_at(2 * sinf(0.5f), 2 * cosf(0.5f));
        stand_at(0, -2);
        stand_at(2 * sinf(1.3f), 2 * cosf(1.3f));
        stand_at(0, 3.6f);
        shoot();
        range_finish(1000);
        assert_int_equal(range_count(CT_EVENT_DAMAGE), 2);
        assert_int_equal(nth(CT_EVENT_DAMAGE, 0)->target.id,
                         def.shot.slash == CT_SLASH_LEFTWARD ? right.id : left.id);
        const double half_width_ms = 100 * asin(0.25);
        assert_near(nth(CT_EVENT_DAMAGE, 0)->time_ms, 50 - half_width_ms + 2, 2);
        assert_near(nth(CT_EVENT_DAMAGE, 1)->time_ms, 150 - half_width_ms + 2, 2);
    }
}

TEST(a_channelled_cone_turns_with_the_aim_and_moves_with_the_caster) {
    ct_skill_def def = channelled(CT_SHOT_AREA);
    def.shot.center = CT_CENTER_CASTER;
    def.shot.angle = 0.5f;
    def.shot.tick_ms = 100;
    open_with(&def);
    const ct_actor ahead = stand_at(0, 2), aside = stand_at(12, 0);
    const ct_attack attack = shoot();
    range_step(50, 1);
    range_move(range.caster, ct_vec3_of(10, 0, 0));
    ct_attack_set_aim(range.world, attack, ct_vec3_of(20, 0, 0));
    range_step(50, 4);
    assert_int_equal(damage_count(ahead), 1);
    assert_int_equal(damage_count(aside), 2);
}

RUN_TESTS(cmocka_unit_test(a_cloud_ticks_on_whoever_is_inside_at_the_time),
          cmocka_unit_test(an_area_without_ticks_hits_each_actor_once_as_it_enters),
          cmocka_unit_test(a_wall_shields_from_an_area_unless_that_goes_through_walls),
          cmocka_unit_test(a_slash_hits_those_in_its_cone_once_as_its_edge_reaches_them),
          cmocka_unit_test(a_channelled_cone_turns_with_the_aim_and_moves_with_the_caster))
