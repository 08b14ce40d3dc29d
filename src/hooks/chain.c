/* Calls take no lock: each notes the chain that it reads in its thread's record, and a replaced
 * chain is freed only when no record names it. */
#include "hooks/point.h"

#include "base/memory.h"

bool ct_chain_replace(ct_point_state *point) {
    ct_chain *chain = NULL, *old = (ct_chain *)point->head.chain;
    if (ct_point_is_live(point) && point->handler_count > 0) {
        chain = ct_allocate(ct_hooks_allocator(point->hooks), 1, sizeof *chain);
        if (!chain) return false;
        *chain = (ct_chain){.first = point->handlers,
                            .first_after = point->first_after,
                            .serial = point->hooks->serial,
                            .point = point};
    }
    ct_point_publish(&point->head.chain, chain);
    if (old) {
        old->retired_at = ++point->hooks->serial;
        old->next_retired = point->hooks->retired;
        point->hooks->retired = old;
    }
    return true;
}

static bool is_in_use(const ct_chain *chain, const ct_thread *threads) {
    for (const ct_thread *thread = threads; thread; thread = thread->next) {
        for (int i = 0; i < CT_MAX_NESTED_CALLS; i++) {
            if (atomic_load(&thread->calls[i].chain) == chain) return true;
        }
    }
    return false;
}

/* Gives it to the point's newest chain among `retired` and those older, if there is one. */
static void hand_down(ct_handler *handler, ct_chain *retired) {
    while (retired && retired->point != handler->point) retired = retired->next_retired;
    ct_handler **list = retired ? &retired->detached : &handler->point->hooks->unreachable;
    handler->next_detached = *list;
    *list = handler;
}

void ct_chains_keep(ct_handler *handler) {
    ct_chain *current = (ct_chain *)handler->point->head.chain;
    hand_down(handler, current ? current : handler->point->hooks->retired);
}

static void free_unused(ct_hooks *hooks) {
    const ct_thread *threads = hooks->platform->synchronize();
    for (ct_chain **link = &hooks->retired; *link;) {
        ct_chain *chain = *link;
        if (is_in_use(chain, threads)) {
            link = &chain->next_retired;
            continue;
        }
        *link = chain->next_retired;
        for (ct_handler *handler = chain->detached, *next; handler; handler = next) {
            next = handler->next_detached;
            hand_down(handler, chain->next_retired);
        }
        ct_release(ct_hooks_allocator(hooks), chain);
    }
}

void ct_chains_collect(ct_hooks *hooks) {
    if (hooks->retired) free_unused(hooks);
    /* Apart from the search, since a release callback may retire more chains. */
    while (hooks->unreachable) {
        ct_handler *handler = hooks->unreachable;
        ct_handler_def def = handler->def;
        hooks->unreachable = handler->next_detached;
        ct_release(ct_hooks_allocator(hooks), handler);
        if (def.release) def.release(def.user);
    }
}

static bool has_retired_by(const ct_hooks *hooks, uint64_t serial) {
    for (const ct_chain *chain = hooks->retired; chain; chain = chain->next_retired) {
        if (chain->retired_at <= serial) return true;
    }
    return false;
}

void ct_hooks_wait(ct_hooks *hooks) {
    const ct_thread *caller = hooks->platform->thread();
    if (caller && caller->depth > 0) return;
    ct_hooks_lock(hooks);
    uint64_t serial = hooks->serial;
    for (ct_chains_collect(hooks); has_retired_by(hooks, serial); ct_chains_collect(hooks)) {
        ct_hooks_unlock(hooks);
        hooks->platform->yield();
        ct_hooks_lock(hooks);
    }
    ct_hooks_unlock(hooks);
}
