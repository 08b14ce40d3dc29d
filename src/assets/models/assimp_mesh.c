/* Assimp's meshes, weights and materials. */
#include "assets/models/assimp.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

/* Files hold linear colours; textures, and so the renderer, hold them as they are shown. */
static ct_color color_of(struct aiColor4D linear) {
    const float channels[] = {ct_pow(linear.r, 1 / 2.2f), ct_pow(linear.g, 1 / 2.2f),
                              ct_pow(linear.b, 1 / 2.2f), linear.a};
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(ct_clamp(channels[i], 0, 1) * 255 + 0.5f);
    return (ct_color){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static const char *after_last_slash(const char *path) {
    for (const char *c = path; *c; c++) {
        if (*c == '/' || *c == '\\') path = c + 1;
    }
    return path;
}

/* The index of a texture that the file holds itself, or -1. */
static int embedded_index(const struct aiScene *scene, const char *path) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool named = path[0] == '*' ? strtoul(path + 1, NULL, 10) == i
                                    : strcmp(after_last_slash(texture->mFilename.data),
                                             after_last_slash(path)) == 0;
        if (named && texture->mHeight == 0 && texture->mWidth < INT32_MAX) return (int)i;
    }
    return -1;
}

static void import_texture(ct_import *import, const struct aiMaterial *material,
                           ct_mesh_def *mesh) {
    struct aiString stored;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &stored, NULL, NULL, NULL, NULL,
                             NULL, NULL) != aiReturn_SUCCESS) {
        return;
    }
    int index = embedded_index(import->scene, stored.data);
    if (index < 0) {
        /* FBX files keep the paths of the artist's machine. */
        const char *path = ct_import_text(import, &stored), *bare = after_last_slash(path);
        const char *paths[] = {bare, path, ct_draft_text(import->draft, "textures/%s", bare), NULL};
        ct_draft_texture(import->draft, import->source, paths, mesh);
        return;
    }
    const struct aiTexture *texture = import->scene->mTextures[index];
    if (!import->images[index]) {
        import->images[index] =
            ct_draft_grow(import->draft, texture->pcData, (int)texture->mWidth, 0, 1);
    }
    mesh->image = import->images[index];
    mesh->image_size = texture->mWidth;
    mesh->texture = ct_draft_text(import->draft, "%s#%d", import->source->asset.name, index);
}

static void import_material(ct_import *import, const struct aiMaterial *material,
                            ct_mesh_def *mesh) {
    struct aiColor4D diffuse = {1, 1, 1, 1}, emissive = {0, 0, 0, 0};
    import_texture(import, material, mesh);
    /* In FBX a texture replaces the colour; only glTF's base colour multiplies it. */
    if (aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &diffuse) != aiReturn_SUCCESS &&
        !mesh->texture) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    }
    if (aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE) == 0) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &emissive);
    }
    mesh->color = color_of(diffuse);
    mesh->emissive = color_of(emissive);
    int two_sided = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    mesh->two_sided = two_sided != 0;
    struct aiString mode = {0};
    aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &mode);
    if (strcmp(mode.data, "BLEND") == 0 || strcmp(mode.data, "MASK") == 0) {
        mesh->blend = (ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};
    }
}

/* Keeps a vertex's four greatest weights. */
static void add_weight(ct_mesh_vertex *vertex, int bone, float weight) {
    int least = 0;
    for (int i = 1; i < 4; i++) {
        if (vertex->weights[i] < vertex->weights[least]) least = i;
    }
    if (!(weight > vertex->weights[least])) return;
    vertex->weights[least] = weight;
    vertex->bones[least] = (uint8_t)bone;
}

/* Bone 0 is the mesh's own node, which holds whatever no other bone does. */
static void import_weights(ct_import *import, const struct aiMesh *from,
                           const ct_transform *to_mesh, ct_mesh_def *mesh, ct_bone_def *bones,
                           ct_mesh_vertex *vertices) {
    for (unsigned b = 0; b < from->mNumBones; b++) {
        const struct aiBone *bone = from->mBones[b];
        const ct_import_node *node = ct_import_find(import, &bone->mName);
        bool used = false;
        for (unsigned w = 0; node && w < bone->mNumWeights; w++) {
            struct aiVertexWeight weight = bone->mWeights[w];
            if (weight.mVertexId >= from->mNumVertices || !(weight.mWeight > 0)) continue;
            add_weight(&vertices[weight.mVertexId], mesh->bone_count, weight.mWeight);
            used = true;
        }
        if (!used) continue;
        ct_transform offset = ct_import_matrix(&bone->mOffsetMatrix);
        bones[mesh->bone_count++] = (ct_bone_def){node->joint, ct_transform_mul(&offset, to_mesh)};
    }
    for (int v = 0; v < mesh->vertex_count; v++) {
        float *weights = vertices[v].weights;
        float sum = weights[0] + weights[1] + weights[2] + weights[3];
        if (sum == 0) weights[0] = sum = 1;
        for (int i = 0; i < 4; i++) weights[i] /= sum;
    }
}

static void import_vertices(const struct aiMesh *from, const ct_transform *rest,
                            ct_mesh_vertex *vertices) {
    for (unsigned i = 0; i < from->mNumVertices; i++) {
        ct_mesh_vertex *vertex = &vertices[i];
        vertex->position = ct_transform_point(rest, ct_import_vector(from->mVertices[i]));
        if (from->mNormals) {
            vertex->normal =
                ct_vec3_unit(ct_transform_vector(rest, ct_import_vector(from->mNormals[i])));
        }
        if (!ct_vec3_is_finite(vertex->normal)) vertex->normal = ct_vec3_of(0, 1, 0);
        if (from->mTextureCoords[0]) {
            vertex->u = from->mTextureCoords[0][i].x;
            vertex->v = 1 - from->mTextureCoords[0][i].y;
        }
        vertex->color =
            from->mColors[0] ? color_of(from->mColors[0][i]) : (ct_color){255, 255, 255, 255};
    }
}

/* Assimp leaves the alpha of colours that have none at 0. */
static void fill_missing_alpha(ct_mesh_vertex *vertices, int count) {
    for (int i = 0; i < count; i++) {
        if (vertices[i].color.a != 0) return;
    }
    for (int i = 0; i < count; i++) vertices[i].color.a = 255;
}

static int import_triangles(const struct aiMesh *from, bool reversed, uint32_t *indices) {
    int count = 0;
    for (unsigned i = 0; i < from->mNumFaces; i++) {
        const struct aiFace *face = &from->mFaces[i];
        if (face->mNumIndices != 3) continue;
        indices[count++] = face->mIndices[0];
        indices[count++] = face->mIndices[reversed ? 2 : 1];
        indices[count++] = face->mIndices[reversed ? 1 : 2];
    }
    return count;
}

/* Vertices are kept as they lie in the model at rest, as mesh emitters expect. False for a mesh
 * that shows nothing. */
static bool import_mesh(ct_import *import, const ct_import_node *node, const struct aiMesh *from,
                        ct_mesh_def *mesh) {
    ct_draft *draft = import->draft;
    ct_mesh_vertex *vertices = ct_draft_allocate(draft, (int)from->mNumVertices, sizeof *vertices);
    uint32_t *indices = ct_draft_allocate(draft, (int)from->mNumFaces, 3 * sizeof *indices);
    ct_bone_def *bones = ct_draft_allocate(draft, (int)from->mNumBones + 1, sizeof *bones);
    ct_transform to_mesh;
    if (!vertices || !indices || !bones || !from->mVertices ||
        !ct_transform_invert(&node->rest, &to_mesh)) {
        return false;
    }
    bool is_mirrored = ct_vec3_dot(to_mesh.x, ct_vec3_cross(to_mesh.y, to_mesh.z)) < 0;
    *mesh = (ct_mesh_def){.name = ct_import_text(import, &node->node->mName),
                          .vertices = vertices,
                          .vertex_count = (int)from->mNumVertices,
                          .indices = indices,
                          .index_count = import_triangles(from, !is_mirrored, indices),
                          .bones = bones,
                          .bone_count = 1};
    bones[0].joint = node->joint;
    if (node->joint >= 0) ct_transform_invert(&import->joint_rests[node->joint], &bones[0].bind);
    import_vertices(from, &node->rest, vertices);
    fill_missing_alpha(vertices, mesh->vertex_count);
    import_weights(import, from, &to_mesh, mesh, bones, vertices);
    if (from->mMaterialIndex < import->scene->mNumMaterials) {
        import_material(import, import->scene->mMaterials[from->mMaterialIndex], mesh);
    }
    return mesh->index_count > 0;
}

void ct_import_meshes(ct_import *import) {
    ct_draft *draft = import->draft;
    const ct_import_node *nodes = import->nodes.items;
    size_t count = 0;
    for (int i = 0; i < import->nodes.count; i++) count += nodes[i].node->mNumMeshes;
    if (count > CT_MAX_JOINTS) {
        ct_draft_fail(draft, import->source, CT_ERROR_LIMIT, "%zu meshes; the limit is %d", count,
                      CT_MAX_JOINTS);
    }
    ct_mesh_def *meshes = ct_draft_allocate(draft, (int)count, sizeof *meshes);
    import->images =
        ct_draft_allocate(draft, (int)import->scene->mNumTextures, sizeof *import->images);
    if (!meshes || !import->images) return;
    draft->def.meshes = meshes;
    for (int i = 0; i < import->nodes.count; i++) {
        for (unsigned m = 0; m < nodes[i].node->mNumMeshes; m++) {
            unsigned index = nodes[i].node->mMeshes[m];
            if (index >= import->scene->mNumMeshes) continue;
            ct_mesh_def *next = &meshes[draft->def.mesh_count];
            draft->def.mesh_count +=
                import_mesh(import, &nodes[i], import->scene->mMeshes[index], next);
        }
    }
}
