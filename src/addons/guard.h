/* The guard: what happens when a handler faults. */
#ifndef CT_ADDONS_GUARD_H
#define CT_ADDONS_GUARD_H

#include "hooks/dispatch.h"

/* Set before every run of after handlers, so it must be cheap. The compiler's own pair keeps three
 * words; elsewhere the C library's is used, without the signal mask. */
#if defined(__x86_64__)
typedef void *ct_jump[5];
#define CT_JUMP_SET(jump) __builtin_setjmp(jump)
#define CT_JUMP_BACK(jump) __builtin_longjmp(jump, 1)
#else
#include <setjmp.h>
typedef jmp_buf ct_jump;
#define CT_JUMP_SET(jump) _setjmp(jump)
#define CT_JUMP_BACK(jump) _longjmp(jump, 1)
#endif

#define CT_FAULT_ABORT "abort, as from a failed assert or std::terminate"

typedef struct ct_landing {
    ct_jump jump;
    const char *volatile what;
    volatile uintptr_t address;
} ct_landing;

/* Under the lock. Each start is matched by a stop; the fault handlers stay until the last. */
bool ct_guard_start(void);
void ct_guard_stop(void);

/* Gives the calling thread room to handle a stack overflow. */
void *ct_guard_add_stack(void);
void ct_guard_remove_stack(void *stack);
/* Called once the thread has landed after a fault of that kind. */
void ct_guard_landed(const char *what);
/* Ends the program as an uncaught exception would. */
_Noreturn void ct_guard_abort(void);

/* The rest is the same on every system, and is called by its fault handler. */

/* The guarded handler that this thread is inside, or NULL: then the fault is not ours. */
ct_handler *ct_fault_culprit(void);
/* For an after handler: where to resume, with the fault noted in it. */
ct_landing *ct_fault_landing(const char *what, uintptr_t address);
/* For any other: writes the crash report to stderr and to crash.txt. Only the first call does. */
void ct_fault_report_crash(const ct_handler *handler, const char *what, uintptr_t address);
/* The same for a handler of any phase that ends the program on purpose. That happens inside the C
 * library, which may hold its locks, so the handler's own function is given as the place. */
void ct_fault_report_end(const ct_handler *handler, const char *what);
/* Writes to stderr and, unless `path` is NULL, to that file, with no lock and no allocation. */
void ct_guard_write_report(const char *path, const char *text);

/* After landing: frees what the handler held, detaches it and reports it. */
void ct_fault_recover(ct_firing *call, const ct_landing *landing);
/* A fault that the handler's own code caught, such as a C++ exception. */
void ct_fault_raise(const char *what);

#endif
