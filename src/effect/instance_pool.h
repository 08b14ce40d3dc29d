/* What the files behind instances.h share. */
#ifndef CT_EFFECT_INSTANCE_POOL_H
#define CT_EFFECT_INSTANCE_POOL_H

#include "actor/anchor.h"
#include "base/blocks.h"
#include "base/pool.h"
#include "base/tasks.h"
#include "effect/eviction.h"
#include "effect/instances.h"
#include "effect/run.h"

enum { CT_IMPORTANCE_LEVELS = 5, CT_MOST_GIANTS = 3 };

/* What an instance holds besides its run. It has no padding, and is hashed as bytes. */
typedef struct ct_instance_state {
    uint64_t tag;
    uint64_t group;        /* 0 for none */
    ct_actor actor, owner; /* `actor` is null unless it is attached */
    ct_anchor anchor;
    float fade_ms, fade_left_ms, fade_delay_ms, fade_from;
    float alpha_goal, alpha_left_ms;
    uint8_t level; /* its importance, from 0 */
    bool paused, ending, reports_end, thins_by_distance, shakes;
    bool first_tick_due; /* although its run has had one, before a rollback */
    bool unused;
} ct_instance_state;

typedef struct ct_instance_slot {
    union {
        ct_run *run; /* made anew on restoring */
        uint64_t same_size_everywhere;
    };
    uint64_t serial; /* how many were started before it; picks its random stream */
    /* After gameplay alone went back: by how much its run is older than `age_ms`; or, while it is
     * joining, how much of the world's time that is put off by. */
    ct_time ahead;
    uint32_t effect;
    ct_anchor_binding binding;
    int first_bone, bone_count;    /* for this step only */
    int particles, shed_particles; /* of the last step */
    double age_ms;                 /* by its own clock */
    ct_vec3 birthplace;
    bool joining;  /* its run is new, and has yet to reach that age */
    bool has_news; /* from this step's tick: it is over, or has something to give out */
    ct_instance_state state;
} ct_instance_slot;

/* How the last run to end by itself in a slot did so. It is no part of a snapshot. */
typedef struct ct_ending {
    uint64_t serial;
    double age_ms;
    uint32_t effect;
    bool fading, emission_stopped;
} ct_ending;

/* What one task's ticks came to, so that giving out need not visit every slot. */
typedef struct ct_tick_sum {
    int first, end; /* of its slots */
    int64_t particles, particle_steps, shed_particles;
    bool has_news, has_giants;
} ct_tick_sum;

struct ct_instances {
    ct_stage *stage;
    ct_actors *actors;
    const struct ct_kernels *kernels;
    ct_pool pool;
    ct_blocks blocks;
    ct_eviction eviction;
    ct_array endings;     /* of ct_ending, by slot */
    ct_array bones;       /* of ct_vec3, for this step's skeleton emitters */
    ct_array costs_ms;    /* of float: each slot's last tick, while a profiler has a clock */
    ct_camera cameras[2]; /* the scene's and the screen's */
    /* The slots that hold so many of this step's particles that they share out their own work. */
    int giants[CT_MOST_GIANTS], giant_count;
    ct_tick_sum sums[CT_MOST_TASKS];
    int sum_count;
    bool none_owned; /* known since the last step: no instance needs anything of an actor */
    ct_time step;
    double step_ms;
    float shares[CT_IMPORTANCE_LEVELS];
    struct {
        uint64_t started;
        int64_t room[CT_IMPORTANCE_LEVELS]; /* for particles, in the instances of each level */
        int counts[CT_IMPORTANCE_LEVELS];
        int particles;
        uint64_t particle_steps, shed_particles, shed_instances;
    } tally;
};

static inline const ct_effect *ct_instance_effect(const ct_instances *instances,
                                                  const ct_instance_slot *slot) {
    return ct_catalog_get(&instances->stage->catalog, slot->effect);
}

/* It is filled in place, as copying what has just been written stalls a processor. */
static inline void ct_instance_scope(const ct_instances *instances, const ct_instance_slot *slot,
                                     int index, ct_scope *scope) {
    bool on_screen = ct_instance_effect(instances, slot)->def.screen_space;
    scope->stage = instances->stage;
    scope->actors = instances->actors;
    scope->camera = &instances->cameras[on_screen];
    scope->kernels = instances->kernels;
    scope->instance.id = ct_pool_id(&instances->pool, index);
    scope->owner = slot->state.owner;
    scope->tag = slot->state.tag;
    scope->bones = NULL;
    scope->frame_ms = 0;
    scope->bone_count = scope->particles = scope->shed_particles = 0;
    scope->particle_share = instances->shares[slot->state.level];
    scope->thin_by_distance = slot->state.thins_by_distance;
    scope->shakes = slot->state.shakes;
    scope->may_share = scope->skipping = scope->in_model = false;
}

/* Whether it has had its first tick, which is by 0. */
static inline bool ct_instance_has_begun(const ct_instance_slot *slot, const ct_run *run) {
    return (run->ticked || slot->joining) && !slot->state.first_tick_due;
}

void ct_instance_count_in(ct_instances *instances, const ct_instance_slot *slot, int sign);
/* Copies what commands to an instance change in the head of its run. */
void ct_instance_copy_settings(const ct_effect *effect, ct_run *run, const ct_run *from);
/* Starts `run` afresh with the settings of `old`, to join at the instance's age. */
void ct_instance_rejoin(const ct_instances *instances, ct_instance_slot *slot,
                        const ct_effect *effect, ct_run *run, const ct_run *old);
/* Ticks a joining instance up to its age. */
void ct_instance_catch_up(const ct_instances *instances, ct_instance_slot *slot, int index);
/* These let a run that a rollback has made again end when it did before, without being played. */
void ct_instance_note_ending(const ct_instances *instances, const ct_instance_slot *slot,
                             int index);
bool ct_instance_ended_by(const ct_instances *instances, const ct_instance_slot *slot, int index,
                          double age_ms);
/* Takes a step off the time that its run is ahead. True if some of it is left to be played. */
bool ct_instance_spend_lead(ct_instance_slot *slot, double *step_ms);
/* Whether one more run of the effect keeps all of them within their limit of memory. */
bool ct_instances_have_room(const ct_instances *instances, const ct_effect *effect);
/* Reads the runs of a pool that has come from stored bytes, and audits both. */
void ct_instances_audit(ct_instances *instances, ct_archive *archive);
void ct_instance_remove(ct_instances *instances, int index);
/* Moves an attached instance to its anchor, or fades it out if the actor is gone. */
void ct_instance_follow(ct_instances *instances, int index);

#endif
