#include "rig/still.h"

#include <string.h>

void ct_pose_reset_modifiers(const ct_pose *pose) {
    const ct_rig *rig = pose->rig;
    for (int i = 0; i < rig->def.driver_count; i++) {
        const ct_driver_def *driver = &rig->def.drivers[i];
        pose->drives[i] = (ct_drive){driver->position, driver->rotation, driver->weight};
    }
    for (int i = 0; i < rig->link_count; i++) {
        pose->links[i] = (ct_chain_link){.bend = ct_quat_identity()};
    }
}

bool ct_still_pose(const ct_rig *rig, int clip, float time_ms, ct_array *scratch, ct_pose *pose) {
    size_t frames = (size_t)ct_pose_frame_count(rig) * sizeof(ct_frame);
    size_t drives = (size_t)rig->def.driver_count * sizeof(ct_drive);
    size_t links = (size_t)rig->link_count * sizeof(ct_chain_link);
    scratch->count = 0;
    char *bytes = ct_array_add(scratch, frames + drives + links + sizeof(ct_playback));
    if (!bytes) return false;
    memset(bytes, 0, frames);
    *pose = (ct_pose){.rig = rig,
                      .frames = (ct_frame *)bytes,
                      .drives = (ct_drive *)(bytes + frames),
                      .links = (ct_chain_link *)(bytes + frames + drives),
                      .playback = (ct_playback *)(bytes + frames + drives + links),
                      .stamp = ct_pose_stamp_stride(rig)};
    *pose->playback = ct_playback_at_rest();
    pose->playback->clip = clip;
    pose->playback->time_ms = time_ms;
    ct_pose_reset_modifiers(pose);
    return true;
}

void ct_pose_bones(const ct_pose *pose, const ct_mesh_def *mesh, const ct_transform *model,
                   ct_transform *bones) {
    for (int i = 0; i < mesh->bone_count; i++) {
        int joint = mesh->bones[i].joint;
        ct_transform world = ct_pose_place(pose, joint, model, true);
        if (joint < 0) world.origin.y -= pose->rig->def.sink;
        bones[i] = ct_transform_mul(&world, &mesh->bones[i].bind);
    }
}
