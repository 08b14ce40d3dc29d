#include "world/recorder.h"

#include "base/error.h"
#include "base/memory.h"
#include "hooks/stage_points.h"
#include "skill/records.h"
#include "world/world.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct asked {
    ct_ground_answer answer;
    int order;
} asked;

struct ct_recorder {
    ct_world *world;
    ct_array bytes;
    ct_call_stream stream;
    ct_snapshot *snapshot; /* while it exists, the catalog lets go of nothing */
    ct_map resolved;       /* from a definition's content key to the number of its newest */
    int settings_end;      /* the recording is never cut back past a change of setting */
    int call_start;        /* where the call or step under way began */
    bool stepped;          /* the last call was a step */

    ct_ground ground; /* the game's */
    atomic_flag lock; /* of the rest, which tasks write */
    ct_array answers; /* of asked, not yet written */
    bool lost_answer;
};

void ct_recording_transfer_settings(ct_archive *archive, ct_world_def *def) {
    ct_archive_bytes(archive, &def->capacity, offsetof(ct_capacity, particles) + sizeof(int));
    CT_ARCHIVE(archive, def->sound_mode);
    ct_archive_flag(archive, &def->right_handed);
    ct_archive_flag(archive, &def->full_volume);
    ct_archive_flag(archive, &def->report_moves);
}

static void write_call(ct_recorder *recorder, ct_call call) {
    ct_call_transfer(&recorder->stream, &call);
}

static float ask_ground(void *user, ct_vec3 point, ct_vec3 *normal) {
    ct_recorder *recorder = user;
    float height = recorder->ground.height(recorder->ground.user, point, normal);
    while (atomic_flag_test_and_set(&recorder->lock)) continue;
    asked added = {{point, *normal, height}, recorder->answers.count};
    recorder->lost_answer |= !ct_array_append(&recorder->answers, &added, 1);
    atomic_flag_clear(&recorder->lock);
    return height;
}

int ct_ground_answer_compare(const void *a, const void *b) {
    return memcmp(a, b, sizeof(ct_vec3));
}

static int compare_asked(const void *a, const void *b) {
    int by_point = ct_ground_answer_compare(a, b);
    return by_point ? by_point : ((const asked *)a)->order - ((const asked *)b)->order;
}

/* Sorting hides the order in which tasks asked. Of two answers for one point the later is kept. */
static void write_answers(ct_recorder *recorder) {
    asked *all = recorder->answers.items;
    int count = recorder->answers.count;
    recorder->stepped = false;
    ct_archive_need(&recorder->stream.archive, !recorder->lost_answer);
    if (count == 0) return;
    qsort(all, (size_t)count, sizeof *all, compare_asked);
    size_t size = 0;
    for (int i = 0; i < count; i++) {
        if (i + 1 < count && ct_ground_answer_compare(&all[i], &all[i + 1]) == 0) continue;
        memmove((char *)all + size, &all[i].answer, sizeof(ct_ground_answer));
        size += sizeof(ct_ground_answer);
    }
    write_call(recorder, (ct_call){.kind = CT_CALL_GROUND, .items = all, .size = size});
    recorder->answers.count = 0;
}

/* A step's answers wait for the next call, so as to include those of drawing it. */
void ct_recorder_begin_step(ct_recorder *recorder) {
    if (recorder->stepped) write_answers(recorder);
    recorder->call_start = recorder->bytes.count;
}

void ct_recorder_end_step(ct_recorder *recorder, double step_ms) {
    uint64_t hash = ct_world_gameplay_hash(recorder->world);
    write_call(recorder, (ct_call){.kind = CT_CALL_STEP, .id = hash, .step_ms = step_ms});
    recorder->stepped = true;
}

void ct_recorder_add(ct_recorder *recorder, ct_call *call) {
    const ct_stage_points *points = recorder->world->stage.points;
    if (points && points->firing > 0) return;
    ct_recorder_begin_step(recorder);
    ct_call_transfer(&recorder->stream, call);
    if (call->kind == CT_CALL_SET_MODIFIER_EFFECT) recorder->settings_end = recorder->bytes.count;
}

/* Notes each definition when it first plays, and again whenever something takes its place. */
static const void *note_newest(void *user, const void *definition) {
    ct_recorder *recorder = user;
    const void *newest = ct_definition_newest(definition);
    if (!newest) return NULL;
    if (newest == definition && ((const ct_definition *)definition)->of_addon) return newest;
    ct_content_name name = ct_content_name_of(definition);
    int number = (int)ct_catalog_add(&recorder->world->stage.catalog, newest);
    if (ct_map_get(&recorder->resolved, ct_content_key(name)) == number) return newest;
    ct_archive_need(&recorder->stream.archive,
                    number && ct_map_set(&recorder->resolved, ct_content_key(name), number));
    write_call(recorder, (ct_call){.kind = CT_CALL_RESOLVE,
                                   .id = (uint64_t)recorder->call_start,
                                   .name = name,
                                   .newest = ct_content_name_of(newest)});
    return newest;
}

static void write_snapshot(ct_recorder *recorder) {
    ct_call call = {.kind = CT_CALL_SNAPSHOT};
    ct_result saved = ct_world_save(recorder->world, recorder->snapshot, NULL);
    ct_archive_need(&recorder->stream.archive, saved == CT_OK);
    call.items = ct_snapshot_bytes(recorder->snapshot, &call.size);
    write_call(recorder, call);
}

ct_tape_mark ct_recorder_mark(ct_recorder *recorder) {
    ct_recorder_begin_step(recorder);
    /* Answers from before the mark would be written after it, and cut off. */
    if (recorder->answers.count > 0) return (ct_tape_mark){0};
    uint64_t serial = ++recorder->world->marks;
    write_call(recorder, (ct_call){.kind = CT_CALL_MARK, .id = serial});
    return (ct_tape_mark){serial, recorder->bytes.count};
}

static bool has_mark(const ct_recorder *recorder, ct_tape_mark mark) {
    if (!mark.serial || recorder->stream.archive.result != CT_OK ||
        mark.end > recorder->bytes.count || mark.end < recorder->settings_end) {
        return false;
    }
    const unsigned char *id = ct_array_at(&recorder->bytes, mark.end - (int)sizeof mark.serial);
    return id[-1] == CT_CALL_MARK && memcmp(id, &mark.serial, sizeof mark.serial) == 0;
}

void ct_recorder_restored(ct_recorder *recorder, ct_tape_mark mark) {
    if (!has_mark(recorder, mark)) {
        ct_recorder_begin_step(recorder);
        write_snapshot(recorder);
        return;
    }
    recorder->bytes.count = mark.end;
    recorder->answers.count = 0;
    recorder->stepped = false;
    ct_map_free(&recorder->resolved);
    recorder->resolved = (ct_map){.allocator = recorder->bytes.allocator};
}

static void write_start(ct_recorder *recorder, const char *note) {
    ct_world *world = recorder->world;
    ct_archive *archive = &recorder->stream.archive;
    ct_archive_span(archive, sizeof(ct_envelope_head));
    ct_call_transfer_text(archive, &note);
    ct_recording_transfer_settings(archive, &world->stage.def);
    write_snapshot(recorder);
    for (int bit = 0; bit < CT_MODIFIER_BITS; bit++) {
        const void *effect =
            ct_catalog_get(&world->stage.catalog, world->casts->modifier_effects[bit]);
        if (!effect) continue;
        write_call(recorder, (ct_call){.kind = CT_CALL_SET_MODIFIER_EFFECT,
                                       .choice = 1u << bit,
                                       .definition = effect});
    }
    recorder->settings_end = recorder->bytes.count;
}

ct_result ct_world_start_recording(ct_world *world, const char *note, ct_error *error) {
    ct_stage *stage = &world->stage;
    const ct_allocator *allocator = &stage->def.allocator;
    ct_world_stop_recording(world);
    ct_recorder *recorder = ct_allocate(allocator, 1, sizeof *recorder);
    if (!recorder) return ct_fail_memory(error);
    *recorder = (ct_recorder){.world = world,
                              .bytes = CT_ARRAY_OF(unsigned char, allocator),
                              .stream.archive.saved = &recorder->bytes,
                              .snapshot = ct_snapshot_create(world),
                              .resolved.allocator = allocator,
                              .ground = stage->def.ground,
                              .lock = ATOMIC_FLAG_INIT,
                              .answers = CT_ARRAY_OF(asked, allocator)};
    write_start(recorder, note ? note : "");
    world->recorder = recorder;
    stage->newest = note_newest;
    stage->newest_user = recorder;
    if (recorder->ground.height) stage->def.ground = (ct_ground){ask_ground, recorder};
    if (recorder->stream.archive.result == CT_OK) return CT_OK;
    ct_world_stop_recording(world);
    return ct_fail_memory(error);
}

const void *ct_world_recording_bytes(ct_world *world, size_t *size, ct_error *error) {
    ct_recorder *recorder = world->recorder;
    *size = 0;
    if (!recorder) {
        ct_fail(error, CT_ERROR_INVALID, "the world is not recording");
        return NULL;
    }
    ct_recorder_begin_step(recorder);
    /* A stand-in may have been replaced since it last played. */
    for (int i = 1; i <= world->stage.catalog.definitions.count; i++) {
        const void *used = ct_catalog_get(&world->stage.catalog, (uint32_t)i);
        if (ct_definition_newest(used) != used) note_newest(recorder, used);
    }
    if (recorder->stream.archive.result != CT_OK) {
        ct_fail_memory(error);
        return NULL;
    }
    *size = (size_t)recorder->bytes.count;
    ct_envelope_seal(CT_RECORDING_FORMAT, recorder->bytes.items, *size);
    return recorder->bytes.items;
}

void ct_world_stop_recording(ct_world *world) {
    ct_recorder *recorder = world->recorder;
    if (!recorder) return;
    world->recorder = NULL;
    world->stage.def.ground = recorder->ground;
    world->stage.newest = NULL;
    ct_snapshot_destroy(recorder->snapshot);
    ct_array_free(&recorder->bytes);
    ct_array_free(&recorder->answers);
    ct_map_free(&recorder->resolved);
    ct_release(&world->stage.def.allocator, recorder);
}
