#include "import/angelica/fields/effect_meaning.h"

#include "import/angelica/fields/tables.h"

#include <string.h>

const ct_gfx_element *ct_gfx_element_named(const ct_gfx_effect *effect, const char *name) {
    for (int i = 0; *name && i < effect->element_count; i++) {
        if (strcmp(effect->elements[i].name, name) == 0) return &effect->elements[i];
    }
    return NULL;
}

bool ct_gfx_element_is_dummy(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    if (element->is_dummy) return true;
    if (effect->angelica_version || !*element->name || !ct_gfx_element_is(element, CAN_BE_DUMMIES))
        return false;
    for (int i = 0; i < effect->element_count; i++) {
        const ct_gfx_element *user = &effect->elements[i];
        if (*user->dummy && strcmp(user->dummy, element->name) == 0 && !user->is_dummy &&
            ct_gfx_element_is(user, EMITTERS)) {
            return ct_gfx_element_named(effect, element->name) == element;
        }
    }
    return false;
}

const ct_gfx_element *ct_gfx_element_dummy(const ct_gfx_effect *effect,
                                           const ct_gfx_element *element) {
    if (!ct_gfx_element_is(element, EMITTERS) || element->is_dummy) return NULL;
    const ct_gfx_element *dummy = ct_gfx_element_named(effect, element->dummy);
    return dummy && ct_gfx_element_is_dummy(effect, dummy) ? dummy : NULL;
}

bool ct_gfx_element_is_tiled(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    bool scrolls = element->scroll_u != 0 || element->scroll_v != 0;
    return element->tiled || (scrolls && !effect->angelica_version && element->sheet_rows <= 1 &&
                              element->sheet_columns <= 1 && !ct_gfx_element_is(element, NO_SHEET));
}

bool ct_gfx_emitter_is_along_motion(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    const ct_gfx_emitter *emitter = &element->emitter;
    return emitter->along_motion || (emitter->stretch_ms > 0 && !effect->angelica_version &&
                                     !ct_gfx_element_dummy(effect, element));
}

bool ct_gfx_emitter_is_in_space(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    return element->emitter.in_space ||
           (!effect->angelica_version && (ct_gfx_emitter_is_along_motion(effect, element) ||
                                          ct_gfx_element_dummy(effect, element)));
}

void ct_gfx_effect_spell_out(const ct_gfx_effect *effect, ct_gfx_element *elements) {
    for (ct_gfx_element *at = elements; at < elements + effect->element_count; at++) {
        at->is_dummy = ct_gfx_element_is_dummy(effect, at);
        at->tiled = ct_gfx_element_is_tiled(effect, at);
        if (!ct_gfx_element_is(at, EMITTERS)) continue;
        at->emitter.along_motion = ct_gfx_emitter_is_along_motion(effect, at);
        at->emitter.in_space = ct_gfx_emitter_is_in_space(effect, at);
    }
}
