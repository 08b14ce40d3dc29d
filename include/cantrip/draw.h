/* The draw list: all that effects show in one frame, as plain arrays for any renderer.
 *
 * Draw the batches in order. Geometry is in world space, and texture coordinate (0, 0) is the
 * image's top left. In the plain list it is unlit and two-sided, writes no depth, and is coloured
 * texture * vertex colour. The full list adds the features of shading.h, and instances of meshes.
 */
#ifndef CANTRIP_DRAW_H
#define CANTRIP_DRAW_H

#include "cantrip/shading.h"
#include "cantrip/static_mesh.h"

CT_BEGIN_DECLS

/* result = source * source factor + destination * destination factor. Numbered as in Direct3D. */
typedef enum ct_blend_factor {
    CT_BLEND_ZERO = 1,
    CT_BLEND_ONE,
    CT_BLEND_SOURCE_COLOR,
    CT_BLEND_INVERSE_SOURCE_COLOR,
    CT_BLEND_SOURCE_ALPHA,
    CT_BLEND_INVERSE_SOURCE_ALPHA,
    CT_BLEND_DESTINATION_ALPHA,
    CT_BLEND_INVERSE_DESTINATION_ALPHA,
    CT_BLEND_DESTINATION_COLOR,
    CT_BLEND_INVERSE_DESTINATION_COLOR,
    CT_BLEND_SOURCE_ALPHA_SATURATED,
    CT_BLEND_BOTH_SOURCE_ALPHA,        /* in definitions only; the draw list spells the pair out */
    CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA /* likewise */
} ct_blend_factor;

typedef struct ct_blend {
    ct_blend_factor source, destination;
} ct_blend;

/* Batches come sorted by pass, in this order. In the distortion pass a colour, from 0 to 1, holds a
 * strength across and up, in shares of the picture: (2 r - 1, 2 g - 1) times b times a. */
typedef enum ct_pass {
    CT_PASS_SCREEN_BACK, /* in pixels from the top left, behind the scene */
    CT_PASS_WORLD,       /* after the scene's solid geometry */
    CT_PASS_DISTORTION,  /* world space; displaces the picture so far. Skip it if you cannot */
    CT_PASS_SCREEN_FRONT /* in pixels from the top left, over everything */
} ct_pass;

/* How a texture lies on its geometry, for choosing a stand-in when the file is missing. */
typedef enum ct_texture_use {
    CT_TEXTURE_SPOT,  /* particles and decals: fades towards every edge */
    CT_TEXTURE_TRAIL, /* runs along v: fades towards u = 0 and u = 1 */
    CT_TEXTURE_BAND   /* lightning and rings; runs along u: fades towards v = 0 and v = 1 */
} ct_texture_use;

typedef struct ct_material {
    const char *texture; /* a path from the game's root, or "" for plain white */
    uint64_t texture_id; /* a hash of that path, ignoring case; 0 for "" */
    ct_texture_use texture_use;
    int sheet_columns, sheet_rows; /* cells in the texture, for a stand-in; at least 1 */
    ct_blend blend;
    ct_pass pass;
    bool wrap; /* repeat the texture; otherwise clamp it */
    bool depth_test;
    bool soft_edge; /* fade out near solid geometry, if you can */
    uint64_t id;    /* the same for equal materials, in every frame and world; never 0 */
    const ct_material_features *features; /* in the full list, if it has any; otherwise NULL */
} ct_material;

/* One instanced quad. Its corner (s, t), each -1 or 1, is at center + s * right + t * down. The
 * corner (-1, -1) has the texture coordinate (u0, v0), and (1, 1) has (u1, v1). */
typedef struct ct_quad {
    ct_vec3 center, right, down;
    float u0, v0, u1, v1;
    ct_color color;
} ct_quad;

typedef struct ct_vertex {
    ct_vec3 position;
    float u, v;
    ct_color color;
} ct_vertex;

typedef enum ct_geometry {
    CT_GEOMETRY_QUADS,     /* `first` and `count` select quads */
    CT_GEOMETRY_TRIANGLES, /* they select indices, three to a triangle */
    CT_GEOMETRY_MESHES     /* only in the full list: they select mesh instances */
} ct_geometry;

typedef struct ct_batch {
    ct_material material;
    ct_geometry geometry;
    int first, count;
    int material_index; /* of the same material in the draw list's table */

    const ct_static_frame *mesh; /* that its mesh instances show */
    /* If its features vary: each quad or mesh instance has a shading, in order from this one. */
    int first_shading;
    /* If its features need details: vertex `first_vertex + i` has detail `first_detail + i`. */
    int first_vertex, first_detail;
} ct_batch;

typedef enum ct_light_type {
    CT_LIGHT_POINT = 1,
    CT_LIGHT_SPOT,
    CT_LIGHT_DIRECTIONAL
} ct_light_type;

/* A light that an effect offers the scene for this frame. */
typedef struct ct_light {
    ct_light_type type;
    ct_vec3 position, direction;
    ct_color diffuse, specular, ambient;
    float range;
    ct_vec3 attenuation; /* at distance d the light is 1 / (x + y * d + z * d * d) as bright */
    float falloff, inner_angle, outer_angle; /* of a spot light, as its file stores them */
} ct_light;

/* A particle that only the host can show: a model, the owner again, something of the host's own,
 * or a decal to project on to the scene. docs/engine.md says what to do with each. */
typedef struct ct_handover {
    const struct ct_element_def *element; /* its renderer says what to show */
    ct_material material;
    ct_instance instance;
    ct_actor owner;
    ct_transform transform; /* element to world, scale included */
    ct_color color;
    double age_ms;
    float owner_speed; /* the animation speed that an owner renderer asks for; otherwise 1 */
    const struct ct_frozen_pose *frozen; /* a frozen owner's, for ct_world_meshes; or NULL */
} ct_handover;

typedef struct ct_draw_list {
    const ct_batch *batches;
    const ct_quad *quads;
    const ct_vertex *vertices;
    const uint32_t *indices; /* into `vertices` */
    const ct_light *lights;
    const ct_handover *handovers;
    int batch_count, quad_count, vertex_count, index_count, light_count, handover_count;
    int shed_count; /* strips and grids left out, as one instance draws at most 524,288 vertices */
    const ct_material *materials; /* each that the batches use, once */
    int material_count;

    const ct_mesh_instance *mesh_instances; /* this and the rest: only in the full list */
    const ct_shading *shadings;
    const ct_vertex_detail *details;
    int mesh_instance_count, shading_count, detail_count;
} ct_draw_list;

/* Builds the draw list for the present view. It stays valid until the next call, and changes no
 * state, so a game may skip it or call it once for each of several views. */
CT_API const ct_draw_list *ct_world_draw_list(ct_world *world);
/* The same for a renderer that knows materials' features and mesh instances. The plain list has
 * those as the nearest that it can hold: the main texture and colour, and triangles. */
CT_API const ct_draw_list *ct_world_full_draw_list(ct_world *world);

/* All that a renderer sets to draw a material of either list with shaders/cantrip.glsl. */
typedef struct ct_shader_setup {
    uint32_t features;                 /* CT_FEATURES: of ct_feature */
    ct_sampled_map maps[CT_MAP_SLOTS]; /* it reads the main one, and those whose bit is set */
    ct_blend blend;                    /* of red, green and blue; not always the material's */
    ct_blend alpha_blend; /* for a picture that is laid over another; otherwise leave alpha alone */
    bool subtract, depth_test, depth_write;
    ct_cull cull;
    float uniforms[CT_SHADER_UNIFORMS]; /* `ct_material` */
} ct_shader_setup;

/* `missing` has bit n set if slot n's texture could not be loaded; call it with 0 to learn which
 * there are. Bind white for such a slot, or a stand-in for the main one with CT_FEATURE_STAND_IN.
 */
CT_API void ct_material_setup(const ct_material *material, uint32_t missing,
                              ct_shader_setup *setup);

/* For renderers without instancing: writes two triangles, 6 vertices, for each quad. */
CT_API void ct_quads_expand(const ct_quad *quads, int count, ct_vertex *vertices);
/* For those that show the full list: writes the vertices of a batch of quads, likewise, or of mesh
 * instances, each one's in turn. `details` may be NULL; otherwise it gets one for each. */
CT_API void ct_batch_expand(const ct_draw_list *list, const ct_batch *batch, ct_vertex *vertices,
                            ct_vertex_detail *details);

CT_END_DECLS

#endif
