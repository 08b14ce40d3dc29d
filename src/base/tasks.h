/* Work for the game's threads, and zones for its profiler. */
#ifndef CT_BASE_TASKS_H
#define CT_BASE_TASKS_H

#include "base/stage.h"

enum { CT_MOST_TASKS = 64 };

/* Task `index` of those that share a list takes the items from `first` to `end` - 1. */
typedef struct ct_share {
    int index, first, end;
} ct_share;

/* Splits `items` evenly into `tasks` shares, or fewer if there are fewer items, and returns when
 * all are done. The shares are the same with and without threads. */
void ct_share_out(const ct_stage *stage, int items, int tasks,
                  void (*work)(void *data, ct_share share), void *data);

static inline void ct_zone_begin(const ct_stage *stage, const char *zone) {
    if (stage->profiler.begin) stage->profiler.begin(stage->profiler.user, zone);
}

static inline void ct_zone_end(const ct_stage *stage, const char *zone) {
    if (stage->profiler.end) stage->profiler.end(stage->profiler.user, zone);
}

#define CT_IN_ZONE(stage, zone, call) (ct_zone_begin(stage, zone), call, ct_zone_end(stage, zone))

/* The profiler's clock, or 0. */
static inline double ct_profiler_ms(const ct_stage *stage) {
    return stage->profiler.clock_ms ? stage->profiler.clock_ms(stage->profiler.user) : 0;
}

#endif
