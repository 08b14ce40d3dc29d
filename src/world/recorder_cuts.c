/* Cutting the steps that a restore abandons out of a recording. */
#include "world/recorder_state.h"

#include <string.h>

/* Further back than this is a rewind, whose steps the game will not repeat. */
#define LONGEST_ROLLBACK_MS 1000
/* Nothing says when a game lets go of bytes, so only the newest are remembered. */
enum { MOST_MARKS_OF_BYTES = 256 };

static ct_recorder_mark *mark_at(const ct_recorder *recorder, int index) {
    return ct_array_at(&recorder->marks, index);
}

static ct_recorder_mark key_of_bytes(const void *bytes) {
    ct_envelope_head head;
    memcpy(&head, bytes, sizeof head);
    return (ct_recorder_mark){.checksum = head.checksum};
}

static int find_mark(const ct_recorder *recorder, ct_recorder_mark key) {
    int at = recorder->marks.count - 1;
    while (at >= 0 && (mark_at(recorder, at)->snapshot != key.snapshot ||
                       mark_at(recorder, at)->checksum != key.checksum)) {
        at--;
    }
    return at;
}

static void remove_mark(ct_recorder *recorder, int index) {
    if (index < 0) return;
    memmove(mark_at(recorder, index), mark_at(recorder, index + 1),
            (size_t)(--recorder->marks.count - index) * sizeof(ct_recorder_mark));
}

/* Without the memory for a mark, a restore only costs a snapshot. */
static void add_mark(ct_recorder *recorder, ct_recorder_mark mark) {
    remove_mark(recorder, find_mark(recorder, mark));
    int of_bytes = 0;
    for (int i = recorder->marks.count - 1; !mark.snapshot && i >= 0; i--) {
        if (!mark_at(recorder, i)->snapshot && ++of_bytes == MOST_MARKS_OF_BYTES)
            remove_mark(recorder, i);
    }
    ct_array_append(&recorder->marks, &mark, 1);
}

static void mark_here(ct_recorder *recorder, ct_recorder_mark mark) {
    ct_recorder_begin_call(recorder);
    mark.end = recorder->bytes.count;
    mark.steps = recorder->steps;
    mark.time_ms = recorder->time_ms = ct_world_time_ms(recorder->world);
    if (recorder->stream.archive.result == CT_OK) add_mark(recorder, mark);
}

void ct_recorder_forget(ct_recorder *recorder, const ct_snapshot *snapshot) {
    remove_mark(recorder, find_mark(recorder, (ct_recorder_mark){.snapshot = snapshot}));
}

void ct_recorder_saved(ct_recorder *recorder, const ct_snapshot *snapshot) {
    ct_recorder_forget(recorder, snapshot);
    if (snapshot != recorder->snapshot)
        mark_here(recorder, (ct_recorder_mark){.snapshot = snapshot});
}

void ct_recorder_sealed(ct_recorder *recorder, const ct_snapshot *snapshot) {
    int at = find_mark(recorder, (ct_recorder_mark){.snapshot = snapshot});
    if (at < 0) return;
    ct_recorder_mark mark = *mark_at(recorder, at);
    mark.snapshot = NULL;
    mark.checksum = key_of_bytes(snapshot->bytes.items).checksum;
    add_mark(recorder, mark);
}

void ct_recorder_release_views(ct_recorder *recorder, bool write) {
    ct_held_view *views = recorder->views.items;
    int due = 0;
    while (due < recorder->views.count && views[due].steps <= recorder->steps) due++;
    if (due == 0) return;
    ct_call call = {CT_CALL_WORLD_SET_VIEW, .of.world_set_view = {views[due - 1].view}};
    if (write) ct_recorder_write(recorder, call);
    recorder->views.count -= due;
    memmove(views, views + due, (size_t)recorder->views.count * sizeof *views);
}

static void hold_view(ct_recorder *recorder, int at, ct_held_view view) {
    if (!ct_array_add(&recorder->views, 1)) return;
    ct_held_view *views = recorder->views.items;
    memmove(views + at + 1, views + at, (size_t)(recorder->views.count - 1 - at) * sizeof *views);
    views[at] = view;
}

/* A held view is written after all the calls of its step, the repeated shift among them. */
static void shift_held_view(ct_held_view *held, int steps, ct_vec3 origin) {
    if (held->steps == steps && ct_vec3_is_finite(origin))
        held->view.position = ct_vec3_sub(held->view.position, origin);
}

static void hold_answers(ct_recorder *recorder, ct_byte_span block, int steps) {
    const ct_ground_answer *answers = block.items;
    for (size_t i = 0; i < block.size / sizeof *answers; i++)
        ct_array_append(&recorder->answers, &(ct_held_answer){answers[i], -1, steps}, 1);
}

/* Takes from the entries after a mark what the repeated steps will not give again. */
static void salvage(ct_recorder *recorder, ct_recorder_mark mark, bool is_rewind) {
    ct_call_stream stream = {
        .archive = {.pass = CT_ARCHIVE_RESTORE,
                    .at = ct_array_at(&recorder->bytes, mark.end),
                    .end = ct_array_at(&recorder->bytes, recorder->bytes.count)},
        .version = recorder->stream.version};
    int steps = mark.steps, views = 0;
    while (stream.archive.result == CT_OK && stream.archive.at < stream.archive.end) {
        ct_call call;
        ct_call_transfer(&stream, &call);
        if (call.kind == CT_ENTRY_STEP && !is_rewind) {
            steps++;
        } else if (call.kind == CT_ENTRY_GROUND && !is_rewind) {
            hold_answers(recorder, call.block, steps);
        } else if (call.kind == CT_CALL_WORLD_SET_VIEW) {
            int before = recorder->views.count;
            hold_view(recorder, views, (ct_held_view){call.of.world_set_view.view, steps});
            views += recorder->views.count - before;
        } else if (call.kind == CT_CALL_WORLD_SHIFT_ORIGIN && views > 0) {
            shift_held_view(ct_array_at(&recorder->views, views - 1), steps,
                            call.of.world_shift_origin.origin);
        } else if (call.kind == CT_ENTRY_RESOLVE) {
            ct_map_set(&recorder->resolved, ct_content_key(call.resolve.name), 0);
        } else if (call.kind == CT_ENTRY_ADDON_EFFECT) {
            ct_map_set(&recorder->described, ct_content_key(call.addon_effect.name), 0);
        } else if (call.kind == CT_ENTRY_ADDON_SKILL) {
            ct_map_set(&recorder->described, ct_content_key(call.addon_skill.name), 0);
        }
    }
}

/* A recording that ran out of memory after the mark can go on from it. */
static void resume(ct_recorder *recorder) {
    recorder->stream.archive.result = CT_OK;
    recorder->lost_answer = false;
    ct_map_clear(&recorder->resolved);
    ct_map_clear(&recorder->described);
}

static bool cut(ct_recorder *recorder, ct_recorder_mark key, const void *saved) {
    int at = find_mark(recorder, key);
    if (at < 0) return false;
    const ct_recorder_mark mark = *mark_at(recorder, at);
    for (int i = 0; i < recorder->answers.count; i++) {
        ct_held_answer *held = ct_array_at(&recorder->answers, i);
        if (held->steps < recorder->steps) held->steps = recorder->steps;
    }
    salvage(recorder, mark, recorder->time_ms - mark.time_ms > LONGEST_ROLLBACK_MS);
    if (ct_snapshot_is_whole(saved)) recorder->views.count = 0;
    if (recorder->stream.archive.result != CT_OK) resume(recorder);

    recorder->bytes.count = mark.end;
    recorder->steps = mark.steps;
    recorder->time_ms = mark.time_ms;
    recorder->stepped = false;
    int kept = 0;
    for (int i = 0; i < recorder->marks.count; i++) {
        if (mark_at(recorder, i)->end <= mark.end)
            *mark_at(recorder, kept++) = *mark_at(recorder, i);
    }
    recorder->marks.count = kept;
    return true;
}

void ct_recorder_restored(ct_recorder *recorder, const ct_snapshot *snapshot) {
    ct_recorder_mark key = {.snapshot = snapshot};
    if (cut(recorder, key, snapshot->bytes.items)) return;
    ct_recorder_write_snapshot(recorder, NULL, 0);
    mark_here(recorder, key);
}

void ct_recorder_restored_bytes(ct_recorder *recorder, const void *bytes, size_t size) {
    if (!cut(recorder, key_of_bytes(bytes), bytes)) {
        ct_recorder_write_snapshot(recorder, bytes, size);
        mark_here(recorder, key_of_bytes(bytes));
    } else if (!ct_snapshot_is_whole(bytes)) {
        ct_recorder_write(recorder, (ct_call){CT_ENTRY_RESTART_EFFECTS,
                                              .step.started = ct_snapshot_started(bytes)});
    }
}
