/* The definitions that a world has used, numbered so that state holds no pointers. The catalog
 * only grows and is no part of a snapshot, so a number means the same after any restore. Numbers
 * depend on the order of first use: hash a definition's content, never its number. */
#ifndef CT_BASE_CATALOG_H
#define CT_BASE_CATALOG_H

#include "base/array.h"
#include "base/map.h"

typedef struct ct_catalog {
    ct_array definitions;
    ct_map numbers; /* by address */
} ct_catalog;

ct_catalog ct_catalog_of(const ct_allocator *allocator);
void ct_catalog_free(ct_catalog *catalog);

/* The definition's number, from 1, retaining it on first use. 0 for NULL or if memory runs out. */
uint32_t ct_catalog_add(ct_catalog *catalog, const void *definition);

/* NULL for number 0. */
static inline const void *ct_catalog_get(const ct_catalog *catalog, uint32_t number) {
    return number ? ((const void *const *)catalog->definitions.items)[number - 1] : NULL;
}

#endif
