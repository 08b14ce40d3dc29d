/* scripts/checks/threads.sh runs these under ThreadSanitizer too. */
#include "hooks/owner.h"
#include "hooks/support/harness.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { WORKERS = 3, CHANGES = 1500, KEYS = 64 };

static ct_hooks *hooks;
static ct_point *point;
static atomic_bool stop, entered, may_leave;
static atomic_int faults, closures;

static void on_another_thread(void *(*work)(void *), void *data) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, work, data), 0);
    pthread_join(thread, NULL);
}

/* Runs `change` here while other threads repeat `work`. */
static void while_others(void *(*work)(void *), void (*change)(void)) {
    pthread_t threads[WORKERS];
    stop = false;
    faults = 0;
    for (int i = 0; i < WORKERS; i++) pthread_create(&threads[i], NULL, work, NULL);
    change();
    stop = true;
    for (int i = 0; i < WORKERS; i++) pthread_join(threads[i], NULL);
    assert_int_equal(faults, 0);
}

static void add_one(void *payload, void *user) {
    (void)user;
    ((sum *)payload)->input++;
}

static void *fire_once(void *payload) {
    ct_fire(point, payload);
    return NULL;
}

static void *claim_and_fire(void *payload) {
    ct_hooks_claim_thread(hooks, "flow", NULL);
    return fire_once(payload);
}

TEST(firing_from_another_thread_is_refused_and_reported) {
    hooks = make_hooks((ct_hooks_def){0});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
    ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .before = add_one}, NULL);
    sum payload = SUM_OF(0);
    on_another_thread(fire_once, &payload);
    assert_int_equal(payload.input, 0);
    assert_contains(logged, "test.sum: call refused: it came from a thread other than the one");
    assert_string_equal(conflicts_of(hooks), "refused_call|test.sum||\n");
    ct_hooks_destroy(hooks);
}

TEST(a_named_thread_is_the_last_to_claim_the_name) {
    hooks = make_hooks((ct_hooks_def){0});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM, .thread = "flow"}, NULL);
    ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .before = add_one}, NULL);
    sum payload = SUM_OF(0);
    fire_once(&payload);
    assert_contains(logged, "no thread has claimed the name \"flow\"");
    on_another_thread(claim_and_fire, &payload);
    assert_int_equal(payload.input, 1);
    on_another_thread(fire_once, &payload);
    fire_once(&payload);
    assert_int_equal(payload.input, 1);
    claim_and_fire(&payload);
    assert_int_equal(payload.input, 2);
    ct_hooks_destroy(hooks);
}

static void add_closure(void *payload, void *closure) {
    ((sum *)payload)->result += *(int *)closure;
}

static void free_closure(void *closure) {
    *(volatile int *)closure = -1000;
    free(closure);
    closures--;
}

static ct_subscription subscribe_closure(int priority) {
    int *closure = malloc(sizeof *closure);
    if (!closure) abort();
    *closure = 1;
    closures++;
    ct_handler_def def = {SUM, .before = add_closure, .priority = priority, .user = closure,
                          .release = free_closure};
    return ct_subscribe(hooks, &def, NULL);
}

static void *keep_firing(void *unused) {
    for (int i = 0; !stop; i++) {
        sum payload = SUM_OF(0);
        ct_fire(point, &payload);
        if (payload.input != 1 || payload.result < 0 || payload.result > WORKERS + 1) faults++;
        if (i % 256 == 0) ct_unsubscribe(hooks, subscribe_closure(i % 3));
        if (i % 1024 == 0) sched_yield();
    }
    return unused;
}

static void churn(void) {
    for (int i = 0; i < CHANGES; i++) {
        ct_unsubscribe(hooks, subscribe_closure(i % 3 - 1));
        if (i % 100 == 0) ct_hooks_listing_free(ct_hooks_list(hooks));
        if (i % 100 == 0) ct_hooks_wait(hooks);
    }
}

TEST(subscribing_and_unsubscribing_are_safe_while_other_threads_fire) {
    for (int profile = 0; profile < 2; profile++) {
        hooks = make_hooks((ct_hooks_def){.guard = true, .profile = profile});
        point = ct_point_define(hooks, &(ct_point_def){.type = SUM, .thread = CT_ANY_THREAD}, NULL);
        ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .before = add_one}, NULL);
        while_others(keep_firing, churn);
        ct_hooks_wait(hooks);
        assert_int_equal(closures, 0);
        ct_hooks_destroy(hooks);
    }
}

static void linger(void *payload, void *closure) {
    entered = true;
    while (!may_leave) sched_yield();
    add_closure(payload, closure);
}

TEST(a_handler_is_released_only_when_the_thread_inside_it_has_left) {
    hooks = make_hooks((ct_hooks_def){0});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM, .thread = CT_ANY_THREAD}, NULL);
    ct_handler_def def = {SUM, .before = linger, .release = free_closure};
    def.user = calloc(1, sizeof(int));
    closures = 1;
    ct_subscription subscription = ct_subscribe(hooks, &def, NULL);
    sum payload = SUM_OF(0);
    pthread_t thread;
    pthread_create(&thread, NULL, fire_once, &payload);
    while (!entered) sched_yield();
    ct_unsubscribe(hooks, subscription);
    assert_int_equal(closures, 1);
    may_leave = true;
    ct_hooks_wait(hooks);
    assert_int_equal(closures, 0);
    pthread_join(thread, NULL);
    assert_int_equal(payload.result, 0);
    ct_hooks_destroy(hooks);
}

static void *hold_the_lock(void *unused) {
    ct_hooks_lock(hooks);
    entered = true;
    while (!may_leave) sched_yield();
    ct_hooks_unlock(hooks);
    return unused;
}

static void watch(const void *payload, const ct_outcome *outcome, void *user) {
    (void)outcome;
    *(int *)user = ((const sum *)payload)->input;
}

TEST(firing_does_not_wait_for_a_thread_that_is_changing_the_hooks) {
    int seen = 0;
    hooks = make_hooks((ct_hooks_def){.guard = true});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
    ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .before = add_one}, NULL);
    ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .after = watch, .user = &seen}, NULL);
    entered = may_leave = false;
    pthread_t thread;
    pthread_create(&thread, NULL, hold_the_lock, NULL);
    while (!entered) sched_yield();
    ct_fire(point, &SUM_OF(1));
    may_leave = true;
    pthread_join(thread, NULL);
    assert_int_equal(seen, 2);
    ct_hooks_destroy(hooks);
}

static uint32_t count_keys(void *user) {
    (void)user;
    return KEYS;
}

static void fill(void *user, uint32_t key, void *payload) {
    (void)user;
    ((sum *)payload)->input = (int)key;
}

static void *keep_reading(void *unused) {
    for (uint32_t i = 0; !stop; i++) {
        const sum *entry = ct_hot_read(point, i % KEYS);
        if (!entry || entry->input != (int)(i % KEYS) || entry->result > 1) faults++;
        if (i % 1024 == 0) sched_yield();
    }
    return unused;
}

static void toggle_and_rebuild(void) {
    for (int i = 0; i < CHANGES / 10; i++) {
        ct_subscription subscription = subscribe_closure(0);
        ct_hooks_moment(hooks, "load", NULL);
        if (((const sum *)ct_hot_read(point, KEYS - 1))->result != 1) faults++;
        ct_unsubscribe(hooks, subscription);
        ct_hot_read(point, 0);
    }
}

TEST(any_thread_reads_whole_tables_while_they_are_rebuilt) {
    const char *threads[] = {NULL, CT_ANY_THREAD};
    for (int i = 0; i < 2; i++) {
        hooks = make_hooks((ct_hooks_def){0});
        ct_point_def def = {SUM, .thread = threads[i], .hot = {"load", count_keys, fill}};
        point = ct_point_define(hooks, &def, NULL);
        ct_hooks_moment(hooks, "load", NULL);
        while_others(keep_reading, toggle_and_rebuild);
        assert_string_equal(conflicts_of(hooks), "");
        ct_hooks_destroy(hooks);
    }
}

static char report[1024];

static void *keep_parsing(void *unused) {
    while (!stop) {
        char text[1024] = "";
        FILE *file = fopen(report, "rb");
        if (!file) continue; /* Windows may refuse while the file is being replaced */
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
        size_t length = strlen(text);
        if (length < 3 || strcmp(text + length - 3, "]}\n") != 0) faults++;
        sched_yield();
    }
    return unused;
}

static void keep_changing_conflicts(void) {
    for (int i = 0; i < 100; i++) ct_point_set_unavailable(point, NULL, i % 2 ? NULL : "stale");
}

TEST(conflicts_json_is_never_seen_half_written) {
    const char *folder = scratch_folder("half-written");
    snprintf(report, sizeof report, "%s/conflicts.json", folder);
    hooks = make_hooks((ct_hooks_def){.report_folder = folder});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
    ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .before = add_one}, NULL);
    while_others(keep_parsing, keep_changing_conflicts);
    ct_hooks_destroy(hooks);
}

RUN_TESTS(cmocka_unit_test(firing_from_another_thread_is_refused_and_reported),
          cmocka_unit_test(a_named_thread_is_the_last_to_claim_the_name),
          cmocka_unit_test(subscribing_and_unsubscribing_are_safe_while_other_threads_fire),
          cmocka_unit_test(a_handler_is_released_only_when_the_thread_inside_it_has_left),
          cmocka_unit_test(firing_does_not_wait_for_a_thread_that_is_changing_the_hooks),
          cmocka_unit_test(any_thread_reads_whole_tables_while_they_are_rebuilt),
          cmocka_unit_test(conflicts_json_is_never_seen_half_written))
