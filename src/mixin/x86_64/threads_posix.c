/* Each thread is parked in a signal handler. Audio and graphics libraries start threads with every
 * signal blocked, so this borrows the one that the C library lets no thread block and itself uses
 * to reach them all for setuid. System calls are made directly, as any libc function may be
 * wrapped by a handler that waits for a parked thread. */
#define _GNU_SOURCE
#include "mixin/x86_64/threads.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>

enum { STOP_SIGNAL = 33, HAS_RESTORER = 0x04000000, KERNEL_WORKER_FLAG = 0x10 };
enum { PATIENCE_MS = 5000, POLL_MS = 2, NS_PER_MS = 1000000 };

typedef struct kernel_action {
    void (*handler)(int, siginfo_t *, void *);
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
} kernel_action;

typedef struct directory_entry {
    uint64_t inode, offset;
    unsigned short size;
    unsigned char type;
    char name[];
} directory_entry;

/* `state` is an odd ticket while the thread is awaited, then the address of its saved registers;
 * 0 if it will never answer. */
static struct thread_slot {
    long id;
    _Atomic uint64_t state;
} slots[CT_MAX_STOPPED_THREADS];
static int slot_count;
static atomic_uint stop_number, arrivals; /* futexes */
static kernel_action displaced_action;

static long kernel(long number, long a, long b, long c, long d) {
    register long fourth __asm__("r10") = d;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(fourth)
                     : "rcx", "r11", "memory");
    return number;
}

/* Unwinders know a signal frame by exactly these instructions. */
void ct_return_from_signal(void);
__asm__(".pushsection .text\n"
        "nop\n"
        ".globl ct_return_from_signal\n"
        ".hidden ct_return_from_signal\n"
        "ct_return_from_signal: movq $15, %rax\n"
        "syscall\n"
        ".popsection\n");

static uint64_t ticket_for(int slot) {
    return (uint64_t)atomic_load(&stop_number) << 32 | (uint64_t)slot << 1 | 1;
}

static void park(int signal_number, siginfo_t *info, void *context) {
    if (info->si_code != SI_QUEUE) {
        if (displaced_action.flags & SA_SIGINFO) {
            displaced_action.handler(signal_number, info, context);
        }
        return;
    }
    uint64_t ticket = (uint64_t)info->si_value.sival_ptr;
    unsigned stop = (unsigned)(ticket >> 32);
    struct thread_slot *slot = &slots[((uint32_t)ticket >> 1) % CT_MAX_STOPPED_THREADS];
    /* The ticket is stale if the stop was given up before this thread answered. */
    if (!atomic_compare_exchange_strong(&slot->state, &ticket, (uint64_t)context)) return;
    atomic_fetch_add(&arrivals, 1);
    kernel(SYS_futex, (long)&arrivals, FUTEX_WAKE_PRIVATE, 1, 0);
    while (atomic_load(&stop_number) == stop) {
        kernel(SYS_futex, (long)&stop_number, FUTEX_WAIT_PRIVATE, stop, 0);
    }
}

static bool take_signal(void) {
    kernel_action current = {0};
    if (kernel(SYS_rt_sigaction, STOP_SIGNAL, 0, (long)&current, sizeof current.mask)) return false;
    if (current.handler == park) return true;
    displaced_action = current;
    kernel_action ours = {park, SA_SIGINFO | SA_RESTART | SA_ONSTACK | HAS_RESTORER,
                          ct_return_from_signal, UINT64_MAX};
    return kernel(SYS_rt_sigaction, STOP_SIGNAL, (long)&ours, 0, sizeof ours.mask) == 0;
}

static long number_at(const char *text) {
    long number = 0;
    for (; *text >= '0' && *text <= '9'; text++) number = number * 10 + (*text - '0');
    return number;
}

/* 0 or a negated errno. */
static long ask_to_park(long id) {
    static siginfo_t info = {.si_signo = STOP_SIGNAL, .si_code = SI_QUEUE};
    for (int i = 0; i < slot_count; i++) {
        if (slots[i].id == id) return 0;
    }
    if (slot_count == CT_MAX_STOPPED_THREADS) return -E2BIG;
    uint64_t ticket = ticket_for(slot_count);
    struct thread_slot *slot = &slots[slot_count++];
    slot->id = id;
    atomic_store(&slot->state, ticket);
    info.si_value.sival_ptr = ct_memory_at(ticket);
    long process = kernel(SYS_getpid, 0, 0, 0, 0);
    long result = kernel(SYS_rt_tgsigqueueinfo, process, id, STOP_SIGNAL, (long)&info);
    if (result < 0) atomic_store(&slot->state, 0);
    return result == -ESRCH ? 0 : result;
}

static long ask_new_threads(long tasks) {
    static _Alignas(directory_entry) char buffer[4096];
    long self = kernel(SYS_gettid, 0, 0, 0, 0), size = 0;
    kernel(SYS_lseek, tasks, 0, SEEK_SET, 0);
    while ((size = kernel(SYS_getdents64, tasks, (long)buffer, sizeof buffer, 0)) > 0) {
        for (long at = 0; at < size;) {
            const directory_entry *entry = (const void *)(buffer + at);
            long id = number_at(entry->name);
            long result = id && id != self ? ask_to_park(id) : 0;
            if (result < 0) return result;
            at += entry->size;
        }
    }
    return size;
}

/* True of a thread that has ended, and of the kernel's own workers. */
static bool runs_no_more_code(long tasks, long id) {
    static char path[] = "0000000000/stat", text[512];
    char *name = path + sizeof "0000000000" - 1;
    for (; id > 0; id /= 10) *--name = (char)('0' + id % 10);
    long file = kernel(SYS_openat, tasks, (long)name, O_RDONLY | O_CLOEXEC, 0);
    if (file < 0) return file == -ENOENT || file == -ESRCH;
    long size = kernel(SYS_read, file, (long)text, sizeof text - 1, 0);
    kernel(SYS_close, file, 0, 0, 0);
    if (size <= 0) return true;

    /* "id (name) state parent group session terminal foreground flags ..." */
    long at = size - 1;
    while (at > 0 && text[at] != ')') at--;
    if (text[at + 2] == 'Z' || text[at + 2] == 'X') return true;
    for (int spaces = 0; at < size && spaces < 7; at++) spaces += text[at] == ' ';
    return number_at(text + at) & KERNEL_WORKER_FLAG;
}

static bool await_thread(long tasks, struct thread_slot *slot) {
    static const struct timespec poll = {.tv_nsec = (long)POLL_MS * NS_PER_MS};
    for (int waited_ms = 0; waited_ms < PATIENCE_MS;) {
        unsigned seen = atomic_load(&arrivals);
        if (!(atomic_load(&slot->state) & 1)) return true;
        if (kernel(SYS_futex, (long)&arrivals, FUTEX_WAIT_PRIVATE, seen, (long)&poll) !=
            -ETIMEDOUT) {
            continue;
        }
        waited_ms += POLL_MS;
        if (runs_no_more_code(tasks, slot->id)) atomic_store(&slot->state, 0);
    }
    return false;
}

/* 0, a negated errno, or the id of a thread that did not answer. */
static long park_all(long tasks) {
    /* Until it is parked a thread may start another, so look again until none is new. */
    for (int parked = 0;;) {
        long result = ask_new_threads(tasks);
        if (result < 0 || parked == slot_count) return result;
        for (; parked < slot_count; parked++) {
            if (!await_thread(tasks, &slots[parked])) return slots[parked].id;
        }
    }
}

ct_result ct_threads_stop(ct_error *error) {
    if (!take_signal()) return ct_fail(error, CT_ERROR_IO, "cannot set a signal handler");
    long tasks = kernel(SYS_open, (long)"/proc/self/task", O_RDONLY | O_CLOEXEC, 0, 0);
    if (tasks < 0) return ct_fail(error, CT_ERROR_IO, "cannot list threads in /proc/self/task");
    long result = park_all(tasks);
    kernel(SYS_close, tasks, 0, 0, 0);
    if (result == 0) return CT_OK;

    ct_threads_resume(NULL, 0);
    if (result > 0) {
        return ct_fail(error, CT_ERROR_IO, "thread %ld did not pause within %d ms", result,
                       PATIENCE_MS);
    }
    if (result == -E2BIG) {
        return ct_fail(error, CT_ERROR_LIMIT, "more than %d threads", CT_MAX_STOPPED_THREADS);
    }
    return ct_fail(error, CT_ERROR_IO, "cannot pause the other threads (error %ld)", -result);
}

void ct_threads_resume(const ct_move *moves, int count) {
    bool all_answered = true;
    for (int i = 0; i < slot_count; i++) {
        uint64_t state = atomic_exchange(&slots[i].state, 0);
        if (state & 1) all_answered = false;
        if (state == 0 || (state & 1)) continue;
        greg_t *next = &((ucontext_t *)ct_memory_at(state))->uc_mcontext.gregs[REG_RIP];
        *next = (greg_t)ct_moved((ct_address)*next, moves, count);
    }
    slot_count = 0;
    /* The handler stays only while a signal of ours may yet arrive. */
    if (all_answered)
        kernel(SYS_rt_sigaction, STOP_SIGNAL, (long)&displaced_action, 0, sizeof(uint64_t));
    atomic_fetch_add(&stop_number, 1);
    kernel(SYS_futex, (long)&stop_number, FUTEX_WAKE_PRIVATE, INT_MAX, 0);
}

const char *ct_threads_depend_on(ct_span span) {
    (void)span;
    return NULL;
}
