/* Making a ct_hooks: the system's parts, and the table through which addons call. */
#include "addons/conflict_file.h"
#include "addons/fire.h"
#include "addons/guard.h"
#include "addons/loader.h"
#include "addons/system.h"
#include "addons/thread.h"

#include <string.h>

static ct_hooks *hooks_of(const ct_host *host) {
    return ct_owner_of(host)->hooks;
}

CT_PRINTF(2, 3) static void host_log(const ct_host *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ct_hooks_log_v(hooks_of(host), host->id, format, arguments);
    va_end(arguments);
}

static ct_point *host_define(const ct_host *host, const ct_point_def *def, ct_error *error) {
    return ct_owner_define(ct_owner_of(host), def, error);
}

static ct_point *host_find_point(const ct_host *host, const char *name) {
    return ct_point_find(hooks_of(host), name);
}

static bool host_live(const ct_host *host, const char *name) {
    return ct_point_live(hooks_of(host), name);
}

static ct_subscription host_subscribe(const ct_host *host, const ct_handler_def *def,
                                      ct_error *error) {
    return ct_owner_subscribe(ct_owner_of(host), def, error);
}

static void host_unsubscribe(const ct_host *host, ct_subscription subscription) {
    ct_unsubscribe(hooks_of(host), subscription);
}

static ct_result host_claim_thread(const ct_host *host, const char *name, ct_error *error) {
    return ct_hooks_claim_thread(hooks_of(host), name, error);
}

static ct_result host_moment(const ct_host *host, const char *moment, ct_error *error) {
    return ct_hooks_moment(hooks_of(host), moment, error);
}

static ct_result host_offer(const ct_host *host, const ct_offer *offer, ct_error *error) {
    return ct_owner_offer(ct_owner_of(host), offer, error);
}

static const void *host_find_offer(const ct_host *host, const char *name, uint32_t version,
                                   int index) {
    return ct_hooks_find_offer(hooks_of(host), name, version, index);
}

static void host_fault(const ct_host *host, const char *what) {
    (void)host;
    ct_fault_raise(what ? what : "fault");
}

static const ct_host HOST = {
    .size = sizeof(ct_host),
    .abi = CT_ADDON_ABI,
    .log = host_log,
    .define = host_define,
    .find_point = host_find_point,
    .live = host_live,
    .subscribe = host_subscribe,
    .unsubscribe = host_unsubscribe,
    .claim_thread = host_claim_thread,
    .moment = host_moment,
    .offer = host_offer,
    .find_offer = host_find_offer,
    .fault = host_fault,
};

static void conflicts_changed(ct_hooks *hooks) {
    ct_error error;
    if (hooks->closing || ct_conflict_file_write(hooks, &error) == CT_OK) return;
    ct_hooks_log(hooks, "hooks", "%s", error.message);
}

static const ct_platform PLATFORM = {
    .lock = ct_threads_lock,
    .unlock = ct_threads_unlock,
    .thread = ct_thread_join,
    .synchronize = ct_threads_synchronize,
    .yield = ct_system_yield,
    .now_ns = ct_system_now_ns,
    .conflicts_changed = conflicts_changed,
    .entries = {.run = ct_run, .run_before = ct_run_before, .run_after = ct_run_after},
    .host = &HOST,
};

static void write_to_stderr(void *user, const char *line) {
    (void)user;
    fprintf(stderr, "%s\n", line);
}

static ct_result set_up(ct_hooks *hooks, const ct_hooks_def *def, ct_error *error) {
    const char *folder = def->report_folder;
    if (!ct_thread_join() || !ct_hooks_host(hooks, NULL)) return ct_fail_memory(error);
    if (folder) {
        hooks->def.report_folder = ct_arena_text(&hooks->arena, folder, strlen(folder));
        if (!hooks->def.report_folder) return ct_fail_memory(error);
        ct_result result = ct_conflict_file_start(hooks, error);
        if (result != CT_OK) return result;
    }
    hooks->def.guard = def->guard && ct_guard_start();
    if (hooks->def.guard == def->guard) return CT_OK;
    return ct_fail(error, CT_ERROR_UNSUPPORTED, "the system refused the guard's fault handlers");
}

ct_hooks *ct_hooks_create(const ct_hooks_def *def, ct_error *error) {
    ct_hooks_def wanted = def ? *def : (ct_hooks_def){0};
    if (!wanted.logger.write) wanted.logger.write = write_to_stderr;
    ct_hooks *hooks = ct_registry_create(&PLATFORM, &wanted);
    if (!hooks) {
        ct_fail_memory(error);
        return NULL;
    }
    ct_hooks_lock(hooks);
    ct_result result = set_up(hooks, &wanted, error);
    ct_hooks_unlock(hooks);
    if (result == CT_OK) return hooks;
    ct_registry_free(hooks);
    return NULL;
}

void ct_hooks_destroy(ct_hooks *hooks) {
    if (!hooks) return;
    hooks->closing = true;
    ct_loader_unload_all(hooks);
    ct_registry_close(hooks);
    ct_loader_free(hooks);
    ct_hooks_lock(hooks);
    if (hooks->def.guard) ct_guard_stop();
    ct_hooks_unlock(hooks);
    ct_registry_free(hooks);
}
