#include "addons/thread.h"

#include "addons/guard.h"
#include "addons/system.h"

#include <stdlib.h>

/* Records outlive any one ct_hooks, so they come from malloc and not from its allocator. */
typedef struct record {
    ct_thread thread;
    void *fault_stack;
} record;

static ct_thread *threads;
static uint64_t last_id;

ct_thread *ct_thread_join(void) {
    ct_thread *thread = ct_system_thread();
    if (thread) return thread;
    record *made = calloc(1, sizeof *made);
    if (!made) return NULL;

    ct_system_lock();
    bool adopted = ct_system_adopt_thread(&made->thread);
    if (adopted) {
        made->thread.id = ++last_id;
        made->thread.must_fence = !ct_system_has_barrier();
        made->thread.next = threads;
        made->fault_stack = ct_guard_add_stack();
        threads = &made->thread;
    }
    ct_system_unlock();
    if (adopted) return &made->thread;
    free(made);
    return NULL;
}

void ct_thread_end(ct_thread *thread) {
    ct_system_lock();
    ct_thread **link = &threads;
    while (*link != thread) link = &(*link)->next;
    *link = thread->next;
    ct_system_unlock();
    ct_guard_remove_stack(((record *)thread)->fault_stack);
    free(thread);
}

static void count_lock(int change) {
    ct_thread *thread = ct_system_thread();
    if (thread && thread->depth > 0) thread->calls[thread->depth - 1].locks += change;
}

void ct_threads_lock(void) {
    ct_system_lock();
    count_lock(1);
}

void ct_threads_unlock(void) {
    count_lock(-1);
    ct_system_unlock();
}

const ct_thread *ct_threads_synchronize(void) {
    bool alone = !threads || (!threads->next && threads == ct_system_thread());
    if (!alone) ct_system_barrier();
    return threads;
}
