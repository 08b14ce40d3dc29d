#include "rig/builder.h"
#include "rig/parts.h"

#include <string.h>

static void check_parents(ct_builder *builder, int joint) {
    const ct_rig_def *def = &builder->rig->def;
    int depth = 0;
    for (int at = def->joints[joint].parent; at >= 0; at = def->joints[at].parent) {
        if (++depth > def->joint_count) {
            ct_builder_fail(builder, CT_ERROR_INVALID,
                            "joint \"%s\" is its own ancestor: the parents form a cycle",
                            def->joints[at].name);
            return;
        }
    }
    if (depth > CT_MAX_JOINT_DEPTH) {
        ct_builder_fail(builder, CT_ERROR_LIMIT, "joint \"%s\" has %d ancestors; the limit is %d",
                        def->joints[joint].name, depth, CT_MAX_JOINT_DEPTH);
    }
}

static void build_joints(ct_builder *builder, ct_joint_def *joints) {
    ct_rig *rig = builder->rig;
    int count = rig->def.joint_count;
    for (int i = 0; i < count; i++) {
        ct_joint_def *joint = &joints[i];
        joint->name = ct_builder_text(builder, joint->name);
        if (joint->parent < -1 || joint->parent >= count) {
            ct_builder_fail(builder, CT_ERROR_INVALID,
                            "joint \"%s\" has parent %d, but there are only %d joints", joint->name,
                            joint->parent, count);
        }
        ct_builder_frame(builder, &joint->rest, "joint", joint->name);
        CT_BUILDER_HASH(builder, joint->parent);
        CT_BUILDER_HASH(builder, joint->flipped);
        if (joint->no_particles)
            rig->definition.looks = ct_hash_number(rig->definition.looks, (uint64_t)i);
        rig->names[i] = ct_name_of(joint->name);
        rig->rest[i] = ct_parts_of(&joint->rest);
    }
    for (int i = 0; i < count && builder->result == CT_OK; i++) {
        check_parents(builder, i);
        int parent = joints[i].parent;
        rig->joints[i] = (ct_joint_info){.parent = parent,
                                         .link = -1,
                                         .in_segments = parent >= 0 && !joints[i].no_particles &&
                                                        strcmp(joints[parent].name, "000") != 0};
    }
    for (int i = 0; i < count && builder->result == CT_OK; i++) {
        ct_transform *rest = &rig->rest_in_model[i];
        *rest = joints[i].rest;
        for (int at = joints[i].parent; at >= 0; at = joints[at].parent)
            *rest = ct_transform_mul(&joints[at].rest, rest);
        rig->joints[i].is_scaled = !ct_has_scale(rest, 1);
        if (joints[i].parent >= 0) rig->joints[joints[i].parent].has_children = true;
    }
}

static void build_hooks(ct_builder *builder, ct_rig_hook_def *hooks) {
    ct_rig *rig = builder->rig;
    for (int i = 0; i < rig->def.hook_count; i++) {
        ct_rig_hook_def *hook = &hooks[i];
        hook->name = ct_builder_text(builder, hook->name);
        if (hook->joint < -1 || hook->joint >= rig->def.joint_count) {
            ct_builder_fail(builder, CT_ERROR_INVALID,
                            "hook \"%s\" is on joint %d, but there are only %d joints", hook->name,
                            hook->joint, rig->def.joint_count);
        }
        ct_builder_frame(builder, &hook->frame, "hook", hook->name);
        CT_BUILDER_HASH(builder, hook->joint);
        rig->names[rig->def.joint_count + i] = ct_name_of(hook->name);
        rig->fixtures[i] = (ct_fixture){hook->joint, hook->frame};
    }
}

static int socket_joint(ct_builder *builder, const ct_socket_def *socket) {
    const ct_rig *rig = builder->rig;
    if (!*socket->joint) return CT_NO_PLACE;
    int joint = ct_rig_find_joint(rig, socket->joint);
    if (joint >= 0) return joint;

    for (int i = 0; i < rig->def.socket_count; i++) {
        if (!ct_names_equal(rig->def.sockets[i].name, socket->joint)) continue;
        ct_builder_warn(builder,
                        "socket \"%s\" cannot be resolved: \"%s\" is a socket, and a socket "
                        "cannot be attached to another socket",
                        socket->name, socket->joint);
        return CT_BROKEN_PLACE;
    }
    if (builder->warning_count < CT_MOST_RIG_WARNINGS) {
        ct_builder_warn(builder, "socket \"%s\" cannot be resolved: %s", socket->name,
                        ct_builder_no_joint(builder, socket->joint).cause);
    }
    return CT_BROKEN_PLACE;
}

static void warn_if_unreachable(ct_builder *builder, int place) {
    const ct_rig *rig = builder->rig;
    int first = 0;
    while (rig->names[first] != rig->names[place]) first++;
    const char *name = ct_rig_place_name(rig, place);
    ct_place_kind kind = ct_rig_place(rig, first).kind;
    if (first == place) {
        if (!rig->def.hooks_only) return;
        ct_builder_warn(builder, "anchors cannot find socket \"%s\": the rig is hooks_only", name);
    } else if (kind == CT_PLACE_SOCKET) {
        ct_builder_warn(builder, "socket \"%s\" is a duplicate: only the first is ever tried",
                        name);
    } else {
        ct_builder_warn(builder, "socket \"%s\" is hidden by the %s \"%s\"", name,
                        kind == CT_PLACE_JOINT ? "joint" : "hook", ct_rig_place_name(rig, first));
    }
}

static void bind_sockets(ct_builder *builder) {
    ct_rig *rig = builder->rig;
    for (int i = 0; i < rig->def.socket_count; i++) {
        ct_socket_def *socket = (ct_socket_def *)&rig->def.sockets[i];
        int place = ct_rig_first_socket(rig) + i;
        socket->rotation = ct_quat_unit(socket->rotation);
        rig->names[place] = ct_name_of(socket->name);
        rig->fixtures[rig->def.hook_count + i] = (ct_fixture){
            socket_joint(builder, socket), ct_transform_of(socket->position, socket->rotation, 1)};
        warn_if_unreachable(builder, place);
    }
}

static void build_scales(ct_builder *builder) {
    ct_rig_def *def = &builder->rig->def;
    if (!isfinite(def->sink)) ct_builder_fail(builder, CT_ERROR_INVALID, "sink is not finite");
    CT_BUILDER_HASH(builder, def->sink);
    if (def->proportions) {
        def->proportions = ct_builder_list(builder, "proportions", def->proportions,
                                           def->joint_count, sizeof(ct_vec3), CT_MAX_JOINTS);
    }
    for (int i = 0; def->proportions && i < def->joint_count; i++) {
        if (!ct_vec3_is_finite(def->proportions[i]))
            ct_builder_fail(builder, CT_ERROR_INVALID, "the proportions are not finite");
        CT_BUILDER_HASH(builder, def->proportions[i]);
    }
    if (!def->scales) return;
    ct_joint_scale *scales = ct_builder_list(builder, "scales", def->scales, def->joint_count,
                                             sizeof *scales, CT_MAX_JOINTS);
    def->scales = scales;
    for (int i = 0; scales && i < def->joint_count; i++) {
        if (!ct_vec3_is_finite(scales[i].reach) || !ct_vec3_is_finite(scales[i].size) ||
            !ct_transform_is_finite(&scales[i].shape)) {
            ct_builder_fail(builder, CT_ERROR_INVALID, "the scale of joint \"%s\" is not finite",
                            def->joints[i].name);
        }
        CT_BUILDER_HASH(builder, scales[i]);
    }
}

ct_error ct_builder_no_joint(const ct_builder *builder, const char *name) {
    const ct_rig_def *def = &builder->rig->def;
    ct_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < def->joint_count; i++) {
        ct_suggestion_offer(&suggestion, def->joints[i].name);
    }
    ct_error problem = {0};
    if (suggestion.nearest) {
        ct_fail(&problem, CT_ERROR_NOT_FOUND, "no joint \"%s\"; nearest is \"%s\"", name,
                suggestion.nearest);
    } else {
        ct_fail(&problem, CT_ERROR_NOT_FOUND, "no joint \"%s\"; the rig has none", name);
    }
    return problem;
}

void ct_build_skeleton(ct_builder *builder) {
    ct_rig *rig = builder->rig;
    ct_rig_def *def = &rig->def;
    ct_joint_def *joints = ct_builder_list(builder, "joints", def->joints, def->joint_count,
                                           sizeof *joints, CT_MAX_JOINTS);
    ct_rig_hook_def *hooks = ct_builder_list(builder, "hooks", def->hooks, def->hook_count,
                                             sizeof *hooks, CT_MAX_JOINTS);
    if (builder->result != CT_OK) return;
    def->joints = joints;
    def->hooks = hooks;
    rig->place_count = def->joint_count + def->hook_count + def->socket_count;
    rig->names = ct_builder_allocate(builder, rig->place_count, sizeof *rig->names);
    rig->fixtures =
        ct_builder_allocate(builder, def->hook_count + def->socket_count, sizeof *rig->fixtures);
    rig->joints = ct_builder_allocate(builder, def->joint_count, sizeof *rig->joints);
    rig->rest = ct_builder_allocate(builder, def->joint_count, sizeof *rig->rest);
    rig->rest_in_model = ct_builder_allocate(builder, def->joint_count, sizeof(ct_transform));
    if (builder->result != CT_OK) return;
    build_joints(builder, joints);
    build_hooks(builder, hooks);
    bind_sockets(builder);
    build_scales(builder);
}
