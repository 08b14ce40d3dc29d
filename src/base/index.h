/* Finds the items of a pool by a key that many may share, in the order in which they were added.
 * Keys share buckets, so the caller compares each item that it is given.
 *
 * An index is derived, and no part of a snapshot. It starts out stale, and goes stale when it
 * grows. While it is, adding and removing do nothing; clear it and add every item before the next
 * search. */
#ifndef CT_BASE_INDEX_H
#define CT_BASE_INDEX_H

#include "base/array.h"

typedef struct ct_index {
    ct_array links; /* rings: a link for each item, then one for each bucket */
    int room;       /* for items */
    bool current;
} ct_index;

ct_index ct_index_of(const ct_allocator *allocator);
void ct_index_free(ct_index *index);

/* Makes room for the items below `end`; false if memory runs out. */
bool ct_index_reserve(ct_index *index, int end);
/* Leaves it empty and current. */
void ct_index_clear(ct_index *index);

/* An item that is in it already is moved. One that it has no room for makes it stale. */
void ct_index_add(ct_index *index, int item, uint64_t key);
/* Ignores an item that is not in it. */
void ct_index_remove(ct_index *index, int item);

/* The items that may have the key; -1 after the last. */
int ct_index_first(const ct_index *index, uint64_t key);
int ct_index_next(const ct_index *index, int item);

#endif
