/* What the full draw list holds for materials that are more than a texture times a colour.
 * shaders/cantrip.glsl turns it into pixels; docs/engine.md says how to include that. */
#ifndef CANTRIP_SHADING_H
#define CANTRIP_SHADING_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

typedef enum ct_filter {
    CT_FILTER_LINEAR,    /* within the nearest of the four largest mipmaps, which suits sheets */
    CT_FILTER_TRILINEAR, /* and between all mipmaps */
    CT_FILTER_NEAREST
} ct_filter;

typedef enum ct_wrap {
    CT_WRAP_AUTO, /* in definitions only: it repeats if it is tiled, polar or has a `uv` */
    CT_WRAP_REPEAT,
    CT_WRAP_CLAMP,
    CT_WRAP_MIRROR
} ct_wrap;

/* Which faces are dropped. A front goes clockwise on the screen. */
typedef enum ct_cull { CT_CULL_NONE, CT_CULL_BACK, CT_CULL_FRONT } ct_cull;

typedef enum ct_map_slot {
    CT_MAP_MAIN,
    CT_MAP_MASK,
    CT_MAP_WARP,
    CT_MAP_SECOND,
    CT_MAP_SECOND_MASK,
    CT_MAP_SECOND_WARP,
    CT_MAP_DISSOLVE,
    CT_MAP_NORMAL /* it has the main texture's coordinates */
} ct_map_slot;

enum { CT_MAP_SLOTS = 8, CT_MAP_RECTS = 7, CT_MOST_GRADIENT_COLORS = 8, CT_SHADER_CONSTANTS = 60 };

/* The bits that choose a shader. Bit n, from 1 to 7, says that slot n has a texture; and bit
 * CT_POLAR_BITS_AT + n that it is polar. */
typedef enum ct_feature {
    CT_FEATURE_FRAME_BLEND = 1 << 8,
    CT_FEATURE_GRADIENT_MAP = 1 << 9,
    CT_FEATURE_LIT = 1 << 10,
    CT_FEATURE_RIM = 1 << 11,
    CT_FEATURE_CLAMP = 1 << 12,
    CT_FEATURE_NEAR_FADE = 1 << 13,
    CT_FEATURE_CUTOFF = 1 << 14,
    CT_FEATURE_REFRACT = 1 << 15, /* it reads the picture as it is just before its batch */
    CT_FEATURE_VARIES = 1 << 16,  /* each particle has a ct_shading */
    CT_FEATURE_DETAILS = 1 << 17, /* each vertex of its triangles has a ct_vertex_detail */
    CT_FEATURE_SOFT = 1 << 25,    /* this and the rest: only in a ct_shader_setup */
    CT_FEATURE_DISTORT = 1 << 26,
    CT_FEATURE_STAND_IN = 1 << 27
} ct_feature;

enum { CT_POLAR_BITS_AT = 18, CT_SHADER_UNIFORMS = 104 };
/* The shader reads shadings and details from textures of four floats a texel, this many across. */
enum { CT_TABLE_WIDTH = 2048 };

typedef struct ct_sampled_map {
    const char *texture; /* as in ct_material. If it is missing: white, or flat for a shift */
    uint64_t texture_id;
    ct_filter filter;
    ct_wrap wrap;
    bool no_mipmaps;
} ct_sampled_map;

typedef struct ct_uv_rect {
    float x, y, width, height;
} ct_uv_rect;

/* What a particle drives in its material: nine vectors of four floats. */
typedef struct ct_shading {
    /* By slot. The geometry's own coordinates already lie in the main texture's. */
    ct_uv_rect rects[CT_MAP_RECTS];
    float next_u, next_v, frame_blend; /* the way to the sheet's next cell, and its share */
    float intensity;
    float cutoff, dissolve, warp, second_warp;
} ct_shading;

/* Three vectors of four floats. (s, t) is where the vertex lies in each rectangle, from 0 to 1. */
typedef struct ct_vertex_detail {
    ct_vec3 normal;
    float shading; /* its index in the list's, if the features vary */
    ct_vec3 tangent;
    float s;
    ct_vec3 binormal;
    float t;
} ct_vertex_detail;

typedef struct ct_material_features {
    uint32_t bits; /* of ct_feature */
    ct_sampled_map maps[CT_MAP_SLOTS];
    bool no_stand_in;
    bool subtract; /* result = destination * its factor - source * its factor */
    bool depth_write;
    ct_cull cull;
    ct_shading shading;                   /* of every particle, unless the features vary */
    float constants[CT_SHADER_CONSTANTS]; /* for the shader, as they are */
} ct_material_features;

CT_END_DECLS

#endif
