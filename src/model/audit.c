/* Actions in progress, from stored bytes. */
#include "base/audit.h"

#include "model/performer.h"

static bool is_cue(const ct_rig *rig, int action, int index) {
    if (!ct_definition_is(rig, CT_DEFINES_RIG) || action < -1 || action >= rig->def.action_count) {
        return false;
    }
    int count = action < 0 ? rig->def.idle_effect_count : rig->def.actions[action].cue_count;
    return index >= 0 && index < count;
}

static bool audit_cues(ct_models *models, int index) {
    const ct_performer *performer = ct_performer_at(models, index);
    for (int at = performer->first_cue; at >= 0;) {
        if (!ct_pool_claim(&models->cues, at)) return false;
        ct_running_cue *running = ct_pool_at(&models->cues, at);
        const ct_rig *rig = ct_catalog_get(&models->stage->catalog, running->rig);
        if (running->performer != index || running->actor.id != performer->actor.id ||
            !is_cue(rig, running->action, running->index) || running->swung < 0 ||
            !ct_anchor_audit(&running->anchor, &running->binding)) {
            return false;
        }
        at = running->next;
    }
    return true;
}

/* NULL if the performer's body has gone, or has no rig. */
static const ct_rig *rig_of(const ct_models *models, const ct_performer *performer) {
    const ct_pool *bodies = &models->actors->bodies;
    const ct_body *body = ct_pool_at(bodies, performer->body);
    bool current = body && performer->generation == ct_pool_generation(bodies, performer->body);
    return current ? ct_body_rig(models->actors, body) : NULL;
}

static bool audit_director(const ct_models *models, const ct_performer *performer) {
    int parent = ct_body_at(models->actors, performer->body)->parent;
    if (parent < 0 || parent >= models->performers.count) return false;
    int at = parent;
    while (at >= 0 && at != performer->director) at = ct_performer_at(models, at)->next_extra;
    return at >= 0 && performer->director_number >= 0 &&
           is_cue(rig_of(models, ct_performer_at(models, at)), performer->director_number,
                  performer->director_cue);
}

static bool audit_performer(const ct_models *models, ct_performer *performer) {
    if (!ct_are_flags(&performer->part_started, &performer->hidden) ||
        performer->layer >= CT_MAX_LAYERS) {
        return false;
    }
    uint32_t generation = ct_pool_generation(&models->actors->bodies, performer->body);
    if (performer->generation != generation) {
        /* Its body is gone, and no later one may be taken for it. */
        performer->generation = generation - 1;
        performer->director = -1;
        return true;
    }
    const ct_rig *rig = rig_of(models, performer);
    if (!rig) {
        return performer->number == CT_NO_NUMBER && performer->next_extra < 0 &&
               performer->director < 0;
    }
    if (performer->actor.id != ct_body_at(models->actors, performer->body)->id ||
        (performer->director >= 0 && !audit_director(models, performer))) {
        return false;
    }
    if (performer->number == CT_NO_NUMBER) return true;
    int last = rig->def.action_count + rig->def.clip_count - 1;
    if (!ct_is_between(performer->number, 0, last)) return false;
    bool is_action = performer->number < rig->def.action_count;
    int parts = is_action ? rig->def.actions[performer->number].part_count : 1;
    return ct_is_between(performer->next, CT_NO_NUMBER, last) &&
           ct_is_between(performer->part, 0, parts);
}

static bool audit_list(ct_models *models, int body) {
    const ct_performer *first = ct_performer_at(models, body);
    for (int at = body; at >= 0;) {
        const ct_performer *performer = ct_performer_at(models, at);
        if (performer->body != body || performer->generation != first->generation ||
            !audit_cues(models, at)) {
            return false;
        }
        at = performer->next_extra;
        if (at >= 0 && !ct_pool_claim(&models->extras, at - CT_FIRST_EXTRA)) return false;
    }
    return true;
}

/* Every list is checked before any performer, since a child's director is on another list. */
bool ct_performers_audit(ct_models *models) {
    if (models->performers.count > ct_pool_end(&models->actors->bodies)) return false;
    for (int body = 0; body < models->performers.count; body++) {
        if (!audit_list(models, body)) return false;
    }
    for (int body = 0; body < models->performers.count; body++) {
        for (int at = body; at >= 0; at = ct_performer_at(models, at)->next_extra) {
            if (!audit_performer(models, ct_performer_at(models, at))) return false;
        }
    }
    return ct_pool_is_all_claimed(&models->extras) && ct_pool_is_all_claimed(&models->cues);
}
