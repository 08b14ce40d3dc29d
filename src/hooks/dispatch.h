/* The steps of a call. They are inline so that src/addons can join them to its thread-local record
 * and its guard without a call in between. */
#ifndef CT_HOOKS_DISPATCH_H
#define CT_HOOKS_DISPATCH_H

#include "hooks/point.h"

/* The slow checks. False, after reporting it, if the call must be refused. */
bool ct_call_check(ct_point_state *point, const ct_thread *thread, const ct_payload *payload);

static inline bool ct_call_is_plain(const ct_point_state *point, const ct_thread *thread,
                                    const ct_payload *payload) {
    return thread->depth == 0 && ct_point_allows(point, thread) &&
           payload->size >= point->def.type.size;
}

/* Holds the point's chain until ct_call_leave. It is NULL if the last subscriber has just left. */
static inline const ct_chain *ct_call_enter(const ct_point *point, ct_thread *thread,
                                            ct_firing *call) {
    const ct_chain *chain, *latest = CT_POINT_LOAD(const void *, point->chain);
    do {
        chain = latest;
        atomic_store_explicit(&call->chain, chain, memory_order_release);
        if (thread->must_fence) atomic_store(&call->chain, chain);
        atomic_signal_fence(memory_order_seq_cst);
        latest = CT_POINT_LOAD(const void *, point->chain);
    } while (latest != chain);
    return chain;
}

static inline void ct_call_leave(ct_firing *call) {
    call->running = NULL;
    atomic_store_explicit(&call->chain, NULL, memory_order_release);
}

static inline ct_handler *ct_handler_next(const ct_handler *handler) {
    return atomic_load_explicit(&handler->next, memory_order_acquire);
}

static inline ct_callback ct_call_begin(ct_firing *call, ct_handler *handler) {
    call->running = handler;
    return atomic_load_explicit(&handler->callback, memory_order_relaxed);
}

static inline void ct_call_before(ct_firing *call, const ct_chain *chain, void *payload,
                                  ct_outcome *outcome) {
    for (ct_handler *at = chain->first; at && at->phase != CT_PHASE_AFTER;
         at = ct_handler_next(at)) {
        if (at->serial > chain->serial) continue;
        if (at->phase == CT_PHASE_BEFORE) {
            ((ct_before_callback)ct_call_begin(call, at))(payload, at->argument);
        } else if (((ct_replace_callback)ct_call_begin(call, at))(payload, at->argument)) {
            outcome->replaced = true;
            outcome->replaced_by = at->owner->info.id;
            return;
        }
    }
}

static inline void ct_call_after(ct_firing *call, const ct_chain *chain, ct_handler *first,
                                 const void *payload, const ct_outcome *outcome) {
    for (ct_handler *at = first; at; at = ct_handler_next(at)) {
        if (at->serial > chain->serial) continue;
        ((ct_after_callback)ct_call_begin(call, at))(payload, outcome, at->argument);
    }
}

/* The handler that the thread is inside, or NULL. Safe in a signal handler. */
static inline ct_handler *ct_thread_handler(const ct_thread *thread) {
    return thread && thread->depth > 0 ? thread->calls[thread->depth - 1].running : NULL;
}

/* The handler of that point that the thread is inside, however deep, or NULL. */
const ct_handler *ct_thread_inside(const ct_thread *thread, const ct_point_state *point);

/* Detaches an after handler that faulted, and reports it. */
void ct_handler_isolate(ct_handler *handler, const char *what, const char *where);

#endif
