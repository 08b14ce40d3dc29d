/* Dynamics chains. */
#ifndef CT_RIG_CHAIN_H
#define CT_RIG_CHAIN_H

#include "rig/pose.h"

/* Takes a chain's bends out of the pose, which then needs a new stamp. */
void ct_chain_straighten(const ct_pose *pose, int chain);
/* Swings a straightened chain of a model that stands at `model`, and bends its joints to match; the
 * pose then needs a new stamp. With `settle` it starts from the animated pose, at rest. */
void ct_chain_swing(const ct_pose *pose, int chain, const ct_transform *model, float step_ms,
                    bool settle);

#endif
