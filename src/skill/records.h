/* The state of attacks and shots, and the calls between the files of this layer. Records refer to
 * each other by pool index, with CT_NONE for none. */
#ifndef CT_SKILL_RECORDS_H
#define CT_SKILL_RECORDS_H

#include "base/index.h"
#include "effect/instances.h"
#include "skill/casts.h"
#include "skill/free/free_casts.h"
#include "skill/looks.h"
#include "skill/marks.h"
#include "skill/skill.h"

#define CT_MODIFIER_BITS 32
#define CT_SIGNAL_TIMEOUT_MS 3500
#define CT_MOST_PREDICTED_STEPS 100000

typedef struct ct_target_record {
    ct_actor actor;
    ct_vec3 position; /* the place, or where the actor stood when it was destroyed */
    uint32_t modifiers;
    float damage;
    int next;
} ct_target_record;

/* What adding to an attack's list of targets would otherwise walk it for. */
typedef struct ct_target_tail {
    uint64_t attack; /* that it was worked out for */
    int last;
    bool lacks_primary;
} ct_target_tail;

typedef enum ct_attack_phase {
    CT_ATTACK_UNSIGNALLED,
    CT_ATTACK_SIGNALLED,
    CT_ATTACK_FIRED,
    CT_ATTACK_SPENT /* it has dealt its damage, and lasts as long as its shots */
} ct_attack_phase;

/* What comes before `skill` is hashed as bytes, and has no padding. */
typedef struct ct_attack_record {
    uint64_t tag;
    ct_actor caster;
    ct_time countdown; /* to the end of this phase */
    int skill_id, section;
    float time_scale;
    int first_target; /* until the damage */
    int primary;      /* a target record outside the list; CT_NONE for the first of the list */
    int stand_in;     /* the mark of the companion or the origin */
    int first_shot;
    uint16_t phase, paused;

    uint32_t skill; /* in the catalog */
    uint8_t level;  /* its importance, from 0 */
    bool hide_fly_effect, hide_hit_effect;
    bool has_loose_effects; /* which no shot holds: fading fly effects and those of modifiers */
} ct_attack_record;

enum {
    CT_SHOT_HAS_FLY_EFFECT = 1,
    CT_SHOT_HAS_HIT_EFFECT = 2,
    CT_SHOT_RETIMED = 4,      /* its attack is paused or scaled; no other shot reads its attack */
    CT_SHOT_STOPPED = 8,      /* it hit a point of the game's, and has done with its destination */
    CT_SHOT_REBASED = 16,     /* it flies in a space of its own */
    CT_SHOT_DEALS_DAMAGE = 32 /* when it lands */
};

/* What a shot keeps in place of its motion's state once it has hit. */
typedef struct ct_aftermath {
    ct_time length; /* of the hit effect, or the limit of an endless one */
    int follow;     /* the mark that the hit effect moves with */
    int endless;
} ct_aftermath;

/* What every step reads of a shot. With many shots the step is as fast as memory can deliver these,
 * so they are kept to one cache line. All after `skill` is hashed as bytes, and has no padding. */
typedef struct ct_shot_record {
    uint32_t skill;          /* in the catalog */
    int destination, source; /* marks */
    uint8_t state, flags;
    uint16_t member;
    ct_time clock; /* against which its wait and the flight time are measured */
    ct_time spent; /* since the launch, or since the hit */
    ct_vec3 position, direction;
    float speed; /* a copy of the start of its motion's state, where a linear shot has its speed */
    int attack;
} ct_shot_record;

/* The rest of a shot. What comes before `instance` is hashed as bytes, and has no padding. */
typedef struct ct_shot_detail {
    union {
        uint64_t motion[CT_MOTION_STATE_SIZE / sizeof(uint64_t)];
        ct_aftermath aftermath;
    };
    ct_random random;
    ct_vec3 aim;
    int previous, next; /* among the attack's shots */
    uint32_t serial, modifiers;
    float hit_scale;

    ct_instance instance;
} ct_shot_detail;

_Static_assert(sizeof(ct_shot_record) + sizeof(ct_shot_detail) + sizeof(ct_attack_record) +
                       2 * sizeof(ct_pool_slot) <
                   256,
               "a shot must stay small even with an attack to itself");

/* The space that a rebased shot's motion works in. It has no padding. */
typedef struct ct_shot_space {
    ct_vec3 origin;
    ct_vec3 position, remainder; /* as ct_flight has them */
} ct_shot_space;

struct ct_casts {
    ct_stage *stage;
    ct_actors *actors;
    ct_instances *instances;
    ct_free_casts *free;
    uint32_t modifier_effects[CT_MODIFIER_BITS]; /* in the catalog */

    ct_pool attacks, targets, shots;
    ct_array details; /* of the shots, by the same index */
    ct_array spaces;  /* likewise, up to the last that has been rebased */
    ct_array damages; /* likewise, of float, up to the last that has had any to deal */
    ct_array looks;   /* of the attacks */
    ct_marks marks;
    ct_array counting;    /* ids of attacks not yet spent, in the order cast; some may be stale */
    int unsignalled;      /* attacks in that phase */
    int promised;         /* shots that attacks have yet to fire */
    uint64_t shots_fired; /* in all */
    bool has_effects_to_place; /* within a step */

    /* Derived, and worked out again after a restore. */
    ct_index waiting;  /* unsignalled attacks, by caster */
    ct_index joinable; /* attacks not yet spent, by what a cast must match to join one */
    ct_index targeted; /* target records, by actor */
    ct_array tails;    /* of the attacks that have been added to, by the same index */
};

static inline ct_attack_record *ct_attack_at(const ct_casts *casts, int index) {
    return (ct_attack_record *)casts->attacks.items.items + index;
}

static inline ct_target_record *ct_target_at(const ct_casts *casts, int index) {
    return (ct_target_record *)casts->targets.items.items + index;
}

static inline ct_shot_record *ct_shot_at(const ct_casts *casts, int index) {
    return (ct_shot_record *)casts->shots.items.items + index;
}

static inline ct_shot_detail *ct_detail_at(const ct_casts *casts, int index) {
    return (ct_shot_detail *)casts->details.items + index;
}

static inline ct_shot_detail *ct_detail_of(const ct_casts *casts, const ct_shot_record *shot) {
    return ct_detail_at(casts, (int)(shot - ct_shot_at(casts, 0)));
}

static inline const ct_skill *ct_skill_at(const ct_casts *casts, uint32_t number) {
    return ct_catalog_get(&casts->stage->catalog, number);
}

static inline ct_time ct_attack_time(const ct_attack_record *attack, ct_time step) {
    return (ct_time)llround((double)step * attack->time_scale);
}

static inline ct_time ct_cluster_wait(const ct_cluster_def *cluster, int member) {
    return (ct_time)(cluster->count == 1 ? 1 : member) * cluster->interval_ms * CT_TIME_PER_MS;
}

/* How much of its flight time a member spends waiting. */
static inline ct_time ct_cluster_time_lost(const ct_cluster_def *cluster, int member) {
    return cluster->own_time ? 0 : ct_cluster_wait(cluster, member);
}

static inline bool ct_attack_is_retimed(const ct_attack_record *attack) {
    return attack->paused || attack->time_scale != 1;
}

/* attack.c */
void ct_attacks_step(ct_casts *casts, ct_time step);
ct_event ct_attack_event(const ct_casts *casts, int index, ct_event_type type);
void ct_attack_begin(ct_casts *casts, int index, bool wait_for_signal);
void ct_attack_damage(ct_casts *casts, int index, ct_target_record target);
/* Removes the attack if it is spent and has no shots. */
void ct_attack_end_if_over(ct_casts *casts, int index);

/* cast.c */
/* For a trigger: the attack has the looks of `parent`, and signals no other. */
void ct_casts_cast_triggered(ct_casts *casts, const ct_cast_def *def, const ct_array *looks,
                             ct_attack parent);

/* audit.c: checks stored casts, and counts afresh all that follows from the rest. */
bool ct_casts_audit(ct_casts *casts);

/* search.c */
/* Call it for a new attack, once it has been signalled or left to wait. */
void ct_attack_add_to_indexes(ct_casts *casts, int index);
/* Each cast signals its caster's earlier ones, so at most one can be waiting. */
ct_attack ct_attack_waiting_for(ct_casts *casts, ct_actor caster);
/* The oldest attack that the cast matches, or the null one. False if memory runs out. */
bool ct_attack_find_to_join(ct_casts *casts, const ct_cast_def *def, ct_attack *found);
void ct_attack_change_skill(ct_casts *casts, ct_attack_record *attack, uint32_t skill);

/* targets.c */
/* Makes sure that the next `count` records need no memory. */
bool ct_targets_reserve(ct_casts *casts, int count);
int ct_targets_add(ct_casts *casts, ct_target_record record);
/* Of an attack that is not spent; NULL if memory runs out. */
ct_target_tail *ct_attack_target_tail(ct_casts *casts, int index);
static inline bool ct_targets_match(const ct_target_record *a, const ct_target_record *b) {
    if (a->actor.id || b->actor.id) return a->actor.id == b->actor.id;
    return ct_vec3_distance(a->position, b->position) == 0;
}
/* The primary target if the list leaves it out, or CT_NONE. */
int ct_attack_unlisted_primary(const ct_casts *casts, const ct_attack_record *attack);
/* How many shots it will fire; 0 once it has. */
int ct_attack_shots_due(const ct_casts *casts, const ct_attack_record *attack);
void ct_attack_drop_targets(ct_casts *casts, ct_attack_record *attack);

/* volley.c */
void ct_volley_fire(ct_casts *casts, int attack_index);

/* shot.c */
/* Makes sure that the next `count` shots need no memory. */
bool ct_shots_reserve(ct_casts *casts, int count);
/* Adds a waiting copy of `pattern` to its attack, as another user of its marks, and ticks it by 0.
 * Shots may move in memory. False if the pool is full or memory runs out. */
bool ct_shot_add(ct_casts *casts, const ct_shot_record *pattern, uint32_t modifiers,
                 float hit_scale, float damage);
void ct_shots_step(ct_casts *casts, ct_time step);
const ct_effect *ct_shot_hit_effect(const ct_casts *casts, const ct_shot_record *shot);
/* Removes the shot, but never its attack. */
void ct_shot_finish(ct_casts *casts, int index, ct_cause cause);

/* rebase.c */
/* Gives a shot that is being launched a space of its own, if it is far from the origin. */
void ct_shot_rebase_if_far(ct_casts *casts, int index, ct_vec3 source);

/* NULL unless it is rebased. */
static inline ct_shot_space *ct_shot_space_at(const ct_casts *casts, int index) {
    bool rebased = ct_shot_at(casts, index)->flags & CT_SHOT_REBASED;
    return rebased ? ct_array_at(&casts->spaces, index) : NULL;
}

/* shot_effects.c: all that shots do to instances. Nothing here changes gameplay. */
void ct_shot_start_fly_effect(ct_casts *casts, ct_shot_record *shot);
void ct_shot_restart_fly_effect(ct_casts *casts, ct_shot_record *shot);
void ct_shot_place_fly_effect(ct_casts *casts, const ct_shot_record *shot);
/* Whether placing its fly effect reads no actor and runs no element. Those that do not are left
 * for ct_shots_place_fly_effects, which uses the game's tasks. */
static inline bool ct_skill_places_alone(const ct_skill *skill) {
    return !skill->motion->stretches && !ct_skill_is_worn(skill);
}
void ct_shots_place_fly_effects(ct_casts *casts);
void ct_shot_start_hit_effects(ct_casts *casts, ct_shot_record *shot, const ct_effect *hit);
/* Before the shot is moved to its impact. */
void ct_shot_start_ground_effect(ct_casts *casts, const ct_shot_record *shot);
void ct_shot_place_hit_effect(ct_casts *casts, const ct_shot_record *shot);
void ct_shot_release_effect(ct_casts *casts, ct_shot_record *shot);
void ct_shot_retime_effect(ct_casts *casts, const ct_shot_record *shot);
void ct_attack_retime_loose_effects(ct_casts *casts, int index);

#endif
