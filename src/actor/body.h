/* What is kept for each actor and child model, for this layer and the few that pose or draw.
 *
 * A body's state is in the pool and in its block of `state`; both go into snapshots. `frames` is a
 * cache that does not: a frame is good while its stamp is the body's, and stamps are never reused,
 * even after a restore. One family, an actor and its child models, shares one stamp. */
#ifndef CT_ACTOR_BODY_H
#define CT_ACTOR_BODY_H

#include "actor/colliders.h"
#include "base/pool.h"
#include "rig/pose.h"

#define CT_GAME_ID_BIT (UINT64_C(1) << 63)

/* A body's frames in the world; those of its pose come after them. */
enum { CT_FRAME_ORIGIN, CT_FRAME_CENTER, CT_FRAME_FIRST_PLACE };

typedef struct ct_body {
    uint64_t id;
    uint64_t stamp;
    uint32_t layout; /* changes whenever anchors must be looked up again; never 0 while alive */
    uint32_t first_frame;
    uint64_t pose_stamp;
    uint32_t rig, block;
    int32_t parent, first_child, next_sibling; /* -1 for none */
    bool has_chains, chains_settled;
    bool hidden;     /* only while meshes are being listed */
    bool read_whole; /* every joint was wanted in the last step, so the next poses them early */

    /* From here on it is hashed as bytes. */
    ct_name hanger;
    int32_t hook, grip; /* places of the parent and of this */
    ct_vec3 position;   /* in the world, or from the hook */
    ct_quat rotation;
    float scale;
    ct_box bounds;
    ct_playback playback;

    /* These are not hashed, and take the place of padding in snapshots of version 1. */
    uint16_t moved_m; /* since the last step, in moves that are long enough to be jumps */
    bool jump_marked; /* likewise */
    uint8_t jump;     /* a ct_jump: of the step under way, or the last */
} ct_body;

_Static_assert(sizeof(ct_body) == 176, "snapshots of every version hold bodies of this size");

struct ct_actors {
    ct_stage *stage;
    ct_pool bodies;
    ct_array presences;   /* by the same index */
    ct_array game_ids;    /* open addressing: a body's index + 1, or 0 */
    ct_array state;       /* bytes */
    ct_array free_blocks; /* for each rig's number, the first free block's offset + 1 */
    ct_array frames;
    uint32_t frames_used;
    int child_count, game_id_count;
    uint64_t last_stamp;
    uint32_t last_layout;
    bool may_jump; /* otherwise no body has, or is about to */
    void (*on_removal)(void *user, ct_actor actor);
    void *removal_user;
};

static inline ct_body *ct_body_at(const ct_actors *actors, int index) {
    return (ct_body *)actors->bodies.items.items + index;
}

static inline int ct_body_index(const ct_actors *actors, const ct_body *body) {
    return (int)(body - ct_body_at(actors, 0));
}

static inline ct_presence *ct_body_presence(const ct_actors *actors, const ct_body *body) {
    return (ct_presence *)actors->presences.items + ct_body_index(actors, body);
}

/* The rig of a catalog number, in the simulation's space. */
static inline const ct_rig *ct_simulated_rig(const ct_stage *stage, uint32_t number) {
    const ct_rig *rig = ct_catalog_get(&stage->catalog, number);
    return stage->def.right_handed && rig && rig->mirrored ? rig->mirrored : rig;
}

static inline const ct_rig *ct_body_rig(const ct_actors *actors, const ct_body *body) {
    return ct_simulated_rig(actors->stage, body->rig);
}

static inline bool ct_placement_is_finite(ct_vec3 p, ct_quat q, float scale) {
    return isfinite(p.x + p.y + p.z + q.x + q.y + q.z + q.w + scale);
}

/* NULL if the actor is gone. Adding an actor moves the bodies. */
ct_body *ct_body_find(const ct_actors *actors, ct_actor actor);
/* The body after `body` among the descendants of `top`, depth first; NULL after the last. */
ct_body *ct_body_next(const ct_actors *actors, const ct_body *top, const ct_body *body);
/* The descendant on a hanger, a direct child if there is one; or NULL. */
ct_body *ct_body_child(const ct_actors *actors, const ct_body *body, ct_name hanger);

/* Call one after changing where a body is, or its pose. */
void ct_body_moved(ct_actors *actors, ct_body *body);
void ct_body_posed(ct_actors *actors, ct_body *body);

/* Decides which bodies have jumped in the step that begins. */
void ct_actors_settle_jumps(ct_actors *actors, float step_ms);
/* Call it before changing where a body is. */
void ct_body_note_move(ct_actors *actors, ct_body *body, ct_vec3 to);

/* Makes the anchors that are bound to it look for their places again. */
void ct_body_renew_layout(ct_actors *actors, ct_body *body);

/* Only for a body with a rig. */
ct_pose ct_body_pose(const ct_actors *actors, ct_body *body);
/* One of its frames in the world, worked out if need be. */
const ct_transform *ct_body_frame(const ct_actors *actors, ct_body *body, int frame);

/* As ct_actors_colliders. */
int ct_body_colliders(const ct_actors *actors, ct_body *body, ct_capsule *colliders);

/* Gives a new body its block and frames, or takes them back. False if memory runs out. */
bool ct_body_claim_block(ct_actors *actors, ct_body *body);
void ct_body_return_block(ct_actors *actors, const ct_body *body);
size_t ct_body_block_size(const ct_rig *rig);

/* Checks stored actors, and works out afresh all that follows from the rest. */
void ct_actors_audit(ct_actors *actors, ct_archive *archive);

/* The table of bodies by game id. Adding is false if memory runs out. */
int ct_game_ids_find(const ct_actors *actors, uint64_t id);
/* A table that has to grow for `count` ids is filled afresh from the bodies. */
bool ct_game_ids_reserve(ct_actors *actors, int count);
bool ct_game_ids_add(ct_actors *actors, const ct_body *body);
void ct_game_ids_remove(ct_actors *actors, const ct_body *body);

#endif
