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
 * Zero is a meaningful value in these structs, so they start from a default function. Fields
 * marked "kept" only serve to write an Angelica file back as it was.
 */
#ifndef CANTRIP_SKILL_H
#define CANTRIP_SKILL_H

#include "cantrip/anchor.h"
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
    bool primary_only;  /* shots at other targets fly unseen; Angelica's area attack mode */
    bool fade_out;      /* when the flight ends; otherwise it vanishes at once */
    int fade_ms;        /* default 1,000 */
    bool stop_emitting; /* it makes no more particles while it fades */
} ct_fly_def;

typedef struct ct_hit_def {
    ct_effect_ref effect;
    float scale;                /* default 1 */
    ct_anchor_def at;           /* on the destination */
    bool primary_only;          /* other targets get no hit effect; Angelica's area attack mode */
    bool last_only;             /* of a cluster's members; Angelica's OneHit. Default true */
    bool follow;                /* it moves with the destination; Angelica's TraceTarget */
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

typedef enum ct_stored_type { CT_STORED_BOOL, CT_STORED_INT, CT_STORED_FLOAT } ct_stored_type;

/* Angelica's one parameter for all motions. When it is a float and the motion has a use for it,
 * its value lives in the motion's own field and not here: meteoric.radius, helix.radius,
 * accelerated.acceleration, on_target.radius or random.speed. */
typedef struct ct_stored_parameter {
    int type;     /* a ct_stored_type, default CT_STORED_INT; any other has no value */
    int whole;    /* a bool or an int */
    float number; /* a float */
} ct_stored_parameter;

/* An .att anchor lists any number of hooks. The first is the anchor's own; these are kept. */
typedef struct ct_att_hooks {
    const char *const *others;
    int other_count;
    bool blank_first; /* the list begins with an empty name, rather than being empty */
} ct_att_hooks;

typedef struct ct_att_link {
    int moving;
    float acceleration;
} ct_att_link;

typedef struct ct_att_parabolic {
    float init_yaw, angle_speed, fix_amplitude, proportional_amplitude;
    int average, half_average, group;
    float group_delay;
    int segments, lasting;
} ct_att_parabolic;

typedef struct ct_att_missile {
    float init_yaw;
    int curve_ms;
    float curve_amplitude;
    int average, half_average, curve_stay_ms;
    float stay_amplitude, stay_angle_speed;
    int stay_self_rotate;
} ct_att_missile;

typedef struct ct_att_meteoric {
    float fall_height, ground_height, radius; /* the first and the last are played */
    int fix_radius;
    float x_offset, z_offset;
    int random_offset, innercentric;
} ct_att_meteoric;

typedef struct ct_att_extra_hit {
    const char *path;
    float reference_height; /* default 1.8 */
    bool relative_scale;
    float min_scale, max_scale; /* default 0.01 and 99,999 */
    ct_anchor_fallback fallback;
    bool follow;
} ct_att_extra_hit;

/* What only .att files hold, all kept; ct_skill_warning names what a file uses of it. Their
 * FlySpeed, DelayTime, MinScl, MaxScl and StopEmit are played, as motion.speed, delay_ms,
 * hit.min_scale, hit.max_scale and fly.stop_emitting. */
typedef struct ct_att_def {
    ct_att_hooks from_hooks, to_hooks, hit_hooks, ground_hooks;
    ct_anchor_def ground;
    const char *unused_path;
    int stay_ms;
    ct_vec3 direction;
    const char *commands[5];
    int hit_sound_type; /* default -1 */
    ct_att_extra_hit extra_hit;
    ct_att_link link;
    ct_att_parabolic parabolic;
    ct_att_missile missile;
    ct_att_meteoric meteoric;
} ct_att_def;

typedef enum ct_skill_format { CT_SKILL_NATIVE, CT_SKILL_SGC, CT_SKILL_ATT } ct_skill_format;

/* All kept. */
typedef struct ct_skill_angelica_def {
    ct_skill_format format; /* of the file it came from */
    int version;
    const char *ground_effect;
    int hit_count; /* default 1 */
    int hit_interval_ms;
    ct_stored_parameter parameter;
    ct_att_def att;
} ct_skill_angelica_def;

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
    ct_skill_angelica_def angelica;
    /* The JSON reader's note of keys that a file means but leaves out, such as the `enabled` of an
     * area that has a size. They play as set. Otherwise 0. */
    uint32_t implied;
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
