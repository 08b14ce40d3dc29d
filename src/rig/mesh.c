#include "base/hash.h"
#include "rig/builder.h"

enum { MOST_VERTICES = 1 << 22, MOST_INDICES = 1 << 24, MOST_IMAGE_BYTES = 1 << 28 };

static bool vertex_is_sound(const ct_mesh_vertex *vertex, int bone_count) {
    float sum = vertex->u + vertex->v;
    for (int i = 0; i < 4; i++) {
        if (vertex->bones[i] >= bone_count) return false;
        sum += vertex->weights[i];
    }
    return isfinite(sum) && ct_vec3_is_finite(vertex->position) &&
           ct_vec3_is_finite(vertex->normal);
}

static void check_geometry(ct_builder *builder, const ct_mesh_def *mesh) {
    if (mesh->bone_count == 0 || mesh->index_count % 3 != 0) {
        ct_builder_fail(builder, CT_ERROR_INVALID,
                        "mesh \"%s\" needs a bone, and three indices to a triangle", mesh->name);
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (vertex_is_sound(&mesh->vertices[i], mesh->bone_count)) continue;
        ct_builder_fail(builder, CT_ERROR_INVALID,
                        "mesh \"%s\": vertex %d is not finite, or names a bone past the last",
                        mesh->name, i);
    }
    for (int i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] < (uint32_t)mesh->vertex_count) continue;
        ct_builder_fail(builder, CT_ERROR_INVALID,
                        "mesh \"%s\": index %u is out of range for %d vertices", mesh->name,
                        (unsigned)mesh->indices[i], mesh->vertex_count);
    }
}

static void build_bones(ct_builder *builder, ct_mesh_def *mesh) {
    ct_bone_def *bones = ct_builder_list(builder, "bones in one mesh", mesh->bones,
                                         mesh->bone_count, sizeof *bones, CT_MAX_MESH_BONES);
    mesh->bones = bones;
    for (int i = 0; bones && i < mesh->bone_count; i++) {
        if (bones[i].joint < -1 || bones[i].joint >= builder->rig->def.joint_count) {
            ct_builder_fail(builder, CT_ERROR_INVALID,
                            "mesh \"%s\" is for another skeleton: it uses joint %d, and this one "
                            "has %d joints",
                            mesh->name, bones[i].joint, builder->rig->def.joint_count);
        }
        ct_builder_frame(builder, &bones[i].bind, "a bone of mesh", mesh->name);
    }
}

/* Meshes of one model often hold the same image, which is then copied once. */
static void build_image(ct_builder *builder, ct_mesh_def *meshes, const ct_mesh_def *given,
                        int index) {
    ct_mesh_def *mesh = &meshes[index];
    mesh->texture = ct_builder_path(builder, mesh->texture);
    mesh->texture_id = ct_name_of(mesh->texture);
    if (!mesh->image) return;
    for (int i = 0; i < index; i++) {
        if (given[i].image != mesh->image || given[i].image_size != mesh->image_size) continue;
        mesh->image = meshes[i].image;
        mesh->texture_id = meshes[i].texture_id;
        return;
    }
    int size = mesh->image_size < INT32_MAX ? (int)mesh->image_size : INT32_MAX;
    mesh->image = ct_builder_list(builder, "image bytes", mesh->image, size, 1, MOST_IMAGE_BYTES);
    if (mesh->image) mesh->texture_id = ct_hash_bytes(0, mesh->image, mesh->image_size) | 1;
}

static void build_mesh(ct_builder *builder, ct_mesh_def *mesh) {
    mesh->name = ct_builder_text(builder, mesh->name);
    mesh->vertices = ct_builder_list(builder, "vertices", mesh->vertices, mesh->vertex_count,
                                     sizeof *mesh->vertices, MOST_VERTICES);
    mesh->indices = ct_builder_list(builder, "indices", mesh->indices, mesh->index_count,
                                    sizeof *mesh->indices, MOST_INDICES);
    build_bones(builder, mesh);
    if (builder->result != CT_OK) return;
    check_geometry(builder, mesh);
    if (!(mesh->color.r | mesh->color.g | mesh->color.b | mesh->color.a)) {
        mesh->color = (ct_color){255, 255, 255, 255};
    }
    mesh->id =
        ct_hash_bytes(0, mesh->vertices, (size_t)mesh->vertex_count * sizeof *mesh->vertices);
    mesh->id = ct_hash_bytes(mesh->id, mesh->indices, (size_t)mesh->index_count * sizeof(uint32_t));
}

/* Gameplay sees meshes only through the bounds, so they count as the rig's looks. The names of
 * their textures do not count at all, since those tell where a file lies. */
void ct_build_meshes(ct_builder *builder) {
    ct_definition *definition = &builder->rig->definition;
    uint64_t hash = definition->hash;
    ct_rig_def *def = &builder->rig->def;
    const ct_mesh_def *given = def->meshes;
    ct_mesh_def *meshes =
        ct_builder_list(builder, "meshes", given, def->mesh_count, sizeof *meshes, CT_MAX_JOINTS);
    def->meshes = meshes;
    for (int i = 0; i < def->mesh_count && builder->result == CT_OK; i++) {
        build_image(builder, meshes, given, i);
        build_mesh(builder, &meshes[i]);
        definition->looks = ct_hash_number(definition->looks, meshes[i].id);
        definition->looks =
            ct_hash_number(definition->looks, meshes[i].image ? meshes[i].texture_id : 0);
    }
    definition->hash = hash;
}

ct_mesh_vertex ct_skin_vertex(const ct_mesh_vertex *vertex, const ct_transform *bones) {
    ct_mesh_vertex posed = *vertex;
    posed.position = posed.normal = ct_vec3_of(0, 0, 0);
    for (int i = 0; i < 4; i++) {
        float weight = vertex->weights[i];
        if (weight == 0) continue;
        const ct_transform *bone = &bones[vertex->bones[i]];
        posed.position =
            ct_vec3_add_scaled(posed.position, ct_transform_point(bone, vertex->position), weight);
        posed.normal =
            ct_vec3_add_scaled(posed.normal, ct_transform_vector(bone, vertex->normal), weight);
    }
    posed.normal = ct_vec3_unit(posed.normal);
    return posed;
}

void ct_mesh_skin(const ct_mesh_draw *draw, ct_mesh_vertex *vertices) {
    for (int i = 0; i < draw->mesh->vertex_count; i++) {
        vertices[i] = ct_skin_vertex(&draw->mesh->vertices[i], draw->bones);
    }
}
