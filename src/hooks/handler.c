#include "hooks/point.h"

#include "base/memory.h"
#include "hooks/order.h"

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
    for (ct_handler *handler = point->handlers; handler; handler = handler->next) {
        if (!fits(point, handler->owner, &handler->def, NULL)) ct_handler_detach(handler);
    }
}

ct_subscriber *ct_point_subscriber(const ct_point_state *point, const ct_owner *owner) {
    ct_subscriber *subscriber = point->subscribers;
    while (subscriber && subscriber->owner != owner) subscriber = subscriber->next;
    return subscriber;
}

/* NULL if memory runs out. */
static ct_subscriber *enrol(ct_point_state *point, const ct_owner *owner) {
    ct_subscriber *subscriber = ct_point_subscriber(point, owner);
    if (subscriber) return subscriber;
    ct_subscriber made = {.owner = owner, .next = point->subscribers};
    subscriber = ct_arena_copy(&point->hooks->arena, &made, 1, sizeof made);
    if (subscriber) point->subscribers = subscriber;
    return subscriber;
}

static ct_handler *attach(ct_point_state *point, ct_owner *owner, const ct_handler_def *def) {
    ct_hooks *hooks = point->hooks;
    ct_subscriber *subscriber = enrol(point, owner);
    if (!subscriber || ct_pool_reserve(&hooks->subscriptions, 1) != CT_OK) return NULL;
    ct_handler *handler = ct_allocate(ct_hooks_allocator(hooks), 1, sizeof *handler);
    if (!handler) return NULL;
    int index = ct_pool_add(&hooks->subscriptions);
    *(ct_handler **)ct_pool_at(&hooks->subscriptions, index) = handler;
    handler->def = *def;
    handler->def.type.name = point->def.type.name;
    handler->phase = phase_of(def);
    handler->owner = owner;
    handler->point = point;
    handler->subscriber = subscriber;
    handler->id = ct_pool_id(&hooks->subscriptions, index);
    handler->serial = ++hooks->serial;
    bool observed = hooks->def.profile || hooks->def.check_hot;
    handler->callback =
        observed ? ct_handler_observer(handler->phase) : ct_handler_function(handler);
    handler->argument = observed ? handler : def->user;
    subscriber->handler_count++;
    ct_order_insert(point, handler);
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
    if (!handler->id) return;
    ct_pool_remove(&handler->point->hooks->subscriptions, ct_pool_index(handler->id));
    handler->id = 0;
    handler->subscriber->handler_count--;
    handler->callback = SKIPS[handler->phase];
    ct_order_remove(handler->point, handler);
    ct_chains_keep(handler);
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
    ct_hooks_lock(hooks);
    ct_handler **found = ct_pool_find(&hooks->subscriptions, subscription.id);
    if (found) {
        ct_point_state *point = (*found)->point;
        ct_handler_detach(*found);
        ct_point_refresh(point);
    }
    ct_hooks_unlock(hooks);
}
