#include "base/catalog.h"

#include "base/definition.h"
#include "base/error.h"
#include "base/hash.h"

#include <inttypes.h>

ct_catalog ct_catalog_of(const ct_allocator *allocator) {
    return (ct_catalog){.definitions = CT_ARRAY_OF(const void *, allocator),
                        .numbers = {.allocator = allocator},
                        .by_hash = {.allocator = allocator},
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
}

uint32_t ct_catalog_add(ct_catalog *catalog, const void *definition) {
    if (!definition) return 0;
    int number = ct_map_get(&catalog->numbers, (uintptr_t)definition);
    if (number > 0 && ct_catalog_get(catalog, (uint32_t)number)) return (uint32_t)number;

    number = catalog->definitions.count + 1;
    if (!ct_array_reserve(&catalog->definitions, 1) || !ct_array_reserve(&catalog->marks, 1) ||
        !ct_map_set(&catalog->numbers, (uintptr_t)definition, number)) {
        return 0;
    }
    ct_array_append(&catalog->definitions, &definition, 1);
    ct_array_append(&catalog->marks, &(bool){false}, 1);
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

int ct_catalog_sweep(ct_catalog *catalog) {
    const void **definitions = catalog->definitions.items;
    bool *marks = catalog->marks.items;
    int released = 0;
    for (int i = 0; i < catalog->definitions.count; i++) {
        if (definitions[i] && !marks[i] && catalog->snapshots == 0) {
            ct_definition_release(definitions[i]);
            definitions[i] = NULL;
            released++;
        }
        marks[i] = false;
    }
    return released;
}

bool ct_catalog_index(ct_catalog *catalog) {
    for (; catalog->indexed < catalog->definitions.count; catalog->indexed++) {
        int number = catalog->indexed + 1;
        const ct_definition *definition = ct_catalog_get(catalog, (uint32_t)number);
        if (!definition) continue;
        if (definition->successor && !ct_catalog_add(catalog, definition->successor)) return false;
        for (const struct ct_definition_link *link = definition->links; link; link = link->next) {
            if (!ct_catalog_add(catalog, link->linked)) return false;
        }
        if (!ct_map_set(&catalog->by_hash, definition->hash | 1, number) ||
            !ct_map_set(&catalog->by_hash, ct_content_key(ct_content_name_of(definition)), number))
            return false;
    }
    return true;
}

static uint32_t number_at(const ct_catalog *catalog, uint64_t key) {
    int number = ct_map_get(&catalog->by_hash, key);
    return number > 0 && ct_catalog_get(catalog, (uint32_t)number) ? (uint32_t)number : 0;
}

uint32_t ct_catalog_find(const ct_catalog *catalog, ct_content_name name) {
    uint32_t exact = number_at(catalog, ct_content_key(name));
    return exact ? exact : number_at(catalog, name.hash | 1);
}

ct_content_name ct_content_name_of(const void *definition) {
    const ct_definition *named = definition;
    return named ? (ct_content_name){named->hash, named->looks} : (ct_content_name){0};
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
