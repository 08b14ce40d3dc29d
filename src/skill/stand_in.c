#include "skill/stand_in.h"

#include "base/definition.h"
#include "base/memory.h"

const ct_effect *ct_stand_in_effect(uint64_t tag, const ct_allocator *allocator, ct_error *error) {
    ct_key_point_def key = ct_key_point_default();
    ct_element_def element = ct_element_default(CT_ELEMENT_CONTAINER);
    ct_effect_def def = ct_effect_default();
    key.span_ms = CT_ENDLESS;
    element.key_points = &key;
    element.key_point_count = 1;
    element.lasts_in_fade = true;
    def.elements = &element;
    def.element_count = 1;
    const ct_effect *effect = ct_effect_create(&def, allocator, error);
    if (effect) ((ct_definition *)effect)->looks = tag;
    return effect;
}

const ct_effect *ct_stand_in_end(const ct_allocator *allocator) {
    ct_effect_def def = ct_effect_default();
    return ct_effect_create(&def, allocator, NULL);
}

const ct_skill *ct_stand_in_skill(const ct_skill *skill, const ct_allocator *allocator,
                                  ct_error *error) {
    ct_skill_def def = *ct_skill_get_def(skill);
    ct_effect_ref *effects[] = {&def.fly.effect, &def.hit.effect};
    bool whole = true;
    for (int i = 0; i < CT_COUNT_OF(effects); i++) {
        uint64_t tag = ct_hash_number(ct_definition_gameplay_hash(skill), (uint64_t)i);
        bool wanted = whole && *effects[i]->path;
        effects[i]->effect = wanted ? ct_stand_in_effect(tag, allocator, error) : NULL;
        if (wanted) whole = effects[i]->effect != NULL;
    }
    const ct_skill *made = whole ? ct_skill_create(&def, allocator, error) : NULL;
    for (int i = 0; i < CT_COUNT_OF(effects); i++) ct_effect_release(effects[i]->effect);
    return made;
}
