/* Turning an Assimp scene into a draft. Assimp's space is right-handed, so all is mirrored in X. */
#ifndef CT_ASSETS_MODELS_ASSIMP_H
#define CT_ASSETS_MODELS_ASSIMP_H

#include "assets/models/draft.h"
#include "base/map.h"

#include <assimp/scene.h>

typedef struct ct_import_node {
    const struct aiNode *node;
    int parent;        /* among the nodes, which are listed parents first */
    int joint;         /* its own or, failing that, the nearest above it; -1 for none */
    ct_transform rest; /* node to model */
    bool is_joint, has_joints_below;
} ct_import_node;

typedef struct ct_import {
    ct_draft *draft;
    const ct_source *source;
    const struct aiScene *scene;
    ct_array nodes;
    ct_map by_name;
    ct_transform *joint_rests; /* joint to model */
    const void **images;       /* copies of the embedded textures, made when first used */
} ct_import;

/* The first node of that exact name, or NULL. */
ct_import_node *ct_import_find(const ct_import *import, const struct aiString *name);
ct_transform ct_import_matrix(const struct aiMatrix4x4 *m);
const char *ct_import_text(ct_import *import, const struct aiString *text);

void ct_import_meshes(ct_import *import);
void ct_import_rescale(const ct_import *import);

static inline ct_vec3 ct_import_vector(struct aiVector3D v) {
    return ct_vec3_of(0 - v.x, v.y, v.z);
}

#endif
