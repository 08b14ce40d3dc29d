#include "addons/guard.h"
#include "addons/system.h"
#include "addons/thread.h"

enum { MAX_PLACE = 256 };

ct_handler *ct_fault_culprit(void) {
    ct_handler *handler = ct_thread_handler(ct_system_thread());
    return handler && handler->point->hooks->def.guard ? handler : NULL;
}

ct_landing *ct_fault_landing(const char *what, uintptr_t address) {
    const ct_thread *thread = ct_system_thread();
    ct_landing *landing = thread->calls[thread->depth - 1].landing;
    landing->what = what;
    landing->address = address;
    return landing;
}

static void flatten(char *line) {
    for (; *line; line++) {
        if ((unsigned char)*line < ' ') *line = ' ';
    }
}

void ct_fault_report_crash(const ct_handler *handler, const char *what, uintptr_t address) {
    /* Static, since the stack may be all but spent. The first thread to crash tells its story. */
    static atomic_flag crashing = ATOMIC_FLAG_INIT;
    static atomic_bool told;
    static char place[MAX_PLACE], line[1024], text[2048], path[CT_MAX_ADDON_PATH + 16];
    if (atomic_flag_test_and_set(&crashing)) {
        while (!told) ct_system_yield();
        return;
    }

    const ct_addon_info *addon = &handler->owner->info;
    const char *folder = handler->point->hooks->def.report_folder;
    ct_library_locate(address, place, sizeof place);
    snprintf(line, sizeof line, "%s crashed in its %s handler of %s (%.300s at %s)", addon->id,
             ct_phase_name(handler->phase), handler->point->def.type.name, what, place);
    flatten(line);
    snprintf(
        text, sizeof text,
        "%s\nversion: %.64s\nfolder: %.800s\n"
        "The call may be half done, so the program cannot go on. Remove or update the addon.\n",
        line, addon->version ? addon->version : "none",
        addon->folder ? addon->folder : "none; it is a part of the host");
    if (folder) snprintf(path, sizeof path, "%s/crash.txt", folder);
    ct_guard_write_report(folder ? path : NULL, text);
    told = true;
}

void ct_fault_report_end(const ct_handler *handler, const char *what) {
    ct_fault_report_crash(handler, what, (uintptr_t)ct_handler_function(handler));
}

static void isolate(ct_handler *handler, const char *what, uintptr_t address) {
    char place[MAX_PLACE];
    ct_library_locate(address, place, sizeof place);
    ct_handler_isolate(handler, what, place);
}

void ct_fault_recover(ct_firing *call, const ct_landing *landing) {
    ct_guard_landed(landing->what);
    while (call->locks > 0) ct_threads_unlock();
    /* From here a fault is the host's own, in its logger or its allocator. */
    ct_handler *running = call->running;
    call->running = NULL;
    isolate(running, landing->what, landing->address);
    call->running = running;
}

void ct_fault_raise(const char *what) {
    ct_handler *handler = ct_thread_handler(ct_system_thread());
    if (!handler) return;
    uintptr_t address = (uintptr_t)ct_handler_function(handler);
    if (handler->phase == CT_PHASE_AFTER) {
        isolate(handler, what, address);
        return;
    }
    ct_fault_report_crash(handler, what, address);
    ct_guard_abort();
}
