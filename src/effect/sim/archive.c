/* Systems in snapshots and hashes. */
#include "effect/sim/particles.h"

static void archive_if_used(ct_archive *archive, ct_array *array) {
    if (array->item_size > 0) ct_archive_array(archive, array);
}

static void archive_blocks(ct_particles *pool, ct_archive *archive) {
    const size_t size = (size_t)pool->element->layout.block_size;
    int used = (int)ct_archive_size(archive, (size_t)pool->counts.used * (size / CT_BLOCK)) /
               (int)(size / CT_BLOCK);
    if (ct_restoring(archive)) {
        pool->counts.used = 0;
        ct_archive_expect(archive, used >= 0 && used <= CT_MOST_IN_POOL);
        if (archive->result != CT_OK) return;
        ct_archive_need(archive,
                        ct_particles_reserve_blocks(pool, (used + CT_BLOCK - 1) / CT_BLOCK));
        if (archive->result != CT_OK) return;
        pool->counts.used = used;
    }
    for (int block = 0, end = ct_particles_block_count(pool), count; block < end; block += count) {
        count = ct_particles_stretch(pool, block, end);
        ct_archive_bytes(archive, ct_particles_block(pool, block), (size_t)count * size);
    }
}

static bool is_in_use(const ct_particles *pool, int nested) {
    return pool->nested && pool->nested[nested] && pool->nested[nested]->counts.used > 0;
}

static void archive_pool(ct_particles *pool, ct_archive *archive) {
    CT_ARCHIVE(archive, pool->counts);
    archive_blocks(pool, archive);
    ct_archive_array(archive, &pool->groups);
    ct_archive_array(archive, &pool->nodes);
    archive_if_used(archive, &pool->flipbooks);
    for (int i = 0; i < pool->element->nested_count; i++) {
        if (!ct_archive_number(archive, is_in_use(pool, i))) continue;
        ct_system *nested = ct_particles_nested(pool, i);
        ct_archive_need(archive, nested != NULL);
        if (nested) ct_system_archive(nested, archive);
    }
}

void ct_system_archive(ct_system *system, ct_archive *archive) {
    ct_archive_array(archive, &system->runs);
    archive_if_used(archive, &system->parameters);
    ct_archive_array(archive, &system->ground);
    ct_archive_array(archive, &system->motions);
    if (ct_restoring(archive) && archive->result == CT_OK)
        ct_archive_need(archive, ct_system_reserve(system, system->runs.count));
    CT_ARCHIVE(archive, system->counts);
    for (int i = 0; i < system->effect->element_count && archive->result == CT_OK; i++)
        archive_pool(&system->pools[i], archive);
}

static uint64_t hash_array(uint64_t hash, const ct_array *array) {
    return array->count > 0
               ? ct_hash_bytes(hash, array->items, (size_t)array->count * array->item_size)
               : hash;
}

uint64_t ct_system_hash(const ct_system *system, uint64_t hash) {
    hash = hash_array(hash_array(hash_array(hash, &system->runs), &system->parameters),
                      &system->ground);
    hash = hash_array(hash, &system->motions);
    for (const ct_particles *pool = system->pools;
         pool < system->pools + system->effect->element_count; pool++) {
        hash =
            hash_array(hash_array(hash_array(hash, &pool->groups), &pool->nodes), &pool->flipbooks);
        for (int block = 0; block < ct_particles_block_count(pool); block++)
            hash = ct_hash_bytes(hash, ct_particles_block(pool, block),
                                 (size_t)pool->element->layout.block_size);
        for (int i = 0; i < pool->element->nested_count; i++) {
            if (is_in_use(pool, i)) hash = ct_system_hash(pool->nested[i], hash);
        }
    }
    return hash;
}
