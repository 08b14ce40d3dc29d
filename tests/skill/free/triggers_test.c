#include "skill/free/shooting.h"

static const ct_skill *with_trigger(ct_skill_def def, ct_trigger_def trigger) {
    def.triggers = &trigger;
    def.trigger_count = 1;
    const ct_skill *skill = ct_skill_create(&def, NULL, NULL);
    assert_non_null(skill);
    ct_skill_release(trigger.skill);
    return skill;
}

static const ct_skill *marker(void) {
    ct_skill_def def = free_skill(CT_SHOT_AREA);
    def.shot.affects = CT_AFFECTS_NOBODY;
    return ct_skill_create(&def, NULL, NULL);
}

static void shoot_once(const ct_skill *skill) {
    shoot_as((ct_cast_def){.skill = skill});
    ct_skill_release(skill);
    range_finish(130);
}

TEST(each_moment_casts_where_and_when_it_comes) {
    /* It passes through an actor at 2.4 m, bounces at 4.9 m, passes the other way and expires. */
    const struct {
        ct_moment on;
        int count;
        float z, ms;
    } cases[] = {{CT_ON_FIRE, 1, 0, 0},         {CT_ON_LAUNCH, 1, 0, 0},
                 {CT_ON_CONTACT, 1, 2.4f, 120}, {CT_ON_BOUNCE, 1, 4.9f, 245},
                 {CT_ON_INTERVAL, 2, 3, 150},   {CT_ON_EXPIRE, 1, 1.8f, 400},
                 {CT_ON_END, 1, 1.8f, 400},     {CT_ON_WALL, 0, 0, 0}};
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.pierce = def.shot.bounces = 1;
    def.shot.restitution = 1;
    def.shot.life_ms = 400;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        planes wall = wall_at(5);
        open_walled(NULL, &wall);
        stand_at(0, 3);
        shoot_once(with_trigger(def, (ct_trigger_def){cases[i].on, 150, .skill = marker()}));
        assert_int_equal(range_count(CT_EVENT_FLYING), 1 + cases[i].count);
        assert_int_equal(range_count(CT_EVENT_CAST), 1);
        if (cases[i].count == 0) continue;
        assert_vec3(nth(CT_EVENT_FLYING, 1)->position, 0, 1, cases[i].z, 3e-3);
        assert_near(nth(CT_EVENT_FLYING, 1)->time_ms, cases[i].ms, 0.01);
    }
}

TEST(a_cluster_fires_once_and_launches_as_often_as_it_has_members) {
    ct_skill_def def = free_skill(CT_SHOT_BEAM);
    def.cluster.count = 3;
    open_with(NULL);
    shoot_once(with_trigger(def, (ct_trigger_def){CT_ON_FIRE, .skill = marker()}));
    assert_int_equal(range_count(CT_EVENT_FLYING), 3 + 1);
    open_with(NULL);
    shoot_once(with_trigger(def, (ct_trigger_def){CT_ON_LAUNCH, .skill = marker()}));
    assert_int_equal(range_count(CT_EVENT_FLYING), 3 + 3);
}

TEST(a_blast_at_a_wall_damages_its_own_side_and_reports_nothing_else) {
    planes wall = wall_at(5);
    open_walled(NULL, &wall);
    const ct_actor near = stand_at(2, 4);
    stand_at(0, 6);
    stand_at(4, 4);
    shoot_once(with_trigger(free_skill(CT_SHOT_PROJECTILE),
                            (ct_trigger_def){CT_ON_WALL, .damage = 7, .radius = 2}));
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 1);
    assert_int_equal(range_count(CT_EVENT_FLYING), 1);
    const ct_event *damage = nth(CT_EVENT_DAMAGE, 0);
    assert_int_equal(damage->target.id, near.id);
    assert_int_equal(damage->cause, CT_CAUSE_BLAST);
    assert_int_equal(damage->serial, 1);
    assert_near(damage->damage, 7, 0);
}

TEST(what_splits_off_an_actor_passes_through_it_and_what_leaves_a_wall_is_reflected) {
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    planes wall = wall_at(10);
    open_walled(NULL, &wall);
    const ct_actor wolf = stand_at(0, 3);
    const ct_skill *second =
        with_trigger(def, (ct_trigger_def){CT_ON_WALL, .skill = ct_skill_create(&def, NULL, NULL)});
    shoot_once(with_trigger(def, (ct_trigger_def){CT_ON_CONTACT, .skill = second}));
    assert_vec3(nth(CT_EVENT_FLYING, 2)->direction, 0, 0, -1, 1e-6);
    assert_int_equal(damage_count(wolf), 2);
    assert_int_equal(nth(CT_EVENT_DAMAGE, 1)->serial, 3);
}

TEST(ending_a_shot_by_hand_runs_its_end_triggers_and_cancelling_does_not) {
    for (int cancels = 0; cancels < 2; cancels++) {
        open_with(NULL);
        const ct_actor wolf = stand_at(9, 9);
        range.skill = with_trigger(free_skill(CT_SHOT_PROJECTILE),
                                   (ct_trigger_def){CT_ON_END, .damage = 1, .radius = 20});
        const ct_attack attack = shoot();
        range_step(16, 1);
        if (cancels) ct_attack_cancel(range.world, attack);
        ct_shot_end_at(range.world, nth(CT_EVENT_WAIT, 0)->shot, ct_vec3_of(9, 1, 8));
        range_finish(16);
        assert_int_equal(damage_count(wolf), !cancels);
    }
}

static void shoot_a_chain(int length, int count) {
    ct_skill_def def = free_skill(CT_SHOT_BEAM);
    def.cluster.count = count;
    const ct_skill *skill = NULL;
    for (int i = 0; i < length; i++)
        skill = with_trigger(def, (ct_trigger_def){CT_ON_LAUNCH, .skill = skill});
    open_with(NULL);
    shoot_once(skill);
}

TEST(casts_past_the_depth_or_the_count_are_shed_and_reported_once) {
    shoot_a_chain(CT_MAX_TRIGGER_DEPTH + 1, 1);
    assert_int_equal(range_count(CT_EVENT_SHED), 0);
    shoot_a_chain(CT_MAX_TRIGGER_DEPTH + 2, 1);
    assert_int_equal(range_count(CT_EVENT_FLYING), CT_MAX_TRIGGER_DEPTH + 1);
    assert_int_equal(nth(CT_EVENT_SHED, 0)->cause, CT_CAUSE_TOO_DEEP);
    shoot_a_chain(6, 8);
    assert_int_equal(range_count(CT_EVENT_FLYING), 8 + CT_MAX_TRIGGERED_SHOTS);
    assert_int_equal(range_count(CT_EVENT_SHED), 1);
    assert_int_equal(nth(CT_EVENT_SHED, 0)->cause, CT_CAUSE_TOO_MANY);
    assert_int_equal(ct_world_get_stats(range.world).shed_casts, 8 + 1024 - 1024 / 8);
}

RUN_TESTS(cmocka_unit_test(each_moment_casts_where_and_when_it_comes),
          cmocka_unit_test(a_cluster_fires_once_and_launches_as_often_as_it_has_members),
          cmocka_unit_test(a_blast_at_a_wall_damages_its_own_side_and_reports_nothing_else),
          cmocka_unit_test(
              what_splits_off_an_actor_passes_through_it_and_what_leaves_a_wall_is_reflected),
          cmocka_unit_test(ending_a_shot_by_hand_runs_its_end_triggers_and_cancelling_does_not),
          cmocka_unit_test(casts_past_the_depth_or_the_count_are_shed_and_reported_once))
