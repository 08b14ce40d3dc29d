/* Resolving anchors. They pose lazily, so only one thread at a time may resolve those of a family:
 * an actor and its child models. */
#ifndef CT_ACTOR_ANCHOR_H
#define CT_ACTOR_ANCHOR_H

#include "actor/actors.h"
#include "base/name.h"

/* Plain data with no padding: it may be copied and hashed as bytes. */
typedef struct ct_anchor {
    ct_name hook, hanger;
    ct_vec3 offset;
    bool actor_axes, in_child, search_children;
    uint8_t fallback; /* a ct_anchor_fallback */
} ct_anchor;

/* Remembers where one anchor was found. Zero is unbound. It may be saved and restored but never
 * hashed. It notices another actor by itself; zero it before using it with another anchor. */
typedef struct ct_anchor_binding {
    uint32_t layout, body, frame;
} ct_anchor_binding;

ct_anchor ct_anchor_of(const ct_anchor_def *def);
/* Checks a stored anchor, and unbinds it. */
bool ct_anchor_audit(const ct_anchor *anchor, ct_anchor_binding *binding);

/* Each is false, and writes nothing, if the actor is gone. */
bool ct_anchor_position(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                        ct_anchor_binding *binding, ct_vec3 *position);
/* The axes are the hook's, or the actor's with `actor_axes` and for a fallback. They carry any
 * scale. */
bool ct_anchor_frame(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                     ct_anchor_binding *binding, ct_transform *frame);

/* A number that the actor shares with its family alone; -1 if it is gone. */
int ct_anchor_family(const ct_actors *actors, ct_actor actor, const ct_anchor_binding *binding);

ct_anchor_report ct_anchor_explain(ct_actors *actors, ct_actor actor, const ct_anchor_def *def);

#endif
