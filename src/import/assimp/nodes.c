/* Assimp's nodes. It can keep an FBX node's pivots only as further nodes, which are folded into
 * their owner here. */
#include "base/hash.h"
#include "import/assimp/assimp.h"

#include <assimp/cimport.h>
#include <string.h>

static uint64_t key_of(const struct aiString *name) {
    return ct_hash_text(0, name->data) | 1;
}

int ct_assimp_find(const ct_assimp *assimp, const struct aiString *name) {
    return ct_map_get(&assimp->by_name, key_of(name));
}

ct_transform ct_assimp_matrix(const struct aiMatrix4x4 *m) {
    return ct_import_matrix((const float[]){m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3,
                                            m->b3, m->c3, 0, m->a4, m->b4, m->c4, 1});
}

/* What a node that Assimp made stands for, such as "RotationPivot"; NULL for one of the file's. */
static const char *pivot_kind(const struct aiNode *node) {
    const char *mark = strstr(node->mName.data, CT_PIVOT_MARK);
    return mark ? mark + strlen(CT_PIVOT_MARK) : NULL;
}

/* These move a node's meshes, but not its children. */
static bool is_geometric(const struct aiNode *node) {
    return pivot_kind(node) && strstr(pivot_kind(node), "Geometric");
}

static void note_name(ct_assimp *assimp, const struct aiNode *node, int number) {
    if (ct_assimp_find(assimp, &node->mName) < 0 &&
        !ct_map_set(&assimp->by_name, key_of(&node->mName), number)) {
        ct_reading_fail(&assimp->import->reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}

static void apply(ct_transform *to, const struct aiNode *node) {
    ct_transform step = ct_assimp_matrix(&node->mTransformation);
    *to = ct_transform_mul(to, &step);
}

static void add_node(ct_assimp *assimp, const struct aiNode *node, int parent, int depth) {
    ct_imported_model *model = &assimp->import->model;
    int number = model->node_count;
    if (!ct_import_admit_node(assimp->import, number, depth)) return;
    if (is_geometric(node) && strstr(pivot_kind(node), "Inverse") && parent >= 0) {
        for (unsigned i = 0; i < node->mNumChildren; i++)
            add_node(assimp, node->mChildren[i], parent, depth);
        return;
    }
    ct_assimp_source source = {.pivots = node};
    ct_transform rest = ct_transform_identity(), geometric = rest;
    bool has_geometric = false;
    for (; pivot_kind(node) && node->mNumChildren == 1 && source.pivot_count < CT_MOST_PIVOTS;
         node = node->mChildren[0]) {
        has_geometric |= is_geometric(node);
        apply(has_geometric ? &geometric : &rest, node);
        source.pivot_count += !has_geometric;
        note_name(assimp, node, number);
    }
    if (node == source.pivots) rest = ct_assimp_matrix(&node->mTransformation);
    const char *name = ct_import_text(assimp->import, node->mName.data);
    note_name(assimp, node, number);
    assimp->sources[number] = source;
    model->nodes[model->node_count++] = (ct_imported_node){name, parent, .rest = rest};
    if (has_geometric && node->mNumMeshes > 0)
        model->nodes[model->node_count++] = (ct_imported_node){name, number, .rest = geometric};
    assimp->sources[model->node_count - 1].shown = node;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_node(assimp, node->mChildren[i], number, depth + 1);
}

/* It looks no deeper than a model's nodes can be. */
static size_t count_nodes(const struct aiNode *node, int depth, bool *has_pivots) {
    size_t count = 1;
    *has_pivots |= pivot_kind(node) != NULL;
    for (unsigned i = 0; depth <= CT_MAX_JOINT_DEPTH && i < node->mNumChildren; i++)
        count += count_nodes(node->mChildren[i], depth + !pivot_kind(node), has_pivots);
    return count;
}

static int setting(const struct aiMetadata *settings, const char *key, int fallback) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        if (strcmp(settings->mKeys[i].data, key) == 0 && settings->mValues[i].mType == AI_INT32)
            return *(const int32_t *)settings->mValues[i].mData;
    }
    return fallback;
}

/* An FBX file's root has no transform, but says which ways are right, up and ahead. Only some
 * versions of Assimp turn the root by that, so whatever it has is replaced. */
static void stand_upright(ct_assimp *assimp) {
    static const char *const KEYS[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    float columns[16] = {0};
    unsigned taken = 0;
    bool is_turned = false;
    for (int i = 0; i < 3; i++) {
        int axis = setting(assimp->scene->mMetaData, KEYS[i][0], i);
        int sign = setting(assimp->scene->mMetaData, KEYS[i][1], 1) < 0 ? -1 : 1;
        if (axis < 0 || axis > 2 || taken >> axis & 1) return;
        taken |= 1u << axis;
        columns[4 * axis + i] = (float)sign;
        is_turned |= axis != i || sign < 0;
    }
    if (is_turned && ct_import_misreads(assimp->import)) return;
    assimp->import->model.nodes[0].rest = ct_import_matrix(columns);
}

void ct_import_assimp(ct_model_import *import, bool is_fbx) {
    ct_assimp assimp = {import, ct_assimp_open(import, is_fbx, !import->reading.follows),
                        .by_name.allocator = &import->reading.arena->allocator};
    if (!assimp.scene) return;
    bool has_pivots = false;
    size_t count = count_nodes(assimp.scene->mRootNode, 0, &has_pivots);
    if (has_pivots) ct_import_misreads(import);
    import->model.nodes = ct_import_allocate(import, count, sizeof *import->model.nodes);
    assimp.sources = ct_import_allocate(import, count, sizeof *assimp.sources);
    add_node(&assimp, assimp.scene->mRootNode, -1, 0);
    if (ct_import_ok(import) && is_fbx) stand_upright(&assimp);
    if (ct_import_ok(import)) ct_assimp_read_meshes(&assimp);
    if (ct_import_ok(import)) ct_assimp_read_clips(&assimp);
    ct_map_free(&assimp.by_name);
    aiReleaseImport(assimp.scene);
}
