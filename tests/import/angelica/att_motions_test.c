/* The four extra motions of an .att, from 0, 0, 0 to 0, 0, 10 at 10 m/s in steps of 100 ms. */
#include "cantrip/angelica.h"
#include "support/firing_range.h"

#include "cantrip/instance.h"

static ct_sgc att_of(ct_motion_type type) {
    ct_sgc sgc = ct_sgc_default();
    sgc.skill = range_skill(type);
    sgc.skill.motion.speed = 10;
    sgc.skill.flight_ms = 5000;
    sgc.skill.hit.last_only = false;
    sgc.angelica.format = CT_SKILL_ATT;
    return sgc;
}

static void fire_over(const ct_sgc *sgc, ct_ground ground) {
    range_open_in((ct_world_def){.ground = ground}, NULL, ct_vec3_of(0, 0, 10));
    range.skill = ct_sgc_skill_create(sgc, NULL, NULL);
    range_cast((ct_cast_def){0});
    range_step(0, 1);
}

static void fire(const ct_sgc *sgc) {
    fire_over(sgc, (ct_ground){0});
}

TEST(a_parabolic_arches_by_the_distance_before_its_move_and_arrives_a_step_after_it_lands) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_PARABOLIC);
    sgc.skill.motion.speed = 12.5f;
    sgc.angelica.att.parabolic =
        (ct_att_parabolic){.init_yaw = 90, .proportional_amplitude = -0.4f, .segments = -2};
    fire(&sgc);
    range_step(100, 3);
    assert_vec3(range_shot(1).position, 2, 0, 3.75f, 1e-4); /* 5 * 0.4 * |sin(pi * 7.5 / 5)| */
    assert_vec3(range_shot(1).direction, 0, 0, 1, 0);
    range_finish(100);
    assert_near(range_event(CT_EVENT_HIT, 0)->time_ms, 900, 0);
}

TEST(a_parabolic_turns_about_its_path_and_a_cluster_spreads_round_it) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_PARABOLIC);
    sgc.skill.cluster.count = 3;
    sgc.angelica.att.parabolic = (ct_att_parabolic){
        .fix_amplitude = 2, .average = 1, .half_average = 1, .angle_speed = 1.0f / 2.4f};
    fire(&sgc);
    range_step(100, 6); /* a quarter of a turn, at the top of the arch */
    assert_vec3(range_shot(1).position, 2, 0, 6, 1e-3);
    assert_vec3(range_shot(2).position, 0, -2, 6, 1e-3);
    assert_vec3(range_shot(3).position, -2, 0, 6, 1e-3);
}

TEST(only_the_first_of_a_cluster_with_no_delay_or_of_each_pair_has_a_hit_effect) {
    for (int way = 0; way < 3; way++) {
        ct_sgc sgc = att_of(way ? CT_ATT_MOTION_PARABOLIC : CT_ATT_MOTION_MISSILE);
        sgc.skill.hit.effect.effect = range_effect(5000, 1);
        sgc.skill.cluster = (ct_cluster_def){4, .interval_ms = way == 1 ? 100 : 0};
        sgc.angelica.att.parabolic = (ct_att_parabolic){.group = way == 2, .group_delay = -301};
        fire(&sgc);
        range_step(100, 4);
        if (way == 2) assert_near(range_shot(3).position.z, 1, 1e-5); /* held until 301 ms */
        range_step(100, 16);
        ct_handover first;
        assert_int_equal(range_showing(sgc.skill.hit.effect.effect, &first), way == 0   ? 1
                                                                             : way == 1 ? 4
                                                                                        : 2);
    }
}

TEST(a_lasting_parabolic_starts_again_with_a_new_effect_until_it_times_out) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_PARABOLIC);
    sgc.skill.motion.speed = 40;
    sgc.skill.fly.effect.effect = range_effect(-1, 1);
    sgc.angelica.att.parabolic.lasting = 1;
    fire(&sgc);
    range_step(100, 2);
    const ct_instance first = range_shot(1).instance;
    range_step(100, 1);
    assert_vec3(range_shot(1).position, 0, 0, 0, 0);
    assert_false(ct_instance_exists(range.world, first));
    assert_true(ct_instance_exists(range.world, range_shot(1).instance));
    range_finish(100);
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_TIMEOUT);
}

TEST(it_stays_for_its_stay_time_is_never_hurried_and_a_lone_shot_has_no_delay) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_PARABOLIC);
    sgc.skill.flight_ms = 500;
    sgc.skill.cluster.interval_ms = 700;
    sgc.angelica.att.stay_ms = 300;
    fire(&sgc);
    range_step(100, 3);
    assert_vec3(range_shot(1).position, 0, 0, 0, 0);
    range_step(100, 5);
    assert_vec3(range_shot(1).position, 0, 0, 5, 1e-4);
    range_step(100, 1);
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_TIMEOUT);
}

TEST(the_impact_comes_at_once_if_either_end_is_gone) {
    for (int source = 0; source < 2; source++) {
        const ct_sgc sgc = att_of(CT_ATT_MOTION_MISSILE);
        fire(&sgc);
        ct_actor_destroy(range.world, source ? range.caster : range.target);
        range_step(100, 1);
        assert_vec3(range_event(CT_EVENT_HIT, 0)->event.position, 0, 0, 10, 0);
        range_finish(100);
    }
}

TEST(a_missile_swings_back_and_out_circles_and_then_homes) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_MISSILE);
    sgc.angelica.att.missile = (ct_att_missile){.curve_ms = 200,
                                                .curve_amplitude = 3,
                                                .curve_stay_ms = 400,
                                                .stay_amplitude = -2,
                                                .stay_angle_speed = 1};
    for (int own = 0; own < 2; own++) {
        sgc.angelica.att.missile.stay_self_rotate = own;
        fire(&sgc);
        range_step(100, 1);
        assert_vec3(range_shot(1).position, 0, 1, -3, 1e-4);
        range_step(100, 2); /* its share is not clamped, and is now 1.5 */
        assert_vec3(range_shot(1).position, 0, 3, 3, 1e-4);
        range_step(100, 1); /* a quarter of a turn */
        assert_vec3(range_shot(1).position, own ? 0 : -2, 0, own ? 2 : 0, 1e-4);
        range_step(100, 3);
        assert_vec3(range_shot(1).position, 0, 2, 0, 1e-4);
        range_step(100, 1);
        const ct_vec3 wanted = ct_vec3_unit(ct_vec3_of(0, -2, 10));
        const ct_vec3 turned = ct_vec3_unit(ct_vec3_of(0, 0.1f * wanted.y, 0.1f * wanted.z + 0.9f));
        assert_vec3(range_shot(1).position, 0, 2 + turned.y * wanted.z, turned.z * wanted.z, 1e-4);
        range_finish(100);
        assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_ARRIVAL);
    }
}

static float plateau(void *user, ct_vec3 point, ct_vec3 *normal) {
    (void)user, (void)point, (void)normal;
    return -2;
}

TEST(a_meteor_falls_to_its_height_over_the_ground_and_arrives_two_steps_after_it_touches) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_METEORIC);
    sgc.angelica.att.meteoric =
        (ct_att_meteoric){.fall_height = -2.5f, .ground_height = 0.5f, .x_offset = 3};
    sgc.skill.motion.speed = 11;
    sgc.skill.fly.effect.path = "any";
    fire_over(&sgc, (ct_ground){.height = plateau});
    assert_vec3(range_shot(1).position, 3, 2.5f, 10, 1e-5);
    assert_vec3(range_shot(1).direction, -0.6f, -0.8f, 0, 1e-5);
    range_step(100, 5);
    assert_near(range_shot(1).position.y, -1.5, 0);
    range_finish(100);
    assert_near(range_event(CT_EVENT_HIT, 0)->time_ms, 700, 0);
}

TEST(a_cluster_of_meteors_lands_in_a_ring_and_may_start_twice_as_far_out) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_METEORIC);
    sgc.skill.cluster.count = 4;
    sgc.angelica.att.meteoric =
        (ct_att_meteoric){.radius = 1.5f, .fix_radius = 1, .innercentric = 1};
    fire(&sgc);
    assert_vec3(range_shot(1).position, 0, 2, 13, 1e-4);
    assert_vec3(range_shot(2).position, 3, 2, 10, 1e-4);
    assert_vec3(range_shot(2).direction, -0.6f, -0.8f, 0, 1e-4);

    sgc.skill.cluster.count = 400;
    sgc.angelica.att.meteoric = (ct_att_meteoric){.x_offset = 1, .z_offset = 4, .random_offset = 1};
    fire(&sgc);
    double sum = 0;
    for (uint32_t i = 1; i <= 400; i++)
        sum += ct_vec3_distance(range_shot(i).position, ct_vec3_of(0, 2, 10));
    assert_near(sum / 400, 2, 0.2);
}

/* As a loader fills it in. */
static void fire_with_dust(ct_sgc sgc, const ct_effect *dust) {
    sgc.angelica.ground_effect = "dust.gfx";
    const ct_skill *bare = ct_sgc_skill_create(&sgc, NULL, NULL);
    ct_skill_def def = *ct_skill_get_def(bare);
    ct_trigger_def ground = def.triggers[0];
    assert_string_equal(ground.effect.path, "dust.gfx");
    ground.effect.effect = dust;
    def.triggers = &ground;
    range_open_in((ct_world_def){0}, &def, ct_vec3_of(0, 0, 10));
    assert_null(ct_skill_warning(range.skill, 0));
    ct_skill_release(bare);
    range_cast((ct_cast_def){0});
    range_step(100, 25);
}

TEST(the_ground_effect_plays_where_a_meteor_lands_and_otherwise_at_the_ground_anchor) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_METEORIC);
    sgc.skill.cluster.count = 2;
    sgc.angelica.att.ground.fallback = CT_FALLBACK_FEET;
    sgc.angelica.att.meteoric =
        (ct_att_meteoric){.ground_height = -1, .radius = 3, .fix_radius = 1};
    const ct_effect *dust = range_effect(5000, 1);
    ct_handover first;
    fire_with_dust(sgc, dust);
    assert_int_equal(range_showing(dust, &first), 2);
    assert_near(fabsf(first.transform.origin.z - 10), 3, 1e-4);
    assert_near(first.transform.origin.y, -1, 0);

    sgc.skill.motion.type = CT_ATT_MOTION_PARABOLIC;
    dust = range_effect(5000, 1);
    fire_with_dust(sgc, dust);
    assert_int_equal(range_showing(dust, &first), 1); /* of a cluster with no delay */
    assert_vec3(first.transform.origin, 0, 0, 10, 1e-5);
}

TEST(one_fixed_on_its_target_stays_and_faces_from_the_caster_even_when_reversed) {
    ct_sgc sgc = att_of(CT_ATT_MOTION_ON_TARGET);
    for (int reversed = 0; reversed < 2; reversed++) {
        sgc.skill.target_mode = reversed ? CT_MODE_TARGET_TO_CASTER : CT_MODE_CASTER_TO_TARGET;
        fire(&sgc);
        range_move(reversed ? range.caster : range.target, ct_vec3_of(5, 0, 5));
        range_step(100, 3);
        assert_vec3(range_shot(1).position, 0, 0, reversed ? 0 : 10, 0);
        assert_vec3(range_shot(1).direction, 0, 0, 1, 0);
        range_finish(100);
        assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_TIMEOUT);
    }
}

RUN_TESTS(
    cmocka_unit_test(
        a_parabolic_arches_by_the_distance_before_its_move_and_arrives_a_step_after_it_lands),
    cmocka_unit_test(a_parabolic_turns_about_its_path_and_a_cluster_spreads_round_it),
    cmocka_unit_test(only_the_first_of_a_cluster_with_no_delay_or_of_each_pair_has_a_hit_effect),
    cmocka_unit_test(a_lasting_parabolic_starts_again_with_a_new_effect_until_it_times_out),
    cmocka_unit_test(it_stays_for_its_stay_time_is_never_hurried_and_a_lone_shot_has_no_delay),
    cmocka_unit_test(the_impact_comes_at_once_if_either_end_is_gone),
    cmocka_unit_test(a_missile_swings_back_and_out_circles_and_then_homes),
    cmocka_unit_test(
        a_meteor_falls_to_its_height_over_the_ground_and_arrives_two_steps_after_it_touches),
    cmocka_unit_test(a_cluster_of_meteors_lands_in_a_ring_and_may_start_twice_as_far_out),
    cmocka_unit_test(
        the_ground_effect_plays_where_a_meteor_lands_and_otherwise_at_the_ground_anchor),
    cmocka_unit_test(one_fixed_on_its_target_stays_and_faces_from_the_caster_even_when_reversed))
