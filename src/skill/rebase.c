/* Shots that fly in a space of their own.
 *
 * At 100 km a float moves in steps of 8 mm, more than a slow shot goes in a frame, so a shot that
 * starts far away counts from its source. A shift of the world's origin moves only the origin of
 * each shot's space, and so needs to know nothing of a motion's state. */
#include "skill/cruise.h"

/* Nearer than this, a step is rounded by under 0.04 mm. */
#define FAR_M 1024.0f

void ct_shot_rebase_if_far(ct_casts *casts, int index, ct_vec3 source) {
    if (ct_max(ct_max(fabsf(source.x), fabsf(source.y)), fabsf(source.z)) < FAR_M ||
        !ct_array_extend(&casts->spaces, (size_t)index + 1)) {
        return;
    }
    ct_shot_record *shot = ct_shot_at(casts, index);
    ct_shot_space *space = ct_array_renew(&casts->spaces, index);
    /* A game's motion may look up its own terrain, so it has only the remainder to help it. */
    if (ct_skill_at(casts, shot->skill)->played.motion.type != CT_MOTION_CUSTOM)
        space->origin = source;
    shot->flags |= CT_SHOT_REBASED;
}

bool ct_casts_reserve_shift(ct_casts *casts) {
    return ct_array_extend(&casts->spaces, (size_t)ct_pool_end(&casts->shots));
}

static void shift_shot(ct_casts *casts, int index, ct_vec3 by) {
    ct_shot_record *shot = ct_shot_at(casts, index);
    if (shot->state != CT_SHOT_FLYING) {
        shot->position = ct_vec3_add(shot->position, by);
        return;
    }
    ct_shot_space *space = ct_array_at(&casts->spaces, index);
    if (!(shot->flags & CT_SHOT_REBASED)) *space = (ct_shot_space){.position = shot->position};
    shot->flags |= CT_SHOT_REBASED;
    space->origin = ct_vec3_add(space->origin, by);
    shot->position = ct_vec3_add(space->position, space->origin);
    ct_detail_at(casts, index)->aim = ct_vec3_add(ct_detail_at(casts, index)->aim, by);
}

void ct_casts_shift(ct_casts *casts, ct_vec3 by) {
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        if (ct_pool_has(&casts->shots, i)) shift_shot(casts, i, by);
    }
    for (int i = 0; i < ct_pool_end(&casts->targets); i++) {
        ct_target_record *target = ct_pool_at(&casts->targets, i);
        if (target) target->position = ct_vec3_add(target->position, by);
    }
    for (int i = 0; i < ct_pool_end(&casts->marks.pool); i++) {
        ct_mark *mark = ct_pool_at(&casts->marks.pool, i);
        if (mark) mark->position = ct_vec3_add(mark->position, by);
    }
    casts->joinable.current = false; /* its keys hold origins */
    ct_free_shift(casts->free, by);
}
