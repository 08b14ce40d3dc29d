#include "base/atomic.h"
#include "system.h"

#include "base/error.h"

#include <stdlib.h>

/* A frame's jobs follow each other faster than a sleeping thread wakes, so a thread yields this
 * many times, some tenths of a millisecond, before it sleeps. */
enum { YIELDS_BEFORE_SLEEP = 1000 };

typedef struct job {
    void (*task)(void *data, int index); /* NULL between jobs */
    void *data;
    int count;
} job;

typedef struct pool {
    ct_crew *crew;
    job posted;
    atomic_int next;
    atomic_uint serial; /* counts up, so that a worker joins each job once */
    atomic_int helping;
    bool closing;
} pool;

static void take_tasks(pool *p, job taken) {
    for (int i; (i = (int)atomic_fetch_add(&p->next, 1)) < taken.count;) taken.task(taken.data, i);
}

static void work(void *user) {
    pool *p = user;
    unsigned joined = 0;
    ct_crew_lock(p->crew);
    while (!p->closing) {
        if (!p->posted.task || joined == p->serial) {
            ct_crew_wait(p->crew, CT_CREW_POSTED);
            continue;
        }
        job taken = p->posted;
        joined = p->serial;
        atomic_fetch_add(&p->helping, 1);
        ct_crew_unlock(p->crew);
        take_tasks(p, taken);
        ct_crew_lock(p->crew);
        if (atomic_fetch_sub(&p->helping, 1) == 1) ct_crew_announce(p->crew, CT_CREW_DONE);
        ct_crew_unlock(p->crew);
        for (int i = 0; i < YIELDS_BEFORE_SLEEP && p->serial == joined; i++) ct_crew_yield();
        ct_crew_lock(p->crew);
    }
    ct_crew_unlock(p->crew);
}

/* The caller works too, and waits only for workers that woke in time to help. */
static void run(void *user, void (*task)(void *data, int index), void *data, int count) {
    pool *p = user;
    job posted = {task, data, count};
    ct_crew_lock(p->crew);
    p->posted = posted;
    p->next = 0;
    atomic_fetch_add(&p->serial, 1);
    ct_crew_unlock(p->crew);
    if (count > 1) ct_crew_announce(p->crew, CT_CREW_POSTED);
    take_tasks(p, posted);
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && p->helping > 0; i++) ct_crew_yield();

    ct_crew_lock(p->crew);
    p->posted.task = NULL;
    while (p->helping > 0) ct_crew_wait(p->crew, CT_CREW_DONE);
    ct_crew_unlock(p->crew);
}

ct_result ct_thread_pool_start(int count, ct_tasks *tasks, ct_error *error) {
    *tasks = (ct_tasks){0};
    if (count < 1 || count > CT_MAX_THREADS) {
        return ct_fail(error, CT_ERROR_INVALID, "a pool has 1 to %d threads, not %d",
                       CT_MAX_THREADS, count);
    }
    if (count == 1) return CT_OK;
    pool *p = calloc(1, sizeof *p);
    if (p) p->crew = ct_crew_create(work, p);
    if (!p || !p->crew) {
        free(p);
        return ct_fail_memory(error);
    }
    *tasks = (ct_tasks){.run = run, .user = p};
    for (int started = 1; started < count; started++) {
        if (ct_crew_add_thread(p->crew)) continue;
        ct_thread_pool_stop(tasks);
        return ct_fail(error, CT_ERROR_LIMIT, "cannot start %d threads: the system allows %d",
                       count, started);
    }
    return CT_OK;
}

void ct_thread_pool_stop(ct_tasks *tasks) {
    pool *p = tasks->user;
    if (!p) return;
    ct_crew_lock(p->crew);
    p->closing = true;
    ct_crew_unlock(p->crew);
    ct_crew_announce(p->crew, CT_CREW_POSTED);
    ct_crew_destroy(p->crew);
    free(p);
    *tasks = (ct_tasks){0};
}
