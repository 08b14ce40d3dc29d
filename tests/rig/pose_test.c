/* Poses that the game hands over, and joints that are mirrored or flat. */
#include "support/figure.h"

static ct_transform joints[FIGURE_JOINTS];

static void pose_at_rest(void) {
    ct_rig_sample(figure.rig, -1, 0, joints);
}

static void hand_over(void) {
    assert_int_equal(ct_actor_set_pose(figure.world, figure.actor, joints, FIGURE_JOINTS), CT_OK);
}

static ct_transform joint_frame(int joint) {
    ct_transform frame = {0};
    assert_true(
        ct_actor_get_place(figure.world, figure.actor, (ct_place){CT_PLACE_JOINT, joint}, &frame));
    return frame;
}

TEST(a_clip_fades_in_from_a_pose_in_model_space) {
    figure_open(NULL, NULL);
    for (int i = 0; i < FIGURE_JOINTS; i++)
        joints[i] = ct_transform_of(ct_vec3_of(0, 3, 0), ct_quat_identity(), 1);
    joints[TAIL0] = (ct_transform){.origin = {0, 3, 0}};
    ct_actor_set_model_pose(figure.world, figure.actor, joints, FIGURE_JOINTS);
    figure_play((ct_play_def){.action = "turn"});
    figure_step(100, 1); /* half of the usual fade, and half way by any even easing */
    assert_vec3(figure_at("chest"), 0, 2.25f, 0, 1e-6);
}

TEST(a_clip_fades_in_from_rest_only_when_asked_to) {
    figure_open(NULL, NULL);
    figure_play((ct_play_def){"rise", .fade_ms = 1000});
    figure_step(500, 1);
    assert_near(figure_at("hips").y, 1.25, 1e-6);
}

TEST(a_fade_from_a_mirrored_joint_never_flattens_it) {
    figure_open(NULL, NULL);
    pose_at_rest();
    joints[HIPS].x.x = -1;
    hand_over();
    assert_vec3(figure_at("hand"), -0.5f, 1.5f, 0, 0);
    figure_play((ct_play_def){.action = "slide"});
    figure_step(100, 1);
    assert_near(ct_vec3_length(joint_frame(HIPS).x), 1, 1e-6);
}

TEST(a_pose_from_the_game_takes_over_from_clips_and_finished_layers) {
    ct_rig_def def = figure_def();
    def.layers = &(ct_layer_def){1, (const char *[]){"hips"}, 1};
    def.layer_count = 1;
    figure_open(&def, NULL);
    figure_play((ct_play_def){"rise", .layer = 1});
    figure_play((ct_play_def){"slide", .layer = 1, .fade_ms = -1});
    figure_step(0, 1);
    assert_null(ct_actor_action(figure.world, figure.actor));
    figure_step(600, 2);
    assert_vec3(figure_at("hips"), 1, 1, 0, 1e-6);
    pose_at_rest();
    hand_over();
    figure_step(10, 1);
    assert_vec3(figure_at("hips"), 0, 1, 0, 0);

    figure_play((ct_play_def){"rise", .fade_ms = -1});
    hand_over();
    figure_step(100, 2);
    assert_vec3(figure_at("hips"), 0, 1, 0, 0);
}

TEST(a_snap_may_keep_its_joints_rotation_and_lasts_to_the_end_of_its_clip) {
    ct_rig_def def = figure_def();
    def.snaps = &(ct_snap_def){"tail3", "hand", .keep_rotation = true, .clip = "turn"};
    def.snap_count = 1;
    figure_open(&def, NULL);
    figure_play((ct_play_def){.action = "turn"});
    figure_step(499, 1);
    assert_vec3(joint_frame(TAIL3).origin, 0, 1.5f, -0.5f, 1e-6);
    assert_vec3(joint_frame(TAIL3).x, 1, 0, 0, 1e-6);
}

TEST(each_driver_moves_only_its_own_joint) {
    ct_rig_def def = figure_def();
    def.drivers = (ct_driver_def[]){{"hand", .position.z = 1}, {"tail3", .position.y = 2}};
    def.driver_count = 2;
    figure_open(&def, NULL);
    assert_vec3(figure_at("hand"), 0.5f, 1.5f, 1, 1e-6);
    assert_vec3(figure_at("tail3"), 0, 3, -1, 1e-6);
}

TEST(modifiers_under_a_flat_joint_leave_every_place_finite) {
    ct_rig_def def = figure_def();
    def.snaps = &(ct_snap_def){"hand", .target = "tail1"};
    def.chains = &(ct_chain_def){"hips", "tail3", .gravity.y = -10};
    def.snap_count = def.chain_count = 1;
    figure_open(&def, NULL);
    pose_at_rest();
    joints[HIPS] = (ct_transform){.origin.y = 1};
    hand_over();
    figure_step(16, 5);
    assert_vec3(figure_at("hand"), 0, 1, 0, 1e-6);
    assert_vec3(figure_at("tail3"), 0, 1, 0, 1e-6);
}

TEST(a_joints_scale_moves_it_shapes_it_and_sizes_its_hooks_but_not_what_hangs_there) {
    ct_joint_scale scales[FIGURE_JOINTS];
    for (int i = 0; i < FIGURE_JOINTS; i++)
        scales[i] = (ct_joint_scale){{2, 2, 2}, ct_transform_identity(), {1, 1, 1}};
    scales[HAND].shape.z.z = 3;
    scales[HAND].size.y = 5;
    ct_rig_def def = figure_def();
    def.scales = scales;
    figure_open(&def, NULL);
    assert_vec3(joint_frame(HAND).origin, 1, 2, 0, 1e-6);
    assert_vec3(joint_frame(HAND).z, 0, 0, 3, 1e-6);
    assert_vec3(figure_anchor((ct_anchor_def){"HH_hand", .offset.y = 1}), 1, 7, 0.3f, 1e-6);
    figure.actor = ct_actor_attach(figure.world, figure.actor,
                                   &(ct_child_def){.hook = "HH_hand", .position.y = 1}, NULL);
    assert_vec3(figure_at(NULL), 1, 3, 0.3f, 1e-6);
}

RUN_TESTS(cmocka_unit_test(a_clip_fades_in_from_a_pose_in_model_space),
          cmocka_unit_test(a_clip_fades_in_from_rest_only_when_asked_to),
          cmocka_unit_test(a_fade_from_a_mirrored_joint_never_flattens_it),
          cmocka_unit_test(a_pose_from_the_game_takes_over_from_clips_and_finished_layers),
          cmocka_unit_test(a_snap_may_keep_its_joints_rotation_and_lasts_to_the_end_of_its_clip),
          cmocka_unit_test(each_driver_moves_only_its_own_joint),
          cmocka_unit_test(modifiers_under_a_flat_joint_leave_every_place_finite),
          cmocka_unit_test(
              a_joints_scale_moves_it_shapes_it_and_sizes_its_hooks_but_not_what_hangs_there))
