/* Writing a recording: the envelope, the note, the world's settings, and then calls (call.h), of
 * which the first is a snapshot. */
#ifndef CT_WORLD_RECORDER_H
#define CT_WORLD_RECORDER_H

#include "cantrip/recording.h"

#include "world/call.h"
#include "world/envelope.h"
#include "world/snapshot.h"

#define CT_RECORDING_FORMAT (&(const ct_stored_format){"recording", "CTPLAY\r\n", 1})

typedef struct ct_recorder ct_recorder;

/* Every function of the API that changes a world begins with this. */
#define CT_RECORD(world, what, ...)                                                                \
    ((world)->recorder ? ct_recorder_add((world)->recorder, &(ct_call){.kind = what, __VA_ARGS__}) \
                       : (void)0)

/* Leaves out the calls of handlers, which will make them again. */
void ct_recorder_add(ct_recorder *recorder, ct_call *call);
void ct_recorder_begin_step(ct_recorder *recorder);
void ct_recorder_end_step(ct_recorder *recorder, double step_ms);

ct_tape_mark ct_recorder_mark(ct_recorder *recorder);
/* Cuts the recording back to the mark if it still has it, and otherwise adds a snapshot. */
void ct_recorder_restored(ct_recorder *recorder, ct_tape_mark mark);

/* The settings that a recording holds, in either direction. */
void ct_recording_transfer_settings(ct_archive *archive, ct_world_def *def);

/* One answer of the ground. An entry's are in the order of their points' bytes. */
typedef struct ct_ground_answer {
    ct_vec3 point, normal;
    float height;
} ct_ground_answer;

int ct_ground_answer_compare(const void *a, const void *b);

#endif
