/* Finds the instance that gives way in a full pool, in logarithmic time. It is a tree of minima
 * over the slots' levels of importance, built when it is first needed, and no part of a snapshot.
 */
#ifndef CT_EFFECT_EVICTION_H
#define CT_EFFECT_EVICTION_H

#include "base/array.h"

#define CT_NO_LEVEL UINT8_MAX

typedef struct ct_eviction {
    ct_array levels; /* of uint8_t: node n has children 2n and 2n + 1; empty until it is built */
} ct_eviction;

static inline bool ct_eviction_is_built(const ct_eviction *eviction) {
    return eviction->levels.count > 0;
}

static inline void ct_eviction_forget(ct_eviction *eviction) {
    eviction->levels.count = 0;
}

/* Every slot starts with CT_NO_LEVEL. False if memory runs out. */
bool ct_eviction_build(ct_eviction *eviction, int slots);
/* Does nothing until it is built. */
void ct_eviction_set(ct_eviction *eviction, int index, uint8_t level);
/* The first slot of the lowest level; -1 unless that is below `level`. */
int ct_eviction_choose(const ct_eviction *eviction, int level);

#endif
