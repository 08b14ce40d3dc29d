/* Several actions on one body: which of them show, and stopping them. */
#include "model/performer.h"

static int next_of(const ct_models *models, int index) {
    return ct_performer_at(models, index)->next_extra;
}

int ct_layers_seat(ct_models *models, int body, int layer, int rank) {
    int last = body;
    for (int at = body; at >= 0; last = at, at = next_of(models, at)) {
        const ct_performer *performer = ct_performer_at(models, at);
        if (performer->layer == layer && performer->rank == rank) return at;
    }
    int index = ct_pool_add(&models->extras);
    if (index < 0) return -1;
    index += CT_FIRST_EXTRA;
    ct_performer *first = ct_performer_at(models, body);
    *ct_performer_at(models, index) =
        (ct_performer){.actor = first->actor,
                       .random = ct_random_seed(first->actor.id, ct_random_bits(&first->random)),
                       .number = CT_NO_NUMBER,
                       .rank = rank,
                       .layer = (uint8_t)layer,
                       .first_cue = -1,
                       .generation = first->generation,
                       .body = body,
                       .next_extra = -1,
                       .director = -1};
    ct_performer_at(models, last)->next_extra = index;
    return index;
}

bool ct_layers_outrank(const ct_models *models, const ct_performer *performer) {
    for (int at = performer->body; at >= 0; at = next_of(models, at)) {
        const ct_performer *other = ct_performer_at(models, at);
        if (ct_performer_is_busy(other) && other->layer == performer->layer &&
            other->rank > performer->rank) {
            return true;
        }
    }
    return false;
}

/* A layer that is over holds its pose until a lower one plays, or the game gives a pose. `busy` has
 * a bit for each layer in progress. */
static void give_joints_back(ct_actors *actors, ct_body *body, unsigned busy) {
    bool posed_by_game = body->playback.clip < 0 && body->playback.held != CT_HELD_NONE;
    ct_pose pose = ct_body_pose(actors, body);
    for (int layer = 1; layer < CT_MAX_LAYERS; layer++) {
        int slot = pose.rig->layer_slots[layer];
        if (slot < 0 || busy >> layer & 1 || ct_pose_layer(&pose, slot)->playback.clip < 0)
            continue;
        if (!(busy & ((1u << layer) - 1)) && !posed_by_game) continue;
        ct_pose_layer(&pose, slot)->playback = ct_playback_at_rest();
        ct_body_posed(actors, body);
    }
}

void ct_layers_settle(ct_models *models, int body) {
    if (next_of(models, body) < 0) return;
    unsigned busy = 0;
    for (int at = body; at >= 0; at = next_of(models, at)) {
        const ct_performer *performer = ct_performer_at(models, at);
        if (!ct_performer_is_busy(performer)) continue;
        busy |= 1u << performer->layer;
        bool hidden = ct_layers_outrank(models, performer);
        if (hidden != performer->hidden) ct_performer_hide(models, at, hidden);
    }
    give_joints_back(models->actors, ct_body_at(models->actors, body), busy);
}

static void advance_fades(ct_actors *actors, ct_body *body, float step_ms) {
    ct_pose pose = ct_body_pose(actors, body);
    for (int slot = 0; slot < pose.rig->layer_slot_count; slot++) {
        pose.playback = &ct_pose_layer(&pose, slot)->playback;
        if (pose.playback->fade_ms == 0) continue;
        ct_pose_advance_fade(&pose, step_ms);
        ct_body_posed(actors, body);
    }
}

void ct_layers_step(ct_models *models, int body, double step_ms) {
    for (int at = next_of(models, body); step_ms > 0 && at >= 0; at = next_of(models, at)) {
        const ct_performer *performer = ct_performer_at(models, at);
        /* An action that has just followed another is not given the step a second time. */
        if (performer->number != CT_NO_NUMBER && performer->began != models->stage->now) {
            ct_performer_advance(models, at, step_ms);
        }
    }
    ct_layers_settle(models, body);
    advance_fades(models->actors, ct_body_at(models->actors, body), (float)step_ms);
}

void ct_models_stop_layer(ct_models *models, ct_actor actor, int layer) {
    ct_body *body = ct_body_find(models->actors, actor);
    if (!body || !ct_performer_of(models, body)) return;
    int first = ct_body_index(models->actors, body);
    for (int at = first; at >= 0; at = next_of(models, at)) {
        if (layer == CT_ALL_LAYERS || ct_performer_at(models, at)->layer == layer) {
            ct_performer_stop(models, at);
        }
    }
    if (layer == CT_ALL_LAYERS) ct_changes_reset_tint(models, first);
    if (layer <= 0) body->playback.speed = 0;
    ct_layers_settle(models, first);
}

void ct_models_stop(ct_models *models, ct_actor actor) {
    ct_models_stop_layer(models, actor, CT_ALL_LAYERS);
}

const char *ct_models_playing(const ct_models *models, ct_actor actor) {
    const ct_body *body = ct_body_find(models->actors, actor);
    int first = body ? ct_body_index(models->actors, body) : models->performers.count;
    if (first >= models->performers.count ||
        ct_performer_at(models, first)->generation !=
            ct_pool_generation(&models->actors->bodies, first)) {
        return NULL;
    }
    for (int at = first; at >= 0; at = next_of(models, at)) {
        const ct_performer *performer = ct_performer_at(models, at);
        if (!ct_performer_is_busy(performer) || performer->layer > 0 || performer->hidden) continue;
        const ct_rig_def *rig = &ct_body_rig(models->actors, body)->def;
        int clip = performer->number - rig->action_count;
        return clip < 0 ? rig->actions[performer->number].name : rig->clips[clip].name;
    }
    return NULL;
}
