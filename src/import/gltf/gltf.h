/* glTF 2.0. cgltf parses the JSON; what it says is checked here, as each part is read. */
#ifndef CT_IMPORT_GLTF_GLTF_H
#define CT_IMPORT_GLTF_GLTF_H

#include "import/model.h"

#include <ct_cgltf.h>

/* A rig takes no more vertices in a mesh or keys in a track. An accessor with no buffer view claims
 * any number for a few bytes, so more are refused before they are read. */
enum { CT_GLTF_MOST_VERTICES = 1 << 22, CT_GLTF_MOST_KEYS = 1 << 22 };

typedef struct ct_gltf {
    ct_model_import *import;
    cgltf_data *data;
    int *numbers;   /* of each of the file's nodes in the model; 0 for none, else one more */
    int *namesakes; /* for each of the model's nodes, the first of its name */
    const cgltf_node **sources; /* of the model's nodes; NULL for one that holds several roots */
    ct_imported_model unpacked; /* what Assimp makes of a file that requires Draco */
    /* Each is filled when it is first used. */
    ct_imported_mesh **meshes; /* the primitives of each mesh */
    ct_imported_bone **skins;
    ct_imported_material *images;
} ct_gltf;

/* What an accessor is read as. */
typedef struct ct_gltf_use {
    const char *name;
    int needed, width; /* components: those between the two are 0 if the accessor lacks them */
    bool was_read_as_integers; /* by release 0.1 */
} ct_gltf_use;

/* Numbers, the use's `width` for each item. */
typedef struct ct_gltf_numbers {
    float *values; /* NULL after an error, or for no accessor */
    int count;
} ct_gltf_numbers;

/* Has cgltf take its memory from the import, which frees it all at once. */
cgltf_memory_options ct_gltf_memory(ct_model_import *import);

/* Whether it has no more than `most` items. If it has, the import fails. */
bool ct_gltf_admit(ct_gltf *gltf, const cgltf_accessor *accessor, int most);
ct_gltf_numbers ct_gltf_read(ct_gltf *gltf, const cgltf_accessor *accessor, ct_gltf_use use);
/* NULL after an error. */
const unsigned char *ct_gltf_view(ct_gltf *gltf, const cgltf_buffer_view *view);
/* The bytes of a data: URI; NULL after an error. */
const void *ct_gltf_data_uri(ct_gltf *gltf, const char *uri, size_t *size);
bool ct_gltf_is_data_uri(const char *uri);
/* A string without JSON's escapes, and a path without a URI's too. "" for NULL. */
const char *ct_gltf_text(ct_gltf *gltf, const char *text);
const char *ct_gltf_path(ct_gltf *gltf, const char *uri);

void ct_gltf_read_nodes(ct_gltf *gltf);
void ct_gltf_read_meshes(ct_gltf *gltf);
void ct_gltf_read_clips(ct_gltf *gltf);

/* The model's node for one of the file's, or -1 if that is not in the scene. */
int ct_gltf_node_number(ct_gltf *gltf, const cgltf_node *node);
/* A node's translation, rotation or scale at rest, as a channel of the file would give it. */
void ct_gltf_rest_value(ct_gltf *gltf, const cgltf_node *node, cgltf_animation_path_type path,
                        float value[4]);

/* The texture coordinates that a material's colour is read at, or NULL. */
const cgltf_texture_view *ct_gltf_color_texture(const cgltf_material *material);
/* `material` may be NULL. */
ct_imported_material ct_gltf_material(ct_gltf *gltf, const cgltf_material *material);
/* `weights` are the mesh's morph weights. */
const ct_imported_geometry *ct_gltf_geometry(ct_gltf *gltf, const cgltf_primitive *primitive,
                                             const float *weights, size_t weight_count);

#endif
