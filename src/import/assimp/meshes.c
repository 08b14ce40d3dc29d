/* Assimp's meshes, weights and materials. */
#include "import/assimp/assimp.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

static ct_color color_of(struct aiColor4D linear) {
    return ct_import_color((const float[]){linear.r, linear.g, linear.b, linear.a});
}

static ct_vec3 vector_of(struct aiVector3D v) {
    return ct_import_vector(v.x, v.y, v.z);
}

/* The index of a texture that the file holds itself, or -1. */
static int embedded_index(const struct aiScene *scene, const char *path) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool named = path[0] == '*' ? strtoul(path + 1, NULL, 10) == i
                                    : strcmp(ct_assimp_file_name(texture->mFilename.data),
                                             ct_assimp_file_name(path)) == 0;
        if (named && texture->mHeight == 0 && texture->mWidth < INT32_MAX) return (int)i;
    }
    return -1;
}

/* `images` are the copies of the embedded textures, each made when first used. */
static void read_texture(ct_assimp *assimp, const struct aiMaterial *from, const void **images,
                         ct_imported_material *material) {
    struct aiString stored;
    if (aiGetMaterialTexture(from, aiTextureType_DIFFUSE, 0, &stored, NULL, NULL, NULL, NULL, NULL,
                             NULL) != aiReturn_SUCCESS) {
        return;
    }
    int index = embedded_index(assimp->scene, stored.data);
    if (index < 0) {
        material->texture = ct_import_text(assimp->import, stored.data);
        return;
    }
    const struct aiTexture *texture = assimp->scene->mTextures[index];
    if (!images[index])
        images[index] = ct_import_copy(assimp->import, texture->pcData, texture->mWidth);
    material->image = images[index];
    material->image_size = texture->mWidth;
    material->image_number = index;
}

static ct_imported_material read_material(ct_assimp *assimp, const struct aiMaterial *from,
                                          const void **images) {
    ct_imported_material material = {0};
    struct aiColor4D diffuse = {1, 1, 1, 1}, emissive = {0, 0, 0, 0};
    read_texture(assimp, from, images, &material);
    /* A texture replaces the diffuse colour; only a base colour multiplies it. */
    if (aiGetMaterialColor(from, AI_MATKEY_BASE_COLOR, &diffuse) != aiReturn_SUCCESS &&
        !material.texture && !material.image) {
        aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    }
    if (aiGetMaterialTextureCount(from, aiTextureType_EMISSIVE) == 0)
        aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &emissive);
    material.color = color_of(diffuse);
    material.emissive = color_of(emissive);
    int two_sided = 0;
    aiGetMaterialIntegerArray(from, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material.two_sided = two_sided != 0;
    return material;
}

static void read_vertices(const struct aiMesh *from, ct_imported_vertex *vertices) {
    bool has_alpha = false;
    for (unsigned i = 0; i < from->mNumVertices; i++) {
        ct_imported_vertex *vertex = &vertices[i];
        vertex->position = vector_of(from->mVertices[i]);
        if (from->mNormals) vertex->normal = vector_of(from->mNormals[i]);
        if (from->mTextureCoords[0]) {
            vertex->u = from->mTextureCoords[0][i].x;
            vertex->v = 1 - from->mTextureCoords[0][i].y;
        }
        vertex->color =
            from->mColors[0] ? color_of(from->mColors[0][i]) : (ct_color){255, 255, 255, 255};
        has_alpha |= vertex->color.a != 0;
    }
    /* Assimp leaves the alpha of colours that have none at 0. */
    for (unsigned i = 0; !has_alpha && i < from->mNumVertices; i++) vertices[i].color.a = 255;
}

static void read_triangles(const struct aiMesh *from, ct_imported_geometry *geometry) {
    for (unsigned i = 0; i < from->mNumFaces; i++) {
        const unsigned *corners = from->mFaces[i].mIndices, count = from->mNumVertices;
        if (from->mFaces[i].mNumIndices != 3) continue;
        if (corners[0] >= count || corners[1] >= count || corners[2] >= count) continue;
        for (int c = 0; c < 3; c++) geometry->indices[geometry->index_count++] = corners[c];
    }
}

static void read_bones(const ct_assimp *assimp, const struct aiMesh *from, ct_imported_bone *bones,
                       ct_imported_vertex *vertices) {
    for (unsigned b = 0; b < from->mNumBones; b++) {
        const struct aiBone *bone = from->mBones[b];
        bones[b] = (ct_imported_bone){ct_assimp_find(assimp, &bone->mName),
                                      ct_assimp_matrix(&bone->mOffsetMatrix)};
        for (unsigned w = 0; bones[b].node >= 0 && w < bone->mNumWeights; w++) {
            struct aiVertexWeight weight = bone->mWeights[w];
            if (weight.mVertexId < from->mNumVertices)
                ct_import_weigh(&vertices[weight.mVertexId], b, weight.mWeight);
        }
    }
}

static ct_imported_mesh read_mesh(ct_assimp *assimp, const struct aiMesh *from,
                                  const void **images) {
    ct_model_import *import = assimp->import;
    ct_imported_geometry *geometry = ct_import_allocate(import, 1, sizeof *geometry);
    ct_imported_vertex *vertices = ct_import_allocate(import, from->mNumVertices, sizeof *vertices);
    uint32_t *indices = ct_import_allocate(import, from->mNumFaces, 3 * sizeof *indices);
    ct_imported_bone *bones = ct_import_allocate(import, from->mNumBones, sizeof *bones);
    ct_imported_mesh mesh = {geometry, .bones = bones};
    if (!geometry || !vertices || !indices || !bones || !from->mVertices) return mesh;
    *geometry = (ct_imported_geometry){vertices, (int)from->mNumVertices, indices, 0};
    mesh.bone_count = (int)from->mNumBones;
    read_vertices(from, vertices);
    read_triangles(from, geometry);
    read_bones(assimp, from, bones, vertices);
    if (from->mMaterialIndex < assimp->scene->mNumMaterials)
        mesh.material =
            read_material(assimp, assimp->scene->mMaterials[from->mMaterialIndex], images);
    return mesh;
}

void ct_assimp_read_meshes(ct_assimp *assimp) {
    ct_model_import *import = assimp->import;
    const struct aiScene *scene = assimp->scene;
    const void **images = ct_import_allocate(import, scene->mNumTextures, sizeof *images);
    ct_imported_mesh *read = ct_import_allocate(import, scene->mNumMeshes, sizeof *read);
    size_t total = 0;
    for (int i = 0; images && read && i < import->model.node_count; i++) {
        const struct aiNode *from = assimp->sources[i].shown;
        ct_imported_node *node = &import->model.nodes[i];
        if (!from || from->mNumMeshes == 0) continue;
        if (!ct_import_admit_meshes(import, total += from->mNumMeshes)) return;
        ct_imported_mesh *meshes = ct_import_allocate(import, from->mNumMeshes, sizeof *meshes);
        node->meshes = meshes;
        for (unsigned m = 0; meshes && m < from->mNumMeshes; m++) {
            unsigned index = from->mMeshes[m];
            if (index >= scene->mNumMeshes) continue;
            if (!read[index].geometry)
                read[index] = read_mesh(assimp, scene->mMeshes[index], images);
            meshes[node->mesh_count++] = read[index];
        }
    }
}
