#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_callers(const ct_allocator *allocator) {
    return allocator && allocator->allocate;
}

static void *allocate_metered(void *user, size_t size) {
    ct_meter *meter = user;
    void *block = ct_allocate(&meter->inner, 1, size);
    if (!block) atomic_fetch_add(&meter->refused, 1);
    return block;
}

static void release_metered(void *user, void *block) {
    ct_release(&((ct_meter *)user)->inner, block);
}

ct_allocator ct_metered(ct_meter *meter) {
    return (ct_allocator){allocate_metered, release_metered, meter};
}

void *ct_allocate(const ct_allocator *allocator, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) return NULL;
    size_t bytes = count * size > 0 ? count * size : 1;
    if (!is_callers(allocator)) return calloc(1, bytes);
    void *block = allocator->allocate(allocator->user, bytes);
    /* Clearing a block again would touch pages that calloc leaves unmapped. */
    return block && allocator->allocate != allocate_metered ? memset(block, 0, bytes) : block;
}

/* realloc moves a large block's pages in place of copying them to fresh ones. */
void *ct_enlarge(const ct_allocator *allocator, void *block, size_t kept, size_t count,
                 size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) return NULL;
    const size_t bytes = count * size > 0 ? count * size : 1;
    if (!is_callers(allocator)) return realloc(block, bytes);
    if (allocator->allocate == allocate_metered) {
        ct_meter *meter = allocator->user;
        void *larger = ct_enlarge(&meter->inner, block, kept, count, size);
        if (!larger) atomic_fetch_add(&meter->refused, 1);
        return larger;
    }
    void *larger = allocator->allocate(allocator->user, bytes);
    if (larger && block) memcpy(larger, block, kept);
    if (larger) ct_release(allocator, block);
    return larger;
}

void ct_release(const ct_allocator *allocator, void *block) {
    if (!block) return;
    if (!is_callers(allocator)) {
        free(block);
    } else if (allocator->release) {
        allocator->release(allocator->user, block);
    }
}
