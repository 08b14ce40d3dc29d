#include "world/replay.h"

#include "base/error.h"
#include "base/memory.h"
#include "skill/stand_in.h"
#include "world/addon_definitions.h"
#include "world/arguments.h"
#include "world/world.h"

#include <string.h>

enum { SHORTEST_STRIDE = 60 };

/* Leaves `stream` at the settings. */
static const char *read_note(const unsigned char *bytes, size_t size, ct_call_stream *stream,
                             ct_error *error) {
    ct_envelope_head head;
    *stream = (ct_call_stream){.archive = {.pass = CT_ARCHIVE_RESTORE, .error = error}};
    ct_archive *archive = &stream->archive;
    archive->result = ct_envelope_open(CT_RECORDING_FORMAT, bytes, size, &head, error);
    if (archive->result != CT_OK) return NULL;
    stream->version = head.version;
    archive->other_release = head.release != CT_RELEASE;
    archive->at = bytes + sizeof head;
    archive->end = bytes + size;
    const char *note = NULL;
    ct_transfer_chars(stream, &note);
    ct_archive_expect(archive, note != NULL);
    return note;
}

const char *ct_recording_note(const void *bytes, size_t size, ct_error *error) {
    ct_call_stream stream;
    return read_note(bytes, size, &stream, error);
}

static bool add_succession(ct_replay *replay, const ct_call *call) {
    uint64_t key = ct_content_key(call->resolve.name);
    ct_succession added = {call->resolve.name, call->resolve.newest, call->resolve.from,
                           ct_map_get(&replay->latest, key)};
    return ct_array_append(&replay->successions, &added, 1) &&
           ct_map_set(&replay->latest, key, replay->successions.count - 1);
}

static void index_call(ct_replay *replay, ct_archive *archive, const ct_call *call) {
    ct_replay_frame next = {.end = (size_t)(archive->at - replay->bytes)};
    if (replay->frames.count == 0) {
        ct_archive_expect(archive, call->kind == CT_ENTRY_SNAPSHOT);
        ct_archive_need(archive, ct_array_append(&replay->frames, &next, 1));
        return;
    }
    ct_replay_frame *last = ct_array_at(&replay->frames, replay->frames.count - 1);
    if (call->kind == CT_ENTRY_STEP) {
        next.time_ms =
            last->time_ms + (call->step.ms > 0 ? fmin(call->step.ms, CT_LONGEST_STEP_MS) : 0);
        ct_archive_need(archive, ct_array_append(&replay->frames, &next, 1));
    } else if (call->kind == CT_ENTRY_GROUND) {
        last->answers = call->block.items;
        last->answer_count = call->block.size / sizeof(ct_ground_answer);
    } else if (call->kind == CT_ENTRY_LEVEL) {
        last->level_hits = call->block;
    } else if (call->kind == CT_ENTRY_RESOLVE) {
        ct_archive_need(archive, add_succession(replay, call));
    }
}

static void supply_described(ct_replay *replay, ct_archive *archive, const ct_call *call) {
    ct_world_supply_described(replay->world, call, archive);
}

/* The first is checked as the replay starts from it. A later one may hold what the addons will have
 * made by then. */
static void check_snapshot(ct_replay *replay, ct_archive *archive, ct_byte_span bytes) {
    const ct_replay_frame *first = replay->frames.items;
    if (archive->at == replay->bytes + first->end) return;
    ct_error error = {0};
    ct_result result = ct_world_check_bytes(replay->world, bytes.items, bytes.size, &error);
    if (result == CT_OK || (result == CT_ERROR_NOT_FOUND && replay->world->stage.def.hooks)) return;
    archive->result = result;
    if (archive->error) *archive->error = error;
}

static void check_call(ct_replay *replay, ct_archive *archive, const ct_call *call) {
    if (call->kind == CT_ENTRY_SNAPSHOT) {
        check_snapshot(replay, archive, call->block);
    } else if (call->kind == CT_ENTRY_RESOLVE && !ct_replay_find(replay, call->resolve.newest)) {
        archive->result = ct_fail_other_assets(archive->error, call->resolve.newest);
    }
}

static ct_result visit_calls(ct_replay *replay, ct_call_stream stream,
                             void (*visit)(ct_replay *, ct_archive *, const ct_call *)) {
    do {
        ct_call call;
        ct_call_transfer(&stream, &call);
        if (stream.archive.result == CT_OK) visit(replay, &stream.archive, &call);
    } while (stream.archive.result == CT_OK && stream.archive.at < stream.archive.end);
    return stream.archive.result;
}

/* Keeps `made` if it is the one that is wanted. False if memory has run out. */
static bool try_stand_in(ct_catalog *catalog, const void *made, ct_content_name wanted) {
    bool fits = ct_content_key(ct_content_name_of(made)) == ct_content_key(wanted);
    bool kept = made && (!fits || (ct_catalog_add(catalog, made) && ct_catalog_index(catalog)));
    ct_definition_release(made);
    return kept;
}

static bool supply(ct_replay *replay, const ct_definitions *given, ct_content_name name) {
    ct_catalog *catalog = &replay->world->stage.catalog;
    const ct_allocator *allocator = &replay->allocator;
    const void *found = ct_catalog_get(catalog, ct_catalog_find(catalog, name));
    if (found && ct_content_name_of(found).looks == name.looks) return true;
    for (int i = 0; given->skills && i < given->skill_count; i++) {
        if (!given->skills[i] || ct_definition_gameplay_hash(given->skills[i]) != name.hash)
            continue;
        return try_stand_in(catalog, ct_stand_in_skill(given->skills[i], allocator, NULL), name);
    }
    return try_stand_in(catalog, ct_stand_in_effect(name.looks, allocator, NULL), name) &&
           try_stand_in(catalog, ct_stand_in_end(allocator), name);
}

/* No file holds what played while the recorded game was still loading, so it is made again. */
static ct_result supply_stand_ins(ct_replay *replay, const ct_definitions *given, ct_error *error) {
    const ct_succession *all = replay->successions.items;
    for (int i = 0; i < replay->successions.count; i++) {
        if (!supply(replay, given, all[i].name) || !supply(replay, given, all[i].newest))
            return ct_fail_memory(error);
    }
    return CT_OK;
}

static ct_result open_replay(ct_replay *replay, const ct_replay_def *def, ct_error *error) {
    if (!def->bytes) return ct_fail(error, CT_ERROR_INVALID, "no recording was given to replay");
    ct_call_stream head;
    if (!read_note(def->bytes, def->size, &head, error)) return head.archive.result;
    replay->version = head.version;
    ct_world_def settings = {.allocator = def->allocator,
                             .ground = {ct_replay_ground, replay},
                             .tasks = def->tasks,
                             .simd = def->simd,
                             .hooks = def->hooks,
                             .dry_run = def->dry_run,
                             .level = {ct_replay_level, .user = replay}};
    ct_recording_transfer_settings(&head, &settings);
    const ct_archive archive = head.archive;
    if (archive.result != CT_OK) return archive.result;
    replay->other_release = archive.other_release;
    replay->bytes = ct_allocate(&replay->allocator, 1, def->size);
    if (!replay->bytes) return ct_fail_memory(error);
    memcpy(replay->bytes, def->bytes, def->size);
    replay->world = ct_world_create(&settings, error);
    if (!replay->world) return CT_ERROR_INVALID;

    /* Successions must all be known before any name can be looked up. */
    size_t start = (size_t)(archive.at - (const unsigned char *)def->bytes);
    ct_call_stream calls = ct_replay_stream(replay, start, def->size, error), nameless = calls;
    nameless.find = NULL;
    ct_result result = ct_world_offer(replay->world, &def->definitions, error);
    if (result == CT_OK) result = visit_calls(replay, nameless, index_call);
    if (result == CT_OK) result = supply_stand_ins(replay, &def->definitions, error);
    if (result == CT_OK) result = visit_calls(replay, nameless, supply_described);
    if (result == CT_OK) result = visit_calls(replay, calls, check_call);
    int stride = replay->frames.count / CT_CHECKPOINTS + 1;
    replay->checkpoint_stride = stride > SHORTEST_STRIDE ? stride : SHORTEST_STRIDE;
    return result == CT_OK ? ct_replay_start(replay, start, error) : result;
}

ct_replay *ct_replay_create(const ct_replay_def *def, ct_error *error) {
    static const ct_replay_def none = {0};
    if (!def) def = &none;
    ct_replay *replay = ct_allocate(&def->allocator, 1, sizeof *replay);
    if (!replay) {
        ct_fail_memory(error);
        return NULL;
    }
    replay->allocator = def->allocator;
    replay->frames = CT_ARRAY_OF(ct_replay_frame, &replay->allocator);
    replay->successions = CT_ARRAY_OF(ct_succession, &replay->allocator);
    replay->ids = ct_replay_ids_of(&replay->allocator);
    replay->latest.allocator = &replay->allocator;
    if (open_replay(replay, def, error) == CT_OK) return replay;
    ct_replay_destroy(replay);
    return NULL;
}

void ct_replay_destroy(ct_replay *replay) {
    if (!replay || ct_replay_admit(replay, __func__, NULL) != CT_OK) return;
    ct_allocator allocator = replay->allocator;
    for (int i = 0; i < CT_CHECKPOINTS; i++) ct_snapshot_destroy(replay->checkpoints[i].snapshot);
    ct_world_destroy(replay->world);
    ct_array_free(&replay->frames);
    ct_array_free(&replay->successions);
    ct_replay_ids_free(&replay->ids);
    ct_map_free(&replay->latest);
    ct_release(&allocator, replay->bytes);
    ct_release(&allocator, replay);
}
