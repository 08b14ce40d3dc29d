#include "cantrip/gizmo.h"
#include "skill/free/shooting.h"

#include <string.h>

TEST(teams_decide_whom_a_shot_affects_and_the_caster_is_spared_unless_asked_for) {
    for (int way = 0; way < 8; way++) {
        ct_skill_def def = free_skill(CT_SHOT_AREA);
        def.shot.affects = (ct_affects)(way / 2);
        def.shot.hits_caster = way % 2;
        open_with(&def);
        const ct_actor ally = ct_actor_create(range.world, &(ct_actor_def){.team = 1});
        const ct_actor enemy = ct_actor_create(range.world, &(ct_actor_def){.team = 2}),
                       loner = stand_at(1, 0);
        ct_actor_set_team(range.world, range.caster, 1);
        shoot();
        range_finish(16);
        const bool all = def.shot.affects == CT_AFFECTS_EVERYONE;
        assert_int_equal(damage_count(ally), all || def.shot.affects == CT_AFFECTS_ALLIES);
        assert_int_equal(damage_count(enemy), all || def.shot.affects == CT_AFFECTS_ENEMIES);
        assert_int_equal(damage_count(loner), damage_count(enemy));
        assert_int_equal(damage_count(range.caster), def.shot.hits_caster);
    }
}

TEST(a_projectile_that_may_hit_its_caster_does_so_only_once_it_has_left) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.hits_caster = true;
    def.shot.bounces = 1;
    def.shot.restitution = 1;
    planes wall = wall_at(5);
    open_walled(&def, &wall);
    shoot();
    range_finish(5);
    assert_int_equal(damage_count(range.caster), 1);
    assert_true(nth(CT_EVENT_DAMAGE, 0)->time_ms > nth(CT_EVENT_BOUNCE, 0)->time_ms);
}

TEST(a_child_model_has_no_colliders_and_shoots_for_the_actor_that_carries_it) {
    const ct_skill_def def = free_skill(CT_SHOT_AREA);
    const ct_rig *rig = ct_rig_create(&(ct_rig_def){.bounds = BODY}, NULL, NULL);
    open_with(&def);
    const ct_actor tank = range.caster, ally = stand_at(1, 0), enemy = stand_at(-1, 0);
    ct_actor_set_team(range.world, tank, 3);
    ct_actor_set_team(range.world, ally, 3);
    range.caster = ct_actor_attach(range.world, tank, &(ct_child_def){"turret", .rig = rig}, NULL);
    assert_int_equal(ct_actor_team(range.world, range.caster), 3);
    shoot();
    range_finish(16);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 1);
    assert_int_equal(damage_count(enemy), 1);
    ct_rig_release(rig);
}

TEST(the_default_collider_lies_along_the_longest_side_of_the_bounds) {
    open_with(NULL);
    const ct_actor wolf = ct_actor_create(
        range.world, &(ct_actor_def){.position = {5, 0, 0},
                                     .scale = 2,
                                     .rotation = ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2),
                                     .bounds = {{-0.2f, 0, -1}, {0.2f, 0.8f, 1}}});
    ct_capsule capsule;
    assert_int_equal(ct_actor_colliders(range.world, wolf, &capsule, 1), 1);
    assert_vec3(capsule.start, 3.8f, 0.8f, 0, 1e-5);
    assert_vec3(capsule.end, 6.2f, 0.8f, 0, 1e-5);
    assert_near(capsule.radius, 0.8, 1e-6);
    assert_near(ct_actor_clearance(range.world, wolf, (ct_capsule){{5, 3, -9}, {5, 3, 9}, 0.4f}), 1,
                1e-5);
}

TEST(a_hit_on_a_hitbox_names_its_part_and_follows_the_pose) {
    const ct_joint_def joints[] = {{"hips", -1, .rest.origin = {0, 0.5f, 0}},
                                   {"neck", 0, .rest.origin = {0, 1, 0}}};
    const ct_hitbox_def hitboxes[] = {
        {"body", {"hips", "neck", .radius = 0.3f}},
        {"head", {"neck", .offset = {0.2f, 0.5f, 0}, .radius = 0.2f}}};
    const ct_rig *rig = ct_rig_create(
        &(ct_rig_def){.joints = joints, .joint_count = 2, .hitboxes = hitboxes, .hitbox_count = 2},
        NULL, NULL);
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    for (int right_handed = 0; right_handed < 2; right_handed++) {
        open_in((ct_world_def){.right_handed = right_handed}, &def);
        const ct_actor ogre =
            ct_actor_create(range.world, &(ct_actor_def){rig, .position = {0, 0, 5}});
        for (int i = 0; i < 3; i++) {
            const ct_transform pose[] = {ct_transform_identity(), ct_transform_identity()};
            if (i == 2) ct_actor_set_pose(range.world, ogre, pose, 2); /* it ducks */
            shoot_as((ct_cast_def){.origin = &(ct_vec3){i ? 0.45f : 0, i ? 2 : 1, 0}});
            range_finish(50);
        }
        assert_int_equal(damage_count(ogre), 2);
        assert_string_equal(ct_actor_part_name(range.world, ogre, nth(CT_EVENT_DAMAGE, 0)->part),
                            "body");
        assert_string_equal(ct_actor_part_name(range.world, ogre, nth(CT_EVENT_DAMAGE, 1)->part),
                            "head");
        assert_string_equal(ct_actor_part_name(range.world, ogre, 3), "");
    }
    ct_rig_release(rig);
    ct_error error = {0};
    assert_null(
        ct_rig_create(&(ct_rig_def){.hitboxes = hitboxes, .hitbox_count = 1}, NULL, &error));
    assert_contains(error.message, "hitbox");
}

static void answer(void *lie, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits, int count) {
    (void)sweeps;
    for (int i = 0; i < count; i++) hits[i] = *(const ct_sweep_hit *)lie;
}

TEST(an_impossible_answer_of_the_level_ends_the_shot_with_that_cause) {
    ct_sweep_hit lies[] = {{true, NAN, {0, 0, -1}},        {true, -0.1f, {0, 0, -1}},
                           {true, 1.5f, {0, 0, -1}},       {true, 0.5f, {0, NAN, -1}},
                           {true, 0.5f, {0, 0, 0}},        {true, 0.5f, {0, 0, 1}},
                           {true, 0.5f, {0, 0, -INFINITY}}};
    for (int i = 0; i < 3 * (int)(sizeof lies / sizeof *lies); i++) {
        const ct_skill_def def = free_skill((ct_shot_type)(CT_SHOT_PROJECTILE + i % 3));
        open_in((ct_world_def){.level = {answer, .user = &lies[i / 3]}}, &def);
        stand_at(0, 2);
        shoot();
        range_finish(16);
        assert_int_equal(range_count(CT_EVENT_DAMAGE), 0);
        assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_BAD_LEVEL);
        assert_true(ct_vec3_is_finite(nth(CT_EVENT_FINISHED, 0)->position));
    }
}

TEST(the_level_is_asked_about_a_whole_volley_at_once) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.cluster.count = 500;
    planes wall = wall_at(50);
    open_walled(&def, &wall);
    shoot();
    range_step(16, 10);
    assert_int_equal(wall.calls, 10);
    assert_int_equal(wall.most_at_once, 500);
}

static bool has_label(ct_gizmo_list list, const char *text) {
    for (int i = 0; i < list.label_count; i++) {
        if (strcmp(list.labels[i].text, text) == 0) return true;
    }
    return false;
}

TEST(gizmos_show_colliders_and_say_by_how_much_a_shot_missed_and_why_it_ended) {
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    planes wall = wall_at(10);
    open_walled(&def, &wall);
    stand_at(1.025f, 5);
    ct_gizmos *gizmos = ct_gizmos_create(range.world, CT_GIZMO_COLLIDERS | CT_GIZMO_CONTACTS);
    assert_int_equal(ct_gizmos_update(gizmos).line_count, 0);
    const ct_attack attack = shoot();
    ct_gizmo_list list = {0};
    while (ct_attack_exists(range.world, attack)) {
        range_step(70, 1);
        list = ct_gizmos_update(gizmos);
    }
    assert_true(has_label(list, "#1 missed by 43 cm: hit the level"));
    float top = 0;
    for (int i = 0; i < list.line_count; i++) top = ct_max(top, list.lines[i].to.y);
    assert_near(top, 2, 1e-4);
    ct_gizmos_destroy(gizmos);
}

RUN_TESTS(
    cmocka_unit_test(teams_decide_whom_a_shot_affects_and_the_caster_is_spared_unless_asked_for),
    cmocka_unit_test(a_projectile_that_may_hit_its_caster_does_so_only_once_it_has_left),
    cmocka_unit_test(a_child_model_has_no_colliders_and_shoots_for_the_actor_that_carries_it),
    cmocka_unit_test(the_default_collider_lies_along_the_longest_side_of_the_bounds),
    cmocka_unit_test(a_hit_on_a_hitbox_names_its_part_and_follows_the_pose),
    cmocka_unit_test(an_impossible_answer_of_the_level_ends_the_shot_with_that_cause),
    cmocka_unit_test(the_level_is_asked_about_a_whole_volley_at_once),
    cmocka_unit_test(gizmos_show_colliders_and_say_by_how_much_a_shot_missed_and_why_it_ended))
