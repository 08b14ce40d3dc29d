/* Instances in snapshots. */
#include "effect/instance_pool.h"

/* Beside the systems, which only this release can read, each instance's settings are stored as
 * every release knows them. */
static void archive_settings(ct_archive *archive, const ct_instance_slot *slot) {
    const size_t parameters_size = slot->system->parameters.item_size;
    ct_stored_run stored = {.settings = *ct_instance_run(slot)};
    uint32_t number = ct_archive_definition(archive, slot->effect, CT_FOR_SHOW);
    ct_archive_number(archive, (uint64_t)(sizeof stored + parameters_size) << 32 | number);
    CT_ARCHIVE(archive, stored);
    ct_archive_bytes(archive, ct_run_parameters(slot->system, slot->run), parameters_size);
}

bool ct_instances_find_runs(ct_instances *instances) {
    int found = 0;
    for (int i = 0; i < instances->systems.active.count; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        for (int j = 0; j < system->runs.count; j++) {
            const ct_run *run = ct_run_at(system, j);
            if (run->head.life != CT_ALIVE) continue;
            if (!ct_pool_has(&instances->pool, run->instance)) return false;
            ct_instance_slot *slot = ct_pool_at(&instances->pool, run->instance);
            if (slot->system || slot->effect != system->listing.effect) return false;
            slot->system = system;
            slot->run = j;
            found++;
        }
    }
    return found == instances->pool.live;
}

void ct_instances_archive(ct_instances *instances, ct_archive *archive) {
    ct_pool *pool = &instances->pool;
    ct_pool_archive(pool, archive);
    ct_archive_blank(archive, &pool->items, 0, offsetof(ct_instance_slot, serial));
    CT_ARCHIVE(archive, instances->tally);
    /* These two are of the last step, and are read again before the next. */
    CT_ARCHIVE(archive, instances->shares);
    ct_archive_bytes(archive, &instances->scope.cameras[0], offsetof(ct_camera, on_screen));
    /* Retiming cannot fail. The index has room for whatever this world has saved itself. */
    if (archive->foreign)
        ct_archive_need(archive, ct_index_reserve(&instances->grouped, pool->slots.capacity));
    if (ct_restoring(archive)) {
        instances->grouped.current = false;
        instances->none_owned = false;
        instances->may_be_joining = true;
        ct_eviction_forget(&instances->eviction);
    }

    uint64_t count = ct_archive_number(archive, (uint64_t)pool->live);
    if (archive->stored) {
        ct_instances_audit(instances, archive);
        return;
    }
    for (int i = 0; archive->pass == CT_ARCHIVE_SAVE && i < ct_pool_end(pool); i++) {
        if (ct_pool_has(pool, i)) archive_settings(archive, ct_pool_at(pool, i));
    }
    for (uint64_t i = 0; archive->pass != CT_ARCHIVE_SAVE && i < count; i++)
        ct_archive_span(archive, (size_t)(ct_archive_number(archive, 0) >> 32));
    ct_systems_archive(&instances->systems, archive);
    if (!ct_restoring(archive)) return;
    ct_instances_find_runs(instances);
    instances->bytes = 0;
    for (int i = 0; i < ct_pool_end(pool); i++) {
        if (ct_pool_has(pool, i))
            instances->bytes += ct_instance_effect(instances, ct_pool_at(pool, i))->bytes;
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

bool ct_instances_list_ids(const ct_instances *instances, ct_array *ids) {
    uint64_t *all = ct_array_add(ids, (size_t)ct_pool_end(&instances->pool));
    for (int i = 0; all && i < ct_pool_end(&instances->pool); i++)
        all[i] = ct_pool_id(&instances->pool, i);
    return all != NULL;
}
