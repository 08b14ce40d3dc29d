/* Saving, restoring and hashing a world's state. */
#include "actor/actors.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "effect/instances.h"
#include "model/models.h"
#include "skill/casts.h"
#include "sound/voices.h"
#include "world/points.h"
#include "world/world.h"

struct ct_snapshot {
    const ct_world *world;
    ct_array bytes;
};

ct_snapshot *ct_snapshot_create(ct_world *world) {
    const ct_allocator *allocator = &world->stage.def.allocator;
    ct_snapshot *snapshot = ct_allocate(allocator, 1, sizeof *snapshot);
    if (snapshot) *snapshot = (ct_snapshot){world, CT_ARRAY_OF(unsigned char, allocator)};
    if (snapshot) world->stage.catalog.snapshots++;
    return snapshot;
}

void ct_snapshot_destroy(ct_snapshot *snapshot) {
    if (!snapshot) return;
    ((ct_world *)snapshot->world)->stage.catalog.snapshots--;
    ct_array_free(&snapshot->bytes);
    ct_release(snapshot->bytes.allocator, snapshot);
}

static void archive_world(ct_world *world, ct_archive *archive) {
    CT_ARCHIVE(archive, world->stage.now);
    CT_ARCHIVE(archive, world->time_owed);
    CT_ARCHIVE(archive, world->stage.view);
    CT_ARCHIVE(archive, world->stage.view_right);
    ct_archive_array(archive, &world->stage.events);
    ct_actors_archive(world->actors, archive);
    ct_models_archive(world->models, archive);
    ct_casts_archive(world->casts, archive);
    ct_instances_archive(world->instances, archive);
    ct_voices_archive(world->voices, archive);
    ct_world_archive_points(world, archive);
}

static ct_result check_owner(const ct_world *world, const ct_snapshot *snapshot, ct_error *error) {
    if (snapshot && snapshot->world == world) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID, "the snapshot was not made for this world");
}

ct_result ct_world_save(const ct_world *world, ct_snapshot *snapshot, ct_error *error) {
    if (check_owner(world, snapshot, error) != CT_OK) return CT_ERROR_INVALID;
    ct_archive archive = {.saving = &snapshot->bytes};
    snapshot->bytes.count = 0;
    archive_world((ct_world *)world, &archive); /* saving only reads */
    if (!archive.failed) return CT_OK;
    snapshot->bytes.count = 0;
    return ct_fail_memory(error);
}

ct_result ct_world_restore(ct_world *world, const ct_snapshot *snapshot, ct_error *error) {
    if (check_owner(world, snapshot, error) != CT_OK) return CT_ERROR_INVALID;
    if (snapshot->bytes.count == 0) {
        return ct_fail(error, CT_ERROR_INVALID, "nothing has been saved in the snapshot");
    }
    /* The queue changes places with the published events, so it may be the shorter of the two. */
    if (world->stage.events.capacity < world->events.capacity) {
        ct_array longer = world->events;
        world->events = world->stage.events;
        world->stage.events = longer;
    }
    world->events.count = 0;
    archive_world(world, &(ct_archive){.restoring = snapshot->bytes.items});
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
