/* What the follow module keeps for each particle, where it keeps an offset or lingers. */
#ifndef CT_EFFECT_FOLLOWING_H
#define CT_EFFECT_FOLLOWING_H

#include "cantrip/math.h"

typedef struct ct_following {
    ct_vec3 leader_position; /* this and the next: when it was last led */
    ct_quat leader_rotation;
    ct_vec3 own_position;
    ct_quat own_rotation;
} ct_following;

#endif
