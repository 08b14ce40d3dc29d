#include "base/array.h"

#include "base/gate.h"
#include "base/memory.h"

#include <limits.h>
#include <string.h>

enum { FIRST_CAPACITY = 16, LARGE_BYTES = 1 << 18 };

bool ct_array_reserve(ct_array *array, size_t extra) {
    if (extra > (size_t)(INT_MAX - array->count)) return false;
    size_t needed = (size_t)array->count + extra;
    if (array->items && needed <= (size_t)array->capacity) return true;

    /* A large array grows in smaller strides, so that little of it lies spare. */
    size_t capacity = (size_t)array->capacity;
    capacity += capacity / (capacity * array->item_size < LARGE_BYTES ? 2 : 6) + FIRST_CAPACITY;
    return ct_array_set_capacity(array, capacity < needed ? needed : capacity);
}

bool ct_array_set_capacity(ct_array *array, size_t capacity) {
    if (capacity > INT_MAX) capacity = INT_MAX;
    void *items = ct_enlarge(ct_gate_pass(array->allocator), array->items,
                             (size_t)array->count * array->item_size, capacity, array->item_size);
    if (!items) return false;
    array->items = items;
    array->capacity = (int)capacity;
    return true;
}

void ct_array_free(ct_array *array) {
    ct_release(array->allocator, array->items);
    array->items = NULL;
    array->count = array->capacity = 0;
}

bool ct_array_append(ct_array *array, const void *items, size_t count) {
    void *added = ct_array_add(array, count);
    if (added && count > 0) memcpy(added, items, count * array->item_size);
    return added != NULL;
}

bool ct_array_put_last(ct_array *array, const void *item) {
    int kept = 0;
    for (int i = 0; i < array->count; i++) {
        const void *other = ct_array_at(array, i);
        if (memcmp(other, item, array->item_size) != 0)
            memmove(ct_array_at(array, kept++), other, array->item_size);
    }
    array->count = kept;
    return ct_array_append(array, item, 1);
}

bool ct_array_extend(ct_array *array, size_t count) {
    if (count <= (size_t)array->count) return true;
    size_t extra = count - (size_t)array->count;
    void *added = ct_array_add(array, extra);
    if (added) memset(added, 0, extra * array->item_size);
    return added != NULL;
}

void *ct_array_renew(ct_array *array, int index) {
    int first = index < array->count ? index : array->count;
    memset(ct_array_at(array, first), 0, (size_t)(index - first + 1) * array->item_size);
    if (index >= array->count) array->count = index + 1;
    return ct_array_at(array, index);
}
