/* The order of handlers, against a model that picks the next one by scanning them all. */
#include "hooks/point.h"
#include "hooks/support/harness.h"
#include "support/counting_allocator.h"

enum { BEFORE, REPLACE, AFTER, ADDONS = 5, MOST = 64 };

typedef struct entry {
    int phase, priority, addon;
    bool active, replaces;
    ct_subscription subscription;
} entry;

typedef struct run {
    int order[MOST], count;
} run;

static const char *const IDS[ADDONS] = {"e", "c", "a", "d", "b"};
static entry entries[MOST];
static run actual;

static void note(void *payload, void *user) {
    (void)payload;
    actual.order[actual.count++] = (int)((entry *)user - entries);
}

static bool note_replace(void *payload, void *user) {
    note(payload, user);
    return ((entry *)user)->replaces;
}

static void note_after(const void *payload, const ct_outcome *outcome, void *user) {
    (void)payload, (void)outcome;
    note(NULL, user);
}

/* Returns the entry that replaces the call, or -1. */
static int model_phase(int phase, int count, run *expected) {
    bool done[MOST] = {false};
    for (;;) {
        int next = -1;
        for (int i = 0; i < count; i++) {
            const entry *e = &entries[i];
            if (!e->active || done[i] || e->phase != phase) continue;
            if (next < 0 || e->priority > entries[next].priority ||
                (e->priority == entries[next].priority && e->addon < entries[next].addon)) {
                next = i;
            }
        }
        if (next < 0) return -1;
        done[next] = true;
        expected->order[expected->count++] = next;
        if (phase == REPLACE && entries[next].replaces) return next;
    }
}

static void check_against_model(ct_point *point, int count) {
    run expected = {0};
    model_phase(BEFORE, count, &expected);
    int replacer = model_phase(REPLACE, count, &expected);
    model_phase(AFTER, count, &expected);

    actual = (run){0};
    sum payload = SUM_OF(0);
    assert_int_equal(ct_fire(point, &payload), replacer < 0);
    assert_memory_equal(&actual, &expected, sizeof expected);

    actual = (run){0};
    ct_outcome outcome = ct_fire_before(point, &payload);
    ct_fire_after(point, &payload, &outcome);
    assert_memory_equal(&actual, &expected, sizeof expected);
    if (replacer >= 0) assert_string_equal(outcome.replaced_by, IDS[entries[replacer].addon]);
}

static int below(ct_random *random, int count) {
    return (int)(ct_random_unit(random) * (float)count) % count;
}

static void subscribe_at_random(ct_hooks *hooks, ct_random *random, entry *e) {
    static const int PRIORITIES[] = {INT32_MIN, -1, 0, 0, 0, 10, INT32_MAX};
    e->active = true;
    e->phase = below(random, 3);
    e->priority = PRIORITIES[below(random, 7)];
    e->addon = below(random, ADDONS);
    e->replaces = below(random, 5) == 0;
    ct_handler_def def = {.type = SUM,
                          .before = e->phase == BEFORE ? note : NULL,
                          .replace = e->phase == REPLACE ? note_replace : NULL,
                          .after = e->phase == AFTER ? note_after : NULL,
                          .priority = e->priority,
                          .user = e};
    const ct_host *host = ct_hooks_host(hooks, IDS[e->addon]);
    e->subscription = host->subscribe(host, &def, NULL);
}

TEST(handlers_run_by_phase_then_priority_then_load_order) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        ct_random random = ct_random_seed(seed, 0);
        ct_hooks *hooks = make_hooks((ct_hooks_def){.profile = seed % 4 == 0});
        for (int i = 0; i < ADDONS; i++) ct_hooks_host(hooks, IDS[i]);
        ct_point *point = NULL;
        int defined_at = below(&random, 20);
        for (int count = 1; count <= MOST; count++) {
            subscribe_at_random(hooks, &random, &entries[count - 1]);
            if (below(&random, 3) == 0) {
                entry *leaving = &entries[below(&random, count)];
                ct_unsubscribe(hooks, leaving->subscription);
                leaving->active = false;
            }
            if (!point && count > defined_at) {
                point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
            }
            if (point) check_against_model(point, count);
        }
        ct_hooks_destroy(hooks);
    }
}

static int depth_of(const ct_handler *node) { // NOLINT(misc-no-recursion)
    if (!node) return 0;
    int earlier = depth_of(node->earlier), later = depth_of(node->later);
    return 1 + (earlier > later ? earlier : later);
}

/* The depth of a random tree of n nodes tends to 4.3 ln n, which is 43 here. */
TEST(subscribing_costs_little_more_among_many_handlers) {
    enum { MANY = 20000 };
    static ct_subscription subscriptions[MANY];
    for (int slope = -1; slope <= 1; slope++) {
        allocation_counts counts = {0};
        ct_hooks *hooks = make_hooks((ct_hooks_def){.allocator = counting_allocator(&counts)});
        ct_point *point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
        for (int i = 0; i < MANY; i++) {
            ct_handler_def def = {SUM, .before = note, .priority = slope * i};
            subscriptions[i] = ct_subscribe(hooks, &def, NULL);
        }
        assert_in_range(depth_of(ct_point_state_of(point)->tree), 15, 45);
        for (int i = 0; i < MANY; i++) ct_unsubscribe(hooks, subscriptions[i * 7 % MANY]);
        assert_null(ct_point_state_of(point)->tree);
        assert_in_range(counts.bytes, MANY, 1000 * MANY);
        ct_hooks_destroy(hooks);
        assert_int_equal(counts.live, 0);
    }
}

static ct_hooks *churned;
static ct_random churn_dice;
static int churn_count;

/* Takes away every handler whose number is odd, and adds others in between. */
static void churn(void *payload, void *user) {
    (void)payload, (void)user;
    for (int i = 1; i < churn_count; i += 2) {
        subscribe_at_random(churned, &churn_dice, &entries[churn_count + i]);
        ct_unsubscribe(churned, entries[i].subscription);
        entries[i].active = false;
        if (i % 4 == 1) ct_unsubscribe(churned, entries[churn_count + i].subscription);
    }
}

TEST(a_call_runs_the_handlers_that_it_began_with_and_that_remain) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        churn_dice = ct_random_seed(seed, 0);
        churn_count = MOST / 2;
        churned = make_hooks((ct_hooks_def){0});
        ct_subscribe(churned, &(ct_handler_def){SUM, .before = churn, .priority = INT32_MAX}, NULL);
        for (int i = 0; i < ADDONS; i++) ct_hooks_host(churned, IDS[i]);
        ct_point *point = ct_point_define(churned, &(ct_point_def){.type = SUM}, NULL);
        for (int i = 0; i < churn_count; i++)
            subscribe_at_random(churned, &churn_dice, &entries[i]);
        actual = (run){0};
        ct_fire(point, &SUM_OF(0));
        run expected = {0};
        for (int phase = BEFORE; phase <= AFTER; phase++)
            model_phase(phase, churn_count, &expected);
        assert_memory_equal(&actual, &expected, sizeof expected);
        ct_hooks_destroy(churned);
    }
}

RUN_TESTS(cmocka_unit_test(subscribing_costs_little_more_among_many_handlers),
          cmocka_unit_test(a_call_runs_the_handlers_that_it_began_with_and_that_remain),
          cmocka_unit_test(handlers_run_by_phase_then_priority_then_load_order))
