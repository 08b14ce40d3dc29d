/* The kernels. One source (table.h and all that it includes) is compiled over the few operations
 * that each instruction set's file defines, and gives the same bits on all of them.
 *
 * Particles are stored in blocks of eight, attribute by attribute. Every path steps whole blocks,
 * the unused places too, so that even those bytes agree and state can be hashed as it lies.
 */
#ifndef CT_EFFECT_KERNELS_KERNELS_H
#define CT_EFFECT_KERNELS_KERNELS_H

#include "effect/controller.h"

enum { CT_BLOCK = 8, CT_ABSENT = -1 };

typedef enum ct_attribute {
    CT_AGE, /* seconds; below 0 for one that is born during the coming step */
    CT_POSITION,
    CT_VELOCITY,
    CT_ROLL, /* this and the rest: only where the emitter needs them */
    CT_SCALE,
    CT_COLOR,
    CT_HEADING,
    CT_ROTATION,
    CT_AXIS_OFFSET,
    CT_SCALE_NOISE,
    CT_ROLL_SPEED,   /* times its age, it is added to the roll that is shown */
    CT_PER_LIFE,     /* 1 / its own life in seconds */
    CT_TRAVEL,       /* its last move that was long enough to have a direction */
    CT_BIRTH_ORIGIN, /* where the emitter was */
    CT_CELL,         /* and the cell's clock in ms */
    CT_ATTRIBUTE_COUNT
} ct_attribute;

/* In bytes. Every component takes four. */
typedef struct ct_layout {
    int at[CT_ATTRIBUTE_COUNT]; /* or CT_ABSENT */
    int component_stride, block_size;
} ct_layout;

typedef enum ct_shape {
    CT_SHAPE_POINT,
    CT_SHAPE_BOX,
    CT_SHAPE_ELLIPSOID,
    CT_SHAPE_CYLINDER,
    CT_SHAPE_CURVE,
    CT_SHAPE_MESH,
    CT_SHAPE_SKELETON
} ct_shape;

/* All that is the same at each of an emitter's births. */
typedef struct ct_birth_plan {
    const ct_emitter_def *def;
    const ct_layout *layout;
    ct_shape shape;
    const ct_curve *curve;
    const float *areas_before; /* each triangle of a mesh, and then the whole */
    ct_quat rim_tilt;          /* a point's: turns +Y on to the rim of its cone */
    ct_quat orientation;
    ct_vec3 orbit_center;
    ct_vec3 hsv_min, hsv_max; /* hue in sixths of the circle, rising; value in levels */
    float life_s;
    float random_cells; /* 0 if all start on the first */
    bool mixes_color;
    bool as_angelica; /* the shape keeps that engine's oddities */
} ct_birth_plan;

enum { CT_MOST_CURSORS = 64 };

/* Where a regular shape puts each slot's particle, from the first slot's block on. */
typedef struct ct_cursors {
    float around[CT_MOST_CURSORS], along[CT_MOST_CURSORS];
} ct_cursors;

/* The births of a step are numbered from 0. All is in the space that the particles are kept in. */
typedef struct ct_birth_job {
    const ct_birth_plan *plan;
    const ct_cursors *cursors; /* or NULL */
    uint32_t key;              /* of its random numbers */
    float number_of_slot_0;
    float step_s, first_s, apart_s;
    float at_start;   /* if above 0, that many are born as the step starts, along the path */
    ct_vec3 from, to; /* the emitter's path */
    ct_quat rotation;
    ct_quat orientation; /* that particles start with */
    float scale, key_alpha;
    const ct_vec3 *bones; /* pairs of ends */
    int bone_count;
    float bones_length;
} ct_birth_job;

/* All that is the same on each of an emitter's steps. */
typedef struct ct_step_plan {
    ct_layout layout;
    ct_controllers affectors;
    ct_vec3 gravity;
    float acceleration, turbulence;
    float sheet_interval_ms, sheet_cells; /* no cells: particles keep theirs */
    bool comes_to_rest;                   /* drag can leave next to no speed within a life */
    bool has_extras; /* anything besides gravity, drag and what goes along with a position */
    bool is_plain;   /* nothing but gravity and drag */
} ct_step_plan;

typedef struct ct_step_job {
    const ct_step_plan *plan;
    float step_s;
    float drag_loss; /* the fraction of speed lost in a whole step, over the step's length */
    float noise_phase, turbulence_phase;
    int sheet_turns;
} ct_step_job;

typedef enum ct_facing { CT_FACE_SCREEN, CT_FACE_SPACE, CT_FACE_MOTION } ct_facing;

/* All that is the same each time that an emitter is painted. */
typedef struct ct_paint_plan {
    ct_layout layout;
    ct_gradient scale_over_life, color_over_life; /* 1 throughout if it has none */
    ct_facing facing;
    bool swap_axes, off_center;
    bool has_extras; /* anything that a plain sprite, left in the world, does without */
    float per_life;
    float roll, scale; /* of particles that keep none of their own */
    float roll_sine, roll_cosine;
    float shift_x, shift_y; /* from the pivot to the middle, in half sizes */
    float stretch_s, tow_power;
    float uv[4]; /* of the first cell, as a quad holds them */
    float sheet_columns, sheet_rows;
} ct_paint_plan;

typedef struct ct_paint_job {
    const ct_paint_plan *plan;
    const ct_camera *camera;
    const ct_transform *to_world; /* NULL for particles that are in the world already */
    float tint[4];                /* times the colour, if particles keep none of their own */
    float width_per_scale, width, height_per_scale, height; /* half sizes: one of each pair is 0 */
    float uv[4]; /* of the first cell, where particles have their own */
    float depth_offset;
    ct_vec3 origin; /* the emitter's, for towed particles */
} ct_paint_job;

/* `count` particles from the slot `oldest` on, wrapping round. `slots` is a whole number of blocks.
 */
typedef struct ct_ring {
    const unsigned char *blocks;
    int slots, oldest, count;
} ct_ring;

/* What a particle gives the copy of a dummy that it carries. */
typedef struct ct_carried {
    ct_carrier carrier;
    float age_ms; /* below 0 once its own life is over */
} ct_carried;

typedef struct ct_carry_job {
    unsigned char *copies; /* one for each slot, starting with a ct_carried */
    size_t copy_size;
    float travelling_scale; /* for those that face their motion */
} ct_carry_job;

struct ct_trail_job;
struct ct_zigzag_job;
struct ct_strand;
struct ct_curved_strand;
struct ct_strand_look;

typedef struct ct_kernels {
    void (*bear)(const ct_birth_job *job, unsigned char *blocks, int first_slot, int end_slot);
    void (*step)(const ct_step_job *job, unsigned char *blocks, int block_count);
    /* Writes those that show, oldest first, and returns how many. It needs room for one quad more
     * than there are particles. */
    int (*paint)(const ct_paint_job *job, const ct_ring *ring, ct_quad *quads);
    void (*carry)(const ct_paint_job *job, const ct_ring *ring, const ct_carry_job *to);

    /* These fill what ct_canvas_strip gave. */
    void (*trail)(const struct ct_trail_job *job, ct_vertex *vertices);
    void (*zigzag)(const struct ct_zigzag_job *job, ct_vertex *vertices);
    void (*strand)(const struct ct_strand *strand, const struct ct_strand_look *look,
                   ct_vertex *vertices);
    void (*curved_strand)(const struct ct_curved_strand *strand, const struct ct_strand_look *look,
                          ct_vertex *vertices);
} ct_kernels;

/* NULL where the build or the processor lacks it. */
const ct_kernels *ct_kernels_scalar(void);
const ct_kernels *ct_kernels_sse2(void);
const ct_kernels *ct_kernels_avx2(void);
const ct_kernels *ct_kernels_neon(void);
const ct_kernels *ct_kernels_wasm(void);
const ct_kernels *ct_kernels_for(ct_simd simd);

#endif
