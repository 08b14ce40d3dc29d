/* The file must keep opening for as long as the project lasts. CANTRIP_WRITE_SAMPLES=1 writes it
 * anew, which is allowed only until the version has been released. It names no definition, so only
 * a change in how calls or gameplay are stored can spoil it. */
#include "support/check.h"
#include "world/call.h"
#include "world/recorder.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLE CANTRIP_SOURCE_DIR "/tests/samples/version_1.ctrec"

static unsigned char bytes[1 << 14];

/* Each kind of call that a game can make, on nothing, between two that have an effect. */
static void make_every_call(ct_world *world) {
    ct_actor actor = ct_actor_create(world, &(ct_actor_def){.game_id = 7});
    for (int kind = CT_CALL_SET_VIEW; kind < CT_CALL_KIND_COUNT; kind++) {
        ct_recorder_add(world->recorder, &(ct_call){.kind = (ct_call_kind)kind});
    }
    ct_actor_move(world, actor, ct_vec3_of(1, 2, 3), ct_quat_identity());
    ct_world_step(world, 25);
}

static void set_release(unsigned char *envelope, uint32_t release) {
    ct_envelope_head head;
    memcpy(&head, envelope, sizeof head);
    head.release = release;
    memcpy(envelope, &head, sizeof head);
    size_t start = offsetof(ct_envelope_head, size);
    head.checksum = ct_hash_bytes(0, envelope + start, head.size - start);
    memcpy(envelope, &head, sizeof head);
}

/* It is marked as of release 0.0.0, so that every build takes it for another's. */
static void write_sample(void) {
    ct_world *world = ct_world_create(NULL, NULL);
    ct_world_start_recording(world, "a note", NULL);
    make_every_call(world);
    size_t size;
    const void *recorded = ct_world_recording_bytes(world, &size, NULL);
    assert_in_range(size, 1, sizeof bytes);
    unsigned char *snapshot = memcpy(bytes, recorded, size);
    while (memcmp(snapshot, "CTSNAP", 6) != 0) snapshot++;
    set_release(snapshot, 0);
    set_release(bytes, 0);
    FILE *file = fopen(SAMPLE, "wb");
    assert_true(file && fwrite(bytes, size, 1, file) && fclose(file) == 0);
    ct_world_destroy(world);
}

TEST(a_stored_recording_of_version_1_still_opens) {
    if (getenv("CANTRIP_WRITE_SAMPLES")) write_sample();
    FILE *file = fopen(SAMPLE, "rb");
    assert_non_null(file);
    ct_replay_def def = {.bytes = bytes, .size = fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    ct_error error = {0};
    ct_replay *replay = ct_replay_create(&def, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(ct_recording_note(def.bytes, def.size, NULL), "a note");
    assert_int_equal(ct_replay_get_progress(replay).step_count, 1);
    assert_near(ct_replay_get_progress(replay).length_ms, 25, 0);

    ct_replay_step(replay, NULL); /* another release need not agree on the hash */
    ct_transform place;
    assert_true(ct_actor_get_transform(ct_replay_world(replay), ct_actor_from_game_id(7), &place));
    assert_true(place.origin.x == 1 && place.origin.y == 2 && place.origin.z == 3);
    ct_replay_destroy(replay);
}

RUN_TESTS(cmocka_unit_test(a_stored_recording_of_version_1_still_opens))
