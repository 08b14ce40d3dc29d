/* Threads are listed and suspended through ntdll, which takes no heap lock to do it. */
#include "mixin/x86_64/threads.h"

#include "base/error.h"
#include "mixin/x86_64/modules.h"

#include <windows.h>

enum { NEXT, QUERY, SUSPEND, RESUME, GET_CONTEXT, SET_CONTEXT, CALL_COUNT };
enum { SYSTEM_STUB_SIZE = 32, MAX_HANDLES = 4 * CT_MAX_STOPPED_THREADS };

static const char *const CALL_NAMES[CALL_COUNT] = {
    "NtGetNextThread", "NtQueryInformationThread", "NtSuspendThread",
    "NtResumeThread",  "NtGetContextThread",       "NtSetContextThread",
};

typedef LONG(NTAPI *next_call)(HANDLE, HANDLE, ACCESS_MASK, ULONG, ULONG, HANDLE *);
typedef LONG(NTAPI *query_call)(HANDLE, int, void *, ULONG, ULONG *);
typedef LONG(NTAPI *thread_call)(HANDLE, void *);

typedef struct basic_information {
    LONG exit_status;
    void *environment;
    ct_address process_id, thread_id, affinity;
    LONG priority, base_priority;
} basic_information;

static ct_address calls[CALL_COUNT];
static struct stopped_thread {
    HANDLE handle;
    ct_address id, next_instruction;
} stopped[CT_MAX_STOPPED_THREADS];
static int stopped_count;
/* Closed only after the threads run again, since CloseHandle may be wrapped. */
static HANDLE handles[MAX_HANDLES];
static int handle_count;
static CONTEXT context = {.ContextFlags = CONTEXT_CONTROL};

static bool find_calls(void) {
    for (int i = 0; i < CALL_COUNT; i++) {
        if (!calls[i]) calls[i] = ct_module_symbol("ntdll.dll", CALL_NAMES[i]);
        if (!calls[i]) return false;
    }
    return true;
}

static bool call(int which, HANDLE thread, void *argument) {
    return ((thread_call)calls[which])(thread, argument) >= 0;
}

static bool describe(HANDLE thread, basic_information *info) {
    return ((query_call)calls[QUERY])(thread, 0, info, sizeof *info, NULL) >= 0;
}

/* False only at the limit. A thread that cannot be suspended is ending. */
static bool suspend_if_new(HANDLE thread, ct_address self) {
    basic_information info;
    if (!describe(thread, &info)) return true;
    if (info.thread_id == self || info.exit_status != (LONG)STILL_ACTIVE) return true;
    for (int i = 0; i < stopped_count; i++) {
        if (stopped[i].id == info.thread_id) return true;
    }
    if (stopped_count == CT_MAX_STOPPED_THREADS) return false;
    if (!call(SUSPEND, thread, NULL)) return true;
    /* Suspension is only asked for; reading the registers waits for it. Wine would wait for ever on
     * a thread that has not started, if its creator is suspended. */
    bool has_started = info.environment || (describe(thread, &info) && info.environment);
    ct_address next = has_started && call(GET_CONTEXT, thread, &context) ? context.Rip : 0;
    stopped[stopped_count++] = (struct stopped_thread){thread, info.thread_id, next};
    return true;
}

static bool suspend_new_threads(HANDLE process, ct_address self) {
    ACCESS_MASK access =
        THREAD_QUERY_INFORMATION | THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_SET_CONTEXT;
    for (HANDLE thread = NULL; handle_count < MAX_HANDLES;) {
        if (((next_call)calls[NEXT])(process, thread, access, 0, 0, &thread) < 0) return true;
        handles[handle_count++] = thread;
        if (!suspend_if_new(thread, self)) break;
    }
    return false;
}

ct_result ct_threads_stop(ct_error *error) {
    if (!find_calls()) return ct_fail(error, CT_ERROR_UNSUPPORTED, "cannot list threads");
    HANDLE process = GetCurrentProcess();
    ct_address self = GetCurrentThreadId();
    /* Until it is suspended a thread may start another, so look again until none is new. */
    for (int known = -1; known != stopped_count;) {
        known = stopped_count;
        if (suspend_new_threads(process, self)) continue;
        ct_threads_resume(NULL, 0);
        return ct_fail(error, CT_ERROR_LIMIT, "more than %d threads", CT_MAX_STOPPED_THREADS);
    }
    return CT_OK;
}

void ct_threads_resume(const ct_move *moves, int count) {
    for (int i = 0; i < stopped_count; i++) {
        const struct stopped_thread *thread = &stopped[i];
        ct_address next = ct_moved(thread->next_instruction, moves, count);
        if (next != thread->next_instruction && call(GET_CONTEXT, thread->handle, &context)) {
            context.Rip = next;
            call(SET_CONTEXT, thread->handle, &context);
        }
        call(RESUME, thread->handle, NULL);
    }
    stopped_count = 0;
    while (handle_count > 0) CloseHandle(handles[--handle_count]);
}

const char *ct_threads_depend_on(ct_span span) {
    if (!find_calls()) return NULL;
    for (int i = 0; i < CALL_COUNT; i++) {
        ct_span stub = {calls[i], calls[i] + SYSTEM_STUB_SIZE};
        if (ct_spans_overlap(span, stub)) return CALL_NAMES[i];
    }
    return NULL;
}
