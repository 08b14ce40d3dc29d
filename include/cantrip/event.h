/* Events: what happened during a step, as one array in the order it happened. */
#ifndef CANTRIP_EVENT_H
#define CANTRIP_EVENT_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

/* Later releases add types: ignore those you do not know. */
typedef enum ct_event_type {
    CT_EVENT_WAIT = 1, /* a shot was made */
    CT_EVENT_FLYING,   /* it was launched from `position` */
    CT_EVENT_MOVE,     /* it moved; only with ct_world_def.report_moves */
    CT_EVENT_HIT,      /* its impact, at `position`; a free shot has one for each contact */
    CT_EVENT_FINISHED, /* it is over, and its id is stale */
    CT_EVENT_BOUNCE,   /* a free shot bounced off the level at `position` */

    CT_EVENT_CAST = 16,  /* an attack was made */
    CT_EVENT_SIGNAL,     /* its countdown to firing began */
    CT_EVENT_FIRE,       /* it fired; its shots' CT_EVENT_WAIT follow */
    CT_EVENT_DAMAGE,     /* time to show the damage on `target`, whose feet are, or last were, at
                            `position`. From a free shot, that is the point of contact */
    CT_EVENT_ATTACK_END, /* it and all its shots are over, and its id is stale */
    CT_EVENT_SHED,       /* some of its free shots were left out; once for each cause */

    CT_EVENT_EFFECT_END = 32, /* an instance started by the game is over, and its id is stale */
    CT_EVENT_SHAKE,           /* an effect shakes the camera in this step */
    CT_EVENT_CUE              /* the action of `caster` reached an event; see ct_rig_event_cue */
} ct_event_type;

/* Why a shot hit or finished, or an attack fired or ended. */
typedef enum ct_cause {
    CT_CAUSE_NONE,             /* it ran its course */
    CT_CAUSE_ARRIVAL,          /* hit: the motion reached the destination */
    CT_CAUSE_TIMEOUT,          /* hit: the flight time ran out. Fire: no signal came.
                                  Finished: an endless hit effect reached its limit */
    CT_CAUSE_STOPPED,          /* hit: ct_shot_end_at */
    CT_CAUSE_BAD_MOTION,       /* hit: the motion gave a position that is not finite */
    CT_CAUSE_SOURCE_GONE,      /* finished: there was nothing to launch from */
    CT_CAUSE_DESTINATION_GONE, /* finished */
    CT_CAUSE_CANCELLED,        /* finished, attack end: ct_attack_cancel */

    /* Of free shots, which also finish by TIMEOUT, STOPPED, SOURCE_GONE and CANCELLED. */
    CT_CAUSE_CONTACT,     /* hit, damage, finished: it touched an actor */
    CT_CAUSE_TICK,        /* hit, damage: an actor is in its beam or area */
    CT_CAUSE_BLAST,       /* damage: of a trigger of the shot with that serial, which may be over */
    CT_CAUSE_LEVEL,       /* hit, finished: it met a wall or the ground */
    CT_CAUSE_RANGE,       /* finished: it flew its whole range */
    CT_CAUSE_CAUGHT,      /* finished: it returned */
    CT_CAUSE_RELEASED,    /* finished: its channel was released */
    CT_CAUSE_INTERRUPTED, /* finished, attack end */
    CT_CAUSE_BAD_AIM,     /* finished: the aim gave it no direction */
    CT_CAUSE_BAD_LEVEL,   /* finished: the level's callback gave an impossible answer */
    CT_CAUSE_WEDGED,      /* finished: it bounced again and again without moving */
    CT_CAUSE_TOO_DEEP,    /* shed: past CT_MAX_TRIGGER_DEPTH */
    CT_CAUSE_TOO_MANY     /* shed: past CT_MAX_TRIGGERED_SHOTS, or the world's capacity */
} ct_cause;

/* A few words for messages, such as "out of range"; NULL for an unknown value. */
CT_API const char *ct_cause_text(ct_cause cause);

typedef struct ct_shake {
    ct_vec3 offset;     /* add it to the camera's position, for this frame only */
    float blur;         /* strength of a screen blur, 0 for none */
    float blur_fade_ms; /* how long that blur takes to fade */
    float blur_px;      /* its largest radial offset */
} ct_shake;

/* Fields that do not apply to the type are zero. */
typedef struct ct_event {
    ct_event_type type;
    uint32_t serial; /* of the shot: 1 for a world's first, 2 for its second, and so on */
    uint64_t tag;    /* the game's own, from the cast or the instance */
    ct_attack attack;
    ct_shot shot;
    ct_instance instance;
    ct_actor caster, target;
    ct_vec3 position;
    ct_vec3 direction;
    ct_cause cause;
    uint32_t modifiers; /* the target's, on a shot's events and on damage */
    float damage;
    ct_shake shake;

    /* Of free shots and their attacks, whose events within a step are in order of time. */
    int part;       /* the hitbox that was touched, from 1; see ct_actor_part_name */
    ct_vec3 normal; /* out of what was touched */
    float charge;   /* of the attack, 0 to 1 */
    double time_ms; /* the world's, within the step */
} ct_event;

typedef struct ct_events {
    const ct_event *items;
    int count;
} ct_events;

/* The events of the last step, after those of any calls made just before it. They stay valid
 * until the next step or restore, whatever else is called meanwhile. */
CT_API ct_events ct_world_events(const ct_world *world);

CT_END_DECLS

#endif
