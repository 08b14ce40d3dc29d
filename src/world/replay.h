/* A recording that is being played. replay_open.c checks and indexes it; replay.c plays it. */
#ifndef CT_WORLD_REPLAY_H
#define CT_WORLD_REPLAY_H

#include "skill/records.h"
#include "world/recorder.h"
#include "world/replay_ids.h"

enum { CT_CHECKPOINTS = 32 };

/* The moment after a step; the first is the start. */
typedef struct ct_replay_frame {
    size_t end; /* of its calls, among the bytes */
    double time_ms;
    const ct_ground_answer *answers;
    size_t answer_count;
    ct_byte_span level_hits;
} ct_replay_frame;

/* From one call on, a definition plays as another. */
typedef struct ct_succession {
    ct_content_name name, newest;
    uint64_t from; /* that call's offset */
    int earlier;   /* of the same name; -1 for none */
} ct_succession;

typedef struct ct_checkpoint {
    ct_snapshot *snapshot; /* NULL until the replay has been there */
    uint32_t modifier_effects[CT_MODIFIER_BITS];
} ct_checkpoint;

struct ct_replay {
    ct_allocator allocator;
    ct_world *world;
    unsigned char *bytes;
    uint32_t version;
    bool other_release;
    ct_array frames;
    int frame;
    size_t call_start; /* the offset of the call being made */
    size_t translated; /* version 1: up to this offset, `bytes` hold the ids of this world */
    ct_replay_ids ids;
    ct_array successions;
    ct_map latest; /* succession, by the content key of its name */
    ct_checkpoint checkpoints[CT_CHECKPOINTS];
    int checkpoint_stride; /* in frames */
};

/* Reads the calls between two offsets. */
ct_call_stream ct_replay_stream(ct_replay *replay, size_t from, size_t to, ct_error *error);
/* The definition of a name. For one that is not here, such as a file before it was saved again, it
 * is the one that later took its place; NULL if that is missing too. */
const void *ct_replay_find(const ct_replay *replay, ct_content_name name);
/* Makes the calls of frame 0, which begin at `from`. */
ct_result ct_replay_start(ct_replay *replay, size_t from, ct_error *error);
/* Fails inside a handler of the replay's world. */
ct_result ct_replay_admit(const ct_replay *replay, const char *name, ct_error *error);
float ct_replay_ground(void *user, ct_vec3 point, ct_vec3 *normal);
void ct_replay_level(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits, int count);

#endif
