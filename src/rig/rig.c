#include "base/memory.h"
#include "fields/rig_records.h"
#include "rig/builder.h"
#include "rig/still.h"

#include <string.h>

static void check_child(ct_builder *builder, const ct_child_def *child) {
    const ct_rig *rig = builder->rig;
    if (*child->hook && ct_rig_lookup_any(rig, ct_name_of(child->hook), true) < 0) {
        ct_builder_warn(builder, "child \"%s\" is left out: there is no hook \"%s\" to hang it on",
                        child->hanger, child->hook);
    }
    if (!child->rig) return;
    if (*child->grip && ct_rig_lookup_any(child->rig, ct_name_of(child->grip), false) < 0) {
        ct_builder_warn(builder, "child \"%s\" is left out: it has no hook \"%s\" to hang by",
                        child->hanger, child->grip);
    }
    if (child->rig->def.socket_count > 0) {
        ct_builder_warn(builder,
                        "the sockets of child \"%s\" are ignored, as only a character's are read; "
                        "make them hooks",
                        child->hanger);
    }
}

static void build_children(ct_builder *builder) {
    ct_rig *rig = builder->rig;
    rig->family = 1;
    for (int i = 0; i < rig->def.child_count; i++) {
        const ct_rig *child = rig->def.children[i].rig;
        check_child(builder, &rig->def.children[i]);
        ct_builder_link(builder, child);
        if (!child) continue;
        rig->family += child->family;
        if (child->child_depth >= rig->child_depth) rig->child_depth = child->child_depth + 1;
    }
    if (rig->family > CT_MAX_FAMILY || rig->child_depth > CT_MAX_CHILD_DEPTH) {
        ct_builder_fail(builder, CT_ERROR_LIMIT,
                        "%d child models, nested %d deep; the limits are %d and %d",
                        rig->family - 1, rig->child_depth, CT_MAX_FAMILY - 1, CT_MAX_CHILD_DEPTH);
    }
}

static void include_point(ct_box *box, ct_vec3 p) {
    box->min =
        ct_vec3_of(ct_min(box->min.x, p.x), ct_min(box->min.y, p.y), ct_min(box->min.z, p.z));
    box->max =
        ct_vec3_of(ct_max(box->max.x, p.x), ct_max(box->max.y, p.y), ct_max(box->max.z, p.z));
}

static ct_box bounds_of(const ct_pose *pose) {
    const ct_rig *rig = pose->rig;
    const ct_transform model = ct_transform_identity();
    ct_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < rig->def.mesh_count; i++) {
        const ct_mesh_def *mesh = &rig->def.meshes[i];
        ct_transform bones[CT_MAX_MESH_BONES];
        ct_pose_bones(pose, mesh, &model, bones);
        for (int v = 0; v < mesh->vertex_count; v++) {
            include_point(&box, ct_skin_vertex(&mesh->vertices[v], bones).position);
        }
    }
    if (box.min.x <= box.max.x) return box;
    include_point(&box, model.origin);
    for (int place = 0; place < ct_rig_first_socket(rig); place++) {
        include_point(&box, ct_pose_place(pose, place, &model, true).origin);
    }
    return box;
}

static void build_bounds(ct_builder *builder) {
    ct_rig *rig = builder->rig;
    ct_box *bounds = &rig->def.bounds;
    if (ct_box_is_zero(bounds)) {
        ct_array scratch = CT_ARRAY_OF(char, &rig->definition.arena.allocator);
        ct_pose pose;
        if (ct_still_pose(rig, -1, 0, &scratch, &pose)) {
            *bounds = bounds_of(&pose);
        } else {
            builder->result = ct_fail_memory(builder->error);
        }
        ct_array_free(&scratch);
    }
    if (!ct_vec3_is_finite(bounds->min) || !ct_vec3_is_finite(bounds->max)) {
        ct_builder_fail(builder, CT_ERROR_INVALID, "the rest pose is too large to be finite");
    }
    CT_BUILDER_HASH(builder, *bounds);
}

const ct_rig *ct_rig_create(const ct_rig_def *def, const ct_allocator *allocator, ct_error *error) {
    static void (*const steps[])(ct_builder *) = {
        ct_build_skeleton, ct_build_clips, ct_build_modifiers, ct_build_meshes,
        ct_build_actions,  build_children, build_bounds,       ct_build_mirrored};
    if (!def) {
        ct_fail(error, CT_ERROR_INVALID, "a rig needs a definition");
        return NULL;
    }
    ct_rig *rig = ct_definition_create(CT_DEFINES_RIG, sizeof *rig, allocator);
    if (!rig) {
        ct_fail_memory(error);
        return NULL;
    }
    ct_builder builder = {.rig = rig, .error = error};
    rig->def = *def;
    builder.result = ct_record_adopt(&ct_rig_record, def, &rig->def, &rig->definition, error);
    rig->def.name = ct_builder_path(&builder, def->name);
    for (int i = 0; i < CT_COUNT_OF(steps) && builder.result == CT_OK; i++) steps[i](&builder);
    if (builder.result == CT_OK) return rig;
    ct_definition_release(rig);
    return NULL;
}

bool ct_rig_had_its_joints(const ct_rig *rig, uint64_t hash) {
    for (int i = 0; i < CT_MISREADINGS; i++) {
        const ct_rig *misread = (const ct_rig *)rig->definition.misreadings[i];
        if (!misread || misread->definition.hash != hash) continue;
        return misread->def.joint_count == rig->def.joint_count &&
               misread->place_count == rig->place_count && misread->link_count == rig->link_count &&
               misread->resizes == rig->resizes &&
               memcmp(misread->names, rig->names, (size_t)rig->place_count * sizeof *rig->names) ==
                   0;
    }
    return rig->definition.hash == hash;
}

void ct_rig_retain(const ct_rig *rig) {
    ct_definition_retain(rig);
}

void ct_rig_release(const ct_rig *rig) {
    ct_definition_release(rig);
}

const ct_rig_def *ct_rig_get_def(const ct_rig *rig) {
    return rig ? &rig->def : NULL;
}

const char *ct_rig_warning(const ct_rig *rig, int index) {
    const ct_rig_note *note = rig && index >= 0 ? rig->warnings : NULL;
    for (; note && index > 0; index--) note = note->next;
    return note ? note->text : NULL;
}
