#include "model/scene.h"

#include "base/error.h"
#include "fields/rig_records.h"
#include "rig/rig.h"

#include <stdlib.h>

int ct_scene_find_actor(const ct_scene *scene, const char *name) {
    for (int i = 0; i < scene->def.actor_count; i++) {
        if (ct_names_equal(scene->def.actors[i].name, name)) return i;
    }
    return -1;
}

ct_quat ct_facing_along(ct_vec3 direction) {
    return ct_quat_from_axis(ct_vec3_of(0, 1, 0), ct_atan2(direction.x, direction.z));
}

/* An empty name gives -1. `list` and `item` say who asks. */
static ct_result bind_actor(const ct_scene *scene, const char *list, int item, const char *name,
                            int *index, ct_error *error) {
    *index = *name ? ct_scene_find_actor(scene, name) : -1;
    if (*index >= 0 || !*name) return CT_OK;
    ct_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < scene->def.actor_count; i++) {
        ct_suggestion_offer(&suggestion, scene->def.actors[i].name);
    }
    return ct_fail(error, CT_ERROR_NOT_FOUND, "%s[%d]: no actor \"%s\"; nearest is \"%s\"", list,
                   item, name, suggestion.nearest ? suggestion.nearest : "");
}

/* An actor whose model is missing plays nothing, and is no reason to refuse the scene. */
static ct_result check_action(const ct_scene_actor_def *actor, const char *list, int item,
                              const char *action, ct_error *error) {
    if (!*action || !actor->rig || ct_rig_action_duration_ms(actor->rig, action) >= 0) return CT_OK;
    return ct_fail(error, CT_ERROR_NOT_FOUND, "%s[%d]: no action or clip \"%s\" on %s", list, item,
                   action, ct_rig_title(actor->rig));
}

static ct_result build_actor(ct_scene *scene, int index, ct_error *error) {
    const ct_scene_actor_def *actor = &scene->def.actors[index];
    if (!ct_definition_link(&scene->definition, actor->rig)) return ct_fail_memory(error);
    if (*actor->name && ct_scene_find_actor(scene, actor->name) != index) {
        return ct_fail(error, CT_ERROR_INVALID, "actors[%d]: another actor is called \"%s\"", index,
                       actor->name);
    }
    int faced;
    ct_result result = bind_actor(scene, "actors", index, actor->faces, &faced, error);
    if (result != CT_OK) return result;
    scene->facings[index] =
        faced < 0
            ? ct_quat_from_axis(ct_vec3_of(0, 1, 0), actor->yaw)
            : ct_facing_along(ct_vec3_sub(scene->def.actors[faced].position, actor->position));
    return check_action(actor, "actors", index, actor->action, error);
}

static ct_result build_beat(ct_scene *scene, int index, ct_error *error) {
    const ct_beat_def *def = &scene->def.timeline[index];
    ct_bound_beat *beat = &scene->beats[index];
    beat->def = def;
    if (!ct_definition_link(&scene->definition, def->skill) ||
        !ct_definition_link_looks(&scene->definition, def->effect.effect)) {
        return ct_fail_memory(error);
    }
    ct_result result = bind_actor(scene, "timeline", index, def->actor, &beat->actor, error);
    if (result != CT_OK) return result;
    result = bind_actor(scene, "timeline", index, def->target, &beat->target, error);
    if (result != CT_OK) return result;
    if (beat->actor >= 0) {
        return check_action(&scene->def.actors[beat->actor], "timeline", index, def->action, error);
    }
    if (def->type == CT_BEAT_EFFECT) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID, "timeline[%d]: needs an \"actor\"", index);
}

static int compare_beats(const void *a, const void *b) {
    const ct_beat_def *first = ((const ct_bound_beat *)a)->def;
    const ct_beat_def *second = ((const ct_bound_beat *)b)->def;
    if (first->at_ms != second->at_ms) return first->at_ms < second->at_ms ? -1 : 1;
    return (first > second) - (first < second);
}

static size_t joints_of_family(const ct_rig *rig) {
    if (!rig) return 0;
    size_t count = (size_t)rig->def.joint_count;
    for (int i = 0; i < rig->def.child_count; i++)
        count += joints_of_family(rig->def.children[i].rig);
    return count;
}

/* Each actor has a pose of its own, however many share a rig. */
static ct_result check_joints(const ct_scene_def *def, ct_error *error) {
    enum { MOST_JOINTS = 1 << 20 };
    size_t count = 0;
    for (int i = 0; i < def->actor_count && count <= MOST_JOINTS; i++)
        count += joints_of_family(def->actors[i].rig);
    if (count <= MOST_JOINTS) return CT_OK;
    return ct_fail(error, CT_ERROR_LIMIT, "its actors have more than %d joints in all",
                   MOST_JOINTS);
}

static ct_result build(ct_scene *scene, const ct_scene_def *given, ct_error *error) {
    const ct_scene_def *def = &scene->def;
    ct_result result =
        ct_record_adopt(&ct_scene_record, given, &scene->def, &scene->definition, error);
    if (result == CT_OK) result = check_joints(def, error);
    if (result != CT_OK) return result;
    ct_arena *arena = &scene->definition.arena;
    scene->beats = ct_arena_allocate(arena, (size_t)def->beat_count + 1, sizeof *scene->beats);
    scene->facings = ct_arena_allocate(arena, (size_t)def->actor_count + 1, sizeof *scene->facings);
    if (!scene->beats || !scene->facings) return ct_fail_memory(error);
    for (int i = 0; i < def->actor_count && result == CT_OK; i++)
        result = build_actor(scene, i, error);
    for (int i = 0; i < def->beat_count && result == CT_OK; i++)
        result = build_beat(scene, i, error);
    if (result == CT_OK)
        qsort(scene->beats, (size_t)def->beat_count, sizeof *scene->beats, compare_beats);
    return result;
}

const ct_scene *ct_scene_create(const ct_scene_def *def, const ct_allocator *allocator,
                                ct_error *error) {
    ct_scene *scene = ct_definition_create(CT_DEFINES_SCENE, sizeof *scene, allocator);
    if ((scene ? build(scene, def, error) : ct_fail_memory(error)) == CT_OK) return scene;
    ct_definition_release(scene);
    return NULL;
}

void ct_scene_retain(const ct_scene *scene) {
    ct_definition_retain(scene);
}

void ct_scene_release(const ct_scene *scene) {
    ct_definition_release(scene);
}

const ct_scene_def *ct_scene_get_def(const ct_scene *scene) {
    return scene ? &scene->def : NULL;
}
