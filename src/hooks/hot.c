#include "hooks/hot.h"

#include "base/hash.h"
#include "base/memory.h"
#include "hooks/dispatch.h"
#include "hooks/listing.h"

#include <string.h>

typedef struct ct_table {
    struct ct_table *older;
    ct_hot_table *entries;
    uint32_t *answers; /* in checking mode, a row of hashes for each key */
    int row_length;    /* the input, then each handler */
} ct_table;

/* One run of the chain for one key, as the observers see it. */
typedef struct ct_trace {
    const ct_point_state *point;
    uint32_t *row;
    int at, length;
    bool comparing;
    const ct_owner *culprit;
    ct_phase phase;
} ct_trace;

static const ct_hot_table EMPTY = {0, 0};

static void *entry_at(const ct_hot_table *entries, size_t key) {
    return (char *)(entries + 1) + key * entries->stride;
}

static uint32_t answer_of(const ct_point_state *point, const void *payload, bool replaced) {
    return (uint32_t)ct_hash_bytes(replaced, payload, point->def.type.size);
}

void ct_hot_note_answer(const ct_handler *handler, const void *payload, bool replaced) {
    ct_trace *trace = handler->point->hooks->platform->thread()->trace;
    if (!trace || trace->point != handler->point || trace->at >= trace->length) return;
    uint32_t answer = answer_of(trace->point, payload, replaced);
    uint32_t *recorded = &trace->row[trace->at++];
    if (!trace->comparing) {
        *recorded = answer;
    } else if (*recorded != answer && !trace->culprit) {
        trace->culprit = handler->owner;
        trace->phase = handler->phase;
    }
}

static void fill(const ct_point_state *point, uint32_t key, void *payload) {
    *(ct_payload *)payload = (ct_payload){point->def.type.size, point->def.type.version};
    point->def.hot.fill(point->def.hot.user, key, payload);
}

static ct_trace trace_of(const ct_point_state *point, const ct_table *table, uint32_t key) {
    if (!table->answers) return (ct_trace){0};
    uint32_t *row = table->answers + (size_t)key * (size_t)table->row_length;
    return (ct_trace){.point = point, .row = row, .at = 1, .length = table->row_length};
}

static ct_outcome fire_traced(ct_point_state *point, ct_thread *thread, ct_trace *trace,
                              void *payload) {
    ct_trace *outer = thread->trace;
    thread->trace = trace;
    ct_outcome outcome = ct_fire_before(&point->head, payload);
    thread->trace = outer;
    return outcome;
}

static void free_tables(const ct_point_state *point, ct_table *table) {
    const ct_allocator *allocator = ct_hooks_allocator(point->hooks);
    while (table) {
        ct_table *older = table->older;
        ct_release(allocator, table->entries);
        ct_release(allocator, table->answers);
        ct_release(allocator, table);
        table = older;
    }
}

static ct_table *allocate_table(const ct_point_state *point, size_t count) {
    const ct_allocator *allocator = ct_hooks_allocator(point->hooks);
    size_t stride = ct_align_up(point->def.type.size, sizeof(uint32_t));
    ct_table *table = ct_allocate(allocator, 1, sizeof *table);
    if (!table) return NULL;
    if (count < SIZE_MAX / 2 / stride) {
        table->entries = ct_allocate(allocator, 1, sizeof(ct_hot_table) + count * stride);
    }
    bool checking = point->hooks->def.check_hot;
    if (checking) {
        table->row_length = point->handler_count + 1;
        table->answers =
            ct_allocate(allocator, count, (size_t)table->row_length * sizeof(uint32_t));
    }
    if (!table->entries || (checking && !table->answers)) {
        free_tables(point, table);
        return NULL;
    }
    *table->entries = (ct_hot_table){count, stride};
    return table;
}

static void run_every_key(ct_point_state *point, ct_thread *thread, const ct_table *table) {
    const ct_hot_def *hot = &point->def.hot;
    for (uint32_t key = 0; key < table->entries->count; key++) {
        void *payload = entry_at(table->entries, key);
        fill(point, key, payload);
        ct_trace trace = trace_of(point, table, key);
        if (trace.row) trace.row[0] = answer_of(point, payload, false);
        ct_outcome outcome = fire_traced(point, thread, &trace, payload);
        if (!outcome.replaced && hot->own) hot->own(hot->user, payload);
        ct_fire_after(&point->head, payload, &outcome);
    }
}

static bool same_entries(const ct_hot_table *a, const ct_hot_table *b) {
    return a->count == b->count && a->stride == b->stride &&
           memcmp(a + 1, b + 1, a->count * a->stride) == 0;
}

/* An older table with the same entries is used again, so that switching a handler on and off, or
 * repeating a moment, does not pile tables up. */
static void swap_in(ct_point_state *point, ct_table *table) {
    ct_table *newest = point->table, **link = &newest;
    while (*link && (table->answers || !same_entries((*link)->entries, table->entries))) {
        link = &(*link)->older;
    }
    if (*link) {
        free_tables(point, table);
        table = *link;
        *link = table->older;
    }
    table->older = newest;
    point->table = table;
    point->has_table = true;
    if (!point->stale && !table->answers) ct_point_publish(&point->head.table, table->entries);
}

static void log_build(const ct_point_state *point, size_t count, uint64_t start_ns, bool again) {
    uint64_t hundredths = (point->hooks->platform->now_ns() - start_ns + 5000) / 10000;
    int handlers = ct_point_is_live(point) ? point->handler_count : 0;
    char names[CT_MAX_LOG_LINE / 2];
    ct_point_join_subscribers(point, names, sizeof names);
    ct_hooks_log(point->hooks, "hooks", "%s (hot): table %s %s: %zu %s, %d %s%s%s%s, %llu.%02u ms",
                 point->def.type.name, again ? "rebuilt for" : "built at", point->def.hot.moment,
                 count, count == 1 ? "entry" : "entries", handlers,
                 handlers == 1 ? "handler" : "handlers", handlers ? " (" : "",
                 handlers ? names : "", handlers ? ")" : "", (unsigned long long)(hundredths / 100),
                 (unsigned)(hundredths % 100));
}

/* The caller is the point's builder. No lock is held while handlers run. */
static bool build(ct_point_state *point, ct_thread *thread, bool again) {
    ct_hooks *hooks = point->hooks;
    uint64_t start_ns = hooks->platform->now_ns();
    size_t count = point->def.hot.count(point->def.hot.user);
    ct_hooks_lock(hooks);
    ct_table *table = allocate_table(point, count);
    if (table) point->stale = false;
    ct_hooks_unlock(hooks);
    if (!table) return false;

    run_every_key(point, thread, table);
    ct_hooks_lock(hooks);
    if (point->owner) {
        swap_in(point, table);
        log_build(point, count, start_ns, again);
    } else {
        free_tables(point, table);
    }
    ct_hooks_unlock(hooks);
    return true;
}

static bool become_builder(ct_point_state *point, const ct_thread *thread) {
    uint64_t nobody = 0;
    return atomic_compare_exchange_strong(&point->builder, &nobody, thread->id);
}

ct_result ct_hot_build(ct_point *point, ct_error *error) {
    ct_point_state *state = ct_point_state_of(point);
    const ct_platform *platform = state->hooks->platform;
    const char *name = state->def.type.name;
    ct_thread *thread = platform->thread();
    if (!thread) return ct_fail_memory(error);
    ct_payload whole = {state->def.type.size, state->def.type.version};
    if (state->builder == thread->id || !ct_call_check(state, thread, &whole)) {
        return ct_fail(error, CT_ERROR_INVALID,
                       "%s: its table can be built only on its thread, outside its handlers", name);
    }
    while (!become_builder(state, thread)) platform->yield();
    bool built = build(state, thread, false);
    state->builder = 0;
    return built ? CT_OK : ct_fail_memory(error);
}

static ct_point *next_at_moment(ct_hooks *hooks, const char *moment, int *number) {
    ct_point *found = NULL;
    ct_hooks_lock(hooks);
    while (!found && *number < hooks->points.count) {
        ct_point_state *point = ct_point_at(hooks, (*number)++);
        const char *own = point->owner ? point->def.hot.moment : NULL;
        if (own && strcmp(own, moment) == 0) found = &point->head;
    }
    ct_hooks_unlock(hooks);
    return found;
}

ct_result ct_hooks_moment(ct_hooks *hooks, const char *moment, ct_error *error) {
    if (!moment) return ct_fail(error, CT_ERROR_INVALID, "a moment needs a name");
    ct_result result = CT_OK;
    int number = 0;
    for (ct_point *point; (point = next_at_moment(hooks, moment, &number));) {
        ct_result built = ct_hot_build(point, error);
        if (built != CT_OK) result = built;
    }
    return result;
}

static void report_unstable(ct_point_state *point, const ct_trace *trace, uint32_t key) {
    ct_conflict conflict = {.kind = "unstable",
                            .point = point->def.type.name,
                            .addon = trace->culprit->info.id,
                            .phase = ct_phase_name(trace->phase),
                            .reason = "its answer changed after the table was built"};
    if (!ct_hooks_add_conflict(point->hooks, &conflict)) return;
    ct_hooks_log(point->hooks, "hooks", "%s (hot): %s handler from %s: %s, for key %u",
                 conflict.point, conflict.phase, conflict.addon, conflict.reason, (unsigned)key);
}

static void check(ct_point_state *point, ct_thread *thread, const ct_table *table, uint32_t key) {
    const ct_allocator *allocator = ct_hooks_allocator(point->hooks);
    void *payload = ct_allocate(allocator, 1, table->entries->stride);
    if (!payload) return;
    fill(point, key, payload);
    ct_trace trace = trace_of(point, table, key);
    trace.comparing = true;
    /* If the input itself has changed, no handler is to blame. */
    if (trace.row[0] == answer_of(point, payload, false)) {
        fire_traced(point, thread, &trace, payload);
    }
    if (trace.culprit && !point->stale) report_unstable(point, &trace, key);
    ct_release(allocator, payload);
}

static const void *read_slowly(ct_point *head, uint32_t key) {
    ct_point_state *point = ct_point_state_of(head);
    if (!point->has_table) return NULL;
    ct_thread *thread = point->hooks->platform->thread();
    bool may_run = thread && ct_point_allows(point, thread) && !ct_thread_inside(thread, point);
    if (may_run && point->stale && become_builder(point, thread)) {
        build(point, thread, true);
        point->builder = 0;
    }
    const ct_table *table = point->table;
    if (key >= table->entries->count) return NULL;
    if (may_run && table->answers && !point->builder) check(point, thread, table, key);
    return entry_at(table->entries, key);
}

void ct_hot_init(ct_point_state *point) {
    point->head.table = &EMPTY;
    point->head.read = read_slowly;
}

void ct_hot_invalidate(ct_point_state *point) {
    point->stale = true;
    ct_point_publish(&point->head.table, &EMPTY);
}

void ct_hot_forget(ct_point_state *point) {
    point->has_table = false;
    ct_hot_invalidate(point);
}

void ct_hot_free(ct_point_state *point) {
    free_tables(point, point->table);
}

void ct_hooks_trim(ct_hooks *hooks) {
    ct_hooks_lock(hooks);
    for (int i = 0; i < hooks->points.count; i++) {
        const ct_point_state *point = ct_point_at(hooks, i);
        ct_table *newest = point->table;
        if (!newest) continue;
        free_tables(point, newest->older);
        newest->older = NULL;
    }
    ct_hooks_unlock(hooks);
}
