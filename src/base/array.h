/* A growable array. It keeps its memory when emptied, so a steady load allocates nothing. */
#ifndef CT_BASE_ARRAY_H
#define CT_BASE_ARRAY_H

#include "cantrip/base.h"

/* Start from CT_ARRAY_OF. Empty it by setting `count` to 0. */
typedef struct ct_array {
    void *items;
    int count, capacity;
    size_t item_size;
    const ct_allocator *allocator; /* must outlive the array */
} ct_array;

#define CT_ARRAY_OF(type, from) ((ct_array){.item_size = sizeof(type), .allocator = (from)})

/* Makes room for `extra` more items; false if memory runs out. Items may move. */
bool ct_array_reserve(ct_array *array, size_t extra);
/* The same for `count` in all. */
static inline bool ct_array_reserve_total(ct_array *array, int count) {
    return count <= array->capacity || ct_array_reserve(array, (size_t)(count - array->count));
}
/* Exactly that many, which is more than it has room for. */
bool ct_array_set_capacity(ct_array *array, size_t capacity);
void ct_array_free(ct_array *array);

static inline void *ct_array_at(const ct_array *array, int index) {
    return (char *)array->items + (size_t)index * array->item_size;
}

/* Adds `count` items, not cleared, and returns the first; NULL if memory runs out. */
static inline void *ct_array_add(ct_array *array, size_t count) {
    bool fits = array->items && count <= (size_t)(array->capacity - array->count);
    if (!fits && !ct_array_reserve(array, count)) return NULL;
    array->count += (int)count;
    return ct_array_at(array, array->count - (int)count);
}

/* Adds copies of `count` items; false if memory runs out. */
bool ct_array_append(ct_array *array, const void *items, size_t count);
/* Moves the item with these bytes to the end, or adds it there; false if memory runs out. */
bool ct_array_put_last(ct_array *array, const void *item);
/* Adds zeroed items until there are at least `count`; false if memory runs out. */
bool ct_array_extend(ct_array *array, size_t count);
/* Zeroes an item that there is room for, adding zeroed ones up to it, and returns it. */
void *ct_array_renew(ct_array *array, int index);

#endif
