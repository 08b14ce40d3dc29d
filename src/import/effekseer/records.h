/* What Effekseer's effect and model files hold, with the meaning that release 1.8 gives it,
 * whatever the version of the file.
 *
 * Units are Effekseer's: frames of 1/60 s, radians unless stated, right-handed with Y up, and
 * lengths before magnification. Every float is finite, but may be negative or huge, and a range's
 * `min` may exceed its `max`. Every enum holds one of its names. Indices are resolved to pointers,
 * NULL for none. Paths are UTF-8 with `/`, relative to the effect's folder; they may start with
 * `../` or
 * `/`, so whoever opens one keeps it inside the mounts. */
#ifndef CT_IMPORT_EFFEKSEER_RECORDS_H
#define CT_IMPORT_EFFEKSEER_RECORDS_H

#include "cantrip/math.h"

enum {
    CT_EFK_MAX_DEPTH = 64,   /* generations below the root */
    CT_EFK_MAX_NODES = 4096, /* with the root */
    CT_EFK_FORCES = 4,
    CT_EFK_INPUTS = 4,
    CT_EFK_GRADIENT_KEYS = 8,
    CT_EFK_ENDLESS = INT32_MAX /* as a node's count */
};

/* ---- Equations ---- */

typedef enum ct_efk_code {
    CT_EFK_CODE_CONSTANT,
    CT_EFK_CODE_ADD,
    CT_EFK_CODE_SUBTRACT,
    CT_EFK_CODE_MULTIPLY,
    CT_EFK_CODE_DIVIDE,
    CT_EFK_CODE_REMAINDER,
    CT_EFK_CODE_COPY = 11,
    CT_EFK_CODE_NEGATE,
    CT_EFK_CODE_SINE = 21,
    CT_EFK_CODE_COSINE,
    CT_EFK_CODE_RANDOM = 31,
    CT_EFK_CODE_HASH,
    CT_EFK_CODE_STEP = 50 /* 1 if the second input is at least the first */
} ct_efk_code;

/* A source is one of these, or else a register. */
enum {
    CT_EFK_SOURCE_INPUT = 4096,      /* and the next three */
    CT_EFK_SOURCE_EFFECT_AGE = 4352, /* in seconds */
    CT_EFK_SOURCE_STORED = 4608,     /* and the next three: the value that is being replaced */
    CT_EFK_SOURCE_PARENT_AGE = 4612  /* in seconds */
};

typedef struct ct_efk_operation {
    ct_efk_code code;
    int inputs[2]; /* sources, as many as the code takes */
    int output;    /* a register */
    float constant;
} ct_efk_operation;

typedef struct ct_efk_equation {
    bool runs_at_each_use; /* otherwise once a step, for the whole effect */
    int register_count;    /* at most CT_EFK_SOURCE_INPUT */
    int results[4];        /* sources */
    const ct_efk_operation *operations;
    int operation_count;
} ct_efk_equation;

/* ---- Values ---- */

/* One to three components; the rest are 0. Ranges of integers are held as floats too. */
typedef struct ct_efk_range {
    float min[3], max[3];
    const ct_efk_equation *min_equation, *max_equation;
} ct_efk_range;

typedef enum ct_efk_outside {
    CT_EFK_OUTSIDE_HOLD,
    CT_EFK_OUTSIDE_REPEAT,
    CT_EFK_OUTSIDE_MIRROR
} ct_efk_outside;

/* Sample k lies at start + k * step, but the last at start + length. With two samples or more,
 * `step` is above 0, and `length` / `step` is from 0 to the number of samples. */
typedef struct ct_efk_channel {
    ct_efk_outside before, after;
    float offset_min, offset_max;
    int start, length, step;
    const float *samples; /* with none, 1 for a scale, 255 for a colour and otherwise 0 */
    int sample_count;
} ct_efk_channel;

/* An F-curve. */
typedef struct ct_efk_curve {
    bool in_percent_of_life; /* otherwise in frames */
    const ct_efk_channel *channels;
    int channel_count;
} ct_efk_curve;

typedef struct ct_efk_easing {
    ct_efk_range middle, end;
    bool has_middle;
    /* Of each component: 0 the cubic, 1 linear, or 10 to 60 for the family (quadratic, cubic,
     * quartic, quintic, back, bounce), plus 0 for in, 1 for out and 2 for both. */
    int curves[3];
    float cubic[3];        /* the factors of x^3, x^2 and x */
    int random_numbers[3]; /* components with the same one, 0 to 3, share it */
} ct_efk_easing;

typedef enum ct_efk_value_kind {
    CT_EFK_VALUE_NONE,      /* 1 for a scale, otherwise 0 */
    CT_EFK_VALUE_FIXED,     /* start, whose two ends and equations are the same */
    CT_EFK_VALUE_RANDOM,    /* start */
    CT_EFK_VALUE_BALLISTIC, /* start, velocity, acceleration */
    CT_EFK_VALUE_EASING,    /* start, easing */
    CT_EFK_VALUE_CURVE      /* curve */
} ct_efk_value_kind;

/* Numbers over a particle's life. */
typedef struct ct_efk_value {
    ct_efk_value_kind kind;
    int components;
    ct_efk_range start, velocity, acceleration;
    ct_efk_easing easing;
    ct_efk_curve curve;
} ct_efk_value;

typedef struct ct_efk_color_range {
    bool is_hsv; /* r, g and b then hold hue, saturation and value */
    ct_color min, max;
} ct_efk_color_range;

typedef struct ct_efk_gradient {
    struct {
        float position;
        ct_vec3 color;
        float intensity;
    } colors[CT_EFK_GRADIENT_KEYS];
    struct {
        float position, alpha;
    } alphas[CT_EFK_GRADIENT_KEYS];
    int color_count, alpha_count;
} ct_efk_gradient;

typedef enum ct_efk_color_kind {
    CT_EFK_COLOR_FIXED,   /* start, whose two ends are the same */
    CT_EFK_COLOR_RANDOM,  /* start */
    CT_EFK_COLOR_EASING,  /* start, end, cubic */
    CT_EFK_COLOR_CURVE,   /* curve, from 0 to 255 */
    CT_EFK_COLOR_GRADIENT /* gradient */
} ct_efk_color_kind;

typedef struct ct_efk_color {
    ct_efk_color_kind kind;
    ct_efk_color_range start, end;
    float cubic[3];
    ct_efk_curve curve;
    const ct_efk_gradient *gradient;
} ct_efk_color;

/* ---- Births, deaths and motion ---- */

typedef enum ct_efk_binding {
    CT_EFK_BIND_NOTHING,
    CT_EFK_BIND_AT_BIRTH,
    CT_EFK_BIND_ALWAYS,
    CT_EFK_BIND_EFFECT
} ct_efk_binding;

typedef enum ct_efk_trigger_kind {
    CT_EFK_TRIGGER_NONE,
    CT_EFK_TRIGGER_GAME,
    CT_EFK_TRIGGER_PARENT_DIED,
    CT_EFK_TRIGGER_PARENT_COLLIDED
} ct_efk_trigger_kind;

typedef struct ct_efk_trigger {
    ct_efk_trigger_kind kind;
    int number; /* of the game's, 0 to 3 */
} ct_efk_trigger;

enum {
    CT_EFK_DIES_OF_AGE = 1,
    CT_EFK_DIES_WITH_PARENT = 2,
    CT_EFK_DIES_WITH_CHILDREN = 4,
    CT_EFK_DIES_ON_TRIGGER = 8
};

typedef struct ct_efk_life {
    int count;
    const ct_efk_equation *count_equation;
    ct_efk_range frames, interval, delay;
    bool born_on_trigger; /* in bursts, and not by time */
    ct_efk_range burst;
    unsigned deaths; /* CT_EFK_DIES_ bits */
    ct_efk_trigger start_trigger, stop_trigger, die_trigger, burst_trigger;
} ct_efk_life;

typedef struct ct_efk_bindings {
    ct_efk_binding position, rotation, scale;
    bool steers; /* the file's position bindings 4 and 5, which are otherwise 0 and 1 */
    ct_efk_range top_speed, turn_percent;
} ct_efk_bindings;

typedef struct ct_efk_detail {
    unsigned levels;          /* a bit for each of the four at which the node plays */
    bool hides, stops_births; /* at the others */
} ct_efk_detail;

typedef enum ct_efk_position_kind {
    CT_EFK_POSITION_VALUE,
    CT_EFK_POSITION_CURVE_FILE,   /* left out; the value is none */
    CT_EFK_POSITION_BEFORE_CAMERA /* at `distance`; the value is none */
} ct_efk_position_kind;

typedef struct ct_efk_position {
    ct_efk_position_kind kind;
    ct_efk_value value;
    ct_efk_range distance;
} ct_efk_position;

typedef enum ct_efk_rotation_kind {
    CT_EFK_ROTATION_EULER, /* the value has three angles */
    CT_EFK_ROTATION_AXIS,  /* the value has one, about `axis` */
    CT_EFK_ROTATION_TO_VIEWER,
    CT_EFK_ROTATION_ALONG_VELOCITY
} ct_efk_rotation_kind;

typedef struct ct_efk_rotation {
    ct_efk_rotation_kind kind;
    ct_efk_value value;
    ct_efk_range axis;
    int forward; /* along the velocity: 0 to 5 for +X, -X, +Y, -Y, +Z, -Z */
} ct_efk_rotation;

typedef enum ct_efk_force_kind {
    CT_EFK_FORCE_NONE,
    CT_EFK_FORCE_TURBULENCE,
    CT_EFK_FORCE_PUSH,
    CT_EFK_FORCE_WIND,
    CT_EFK_FORCE_VORTEX,
    CT_EFK_FORCE_DRAG = 7,
    CT_EFK_FORCE_GRAVITY,
    CT_EFK_FORCE_ATTRACTION
} ct_efk_force_kind;

typedef enum ct_efk_falloff_shape {
    CT_EFK_FALLOFF_NONE,
    CT_EFK_FALLOFF_SPHERE,
    CT_EFK_FALLOFF_TUBE,
    CT_EFK_FALLOFF_CONE
} ct_efk_falloff_shape;

typedef struct ct_efk_falloff {
    float exponent, max, min;
} ct_efk_falloff;

typedef struct ct_efk_force {
    ct_efk_force_kind kind;
    float power; /* a vortex and turbulence have their own measure of it, below */
    ct_vec3 center, angles;
    bool push_weakens;
    struct {
        bool has_steady_speed;
        float speed;
    } vortex;
    struct {
        bool is_fine;
        int seed, octaves;
        float cell_size, strength;
    } turbulence;
    ct_vec3 gravity;
    struct {
        float steering, near_range, far_range;
    } attraction;
    ct_efk_falloff_shape falloff_shape;
    ct_efk_falloff by_distance, across; /* the second by a tube's radius or a cone's angle */
} ct_efk_force;

typedef enum ct_efk_mesh_source {
    CT_EFK_MESH_FILE,
    CT_EFK_MESH_PROCEDURAL,
    CT_EFK_MESH_GAME
} ct_efk_mesh_source;

typedef struct ct_efk_mesh_use {
    ct_efk_mesh_source source;
    const char *path; /* only of a file */
} ct_efk_mesh_use;

typedef enum ct_efk_birthplace_kind {
    CT_EFK_BIRTH_BOX,
    CT_EFK_BIRTH_SPHERE,
    CT_EFK_BIRTH_MODEL,
    CT_EFK_BIRTH_CIRCLE,
    CT_EFK_BIRTH_LINE
} ct_efk_birthplace_kind;

typedef enum ct_efk_order {
    CT_EFK_ORDER_RANDOM,
    CT_EFK_ORDER_FORWARDS,
    CT_EFK_ORDER_BACKWARDS
} ct_efk_order;

typedef enum ct_efk_mesh_method {
    CT_EFK_ON_SURFACE,
    CT_EFK_ON_NEXT_VERTEX,
    CT_EFK_ON_RANDOM_VERTEX,
    CT_EFK_ON_NEXT_TRIANGLE,
    CT_EFK_ON_RANDOM_TRIANGLE
} ct_efk_mesh_method;

typedef struct ct_efk_birthplace {
    ct_efk_birthplace_kind kind;
    bool turns; /* it orients the particle too */
    ct_efk_range box;
    ct_efk_range radius;                  /* of a sphere or circle */
    ct_efk_range about_x, about_y;        /* of a sphere */
    ct_efk_range first_angle, last_angle; /* of a circle */
    int axis;                             /* of a circle: 0 to 2 for X, Y, Z */
    ct_efk_range start, end;              /* of a line */
    int divisions;                        /* of a circle or line, at least 1 */
    ct_efk_order order;                   /* of a circle or line */
    ct_efk_range jitter;                  /* a circle's angle or a line's length */
    ct_efk_mesh_use mesh;
    ct_efk_mesh_method method;
    bool mesh_is_in_world;
} ct_efk_birthplace;

typedef enum ct_efk_zone_shape {
    CT_EFK_ZONE_NONE,
    CT_EFK_ZONE_BOX,
    CT_EFK_ZONE_PLANE,
    CT_EFK_ZONE_SPHERE
} ct_efk_zone_shape;

typedef struct ct_efk_kill_zone {
    ct_efk_zone_shape shape;
    bool turns_with_effect; /* and scales */
    bool kills_inside;
    ct_vec3 center, half_size, normal;
    float radius, distance;
} ct_efk_kill_zone;

typedef struct ct_efk_sound {
    const char *path; /* NULL for a silent node */
    ct_efk_range volume, pitch, pan, delay;
    bool is_positional;
    float distance;
} ct_efk_sound;

/* ---- The look ---- */

typedef enum ct_efk_sorting {
    CT_EFK_SORT_NONE,
    CT_EFK_SORT_FAR_FIRST,
    CT_EFK_SORT_NEAR_FIRST
} ct_efk_sorting;

typedef struct ct_efk_depth {
    float offset; /* towards the camera */
    bool keeps_apparent_size, offset_scales;
    float perspective;  /* 1 is ordinary */
    float max_distance; /* FLT_MAX for no limit */
    ct_efk_sorting sorting;
} ct_efk_depth;

typedef enum ct_efk_uv_kind {
    CT_EFK_UV_WHOLE,  /* rectangle, which is 0, 0, 1, 1 */
    CT_EFK_UV_FIXED,  /* rectangle */
    CT_EFK_UV_SHEET,  /* rectangle, as the first cell, and sheet */
    CT_EFK_UV_SCROLL, /* position, size, speed */
    CT_EFK_UV_CURVE   /* position_curve, size_curve */
} ct_efk_uv_kind;

typedef enum ct_efk_loop {
    CT_EFK_LOOP_ONCE,
    CT_EFK_LOOP_REPEAT,
    CT_EFK_LOOP_BACK_AND_FORTH
} ct_efk_loop;

typedef struct ct_efk_uv {
    ct_efk_uv_kind kind;
    float rectangle[4]; /* x, y, width and height, as shares of the texture from its top left */
    struct {
        int frames_per_cell, columns, rows; /* each at least 1 */
        ct_efk_loop loop;
        ct_efk_range first_cell;
        bool blends;
    } sheet;
    ct_efk_range position, size, speed;
    ct_efk_curve position_curve, size_curve;
} ct_efk_uv;

typedef enum ct_efk_slot {
    CT_EFK_TEXTURE_MAIN,
    CT_EFK_TEXTURE_NORMAL,
    CT_EFK_TEXTURE_ALPHA,
    CT_EFK_TEXTURE_WARP,
    CT_EFK_TEXTURE_LAYER,
    CT_EFK_TEXTURE_LAYER_ALPHA,
    CT_EFK_TEXTURE_LAYER_WARP,
    CT_EFK_TEXTURES
} ct_efk_slot;

typedef enum ct_efk_wrap { CT_EFK_WRAP_REPEAT, CT_EFK_WRAP_CLAMP, CT_EFK_WRAP_MIRROR } ct_efk_wrap;

typedef struct ct_efk_texture {
    const char *path;
    bool is_linear; /* otherwise nearest */
    ct_efk_wrap wrap;
    ct_efk_uv uv; /* the normal texture has none of its own, and follows the main one */
} ct_efk_texture;

typedef enum ct_efk_material {
    CT_EFK_MATERIAL_PLAIN,
    CT_EFK_MATERIAL_DISTORTION = 6,
    CT_EFK_MATERIAL_LIT,
    CT_EFK_MATERIAL_FILE = 128 /* left out; the main texture is the first that it is given */
} ct_efk_material;

typedef enum ct_efk_blend {
    CT_EFK_BLEND_OPAQUE,
    CT_EFK_BLEND_ALPHA,
    CT_EFK_BLEND_ADD,
    CT_EFK_BLEND_SUBTRACT,
    CT_EFK_BLEND_MULTIPLY
} ct_efk_blend;

typedef enum ct_efk_fade_kind {
    CT_EFK_FADE_NONE,
    CT_EFK_FADE_IN_LIFE,
    CT_EFK_FADE_AFTER_DEATH
} ct_efk_fade_kind;

typedef struct ct_efk_fade {
    ct_efk_fade_kind kind;
    float frames, cubic[3];
} ct_efk_fade;

typedef struct ct_efk_cutoff {
    ct_efk_value value; /* none with four points. A curve is in percent, the rest from 0 to 1 */
    bool has_four_points;
    ct_efk_range points[4], rise_frames, fall_frames;
    float edge_width, edge_brightness;
    ct_color edge_color;
} ct_efk_cutoff;

typedef struct ct_efk_rim {
    bool is_on;
    ct_efk_blend blend; /* add, subtract or multiply */
    ct_color facing, edge;
    float exponent;
} ct_efk_rim;

typedef struct ct_efk_look {
    ct_efk_material material;
    const char *material_file;
    ct_efk_texture textures[CT_EFK_TEXTURES];
    ct_efk_blend blend;
    bool tests_depth, writes_depth;
    ct_efk_fade fade_in, fade_out;
    ct_efk_binding color_binding;
    float brightness, distortion_strength, warp_strength, layer_warp_strength;
    bool has_layer;
    ct_efk_blend layer_blend; /* never opaque, if it has a layer */
    int flip_percent;
    ct_efk_cutoff cutoff;
    ct_efk_rim rim;
    float soft_distance, near_fade_length, near_fade_start;
} ct_efk_look;

/* ---- Shapes ---- */

typedef enum ct_efk_facing {
    CT_EFK_FACING_BILLBOARD,
    CT_EFK_FACING_UPRIGHT,
    CT_EFK_FACING_FIXED,
    CT_EFK_FACING_ROLLED,
    CT_EFK_FACING_MOTION
} ct_efk_facing;

/* Corners go lower left, lower right, upper left, upper right. */
typedef struct ct_efk_sprite {
    bool newest_first;
    ct_efk_facing facing;
    ct_efk_color color;
    ct_color corner_colors[4]; /* white where the file has none */
    float corners[4][2];
} ct_efk_sprite;

typedef enum ct_efk_mapping {
    CT_EFK_MAP_STRETCH,
    CT_EFK_MAP_SEGMENTS,
    CT_EFK_MAP_LENGTH
} ct_efk_mapping;

/* What ribbons and tracks share. */
typedef struct ct_efk_strip {
    ct_efk_mapping mapping;
    int head_segments, tail_segments;
    float repeat_start, repeat_end, tile_length;
    bool uses_group_clock; /* otherwise its oldest particle's */
    int subdivisions;      /* at least 1 */
} ct_efk_strip;

typedef struct ct_efk_ribbon {
    ct_efk_strip strip;
    bool faces_camera;
    ct_efk_color color;
    ct_color edge_colors[2]; /* left and right; white where the file has none */
    float edges[2];
} ct_efk_ribbon;

typedef struct ct_efk_track {
    ct_efk_strip strip;
    float tail_width, middle_width, head_width;
    bool is_smooth;
    ct_efk_color colors[3][2]; /* left, centre and right; at the ends, then at the middle */
} ct_efk_track;

typedef struct ct_efk_ring {
    bool newest_first;
    ct_efk_facing facing;
    int segments;                         /* not negative */
    ct_efk_value first_angle, last_angle; /* degrees; fixed at 0 and 360 for a whole circle */
    float start_fade, end_fade;           /* degrees */
    ct_efk_value outer, inner;            /* radius and height */
    ct_efk_value middle;                  /* from 0 at the inner edge to 1 at the outer */
    ct_efk_color outer_color, middle_color, inner_color;
} ct_efk_ring;

typedef enum ct_efk_culling {
    CT_EFK_CULL_ANTICLOCKWISE,
    CT_EFK_CULL_CLOCKWISE,
    CT_EFK_CULL_NONE
} ct_efk_culling;

typedef struct ct_efk_model_shape {
    ct_efk_mesh_use mesh;
    ct_efk_facing facing;
    ct_efk_culling culling;
    ct_efk_color color;
} ct_efk_model_shape;

/* ---- The effect ---- */

/* Features whose bytes are stepped over, since their behaviour is not known. */
enum {
    CT_EFK_OMITS_MATERIAL_FILE = 1,
    CT_EFK_OMITS_PROCEDURAL_MESH = 2,
    CT_EFK_OMITS_CURVE_FILE = 4,
    CT_EFK_OMITS_COLLISION = 8,
    CT_EFK_OMITS_GPU_PARTICLES = 16,
    CT_EFK_OMITS_GAME_MESH = 32
};

typedef enum ct_efk_node_type {
    CT_EFK_NODE_ROOT = -1,
    CT_EFK_NODE_EMPTY,
    CT_EFK_NODE_SPRITE = 2,
    CT_EFK_NODE_RIBBON,
    CT_EFK_NODE_RING,
    CT_EFK_NODE_MODEL,
    CT_EFK_NODE_TRACK
} ct_efk_node_type;

/* The root has nothing after `children`. */
typedef struct ct_efk_node {
    ct_efk_node_type type;
    size_t offset;     /* in the file, for messages */
    int index, parent; /* in the effect's nodes; the root's parent is -1 */
    int depth;         /* 0 for the root */
    int child_count;
    const struct ct_efk_node *const *children;
    unsigned omits; /* CT_EFK_OMITS_ bits, for what would have shown */
    bool is_drawn;  /* it is neither empty nor hidden */
    int draw_rank;  /* lower is drawn first; -1 for none */
    ct_efk_life life;
    ct_efk_bindings bindings;
    ct_efk_detail detail;
    ct_efk_position position;
    ct_efk_force forces[CT_EFK_FORCES];
    ct_efk_rotation rotation;
    ct_efk_value scale; /* uniform if it has one component */
    ct_efk_birthplace birthplace;
    ct_efk_depth depth_rules;
    ct_efk_kill_zone kill_zone;
    ct_efk_look look;
    union { /* by `type` */
        ct_efk_sprite sprite;
        ct_efk_ribbon ribbon;
        ct_efk_ring ring;
        ct_efk_model_shape model;
        ct_efk_track track;
    };
    ct_efk_sound sound;
} ct_efk_node;

typedef struct ct_efk_paths {
    const char *const *items;
    int count;
} ct_efk_paths;

typedef struct ct_efk_effect {
    int version;
    ct_efk_paths color_textures, normal_textures, distortion_textures;
    ct_efk_paths sounds, models, materials, curves;
    int procedural_mesh_count;
    float inputs[CT_EFK_INPUTS];
    const ct_efk_equation *equations;
    int equation_count;
    int back_count; /* of the first draw ranks, which a 2D host may draw behind its sprites */
    float magnification;
    /* Versions 2 to 7 were saved with their lengths multiplied, so that only meshes and forces
     * still take the magnification. */
    bool lengths_are_magnified;
    bool blends_birth_matrices; /* from 1705, "at birth" is at the due time, between two steps */
    int seed;                   /* below 0 for a new one in each play */
    bool has_bounds;
    float bounds_radius;
    ct_vec3 bounds_center;
    float detail_distances[3];
    const ct_efk_node *const *nodes; /* depth first, from the root */
    int node_count;
    unsigned omits; /* of all nodes */
} ct_efk_effect;

/* ---- Model files ---- */

typedef struct ct_efk_vertex {
    ct_vec3 position, normal, binormal, tangent;
    float uv[2], second_uv[2]; /* the same where the file has one pair */
    ct_color color;
} ct_efk_vertex;

typedef struct ct_efk_mesh {
    const ct_efk_vertex *vertices;
    const uint32_t *indices; /* three for each triangle, each below `vertex_count` */
    int vertex_count, triangle_count;
} ct_efk_mesh;

typedef struct ct_efk_model {
    int version;
    const ct_efk_mesh *frames;
    int frame_count; /* at least 1 */
} ct_efk_model;

#endif
