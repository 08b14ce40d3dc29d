/* The state of free shots and their attacks, and the calls between the files of this folder.
 *
 * A step plans each shot's way to the end of the step, puts all that it would meet on an agenda,
 * and carries that out in order of time. A shot whose way changes is planned again from there.
 * Nothing waits for the end of a step, and paths bend at fixed times of the shot's own, so the
 * result does not depend on the step rate.
 *
 * Times are in microseconds on the attack's clock. A handler may cast, which can move every attack
 * in memory, and a trigger can move every shot: neither is held across those. */
#ifndef CT_SKILL_FREE_RECORDS_H
#define CT_SKILL_FREE_RECORDS_H

#include "actor/broad_phase.h"
#include "skill/free/free_casts.h"
#include "skill/records.h"

/* In an id, it tells these pools from those of targeted skills. */
#define CT_FREE_ID_BIT (UINT64_C(1) << 31)
#define CT_TIME_PER_S 1e6
/* A shot stays this far back from what it hits, so that the next sweep from there starts clear. */
#define CT_SKIN_M 0.001f

typedef enum ct_free_phase {
    CT_FREE_WAITING, /* for its signal */
    CT_FREE_CHARGING,
    CT_FREE_SIGNALLED,
    CT_FREE_CHANNELLING,
    CT_FREE_SPENT /* it lasts as long as its shots */
} ct_free_phase;

/* What comes before `skill` is hashed as bytes, and has no padding. */
typedef struct ct_free_attack {
    ct_time clock; /* at the start of the step under way, or the end of the last */
    ct_time step;  /* of its own time; 0 between steps */
    ct_time due;   /* the end of this phase, or in a channel the next volley */
    ct_time held_since, held_until;
    uint64_t number; /* among all that the world has made */
    uint64_t tag;
    ct_actor caster, body; /* the second is the actor that carries the first, if any does */
    ct_actor holder;       /* whose anchor shots leave from; null for a place */
    ct_actor target;       /* that the aim follows */
    ct_actor quarry;       /* that its shots home on first */
    ct_vec3 aim, hand, last_hand;
    float time_scale, scale, charge;
    int team, first_shot;
    uint32_t volleys;
    int triggered; /* shots, since the last volley */
    uint8_t phase, aim_mode;
    uint8_t cause; /* of its end */
    uint8_t shed;  /* a bit for each cause that has been reported */
    uint8_t paused, released;
    uint8_t aims_ahead, from_center, lost_holder;
    uint8_t is_running; /* it takes part in the step under way */
    uint8_t unused[6];

    uint32_t skill; /* in the catalog */
    uint8_t level;  /* its importance, from 0 */
    uint8_t hide_fly_effect, hide_hit_effect, has_started_hold_effect;
    ct_instance hold_effect;
} ct_free_attack;

/* A straight piece of a projectile's path. It has no padding. */
typedef struct ct_leg {
    double start, end;
    ct_actor quarry;       /* that it homes on */
    ct_vec3 from;          /* counted from the shot's origin, so that it is as fine far away */
    ct_vec3 velocity;      /* m/s, along this piece */
    ct_vec3 last_velocity; /* at its end, on the curve that it stands for */
    float flown;           /* before it, in metres */
    int ending;            /* a ct_cause, CT_LEG_TURNS, or 0 if another follows */
    int course;            /* a ct_course_kind */
} ct_leg;

enum { CT_LEG_TURNS = 255 };
typedef enum ct_course_kind { CT_COURSE_OUT, CT_COURSE_BACK, CT_COURSE_REST } ct_course_kind;

enum {
    CT_FREE_LAUNCHED = 1,
    CT_FREE_FRESH = 2,     /* launched, and not yet planned */
    CT_FREE_SUSTAINED = 4, /* it follows the aim, and lasts until the channel is released */
    CT_FREE_SKIPS_TICK = 8,
    CT_FREE_BLAST = 16 /* the damage of a trigger, which is all that it reports */
};

/* What comes before `skill` is hashed as bytes, and has no padding. */
typedef struct ct_free_shot {
    ct_leg leg;
    double born; /* when it is launched */
    uint64_t seed;
    ct_vec3 origin;   /* where it left; a beam's muzzle */
    ct_vec3 position; /* a beam's far end; an area's centre */
    ct_vec3 direction;
    float tick_damage;          /* of the tick under way */
    float bounced_at;           /* how far it had flown */
    int attack, previous, next; /* the last two among the attack's shots */
    int first_touched;
    uint32_t serial;
    int pierced;
    uint32_t triggers_run;
    uint16_t member, bounces;
    uint8_t flags, depth, stuck, unused[1];

    uint32_t skill; /* in the catalog */
    uint32_t spare;
    ct_instance instance;
} ct_free_shot;

/* An actor that a shot has done with. */
typedef struct ct_touched {
    ct_actor actor;
    int next, unused;
} ct_touched;

/* Of two things that happen to one shot at one time, the earlier here comes first. */
typedef enum ct_happening_kind {
    CT_HAPPENS_PHASE, /* of an attack */
    CT_HAPPENS_LAUNCH,
    CT_HAPPENS_FAULT, /* it ends, for a bad answer of the level */
    CT_HAPPENS_TICK,
    CT_HAPPENS_TOUCH,
    CT_HAPPENS_INTERVAL,
    CT_HAPPENS_LEVEL,
    CT_HAPPENS_TURN,
    CT_HAPPENS_END,
    CT_HAPPENS_PLAN /* its plan reaches no further */
} ct_happening_kind;

typedef struct ct_happening {
    double moment; /* the share of the step that has passed */
    double time;
    uint64_t serial; /* of the shot, or the attack's number */
    ct_happening_kind kind;
    int index;  /* of that shot or attack */
    int detail; /* a cause, a trigger's index or a tick's number */
    int attack;
    ct_vec3 position, direction;
    ct_touch touch;
} ct_happening;

/* A happening's place in the agenda's heap. */
typedef struct ct_appointment {
    double moment;
    int happening;
} ct_appointment;

enum { CT_COASTERS_IN_BATCH = 128 };

/* Projectiles that fly straight to the end of the step, and are yet to be swept against actors. */
typedef struct ct_coasters {
    int count;
    int shots[CT_COASTERS_IN_BATCH];
    double from[CT_COASTERS_IN_BATCH];
    ct_sphere_sweep sweeps[CT_COASTERS_IN_BATCH];
} ct_coasters;

/* A shot that is to be planned again. */
typedef struct ct_unplanned {
    int index;
    uint32_t serial;
    double from;
} ct_unplanned;

/* A question for the level, and what its shot needs to use the answer. */
typedef struct ct_probe {
    int shot;
    double from, to;
    union {
        ct_leg leg;
        ct_touch touch; /* of an area, if no wall is between */
        int tick;       /* of a beam; -1 if it only finds its length */
    };
} ct_probe;

/* Some of those, in order, with their sweeps and the callback's answers. */
typedef struct ct_answers {
    const ct_probe *probes;
    const ct_sphere_sweep *sweeps;
    const ct_sweep_hit *hits; /* NULL if there is no callback */
    int count;
} ct_answers;

struct ct_free_casts {
    ct_casts *owner;
    ct_stage *stage;
    ct_actors *actors;
    ct_instances *instances;
    ct_pool attacks, shots, touched;
    ct_array looks;
    uint64_t attacks_made;
    bool is_rehearsal;

    /* These hold nothing between steps. */
    ct_broad_phase victims;
    ct_array happenings;
    /* Of ct_appointment, one for each happening: a heap of those `to_come`, and then the spare. */
    ct_array agenda;
    int to_come;
    ct_coasters coasters;
    ct_array unplanned;
    ct_array probes, sweeps, asked, hits;
    ct_array touches;
    double now_ms; /* the world's time of what is happening */
    bool is_stepping;
};

/* What differs between projectiles, beams and areas. */
typedef struct ct_shot_class {
    /* Its origin and direction are set, and `way` leads to the aim, unless a trigger made it. False
     * if it lacks a direction that it needs. */
    bool (*launch)(ct_free_casts *casts, ct_free_shot *shot, ct_vec3 way, bool has_direction);
    /* Adds probes and happenings for the times after `from`, up to and including `to`. With the
     * next, it must leave on the agenda whatever takes the shot on from there within the step. */
    void (*plan)(ct_free_casts *casts, int index, double from, double to);
    /* Takes the answers to all the probes of one such plan. */
    void (*resolve)(ct_free_casts *casts, int index, ct_answers answers);
    void (*happen)(ct_free_casts *casts, const ct_happening *happening);
    /* Puts it where it is at a time of the step that has been planned. May be NULL. */
    void (*place)(ct_free_casts *casts, ct_free_shot *shot, double time);
} ct_shot_class;

extern const ct_shot_class ct_projectile_class, ct_beam_class, ct_area_class;

static inline ct_free_attack *ct_free_attack_at(const ct_free_casts *casts, int index) {
    return (ct_free_attack *)casts->attacks.items.items + index;
}

static inline ct_free_shot *ct_free_shot_at(const ct_free_casts *casts, int index) {
    return (ct_free_shot *)casts->shots.items.items + index;
}

static inline ct_attack ct_free_attack_id(const ct_free_casts *casts, int index) {
    return (ct_attack){ct_pool_id(&casts->attacks, index) | CT_FREE_ID_BIT};
}

static inline ct_shot ct_free_shot_id(const ct_free_casts *casts, int index) {
    return (ct_shot){ct_pool_id(&casts->shots, index) | CT_FREE_ID_BIT};
}

/* The item of one of the two pools that has this id, or NULL. */
static inline void *ct_free_find(const ct_pool *pool, uint64_t id) {
    return id & CT_FREE_ID_BIT ? ct_pool_find(pool, id ^ CT_FREE_ID_BIT) : NULL;
}

static inline const ct_skill *ct_free_skill(const ct_free_casts *casts, uint32_t number) {
    return ct_catalog_get(&casts->stage->catalog, number);
}

static inline const ct_shot_def *ct_free_def(const ct_free_casts *casts, const ct_free_shot *shot) {
    return &ct_free_skill(casts, shot->skill)->played.shot;
}

static inline const ct_shot_class *ct_class_of(const ct_shot_def *def) {
    if (def->type == CT_SHOT_PROJECTILE) return &ct_projectile_class;
    return def->type == CT_SHOT_BEAM ? &ct_beam_class : &ct_area_class;
}

static inline double ct_free_time(int ms) {
    return (double)ms * CT_TIME_PER_MS;
}

static inline double ct_step_end(const ct_free_attack *attack) {
    return (double)(attack->clock + attack->step);
}

/* The share of the step that has passed at a time. */
static inline double ct_moment_of(const ct_free_attack *attack, double time) {
    return attack->step > 0 ? (time - (double)attack->clock) / (double)attack->step : 1;
}

static inline ct_vec3 ct_hand_at(const ct_free_attack *attack, double time) {
    return ct_vec3_add_scaled(attack->hand, ct_vec3_sub(attack->last_hand, attack->hand),
                              (float)(1 - ct_moment_of(attack, time)));
}

static inline bool ct_aim_is_direction(const ct_free_attack *attack) {
    return attack->aims_ahead || (attack->aim_mode == CT_AIM_DIRECTION && !attack->target.id);
}

/* What its charge multiplies a quantity by, which a full one multiplies by `full`. */
static inline float ct_charged(const ct_free_attack *attack, float full) {
    return 1 + (full - 1) * attack->charge;
}

static inline const ct_hold_def *ct_hold_of(const ct_free_casts *casts,
                                            const ct_free_attack *attack) {
    return &ct_free_skill(casts, attack->skill)->played.hold;
}

static inline float ct_free_radius(const ct_free_casts *casts, const ct_free_shot *shot) {
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    return ct_free_def(casts, shot)->radius * attack->scale *
           ct_charged(attack, ct_hold_of(casts, attack)->full_scale);
}

/* agenda.c */
/* Fills in the moment, the serial and the attack. */
void ct_agenda_add(ct_free_casts *casts, ct_happening happening);
/* Only if there is one. */
ct_happening ct_agenda_take(ct_free_casts *casts);

/* projectile.c */
void ct_free_sweep_coasters(ct_free_casts *casts);

/* step.c */
/* Has the shot planned again from a time of the step under way. */
void ct_free_plan_from(ct_free_casts *casts, int index, double time);
/* NULL if memory runs out. */
ct_probe *ct_free_add_probe(ct_free_casts *casts, int index, ct_sphere_sweep sweep);
/* The world's time now, or that of what is happening within a step. */
double ct_free_now_ms(const ct_free_casts *casts);

/* level.c */
typedef struct ct_level_hit {
    ct_cause cause; /* NONE, LEVEL or BAD_LEVEL */
    float fraction;
    ct_vec3 normal;
} ct_level_hit;

/* Asks the callback about all of `sweeps`; NULL if there is none, or memory runs out. */
const ct_sweep_hit *ct_level_ask(ct_free_casts *casts);
/* What one sweep of a shot runs into first, of the walls and, if it is asked for, the ground. */
ct_level_hit ct_level_hit_of(const ct_free_casts *casts, ct_answers answers, int index,
                             bool with_ground);

/* Whether a sweep is well above the default ground, which it then need not sample. */
static inline bool ct_clears_flat_ground(const ct_stage *stage, const ct_sphere_sweep *sweep) {
    const float clear = sweep->radius + 1e-3f * (1 + fabsf(sweep->from.y));
    return !stage->def.ground.height && ct_min(sweep->from.y, sweep->to.y) > clear;
}

/* attack.c */
ct_event ct_free_attack_event(const ct_free_casts *casts, int index, ct_event_type type);
/* Reads where its shots leave from and are aimed, and puts the end of its phase on the agenda. */
void ct_free_attack_begin_step(ct_free_casts *casts, int index, ct_time step);
void ct_free_attack_advance(ct_free_casts *casts, int index, double time);
void ct_free_attack_end_if_over(ct_free_casts *casts, int index);
float ct_free_charge_at(const ct_free_casts *casts, const ct_free_attack *attack, double time);

/* launch.c */
/* The shots of one firing, or of one trigger. */
typedef struct ct_volley {
    int attack;
    const ct_skill *skill;
    double time;
    uint64_t seed;
    int depth;
    ct_vec3 origin, direction; /* of a trigger's */
    ct_actor spared;           /* that its projectiles and beams start in, and pass through */
    uint32_t blast_of;         /* the serial of the shot whose blast it is, which it shares; or 0 */
} ct_volley;

void ct_free_fire_volley(ct_free_casts *casts, const ct_volley *volley);
void ct_free_shed(ct_free_casts *casts, int attack, ct_cause cause);
void ct_free_launch(ct_free_casts *casts, int index, double time);
/* The way from `origin` to the attack's aim; `range` long, or a metre, if that is a direction. */
ct_vec3 ct_free_aim_from(const ct_free_attack *attack, ct_vec3 origin, float range);
/* A unit direction, turned by the shot's place in its fan and by its scatter. */
ct_vec3 ct_free_fan_out(const ct_free_casts *casts, const ct_free_shot *shot, ct_vec3 direction);

/* shot.c */
void ct_free_report(ct_free_casts *casts, int index, ct_event_type type, ct_cause cause,
                    const ct_touch *touch);
ct_event ct_free_shot_event(const ct_free_casts *casts, int index, ct_event_type type,
                            ct_cause cause, const ct_touch *touch);
/* Runs the triggers that the cause calls for, and removes the shot and perhaps its attack. */
void ct_free_finish_at(ct_free_casts *casts, int index, double time, ct_cause cause,
                       const ct_touch *touch);
static inline void ct_free_finish(ct_free_casts *casts, int index, double time, ct_cause cause) {
    ct_free_finish_at(casts, index, time, cause, NULL);
}
/* Removes the shot, but never its attack. */
void ct_free_remove(ct_free_casts *casts, int index, ct_cause cause);
/* For beams and areas: puts its intervals on the agenda, and its end or its next plan. Returns
 * `to`, cut short at that end. */
double ct_free_plan_life(ct_free_casts *casts, int index, double from, double to);
/* The number of periods from its launch to the first such time after `from`. */
int ct_free_next_tick(const ct_free_shot *shot, double from, double period);
/* The same, but its first plan also holds the launch itself. */
static inline int ct_free_first_tick(const ct_free_shot *shot, double from, double period) {
    return shot->flags & CT_FREE_FRESH ? 0 : ct_free_next_tick(shot, from, period);
}
/* Whether a beam or an area is still there to tick at that time. */
bool ct_free_lives_at(const ct_free_casts *casts, const ct_free_shot *shot, double time);

/* contact.c */
bool ct_free_may_touch(const ct_free_casts *casts, const ct_free_shot *shot, int victim);
/* False if memory runs out. */
bool ct_free_remember(ct_free_casts *casts, int index, ct_actor actor);
bool ct_free_has_touched(const ct_free_casts *casts, const ct_free_shot *shot, ct_actor actor);
void ct_free_forget(ct_free_casts *casts, ct_free_shot *shot);
/* The event and the effect. */
void ct_free_show_hit(ct_free_casts *casts, int index, const ct_touch *touch, ct_cause cause);
/* The hit, the damage and the triggers. Returns whether the shot goes on past it. */
bool ct_free_touch(ct_free_casts *casts, int index, double time, const ct_touch *touch,
                   ct_cause cause);
/* False if a handler has replaced the tick. */
bool ct_free_begin_tick(ct_free_casts *casts, int index, int number);

/* triggers.c */
/* `touch` is what the shot has just met, or NULL. */
void ct_free_run_triggers(ct_free_casts *casts, int index, double time, ct_moment moment,
                          const ct_touch *touch);
void ct_free_run_trigger(ct_free_casts *casts, int index, double time, int trigger,
                         const ct_touch *touch);
/* `leg` is a projectile's at those times, or NULL. */
void ct_free_plan_intervals(ct_free_casts *casts, int index, double from, double to,
                            const ct_leg *leg);

/* projectile.c: fills in the position and the direction for the happening's time. */
void ct_leg_describe(const ct_free_shot *shot, const ct_leg *leg, ct_happening *happening);

static inline ct_vec3 ct_leg_offset(const ct_leg *leg, double time) {
    return ct_vec3_add_scaled(leg->from, leg->velocity,
                              (float)((time - leg->start) * (1 / CT_TIME_PER_S)));
}

/* effects.c: all that is done to instances. Nothing here changes gameplay. */
void ct_free_start_fly_effect(ct_free_casts *casts, ct_free_shot *shot);
void ct_free_place_fly_effect(ct_free_casts *casts, const ct_free_shot *shot);
void ct_free_release_fly_effect(ct_free_casts *casts, ct_free_shot *shot);
/* One that ends by itself, upright and facing the way that the shot goes. */
void ct_free_play_effect(ct_free_casts *casts, const ct_free_shot *shot, ct_instance_def def);
/* Starts, moves or ends it, as the attack's phase has it. */
void ct_free_update_hold_effect(ct_free_casts *casts, int index);
void ct_free_retime_effects(ct_free_casts *casts, int index);

/* audit.c */
bool ct_free_audit(ct_free_casts *casts);

#endif
