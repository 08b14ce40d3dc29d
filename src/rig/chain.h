/* Dynamics chains. */
#ifndef CT_RIG_CHAIN_H
#define CT_RIG_CHAIN_H

#include "rig/pose.h"

typedef enum ct_chain_start {
    CT_CHAIN_AS_IT_WAS,
    CT_CHAIN_CARRIED, /* whole, to where its root now is */
    CT_CHAIN_AT_REST  /* in the animated pose */
} ct_chain_start;

/* Takes a chain's bends out of the pose, which then needs a new stamp. */
void ct_chain_straighten(const ct_pose *pose, int chain);
/* Swings a straightened chain of a model that stands at `model`, and bends its joints to match; the
 * pose then needs a new stamp. */
void ct_chain_swing(const ct_pose *pose, int chain, const ct_transform *model, float step_ms,
                    ct_chain_start start);
/* Moves all the chains of a pose, without pulling on them. */
void ct_chains_shift(const ct_pose *pose, ct_vec3 by);

#endif
