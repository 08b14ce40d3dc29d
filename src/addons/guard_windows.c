#include "addons/guard.h"

#include "addons/system.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { FAULT_STACK_BYTES = 32 * 1024, BELOW_LANDING_BYTES = 1024 };

static const char STACK_OVERFLOW[] = "stack overflow";
static void *registration;
static void (*host_on_abort)(int);
static int guards;

static const char *describe(DWORD code) {
    switch (code) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR:
    case EXCEPTION_DATATYPE_MISALIGNMENT:
        return "access violation";
    case EXCEPTION_STACK_OVERFLOW:
        return STACK_OVERFLOW;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
    case EXCEPTION_FLT_DIVIDE_BY_ZERO:
    case EXCEPTION_FLT_INVALID_OPERATION:
    case EXCEPTION_FLT_OVERFLOW:
    case EXCEPTION_FLT_UNDERFLOW:
    case STATUS_FLOAT_MULTIPLE_FAULTS:
    case STATUS_FLOAT_MULTIPLE_TRAPS:
        return "arithmetic fault";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION:
        return "illegal instruction";
    default:
        return NULL;
    }
}

/* Exceptions after which not even an after handler can be left behind. */
static const char *describe_fatal(DWORD code) {
    if (code == EXCEPTION_BREAKPOINT) return "breakpoint";
    if (code == STATUS_ASSERTION_FAILURE) return CT_FAULT_ABORT;
    return code == STATUS_HEAP_CORRUPTION ? "heap corruption" : NULL;
}

/* abort raises no exception, only the C runtime's signal, which goes back to its default first. */
static void on_abort(int number) {
    /* NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c): abort raises it on its own thread */
    const ct_handler *handler = ct_fault_culprit();
    if (handler) ct_fault_report_end(handler, CT_FAULT_ABORT);
    /* NOLINTEND(bugprone-signal-handler,cert-sig30-c) */
    if (host_on_abort == SIG_DFL && handler) ct_guard_abort();
    signal(number, host_on_abort);
    raise(number);
}

static void land(ct_landing *landing) {
    CT_JUMP_BACK(landing->jump);
}

static void crash_from_overflow(uintptr_t address) {
    ct_fault_report_crash(ct_fault_culprit(), STACK_OVERFLOW, address);
    TerminateProcess(GetCurrentProcess(), EXCEPTION_STACK_OVERFLOW);
}

/* The system must see its exception handler return, so the thread resumes as if it had called. */
static LONG resume_in(CONTEXT *context, uintptr_t function, uintptr_t argument, uintptr_t stack) {
    context->Rip = function;
    context->Rcx = argument;
    context->Rsp = (stack & ~(uintptr_t)15) - sizeof(void *);
    return EXCEPTION_CONTINUE_EXECUTION;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    const char *what = describe(code);
    const char *fatal = describe_fatal(code);
    const ct_handler *handler = what || fatal ? ct_fault_culprit() : NULL;
    if (handler && fatal) ct_fault_report_end(handler, fatal);
    if (!handler || !what) return EXCEPTION_CONTINUE_SEARCH;

    CONTEXT *context = exception->ContextRecord;
    if (handler->phase == CT_PHASE_AFTER) {
        uintptr_t landing = (uintptr_t)ct_fault_landing(what, context->Rip);
        return resume_in(context, (uintptr_t)land, landing, landing - BELOW_LANDING_BYTES);
    }
    if (what == STACK_OVERFLOW) { /* the report needs room, and no frame will be returned to */
        uintptr_t stack = context->Rsp + FAULT_STACK_BYTES;
        return resume_in(context, (uintptr_t)crash_from_overflow, context->Rip, stack);
    }
    ct_fault_report_crash(handler, what, context->Rip);
    TerminateProcess(GetCurrentProcess(), code);
    return EXCEPTION_CONTINUE_SEARCH;
}

bool ct_guard_start(void) {
    if (!registration) registration = AddVectoredExceptionHandler(TRUE, on_exception);
    if (registration && guards++ == 0) host_on_abort = signal(SIGABRT, on_abort);
    return registration != NULL;
}

void ct_guard_stop(void) {
    if (--guards > 0) return;
    RemoveVectoredExceptionHandler(registration);
    registration = NULL;
    /* A handler installed since then stays. */
    void (*current)(int) = signal(SIGABRT, host_on_abort);
    if (current != on_abort) signal(SIGABRT, current);
}

void *ct_guard_add_stack(void) {
    ULONG bytes = FAULT_STACK_BYTES;
    SetThreadStackGuarantee(&bytes);
    return NULL;
}

void ct_guard_remove_stack(void *stack) {
    (void)stack;
}

/* An overflow uses up the stack's guard page; without a new one the next would be fatal. */
void ct_guard_landed(const char *what) {
    if (what == STACK_OVERFLOW) _resetstkoflw();
}

/* abort may open a dialog and wait for a click. */
void ct_guard_abort(void) {
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): see on_abort */
    TerminateProcess(GetCurrentProcess(), STATUS_FATAL_APP_EXIT);
    _Exit(EXIT_FAILURE);
}

void ct_guard_write_report(const char *path, const char *text) {
    static wchar_t wide[CT_MAX_ADDON_PATH + 16];
    DWORD written, length = (DWORD)strlen(text);
    if (path && MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, ARRAYSIZE(wide))) {
        HANDLE file = CreateFileW(wide, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
        WriteFile(file, text, length, &written, NULL);
        CloseHandle(file);
    }
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, length, &written, NULL);
}
