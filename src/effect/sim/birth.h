/* Gathers the births of many groups, so that the kernel fills its vectors with them. */
#ifndef CT_EFFECT_SIM_BIRTH_H
#define CT_EFFECT_SIM_BIRTH_H

#include "effect/kernels/kernels.h"
#include "effect/sim/particles.h"

enum { CT_BIRTHS_AT_ONCE = 128 };

/* Start from ct_birth_batch_open, and flush it before the pool changes in any other way. */
typedef struct ct_birth_batch {
    ct_particles *pool;
    int count;
    ct_birth births[CT_BIRTHS_AT_ONCE];
} ct_birth_batch;

/* Particles of one group: the first `first_s` into the step, and the rest `apart_s` apart. */
typedef struct ct_birth_series {
    int count;
    float first_s, apart_s;
    float way_s; /* that their shape took to come its way */
} ct_birth_series;

static inline void ct_birth_batch_open(ct_birth_batch *batch, ct_particles *pool) {
    batch->pool = pool;
    batch->count = 0;
}

/* Bears each where its shape then was, on the way from `from` to the origin of the group at
 * `index`. If not all fit in `room`, those that would have died first are left out. The pool has
 * room for the rest. */
void ct_birth_batch_add(ct_birth_batch *batch, int index, ct_vec3 from, ct_birth_series series,
                        int room);
void ct_birth_batch_flush(ct_birth_batch *batch);

#endif
