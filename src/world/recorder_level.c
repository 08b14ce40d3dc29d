/* Recording the level's answers, so that a replay needs no physics. */
#include "world/recorder_state.h"

#include <stdlib.h>
#include <string.h>

void ct_recorder_ask_level(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits,
                           int count) {
    ct_recorder *recorder = user;
    recorder->level.sweep(recorder->level.user, sweeps, hits, count);
    for (int i = 0; recorder->is_stepping && i < count; i++) {
        if (!hits[i].hit) continue;
        const ct_level_answer answer = {sweeps[i], hits[i].fraction, hits[i].normal};
        ct_archive_need(&recorder->stream.archive,
                        ct_array_append(&recorder->level_hits, &answer, 1));
    }
}

int ct_level_answer_compare(const void *a, const void *b) {
    return memcmp(a, b, sizeof(ct_sphere_sweep));
}

static int compare_whole(const void *a, const void *b) {
    return memcmp(a, b, sizeof(ct_level_answer));
}

void ct_recorder_write_level_hits(ct_recorder *recorder) {
    ct_array *hits = &recorder->level_hits;
    if (hits->count == 0) return;
    qsort(hits->items, (size_t)hits->count, hits->item_size, compare_whole);
    ct_recorder_write(
        recorder,
        (ct_call){CT_ENTRY_LEVEL, .block = {hits->items, (size_t)hits->count * hits->item_size}});
    hits->count = 0;
}
