/* Holding this process's other threads still while code changes under them. */
#ifndef CT_MIXIN_THREADS_H
#define CT_MIXIN_THREADS_H

#include "mixin/address.h"

enum { CT_MAX_STOPPED_THREADS = 4096 };

/* A thread that is about to run the instruction at `from` goes on at `to`. */
typedef struct ct_move {
    ct_address from, to;
} ct_move;

/* On success the caller must call no library function, whose lock a stopped thread may hold,
 * until it has called ct_threads_resume. On failure every thread is running. */
ct_result ct_threads_stop(ct_error *error);
void ct_threads_resume(const ct_move *moves, int count);

/* The name of a function that runs while threads are stopped and overlaps `span`, or NULL. */
const char *ct_threads_depend_on(ct_span span);

static inline ct_address ct_moved(ct_address address, const ct_move *moves, int count) {
    for (int i = 0; i < count; i++) {
        if (moves[i].from == address) return moves[i].to;
    }
    return address;
}

#endif
