/* What the files behind instances.h share. */
#ifndef CT_EFFECT_INSTANCE_POOL_H
#define CT_EFFECT_INSTANCE_POOL_H

#include "actor/anchor.h"
#include "base/index.h"
#include "base/pool.h"
#include "base/tasks.h"
#include "effect/eviction.h"
#include "effect/instances.h"
#include "effect/systems.h"

enum { CT_IMPORTANCE_LEVELS = 5 };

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
    bool was_fed;        /* by the game; shots and cues feed theirs again on every step */
} ct_instance_state;

typedef struct ct_instance_slot {
    union {
        ct_system *system; /* this and `run` are found anew on restoring */
        uint64_t same_size_everywhere;
    };
    uint64_t serial; /* how many were started before it; picks its random stream */
    /* After gameplay alone went back: by how much its run is older than `age_ms`; or, while it is
     * joining, how much of the world's time that is put off by. */
    ct_time ahead;
    uint32_t effect;
    ct_anchor_binding binding;
    int first_bone;   /* for this step only */
    float base_scale; /* its skill's, cue's or scene's; otherwise 1 */
    int run;
    float moved_m; /* since its last step */
    double age_ms; /* by its own clock */
    ct_vec3 birthplace;
    bool joining;        /* its run is new, and has yet to reach that age */
    uint8_t jumps;       /* counts the steps that had one, and wraps */
    uint16_t bone_count; /* for this step only */
    ct_instance_state state;
} ct_instance_slot;

/* How the last run to end by itself in a slot did so. It is no part of a snapshot. */
typedef struct ct_ending {
    uint64_t serial;
    double age_ms;
    uint32_t effect;
    bool fading, emission_stopped;
} ct_ending;

struct ct_instances {
    ct_scope scope; /* first, so that systems can find the rest */
    ct_stage *stage;
    ct_actors *actors;
    ct_pool pool;
    ct_systems systems;
    uint64_t bytes; /* that the instances take without their counted particles */
    ct_eviction eviction;
    ct_array endings;    /* of ct_ending, by slot */
    ct_array ended;      /* of uint64_t: a bit for each slot, while giving out */
    ct_array bones;      /* of ct_vec3, for this step's skeleton emitters */
    ct_index grouped;    /* the slots that are in a group, by that */
    bool may_be_joining; /* some instance may be */
    bool none_owned;     /* known since the last step: no instance needs anything of an actor */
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

static inline ct_run_settings *ct_instance_run(const ct_instance_slot *slot) {
    return &ct_run_at(slot->system, slot->run)->settings;
}

/* All that commands to an instance change in its run. */
typedef struct ct_instance_settings {
    ct_run_settings run;
    float parameters[CT_MOST_PARAMETERS];
} ct_instance_settings;

/* How every release's snapshots begin a run. From version 2, its parameters follow. */
typedef struct ct_stored_run {
    uint64_t unused_before;
    ct_run_settings settings;
    uint32_t unused_after;
} ct_stored_run;

/* Whether it has had its first tick, which is by 0. */
static inline bool ct_instance_has_begun(const ct_instance_slot *slot, const ct_run_settings *run) {
    return (run->ticked || slot->joining) && !slot->state.first_tick_due;
}

void ct_instance_count_in(ct_instances *instances, const ct_instance_slot *slot, int sign);
/* Gives the slot, whose `effect` and `serial` are set, a new run; false if memory runs out. */
bool ct_instance_open_run(ct_instances *instances, ct_instance_slot *slot, int index);
void ct_instance_get_settings(const ct_instance_slot *slot, ct_instance_settings *settings);
void ct_instance_set_settings(ct_instance_slot *slot, const ct_instance_settings *settings);
/* Where an instance of an effect that is loading keeps the number for a key, which with `add` may
 * be a new one; NULL if it has none, or no room. */
float *ct_instance_held_number(const ct_instance_slot *slot, uint64_t key, bool add);
/* Gives its new run the settings of an old one, to join at the instance's age. */
void ct_instance_rejoin(ct_instances *instances, ct_instance_slot *slot,
                        const ct_instance_settings *old);
/* Plays the runs of joining instances up to their age. */
void ct_instances_catch_up(ct_instances *instances);
/* These let a run that a rollback has made again end when it did before, without being played. */
void ct_instance_note_ending(const ct_instances *instances, const ct_instance_slot *slot,
                             int index);
bool ct_instance_ended_by(const ct_instances *instances, const ct_instance_slot *slot, int index,
                          double age_ms);
/* Takes a step off the time that its run is ahead. True if some of it is left to be played. */
bool ct_instance_spend_lead(ct_instance_slot *slot, double *step_ms);
/* Whether one more run of the effect keeps all of them within their limit of memory. */
/* So that the sum over all instances fits. What one needs beyond it, it gives up by itself. */
#define CT_MOST_TALLIED_ROOM 1e12

static inline double ct_instance_room(const ct_effect *effect, const ct_instance_slot *slot) {
    return effect->counts_by_parameter
               ? ct_effect_particle_room(effect, ct_run_parameters(slot->system, slot->run))
               : effect->particle_room;
}

bool ct_instances_have_room(const ct_instances *instances, const ct_effect *effect);
/* Reads the runs and systems that follow a pool from stored bytes, and audits them all. */
void ct_instances_audit(ct_instances *instances, ct_archive *archive);
/* Points each slot at its run, once systems have been restored; false if they do not match. */
bool ct_instances_find_runs(ct_instances *instances);
void ct_instance_remove(ct_instances *instances, int index);
/* Moves an attached instance to its anchor, or fades it out if the actor is gone. */
void ct_instance_follow(ct_instances *instances, int index);

#endif
