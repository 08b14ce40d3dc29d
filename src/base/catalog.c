#include "base/catalog.h"

#include "base/error.h"
#include "base/hash.h"

#include <inttypes.h>

ct_catalog ct_catalog_of(const ct_allocator *allocator) {
    return (ct_catalog){.definitions = CT_ARRAY_OF(const void *, allocator),
                        .numbers = {.allocator = allocator},
                        .by_hash = {.allocator = allocator},
                        .by_former_hash = {.allocator = allocator},
                        .marks = CT_ARRAY_OF(bool, allocator)};
}

void ct_catalog_free(ct_catalog *catalog) {
    for (int i = 0; i < catalog->definitions.count; i++) {
        ct_definition_release(ct_catalog_get(catalog, (uint32_t)i + 1));
    }
    ct_array_free(&catalog->definitions);
    ct_array_free(&catalog->marks);
    ct_map_free(&catalog->numbers);
    ct_map_free(&catalog->by_hash);
    ct_map_free(&catalog->by_former_hash);
}

uint32_t ct_catalog_add(ct_catalog *catalog, const void *definition) {
    if (!definition) return 0;
    int number = ct_map_get(&catalog->numbers, (uintptr_t)definition);
    if (number > 0) return (uint32_t)number;

    while (catalog->filled < catalog->definitions.count &&
           ct_catalog_get(catalog, (uint32_t)catalog->filled + 1)) {
        catalog->filled++;
    }
    number = catalog->filled + 1;
    if (!ct_array_extend(&catalog->marks, (size_t)number) ||
        !ct_array_extend(&catalog->definitions, (size_t)number) ||
        !ct_map_set(&catalog->numbers, (uintptr_t)definition, number)) {
        return 0;
    }
    ((const void **)catalog->definitions.items)[number - 1] = definition;
    if (catalog->indexed >= number) catalog->indexed = number - 1;
    ct_definition_retain(definition);
    return (uint32_t)number;
}

void ct_catalog_mark(ct_catalog *catalog, uint32_t number) {
    if (number) ((bool *)catalog->marks.items)[number - 1] = true;
}

void ct_catalog_mark_pool(ct_catalog *catalog, const ct_pool *pool, size_t offset) {
    for (int i = 0; i < ct_pool_end(pool); i++) {
        const char *item = ct_pool_at(pool, i);
        if (item) ct_catalog_mark(catalog, *(const uint32_t *)(item + offset));
    }
}

bool ct_catalog_would_sweep(const ct_catalog *catalog, uint32_t number) {
    return catalog->snapshots == 0 && ct_catalog_get(catalog, number) &&
           !((const bool *)catalog->marks.items)[number - 1];
}

static void forget_swept(ct_catalog *catalog) {
    catalog->filled = catalog->indexed = 0;
    ct_map_clear(&catalog->by_hash);
    ct_map_clear(&catalog->by_former_hash);
    ct_map_clear(&catalog->numbers);
    for (int number = 1; number <= catalog->definitions.count; number++) {
        const void *kept = ct_catalog_get(catalog, (uint32_t)number);
        if (kept) ct_map_set(&catalog->numbers, (uintptr_t)kept, number);
    }
}

int ct_catalog_sweep(ct_catalog *catalog) {
    const void **definitions = catalog->definitions.items;
    int released = 0;
    for (int i = 0; i < catalog->definitions.count; i++) {
        if (ct_catalog_would_sweep(catalog, (uint32_t)i + 1)) {
            ct_definition_release(definitions[i]);
            definitions[i] = NULL;
            released++;
        }
        ((bool *)catalog->marks.items)[i] = false;
    }
    if (released > 0) forget_swept(catalog);
    return released;
}

static bool index_name(ct_map *map, ct_content_name name, int number) {
    return ct_map_set(map, name.hash | 1, number) && ct_map_set(map, ct_content_key(name), number);
}

static bool index_one(ct_catalog *catalog, int number) {
    const ct_definition *definition = ct_catalog_get(catalog, (uint32_t)number);
    if (!definition) return true;
    if (definition->successor && !ct_catalog_add(catalog, definition->successor)) return false;
    for (const struct ct_definition_link *link = definition->links; link; link = link->next) {
        if (!ct_catalog_add(catalog, link->linked)) return false;
    }
    for (const ct_former_name *former = definition->former_names; former; former = former->next) {
        if (!index_name(&catalog->by_former_hash, former->name, number)) return false;
    }
    return index_name(&catalog->by_hash, ct_content_name_of(definition), number);
}

/* An addition that takes a free number sets `indexed` back to it. */
bool ct_catalog_index(ct_catalog *catalog) {
    while (catalog->indexed < catalog->definitions.count) {
        int number = catalog->indexed + 1;
        if (!index_one(catalog, number)) return false;
        if (catalog->indexed == number - 1) catalog->indexed = number;
    }
    return true;
}

typedef struct match {
    uint32_t number;
    bool former;
} match;

static match match_of(const ct_catalog *catalog, ct_content_name name) {
    const uint64_t keys[] = {ct_content_key(name), name.hash | 1};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        int present = ct_map_get(&catalog->by_hash, keys[i]);
        if (present > 0) return (match){(uint32_t)present, false};
        int former = ct_map_get(&catalog->by_former_hash, keys[i]);
        if (former > 0) return (match){(uint32_t)former, true};
    }
    return (match){0};
}

uint32_t ct_catalog_find(const ct_catalog *catalog, ct_content_name name) {
    return match_of(catalog, name).number;
}

bool ct_catalog_is_former(const ct_catalog *catalog, ct_content_name name) {
    return match_of(catalog, name).former;
}

uint64_t ct_content_key(ct_content_name name) {
    return ct_hash_number(name.hash, name.looks) | 1;
}

ct_result ct_fail_other_assets(ct_error *error, ct_content_name missing) {
    return ct_fail(error, CT_ERROR_NOT_FOUND,
                   "it was made with other assets: no skill, effect, rig or scene here has the "
                   "content hash %016" PRIx64,
                   missing.hash);
}
