/* Runs examples/racing as its reader would. */
#include "hooks/support/harness.h"

static const char *play(const char *addons) {
    const char *output = text_of("%s/output.txt", scratch_folder("racing"));
    assert_int_equal(run_child((const char *[]){RACING, addons, NULL}, output), 0);
    return read_file(output);
}

TEST(without_addons_the_game_is_untouched) {
    assert_string_equal(play(NULL), "day 2: contract talks\nday 6: race\nsession at Harbour Park\n"
                                    "timing tower: falcon, comet, viper\nfuel 105 kg, prize 500\n"
                                    "next season: 2026\n");
}

TEST(two_addons_share_a_point_above_an_old_wrap) {
    const char *output = play(RACING_ADDONS);
    assert_contains(output, "[mixin] Game_AddActivity: core" LIBRARY_SUFFIX "(hooks, 100) > "
                            "old" LIBRARY_SUFFIX "(0)\n");
    assert_contains(output, "[racing.progressive] signed on day 9, with no talks\n"
                            "[racing.editor] day 9 stays free\n"
                            "[racing.editor] day 13 is booked\n"
                            "day 14: race\n");
}

TEST(the_hot_point_and_the_virtual_slot_take_effect) {
    const char *output = play(RACING_ADDONS);
    assert_int_equal(count_of(output, "team.logo.resolve (hot): table"), 1);
    assert_contains(output, "timing tower: falcon, comet-1987, viper\n");
    assert_contains(output, "next season: 2027\n");
}

TEST(the_old_overwrite_wins_and_the_guess_does_not_ship) {
    const char *output = play(RACING_ADDONS);
    assert_contains(output, "[hooks] session.fuel.load unavailable: old" LIBRARY_SUFFIX
                            " overwrites Game_FuelLoad; subscribers racing.progressive not run\n");
    assert_contains(output, "the fuel point is not live");
    assert_contains(output, "fuel 110 kg, prize 500\n");
    assert_contains(output,
                    "session.prize.pay not defined: its binding, Game_PrizeMoney, is at L0");
}

RUN_TESTS(cmocka_unit_test(without_addons_the_game_is_untouched),
          cmocka_unit_test(two_addons_share_a_point_above_an_old_wrap),
          cmocka_unit_test(the_hot_point_and_the_virtual_slot_take_effect),
          cmocka_unit_test(the_old_overwrite_wins_and_the_guess_does_not_ship))
