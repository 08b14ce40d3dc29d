/* Static meshes: those without bones, which effects draw as instances. An effect owns its own. */
#ifndef CANTRIP_STATIC_MESH_H
#define CANTRIP_STATIC_MESH_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

/* A normal texture's red leans along the tangent, and its green along the binormal. */
typedef struct ct_static_vertex {
    ct_vec3 position, normal, tangent, binormal;
    float u, v;
    ct_color color;
} ct_static_vertex;

/* One whole mesh, in the simulation's left-handed space. */
typedef struct ct_static_frame {
    const ct_static_vertex *vertices;
    int vertex_count;
    const uint32_t *indices; /* triangles; the front of a, b, c is (b - a) x (c - a) */
    int index_count;

    uint64_t id;   /* creating the effect fills this and the next: a hash of it, for caches */
    bool is_white; /* every vertex is */
} ct_static_frame;

typedef struct ct_static_mesh {
    const ct_static_frame *frames;
    int frame_count;
} ct_static_mesh;

/* A vertex's (u, v) becomes (mix(u0, u1, u), mix(v0, v1, v)), and its colour is multiplied. */
typedef struct ct_mesh_instance {
    ct_transform transform; /* mesh to world; it mirrors in a right-handed one */
    float u0, v0, u1, v1;
    ct_color color;
} ct_mesh_instance;

CT_END_DECLS

#endif
