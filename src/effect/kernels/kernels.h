/* The kernels. One source (table.h and all that it includes) is compiled over the few operations
 * that each instruction set's file defines, and gives the same bits on all of them.
 *
 * Every path steps whole blocks, their vacant places too, so that even those bytes agree and state
 * can be hashed as it lies.
 */
#ifndef CT_EFFECT_KERNELS_KERNELS_H
#define CT_EFFECT_KERNELS_KERNELS_H

#include "effect/sim/particles.h"

/* Few enough to stay in the nearest cache from one module's loop to the next. */
enum { CT_CHUNK_BLOCKS = 16, CT_CHUNK = CT_CHUNK_BLOCKS * CT_BLOCK };

/* A billboard is never slid nearer than this many near-plane distances. */
#define CT_NEAREST_SPRITE 1.05f

typedef struct ct_step_job {
    const ct_element *element;
    const ct_particles *pool;
    const ct_group *groups;
    ct_pace pace; /* of every group, if it is even */
    bool is_even;
} ct_step_job;

static inline ct_step_job ct_step_job_of(const ct_particles *pool, bool is_even) {
    return (ct_step_job){pool->element, pool, pool->groups.items, pool->pace, is_even};
}

/* One birth, in the space of its particles. The kernel reads it four numbers at a time. */
typedef struct ct_birth {
    ct_vec3 origin; /* of the shape, at that moment */
    float delay_s;  /* into the step */
    ct_quat rotation;
    float scale, travel, size; /* of the shape, of speeds and of the particle */
    uint32_t seed;
    ct_vec3 center; /* the shape's origin at the end of the step */
    float group;
    float color[4];      /* factors */
    float around, along; /* on a regular shape */
    float node, unused;
} ct_birth;

typedef struct ct_death {
    uint16_t block, lanes; /* a bit for each */
} ct_death;

/* A keyframe's own modules. */
typedef struct ct_keyframe_plan {
    ct_operations operations;
    float per_life; /* 1 / its duration in seconds */
    ct_particle_pose pose;
    /* Its part of a loop, if it is not a blend; otherwise `until_ms` is 0. */
    double from_ms, until_ms;
} ct_keyframe_plan;

/* A particle's time in its keyframe, in seconds: before and after a step, and that step. */
typedef struct ct_keyframe_clock {
    float before_s, now_s, step_s, noise_phase;
} ct_keyframe_clock;

/* For a chunk of particles that each keep their own time. */
typedef struct ct_clocks {
    float step_s[CT_CHUNK]; /* or CT_HELD */
    float keyframe[CT_CHUNK];
    ct_keyframe_clock in_keyframe[CT_CHUNK];
    int16_t keyframes[CT_CHUNK]; /* those with operations to run, each once */
    int keyframe_count;
} ct_clocks;

/* How one group's sprites look. The kernel reads it four numbers at a time. */
typedef struct ct_look {
    ct_vec3 origin; /* this and the next two: their space */
    float scale;
    ct_quat rotation;
    float tint[4];
    float size, fixed_size;
    float u, v;      /* of a flipbook that they share */
    ct_vec3 emitter; /* in their space, for towing */
    float depth_offset;
} ct_look;

enum { CT_LOOK_ROW_BYTES = 4 * sizeof(float), CT_LOOK_ROWS = sizeof(ct_look) / CT_LOOK_ROW_BYTES };
/* The bit of the four numbers that begin at a member. */
#define CT_LOOK_ROW(member) (1u << offsetof(ct_look, member) / CT_LOOK_ROW_BYTES)

/* All that is the same each time that an element's sprites are painted. */
typedef struct ct_paint_plan {
    const ct_sprite_def *def;
    bool swap_axes, off_center;
    bool has_extras; /* anything that a plain billboard, left in the world, does without */
    float roll_sine, roll_cosine; /* of particles that keep no roll of their own */
    float shift_x, shift_y;       /* from the pivot to the middle, in half sizes */
    float uv[4];                  /* of the first frame, as a quad holds them */
} ct_paint_plan;

typedef struct ct_paint_job {
    const ct_element *element;
    const ct_particles *pool;
    const ct_camera *camera;
    /* The first has the rows that all groups share. If any are uneven, each group's follows. */
    const ct_look *looks;
    unsigned uneven;
    float pixel_per_depth;   /* metres, for sprites sized in pixels; otherwise 0 */
    int32_t *next_quads;     /* if not NULL, where each group's quads go on */
    unsigned char **sources; /* if not NULL, with extras: gets each quad's particle, by its age */
} ct_paint_job;

struct ct_pose_job;
struct ct_lattice_job;
struct ct_trail_job;
struct ct_zigzag_job;
struct ct_strip;
struct ct_strand;
struct ct_curved_strand;
struct ct_strand_look;

typedef struct ct_kernels {
    /* Fills `count` places, from place `lane` of the first block on. */
    void (*spawn)(const ct_step_job *job, unsigned char *blocks, int lane, const ct_birth *births,
                  int count);
    /* Lists the blocks that hold particles whose life ends in the step, and returns how many. */
    int (*find_deaths)(const ct_step_job *job, unsigned char *blocks, int block_count,
                       ct_death *deaths);
    /* With `clocks`, at most CT_CHUNK_BLOCKS. */
    void (*step)(const ct_step_job *job, unsigned char *blocks, int block_count,
                 const ct_clocks *clocks);
    /* Writes the quads of those that show, oldest first, and returns how many. It needs room for
     * one quad more than there are particles. */
    int (*paint)(const ct_paint_job *job, unsigned char *blocks, int block_count, ct_quad *quads);

    /* For particles with a transform. As `spawn`, and after it if they have motion. */
    void (*start)(const struct ct_pose_job *job, unsigned char *blocks, int lane,
                  const ct_arrival *arrivals, int count);
    /* Takes them through a step, and lists as `find_deaths` does those that are due to end. */
    int (*advance)(const struct ct_pose_job *job, unsigned char *blocks, int block_count,
                   ct_death *endings);
    /* Hands down as of the picture, changing no state. */
    void (*repose)(const struct ct_pose_job *job, unsigned char *blocks, int block_count);
    /* As `paint`, with a ct_placed for each unless they are plain quads. `groups` may be NULL. */
    int (*place)(const struct ct_pose_job *job, unsigned char *blocks, int block_count, void *items,
                 float *groups);

    /* These fill what the canvas gave. */
    void (*trail)(const struct ct_trail_job *job, ct_vertex *vertices);
    void (*zigzag)(const struct ct_zigzag_job *job, ct_vertex *vertices);
    void (*strand)(const struct ct_strand *strand, const struct ct_strand_look *look,
                   ct_vertex *vertices);
    void (*curved_strand)(const struct ct_curved_strand *strand, const struct ct_strand_look *look,
                          ct_vertex *vertices);
    void (*lattice)(const struct ct_lattice_job *job, ct_vertex *vertices);
    /* Its centres have their places and u. If it is smooth, each left vertex has the way there. */
    void (*track)(const struct ct_strip *strip);
} ct_kernels;

/* Runs a keyframe's operations on one particle, through the scalar build. */
void ct_operate_alone(const ct_step_job *job, ct_slot slot, const ct_keyframe_plan *key,
                      ct_keyframe_clock clock);

/* NULL where the build or the processor lacks it. */
const ct_kernels *ct_kernels_scalar(void);
const ct_kernels *ct_kernels_sse2(void);
const ct_kernels *ct_kernels_avx2(void);
const ct_kernels *ct_kernels_neon(void);
const ct_kernels *ct_kernels_wasm(void);
const ct_kernels *ct_kernels_for(ct_simd simd);

#endif
