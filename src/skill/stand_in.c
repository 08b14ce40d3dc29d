#include "skill/stand_in.h"

#include "base/definition.h"
#include "base/memory.h"
#include "effect/effect.h"
#include "skill/skill.h"

/* Stored recordings name the two by these hashes. */
#define WAITING_HASH 0xF218819CE8F30F8Cu
#define ENDED_HASH 0x8A28A59B1C51D309u

static const ct_named_number SPARE_PARAMETERS[CT_MOST_PARAMETERS] = {
    {"key 1", 0}, {"value 1", 0}, {"key 2", 0}, {"value 2", 0}, {"key 3", 0}, {"value 3", 0},
    {"key 4", 0}, {"value 4", 0}, {"key 5", 0}, {"value 5", 0}, {"key 6", 0}, {"value 6", 0},
    {"key 7", 0}, {"value 7", 0}, {"key 8", 0}, {"value 8", 0}};

const ct_effect *ct_unseen_effect(double life_ms, float speed, ct_content_name name,
                                  const ct_allocator *allocator, ct_error *error) {
    const bool is_loading = name.hash == WAITING_HASH;
    ct_element_def element = ct_element_default();
    element.life_ms = ct_constant((float)life_ms);
    element.renderer = ct_renderer_default(CT_RENDERER_NONE);
    ct_effect_def def = ct_effect_default();
    def.elements = &element;
    def.element_count = life_ms != 0;
    def.speed = speed;
    def.parameters = SPARE_PARAMETERS;
    def.parameter_count = is_loading ? CT_MOST_PARAMETERS : 0;
    ct_effect *made = (ct_effect *)ct_effect_create(&def, allocator, error);
    if (!made) return NULL;
    made->definition.hash = name.hash;
    made->definition.looks = name.looks;
    made->is_loading = is_loading;
    return made;
}

const ct_effect *ct_stand_in_effect(uint64_t tag, const ct_allocator *allocator, ct_error *error) {
    return ct_unseen_effect(CT_ENDLESS, 1, (ct_content_name){WAITING_HASH, tag}, allocator, error);
}

const ct_effect *ct_stand_in_end(const ct_allocator *allocator) {
    return ct_unseen_effect(0, 1, (ct_content_name){ENDED_HASH, 0}, allocator, NULL);
}

const ct_skill *ct_stand_in_skill(const ct_skill *skill, const ct_allocator *allocator,
                                  ct_error *error) {
    ct_skill_draft draft;
    ct_skill_draft_open(&draft, ct_skill_get_def(skill));
    bool whole = true;
    for (int i = 0; i < draft.effect_count; i++) {
        uint64_t tag = ct_hash_number(ct_definition_gameplay_hash(skill), (uint64_t)i);
        bool wanted = whole && *draft.effects[i]->path;
        draft.effects[i]->effect = wanted ? ct_stand_in_effect(tag, allocator, error) : NULL;
        if (wanted) whole = draft.effects[i]->effect != NULL;
    }
    const ct_skill *made = whole ? ct_skill_create(&draft.def, allocator, error) : NULL;
    for (int i = 0; i < draft.effect_count; i++) ct_effect_release(draft.effects[i]->effect);
    return made;
}
