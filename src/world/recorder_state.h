/* What the files behind recorder.h share. */
#ifndef CT_WORLD_RECORDER_STATE_H
#define CT_WORLD_RECORDER_STATE_H

#include "base/atomic.h"
#include "world/recorder.h"

/* A place in the recording that a restore can cut back to. */
typedef struct ct_recorder_mark {
    const ct_snapshot *snapshot; /* that was saved there; NULL for the bytes of one */
    uint64_t checksum;           /* of those bytes */
    int end, steps;
    double time_ms;
} ct_recorder_mark;

/* Steps that are taken again set no view and, where effects wait, ask nothing of the ground. So the
 * views and answers of steps that are cut out are held until the recording has as many `steps`. */
typedef struct ct_held_view {
    ct_view view;
    int steps;
} ct_held_view;

typedef struct ct_held_answer {
    ct_ground_answer answer;
    int order, steps;
} ct_held_answer;

struct ct_recorder {
    ct_world *world;
    ct_array bytes;        /* always whole entries */
    ct_call_stream stream; /* after it has failed, nothing more is written */
    ct_snapshot *snapshot; /* while it exists, the catalog lets go of nothing */
    ct_map resolved;       /* from a definition's content key to the number of its newest */
    ct_map described;      /* 1 for the content keys of the addons' definitions that it holds */
    ct_array marks, views;
    int call_start; /* where the call or step under way began */
    int steps;
    double time_ms; /* the world's, when it was last stepped or restored */
    bool stepped;   /* the last call was a step */
    bool is_stepping;

    ct_ground ground; /* the game's */
    atomic_flag lock; /* of the rest, which tasks write */
    ct_array answers; /* not yet written */
    bool lost_answer;

    ct_level level;      /* the game's */
    ct_array level_hits; /* of the step under way */
};

void ct_recorder_write(ct_recorder *recorder, ct_call call);
/* Call it before writing anything that the game has asked for. */
void ct_recorder_begin_call(ct_recorder *recorder);
/* With NULL, of the world as it is. */
void ct_recorder_write_snapshot(ct_recorder *recorder, const void *bytes, size_t size);

/* recorder_ground.c */
float ct_recorder_ask_ground(void *user, ct_vec3 point, ct_vec3 *normal);
void ct_recorder_write_answers(ct_recorder *recorder);

/* recorder_level.c */
void ct_recorder_ask_level(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits,
                           int count);
void ct_recorder_write_level_hits(ct_recorder *recorder);

/* recorder_cuts.c: takes the held views that are due, and writes the last if asked to. */
void ct_recorder_release_views(ct_recorder *recorder, bool write);

#endif
