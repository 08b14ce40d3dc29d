#define _DEFAULT_SOURCE
#include "addons/fire.h"

#include "addons/guard.h"
#include "addons/system.h"
#include "addons/thread.h"

static ct_thread *admit_slowly(ct_point_state *point, const void *payload) {
    ct_thread *thread = ct_thread_join();
    return thread && ct_call_check(point, thread, payload) ? thread : NULL;
}

/* The calling thread, or NULL if the call is refused. */
static inline ct_thread *admit(ct_point *point, const void *payload) {
    ct_point_state *state = ct_point_state_of(point);
    ct_thread *thread = ct_system_thread();
    if (__builtin_expect(thread && ct_call_is_plain(state, thread, payload), 1)) return thread;
    return admit_slowly(state, payload);
}

/* The jump makes the compiler keep this function's variables in memory, so it holds little. */
static void run_guarded(ct_firing *call, const ct_chain *chain, const void *payload,
                        const ct_outcome *outcome) {
    ct_landing landing;
    call->landing = &landing;
    if (CT_JUMP_SET(landing.jump) == 0) {
        ct_call_after(call, chain, chain->first_after, payload, outcome);
        return;
    }
    ct_fault_recover(call, &landing);
    ct_call_after(call, chain, ct_handler_next(call->running), payload, outcome);
}

static inline void run_afters(ct_point *point, ct_firing *call, const ct_chain *chain,
                              const void *payload, ct_outcome *outcome) {
    if (!chain->first_after) return;
    uint32_t offset = ct_point_state_of(point)->result_offset;
    outcome->result = offset ? (const char *)payload + offset : NULL;
    run_guarded(call, chain, payload, outcome);
}

bool ct_run(ct_point *point, void *payload) {
    ct_thread *thread = admit(point, payload);
    if (!thread) return true;
    ct_outcome outcome = {0};
    int depth = thread->depth;
    ct_firing *call = &thread->calls[depth];
    const ct_chain *chain = ct_call_enter(point, thread, call);
    if (!chain) return true;
    thread->depth = depth + 1;
    ct_call_before(call, chain, payload, &outcome);
    run_afters(point, call, chain, payload, &outcome);
    thread->depth = depth;
    ct_call_leave(call);
    return !outcome.replaced;
}

void ct_run_before(ct_point *point, void *payload, ct_outcome *outcome) {
    ct_thread *thread = admit(point, payload);
    outcome->refused = !thread;
    if (!thread) return;
    int depth = thread->depth;
    ct_firing *call = &thread->calls[depth];
    const ct_chain *chain = ct_call_enter(point, thread, call);
    if (!chain) return;
    thread->depth = depth + 1;
    ct_call_before(call, chain, payload, outcome);
    thread->depth = depth;
    ct_call_leave(call);
}

void ct_run_after(ct_point *point, const void *payload, const ct_outcome *outcome) {
    ct_thread *thread = outcome->refused ? NULL : admit(point, payload);
    if (!thread) return;
    ct_outcome seen = *outcome;
    int depth = thread->depth;
    ct_firing *call = &thread->calls[depth];
    const ct_chain *chain = ct_call_enter(point, thread, call);
    if (!chain) return;
    thread->depth = depth + 1;
    run_afters(point, call, chain, payload, &seen);
    thread->depth = depth;
    ct_call_leave(call);
}
