#define _POSIX_C_SOURCE 200809L

#include "cli/play/system.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct pool {
    pthread_mutex_t lock;
    pthread_cond_t posted, done;
    void (*task)(void *data, int index); /* NULL between jobs */
    void *data;
    int count;
    atomic_int next;
    unsigned job; /* counts up, so that a worker joins each job once */
    int helping;
    bool closing;
    int worker_count;
    pthread_t workers[];
} pool;

static void take_tasks(pool *p, void (*task)(void *, int), void *data, int count) {
    for (int i = p->next++; i < count; i = p->next++) task(data, i);
}

static void *work(void *user) {
    pool *p = user;
    unsigned joined = 0;
    pthread_mutex_lock(&p->lock);
    while (!p->closing) {
        if (!p->task || joined == p->job) {
            pthread_cond_wait(&p->posted, &p->lock);
            continue;
        }
        void (*task)(void *, int) = p->task;
        joined = p->job;
        p->helping++;
        pthread_mutex_unlock(&p->lock);
        take_tasks(p, task, p->data, p->count);
        pthread_mutex_lock(&p->lock);
        if (--p->helping == 0) pthread_cond_signal(&p->done);
    }
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

/* The caller works too, and waits only for workers that woke in time to help. */
static void run(void *user, void (*task)(void *data, int index), void *data, int count) {
    pool *p = user;
    pthread_mutex_lock(&p->lock);
    p->task = task;
    p->data = data;
    p->count = count;
    p->next = 0;
    p->job++;
    pthread_mutex_unlock(&p->lock);
    if (count > 1) pthread_cond_broadcast(&p->posted);
    take_tasks(p, task, data, count);

    pthread_mutex_lock(&p->lock);
    p->task = NULL;
    while (p->helping > 0) pthread_cond_wait(&p->done, &p->lock);
    pthread_mutex_unlock(&p->lock);
}

bool play_threads_start(int count, ct_tasks *tasks) {
    *tasks = (ct_tasks){0};
    if (count <= 1) return true;
    pool *p = calloc(1, sizeof *p + count * sizeof(pthread_t));
    if (!p) {
        cli_fail_with("out of memory");
        return false;
    }
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->posted, NULL);
    pthread_cond_init(&p->done, NULL);
    *tasks = (ct_tasks){run, p};
    for (; p->worker_count < count - 1; p->worker_count++) {
        int code = pthread_create(&p->workers[p->worker_count], NULL, work, p);
        if (!code) continue;
        cli_fail_with("cannot start %d threads: %s", count, strerror(code));
        play_threads_stop(tasks);
        return false;
    }
    return true;
}

void play_threads_stop(ct_tasks *tasks) {
    pool *p = tasks->user;
    if (!p) return;
    pthread_mutex_lock(&p->lock);
    p->closing = true;
    pthread_cond_broadcast(&p->posted);
    pthread_mutex_unlock(&p->lock);
    for (int i = 0; i < p->worker_count; i++) pthread_join(p->workers[i], NULL);
    pthread_cond_destroy(&p->posted);
    pthread_cond_destroy(&p->done);
    pthread_mutex_destroy(&p->lock);
    free(p);
    *tasks = (ct_tasks){0};
}
