/* Casting: attacks and their shots.
 *
 *     ct_cast(world, &(ct_cast_def){.skill = fireball, .caster = mage, .target = wolf});
 *
 * A cast makes an attack, which waits for its signal, fires, and later deals its damage. Firing
 * makes the shots, each of which waits, flies, hits and finishes. Damage and impact run on separate
 * clocks. Every change is an event (event.h).
 *
 * A skill with a free shot (free_shot.h) takes an aim instead, and damages whom its shots touch:
 *
 *     ct_cast(world, &(ct_cast_def){.skill = bolt, .caster = mage, .aim = &cursor});
 */
#ifndef CANTRIP_CAST_H
#define CANTRIP_CAST_H

#include "cantrip/event.h"
#include "cantrip/free_shot.h"

CT_BEGIN_DECLS

#define CT_MAX_TIME_SCALE 1000
#define CT_MAX_CAST_SCALE 1000
#define CT_MAX_CAST_PARAMETERS 16

/* Bits that describe the result on one target. Bits 16 to 31 are the
 * game's. Any bit can have an effect: see ct_world_set_modifier_effect. */
typedef enum ct_modifier {
    CT_MODIFIER_PHYSICAL_ATTACK_RUNE = 0x0001,
    CT_MODIFIER_MAGIC_ATTACK_RUNE = 0x0002,
    CT_MODIFIER_PHYSICAL_DEFENSE_RUNE = 0x0004,
    CT_MODIFIER_MAGIC_DEFENSE_RUNE = 0x0008,
    CT_MODIFIER_CRITICAL = 0x0010,
    CT_MODIFIER_RETORT = 0x0020,    /* signals at once */
    CT_MODIFIER_NULLIFIED = 0x0040, /* its effect, or none, replaces the hit effect */
    CT_MODIFIER_IMMUNE = 0x0080,
    CT_MODIFIER_ENCHANT_FAILED = 0x0100,
    CT_MODIFIER_SUCCESS = 0x0200,
    CT_MODIFIER_DAMAGE_DODGED = 0x0400,
    CT_MODIFIER_DEBUFF_DODGED = 0x0800,
    CT_MODIFIER_ATTACK_AURA = 0x1000, /* signals at once */
    CT_MODIFIER_REBOUND = 0x2000,
    CT_MODIFIER_BEAT_BACK = 0x4000 /* signals at once */
} ct_modifier;

typedef struct ct_target {
    ct_actor actor;
    ct_vec3 position; /* the target, if `actor` is null; where to report one that is already gone */
    uint32_t modifiers;
    float damage; /* comes back on CT_EVENT_DAMAGE */
} ct_target;

typedef enum ct_aim_mode {
    CT_AIM_POINT,
    CT_AIM_LEVEL,    /* a point, taken at the height of the launch, as a cursor on the ground is */
    CT_AIM_DIRECTION /* of any length but 0 */
} ct_aim_mode;

typedef struct ct_cast_def {
    const ct_skill *skill; /* with NULL nothing flies, but the damage is still timed */
    ct_actor caster;
    ct_actor target;      /* the primary target; default the first of `targets` */
    const ct_vec3 *point; /* a place to cast at, instead of `target` */
    /* All who take damage, in order; default the primary target alone. A primary target that a
     * list leaves out is shot at last and takes none. */
    const ct_target *targets;
    int target_count;

    ct_actor companion;    /* shots leave the centre of this actor's bounds, not the caster */
    const ct_vec3 *origin; /* or they leave this place; the caster may then be null */

    /* Wait for ct_attack_signal, ct_actor_signal or the caster's next cast. With none of them the
     * attack fires and deals its damage after 3,500 ms. A free shot is never fired by a later
     * cast, and after that time its attack ends unfired. */
    bool wait_for_signal;
    /* Add the targets to the caster's attack with the same skill, `skill_id` and `section`, if one
     * has yet to deal its damage. With no caster, the attack must have the same `origin`. */
    bool join;
    int skill_id, section; /* the game's own numbers for the skill */

    float time_scale;                      /* default 1 */
    int importance;                        /* of its effects: see ct_instance_def */
    bool hide_fly_effect, hide_hit_effect; /* gameplay stays the same */
    uint64_t tag;                          /* comes back on every event of the attack */

    /* Where free shots go. By default that is the primary target, followed until the launch, or
     * else straight ahead of the caster. To a targeted skill, a point given here is `point`. */
    const ct_vec3 *aim;
    ct_aim_mode aim_mode;
    int team;      /* of its free shots; default the caster's */
    float scale;   /* of all its effects, and of its free shots' radii; default 1 */
    ct_color tint; /* of all its effects; all zero for none */
    const ct_named_number *parameters; /* each as if by ct_attack_set_number */
    int parameter_count;
} ct_cast_def;

/* Null if the cast is refused. Room for the shots is set aside now, so a full pool refuses the cast
 * whole, with CT_ERROR_FULL, and harms nothing in flight. */
CT_API ct_attack ct_cast(ct_world *world, const ct_cast_def *def);
/* The same, saying why it failed. */
CT_API ct_attack ct_try_cast(ct_world *world, const ct_cast_def *def, ct_error *error);

/* An attack exists until its damage is dealt and its last shot has finished. */
CT_API bool ct_attack_exists(const ct_world *world, ct_attack attack);
/* Starts the countdown to firing, as when the wind-up animation ends. */
CT_API void ct_attack_signal(ct_world *world, ct_attack attack);
/* Signals a caster's waiting attack, if it has one. */
CT_API void ct_actor_signal(ct_world *world, ct_actor caster);
/* Aims free shots afresh, in the cast's mode: those yet to be launched, and a channel's. An aim
 * that is not finite is ignored. */
CT_API void ct_attack_set_aim(ct_world *world, ct_attack attack, ct_vec3 aim);
/* Fires a charge or ends a channel. It also signals an attack that is waiting. */
CT_API void ct_attack_release(ct_world *world, ct_attack attack);
/* An attack that has not fired ends, and fires nothing. Otherwise its channel ends, and the free
 * shots that it has launched fly on. */
CT_API void ct_attack_interrupt(ct_world *world, ct_attack attack);
/* After firing, the new target takes damage but gets no shot. After the damage it is too late:
 * CT_ERROR_NOT_FOUND. */
CT_API ct_result ct_attack_add_target(ct_world *world, ct_attack attack, const ct_target *target,
                                      ct_error *error);
/* Ends the attack and its shots at once, with no further impact or damage. */
CT_API void ct_attack_cancel(ct_world *world, ct_attack attack);
/* Both apply to the attack's countdowns, its shots and all their effects. A fading fly effect or a
 * modifier's effect that outlives the attack keeps its last speed, or resumes if paused. */
CT_API void ct_attack_set_paused(ct_world *world, ct_attack attack, bool paused);
CT_API void ct_attack_set_time_scale(ct_world *world, ct_attack attack, float time_scale);
/* As ct_instance_set_number, for each effect with that parameter that its shots play, now or later.
 * False if the attack is gone, the number is not finite or 16 other names have been set. */
CT_API bool ct_attack_set_number(ct_world *world, ct_attack attack, const char *name, float number);

/* Chooses the effect of one modifier bit; NULL for none. It plays at the impact of every shot at a
 * target with that bit, for at most a minute. This is a setting, which snapshots leave alone. */
CT_API ct_result ct_world_set_modifier_effect(ct_world *world, uint32_t modifier,
                                              const ct_effect *effect, ct_error *error);

typedef enum ct_shot_state { CT_SHOT_WAIT, CT_SHOT_FLYING, CT_SHOT_HIT } ct_shot_state;

typedef struct ct_shot_info {
    ct_shot_state state;
    uint32_t serial; /* as on its events */
    int member;      /* its place in the cluster, from 0 */
    const ct_skill *skill;
    ct_attack attack;
    uint64_t tag;
    ct_actor source_actor, destination_actor; /* null for a place */
    ct_vec3 source, destination;              /* the two anchors, as last seen */
    ct_vec3 position, direction;              /* after the hit, those of the impact */
    double clock_ms;      /* what the flight time limits; below 0 during a delay on top of it */
    ct_instance instance; /* its fly or hit effect, if one plays */
    /* A free shot's source is where it left, and its destination is its position: for a beam, the
     * far end. Its destination actor is the one that it seeks, and its clock is its age. */
    ct_shot_type type;
    float radius;
} ct_shot_info;

/* Whether it is, or was, a free shot. */
CT_API bool ct_shot_is_free(ct_shot shot);
/* False, with `info` untouched, if the shot is over. */
CT_API bool ct_shot_get_info(const ct_world *world, ct_shot shot, ct_shot_info *info);
/* Lists up to `capacity` live shots, and returns how many there are in all. */
CT_API int ct_world_shots(const ct_world *world, ct_shot *shots, int capacity);
/* Makes a waiting or flying shot hit at `point` now, as when it meets a wall. The attack's damage
 * is not affected. A free shot finishes there, and its triggers run. */
CT_API void ct_shot_end_at(ct_world *world, ct_shot shot, ct_vec3 point);

/* What would become of one shot. Times count from the cast, or from the signal if it waits. For a
 * free shot, the target and the times are of its first hit, and the position and cause of its end.
 */
typedef struct ct_prediction {
    ct_actor target;
    double launch_ms; /* -1 if it would not fly */
    double hit_ms;    /* -1 if it would not hit */
    double damage_ms; /* -1 if no damage would be dealt */
    ct_vec3 position; /* of the impact */
    ct_cause cause;   /* of the hit, or of there being none */
} ct_prediction;

/* Tells, without casting, how the shots would fare at steps of `step_ms` if everyone stood still.
 * A motion that draws random numbers does as it would if these were the next shots fired. Fills up
 * to `capacity` predictions in the order of the shots, and returns how many shots there would be,
 * or -1 if the cast is invalid or would take over 100,000 steps. A charge or a channel is released
 * at once. It allocates. */
CT_API int ct_cast_predict(ct_world *world, const ct_cast_def *def, double step_ms,
                           ct_prediction *predictions, int capacity, ct_error *error);
/* The same for an aim line: the path of the cast's first free shot, from its launch through each
 * step, bounce and hit to its end. Returns how many points there are, 0 for a targeted skill. */
CT_API int ct_cast_predict_path(ct_world *world, const ct_cast_def *def, double step_ms,
                                ct_vec3 *points, int capacity, ct_error *error);

CT_END_DECLS

#endif
