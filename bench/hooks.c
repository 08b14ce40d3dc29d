/* Hook points. Every contender runs the same four handlers, which the compiler cannot see through,
 * on the same payload: two before, one replace that declines, and one after. The guard is on. */
#include "bench/bench.h"

#include "cantrip/hooks.h"

#ifdef CANTRIP_HAS_GLIB
#include <glib-object.h>
#endif

enum { HANDLERS = 4, KEYS = 1024, TRIES = 9 };

typedef struct payload {
    uint32_t size, payload_version;
    uint32_t counts[HANDLERS];
} payload;

typedef struct contest {
    int rounds;
    ct_point *point;
    void (*functions[HANDLERS])(void *, void *);
    int function_count;
    const payload *array;
    uint16_t keys[KEYS];
    void *emitter;
    unsigned signal;
    volatile uint32_t sink;
} contest;

/* Stops the compiler from merging rounds, or from keeping what they load in a register. */
#define FORGET() __asm__ volatile("" ::: "memory")

static void count(void *data, void *slot) {
    ((payload *)data)->counts[*(const int *)slot]++;
}

static bool count_and_decline(void *data, void *slot) {
    count(data, slot);
    return false;
}

static void count_after(const void *data, const ct_outcome *outcome, void *slot) {
    (void)outcome;
    count((void *)data, slot);
}

static int slots[HANDLERS] = {0, 1, 2, 3};

static void loop_bare(void *data) {
    contest *c = data;
    payload p = {sizeof p, 1, {0}};
    for (int i = 0, rounds = c->rounds; i < rounds; i++) {
        for (int k = 0; k < c->function_count; k++) c->functions[k](&p, &slots[k]);
        FORGET();
    }
    c->sink = p.counts[HANDLERS - 1];
}

static void fire(void *data) {
    contest *c = data;
    ct_point *point = c->point;
    payload p = {sizeof p, 1, {0}};
    for (int i = 0, rounds = c->rounds; i < rounds; i++) {
        ct_fire(point, &p);
        FORGET();
    }
    c->sink = p.counts[HANDLERS - 1];
}

static void read_array(void *data) {
    contest *c = data;
    uint32_t total = 0;
    for (int i = 0, rounds = c->rounds; i < rounds; i++) {
        total += c->array[c->keys[i & (KEYS - 1)]].counts[0];
        FORGET();
    }
    c->sink = total;
}

static void read_hot(void *data) {
    contest *c = data;
    ct_point *point = c->point;
    uint32_t total = 0;
    for (int i = 0, rounds = c->rounds; i < rounds; i++) {
        total += ((const payload *)ct_hot_read(point, c->keys[i & (KEYS - 1)]))->counts[0];
        FORGET();
    }
    c->sink = total;
}

static double time_ns(void (*work)(void *), contest *c) {
    return bench_best_of(TRIES, work, c) * 1e9 / c->rounds;
}

#ifdef CANTRIP_HAS_GLIB
static void count_for_glib(GObject *emitter, void *data, void *slot) {
    (void)emitter;
    count(data, slot);
}

static void emit(void *data) {
    contest *c = data;
    payload p = {sizeof p, 1, {0}};
    for (int i = 0; i < c->rounds; i++) g_signal_emit(c->emitter, c->signal, 0, &p);
    c->sink = p.counts[HANDLERS - 1];
}

static void compare_with_glib(bench_run *run, contest c, double chain_ns) {
    c.rounds /= 50;
    c.emitter = g_object_new(G_TYPE_OBJECT, NULL);
    c.signal = g_signal_lookup("bench", G_TYPE_OBJECT);
    if (!c.signal) {
        c.signal = g_signal_new("bench", G_TYPE_OBJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                g_cclosure_marshal_VOID__POINTER, G_TYPE_NONE, 1, G_TYPE_POINTER);
    }
    for (int k = 0; k < HANDLERS; k++) {
        g_signal_connect(c.emitter, "bench", G_CALLBACK(count_for_glib), &slots[k]);
    }
    bench_report(run, &(bench_row){"4 guarded handlers", chain_ns, "ns/call", "a GLib signal",
                                   time_ns(emit, &c), .at_most = 1});
    g_object_unref(c.emitter);
}
#endif

static bool subscribe_all(ct_hooks *hooks, ct_point_type type) {
    ct_handler_def handlers[HANDLERS] = {{.before = count},
                                         {.before = count},
                                         {.replace = count_and_decline},
                                         {.after = count_after}};
    for (int k = 0; k < HANDLERS; k++) {
        handlers[k].type = type;
        handlers[k].user = &slots[k];
        if (!ct_subscribe(hooks, &handlers[k], NULL).id) return false;
    }
    return true;
}

static bool measure_chains(bench_run *run, ct_hooks *hooks, contest *c) {
    ct_point_type type = {"bench.chain", sizeof(payload), 1};
    c->point = ct_point_define(hooks, &(ct_point_def){.type = type}, NULL);
    if (!c->point) return false;
    bench_report(run, &(bench_row){"no subscriber", time_ns(fire, c), "ns/call",
                                   .baseline = "an empty loop over function pointers",
                                   .baseline_value = time_ns(loop_bare, c)});

    if (!subscribe_all(hooks, type)) return false;
    for (; c->function_count < HANDLERS; c->function_count++) {
        c->functions[c->function_count] = count;
    }
    double chain_ns = time_ns(fire, c);
    if (c->sink != (uint32_t)c->rounds) return false;
    bench_report(run, &(bench_row){"4 guarded handlers", chain_ns, "ns/call",
                                   "a loop over function pointers", time_ns(loop_bare, c),
                                   .at_most = 3});
#ifdef CANTRIP_HAS_GLIB
    compare_with_glib(run, *c, chain_ns);
#endif
    return true;
}

static uint32_t count_keys(void *user) {
    (void)user;
    return KEYS;
}

static void fill(void *user, uint32_t key, void *data) {
    (void)user;
    ((payload *)data)->counts[0] = key;
}

/* The array is the table itself, so both read the same memory. */
static bool measure_hot(bench_run *run, ct_hooks *hooks, contest *c) {
    ct_point_def def = {{"bench.hot", sizeof(payload), 1},
                        .hot = {"now", count_keys, fill, NULL, NULL}};
    c->point = ct_point_define(hooks, &def, NULL);
    if (!c->point || !subscribe_all(hooks, def.type) || ct_hooks_moment(hooks, "now", NULL)) {
        return false;
    }
    c->array = ct_hot_read(c->point, 0);
    for (int i = 0; i < KEYS; i++) c->keys[i] = (uint16_t)(i * 389 % KEYS);
    bench_report(run, &(bench_row){"hot read", time_ns(read_hot, c), "ns/read", "an array read",
                                   time_ns(read_array, c), .at_most = 2});
    return true;
}

static void drop_line(void *user, const char *line) {
    (void)user, (void)line;
}

void bench_hooks(bench_run *run) {
    contest c = {.rounds = bench_is_quick(run) ? 5000 : 2000000};
    ct_hooks *hooks =
        ct_hooks_create(&(ct_hooks_def){.guard = true, .logger.write = drop_line}, NULL);
    if (!hooks || !measure_chains(run, hooks, &c) || !measure_hot(run, hooks, &c)) {
        bench_fail(run, "the hook points could not be set up");
    }
    ct_hooks_destroy(hooks);
}
