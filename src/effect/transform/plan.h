/* What compiling works out for an element with a transform. */
#ifndef CT_EFFECT_TRANSFORM_PLAN_H
#define CT_EFFECT_TRANSFORM_PLAN_H

#include "effect/element.h"
#include "effect/formula/program.h"

enum { CT_MOST_WANTED = 64 };

/* Where each value is among the results of a program. Vectors take three, and colours four. */
enum {
    /* In `step` and in `look`. */
    CT_RESULT_POSITION = 0,
    CT_RESULT_ROTATION = 3,
    CT_RESULT_AXIS = 6,
    CT_RESULT_ANGLE = 9,
    CT_RESULT_SCALE = 10,
    CT_RESULT_COLOR = 13,
    CT_RESULT_ALPHA = 17,
    CT_RESULT_VELOCITY = 18, /* that steering starts with */
    /* In `step`. */
    CT_RESULT_SPEED = 21,
    CT_RESULT_TURN = 22,
    CT_STEP_RESULTS = 23,
    /* In `look`. */
    CT_RESULT_HIDE = 21,
    CT_RESULT_UV = 22,
    CT_RESULT_WANTED = 26,
    CT_MOST_RESULTS = CT_RESULT_WANTED + 4 * CT_MOST_WANTED,
    /* In `birth`, after the position, rotation and x axis of the birthplace. */
    CT_RESULT_OFFSET = 9,
    CT_RESULT_STORED = 12
};

enum { CT_NOISE_PERIOD = 256, CT_COARSE_NOISE_SIDE = 8 };

/* Perlin's improved noise. Both tables go round twice. */
typedef struct ct_perlin {
    float order[2 * CT_NOISE_PERIOD];
    float slopes[2 * CT_NOISE_PERIOD][4]; /* the gradient that each place of the order picks */
} ct_perlin;

typedef struct ct_force_plan {
    const ct_force_def *def;
    ct_transform to_own, from_own; /* vectors, from and to the space that it acts in */
    int velocity;                  /* where in CT_STATE */
    const ct_perlin *noise;        /* one for each axis */
    const float (*coarse)[4];      /* in its place: a vector for each cell, x running fastest */
} ct_force_plan;

/* The forces of one space: the parent's or the world's. */
typedef struct ct_force_set {
    const ct_force_plan *items;
    int count;
    int drift;      /* where in CT_STATE: how far they have moved it */
    ct_vec3 steady; /* if all are steady, their sum in place of them; it needs no state */
    bool has_steady;
} ct_force_set;

/* Which axes of its matrix a job reads. */
typedef enum ct_axes_needed { CT_NO_AXES, CT_FLAT_AXES, CT_ALL_AXES } ct_axes_needed;

typedef struct ct_transform_plan {
    const ct_transform_def *def;
    ct_program life, birth, step, look, fate;
    float tick_rate, tick_s; /* both 0 without ticks */
    float linger_s;

    bool has_place;    /* a birthplace */
    bool is_posed;     /* in each step, and not only when it is drawn */
    bool has_fate;     /* more ends it than its age */
    bool stands_still; /* its `position` is 0 */
    bool is_centered;  /* nothing at all moves it in its parent */
    bool is_similar;   /* its matrix scales alike in every direction */
    ct_axes_needed drawn_axes;
    bool has_axis, has_fixed_rotation;
    ct_transform fixed_rotation;

    ct_force_set forces[2]; /* by `in_world` */
    /* Where in CT_STATE, or CT_ABSENT. Each is a vector, but for the stored numbers. */
    int last_local, local_move, last_world, world_move, steered, steering, stored;
    int stored_count;

    int wanted_count;       /* a multiple of 4 */
    uint64_t wanted_colors; /* a bit for each that is one */
    int shading;            /* where a ct_shading starts among them, or CT_ABSENT */
    bool skips_clear;       /* a particle with no alpha shows nothing */
} ct_transform_plan;

/* A quad that is a parallelogram of one colour, in the particle's XY plane. */
typedef struct ct_plain_quad {
    float center[2], right[2], down[2]; /* as a ct_quad's */
    ct_color color;
} ct_plain_quad;

/* The first key that gives it a transform, or NULL. */
const char *ct_transform_cause(const ct_element_def *def);
/* Whether its renderer draws through each particle's whole matrix. */
bool ct_is_drawn_placed(const ct_element_def *def);

/* family.c. The first ends ct_element_settle, and the second comes once all are compiled. */
void ct_element_settle_transform(ct_element *element);
void ct_effect_find_live_parents(ct_effect *effect);

/* compile.c: before the element's renderer is prepared, and after. They fail as a step of a
 * compilation does, and the draft is dropped in any case. */
bool ct_transform_begin(ct_element *element, ct_compilation *compilation);
bool ct_transform_finish(ct_element *element, ct_compilation *compilation);
void ct_transform_drop_draft(ct_compilation *compilation);

/* By an age, at the tick rate or else at 60 a second. It must have a frame. */
static inline int ct_mesh_frame_at(const ct_static_mesh *mesh, float age_s, float tick_rate) {
    return (int)ct_clamp(age_s * (tick_rate > 0 ? tick_rate : 60) + 1e-3f, 0, 1e9f) %
           mesh->frame_count;
}

/* forces.c: lays out their state. False if memory runs out. */
bool ct_forces_prepare(ct_transform_plan *plan, int *state_size, ct_arena *arena);

/* Its value, through the kernels' scalar build. */
float ct_perlin_at(const ct_perlin *noise, ct_vec3 point, int octaves);

#endif
