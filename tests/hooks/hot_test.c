#include "hooks/support/harness.h"
#include "support/counting_allocator.h"

static ct_hooks *hooks;
static ct_point *point;
static uint32_t keys;
static int calls, bonus, input_shift;

static uint32_t count_keys(void *user) {
    (void)user;
    return keys;
}

static void fill(void *user, uint32_t key, void *payload) {
    (void)user;
    ((sum *)payload)->input = (int)key + input_shift;
}

static void square(void *user, void *payload) {
    (void)user;
    sum *s = payload;
    s->result = s->input * s->input;
}

static void add_bonus(void *payload, void *user) {
    (void)user;
    ((sum *)payload)->input += bonus;
    calls++;
}

static bool hide_three(void *payload, void *user) {
    (void)user;
    return ((sum *)payload)->input == 3;
}

static void start(ct_hooks_def def) {
    hooks = make_hooks(def);
    ct_hot_def hot = {"session.load", count_keys, fill, square, NULL};
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM, .hot = hot}, NULL);
    keys = 11;
    calls = input_shift = 0;
    bonus = 1;
}

static ct_subscription subscribe(const char *id, ct_handler_def def) {
    const ct_host *host = ct_hooks_host(hooks, id);
    def.type = (ct_point_type)SUM;
    return host->subscribe(host, &def, NULL);
}

static int result_at(uint32_t key) {
    const sum *entry = ct_hot_read(point, key);
    return entry ? entry->result : -1;
}

TEST(the_chain_runs_once_for_each_key_at_the_moment) {
    start((ct_hooks_def){0});
    subscribe("first", (ct_handler_def){.before = add_bonus});
    subscribe("second", (ct_handler_def){.replace = hide_three});
    assert_int_equal(ct_hooks_moment(hooks, "career.loaded", NULL), CT_OK);
    assert_int_equal(result_at(0), -1);
    assert_int_equal(ct_hooks_moment(hooks, "session.load", NULL), CT_OK);
    for (int key = 0; key < 11; key++) {
        assert_int_equal(result_at((uint32_t)key), key == 2 ? 0 : (key + 1) * (key + 1));
    }
    assert_int_equal(result_at(11), -1);
    assert_int_equal(calls, 11);
    assert_contains(logged, "[hooks] test.sum (hot): table built at session.load: 11 entries, "
                            "2 handlers (first, second), ");
    assert_int_equal(count_of(logged, " ms\n"), 1);
    ct_hooks_destroy(hooks);
}

TEST(a_table_is_rebuilt_when_subscribers_change_and_old_entries_stay_readable) {
    start((ct_hooks_def){0});
    ct_hooks_moment(hooks, "session.load", NULL);
    const sum *old = ct_hot_read(point, 4);
    ct_subscription first = subscribe("a", (ct_handler_def){.before = add_bonus});
    ct_subscription second = subscribe("a", (ct_handler_def){.before = add_bonus});
    assert_int_equal(result_at(4), 36);
    assert_int_equal(count_of(logged, "table rebuilt"), 1);
    assert_int_equal(old->result, 16);
    ct_unsubscribe(hooks, first);
    assert_int_equal(result_at(4), 25);
    ct_unsubscribe(hooks, second);
    assert_int_equal(result_at(4), 16);
    keys = 0;
    ct_hooks_moment(hooks, "session.load", NULL);
    assert_int_equal(result_at(0), -1);
    ct_hooks_destroy(hooks);
}

static void read_own_table(void *payload, void *user) {
    (void)user;
    ((sum *)payload)->input = result_at(2);
    assert_int_equal(ct_hooks_moment(hooks, "session.load", NULL), CT_ERROR_INVALID);
}

TEST(a_table_is_swapped_in_whole_so_its_handlers_read_the_old_one) {
    start((ct_hooks_def){0});
    ct_hooks_moment(hooks, "session.load", NULL);
    subscribe("a", (ct_handler_def){.before = read_own_table});
    for (uint32_t key = 0; key < keys; key++) assert_int_equal(result_at(key), 16);
    ct_hooks_destroy(hooks);
}

TEST(checking_names_the_handler_whose_answer_changes) {
    start((ct_hooks_def){.check_hot = true});
    subscribe("steady", (ct_handler_def){.replace = hide_three});
    subscribe("fickle", (ct_handler_def){.before = add_bonus});
    ct_hooks_moment(hooks, "session.load", NULL);
    for (uint32_t key = 0; key < keys; key++) result_at(key);
    input_shift = 5;
    result_at(4);
    assert_string_equal(conflicts_of(hooks), "");

    input_shift = 0;
    bonus = 2;
    assert_int_equal(result_at(4), 25);
    assert_int_equal(result_at(5), 36);
    assert_string_equal(conflicts_of(hooks), "unstable|test.sum|fickle|before\n");
    assert_int_equal(count_of(logged, "its answer changed after the table was built, for key"), 1);
    ct_hooks_destroy(hooks);
}

TEST(repeated_tables_are_shared_and_trimming_frees_the_rest) {
    allocation_counts counts = {0};
    start((ct_hooks_def){.allocator = counting_allocator(&counts)});
    subscribe("a", (ct_handler_def){.before = add_bonus});
    ct_hooks_moment(hooks, "session.load", NULL);
    long one_table = counts.live, two_tables = 0;
    for (int i = 0; i < 20; i++) {
        bonus = i % 2;
        ct_hooks_moment(hooks, "session.load", NULL);
        if (i == 0) two_tables = counts.live;
        assert_int_equal(counts.live, two_tables);
        assert_int_equal(result_at(0), bonus);
    }
    ct_hooks_trim(hooks);
    assert_int_equal(counts.live, one_table);

    for (int step = 1; step <= 2; step++) {
        counts.fail_at = counts.made + step;
        assert_int_equal(ct_hooks_moment(hooks, "session.load", NULL), CT_ERROR_MEMORY);
        assert_int_equal(result_at(2), 9);
    }
    ct_hooks_destroy(hooks);
    assert_int_equal(counts.live, 0);
}

static void subscribe_again(void *payload, void *user) {
    (void)payload, (void)user;
    if (calls++ == 0) subscribe("late", (ct_handler_def){.before = add_bonus});
}

TEST(a_handler_that_subscribes_during_a_build_outdates_that_table) {
    for (int checking = 0; checking < 2; checking++) {
        start((ct_hooks_def){.check_hot = checking});
        keys = 1;
        subscribe("early", (ct_handler_def){.before = subscribe_again});
        ct_hooks_moment(hooks, "session.load", NULL);
        assert_contains(logged, ": 1 entry, ");
        assert_int_equal(result_at(0), 1);
        assert_string_equal(conflicts_of(hooks), "");
        ct_point_set_unavailable(point, NULL, "it is switched off");
        assert_int_equal(result_at(0), 0);
        ct_hooks_destroy(hooks);
    }
}

TEST(short_of_memory_a_checked_table_is_whole_or_absent) {
    for (long fail_at = 1; fail_at <= 4; fail_at++) {
        allocation_counts counts = {0};
        start((ct_hooks_def){.check_hot = true, .allocator = counting_allocator(&counts)});
        counts.fail_at = counts.made + fail_at;
        bool built = ct_hooks_moment(hooks, "session.load", NULL) == CT_OK;
        assert_int_equal(result_at(3), built ? 9 : -1);
        ct_hooks_destroy(hooks);
        assert_int_equal(counts.live, 0);
    }
}

TEST(only_the_thread_that_has_claimed_its_name_builds_a_table) {
    start((ct_hooks_def){0});
    ct_hot_def hot = {"level.load", count_keys, fill, square, NULL};
    ct_hooks_claim_thread(hooks, "main", NULL);
    ct_hooks_claim_thread(hooks, "audio", NULL);
    ct_point_define(hooks, &(ct_point_def){{"a", 16, 1}, .thread = "loader", .hot = hot}, NULL);
    assert_int_equal(ct_hooks_moment(hooks, "level.load", NULL), CT_ERROR_INVALID);
    ct_hooks_claim_thread(hooks, "loader", NULL);
    point =
        ct_point_define(hooks, &(ct_point_def){{"b", 16, 1}, .thread = "audio", .hot = hot}, NULL);
    assert_int_equal(ct_hooks_moment(hooks, "level.load", NULL), CT_OK);
    assert_int_equal(result_at(3), 9);
    ct_hooks_destroy(hooks);
}

RUN_TESTS(
    cmocka_unit_test(the_chain_runs_once_for_each_key_at_the_moment),
    cmocka_unit_test(a_table_is_rebuilt_when_subscribers_change_and_old_entries_stay_readable),
    cmocka_unit_test(a_table_is_swapped_in_whole_so_its_handlers_read_the_old_one),
    cmocka_unit_test(checking_names_the_handler_whose_answer_changes),
    cmocka_unit_test(repeated_tables_are_shared_and_trimming_frees_the_rest),
    cmocka_unit_test(a_handler_that_subscribes_during_a_build_outdates_that_table),
    cmocka_unit_test(short_of_memory_a_checked_table_is_whole_or_absent),
    cmocka_unit_test(only_the_thread_that_has_claimed_its_name_builds_a_table))
