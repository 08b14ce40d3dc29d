#include "actor/body.h"

#include "base/hash.h"

static ct_body *root_of(const ct_actors *actors, ct_actor actor) {
    ct_body *body = ct_body_find(actors, actor);
    while (body && body->parent >= 0) body = ct_body_at(actors, body->parent);
    return body;
}

ct_actor ct_actors_root(const ct_actors *actors, ct_actor actor) {
    const ct_body *root = root_of(actors, actor);
    return root ? (ct_actor){root->id} : actor;
}

void ct_actors_set_team(ct_actors *actors, ct_actor actor, int team) {
    const ct_body *body = ct_body_find(actors, actor);
    if (body) ct_body_presence(actors, body)->team = team;
}

int ct_actors_team(const ct_actors *actors, ct_actor actor) {
    const ct_body *root = root_of(actors, actor);
    return root ? ct_body_presence(actors, root)->team : 0;
}

void ct_actors_set_hittable(ct_actors *actors, ct_actor actor, bool hittable) {
    const ct_body *body = ct_body_find(actors, actor);
    if (body) ct_body_presence(actors, body)->unhittable = !hittable;
}

/* Along the longest side of the box, and as thick as the next longest. */
static ct_capsule capsule_in(ct_box box) {
    const ct_vec3 middle = ct_vec3_mix(box.min, box.max, 0.5f);
    const float x = fabsf(box.max.x - middle.x), y = fabsf(box.max.y - middle.y),
                z = fabsf(box.max.z - middle.z);
    const float radius = ct_max(ct_min(x, y), ct_min(ct_max(x, y), z));
    const ct_vec3 half = {ct_max(x - radius, 0), ct_max(y - radius, 0), ct_max(z - radius, 0)};
    return (ct_capsule){ct_vec3_sub(middle, half), ct_vec3_add(middle, half), radius};
}

static ct_vec3 on_joint(const ct_actors *actors, ct_body *body, int joint, ct_vec3 offset) {
    return ct_transform_point(ct_body_frame(actors, body, CT_FRAME_FIRST_PLACE + joint), offset);
}

int ct_body_colliders(const ct_actors *actors, ct_body *body, ct_capsule *colliders) {
    if (body->parent >= 0 || ct_body_presence(actors, body)->unhittable) return 0;
    const ct_rig *rig = ct_body_rig(actors, body);
    const float scale = fabsf(body->scale);
    if (!rig || rig->def.hitbox_count == 0) {
        const ct_transform *model = ct_body_frame(actors, body, CT_FRAME_ORIGIN);
        const ct_capsule own = capsule_in(body->bounds);
        colliders[0] = (ct_capsule){ct_transform_point(model, own.start),
                                    ct_transform_point(model, own.end), own.radius * scale};
        return 1;
    }
    for (int i = 0; i < rig->def.hitbox_count; i++) {
        const ct_collider_def *def = &rig->def.hitboxes[i].shape;
        const ct_bound_collider bound = rig->hitboxes[i];
        const ct_vec3 start = on_joint(actors, body, bound.joint, def->offset);
        const ct_vec3 end =
            bound.end_joint < 0 ? start : on_joint(actors, body, bound.end_joint, def->end_offset);
        colliders[i] = (ct_capsule){start, end, def->radius * scale};
    }
    return rig->def.hitbox_count;
}

int ct_actors_colliders(ct_actors *actors, ct_actor actor, ct_capsule colliders[CT_MAX_COLLIDERS]) {
    ct_body *body = ct_body_find(actors, actor);
    return body ? ct_body_colliders(actors, body, colliders) : 0;
}

void ct_actors_note_places(ct_actors *actors, ct_time step) {
    for (int i = 0; i < ct_pool_end(&actors->bodies); i++) {
        const ct_body *body = ct_body_at(actors, i);
        if (step == 0 && body->jump != CT_MARKED_JUMP) continue;
        ct_presence *presence = ct_body_presence(actors, body);
        presence->last_position = body->position;
        presence->last_rotation = body->rotation;
    }
}

void ct_actors_archive_presences(ct_actors *actors, ct_archive *archive) {
    if (ct_archive_is_from(archive, 2)) ct_archive_array(archive, &actors->presences);
    if (!ct_auditing(archive)) return;
    const int end = ct_pool_end(&actors->bodies);
    if (archive->version >= 2) {
        ct_archive_verdict(archive, actors->presences.count == end, "actors");
        return;
    }
    ct_archive_need(archive, ct_array_extend(&actors->presences, (size_t)end));
    if (ct_auditing(archive)) ct_actors_note_places(actors, 1);
}

uint64_t ct_actors_hash_last_places(const ct_actors *actors, uint64_t hash) {
    for (int i = 0; i < ct_pool_end(&actors->bodies); i++) {
        const ct_body *body = ct_pool_at(&actors->bodies, i);
        if (body) hash = ct_hash_bytes(hash, ct_body_presence(actors, body), sizeof(ct_presence));
    }
    return hash;
}
