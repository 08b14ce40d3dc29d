/* FBX and glTF 1, through Assimp. */
#ifndef CT_IMPORT_ASSIMP_ASSIMP_H
#define CT_IMPORT_ASSIMP_ASSIMP_H

#include "base/map.h"
#include "import/model.h"

#include <assimp/scene.h>

/* In the name of each node that Assimp makes for a pivot. */
#define CT_PIVOT_MARK "_$AssimpFbx$_"
enum { CT_MOST_PIVOTS = 16 };

/* What one of the model's nodes was made from. */
typedef struct ct_assimp_source {
    const struct aiNode *shown; /* whose meshes it shows, or NULL */
    /* The first of a line of nodes that make up its transform, if it has pivots. */
    const struct aiNode *pivots;
    int pivot_count;
} ct_assimp_source;

typedef struct ct_assimp {
    ct_model_import *import;
    const struct aiScene *scene;
    ct_assimp_source *sources;
    ct_map by_name; /* a pivot's name leads to its owner */
} ct_assimp;

/* NULL after an error. With `pivots`, an FBX node's pivots and offsets are nodes above it. */
const struct aiScene *ct_assimp_open(ct_model_import *import, bool is_fbx, bool pivots);
const char *ct_assimp_file_name(const char *path);
/* The model's first node of that exact name, or -1. */
int ct_assimp_find(const ct_assimp *assimp, const struct aiString *name);
ct_transform ct_assimp_matrix(const struct aiMatrix4x4 *m);

void ct_assimp_read_meshes(ct_assimp *assimp);
void ct_assimp_read_clips(ct_assimp *assimp);
/* One channel for a node from those of its pivots, of which any may be NULL. */
ct_channel_def ct_assimp_bake(ct_model_import *import, const ct_assimp_source *source,
                              const ct_channel_def *const *channels);

#endif
