#include "hooks/dispatch.h"

#include <stdio.h>

typedef enum refusal { WRONG_THREAD, OWN_HANDLER, TOO_DEEP, SHORT_PAYLOAD } refusal;

/* Each reason is reported once for a point, since a call may come every frame. */
static bool refuse(ct_point_state *point, refusal why, const ct_handler *caller,
                   const char *reason) {
    atomic_fetch_add(&point->refused_calls, 1);
    if (atomic_fetch_or(&point->reported_refusals, 1U << why) & 1U << why) return false;
    ct_conflict conflict = {.kind = "refused_call",
                            .point = point->def.type.name,
                            .addon = caller ? caller->owner->info.id : NULL,
                            .phase = caller ? ct_phase_name(caller->phase) : NULL,
                            .reason = reason};
    ct_hooks_log(point->hooks, "hooks", "%s: call%s%s refused: %s", conflict.point,
                 caller ? " by " : "", caller ? conflict.addon : "", reason);
    ct_hooks_add_conflict(point->hooks, &conflict);
    return false;
}

static bool refuse_thread(ct_point_state *point, const ct_handler *caller) {
    char reason[2 * CT_MAX_POINT_NAME] = "it came from a thread other than the one that defined it";
    const char *name = point->def.thread;
    if (point->thread == CT_NO_THREAD) {
        snprintf(reason, sizeof reason, "no thread has claimed the name \"%.127s\"", name);
    } else if (name) {
        snprintf(reason, sizeof reason, "it came from a thread other than \"%.127s\"", name);
    }
    return refuse(point, WRONG_THREAD, caller, reason);
}

const ct_handler *ct_thread_inside(const ct_thread *thread, const ct_point_state *point) {
    for (int i = 0; i < thread->depth; i++) {
        const ct_handler *running = thread->calls[i].running;
        if (running && running->point == point) return running;
    }
    return NULL;
}

bool ct_call_check(ct_point_state *point, const ct_thread *thread, const ct_payload *payload) {
    const ct_handler *caller = ct_thread_handler(thread);
    if (!ct_point_allows(point, thread)) return refuse_thread(point, caller);
    const ct_handler *own = ct_thread_inside(thread, point);
    if (own) return refuse(point, OWN_HANDLER, own, "it came from the point's own handler");
    if (thread->depth == CT_MAX_NESTED_CALLS) {
        return refuse(point, TOO_DEEP, caller, "calls are nested more than 32 deep");
    }
    if (payload->size < point->def.type.size) {
        return refuse(point, SHORT_PAYLOAD, caller, "the payload's size is below the point's");
    }
    return true;
}

void ct_handler_isolate(ct_handler *handler, const char *what, const char *where) {
    ct_point_state *point = handler->point;
    ct_conflict conflict = {.kind = "fault",
                            .point = point->def.type.name,
                            .addon = handler->owner->info.id,
                            .phase = ct_phase_name(handler->phase),
                            .where = where,
                            .reason = what};
    ct_hooks_lock(point->hooks);
    ct_hooks_log(point->hooks, "hooks",
                 "%s: %s handler from %s faulted (%s at %s); handler detached for this session",
                 conflict.point, conflict.phase, conflict.addon, what, where);
    ct_handler_detach(handler);
    ct_point_refresh(point);
    ct_hooks_add_conflict(point->hooks, &conflict);
    ct_hooks_unlock(point->hooks);
}
