/* What hook points need of the system. src/addons supplies it, so this layer needs only libc. */
#ifndef CT_HOOKS_PLATFORM_H
#define CT_HOOKS_PLATFORM_H

#include "cantrip/addon.h"

#include "base/atomic.h"

enum { CT_MAX_NESTED_CALLS = 32 };

/* One firing in progress. Only `chain` is read by other threads: it keeps them from freeing it. */
typedef struct ct_firing {
    CT_ATOMIC(const struct ct_chain *) chain;
    struct ct_handler *volatile running;
    void *volatile landing; /* where the guard resumes after a fault in an after handler */
    int locks;              /* taken inside this call, and so owed if its handler faults */
} ct_firing;

/* A thread that has used hook points. */
typedef struct ct_thread {
    uint64_t id; /* above 0, and never given to another thread */
    volatile int depth;
    bool must_fence; /* the system has no process-wide barrier */
    struct ct_trace *trace;
    struct ct_thread *next;
    ct_firing calls[CT_MAX_NESTED_CALLS];
} ct_thread;

typedef struct ct_platform {
    void (*lock)(void);
    void (*unlock)(void);
    ct_thread *(*thread)(void); /* the caller; NULL if memory runs out */
    /* Under the lock: makes every thread's stores so far visible, and returns the first thread. */
    const ct_thread *(*synchronize)(void);
    void (*yield)(void);
    uint64_t (*now_ns)(void);
    void (*conflicts_changed)(ct_hooks *hooks);
    ct_point entries;    /* the run functions that every point starts with */
    const ct_host *host; /* the table that every owner starts with */
} ct_platform;

#endif
