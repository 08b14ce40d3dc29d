/* What the plug-in adds to the C API. Mono pays more to call C than C pays to move an actor, so a
 * crowd crosses in one call. */
#ifndef CT_CSHARP_POSES_H
#define CT_CSHARP_POSES_H

#include <cantrip/actor.h>

typedef struct ct_batched_pose {
    ct_actor actor;
    ct_vec3 position;
    ct_quat rotation;
    int first_joint, joint_count; /* a count of 0 only moves it */
} ct_batched_pose;

/* Calls ct_actor_move and ct_actor_set_pose for each in turn. It stops at an actor that is gone or
 * a pose that is refused, and returns how many came before. */
CT_API int ct_pose_batch_apply(ct_world *world, const ct_batched_pose *poses, int count,
                               const ct_transform *joints, int joint_count);

#endif
