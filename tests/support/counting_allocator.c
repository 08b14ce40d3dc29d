#include "support/counting_allocator.h"

#include <stdlib.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate(void *user, size_t size) {
    allocation_counts *counts = user;
    if (++counts->made == counts->fail_at) return NULL;
    if (counts->keeps_failing && counts->fail_at > 0 && counts->made > counts->fail_at) return NULL;
    header *block = malloc(sizeof *block + size);
    if (!block) return NULL;
    counts->live++;
    counts->bytes += size;
    counts->held += block->size = size;
    return block + 1;
}

static void release(void *user, void *block) {
    allocation_counts *counts = user;
    header *start = (header *)block - 1;
    counts->live--;
    counts->held -= start->size;
    free(start);
}

ct_allocator counting_allocator(allocation_counts *counts) {
    return (ct_allocator){allocate, release, counts};
}
