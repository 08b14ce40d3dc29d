/* Meshes: the skins of rigs, posed for a renderer. A game that draws its own characters needs this
 * only for the model elements of effects.
 *
 *     ct_meshes list = ct_world_meshes(world, ct_world_draw_list(world));
 *     for (int i = 0; i < list.count; i++) draw_skinned(list.items[i].mesh, list.items[i].bones);
 */
#ifndef CANTRIP_MESH_H
#define CANTRIP_MESH_H

#include "cantrip/draw.h"
#include "cantrip/rig.h"

CT_BEGIN_DECLS

enum { CT_MAX_MESH_BONES = 256 };

typedef struct ct_mesh_vertex {
    ct_vec3 position, normal;
    float u, v; /* (0, 0) is the image's top left; the texture repeats */
    ct_color color;
    uint8_t bones[4]; /* into the mesh's bones; valid even where the weight is 0 */
    float weights[4];
} ct_mesh_vertex;

typedef struct ct_bone_def {
    int joint;         /* an index, or -1 for the model itself */
    ct_transform bind; /* mesh to joint */
} ct_bone_def;

typedef struct ct_mesh_def {
    const char *name;
    const ct_mesh_vertex *vertices;
    int vertex_count;
    const uint32_t *indices; /* triangles; the outward side of a, b, c is (b - a) x (c - a) */
    int index_count;
    const ct_bone_def *bones; /* at least one */
    int bone_count;
    int skin; /* which of the model's skin files it came from */

    const char *texture; /* a path from the game's root, as in ct_material; "" for plain white */
    const void *image;   /* if the model holds the texture: the bytes of its PNG or JPEG file */
    size_t image_size;
    ct_color color;    /* multiplies the texture and the vertex colour; all zero for white */
    ct_color emissive; /* added to the light */
    ct_blend blend;    /* all zero for solid */
    bool two_sided;

    uint64_t id, texture_id; /* ct_rig_create fills them: hashes of the content, for caches */

    /* On a character, the texture's alpha is a mask for reflections. Renderers go by
     * ct_mesh_draw.ignore_texture_alpha. */
    bool alpha_is_mask;
} ct_mesh_def;

/* One posed mesh. A vertex lies at the sum of weights[i] * (bones[vertex.bones[i]] * position). */
typedef struct ct_mesh_draw {
    const ct_mesh_def *mesh;
    const ct_transform *bones; /* mesh to world; a right-handed world mirrors a `left_handed` rig */
    ct_actor actor;            /* whose body it is; null for an effect's model */
    ct_instance instance;      /* the effect that shows it; null for an actor */
    ct_color tint;             /* multiplies the mesh's colour */
    ct_blend blend;            /* all zero for solid */
    bool lit, write_depth, alpha_test;
    bool ignore_texture_alpha; /* take it as 1: it neither blends nor cuts out */
} ct_mesh_draw;

typedef struct ct_meshes {
    const ct_mesh_draw *items; /* the solid ones first */
    int count;
} ct_meshes;

/* Poses the meshes of every actor and child model, and of the model elements and model proxies in
 * `effects`, which may be NULL. The list stays valid until the next call. It changes no state. */
CT_API ct_meshes ct_world_meshes(ct_world *world, const ct_draw_list *effects);
/* The same for the effects alone. */
CT_API ct_meshes ct_world_effect_meshes(ct_world *world, const ct_draw_list *effects);

/* For renderers that do not skin: writes the mesh's vertices with world positions and normals. */
CT_API void ct_mesh_skin(const ct_mesh_draw *draw, ct_mesh_vertex *vertices);

CT_END_DECLS

#endif
