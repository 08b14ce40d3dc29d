/* A hash table from non-zero 64-bit keys to integers. Entries are removed only all at once. */
#ifndef CT_BASE_MAP_H
#define CT_BASE_MAP_H

#include "cantrip/base.h"

/* Start from `{.allocator = ...}`; the allocator must outlive the map. */
typedef struct ct_map {
    const ct_allocator *allocator;
    struct ct_map_entry *entries;
    size_t count, capacity;
} ct_map;

/* The key's value, or -1. */
int ct_map_get(const ct_map *map, uint64_t key);
/* Adds or replaces; false if memory runs out. */
bool ct_map_set(ct_map *map, uint64_t key, int value);
/* Keeps the memory, so that as many entries can be set again without failing. */
void ct_map_clear(ct_map *map);
void ct_map_free(ct_map *map);

#endif
