/* Blocks from the caller's allocator. A NULL or zeroed allocator means malloc and free. */
#ifndef CT_BASE_MEMORY_H
#define CT_BASE_MEMORY_H

#include "cantrip/base.h"

#define CT_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A zeroed block of count * size bytes, or NULL if that overflows or memory runs out. */
void *ct_allocate(const ct_allocator *allocator, size_t count, size_t size);
/* NULL is allowed. */
void ct_release(const ct_allocator *allocator, void *block);

static inline size_t ct_align_up(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

#endif
