/* What the actors of one world are playing: actions, idle effects and scenes. One step is
 *
 *     ct_models_step, ct_actors_step, ct_casts_step, ct_models_follow, then the effects.
 */
#ifndef CT_MODEL_MODELS_H
#define CT_MODEL_MODELS_H

#include "cantrip/action.h"
#include "cantrip/mesh.h"
#include "cantrip/scene.h"

#include "actor/actors.h"
#include "effect/instances.h"

struct ct_casts;
struct ct_voices;
typedef struct ct_models ct_models;

ct_models *ct_models_create(ct_stage *stage, ct_actors *actors, ct_instances *instances,
                            struct ct_casts *casts);
void ct_models_destroy(ct_models *models);
/* Advances timelines and actions, and fires their cues. */
void ct_models_step(ct_models *models, ct_time step);
/* Puts their effects where the actors now are. */
void ct_models_follow(ct_models *models, ct_time step);
/* After the effects, between ct_voices_begin and ct_voices_end: holds the voices of their sounds
 * and lengthens their recorded trails. */
void ct_models_give_out(ct_models *models, struct ct_voices *voices);
/* Moves all that they hold of the world, once there is room to; false if memory runs out. */
bool ct_models_reserve_shift(ct_models *models);
void ct_models_shift(ct_models *models, ct_vec3 by);
void ct_models_archive(ct_models *models, ct_archive *archive);
/* After gameplay alone is restored from bytes: see ct_instances_backdate. */
void ct_models_restart_effects(ct_models *models, ct_time lost);
/* Gameplay only: the effects are hashed with all other instances. */
uint64_t ct_models_hash(const ct_models *models, uint64_t hash);

/* The public headers say what the rest mean. Only the meshes are in the host's space. */
ct_result ct_models_play(ct_models *models, ct_actor actor, const ct_play_def *def,
                         ct_error *error);
void ct_models_stop(ct_models *models, ct_actor actor);
void ct_models_stop_layer(ct_models *models, ct_actor actor, int layer);
const char *ct_models_playing(const ct_models *models, ct_actor actor);

ct_meshes ct_models_meshes(ct_models *models, const ct_draw_list *effects, bool with_actors);

ct_sequence ct_sequences_start(ct_models *models, const ct_scene *scene, ct_error *error);
bool ct_sequences_playing(const ct_models *models, ct_sequence handle);
ct_actor ct_sequences_actor(const ct_models *models, ct_sequence handle, const char *name);
void ct_sequences_destroy(ct_models *models, ct_sequence handle);

#endif
