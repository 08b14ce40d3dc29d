/* A small thread pool, in libcantrip-threads, for programs without a job system of their own.
 *
 *     ct_tasks tasks;
 *     ct_thread_pool_start(4, &tasks, NULL);
 *     ct_world *world = ct_world_create(&(ct_world_def){.tasks = tasks}, NULL);
 *
 * Several worlds may share a pool if they do not step at the same time.
 */
#ifndef CANTRIP_THREADS_H
#define CANTRIP_THREADS_H

#include "cantrip/world.h"

CT_BEGIN_DECLS

enum { CT_MAX_THREADS = 256 };

/* The thread that steps the world is one of the `count`, so 1 starts none. Idle threads sleep.
 * On failure `tasks` is zeroed, which a world takes as one thread. */
CT_API ct_result ct_thread_pool_start(int count, ct_tasks *tasks, ct_error *error);
/* Ends the threads and zeroes `tasks`, which may be zero already. No world may step with them
 * afterwards. */
CT_API void ct_thread_pool_stop(ct_tasks *tasks);

CT_END_DECLS

#endif
