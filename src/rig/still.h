/* A rig at one moment of a clip, with no actor: its drivers as defined and its chains straight. */
#ifndef CT_RIG_STILL_H
#define CT_RIG_STILL_H

#include "base/array.h"
#include "rig/pose.h"

/* Lays a pose out in `scratch`, an array of bytes; false if memory runs out. Clip -1 is rest. */
bool ct_still_pose(const ct_rig *rig, int clip, float time_ms, ct_array *scratch, ct_pose *pose);
/* The same in ct_still_size bytes, aligned to 8. */
ct_pose ct_still_pose_in(const ct_rig *rig, int clip, float time_ms, void *room);
size_t ct_still_size(const ct_rig *rig);
/* Sets drives, links and layers as a new actor has them. */
void ct_pose_reset_modifiers(const ct_pose *pose);
/* Writes each of a mesh's bones, from the mesh to the world. */
void ct_pose_bones(const ct_pose *pose, const ct_mesh_def *mesh, const ct_transform *model,
                   ct_transform *bones);

#endif
