/* The definitions that a world has used, numbered so that state holds no pointers. The catalog is
 * no part of a snapshot, and frees no number while there is one, so a number means the same after
 * any restore. Numbers depend on the order of use: hash a definition's content, never its number.
 */
#ifndef CT_BASE_CATALOG_H
#define CT_BASE_CATALOG_H

#include "base/array.h"
#include "base/definition.h"
#include "base/map.h"
#include "base/pool.h"

typedef struct ct_catalog {
    ct_array definitions;
    ct_map numbers; /* by address */
    ct_array marks; /* of bool: in use, in the sweep under way */
    int snapshots;  /* that are alive; any of them may need any definition */
    ct_map by_hash; /* of the first `indexed` */
    ct_map by_former_hash;
    int indexed;
    int filled; /* so many from the first are known to be in use */
} ct_catalog;

/* Never 0, so that it can be the key of a map. */
uint64_t ct_content_key(ct_content_name name);

ct_catalog ct_catalog_of(const ct_allocator *allocator);
void ct_catalog_free(ct_catalog *catalog);

/* The definition's number, from 1, retaining it on first use. 0 for NULL or if memory runs out. */
uint32_t ct_catalog_add(ct_catalog *catalog, const void *definition);

/* Adds all that the definitions refer to, and lets ct_catalog_find see them all. False if memory
 * runs out. */
bool ct_catalog_index(ct_catalog *catalog);
/* The number of the definition of that name or, failing that, of one that differs only in its
 * looks; 0 if there is none. In each case a present name comes before a former one. */
uint32_t ct_catalog_find(const ct_catalog *catalog, ct_content_name name);
/* Whether that finds it by a former name, so that it may play otherwise than stored bytes expect.
 */
bool ct_catalog_is_former(const ct_catalog *catalog, ct_content_name name);
/* Fails with CT_ERROR_NOT_FOUND. */
ct_result ct_fail_other_assets(ct_error *error, ct_content_name missing);

/* Mark every number that state holds, then sweep: that releases the rest, and says how many. */
void ct_catalog_mark(ct_catalog *catalog, uint32_t number);
void ct_catalog_mark_pool(ct_catalog *catalog, const ct_pool *pool, size_t offset);
bool ct_catalog_would_sweep(const ct_catalog *catalog, uint32_t number);
int ct_catalog_sweep(ct_catalog *catalog);

/* NULL for number 0, and for one that has been swept. */
static inline const void *ct_catalog_get(const ct_catalog *catalog, uint32_t number) {
    return number ? ((const void *const *)catalog->definitions.items)[number - 1] : NULL;
}

#endif
