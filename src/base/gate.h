/* The game's allocator is not for tasks. Arrays that tasks fill take their memory through a gate:
 * while that is shut they fail rather than grow, and the work is then done again serially. */
#ifndef CT_BASE_GATE_H
#define CT_BASE_GATE_H

#include "cantrip/base.h"

/* It must not move once it is set up. It comes last in what a task writes, so that its padding
 * keeps the next task's share out of the same cache line. */
typedef struct ct_gate {
    ct_allocator allocator; /* for the arrays */
    const ct_allocator *source;
    bool shut, overflowed;
    char padding[128];
} ct_gate;

void ct_gate_init(ct_gate *gate, const ct_allocator *source);
/* What lies behind an open gate; any other allocator as it is. */
const ct_allocator *ct_gate_pass(const ct_allocator *allocator);

#endif
