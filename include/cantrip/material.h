/* Materials: how an element's pixels are made. docs/materials.md has the order of the features.
 *
 * A feature that is a pointer is off while that is NULL, and then costs nothing. Start each from
 * its default function.
 *
 *     ct_dissolve_def burn = ct_dissolve_default();
 *     burn.map.texture = "starter/noise.png";
 *     burn.amount = ct_constant(0.4f);
 *     slash.material.dissolve = &burn;
 */
#ifndef CANTRIP_MATERIAL_H
#define CANTRIP_MATERIAL_H

#include "cantrip/draw.h"
#include "cantrip/value.h"

CT_BEGIN_DECLS

typedef enum ct_flipbook_clock {
    CT_FLIPBOOK_OWN,    /* each particle plays it from its birth */
    CT_FLIPBOOK_SHARED, /* all of one parent's particles show the same frame */
    CT_FLIPBOOK_STILL   /* each keeps the frame it was born with */
} ct_flipbook_clock;

/* A texture that holds the frames of an animation, row by row. */
typedef struct ct_flipbook_def {
    int columns, rows;
    float frame_ms;
    float stop_ms; /* 0 for never */
    ct_flipbook_clock clock;
    bool random_start;
    bool never_skips; /* it falls behind rather than pass two frames in a step */
    bool restarts;    /* with each loop of the keyframes */
    bool lags;        /* after a restart, the last frame shows until the next change */
} ct_flipbook_def;

/* What the strength of a distortion is a share of. */
typedef enum ct_distortion_unit {
    CT_DISTORT_BY_HEIGHT,  /* the picture's height, both ways */
    CT_DISTORT_BY_PICTURE, /* its width across, and its height down */
    /* Half the particle's size on the screen. That eases off as it nears the size of the picture,
     * and then it is not drawn. */
    CT_DISTORT_BY_SIZE
} ct_distortion_unit;

typedef struct ct_distortion_def {
    float strength; /* the greatest shift; a negative one goes the other way */
    ct_distortion_unit unit;
    float width, height; /* BY_SIZE: the size of a renderer that does not draw quads */
} ct_distortion_def;

typedef enum ct_sheet_loop {
    CT_SHEET_REPEAT,
    CT_SHEET_ONCE,          /* it holds the last cell */
    CT_SHEET_BACK_AND_FORTH /* every second round counts down from the last cell */
} ct_sheet_loop;

/* A sprite sheet: the rectangle is its first cell, and moves by its own size, row by row. */
typedef struct ct_sheet_def {
    int columns, rows;
    float frame_ms; /* 0 to stay on the first */
    ct_value first; /* the cell that it starts on, rounded down */
    ct_sheet_loop loop;
    bool blend; /* the main texture's only: each cell fades into the next */
} ct_sheet_def;

/* The rectangle of a texture that lies over the geometry, in shares of it from the top left. */
typedef struct ct_uv_def {
    ct_value x, y, width, height;
    ct_value scroll_x, scroll_y; /* a second, times the particle's age */
    ct_sheet_def sheet;
    float flip_chance; /* 0 to 1: that a particle has it mirrored across */
    float tick_ms;     /* scrolling and the sheet count whole ticks of this length; 0 for smooth */
} ct_uv_def;

typedef struct ct_sampling_def {
    ct_filter filter;
    ct_wrap wrap;
    bool no_mipmaps;
    bool polar; /* u goes clockwise round the middle, from the top, and v outwards from it */
} ct_sampling_def;

/* A texture besides the main one. */
typedef struct ct_map_def {
    const char *texture;
    ct_sampling_def sampling;
    const ct_uv_def *uv; /* NULL for the whole texture */
} ct_map_def;

/* Shifts other textures' coordinates by (2 red - 1, 1 - 2 green) times the strength. */
typedef struct ct_warp_def {
    ct_map_def map;
    ct_value strength;
} ct_warp_def;

/* How a colour with the weight w changes the one so far. */
typedef enum ct_combine {
    CT_COMBINE_MULTIPLY, /* by the colour times w */
    CT_COMBINE_ADD,
    CT_COMBINE_SUBTRACT,
    CT_COMBINE_MIX /* towards it, by w */
} ct_combine;

/* A second texture, which changes red, green and blue. Its weight is its alpha times its mask. */
typedef struct ct_second_def {
    ct_map_def map;
    ct_combine combine;
    const ct_map_def *mask;
    const ct_warp_def *warp; /* of it and its mask */
} ct_second_def;

/* The band of pixels that are just short of being dropped. */
typedef struct ct_edge_def {
    float width;
    ct_color color;
    float intensity;
} ct_edge_def;

/* Pixels go as the amount rises from 0 to 1, those where the texture's red x alpha is low first. */
typedef struct ct_dissolve_def {
    ct_map_def map;
    ct_value amount;
    float softness; /* the range over which a pixel fades */
    ct_edge_def edge;
} ct_dissolve_def;

/* Pixels whose alpha is not above the threshold are dropped. */
typedef struct ct_cutoff_def {
    ct_value threshold;
    ct_edge_def edge;
} ct_cutoff_def;

/* The colour mix(edge, facing, x ^ exponent), where x is how squarely the surface faces the
 * camera. It is combined with a weight of 1, and its alpha multiplies alpha. */
typedef struct ct_rim_def {
    ct_color edge, facing;
    float exponent;
    ct_combine combine;
    bool by_camera_axis; /* x goes by where the camera points, not by the line to each pixel */
} ct_rim_def;

/* How its pixels are made. */
typedef struct ct_material_def {
    const char *texture; /* "" for plain white */
    ct_blend blend;
    bool subtract; /* its part of the blend is taken from the picture's */
    ct_flipbook_def flipbook;
    bool tiled; /* the texture repeats, and is no flipbook */
    float tiles_u, tiles_v;
    float scroll_u, scroll_v; /* of a tiled texture, a second */
    bool flip_u, flip_v, swap_uv;
    bool depth_test, soft_edge;
    bool distort; /* it displaces the picture and is not drawn */
    ct_distortion_def distortion;
    int layer; /* -7 to 7: higher layers are drawn later */

    const char
        *folder; /* of its textures, from the game's root; "" for gfx/textures, "/" for none */
    const ct_uv_def *uv; /* of the main texture; a flipbook's frames lie within it */
    ct_sampling_def sampling;
    bool no_stand_in; /* a missing main texture is plain white */

    const ct_warp_def *warp; /* of the main texture and the mask */
    const ct_map_def *mask;  /* its red x alpha multiplies alpha */
    const ct_second_def *second;
    /* 2 to CT_MOST_GRADIENT_COLORS, evenly spaced: the textures' brightness x alpha picks one. */
    const ct_color *gradient_map;
    int gradient_map_count;
    bool lit;                 /* by the host's one light */
    const ct_map_def *normal; /* it lies as the main texture does, so it has no `uv` */
    const ct_rim_def *rim;
    ct_value intensity;   /* multiplies red, green and blue, which may pass 1 */
    bool clamp_intensity; /* they are held to 1 before blending */
    const ct_dissolve_def *dissolve;
    float soft_distance;                     /* of a soft edge; 0 for half a metre */
    float near_fade_start, near_fade_length; /* it fades in over this depth from the camera */
    const ct_cutoff_def *cutoff;
    bool alpha_test; /* pixels with no alpha are dropped, as with a cutoff or `depth_write` */
    bool depth_write;
    ct_cull cull;

    /* It shows what has been drawn so far, shifted along its tangent and its binormal by
     * `refraction` metres times (2 red - 1) and (2 green - 1), times its own red and green. */
    bool refract;
    float refraction;
} ct_material_def;

/* The defaults that a JSON file starts from. Those of a map and a second texture are zero. */
CT_API ct_uv_def ct_uv_default(void);
CT_API ct_warp_def ct_warp_default(void);
CT_API ct_dissolve_def ct_dissolve_default(void);
CT_API ct_cutoff_def ct_cutoff_default(void);
CT_API ct_rim_def ct_rim_default(void);

CT_END_DECLS

#endif
