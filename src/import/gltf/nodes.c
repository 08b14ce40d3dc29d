/* The scene's nodes. The arithmetic here shapes a rig's content hash, so it must keep its bits. */
#include "base/hash.h"
#include "base/map.h"
#include "import/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

/* A joint's matrix must be invertible, so a smaller scale than this becomes this. */
#define LEAST_SCALE 1e-5f

/* In columns, as glTF stores one. */
typedef struct matrix {
    float m[16];
} matrix;

static const matrix IDENTITY = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

static matrix product(matrix a, matrix b) {
    matrix result;
    for (size_t i = 0; i < 16; i++) {
        const float *row = &a.m[i % 4], *column = &b.m[i / 4 * 4];
        result.m[i] =
            column[0] * row[0] + column[1] * row[4] + column[2] * row[8] + column[3] * row[12];
    }
    return result;
}

static matrix turning(const float *q) {
    float x = q[0], y = q[1], z = q[2], w = q[3];
    return (matrix){{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0,
                     2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0,
                     2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0, 0, 0, 0,
                     1}};
}

static matrix matrix_of(const cgltf_node *node, const float *scale) {
    matrix result = IDENTITY, move = IDENTITY, stretch = IDENTITY;
    if (node->has_matrix) {
        memcpy(result.m, node->matrix, sizeof result.m);
        return result;
    }
    memcpy(&move.m[12], node->translation, sizeof node->translation);
    for (size_t i = 0; i < 3; i++) stretch.m[5 * i] = scale[i];
    if (node->has_translation) result = product(result, move);
    if (node->has_rotation) result = product(result, turning(node->rotation));
    return node->has_scale ? product(result, stretch) : result;
}

/* Of three unit columns. */
static void rotation_of(const ct_vec3 *axes, float *q) {
    const float m[3][3] = {{axes[0].x, axes[1].x, axes[2].x},
                           {axes[0].y, axes[1].y, axes[2].y},
                           {axes[0].z, axes[1].z, axes[2].z}};
    float trace = m[0][0] + m[1][1] + m[2][2];
    if (trace > 0) {
        float s = sqrtf(1 + trace) * 2;
        for (int i = 0; i < 3; i++)
            q[i] = (m[(i + 2) % 3][(i + 1) % 3] - m[(i + 1) % 3][(i + 2) % 3]) / s;
        q[3] = 0.25f * s;
        return;
    }
    int i = m[0][0] > m[1][1] && m[0][0] > m[2][2] ? 0 : m[1][1] > m[2][2] ? 1 : 2;
    int j = (i + 1) % 3, k = (i + 2) % 3, first = j < k ? j : k, second = j + k - first;
    float s = sqrtf(1 + m[i][i] - m[first][first] - m[second][second]) * 2;
    q[i] = 0.25f * s;
    q[j] = (m[j][i] + m[i][j]) / s;
    q[k] = (m[k][i] + m[i][k]) / s;
    q[3] = (m[k][j] - m[j][k]) / s;
}

void ct_gltf_rest_value(ct_gltf *gltf, const cgltf_node *node, cgltf_animation_path_type path,
                        float value[4]) {
    const cgltf_node *found = gltf->sources[ct_gltf_node_number(gltf, node)];
    const matrix whole = found ? matrix_of(found, found->scale) : IDENTITY;
    ct_vec3 axes[3];
    for (size_t i = 0; i < 3; i++)
        axes[i] = ct_vec3_of(whole.m[4 * i], whole.m[4 * i + 1], whole.m[4 * i + 2]);
    float sign = ct_vec3_dot(axes[0], ct_vec3_cross(axes[1], axes[2])) < 0 ? -1 : 1, scale[3];
    for (int i = 0; i < 3; i++) {
        scale[i] = sign * ct_vec3_length(axes[i]);
        if (scale[i] != 0) axes[i] = ct_vec3_scale(axes[i], 1 / scale[i]);
    }
    if (path == cgltf_animation_path_type_translation) {
        memcpy(value, node->has_translation ? node->translation : &whole.m[12], 3 * sizeof *value);
    } else if (path == cgltf_animation_path_type_scale) {
        memcpy(value, node->has_scale ? node->scale : scale, sizeof scale);
    } else if (node->has_rotation ||
               (!(node->scale[0] > 0 && node->scale[1] > 0 && node->scale[2] > 0) &&
                !ct_import_misreads(gltf->import))) {
        memcpy(value, node->rotation, sizeof node->rotation);
    } else {
        rotation_of(axes, value);
    }
}

static void place(ct_gltf *gltf, const cgltf_node *from, ct_imported_node *node) {
    float least[3], unit[3];
    for (int i = 0; i < 3; i++) {
        bool is_zero = fabsf(from->scale[i]) < LEAST_SCALE && !from->has_matrix &&
                       !ct_import_misreads(gltf->import);
        least[i] = is_zero ? LEAST_SCALE : from->scale[i];
        unit[i] = is_zero ? 1 : from->scale[i];
        node->zero_scales += is_zero;
    }
    const matrix rest = matrix_of(from, least), unflattened = matrix_of(from, unit);
    node->rest = ct_import_matrix(rest.m);
    node->unflattened = ct_import_matrix(unflattened.m);
}

static void add_node(ct_gltf *gltf, const cgltf_node *from, int parent, int depth) {
    ct_imported_model *model = &gltf->import->model;
    size_t index = (size_t)(from - gltf->data->nodes);
    if (gltf->numbers[index] || !ct_import_admit_node(gltf->import, model->node_count, depth))
        return;
    int number = model->node_count++;
    gltf->numbers[index] = number + 1;
    gltf->sources[number] = from;
    char unnamed[32];
    snprintf(unnamed, sizeof unnamed, "nodes[%zu]", index);
    model->nodes[number].name =
        ct_gltf_text(gltf, from->name && *from->name ? from->name : unnamed);
    model->nodes[number].parent = parent;
    place(gltf, from, &model->nodes[number]);
    for (size_t i = 0; i < from->children_count; i++)
        add_node(gltf, from->children[i], number, depth + 1);
}

/* Release 0.1 took a bone or a channel to be of the first node of its name. */
static void find_namesakes(ct_gltf *gltf) {
    ct_model_import *import = gltf->import;
    const ct_imported_model *model = &import->model;
    ct_map firsts = {.allocator = &import->reading.arena->allocator};
    for (int i = 0; i < model->node_count && ct_import_ok(import); i++) {
        uint64_t key = ct_hash_text(0, model->nodes[i].name) | 1;
        int first = ct_map_get(&firsts, key);
        gltf->namesakes[i] = first < 0 ? i : first;
        if (first < 0 && !ct_map_set(&firsts, key, i))
            ct_reading_fail(&import->reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
    ct_map_free(&firsts);
}

int ct_gltf_node_number(ct_gltf *gltf, const cgltf_node *node) {
    int number = gltf->numbers[node - gltf->data->nodes] - 1;
    if (number < 0 || gltf->namesakes[number] == number) return number;
    return ct_import_misreads(gltf->import) ? gltf->namesakes[number] : number;
}

/* The file's scene, or its first, or else all its nodes. */
static cgltf_scene scene_of(ct_gltf *gltf) {
    const cgltf_data *data = gltf->data;
    if (data->scenes_count > 0) return data->scene ? *data->scene : data->scenes[0];
    cgltf_scene all = {.nodes =
                           ct_import_allocate(gltf->import, data->nodes_count, sizeof(void *))};
    for (size_t i = 0; all.nodes && i < data->nodes_count; i++) {
        if (!data->nodes[i].parent) all.nodes[all.nodes_count++] = &data->nodes[i];
    }
    return all;
}

void ct_gltf_read_nodes(ct_gltf *gltf) {
    ct_model_import *import = gltf->import;
    ct_imported_model *model = &import->model;
    size_t room = gltf->data->nodes_count + 1;
    cgltf_scene scene = scene_of(gltf);
    model->nodes = ct_import_allocate(import, room, sizeof *model->nodes);
    gltf->numbers = ct_import_allocate(import, room, sizeof(int));
    gltf->namesakes = ct_import_allocate(import, room, sizeof(int));
    gltf->sources = ct_import_allocate(import, room, sizeof(void *));
    if (!ct_import_ok(import)) return;
    if (scene.nodes_count != 1)
        model->nodes[model->node_count++] =
            (ct_imported_node){"ROOT", -1, .rest = ct_import_matrix(IDENTITY.m)};
    int depth = model->node_count;
    for (size_t i = 0; i < scene.nodes_count; i++) add_node(gltf, scene.nodes[i], depth - 1, depth);
    find_namesakes(gltf);
}
