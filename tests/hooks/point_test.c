#include "hooks/support/harness.h"
#include "support/counting_allocator.h"

static ct_hooks *hooks;
static ct_point *point;
static ct_subscription victim;
static ct_outcome seen;
static sum seen_payload;
static int releases;

static void start(void) {
    static const ct_payload_field FIELDS[] = {CT_PAYLOAD_FIELD(sum, int, input, ""),
                                              CT_PAYLOAD_FIELD(sum, int, result, "")};
    hooks = make_hooks((ct_hooks_def){0});
    ct_point_def def = {.type = SUM, .fields = FIELDS, .field_count = 2};
    point = ct_point_define(hooks, &def, NULL);
    seen = (ct_outcome){0};
    releases = 0;
}

static void add_one(void *payload, void *user) {
    (void)user;
    ((sum *)payload)->input++;
}

static bool answer_42(void *payload, void *user) {
    (void)user;
    ((sum *)payload)->result = 42;
    return true;
}

static void watch(const void *payload, const ct_outcome *outcome, void *user) {
    (void)user;
    seen = *outcome;
    seen_payload = *(const sum *)payload;
}

static void count_release(void *user) {
    (void)user;
    releases++;
}

static ct_subscription before(void (*function)(void *, void *)) {
    ct_handler_def def = {.type = SUM, .before = function, .release = count_release};
    return ct_subscribe(hooks, &def, NULL);
}

static int fired(int input) {
    sum payload = SUM_OF(input);
    ct_fire(point, &payload);
    return payload.input;
}

TEST(a_point_is_wanted_only_while_it_has_subscribers) {
    start();
    assert_true(ct_point_live(hooks, "test.sum"));
    assert_false(ct_point_wanted(point));
    ct_subscription subscription = before(add_one);
    assert_true(ct_point_wanted(point));
    assert_int_equal(fired(1), 2);
    ct_unsubscribe(hooks, subscription);
    ct_unsubscribe(hooks, subscription);
    ct_unsubscribe(hooks, (ct_subscription){0});
    ct_unsubscribe(hooks, (ct_subscription){UINT64_MAX});
    assert_false(ct_point_wanted(point));
    assert_int_equal(releases, 1);
    ct_hooks_destroy(hooks);
}

TEST(after_handlers_see_the_final_payload_the_result_and_who_replaced_it) {
    start();
    before(add_one);
    ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .after = watch}, NULL);
    sum payload = SUM_OF(4);
    ct_outcome outcome = ct_fire_before(point, &payload);
    payload.result = payload.input * 10;
    ct_fire_after(point, &payload, &outcome);
    assert_false(seen.replaced);
    assert_null(seen.replaced_by);
    assert_int_equal(seen_payload.input, 5);
    assert_int_equal(*(const int *)seen.result, 50);

    const ct_host *cheat = ct_hooks_host(hooks, "cheat");
    cheat->subscribe(cheat, &(ct_handler_def){.type = SUM, .replace = answer_42}, NULL);
    assert_false(ct_fire(point, &payload));
    assert_true(seen.replaced);
    assert_string_equal(seen.replaced_by, "cheat");
    assert_int_equal(seen_payload.result, 42);
    ct_hooks_destroy(hooks);
}

TEST(subscribing_before_the_point_is_defined_works) {
    hooks = make_hooks((ct_hooks_def){0});
    assert_int_not_equal(before(add_one).id, 0);
    assert_false(ct_point_live(hooks, "test.sum"));
    assert_null(ct_point_find(hooks, "test.sum"));
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
    assert_ptr_equal(ct_point_find(hooks, "test.sum"), point);
    assert_int_equal(fired(1), 2);
    ct_hooks_destroy(hooks);
}

TEST(handlers_of_other_payload_versions_work_or_are_refused_with_a_reason) {
    static const struct {
        uint32_t size, version, oldest;
        const char *reason;
    } CASES[] = {
        {16, 3, 0, NULL},
        {12, 2, 0, NULL},
        {12, 1, 0, "built for payload version 1, and the point needs 2 or later"},
        {20, 4, 0, "built for payload version 4, and the point has only version 3"},
        {20, 4, 3, NULL},
        {24, 5, 4, "has only version 3"},
        {20, 3, 0, "has 20 bytes at version 3, and the point's has 16"},
        {20, 2, 0, "has 20 bytes at version 2"},
    };
    for (size_t i = 0; i < 2 * sizeof CASES / sizeof *CASES; i++) {
        hooks = make_hooks((ct_hooks_def){0});
        ct_point_def def = {.type = {"test.sum", sizeof(sum), 3}, .oldest_version = 2};
        ct_handler_def handler = {.type = {"test.sum", CASES[i / 2].size, CASES[i / 2].version},
                                  .oldest_version = CASES[i / 2].oldest,
                                  .before = add_one};
        ct_error error = {0};
        if (i % 2 == 0) ct_subscribe(hooks, &handler, NULL);
        point = ct_point_define(hooks, &def, NULL);
        if (i % 2 == 1) ct_subscribe(hooks, &handler, &error);

        const char *reason = CASES[i / 2].reason;
        assert_int_equal(fired(0), reason ? 0 : 1);
        assert_string_equal(conflicts_of(hooks),
                            reason ? "refused_handler|test.sum|host|before\n" : "");
        if (reason) assert_contains(logged, reason);
        if (reason && i % 2 == 1) assert_contains(error.message, reason);
        ct_hooks_destroy(hooks);
    }
}

static void fire_again(void *payload, void *user) {
    (void)user;
    ((sum *)payload)->input += 10 + fired(0);
}

TEST(firing_from_the_points_own_handler_is_refused_and_reported_once) {
    start();
    before(fire_again);
    assert_int_equal(fired(1), 11);
    assert_int_equal(fired(1), 11);
    assert_int_equal(count_of(logged, "call by host refused: it came from the point's own"), 1);
    assert_string_equal(conflicts_of(hooks), "refused_call|test.sum|host|before\n");
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    assert_int_equal(listing->points[0].refused_calls, 2);
    ct_hooks_listing_free(listing);
    ct_hooks_destroy(hooks);
}

TEST(the_programs_own_code_may_fire_the_point_again) {
    start();
    before(add_one);
    sum payload = SUM_OF(0);
    ct_outcome outcome = ct_fire_before(point, &payload);
    assert_int_equal(fired(5), 6);
    ct_fire_after(point, &payload, &outcome);
    assert_string_equal(logged, "");
    ct_hooks_destroy(hooks);
}

static void fire_next(void *payload, void *next) {
    ((sum *)payload)->input++;
    if (next) ct_fire(next, payload);
}

TEST(calls_nest_32_deep_and_no_deeper) {
    hooks = make_hooks((ct_hooks_def){0});
    point = NULL;
    for (int i = 0; i < 40; i++) {
        ct_point_type type = {text_of("level.%d", i), sizeof(sum), 1};
        ct_subscribe(hooks, &(ct_handler_def){type, .before = fire_next, .user = point}, NULL);
        point = ct_point_define(hooks, &(ct_point_def){.type = type}, NULL);
    }
    assert_int_equal(fired(0), 32);
    assert_contains(logged, "nested more than 32 deep");
    ct_hooks_destroy(hooks);
}

TEST(a_payload_smaller_than_the_points_is_refused) {
    start();
    before(add_one);
    ct_payload small = {sizeof small, 1};
    assert_true(ct_fire_before(point, &small).refused);
    assert_contains(logged, "the payload's size is below the point's");
    ct_hooks_destroy(hooks);
}

static void remove_victim(void *payload, void *user) {
    (void)payload, (void)user;
    ct_unsubscribe(hooks, victim);
    ct_hooks_wait(hooks);
    assert_int_equal(releases, 0);
}

static void add_another(void *payload, void *user) {
    (void)payload, (void)user;
    before(add_one);
}

TEST(a_handler_removed_during_a_call_does_not_run_and_is_released_after_it) {
    start();
    before(remove_victim);
    victim = before(add_one);
    assert_int_equal(fired(0), 0);
    ct_hooks_wait(hooks);
    assert_int_equal(releases, 1);
    ct_hooks_destroy(hooks);
    assert_int_equal(releases, 2);
}

TEST(a_handler_may_remove_itself) {
    start();
    victim = before(remove_victim);
    before(add_one);
    assert_int_equal(fired(0), 1);
    assert_int_equal(fired(0), 1);
    ct_hooks_destroy(hooks);
}

TEST(a_handler_added_during_a_call_runs_from_the_next) {
    start();
    before(add_another);
    assert_int_equal(fired(0), 0);
    assert_int_equal(fired(0), 1);
    assert_int_equal(fired(0), 2);
    ct_hooks_destroy(hooks);
}

static void note_wanted(void *story, ct_point *changed, bool wanted) {
    (void)changed;
    ((char *)story)[strlen(story)] = wanted ? '+' : '-';
}

TEST(a_watcher_hears_of_the_first_subscriber_and_the_last) {
    char story[8] = "";
    hooks = make_hooks((ct_hooks_def){0});
    ct_subscription first = before(add_one);
    ct_point_define(hooks, &(ct_point_def){.type = SUM, .watcher = {note_wanted, story}}, NULL);
    ct_subscription second = before(add_one);
    ct_unsubscribe(hooks, first);
    assert_string_equal(story, "+");
    ct_unsubscribe(hooks, second);
    before(add_one);
    ct_hooks_destroy(hooks);
    assert_string_equal(story, "+-+-");
}

TEST(an_unavailable_point_runs_no_subscriber_and_names_them_all) {
    start();
    before(add_one);
    ct_point_set_unavailable(point, "old", "old.dll overwrites Sum");
    const ct_host *late = ct_hooks_host(hooks, "late");
    late->subscribe(late, &(ct_handler_def){.type = SUM, .after = watch}, NULL);
    assert_false(ct_point_live(hooks, "test.sum"));
    assert_int_equal(fired(0), 0);
    assert_contains(logged, "[hooks] test.sum unavailable: old.dll overwrites Sum; "
                            "subscribers host, late not run\n");
    assert_string_equal(conflicts_of(hooks), "unavailable|test.sum|old|\n");
    ct_point_set_unavailable(point, NULL, NULL);
    assert_int_equal(fired(0), 1);
    assert_string_equal(conflicts_of(hooks), "");
    ct_hooks_destroy(hooks);
}

TEST(bad_descriptors_are_refused_with_the_cause) {
    start();
    ct_error error;
    assert_null(ct_point_define(hooks, &(ct_point_def){.type = SUM}, &error));
    assert_string_equal(error.message, "test.sum is already defined, by host");
    assert_null(ct_point_define(hooks, &(ct_point_def){.type = {"small", 4, 1}}, &error));
    assert_contains(error.message, "begins with a size and a version");
    assert_null(ct_point_define(hooks, NULL, &error));
    assert_contains(error.message, "1 to 127 bytes");
    ct_point_def hot = {.type = {"hot", 8, 1}, .hot.moment = "load"};
    assert_null(ct_point_define(hooks, &hot, &error));
    assert_contains(error.message, "needs `count` and `fill`");
    ct_handler_def both = {SUM, .before = add_one, .after = watch, .release = count_release};
    assert_int_equal(ct_subscribe(hooks, &both, &error).id, 0);
    assert_contains(error.message, "exactly one of");
    assert_int_equal(releases, 1);
    ct_hooks_destroy(hooks);
}

TEST(profiling_counts_each_handlers_calls) {
    hooks = make_hooks((ct_hooks_def){.profile = true});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
    for (int i = 0; i < 2; i++) {
        ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .replace = answer_42}, NULL);
    }
    for (int i = 0; i < 1000; i++) fired(0);
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    assert_int_equal(listing->points[0].handlers[0].calls, 1000);
    assert_true(listing->points[0].handlers[0].total_ms > 0);
    assert_int_equal(listing->points[0].handlers[1].calls, 0);
    ct_hooks_listing_free(listing);
    ct_hooks_destroy(hooks);
}

TEST(firing_allocates_nothing_and_churn_does_not_grow) {
    allocation_counts counts = {0};
    hooks = make_hooks((ct_hooks_def){.guard = true, .allocator = counting_allocator(&counts)});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
    before(add_one);
    ct_subscribe(hooks, &(ct_handler_def){.type = SUM, .after = watch}, NULL);
    allocation_counts settled = counts;
    for (int i = 0; i < 100; i++) assert_int_equal(fired(i), i + 1);
    assert_int_equal(counts.made, settled.made);
    for (int i = 0; i < 1000; i++) ct_unsubscribe(hooks, before(add_one));
    assert_int_equal(counts.live, settled.live);
    ct_hooks_destroy(hooks);
    assert_int_equal(counts.live, 0);
}

TEST(every_failed_allocation_is_an_error_and_leaks_nothing) {
    for (long fail_at = 1, reached = 1; reached; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        ct_error error = {0};
        releases = 0;
        hooks = ct_hooks_create(&(ct_hooks_def){.allocator = counting_allocator(&counts)}, &error);
        if (hooks) {
            ct_subscription first = before(add_one);
            point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, &error);
            ct_subscription second = before(add_one);
            if (point) assert_int_equal(fired(0), (first.id != 0) + (second.id != 0));
            ct_unsubscribe(hooks, first);
            if (point) assert_int_equal(fired(0), second.id != 0);
            ct_hooks_listing_free(ct_hooks_list(hooks));
            ct_hooks_destroy(hooks);
            assert_int_equal(releases, 2);
        }
        assert_true(error.code == CT_OK || error.code == CT_ERROR_MEMORY);
        assert_int_equal(counts.live, 0);
        reached = counts.made >= fail_at;
    }
}

static uint32_t one_key(void *user) {
    (void)user;
    return 1;
}

TEST(names_sizes_fields_and_offers_are_checked) {
    char name[129] = "";
    memset(name, 'n', 128);
    const ct_payload_field fields[] = {{.type = "int"}, {.name = "n"}, {"n", "int", .offset = 16}};
    const struct {
        const char *said;
        ct_point_def def;
    } cases[] = {{"1 to 127 bytes", {.type = {"", 16, 1}}},
                 {"1 to 127 bytes", {.type = {name, 16, 1}}},
                 {"at most 65536 bytes", {.type = {"p", 65537, 1}}},
                 {"`fill`", {.type = {"p", 16, 1}, .hot = {"now", .count = one_key}}},
                 {"field 0", {.type = {"p", 16, 1}, .field_count = 1}},
                 {"field 0", {.type = {"p", 16, 1}, .fields = &fields[0], .field_count = 1}},
                 {"field 0", {.type = {"p", 16, 1}, .fields = &fields[1], .field_count = 1}},
                 {"field 0", {.type = {"p", 16, 1}, .fields = &fields[2], .field_count = 1}}};
    start();
    ct_error error = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(ct_point_define(hooks, &cases[i].def, &error));
        assert_contains(error.cause, cases[i].said);
    }
    const ct_host *host = ct_hooks_host(hooks, NULL);
    const ct_offer *offers[] = {NULL, &(ct_offer){.name = "o"}, &(ct_offer){.value = name}};
    const char *threads[] = {NULL, "", CT_ANY_THREAD};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(host->offer(host, offers[i], NULL), CT_ERROR_INVALID);
        assert_int_equal(ct_hooks_claim_thread(hooks, threads[i], NULL), CT_ERROR_INVALID);
    }
    assert_int_equal(ct_hooks_moment(hooks, NULL, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_hooks_moment(hooks, "now", NULL), CT_OK);
    assert_null(host->find_offer(host, NULL, 1, 0));
    assert_null(ct_point_find(hooks, NULL));
    assert_false(ct_subscribe(hooks, NULL, NULL).id);
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    assert_int_equal(listing->point_count, 1);
    ct_hooks_listing_free(listing);
    ct_hooks_destroy(hooks);
}

/* The forms that RFC 3629 rules out: too long, past U+10FFFF, and surrogates. */
TEST(the_log_holds_only_well_formed_text) {
    start();
    const ct_host *host = ct_hooks_host(hooks, NULL);
    host->log(host, "\xC3\xA9 \xEE\x80\x80 \xE0\x80\x80 \xF4\x90\x80\x80 \xED\xA0\x80");
    assert_string_equal(logged, "[host] \xC3\xA9 \xEE\x80\x80 ??? ???? ???\n");
    ct_hooks_destroy(hooks);
}

RUN_TESTS(cmocka_unit_test(a_point_is_wanted_only_while_it_has_subscribers),
          cmocka_unit_test(after_handlers_see_the_final_payload_the_result_and_who_replaced_it),
          cmocka_unit_test(subscribing_before_the_point_is_defined_works),
          cmocka_unit_test(handlers_of_other_payload_versions_work_or_are_refused_with_a_reason),
          cmocka_unit_test(firing_from_the_points_own_handler_is_refused_and_reported_once),
          cmocka_unit_test(the_programs_own_code_may_fire_the_point_again),
          cmocka_unit_test(calls_nest_32_deep_and_no_deeper),
          cmocka_unit_test(a_payload_smaller_than_the_points_is_refused),
          cmocka_unit_test(a_handler_removed_during_a_call_does_not_run_and_is_released_after_it),
          cmocka_unit_test(a_handler_may_remove_itself),
          cmocka_unit_test(a_handler_added_during_a_call_runs_from_the_next),
          cmocka_unit_test(a_watcher_hears_of_the_first_subscriber_and_the_last),
          cmocka_unit_test(an_unavailable_point_runs_no_subscriber_and_names_them_all),
          cmocka_unit_test(bad_descriptors_are_refused_with_the_cause),
          cmocka_unit_test(profiling_counts_each_handlers_calls),
          cmocka_unit_test(firing_allocates_nothing_and_churn_does_not_grow),
          cmocka_unit_test(every_failed_allocation_is_an_error_and_leaks_nothing),
          cmocka_unit_test(names_sizes_fields_and_offers_are_checked),
          cmocka_unit_test(the_log_holds_only_well_formed_text))
