/* The meshes that nodes show, and their skins. */
#include "import/gltf/gltf.h"

#include <string.h>

static const ct_imported_bone *bones_of(ct_gltf *gltf, const cgltf_skin *skin) {
    size_t number = (size_t)(skin - gltf->data->skins);
    if (gltf->skins[number]) return gltf->skins[number];
    ct_gltf_numbers binds =
        ct_gltf_read(gltf, skin->inverse_bind_matrices, (ct_gltf_use){"matrices", 16, 16, false});
    if (binds.values && (size_t)binds.count < skin->joints_count) {
        CT_IMPORT_FAIL(gltf->import, "skin %zu has %zu joints, but %d inverse bind matrices",
                       number, skin->joints_count, binds.count);
    }
    ct_imported_bone *bones = ct_import_allocate(gltf->import, skin->joints_count, sizeof *bones);
    for (size_t i = 0; bones && i < skin->joints_count; i++) {
        bones[i].node = ct_gltf_node_number(gltf, skin->joints[i]);
        bones[i].bind =
            binds.values ? ct_import_matrix(binds.values + 16 * i) : ct_transform_identity();
    }
    return gltf->skins[number] = bones;
}

static ct_imported_mesh *read_primitives(ct_gltf *gltf, int number, const float *weights,
                                         size_t weight_count) {
    const cgltf_mesh *mesh = gltf->sources[number]->mesh;
    const ct_imported_node *unpacked =
        number < gltf->unpacked.node_count ? &gltf->unpacked.nodes[number] : NULL;
    ct_imported_mesh *read = ct_import_allocate(gltf->import, mesh->primitives_count, sizeof *read);
    for (size_t i = 0; read && i < mesh->primitives_count; i++) {
        const cgltf_primitive *primitive = &mesh->primitives[i];
        read[i].geometry =
            primitive->has_draco_mesh_compression && unpacked && i < (size_t)unpacked->mesh_count
                ? unpacked->meshes[i].geometry
                : ct_gltf_geometry(gltf, primitive, weights, weight_count);
        read[i].material = ct_gltf_material(gltf, primitive->material);
    }
    return read;
}

static const ct_imported_mesh *primitives_of(ct_gltf *gltf, int number) {
    const cgltf_node *node = gltf->sources[number];
    const cgltf_mesh *mesh = node->mesh;
    if (node->weights) return read_primitives(gltf, number, node->weights, node->weights_count);
    ct_imported_mesh **shared = &gltf->meshes[mesh - gltf->data->meshes];
    if (!*shared) *shared = read_primitives(gltf, number, mesh->weights, mesh->weights_count);
    return *shared;
}

static void read_node_meshes(ct_gltf *gltf, int number, const cgltf_skin *skin) {
    ct_imported_node *node = &gltf->import->model.nodes[number];
    size_t count = gltf->sources[number]->mesh->primitives_count;
    const ct_imported_mesh *primitives = primitives_of(gltf, number);
    const ct_imported_bone *bones = skin ? bones_of(gltf, skin) : NULL;
    ct_imported_mesh *meshes = ct_import_copy(gltf->import, primitives, count * sizeof *meshes);
    if (!meshes) return;
    for (size_t i = 0; bones && i < count; i++) {
        meshes[i].bones = bones;
        meshes[i].bone_count = (int)skin->joints_count;
    }
    node->meshes = meshes;
    node->mesh_count = (int)count;
}

void ct_gltf_read_meshes(ct_gltf *gltf) {
    ct_model_import *import = gltf->import;
    const cgltf_data *data = gltf->data;
    gltf->meshes = ct_import_allocate(import, data->meshes_count, sizeof(void *));
    gltf->skins = ct_import_allocate(import, data->skins_count, sizeof(void *));
    gltf->images = ct_import_allocate(import, data->images_count, sizeof *gltf->images);
    /* Release 0.1 gave each mesh the skin of the last node that skins it. */
    const cgltf_skin **last_skins = ct_import_allocate(import, data->meshes_count, sizeof(void *));
    size_t total = 0;
    for (int i = 0; last_skins && i < import->model.node_count; i++) {
        const cgltf_node *from = gltf->sources[i];
        if (!from || !from->mesh) continue;
        if (from->skin) last_skins[from->mesh - data->meshes] = from->skin;
        total += from->mesh->primitives_count;
        if (!ct_import_admit_meshes(import, total)) return;
    }
    for (int i = 0; last_skins && i < import->model.node_count && ct_import_ok(import); i++) {
        const cgltf_node *from = gltf->sources[i];
        if (!from || !from->mesh) continue;
        const cgltf_skin *last = last_skins[from->mesh - data->meshes];
        bool takes_last = last != from->skin && ct_import_misreads(import);
        read_node_meshes(gltf, i, takes_last ? last : from->skin);
    }
}
