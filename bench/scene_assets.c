/* The files that the scenes are made of. */
#include "bench/scenes.h"

#include "base/error.h"

#include <stdlib.h>

enum { STARTER_SKILLS = 16 };

static bool load_fighters(scene *s, ct_error *error) {
    s->cast_action = "cast";
    s->idle_action = "idle";
    for (int id = 1; id <= STARTER_SKILLS; id++) {
        s->skills[s->definition_count] = ct_assets_skill_by_id(s->assets, id, 0, error);
        if (!s->skills[s->definition_count++]) return false;
    }
    s->rig = ct_assets_rig(s->assets, "character", error);
    return s->rig != NULL;
}

static void add_effect(void *user, const char *name) {
    scene *s = user;
    ct_asset_kind kind;
    if (!ct_asset_kind_of_name(name, &kind) || kind != CT_ASSET_EFFECT) return;
    const ct_effect *effect = ct_assets_effect(s->assets, name, NULL);
    if (effect && s->definition_count < SCENE_MOST_DEFINITIONS) {
        s->effects[s->definition_count++] = effect;
    }
}

static bool has_emitter(const ct_effect_def *def) {
    for (int i = 0; i < def->element_count; i++) {
        const ct_element_def *element = &def->elements[i];
        if (element->child_count > 0 || element->spawn.rate.max > 0 || element->spawn.burst.max > 0)
            return true;
    }
    return false;
}

static bool load_corpus(scene *s, bool only_emitters, ct_error *error) {
    if (ct_assets_list(s->assets, getenv("CANTRIP_CORPUS"), add_effect, s, error) != CT_OK) {
        return false;
    }
    int count = s->definition_count;
    s->definition_count = 0;
    for (int i = 0; i < count; i++) {
        if (only_emitters && !has_emitter(ct_effect_get_def(s->effects[i]))) continue;
        s->effects[s->definition_count++] = s->effects[i];
    }
    if (s->definition_count == 0) ct_fail(error, CT_ERROR_NOT_FOUND, "no effect suits this scene");
    return s->definition_count > 0;
}

bool load_scene(scene *s, scene_needs needs, ct_error *error) {
    if (needs == NEEDS_FIGHTERS) return load_fighters(s, error);
    return needs == NEEDS_NOTHING || load_corpus(s, needs == NEEDS_EMITTERS, error);
}
