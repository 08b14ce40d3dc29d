/* An allocator that counts, and can be told to fail. */
#ifndef CT_TESTS_COUNTING_ALLOCATOR_H
#define CT_TESTS_COUNTING_ALLOCATOR_H

#include "cantrip/base.h"

typedef struct allocation_counts {
    long made, live;
    size_t bytes;       /* asked for, in all */
    long fail_at;       /* the allocation, counted from 1, that returns NULL; 0 for none */
    bool keeps_failing; /* and so do all after it */
    size_t held;        /* bytes not yet released */
} allocation_counts;

ct_allocator counting_allocator(allocation_counts *counts);

#endif
