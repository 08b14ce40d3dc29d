/* Anchors: rules that give a place on an actor. */
#ifndef CANTRIP_ANCHOR_H
#define CANTRIP_ANCHOR_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

/* Where an anchor lands when it names no hook, or one that the actor lacks. */
typedef enum ct_anchor_fallback {
    CT_FALLBACK_CENTER, /* three quarters of the way up the actor's bounds */
    CT_FALLBACK_FEET    /* the actor's position */
} ct_anchor_fallback;

typedef struct ct_anchor_def {
    const char *hook;   /* a hook, joint or socket, in any letter case */
    ct_vec3 offset;     /* from the hook, in metres at any bone's scale; not for a fallback */
    bool actor_axes;    /* the offset turns with the actor, not with the hook */
    const char *hanger; /* the child model to look in, with `in_child` */
    bool in_child;
    ct_anchor_fallback fallback;
    bool search_children; /* failing the model itself, look through its children, depth first */
} ct_anchor_def;

CT_END_DECLS

#endif
