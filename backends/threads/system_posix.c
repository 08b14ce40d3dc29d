#define _POSIX_C_SOURCE 200809L

#include "system.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

struct ct_crew {
    void (*work)(void *user);
    void *user;
    pthread_mutex_t lock;
    pthread_cond_t conditions[CT_CREW_NEWS_COUNT];
    pthread_t threads[CT_MAX_THREADS];
    int count;
};

ct_crew *ct_crew_create(void (*work)(void *user), void *user) {
    ct_crew *crew = calloc(1, sizeof *crew);
    if (!crew) return NULL;
    crew->work = work;
    crew->user = user;
    pthread_mutex_init(&crew->lock, NULL);
    for (int i = 0; i < CT_CREW_NEWS_COUNT; i++) pthread_cond_init(&crew->conditions[i], NULL);
    return crew;
}

static void *enter(void *data) {
    const ct_crew *crew = data;
    crew->work(crew->user);
    return NULL;
}

bool ct_crew_add_thread(ct_crew *crew) {
    if (pthread_create(&crew->threads[crew->count], NULL, enter, crew) != 0) return false;
    crew->count++;
    return true;
}

void ct_crew_destroy(ct_crew *crew) {
    for (int i = 0; i < crew->count; i++) pthread_join(crew->threads[i], NULL);
    for (int i = 0; i < CT_CREW_NEWS_COUNT; i++) pthread_cond_destroy(&crew->conditions[i]);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

void ct_crew_lock(ct_crew *crew) {
    pthread_mutex_lock(&crew->lock);
}

void ct_crew_unlock(ct_crew *crew) {
    pthread_mutex_unlock(&crew->lock);
}

void ct_crew_wait(ct_crew *crew, ct_crew_news news) {
    pthread_cond_wait(&crew->conditions[news], &crew->lock);
}

void ct_crew_announce(ct_crew *crew, ct_crew_news news) {
    pthread_cond_broadcast(&crew->conditions[news]);
}

void ct_crew_yield(void) {
    sched_yield();
}
