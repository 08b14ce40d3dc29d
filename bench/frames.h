/* Times a scene frame by frame. The same frames are played several times from a snapshot and each
 * keeps its shortest time, so that the worst frame is the scene's doing and not the machine's. */
#ifndef CT_BENCH_FRAMES_H
#define CT_BENCH_FRAMES_H

#include "bench/bench.h"
#include "bench/scenes.h"

enum { MOST_FRAMES = 120 };

typedef struct frames_def {
    const scene_kind *kind;
    double load;
    int frames, tries;
    ct_simd simd;
    ct_tasks tasks;
    double (*clock)(void); /* default bench_seconds */
} frames_def;

typedef struct frame_times {
    double median_ms, worst_ms;
} frame_times;

/* Counts are means over the frames. A step includes the casts and starts that come before it. */
typedef struct frames_result {
    frame_times step, draw_list, both;
    double particles, shots, instances, quads, vertices;
    double world_bytes;     /* all that the world has allocated before its first draw list */
    double draw_list_bytes; /* and what that adds */
    int allocations;        /* in the steps of the first try */
} frames_result;

/* False, after bench_fail, if the scene cannot be played. */
bool time_frames(bench_run *run, const frames_def *def, frames_result *result);

#endif
