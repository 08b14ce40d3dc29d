/* Calls take no lock: each notes the chain that it reads in its thread's record, and a replaced
 * chain is freed only when no record names it. */
#include "hooks/point.h"

#include "base/memory.h"

static ct_chain *chain_of(const ct_point_state *point) {
    size_t bytes = sizeof(ct_chain) + (size_t)point->handler_count * sizeof(ct_handler *);
    ct_chain *chain = ct_allocate(ct_hooks_allocator(point->hooks), 1, bytes);
    if (!chain) return NULL;
    ct_handler **entry = chain->befores;
    chain->replaces = chain->afters = entry;
    for (ct_handler *handler = point->handlers; handler; handler = handler->next) {
        handler->references++;
        *entry++ = handler;
        if (handler->phase < CT_PHASE_REPLACE) chain->replaces = entry;
        if (handler->phase < CT_PHASE_AFTER) chain->afters = entry;
    }
    chain->end = entry;
    return chain;
}

bool ct_chain_replace(ct_point_state *point) {
    ct_chain *chain = NULL, *old = (ct_chain *)point->head.chain;
    if (ct_point_is_live(point) && point->handler_count > 0) {
        chain = chain_of(point);
        if (!chain) return false;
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

void ct_chains_collect(ct_hooks *hooks) {
    if (!hooks->retired) return;
    const ct_thread *threads = hooks->platform->synchronize();
    ct_chain *unused = NULL;
    for (ct_chain **link = &hooks->retired; *link;) {
        ct_chain *chain = *link;
        if (is_in_use(chain, threads)) {
            link = &chain->next_retired;
            continue;
        }
        *link = chain->next_retired;
        chain->next_retired = unused;
        unused = chain;
    }
    /* Apart from the search, since a release callback may retire more chains. */
    while (unused) {
        ct_chain *chain = unused;
        unused = chain->next_retired;
        for (ct_handler **entry = chain->befores; entry != chain->end; entry++) {
            ct_handler_release(*entry);
        }
        ct_release(ct_hooks_allocator(hooks), chain);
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
