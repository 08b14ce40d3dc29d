/* Which actors have teleported in a step. */
#include "actor/body.h"
#include "base/jump.h"

void ct_body_note_move(ct_actors *actors, ct_body *body, ct_vec3 to) {
    ct_vec3 move = ct_vec3_sub(to, body->position);
    if (ct_vec3_dot(move, move) <= CT_SHORTEST_JUMP_M * CT_SHORTEST_JUMP_M) return;
    body->moved_m =
        (uint16_t)ct_min((float)body->moved_m + ct_vec3_length(move) + 0.5f, UINT16_MAX);
    actors->may_jump = true;
}

void ct_actors_mark_jump(ct_actors *actors, ct_actor actor) {
    ct_body *body = ct_body_find(actors, actor);
    if (body) body->jump_marked = actors->may_jump = true;
}

void ct_actors_settle_jumps(ct_actors *actors, float step_ms) {
    if (!actors->may_jump) return;
    actors->may_jump = false;
    for (int i = 0; i < ct_pool_end(&actors->bodies); i++) {
        ct_body *body = ct_pool_at(&actors->bodies, i);
        if (!body) continue;
        bool is_long = (float)body->moved_m > ct_longest_travel_m(step_ms);
        body->jump = body->jump_marked ? CT_MARKED_JUMP : is_long ? CT_LONG_MOVE : CT_NO_JUMP;
        body->moved_m = 0;
        body->jump_marked = false;
        actors->may_jump |= body->jump != CT_NO_JUMP;
    }
}

/* A mark that a handler has made since the step began counts already. */
ct_jump ct_actors_jump(const ct_actors *actors, ct_actor actor) {
    const ct_body *body = actors->may_jump ? ct_body_find(actors, actor) : NULL;
    for (; body; body = ct_body_at(actors, body->parent)) {
        if (body->jump_marked || body->jump == CT_MARKED_JUMP) return CT_MARKED_JUMP;
        if (body->parent < 0) return body->jump == CT_LONG_MOVE ? CT_LONG_MOVE : CT_NO_JUMP;
    }
    return CT_NO_JUMP;
}
