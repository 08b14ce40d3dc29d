/* A compiled element: all that can be worked out from its definition before it plays. */
#ifndef CT_EFFECT_ELEMENT_H
#define CT_EFFECT_ELEMENT_H

#include "cantrip/effect.h"

#include "base/error.h"
#include "effect/layout.h"
#include "effect/path.h"
#include "effect/value.h"
#include "render/surface.h"

#include <float.h>

typedef struct ct_element ct_element;

/* An endless life, in seconds. */
#define CT_FOR_EVER FLT_MAX

/* A module, made ready. */
typedef struct ct_operation {
    const ct_module_def *def;
    const struct ct_module_kind *kind;
    ct_module_type type;
    float start_s, end_s;
    ct_number amount;
    const void *plan;    /* whatever else its `prepare` worked out */
    size_t state_size;   /* in each node */
    size_t state_offset; /* from the start of the node */
    bool is_idle;        /* `prepare` sets it if the kernels have nothing to do */
    bool is_endless;     /* it may run for days */
} ct_operation;

typedef struct ct_operations {
    const ct_operation *items;
    int count;
    /* A clock that reaches twice this goes back to it, to stay exact. 0 if it must not. */
    float wrap_s;
} ct_operations;

/* What the shape needs at each birth. */
typedef struct ct_shape_plan {
    const ct_path *path;
    const float *areas_before; /* each triangle of a mesh, and then the whole */
    ct_quat rim_tilt;          /* a cone's: turns +Y on to its rim */
    float cap_height;          /* of the unit sphere, within the angle */
    bool is_empty;             /* it has nowhere to put a particle */
    bool is_regular;
} ct_shape_plan;

/* How particles move by themselves, with the forces that never change folded in. */
typedef struct ct_flight_plan {
    ct_vec3 gravity;
    float drag;
    bool has_forces;    /* modules add to those two on each step */
    bool comes_to_rest; /* drag can leave next to no speed within a life */
    bool is_plain;      /* it needs nothing else of the kernels */
    bool is_parked;     /* nothing but the modules of its keyframes changes it */
    bool is_still;      /* it needs nothing of them at all */
} ct_flight_plan;

/* Of spawning by `count`. */
typedef struct ct_counted_plan {
    ct_number count, wait, interval;
    ct_number start_when, stop_when, skip_when, burst_when;
    bool is_endless;
    bool has_conditions; /* that can change a group while no birth is due */
} ct_counted_plan;

struct ct_element {
    const ct_element_def *def;
    const ct_effect_def *effect;
    const ct_element *parent; /* NULL at the top */
    /* Elements are listed parents first. Its descendants lie between `index` and `end`. */
    int index, end;
    const ct_element *leader;      /* the sibling that it follows, or NULL */
    const ct_operation *following; /* whose state is a ct_following, or NULL */

    /* Sets its random numbers apart from the other elements'. Carriers are left out of the count,
     * so an element draws the same ones with a carrier and without. */
    uint32_t stream;

    bool is_single, is_local;
    bool travels;        /* the effect's scale multiplies its lengths and speeds */
    bool is_one_per_run; /* a single at the top, whose node has its run's index */
    bool is_carrier;     /* such a single that only has children */
    bool holds_parent;   /* which ends with its children */
    bool is_awaited;     /* the effect lasts as long as it does */
    bool vanishes;       /* when a fade begins, by its own rule or an ancestor's */
    bool multiplies;     /* its particles lead to more that are counted */
    int ground_rule;
    ct_inherit_def inherit; /* with nothing left AUTO */
    ct_quat rotation, orientation;

    ct_number burst, rate;
    int max_particles; /* in one group; -1 if that depends on a parameter */
    float most_piled;  /* alive in one run, if nothing else bounds them; else 0 */
    float usual_count; /* alive at once in one group; with a count, for each living parent */
    ct_shape_plan shape;
    ct_number life, speed, size, roll, roll_speed;
    ct_shade color;
    float base_levels[4];   /* the colour of particles that keep none; otherwise 1 */
    float life_s, per_life; /* of particles that keep no life of their own */
    bool changes_with_age;  /* its size, roll or colour is more than what is stored */

    ct_layout layout;
    ct_operations operations;
    ct_flight_plan flight;
    ct_vec3 orbit_center; /* turned with the emitter at birth */
    float tow_power;

    /* Modules and the renderer set these as they are prepared. */
    uint32_t needs;                /* a bit for each attribute */
    bool has_nodes;                /* each particle has one */
    bool keeps_pose;               /* in its node */
    bool sleeps, loops;            /* its particles may do so, or start their children afresh */
    bool may_hide;                 /* they or their ancestors may sleep; set for it */
    bool lingers;                  /* they show while they wait for their leader */
    bool is_placed_late;           /* after its later siblings too */
    bool uses_phases;              /* those of its groups' paces */
    double longest_ms;             /* that a module lets a particle live; INFINITY for no bound */
    const ct_operation *keyframes; /* or NULL */
    int keyframe_count;
    float longest_step_ms; /* longer steps are split; 0 for none */

    /* Those of its operations that have work for one particle at a time. */
    const ct_operation **node_operations;
    int node_operation_count;
    bool may_coast; /* those are at most its keyframes, and its steps are never split */

    const struct ct_renderer_kind *renderer;
    const void *plan; /* whatever the renderer's `prepare` worked out */
    size_t state_size, state_offset, node_size;
    bool has_offset;
    bool ages_in_place; /* its renderer's `age` needs the particle placed */
    bool has_frames;    /* its texture is a flipbook, or scrolls */
    bool gives_out;     /* its own renderer does */
    ct_surface surface;
    const struct ct_shading_plan *shading; /* NULL if its material has no values */

    const ct_effect **nested; /* that each particle may play */
    int nested_count;
    size_t nested_offset; /* of their runs' indices, in the node */
    bool restarts_nested;

    /* With a transform; `inherit` then holds only what the plain code is to apply. */
    const struct ct_transform_plan *transform;
    const char *transform_cause; /* the key that gives it one, or NULL */
    const ct_counted_plan *counted;
    ct_inherit_def bindings; /* what it inherits */
    bool is_counted;
    bool goes_by_run;     /* its groups need no paces: each particle takes the step of its run */
    bool has_motion;      /* a shape, a speed or modules, which the plain kernels deal with */
    bool moves_in_parent; /* that is along its parent's axes; otherwise along the world's */
    bool spreads;         /* its births, along the parent's way */
    bool foresees_motion; /* it needs the way that it moves, even at birth */
    bool reads_target;
    int state_components;
    /* Its renderer's `prepare` sets these. */
    ct_facing_def facing;
    const struct ct_plain_quad *plain_quad; /* if the kernels can write its quads */
    bool is_strip;
    size_t drawn_bytes; /* of one particle's geometry, if that is much */

    /* For its children. */
    bool hands_matrix, hands_before; /* a ct_handed in each node, and its last matrix after that */
    size_t handed_offset;            /* or 0 */
    bool hands_color;
    bool wakes_nodes;   /* their clocks are read */
    bool is_drawn_from; /* a descendant is drawn from its matrix or colour as they are now */
};

static inline void ct_element_need(ct_element *element, ct_attribute attribute) {
    element->needs |= 1u << attribute;
}

/* Whether its roll is summed step by step. In a finite life it is worked out from the age. */
static inline bool ct_element_sums_roll(const ct_element *element) {
    return element->per_life == 0 && ct_layout_has(&element->layout, CT_ROLL_SPEED);
}

/* The part of a definition that a refusal or a warning is about. Either may be NULL. */
typedef struct ct_culprit {
    const ct_element_def *element;
    const void *part; /* a group of it, such as a value, or an item of a list */
} ct_culprit;

/* An effect being compiled. A step that returns false has failed with `error` filled. */
typedef struct ct_compilation {
    struct ct_effect *effect;
    ct_arena *arena; /* the effect's */
    ct_error *error;
    ct_result result;    /* CT_OK after a failure means that memory ran out */
    uint32_t seed;       /* differs for each use, for noise and random values */
    uint32_t noise_seed; /* the same for modules' noise, wherever in the element they are */
    ct_culprit culprit;  /* its `part` is the one under way */
    uint32_t inputs;     /* that the expression of a ct_number may read; 0 for no expression */
    struct ct_transform_draft *draft; /* of the element under way */
} ct_compilation;

/* Each puts the element's name first. A warning returns false only if memory runs out. */
bool ct_element_warn(const ct_element *element, ct_compilation *compilation, const char *format,
                     ...) CT_PRINTF(3, 4);
bool ct_element_refuse(const ct_element *element, ct_compilation *compilation, const char *format,
                       ...) CT_PRINTF(3, 4);

/* `fixed_name` is given for a value that can have no curve. */
bool ct_element_compile_number(const ct_element *element, ct_compilation *compilation,
                               const char *fixed_name, const ct_value *value, ct_number *number);
/* Lets its particles play another effect, and gives that one's index among `nested`; or -1 if it is
 * too deep or too large. `most` is how many it may add in all. False if memory runs out. */
bool ct_element_nest(ct_element *element, ct_compilation *compilation, const ct_effect *nested,
                     int most, int *index);

#endif
