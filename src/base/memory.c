#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_callers(const ct_allocator *allocator) {
    return allocator && allocator->allocate;
}

void *ct_allocate(const ct_allocator *allocator, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) return NULL;
    size_t bytes = count * size > 0 ? count * size : 1;
    if (!is_callers(allocator)) return calloc(1, bytes);
    void *block = allocator->allocate(allocator->user, bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

void ct_release(const ct_allocator *allocator, void *block) {
    if (!block) return;
    if (!is_callers(allocator)) {
        free(block);
    } else if (allocator->release) {
        allocator->release(allocator->user, block);
    }
}
