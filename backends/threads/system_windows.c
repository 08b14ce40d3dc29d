#include "system.h"

#include <process.h>
#include <stdlib.h>
#include <windows.h>

struct ct_crew {
    void (*work)(void *user);
    void *user;
    SRWLOCK lock; /* this and the conditions are ready when zeroed */
    CONDITION_VARIABLE conditions[CT_CREW_NEWS_COUNT];
    HANDLE threads[CT_MAX_THREADS];
    int count;
};

ct_crew *ct_crew_create(void (*work)(void *user), void *user) {
    ct_crew *crew = calloc(1, sizeof *crew);
    if (crew) *crew = (ct_crew){.work = work, .user = user};
    return crew;
}

static unsigned __stdcall enter(void *data) {
    const ct_crew *crew = data;
    crew->work(crew->user);
    return 0;
}

bool ct_crew_add_thread(ct_crew *crew) {
    HANDLE thread = (HANDLE)_beginthreadex(NULL, 0, enter, crew, 0, NULL);
    if (thread) crew->threads[crew->count++] = thread;
    return thread != NULL;
}

void ct_crew_destroy(ct_crew *crew) {
    for (int i = 0; i < crew->count; i++) {
        WaitForSingleObject(crew->threads[i], INFINITE);
        CloseHandle(crew->threads[i]);
    }
    free(crew);
}

void ct_crew_lock(ct_crew *crew) {
    AcquireSRWLockExclusive(&crew->lock);
}

void ct_crew_unlock(ct_crew *crew) {
    ReleaseSRWLockExclusive(&crew->lock);
}

void ct_crew_wait(ct_crew *crew, ct_crew_news news) {
    SleepConditionVariableSRW(&crew->conditions[news], &crew->lock, INFINITE, 0);
}

void ct_crew_announce(ct_crew *crew, ct_crew_news news) {
    WakeAllConditionVariable(&crew->conditions[news]);
}

void ct_crew_yield(void) {
    SwitchToThread();
}
