/* What a patch adds to each call of a function that does almost nothing, beside the whole cost of
 * calling that function, unpatched, through a pointer. Each figure is the best of several runs on
 * the thread's clock. */
#include "bench/bench.h"

#include "cantrip/mixin.h"

static unsigned scale(unsigned x) {
    return 1000 * x + 7;
}

static unsigned (*volatile called)(unsigned) = scale;

CT_WRAP(calls_on, "scale", unsigned, (unsigned x)) {
    return CT_NEXT(calls_on)(x);
}

/* Cannot end in a jump, so it pays for a second call and return. */
CT_WRAP(changes_result, "scale", unsigned, (unsigned x)) {
    return CT_NEXT(changes_result)(x) + 1;
}

CT_MID(looks_on, "scale", 0, registers) {
    (void)registers;
}

static void call_many(void *data) {
    unsigned count = *(const unsigned *)data;
    for (unsigned i = 0; i < count; i++) called(i);
}

static double call_ns(unsigned count) {
    return bench_best_of(9, call_many, &count) / count * 1e9;
}

static void compare(bench_run *run, const ct_host *host, const char *name, ct_mixin_def def,
                    double at_most) {
    unsigned count = bench_is_quick(run) ? 1000 : def.kind == CT_MIXIN_MID ? 50000 : 3000000;
    double plain_ns = call_ns(count);
    ct_error error;
    def.target.address = (uintptr_t)scale;
    ct_mixin mixin = ct_mixin_add(host, &def, &error);
    if (!mixin.id) {
        bench_fail(run, error.message);
        return;
    }
    double added_ns = call_ns(count) - plain_ns;
    ct_mixin_remove(host, mixin, NULL);
    bench_report(run, &(bench_row){name, added_ns, "ns/call", "a plain indirect call", plain_ns,
                                   .at_most = at_most});
}

static void ignore(void *user, const char *line) {
    (void)user, (void)line;
}

void bench_mixins(bench_run *run) {
    if (!ct_mixins_supported()) return;
    ct_error error;
    ct_hooks *hooks = ct_hooks_create(&(ct_hooks_def){.logger.write = ignore}, &error);
    if (hooks && ct_mixins_enable(hooks, NULL, &error) == CT_OK) {
        const ct_host *host = ct_hooks_host(hooks, NULL);
        compare(run, host, "added by a wrap that calls on", calls_on, 3);
        compare(run, host, "added by a wrap of the result", changes_result, 0);
        compare(run, host, "added by a mid-hook", looks_on, 0);
    } else {
        bench_fail(run, error.message);
    }
    ct_hooks_destroy(hooks);
}
