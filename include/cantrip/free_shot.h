/* Free shots: projectiles, beams and areas that find their own victims, and so can miss. These are
 * the parts of a ct_skill_def that make one; docs/action-skills.md has recipes.
 *
 *     ct_skill_def def = ct_skill_default();
 *     def.shot = ct_shot_default(CT_SHOT_PROJECTILE);
 *     def.shot.damage = 20;
 *     def.shot.pierce = 2;
 */
#ifndef CANTRIP_FREE_SHOT_H
#define CANTRIP_FREE_SHOT_H

#include "cantrip/renderer.h"

CT_BEGIN_DECLS

enum {
    CT_MAX_TRIGGERS = 16,         /* of one skill */
    CT_MAX_TRIGGER_DEPTH = 8,     /* skills cast by skills, below the one that the game cast */
    CT_MAX_TRIGGERED_SHOTS = 1024 /* that triggers may make each time that an attack fires */
};

typedef enum ct_shot_type {
    CT_SHOT_TARGETED,   /* flies by the skill's `motion`, and always lands */
    CT_SHOT_PROJECTILE, /* a sphere with a velocity */
    CT_SHOT_BEAM,       /* a ray, which hits at once */
    CT_SHOT_AREA        /* a sphere, or a cone of one */
} ct_shot_type;

/* Actors of team 0 are everyone's enemies, and each other's. */
typedef enum ct_affects {
    CT_AFFECTS_ENEMIES,
    CT_AFFECTS_ALLIES,
    CT_AFFECTS_EVERYONE,
    CT_AFFECTS_NOBODY
} ct_affects;

/* Where a projectile under gravity comes down. */
typedef enum ct_lob {
    CT_LOB_NONE,  /* wherever its speed takes it */
    CT_LOB_AIM,   /* on the aim, if its speed allows */
    CT_LOB_GROUND /* on the ground under the aim */
} ct_lob;

typedef enum ct_area_center {
    CT_CENTER_SOURCE, /* where it was launched */
    CT_CENTER_CASTER, /* the same, but it moves with the caster */
    CT_CENTER_AIM,    /* the aim, or as far towards it as its range allows */
    CT_CENTER_GROUND  /* the ground under that */
} ct_area_center;

/* Which way the edge of a slash crosses its cone, as the caster sees it. */
typedef enum ct_slash { CT_SLASH_NONE, CT_SLASH_LEFTWARD, CT_SLASH_RIGHTWARD } ct_slash;

typedef struct ct_shot_def {
    ct_shot_type type;
    float damage; /* of each hit or tick; with 0 there is no CT_EVENT_DAMAGE */
    float radius; /* default 0.1; for an area, 2 */
    float range;  /* the length of its path; default 100, and for a beam or an area 20 */
    int life_ms;  /* default 10,000; a beam or an area with the default of 0 hits once */
    ct_affects affects;
    bool hits_caster;   /* whatever it affects; a projectile must have left the caster first */
    bool through_walls; /* and through the ground */
    float spread;       /* the members of the skill's cluster fan out evenly over this angle */
    float scatter;      /* each is turned at random by up to this angle */
    int pierce;         /* actors that a projectile or beam passes through; or CT_ENDLESS */
    /* A beam or an area hits this often, from its launch; default 100 for a beam. An area with the
     * default of 0 hits each actor once. */
    int tick_ms;

    /* Of a projectile. */
    float speed;   /* m/s; default 20 */
    float gravity; /* m/s^2 */
    float pitch;   /* unless 0, it leaves this far above the level, or for a lob above the aim */
    ct_lob lob;
    int bounces;       /* off the level, before it stops there */
    float restitution; /* the share of its speed into a surface that it gets back; default 0.5 */
    float friction;    /* the share of its speed along a surface that it loses */
    float turn_rate;   /* radians a second, towards the cast's target or else the nearest victim */
    float seek_range;  /* how far it looks for that; default 30 */
    bool returns;      /* it slows to a halt at its range, and flies back to the caster */

    /* Of an area. */
    ct_area_center center;
    float angle; /* the full width of a level cone round the aim; 0 for all round */
    ct_slash slash;
} ct_shot_def;

typedef enum ct_hold_type {
    CT_HOLD_NONE,
    CT_HOLD_CHARGE, /* it winds up from the cast, and fires on ct_attack_release */
    CT_HOLD_CHANNEL /* it fires, and its beams and areas follow the aim until ct_attack_release */
} ct_hold_type;

typedef struct ct_hold_def {
    ct_hold_type type;
    ct_effect_ref effect; /* plays at `fly.from` meanwhile, and grows with the charge */
    int min_ms;           /* an earlier release waits until then */
    int max_ms;           /* it is released then; default 10,000 */
    int charge_ms;        /* until a charge is full; default 1,000 */
    float full_scale;     /* multiplies the size of a full charge; default 1 */
    float full_damage;    /* and its damage; default 1 */
    int repeat_ms;        /* unless 0, a channel fires again this often, and each shot is its own */
} ct_hold_def;

typedef enum ct_moment {
    CT_ON_LAUNCH,
    CT_ON_CONTACT, /* it hits an actor */
    CT_ON_WALL,    /* it hits the level, other than to bounce */
    CT_ON_BOUNCE,
    CT_ON_EXPIRE, /* its life or range runs out, or its channel is released */
    CT_ON_END,    /* it ends in any way, unless it is cancelled, interrupted or at fault */
    CT_ON_INTERVAL,
    CT_ON_FIRE /* once for a whole cluster, as its first member leaves, and along the aim */
} ct_moment;

/* What happens at a moment of a free shot, where that shot is. It may do all three things. */
typedef struct ct_trigger_def {
    ct_moment on;
    int interval_ms; /* with CT_ON_INTERVAL */
    /* Cast at once, along the shot's heading, as part of the same attack. */
    const char *skill_path;
    const ct_skill *skill; /* a loader fills it from `skill_path` */
    ct_effect_ref effect;
    float scale;          /* of the effect; default 1 */
    float damage, radius; /* to those within it whom `affects` names, unless a wall is between */
    ct_affects affects;
} ct_trigger_def;

CT_API ct_shot_def ct_shot_default(ct_shot_type type);
CT_API ct_hold_def ct_hold_default(ct_hold_type type);

CT_END_DECLS

#endif
