#include "model/models.h"
#include "base/error.h"
#include "base/mirror.h"
#include "world/call.h"
#include "world/world.h"

ct_result ct_do_actor_play(ct_world *world, ct_actor actor, const ct_play_def *def,
                           ct_error *error) {
    if (!def) return ct_fail(error, CT_ERROR_INVALID, "there is nothing to play");
    ct_play_def own = *def;
    own.point = ct_mirror(&world->stage, own.point);
    return ct_models_play(world->models, actor, &own, error);
}

void ct_do_actor_stop(ct_world *world, ct_actor actor) {
    ct_models_stop(world->models, actor);
}

void ct_do_actor_stop_layer(ct_world *world, ct_actor actor, int layer) {
    if (layer >= 0) ct_models_stop_layer(world->models, actor, layer);
}

const char *ct_actor_action(const ct_world *world, ct_actor actor) {
    return ct_models_playing(world->models, actor);
}

ct_meshes ct_world_meshes(ct_world *world, const ct_draw_list *effects) {
    return ct_models_meshes(world->models, effects, true);
}

ct_meshes ct_world_effect_meshes(ct_world *world, const ct_draw_list *effects) {
    return ct_models_meshes(world->models, effects, false);
}

ct_sequence ct_do_scene_start(ct_world *world, const ct_scene *scene, ct_error *error) {
    return ct_sequences_start(world->models, scene, error);
}

bool ct_sequence_playing(const ct_world *world, ct_sequence sequence) {
    return ct_sequences_playing(world->models, sequence);
}

ct_actor ct_sequence_actor(const ct_world *world, ct_sequence sequence, const char *name) {
    return ct_sequences_actor(world->models, sequence, name);
}

void ct_do_sequence_destroy(ct_world *world, ct_sequence sequence) {
    ct_sequences_destroy(world->models, sequence);
}
