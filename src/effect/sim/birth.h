/* Gathers the births of many groups, so that the kernel fills its vectors with them. */
#ifndef CT_EFFECT_SIM_BIRTH_H
#define CT_EFFECT_SIM_BIRTH_H

#include "effect/kernels/kernels.h"
#include "effect/sim/particles.h"

enum { CT_BIRTHS_AT_ONCE = 128 };
/* More throws of the dice than any birth takes, times their stride. */
#define CT_SEED_STRIDE (64 * 0x9E3779B9u)

/* Start from ct_birth_batch_open, and flush it before the pool changes in any other way. */
typedef struct ct_birth_batch {
    ct_particles *pool;
    int count;
    ct_birth births[CT_BIRTHS_AT_ONCE];
    ct_arrival arrivals[CT_BIRTHS_AT_ONCE]; /* with a transform; `births` then only with motion */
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
/* Gives it the group's next step of a regular shape. */
void ct_birth_take_regular_place(ct_particles *pool, int group, ct_birth *birth);

/* One birth of a particle with a transform. */
typedef struct ct_bearing {
    int group;
    uint32_t group_seed, serial;
    float step_s, delay_s; /* into that step */
    float along;           /* 0 to 1: of its parent's way in the step */
    float parent_age_s;
} ct_bearing;

/* transform/birth.c. The second starts those at places that lie side by side. */
void ct_transform_bear(ct_birth_batch *batch, const ct_bearing *bearing);
void ct_transforms_start(ct_particles *pool, int place, const ct_arrival *arrivals, int count);

#endif
