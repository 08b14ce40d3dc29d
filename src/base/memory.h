/* Blocks from the caller's allocator. A NULL or zeroed allocator means malloc and free. */
#ifndef CT_BASE_MEMORY_H
#define CT_BASE_MEMORY_H

#include "cantrip/base.h"

#define CT_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A zeroed block of count * size bytes, or NULL if that overflows or memory runs out. */
void *ct_allocate(const ct_allocator *allocator, size_t count, size_t size);
/* NULL is allowed. */
void ct_release(const ct_allocator *allocator, void *block);

/* Asks for the start of a block that is about to be read. The processor follows on by itself. */
static inline void ct_prefetch(const void *block, size_t size) {
#ifdef __GNUC__
    enum { LINE = 64, MOST = 16 * LINE };
    size_t end = (size < MOST ? size : MOST) + (uintptr_t)block % LINE;
    for (size_t at = 0; at < end; at += LINE) __builtin_prefetch((const char *)block + at);
#else
    (void)block, (void)size;
#endif
}

static inline size_t ct_align_up(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

#endif
