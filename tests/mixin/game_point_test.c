#include "mixin/support/machine.h"
#include "mixin/support/triple_point.h"
#include "mixin/targets.h"
#include "support/counting_allocator.h"

static void unsubscribe(const char *owner, ct_subscription subscription) {
    const ct_host *addon = ct_hooks_host(hooks, owner);
    addon->unsubscribe(addon, subscription);
}

TEST(the_game_is_patched_only_from_the_first_subscriber_to_the_last) {
    ct_function function = exported(TARGETS_MODULE, "target_triple");
    code_copy before = copy_code(function);
    define_triple(triple_wrap());
    assert_true(ct_point_live(hooks, TRIPLE_POINT));
    assert_code_is(function, before);

    ct_subscription first = subscribe_increment("a"), second = subscribe_increment("b");
    assert_int_equal(target_triple(0), 6011);
    assert_int_equal(installed_count(), 1);
    unsubscribe("a", first);
    assert_int_equal(target_triple(0), 3011);
    unsubscribe("b", second);
    assert_code_is(function, before);
    assert_contains(logged, "[mixin] target_triple: restored\n");
}

TEST(a_subscriber_may_come_before_the_point) {
    subscribe_increment("a");
    define_triple(triple_wrap());
    assert_int_equal(target_triple(0), 3011);
}

static bool replace_odd(void *payload, void *user) {
    (void)user;
    triple *call = payload;
    if (call->x % 2 == 0) return false;
    call->result = -1;
    return true;
}

static void record(const void *payload, const ct_outcome *outcome, void *seen) {
    *(int *)seen = outcome->replaced ? 0 : ((const triple *)payload)->result;
}

TEST(replace_stands_in_for_the_game_and_after_sees_its_result) {
    int seen = 1;
    define_triple(triple_wrap());
    ct_subscribe(hooks, &(ct_handler_def){.type = TRIPLE, .replace = replace_odd}, NULL);
    ct_subscribe(hooks, &(ct_handler_def){.type = TRIPLE, .after = record, .user = &seen}, NULL);
    assert_true(target_triple(1) == -1 && seen == 0);
    assert_true(target_triple(2) == 6011 && seen == 6011);
}

static void leave(void *payload, void *subscription) {
    ((triple *)payload)->x = 1;
    ct_unsubscribe(hooks, *(ct_subscription *)subscription);
}

TEST(the_last_subscriber_may_leave_from_inside_the_call) {
    define_triple(triple_wrap());
    ct_subscription own;
    own =
        ct_subscribe(hooks, &(ct_handler_def){.type = TRIPLE, .before = leave, .user = &own}, NULL);
    assert_int_equal(target_triple(0), 3011);
    assert_int_equal(installed_count(), 0);
    assert_int_equal(target_triple(0), 11);
}

TEST(a_point_can_cover_a_virtual_slot) {
    ct_mixin_def wrap = triple_wrap();
    wrap.target.symbol = "target_table";
    wrap.target.slot = true;
    define_triple(wrap);
    subscribe_increment("a");
    assert_true(target_dispatch(0, 0) == 3011 && target_triple(0) == 11);
}

TEST(a_stale_binding_makes_the_point_unavailable_and_says_why) {
    ct_mixin_def wrap = triple_wrap();
    wrap.target.expect = "06";
    define_triple(wrap);
    assert_false(ct_point_live(hooks, TRIPLE_POINT));
    subscribe_increment("a");
    assert_int_equal(target_triple(0), 11);
    assert_contains(logged,
                    "[hooks] game.triple unavailable: target_triple: stale binding: the byte");
    assert_contains(logged, "where 06 is expected; subscribers a not run\n");
}

TEST(a_point_below_the_required_level_does_not_ship) {
    ct_mixin_def wrap = triple_wrap();
    ct_point_def def = {.type = TRIPLE};
    wrap.target.level = CT_BINDING_GUESSED;
    assert_int_equal(ct_game_point_define(host, &def, &wrap, NULL, &error), CT_ERROR_NOT_FOUND);
    assert_string_equal(error.message, "game.triple: the catalogue has no target_triple");
    wrap.target.level = CT_BINDING_READ;
    assert_int_equal(ct_game_point_define(host, &def, &wrap, NULL, &error), CT_ERROR_UNSUPPORTED);
    assert_string_equal(error.message,
                        "game.triple: its binding, target_triple, is at L1 and needs L2");
    assert_null(ct_point_find(hooks, TRIPLE_POINT));

    fixture_reopen(&(ct_mixins_def){.required_level = CT_BINDING_READ}, NULL);
    define_triple(wrap);
}

static int games_calls;

CT_WRAP(count_calls, "target_triple", int, (int x)) {
    games_calls++;
    return CT_NEXT(count_calls)(x);
}

CT_WRAP(read_table, "target_triple", int, (int x)) {
    const triple *entry = ct_hot_read(triple_point, (uint32_t)x);
    return entry ? entry->result : CT_NEXT(read_table)(x);
}

static uint32_t count_keys(void *count) {
    return *(const uint32_t *)count;
}

static void fill_key(void *user, uint32_t key, void *payload) {
    (void)user;
    ((triple *)payload)->x = (int)key;
}

static void run_game(void *user, void *payload) {
    (void)user;
    ((triple *)payload)->result = CT_NEXT(read_table)(((triple *)payload)->x);
}

static void define_hot(const char *expect) {
    static uint32_t count = 3;
    ct_point_def def = {.type = TRIPLE,
                        .hot = {"session.load", count_keys, fill_key, run_game, &count}};
    ct_mixin_def wrap = read_table;
    wrap.target.level = CT_BINDING_VERIFIED;
    wrap.target.expect = expect;
    assert_int_equal(ct_game_point_define(host, &def, &wrap, &triple_point, &error), CT_OK);
}

TEST(a_hot_point_calls_the_game_once_for_each_key_and_only_when_wanted) {
    games_calls = 0;
    must_add(host, &count_calls);
    define_hot(NULL);
    assert_int_equal(ct_hooks_moment(hooks, "session.load", &error), CT_OK);
    assert_int_equal(games_calls, 0);

    subscribe_increment("a");
    for (int i = 0; i < 30; i++) assert_int_equal(target_triple(i % 3), 3000 * (i % 3 + 1) + 11);
    assert_int_equal(games_calls, 3);
    assert_int_equal(target_triple(3), 9011);
}

TEST(a_hot_point_with_a_stale_binding_never_calls_the_function) {
    read_table_next = NULL;
    define_hot("06");
    subscribe_increment("a");
    assert_int_equal(ct_hooks_moment(hooks, "session.load", &error), CT_OK);
    assert_null(ct_hot_read(triple_point, 0));
}

TEST(running_out_of_memory_at_any_moment_leaves_no_patch_and_no_leak) {
    ct_function function = exported(TARGETS_MODULE, "target_triple");
    code_copy before = copy_code(function);
    for (long fail_at = 1, made = 1; fail_at <= made; fail_at++) {
        allocation_counts counts = {0};
        ct_hooks *tight = make_hooks((ct_hooks_def){.allocator = counting_allocator(&counts)});
        long already = counts.made;
        counts.fail_at = already + fail_at;
        const ct_host *owner = ct_hooks_host(tight, NULL);
        ct_mixin_def wrap = triple_wrap();
        ct_mixins_enable(tight, NULL, NULL);
        ct_game_point_define(owner, &(ct_point_def){.type = TRIPLE}, &wrap, &triple_point, NULL);
        ct_subscribe(tight, &(ct_handler_def){.type = TRIPLE, .replace = replace_odd}, NULL);
        ct_mixin_add(owner, &count_calls, NULL);
        assert_int_equal(target_triple(2), 6011);
        if (counts.made - already >= made) made = counts.made - already + 1;
        ct_hooks_destroy(tight);
        assert_int_equal(counts.live, 0);
        assert_code_is(function, before);
    }
}

RUN_TESTS(MIXIN_TEST(running_out_of_memory_at_any_moment_leaves_no_patch_and_no_leak),
          MIXIN_TEST(the_game_is_patched_only_from_the_first_subscriber_to_the_last),
          MIXIN_TEST(a_subscriber_may_come_before_the_point),
          MIXIN_TEST(replace_stands_in_for_the_game_and_after_sees_its_result),
          MIXIN_TEST(the_last_subscriber_may_leave_from_inside_the_call),
          MIXIN_TEST(a_point_can_cover_a_virtual_slot),
          MIXIN_TEST(a_stale_binding_makes_the_point_unavailable_and_says_why),
          MIXIN_TEST(a_point_below_the_required_level_does_not_ship),
          MIXIN_TEST(a_hot_point_calls_the_game_once_for_each_key_and_only_when_wanted),
          MIXIN_TEST(a_hot_point_with_a_stale_binding_never_calls_the_function))
