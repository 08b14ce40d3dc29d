/* Skills: what a cast looks like. One joins a projectile's effect, its path and an impact effect to
 * places on the caster and the target.
 *
 * Load one from a .skill.json, .sgc or .att file (assets.h), or fill the struct in C:
 *
 *     ct_skill_def def = ct_skill_default();
 *     def.fly.effect.effect = flame;
 *     def.fly.from.hook = "right_hand";
 *     def.motion.type = CT_MOTION_PARABOLIC;
 *     const ct_skill *fireball = ct_skill_create(&def, NULL, &error);
 *
 * Zero is a meaningful value in these structs, so they start from a default function.
 */
#ifndef CANTRIP_SKILL_H
#define CANTRIP_SKILL_H

#include "cantrip/anchor.h"
#include "cantrip/free_shot.h"
#include "cantrip/motion.h"

CT_BEGIN_DECLS

#define CT_MAX_CLUSTER 4096
#define CT_BY_DISTANCE (-1)

/* Decides only which way shots fly. In the reversed modes the target is the source, and the caster
 * is the destination, where the hit effect plays. */
typedef enum ct_target_mode {
    CT_MODE_CASTER_TO_TARGET,
    CT_MODE_TARGET_TO_CASTER, /* reversed */
    CT_MODE_TARGET_DESCEND,
    CT_MODE_TARGET_ASCEND,
    CT_MODE_CASTER_DESCEND, /* reversed */
    CT_MODE_CASTER_ASCEND,  /* reversed */
    CT_MODE_TARGET_SELF,
    CT_MODE_CASTER_SELF, /* reversed */
    CT_MODE_CASTER_LINK_TARGET,
    CT_MODE_TARGET_LINK_CASTER /* reversed */
} ct_target_mode;

typedef struct ct_fly_def {
    ct_effect_ref effect;
    float scale;        /* default 1 */
    ct_anchor_def from; /* on the caster, also when reversed */
    ct_anchor_def to;   /* on the target, also when reversed */
    bool primary_only;  /* shots at other targets fly unseen */
    bool fade_out;      /* when the flight ends; otherwise it vanishes at once */
    int fade_ms;        /* default 1,000 */
    bool stop_emitting; /* it makes no more particles while it fades */
} ct_fly_def;

typedef struct ct_hit_def {
    ct_effect_ref effect;
    float scale;                /* default 1 */
    ct_anchor_def at;           /* on the destination */
    bool primary_only;          /* other targets get no hit effect */
    bool last_only;             /* of a cluster's members; default true */
    bool follow;                /* it moves with the destination */
    bool needs_damage;          /* a target whose damage is not above 0 gets no hit effect */
    bool relative_scale;        /* times the destination's height over `reference_height` */
    float reference_height;     /* default 1.8, which 0 also means */
    float min_scale, max_scale; /* bounds on a relative scale; default 0 and 99,999 */
    int endless_limit_ms;       /* on an endless effect's own clock; default 5,000 */
} ct_hit_def;

/* Several shots at each target. */
typedef struct ct_cluster_def {
    int count;       /* 0 to CT_MAX_CLUSTER; default 1 */
    int interval_ms; /* between launches; with a count of 1, the wait before the only one */
    bool own_time;   /* each member gets the whole flight time; otherwise its wait is part of it */
} ct_cluster_def;

typedef enum ct_area_shape { CT_AREA_BOX, CT_AREA_SPHERE, CT_AREA_CYLINDER } ct_area_shape;

/* Shots start from a random point of a volume round the source, upright and turned to face the
 * destination. The random walk starts in it round the destination, and roams it even when it is
 * not enabled; meteoric, on-target and link ignore it. */
typedef struct ct_area_def {
    bool enabled;
    ct_area_shape shape;
    ct_vec3 half_extents;
} ct_area_def;

typedef struct ct_skill_def {
    ct_fly_def fly;
    ct_hit_def hit;
    ct_motion_def motion;
    int flight_ms; /* a shot that has not arrived hits when this has passed; default 2,000 */
    ct_target_mode target_mode;
    ct_cluster_def cluster;
    ct_area_def area;
    bool chain;          /* each target's shots leave the target before it, not the caster */
    int chain_delay_ms;  /* from one jump to the next */
    int fire_delay_ms;   /* from the signal to firing; default 200 */
    int delay_ms;        /* from firing to the first launch, on top of the flight time */
    int damage_delay_ms; /* from firing to the damage; default CT_BY_DISTANCE, 50 ms a metre */
    /* Shots advance in whole steps, as those of imported skills were made to: the path of a missile
     * or a random walk, and whether a shot is in time, then depend on the step rate. An accelerated
     * motion takes an acceleration of 0 as it stands. */
    bool stepwise_motion;
    /* The JSON reader's note of keys that a file means but leaves out, such as the `enabled` of an
     * area that has a size. They play as set. Otherwise 0. */
    uint32_t implied;
    /* An importer's link to its own record, by which a copy is still named and saved as that file
     * would be; otherwise NULL. It lives as long as the strings do. */
    const struct ct_skill_source *source;
    /* Each target's damage comes when the last shot of its cluster lands, if it does. */
    bool damage_on_hit;

    /* With any type but CT_SHOT_TARGETED its shots can miss. It then uses these, and of the above
     * only the effects, `fly.from`, `fly.to`, the cluster and `fire_delay_ms`. */
    ct_shot_def shot;
    ct_hold_def hold;
    const ct_trigger_def *triggers;
    int trigger_count;
} ct_skill_def;

/* The defaults that a JSON file starts from: one unseen shot, straight from centre to centre. */
CT_API ct_skill_def ct_skill_default(void);
/* Plain attacks, with the effects of a weapon, its ammunition or a monster; either may be NULL.
 * Damage and impact come 10 ms after a blow, and within 700 ms of a ranged attack. */
CT_API ct_skill_def ct_skill_melee(const ct_effect *fly, const ct_effect *hit);
CT_API ct_skill_def ct_skill_ranged(const ct_effect *fly, const ct_effect *hit);

/* Checks and copies a definition; `allocator` may be NULL. The result holds one reference. */
CT_API const ct_skill *ct_skill_create(const ct_skill_def *def, const ct_allocator *allocator,
                                       ct_error *error);
/* From now on, casting `skill` casts `newer`; attacks under way keep theirs. It works once. */
CT_API void ct_skill_supersede(const ct_skill *skill, const ct_skill *newer);
CT_API void ct_skill_retain(const ct_skill *skill);
/* Worlds hold references of their own. NULL is allowed. */
CT_API void ct_skill_release(const ct_skill *skill);

CT_API const ct_skill_def *ct_skill_get_def(const ct_skill *skill);
/* What it asks for that is not played: one sentence for each index from 0, then NULL. */
CT_API const char *ct_skill_warning(const ct_skill *skill, int index);
CT_API bool ct_target_mode_is_reversed(ct_target_mode mode);

CT_END_DECLS

#endif
