/* A recording that names no definition, so that only a change in how calls are stored spoils it. */
#include "stored/stored.h"
#include "world/call.h"
#include "world/recorder.h"
#include "world/world.h"

#define SAMPLE VERSION_1 "/every_call.ctrec"

/* Each kind of call that a game can make, on nothing, between two that have an effect. */
static void make_every_call(ct_world *world) {
    ct_actor actor = ct_actor_create(world, &(ct_actor_def){.game_id = 7});
    for (int kind = CT_CALL_SET_VIEW; kind < CT_CALL_KIND_COUNT; kind++) {
        ct_recorder_add(world->recorder, &(ct_call){.kind = (ct_call_kind)kind});
    }
    ct_actor_move(world, actor, ct_vec3_of(1, 2, 3), ct_quat_identity());
    ct_world_step(world, 25);
}

static void write_sample(void) {
    ct_world *world = ct_world_create(NULL, NULL);
    ct_world_start_recording(world, "a note", NULL);
    make_every_call(world);
    size_t size;
    const void *recorded = ct_world_recording_bytes(world, &size, NULL);
    store(SAMPLE, recorded, size);
    ct_world_destroy(world);
}

TEST(a_stored_recording_of_version_1_still_opens) {
    if (getenv("CANTRIP_WRITE_SAMPLES")) write_sample();
    const stored_file *file = fetch(SAMPLE);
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

RUN_TESTS(cmocka_unit_test(a_stored_recording_of_version_1_still_opens))
