#include "actor/anchor.h"
#include "actor/body.h"
#include "support/counting_allocator.h"
#include "support/figure.h"
#include "world/world.h"

TEST(an_offset_turns_with_the_hook_or_with_the_actor) {
    figure_open(NULL, NULL);
    figure_play((ct_play_def){.action = "turn"});
    ct_anchor_def anchor = {"hh_HAND", .offset = {0, 0, 1}};
    assert_vec3(figure_anchor(anchor), 1.1f, 1.5f, -0.5f, 1e-6);
    anchor.actor_axes = true;
    assert_vec3(figure_anchor(anchor), 0.1f, 1.5f, 0.5f, 1e-6);
}

static ct_transform scaled(float y, float scale) {
    return ct_transform_of(ct_vec3_of(0, y, 0), ct_quat_identity(), scale);
}

TEST(an_offset_is_in_metres_whether_a_bone_rests_or_is_posed_at_a_scale) {
    const float scales[] = {0.01f, 100};
    for (int trial = 0; trial < 16; trial++) {
        float scale = scales[trial % 2];
        bool is_posed = trial & 2, is_angelicas = trial & 8;
        ct_transform hand = scaled(1, scale);
        ct_joint_def joint = {"hand", -1, .rest = is_posed ? scaled(0, 1) : hand};
        ct_rig_hook_def hook = {"palm", 0, scaled(0.5f / scale, 1)};
        figure_open(&(ct_rig_def){.joints = &joint,
                                  .joint_count = 1,
                                  .hooks = &hook,
                                  .hook_count = 1,
                                  .frozen_fades = is_angelicas},
                    &(ct_world_def){.right_handed = trial & 4});
        if (is_posed) ct_actor_set_pose(figure.world, figure.actor, &hand, 1);
        ct_actor_set_scale(figure.world, figure.actor, 2);
        float reach = is_angelicas ? 0.2f * scale : 0.2f;
        assert_vec3(figure_anchor((ct_anchor_def){"hand", .offset = {0.1f, 0, 0}}), reach, 2, 0,
                    1e-4);
        assert_vec3(figure_anchor((ct_anchor_def){"palm", .offset = {0, 0, 0.1f}}), 0, 3, reach,
                    1e-4);

        ct_actor sword = ct_actor_attach(
            figure.world, figure.actor,
            &(ct_child_def){"sword", .rig = figure.rig, .hook = "hand", .position = {0, 0.1f, 0}},
            NULL);
        ct_transform hung;
        assert_true(ct_actor_get_transform(figure.world, sword, &hung));
        assert_vec3(hung.origin, 0, 2 + reach, 0, 1e-4);
        assert_near(hung.y.y, 10 * reach, 1e-3);
    }
}

TEST(a_missing_hook_falls_back_and_ignores_the_offset) {
    figure_open(NULL, NULL);
    ct_actor_set_bounds(figure.world, figure.actor, (ct_box){{-1, 0, -1}, {1, 2, 1}});
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(3, 1, 0), quarter_turn());
    ct_anchor_def anchor = {"HH_hnd", .offset = {5, 5, 5}};
    assert_vec3(figure_anchor(anchor), 3, 2.5f, 0, 1e-6);
    anchor.fallback = CT_FALLBACK_FEET;
    assert_vec3(figure_anchor(anchor), 3, 1, 0, 0);

    ct_anchor_report report = ct_actor_explain_anchor(figure.world, figure.actor, &anchor);
    assert_int_equal(report.status, CT_ANCHOR_NO_HOOK);
    assert_string_equal(report.nearest[0], "HH_hand");
    assert_contains(report.text, "no hook \"HH_hnd\" on figure; nearest is \"HH_hand\"");
}

TEST(local_and_model_poses_give_the_same_places) {
    ct_rig_def def = figure_def();
    def.drivers = &(ct_driver_def){"chest", .rotation = quarter_turn()};
    ct_random random = ct_random_seed(3, 0);
    for (int trial = 0; trial < 40; trial++) {
        def.driver_count = trial % 2;
        figure_open(&def, &(ct_world_def){.right_handed = trial % 4 > 1});
        ct_transform local[FIGURE_JOINTS], model[FIGURE_JOINTS];
        for (int i = 0; i < FIGURE_JOINTS; i++) {
            ct_vec3 axis = ct_vec3_unit(ct_random_in_ball(&random));
            local[i] =
                ct_transform_of(ct_random_in_cube(&random), ct_quat_from_axis(axis, 2), 1.1f);
            int parent = def.joints[i].parent;
            model[i] = parent < 0 ? local[i] : ct_transform_mul(&model[parent], &local[i]);
        }
        assert_int_equal(ct_actor_set_pose(figure.world, figure.actor, local, FIGURE_JOINTS),
                         CT_OK);
        ct_vec3 hook = figure_at("HH_hand");
        assert_vec3_near(figure_at("tail3"), model[TAIL3].origin, 1e-5);
        ct_actor_set_model_pose(figure.world, figure.actor, model, FIGURE_JOINTS);
        assert_vec3_near(figure_at("HH_hand"), hook, 1e-5);
    }
}

TEST(a_bad_pose_or_move_changes_nothing) {
    figure_open(NULL, NULL);
    uint64_t before = ct_world_gameplay_hash(figure.world);
    ct_transform pose[FIGURE_JOINTS];
    ct_rig_sample(figure.rig, -1, 0, pose);
    assert_int_equal(ct_actor_set_pose(figure.world, figure.actor, pose, 3), CT_ERROR_INVALID);
    pose[TAIL3].z.y = -INFINITY;
    assert_int_equal(ct_actor_set_pose(figure.world, figure.actor, pose, FIGURE_JOINTS),
                     CT_ERROR_INVALID);
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(NAN, 0, 0), ct_quat_identity());
    assert_false(ct_actor_create(figure.world, &(ct_actor_def){.scale = NAN}).id);
    assert_true(ct_world_gameplay_hash(figure.world) == before);
}

TEST(a_right_handed_world_mirrors_a_left_handed_rig) {
    ct_rig_def def = figure_def();
    def.left_handed = true;
    figure_open(&def, &(ct_world_def){.right_handed = true});
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(10, 0, 0), ct_quat_identity());
    assert_vec3(figure_anchor((ct_anchor_def){"hand", .offset = {2, 0, 0}}), 11.5f, 1.5f, 0, 1e-6);
}

TEST(an_anchor_poses_only_its_chain_of_parents) {
    figure_open(NULL, NULL);
    figure_play((ct_play_def){.action = "rise"});
    figure_step(10, 1);
    ct_actors *actors = figure.world->actors;
    ct_pose pose = ct_body_pose(actors, ct_body_find(actors, figure.actor));
    for (int i = 0; i < FIGURE_JOINTS; i++) assert_true(pose.frames[i].stamp != pose.stamp);
    figure_at("HH_hand");
    for (int i = 0; i < FIGURE_JOINTS; i++)
        assert_int_equal(pose.frames[i].stamp == pose.stamp, i <= HAND);
}

TEST(reading_an_actor_leaves_the_hash_alone) {
    figure_open(NULL, NULL);
    figure_play((ct_play_def){.action = "rise"});
    figure_step(10, 3);
    uint64_t unread = ct_world_hash(figure.world);
    figure_at("tail3");
    assert_true(ct_world_hash(figure.world) == unread);
}

TEST(an_actor_comes_back_under_its_game_id_but_never_under_another_handle) {
    figure_open(NULL, NULL);
    ct_actor wolf = ct_actor_create(figure.world, &(ct_actor_def){.game_id = 42});
    assert_true(wolf.id == ct_actor_from_game_id(42).id && ct_actor_game_id(wolf) == 42);
    assert_false(ct_actor_create(figure.world, &(ct_actor_def){.game_id = 42}).id);
    ct_actor_destroy(figure.world, wolf);
    ct_actor_destroy(figure.world, figure.actor);
    assert_false(ct_actor_exists(figure.world, wolf));
    ct_actor_create(figure.world, &(ct_actor_def){.game_id = 42});
    ct_actor_create(figure.world, NULL);
    assert_true(ct_actor_exists(figure.world, wolf));
    assert_false(ct_actor_exists(figure.world, figure.actor));
}

TEST(a_full_pool_refuses_an_actor) {
    figure_open(NULL, &(ct_world_def){.capacity.actors = 1});
    ct_error error = {0};
    assert_false(ct_actor_try_create(figure.world, NULL, &error).id);
    assert_int_equal(error.code, CT_ERROR_FULL);
}

enum { IDS = 150 };

typedef struct crowd {
    enum { GONE, POINT, RIGGED } kinds[IDS];
    float xs[IDS];
    ct_anchor_binding bindings[IDS];
} crowd;

static void stir(crowd *c, ct_random *random) {
    uint32_t i = ct_random_below(random, IDS), choice = ct_random_below(random, 4);
    ct_actor actor = ct_actor_from_game_id(i + 1);
    if (choice < 3) {
        ct_actor_destroy(figure.world, actor);
        c->kinds[i] = choice;
        ct_actor_def def = {choice == RIGGED ? figure.rig : NULL, .game_id = i + 1};
        if (choice != GONE) assert_true(ct_actor_create(figure.world, &def).id == actor.id);
    }
    c->xs[i] = 100 * ct_random_unit(random);
    ct_actor_move(figure.world, actor, ct_vec3_of(c->xs[i], 0, 0), ct_quat_identity());
}

static void check_crowd(crowd *c) {
    ct_anchor anchor = ct_anchor_of(&(ct_anchor_def){.hook = "hand"});
    for (int i = 0; i < IDS; i++) {
        ct_vec3 at = {0};
        bool found =
            ct_anchor_position(figure.world->actors, ct_actor_from_game_id((uint64_t)i + 1),
                               &anchor, &c->bindings[i], &at);
        assert_int_equal(found, c->kinds[i] != GONE);
        if (found) assert_near(at.x, c->xs[i] + (c->kinds[i] == RIGGED ? 0.5 : 0), 1e-4);
    }
}

TEST(bindings_stay_right_through_churn_and_restores) {
    figure_open(NULL, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    ct_random random = ct_random_seed(4, 0);
    crowd now = {0}, saved = {0};
    for (int round = 0; round < 400; round++) {
        for (int i = 0; i < 10; i++) stir(&now, &random);
        if (round % 7 == 0) {
            assert_int_equal(ct_world_save(figure.world, snapshot, NULL), CT_OK);
            saved = now;
        }
        check_crowd(&now);
        if (round % 7 != 3) continue;
        ct_world_restore(figure.world, snapshot, NULL);
        for (int i = 0; i < IDS; i += 2) saved.bindings[i] = now.bindings[i]; /* from the future */
        now = saved;
        check_crowd(&now);
    }
    ct_snapshot_destroy(snapshot);
}

TEST(actors_that_come_and_go_reuse_their_memory) {
    static allocation_counts counts;
    figure_open(NULL, &(ct_world_def){.allocator = counting_allocator(&counts)});
    long settled = 0;
    for (uint64_t id = 1; id <= 500; id++) {
        ct_actor actor = ct_actor_create(figure.world, &(ct_actor_def){figure.rig, .game_id = id});
        ct_actor_play(figure.world, actor, &(ct_play_def){.action = "rise"}, NULL);
        figure_step(10, 1);
        ct_actor_destroy(figure.world, actor);
        if (id == 2) settled = counts.made;
    }
    assert_int_equal(counts.made, settled);
}

TEST(segments_join_each_joint_to_its_parent) {
    figure_open(NULL, NULL);
    ct_array ends = CT_ARRAY_OF(ct_vec3, NULL);
    assert_int_equal(ct_actors_segments(figure.world->actors, figure.actor, &ends),
                     FIGURE_JOINTS - 1);
    const ct_vec3 *points = ends.items;
    assert_vec3(points[2], 0, 1.5f, 0, 0);
    assert_vec3(points[3], 0.5f, 1.5f, 0, 0);
    ct_array_free(&ends);
}

RUN_TESTS(cmocka_unit_test(an_offset_turns_with_the_hook_or_with_the_actor),
          cmocka_unit_test(an_offset_is_in_metres_whether_a_bone_rests_or_is_posed_at_a_scale),
          cmocka_unit_test(a_missing_hook_falls_back_and_ignores_the_offset),
          cmocka_unit_test(local_and_model_poses_give_the_same_places),
          cmocka_unit_test(a_bad_pose_or_move_changes_nothing),
          cmocka_unit_test(a_right_handed_world_mirrors_a_left_handed_rig),
          cmocka_unit_test(an_anchor_poses_only_its_chain_of_parents),
          cmocka_unit_test(reading_an_actor_leaves_the_hash_alone),
          cmocka_unit_test(an_actor_comes_back_under_its_game_id_but_never_under_another_handle),
          cmocka_unit_test(a_full_pool_refuses_an_actor),
          cmocka_unit_test(bindings_stay_right_through_churn_and_restores),
          cmocka_unit_test(actors_that_come_and_go_reuse_their_memory),
          cmocka_unit_test(segments_join_each_joint_to_its_parent))
