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
    CT_EVENT_HIT,      /* its impact, at `position` */
    CT_EVENT_FINISHED, /* it is over, and its id is stale */

    CT_EVENT_EFFECT_END = 32, /* an instance started by the game is over, and its id is stale */
    CT_EVENT_SHAKE            /* an effect shakes the camera in this step */
} ct_event_type;

typedef struct ct_shake {
    ct_vec3 offset;     /* add it to the camera's position, for this frame only */
    float blur;         /* strength of a screen blur, 0 for none */
    float blur_fade_ms; /* how long that blur takes to fade */
    float blur_px;      /* its largest radial offset */
} ct_shake;

/* Fields that do not apply to the type are zero. */
typedef struct ct_event {
    ct_event_type type;
    uint64_t tag; /* the game's own, from the cast or the instance */
    ct_attack attack;
    ct_shot shot;
    ct_instance instance;
    ct_actor caster, target;
    ct_vec3 position;
    ct_vec3 direction;
    ct_shake shake;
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
