/* Writing a recording: the envelope, the note, the world's settings, and then entries (call.h), of
 * which the first is a snapshot. */
#ifndef CT_WORLD_RECORDER_H
#define CT_WORLD_RECORDER_H

#include "cantrip/recording.h"

#include "world/call.h"
#include "world/envelope.h"
#include "world/snapshot.h"

#define CT_RECORDING_FORMAT (&(const ct_stored_format){"recording", "CTPLAY\r\n", 2})

typedef struct ct_recorder ct_recorder;

void ct_recorder_add(ct_recorder *recorder, ct_call *call);
void ct_recorder_begin_step(ct_recorder *recorder);
void ct_recorder_end_step(ct_recorder *recorder, double step_ms);

/* The recorder notes where each snapshot was saved, and which bytes were taken from it. */
void ct_recorder_saved(ct_recorder *recorder, const ct_snapshot *snapshot);
void ct_recorder_sealed(ct_recorder *recorder, const ct_snapshot *snapshot);
void ct_recorder_forget(ct_recorder *recorder, const ct_snapshot *snapshot);
/* Each cuts the recording back to that place if it still has it, and otherwise adds a snapshot. */
void ct_recorder_restored(ct_recorder *recorder, const ct_snapshot *snapshot);
void ct_recorder_restored_bytes(ct_recorder *recorder, const void *bytes, size_t size);

/* The settings that a recording holds, in either direction. */
void ct_recording_transfer_settings(ct_call_stream *stream, ct_world_def *def);

/* One answer of the ground. An entry's are in the order of their points' bytes. */
typedef struct ct_ground_answer {
    ct_vec3 point, normal;
    float height;
} ct_ground_answer;

int ct_ground_answer_compare(const void *a, const void *b);

/* A hit that the level's callback reported, as it was; misses are left out. An entry's are in the
 * order of their sweeps' bytes. */
typedef struct ct_level_answer {
    ct_sphere_sweep sweep;
    float fraction;
    ct_vec3 normal;
} ct_level_answer;

int ct_level_answer_compare(const void *a, const void *b);

#endif
