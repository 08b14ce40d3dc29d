/* One test for each rule of looking sockets up, and for each thing that uses the lookup. */
#include "cantrip/scene.h"
#include "support/figure.h"
#include "support/firing_range.h"

static const ct_socket_def PALM = {"palm", "hand", .position = {0, 0, 0.25f}};
static const ct_socket_def HALO = {"halo", .position = {0, 3, 1}};
static const ct_chain_def TAIL = {"tail0", "tail3", .damping = 8, .gravity = {0, -10, 0}};

static ct_rig_def with_sockets(const ct_socket_def *sockets, int count) {
    ct_rig_def def = figure_def();
    def.sockets = sockets;
    def.socket_count = count;
    return def;
}

static void open_with(const ct_socket_def *sockets, int count) {
    ct_rig_def def = with_sockets(sockets, count);
    figure_open(&def, NULL);
}

static ct_anchor_status status_of(ct_anchor_def anchor) {
    return ct_actor_explain_anchor(figure.world, figure.actor, &anchor).status;
}

static ct_vec3 shown_at(void) {
    const ct_draw_list *list = ct_world_draw_list(figure.world);
    assert_int_equal(list->handover_count, 1);
    return list->handovers[0].transform.origin;
}

TEST(a_socket_is_a_named_point_that_is_not_a_joint) {
    open_with(&PALM, 1);
    assert_int_equal(ct_rig_find(figure.rig, "palm").kind, CT_PLACE_SOCKET);
    assert_int_equal(ct_rig_find_joint(figure.rig, "palm"), -1);
    assert_vec3(figure_at("palm"), 0.5f, 1.5f, 0.25f, 1e-6);
}

TEST(joints_are_searched_first_so_a_socket_of_that_name_is_never_used) {
    open_with(&(ct_socket_def){"CHEST", .position = {9, 9, 9}}, 1);
    assert_vec3(figure_at("CHEST"), 0, 1.5f, 0, 1e-6);
    assert_contains(figure_warnings(figure.rig),
                    "socket \"CHEST\" is hidden by the joint \"chest\"");
}

TEST(hooks_are_searched_before_joints_and_sockets) {
    ct_rig_def def = with_sockets(&(ct_socket_def){"hand", .position = {9, 9, 9}}, 1);
    def.hooks = &(ct_rig_hook_def){"hand", -1, .frame.origin = {0, 0, 4}};
    figure_open(&def, NULL);
    assert_vec3(figure_at("hand"), 0, 0, 4, 0);
}

TEST(a_hooks_only_rig_stops_at_the_hooks) {
    ct_rig_def def = with_sockets(&PALM, 1);
    def.hooks_only = true;
    figure_open(&def, NULL);
    assert_int_equal(status_of((ct_anchor_def){.hook = "HH_hand"}), CT_ANCHOR_FOUND);
    assert_int_equal(status_of((ct_anchor_def){.hook = "hand"}), CT_ANCHOR_NOT_A_HOOK);
    assert_vec3(figure_at("palm"), 0, 0, 0, 0);
}

TEST(the_first_socket_in_list_order_is_used) {
    open_with((ct_socket_def[]){HALO, PALM, {"Palm", .position = {9, 9, 9}}}, 3);
    assert_vec3(figure_at("Palm"), 0.5f, 1.5f, 0.25f, 1e-6);
    assert_contains(figure_warnings(figure.rig), "socket \"Palm\" is a duplicate");
}

TEST(first_duplicate_socket_wins_even_when_unresolved) {
    open_with((ct_socket_def[]){{"palm", .joint = "hnad"}, PALM}, 2);
    assert_vec3(figure_at("palm"), 0, 0, 0, 0);
    assert_int_equal(status_of((ct_anchor_def){.hook = "palm"}), CT_ANCHOR_BROKEN_SOCKET);
    assert_contains(figure_warnings(figure.rig), "no joint \"hnad\"; nearest is \"hand\"");
}

TEST(socket_names_are_compared_ignoring_case) {
    open_with(&(ct_socket_def){"Palm", "HAND", .position = {0, 1, 0}}, 1);
    assert_vec3(figure_at("pALM"), 0.5f, 2.5f, 0, 1e-6);
}

TEST(a_socket_cannot_be_attached_to_another_socket) {
    open_with((ct_socket_def[]){PALM, {"ring", .joint = "palm"}}, 2);
    assert_int_equal(ct_rig_find(figure.rig, "ring").kind, CT_PLACE_NONE);
    assert_contains(figure_warnings(figure.rig), "cannot be attached to another socket");
}

TEST(a_socket_is_worked_out_from_the_current_pose_at_each_lookup) {
    open_with(&PALM, 1);
    ct_transform pose[FIGURE_JOINTS];
    ct_rig_sample(figure.rig, -1, 0, pose);
    for (int i = 0; i < 3; i++) {
        pose[HAND].origin.y = (float)i;
        ct_actor_set_pose(figure.world, figure.actor, pose, FIGURE_JOINTS);
        assert_vec3(figure_at("palm"), 0.5f, 1.5f + (float)i, 0.25f, 1e-6);
    }
}

TEST(a_single_joint_socket_follows_its_joint) {
    open_with(&PALM, 1);
    figure_play((ct_play_def){.action = "turn"});
    assert_vec3(figure_at("palm"), 0.25f, 1.5f, -0.5f, 1e-6);
}

TEST(a_world_socket_is_fixed_to_the_characters_origin) {
    open_with(&HALO, 1);
    figure_play((ct_play_def){.action = "rise"});
    figure_step(500, 1);
    assert_vec3(figure_at("halo"), 0, 3, 1, 0);
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(10, 0, 0), quarter_turn());
    assert_vec3(figure_at("halo"), 11, 3, 0, 1e-5);
}

TEST(a_socket_reads_the_pose_after_every_modifier) {
    ct_rig_def def = with_sockets(&PALM, 1);
    def.drivers = &(ct_driver_def){"hips", .position = {0, 1, 0}};
    def.snaps = &(ct_snap_def){"chest", .target = "tail0"};
    def.driver_count = def.snap_count = 1;
    figure_open(&def, NULL);
    assert_vec3(figure_at("palm"), 0.5f, 2, 0, 1e-6);
}

TEST(a_socket_on_a_chain_follows_the_simulated_joint) {
    ct_rig_def def = with_sockets(&(ct_socket_def){"sting", "tail3", .position = {0, 0, -0.1f}}, 1);
    def.chains = &TAIL;
    def.chain_count = 1;
    figure_open(&def, NULL);
    figure_step(20, 400);
    assert_vec3(figure_at("sting"), 0, 0.15f, -0.25f, 2e-3);
}

TEST(only_the_characters_socket_list_is_read) {
    figure_open(NULL, NULL);
    ct_rig_def pet = with_sockets(&PALM, 1);
    ct_child_def child = {"pet", .rig = figure_rig(&pet)};
    assert_true(ct_actor_attach(figure.world, figure.actor, &child, NULL).id);
    assert_int_equal(status_of((ct_anchor_def){"hand", .hanger = "pet", .in_child = true}),
                     CT_ANCHOR_FOUND);
    assert_int_equal(status_of((ct_anchor_def){"palm", .hanger = "pet", .in_child = true}),
                     CT_ANCHOR_SOCKET_ON_CHILD);
    assert_vec3(figure_anchor(
                    (ct_anchor_def){"palm", .fallback = CT_FALLBACK_FEET, .search_children = true}),
                0, 0, 0, 0);
}

TEST(a_missile_starts_from_a_socket) {
    open_with(&PALM, 1);
    ct_cast(figure.world,
            &(ct_cast_def){figure_skill("PALM", NULL), figure.actor, .point = &(ct_vec3){0, 0, 9}});
    assert_vec3(figure_await(CT_EVENT_FLYING, 10).position, 0.5f, 1.5f, 0.25f, 1e-6);
}

TEST(a_spell_hits_a_socket) {
    open_with(&HALO, 1);
    ct_cast(figure.world, &(ct_cast_def){figure_skill(NULL, "halo"), .target = figure.actor,
                                         .origin = &(ct_vec3){0, 3, 2}});
    assert_vec3(figure_await(CT_EVENT_HIT, 10).position, 0, 3, 1, 1e-6);
}

TEST(an_idle_effect_plays_on_a_socket) {
    ct_rig_def def = with_sockets(&PALM, 1);
    def.idle_effects = &(ct_cue_def){.effect.effect = range_effect(5000, 1), .hook = "palm"};
    def.idle_effect_count = 1;
    figure_open(&def, NULL);
    figure_step(10, 2);
    assert_vec3(shown_at(), 0.5f, 1.5f, 0.25f, 1e-6);
}

TEST(an_effect_attaches_to_a_socket) {
    open_with(&PALM, 1);
    ct_effect_start(
        figure.world,
        &(ct_instance_def){range_effect(5000, 1), .actor = figure.actor, .anchor.hook = "palm"},
        NULL);
    figure_step(10, 2);
    assert_vec3(shown_at(), 0.5f, 1.5f, 0.25f, 1e-6);
}

TEST(a_scenes_effect_step_attaches_to_a_socket) {
    open_with(&PALM, 1);
    ct_scene_actor_def actor = {"a", .rig = figure.rig, .position = {10, 0, 0}};
    ct_beat_def beat = {CT_BEAT_EFFECT, .actor = "a", .effect.effect = range_effect(5000, 1),
                        .anchor.hook = "palm"};
    const ct_scene *scene = ct_scene_create(&(ct_scene_def){&actor, 1, &beat, 1}, NULL, NULL);
    ct_scene_start(figure.world, scene, NULL);
    ct_scene_release(scene);
    figure_step(10, 2);
    assert_vec3(shown_at(), 10.5f, 1.5f, 0.25f, 1e-6);
}

TEST(a_joint_snaps_to_a_socket) {
    ct_rig_def def = with_sockets(&PALM, 1);
    def.snaps = &(ct_snap_def){"tail0", .target = "palm"};
    def.snap_count = 1;
    figure_open(&def, NULL);
    assert_vec3(figure_at("tail0"), 0.5f, 1.5f, 0.25f, 1e-6);
    assert_vec3(figure_at("tail1"), 0.5f, 1.5f, 0, 1e-6);
}

TEST(a_snap_resolves_its_socket_before_the_chains_run) {
    ct_rig_def def = with_sockets(&(ct_socket_def){"sting", .joint = "tail3"}, 1);
    def.snaps = &(ct_snap_def){"hand", .target = "sting"};
    def.chains = &TAIL;
    def.snap_count = def.chain_count = 1;
    figure_open(&def, NULL);
    figure_step(20, 400);
    assert_vec3(figure_at("sting"), 0, 0.25f, -0.25f, 2e-3);
    assert_vec3(figure_at("hand"), 0, 1, -1, 1e-6);
}

TEST(a_snap_resolves_its_socket_without_the_position_in_the_world) {
    ct_rig_def def = with_sockets(&HALO, 1);
    def.snaps = &(ct_snap_def){"hand", .target = "halo"};
    def.snap_count = 1;
    figure_open(&def, NULL);
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(100, 0, 0), ct_quat_identity());
    assert_vec3(figure_at("hand"), 100, 3, 1, 1e-5); /* the actor's place counts once, not twice */
}

TEST(a_chain_does_not_find_sockets) {
    ct_rig_def def = with_sockets(&PALM, 1);
    def.chains = &(ct_chain_def){"chest", .tip = "palm"};
    def.chain_count = 1;
    assert_contains(figure_refusal(&def).cause,
                    "\"palm\" is a socket, and a chain takes joints only");
}

TEST(a_collider_does_not_find_sockets) {
    ct_rig_def def = with_sockets(&PALM, 1);
    def.chains = &(ct_chain_def){"tail0", "tail3",
                                 .colliders = &(ct_collider_def){"hips", .end_joint = "palm"},
                                 .collider_count = 1};
    def.chain_count = 1;
    assert_contains(figure_refusal(&def).cause, "is a socket, and a collider takes joints only");
}

TEST(a_driver_does_not_find_sockets) {
    ct_rig_def def = with_sockets(&PALM, 1);
    def.drivers = &(ct_driver_def){.joint = "palm"};
    def.driver_count = 1;
    assert_contains(figure_refusal(&def).cause, "is a socket, and a driver takes joints only");
    def.drivers = &(ct_driver_def){"hand", .source = "palm"};
    assert_contains(figure_refusal(&def).cause, "is a socket");
}

RUN_TESTS(cmocka_unit_test(a_socket_is_a_named_point_that_is_not_a_joint),
          cmocka_unit_test(joints_are_searched_first_so_a_socket_of_that_name_is_never_used),
          cmocka_unit_test(hooks_are_searched_before_joints_and_sockets),
          cmocka_unit_test(a_hooks_only_rig_stops_at_the_hooks),
          cmocka_unit_test(the_first_socket_in_list_order_is_used),
          cmocka_unit_test(first_duplicate_socket_wins_even_when_unresolved),
          cmocka_unit_test(socket_names_are_compared_ignoring_case),
          cmocka_unit_test(a_socket_cannot_be_attached_to_another_socket),
          cmocka_unit_test(a_socket_is_worked_out_from_the_current_pose_at_each_lookup),
          cmocka_unit_test(a_single_joint_socket_follows_its_joint),
          cmocka_unit_test(a_world_socket_is_fixed_to_the_characters_origin),
          cmocka_unit_test(a_socket_reads_the_pose_after_every_modifier),
          cmocka_unit_test(a_socket_on_a_chain_follows_the_simulated_joint),
          cmocka_unit_test(only_the_characters_socket_list_is_read),
          cmocka_unit_test(a_missile_starts_from_a_socket), cmocka_unit_test(a_spell_hits_a_socket),
          cmocka_unit_test(an_idle_effect_plays_on_a_socket),
          cmocka_unit_test(an_effect_attaches_to_a_socket),
          cmocka_unit_test(a_scenes_effect_step_attaches_to_a_socket),
          cmocka_unit_test(a_joint_snaps_to_a_socket),
          cmocka_unit_test(a_snap_resolves_its_socket_before_the_chains_run),
          cmocka_unit_test(a_snap_resolves_its_socket_without_the_position_in_the_world),
          cmocka_unit_test(a_chain_does_not_find_sockets),
          cmocka_unit_test(a_collider_does_not_find_sockets),
          cmocka_unit_test(a_driver_does_not_find_sockets))
