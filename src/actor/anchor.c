#include "actor/points.h"
#include "actor/search.h"

ct_anchor ct_anchor_of(const ct_anchor_def *def) {
    return (ct_anchor){.hook = ct_name_of(def->hook),
                       .hanger = def->in_child ? ct_name_of(def->hanger) : 0,
                       .offset = def->offset,
                       .actor_axes = def->actor_axes,
                       .in_child = def->in_child,
                       .search_children = def->search_children,
                       .fallback = (uint8_t)def->fallback};
}

ct_found ct_anchor_search(const ct_actors *actors, ct_body *body, const ct_anchor *anchor) {
    ct_body *top = anchor->in_child ? ct_body_child(actors, body, anchor->hanger) : body;
    for (ct_body *at = top; at;
         at = anchor->search_children ? ct_body_next(actors, top, at) : NULL) {
        const ct_rig *rig = ct_body_rig(actors, at);
        int place = rig ? ct_rig_lookup(rig, anchor->hook, at->parent < 0) : CT_NO_PLACE;
        if (place != CT_NO_PLACE) return (ct_found){at, place};
    }
    return (ct_found){top, CT_NO_PLACE};
}

/* A binding's frame is an index into all frames, with this bit set for a fallback. */
#define FELL_BACK (UINT32_C(1) << 31)

static ct_body *bind(const ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                     ct_anchor_binding *binding) {
    ct_body *body = ct_body_find(actors, actor);
    if (!body) return NULL;
    ct_found found = ct_anchor_search(actors, body, anchor);
    uint32_t fallback = anchor->fallback == CT_FALLBACK_FEET ? CT_FRAME_ORIGIN : CT_FRAME_CENTER;
    binding->layout = body->layout;
    binding->body = (uint32_t)ct_body_index(actors, body);
    binding->frame = found.place < 0
                         ? (body->first_frame + fallback) | FELL_BACK
                         : found.holder->first_frame + CT_FRAME_FIRST_PLACE + (uint32_t)found.place;
    return body;
}

static inline ct_body *bound_body(const ct_actors *actors, ct_actor actor,
                                  const ct_anchor_binding *binding) {
    if (binding->body >= (uint32_t)ct_pool_end(&actors->bodies) || !binding->layout) return NULL;
    ct_body *body = ct_body_at(actors, (int)binding->body);
    return body->layout == binding->layout && body->id == actor.id ? body : NULL;
}

int ct_anchor_family(const ct_actors *actors, ct_actor actor, const ct_anchor_binding *binding) {
    const ct_body *body = bound_body(actors, actor, binding);
    if (!body) body = ct_body_find(actors, actor);
    while (body && body->parent >= 0) body = ct_body_at(actors, body->parent);
    return body ? ct_body_index(actors, body) : -1;
}

/* The member of the family whose frames include this one. */
static ct_body *holder_of(const ct_actors *actors, ct_body *body, uint32_t frame) {
    ct_body *holder = NULL;
    for (ct_body *at = body; at; at = ct_body_next(actors, body, at)) {
        if (at->first_frame <= frame && (!holder || at->first_frame > holder->first_frame)) {
            holder = at;
        }
    }
    return holder ? holder : body;
}

static bool find_frame(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                       ct_anchor_binding *binding, ct_transform *frame) {
    ct_body *body = bound_body(actors, actor, binding);
    if (!body) body = bind(actors, actor, anchor, binding);
    if (!body) return false;
    uint32_t index = binding->frame & ~FELL_BACK;
    ct_body *holder = holder_of(actors, body, index);
    *frame = *ct_body_frame(actors, holder, (int)(index - holder->first_frame));
    if (binding->frame & FELL_BACK) return true;
    if (anchor->actor_axes) {
        ct_vec3 origin = frame->origin;
        *frame = *ct_body_frame(actors, holder, CT_FRAME_ORIGIN);
        frame->origin = origin;
    } else if (!ct_has_scale(frame, body->scale)) {
        ct_pose pose = ct_body_pose(actors, holder);
        ct_pose_unscale(&pose, (int)(index - holder->first_frame) - CT_FRAME_FIRST_PLACE, frame);
    }
    frame->origin = ct_transform_point(frame, anchor->offset);
    return true;
}

bool ct_anchor_frame(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                     ct_anchor_binding *binding, ct_transform *frame) {
    return ct_stage_wants(actors->stage, CT_AT_ANCHOR_RESOLVE)
               ? ct_hook_anchor_resolve(actors, actor, anchor, binding, frame, find_frame)
               : find_frame(actors, actor, anchor, binding, frame);
}

static bool position_of_frame(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                              ct_anchor_binding *binding, ct_vec3 *position) {
    ct_transform frame;
    if (!ct_anchor_frame(actors, actor, anchor, binding, &frame)) return false;
    *position = frame.origin;
    return true;
}

bool ct_anchor_position(ct_actors *actors, ct_actor actor, const ct_anchor *anchor,
                        ct_anchor_binding *binding, ct_vec3 *position) {
    const ct_body *body = bound_body(actors, actor, binding);
    if (body && !ct_stage_wants(actors->stage, CT_AT_ANCHOR_RESOLVE)) {
        const ct_frame *cached = (ct_frame *)actors->frames.items + (binding->frame & ~FELL_BACK);
        if (cached->stamp == body->stamp && binding->frame & FELL_BACK) {
            *position = cached->transform.origin;
            return true;
        }
        if (cached->stamp == body->stamp && !anchor->actor_axes &&
            (ct_vec3_dot(anchor->offset, anchor->offset) == 0 ||
             ct_has_scale(&cached->transform, body->scale))) {
            *position = ct_transform_point(&cached->transform, anchor->offset);
            return true;
        }
    }
    return position_of_frame(actors, actor, anchor, binding, position);
}
