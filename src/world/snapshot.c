/* Saving, restoring and hashing a world's state. snapshot_bytes.c reads what has been stored. */
#include "world/snapshot.h"

#include "actor/actors.h"
#include "base/audit.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "effect/instances.h"
#include "model/models.h"
#include "skill/casts.h"
#include "sound/voices.h"
#include "world/points.h"
#include "world/recorder.h"
#include "world/world.h"

#include <string.h>

ct_snapshot *ct_snapshot_create(ct_world *world) {
    const ct_allocator *allocator = &world->stage.def.allocator;
    ct_snapshot *snapshot = ct_allocate(allocator, 1, sizeof *snapshot);
    if (!snapshot) return NULL;
    snapshot->world = world;
    world->stage.catalog.snapshots++;
    snapshot->bytes = CT_ARRAY_OF(unsigned char, allocator);
    snapshot->used = CT_ARRAY_OF(uint32_t, allocator);
    snapshot->instances.slots.allocator = snapshot->instances.feeds.allocator = allocator;
    return snapshot;
}

void ct_snapshot_destroy(ct_snapshot *snapshot) {
    if (!snapshot) return;
    ((ct_world *)snapshot->world)->stage.catalog.snapshots--;
    if (snapshot->world->recorder) ct_recorder_forget(snapshot->world->recorder, snapshot);
    ct_array_free(&snapshot->bytes);
    ct_array_free(&snapshot->used);
    ct_array_free(&snapshot->instances.slots);
    ct_array_free(&snapshot->instances.feeds);
    ct_release(snapshot->bytes.allocator, snapshot);
}

/* In version 1 an event ended with its shake, and four bytes of padding. */
static void archive_events(ct_array *events, ct_archive *archive) {
    _Static_assert(offsetof(ct_event, time_ms) == offsetof(ct_event, charge) + sizeof(float),
                   "an event has no padding");
    if (ct_archive_is_from(archive, 2)) {
        ct_archive_array(archive, events);
        return;
    }
    const size_t kept = offsetof(ct_event, part);
    ct_array old = {.item_size = kept + 4, .allocator = events->allocator};
    ct_archive_array(archive, &old);
    events->count = 0;
    ct_archive_need(archive, ct_array_extend(events, (size_t)old.count));
    for (int i = 0; i < events->count; i++)
        memcpy(ct_array_at(events, i), ct_array_at(&old, i), kept);
    ct_array_free(&old);
}

void ct_world_archive_gameplay(ct_world *world, ct_archive *archive, bool alone) {
    ct_stage *stage = &world->stage;
    ct_time now = (ct_time)ct_archive_number(archive, (uint64_t)stage->now);
    uint64_t started = ct_archive_number(archive, ct_instances_started(world->instances));
    if (archive->stored) ct_archive_verdict(archive, ct_is_time(now), "clocks");
    /* First, so that the events of the effects that it ends are overwritten. */
    if (alone && ct_restoring(archive) && (archive->foreign || ct_auditing(archive))) {
        ct_instances_clear(world->instances);
        ct_instances_set_started(world->instances, started);
    }
    if (ct_restoring(archive)) stage->now = now;
    CT_ARCHIVE(archive, stage->def.seed);
    CT_ARCHIVE(archive, world->time_owed);
    if (ct_archive_is_from(archive, 2)) CT_ARCHIVE(archive, world->shifted);
    archive_events(&stage->events, archive);
    ct_actors_archive(world->actors, archive);
    ct_models_archive(world->models, archive);
    ct_casts_archive(world->casts, archive);
}

void ct_world_archive_presentation(ct_world *world, ct_archive *archive) {
    ct_archive_bytes(archive, &world->stage.view, offsetof(ct_view, quality_drop) + sizeof(int));
    CT_ARCHIVE(archive, world->stage.view_right);
    ct_instances_archive(world->instances, archive);
    ct_voices_archive(world->voices, archive);
}

static ct_result check_owner(const ct_world *world, const ct_snapshot *snapshot, ct_error *error) {
    if (snapshot && snapshot->world == world) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID,
                   "the snapshot was not made for this world; only its bytes can go to another");
}

static void save_table(const ct_catalog *catalog, ct_archive *archive) {
    for (uint32_t number = 1; number < archive->number_count; number++) {
        ct_snapshot_row row = {ct_content_name_of(ct_catalog_get(catalog, number)),
                               archive->numbers[number]};
        CT_ARCHIVE(archive, row);
    }
}

/* Saving only reads the world. */
static ct_result save(ct_world *world, ct_snapshot *snapshot, bool whole, ct_error *error) {
    if (check_owner(world, snapshot, error) != CT_OK) return CT_ERROR_INVALID;
    snapshot->bytes.count = snapshot->used.count = 0;
    uint32_t count = (uint32_t)world->stage.catalog.definitions.count + 1;
    ct_archive archive = {.saved = &snapshot->bytes,
                          .numbers = ct_array_add(&snapshot->used, count),
                          .number_count = count,
                          .error = error};
    if (!archive.numbers) return ct_fail_memory(error);
    memset(archive.numbers, 0, count * sizeof *archive.numbers);

    ct_snapshot_contents parts;
    ct_archive_span(&archive, CT_GAMEPLAY_START);
    ct_world_archive_gameplay(world, &archive, !whole);
    parts.presentation = (uint64_t)snapshot->bytes.count;
    if (whole) ct_world_archive_presentation(world, &archive);
    parts.addons = (uint64_t)snapshot->bytes.count;
    ct_world_archive_points(world, &archive);
    parts.table = (uint64_t)snapshot->bytes.count;
    save_table(&world->stage.catalog, &archive);
    if (!whole)
        ct_archive_need(&archive, ct_instances_save_slots(world->instances, &snapshot->instances));
    if (archive.result != CT_OK) {
        snapshot->bytes.count = 0;
        return archive.result;
    }
    memcpy(ct_array_at(&snapshot->bytes, sizeof(ct_envelope_head)), &parts, sizeof parts);
    if (world->recorder) ct_recorder_saved(world->recorder, snapshot);
    return CT_OK;
}

ct_result ct_do_world_save(const ct_world *world, ct_snapshot *snapshot, ct_error *error) {
    return save((ct_world *)world, snapshot, true, error);
}

ct_result ct_do_world_save_gameplay(const ct_world *world, ct_snapshot *snapshot, ct_error *error) {
    return save((ct_world *)world, snapshot, false, error);
}

ct_snapshot_contents ct_snapshot_contents_of(const void *bytes) {
    ct_snapshot_contents parts;
    memcpy(&parts, (const char *)bytes + sizeof(ct_envelope_head), sizeof parts);
    return parts;
}

bool ct_snapshot_is_whole(const void *bytes) {
    ct_snapshot_contents parts = ct_snapshot_contents_of(bytes);
    return parts.presentation < parts.addons;
}

uint64_t ct_snapshot_started(const void *bytes) {
    uint64_t started;
    memcpy(&started, (const char *)bytes + CT_GAMEPLAY_START + sizeof(ct_time), sizeof started);
    return started;
}

static void start_owned_effects(ct_world *world, ct_time lost) {
    ct_models_restart_effects(world->models, lost);
    ct_casts_restart_effects(world->casts, lost);
}

void ct_world_restart_effects(ct_world *world, uint64_t started) {
    int events = world->stage.events.count;
    ct_instances_clear(world->instances);
    ct_instances_set_started(world->instances, started);
    world->stage.events.count = events;
    start_owned_effects(world, 0);
}

ct_result ct_world_run_pass(ct_world *world, const ct_snapshot *snapshot, const void *addons_from,
                            ct_archive_pass pass, ct_error *error) {
    const unsigned char *bytes = snapshot->bytes.items;
    ct_snapshot_contents parts = ct_snapshot_contents_of(bytes);
    bool whole = ct_snapshot_is_whole(bytes);
    const ct_time before = world->stage.now;
    const ct_total_shift shifted = world->shifted;
    ct_archive archive = {.pass = pass,
                          .at = bytes + CT_GAMEPLAY_START,
                          .end = bytes + parts.addons,
                          .foreign = snapshot->world != world,
                          .error = error};
    ct_world_archive_gameplay(world, &archive, !whole);
    if (whole) ct_world_archive_presentation(world, &archive);

    parts = ct_snapshot_contents_of(addons_from);
    archive.at = (const unsigned char *)addons_from + parts.addons;
    archive.end = (const unsigned char *)addons_from + parts.table;
    ct_world_archive_points(world, &archive);
    ct_archive_expect(&archive, archive.at == archive.end);
    if (pass != CT_ARCHIVE_RESTORE) return archive.result;
    world->events.count = 0;
    ct_voices_drop_commands(world->voices);
    ct_world_settle_points(world);
    const ct_time lost = before - world->stage.now;
    if (!whole) ct_world_follow_restored_origin(world, shifted);
    if (!whole && archive.foreign) start_owned_effects(world, lost);
    if (!whole && !archive.foreign)
        ct_instances_rewind(world->instances, &snapshot->instances, lost);
    return archive.result;
}

ct_result ct_do_world_restore(ct_world *world, const ct_snapshot *snapshot, ct_error *error) {
    if (check_owner(world, snapshot, error) != CT_OK) return CT_ERROR_INVALID;
    if (snapshot->bytes.count == 0) {
        return ct_fail(error, CT_ERROR_INVALID, "nothing has been saved in the snapshot");
    }
    const void *bytes = snapshot->bytes.items;
    ct_result result = ct_world_run_pass(world, snapshot, bytes, CT_ARCHIVE_CHECK, error);
    if (result != CT_OK) return result;
    ct_world_run_pass(world, snapshot, bytes, CT_ARCHIVE_RESTORE, error);
    if (world->recorder) ct_recorder_restored(world->recorder, snapshot);
    return CT_OK;
}

uint64_t ct_world_gameplay_hash(const ct_world *world) {
    uint64_t hash = ct_hash_number(world->stage.def.seed, (uint64_t)world->stage.now);
    hash = ct_world_hash_points(world, hash);
    hash = ct_actors_hash(world->actors, hash);
    hash = ct_models_hash(world->models, hash);
    return ct_casts_hash(world->casts, hash);
}

uint64_t ct_world_hash(const ct_world *world) {
    uint64_t hash = ct_instances_hash(world->instances, ct_world_gameplay_hash(world));
    return ct_voices_hash(world->voices, hash);
}
