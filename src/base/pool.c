#include "base/pool.h"

#include "base/error.h"

#include <limits.h>
#include <string.h>

static ct_pool_slot *slot_at(const ct_pool *pool, int index) {
    return ct_array_at(&pool->slots, index);
}

ct_pool ct_pool_of(size_t item_size, int limit, const ct_allocator *allocator) {
    return (ct_pool){.items = {.item_size = item_size, .allocator = allocator},
                     .slots = CT_ARRAY_OF(ct_pool_slot, allocator),
                     .first_free = -1,
                     .limit = limit};
}

void ct_pool_free(ct_pool *pool) {
    ct_array_free(&pool->items);
    ct_array_free(&pool->slots);
}

ct_result ct_pool_reserve(ct_pool *pool, int count) {
    if (count > pool->limit - pool->live) return CT_ERROR_FULL;
    int lacking = count - (ct_pool_end(pool) - pool->live);
    if (lacking <= 0) return CT_OK;
    bool grown = ct_array_reserve(&pool->items, (size_t)lacking) &&
                 ct_array_reserve(&pool->slots, (size_t)lacking);
    return grown ? CT_OK : CT_ERROR_MEMORY;
}

int ct_pool_add(ct_pool *pool) {
    if (ct_pool_reserve(pool, 1) != CT_OK) return -1;
    int index = pool->first_free;
    if (index < 0) {
        index = pool->slots.count++;
        pool->items.count++;
        *slot_at(pool, index) = (ct_pool_slot){.next_free = -1};
    }
    ct_pool_slot *slot = slot_at(pool, index);
    pool->first_free = slot->next_free;
    slot->generation++;
    pool->live++;
    memset(ct_array_at(&pool->items, index), 0, pool->items.item_size);
    return index;
}

void ct_pool_remove(ct_pool *pool, int index) {
    ct_pool_slot *slot = slot_at(pool, index);
    slot->generation++;
    slot->next_free = pool->first_free;
    pool->first_free = index;
    pool->live--;
}

/* What an audit keeps in `next_free`, which a live slot has no use for. */
enum { UNCLAIMED = -1, CLAIMED = -2 };

static bool audit(ct_pool *pool) {
    int end = ct_pool_end(pool), live = 0, unused = 0;
    for (int i = 0; i < end; i++) {
        if (!ct_pool_has(pool, i)) continue;
        slot_at(pool, i)->next_free = UNCLAIMED;
        live++;
    }
    for (int at = pool->first_free; at != -1; at = slot_at(pool, at)->next_free) {
        if (at < 0 || at >= end || ct_pool_has(pool, at) || ++unused > end) return false;
    }
    return live == pool->live && live + unused == end && pool->items.count == end;
}

bool ct_pool_claim(ct_pool *pool, int index) {
    if (!ct_pool_has(pool, index) || slot_at(pool, index)->next_free == CLAIMED) return false;
    slot_at(pool, index)->next_free = CLAIMED;
    return true;
}

bool ct_pool_is_all_claimed(const ct_pool *pool) {
    for (int i = 0; i < ct_pool_end(pool); i++) {
        if (ct_pool_has(pool, i) && slot_at(pool, i)->next_free != CLAIMED) return false;
    }
    return true;
}

void ct_pool_archive(ct_pool *pool, ct_archive *archive) {
    uint64_t live = ct_archive_number(archive, (uint64_t)pool->live);
    ct_archive_expect(archive, live <= INT_MAX);
    if (archive->result == CT_OK && (int)live > pool->limit) {
        archive->result = ct_fail(archive->error, CT_ERROR_FULL,
                                  "the snapshot holds %d actors, attacks, shots or instances where "
                                  "this world has room for %d; raise its capacity",
                                  (int)live, pool->limit);
    }
    if (ct_restoring(archive)) pool->live = (int)live;
    CT_ARCHIVE(archive, pool->first_free);
    ct_archive_array(archive, &pool->slots);
    ct_archive_array(archive, &pool->items);
    if (ct_auditing(archive)) ct_archive_verdict(archive, audit(pool), "pools");
}

void ct_pool_archive_definitions(ct_pool *pool, ct_archive *archive, size_t offset) {
    if (archive->pass != CT_ARCHIVE_SAVE && !ct_auditing(archive)) return;
    for (int i = 0; i < ct_pool_end(pool); i++) {
        unsigned char *item = ct_pool_at(pool, i);
        if (!item) continue;
        uint32_t *number = (uint32_t *)(item + offset);
        uint32_t own = ct_archive_definition(archive, *number, CT_FOR_GAMEPLAY);
        if (own != *number) *number = own;
    }
}
