/* Items of one size behind generation-checked ids. An item keeps its index for life, but moves in
 * memory when the pool grows: hold ids, not pointers, across a ct_pool_add. */
#ifndef CT_BASE_POOL_H
#define CT_BASE_POOL_H

#include "base/archive.h"

typedef struct ct_pool_slot {
    uint32_t generation; /* odd while in use */
    int32_t next_free;
} ct_pool_slot;

typedef struct ct_pool {
    ct_array items, slots;
    int first_free; /* -1 for none */
    int live, limit;
} ct_pool;

ct_pool ct_pool_of(size_t item_size, int limit, const ct_allocator *allocator);
void ct_pool_free(ct_pool *pool);

/* Makes sure that the next `count` adds succeed: CT_OK, CT_ERROR_FULL or CT_ERROR_MEMORY. */
ct_result ct_pool_reserve(ct_pool *pool, int count);
/* The index of a new, zeroed item; -1 if the pool is full or memory runs out. */
int ct_pool_add(ct_pool *pool);
void ct_pool_remove(ct_pool *pool, int index);
/* The items come last, so ct_archive_blank may follow. */
void ct_pool_archive(ct_pool *pool, ct_archive *archive);
/* Call it afterwards if each item has, at `offset`, the catalog number of a part of gameplay. */
void ct_pool_archive_definitions(ct_pool *pool, ct_archive *archive, size_t offset);

/* For audits of stored pools, whose items must each be on one list: a claim is true only the first
 * time, and only for a live item. */
bool ct_pool_claim(ct_pool *pool, int index);
bool ct_pool_is_all_claimed(const ct_pool *pool);

/* One past the highest index ever used. */
static inline int ct_pool_end(const ct_pool *pool) {
    return pool->slots.count;
}

static inline uint32_t ct_pool_generation(const ct_pool *pool, int index) {
    return ((const ct_pool_slot *)pool->slots.items)[index].generation;
}

/* The item at an index below ct_pool_end, or NULL if that slot is free. */
static inline void *ct_pool_at(const ct_pool *pool, int index) {
    return ct_pool_generation(pool, index) & 1 ? ct_array_at(&pool->items, index) : NULL;
}

/* Any index may be asked about. */
static inline bool ct_pool_has(const ct_pool *pool, int index) {
    return index >= 0 && index < ct_pool_end(pool) && ct_pool_generation(pool, index) & 1;
}

static inline uint64_t ct_pool_id(const ct_pool *pool, int index) {
    return (uint64_t)ct_pool_generation(pool, index) << 32 | (uint32_t)index;
}

static inline int ct_pool_index(uint64_t id) {
    return (int)(id & 0x7FFFFFFF);
}

/* The item with this id, or NULL if the id is null or stale. */
static inline void *ct_pool_find(const ct_pool *pool, uint64_t id) {
    int index = ct_pool_index(id);
    return index < ct_pool_end(pool) && ct_pool_id(pool, index) == id ? ct_pool_at(pool, index)
                                                                      : NULL;
}

#endif
