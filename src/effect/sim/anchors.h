/* Particles left in the world count from their group's anchor, which keeps near their parent. */
#ifndef CT_EFFECT_SIM_ANCHORS_H
#define CT_EFFECT_SIM_ANCHORS_H

#include "effect/sim/particles.h"

/* Floats this far from 0 are still exact to a tenth of a millimetre. */
#define CT_ANCHOR_REACH_M 512.0f

static inline bool ct_is_beyond_anchor(ct_vec3 offset) {
    return ct_max(ct_max(fabsf(offset.x), fabsf(offset.y)), fabsf(offset.z)) > CT_ANCHOR_REACH_M;
}

/* For a group that is about to spawn, and whose parent is beyond its anchor. */
void ct_group_move_anchor(ct_particles *pool, int index);

#endif
