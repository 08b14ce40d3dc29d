/* The actors of one world, in the simulation's own space. A null or stale actor is ignored.
 * Reading an actor poses it lazily, so every call here belongs to the serial phases. */
#ifndef CT_ACTOR_ACTORS_H
#define CT_ACTOR_ACTORS_H

#include "cantrip/actor.h"

#include "base/archive.h"
#include "base/stage.h"

typedef struct ct_actors ct_actors;

ct_actors *ct_actors_create(ct_stage *stage);
void ct_actors_destroy(ct_actors *actors);
/* Advances fades and swings chains. */
void ct_actors_step(ct_actors *actors, ct_time step);
void ct_actors_archive(ct_actors *actors, ct_archive *archive);
uint64_t ct_actors_hash(const ct_actors *actors, uint64_t hash);
/* Marks their rigs in the catalog, and drops the spare state of unmarked rigs: so call it last. */
void ct_actors_mark(ct_actors *actors);

/* Without child models. */
int ct_actors_count(const ct_actors *actors);

ct_actor ct_actors_add(ct_actors *actors, const ct_actor_def *def, ct_error *error);
ct_actor ct_actors_attach(ct_actors *actors, ct_actor parent, const ct_child_def *def,
                          ct_error *error);
void ct_actors_remove(ct_actors *actors, ct_actor actor);
/* `notify` is called for each actor and child model just before it is removed. */
void ct_actors_on_removal(ct_actors *actors, void (*notify)(void *user, ct_actor actor),
                          void *user);
bool ct_actors_exists(const ct_actors *actors, ct_actor actor);
/* Where an actor that is gone stood. False once a newer one has taken its slot. */
bool ct_actors_last_position(const ct_actors *actors, ct_actor actor, ct_vec3 *position);
void ct_actors_move(ct_actors *actors, ct_actor actor, ct_vec3 position, ct_quat rotation);
/* Moves all that they hold of the world. */
void ct_actors_shift(ct_actors *actors, ct_vec3 by);

typedef enum ct_jump {
    CT_NO_JUMP,
    CT_LONG_MOVE, /* faster than sound: a jump, unless it always goes so fast */
    CT_MARKED_JUMP
} ct_jump;

void ct_actors_mark_jump(ct_actors *actors, ct_actor actor);
/* How it, or what it hangs on, came to where it is in this step. Tasks may call this one. */
ct_jump ct_actors_jump(const ct_actors *actors, ct_actor actor);

/* Actor to world. This and the next are false if the actor is gone. */
bool ct_actors_transform(ct_actors *actors, ct_actor actor, ct_transform *transform);
/* The world box around the actor's bounds. */
bool ct_actors_bounds(ct_actors *actors, ct_actor actor, ct_box *bounds);

/* Appends the two ends, as ct_vec3 in the world, of each segment from a joint to its parent, except
 * under a joint named "000". Returns how many segments; 0 if there are none or memory runs out. */
int ct_actors_segments(ct_actors *actors, ct_actor actor, ct_array *ends);

#endif
