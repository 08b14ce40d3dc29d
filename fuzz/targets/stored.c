/* Snapshots and recordings, as a forger would send them: with the size and checksum put right. */
#include "harness/checks.h"
#include "harness/game.h"
#include "harness/play.h"
#include "targets/targets.h"
#include "world/envelope.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 24 };

/* The caller frees it. */
static void *sealed_copy(fuzz_bytes input) {
    void *bytes = malloc(input.size + !input.size);
    fuzz_require(bytes, "the input can be copied", NULL);
    memcpy(bytes, input.at, input.size);
    ct_envelope_head head;
    if (input.size < sizeof head) return bytes;
    memcpy(&head, bytes, sizeof head);
    ct_envelope_seal(&(ct_stored_format){.magic = head.magic, .version = head.version}, bytes,
                     input.size);
    return bytes;
}

static void save_and_restore(ct_world *world) {
    ct_error error = {0};
    ct_snapshot *snapshot = ct_snapshot_create(world);
    fuzz_require(ct_world_save(world, snapshot, &error) == CT_OK, "a restored world can be saved",
                 error.message);
    uint64_t hash = ct_world_hash(world);
    size_t size = 0;
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    fuzz_require(ct_world_restore_bytes(world, bytes, size, NULL, &error) == CT_OK,
                 "what was saved can be restored", error.message);
    fuzz_require(ct_world_hash(world) == hash, "a world comes back with its hash", NULL);
    ct_snapshot_destroy(snapshot);
}

bool fuzz_snapshot(fuzz_bytes input) {
    void *bytes = sealed_copy(input);
    ct_world *world = fuzz_world_create();
    uint64_t hash = ct_world_hash(world);
    ct_error error = {0};
    ct_result result =
        ct_world_restore_bytes(world, bytes, input.size, &fuzz_game_parade()->all, &error);
    if (result == CT_OK) {
        fuzz_read_output(world);
        save_and_restore(world);
        fuzz_run(world);
    } else {
        fuzz_require_explained(&error);
        fuzz_require(ct_world_hash(world) == hash, "a refusal leaves the world as it was",
                     error.message);
    }
    ct_world_destroy(world);
    free(bytes);
    return result == CT_OK;
}

/* A changed call changes gameplay, which ends a replay; the world is then stepped by itself. */
static void play_replay(ct_replay *replay) {
    ct_error error = {0};
    for (int i = 0; i < MOST_STEPS && ct_replay_step(replay, &error); i++) {
        if (i % 4 == 0) fuzz_read_output(ct_replay_world(replay));
    }
    if (error.code != CT_OK) {
        fuzz_require_explained(&error);
        fuzz_run(ct_replay_world(replay));
    } else if (ct_replay_seek(replay, 20, &error) != CT_OK) {
        fuzz_require_explained(&error);
    }
    fuzz_read_output(ct_replay_world(replay));
}

bool fuzz_recording(fuzz_bytes input) {
    void *bytes = sealed_copy(input);
    ct_error error = {0};
    fuzz_touch_text(ct_recording_note(bytes, input.size, NULL));
    ct_replay *replay = ct_replay_create(&(ct_replay_def){.bytes = bytes,
                                                          .size = input.size,
                                                          .definitions = fuzz_game_parade()->all,
                                                          .allocator = fuzz_allocator()},
                                         &error);
    free(bytes);
    if (!replay) {
        fuzz_require_explained(&error);
        return false;
    }
    play_replay(replay);
    ct_replay_destroy(replay);
    return true;
}
