/* What the pool needs of the operating system: threads, and one lock with two conditions. */
#ifndef CT_THREADS_SYSTEM_H
#define CT_THREADS_SYSTEM_H

#include "cantrip/threads.h"

typedef struct ct_crew ct_crew;
typedef enum ct_crew_news { CT_CREW_POSTED, CT_CREW_DONE, CT_CREW_NEWS_COUNT } ct_crew_news;

/* Each thread that is added calls work(user). NULL if memory runs out. */
ct_crew *ct_crew_create(void (*work)(void *user), void *user);
/* False if the system refuses. There is room for CT_MAX_THREADS. */
bool ct_crew_add_thread(ct_crew *crew);
/* Waits for every thread to return. */
void ct_crew_destroy(ct_crew *crew);

void ct_crew_lock(ct_crew *crew);
void ct_crew_unlock(ct_crew *crew);
/* Call it with the lock held. It may wake for no reason. */
void ct_crew_wait(ct_crew *crew, ct_crew_news news);
void ct_crew_announce(ct_crew *crew, ct_crew_news news);
/* Lets any other thread that is ready have the processor. */
void ct_crew_yield(void);

#endif
