#include "cantrip/scene.h"
#include "support/figure.h"
#include "support/firing_range.h"

static ct_sequence start(const ct_beat_def *beats, int count) {
    ct_scene_actor_def actors[] = {{"mage", .rig = figure.rig, .faces = "post"},
                                   {"post", .position = {10, 0, 0}}};
    ct_error error = {0};
    const ct_scene *scene = ct_scene_create(&(ct_scene_def){actors, 2, beats, count}, NULL, &error);
    if (!scene) fail_msg("%s", error.message);
    ct_sequence sequence = ct_scene_start(figure.world, scene, NULL);
    ct_scene_release(scene);
    figure.actor = ct_sequence_actor(figure.world, sequence, "MAGE");
    return sequence;
}

TEST(a_cast_beat_waits_for_its_action) {
    figure_open(NULL, NULL);
    ct_sequence sequence = start(&(ct_beat_def){CT_BEAT_CAST, 200, "mage", "post", "rise",
                                                .skill = figure_skill("hand", NULL)},
                                 1);
    assert_vec3(figure_at("hand"), 0, 1.5f, -0.5f, 1e-6);
    figure_step(10, 100);
    assert_true(ct_sequence_playing(figure.world, sequence));
    ct_event launch = figure_await(CT_EVENT_FLYING, 10);
    assert_near(ct_world_time_ms(figure.world), 1200, 10);
    assert_true(launch.target.id == ct_sequence_actor(figure.world, sequence, "post").id);
    assert_false(ct_sequence_playing(figure.world, sequence));
}

TEST(beats_run_in_order_of_time_and_survive_a_restore) {
    figure_open(NULL, NULL);
    ct_beat_def beats[] = {
        {CT_BEAT_REMOVE, 900, .actor = "mage"},
        {CT_BEAT_MOVE, 100, "mage", .position = {0, 0, 8}, .span_ms = 400},
        {CT_BEAT_EFFECT, 0, .effect.effect = range_effect(9000, 1), .span_ms = 100}};
    ct_sequence sequence = start(beats, 3);
    figure_step(100, 3);
    assert_vec3(figure_at("hand"), 0.5f, 1.5f, 4, 1e-5);
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    ct_world_save(figure.world, snapshot, NULL);
    figure_step(100, 7);
    uint64_t hash = ct_world_hash(figure.world);
    assert_false(ct_actor_exists(figure.world, figure.actor));
    assert_int_equal(ct_world_get_stats(figure.world).instances, 0);
    ct_world_restore(figure.world, snapshot, NULL);
    figure_step(100, 7);
    assert_true(ct_world_hash(figure.world) == hash);
    ct_snapshot_destroy(snapshot);
    ct_sequence_destroy(figure.world, sequence);
    assert_int_equal(ct_world_get_stats(figure.world).actors, 1);
}

TEST(unknown_actors_and_actions_are_refused) {
    figure_open(NULL, NULL);
    ct_scene_actor_def actor = {"mage", .rig = figure.rig};
    ct_beat_def beat = {CT_BEAT_ACTION, .actor = "mag", .action = "dance"};
    ct_error error = {0};
    assert_null(ct_scene_create(&(ct_scene_def){&actor, 1, &beat, 1}, NULL, &error));
    assert_contains(error.cause, "timeline[0]: no actor \"mag\"; nearest is \"mage\"");
    beat.actor = "mage";
    assert_null(ct_scene_create(&(ct_scene_def){&actor, 1, &beat, 1}, NULL, &error));
    assert_contains(error.cause, "no action or clip \"dance\"");
}

TEST(each_fault_of_a_scene_names_its_place) {
    const struct {
        const char *said;
        ct_scene_actor_def actors[3];
        ct_beat_def beats[2];
    } cases[] = {
        {"actors[1]: another actor is called \"A\"", .actors = {{.name = "a"}, {.name = "A"}}},
        {"actors[0]: no actor \"b\"", .actors = {{"a", .faces = "b"}}},
        {"timeline[0]: needs an \"actor\"", .beats = {{.type = CT_BEAT_MOVE}}},
        {"timeline[1]", .beats = {{.type = CT_BEAT_EFFECT}, {.type = CT_BEAT_REMOVE + 1}}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ct_error error = {0};
        ct_scene_def def = {cases[i].actors, 3, cases[i].beats, 2};
        assert_null(ct_scene_create(&def, NULL, &error));
        assert_contains(error.cause, cases[i].said);
    }
}

static const char *action(void) {
    const char *name = ct_actor_action(figure.world, figure.actor);
    return name ? name : "";
}

TEST(an_actor_walks_and_then_goes_back_to_its_own_action_whatever_their_ranks) {
    for (int rank = 0; rank < 2; rank++) {
        ct_rig_def def = figure_def();
        def.actions = &(ct_action_def){"slide", .ranks = &(ct_rank_def){0, rank}, .rank_count = 1};
        def.action_count = 1;
        figure_open(&def, NULL);
        ct_scene_actor_def actor = {"mage", .rig = figure.rig, .action = "turn"};
        ct_beat_def beats[] = {
            {CT_BEAT_MOVE, 100, "mage", .action = "slide", .position.y = 2, .span_ms = 200},
            {CT_BEAT_ACTION, 500, "mage", .action = "rise"}};
        const ct_scene *scene = ct_scene_create(&(ct_scene_def){&actor, 1, beats, 2}, NULL, NULL);
        assert_int_equal(ct_scene_get_def(scene)->beat_count, 2);
        figure.actor =
            ct_sequence_actor(figure.world, ct_scene_start(figure.world, scene, NULL), "mage");
        ct_scene_release(scene);
        const char *story[] = {"slide", "turn", "rise"};
        for (int i = 0; i < 3; i++) {
            figure_step(100, 2);
            assert_string_equal(action(), story[i]);
        }
        figure_step(100, 12);
        assert_string_equal(action(), "turn");
        assert_vec3(figure_at("hips"), 0, 3, 0, 1e-6);
    }
}

TEST(beats_at_one_time_run_in_list_order_and_do_without_what_is_missing) {
    figure_open(NULL, NULL);
    ct_beat_def beats[] = {
        {CT_BEAT_CAST, 0, "post", .action = "dance", .skill = figure_skill(NULL, NULL),
         .position = {10, 0, 1}},
        {CT_BEAT_CAST, 0, "mage", .target = "post"},
        {CT_BEAT_EFFECT, 0, .actor = "mage"},
        {CT_BEAT_MOVE, 0, "post", .action = "dance", .position.x = 10},
        {CT_BEAT_REMOVE, 0, .actor = "mage"},
        {CT_BEAT_MOVE, 0, "mage", .span_ms = 9000},
        {CT_BEAT_EFFECT, 0, "mage", .effect.effect = range_effect(9000, 1), .span_ms = 1}};
    ct_sequence sequence = start(beats, 7);
    assert_vec3(figure_await(CT_EVENT_HIT, 100).position, 10, 0, 1, 0);
    assert_false(ct_sequence_playing(figure.world, sequence));
    assert_int_equal(ct_world_get_stats(figure.world).instances, 0);
}

TEST(a_scene_that_does_not_fit_leaves_no_actor_behind) {
    for (int capacity = 1; capacity <= 2; capacity++) {
        figure_open(NULL, &(ct_world_def){.capacity.actors = capacity});
        assert_false(start(NULL, 0).id);
        assert_int_equal(ct_world_get_stats(figure.world).actors, 1);
    }
}

TEST(a_scene_is_limited_by_the_joints_of_all_its_families) {
    static ct_joint_def joints[CT_MAX_JOINTS];
    static ct_scene_actor_def actors[130];
    for (int i = 0; i < CT_MAX_JOINTS; i++) joints[i].parent = -1;
    ct_rig_def def = {.joints = joints, .joint_count = CT_MAX_JOINTS};
    ct_child_def child = {.rig = figure_rig(&def)};
    def.children = &child;
    def.child_count = 1;
    const ct_rig *rig = figure_rig(&def);
    for (int i = 0; i < 130; i++) actors[i].rig = rig;
    ct_error error = {0};
    assert_null(ct_scene_create(&(ct_scene_def){actors, .actor_count = 130}, NULL, &error));
    assert_int_equal(error.code, CT_ERROR_LIMIT);
}

RUN_TESTS(
    cmocka_unit_test(a_cast_beat_waits_for_its_action),
    cmocka_unit_test(beats_run_in_order_of_time_and_survive_a_restore),
    cmocka_unit_test(unknown_actors_and_actions_are_refused),
    cmocka_unit_test(each_fault_of_a_scene_names_its_place),
    cmocka_unit_test(an_actor_walks_and_then_goes_back_to_its_own_action_whatever_their_ranks),
    cmocka_unit_test(beats_at_one_time_run_in_list_order_and_do_without_what_is_missing),
    cmocka_unit_test(a_scene_that_does_not_fit_leaves_no_actor_behind),
    cmocka_unit_test(a_scene_is_limited_by_the_joints_of_all_its_families))
