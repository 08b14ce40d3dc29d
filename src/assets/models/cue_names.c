/* Warns of the hooks and elements that a rig file's cues name, and that are not there. */
#include "cantrip/effect.h"

#include "assets/models/draft.h"

#include <string.h>

static bool is_in_file(const ct_draft *draft, const char *name) {
    return name && *name && ct_document_line(draft->load->document, name) > 0;
}

static void check_hook(const ct_draft *draft, const ct_rig *rig, const char *hook) {
    if (!is_in_file(draft, hook) || ct_rig_find(rig, hook).kind != CT_PLACE_NONE) return;
    ct_load_warn(draft->load, hook, "\"hook\" does nothing: the rig has no \"%s\"", hook);
}

static bool has_element(const ct_effect_def *effect, const char *name) {
    for (int i = 0; i < effect->element_count; i++) {
        if (strcmp(effect->elements[i].name, name) == 0) return true;
    }
    return false;
}

static void check_cues(const ct_draft *draft, const ct_rig *rig, const ct_cue_def *cues,
                       int count) {
    for (int i = 0; i < count; i++) {
        const ct_effect *effect = cues[i].effect.effect;
        check_hook(draft, rig, cues[i].hook);
        for (int f = 0; f < cues[i].feed_count; f++) {
            const ct_feed_def *feed = &cues[i].feeds[f];
            check_hook(draft, rig, feed->hook);
            if (effect && is_in_file(draft, feed->element) &&
                !has_element(ct_effect_get_def(effect), feed->element)) {
                ct_load_warn(draft->load, feed->element,
                             "\"element\" does nothing: the effect has no \"%s\"", feed->element);
            }
        }
    }
}

void ct_draft_check_cue_names(const ct_draft *draft, const ct_rig *rig) {
    if (ct_document_get_kind(draft->load->document) != CT_DOCUMENT_RIG || draft->load->alone)
        return;
    const ct_rig_def *def = &draft->def;
    for (int i = 0; i < def->action_count; i++)
        check_cues(draft, rig, def->actions[i].cues, def->actions[i].cue_count);
    check_cues(draft, rig, def->idle_effects, def->idle_effect_count);
}
