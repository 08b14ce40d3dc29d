#include "cantrip/snapshot.h"
#include "support/counting_allocator.h"
#include "support/figure.h"
#include "support/firing_range.h"

static const ct_action_part_def RISE = {.clip = "rise"}, SLIDE = {.clip = "slide"};

/* Layer 1 drives the chest, and layers 2 and 3 the hips. */
static void open_layered(const ct_action_def *actions, int count, const ct_world_def *world) {
    const char *chest[] = {"CHEST"}, *hips[] = {"hips"};
    ct_rig_def def = figure_def();
    def.layers = (ct_layer_def[]){{3, hips, 1}, {1, chest, 1}, {2, hips, 1}};
    def.layer_count = 3;
    def.actions = actions;
    def.action_count = count;
    def.frozen_fades = true;
    figure_open(&def, world);
}

static int instances(void) {
    return ct_world_get_stats(figure.world).instances;
}

TEST(a_layer_drives_its_own_joints_and_gives_them_back) {
    open_layered(NULL, 0, NULL);
    figure_play((ct_play_def){"slide", .layer = 1}); /* which has no keys for the chest */
    figure_step(100, 2);
    assert_vec3(figure_at("hips"), 0, 1, 0, 0);
    figure_play((ct_play_def){"rise", .loop = true});
    figure_play((ct_play_def){"turn", .layer = 1, .fade_ms = -1});
    figure_step(100, 3);
    assert_vec3(figure_at("hand"), 0, 1.8f, -0.5f, 1e-5);
    assert_string_equal(ct_actor_action(figure.world, figure.actor), "rise");
    figure_step(100, 3);
    assert_vec3(figure_at("hand"), 0.5f, 2.1f, 0, 1e-5);
}

TEST(the_higher_layer_shows_and_fades_in_from_the_pose_at_its_start) {
    open_layered(NULL, 0, NULL);
    figure_play((ct_play_def){"rise", .loop = true, .layer = 2});
    figure_step(800, 1);
    figure_play((ct_play_def){"slide", .fade_ms = 200, .layer = 3});
    figure_step(50, 1); /* (50 / 200) ^ 1.5 = 1 / 8 of the way from (0, 1.8) to (0.05, 1) */
    assert_vec3(figure_at("hips"), 0.00625f, 1.7f, 0, 1e-6);
    ct_actor_stop_layer(figure.world, figure.actor, 3);
    assert_vec3(figure_at("hips"), 0, 1.85f, 0, 1e-6);
    ct_actor_stop(figure.world, figure.actor);
    figure_step(50, 1);
    assert_vec3(figure_at("hips"), 0, 1.85f, 0, 1e-6);
    assert_int_equal(
        ct_actor_play(figure.world, figure.actor, &(ct_play_def){"rise", .layer = 16}, NULL),
        CT_ERROR_INVALID);
}

TEST(the_highest_rank_shows_and_the_one_below_keeps_time) {
    ct_cue_def cue = {.start_ms = 200, .effect.effect = range_effect(9000, 1)};
    ct_action_def actions[] = {
        {"high", &SLIDE, 1, .speed = 2, .ranks = &(ct_rank_def){0, 5}, .rank_count = 1},
        {"low", &RISE, 1, &cue, 1, .ranks = &(ct_rank_def){1, 9}, .rank_count = 1}};
    open_layered(actions, 2, NULL);
    figure_play((ct_play_def){.action = "high"});
    figure_play((ct_play_def){.action = "low"});
    figure_step(100, 4);
    assert_vec3(figure_at("hips"), 0.8f, 1, 0, 1e-6);
    assert_string_equal(ct_actor_action(figure.world, figure.actor), "high");
    assert_int_equal(instances(), 0);
    figure_step(100, 4);
    assert_vec3(figure_at("hips"), 0, 1.8f, 0, 1e-6);
    assert_string_equal(ct_actor_action(figure.world, figure.actor), "low");
}

TEST(a_cue_does_not_fire_on_the_layers_that_mute_it) {
    ct_cue_def cue = {.muted_layers = 1 << 0 | 1 << 7, .effect.effect = range_effect(9000, 1)};
    for (int layer = 0; layer < CT_MAX_LAYERS; layer++) {
        open_layered(&(ct_action_def){"act", &RISE, 1, &cue, .cue_count = 1}, 1, NULL);
        figure_play((ct_play_def){"act", .layer = layer});
        figure_step(10, 1);
        assert_int_equal(instances(), layer != 0 && layer != 7);
        ct_actor_destroy(figure.world, figure.actor);
        figure_step(10, 1);
        assert_int_equal(instances(), 0);
    }
}

TEST(layers_are_hashed_and_restored_and_allocate_nothing) {
    static allocation_counts counts;
    open_layered(NULL, 0, &(ct_world_def){.allocator = counting_allocator(&counts)});
    figure_play((ct_play_def){"rise", .loop = true});
    uint64_t plain = ct_world_gameplay_hash(figure.world);
    figure_play((ct_play_def){"turn", .next = "slide", .layer = 2});
    assert_int_not_equal(ct_world_gameplay_hash(figure.world), plain);
    figure_step(30, 2);
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    assert_int_equal(ct_world_save(figure.world, snapshot, NULL), CT_OK);
    long made = counts.made;
    figure_step(30, 40);
    assert_int_equal(counts.made, made);
    uint64_t hash = ct_world_hash(figure.world);
    ct_vec3 hips = figure_at("hips");
    assert_int_equal(ct_world_restore(figure.world, snapshot, NULL), CT_OK);
    figure_step(30, 40);
    assert_int_equal(ct_world_hash(figure.world), hash);
    assert_vec3_near(figure_at("hips"), hips, 0);
    ct_snapshot_destroy(snapshot);
}

TEST(an_action_that_is_outranked_loses_its_effects_and_directs_no_child) {
    ct_cue_def cues[] = {{.effect.effect = range_effect(9000, 1)},
                         {CT_CUE_CHILD_ACTION, 100, 100, .action = "rise"}};
    ct_action_def actions[] = {{"high", &SLIDE, 1, .ranks = &(ct_rank_def){0, 5}, .rank_count = 1},
                               {"low", &RISE, 1, cues, .cue_count = 2}};
    open_layered(actions, 2, NULL);
    ct_actor pet =
        ct_actor_attach(figure.world, figure.actor, &(ct_child_def){.rig = figure.rig}, NULL);
    ct_actor_play(figure.world, pet, &(ct_play_def){"turn", .loop = true}, NULL);
    figure_play((ct_play_def){.action = "low"});
    figure_step(10, 1);
    assert_int_equal(instances(), 1);
    figure_play((ct_play_def){.action = "high"});
    figure_step(100, 4);
    assert_int_equal(instances(), 0);
    assert_string_equal(ct_actor_action(figure.world, pet), "turn");
    figure_step(100, 7);
    figure_play((ct_play_def){"turn", .fade_ms = -1});
    assert_string_equal(ct_actor_action(figure.world, figure.actor), "turn");
}

RUN_TESTS(cmocka_unit_test(a_layer_drives_its_own_joints_and_gives_them_back),
          cmocka_unit_test(the_higher_layer_shows_and_fades_in_from_the_pose_at_its_start),
          cmocka_unit_test(the_highest_rank_shows_and_the_one_below_keeps_time),
          cmocka_unit_test(a_cue_does_not_fire_on_the_layers_that_mute_it),
          cmocka_unit_test(layers_are_hashed_and_restored_and_allocate_nothing),
          cmocka_unit_test(an_action_that_is_outranked_loses_its_effects_and_directs_no_child))
