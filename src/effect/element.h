/* What a type of element implements, and what it is given. A new type is one file in elements/ and
 * one row in kinds.c.
 *
 * An element's state is one block of fixed size inside its instance, zeroed whenever the effect
 * starts. Snapshots copy it and hashes read it as bytes, so it holds no pointers, and no struct
 * with padding is assigned into it whole. Everything but `give_out` may run on any thread, and
 * touches nothing outside that state.
 */
#ifndef CT_EFFECT_ELEMENT_H
#define CT_EFFECT_ELEMENT_H

#include "cantrip/effect.h"
#include "cantrip/element_class.h"
#include "cantrip/instance.h"

#include "base/arena.h"
#include "base/error.h"
#include "base/stage.h"
#include "effect/color.h"
#include "effect/timeline.h"

typedef struct ct_element ct_element;
typedef struct ct_draw_queue ct_draw_queue;
struct ct_actors;
struct ct_voices;

/* The scene's camera, or for a screen-space effect one that looks at the pixel grid. */
typedef struct ct_camera {
    ct_vec3 eye, right, up, forward;
    float near_plane, far_plane;
    bool on_screen;
} ct_camera;

enum { CT_FEWEST_TO_SHARE = 1 << 15 }; /* particles, for one emitter to be stepped on tasks */

/* What an instance shares with all the effects nested in it, for one step or one draw. */
typedef struct ct_scope {
    ct_stage *stage; /* read only, outside `give_out`; `now` stands in for Angelica's wall clock */
    struct ct_actors *actors; /* only for `give_out` */
    const ct_camera *camera;
    const struct ct_kernels *kernels;
    ct_instance instance;
    ct_actor owner;
    uint64_t tag;
    const ct_vec3 *bones; /* the owner's, as pairs of ends in the world */
    int bone_count;
    /* Emitters count this and `shed_particles` as they step. Side by side the two would be read in
     * one load, which stalls on the store to either. */
    int particles;
    float particle_share; /* 0 to 1: what the budget leaves of its births */
    bool thin_by_distance, shakes;
    bool may_share; /* it is not on a task, and may hand work to some */
    bool skipping;  /* an effect is playing off its skip_ms */
    bool in_model;  /* an effect of a character model element is playing */
    int shed_particles;
    float frame_ms; /* the tick being played, before any effect has slowed it */
} ct_scope;

/* One playing copy of an effect, top-level or nested. In memory its elements' timelines follow it,
 * side by side since every step and draw reads them all, and then their states. */
typedef struct ct_run {
    ct_random random;
    ct_vec3 origin;
    ct_quat rotation;
    float scale, speed, alpha; /* the instance's own, without the file's */
    ct_color tint;
    bool begun, ticked, over, fading, emission_stopped;
    bool far; /* inside a container that is past its max_distance */
    bool unused[6];
} ct_run;

/* A particle that carries a copy of a dummy element. */
typedef struct ct_carrier {
    ct_transform transform; /* to the world, scale included */
    float scale;
    ct_color color; /* untinted */
} ct_carrier;

/* One element of one run, as it stands. */
typedef struct ct_live {
    const ct_element *element;
    const ct_element_def *def;
    const ct_effect *effect;
    void *state;
    ct_timeline *timeline;
    ct_run *run;
    ct_scope *scope;
    const ct_carrier *carrier; /* for a dummy's copy, whose timeline does not run; else NULL */
    ct_element_pose pose;      /* with the followed element's place, and the scale noise */
    ct_transform to_world;     /* from the effect's space: its scale and ground matching included */
    ct_quat world_rotation;    /* the rotation of `to_world` */
    float scale, alpha;        /* the effect's: the file's times the instance's */
    bool grounded;             /* it tilts to the ground and the effect is on the ground */
    bool far;                  /* past its max_distance */
    uint8_t ground_rule;       /* that `to_world` has been matched by */
} ct_live;

/* How a follower stood at its last update. */
typedef struct ct_held_pose {
    ct_element_pose pose;
    ct_transform to_world;
    float alpha;
    uint32_t taken;
} ct_held_pose;

/* An effect being created. */
typedef struct ct_preparation {
    ct_effect *effect;
    ct_arena *arena;   /* the effect's, for plans */
    uint32_t seed;     /* differs for each element, for its noise */
    size_t bytes_left; /* an element whose state needs more is left out, with a warning */
    int parts_left;    /* likewise for nested elements and dummies' copies */
    int warning_count;
} ct_preparation;

/* Any function may be NULL. Steps are in ms, at the effect's speed, and may be 0. */
typedef struct ct_element_kind {
    /* Sets the element's `plan` and `state_size`; false if memory runs out. */
    bool (*prepare)(ct_element *element, ct_preparation *preparation);
    void (*start)(const ct_live *live);
    /* On every tick, active or not, before the timeline advances. */
    void (*age)(const ct_live *live, float step_ms);
    void (*end_pass)(const ct_live *live);
    /* On ticks when it is active, after the timeline has advanced. */
    void (*update)(const ct_live *live, float step_ms);
    /* In place of `update`, while the element that it follows is inactive. */
    void (*update_unled)(const ct_live *live, float step_ms);
    /* Serially, after every step until it is finished, also while it waits. */
    void (*give_out)(const ct_live *live, struct ct_voices *voices);
    /* Whether `give_out` might do anything; with NULL it is taken to. */
    bool (*has_news)(const ct_element *element, const void *state);
    /* Whether it takes the parameter. */
    bool (*set_parameter)(const ct_live *live, ct_parameter parameter,
                          const ct_parameter_value *value);
    /* In place of being queued for `draw`: for what nests, or shows without geometry. */
    void (*gather)(const ct_live *live, ct_draw_queue *queue);
    /* Adds its geometry, changing no state. It may be asked twice for one draw list. */
    void (*draw)(const ct_live *live, ct_canvas *canvas);
    /* Asks for the memory that its next tick reads, going by the start of its state. */
    void (*fetch)(const ct_element *element, const void *state);
    /* Whether a started state from stored bytes is safe to go on with: see base/audit.h. Only
     * `element`, `def` and `state` are given. A state with a count, an index or a bool needs it. */
    bool (*audit)(const ct_live *live);

    ct_texture_use texture_use;
    ct_geometry geometry; /* what it mostly draws, so that like is batched with like */
    bool can_distort, can_be_dummy;
    bool updates_when_far;
    bool shows_unled; /* it is drawn even while an element that it follows is inactive */
    bool holds_pose;  /* and then as it was at its last update */
} ct_element_kind;

/* An element of a created effect. */
struct ct_element {
    const ct_element_kind *kind;
    const ct_element_def *def;
    const ct_effect_def *effect; /* for its quirks and version */
    const void *plan;            /* whatever `prepare` worked out */
    size_t state_size;
    size_t start_size;     /* `prepare` sets it with `fetch`: how much of the state that reads */
    float longest_tick_ms; /* `prepare` may set it, to have longer ticks split */
    bool only_draws;       /* `prepare` may set it, to have it queued with no call to `gather` */
    bool draws_unplaced;   /* `prepare` may set it, if `draw` reads no `to_world` or its rotation */
    ct_material material;  /* filled before `prepare`, which may change it */

    size_t offset, state_offset; /* of its timeline and its state in the run */
    size_t held_offset;          /* of its ct_held_pose, or 0 */
    const ct_key *keys;
    const ct_element *followed, *dummy;
    uint64_t material_key, draw_order;
    int parts, particle_room; /* nested and copied ones included */
    bool gives_out, reads_bones;
    bool has_sheet; /* of several cells, or one that scrolls */
    bool is_simple; /* it is no dummy, and has no leader, ground or distance to heed */
};

/* NULL for an unknown type. */
const ct_element_kind *ct_element_kind_of(ct_element_type type);

/* Adds to ct_effect_warning's list, after the element's name; false if memory runs out. */
bool ct_element_warn(const ct_element *element, ct_preparation *preparation, const char *format,
                     ...) CT_PRINTF(3, 4);

#endif
