/* Recordings that name no definition, so that only a change in how calls are stored spoils them. */
#include "stored/stored.h"
#include "world/call.h"
#include "world/recorder.h"
#include "world/world.h"

/* Each kind of call that a game can make, on nothing, between two that have an effect. */
static void make_every_call(ct_world *world) {
    ct_actor actor = ct_actor_create(world, &(ct_actor_def){.game_id = 7});
    for (int kind = CT_CALL_WORLD_SET_VIEW; kind <= CT_ENTRY_RESTART_EFFECTS; kind++) {
        ct_call call = ct_call_of((uint8_t)kind);
        ct_call_stream nowhere = {.archive.result = CT_ERROR_INVALID};
        if (kind == CT_ENTRY_RESTART_EFFECTS || ct_call_transfer_arguments(&nowhere, &call))
            ct_recorder_add(world->recorder, &call);
    }
    ct_actor_move(world, actor, ct_vec3_of(1, 2, 3), ct_quat_identity());
    ct_world_step(world, 25);
}

static void write_sample(const char *path) {
    ct_world *world = ct_world_create(NULL, NULL);
    ct_world_start_recording(world, "a note", NULL);
    make_every_call(world);
    size_t size;
    const void *recorded = ct_world_recording_bytes(world, &size, NULL);
    store(path, recorded, size);
    ct_world_destroy(world);
}

static void assert_opens(const char *path) {
    const stored_file *file = fetch(path);
    ct_replay_def def = {.bytes = file->bytes, .size = file->size};
    ct_error error = {0};
    ct_replay *replay = ct_replay_create(&def, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(ct_recording_note(def.bytes, def.size, NULL), "a note");
    assert_int_equal(ct_replay_get_progress(replay).step_count, 1);
    assert_near(ct_replay_get_progress(replay).length_ms, 25, 0);

    assert_true(ct_replay_step(replay, NULL));
    ct_transform place;
    assert_true(ct_actor_get_transform(ct_replay_world(replay), ct_actor_from_game_id(7), &place));
    assert_true(place.origin.x == 1 && place.origin.y == 2 && place.origin.z == 3);
    ct_replay_destroy(replay);
}

TEST(a_stored_recording_of_version_1_still_opens) {
    assert_opens(VERSION_1 "/every_call.ctrec");
}

TEST(a_stored_recording_of_version_2_still_opens) {
    if (getenv("CANTRIP_WRITE_SAMPLES")) write_sample(VERSION_2 "/every_call.ctrec");
    assert_opens(VERSION_2 "/every_call.ctrec");
}

RUN_TESTS(cmocka_unit_test(a_stored_recording_of_version_1_still_opens),
          cmocka_unit_test(a_stored_recording_of_version_2_still_opens))
