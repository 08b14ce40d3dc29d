/* Instances in snapshots. */
#include "effect/instance_pool.h"

/* Takes a block for each saved run and then leaves them all spare, so that the restore finds them.
 * A world's own snapshots need none of this: blocks are never freed. */
static void check_runs(ct_instances *instances, ct_archive *archive, uint64_t count) {
    struct taken {
        struct taken *next;
        size_t size;
    } *taken = NULL;
    for (uint64_t i = 0; i < count && archive->result == CT_OK; i++) {
        size_t size = (size_t)(ct_archive_number(archive, 0) >> 32);
        if (!ct_archive_span(archive, size) || !archive->foreign) continue;
        struct taken *block = ct_blocks_take(&instances->blocks, size);
        ct_archive_need(archive, block != NULL);
        if (!block) break;
        *block = (struct taken){taken, size};
        taken = block;
    }
    while (taken) {
        struct taken *next = taken->next;
        ct_blocks_give(&instances->blocks, taken, taken->size);
        taken = next;
    }
}

static void give_back_runs(ct_instances *instances) {
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        const ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (!slot) continue;
        ct_blocks_give(&instances->blocks, slot->run,
                       ct_instance_effect(instances, slot)->run_size);
    }
}

static void archive_run(ct_instances *instances, ct_archive *archive, ct_instance_slot *slot) {
    uint32_t number = ct_archive_definition(archive, slot->effect, CT_FOR_SHOW);
    size_t size = ct_instance_effect(instances, slot)->run_size;
    if (ct_restoring(archive)) slot->run = ct_blocks_take(&instances->blocks, size);
    ct_archive_number(archive, (uint64_t)size << 32 | number);
    ct_archive_bytes(archive, slot->run, size);
}

void ct_instances_archive(ct_instances *instances, ct_archive *archive) {
    ct_pool *pool = &instances->pool;
    if (ct_restoring(archive)) {
        instances->none_owned = false;
        ct_eviction_forget(&instances->eviction);
        give_back_runs(instances);
    }
    ct_pool_archive(pool, archive);
    ct_archive_blank(archive, &pool->items, 0, offsetof(ct_instance_slot, serial));
    CT_ARCHIVE(archive, instances->tally);
    /* These two are of the last step, and are read again before the next. */
    CT_ARCHIVE(archive, instances->shares);
    ct_archive_bytes(archive, &instances->cameras[0], offsetof(ct_camera, on_screen));

    uint64_t count = ct_archive_number(archive, (uint64_t)pool->live);
    if (archive->stored) {
        ct_instances_audit(instances, archive);
    } else if (archive->pass == CT_ARCHIVE_CHECK) {
        check_runs(instances, archive, count);
    } else {
        for (int i = 0; i < ct_pool_end(pool); i++) {
            ct_instance_slot *slot = ct_pool_at(pool, i);
            if (slot) archive_run(instances, archive, slot);
        }
    }
}

uint64_t ct_instances_started(const ct_instances *instances) {
    return instances->tally.started;
}

void ct_instances_set_started(ct_instances *instances, uint64_t started) {
    instances->tally.started = started;
}

/* Stored in recordings: the serial, from 1, above the low bits of the slot's index. */
enum { SLOT_BITS = 24, SLOT_MASK = (1 << SLOT_BITS) - 1 };

uint64_t ct_instances_name_of(const ct_instances *instances, ct_instance instance) {
    const ct_instance_slot *slot = ct_pool_find(&instances->pool, instance.id);
    return slot ? (slot->serial + 1) << SLOT_BITS | (instance.id & SLOT_MASK) : 0;
}

ct_instance ct_instances_find(const ct_instances *instances, uint64_t name) {
    const ct_pool *pool = &instances->pool;
    for (int tried = 0; name && tried < ct_pool_end(pool); tried++) {
        int index = (int)(((name & SLOT_MASK) + (uint64_t)tried) % (uint64_t)ct_pool_end(pool));
        const ct_instance_slot *slot = ct_pool_at(pool, index);
        if (slot && slot->serial + 1 == name >> SLOT_BITS)
            return (ct_instance){ct_pool_id(pool, index)};
    }
    return (ct_instance){0};
}
