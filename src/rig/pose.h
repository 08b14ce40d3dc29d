/* Posing one rig, lazily: a joint is worked out when it is read, along with its parents alone. */
#ifndef CT_RIG_POSE_H
#define CT_RIG_POSE_H

#include "rig/rig.h"

/* What the joints held for an actor mean. */
typedef enum ct_held { CT_HELD_NONE, CT_HELD_LOCAL, CT_HELD_MODEL } ct_held;

/* Where a pose comes from. Plain data with no padding. */
typedef struct ct_playback {
    int32_t held; /* a ct_held */
    int32_t clip; /* -1 for none */
    float time_ms;
    float speed; /* with `loops`: how it would go on if it were faded out */
    int32_t loops;
    float fade_ms, faded_ms; /* no fade once `fade_ms` is 0 */
    int32_t fading_clip;     /* the one that is fading out; -1 fades from the held joints */
    float fading_time_ms, fading_speed;
    int32_t fading_loops;
} ct_playback;

typedef struct ct_drive {
    ct_vec3 position;
    ct_quat rotation;
    float weight;
} ct_drive;

/* One joint of a chain. */
typedef struct ct_chain_link {
    ct_vec3 position, velocity; /* in the world */
    ct_quat bend;               /* turns the joint, in its parent's axes */
} ct_chain_link;

/* What one layer above 0 shows; nothing while its clip is -1. */
typedef struct ct_layer_pose {
    ct_playback playback;
    ct_transform held[]; /* for each joint; what it fades from */
} ct_layer_pose;

/* A cached transform, good while `stamp` is the current one. */
typedef struct ct_frame {
    ct_transform transform;
    uint64_t stamp;
} ct_frame;

/* A view of one actor's state and caches. A rig without modifiers needs no drives or links. */
typedef struct ct_pose {
    const ct_rig *rig;
    ct_playback *playback;
    ct_transform *held;
    ct_drive *drives;
    ct_chain_link *links;
    char *layers; /* a ct_layer_pose for each of the rig's slots; NULL to leave layers out */
    /* One for each joint, in an actor whose rig `resizes`; otherwise NULL. */
    ct_vec3 *proportions;
    ct_joint_scale *resized; /* worked out from those, in place of the rig's `scales` */
    ct_frame *frames;        /* ct_pose_frame_count of them */
    uint64_t stamp;          /* goes up by ct_pose_stamp_stride whenever the state changes */
    bool sockets;            /* it is a character's */
} ct_pose;

static inline ct_playback ct_playback_at_rest(void) {
    return (ct_playback){.clip = -1, .fading_clip = -1};
}

static inline size_t ct_layer_pose_size(const ct_rig *rig) {
    return sizeof(ct_layer_pose) + (size_t)rig->def.joint_count * sizeof(ct_transform);
}

static inline ct_layer_pose *ct_pose_layer(const ct_pose *pose, int slot) {
    return (ct_layer_pose *)(pose->layers + (size_t)slot * ct_layer_pose_size(pose->rig));
}

/* The joints, what each snap has made of its joint, and a mark that the snaps are done. */
static inline int ct_pose_frame_count(const ct_rig *rig) {
    return rig->def.joint_count + rig->def.snap_count + 1;
}

/* Each snap sees the joints under a stamp of its own. */
static inline uint64_t ct_pose_stamp_stride(const ct_rig *rig) {
    return (uint64_t)rig->def.snap_count + 1;
}

/* Joint to model, after every modifier and without any bone scaling of its own. */
const ct_transform *ct_pose_joint(const ct_pose *pose, int joint);
/* Joint to parent, after every modifier. */
ct_transform ct_pose_local(const ct_pose *pose, int joint);
/* A place to the world, for a model that stands at `model`. Unless `scaled`, bone scaling moves the
 * place but leaves its axes alone, as a hanger needs. */
ct_transform ct_pose_place(const ct_pose *pose, int place, const ct_transform *model, bool scaled);
/* Takes the scale of a place's joint out of the axes of its frame, so that they measure metres: the
 * scale that the game has posed it with, or else the one at rest. Angelica's rigs keep theirs. */
void ct_pose_unscale(const ct_pose *pose, int place, ct_transform *frame);

static inline size_t ct_resized_size(const ct_rig *rig) {
    return rig->resizes ? (size_t)rig->def.joint_count * (sizeof(ct_vec3) + sizeof(ct_joint_scale))
                        : 0;
}

ct_vec3 ct_rig_proportions(const ct_rig *rig, int joint);
/* Scales by `length` along a direction, and by `thickness` across it. */
ct_transform ct_limb_stretch(ct_vec3 direction, float length, float thickness);
/* Works `resized` out again. */
void ct_pose_resize(const ct_pose *pose);
void ct_pose_restore_proportions(const ct_pose *pose, bool roots_only);

/* Makes the held joints the present pose, before modifiers, and ends any clip and fade. */
void ct_pose_freeze(const ct_pose *pose);
/* Starts a clip at time 0. The clip that it replaces goes on while it fades out. */
void ct_pose_start_clip(const ct_pose *pose, int clip, float fade_ms);
/* The same on a layer, which fades from a still pose. */
void ct_pose_start_layer(const ct_pose *pose, int slot, int clip, float fade_ms);
void ct_pose_advance_fade(const ct_pose *pose, float step_ms);

#endif
