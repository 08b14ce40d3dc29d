#include "effect/sim/anchors.h"

#include "effect/sim/frame.h"

static float nearest_anchor(float x) {
    return roundf(x / CT_ANCHOR_REACH_M) * CT_ANCHOR_REACH_M + 0.0f;
}

/* False if it is to stay where it is. */
static bool find_anchor(const ct_particles *pool, int index, ct_vec3 *anchor) {
    const ct_vec3 parent = ct_parent_origin(pool, index);
    if (!ct_is_beyond_anchor(ct_vec3_sub(parent, ct_group_at(pool, index)->anchor))) return false;
    *anchor =
        (ct_vec3){nearest_anchor(parent.x), nearest_anchor(parent.y), nearest_anchor(parent.z)};
    return ct_vec3_is_finite(*anchor);
}

static void move_group(ct_particles *pool, int index) {
    ct_group *group = ct_group_at(pool, index);
    ct_vec3 anchor;
    if (!find_anchor(pool, index, &anchor)) return;
    group->origin = ct_vec3_add(group->origin, ct_vec3_sub(group->anchor, anchor));
    group->anchor = anchor;
}

static void move_by(ct_slot slot, ct_attribute attribute, ct_vec3 by) {
    if (ct_layout_has(slot.layout, attribute))
        ct_slot_set_vec3(slot, attribute, ct_vec3_add(ct_slot_vec3(slot, attribute), by));
}

static bool is_about_to_spawn(const ct_group *group) {
    return group->phase == CT_SPAWNING && group->pace.step_s >= 0 && group->count > 0;
}

static void move_particles(ct_particles *pool, int first_group) {
    int index = CT_NO_INDEX;
    bool moves = false;
    ct_vec3 anchor = {0};
    for (int place = 0; place < pool->counts.used; place++) {
        const ct_slot slot = ct_particles_slot(pool, place);
        if (!ct_slot_is_taken(slot)) continue;
        if (ct_slot_index(slot, CT_GROUP) != index) {
            index = ct_slot_index(slot, CT_GROUP);
            moves = index >= first_group && is_about_to_spawn(ct_group_at(pool, index)) &&
                    find_anchor(pool, index, &anchor);
        }
        if (!moves) continue;
        const ct_vec3 by = ct_vec3_sub(ct_group_at(pool, index)->anchor, anchor);
        move_by(slot, CT_POSITION, by);
        move_by(slot, CT_CENTER, by);
        move_by(slot, CT_BIRTH_ORIGIN, by);
    }
}

/* Finding one group's particles takes a pass over the pool, so that pass serves the later groups
 * too. */
void ct_group_move_anchor(ct_particles *pool, int index) {
    ct_vec3 anchor;
    if (ct_group_at(pool, index)->count > 0 && find_anchor(pool, index, &anchor)) {
        move_particles(pool, index);
        for (int i = index + 1; i < pool->groups.count; i++) {
            if (is_about_to_spawn(ct_group_at(pool, i))) move_group(pool, i);
        }
    }
    move_group(pool, index);
}
