/* The pose that a frozen owner renderer keeps, in the world. It is its state. */
#ifndef CT_EFFECT_FROZEN_POSE_H
#define CT_EFFECT_FROZEN_POSE_H

#include "cantrip/math.h"

enum { CT_MOST_FROZEN_BODIES = 16, CT_MOST_FROZEN_FRAMES = 512 };

typedef struct ct_frozen_body {
    ct_actor actor;
    uint64_t rig_hash; /* a game id may come back with another rig */
    int32_t first;     /* its frames: the model's, then each joint's */
    int32_t count;
} ct_frozen_body;

/* A body that does not fit is left out, and is drawn in its present pose. */
typedef struct ct_frozen_pose {
    int32_t taken, body_count;
    ct_frozen_body bodies[CT_MOST_FROZEN_BODIES];
    ct_transform frames[CT_MOST_FROZEN_FRAMES];
} ct_frozen_pose;

#endif
