/* Runs examples/career as its reader would. */
#include "hooks/support/harness.h"

static const char *run(const char *addons) {
    const char *folder = scratch_folder("career");
    const char *arguments[] = {CAREER, addons, folder, NULL};
    assert_int_equal(run_child(arguments, text_of("%s/output.txt", folder)), 0);
    return read_file(text_of("%s/output.txt", folder));
}

static void assert_in_order(const char *text, const char *const *parts) {
    for (; *parts; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts) + strlen(*parts);
    }
}

TEST(with_no_addons_the_game_runs_its_own_code) {
    assert_in_order(run(scratch_folder("no-addons")),
                    (const char *[]){"player: contract on day 3, race on day 10, ",
                                     "contract on day 200\nrival: contract on day 3\n",
                                     "Aurora: aurora.png\nBasalt: basalt.png\n", NULL});
}

TEST(addons_that_need_one_function_work_side_by_side) {
    assert_in_order(
        run(CAREER_ADDONS),
        (const char *[]){
            "[career.whatif] season 2017 has 2 teams\n",
            "[career.progressive] season 2017 applied with 3 teams\n",
            "[career.progressive] contract event on day 10: no contract yet\n",
            "[career.editor] contract event added on day 10\n",
            "[hooks] career.calendar.add_activity: after handler from career.calendar-log faulted",
            "(C++ exception", "); handler detached for this session\n",
            "[career.editor] contract event added on day 3\n",
            "[career.editor] contract event skipped on day 200 by career.progressive\n",
            "player: contract on day 10, race on day 10\nrival: contract on day 3\n",
            "[hooks] team.logo.resolve (hot): table built at session.load: 2 entries, 1 handler",
            "(career.progressive), ", "Aurora: aurora_2017.png\nBasalt: basalt.png\n", NULL});
}

RUN_TESTS(cmocka_unit_test(with_no_addons_the_game_runs_its_own_code),
          cmocka_unit_test(addons_that_need_one_function_work_side_by_side))
