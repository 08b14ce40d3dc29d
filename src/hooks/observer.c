/* Profiling and checking stand in for a handler's function, so that plain calls pay nothing. */
#include "hooks/hot.h"

static uint64_t start_timing(const ct_handler *handler) {
    const ct_hooks *hooks = handler->point->hooks;
    return hooks->def.profile ? hooks->platform->now_ns() : 0;
}

static void end_timing(ct_handler *handler, uint64_t start_ns) {
    const ct_hooks *hooks = handler->point->hooks;
    if (!hooks->def.profile) return;
    atomic_fetch_add(&handler->total_ns, hooks->platform->now_ns() - start_ns);
    atomic_fetch_add(&handler->calls, 1);
}

static void observe_before(void *payload, void *user) {
    ct_handler *handler = user;
    uint64_t start_ns = start_timing(handler);
    handler->def.before(payload, handler->def.user);
    end_timing(handler, start_ns);
    ct_hot_note_answer(handler, payload, false);
}

static bool observe_replace(void *payload, void *user) {
    ct_handler *handler = user;
    uint64_t start_ns = start_timing(handler);
    bool replaced = handler->def.replace(payload, handler->def.user);
    end_timing(handler, start_ns);
    ct_hot_note_answer(handler, payload, replaced);
    return replaced;
}

static void observe_after(const void *payload, const ct_outcome *outcome, void *user) {
    ct_handler *handler = user;
    uint64_t start_ns = start_timing(handler);
    handler->def.after(payload, outcome, handler->def.user);
    end_timing(handler, start_ns);
}

ct_callback ct_handler_observer(ct_phase phase) {
    static const ct_callback OBSERVERS[] = {
        (ct_callback)observe_before, (ct_callback)observe_replace, (ct_callback)observe_after};
    return OBSERVERS[phase];
}
