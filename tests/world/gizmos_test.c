#include "cantrip/gizmo.h"

#include "support/figure.h"
#include "support/firing_range.h"

static const ct_vec3 ahead = {0, 0, 10};

/* Flies the skill for 240 ms with gizmos of some kinds. */
static ct_gizmos *watch(const ct_skill_def *def, unsigned kinds, ct_gizmo_list *list) {
    range_fire(def, ahead);
    ct_gizmos *gizmos = ct_gizmos_create(range.world, kinds);
    ct_gizmos_update(gizmos);
    for (int i = 0; i < 8; i++) {
        range_step(30, 1);
        uint64_t hash = ct_world_hash(range.world);
        *list = ct_gizmos_update(gizmos);
        assert_true(ct_world_hash(range.world) == hash);
    }
    return gizmos;
}

TEST(a_shot_shows_its_aim_anchors_state_and_clock) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    ct_gizmo_list list;
    ct_gizmos *gizmos = watch(&def, CT_GIZMO_AIM | CT_GIZMO_ANCHORS | CT_GIZMO_STATES, &list);
    assert_int_equal(list.line_count, 1 + 3 * 3);
    assert_vec3(list.lines[0].from, 0, 0, 0, 0);
    assert_vec3_near(list.lines[0].to, ahead, 0);
    assert_vec3_near(ct_vec3_mix(list.lines[9].from, list.lines[9].to, 0.5f), ahead, 1e-5);
    assert_int_equal(list.label_count, 1);
    assert_string_equal(list.labels[0].text, "#1 flying 240/1000 ms");
    assert_vec3(list.labels[0].position, 0, 0, 4.8f, 1e-5);
    ct_gizmos_destroy(gizmos);
}

TEST(a_path_is_unbroken_and_outlasts_its_shot_by_a_second) {
    ct_skill_def def = range_skill(CT_MOTION_PARABOLIC);
    ct_gizmo_list list;
    ct_gizmos *gizmos = watch(&def, CT_GIZMO_PATHS, &list);
    assert_int_equal(list.line_count, 8);
    for (int i = 1; i < 8; i++) assert_vec3_near(list.lines[i].from, list.lines[i - 1].to, 0);
    assert_vec3(list.lines[7].to, 0, 0.30576f, 4.8f, 1e-5);
    range_step(450, 2);
    assert_int_equal(ct_gizmos_update(gizmos).line_count, 8);
    range_step(450, 1);
    assert_int_equal(ct_gizmos_update(gizmos).line_count, 0);
    ct_gizmos_destroy(gizmos);
}

TEST(an_area_is_drawn_on_its_surface) {
    for (int shape = CT_AREA_BOX; shape <= CT_AREA_CYLINDER; shape++) {
        ct_skill_def def = range_skill(CT_MOTION_LINEAR);
        def.area = (ct_area_def){true, shape, {1, 2, 3}};
        ct_gizmo_list list;
        ct_gizmos *gizmos = watch(&def, CT_GIZMO_AREAS, &list);
        assert_true(list.line_count >= 12);
        for (int i = 0; i < list.line_count; i++) {
            ct_vec3 p = {list.lines[i].to.x, list.lines[i].to.y / 2, list.lines[i].to.z / 3};
            static const float squared_reach[] = {3, 1, 2};
            assert_near(ct_vec3_dot(p, p), squared_reach[shape], 1e-5);
        }
        ct_gizmos_destroy(gizmos);
    }
}

TEST(a_rig_shows_the_names_of_its_hooks_and_joints) {
    ct_joint_def joint = {.name = "root", .parent = -1, .rest.origin = {0, 1, 0}};
    ct_rig_hook_def hook = {"HH_head", 0, {.origin = {0, 1, 0}}};
    const ct_rig *rig = ct_rig_create(
        &(ct_rig_def){.joints = &joint, .joint_count = 1, .hooks = &hook, .hook_count = 1}, NULL,
        NULL);
    range_open(NULL, ahead);
    ct_actor_create(range.world, &(ct_actor_def){.rig = rig, .position = ahead});
    ct_rig_release(rig);
    ct_gizmos *gizmos = ct_gizmos_create(range.world, CT_GIZMO_ALL);
    ct_gizmo_list list = ct_gizmos_update(gizmos);
    assert_true(list.line_count == 6 && list.label_count == 2);
    assert_string_equal(list.labels[0].text, "HH_head");
    assert_vec3(list.labels[0].position, 0, 2, 10, 1e-6);
    assert_string_equal(list.labels[1].text, "root");
    ct_gizmos_destroy(gizmos);
}

TEST(only_motions_that_use_the_area_show_it) {
    const ct_motion_type types[] = {CT_MOTION_METEORIC, CT_MOTION_ON_TARGET, CT_MOTION_LINK,
                                    CT_MOTION_RANDOM};
    for (int i = 0; i < 4; i++) {
        ct_skill_def def = range_skill(types[i]);
        def.area = (ct_area_def){true, CT_AREA_SPHERE, {1, 1, 1}};
        ct_gizmo_list list;
        ct_gizmos *gizmos = watch(&def, CT_GIZMO_AREAS | CT_GIZMO_PATHS * (i == 1), &list);
        assert_int_equal(list.line_count > 0, types[i] == CT_MOTION_RANDOM);
        if (list.line_count) assert_near(ct_vec3_distance(list.lines[0].to, ahead), 1, 1e-5);
        ct_gizmos_destroy(gizmos);
    }
}

TEST(a_restore_takes_back_the_path_since) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    ct_gizmo_list list;
    ct_gizmos *gizmos = watch(&def, CT_GIZMO_PATHS, &list);
    ct_snapshot *snapshot = ct_snapshot_create(range.world);
    ct_world_save(range.world, snapshot, NULL);
    range_step(30, 1);
    assert_int_equal(ct_gizmos_update(gizmos).line_count, 9);
    ct_world_restore(range.world, snapshot, NULL);
    assert_int_equal(ct_gizmos_update(gizmos).line_count, 8);
    ct_snapshot_destroy(snapshot);
    ct_gizmos_destroy(gizmos);
}

TEST(a_label_is_cut_between_characters_and_a_broken_socket_has_none) {
    char name[81] = "";
    for (int i = 0; i < 80; i++) name[i] = "\xC3\xA9"[i % 2];
    ct_socket_def sockets[] = {{.name = name}, {"broken", .joint = "absent"}};
    figure_open(&(ct_rig_def){.sockets = sockets, .socket_count = 2}, NULL);
    ct_gizmos *gizmos = ct_gizmos_create(figure.world, CT_GIZMO_HOOKS);
    ct_gizmo_list list = ct_gizmos_update(gizmos);
    assert_int_equal(list.label_count, 1);
    assert_string_equal(list.labels[0].text, name + 80 - 62);
    ct_gizmos_destroy(gizmos);
}

RUN_TESTS(cmocka_unit_test(a_shot_shows_its_aim_anchors_state_and_clock),
          cmocka_unit_test(a_path_is_unbroken_and_outlasts_its_shot_by_a_second),
          cmocka_unit_test(an_area_is_drawn_on_its_surface),
          cmocka_unit_test(a_rig_shows_the_names_of_its_hooks_and_joints),
          cmocka_unit_test(only_motions_that_use_the_area_show_it),
          cmocka_unit_test(a_restore_takes_back_the_path_since),
          cmocka_unit_test(a_label_is_cut_between_characters_and_a_broken_socket_has_none))
