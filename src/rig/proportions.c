/* Resizing joints while an actor plays. A joint's proportions are the length and the thickness of
 * the limb that leads to it, and the size of all that is below it. */
#include "rig/pose.h"

static const ct_vec3 ONES = {1, 1, 1};

ct_transform ct_limb_stretch(ct_vec3 direction, float length, float thickness) {
    ct_vec3 u = ct_vec3_unit(direction);
    ct_transform t = {.x.x = thickness, .y.y = thickness, .z.z = thickness};
    t.x = ct_vec3_add_scaled(t.x, u, (length - thickness) * u.x);
    t.y = ct_vec3_add_scaled(t.y, u, (length - thickness) * u.y);
    t.z = ct_vec3_add_scaled(t.z, u, (length - thickness) * u.z);
    return t;
}

ct_vec3 ct_rig_proportions(const ct_rig *rig, int joint) {
    return rig->def.proportions ? rig->def.proportions[joint] : ONES;
}

void ct_pose_resize(const ct_pose *pose) {
    const ct_rig *rig = pose->rig;
    const ct_vec3 *given = pose->proportions;
    ct_joint_scale *scales = pose->resized;
    for (int i = 0; i < rig->def.joint_count; i++) {
        int parent = rig->joints[i].parent;
        float above = 1;
        for (int at = parent; at >= 0; at = rig->joints[at].parent) above *= given[at].z;
        float whole = above * given[i].z;
        scales[i] = (ct_joint_scale){ct_vec3_scale(ONES, parent < 0 ? 1 : above * given[i].x),
                                     {.x.x = whole, .y.y = whole, .z.z = whole},
                                     ct_vec3_scale(ONES, whole)};
    }
    for (int i = 0; i < rig->def.joint_count; i++) {
        int parent = rig->joints[i].parent;
        if (parent < 0) continue;
        const ct_transform *rest = &rig->def.joints[i].rest;
        ct_transform limb = ct_limb_stretch(rest->origin, given[i].x, given[i].y);
        scales[parent].shape = ct_transform_mul(&limb, &scales[parent].shape);
        if (rig->joints[i].has_children) continue;
        ct_vec3 along = {ct_vec3_dot(rest->origin, rest->x), ct_vec3_dot(rest->origin, rest->y),
                         ct_vec3_dot(rest->origin, rest->z)};
        limb = ct_limb_stretch(along, 1, given[i].y);
        scales[i].shape = ct_transform_mul(&limb, &scales[i].shape);
    }
}

void ct_pose_restore_proportions(const ct_pose *pose, bool roots_only) {
    const ct_rig *rig = pose->rig;
    for (int i = 0; i < rig->def.joint_count; i++) {
        if (!roots_only || rig->joints[i].parent < 0)
            pose->proportions[i] = ct_rig_proportions(rig, i);
    }
    ct_pose_resize(pose);
}
