/* The parts of a rig that people write by hand. */
#include "cantrip/rig.h"
#include "fields/rig_records.h"
#include "fields/tables.h"

#define OWNER ct_socket_def
static const ct_field SOCKET_ROWS[] = {
    ROW(TEXT, name, NULL, "Matched in any letter case"),
    ROW(TEXT, joint, NULL, "The joint it follows; without one it is fixed to the actor's origin"),
    ROW(POINT, position, NULL, "In the joint's axes"),
    ROW(VEC4, rotation, NULL, "In the joint's axes", TURN),
};
static const char *check_socket(const void *value) {
    return *((const ct_socket_def *)value)->name ? NULL : "needs a name";
}
static const ct_record SOCKET = {RECORD("socket", SOCKET_ROWS), .check = check_socket};
#undef OWNER

#define OWNER ct_child_def
static const ct_field CHILD_ROWS[] = {
    ROW(TEXT, hanger, NULL, "The name that anchors know it by"),
    NAMED("model", TEXT, path, NULL, "Its model or rig file"),
    ROW(TEXT, hook, NULL, "The hook, joint or socket that it hangs on"),
    ROW(TEXT, grip, NULL, "Its own hook or joint that meets that; default its origin"),
    ROW(POINT, position, NULL, "Of the grip, from the hook"),
    ROW(VEC4, rotation, NULL, "Of the grip, from the hook", TURN),
    ROW(FLOAT, scale, NULL, "Of the child", .initial = {1}, NOT_NEGATIVE, RULES(&ct_zero_is_one)),
};
static const ct_record CHILD = {RECORD("child", CHILD_ROWS)};
#undef OWNER

#define OWNER ct_driver_def
static const ct_field DRIVER_ROWS[] = {
    ROW(TEXT, joint, NULL, "The joint that it changes"),
    ROW(TEXT, source, NULL, "A joint whose turn away from rest is added too"),
    ROW(POINT, position, NULL, "Added, in the joint's own axes"),
    ROW(VEC4, rotation, NULL, "Added, in the joint's own axes", TURN),
    ROW(FLOAT, weight, NULL, "How much of all that is added", .initial = {1},
        RULES(&ct_zero_is_one)),
};
static const ct_record DRIVER = {RECORD("driver", DRIVER_ROWS)};
#undef OWNER

#define OWNER ct_snap_def
UNUSED(no_clip, !*SELF->clip, "without a \"clip\"");
BAD_VALUE(never_on, SELF->end_ms > 0 && SELF->end_ms < SELF->start_ms,
          "is before \"start_ms\", so it never acts");

static const ct_field SNAP_ROWS[] = {
    ROW(TEXT, joint, NULL, "The joint that is moved"),
    ROW(TEXT, target, NULL, "The joint or socket that it is put on"),
    ROW(POINT, offset, NULL, "In the target's axes"),
    ROW(BOOL, keep_rotation, NULL, "The joint moves but does not turn"),
    ROW(TEXT, clip, NULL, "Only while this clip plays"),
    ROW(FLOAT, start_ms, NULL, "Within that clip", .unit = "ms", NOT_NEGATIVE, RULES(&no_clip)),
    ROW(FLOAT, end_ms, NULL, "Within that clip; 0 for its end", .unit = "ms", NOT_NEGATIVE,
        RULES(&no_clip, &never_on)),
};
static const ct_record SNAP = {RECORD("snap", SNAP_ROWS)};
#undef OWNER

#define OWNER ct_collider_def
UNUSED(sphere, !*SELF->end_joint, "without an \"end_joint\"");

static const ct_field COLLIDER_ROWS[] = {
    ROW(TEXT, joint, NULL, "The centre of a sphere, or one end of a capsule"),
    ROW(TEXT, end_joint, NULL, "The other end of a capsule"),
    ROW(POINT, offset, NULL, "From the joint, in its axes"),
    ROW(POINT, end_offset, NULL, "From the end joint, in its axes", RULES(&sphere)),
    ROW(METRES, radius, NULL, "Of the shape", LIMITS(0, 1e6f)),
};
static const ct_record COLLIDER = {RECORD("collider", COLLIDER_ROWS)};
#undef OWNER

#define OWNER ct_hitbox_def
static const ct_field HITBOX_ROWS[] = {
    ROW(TEXT, name, NULL, "The part of the body, which a hit names"),
    FLAT(shape, &COLLIDER),
};
static const ct_record HITBOX = {RECORD("hitbox", HITBOX_ROWS)};
#undef OWNER

#define OWNER ct_chain_def
UNUSED(no_colliders, SELF->collider_count == 0, "without \"colliders\"");

static const ct_field CHAIN_ROWS[] = {
    ROW(TEXT, root, NULL, "The joint that turns but stays in place"),
    ROW(TEXT, tip, NULL, "The last joint, below the root"),
    ROW(FLOAT, stiffness, NULL, "Pull towards the animated pose", .unit = "1/s^2", .initial = {40},
        LIMITS(0, 1e6f)),
    ROW(FLOAT, damping, NULL, "Speed falls by a factor of e in 1 / damping seconds", .unit = "1/s",
        .initial = {5}, LIMITS(0, 1e6f)),
    ROW(VEC3, gravity, NULL, "In the world", .unit = "m/s^2", .initial = {0, -9.8f, 0},
        LIMITS(-1e6f, 1e6f)),
    ROW(METRES, radius, NULL, "Of each joint, against the colliders", LIMITS(0, 1e6f),
        RULES(&no_colliders)),
    ROW(LIST, colliders, NULL, "Spheres and capsules that it stays outside",
        ITEMS(COLLIDER, collider_count, CT_MAX_COLLIDERS)),
};
static const ct_record CHAIN = {RECORD("chain", CHAIN_ROWS)};
#undef OWNER

static const ct_record NAME = BARE(const char *, AS_TEXT, .key = "Name");

#define OWNER ct_layer_def
static const ct_field LAYER_ROWS[] = {
    ROW(INT, number, NULL, "Of two layers that drive a joint, the higher shows", .initial = {1},
        LIMITS(1, CT_MAX_LAYERS - 1)),
    ROW(LIST, joints, NULL, "By name; these alone, not their children",
        ITEMS(NAME, joint_count, CT_MAX_JOINTS)),
};
static const ct_record LAYER = {RECORD("layer", LAYER_ROWS)};
#undef OWNER

#define OWNER ct_box
static const ct_field BOUNDS_ROWS[] = {
    ROW(POINT, min, NULL, "The least corner"),
    ROW(POINT, max, NULL, "The greatest corner"),
};
static const ct_record BOUNDS = {RECORD("bounds", BOUNDS_ROWS)};
#undef OWNER

#define OWNER ct_rig_def
static const ct_field RIG_ROWS[] = {
    ROW(LIST, sockets, NULL, "Named points that are no joints",
        ITEMS(SOCKET, socket_count, CT_MAX_JOINTS)),
    ROW(LIST, children, NULL, "Models that hang from this one",
        ITEMS(CHILD, child_count, CT_MAX_FAMILY - 1)),
    ROW(LIST, drivers, NULL, "Transforms added to joints; they run first",
        ITEMS(DRIVER, driver_count, CT_MAX_POSE_MODIFIERS)),
    ROW(LIST, snaps, NULL, "Joints put on other places; they run second",
        ITEMS(SNAP, snap_count, CT_MAX_POSE_MODIFIERS)),
    ROW(LIST, chains, NULL, "Lines of joints that swing; they run last",
        ITEMS(CHAIN, chain_count, CT_MAX_POSE_MODIFIERS)),
    ROW(LIST, actions, NULL, "Clips with cues",
        ITEMS(ct_action_record, action_count, CT_MAX_JOINTS)),
    ROW(LIST, idle_effects, NULL, "Effects that play for as long as the actor exists",
        ITEMS(ct_cue_record, idle_effect_count, CT_MAX_POSE_MODIFIERS)),
    ROW(LIST, layers, NULL, "Sets of joints that can play actions of their own",
        ITEMS(LAYER, layer_count, CT_MAX_POSE_MODIFIERS)),
    ROW(LIST, hitboxes, NULL, "Spheres and capsules that free shots hit; default its bounds",
        ITEMS(HITBOX, hitbox_count, CT_MAX_COLLIDERS)),
    ROW(GROUP, bounds, NULL, "Default: around the meshes or joints at rest", .record = &BOUNDS),
    ROW(BOOL, hooks_only, NULL, "Anchors find neither joints nor sockets, as in Angelica"),
    ROW(BOOL, frozen_fades, NULL, "A fade leaves a still pose, as in Angelica"),
};
const ct_record ct_rig_record = {RECORD("rig", RIG_ROWS)};
#undef OWNER
