/* A game's own rig is in the game's own space. */
#include "cantrip/mesh.h"
#include "support/figure.h"
#include "support/firing_range.h"

static const ct_world_def RIGHT_HANDED = {.right_handed = true};

TEST(the_rest_pose_and_the_same_numbers_as_a_pose_agree) {
    ct_joint_def joints[] = {{"hips", -1, .rest.origin = {0, 1, 0}},
                             {"hand", 0, .rest.origin = {0.6f, 0.3f, 0}}};
    ct_socket_def palm = {"palm", "hand", .position = {0.1f, 0, 0}};
    ct_rig_def def = {.joints = joints, .joint_count = 2, .sockets = &palm, .socket_count = 1};
    figure_open(&def, &RIGHT_HANDED);
    assert_ptr_equal(ct_actor_rig(figure.world, figure.actor), figure.rig);
    assert_vec3(figure_at("palm"), 0.7f, 1.3f, 0, 1e-6);
    ct_transform pose[2];
    ct_rig_sample(figure.rig, -1, 0, pose);
    ct_actor_set_pose(figure.world, figure.actor, pose, 2);
    assert_vec3(figure_at("palm"), 0.7f, 1.3f, 0, 1e-6);
    pose[1].origin.y += 1;
    ct_actor_set_model_pose(figure.world, figure.actor, pose, 2);
    assert_vec3(figure_at("palm"), 0.7f, 1.3f, 0, 1e-6);
}

static ct_random dice;

static ct_vec3 any_point(void) {
    return ct_vec3_scale(ct_random_in_cube(&dice), 0.3f);
}

static ct_quat any_turn(void) {
    return ct_quat_from_axis(ct_vec3_unit(ct_random_in_ball(&dice)), 1);
}

static ct_transform any_frame(void) {
    ct_vec3 origin = any_point();
    return ct_transform_of(origin, any_turn(), 1);
}

typedef struct readings {
    ct_vec3 points[600];
    int count;
} readings;

static void note(readings *seen, ct_vec3 point) {
    assert_true(seen->count < 600);
    seen->points[seen->count++] = point;
}

static void note_frame(readings *seen, ct_transform frame) {
    note(seen, frame.origin);
    note(seen, frame.x);
    note(seen, frame.z);
}

static void read_figure(readings *seen) {
    static const char *const NAMES[] = {"hips", "chest", "hand", "tail3", "HH_hand", "palm"};
    ct_transform frame;
    for (int i = 0; i < 12; i++) {
        ct_anchor_def anchor = {NAMES[i % 6], {0.1f, 0.2f, 0}, .hanger = "pet", .in_child = i >= 6};
        assert_true(ct_actor_get_anchor(figure.world, figure.actor, &anchor, &frame));
        note_frame(seen, frame);
    }
    ct_box bounds;
    assert_true(ct_actor_get_bounds(figure.world, figure.actor, &bounds));
    note(seen, bounds.min);
    ct_mesh_vertex vertex;
    ct_mesh_skin(&ct_world_meshes(figure.world, NULL).items[0], &vertex);
    note(seen, vertex.position);
    note(seen, vertex.normal);
    const ct_draw_list *list = ct_world_draw_list(figure.world);
    assert_true(list->handover_count > 0);
    for (int i = 0; i < list->handover_count; i++) note_frame(seen, list->handovers[i].transform);
}

static void open_rig_with_every_part(const ct_world_def *world) {
    ct_rig_def def = figure_def();
    ct_joint_def joints[FIGURE_JOINTS];
    ct_joint_scale scales[FIGURE_JOINTS];
    for (int i = 0; i < FIGURE_JOINTS; i++) {
        joints[i] = (ct_joint_def){def.joints[i].name, def.joints[i].parent, .rest = any_frame()};
        scales[i] = (ct_joint_scale){{1.1f, 1, 0.9f}, any_frame(), {1, 1.2f, 1}};
    }
    ct_cue_def cue = {
        .effect.effect = range_effect(CT_ENDLESS, 1), .hook = "hand", .offset = any_point()};
    cue.rotation = any_turn();
    ct_clip_def clips[] = {def.clips[1], def.clips[1], def.clips[2]};
    clips[0].name = "first";
    def.clips = clips;
    def.joints = joints;
    def.scales = scales;
    def.hooks = &(ct_rig_hook_def){"HH_hand", HAND, any_frame()};
    def.sockets = &(ct_socket_def){"palm", "hand", {0.1f, 0.2f, 0.3f}, any_turn()};
    def.children = &(ct_child_def){"pet",
                                   .rig = ct_rig_create(&def, NULL, NULL),
                                   .hook = "palm",
                                   .grip = "hand",
                                   .position = {0.3f, 0, 0},
                                   .rotation = any_turn()};
    def.drivers = &(ct_driver_def){"chest", .position = {0.1f, 0, 0}, .rotation = any_turn()};
    def.snaps = &(ct_snap_def){"tail0", "chest", .offset = any_point()};
    def.chains = &(ct_chain_def){
        "tail1",
        "tail3",
        20,
        2,
        {5, -9, 0},
        .collider_count = 1,
        .colliders = &(ct_collider_def){"tail0", "tail1", {0.2f, 0, 0}, {0.1f, 0, 0}, 0.2f}};
    def.meshes = &(ct_mesh_def){"skin", &(ct_mesh_vertex){{1, 2, 3}, {1, 0, 0}, .weights = {1}}, 1,
                                .bones = &(ct_bone_def){HAND, any_frame()}, .bone_count = 1};
    def.actions = &(ct_action_def){"slide", .cues = &cue, .cue_count = 1};
    def.idle_effects = &cue;
    def.socket_count = def.child_count = def.driver_count = def.snap_count = def.chain_count = 1;
    def.mesh_count = def.action_count = def.idle_effect_count = 1;
    figure_open(&def, world);
    ct_rig_release(def.children->rig);
}

static void play_through(readings *seen, uint64_t seed, const ct_world_def *world) {
    dice = ct_random_seed(seed, 0);
    open_rig_with_every_part(world);
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(3, 0, 1), any_turn());
    ct_transform pose[FIGURE_JOINTS];
    for (int stage = 0; stage < 6; stage++) {
        for (int i = 0; i < FIGURE_JOINTS; i++) pose[i] = any_frame();
        if (stage == 1) figure_play((ct_play_def){.action = "slide"});
        if (stage == 2) figure_play((ct_play_def){.action = "turn"});
        if (stage == 3) ct_actor_set_pose(figure.world, figure.actor, pose, FIGURE_JOINTS);
        if (stage == 4) ct_actor_set_model_pose(figure.world, figure.actor, pose, FIGURE_JOINTS);
        if (stage == 5)
            ct_actor_drive(figure.world, figure.actor, "chest", pose[0].origin, any_turn(), 0.7f);
        figure_step(20, 5);
        read_figure(seen);
    }
}

/* Arithmetic on coordinates does not know their handedness. */
TEST(the_same_numbers_give_the_same_places_in_either_handedness) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        static readings left, right;
        left.count = right.count = 0;
        play_through(&left, seed, NULL);
        play_through(&right, seed, &RIGHT_HANDED);
        assert_int_equal(right.count, left.count);
        for (int i = 0; i < left.count; i++)
            assert_vec3_near(right.points[i], left.points[i], 1e-4);
    }
}

TEST(a_left_handed_child_is_mirrored_on_a_games_own_rig) {
    figure_open(NULL, &RIGHT_HANDED);
    ct_rig_def def = figure_def();
    def.left_handed = true;
    ct_child_def child = {"pet", .rig = figure_rig(&def), .hook = "hand", .position = {2, 0, 0}};
    ct_actor_attach(figure.world, figure.actor, &child, NULL);
    ct_anchor_def anchor = {"hand", .hanger = "pet", .in_child = true};
    assert_vec3(figure_anchor(anchor), 0.5f + 2 - 0.5f, 3, 0, 1e-6);
}

RUN_TESTS(cmocka_unit_test(the_rest_pose_and_the_same_numbers_as_a_pose_agree),
          cmocka_unit_test(the_same_numbers_give_the_same_places_in_either_handedness),
          cmocka_unit_test(a_left_handed_child_is_mirrored_on_a_games_own_rig))
