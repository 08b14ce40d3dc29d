/* Actors: the characters and things that cast, are hit and carry effects.
 *
 * The game moves an actor and hands over its pose, or lets a clip play (action.h). Nothing is posed
 * until something reads it, and then only the joints that the reader needs. Whatever reads an actor
 * sees every change made so far, so attachments never trail by a frame.
 */
#ifndef CANTRIP_ACTOR_H
#define CANTRIP_ACTOR_H

#include "cantrip/anchor.h"
#include "cantrip/rig.h"

CT_BEGIN_DECLS

typedef struct ct_actor_def {
    const ct_rig *rig; /* may be NULL; its child models and idle effects come with it */
    ct_vec3 position;  /* of the feet */
    ct_quat rotation;
    float scale;      /* default 1 */
    ct_box bounds;    /* in the actor's own space; default the rig's, or else a point */
    uint64_t game_id; /* the game's own, below 2^63; see ct_actor_from_game_id */
    int team;         /* free shots tell allies from enemies by it; 0 has no allies */
} ct_actor_def;

/* The null actor if the pool is full, a number is not finite or the game id is in use. */
CT_API ct_actor ct_actor_create(ct_world *world, const ct_actor_def *def);
/* The same, saying why it failed. */
CT_API ct_actor ct_actor_try_create(ct_world *world, const ct_actor_def *def, ct_error *error);
/* Its child models go with it. A child model is detached and destroyed. */
CT_API void ct_actor_destroy(ct_world *world, ct_actor actor);
CT_API bool ct_actor_exists(const ct_world *world, ct_actor actor);

/* An actor made with a game id always has this handle. It is stale while no actor has that id and
 * valid again when one does, so shots in flight find a target that vanishes and comes back. Handles
 * of other actors are never reused. */
CT_API ct_actor ct_actor_from_game_id(uint64_t game_id);
/* 0 for an actor made without one. */
CT_API uint64_t ct_actor_game_id(ct_actor actor);

/* These ignore numbers that are not finite. A child model goes where its hanger puts it. */
CT_API void ct_actor_move(ct_world *world, ct_actor actor, ct_vec3 position, ct_quat rotation);
CT_API void ct_actor_set_scale(ct_world *world, ct_actor actor, float scale);
/* An all-zero box goes back to the rig's. */
CT_API void ct_actor_set_bounds(ct_world *world, ct_actor actor, ct_box bounds);
/* Says that its move or change of pose before the next step, made before or after this call, is a
 * teleport. The effects, sounds and chains that follow it or its child models arrive with it, and
 * leave no streak, and no free shot meets it on the way. */
CT_API void ct_actor_mark_teleport(ct_world *world, ct_actor actor);

/* Hands over each joint's transform to its parent, and stops any clip. The pose is copied and holds
 * until the next. A count that is not the rig's, or a number that is not finite, is refused with
 * CT_ERROR_INVALID. */
CT_API ct_result ct_actor_set_pose(ct_world *world, ct_actor actor, const ct_transform *joints,
                                   int count);
/* The same, with each joint's transform to the actor. */
CT_API ct_result ct_actor_set_model_pose(ct_world *world, ct_actor actor,
                                         const ct_transform *joints, int count);
/* Replaces the position, rotation and weight of the rig's driver on a joint, say to turn a head.
 * Weight 0 switches it off. CT_ERROR_NOT_FOUND if that joint has no driver. */
CT_API ct_result ct_actor_drive(ct_world *world, ct_actor actor, const char *joint,
                                ct_vec3 position, ct_quat rotation, float weight);

/* Hangs a child model on an actor, in place of any on a hanger of that name. The child is an actor
 * too: it can be posed, play actions and have children. Null on failure. */
CT_API ct_actor ct_actor_attach(ct_world *world, ct_actor parent, const ct_child_def *def,
                                ct_error *error);
/* The child model on a hanger, at any depth; null if there is none. Destroy it to detach it. */
CT_API ct_actor ct_actor_child(const ct_world *world, ct_actor actor, const char *hanger);
CT_API ct_actor ct_actor_parent(const ct_world *world, ct_actor actor);
/* Writes up to `capacity` actors, child models included, and returns how many there are. */
CT_API int ct_world_actors(const ct_world *world, ct_actor *actors, int capacity);

CT_API const ct_rig *ct_actor_rig(const ct_world *world, ct_actor actor);

/* The rest read in world space, after every modifier. They pose what they need, so they count as
 * using the world. Each is false, and writes nothing, if the actor or the place does not exist. */
CT_API bool ct_actor_get_transform(ct_world *world, ct_actor actor, ct_transform *transform);
CT_API bool ct_actor_get_bounds(ct_world *world, ct_actor actor, ct_box *bounds);
CT_API bool ct_actor_get_place(ct_world *world, ct_actor actor, ct_place place,
                               ct_transform *transform);
/* Where an anchor lands now; a missing hook gives the fallback. */
CT_API bool ct_actor_get_anchor(ct_world *world, ct_actor actor, const ct_anchor_def *anchor,
                                ct_transform *transform);

/* Free shots touch an actor's colliders: its rig's hitboxes, or else the capsule that fills its
 * bounds. Child models have none. */

/* A sphere if its ends are the same. */
typedef struct ct_capsule {
    ct_vec3 start, end;
    float radius;
} ct_capsule;

CT_API void ct_actor_set_team(ct_world *world, ct_actor actor, int team);
CT_API int ct_actor_team(const ct_world *world, ct_actor actor);
/* While false it has no colliders, as when it rolls or lies dead, and no shot seeks it. */
CT_API void ct_actor_set_hittable(ct_world *world, ct_actor actor, bool hittable);
/* Writes up to `capacity` colliders, in the world, and returns how many it has. */
CT_API int ct_actor_colliders(ct_world *world, ct_actor actor, ct_capsule *colliders, int capacity);
/* The name of an event's `part`, which the rig owns; "" if it has none. */
CT_API const char *ct_actor_part_name(const ct_world *world, ct_actor actor, int part);
/* How far a capsule, such as a shot's last step, is from the actor's colliders: 0 or less if they
 * touch, and infinite if it has none. */
CT_API float ct_actor_clearance(ct_world *world, ct_actor actor, ct_capsule capsule);

/* How an anchor resolves. All but the first two mean that it fell back. */
typedef enum ct_anchor_status {
    CT_ANCHOR_FOUND,
    CT_ANCHOR_NO_ACTOR,
    CT_ANCHOR_UNNAMED,         /* it names no hook */
    CT_ANCHOR_NO_RIG,          /* the actor has no rig */
    CT_ANCHOR_NO_CHILD,        /* nothing hangs on its hanger */
    CT_ANCHOR_NO_HOOK,         /* nothing has that name */
    CT_ANCHOR_NOT_A_HOOK,      /* a joint or socket has, but the rig is `hooks_only` */
    CT_ANCHOR_BROKEN_SOCKET,   /* the first socket of that name has no joint */
    CT_ANCHOR_SOCKET_ON_CHILD, /* a socket has that name, but on a child model */
    CT_ANCHOR_ON_CHILD         /* a child model has the hook, but the anchor does not look there */
} ct_anchor_status;

typedef struct ct_anchor_report {
    ct_anchor_status status;
    ct_actor holder; /* the actor or child model that has the place */
    ct_place place;
    ct_vec3 position;
    const char *nearest[3]; /* names like the missing one, best first; the rig owns them */
    char text[400];         /* all of this in words: no hook "HH_hand" on mage.bon; nearest is... */
} ct_anchor_report;

CT_API ct_anchor_report ct_actor_explain_anchor(ct_world *world, ct_actor actor,
                                                const ct_anchor_def *anchor);

CT_END_DECLS

#endif
