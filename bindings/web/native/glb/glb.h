/* Assimp is many times the size of the whole module. This reads binary glTF into Assimp's
 * structures instead, with its arithmetic, so that the rig that src/assets/models makes of them has
 * the same bits as in a native build. A reader keeps its first fault, and then gives nothing. */
#ifndef CT_WEB_GLB_H
#define CT_WEB_GLB_H

#include "base/arena.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <json_object.h>

typedef struct ct_glb_material {
    struct aiMaterial handle;
    struct aiColor4D color, emissive;
    struct aiString texture, alpha_mode;
    bool two_sided, has_emissive_texture;
} ct_glb_material;

typedef struct ct_glb {
    struct aiScene scene;
    ct_arena arena;
    size_t allocated;
    const char *fault;
    json_object *root;
    const unsigned char *binary;
    size_t binary_size;
    struct aiNode **nodes; /* by the file's numbers; NULL outside its scene */
} ct_glb;

/* An accessor's numbers, `width` to an item; those that it lacks are 0. */
typedef struct ct_glb_numbers {
    float *values;
    unsigned count;
} ct_glb_numbers;

void ct_glb_fail(ct_glb *glb, const char *fault);
/* Zeroed; NULL after a fault. */
void *ct_glb_allocate(ct_glb *glb, size_t count, size_t size);

/* Each takes anything, NULL included, and gives NULL, 0 or the fallback for what is not there. */
json_object *ct_glb_member(json_object *object, const char *key);
unsigned ct_glb_length(json_object *list);
json_object *ct_glb_at(json_object *list, unsigned index);
unsigned ct_glb_whole(json_object *number, unsigned fallback);
void ct_glb_floats(json_object *list, float *values, unsigned count);
const char *ct_glb_text(json_object *text);
void ct_glb_name(struct aiString *name, const char *text);
void ct_glb_node_name(ct_glb *glb, json_object *number, struct aiString *name);
struct aiMatrix4x4 ct_glb_matrix(const float columns[16]);

/* The item of a top-level list that a number refers to. One out of range is a fault. */
json_object *ct_glb_follow(ct_glb *glb, const char *list, json_object *number);
const unsigned char *ct_glb_view(ct_glb *glb, json_object *number, size_t *size, size_t *stride);
ct_glb_numbers ct_glb_read(ct_glb *glb, json_object *accessor_number, unsigned width);

void ct_glb_read_materials(ct_glb *glb);
void ct_glb_read_nodes(ct_glb *glb);
void ct_glb_read_meshes(ct_glb *glb, json_object *from, struct aiNode *node);
void ct_glb_read_clips(ct_glb *glb);

#endif
