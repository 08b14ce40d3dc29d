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
    if (pose->proportions) ct_pose_restore_proportions(pose, false);
    for (int i = 0; pose->layers && i < rig->layer_slot_count; i++) {
        memset(ct_pose_layer(pose, i), 0, ct_layer_pose_size(rig));
        ct_pose_layer(pose, i)->playback = ct_playback_at_rest();
    }
}

size_t ct_still_size(const ct_rig *rig) {
    return (size_t)ct_pose_frame_count(rig) * sizeof(ct_frame) +
           (size_t)rig->def.driver_count * sizeof(ct_drive) +
           (size_t)rig->link_count * sizeof(ct_chain_link) + sizeof(ct_playback);
}

ct_pose ct_still_pose_in(const ct_rig *rig, int clip, float time_ms, void *room) {
    ct_pose pose = {.rig = rig, .frames = room, .stamp = ct_pose_stamp_stride(rig)};
    pose.drives = (ct_drive *)(pose.frames + ct_pose_frame_count(rig));
    pose.links = (ct_chain_link *)(pose.drives + rig->def.driver_count);
    pose.playback = (ct_playback *)(pose.links + rig->link_count);
    memset(room, 0, (size_t)ct_pose_frame_count(rig) * sizeof(ct_frame));
    *pose.playback = ct_playback_at_rest();
    pose.playback->clip = clip;
    pose.playback->time_ms = time_ms;
    ct_pose_reset_modifiers(&pose);
    return pose;
}

bool ct_still_pose(const ct_rig *rig, int clip, float time_ms, ct_array *scratch, ct_pose *pose) {
    scratch->count = 0;
    void *room = ct_array_add(scratch, ct_still_size(rig));
    if (room) *pose = ct_still_pose_in(rig, clip, time_ms, room);
    return room != NULL;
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
