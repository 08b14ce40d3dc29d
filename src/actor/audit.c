/* Actors from stored bytes. */
#include "base/audit.h"

#include "actor/anchor.h"
#include "actor/body.h"

#include <string.h>

bool ct_anchor_audit(const ct_anchor *anchor, ct_anchor_binding *binding) {
    *binding = (ct_anchor_binding){0};
    return ct_are_flags(&anchor->actor_axes, &anchor->search_children);
}

static int place_count(const ct_actors *actors, const ct_body *body) {
    return body->rig ? ct_body_rig(actors, body)->place_count : 0;
}

static bool audit_body(const ct_actors *actors, ct_body *body, int index) {
    const ct_rig *rig = ct_body_rig(actors, body);
    if (rig && !ct_definition_is(rig, CT_DEFINES_RIG)) return false;
    body->layout = (uint32_t)index + 1;
    body->has_chains = rig && rig->def.chain_count > 0;
    body->hidden = body->read_whole = false;
    uint64_t own_id = ct_pool_id(&actors->bodies, index) & ~CT_GAME_ID_BIT;
    return (body->id & CT_GAME_ID_BIT || body->id == own_id) && ct_is_flag(&body->chains_settled) &&
           ct_is_flag(&body->jump_marked);
}

/* `room` is how many more bodies the family may have. */
static bool audit_children(ct_actors *actors, int index, int depth, int *room) {
    const ct_body *parent = ct_body_at(actors, index);
    for (int at = parent->first_child; at >= 0; at = ct_body_at(actors, at)->next_sibling) {
        if (!ct_pool_claim(&actors->bodies, at) || depth == CT_MAX_CHILD_DEPTH || --*room < 0) {
            return false;
        }
        const ct_body *child = ct_body_at(actors, at);
        actors->child_count++;
        if (child->parent != index || child->hook >= place_count(actors, parent) ||
            child->grip >= place_count(actors, child) ||
            !audit_children(actors, at, depth + 1, room)) {
            return false;
        }
    }
    return true;
}

static bool audit_families(ct_actors *actors) {
    ct_pool *bodies = &actors->bodies;
    for (int i = 0; i < ct_pool_end(bodies); i++) {
        ct_body_at(actors, i)->layout = 0;
        if (ct_pool_has(bodies, i) && !audit_body(actors, ct_body_at(actors, i), i)) return false;
    }
    actors->last_layout = (uint32_t)ct_pool_end(bodies);
    actors->child_count = 0;
    for (int i = 0; i < ct_pool_end(bodies); i++) {
        if (!ct_pool_has(bodies, i) || ct_body_at(actors, i)->parent >= 0) continue;
        int room = CT_MAX_FAMILY - 1;
        if (!ct_pool_claim(bodies, i) || !audit_children(actors, i, 0, &room)) return false;
    }
    return ct_pool_is_all_claimed(bodies);
}

static bool audit_playback(const ct_playback *playback, const ct_rig *rig) {
    return ct_is_between(playback->held, CT_HELD_NONE, CT_HELD_MODEL) &&
           ct_is_between(playback->clip, -1, rig->def.clip_count - 1) &&
           ct_is_between(playback->fading_clip, -1, rig->def.clip_count - 1);
}

static bool audit_pose(const ct_actors *actors, ct_body *body) {
    if (!body->rig) return body->playback.fade_ms == 0;
    ct_pose pose = ct_body_pose(actors, body);
    for (int slot = 0; slot < pose.rig->layer_slot_count; slot++) {
        if (!audit_playback(&ct_pose_layer(&pose, slot)->playback, pose.rig)) return false;
    }
    return audit_playback(pose.playback, pose.rig);
}

/* A stored pose means nothing to other joints. Clips go on playing. */
static void rehouse_at_rest(ct_actors *actors, ct_body *body, ct_archive *archive) {
    body->playback.held = CT_HELD_NONE;
    body->chains_settled = false;
    ct_archive_need(archive, ct_body_claim_block(actors, body));
    if (ct_auditing(archive)) ct_archive_verdict(archive, audit_pose(actors, body), "poses");
}

/* Gives a body a new block, with what its stored one held. */
static void rehouse(ct_actors *actors, ct_body *body, const ct_array *stored, ct_archive *archive) {
    size_t header = ct_body_block_size(NULL), size = ct_body_block_size(ct_body_rig(actors, body));
    uint64_t from = body->block, end = (uint64_t)stored->count;
    ct_archive_verdict(archive, from + size <= end && (size_t)actors->state.count + size <= end,
                       "poses");
    if (!ct_auditing(archive)) return;
    ct_archive_need(archive, ct_body_claim_block(actors, body));
    if (!ct_auditing(archive)) return;
    memcpy((char *)actors->state.items + body->block + header,
           (const char *)stored->items + from + header, size - header);
    ct_archive_verdict(archive, audit_pose(actors, body), "poses");
}

static void index_game_ids(ct_actors *actors, ct_archive *archive) {
    actors->game_ids.count = actors->game_id_count = 0;
    ct_archive_need(archive, ct_game_ids_reserve(actors, actors->bodies.live));
    for (int i = 0; ct_auditing(archive) && i < ct_pool_end(&actors->bodies); i++) {
        const ct_body *body = ct_pool_at(&actors->bodies, i);
        if (!body || !(body->id & CT_GAME_ID_BIT)) continue;
        actors->game_id_count++;
        ct_archive_verdict(archive, ct_game_ids_find(actors, body->id) == i, "game ids");
    }
}

void ct_actors_audit(ct_actors *actors, ct_archive *archive) {
    for (int i = 0; archive->version < 2 && i < ct_pool_end(&actors->bodies); i++) {
        ct_body *body = ct_body_at(actors, i);
        body->moved_m = body->jump = CT_NO_JUMP;
        body->jump_marked = false;
    }
    ct_archive_verdict(archive, audit_families(actors), "actors");
    if (ct_auditing(archive)) index_game_ids(actors, archive);
    ct_array stored = actors->state;
    actors->state = CT_ARRAY_OF(char, stored.allocator);
    actors->free_blocks.count = 0;
    for (int i = 0; ct_auditing(archive) && i < ct_pool_end(&actors->bodies); i++) {
        ct_body *body = ct_pool_at(&actors->bodies, i);
        if (body && archive->other_rigs) rehouse_at_rest(actors, body, archive);
        if (body && !archive->other_rigs) rehouse(actors, body, &stored, archive);
    }
    ct_array_free(&stored);
}
