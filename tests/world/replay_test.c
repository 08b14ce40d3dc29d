#include "base/hash.h"
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/parade.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS = 150 };

typedef struct take {
    parade parade;
    parade_script script;
    ct_world *world;
    uint64_t seen[STEPS + 1]; /* after each recorded step */
    int count;
} take;

/* The state, and the vertices that draped decals put on the ground. */
static uint64_t sight_of(ct_world *world) {
    const ct_draw_list *list = ct_world_draw_list(world);
    return ct_hash_bytes(ct_world_hash(world), list->vertices,
                         (size_t)list->vertex_count * sizeof *list->vertices);
}

static void open_take(take *t, ct_world_def def, int steps_before) {
    *t = (take){0};
    parade_open(&t->parade, 0);
    def.ground.height = parade_ground;
    t->world = ct_world_create(&def, NULL);
    parade_play(&t->parade, t->world, &t->script, steps_before);
    assert_int_equal(ct_world_start_recording(t->world, "a note", NULL), CT_OK);
    t->seen[0] = sight_of(t->world);
}

static void close_take(take *t) {
    ct_world_destroy(t->world);
    parade_close(&t->parade);
}

static void play(take *t, int steps) {
    for (int i = 0; i < steps; i++) {
        parade_play(&t->parade, t->world, &t->script, 1);
        t->seen[++t->count] = sight_of(t->world);
    }
}

static ct_replay_def def_of(take *t, const parade *assets) {
    ct_replay_def def = {.definitions = assets->all};
    def.bytes = ct_world_recording_bytes(t->world, &def.size, NULL);
    return def;
}

static void assert_replays(take *t, const parade *assets) {
    ct_replay_def def = def_of(t, assets);
    ct_error error = {0};
    ct_replay *replay = ct_replay_create(&def, &error);
    assert_string_equal(error.message, "");
    int step = 0;
    while (ct_replay_step(replay, &error))
        assert_int_equal(sight_of(ct_replay_world(replay)), t->seen[++step]);
    assert_string_equal(error.message, "");
    assert_int_equal(step, t->count);
    ct_replay_destroy(replay);
}

TEST(a_replay_gives_the_same_bits_without_the_ground_from_wherever_it_began) {
    parade assets;
    parade_open(&assets, 0);
    for (int before = 0; before <= 41; before += 41) {
        take t;
        open_take(&t, (ct_world_def){.seed = 3, .right_handed = before > 0, .capacity.voices = 2},
                  before);
        play(&t, STEPS);
        assert_replays(&t, &assets);
        close_take(&t);
    }
    parade_close(&assets);
}

TEST(seeking_reaches_any_time_in_either_direction_in_silence) {
    take t;
    open_take(&t, (ct_world_def){0}, 0);
    play(&t, STEPS);
    ct_replay_def def = def_of(&t, &t.parade);
    assert_string_equal(ct_recording_note(def.bytes, def.size, NULL), "a note");
    ct_replay *replay = ct_replay_create(&def, NULL);
    assert_near(ct_replay_get_progress(replay).length_ms, 2500, 1e-6);
    const int goals[] = {70, 3, 149, 120, 119, 0, 61, 1000, -5};
    for (size_t i = 0; i < sizeof goals / sizeof *goals; i++) {
        int step = goals[i] < 0 ? 0 : goals[i] > STEPS ? STEPS : goals[i];
        assert_int_equal(ct_replay_seek(replay, goals[i] * PARADE_STEP_MS, NULL), CT_OK);
        assert_int_equal(ct_replay_get_progress(replay).step, step);
        assert_int_equal(sight_of(ct_replay_world(replay)), t.seen[step]);
        assert_int_equal(ct_world_sounds(ct_replay_world(replay)).count, 0);
    }
    ct_replay_destroy(replay);
    close_take(&t);
}

TEST(a_whole_rollback_is_cut_out_of_the_recording) {
    take t;
    open_take(&t, (ct_world_def){0}, 0);
    ct_snapshot *snapshot = ct_snapshot_create(t.world);
    for (int round = 0; round < 8; round++) {
        play(&t, 6);
        parade_script script = t.script;
        ct_world_save(t.world, snapshot, NULL);
        ct_actor_set_scale(t.world, ct_actor_from_game_id(1), 3);
        play(&t, 4);
        assert_int_equal(ct_world_restore(t.world, snapshot, NULL), CT_OK);
        t.script = script;
        t.count -= 4;
    }
    play(&t, 5);
    assert_replays(&t, &t.parade);
    ct_snapshot_destroy(snapshot);
    close_take(&t);
}

TEST(an_effect_finishes_loading_on_the_step_that_it_did) {
    take t;
    parade assets;
    parade_open(&assets, 0);
    open_take(&t, (ct_world_def){0}, 0);
    play(&t, 20);
    ct_effect_supersede(t.parade.effects[6], t.parade.effects[8]);
    play(&t, 60);
    assert_replays(&t, &assets);
    parade_close(&assets);
    close_take(&t);
}

static ct_attack cast_at_the_wolf(take *t, int skill) {
    return ct_cast(t->world, &(ct_cast_def){.skill = t->parade.skills[skill],
                                            .caster = ct_actor_from_game_id(1),
                                            .target = ct_actor_from_game_id(2)});
}

TEST(a_reload_between_two_calls_of_one_frame_reaches_only_the_second) {
    take t;
    parade assets;
    parade_open(&assets, 0);
    open_take(&t, (ct_world_def){0}, 0);
    play(&t, 5);
    cast_at_the_wolf(&t, 0);
    ct_skill_supersede(t.parade.skills[0], t.parade.skills[1]);
    cast_at_the_wolf(&t, 0);
    play(&t, 30);
    assert_replays(&t, &assets);
    parade_close(&assets);
    close_take(&t);
}

/* These are not recorded, though some pose actors or rehearse a cast. */
static void ask_questions(take *t) {
    ct_transform frame;
    ct_prediction prediction;
    ct_actor_get_anchor(t->world, ct_actor_from_game_id(1), &(ct_anchor_def){.hook = "tip"},
                        &frame);
    ct_actor_get_transform(t->world, ct_actor_child(t->world, ct_actor_from_game_id(2), "pet"),
                           &frame);
    ct_cast_predict(t->world,
                    &(ct_cast_def){.skill = t->parade.skills[3],
                                   .caster = ct_actor_from_game_id(1),
                                   .target = ct_actor_from_game_id(2)},
                    PARADE_STEP_MS, &prediction, 1, NULL);
    ct_world_meshes(t->world, ct_world_draw_list(t->world));
    ct_world_effect_costs(t->world);
    ct_world_release_unused(t->world);
}

TEST(questions_to_the_world_change_nothing) {
    take t;
    open_take(&t, (ct_world_def){0}, 0);
    for (int i = 0; i < 60; i++) {
        play(&t, 1);
        ask_questions(&t);
    }
    assert_replays(&t, &t.parade);
    close_take(&t);
}

static void assert_refused(ct_replay_def def, ct_result code, const char *reason) {
    ct_error error = {0};
    assert_null(ct_replay_create(&def, &error));
    assert_int_equal(error.code, code);
    assert_contains(error.message, reason);
}

TEST(damage_and_other_assets_are_refused_at_once) {
    take t;
    parade others;
    parade_open(&others, 1);
    open_take(&t, (ct_world_def){0}, 0);
    play(&t, 30);
    assert_refused(def_of(&t, &others), CT_ERROR_NOT_FOUND, "other assets");
    ct_replay_def def = def_of(&t, &t.parade);
    unsigned char *bytes = memcpy(malloc(def.size), def.bytes, def.size);
    def.bytes = bytes;
    for (size_t at = 8; at < def.size; at += 1 + at / 4) {
        assert_refused((ct_replay_def){.bytes = bytes, .size = at}, CT_ERROR_INVALID, "shorter");
        bytes[at] ^= 1;
        assert_refused(def, CT_ERROR_INVALID, "damaged");
        bytes[at] ^= 1;
    }
    assert_refused((ct_replay_def){.bytes = "some text", .size = 9}, CT_ERROR_INVALID,
                   "not a Cantrip");
    free(bytes);
    parade_close(&others);
    close_take(&t);
}

TEST(a_replay_that_comes_out_otherwise_says_at_which_step) {
    take t;
    open_take(&t, (ct_world_def){0}, 0);
    play(&t, 10);
    ct_replay_def def = def_of(&t, &t.parade);
    ct_replay *replay = ct_replay_create(&def, NULL);
    ct_replay_seek(replay, 4 * PARADE_STEP_MS, NULL);
    ct_actor_create(ct_replay_world(replay), NULL);
    ct_error error = {0};
    assert_false(ct_replay_step(replay, &error));
    assert_contains(error.message, "step 5 ");
    ct_replay_destroy(replay);
    close_take(&t);
}

TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    take t;
    open_take(&t, (ct_world_def){0}, 3);
    play(&t, 5);
    ct_replay_def def = def_of(&t, &t.parade);
    for (long nth = 1, made = 1; made >= nth - 1; nth++) {
        allocation_counts counts = {.fail_at = nth};
        ct_error error = {0};
        def.allocator = counting_allocator(&counts);
        ct_replay *replay = ct_replay_create(&def, &error);
        assert_true(replay || error.code == CT_ERROR_MEMORY);
        ct_replay_destroy(replay);
        assert_int_equal(counts.live, 0);
        made = counts.made;
    }
    close_take(&t);
}

TEST(a_restore_to_a_moment_that_was_cut_out_or_past_a_setting_is_kept_whole) {
    take t;
    open_take(&t, (ct_world_def){0}, 0);
    ct_snapshot *early = ct_snapshot_create(t.world), *late = ct_snapshot_create(t.world);
    play(&t, 2);
    ct_world_save(t.world, early, NULL);
    parade_script script = t.script;
    play(&t, 3);
    ct_world_save(t.world, late, NULL);
    for (int steps = 0; steps <= 9; steps += 9) {
        ct_world_restore(t.world, early, NULL);
        t.script = script;
        t.count = 2;
        play(&t, steps);
        ct_world_restore(t.world, late, NULL);
        play(&t, 2);
        assert_replays(&t, &t.parade);
    }
    size_t size;
    const void *bytes = ct_snapshot_bytes(early, &size);
    assert_int_equal(ct_world_restore_bytes(t.world, bytes, size, NULL, NULL), CT_OK);
    t.count = 2;
    play(&t, 2);
    ct_world_set_modifier_effect(t.world, 1, NULL, NULL);
    ct_world_restore(t.world, early, NULL);
    play(&t, 2);
    assert_replays(&t, &t.parade);
    ct_snapshot_destroy(early);
    ct_snapshot_destroy(late);
    close_take(&t);
}

RUN_TESTS(cmocka_unit_test(a_replay_gives_the_same_bits_without_the_ground_from_wherever_it_began),
          cmocka_unit_test(seeking_reaches_any_time_in_either_direction_in_silence),
          cmocka_unit_test(a_whole_rollback_is_cut_out_of_the_recording),
          cmocka_unit_test(an_effect_finishes_loading_on_the_step_that_it_did),
          cmocka_unit_test(a_reload_between_two_calls_of_one_frame_reaches_only_the_second),
          cmocka_unit_test(questions_to_the_world_change_nothing),
          cmocka_unit_test(damage_and_other_assets_are_refused_at_once),
          cmocka_unit_test(a_replay_that_comes_out_otherwise_says_at_which_step),
          cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
          cmocka_unit_test(a_restore_to_a_moment_that_was_cut_out_or_past_a_setting_is_kept_whole))
