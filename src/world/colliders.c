#include "actor/body.h"
#include "base/capsule.h"
#include "base/mirror.h"
#include "world/call.h"
#include "world/world.h"

static ct_capsule mirrored(const ct_world *world, ct_capsule capsule) {
    return (ct_capsule){ct_mirror(&world->stage, capsule.start),
                        ct_mirror(&world->stage, capsule.end), capsule.radius};
}

void ct_do_actor_set_team(ct_world *world, ct_actor actor, int team) {
    ct_actors_set_team(world->actors, actor, team);
}

int ct_actor_team(const ct_world *world, ct_actor actor) {
    return ct_actors_team(world->actors, actor);
}

void ct_do_actor_set_hittable(ct_world *world, ct_actor actor, bool hittable) {
    ct_actors_set_hittable(world->actors, actor, hittable);
}

int ct_actor_colliders(ct_world *world, ct_actor actor, ct_capsule *colliders, int capacity) {
    ct_capsule own[CT_MAX_COLLIDERS];
    const int count = ct_actors_colliders(world->actors, actor, own);
    for (int i = 0; i < count && i < capacity; i++) colliders[i] = mirrored(world, own[i]);
    return count;
}

const char *ct_actor_part_name(const ct_world *world, ct_actor actor, int part) {
    const ct_rig *rig = ct_actor_rig(world, actor);
    return rig && part >= 1 && part <= rig->def.hitbox_count ? rig->def.hitboxes[part - 1].name
                                                             : "";
}

float ct_actor_clearance(ct_world *world, ct_actor actor, ct_capsule capsule) {
    ct_capsule own[CT_MAX_COLLIDERS];
    const int count = ct_actors_colliders(world->actors, actor, own);
    float least = INFINITY;
    capsule = mirrored(world, capsule);
    for (int i = 0; i < count; i++) least = ct_min(ct_capsule_gap(&capsule, &own[i]), least);
    return least;
}
