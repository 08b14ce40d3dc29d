#include "bench/meter.h"

#include <stdlib.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *metered_allocate(void *user, size_t size) {
    meter *m = user;
    header *block = malloc(sizeof *block + size);
    if (!block) return NULL;
    block->size = size;
    m->bytes += size;
    m->allocations++;
    return block + 1;
}

static void metered_release(void *user, void *block) {
    header *start = (header *)block - 1;
    ((meter *)user)->bytes -= start->size;
    free(start);
}

ct_allocator metered_allocator(meter *m) {
    return (ct_allocator){metered_allocate, metered_release, m};
}
