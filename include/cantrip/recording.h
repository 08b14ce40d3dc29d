/* Recordings: all that went into a world, as bytes that play it again with the same bits.
 *
 *     ct_world_start_recording(world, NULL, NULL);
 *     ...
 *     const void *bytes = ct_world_recording_bytes(world, &size, &error);    write them to a file
 *
 *     ct_replay_def def = {.bytes = bytes, .size = size, .definitions = definitions};
 *     ct_replay *replay = ct_replay_create(&def, &error);
 *     while (ct_replay_step(replay, &error)) draw(ct_world_draw_list(ct_replay_world(replay)));
 *
 * See docs/rollback.md.
 */
#ifndef CANTRIP_RECORDING_H
#define CANTRIP_RECORDING_H

#include "cantrip/world.h"

CT_BEGIN_DECLS

/* Starts to record from the present moment, in place of any recording under way: every call that
 * changes the world, the ground's answers, and effects and skills that finish loading. Steps that
 * are rolled back are cut out. It grows in memory, to at most 2 GiB, so steps allocate meanwhile,
 * perhaps on their tasks. `note` may be NULL; `cantrip play` loads the assets that it names, one to
 * a line. */
CT_API ct_result ct_world_start_recording(ct_world *world, const char *note, ct_error *error);
/* The recording so far, valid until the world is next used. NULL if there is none. If memory ran
 * out, it ends at the last step that fitted, and `error` is set to CT_ERROR_MEMORY. */
CT_API const void *ct_world_recording_bytes(ct_world *world, size_t *size, ct_error *error);
/* Discards it, as destroying the world does. */
CT_API void ct_world_stop_recording(ct_world *world);

/* The note, which points into `bytes`; NULL if they are not a whole recording. */
CT_API const char *ct_recording_note(const void *bytes, size_t size, ct_error *error);

typedef struct ct_replay ct_replay;

typedef struct ct_replay_def {
    const void *bytes; /* copied */
    size_t size;
    ct_definitions definitions;
    /* The recording has the rest of ct_world_def. `hooks` needs the addons that were loaded. */
    ct_allocator allocator;
    ct_tasks tasks;
    ct_simd simd;
    struct ct_hooks *hooks;
    bool dry_run;
} ct_replay_def;

/* Time is the sum of the recorded steps, from 0. */
typedef struct ct_replay_progress {
    double time_ms, length_ms;
    int step, step_count;
    ct_view view; /* as last set */
} ct_replay_progress;

/* Checks the whole recording, with the results of ct_world_restore_bytes, and stands at
 * its start. */
CT_API ct_replay *ct_replay_create(const ct_replay_def *def, ct_error *error);
CT_API void ct_replay_destroy(ct_replay *replay);
/* It belongs to the replay. Read it and draw it; any other call may spoil the replay. */
CT_API ct_world *ct_replay_world(const ct_replay *replay);
CT_API ct_replay_progress ct_replay_get_progress(const ct_replay *replay);

/* Makes the next step's calls, and takes it. False at the end, with the error's code CT_OK; or if
 * gameplay has come out otherwise than it was recorded, as it does with other addons. */
CT_API bool ct_replay_step(ct_replay *replay, ct_error *error);
/* Goes, in either direction, to the last step that ends by `time_ms`. It steps there from the
 * nearest of up to 32 snapshots that it keeps, and gives no sound commands on the way; the next
 * step brings the audio engine into line. */
CT_API ct_result ct_replay_seek(ct_replay *replay, double time_ms, ct_error *error);

CT_END_DECLS

#endif
