/* The hook point of anchors. */
#ifndef CT_ACTOR_POINTS_H
#define CT_ACTOR_POINTS_H

#include "actor/anchor.h"
#include "hooks/stage_points.h"

typedef bool ct_anchor_resolver(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                                ct_anchor_binding *binding, ct_transform *frame);

/* Runs the handlers round `own`. A replace handler gives the origin; the axes are still `own`'s. */
bool ct_hook_anchor_resolve(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                            ct_anchor_binding *binding, ct_transform *frame,
                            ct_anchor_resolver *own);

#endif
