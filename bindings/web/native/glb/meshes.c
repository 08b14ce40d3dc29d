#include "cantrip/mesh.h"
#include "glb.h"

enum { TRIANGLES = 4, INFLUENCES = 4 };

static void *read_attribute(ct_glb *glb, json_object *attributes, const char *name, unsigned width,
                            const struct aiMesh *mesh) {
    ct_glb_numbers numbers = ct_glb_read(glb, ct_glb_member(attributes, name), width);
    if (numbers.values && numbers.count < mesh->mNumVertices) {
        ct_glb_fail(glb, "a mesh has more positions than other attributes");
    }
    return glb->fault ? NULL : numbers.values;
}

static void read_faces(ct_glb *glb, json_object *accessor, struct aiMesh *mesh) {
    ct_glb_numbers given = ct_glb_read(glb, accessor, 1);
    unsigned count = (given.values ? given.count : mesh->mNumVertices) / 3 * 3;
    unsigned *indices = ct_glb_allocate(glb, count, sizeof *indices);
    mesh->mFaces = ct_glb_allocate(glb, count / 3, sizeof *mesh->mFaces);
    for (unsigned i = 0; !glb->fault && i < count; i++) {
        float index = given.values ? given.values[i] : (float)i;
        if (index >= 0 && index < (float)mesh->mNumVertices) {
            indices[i] = (unsigned)index;
        } else {
            ct_glb_fail(glb, "a triangle names a vertex that is not there");
        }
        if (i % 3 == 0) mesh->mFaces[mesh->mNumFaces++] = (struct aiFace){3, &indices[i]};
    }
}

static void make_normals(ct_glb *glb, struct aiMesh *mesh) {
    const ct_vec3 *at = (const ct_vec3 *)mesh->mVertices;
    ct_vec3 *normals = ct_glb_allocate(glb, mesh->mNumVertices, sizeof *normals);
    for (unsigned i = 0; normals && i < mesh->mNumFaces; i++) {
        const unsigned *v = mesh->mFaces[i].mIndices;
        ct_vec3 n = ct_vec3_cross(ct_vec3_sub(at[v[1]], at[v[0]]), ct_vec3_sub(at[v[2]], at[v[0]]));
        for (int k = 0; k < 3; k++) normals[v[k]] = ct_vec3_add(normals[v[k]], n);
    }
    mesh->mNormals = (struct aiVector3D *)normals;
}

static void read_weights(ct_glb *glb, const float *joints, const float *weights, unsigned joint,
                         const struct aiMesh *mesh, struct aiBone *bone) {
    unsigned total = INFLUENCES * mesh->mNumVertices, count = 0;
    for (unsigned i = 0; i < total; i++) count += joints[i] == (float)joint;
    bone->mWeights = ct_glb_allocate(glb, count, sizeof *bone->mWeights);
    for (unsigned i = 0; bone->mWeights && i < total; i++) {
        if (joints[i] != (float)joint) continue;
        bone->mWeights[bone->mNumWeights++] = (struct aiVertexWeight){i / INFLUENCES, weights[i]};
    }
}

static void read_bones(ct_glb *glb, json_object *attributes, json_object *skin,
                       struct aiMesh *mesh) {
    static const float UNMOVED[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    json_object *nodes = ct_glb_member(skin, "joints");
    unsigned count = ct_glb_length(nodes);
    if (count >= CT_MAX_MESH_BONES) ct_glb_fail(glb, "the web build takes 255 joints in a skin");
    const float *joints = read_attribute(glb, attributes, "JOINTS_0", INFLUENCES, mesh);
    const float *weights = read_attribute(glb, attributes, "WEIGHTS_0", INFLUENCES, mesh);
    ct_glb_numbers binds = ct_glb_read(glb, ct_glb_member(skin, "inverseBindMatrices"), 16);
    struct aiBone *bones = ct_glb_allocate(glb, count, sizeof *bones);
    mesh->mBones = ct_glb_allocate(glb, count, sizeof(struct aiBone *));
    for (unsigned i = 0; !glb->fault && i < count; i++) {
        mesh->mBones[mesh->mNumBones++] = &bones[i];
        ct_glb_node_name(glb, ct_glb_at(nodes, i), &bones[i].mName);
        bones[i].mOffsetMatrix =
            ct_glb_matrix(i < binds.count ? binds.values + (size_t)16 * i : UNMOVED);
        if (joints && weights) read_weights(glb, joints, weights, i, mesh, &bones[i]);
    }
}

static void read_primitive(ct_glb *glb, json_object *from, json_object *skin, struct aiMesh *mesh) {
    json_object *attributes = ct_glb_member(from, "attributes");
    ct_glb_numbers positions = ct_glb_read(glb, ct_glb_member(attributes, "POSITION"), 3);
    mesh->mVertices = (struct aiVector3D *)positions.values;
    mesh->mNumVertices = positions.count;
    mesh->mNormals = read_attribute(glb, attributes, "NORMAL", 3, mesh);
    mesh->mColors[0] = read_attribute(glb, attributes, "COLOR_0", 4, mesh);
    struct aiVector3D *uv = read_attribute(glb, attributes, "TEXCOORD_0", 3, mesh);
    for (unsigned i = 0; uv && i < positions.count; i++) uv[i].y = 1 - uv[i].y;
    mesh->mTextureCoords[0] = uv;
    mesh->mMaterialIndex =
        ct_glb_whole(ct_glb_member(from, "material"), glb->scene.mNumMaterials - 1);
    if (ct_glb_whole(ct_glb_member(from, "mode"), TRIANGLES) == TRIANGLES) {
        read_faces(glb, ct_glb_member(from, "indices"), mesh);
    }
    if (!mesh->mNormals) make_normals(glb, mesh);
    if (skin) read_bones(glb, attributes, skin, mesh);
}

void ct_glb_read_meshes(ct_glb *glb, json_object *from, struct aiNode *node) {
    json_object *skin = ct_glb_follow(glb, "skins", ct_glb_member(from, "skin"));
    json_object *primitives =
        ct_glb_member(ct_glb_follow(glb, "meshes", ct_glb_member(from, "mesh")), "primitives");
    unsigned count = ct_glb_length(primitives);
    if (count > CT_MAX_JOINTS - glb->scene.mNumMeshes) ct_glb_fail(glb, "it has too many meshes");
    struct aiMesh *meshes = ct_glb_allocate(glb, count, sizeof *meshes);
    node->mMeshes = ct_glb_allocate(glb, count, sizeof *node->mMeshes);
    for (unsigned i = 0; !glb->fault && i < count; i++) {
        read_primitive(glb, ct_glb_at(primitives, i), skin, &meshes[i]);
        node->mMeshes[node->mNumMeshes++] = glb->scene.mNumMeshes;
        glb->scene.mMeshes[glb->scene.mNumMeshes++] = &meshes[i];
    }
}
