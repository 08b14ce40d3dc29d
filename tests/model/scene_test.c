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

RUN_TESTS(cmocka_unit_test(a_cast_beat_waits_for_its_action),
          cmocka_unit_test(beats_run_in_order_of_time_and_survive_a_restore),
          cmocka_unit_test(unknown_actors_and_actions_are_refused))
