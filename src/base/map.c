#include "base/map.h"

#include "base/hash.h"
#include "base/memory.h"

enum { FIRST_CAPACITY = 16 };

typedef struct ct_map_entry {
    uint64_t key;
    int value;
} ct_map_entry;

/* The key's entry, or the empty one where it belongs. */
static ct_map_entry *entry_for(const ct_map *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t at = (size_t)ct_hash_number(0, key) & mask;
    while (map->entries[at].key != 0 && map->entries[at].key != key) at = (at + 1) & mask;
    return &map->entries[at];
}

static bool grow(ct_map *map) {
    ct_map grown = *map;
    grown.capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY;
    grown.entries = ct_allocate(map->allocator, grown.capacity, sizeof(ct_map_entry));
    if (!grown.entries) return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key != 0) *entry_for(&grown, map->entries[i].key) = map->entries[i];
    }
    ct_release(map->allocator, map->entries);
    *map = grown;
    return true;
}

int ct_map_get(const ct_map *map, uint64_t key) {
    if (map->count == 0) return -1;
    const ct_map_entry *entry = entry_for(map, key);
    return entry->key != 0 ? entry->value : -1;
}

bool ct_map_set(ct_map *map, uint64_t key, int value) {
    if (2 * (map->count + 1) > map->capacity && !grow(map)) return false;
    ct_map_entry *entry = entry_for(map, key);
    map->count += entry->key == 0;
    *entry = (ct_map_entry){key, value};
    return true;
}

void ct_map_clear(ct_map *map) {
    for (size_t i = 0; i < map->capacity; i++) map->entries[i].key = 0;
    map->count = 0;
}

void ct_map_free(ct_map *map) {
    ct_release(map->allocator, map->entries);
    *map = (ct_map){.allocator = map->allocator};
}
