#include "skill/free/shooting.h"

TEST(a_contact_has_its_time_point_normal_and_actor) {
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    open_with(&def);
    const ct_actor wolf = stand_at(0.36f, 10); /* 0.36, 0.48 and 0.6 make a right angle */
    shoot();
    range_finish(50);
    const ct_event *hit = nth(CT_EVENT_HIT, 0), *damage = nth(CT_EVENT_DAMAGE, 0);
    assert_int_equal(hit->target.id, wolf.id);
    assert_near(hit->time_ms, (10 - 0.48) / 20 * 1000, 0.01);
    assert_vec3(hit->normal, -0.6f, 0, -0.8f, 1e-4);
    assert_vec3(hit->position, 0.06f, 1, 9.6f, 1e-4);
    assert_vec3_near(damage->position, hit->position, 0);
    assert_near(damage->damage, 10, 0);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_CONTACT);
}

TEST(a_target_that_dodges_takes_no_damage_and_the_shot_ends_at_its_range) {
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    open_with(&def);
    const ct_actor wolf = stand_at(0, 10);
    shoot_as((ct_cast_def){.target = wolf, .aim_mode = CT_AIM_LEVEL});
    range_step(100, 2);
    range_move(wolf, ct_vec3_of(5, 0, 10));
    range_finish(100);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 0);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_RANGE);
    assert_vec3(nth(CT_EVENT_FINISHED, 0)->position, 0, 1, 100, 1e-3);
}

TEST(one_that_stands_still_ends_with_its_life) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.speed = 0;
    open_with(&def);
    shoot();
    range_finish(3600000);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_TIMEOUT);
    assert_near(nth(CT_EVENT_FINISHED, 0)->time_ms, 10000, 1e-6);
}

TEST(it_pierces_as_many_as_it_may_in_the_order_met_within_one_step) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.pierce = 2;
    open_with(&def);
    const ct_actor last = stand_at(0, 12), third = stand_at(0, 9), first = stand_at(0, 3),
                   second = stand_at(0, 6);
    shoot();
    range_finish(1000);
    assert_int_equal(nth(CT_EVENT_DAMAGE, 0)->target.id, first.id);
    assert_int_equal(nth(CT_EVENT_DAMAGE, 1)->target.id, second.id);
    assert_int_equal(nth(CT_EVENT_DAMAGE, 2)->target.id, third.id);
    assert_int_equal(damage_count(last), 0);
}

TEST(no_speed_tunnels_through_an_actor_a_wall_or_the_ground) {
    for (int power = 1; power <= 6; power++) {
        ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
        def.shot.speed = ct_pow(10, (float)power) * 0.999f;
        def.shot.radius = 0;
        def.shot.range = 10000;
        def.shot.pierce = CT_ENDLESS;
        planes wall = wall_at(60);
        open_walled(&def, &wall);
        ct_actor_create(range.world, &(ct_actor_def){.position = {0, 1, 50},
                                                     .bounds = {{-0.01f, -0.01f, -0.01f},
                                                                {0.01f, 0.01f, 0.01f}}});
        shoot();
        range_finish(1000.0 / 15);
        assert_int_equal(range_count(CT_EVENT_DAMAGE), 1);
        assert_vec3(nth(CT_EVENT_HIT, 1)->position, 0, 1, 60, 2e-3);
        shoot_as((ct_cast_def){.aim = &(ct_vec3){0, 0, -30}});
        range_finish(1000.0 / 15);
        assert_vec3(nth(CT_EVENT_HIT, 2)->position, 0, 0, -30, 2e-3);
    }
}

TEST(an_actor_that_crosses_within_one_step_is_hit_unless_it_teleports) {
    for (int teleports = 0; teleports < 2; teleports++) {
        ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
        def.shot.speed = 0;
        open_with(&def);
        const ct_actor wolf = stand_at(-500, 0);
        shoot();
        range_step(10, 1);
        range_move(wolf, ct_vec3_of(500, 0, 0));
        if (teleports) ct_actor_mark_teleport(range.world, wolf);
        range_step(0, 1);
        range_step(10, 1);
        assert_int_equal(damage_count(wolf), !teleports);
    }
}

static float ridge(void *user, ct_vec3 point, ct_vec3 *normal) {
    (void)user;
    (void)normal;
    return ct_max(2 - 2 * fabsf(point.z - 10), 0);
}

TEST(a_ridge_of_the_ground_stops_it_and_no_ground_lets_it_through) {
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    open_in((ct_world_def){.ground.height = ridge}, &def);
    shoot();
    range_finish(1000);
    assert_near(nth(CT_EVENT_FINISHED, 0)->position.z, 9.45, 2e-3);
    open_in((ct_world_def){.ground.height = ridge, .level.no_ground = true}, &def);
    shoot();
    range_finish(1000);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_RANGE);
}

TEST(a_lob_comes_down_on_its_aim_and_bounces_by_its_restitution) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.gravity = 10;
    def.shot.lob = CT_LOB_GROUND;
    def.shot.bounces = 1;
    def.shot.friction = 0.25f;
    open_with(&def);
    shoot_as((ct_cast_def){.aim = &(ct_vec3){0, 7, 10}});
    range_finish(1000.0 / 60);
    /* It leaves 45 degrees above the line to the aim, so it falls 10 m from that line. */
    const double flight_s = sqrt(2), falling = 10 * flight_s - 9.1 / flight_s, hop_s = falling / 10;
    assert_vec3(nth(CT_EVENT_BOUNCE, 0)->position, 0, 0, 10, 2e-3);
    assert_vec3(nth(CT_EVENT_BOUNCE, 0)->normal, 0, 1, 0, 0);
    assert_near(nth(CT_EVENT_BOUNCE, 0)->time_ms, 1000 * flight_s, 0.2);
    assert_near(nth(CT_EVENT_HIT, 0)->position.z, 10 + 0.75 * 10 / flight_s * hop_s, 5e-3);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_LEVEL);
}

TEST(one_with_bounces_to_spare_comes_to_rest_until_its_life_ends) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.gravity = 10;
    def.shot.speed = 1;
    def.shot.bounces = 1000;
    open_with(&def);
    shoot();
    range_finish(20);
    assert_in_range(range_count(CT_EVENT_BOUNCE), 3, 6);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_TIMEOUT);
    assert_near(nth(CT_EVENT_FINISHED, 0)->position.y, 0.1, 2e-3);
}

TEST(a_fan_spreads_evenly_and_a_ring_leaves_no_gap) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.cluster.count = 4;
    for (int is_ring = 0; is_ring < 2; is_ring++) {
        def.shot.spread = is_ring ? 2 * CT_PI : 0.6f;
        open_with(&def);
        shoot();
        range_step(1, 1);
        for (int i = 0; i < 4; i++) {
            const float yaw = is_ring ? (float)i * CT_PI / 2 : 0.2f * (float)i - 0.3f;
            assert_vec3(nth(CT_EVENT_FLYING, i)->direction, sinf(yaw), 0, cosf(yaw), 1e-5);
        }
    }
}

TEST(scatter_fills_its_cone) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.cluster.count = 1000;
    def.shot.scatter = 0.1f;
    open_with(&def);
    shoot();
    range_step(1, 1);
    int inner = 0;
    for (int i = 0; i < 1000; i++) {
        const float off = acosf(nth(CT_EVENT_FLYING, i)->direction.z);
        assert_true(off < 0.1001f);
        inner += off < 0.05f;
    }
    assert_in_range(inner, 200, 300); /* a quarter of the area */
}

TEST(a_seeker_turns_at_its_rate_to_the_nearest_and_then_to_the_next) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.speed = 5;
    def.shot.turn_rate = 2;
    open_with(&def);
    const ct_actor far = stand_at(-14, 3), near = stand_at(12, 0), ally = stand_at(3, 0);
    ct_actor_set_team(range.world, range.caster, 1);
    ct_actor_set_team(range.world, ally, 1);
    shoot();
    range_step(31, 16);
    assert_int_equal(range_shot(1).destination_actor.id, near.id);
    assert_near(atan2f(range_shot(1).direction.x, range_shot(1).direction.z), 2 * 0.496, 1e-3);
    ct_actor_destroy(range.world, near);
    range_finish(31);
    assert_int_equal(damage_count(far), 1);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 1);
}

TEST(a_seeker_reaches_one_who_is_behind_it_or_inside_its_tightest_turn) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.speed = 8;
    def.shot.turn_rate = 4; /* a circle of 2 m, which takes 1.6 s */
    def.shot.life_ms = 2500;
    for (int x = -4; x <= 4; x++) {
        for (int z = -4; z <= 4; z++) {
            open_with(&def);
            const ct_actor foe = stand_at(0.9f * (float)x, 0.9f * (float)z);
            shoot();
            range_finish(20);
            assert_int_equal(damage_count(foe), 1);
        }
    }
}

TEST(a_seeker_prefers_the_target_of_its_cast_until_that_cannot_be_hit) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.turn_rate = 6;
    open_with(&def);
    const ct_actor near = stand_at(8, 8), far = stand_at(0, 25);
    shoot_as((ct_cast_def){.target = far});
    range_step(20, 2);
    assert_int_equal(range_shot(1).destination_actor.id, far.id);
    ct_actor_set_hittable(range.world, far, false);
    range_step(20, 2);
    assert_int_equal(range_shot(1).destination_actor.id, near.id);
}

static ct_skill_def boomerang(void) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.returns = true;
    def.shot.range = 10;
    def.shot.pierce = CT_ENDLESS;
    return def;
}

TEST(a_boomerang_hits_on_both_ways_and_is_caught_by_a_moving_hand_with_one_effect) {
    ct_skill_def def = boomerang();
    def.fly.effect.effect = range_effect(-1, 1);
    open_in((ct_world_def){.report_moves = true}, &def);
    const ct_actor wolf = stand_at(0, 8);
    const ct_attack attack = shoot();
    float hand_z = 0, furthest = 0;
    while (ct_attack_exists(range.world, attack)) {
        range_move(range.caster, ct_vec3_of(0, 0, hand_z -= 0.1f));
        range_step(10, 1);
    }
    for (int i = 0; i < range_count(CT_EVENT_MOVE); i++) {
        furthest = ct_max(furthest, nth(CT_EVENT_MOVE, i)->position.z);
        assert_int_equal(nth(CT_EVENT_MOVE, i)->instance.id, nth(CT_EVENT_FLYING, 0)->instance.id);
    }
    assert_true(nth(CT_EVENT_FLYING, 0)->instance.id != 0);
    assert_near(furthest, 10, 0.01);
    assert_int_equal(damage_count(wolf), 2);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_CAUGHT);
    assert_vec3(nth(CT_EVENT_FINISHED, 0)->position, 0, 1, hand_z, 0.1);
}

TEST(a_boomerang_turns_back_at_a_wall_and_ends_if_its_caster_has_gone) {
    const ct_skill_def def = boomerang();
    planes wall = wall_at(5);
    open_walled(&def, &wall);
    shoot();
    range_step(100, 1);
    ct_actor_destroy(range.world, range.caster);
    range_finish(100);
    assert_vec3(nth(CT_EVENT_BOUNCE, 0)->position, 0, 1, 5, 1e-4);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_SOURCE_GONE);
}

TEST(one_that_is_wedged_ends_and_says_so) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.bounces = 1000;
    def.shot.restitution = 1;
    planes crack = {{{{-0.9999f, 0, -0.01414f}, -0.15f}, {{0.9999f, 0, -0.01414f}, -0.15f}},
                    .count = 2};
    open_walled(&def, &crack);
    shoot();
    range_finish(16);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_WEDGED);
    assert_near(nth(CT_EVENT_FINISHED, 0)->position.z, 0.05 / 0.01414, 0.05);
}

TEST(far_from_the_origin_and_across_a_shift_it_hits_at_the_same_time) {
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    open_with(&def);
    range_move(range.caster, ct_vec3_of(65536, 0, 65536));
    ct_actor_mark_teleport(range.world, range.caster);
    stand_at(65536, 65546);
    shoot();
    range_step(1, 200);
    assert_int_equal(ct_world_shift_origin(range.world, ct_vec3_of(65536, 0, 65536), NULL), CT_OK);
    range_finish(1);
    assert_near(nth(CT_EVENT_HIT, 0)->time_ms, 470, 0.01);
    assert_vec3(nth(CT_EVENT_HIT, 0)->position, 0, 1, 9.5f, 1e-4);
}

TEST(a_right_handed_world_mirrors_the_aim_the_level_and_the_contact) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.pierce = 1;
    planes wall = {{{{-1, 0, 0}, -8}}, .count = 1};
    open_in((ct_world_def){.right_handed = true, .level = {sweep_planes, .user = &wall}}, &def);
    stand_at(4, 0);
    shoot_as((ct_cast_def){.aim = &(ct_vec3){3, 0, 0}, .aim_mode = CT_AIM_DIRECTION});
    range_finish(16);
    assert_vec3(nth(CT_EVENT_HIT, 0)->position, 3.5f, 1, 0, 1e-4);
    assert_vec3(nth(CT_EVENT_HIT, 1)->position, 8, 1, 0, 1e-4);
    assert_vec3(nth(CT_EVENT_HIT, 1)->normal, -1, 0, 0, 0);
}

RUN_TESTS(
    cmocka_unit_test(a_contact_has_its_time_point_normal_and_actor),
    cmocka_unit_test(a_target_that_dodges_takes_no_damage_and_the_shot_ends_at_its_range),
    cmocka_unit_test(one_that_stands_still_ends_with_its_life),
    cmocka_unit_test(it_pierces_as_many_as_it_may_in_the_order_met_within_one_step),
    cmocka_unit_test(no_speed_tunnels_through_an_actor_a_wall_or_the_ground),
    cmocka_unit_test(an_actor_that_crosses_within_one_step_is_hit_unless_it_teleports),
    cmocka_unit_test(a_ridge_of_the_ground_stops_it_and_no_ground_lets_it_through),
    cmocka_unit_test(a_lob_comes_down_on_its_aim_and_bounces_by_its_restitution),
    cmocka_unit_test(one_with_bounces_to_spare_comes_to_rest_until_its_life_ends),
    cmocka_unit_test(a_fan_spreads_evenly_and_a_ring_leaves_no_gap),
    cmocka_unit_test(scatter_fills_its_cone),
    cmocka_unit_test(a_seeker_turns_at_its_rate_to_the_nearest_and_then_to_the_next),
    cmocka_unit_test(a_seeker_reaches_one_who_is_behind_it_or_inside_its_tightest_turn),
    cmocka_unit_test(a_seeker_prefers_the_target_of_its_cast_until_that_cannot_be_hit),
    cmocka_unit_test(a_boomerang_hits_on_both_ways_and_is_caught_by_a_moving_hand_with_one_effect),
    cmocka_unit_test(a_boomerang_turns_back_at_a_wall_and_ends_if_its_caster_has_gone),
    cmocka_unit_test(one_that_is_wedged_ends_and_says_so),
    cmocka_unit_test(far_from_the_origin_and_across_a_shift_it_hits_at_the_same_time),
    cmocka_unit_test(a_right_handed_world_mirrors_the_aim_the_level_and_the_contact))
