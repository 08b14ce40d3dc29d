/* Snapshots as stored bytes, which may come from anywhere. */
#include "rig/rig.h"
#include "world/snapshot.h"

#include "base/audit.h"
#include "base/error.h"
#include "base/memory.h"
#include "world/recorder.h"
#include "world/world.h"

#include <string.h>

static const ct_stored_format SNAPSHOT_FORMAT = {"snapshot", "CTSNAP\r\n", 2};

const void *ct_snapshot_bytes(ct_snapshot *snapshot, size_t *size) {
    *size = snapshot ? (size_t)snapshot->bytes.count : 0;
    if (*size == 0) return NULL;
    ct_envelope_seal(&SNAPSHOT_FORMAT, snapshot->bytes.items, *size);
    if (snapshot->world->recorder) ct_recorder_sealed(snapshot->world->recorder, snapshot);
    return snapshot->bytes.items;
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

static void note_successor(ct_world *world, ct_archive *archive, ct_snapshot_row row) {
    const ct_catalog *catalog = &world->stage.catalog;
    if (!row.needs || !ct_catalog_is_former(catalog, row.name)) return;
    const ct_definition *successor = ct_catalog_get(catalog, ct_catalog_find(catalog, row.name));
    world->met_successor = archive->other_release = true;
    if (successor->kind == CT_DEFINES_RIG &&
        !ct_rig_had_its_joints((const ct_rig *)successor, row.name.hash))
        archive->other_rigs = true;
}

/* Fills in `archive->numbers`, which the caller releases. */
static void read_table(ct_world *world, ct_archive *archive, const unsigned char *rows,
                       size_t size) {
    archive->number_count = (uint32_t)(size / sizeof(ct_snapshot_row)) + 1;
    archive->numbers =
        ct_allocate(&world->stage.def.allocator, archive->number_count, sizeof(uint32_t));
    ct_archive_need(archive, archive->numbers != NULL);
    for (uint32_t i = 1; archive->result == CT_OK && i < archive->number_count; i++) {
        ct_snapshot_row row;
        memcpy(&row, rows + (i - 1) * sizeof row, sizeof row);
        archive->numbers[i] = ct_catalog_find(&world->stage.catalog, row.name);
        note_successor(world, archive, row);
        if (!archive->numbers[i] && row.needs)
            archive->result = ct_fail_other_assets(archive->error, row.name);
    }
}

static bool audit_events(const ct_array *events) {
    for (int i = 0; i < events->count; i++) {
        const ct_event *event = ct_array_at(events, i);
        int type = (int)event->type;
        bool known = ct_is_between(type, CT_EVENT_WAIT, CT_EVENT_BOUNCE) ||
                     ct_is_between(type, CT_EVENT_CAST, CT_EVENT_SHED) ||
                     ct_is_between(type, CT_EVENT_EFFECT_END, CT_EVENT_CUE);
        if (!known || (unsigned)event->cause > CT_LAST_CAUSE) return false;
    }
    return true;
}

static void read_stored(ct_world *trial, ct_archive *archive, bool whole) {
    ct_world_archive_gameplay(trial, archive, !whole);
    if (whole) ct_world_archive_presentation(trial, archive);
    ct_archive_expect(archive, archive->at == archive->end);
    ct_archive_verdict(archive, ct_is_between(trial->time_owed, -0.5, 0.5), "clocks");
    ct_archive_verdict(archive, isfinite(trial->shifted.x + trial->shifted.y + trial->shifted.z),
                       "coordinates");
    ct_archive_verdict(archive, audit_events(&trial->stage.events), "events");
}

/* Gives `world` what has passed the audit in `trial`, and the addons' state from `bytes`. */
static ct_result hand_on(ct_world *trial, ct_world *world, const void *bytes, bool whole,
                         bool restore, ct_error *error) {
    ct_snapshot *audited = ct_snapshot_create(trial);
    if (!audited) return ct_fail_memory(error);
    ct_result result = (whole ? ct_world_save : ct_world_save_gameplay)(trial, audited, error);
    if (result == CT_OK) result = ct_world_run_pass(world, audited, bytes, CT_ARCHIVE_CHECK, error);
    if (result == CT_OK && restore)
        ct_world_run_pass(world, audited, bytes, CT_ARCHIVE_RESTORE, error);
    ct_snapshot_destroy(audited);
    return result;
}

static ct_result try_out(ct_world *world, ct_archive *archive, const void *bytes, bool restore) {
    const ct_world_def *def = &world->stage.def;
    ct_world_def settings = {.capacity = def->capacity, .allocator = def->allocator};
    ct_world *trial = ct_world_create(&settings, archive->error);
    if (!trial) return CT_ERROR_MEMORY;
    const ct_catalog own = trial->stage.catalog;
    trial->stage.catalog = world->stage.catalog; /* only read */

    bool whole = ct_snapshot_is_whole(bytes);
    read_stored(trial, archive, whole);
    ct_result result = archive->result;
    if (result == CT_OK) result = hand_on(trial, world, bytes, whole, restore, archive->error);
    trial->stage.catalog = own;
    ct_world_destroy(trial);
    return result;
}

static ct_result take_bytes(ct_world *world, const unsigned char *bytes, size_t size, bool restore,
                            ct_error *error) {
    ct_envelope_head head;
    ct_result result = ct_envelope_open(&SNAPSHOT_FORMAT, bytes, size, &head, error);
    if (result != CT_OK) return result;
    ct_archive archive = {.pass = CT_ARCHIVE_RESTORE,
                          .stored = true,
                          .version = head.version,
                          .other_release = head.release != CT_RELEASE,
                          .error = error};
    ct_snapshot_contents parts = {0};
    if (size >= CT_GAMEPLAY_START) parts = ct_snapshot_contents_of(bytes);
    ct_archive_expect(&archive, CT_GAMEPLAY_START <= parts.presentation &&
                                    parts.presentation <= parts.addons &&
                                    parts.addons <= parts.table && parts.table <= size);
    if (archive.result != CT_OK) return archive.result;

    archive.at = bytes + CT_GAMEPLAY_START;
    archive.end = bytes + parts.addons;
    read_table(world, &archive, bytes + parts.table, size - (size_t)parts.table);
    result = archive.result == CT_OK ? try_out(world, &archive, bytes, restore) : archive.result;
    ct_release(&world->stage.def.allocator, archive.numbers);
    return result;
}

ct_result ct_world_check_bytes(ct_world *world, const void *bytes, size_t size, ct_error *error) {
    return take_bytes(world, bytes, size, false, error);
}

ct_result ct_do_world_restore_bytes(ct_world *world, const void *bytes, size_t size,
                                    const ct_definitions *definitions, ct_error *error) {
    ct_result result = ct_world_offer(world, definitions, error);
    if (result == CT_OK) result = take_bytes(world, bytes, size, true, error);
    if (result == CT_OK && world->recorder)
        ct_recorder_restored_bytes(world->recorder, bytes, size);
    return result;
}
