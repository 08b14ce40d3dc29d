/* An allocator that counts what it holds. */
#ifndef CT_BENCH_METER_H
#define CT_BENCH_METER_H

#include "cantrip/world.h"

typedef struct meter {
    size_t bytes;
    int allocations;
} meter;

ct_allocator metered_allocator(meter *m);

#endif
