/* Images and materials, and Assimp's calls that ask about them. */
#include "glb.h"

#include <stdio.h>
#include <string.h>

static void read_images(ct_glb *glb) {
    json_object *images = ct_glb_member(glb->root, "images");
    unsigned count = ct_glb_length(images);
    struct aiTexture *textures = ct_glb_allocate(glb, count, sizeof *textures);
    glb->scene.mTextures = ct_glb_allocate(glb, count, sizeof(struct aiTexture *));
    for (unsigned i = 0; !glb->fault && i < count; i++) {
        json_object *view = ct_glb_member(ct_glb_at(images, i), "bufferView");
        size_t size = 0, stride;
        if (view) textures[i].pcData = (struct aiTexel *)ct_glb_view(glb, view, &size, &stride);
        textures[i].mWidth = (unsigned)size;
        glb->scene.mTextures[glb->scene.mNumTextures++] = &textures[i];
    }
}

static void read_material(ct_glb *glb, json_object *from, ct_glb_material *material) {
    json_object *pbr = ct_glb_member(from, "pbrMetallicRoughness");
    float color[] = {1, 1, 1, 1}, emissive[] = {0, 0, 0, 1};
    ct_glb_floats(ct_glb_member(pbr, "baseColorFactor"), color, 4);
    ct_glb_floats(ct_glb_member(from, "emissiveFactor"), emissive, 3);
    memcpy(&material->color, color, sizeof color);
    memcpy(&material->emissive, emissive, sizeof emissive);
    material->two_sided = json_object_get_boolean(ct_glb_member(from, "doubleSided"));
    material->has_emissive_texture = ct_glb_member(from, "emissiveTexture") != NULL;
    ct_glb_name(&material->alpha_mode, ct_glb_text(ct_glb_member(from, "alphaMode")));

    json_object *texture = ct_glb_member(ct_glb_member(pbr, "baseColorTexture"), "index");
    json_object *source = ct_glb_member(ct_glb_follow(glb, "textures", texture), "source");
    json_object *image = ct_glb_follow(glb, "images", source);
    ct_glb_name(&material->texture, ct_glb_text(ct_glb_member(image, "uri")));
    if (!ct_glb_member(image, "bufferView")) return;
    snprintf(material->texture.data, sizeof material->texture.data, "*%u", ct_glb_whole(source, 0));
}

/* One more follows the file's own, for meshes that name none. */
void ct_glb_read_materials(ct_glb *glb) {
    read_images(glb);
    json_object *list = ct_glb_member(glb->root, "materials");
    unsigned count = ct_glb_length(list) + 1;
    ct_glb_material *materials = ct_glb_allocate(glb, count, sizeof *materials);
    glb->scene.mMaterials = ct_glb_allocate(glb, count, sizeof(struct aiMaterial *));
    for (unsigned i = 0; !glb->fault && i < count; i++) {
        read_material(glb, ct_glb_at(list, i), &materials[i]);
        glb->scene.mMaterials[glb->scene.mNumMaterials++] = &materials[i].handle;
    }
}

static const ct_glb_material *material_of(const struct aiMaterial *handle) {
    return (const ct_glb_material *)handle;
}

// NOLINTBEGIN(readability-non-const-parameter): the signatures are Assimp's
enum aiReturn aiGetMaterialTexture(const struct aiMaterial *mat, enum aiTextureType type,
                                   unsigned index, struct aiString *path,
                                   enum aiTextureMapping *mapping, unsigned *uvindex,
                                   ai_real *blend, enum aiTextureOp *op,
                                   enum aiTextureMapMode *mapmode, unsigned *flags) {
    (void)index, (void)mapping, (void)uvindex, (void)blend, (void)op, (void)mapmode, (void)flags;
    *path = material_of(mat)->texture;
    return type == aiTextureType_DIFFUSE && *path->data ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

enum aiReturn aiGetMaterialIntegerArray(const struct aiMaterial *pMat, const char *pKey,
                                        unsigned type, unsigned index, int *pOut, unsigned *pMax) {
    (void)type, (void)index, (void)pMax;
    if (strcmp(pKey, "$mat.twosided") != 0) return aiReturn_FAILURE;
    *pOut = material_of(pMat)->two_sided;
    return aiReturn_SUCCESS;
}
// NOLINTEND(readability-non-const-parameter)

unsigned aiGetMaterialTextureCount(const struct aiMaterial *pMat, enum aiTextureType type) {
    return type == aiTextureType_EMISSIVE && material_of(pMat)->has_emissive_texture;
}

enum aiReturn aiGetMaterialColor(const struct aiMaterial *pMat, const char *pKey, unsigned type,
                                 unsigned index, struct aiColor4D *pOut) {
    (void)type, (void)index;
    const ct_glb_material *material = material_of(pMat);
    *pOut = strcmp(pKey, "$clr.emissive") == 0 ? material->emissive : material->color;
    return aiReturn_SUCCESS;
}

enum aiReturn aiGetMaterialString(const struct aiMaterial *pMat, const char *pKey, unsigned type,
                                  unsigned index, struct aiString *pOut) {
    (void)type, (void)index;
    if (strcmp(pKey, "$mat.gltf.alphaMode") != 0) return aiReturn_FAILURE;
    *pOut = material_of(pMat)->alpha_mode;
    return aiReturn_SUCCESS;
}
