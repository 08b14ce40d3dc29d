/* Saving, restoring and hashing a world's state.
 *
 * A snapshot is the envelope, the contents, then three parts: gameplay, presentation (perhaps
 * empty) and the table of definitions. Changing what gameplay's archive functions write, or how
 * definitions are hashed, needs a new version and a way to read the old one. Presentation is laid
 * out for speed and may change freely, as only the release that wrote it reads it. */
#include "world/snapshot.h"

#include "actor/actors.h"
#include "base/definition.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "effect/instances.h"
#include "model/models.h"
#include "skill/casts.h"
#include "sound/voices.h"
#include "world/envelope.h"
#include "world/points.h"
#include "world/recorder.h"
#include "world/world.h"

#include <string.h>

static const ct_stored_format FORMAT = {"snapshot", "CTSNAP\r\n", 1};

/* Where the parts after gameplay begin. */
typedef struct contents {
    uint64_t presentation, table;
} contents;

typedef struct table_row {
    ct_content_name name;
    uint64_t needs; /* a set of ct_need */
} table_row;

enum { GAMEPLAY_START = sizeof(ct_envelope_head) + sizeof(contents) };

ct_snapshot *ct_snapshot_create(ct_world *world) {
    const ct_allocator *allocator = &world->stage.def.allocator;
    ct_snapshot *snapshot = ct_allocate(allocator, 1, sizeof *snapshot);
    if (!snapshot) return NULL;
    snapshot->world = world;
    world->stage.catalog.snapshots++;
    snapshot->bytes = CT_ARRAY_OF(unsigned char, allocator);
    snapshot->used = CT_ARRAY_OF(uint32_t, allocator);
    return snapshot;
}

void ct_snapshot_destroy(ct_snapshot *snapshot) {
    if (!snapshot) return;
    ((ct_world *)snapshot->world)->stage.catalog.snapshots--;
    ct_array_free(&snapshot->bytes);
    ct_array_free(&snapshot->used);
    ct_release(snapshot->bytes.allocator, snapshot);
}

static void archive_gameplay(ct_world *world, ct_archive *archive, bool alone) {
    ct_stage *stage = &world->stage;
    ct_time now = (ct_time)ct_archive_number(archive, (uint64_t)stage->now);
    uint64_t started = ct_archive_number(archive, ct_instances_started(world->instances));
    bool keeps_effects = alone && ct_restoring(archive);
    /* First, so that the events of the effects that it ends are overwritten. */
    if (keeps_effects) {
        ct_instances_rewind(world->instances, started, stage->now - now, archive->foreign);
    }
    if (ct_restoring(archive)) stage->now = now;
    CT_ARCHIVE(archive, stage->def.seed);
    CT_ARCHIVE(archive, world->time_owed);
    ct_archive_array(archive, &stage->events);
    ct_archive_blank(archive, &stage->events, offsetof(ct_event, shake) + sizeof(ct_shake),
                     sizeof(ct_event));
    ct_actors_archive(world->actors, archive);
    ct_models_archive(world->models, archive);
    ct_casts_archive(world->casts, archive);
    ct_world_archive_points(world, archive);
    if (!keeps_effects) return;
    ct_models_forget_lost(world->models, archive->foreign);
    ct_casts_forget_lost(world->casts);
}

static void archive_presentation(ct_world *world, ct_archive *archive) {
    CT_ARCHIVE(archive, world->stage.view);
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
        table_row row = {ct_content_name_of(ct_catalog_get(catalog, number)),
                         archive->numbers[number]};
        CT_ARCHIVE(archive, row);
    }
}

/* Saving only reads the world. */
static ct_result save(ct_world *world, ct_snapshot *snapshot, bool whole, ct_error *error) {
    if (check_owner(world, snapshot, error) != CT_OK) return CT_ERROR_INVALID;
    snapshot->bytes.count = snapshot->used.count = 0;
    snapshot->mark = (ct_tape_mark){0};
    uint32_t count = (uint32_t)world->stage.catalog.definitions.count + 1;
    ct_archive archive = {.saved = &snapshot->bytes,
                          .numbers = ct_array_add(&snapshot->used, count),
                          .number_count = count,
                          .error = error};
    if (!archive.numbers) return ct_fail_memory(error);
    memset(archive.numbers, 0, count * sizeof *archive.numbers);

    contents parts;
    ct_archive_span(&archive, GAMEPLAY_START);
    archive_gameplay(world, &archive, !whole);
    parts.presentation = (uint64_t)snapshot->bytes.count;
    if (whole) archive_presentation(world, &archive);
    parts.table = (uint64_t)snapshot->bytes.count;
    save_table(&world->stage.catalog, &archive);
    if (archive.result != CT_OK) {
        snapshot->bytes.count = 0;
        return archive.result;
    }
    memcpy(ct_array_at(&snapshot->bytes, sizeof(ct_envelope_head)), &parts, sizeof parts);
    return CT_OK;
}

ct_result ct_world_save(const ct_world *world, ct_snapshot *snapshot, ct_error *error) {
    ct_result result = save((ct_world *)world, snapshot, true, error);
    if (result == CT_OK && world->recorder) snapshot->mark = ct_recorder_mark(world->recorder);
    return result;
}

ct_result ct_world_save_gameplay(const ct_world *world, ct_snapshot *snapshot, ct_error *error) {
    return save((ct_world *)world, snapshot, false, error);
}

const void *ct_snapshot_bytes(ct_snapshot *snapshot, size_t *size) {
    *size = snapshot ? (size_t)snapshot->bytes.count : 0;
    if (*size == 0) return NULL;
    ct_envelope_seal(&FORMAT, snapshot->bytes.items, *size);
    return snapshot->bytes.items;
}

static contents contents_of(const unsigned char *bytes) {
    contents parts;
    memcpy(&parts, bytes + sizeof(ct_envelope_head), sizeof parts);
    return parts;
}

/* `archive` spans gameplay, and presentation if `whole`. */
static ct_result run_pass(ct_world *world, ct_archive archive, ct_archive_pass pass, bool whole) {
    archive.pass = pass;
    archive_gameplay(world, &archive, !whole);
    if (whole) archive_presentation(world, &archive);
    ct_archive_expect(&archive, archive.at == archive.end);
    if (pass != CT_ARCHIVE_RESTORE) return archive.result;
    world->events.count = 0;
    ct_voices_drop_commands(world->voices);
    ct_world_settle_points(world);
    return archive.result;
}

ct_result ct_world_restore(ct_world *world, const ct_snapshot *snapshot, ct_error *error) {
    if (check_owner(world, snapshot, error) != CT_OK) return CT_ERROR_INVALID;
    if (snapshot->bytes.count == 0) {
        return ct_fail(error, CT_ERROR_INVALID, "nothing has been saved in the snapshot");
    }
    const unsigned char *bytes = snapshot->bytes.items;
    contents parts = contents_of(bytes);
    bool whole = parts.presentation < parts.table;
    ct_archive archive = {.at = bytes + GAMEPLAY_START, .end = bytes + parts.table, .error = error};
    ct_result result = run_pass(world, archive, CT_ARCHIVE_CHECK, whole);
    if (result != CT_OK) return result;
    run_pass(world, archive, CT_ARCHIVE_RESTORE, whole);
    if (world->recorder) ct_recorder_restored(world->recorder, snapshot->mark);
    return CT_OK;
}

ct_result ct_world_offer(ct_world *world, const ct_definitions *definitions, ct_error *error) {
    ct_catalog *catalog = &world->stage.catalog;
    ct_definitions given = definitions ? *definitions : (ct_definitions){0};
    bool added = true;
#define ADD_ALL(items, count)                                                                      \
    for (int i = 0; (items) && i < (count); i++)                                                   \
    added = added && (!(items)[i] || ct_catalog_add(catalog, (items)[i]))
    ADD_ALL(given.skills, given.skill_count);
    ADD_ALL(given.effects, given.effect_count);
    ADD_ALL(given.rigs, given.rig_count);
    ADD_ALL(given.scenes, given.scene_count);
#undef ADD_ALL
    return added && ct_catalog_index(catalog) ? CT_OK : ct_fail_memory(error);
}

/* Fills in `archive->numbers`, which the caller releases. */
static void read_table(ct_world *world, ct_archive *archive, const unsigned char *rows, size_t size,
                       bool whole) {
    archive->number_count = (uint32_t)(size / sizeof(table_row)) + 1;
    archive->numbers =
        ct_allocate(&world->stage.def.allocator, archive->number_count, sizeof(uint32_t));
    ct_archive_need(archive, archive->numbers != NULL);
    for (uint32_t i = 1; archive->result == CT_OK && i < archive->number_count; i++) {
        table_row row;
        memcpy(&row, rows + (i - 1) * sizeof row, sizeof row);
        archive->numbers[i] = ct_catalog_find(&world->stage.catalog, row.name);
        if (archive->numbers[i] || !(whole ? row.needs : row.needs & CT_FOR_GAMEPLAY)) continue;
        archive->result = ct_fail_other_assets(archive->error, row.name);
    }
}

static ct_result take_bytes(ct_world *world, const unsigned char *bytes, size_t size, bool restore,
                            ct_error *error) {
    ct_envelope_head head;
    ct_result result = ct_envelope_open(&FORMAT, bytes, size, &head, error);
    if (result != CT_OK) return result;
    contents parts = size >= GAMEPLAY_START ? contents_of(bytes) : (contents){0};
    ct_archive archive = {.foreign = true, .error = error};
    ct_archive_expect(&archive, GAMEPLAY_START <= parts.presentation &&
                                    parts.presentation <= parts.table && parts.table <= size);
    if (archive.result != CT_OK) return archive.result;

    bool whole = parts.presentation < parts.table && head.release == CT_RELEASE;
    archive.at = bytes + GAMEPLAY_START;
    archive.end = bytes + (whole ? parts.table : parts.presentation);
    read_table(world, &archive, bytes + parts.table, size - parts.table, whole);
    result = archive.result;
    if (result == CT_OK) result = run_pass(world, archive, CT_ARCHIVE_CHECK, whole);
    if (result == CT_OK && restore) run_pass(world, archive, CT_ARCHIVE_RESTORE, whole);
    ct_release(&world->stage.def.allocator, archive.numbers);
    return result;
}

ct_result ct_world_check_bytes(ct_world *world, const void *bytes, size_t size, ct_error *error) {
    return take_bytes(world, bytes, size, false, error);
}

ct_result ct_world_restore_bytes(ct_world *world, const void *bytes, size_t size,
                                 const ct_definitions *definitions, ct_error *error) {
    ct_result result = ct_world_offer(world, definitions, error);
    if (result == CT_OK) result = take_bytes(world, bytes, size, true, error);
    if (result == CT_OK && world->recorder)
        ct_recorder_restored(world->recorder, (ct_tape_mark){0});
    return result;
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
