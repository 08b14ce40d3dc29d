/* What the actors of one world are playing: actions, idle effects and scenes. One step is
 *
 *     ct_models_step, ct_actors_step, ct_casts_step, ct_models_follow, then the effects.
 */
#ifndef CT_MODEL_MODELS_H
#define CT_MODEL_MODELS_H

#include "actor/actors.h"
#include "effect/instances.h"

struct ct_casts;
typedef struct ct_models ct_models;

ct_models *ct_models_create(ct_stage *stage, ct_actors *actors, ct_instances *instances,
                            struct ct_casts *casts);
void ct_models_destroy(ct_models *models);
/* Advances timelines and actions, and fires their cues. */
void ct_models_step(ct_models *models, ct_time step);
/* Puts their effects where the actors now are. */
void ct_models_follow(ct_models *models, ct_time step);
void ct_models_archive(ct_models *models, ct_archive *archive);
/* Gameplay only: the effects are hashed with all other instances. */
uint64_t ct_models_hash(const ct_models *models, uint64_t hash);

#endif
