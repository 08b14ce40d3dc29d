/* Rigs: a skeleton with its named places, and all that moves it, hangs from it and covers it.
 *
 * Load one from a .bon, .smd, .ecm, glTF, FBX or .rig.json file (assets.h), or fill it in C. A game
 * with its own animation needs only joints and hooks or sockets:
 *
 *     ct_joint_def joints[] = {{.name = "hips", .parent = -1, .rest.origin = {0, 1, 0}},
 *                              {.name = "hand", .parent = 0, .rest.origin = {0.6f, 0.3f, 0}}};
 *     ct_socket_def palm = {.name = "palm", .joint = "hand", .position = {0, 0, 0.1f}};
 *     const ct_rig *rig = ct_rig_create(&(ct_rig_def){.joints = joints, .joint_count = 2,
 *                                       .sockets = &palm, .socket_count = 1}, NULL, &error);
 *
 * A rig stands on y = 0 and faces +Z. Its numbers are in the game's own space, as its poses are,
 * unless it is `left_handed`. Names match in any ASCII case, and a NULL string is an empty one. A
 * transform whose axes are all zero has the usual axes.
 */
#ifndef CANTRIP_RIG_H
#define CANTRIP_RIG_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

enum {
    CT_MAX_JOINTS = 4096,        /* also the most hooks, sockets, clips, meshes or actions */
    CT_MAX_JOINT_DEPTH = 256,    /* parents above one joint */
    CT_MAX_POSE_MODIFIERS = 256, /* of each kind, and idle effects */
    CT_MAX_COLLIDERS = 32,       /* of one chain, and hitboxes of one rig */
    CT_MAX_CHILD_DEPTH = 8,      /* child models within child models */
    CT_MAX_LAYERS = 16,          /* counting layer 0 */
    CT_MAX_FAMILY = 256          /* one actor and all its child models */
};

typedef struct ct_joint_def {
    const char *name;
    int parent;        /* an index, or -1 for a root; parents may come after their children */
    ct_transform rest; /* joint to parent */
    bool flipped;      /* clips mirror it in its own x axis */
    bool no_particles; /* skeleton emitters leave out the bone that leads to it */
} ct_joint_def;

/* A named frame on a joint. */
typedef struct ct_rig_hook_def {
    const char *name;
    int joint;          /* an index, or -1 for the model itself */
    ct_transform frame; /* hook to joint */
} ct_rig_hook_def;

/* A named point that is no joint. One whose joint does not exist stays in the list, unresolved. */
typedef struct ct_socket_def {
    const char *name;
    const char *joint; /* the joint it follows; empty fixes it to the actor's origin */
    ct_vec3 position;
    ct_quat rotation;
} ct_socket_def;

/* A model that hangs from another, such as a weapon. */
typedef struct ct_child_def {
    const char *hanger; /* the name that anchors know it by */
    const char *path;   /* as stored */
    const ct_rig *rig;  /* a loader fills it from `path`; in a rig, NULL hangs nothing */
    const char *hook;   /* the parent's hook, joint or socket; empty for its origin */
    const char *grip;   /* the child's hook or joint that meets it; empty for its origin */
    ct_vec3 position;   /* of the grip, from the hook */
    ct_quat rotation;
    float scale; /* default 1 */
} ct_child_def;

/* Keys at ascending times, mixed linearly and held at both ends. Two at one time make a jump. */
typedef struct ct_clip_keys {
    const float *times_ms;
    const float *values; /* x, y, z for each key; x, y, z, w for rotations */
    int count;
} ct_clip_keys;

/* One joint's whole transform to its parent. A part without keys is as at rest. */
typedef struct ct_channel_def {
    int joint;
    ct_clip_keys position, rotation, scale;
} ct_channel_def;

typedef struct ct_clip_def {
    const char *name;
    const ct_channel_def *channels; /* consecutive clips may share one list */
    int channel_count;
    float start_ms, end_ms; /* the stretch of the keys that it plays */
    float length_ms;        /* of one loop; default end_ms - start_ms */
} ct_clip_def;

/* Pose modifiers change the pose in this order: drivers, snaps, chains; each kind in list order. */

/* Adds a transform to one joint, in the joint's own axes; see also ct_actor_drive. */
typedef struct ct_driver_def {
    const char *joint;
    const char *source; /* a joint whose turn away from rest is added too, as for a twist joint */
    ct_vec3 position;
    ct_quat rotation;
    float weight; /* default 1 */
} ct_driver_def;

/* Puts a joint on another joint or on a socket, as that is in the model before any chain runs. */
typedef struct ct_snap_def {
    const char *joint, *target;
    ct_vec3 offset;         /* in the target's axes */
    bool keep_rotation;     /* the joint moves but does not turn */
    const char *clip;       /* only while this clip plays; empty for always */
    float start_ms, end_ms; /* within that clip; an end of 0 is the clip's */
} ct_snap_def;

/* A sphere on a joint or, with `end_joint`, a capsule between two. Chains stay outside it. */
typedef struct ct_collider_def {
    const char *joint, *end_joint;
    ct_vec3 offset, end_offset;
    float radius;
} ct_collider_def;

/* A part of the body that free shots can hit. */
typedef struct ct_hitbox_def {
    const char *name;
    ct_collider_def shape;
} ct_hitbox_def;

/* A line of joints that swings: a cape, a tail, a braid. The root turns but stays in place. */
typedef struct ct_chain_def {
    const char *root, *tip; /* the tip is below the root */
    float stiffness;        /* pull towards the animated pose, in 1 / s^2; try 10 to 200 */
    float damping;          /* speed falls by a factor of e in 1 / damping seconds */
    ct_vec3 gravity;        /* metres a second squared, in the world */
    float radius;           /* of each joint, against the colliders */
    const ct_collider_def *colliders;
    int collider_count;
} ct_chain_def;

/* A model's bone scaling, worked out for one joint. */
typedef struct ct_joint_scale {
    ct_vec3 reach;      /* multiplies the joint's offset from its parent */
    ct_transform shape; /* stretches its skin and the places of its hooks, but not its children */
    ct_vec3 size;       /* scales the axes of its hooks */
} ct_joint_scale;

/* The joints that actions played on one layer drive. Layer 0 drives them all, and of two layers
 * that drive a joint the higher shows. */
typedef struct ct_layer_def {
    int number;                /* from 1 */
    const char *const *joints; /* these alone, not their children */
    int joint_count;
} ct_layer_def;

typedef struct ct_rig_def {
    const char *name; /* for messages; a loader gives the file's */
    const ct_joint_def *joints;
    int joint_count;
    const ct_rig_hook_def *hooks;
    int hook_count;
    const ct_socket_def *sockets; /* read on a character only, never on a child model */
    int socket_count;
    const ct_child_def *children;
    int child_count;
    const ct_clip_def *clips;
    int clip_count;

    const ct_driver_def *drivers;
    int driver_count;
    const ct_snap_def *snaps;
    int snap_count;
    const ct_chain_def *chains;
    int chain_count;

    const struct ct_mesh_def *meshes; /* see mesh.h */
    int mesh_count;
    const struct ct_action_def *actions; /* see action.h */
    int action_count;
    const struct ct_cue_def *idle_effects; /* play for as long as the actor exists */
    int idle_effect_count;
    const ct_layer_def *layers;
    int layer_count;

    ct_box bounds; /* default: around the meshes at rest, or else the joints, hooks and origin */
    const ct_joint_scale *scales; /* one for each joint, or NULL */
    float sink;                   /* lowers the joints, to keep scaled feet on the ground */
    bool hooks_only;              /* anchors find neither joints nor sockets */
    bool frozen_fades;            /* a fade leaves a still pose, and undriven joints stay */
    /* Its numbers are left-handed in any world, so a right-handed one shows it mirrored in X. Every
     * loaded model is. Poses and drives are in the game's space all the same. Not in its hash. */
    bool left_handed;
    /* What `scales` was worked out from, for cues that resize: for each joint the length and the
     * thickness of the limb that leads to it, and the size of all below it. NULL for all 1. */
    const ct_vec3 *proportions;
    const ct_hitbox_def *hitboxes; /* with none, free shots hit the capsule that fills its bounds */
    int hitbox_count;
} ct_rig_def;

typedef enum ct_place_kind {
    CT_PLACE_NONE,
    CT_PLACE_JOINT,
    CT_PLACE_HOOK,
    CT_PLACE_SOCKET
} ct_place_kind;

/* A joint, hook or socket, by its index in its own list. */
typedef struct ct_place {
    ct_place_kind kind;
    int index;
} ct_place;

/* Checks and copies a definition; `allocator` may be NULL. The result holds one reference. */
CT_API const ct_rig *ct_rig_create(const ct_rig_def *def, const ct_allocator *allocator,
                                   ct_error *error);
CT_API void ct_rig_retain(const ct_rig *rig);
/* Worlds and parent rigs hold references of their own. NULL is allowed. */
CT_API void ct_rig_release(const ct_rig *rig);

/* With every default filled in. */
CT_API const ct_rig_def *ct_rig_get_def(const ct_rig *rig);
/* What can never be used, such as hidden, duplicate and unresolvable sockets: one sentence for
 * each index from 0, then NULL. */
CT_API const char *ct_rig_warning(const ct_rig *rig, int index);

/* Looks a name up as an anchor does: among the hooks, then, unless the rig is `hooks_only`, the
 * joints and the sockets. The first of that name wins, and gives CT_PLACE_NONE if it is a socket
 * that cannot be resolved. */
CT_API ct_place ct_rig_find(const ct_rig *rig, const char *name);
/* Each gives an index, or -1. */
CT_API int ct_rig_find_joint(const ct_rig *rig, const char *name);
CT_API int ct_rig_find_clip(const ct_rig *rig, const char *name);

/* Writes each joint's transform to its parent, `time_ms` into a clip and before any modifier.
 * Clip -1 is the rest pose. They are in the space of the rig's own numbers. */
CT_API void ct_rig_sample(const ct_rig *rig, int clip, double time_ms, ct_transform *joints);

CT_END_DECLS

#endif
