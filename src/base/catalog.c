#include "base/catalog.h"

#include "base/definition.h"

ct_catalog ct_catalog_of(const ct_allocator *allocator) {
    return (ct_catalog){CT_ARRAY_OF(const void *, allocator), {.allocator = allocator}};
}

void ct_catalog_free(ct_catalog *catalog) {
    for (int i = 0; i < catalog->definitions.count; i++) {
        ct_definition_release(ct_catalog_get(catalog, (uint32_t)i + 1));
    }
    ct_array_free(&catalog->definitions);
    ct_map_free(&catalog->numbers);
}

uint32_t ct_catalog_add(ct_catalog *catalog, const void *definition) {
    if (!definition) return 0;
    int number = ct_map_get(&catalog->numbers, (uintptr_t)definition);
    if (number > 0) return (uint32_t)number;

    number = catalog->definitions.count + 1;
    if (!ct_array_reserve(&catalog->definitions, 1) ||
        !ct_map_set(&catalog->numbers, (uintptr_t)definition, number)) {
        return 0;
    }
    ct_array_append(&catalog->definitions, &definition, 1);
    ct_definition_retain(definition);
    return (uint32_t)number;
}
