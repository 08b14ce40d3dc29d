#include "rig/builder.h"

/* The joint of that name, for a `user` that takes nothing else; 0 after an error. */
static int joint_for(ct_builder *builder, const char *user, const char *name) {
    const ct_rig *rig = builder->rig;
    int joint = ct_rig_find_joint(rig, name);
    if (joint >= 0) return joint;
    int place = ct_rig_lookup_any(rig, ct_name_of(name), true);
    if (place == CT_NO_PLACE) {
        ct_builder_fail(builder, CT_ERROR_NOT_FOUND, "%s: %s", user,
                        ct_builder_no_joint(builder, name).cause);
    } else {
        bool is_hook = ct_rig_place(rig, place).kind == CT_PLACE_HOOK;
        ct_builder_fail(builder, CT_ERROR_INVALID, "\"%s\" is a %s, and a %s takes joints only",
                        name, is_hook ? "hook" : "socket", user);
    }
    return 0;
}

static void bind_driver(ct_builder *builder, ct_driver_def *def, ct_bound_driver *bound) {
    def->rotation = ct_quat_unit(def->rotation);
    if (def->weight == 0) def->weight = 1;
    bound->joint = joint_for(builder, "driver", def->joint);
    bound->source = *def->source ? joint_for(builder, "driver", def->source) : -1;
    builder->rig->joints[bound->joint].driven = true;
}

static void bind_snap(ct_builder *builder, const ct_snap_def *def, ct_bound_snap *bound) {
    ct_rig *rig = builder->rig;
    bound->joint = joint_for(builder, "snap's \"joint\"", def->joint);
    bound->target = ct_rig_lookup_bone(rig, ct_name_of(def->target), true);
    bound->clip = *def->clip ? ct_rig_find_clip(rig, def->clip) : -1;
    rig->joints[bound->joint].snapped = true;
    if (*def->clip && bound->clip < 0) {
        ct_builder_fail(builder, CT_ERROR_NOT_FOUND, "the snap of \"%s\": no clip \"%s\"",
                        def->joint, def->clip);
    }
    if (bound->target < 0) {
        ct_builder_warn(builder, "the snap of \"%s\" does nothing: \"%s\" is %s", def->joint,
                        def->target,
                        bound->target == CT_BROKEN_PLACE ? "a socket that cannot be resolved"
                                                         : "neither a joint nor a socket");
    }
}

static ct_bound_collider bind_collider(ct_builder *builder, const char *user,
                                       const ct_collider_def *def) {
    int joint = joint_for(builder, user, def->joint);
    return (ct_bound_collider){joint,
                               *def->end_joint ? joint_for(builder, user, def->end_joint) : -1};
}

static void bind_colliders(ct_builder *builder, const ct_chain_def *def, ct_bound_chain *bound) {
    ct_bound_collider *colliders =
        ct_builder_allocate(builder, def->collider_count, sizeof *colliders);
    bound->colliders = colliders;
    for (int i = 0; colliders && i < def->collider_count; i++) {
        colliders[i] = bind_collider(builder, "collider", &def->colliders[i]);
    }
}

static void bind_chain(ct_builder *builder, const ct_chain_def *def, ct_bound_chain *bound) {
    ct_rig *rig = builder->rig;
    int root = joint_for(builder, "chain", def->root);
    int tip = joint_for(builder, "chain", def->tip);
    if (builder->result != CT_OK) return;
    int count = 1, at = tip;
    for (; at >= 0 && at != root; at = rig->joints[at].parent) count++;
    if (at < 0 || count < 2) {
        ct_builder_fail(builder, CT_ERROR_INVALID, "chain tip \"%s\" is not below its root \"%s\"",
                        def->tip, def->root);
    }
    int *joints = ct_builder_allocate(builder, count, sizeof *joints);
    if (!joints) return;
    *bound = (ct_bound_chain){.joints = joints, .first_link = rig->link_count, .link_count = count};
    rig->link_count += count;
    joints[count - 1] = tip;
    for (int i = count - 2; i >= 0; i--) {
        joints[i] = rig->joints[joints[i + 1]].parent;
        if (rig->joints[joints[i]].link >= 0) {
            ct_builder_fail(builder, CT_ERROR_INVALID, "joint \"%s\" is in two chains",
                            rig->def.joints[joints[i]].name);
        }
        rig->joints[joints[i]].link = bound->first_link + i;
    }
    bind_colliders(builder, def, bound);
}

void ct_build_modifiers(ct_builder *builder) {
    ct_rig *rig = builder->rig;
    const ct_rig_def *def = &rig->def;
    rig->drivers = ct_builder_allocate(builder, def->driver_count, sizeof *rig->drivers);
    rig->snaps = ct_builder_allocate(builder, def->snap_count, sizeof *rig->snaps);
    rig->chains = ct_builder_allocate(builder, def->chain_count, sizeof *rig->chains);
    for (int i = 0; i < def->driver_count && builder->result == CT_OK; i++) {
        bind_driver(builder, (ct_driver_def *)&def->drivers[i], &rig->drivers[i]);
    }
    for (int i = 0; i < def->snap_count && builder->result == CT_OK; i++) {
        bind_snap(builder, &def->snaps[i], &rig->snaps[i]);
    }
    for (int i = 0; i < def->chain_count && builder->result == CT_OK; i++) {
        bind_chain(builder, &def->chains[i], &rig->chains[i]);
    }
    rig->hitboxes = ct_builder_allocate(builder, def->hitbox_count, sizeof *rig->hitboxes);
    for (int i = 0; i < def->hitbox_count && builder->result == CT_OK; i++) {
        rig->hitboxes[i] = bind_collider(builder, "hitbox", &def->hitboxes[i].shape);
    }
}
