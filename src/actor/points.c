#include "actor/points.h"

#include "actor/body.h"
#include "base/mirror.h"

bool ct_hook_anchor_resolve(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                            ct_anchor_binding *binding, ct_transform *frame,
                            ct_anchor_resolver *own) {
    const ct_stage *stage = actors->stage;
    if (!ct_actors_exists(actors, actor)) return false;
    ct_anchor_resolve_payload resolve = {
        .actor = actor, .hook = anchor->hook, .offset = ct_mirror(stage, anchor->offset)};
    ct_outcome outcome = ct_stage_fire_before(stage, CT_AT_ANCHOR_RESOLVE, &resolve);

    ct_anchor changed = *anchor;
    ct_anchor_binding unbound = {0};
    changed.hook = resolve.hook;
    changed.offset = ct_accept_point(stage, resolve.offset, anchor->offset);
    if (!own(actors, actor, &changed, changed.hook == anchor->hook ? binding : &unbound, frame)) {
        return false;
    }
    if (outcome.replaced) frame->origin = ct_accept_point(stage, resolve.result, frame->origin);
    resolve.result = ct_mirror(stage, frame->origin);
    ct_stage_fire_after(stage, CT_AT_ANCHOR_RESOLVE, &resolve, &outcome);
    return true;
}
