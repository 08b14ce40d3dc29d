/* What the files of a character hold, before a loader joins them into one rig. */
#ifndef CT_IMPORT_ANGELICA_MODEL_FILES_H
#define CT_IMPORT_ANGELICA_MODEL_FILES_H

#include "cantrip/action.h"
#include "cantrip/mesh.h"

#include "formats/rig_file.h"
#include "import/angelica/model/binary.h"

/* Angelica keeps keys apart from bones, in numbered tracks. In these two, a channel's `joint` is
 * the number of a track. */
typedef struct ct_tracks_file {
    int version;
    const ct_channel_def *channels;
    int channel_count;
} ct_tracks_file;

typedef struct ct_bone_entry {
    int track; /* -1 for none */
    ct_transform bind;
    const int *children;
    int child_count;
} ct_bone_entry;

typedef struct ct_skeleton_file {
    int version, frame_rate, track_count;
    ct_rig_def rig; /* its joints and hooks */
    const ct_bone_entry *bones;
    ct_tracks_file embedded;
} ct_skeleton_file;

/* Reads a position track and a rotation track of version 1 or 2. */
void ct_read_tracks(ct_binary *in, int version, ct_channel_def *channel);
/* The time of the last key of a channel that was read so. */
float ct_channel_end_ms(const ct_channel_def *channel);

typedef struct ct_base_action {
    const char *name, *track_file;
    float first_frame, last_frame;
    int frame_rate; /* 0 for the skeleton's */
} ct_base_action;

typedef struct ct_skin_model_file {
    int version;
    const char *skeleton, *track_folder;
    const char *const *skins;
    int skin_count;
    const ct_base_action *actions;
    int action_count;
    const ct_child_def *children;
    int child_count;
    const char *const *properties; /* names and values in turn */
    int property_count;
} ct_skin_model_file;

/* A weighted mesh's bones hold slots in place of joints, and a texture is a bare file name. */
typedef struct ct_skin_file {
    int version, slot_count;
    const char *const *slot_names; /* NULL where a slot is the index of a bone */
    const ct_mesh_def *meshes;     /* the weighted, then the rigid */
    int mesh_count, weighted_count;
    int unread_count; /* morph, cloth and muscle meshes */
} ct_skin_file;

typedef struct ct_bone_scale_entry {
    int bone, type;
    ct_vec3 scale; /* in the new method: length, thickness and whole */
} ct_bone_scale_entry;

typedef struct ct_model_file {
    int version;
    const char *skin_model;
    ct_color color, emissive;
    ct_blend blend;
    bool hides_skins, new_scale;
    const ct_bone_scale_entry *scales;
    int scale_count;
    const char *base_bone;
    const char *const *skins;
    int skin_count;
    const int *particle_bones; /* with none, skeleton emitters use all */
    int particle_bone_count;
    ct_rig_def rig; /* its actions, layers, idle effects, children and fixed hooks */
    bool resizes;   /* it has a scale event */
} ct_model_file;

/* Works out a model's bone scaling: one of `scales` for each bone. Returns the rig's `sink`.
 * `proportions` may be NULL, or gets the new method's record for each. */
float ct_bone_scales(const ct_model_file *model, const ct_skeleton_file *skeleton,
                     ct_joint_scale *scales, ct_vec3 *proportions);

#endif
