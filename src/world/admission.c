#include "world/admission.h"

#include "base/error.h"
#include "base/hash.h"
#include "hooks/owner.h"
#include "world/recorder.h"

static ct_result refuse(ct_world *world, const char *name, ct_call_rule rule, ct_error *error) {
    const char *why = rule == CT_RULE_REFUSE ? "no handler may call it"
                                             : "a handler of an anchor, an effect or a sound may "
                                               "not cast, start an effect or change the world";
    uint64_t key = ct_hash_text(0, name) | 1;
    if (ct_map_get(&world->refused, key) < 0 && ct_map_set(&world->refused, key, 0))
        ct_hooks_log(world->stage.def.hooks, "world", "%s refused: %s", name, why);
    return ct_fail(error, CT_ERROR_INVALID, "%s refused: %s", name, why);
}

static ct_result defer(ct_world *world, ct_call *call, ct_error *error) {
    ct_call_stream stream = {.archive = {.saved = &world->deferred, .error = error},
                             .catalog = &world->stage.catalog};
    int end = world->deferred.count;
    ct_call_transfer(&stream, call);
    if (stream.archive.result != CT_OK) world->deferred.count = end;
    return stream.archive.result;
}

/* A recording leaves out the calls of handlers, which will make them again. A call that could be
 * deferred but has nothing to store lacks an argument, and its function only says so. */
bool ct_world_admit(const ct_world *world, const char *name, ct_call_rule rule, ct_call *call,
                    ct_result *result, ct_error *error) {
    if (!ct_world_is_in_handler(world)) {
        if (call && world->recorder && world->due.count == 0)
            ct_recorder_add(world->recorder, call);
        return true;
    }
    if (rule == CT_RULE_REFUSE || world->stage.points->sealed) {
        *result = refuse((ct_world *)world, name, rule, error);
        return false;
    }
    if (rule == CT_RULE_START || !call) return true;
    *result = defer((ct_world *)world, call, error);
    return false;
}

/* These calls may fire points in their turn, so the queue that is read is not the one that grows.
 */
void ct_world_make_deferred_calls(ct_world *world) {
    while (world->deferred.count > 0 && world->due.count == 0) {
        const ct_array queue = world->deferred;
        world->deferred = world->due;
        world->due = queue;
        ct_call_stream stream = {.archive = {.pass = CT_ARCHIVE_RESTORE,
                                             .at = queue.items,
                                             .end = ct_array_at(&queue, queue.count)},
                                 .catalog = &world->stage.catalog};
        while (stream.archive.at < stream.archive.end) {
            ct_call call;
            ct_call_transfer(&stream, &call);
            ct_call_make(world, &call);
        }
        world->due.count = 0;
    }
}
