#define _GNU_SOURCE
#include "addons/guard.h"

#include "base/memory.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FAULT_STACK_BYTES = 256 * 1024, NEAR_STACK_BYTES = 64 * 1024 };

static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};
static struct sigaction previous[CT_COUNT_OF(SIGNALS)];
static bool installed[CT_COUNT_OF(SIGNALS)];
static int guards;

typedef struct registers {
    uintptr_t instruction, stack;
} registers;

#if defined(__linux__) && defined(__x86_64__)
static registers registers_of(const ucontext_t *context) {
    const greg_t *saved = context->uc_mcontext.gregs;
    return (registers){(uintptr_t)saved[REG_RIP], (uintptr_t)saved[REG_RSP]};
}

/* A signal handler starts with the default rounding and flushing, and this one never returns. */
static void restore_float_mode(const ucontext_t *context) {
    const struct _libc_fpstate *saved = context->uc_mcontext.fpregs;
    if (saved) __asm__ volatile("ldmxcsr %0; fldcw %1" : : "m"(saved->mxcsr), "m"(saved->cwd));
}
#else
static registers registers_of(const ucontext_t *context) {
#if defined(__linux__) && defined(__aarch64__)
    return (registers){context->uc_mcontext.pc, context->uc_mcontext.sp};
#else
    (void)context;
    return (registers){0, 0};
#endif
}

static void restore_float_mode(const ucontext_t *context) {
    (void)context;
}
#endif

static const char *describe(int number, const siginfo_t *info, registers at) {
    if (number == SIGFPE) return "arithmetic fault";
    if (number == SIGILL) return "illegal instruction";
    uintptr_t address = (uintptr_t)info->si_addr;
    uintptr_t distance = address > at.stack ? address - at.stack : at.stack - address;
    return at.stack && distance < NEAR_STACK_BYTES ? "stack overflow" : "access violation";
}

/* A fault of the processor's, which happens again if its instruction is returned to. */
static bool is_fault(int number, const siginfo_t *info) {
    return info->si_code > 0 && number != SIGABRT && number != SIGTRAP && number != SIGSYS;
}

static struct sigaction *host_action(int number) {
    int index = 0;
    while (SIGNALS[index] != number) index++;
    return &previous[index];
}

/* What to call a signal that is no fault, if it comes from this program and is going to end it;
 * otherwise NULL. A host may go on after any that it handles, but not after abort. */
static const char *describe_fatal(int number, const siginfo_t *info) {
    if (info->si_code <= 0 && info->si_pid != getpid()) return NULL;
    if (number == SIGABRT) return CT_FAULT_ABORT;
    if (host_action(number)->sa_handler != SIG_DFL) return NULL;
    if (number == SIGTRAP) return "breakpoint";
    return number == SIGSYS ? "forbidden system call" : "fatal signal";
}

static void restore_default(int number) {
    struct sigaction action = {.sa_handler = SIG_DFL};
    sigaction(number, &action, NULL);
}

/* Does what the system would have done had the guard never been installed. */
static void pass_on(int number, siginfo_t *info, void *context) {
    struct sigaction host = *host_action(number);
    if (host.sa_handler == SIG_IGN && info->si_code <= 0) return;
    if (host.sa_handler == SIG_DFL || host.sa_handler == SIG_IGN) {
        restore_default(number);
        if (!is_fault(number, info)) raise(number);
        return;
    }
    if ((unsigned)host.sa_flags & SA_RESETHAND) host_action(number)->sa_handler = SIG_DFL;
    if (!(host.sa_flags & SA_NODEFER)) sigaddset(&host.sa_mask, number);
    pthread_sigmask(SIG_BLOCK, &host.sa_mask, NULL);
    if (host.sa_flags & SA_SIGINFO) {
        host.sa_sigaction(number, info, context);
    } else {
        host.sa_handler(number);
    }
}

static void on_signal(int number, siginfo_t *info, void *context) {
    const ct_handler *handler = ct_fault_culprit();
    if (!handler || !is_fault(number, info)) {
        const char *fatal = handler ? describe_fatal(number, info) : NULL;
        if (fatal) ct_fault_report_end(handler, fatal);
        pass_on(number, info, context);
        return;
    }
    registers at = registers_of(context);
    const char *what = describe(number, info, at);
    if (handler->phase == CT_PHASE_AFTER) {
        restore_float_mode(context);
        CT_JUMP_BACK(ct_fault_landing(what, at.instruction)->jump);
    }
    restore_default(number);
    ct_fault_report_crash(handler, what, at.instruction);
    raise(number);
}

bool ct_guard_start(void) {
    /* Nothing is blocked while it runs, so jumping out of it needs no system call. */
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (int i = 0; i < CT_COUNT_OF(SIGNALS); i++) {
        if (!installed[i] && sigaction(SIGNALS[i], &action, &previous[i]) != 0) return false;
        installed[i] = true;
    }
    guards++;
    return true;
}

void ct_guard_stop(void) {
    if (--guards > 0) return;
    for (int i = 0; i < CT_COUNT_OF(SIGNALS); i++) {
        /* A handler installed since then stays. */
        struct sigaction current;
        sigaction(SIGNALS[i], NULL, &current);
        if (current.sa_sigaction == on_signal) sigaction(SIGNALS[i], &previous[i], NULL);
        installed[i] = false;
    }
}

void *ct_guard_add_stack(void) {
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE)) return NULL;
    void *memory =
        mmap(NULL, FAULT_STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return NULL;
    sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = FAULT_STACK_BYTES}, NULL);
    return memory;
}

void ct_guard_remove_stack(void *stack) {
    if (!stack) return;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == stack) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    }
    munmap(stack, FAULT_STACK_BYTES);
}

void ct_guard_landed(const char *what) {
    (void)what;
}

void ct_guard_abort(void) {
    abort();
}

static void write_all(int file, const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(file, text, left);
        if (written <= 0) return;
        text += written;
        left -= (size_t)written;
    }
}

void ct_guard_write_report(const char *path, const char *text) {
    int file = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : -1;
    if (file >= 0) {
        write_all(file, text);
        close(file);
    }
    write_all(STDERR_FILENO, text);
}
