/* The records of the threads that use hook points, and the lock around them. */
#ifndef CT_ADDONS_THREAD_H
#define CT_ADDONS_THREAD_H

#include "hooks/platform.h"

/* The calling thread's record, made on first use; NULL if memory runs out. */
ct_thread *ct_thread_join(void);
/* On the thread itself, as it ends. */
void ct_thread_end(ct_thread *thread);

/* These three are the ct_platform functions of the same names. */
void ct_threads_lock(void);
void ct_threads_unlock(void);
const ct_thread *ct_threads_synchronize(void);

#endif
