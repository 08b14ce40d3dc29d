/* A model as the glTF and Assimp importers give it: nodes, their meshes and their keys. It is Y up,
 * in metres, and already mirrored in X into the simulation's left-handed space. */
#ifndef CT_IMPORT_MODEL_H
#define CT_IMPORT_MODEL_H

#include "cantrip/mesh.h"

#include "base/definition.h"
#include "formats/reading.h"

enum { CT_MOST_MODEL_NODES = 1 << 16, CT_SHORTEST_MODEL = 12 };

typedef struct ct_imported_vertex {
    ct_vec3 position, normal;
    float u, v;
    ct_color color;
    uint16_t bones[4];
    float weights[4]; /* of any sum */
} ct_imported_vertex;

/* Shared by the nodes that show it. */
typedef struct ct_imported_geometry {
    ct_imported_vertex *vertices;
    int vertex_count;
    uint32_t *indices; /* triangles, wound as in the file; none for points and lines */
    int index_count;
} ct_imported_geometry;

typedef struct ct_imported_material {
    const char *texture;   /* the path as stored, or NULL */
    bool path_is_reliable; /* it leads from the model, and not through the artist's machine */
    const void *image;     /* in place of a path: the bytes of a file that the model holds */
    size_t image_size;
    int image_number;
    ct_color color, emissive;
    bool two_sided, blended;
} ct_imported_material;

typedef struct ct_imported_bone {
    int node;          /* or -1 */
    ct_transform bind; /* mesh to node */
} ct_imported_bone;

typedef struct ct_imported_mesh {
    const ct_imported_geometry *geometry;
    ct_imported_material material;
    const ct_imported_bone *bones;
    int bone_count;
} ct_imported_mesh;

typedef struct ct_imported_node {
    const char *name;
    int parent; /* an earlier node; -1 for the first */
    ct_transform rest;
    int zero_scales;          /* how many of its axes `rest` all but flattens */
    ct_transform unflattened; /* `rest` with a scale of 1 along those */
    const ct_imported_mesh *meshes;
    int mesh_count;
} ct_imported_node;

typedef struct ct_imported_model {
    ct_imported_node *nodes; /* depth first */
    int node_count;
    ct_clip_def *clips; /* a channel's `joint` is a node; a name may be empty */
    int clip_count;
} ct_imported_model;

/* One model being imported. All that it makes comes from the callbacks, which count it, and
 * outlasts the reading's bytes. */
typedef struct ct_model_import {
    ct_reading reading;
    void *user;
    /* Zeroed; NULL if memory runs out. */
    void *(*allocate)(void *user, size_t count, size_t size);
    /* The bytes of a file that the model names, or NULL. */
    const void *(*read)(void *user, const char *path, size_t *size);
    ct_imported_model model;
} ct_model_import;

/* The bytes are at least CT_SHORTEST_MODEL. Each leaves a model or an error in the import. Assimp
 * takes FBX and glTF 1. */
void ct_import_gltf(ct_model_import *import);
void ct_import_assimp(ct_model_import *import, bool is_fbx);

static inline bool ct_import_ok(const ct_model_import *import) {
    return ct_reading_ok(&import->reading);
}

#define CT_IMPORT_FAIL(import, ...)                                                                \
    ct_reading_fail(&(import)->reading, CT_ERROR_INVALID, 0, __VA_ARGS__)

/* Zeroed items; NULL if the import has failed or does so now. */
void *ct_import_allocate(ct_model_import *import, size_t count, size_t size);
void *ct_import_copy(ct_model_import *import, const void *bytes, size_t size);
/* A UTF-8 copy of GBK or UTF-8 text; "" on failure. */
const char *ct_import_text(ct_model_import *import, const char *text);
/* Whether there may be a node of this number, with so many above it. If not, the import fails. */
bool ct_import_admit_node(ct_model_import *import, int number, int depth);
/* The same for a number of meshes. */
bool ct_import_admit_meshes(ct_model_import *import, size_t count);

/* Call it where release 0.1 read a model otherwise. True if this import is to do the same, so as to
 * find the content hash that the release stored. */
static inline bool ct_import_misreads(ct_model_import *import) {
    import->reading.differs |= 1 << CT_MISREAD_MODELS;
    return import->reading.follows != 0;
}

/* Each mirrors what a right-handed file holds. A matrix is given in columns. */
ct_transform ct_import_matrix(const float columns[16]);

static inline ct_vec3 ct_import_vector(float x, float y, float z) {
    return ct_vec3_of(0 - x, y, z);
}

/* Files hold linear colours; textures, and so the renderer, hold them as they are shown. */
ct_color ct_import_color(const float linear[4]);
/* Keeps a vertex's four greatest weights. */
void ct_import_weigh(ct_imported_vertex *vertex, size_t bone, float weight);

#endif
