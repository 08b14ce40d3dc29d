/* What a .rig.json holds, and how `show` describes the parts of any model file. */
#ifndef CT_FORMATS_RIG_FILE_H
#define CT_FORMATS_RIG_FILE_H

#include "cantrip/action.h"
#include "cantrip/mesh.h"

#include "formats/format.h"

/* A joint or a hook of a .rig.json. */
typedef struct ct_frame_entry {
    const char *name, *parent;
    ct_vec3 position;
    ct_quat rotation;
} ct_frame_entry;

typedef struct ct_rig_file {
    const char *model;
    const char *const *clip_files;
    int clip_file_count;
    const char *const *hidden_meshes;
    int hidden_mesh_count;
    const ct_frame_entry *joints;
    int joint_count;
    const ct_frame_entry *hooks;
    int hook_count;
    ct_rig_def rig;
} ct_rig_file;

/* Writes the "joints", "hooks" and "sockets" of a rig and the rest, or in an outline its tree. */
void ct_describe_rig(ct_json_writer *json, const ct_rig_def *rig);
/* Its "actions" and "idle_effects". */
void ct_describe_actions(ct_json_writer *json, const ct_rig_def *rig);
void ct_describe_names(ct_json_writer *json, const char *key, const char *const *names, int count);
void ct_describe_children(ct_json_writer *json, const ct_child_def *children, int count);
void ct_describe_meshes(ct_json_writer *json, const ct_mesh_def *meshes, int count);

#endif
