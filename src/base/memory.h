/* Blocks from the caller's allocator. A NULL or zeroed allocator means malloc and free. */
#ifndef CT_BASE_MEMORY_H
#define CT_BASE_MEMORY_H

#include "cantrip/base.h"

#include "base/atomic.h"

#define CT_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A zeroed block of count * size bytes, or NULL if that overflows or memory runs out. */
void *ct_allocate(const ct_allocator *allocator, size_t count, size_t size);
/* A larger block that starts with the first `kept` bytes of this one, which may be NULL and is
 * given up. The rest is not cleared. If memory runs out it returns NULL, and the block stays. */
void *ct_enlarge(const ct_allocator *allocator, void *block, size_t kept, size_t count,
                 size_t size);
/* NULL is allowed. */
void ct_release(const ct_allocator *allocator, void *block);

/* Stands in front of an allocator, and counts what that refuses. */
typedef struct ct_meter {
    ct_allocator inner;
    atomic_size_t refused;
} ct_meter;

/* The meter must outlive the result, and not move. */
ct_allocator ct_metered(ct_meter *meter);

static inline void ct_prefetch_line(const void *at) {
#ifdef __GNUC__
    __builtin_prefetch(at);
#else
    (void)at;
#endif
}

/* Asks for the start of a block that is about to be read. The processor follows on by itself. */
static inline void ct_prefetch(const void *block, size_t size) {
#ifdef __GNUC__
    enum { LINE = 64, FOUR_LINES = 4 * LINE, MOST = 64 * LINE };
    const char *bytes = block;
    size_t at = 0, end = size < MOST ? size : MOST;
    for (; at + FOUR_LINES <= end; at += FOUR_LINES) {
#pragma GCC unroll 4
        for (size_t line = 0; line < FOUR_LINES; line += LINE)
            __builtin_prefetch(bytes + at + line);
    }
    for (; at < end; at += LINE) __builtin_prefetch(bytes + at);
    if (end > 0) __builtin_prefetch(bytes + end - 1);
#else
    (void)block, (void)size;
#endif
}

static inline size_t ct_align_up(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

#endif
