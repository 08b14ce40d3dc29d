/* What free shots can touch of an actor. */
#ifndef CT_ACTOR_COLLIDERS_H
#define CT_ACTOR_COLLIDERS_H

#include "actor/actors.h"

/* There is one for each body, by the same index. It has no padding. */
typedef struct ct_presence {
    int32_t team, unhittable;
    ct_vec3 last_position; /* where the last step left it */
    ct_quat last_rotation;
} ct_presence;

void ct_actors_set_team(ct_actors *actors, ct_actor actor, int team);
/* A child model's is that of the actor that carries it. */
int ct_actors_team(const ct_actors *actors, ct_actor actor);
void ct_actors_set_hittable(ct_actors *actors, ct_actor actor, bool hittable);
/* The actor that carries a child model; any other actor itself. */
ct_actor ct_actors_root(const ct_actors *actors, ct_actor actor);
/* Writes its colliders as they are now, and returns how many. */
int ct_actors_colliders(ct_actors *actors, ct_actor actor, ct_capsule colliders[CT_MAX_COLLIDERS]);

/* Call it after the shots have moved: their next step sweeps from here. A step of no length leaves
 * all moves but teleports to the next one. */
void ct_actors_note_places(ct_actors *actors, ct_time step);
void ct_actors_archive_presences(ct_actors *actors, ct_archive *archive);
/* Where they come from matters only to free shots, so their hash takes it in. */
uint64_t ct_actors_hash_last_places(const ct_actors *actors, uint64_t hash);

#endif
