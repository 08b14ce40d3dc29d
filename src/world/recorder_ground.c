/* Recording the ground's answers, so that a replay needs no terrain. */
#include "world/recorder_state.h"

#include <stdlib.h>
#include <string.h>

float ct_recorder_ask_ground(void *user, ct_vec3 point, ct_vec3 *normal) {
    ct_recorder *recorder = user;
    float height = recorder->ground.height(recorder->ground.user, point, normal);
    while (atomic_flag_test_and_set(&recorder->lock)) continue;
    ct_held_answer added = {{point, *normal, height}, recorder->answers.count, 0};
    recorder->lost_answer |= !ct_array_append(&recorder->answers, &added, 1);
    atomic_flag_clear(&recorder->lock);
    return height;
}

int ct_ground_answer_compare(const void *a, const void *b) {
    return memcmp(a, b, sizeof(ct_vec3));
}

static int compare_held(const void *a, const void *b) {
    int by_point = ct_ground_answer_compare(a, b);
    return by_point ? by_point
                    : ((const ct_held_answer *)a)->order - ((const ct_held_answer *)b)->order;
}

/* Returns how many there are. */
static int put_due_last(ct_held_answer *all, int count, int steps) {
    int held = 0;
    for (int i = 0; i < count; i++) {
        if (all[i].steps <= steps) continue;
        ct_held_answer later = all[i];
        later.order = -1;
        all[i] = all[held];
        all[held++] = later;
    }
    return count - held;
}

/* Sorting hides the order in which tasks asked. Of two answers for one point the later is kept. */
void ct_recorder_write_answers(ct_recorder *recorder) {
    ct_array *answers = &recorder->answers;
    ct_archive_need(&recorder->stream.archive, !recorder->lost_answer);
    int count = put_due_last(answers->items, answers->count, recorder->steps);
    if (count == 0) return;
    answers->count -= count;
    ct_held_answer *due = ct_array_at(answers, answers->count);
    qsort(due, (size_t)count, sizeof *due, compare_held);
    size_t size = 0;
    for (int i = 0; i < count; i++) {
        if (i + 1 < count && ct_ground_answer_compare(&due[i], &due[i + 1]) == 0) continue;
        memmove((char *)due + size, &due[i].answer, sizeof(ct_ground_answer));
        size += sizeof(ct_ground_answer);
    }
    ct_recorder_write(recorder, (ct_call){CT_ENTRY_GROUND, .block = {due, size}});
}
