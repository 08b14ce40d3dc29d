#include "cantrip/rig.h"
#include "glb.h"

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

static matrix turning(float x, float y, float z, float w) {
    return (matrix){{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0,
                     2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0,
                     2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0, 0, 0, 0,
                     1}};
}

static struct aiMatrix4x4 transform_of(json_object *node) {
    matrix result = IDENTITY, move = IDENTITY, stretch = IDENTITY;
    float q[] = {0, 0, 0, 1}, s[] = {1, 1, 1};
    ct_glb_floats(ct_glb_member(node, "translation"), &move.m[12], 3);
    ct_glb_floats(ct_glb_member(node, "rotation"), q, 4);
    ct_glb_floats(ct_glb_member(node, "scale"), s, 3);
    for (size_t i = 0; i < 3; i++) stretch.m[5 * i] = s[i];
    result = product(product(product(result, move), turning(q[0], q[1], q[2], q[3])), stretch);
    ct_glb_floats(ct_glb_member(node, "matrix"), result.m, 16);
    return ct_glb_matrix(result.m);
}

static struct aiNode *read_node(ct_glb *glb, json_object *number, int depth);

static void read_children(ct_glb *glb, json_object *numbers, struct aiNode *node, int depth) {
    node->mChildren = ct_glb_allocate(glb, ct_glb_length(numbers), sizeof(struct aiNode *));
    for (unsigned i = 0; !glb->fault && i < ct_glb_length(numbers); i++) {
        node->mChildren[node->mNumChildren++] = read_node(glb, ct_glb_at(numbers, i), depth + 1);
    }
}

static struct aiNode *read_node(ct_glb *glb, json_object *number, int depth) {
    json_object *from = ct_glb_follow(glb, "nodes", number);
    unsigned index = ct_glb_whole(number, 0);
    if (!from || glb->nodes[index]) ct_glb_fail(glb, "its nodes do not form a tree");
    if (depth > CT_MAX_JOINT_DEPTH) ct_glb_fail(glb, "its nodes nest too deep");
    struct aiNode *node = ct_glb_allocate(glb, 1, sizeof *node);
    if (!node) return NULL;
    glb->nodes[index] = node;
    ct_glb_node_name(glb, number, &node->mName);
    node->mTransformation = transform_of(from);
    ct_glb_read_meshes(glb, from, node);
    read_children(glb, ct_glb_member(from, "children"), node, depth);
    return node;
}

void ct_glb_read_nodes(ct_glb *glb) {
    json_object *scene = ct_glb_at(ct_glb_member(glb->root, "scenes"),
                                   ct_glb_whole(ct_glb_member(glb->root, "scene"), 0));
    json_object *tops = ct_glb_member(scene, "nodes");
    unsigned count = ct_glb_length(ct_glb_member(glb->root, "nodes"));
    glb->nodes = ct_glb_allocate(glb, count, sizeof(struct aiNode *));
    glb->scene.mMeshes = ct_glb_allocate(glb, CT_MAX_JOINTS, sizeof(struct aiMesh *));
    struct aiNode *root = ct_glb_allocate(glb, 1, sizeof *root);
    if (!root) return;
    ct_glb_name(&root->mName, "ROOT");
    root->mTransformation = ct_glb_matrix(IDENTITY.m);
    read_children(glb, tops, root, 0);
    glb->scene.mRootNode = root->mNumChildren == 1 ? root->mChildren[0] : root;
}
