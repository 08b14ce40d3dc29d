/* Who gives way to whom: raw mixins, game hook points, and the stages of loading. */
#include "hooks/owner.h"
#include "mixin/addons/fuel.h"
#include "mixin/support/machine.h"
#include "mixin/support/triple_point.h"
#include "mixin/targets.h"

CT_WRAP(negate, "target_triple", int, (int x)) {
    return -CT_NEXT(negate)(2 * x);
}

CT_OVERWRITE(identity, "target_triple", int, (int x)) {
    return x;
}

CT_OVERWRITE(no_sum, "target_sum", int, (int a, int b)) {
    return a * b;
}

CT_MID(onlooker, "target_triple", 0, registers) {
    (void)registers;
}

static const char *reports;

static const ct_host *addon(const char *id) {
    return ct_hooks_host(hooks, id);
}

static int open_with_reports(void **state) {
    (void)state;
    reports = scratch_folder("mixin-conflicts");
    fixture_reopen(NULL, reports);
    define_triple(triple_wrap());
    return 0;
}

static const char *conflicts_file(void) {
    return read_file(text_of("%s/conflicts.json", reports));
}

/* `live`, the log, the listing and the file all give this reason, and nothing else is amiss. */
static void assert_unavailable(const char *reason) {
    assert_false(ct_point_live(hooks, TRIPLE_POINT));
    assert_contains(logged, reason);
    assert_contains(conflicts_file(), reason);
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    assert_string_equal(conflicts_of(hooks), "unavailable|game.triple|old|\n");
    assert_string_equal(listing->conflicts[0].reason, reason);
    assert_string_equal(listing->points[0].unavailable, reason);
    ct_hooks_listing_free(listing);
}

TEST(a_wrap_on_the_same_function_chains_below_the_hook_point) {
    must_add(addon("old"), &negate);
    subscribe_increment("a");
    assert_int_equal(target_triple(1), -(3000 * 2 * (1 + 1) + 11));
    assert_contains(logged, "[mixin] target_triple: core(hooks, 100) > old(0)\n");
    assert_string_equal(conflicts_of(hooks), "");
}

TEST(a_raw_overwrite_wins_and_the_point_names_every_subscriber_that_does_not_run) {
    subscribe_increment("a");
    subscribe_increment("b");
    ct_mixin overwrite = must_add(addon("old"), &identity);
    assert_int_equal(target_triple(5), 5);
    assert_unavailable("old overwrites target_triple");
    assert_contains(logged, "[hooks] game.triple unavailable: old overwrites target_triple; "
                            "subscribers a, b not run\n");

    must_remove(addon("old"), overwrite);
    assert_true(ct_point_live(hooks, TRIPLE_POINT));
    assert_int_equal(target_triple(0), 6011);
    assert_null(strstr(conflicts_file(), "overwrites"));
}

TEST(an_overwrite_of_the_function_in_a_slot_wins_over_the_point_on_that_slot) {
    ct_owner_remove(ct_owner_of(addon("core")));
    ct_mixin_def wrap = triple_wrap();
    wrap.target.symbol = "target_table";
    wrap.target.slot = true;
    define_triple(wrap);
    subscribe_increment("a");
    must_add(addon("old"), &identity);
    assert_int_equal(target_dispatch(0, 5), 5);
    assert_unavailable("old overwrites target_triple");
}

TEST(a_point_wanted_early_waits_for_the_window_stage_to_end) {
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_EARLY);
    subscribe_increment("a");
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_WINDOW);
    assert_int_equal(installed_count(), 0);
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_RUNNING);
    assert_int_equal(target_triple(0), 3011);
}

TEST(a_hook_point_never_drops_an_addon) {
    const ct_addon_stage stages[] = {CT_ADDON_STAGE_EARLY, CT_ADDON_STAGE_WINDOW};
    for (int i = 0; i < 2; i++) {
        open_with_reports(NULL);
        ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_EARLY);
        subscribe_increment("a");
        ct_hooks_begin_stage(hooks, stages[i]);
        must_add(addon("old"), &identity);
        ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_RUNNING);
        assert_int_equal(target_triple(5), 5);
        assert_unavailable("old overwrites target_triple");
        assert_true(ct_owner_find(hooks, "a") && ct_owner_find(hooks, "old") &&
                    ct_owner_find(hooks, "core"));
    }
}

TEST(a_late_hook_point_refuses_itself_over_a_mid_hook) {
    must_add(addon("old"), &onlooker);
    subscribe_increment("a");
    assert_int_equal(target_triple(0), 11);
    assert_unavailable("old has a mid-hook at target_triple+0x0");
    assert_int_equal(installed_count(), 1);
}

TEST(overlapping_an_early_mixin_drops_the_later_addon_whole) {
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_EARLY);
    must_add(addon("old"), &negate);
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_WINDOW);
    const ct_host *later = addon("later");
    subscribe_increment("later");
    must_add(later, &no_sum);
    must_refuse(later, &identity,
                "target_triple: overlaps an early mixin: old wraps target_triple");
    must_refuse(later, &no_sum, "no longer loaded");
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_RUNNING);

    assert_null(ct_owner_find(hooks, "later"));
    assert_true(target_triple(0) == -11 && target_sum(1, 1) == 1010);
    assert_contains(conflicts_file(), "\"dropped\"");
    assert_string_equal(conflicts_of(hooks), "dropped||later|\n");
}

TEST(overlapping_any_other_mixin_loses_only_that_mixin) {
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_WINDOW);
    must_add(addon("old"), &identity);
    must_add(addon("later"), &no_sum);
    must_refuse(addon("later"), &negate, "overlaps another mixin: old overwrites target_triple");
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_RUNNING);
    assert_true(target_triple(4) == 4 && target_sum(2, 3) == 6);
    assert_contains(conflicts_file(), "\"refused_mixin\"");
}

TEST(neither_the_host_nor_an_addon_that_overlaps_itself_is_dropped) {
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_EARLY);
    must_add(addon("old"), &identity);
    must_refuse(addon("old"), &negate, "overlaps an early mixin");
    must_refuse(host, &negate, "overlaps an early mixin");
    assert_true(ct_owner_find(hooks, "old") && ct_owner_find(hooks, "host"));
}

SYSV int two_halves(int x);
ASSEMBLE(ALIGNED FUNCTION(two_halves, "mov $1, %eax\n add $1000, %eax\n ret"));

TEST(a_mid_hook_beyond_the_patch_lives_with_a_wrap_but_not_with_an_overwrite) {
    ct_binding target = {.name = "two_halves", .address = (uintptr_t)two_halves};
    ct_mixin_def wrap = relay_wrap(0, target), mid = onlooker, overwrite = identity;
    mid.target = overwrite.target = target;
    mid.offset = 5;
    must_add(addon("old"), &mid);
    must_refuse(host, &overwrite, "old has a mid-hook at two_halves+0x5");
    must_add(host, &wrap);
    assert_int_equal(two_halves(0), 1001);
}

TEST(the_stages_hold_for_real_addons_and_unloading_undoes_them) {
    assert_int_equal(ct_addons_load(hooks, "addons", &error), CT_OK);
    unary game_fuel = (unary)ct_binding_find(host, &GAME_FUEL, &error);
    assert_non_null(ct_owner_find(hooks, "test.fan"));
    assert_null(ct_owner_find(hooks, "test.rival"));
    assert_false(ct_point_live(hooks, "game.fuel"));
    assert_int_equal(game_fuel(3), 99);

    assert_int_equal(ct_addons_unload(hooks, "test.old", &error), CT_OK);
    assert_true(ct_point_live(hooks, "game.fuel"));
    assert_int_equal(game_fuel(3), 1000 * (3 + 1) + 7);
    assert_int_equal(ct_addons_unload(hooks, "test.core", &error), CT_OK);
    assert_int_equal(installed_count(), 0);
}

#define CONFLICT_TEST(name) cmocka_unit_test_setup_teardown(name, open_with_reports, fixture_close)

RUN_TESTS(
    CONFLICT_TEST(a_wrap_on_the_same_function_chains_below_the_hook_point),
    CONFLICT_TEST(a_raw_overwrite_wins_and_the_point_names_every_subscriber_that_does_not_run),
    CONFLICT_TEST(an_overwrite_of_the_function_in_a_slot_wins_over_the_point_on_that_slot),
    CONFLICT_TEST(a_point_wanted_early_waits_for_the_window_stage_to_end),
    CONFLICT_TEST(a_hook_point_never_drops_an_addon),
    CONFLICT_TEST(a_late_hook_point_refuses_itself_over_a_mid_hook),
    CONFLICT_TEST(overlapping_an_early_mixin_drops_the_later_addon_whole),
    CONFLICT_TEST(overlapping_any_other_mixin_loses_only_that_mixin),
    CONFLICT_TEST(neither_the_host_nor_an_addon_that_overlaps_itself_is_dropped),
    CONFLICT_TEST(a_mid_hook_beyond_the_patch_lives_with_a_wrap_but_not_with_an_overwrite),
    CONFLICT_TEST(the_stages_hold_for_real_addons_and_unloading_undoes_them))
