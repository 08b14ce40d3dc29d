/* Recording a game that rolls back, against one that is given the same true inputs and never does.
 */
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/effect_stage.h"
#include "support/parade.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 120, WINDOW = 4 };
typedef enum saving { GAMEPLAY, WHOLE, GAMEPLAY_BYTES, WHOLE_BYTES, NEVER } saving;

static parade show;

typedef struct save {
    ct_snapshot *snapshot;
    parade_script script;
    void *bytes;
    size_t size;
} save;

static void keep(ct_world *world, saving how, parade_script script, save *to) {
    (how & WHOLE ? ct_world_save : ct_world_save_gameplay)(world, to->snapshot, NULL);
    to->script = script;
    if (how < GAMEPLAY_BYTES) return;
    const void *bytes = ct_snapshot_bytes(to->snapshot, &to->size);
    free(to->bytes);
    to->bytes = memcpy(malloc(to->size), bytes, to->size);
}

static parade_script go_back(ct_world *world, const save *to) {
    assert_int_equal(to->bytes ? ct_world_restore_bytes(world, to->bytes, to->size, NULL, NULL)
                               : ct_world_restore(world, to->snapshot, NULL),
                     CT_OK);
    return to->script;
}

/* Each frame confirms one step and mispredicts the next few. */
static ct_world *record(saving how) {
    ct_world *world = ct_world_create(NULL, NULL);
    save confirmed = {.snapshot = ct_snapshot_create(world)};
    parade_script script = {0};
    ct_world_start_recording(world, NULL, NULL);
    for (int frame = 0; frame < FRAMES; frame++) {
        parade_play(&show, world, &script, 1);
        if (how == NEVER) continue;
        keep(world, how, script, &confirmed);
        ct_attack_cancel(world, script.attack);
        ct_instance_stop(world, script.instance);
        parade_play(&show, world, &script, WINDOW);
        script = go_back(world, &confirmed);
    }
    free(confirmed.bytes);
    ct_snapshot_destroy(confirmed.snapshot);
    return world;
}

static ct_replay *replay_of(ct_world *world, size_t *size) {
    ct_replay_def def = {.definitions = show.all};
    def.bytes = ct_world_recording_bytes(world, &def.size, NULL);
    ct_error error = {0};
    ct_replay *replay = ct_replay_create(&def, &error);
    assert_string_equal(error.message, "");
    if (size) *size = def.size;
    return replay;
}

TEST(a_game_that_rolls_back_each_frame_records_what_one_that_never_does_would) {
    parade_open(&show, 0);
    ct_world *straight = record(NEVER);
    for (saving how = GAMEPLAY; how < NEVER; how++) {
        ct_world *rolled = record(how);
        size_t size, straight_size;
        ct_replay *replay = replay_of(rolled, &size), *twin = replay_of(straight, &straight_size);
        assert_in_range(size, straight_size * 9 / 10, straight_size * 21 / 20);
        assert_int_equal(ct_replay_get_progress(replay).step_count, FRAMES);
        uint64_t (*hash)(const ct_world *) =
            how == GAMEPLAY_BYTES ? ct_world_gameplay_hash : ct_world_hash;
        while (ct_replay_step(twin, NULL)) {
            assert_true(ct_replay_step(replay, NULL));
            assert_int_equal(hash(ct_replay_world(replay)), hash(ct_replay_world(twin)));
        }
        ct_replay_destroy(replay);
        ct_replay_destroy(twin);
        ct_world_destroy(rolled);
    }
    ct_world_destroy(straight);
    parade_close(&show);
}

static ct_vec3 decal_place(ct_world *world) {
    const ct_draw_list *list = ct_world_draw_list(world);
    assert_true(list->vertex_count > 0);
    return list->vertices[0].position;
}

static const ct_effect *create_grounded_decal(void) {
    ct_element_def decal = element_of(CT_RENDERER_DECAL);
    decal.tilt_to_ground = true;
    ct_effect_def def = effect_of(&decal, 1);
    return create_effect(&def);
}

TEST(the_view_and_the_ground_of_steps_that_are_taken_again_are_kept) {
    const ct_effect *decal = create_grounded_decal();
    show = (parade){.all = {.effects = &decal, .effect_count = 1}};
    ct_world *world = ct_world_create(&(ct_world_def){.ground.height = parade_ground}, NULL);
    ct_snapshot *snapshots[WINDOW];
    for (int i = 0; i < WINDOW; i++) snapshots[i] = ct_snapshot_create(world);
    ct_instance instance = ct_effect_start(world, &(ct_instance_def){.effect = decal}, NULL);
    ct_world_start_recording(world, NULL, NULL);
    ct_vec3 seen[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        int from = frame < WINDOW ? frame : frame - WINDOW + 1;
        if (from < frame) ct_world_restore(world, snapshots[from % WINDOW], NULL);
        for (int step = from; step <= frame; step++) {
            ct_world_save_gameplay(world, snapshots[step % WINDOW], NULL);
            ct_vec3 place = {0.3f * (float)step, 0, 9}, normal;
            place.y = parade_ground(NULL, place, &normal);
            ct_instance_move(world, instance, place, ct_quat_identity());
            if (step == frame) ct_world_set_view(world, &(ct_view){.position.y = (float)frame});
            ct_world_step(world, 10);
        }
        seen[frame] = decal_place(world);
    }
    ct_replay *replay = replay_of(world, NULL);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_true(ct_replay_step(replay, NULL));
        assert_near(ct_replay_get_progress(replay).view.position.y, frame, 0);
        assert_vec3_near(decal_place(ct_replay_world(replay)), seen[frame], 0);
    }
    ct_replay_destroy(replay);

    /* A rewind leaves the view where it was, too. */
    ct_world_save_gameplay(world, snapshots[0], NULL);
    ct_world_step(world, 5000);
    ct_world_set_view(world, &(ct_view){.position.y = -1});
    ct_world_restore(world, snapshots[0], NULL);
    ct_world_step(world, 10);
    replay = replay_of(world, NULL);
    assert_int_equal(ct_replay_seek(replay, INFINITY, NULL), CT_OK);
    assert_near(ct_replay_get_progress(replay).view.position.y, -1, 0);
    ct_replay_destroy(replay);
    for (int i = 0; i < WINDOW; i++) ct_snapshot_destroy(snapshots[i]);
    ct_world_destroy(world);
    ct_effect_release(decal);
}

/* As it may in a later release, or after a misprediction. */
TEST(a_call_finds_its_instance_although_another_has_ended_at_a_different_time) {
    const ct_effect *decal = create_grounded_decal();
    show = (parade){.all = {.effects = &decal, .effect_count = 1}};
    ct_world *world = ct_world_create(NULL, NULL);
    ct_instance first = ct_effect_start(world, &(ct_instance_def){.effect = decal}, NULL);
    ct_world_start_recording(world, NULL, NULL);
    ct_world_step(world, 10);
    ct_instance second = ct_effect_start(world, &(ct_instance_def){.effect = decal}, NULL);
    ct_instance_stop(world, first);
    ct_instance_move(world, second, ct_vec3_of(0, 0, 30), ct_quat_identity());
    ct_world_step(world, 10);

    ct_replay *replay = replay_of(world, NULL);
    ct_instance_stop(ct_replay_world(replay), first);
    assert_int_equal(ct_replay_seek(replay, INFINITY, NULL), CT_OK);
    assert_false(ct_instance_exists(ct_replay_world(replay), second));
    assert_near(decal_place(ct_replay_world(replay)).z, 30, 2);
    ct_replay_destroy(replay);
    ct_world_destroy(world);
    ct_effect_release(decal);
}

static int steps_kept(ct_world *world, ct_result expected) {
    size_t size;
    ct_error error = {0};
    assert_non_null(ct_world_recording_bytes(world, &size, &error));
    assert_int_equal(error.code, expected);
    ct_replay *replay = replay_of(world, NULL);
    assert_int_equal(ct_replay_seek(replay, INFINITY, NULL), CT_OK);
    int steps = ct_replay_get_progress(replay).step;
    ct_replay_destroy(replay);
    return steps;
}

TEST(a_recording_that_runs_out_of_memory_keeps_every_step_before_that) {
    show = (parade){0};
    for (int before = 3; before < 3000; before += 1 + before / 2) {
        allocation_counts memory = {0};
        ct_world *world =
            ct_world_create(&(ct_world_def){.allocator = counting_allocator(&memory)}, NULL);
        ct_actor actor = ct_actor_create(world, NULL);
        ct_snapshot *snapshot = ct_snapshot_create(world);
        ct_world_start_recording(world, NULL, NULL);
        for (int i = 0; i < before; i++) ct_world_step(world, 10);
        ct_world_save_gameplay(world, snapshot, NULL);
        memory.fail_at = memory.made + 1;
        int steps = before;
        for (; memory.made < memory.fail_at; steps++) {
            ct_actor_set_scale(world, actor, (float)steps);
            ct_world_step(world, 10);
        }
        ct_world_step(world, 10);
        assert_int_equal(steps_kept(world, CT_ERROR_MEMORY), steps - 1);

        ct_world_restore(world, snapshot, NULL);
        ct_world_step(world, 10);
        assert_int_equal(steps_kept(world, CT_OK), before + 1);
        ct_snapshot_destroy(snapshot);
        ct_world_destroy(world);
        assert_int_equal(memory.live, 0);
    }
}

TEST(bytes_from_elsewhere_are_kept_once_however_often_they_are_restored) {
    parade_open(&show, 0);
    ct_world *server = record(NEVER), *client = ct_world_create(NULL, NULL);
    save sent = {.snapshot = ct_snapshot_create(server)};
    keep(server, GAMEPLAY_BYTES, (parade_script){0}, &sent);
    ct_world_start_recording(client, NULL, NULL);
    size_t empty, size;
    ct_world_recording_bytes(client, &empty, NULL);
    for (int i = 0; i < 300; i++) {
        ct_world_restore_bytes(client, sent.bytes, sent.size, &show.all, NULL);
        ct_world_step(client, 10);
    }
    ct_replay *replay = replay_of(client, &size);
    assert_in_range(size - empty, sent.size, sent.size * 3 / 2);
    assert_int_equal(ct_replay_seek(replay, INFINITY, NULL), CT_OK);
    assert_int_equal(ct_world_get_stats(ct_replay_world(replay)).instances,
                     ct_world_get_stats(client).instances);
    ct_replay_destroy(replay);
    free(sent.bytes);
    ct_snapshot_destroy(sent.snapshot);
    ct_world_destroy(server);
    ct_world_destroy(client);
    parade_close(&show);
}

RUN_TESTS(
    cmocka_unit_test(a_game_that_rolls_back_each_frame_records_what_one_that_never_does_would),
    cmocka_unit_test(the_view_and_the_ground_of_steps_that_are_taken_again_are_kept),
    cmocka_unit_test(a_call_finds_its_instance_although_another_has_ended_at_a_different_time),
    cmocka_unit_test(a_recording_that_runs_out_of_memory_keeps_every_step_before_that),
    cmocka_unit_test(bytes_from_elsewhere_are_kept_once_however_often_they_are_restored))
