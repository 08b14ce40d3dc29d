#include "fields/effect_meaning.h"

#include "fields/tables.h"

#include <string.h>

const ct_element_def *ct_element_named(const ct_effect_def *effect, const char *name) {
    for (int i = 0; *name && i < effect->element_count; i++) {
        if (strcmp(effect->elements[i].name, name) == 0) return &effect->elements[i];
    }
    return NULL;
}

bool ct_element_is_dummy(const ct_effect_def *effect, const ct_element_def *element) {
    if (element->is_dummy) return true;
    if (effect->angelica_version || !*element->name || !ct_element_is(element, CAN_BE_DUMMIES))
        return false;
    for (int i = 0; i < effect->element_count; i++) {
        const ct_element_def *user = &effect->elements[i];
        if (*user->dummy && strcmp(user->dummy, element->name) == 0 && !user->is_dummy &&
            ct_element_is(user, EMITTERS)) {
            return ct_element_named(effect, element->name) == element;
        }
    }
    return false;
}

const ct_element_def *ct_element_dummy(const ct_effect_def *effect, const ct_element_def *element) {
    if (!ct_element_is(element, EMITTERS) || element->is_dummy) return NULL;
    const ct_element_def *dummy = ct_element_named(effect, element->dummy);
    return dummy && ct_element_is_dummy(effect, dummy) ? dummy : NULL;
}

bool ct_element_is_tiled(const ct_effect_def *effect, const ct_element_def *element) {
    bool scrolls = element->scroll_u != 0 || element->scroll_v != 0;
    return element->tiled || (scrolls && !effect->angelica_version && element->sheet_rows <= 1 &&
                              element->sheet_columns <= 1 && !ct_element_is(element, NO_SHEET));
}

bool ct_emitter_is_along_motion(const ct_effect_def *effect, const ct_element_def *element) {
    const ct_emitter_def *emitter = &element->emitter;
    return emitter->along_motion || (emitter->stretch_ms > 0 && !effect->angelica_version &&
                                     !ct_element_dummy(effect, element));
}

bool ct_emitter_is_in_space(const ct_effect_def *effect, const ct_element_def *element) {
    return element->emitter.in_space ||
           (!effect->angelica_version &&
            (ct_emitter_is_along_motion(effect, element) || ct_element_dummy(effect, element)));
}

void ct_effect_spell_out(const ct_effect_def *effect, ct_element_def *elements) {
    for (ct_element_def *at = elements; at < elements + effect->element_count; at++) {
        at->is_dummy = ct_element_is_dummy(effect, at);
        at->tiled = ct_element_is_tiled(effect, at);
        if (!ct_element_is(at, EMITTERS)) continue;
        at->emitter.along_motion = ct_emitter_is_along_motion(effect, at);
        at->emitter.in_space = ct_emitter_is_in_space(effect, at);
    }
}
