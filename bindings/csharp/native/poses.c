#include "poses.h"

static bool apply(ct_world *world, const ct_batched_pose *pose, const ct_transform *joints,
                  int joint_count) {
    ct_actor_move(world, pose->actor, pose->position, pose->rotation);
    int first = pose->first_joint, count = pose->joint_count;
    if (count == 0) return ct_actor_exists(world, pose->actor);
    if (first < 0 || count < 0 || first > joint_count - count) return false;
    return ct_actor_set_pose(world, pose->actor, joints + first, count) == CT_OK;
}

int ct_pose_batch_apply(ct_world *world, const ct_batched_pose *poses, int count,
                        const ct_transform *joints, int joint_count) {
    int done = 0;
    while (done < count && apply(world, &poses[done], joints, joint_count)) done++;
    return done;
}
