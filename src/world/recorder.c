#include "world/recorder_state.h"

#include "base/error.h"
#include "base/memory.h"
#include "skill/records.h"
#include "world/addon_definitions.h"
#include "world/arguments.h"
#include "world/world.h"

void ct_recording_transfer_settings(ct_call_stream *stream, ct_world_def *def) {
    ct_archive *archive = &stream->archive;
    ct_archive_bytes(archive, &def->capacity, offsetof(ct_capacity, particles) + sizeof(int));
    CT_ARCHIVE(archive, def->sound_mode);
    ct_archive_flag(archive, &def->right_handed);
    ct_archive_flag(archive, &def->full_volume);
    ct_archive_flag(archive, &def->report_moves);
    if (stream->version >= 2) ct_archive_flag(archive, &def->level.no_ground);
}

void ct_recorder_write(ct_recorder *recorder, ct_call call) {
    int end = recorder->bytes.count;
    ct_call_transfer(&recorder->stream, &call);
    if (recorder->stream.archive.result != CT_OK) recorder->bytes.count = end;
}

/* A step's answers wait for the next call, so as to include those of drawing it. */
void ct_recorder_begin_call(ct_recorder *recorder) {
    if (recorder->stepped) ct_recorder_write_answers(recorder);
    recorder->stepped = false;
    recorder->call_start = recorder->bytes.count;
}

void ct_recorder_begin_step(ct_recorder *recorder) {
    ct_recorder_begin_call(recorder);
    ct_recorder_release_views(recorder, true);
    recorder->is_stepping = true;
}

void ct_recorder_end_step(ct_recorder *recorder, double step_ms) {
    const ct_world *world = recorder->world;
    ct_recorder_write(recorder,
                      (ct_call){CT_ENTRY_STEP, .step = {ct_world_gameplay_hash(world), step_ms,
                                                        ct_instances_started(world->instances)}});
    ct_recorder_write_level_hits(recorder);
    recorder->is_stepping = false;
    recorder->steps++;
    recorder->time_ms = ct_world_time_ms(world);
    recorder->stepped = true;
}

void ct_recorder_add(ct_recorder *recorder, ct_call *call) {
    ct_recorder_begin_call(recorder);
    ct_recorder_write(recorder, *call);
    if (call->kind == CT_CALL_WORLD_SET_VIEW) ct_recorder_release_views(recorder, false);
    /* No restore undoes a change of setting, so none may cut it out. */
    if (call->kind == CT_CALL_WORLD_SET_MODIFIER_EFFECT) recorder->marks.count = 0;
}

/* Notes each definition when it first plays, and again whenever something takes its place. */
static const void *note_newest(void *user, const void *definition) {
    ct_recorder *recorder = user;
    const void *newest = ct_definition_newest(definition);
    if (!newest) return NULL;
    ct_recorder_describe(recorder, definition);
    ct_recorder_describe(recorder, newest);
    if (newest == definition && ((const ct_definition *)definition)->of_addon) return newest;
    ct_content_name name = ct_content_name_of(definition);
    int number = (int)ct_catalog_add(&recorder->world->stage.catalog, newest);
    if (ct_map_get(&recorder->resolved, ct_content_key(name)) == number) return newest;
    ct_archive_need(&recorder->stream.archive,
                    number && ct_map_set(&recorder->resolved, ct_content_key(name), number));
    ct_recorder_write(recorder,
                      (ct_call){CT_ENTRY_RESOLVE, .resolve = {(uint64_t)recorder->call_start, name,
                                                              ct_content_name_of(newest)}});
    return newest;
}

void ct_recorder_write_snapshot(ct_recorder *recorder, const void *bytes, size_t size) {
    const ct_catalog *catalog = &recorder->world->stage.catalog;
    ct_recorder_begin_call(recorder);
    if (!bytes && recorder->stream.archive.result == CT_OK) {
        ct_result saved = ct_world_save(recorder->world, recorder->snapshot, NULL);
        ct_archive_need(&recorder->stream.archive, saved == CT_OK);
        bytes = ct_snapshot_bytes(recorder->snapshot, &size);
    }
    int end = recorder->bytes.count;
    ct_recorder_write(recorder, (ct_call){CT_ENTRY_SNAPSHOT, .block = {bytes, size}});
    for (int number = 1; number <= catalog->definitions.count; number++)
        ct_recorder_describe(recorder, ct_catalog_get(catalog, (uint32_t)number));
    if (recorder->stream.archive.result != CT_OK) recorder->bytes.count = end;
}

static void write_start(ct_recorder *recorder, const char *note) {
    ct_world *world = recorder->world;
    ct_archive *archive = &recorder->stream.archive;
    ct_archive_span(archive, sizeof(ct_envelope_head));
    ct_transfer_chars(&recorder->stream, &note);
    ct_recording_transfer_settings(&recorder->stream, &world->stage.def);
    ct_recorder_write_snapshot(recorder, NULL, 0);
    for (int bit = 0; bit < CT_MODIFIER_BITS; bit++) {
        const void *effect =
            ct_catalog_get(&world->stage.catalog, world->casts->modifier_effects[bit]);
        if (!effect) continue;
        ct_recorder_write(recorder, (ct_call){CT_CALL_WORLD_SET_MODIFIER_EFFECT,
                                              .of.world_set_modifier_effect = {1u << bit, effect}});
    }
}

ct_result ct_do_world_start_recording(ct_world *world, const char *note, ct_error *error) {
    ct_stage *stage = &world->stage;
    const ct_allocator *allocator = &stage->def.allocator;
    ct_world_stop_recording(world);
    ct_recorder *recorder = ct_allocate(allocator, 1, sizeof *recorder);
    if (!recorder) return ct_fail_memory(error);
    *recorder = (ct_recorder){.world = world,
                              .bytes = CT_ARRAY_OF(unsigned char, allocator),
                              .stream = {.archive.saved = &recorder->bytes,
                                         .version = CT_RECORDING_FORMAT->version,
                                         .instances = world->instances},
                              .snapshot = ct_snapshot_create(world),
                              .resolved.allocator = allocator,
                              .described.allocator = allocator,
                              .marks = CT_ARRAY_OF(ct_recorder_mark, allocator),
                              .views = CT_ARRAY_OF(ct_held_view, allocator),
                              .ground = stage->def.ground,
                              .lock = ATOMIC_FLAG_INIT,
                              .answers = CT_ARRAY_OF(ct_held_answer, allocator),
                              .level = stage->def.level,
                              .level_hits = CT_ARRAY_OF(ct_level_answer, allocator)};
    write_start(recorder, note ? note : "");
    world->recorder = recorder;
    stage->newest = note_newest;
    stage->newest_user = recorder;
    if (recorder->ground.height) stage->def.ground = (ct_ground){ct_recorder_ask_ground, recorder};
    if (recorder->level.sweep)
        stage->def.level = (ct_level){ct_recorder_ask_level, recorder, recorder->level.no_ground};
    if (recorder->stream.archive.result == CT_OK) return CT_OK;
    ct_world_stop_recording(world);
    return ct_fail_memory(error);
}

const void *ct_do_world_recording_bytes(ct_world *world, size_t *size, ct_error *error) {
    ct_recorder *recorder = world->recorder;
    *size = 0;
    if (!recorder) {
        ct_fail(error, CT_ERROR_INVALID, "the world is not recording");
        return NULL;
    }
    ct_recorder_begin_call(recorder);
    /* A stand-in may have been replaced since it last played. */
    for (int i = 1; i <= world->stage.catalog.definitions.count; i++) {
        const void *used = ct_catalog_get(&world->stage.catalog, (uint32_t)i);
        if (ct_definition_newest(used) != used) note_newest(recorder, used);
    }
    if (recorder->stream.archive.result != CT_OK) {
        ct_fail(error, CT_ERROR_MEMORY, "the recording ends early, where it ran out of memory");
    }
    *size = (size_t)recorder->bytes.count;
    ct_envelope_seal(CT_RECORDING_FORMAT, recorder->bytes.items, *size);
    return recorder->bytes.items;
}

void ct_do_world_stop_recording(ct_world *world) {
    ct_recorder *recorder = world->recorder;
    if (!recorder) return;
    world->recorder = NULL;
    world->stage.def.ground = recorder->ground;
    world->stage.def.level = recorder->level;
    world->stage.newest = NULL;
    ct_snapshot_destroy(recorder->snapshot);
    ct_array_free(&recorder->bytes);
    ct_array_free(&recorder->answers);
    ct_array_free(&recorder->level_hits);
    ct_array_free(&recorder->marks);
    ct_array_free(&recorder->views);
    ct_map_free(&recorder->resolved);
    ct_map_free(&recorder->described);
    ct_release(&world->stage.def.allocator, recorder);
}
