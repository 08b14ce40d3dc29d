/* A rig as the runtime reads it: its definition, with every name bound to an index.
 * Places are numbered through the joints, then the hooks, then the sockets. */
#ifndef CT_RIG_RIG_H
#define CT_RIG_RIG_H

#include "cantrip/action.h"
#include "cantrip/mesh.h"

#include "base/definition.h"
#include "base/name.h"

enum {
    CT_NO_PLACE = -1,    /* as a joint or a place: the model itself */
    CT_BROKEN_PLACE = -2 /* a socket whose joint does not exist */
};

/* Where a hook or socket sits. */
typedef struct ct_fixture {
    int joint;
    ct_transform frame;
} ct_fixture;

/* A transform in the parts that clips and fades mix. A mirror is a negative x scale. */
typedef struct ct_parts {
    ct_vec3 position;
    ct_quat rotation;
    ct_vec3 scale;
} ct_parts;

typedef struct ct_joint_info {
    int parent;
    int link;        /* the chain link that turns it, or -1 */
    uint16_t layers; /* a bit for each of the rig's `layer_slots` that drives it */
    bool driven, snapped, has_children;
    bool is_scaled;   /* in the model, at rest */
    bool in_segments; /* skeleton emitters use the segment to its parent */
} ct_joint_info;

typedef struct ct_bound_driver {
    int joint, source;
} ct_bound_driver;

typedef struct ct_bound_snap {
    int joint;
    int target; /* a place; below 0 the snap does nothing */
    int clip;   /* -1 for always */
} ct_bound_snap;

typedef struct ct_bound_collider {
    int joint, end_joint;
} ct_bound_collider;

typedef struct ct_bound_chain {
    const int *joints; /* from the root to the tip */
    int first_link, link_count;
    const ct_bound_collider *colliders;
} ct_bound_chain;

typedef struct ct_bound_action {
    const int *clips; /* of its parts; -1 for one that the rig lacks */
} ct_bound_action;

typedef struct ct_rig_note {
    const char *text;
    struct ct_rig_note *next;
} ct_rig_note;

struct ct_rig {
    ct_definition definition;
    ct_rig_def def;
    int place_count;
    ct_name *names;       /* of the places */
    ct_fixture *fixtures; /* of the hooks, then the sockets */
    ct_joint_info *joints;
    ct_parts *rest;
    ct_transform *rest_in_model;
    const int16_t **channels; /* for each clip, each joint's channel or -1 */
    ct_bound_driver *drivers;
    ct_bound_snap *snaps;
    ct_bound_chain *chains;
    ct_bound_collider *hitboxes;
    int link_count;
    ct_bound_action *actions;
    int16_t layer_slots[CT_MAX_LAYERS]; /* counts the layers that drive joints; -1 for the others */
    int layer_slot_count;
    bool has_changes, resizes,
        tints_children;      /* it has such cues; a change is a tint or a resize */
    int family, child_depth; /* itself and all its child models; how deep they nest */
    ct_rig_note *warnings;
    /* What a right-handed world runs in its place; NULL if it is `left_handed`. It has this rig's
     * hashes and lives in its arena, so it is never retained or handed out. Its hooks and sockets
     * are mirrored in `fixtures` alone. */
    const ct_rig *mirrored;
};

/* The place that an anchor finds, CT_NO_PLACE or CT_BROKEN_PLACE. Only a character
 * has `sockets`. */
int ct_rig_lookup(const ct_rig *rig, ct_name name, bool sockets);
/* The same among the joints, then the sockets. */
int ct_rig_lookup_bone(const ct_rig *rig, ct_name name, bool sockets);
/* The same among all places, whatever the rig's `hooks_only` says. */
int ct_rig_lookup_any(const ct_rig *rig, ct_name name, bool sockets);

ct_place ct_rig_place(const ct_rig *rig, int number);
/* CT_NO_PLACE if there is no such place, or it is a broken socket. */
int ct_rig_place_number(const ct_rig *rig, ct_place place);
const char *ct_rig_place_name(const ct_rig *rig, int number);
/* What messages call it. */
const char *ct_rig_title(const ct_rig *rig);

static inline int ct_rig_first_socket(const ct_rig *rig) {
    return rig->def.joint_count + rig->def.hook_count;
}

static inline bool ct_box_is_zero(const ct_box *box) {
    return ct_vec3_dot(box->min, box->min) + ct_vec3_dot(box->max, box->max) == 0;
}

/* Whether the rig that had this gameplay hash is known to have had the same joints and places. */
bool ct_rig_had_its_joints(const ct_rig *rig, uint64_t hash);

/* Whether an axis has this length, or one that is too small to be a unit. */
static inline bool ct_is_about(ct_vec3 axis, float length) {
    float square = ct_vec3_dot(axis, axis), wanted = length * length;
    return fabsf(square - wanted) <= 2e-3f * wanted || !(square > 1e-8f * wanted);
}

static inline bool ct_has_scale(const ct_transform *t, float scale) {
    return ct_is_about(t->x, scale) && ct_is_about(t->y, scale) && ct_is_about(t->z, scale);
}

/* An index, or -1. */
int ct_rig_find_action(const ct_rig *rig, const char *name);

ct_mesh_vertex ct_skin_vertex(const ct_mesh_vertex *vertex, const ct_transform *bones);

#endif
