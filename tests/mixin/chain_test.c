#include "base/memory.h"
#include "mixin/support/machine.h"
#include "mixin/targets.h"

enum { WRAP_COUNT = 6 };

/* Each appends its digit to the argument, so the answer spells the order. */
#define DIGIT_WRAP(digit)                                                                          \
    CT_WRAP(append_##digit, "target_triple", int, (int x)) {                                       \
        return CT_NEXT(append_##digit)(x * 8 + (digit));                                           \
    }
DIGIT_WRAP(1)
DIGIT_WRAP(2)
DIGIT_WRAP(3)
DIGIT_WRAP(4)
DIGIT_WRAP(5)
DIGIT_WRAP(6)

static const ct_mixin_def *const APPENDERS[WRAP_COUNT] = {&append_1, &append_2, &append_3,
                                                          &append_4, &append_5, &append_6};

static ct_mixin_def appender(int digit, int priority) {
    ct_mixin_def def = *APPENDERS[digit - 1];
    def.priority = priority;
    return def;
}

/* The digits, in octal. */
static int order_of(int answer) {
    return (answer - 11) / 3000;
}

TEST(wraps_run_by_priority_and_the_log_shows_the_chain) {
    const ct_host *a = ct_hooks_host(hooks, "a.dll"), *b = ct_hooks_host(hooks, "b.dll");
    const ct_mixin_def defs[] = {appender(1, 0), appender(2, 10), appender(3, 0)};
    must_add(b, &defs[0]);
    ct_mixin top = must_add(b, &defs[1]);
    must_add(a, &defs[2]);
    assert_int_equal(order_of(target_triple(0)), 0231);
    assert_contains(logged, "[mixin] target_triple: b.dll(10) > a.dll(0) > b.dll(0)\n");

    ct_mixin_info listed[2];
    assert_int_equal(ct_mixins_list(hooks, listed, 2), 3);
    assert_string_equal(listed[0].function, "target_triple");
    assert_string_equal(listed[1].addon, "a.dll");
    assert_true(listed[0].priority == 10 && strcmp(listed[0].kind, "wrap") == 0);

    assert_int_equal(ct_mixin_remove(a, top, &error), CT_ERROR_NOT_FOUND);
    must_remove(b, top);
    assert_int_equal(ct_mixin_remove(b, top, &error), CT_ERROR_NOT_FOUND);
    assert_int_equal(order_of(target_triple(0)), 031);
}

typedef struct modelled {
    ct_mixin mixin;
    int rank; /* the lowest runs first */
} modelled;

static int order_in(const modelled *model) {
    int order = 0;
    for (int last = -1;;) {
        int next = -1;
        for (int i = 0; i < WRAP_COUNT; i++) {
            bool waits = model[i].mixin.id && model[i].rank > last;
            if (waits && (next < 0 || model[i].rank < model[next].rank)) next = i;
        }
        if (next < 0) return order;
        order = order * 8 + next + 1;
        last = model[next].rank;
    }
}

static void check_against_model(ct_binding target) {
    const ct_host *const owners[] = {ct_hooks_host(hooks, "a"), ct_hooks_host(hooks, "b")};
    ct_random random = ct_random_seed(7, 0);
    modelled model[WRAP_COUNT] = {0};
    for (int step = 0; step < 500; step++) {
        int i = (int)(ct_random_unit(&random) * 999) % WRAP_COUNT;
        int lowness = (int)(ct_random_unit(&random) * 999) % 3;
        if (model[i].mixin.id) {
            must_remove(owners[i % 2], model[i].mixin);
            model[i].mixin.id = 0;
        } else {
            ct_mixin_def def = appender(i + 1, 1 - lowness);
            def.target = target;
            model[i] =
                (modelled){must_add(owners[i % 2], &def), (lowness * 2 + i % 2) * 1000 + step};
        }
        assert_int_equal(order_of(target_dispatch(0, 0)), order_in(model));
    }
}

static const ct_binding FIRST_SLOT = {.symbol = "target_table", .slot = true};

TEST(any_sequence_of_changes_gives_the_order_of_a_sorted_list) {
    check_against_model(append_1.target);
    fixture_reopen(NULL, NULL);
    check_against_model(FIRST_SLOT);
}

CT_OVERWRITE(negate, "target_quintuple", int, (int x)) {
    return -x;
}

TEST(a_slot_changes_only_calls_through_its_table_and_stays_read_only) {
    uintptr_t table = (uintptr_t)exported(TARGETS_MODULE, "target_table");
    assert_false(is_writable(table));
    ct_mixin_def wrap = appender(1, 0), overwrite = negate;
    wrap.target = overwrite.target = FIRST_SLOT;
    overwrite.target.offset = sizeof(unary);
    const ct_mixin mixins[] = {must_add(host, &wrap), must_add(host, &overwrite)};
    assert_true(target_dispatch(0, 0) == 3011 && target_triple(0) == 11);
    assert_true(target_dispatch(1, 2) == -2 && target_quintuple(2) == 10013);
    assert_false(is_writable(table));

    for (int i = 0; i < CT_COUNT_OF(mixins); i++) must_remove(host, mixins[i]);
    assert_true(target_dispatch(0, 0) == 11 && target_dispatch(1, 2) == 10013);
    assert_false(is_writable(table));
}

TEST(destroying_the_hooks_restores_every_function) {
    ct_function triple = exported(TARGETS_MODULE, "target_triple");
    code_copy before = copy_code(triple);
    must_add(host, &append_1);
    must_add(ct_hooks_host(hooks, "other"), &append_2);
    assert_code_is_not(triple, before);
    fixture_reopen(NULL, NULL);
    assert_code_is(triple, before);
}

TEST(a_malformed_mixin_is_refused) {
    must_refuse(host, NULL, "no mixin given");
    must_refuse(host, &(ct_mixin_def){0}, "it needs a symbol, a pattern or an offset");
    ct_mixin_def def = {.target.name = "target_triple"};
    must_refuse(host, &def, "a wrap needs `handler` and `next`");
    def.kind = CT_MIXIN_MID;
    must_refuse(host, &def, "a mid-hook needs `mid`");
    def.kind = CT_MIXIN_OVERWRITE;
    must_refuse(host, &def, "an overwrite needs `handler`");
    def.handler = exported(TARGETS_MODULE, "target_triple");
    must_refuse(host, &def, "a function cannot be its own handler");
    must_add(host, &append_1);
    must_refuse(host, &append_1, "this wrap is already on target_triple");
    assert_int_equal(order_of(target_triple(0)), 1);
}

TEST(nothing_is_patched_for_a_host_that_has_not_enabled_mixins) {
    ct_hooks *plain = ct_hooks_create(NULL, &error);
    must_refuse(ct_hooks_host(plain, NULL), &append_1, "has not enabled mixins");
    assert_int_equal(error.code, CT_ERROR_UNSUPPORTED);
    ct_hooks_destroy(plain);
}

RUN_TESTS(MIXIN_TEST(wraps_run_by_priority_and_the_log_shows_the_chain),
          MIXIN_TEST(any_sequence_of_changes_gives_the_order_of_a_sorted_list),
          MIXIN_TEST(a_slot_changes_only_calls_through_its_table_and_stays_read_only),
          MIXIN_TEST(destroying_the_hooks_restores_every_function),
          MIXIN_TEST(a_malformed_mixin_is_refused),
          MIXIN_TEST(nothing_is_patched_for_a_host_that_has_not_enabled_mixins))
