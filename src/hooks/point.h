/* Points, their handlers, and the chains that calls read. */
#ifndef CT_HOOKS_POINT_H
#define CT_HOOKS_POINT_H

#include "hooks/registry.h"

typedef enum ct_phase { CT_PHASE_BEFORE, CT_PHASE_REPLACE, CT_PHASE_AFTER } ct_phase;

typedef void (*ct_callback)(void);
typedef void (*ct_before_callback)(void *, void *);
typedef bool (*ct_replace_callback)(void *, void *);
typedef void (*ct_after_callback)(const void *, const ct_outcome *, void *);

/* How many handlers one owner has on one point. */
typedef struct ct_subscriber {
    const ct_owner *owner;
    int handler_count;
    struct ct_subscriber *next;
} ct_subscriber;

typedef struct ct_handler {
    /* What calls run: the subscriber's function, an observer of it, or nothing once detached. */
    CT_ATOMIC(ct_callback) callback;
    void *argument;
    CT_ATOMIC(struct ct_handler *) next; /* to run */
    uint64_t serial;
    ct_phase phase;
    ct_handler_def def;
    ct_owner *owner;
    struct ct_point_state *point;
    ct_subscriber *subscriber;
    uint64_t id; /* 0 once detached */
    CT_ATOMIC(uint64_t) calls, total_ns;
    struct ct_handler *earlier, *later; /* see order.c */
    struct ct_handler *next_detached;
} ct_handler;

/* A point's list of handlers as it was at one time: a call passes over those with a later serial.
 * When the list changes, a new chain takes its place. */
typedef struct ct_chain {
    ct_handler *first, *first_after;
    uint64_t serial;
    const struct ct_point_state *point;
    ct_handler *detached; /* that this chain, and perhaps older ones, can still reach */
    struct ct_chain *next_retired;
    uint64_t retired_at;
} ct_chain;

#define CT_EVERY_THREAD ((uint64_t)0)
#define CT_NO_THREAD UINT64_MAX

typedef struct ct_point_state {
    ct_point head;
    CT_ATOMIC(uint64_t) thread; /* the id of the one that may fire it */
    uint32_t result_offset;     /* 0 for none */
    ct_point_def def;
    ct_hooks *hooks;
    ct_owner *owner; /* NULL until it is defined */

    CT_ATOMIC(ct_handler *) handlers; /* in the order they run */
    ct_handler *first_after, *tree;
    ct_subscriber *subscribers;
    int handler_count;
    bool watcher_told; /* that it is wanted */
    const char *unavailable, *culprit;
    uint64_t logged_unavailable; /* a hash of the last such line */
    CT_ATOMIC(uint64_t) refused_calls;
    atomic_uint reported_refusals; /* a bit for each reason */

    CT_ATOMIC(struct ct_table *) table; /* of a hot point; older ones hang from it */
    atomic_bool has_table, stale;
    CT_ATOMIC(uint64_t) builder; /* the thread that is building a table, or 0 */
} ct_point_state;

static inline ct_point_state *ct_point_state_of(ct_point *point) {
    return (ct_point_state *)point;
}

static inline ct_point_state *ct_point_at(const ct_hooks *hooks, int number) {
    return *(ct_point_state **)ct_array_at(&hooks->points, number);
}

static inline bool ct_point_allows(const ct_point_state *point, const ct_thread *thread) {
    uint64_t allowed = atomic_load_explicit(&point->thread, memory_order_relaxed);
    return allowed == thread->id || allowed == CT_EVERY_THREAD;
}

/* The public head is plain C++ too, so its two changing fields cannot be declared atomic. */
static inline void ct_point_publish(void *field, const void *value) {
    atomic_store((CT_ATOMIC(const void *) *)field, value);
}

const char *ct_phase_name(ct_phase phase);
/* The subscriber's own function. */
ct_callback ct_handler_function(const ct_handler *handler);
/* A function that calls it, then times it and notes its answer; its argument is the handler. */
ct_callback ct_handler_observer(ct_phase phase);

/* The rest is for use under the lock. */

/* Finds it, or adds it undefined. NULL if the name is bad or memory runs out. */
ct_point_state *ct_point_named(ct_hooks *hooks, const char *name, ct_error *error);
bool ct_point_is_live(const ct_point_state *point);
void ct_point_undefine(ct_point_state *point);
/* Brings the chain, the table, the watcher and the conflicts into line with the point. False if
 * memory runs out, which leaves the old chain. */
bool ct_point_refresh(ct_point_state *point);

/* Detaches the handlers that do not fit a point that has just been defined. */
void ct_point_refuse_misfits(ct_point_state *point);
/* Takes it off its point's list and silences it in calls under way. Refresh the point next. */
void ct_handler_detach(ct_handler *handler);
/* The record of that owner's handlers, or NULL if it has never had one there. */
ct_subscriber *ct_point_subscriber(const ct_point_state *point, const ct_owner *owner);

bool ct_chain_replace(ct_point_state *point);
/* Keeps a detached handler for as long as a call may reach it. */
void ct_chains_keep(ct_handler *handler);
/* Frees the retired chains that no thread is using, and the handlers that only they could reach. */
void ct_chains_collect(ct_hooks *hooks);

#endif
