/* --explain for free shots: what each touched, and how it came to miss the rest. */
#ifndef CT_CLI_PLAY_EXPLAIN_FREE_H
#define CT_CLI_PLAY_EXPLAIN_FREE_H

#include "cli/play/run.h"

#include <stdio.h>

/* One for each shot, by its serial number. Start from zero, and free the items. */
typedef struct play_misses {
    struct play_miss *items;
    size_t count;
} play_misses;

void play_explain_free_skill(FILE *stream, const play_run *run);
/* False if the event is left for the caller to tell. */
bool play_explain_free_event(FILE *stream, const play_run *run, const ct_event *event,
                             play_misses *misses);

#endif
