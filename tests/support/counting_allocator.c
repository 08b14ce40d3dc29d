#include "support/counting_allocator.h"

#include <stdlib.h>

static void *allocate(void *user, size_t size) {
    allocation_counts *counts = user;
    if (++counts->made == counts->fail_at) return NULL;
    if (counts->keeps_failing && counts->fail_at > 0 && counts->made > counts->fail_at) return NULL;
    counts->live++;
    counts->bytes += size;
    return malloc(size);
}

static void release(void *user, void *block) {
    ((allocation_counts *)user)->live--;
    free(block);
}

ct_allocator counting_allocator(allocation_counts *counts) {
    return (ct_allocator){allocate, release, counts};
}
