#include "actor/anchor.h"
#include "actor/body.h"
#include "base/mirror.h"
#include "world/call.h"
#include "world/world.h"

#include <string.h>

ct_actor ct_do_actor_try_create(ct_world *world, const ct_actor_def *def, ct_error *error) {
    ct_actor_def own = def ? *def : (ct_actor_def){0};
    own.position = ct_mirror(&world->stage, own.position);
    own.rotation = ct_mirror_rotation(&world->stage, own.rotation);
    own.bounds = ct_mirror_box(&world->stage, own.bounds);
    return ct_actors_add(world->actors, &own, error);
}

ct_actor ct_actor_create(ct_world *world, const ct_actor_def *def) {
    return ct_actor_try_create(world, def, NULL);
}

void ct_do_actor_destroy(ct_world *world, ct_actor actor) {
    ct_actors_remove(world->actors, actor);
}

bool ct_actor_exists(const ct_world *world, ct_actor actor) {
    return ct_actors_exists(world->actors, actor);
}

ct_actor ct_actor_from_game_id(uint64_t game_id) {
    return (ct_actor){game_id == 0 || game_id & CT_GAME_ID_BIT ? 0 : game_id | CT_GAME_ID_BIT};
}

uint64_t ct_actor_game_id(ct_actor actor) {
    return actor.id & CT_GAME_ID_BIT ? actor.id & ~CT_GAME_ID_BIT : 0;
}

void ct_do_actor_move(ct_world *world, ct_actor actor, ct_vec3 position, ct_quat rotation) {
    ct_actors_move(world->actors, actor, ct_mirror(&world->stage, position),
                   ct_mirror_rotation(&world->stage, rotation));
}

void ct_do_actor_mark_teleport(ct_world *world, ct_actor actor) {
    ct_actors_mark_jump(world->actors, actor);
}

void ct_do_actor_set_scale(ct_world *world, ct_actor actor, float scale) {
    ct_body *body = ct_body_find(world->actors, actor);
    if (!body || !isfinite(scale)) return;
    body->scale = scale;
    ct_body_moved(world->actors, body);
}

void ct_do_actor_set_bounds(ct_world *world, ct_actor actor, ct_box bounds) {
    ct_body *body = ct_body_find(world->actors, actor);
    if (!body || !ct_vec3_is_finite(bounds.min) || !ct_vec3_is_finite(bounds.max)) return;
    const ct_rig *rig = ct_body_rig(world->actors, body);
    body->bounds =
        rig && ct_box_is_zero(&bounds) ? rig->def.bounds : ct_mirror_box(&world->stage, bounds);
    ct_body_moved(world->actors, body);
}

/* Tests the exponents as integers, which compilers turn into vector code. */
static bool all_finite(const ct_transform *joints, int count) {
    enum { WORDS = sizeof(ct_transform) / sizeof(uint32_t) };
    uint32_t carries[WORDS] = {0}, any = 0;
    for (int i = 0; i < count; i++) {
        uint32_t words[WORDS];
        memcpy(words, &joints[i], sizeof words);
        for (int w = 0; w < WORDS; w++) carries[w] |= (words[w] & 0x7F800000) + 0x00800000;
    }
    for (int w = 0; w < WORDS; w++) any |= carries[w];
    return !(any >> 31);
}

static ct_result check_pose(const ct_world *world, const ct_body *body, const ct_transform *joints,
                            int count) {
    if (!body) return CT_ERROR_NOT_FOUND;
    const ct_rig *rig = ct_body_rig(world->actors, body);
    return rig && joints && count == rig->def.joint_count ? CT_OK : CT_ERROR_INVALID;
}

ct_result ct_do_actor_hold_pose(ct_world *world, ct_actor actor, bool in_model_space,
                                const ct_transform *joints, int count) {
    ct_body *body = ct_body_find(world->actors, actor);
    ct_result result = check_pose(world, body, joints, count);
    if (result != CT_OK) return result;
    if (!all_finite(joints, count)) return CT_ERROR_INVALID;
    ct_pose pose = ct_body_pose(world->actors, body);
    memcpy(pose.held, joints, (size_t)count * sizeof *joints);
    for (int i = 0; world->stage.def.right_handed && i < count; i++) {
        pose.held[i] = ct_mirror_transform(&world->stage, &joints[i]);
    }
    body->playback = ct_playback_at_rest();
    body->playback.held = in_model_space ? CT_HELD_MODEL : CT_HELD_LOCAL;
    ct_body_posed(world->actors, body);
    return CT_OK;
}

/* The count must be known to be right before the joints are recorded or queued. */
static ct_result set_pose(ct_world *world, ct_actor actor, bool in_model_space,
                          const ct_transform *joints, int count) {
    ct_result result = check_pose(world, ct_body_find(world->actors, actor), joints, count);
    return result == CT_OK ? ct_actor_hold_pose(world, actor, in_model_space, joints, count)
                           : result;
}

ct_result ct_actor_set_pose(ct_world *world, ct_actor actor, const ct_transform *joints,
                            int count) {
    return set_pose(world, actor, false, joints, count);
}

ct_result ct_actor_set_model_pose(ct_world *world, ct_actor actor, const ct_transform *joints,
                                  int count) {
    return set_pose(world, actor, true, joints, count);
}

ct_result ct_do_actor_drive(ct_world *world, ct_actor actor, const char *joint, ct_vec3 position,
                            ct_quat rotation, float weight) {
    if (!ct_placement_is_finite(position, rotation, weight)) return CT_ERROR_INVALID;
    ct_body *body = ct_body_find(world->actors, actor);
    const ct_rig *rig = body ? ct_body_rig(world->actors, body) : NULL;
    int index = ct_rig_find_joint(rig, joint);
    for (int i = 0; rig && i < rig->def.driver_count; i++) {
        if (rig->drivers[i].joint != index) continue;
        ct_body_pose(world->actors, body).drives[i] =
            (ct_drive){ct_mirror(&world->stage, position),
                       ct_quat_unit(ct_mirror_rotation(&world->stage, rotation)), weight};
        ct_body_posed(world->actors, body);
        return CT_OK;
    }
    return CT_ERROR_NOT_FOUND;
}

ct_actor ct_do_actor_attach(ct_world *world, ct_actor parent, const ct_child_def *def,
                            ct_error *error) {
    ct_child_def own = def ? *def : (ct_child_def){0};
    own.position = ct_mirror(&world->stage, own.position);
    own.rotation = ct_mirror_rotation(&world->stage, own.rotation);
    return ct_actors_attach(world->actors, parent, &own, error);
}

ct_actor ct_actor_child(const ct_world *world, ct_actor actor, const char *hanger) {
    const ct_body *body = ct_body_find(world->actors, actor);
    if (body) body = ct_body_child(world->actors, body, ct_name_of(hanger));
    return (ct_actor){body ? body->id : 0};
}

ct_actor ct_actor_parent(const ct_world *world, ct_actor actor) {
    const ct_body *body = ct_body_find(world->actors, actor);
    return (ct_actor){body && body->parent >= 0 ? ct_body_at(world->actors, body->parent)->id : 0};
}

int ct_world_actors(const ct_world *world, ct_actor *actors, int capacity) {
    const ct_pool *bodies = &world->actors->bodies;
    for (int i = 0, count = 0; i < ct_pool_end(bodies) && count < capacity; i++) {
        const ct_body *body = ct_pool_at(bodies, i);
        if (body) actors[count++] = (ct_actor){body->id};
    }
    return bodies->live;
}

const ct_rig *ct_actor_rig(const ct_world *world, ct_actor actor) {
    const ct_body *body = ct_body_find(world->actors, actor);
    return body ? ct_catalog_get(&world->stage.catalog, body->rig) : NULL;
}

bool ct_actor_get_transform(ct_world *world, ct_actor actor, ct_transform *transform) {
    if (!ct_actors_transform(world->actors, actor, transform)) return false;
    *transform = ct_mirror_transform(&world->stage, transform);
    return true;
}

bool ct_actor_get_bounds(ct_world *world, ct_actor actor, ct_box *bounds) {
    if (!ct_actors_bounds(world->actors, actor, bounds)) return false;
    *bounds = ct_mirror_box(&world->stage, *bounds);
    return true;
}

bool ct_actor_get_place(ct_world *world, ct_actor actor, ct_place place, ct_transform *transform) {
    ct_body *body = ct_body_find(world->actors, actor);
    const ct_rig *rig = body ? ct_body_rig(world->actors, body) : NULL;
    int number = rig ? ct_rig_place_number(rig, place) : CT_NO_PLACE;
    if (number < 0 || (place.kind == CT_PLACE_SOCKET && body->parent >= 0)) return false;
    *transform = ct_mirror_transform(
        &world->stage, ct_body_frame(world->actors, body, CT_FRAME_FIRST_PLACE + number));
    return true;
}

static ct_anchor_def own_anchor(const ct_world *world, const ct_anchor_def *anchor) {
    ct_anchor_def own = anchor ? *anchor : (ct_anchor_def){0};
    own.offset = ct_mirror(&world->stage, own.offset);
    return own;
}

bool ct_actor_get_anchor(ct_world *world, ct_actor actor, const ct_anchor_def *anchor,
                         ct_transform *transform) {
    ct_anchor_def def = own_anchor(world, anchor);
    ct_anchor own = ct_anchor_of(&def);
    ct_anchor_binding binding = {0};
    if (!ct_anchor_frame(world->actors, actor, &own, &binding, transform)) return false;
    *transform = ct_mirror_transform(&world->stage, transform);
    return true;
}

ct_anchor_report ct_actor_explain_anchor(ct_world *world, ct_actor actor,
                                         const ct_anchor_def *anchor) {
    ct_anchor_def def = own_anchor(world, anchor);
    ct_anchor_report report = ct_anchor_explain(world->actors, actor, &def);
    report.position = ct_mirror(&world->stage, report.position);
    return report;
}
