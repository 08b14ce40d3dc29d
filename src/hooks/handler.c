#include "hooks/point.h"

#include "base/memory.h"

/* A subscription's id holds its point's number above a serial number. */
enum { SERIAL_BITS = 40 };

const char *ct_phase_name(ct_phase phase) {
    static const char *const NAMES[] = {"before", "replace", "after"};
    return NAMES[phase];
}

ct_callback ct_handler_function(const ct_handler *handler) {
    if (handler->def.before) return (ct_callback)handler->def.before;
    if (handler->def.replace) return (ct_callback)handler->def.replace;
    return (ct_callback)handler->def.after;
}

static ct_phase phase_of(const ct_handler_def *def) {
    return def->before ? CT_PHASE_BEFORE : def->replace ? CT_PHASE_REPLACE : CT_PHASE_AFTER;
}

static ct_result check_fit(const ct_point_def *point, const ct_handler_def *def, ct_error *error) {
    unsigned mine = def->type.version, theirs = point->type.version;
    if (mine < point->oldest_version) {
        return ct_fail(error, CT_ERROR_UNSUPPORTED,
                       "it was built for payload version %u, and the point needs %u or later; "
                       "rebuild the addon",
                       mine, (unsigned)point->oldest_version);
    }
    if (mine > theirs) {
        if (def->oldest_version != 0 && def->oldest_version <= theirs) return CT_OK;
        return ct_fail(error, CT_ERROR_UNSUPPORTED,
                       "it was built for payload version %u, and the point has only version %u",
                       mine, theirs);
    }
    if (mine == theirs ? def->type.size == point->type.size : def->type.size <= point->type.size) {
        return CT_OK;
    }
    return ct_fail(error, CT_ERROR_UNSUPPORTED,
                   "its payload has %u bytes at version %u, and the point's has %u at version %u",
                   (unsigned)def->type.size, mine, (unsigned)point->type.size, theirs);
}

static bool fits(const ct_point_state *point, const ct_owner *owner, const ct_handler_def *def,
                 ct_error *error) {
    ct_error why;
    if (!point->owner || check_fit(&point->def, def, &why) == CT_OK) return true;
    ct_conflict conflict = {.kind = "refused_handler",
                            .point = point->def.type.name,
                            .addon = owner->info.id,
                            .phase = ct_phase_name(phase_of(def)),
                            .reason = why.cause};
    ct_hooks_log(point->hooks, "hooks", "%s: %s handler from %s refused: %s", conflict.point,
                 conflict.phase, conflict.addon, why.cause);
    ct_hooks_add_conflict(point->hooks, &conflict);
    ct_fail(error, why.code, "%s: handler refused: %s", conflict.point, why.cause);
    return false;
}

void ct_point_refuse_misfits(ct_point_state *point) {
    ct_handler *handler = point->handlers;
    while (handler) {
        if (fits(point, handler->owner, &handler->def, NULL)) {
            handler = handler->next;
            continue;
        }
        ct_handler_detach(handler);
        handler = point->handlers; /* releasing it may have changed the list */
    }
}

static bool runs_before(const ct_handler *a, const ct_handler *b) {
    if (a->phase != b->phase) return a->phase < b->phase;
    if (a->def.priority != b->def.priority) return a->def.priority > b->def.priority;
    return a->owner->order <= b->owner->order;
}

static ct_handler *attach(ct_point_state *point, ct_owner *owner, const ct_handler_def *def) {
    ct_hooks *hooks = point->hooks;
    ct_handler *handler = ct_allocate(ct_hooks_allocator(hooks), 1, sizeof *handler);
    if (!handler) return NULL;
    handler->def = *def;
    handler->def.type.name = point->def.type.name;
    handler->phase = phase_of(def);
    handler->owner = owner;
    handler->point = point;
    handler->id = (uint64_t)point->number << SERIAL_BITS | ++hooks->serial;
    handler->references = 1;
    bool observed = hooks->def.profile || hooks->def.check_hot;
    handler->callback =
        observed ? ct_handler_observer(handler->phase) : ct_handler_function(handler);
    handler->argument = observed ? handler : def->user;

    ct_handler **link = &point->handlers;
    while (*link && runs_before(*link, handler)) link = &(*link)->next;
    handler->next = *link;
    *link = handler;
    point->handler_count++;
    return handler;
}

static void skip_before(void *payload, void *user) {
    (void)payload, (void)user;
}

static bool skip_replace(void *payload, void *user) {
    (void)payload, (void)user;
    return false;
}

static void skip_after(const void *payload, const ct_outcome *outcome, void *user) {
    (void)payload, (void)outcome, (void)user;
}

void ct_handler_detach(ct_handler *handler) {
    static const ct_callback SKIPS[] = {(ct_callback)skip_before, (ct_callback)skip_replace,
                                        (ct_callback)skip_after};
    ct_handler **link = &handler->point->handlers;
    while (*link && *link != handler) link = &(*link)->next;
    if (!*link) return;
    *link = handler->next;
    handler->point->handler_count--;
    handler->callback = SKIPS[handler->phase];
    ct_handler_release(handler);
}

void ct_handler_release(ct_handler *handler) {
    if (--handler->references > 0) return;
    ct_handler_def def = handler->def;
    ct_release(ct_hooks_allocator(handler->point->hooks), handler);
    if (def.release) def.release(def.user);
}

static ct_handler *accept(ct_owner *owner, const ct_handler_def *def, ct_error *error) {
    if (owner->gone) {
        ct_fail(error, CT_ERROR_INVALID, "%s is gone", owner->info.id);
        return NULL;
    }
    if (!!def->before + !!def->replace + !!def->after != 1) {
        ct_fail(error, CT_ERROR_INVALID,
                "a handler needs exactly one of before, replace and after");
        return NULL;
    }
    ct_point_state *point = ct_point_named(owner->hooks, def->type.name, error);
    if (!point || !fits(point, owner, def, error)) return NULL;
    ct_handler *handler = attach(point, owner, def);
    if (!handler) ct_fail_memory(error);
    return handler;
}

ct_subscription ct_owner_subscribe(ct_owner *owner, const ct_handler_def *def, ct_error *error) {
    static const ct_handler_def NONE;
    if (!def) def = &NONE;
    ct_hooks_lock(owner->hooks);
    ct_handler *handler = accept(owner, def, error);
    ct_subscription subscription = {handler ? handler->id : 0};
    if (!handler) {
        if (def->release) def->release(def->user);
    } else if (!ct_point_refresh(handler->point)) {
        ct_unsubscribe(owner->hooks, subscription);
        ct_fail_memory(error);
        subscription.id = 0;
    }
    ct_hooks_unlock(owner->hooks);
    return subscription;
}

ct_subscription ct_subscribe(ct_hooks *hooks, const ct_handler_def *def, ct_error *error) {
    return ct_owner_subscribe(hooks->owners, def, error);
}

void ct_unsubscribe(ct_hooks *hooks, ct_subscription subscription) {
    uint64_t number = subscription.id >> SERIAL_BITS;
    ct_hooks_lock(hooks);
    if (number < (uint64_t)hooks->points.count) {
        ct_point_state *point = ct_point_at(hooks, (int)number);
        ct_handler *handler = point->handlers;
        while (handler && handler->id != subscription.id) handler = handler->next;
        if (handler) {
            ct_handler_detach(handler);
            ct_point_refresh(point);
        }
    }
    ct_hooks_unlock(hooks);
}
