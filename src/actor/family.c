/* Making and removing actors, with the child models that hang from them. */
#include "actor/body.h"
#include "base/error.h"

static const ct_actor NO_ACTOR = {0};

static ct_actor refuse(ct_error *error, ct_result code, const char *cause) {
    ct_fail(error, code, "%s", cause);
    return NO_ACTOR;
}

/* Anchors on a body may lie in any of its descendants, so all its ancestors are told too. */
static void change_layout(ct_actors *actors, ct_body *body) {
    for (;; body = ct_body_at(actors, body->parent)) {
        ct_body_renew_layout(actors, body);
        if (body->parent < 0) return;
    }
}

/* Takes the rig, place and bounds of `def`. Returns an index, or -1. */
static int add_body(ct_actors *actors, const ct_actor_def *def, ct_error *error) {
    ct_result room = ct_pool_reserve(&actors->bodies, def->rig ? def->rig->family : 1);
    if (room == CT_ERROR_FULL) {
        ct_fail(error, room, "the world already holds its %d actors; raise capacity.actors",
                actors->bodies.limit);
        return -1;
    }
    uint32_t rig = ct_catalog_add(&actors->stage->catalog, def->rig);
    if (room != CT_OK || (def->rig && !rig) ||
        !ct_array_reserve_total(&actors->presences, actors->bodies.items.capacity)) {
        ct_fail_memory(error);
        return -1;
    }
    int index = ct_pool_add(&actors->bodies);
    ct_body *body = ct_body_at(actors, index);
    body->id = def->game_id ? def->game_id | CT_GAME_ID_BIT
                            : ct_pool_id(&actors->bodies, index) & ~CT_GAME_ID_BIT;
    body->rig = rig;
    body->parent = body->first_child = body->next_sibling = -1;
    body->has_chains = def->rig && def->rig->def.chain_count > 0;
    body->position = def->position;
    body->rotation = ct_quat_unit(def->rotation);
    body->scale = def->scale == 0 ? 1 : def->scale;
    body->bounds = def->rig && ct_box_is_zero(&def->bounds) ? ct_body_rig(actors, body)->def.bounds
                                                            : def->bounds;
    body->playback = ct_playback_at_rest();
    actors->presences.count = ct_pool_end(&actors->bodies);
    *ct_body_presence(actors, body) =
        (ct_presence){def->team, .last_position = body->position, .last_rotation = body->rotation};
    bool has_block = ct_body_claim_block(actors, body);
    if (!has_block || (def->game_id && !ct_game_ids_add(actors, body))) {
        if (has_block) ct_body_return_block(actors, body);
        ct_pool_remove(&actors->bodies, index);
        ct_fail_memory(error);
        return -1;
    }
    change_layout(actors, body);
    ct_body_posed(actors, body);
    return index;
}

static void remove_body(ct_actors *actors, ct_body *body) {
    while (body->first_child >= 0) remove_body(actors, ct_body_at(actors, body->first_child));
    if (actors->on_removal) actors->on_removal(actors->removal_user, (ct_actor){body->id});
    int index = ct_body_index(actors, body);
    if (body->parent >= 0) {
        /* For ct_actors_last_position, which has no parent to ask. */
        body->position = ct_body_frame(actors, body, CT_FRAME_ORIGIN)->origin;
        ct_body *parent = ct_body_at(actors, body->parent);
        int32_t *link = &parent->first_child;
        while (*link != index) link = &ct_body_at(actors, *link)->next_sibling;
        *link = body->next_sibling;
        change_layout(actors, parent);
        actors->child_count--;
    }
    if (body->id & CT_GAME_ID_BIT) ct_game_ids_remove(actors, body);
    body->layout = 0;
    ct_body_return_block(actors, body);
    ct_pool_remove(&actors->bodies, index);
}

/* An empty name is the model's origin. False if the rig lacks the place. */
static bool find_place(const ct_rig *rig, const char *name, bool sockets, int32_t *place) {
    ct_name wanted = ct_name_of(name);
    *place = rig && wanted ? ct_rig_lookup_any(rig, wanted, sockets) : CT_NO_PLACE;
    return !wanted || *place >= 0;
}

static ct_result hang_children(ct_actors *actors, int index, ct_error *error);

static ct_result hang(ct_actors *actors, int parent_index, const ct_child_def *def, int *index,
                      ct_error *error) {
    ct_body *parent = ct_body_at(actors, parent_index);
    int32_t hook, grip;
    if (!find_place(ct_body_rig(actors, parent), def->hook, parent->parent < 0, &hook)) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "no hook \"%s\" to hang a child on", def->hook);
    }
    if (!find_place(def->rig, def->grip, false, &grip)) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "the child has no hook \"%s\" to hang by",
                       def->grip);
    }
    ct_actor_def placed = {
        .rig = def->rig, .position = def->position, .rotation = def->rotation, .scale = def->scale};
    ct_error problem = {0};
    *index = add_body(actors, &placed, &problem);
    if (*index < 0) return ct_fail(error, problem.code, "%s", problem.cause);

    ct_body *child = ct_body_at(actors, *index);
    child->parent = parent_index;
    child->hanger = ct_name_of(def->hanger);
    child->hook = hook;
    child->grip = grip;
    int32_t *link = &ct_body_at(actors, parent_index)->first_child;
    while (*link >= 0) link = &ct_body_at(actors, *link)->next_sibling;
    *link = *index;
    actors->child_count++;
    change_layout(actors, child);
    ct_body_moved(actors, child);
    return hang_children(actors, *index, error);
}

/* On failure the body is removed, with whatever it had been given. */
static ct_result hang_children(ct_actors *actors, int index, ct_error *error) {
    const ct_rig *rig = ct_body_rig(actors, ct_body_at(actors, index));
    for (int i = 0; rig && i < rig->def.child_count; i++) {
        if (!rig->def.children[i].rig) continue;
        int child;
        ct_error problem = {0};
        ct_result result = hang(actors, index, &rig->def.children[i], &child, &problem);
        /* The rig has already warned of a child whose hook is missing. */
        if (result == CT_OK || result == CT_ERROR_NOT_FOUND) continue;
        remove_body(actors, ct_body_at(actors, index));
        return ct_fail(error, result, "%s", problem.cause);
    }
    return CT_OK;
}

ct_actor ct_actors_add(ct_actors *actors, const ct_actor_def *def, ct_error *error) {
    if (!ct_placement_is_finite(def->position, def->rotation, def->scale) ||
        !ct_vec3_is_finite(def->bounds.min) || !ct_vec3_is_finite(def->bounds.max)) {
        return refuse(error, CT_ERROR_INVALID, "an actor's place and bounds must be finite");
    }
    if (def->game_id & CT_GAME_ID_BIT) {
        return refuse(error, CT_ERROR_INVALID, "a game id must be below 2^63");
    }
    if (def->game_id && ct_game_ids_find(actors, def->game_id | CT_GAME_ID_BIT) >= 0) {
        return refuse(error, CT_ERROR_INVALID, "another actor has that game id; destroy it first");
    }
    int index = add_body(actors, def, error);
    if (index < 0 || hang_children(actors, index, error) != CT_OK) return NO_ACTOR;
    return (ct_actor){ct_body_at(actors, index)->id};
}

static bool has_room_for(const ct_actors *actors, const ct_body *parent, const ct_rig *rig) {
    int depth = 1 + (rig ? rig->child_depth : 0), size = rig ? rig->family : 1;
    for (; parent->parent >= 0; parent = ct_body_at(actors, parent->parent)) depth++;
    for (const ct_body *at = parent; at; at = ct_body_next(actors, parent, at)) size++;
    return depth <= CT_MAX_CHILD_DEPTH && size <= CT_MAX_FAMILY;
}

ct_actor ct_actors_attach(ct_actors *actors, ct_actor parent, const ct_child_def *def,
                          ct_error *error) {
    const ct_body *body = ct_body_find(actors, parent);
    if (!body) return refuse(error, CT_ERROR_NOT_FOUND, "the parent does not exist");
    if (!ct_placement_is_finite(def->position, def->rotation, def->scale)) {
        return refuse(error, CT_ERROR_INVALID, "a child's place must be finite");
    }
    if (!has_room_for(actors, body, def->rig)) {
        return refuse(error, CT_ERROR_LIMIT, "child models are nested too deep, or are too many");
    }
    int parent_index = ct_body_index(actors, body), index = 0;
    if (hang(actors, parent_index, def, &index, error) != CT_OK) return NO_ACTOR;
    const ct_body *child = ct_body_at(actors, index);
    ct_body *first = ct_body_child(actors, ct_body_at(actors, parent_index), child->hanger);
    if (child->hanger && first != child) remove_body(actors, first);
    return (ct_actor){child->id};
}

void ct_actors_on_removal(ct_actors *actors, void (*notify)(void *user, ct_actor actor),
                          void *user) {
    actors->on_removal = notify;
    actors->removal_user = user;
}

void ct_actors_remove(ct_actors *actors, ct_actor actor) {
    ct_body *body = ct_body_find(actors, actor);
    if (body) remove_body(actors, body);
}
