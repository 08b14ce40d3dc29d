/* The playing copies of one effect.
 *
 * A *run* is one copy. A *system* holds up to a few hundred runs of one effect, and one pool of
 * particles for each element, which all those runs share; it is the unit of work for a task. A
 * *group* is one parent's particles of one element, and has that parent's index. A particle that
 * has children, or state that the kernels do not handle, also has a *node*, which keeps its index
 * for life. An effect inside another has a system of its own, owned by the pool that plays it.
 *
 * Runs, groups, nodes and particles are state: they hold no pointers and no padding.
 */
#ifndef CT_EFFECT_SIM_SYSTEM_H
#define CT_EFFECT_SIM_SYSTEM_H

#include "cantrip/instance.h"

#include "base/stage.h"
#include "effect/effect.h"
#include "effect/sim/flipbook.h"
#include "effect/sim/ground.h"
#include "effect/transform/state.h"

typedef struct ct_system ct_system;
typedef struct ct_draw_queue ct_draw_queue;
struct ct_voices;

enum { CT_NO_INDEX = -1 };
/* As a step: it neither ages nor changes. */
#define CT_HELD (-1)
#define CT_LONGEST_RUN_STEP_MS 1e9 /* at its own speed */

/* The scene's camera, or for a screen-space effect one that looks at the pixel grid. */
typedef struct ct_camera {
    ct_vec3 eye, right, up, forward;
    float near_plane, far_plane;
    bool on_screen;
} ct_camera;

/* The instance that a run belongs to. */
typedef struct ct_client {
    ct_instance instance;
    ct_actor owner;
    uint64_t tag;
    bool shakes;
    const ct_vec3 *bones; /* the owner's, as pairs of ends in the world */
    int bone_count;
} ct_client;

/* What all the systems of a world share. */
typedef struct ct_scope {
    ct_stage *stage;          /* read only, but while giving out */
    struct ct_actors *actors; /* only for giving out */
    const struct ct_kernels *kernels;
    ct_camera cameras[2]; /* of the last step: the scene's and the screen's */
    ct_client (*client_of)(const struct ct_scope *scope, int instance);
} ct_scope;

typedef enum ct_life {
    CT_UNUSED,
    CT_ALIVE,
    CT_DEAD,  /* it stays for the sake of its children */
    CT_UNBORN /* a node that has been started early, to be fed */
} ct_life;

/* What groups read of their parent. Runs and nodes begin with one. */
typedef struct ct_parent {
    double elapsed_ms; /* since its birth, or the start of its loop */
    double step_ms;    /* the step under way, or CT_HELD; once dead, what it lived of its last */
    int32_t run;       /* while it is unused: the next unused one */
    uint32_t seed;
    int32_t busy; /* its groups that have not finished */
    uint8_t life; /* a ct_life */
    bool awake;
    bool restarted; /* in this step: its groups start afresh */
    bool purged;    /* its children go with it */
} ct_parent;

/* What a game sets of a playing effect. Snapshots of every release hold it like this. */
typedef struct ct_run_settings {
    ct_vec3 origin;
    ct_quat rotation;
    float scale, speed, alpha; /* without the definition's */
    ct_color tint;
    bool begun, ticked, over, fading, emission_stopped;
    bool far; /* its host is past its max_distance */
    bool thins_by_distance;
    bool jumped; /* since its last step; nothing is spread along that way */
} ct_run_settings;

typedef struct ct_run {
    ct_parent head;
    double due_ms; /* the step that it is to take next, or CT_HELD */
    ct_run_settings settings;
    float share;      /* 0 to 1: what the budget leaves of its particles */
    float prewarm_ms; /* left to play */
    int32_t awaited;  /* its groups that must finish for it to be over */
    int32_t instance; /* the slot of the instance that it belongs to */
    int32_t host;     /* the node that plays it, in a nested system */
    bool warming;     /* it is being prewarmed, or its host is */
    bool warms_itself;
    uint16_t given_us; /* its last step before its speed was applied, up to 65 ms */
    float last_speed;  /* of its instance, in metres a ms */
} ct_run;

/* In its particles' space. */
typedef struct ct_particle_pose {
    ct_vec3 position;
    ct_quat rotation;
    float size, roll;
    ct_color color;
} ct_particle_pose;

/* The states of its modules and its renderer follow it. */
typedef struct ct_node {
    ct_parent head;
    int32_t group;
    int16_t keyframe; /* or CT_NO_INDEX between loops */
    bool newborn;
    bool shown;

    /* One with a transform has the rest only if its element `keeps_pose`. */
    double age_ms; /* spent awake */
    ct_random random;
    ct_particle_pose pose;
    ct_flipbook flipbook;
} ct_node;

/* What the kernels read of a group in a step. */
typedef struct ct_pace {
    float step_s; /* or CT_HELD; INFINITY while its particles are to die */
    float travel; /* multiplies lengths and speeds */
    float noise_phase, swirl_phase;
} ct_pace;

/* How far a group that spawns by `count` has got, by its own clock. */
typedef struct ct_series {
    float clock, due; /* both go back now and then, so that small gaps still count */
    float laps;       /* how often they have */
    float total;
} ct_series;

typedef struct ct_group {
    int32_t count;   /* of its living particles */
    int32_t orphans; /* its dead nodes that still have children */
    int32_t newest;  /* the node of its last particle, while that lives */
    uint32_t made;   /* in all, which numbers their random streams */
    int32_t spent;   /* of the spawn's total */
    float kept;      /* the fraction of a birth that thinning has left */
    bool placed, started, ignores_fade;
    uint8_t phase; /* a ct_group_phase */
    union {
        struct {
            float owed;     /* the fraction of a birth that is due by the rate */
            ct_vec3 origin; /* of its shape in the last step, in its particles' space */
        };
        ct_series series;
    };

    /* Where the element `goes_by_run` and keeps no pose, it ends here. */
    ct_vec3 anchor;      /* what particles left in the world count from, so as to stay exact */
    float around, along; /* how far a regular shape has got */
    ct_pace pace;
} ct_group;

/* A retired group is spent, and its run or its parent no longer waits for it. */
typedef enum ct_group_phase { CT_FINISHED, CT_SPAWNING, CT_SPENT, CT_RETIRED } ct_group_phase;

/* The particles of one element, oldest first, in a ring of blocks. A death leaves a vacant place,
 * which goes when it reaches the front or when there are many. */
typedef struct ct_particles {
    const ct_element *element;
    ct_system *system;
    void *memory;
    unsigned char *blocks; /* in that memory, aligned */
    int capacity, first_block;
    struct {
        int32_t used;  /* places, from the start of the first block */
        int32_t alive; /* of those */
        int32_t open_groups, spawning_groups;
        int32_t unused_node; /* the first; or CT_NO_INDEX */
        int32_t used_nodes;
        uint32_t made_nodes; /* in all */
    } counts;
    ct_array groups, nodes;
    ct_array flipbooks; /* of the groups, if their particles share one */
    ct_system **nested; /* for each of the element's nested effects; NULL until it is needed */

    /* Of the step under way, or the last. */
    ct_pace pace; /* of every group, if it is even */
    bool is_even, has_doomed, has_news;

    /* With a transform, in the draw list being built: where in the queue's scratch, if there. */
    struct {
        int handed, groups;
    } seen;
} ct_particles;

/* What lasts of the things that a game has fed to one element. */
typedef struct ct_fed {
    bool is_started; /* otherwise the rest is not set */
    uint16_t flags;  /* the renderer's own */
    ct_vec3 start, end;
    ct_transform space;
    float sample_age_ms, time_left_ms, first_duration_ms;
} ct_fed;

/* How a run shows in the draw list being built. */
typedef struct ct_visibility {
    float alpha;
    float depth;              /* negative if it is not to be sorted */
    atomic_int *vertex_count; /* its instance's */
    atomic_int own_vertex_count;
    bool shown;
    bool hidden; /* it offers only its lights */
} ct_visibility;

typedef enum ct_step_phase { CT_DEATHS, CT_BIRTHS, CT_UPDATE, CT_NESTED } ct_step_phase;

/* Those that are not singles; and of them, those that were not held in the last step. */
typedef struct ct_particle_count {
    int64_t alive, stepped;
} ct_particle_count;

/* For whoever owns a top-level system. */
typedef struct ct_system_listing {
    uint32_t effect; /* its catalog number */
    int index;
    ct_system *next_open, *next_idle;
    ct_particle_count count; /* this and the rest: of the last step */
    float step_ms;
    bool is_large, has_stepped;
} ct_system_listing;

struct ct_system {
    const ct_effect *effect;
    const ct_scope *scope;
    ct_system *top;
    ct_particles *host; /* NULL at the top */
    int on_screen;      /* which camera it has */
    bool in_character;

    ct_array runs, parameters, ground;
    ct_array motions; /* of ct_run_motion, if the effect ticks or has transforms */
    ct_array visibility;
    int room; /* runs that need no more memory */
    struct {
        int32_t used, first_unused;
        int32_t living; /* of those used: the rest have been stopped */
    } counts;

    /* Where a step has got to. One that needs memory stops on a task, and goes on afterwards. */
    int element, cursor;
    ct_step_phase phase;
    bool in_round, is_last_round;
    bool has_events;               /* a run has been stopped, is fading or has jumped */
    bool has_news;                 /* giving out has something to do */
    bool has_endings;              /* a run came to its end in this step */
    int rounds;                    /* ticks in this step */
    const ct_run_view *usual_view; /* of this round; see ct_pose_job */

    /* With transforms, in the draw list being built. */
    struct {
        int views, usual; /* where in the queue's scratch; and the run that all are like, if any */
        bool has_far_runs;
    } seen;

    /* Only the top's count. */
    ct_system_listing listing;
    bool on_task, may_share;
    int64_t shed_particles; /* since its owner last took them */

    ct_particles pools[];
};

/* `host` is NULL for a top-level effect. NULL if memory runs out. */
ct_system *ct_system_create(const ct_effect *effect, const ct_scope *scope, ct_particles *host);
void ct_system_destroy(ct_system *system);
/* Forgets all runs, and keeps the memory. */
void ct_system_clear(ct_system *system);

/* Makes sure that `count` more runs can start; false if memory runs out. */
bool ct_system_reserve(ct_system *system, int count);
/* A run at its default settings, held; CT_NO_INDEX if there is no room. */
int ct_system_start(ct_system *system, uint32_t seed, int instance);
/* It no longer shows or sounds, and goes in the next step. */
void ct_system_stop(ct_system *system, int run);

/* Steps each run by its `due_ms`. On a task it may return false, to be called again off the task.
 */
bool ct_system_step(ct_system *system);
/* Adds to `count`, after a step. */
void ct_system_count(const ct_system *system, ct_particle_count *count);
/* Serially: sounds and events. */
void ct_system_give_out(ct_system *system, struct ct_voices *voices);
/* Feeds the top-level single of that name, or with NULL all; returns how many took it. */
int ct_system_feed(ct_system *system, int run, const char *element, ct_parameter parameter,
                   const ct_parameter_value *value);
/* Adds a ct_fed for each element that could have been fed; false if memory runs out. */
bool ct_system_save_feeds(ct_system *system, int run, ct_array *saved);
/* Puts those back; with NULL, it is as if nothing had been fed. */
void ct_system_restore_feeds(ct_system *system, int run, const ct_fed *saved);
/* Moves everything that it holds of the world. */
void ct_system_shift(ct_system *system, ct_vec3 by);
/* Offers what shows to the queue, on any thread. It changes no state. */
void ct_system_gather(ct_system *system, ct_draw_queue *queue);

/* Saves it, or in either other pass reads into a cleared one, which a failure may spoil. */
void ct_system_archive(ct_system *system, ct_archive *archive);
uint64_t ct_system_hash(const ct_system *system, uint64_t hash);
/* Whether one from stored bytes is safe to go on with: see base/audit.h. */
bool ct_system_audit(ct_system *system);

ct_camera ct_camera_for(const ct_stage *stage, bool on_screen);

static inline ct_run *ct_run_at(const ct_system *system, int index) {
    return (ct_run *)system->runs.items + index;
}

/* The step that a parent's particles take. Orphans go by the run's own. */
static inline double ct_children_step_ms(const ct_parent *parent, const ct_run *run) {
    return parent->life == CT_DEAD ? run->head.step_ms : parent->step_ms;
}

static inline ct_run_motion *ct_run_motion_at(const ct_system *system, int run) {
    return (ct_run_motion *)system->motions.items + run;
}

static inline bool ct_effect_has_motions(const ct_effect *effect) {
    return effect->has_transforms || effect->def.tick_rate > 0;
}

static inline bool ct_run_is_due(const ct_run *run) {
    return run->head.life == CT_ALIVE && run->due_ms >= 0 && !run->settings.over;
}

static inline float *ct_run_parameters(const ct_system *system, int run) {
    return system->parameters.items ? ct_array_at(&system->parameters, run) : NULL;
}

static inline const ct_camera *ct_system_camera(const ct_system *system) {
    return &system->scope->cameras[system->on_screen];
}

static inline void ct_run_place(const ct_effect *effect, ct_run_settings *run, ct_vec3 origin,
                                ct_quat rotation) {
    if (ct_vec3_is_finite(origin)) run->origin = origin;
    if (!effect->def.world_axes) run->rotation = rotation;
}

static inline float ct_run_distance(const ct_run *run, const ct_camera *camera) {
    return camera->on_screen ? 0 : ct_vec3_distance(camera->eye, run->settings.origin);
}

static inline bool ct_run_is_far(const ct_run *run, const ct_element *element,
                                 const ct_camera *camera) {
    float reach = element->def->max_distance;
    return run->settings.far || (reach > 0 && ct_run_distance(run, camera) > reach);
}

/* A step at its own speed. It takes its bearings too. */
double ct_run_scale_step(ct_system *system, ct_run *run, double step_ms);
/* Turns it to the camera and finds the ground under it, if its effect asks for those. */
void ct_run_take_bearings(ct_system *system, ct_run *run);
/* Its own alpha times the definition's, or as the distance has it. */
float ct_run_alpha(const ct_effect *effect, const ct_run *run, const ct_camera *camera);
/* The bones that its skeleton shapes use, as pairs of ends in the world; returns how many. */
int ct_run_bones(const ct_system *system, const ct_run *run, const ct_vec3 **bones);

#endif
