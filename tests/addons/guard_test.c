/* Real libraries that really fault, each time in a child process. */
#include "addons/json.h"
#include "addons/system.h"
#include "hooks/support/harness.h"

#include <stdlib.h>

enum { CRASH_HANDLER_STATUS = 42 };

typedef struct fault {
    const char *kind, *what;
} fault;

static const fault FAULTS[] = {
    {"write", "access violation"},
    {"stack", "stack overflow"},
#ifdef __x86_64__
    {"divide", "arithmetic fault"},
    {"trap", "illegal instruction"},
#endif
    {"throw", "C++ exception \"no \"season\" yet\""},
    {"number", "C++ exception"},
};
enum { FAULT_COUNT = sizeof FAULTS / sizeof *FAULTS };

static const char *folder;
static char output[8192];

static void add(const char *kind, const char *phase) {
    char id[64];
    snprintf(id, sizeof id, "%s-%s", kind, phase);
    write_addon(folder, id,
                text_of("{\"id\": \"%s\", \"version\": \"1.2\", \"library\": \"faulty\"}", id),
                "faulty");
}

static int run(const char *first_word, const char *second_word) {
    const char *arguments[] = {VICTIM, folder, first_word, second_word, NULL};
    int status = run_child(arguments, text_of("%s/output.txt", folder));
    snprintf(output, sizeof output, "%s", read_file(text_of("%s/output.txt", folder)));
    return status;
}

static void assert_carried_on(int status) {
    assert_contains(output, "last handler saw 10\nlast handler saw 20\nrounding kept\ncarried on");
    assert_int_equal(status, 0);
}

static const char *field_of(json_object *object, const char *key) {
    return json_object_get_string(json_object_object_get(object, key));
}

static void check_isolation(const char *word) {
    folder = scratch_folder("guard");
    for (int i = 0; i < FAULT_COUNT; i++) add(FAULTS[i].kind, "after");
    assert_carried_on(run(word, NULL));
    for (int i = 0; i < FAULT_COUNT; i++) {
        assert_contains(output, text_of("[hooks] test.sum: after handler from %s-after faulted "
                                        "(%s at faulty" CT_LIBRARY_SUFFIX "+0x",
                                        FAULTS[i].kind, FAULTS[i].what));
    }
    assert_int_equal(count_of(output, "); handler detached for this session\n"), FAULT_COUNT);

    json_object *root = ct_addon_json_read(text_of("%s/conflicts.json", folder), NULL);
    json_object *list = json_object_object_get(root, "conflicts");
    assert_int_equal(json_object_array_length(list), FAULT_COUNT);
    json_object *last = json_object_array_get_idx(list, FAULT_COUNT - 1);
    assert_string_equal(field_of(last, "kind"), "fault");
    assert_string_equal(field_of(last, "addon"), "write-after");
    assert_string_equal(field_of(last, "point"), "test.sum");
    assert_string_equal(field_of(last, "phase"), "after");
    assert_string_equal(field_of(last, "reason"), "access violation");
    assert_contains(output, field_of(last, "where"));
    json_object_put(root);
    assert_string_equal(read_file(text_of("%s/crash.txt", folder)), "");
}

TEST(an_after_handler_that_faults_is_logged_detached_and_listed) {
    check_isolation("crash-handler");
}

TEST(the_guard_works_on_other_threads) {
    check_isolation("thread");
}

TEST(a_second_stack_overflow_and_a_jump_to_nowhere_are_caught_too) {
    folder = scratch_folder("guard");
    add("stack", "after-1");
    add("stack", "after-2");
    add("jump", "after");
    assert_carried_on(run(NULL, NULL));
    assert_int_equal(count_of(output, "faulted (stack overflow at faulty"), 2);
    assert_contains(output, "jump-after faulted (access violation at 0x0)");
}

TEST(a_fault_inside_a_call_to_the_host_gives_back_its_lock) {
    folder = scratch_folder("guard");
    add("locked", "after");
    assert_carried_on(run(NULL, NULL));
    assert_contains(output, "locked-after faulted (access violation");
}

TEST(a_before_or_replace_handler_that_faults_ends_the_program_and_is_named_first) {
    for (int i = 0; i < 2 * FAULT_COUNT; i++) {
        const char *phase = i % 2 ? "replace" : "before";
        const fault *f = &FAULTS[i / 2];
        folder = scratch_folder("guard");
        add(f->kind, phase);
        if (run(NULL, NULL) == 0)
            fail_msg("%s-%s did not end the program: %s", f->kind, phase, output);
        assert_null(strstr(output, "last handler"));
        const char *report = read_file(text_of("%s/crash.txt", folder));
        const char *start = text_of("%s-%s crashed in its %s handler of test.sum (%s at faulty",
                                    f->kind, phase, phase, f->what);
        assert_contains(report, start);
        assert_ptr_equal(strstr(report, start), report);
        assert_string_equal(output, report);
    }
}

static const fault ENDINGS[] = {
    {"assert", "abort, as from a failed assert"},
    {"abort", "abort"},
    {"terminate", "abort"},
/* AddressSanitizer has a handler for this signal, and a host that has one may go on. */
#if !defined(_WIN32) && !defined(__SANITIZE_ADDRESS__)
    {"raise", "fatal signal"},
#endif
#ifdef __x86_64__
    {"breakpoint", "breakpoint"},
#endif
};

TEST(a_handler_of_any_phase_that_ends_the_program_itself_is_named) {
    static const char *const PHASES[] = {"before", "replace", "after"};
    for (size_t i = 0; i < 3 * (sizeof ENDINGS / sizeof *ENDINGS); i++) {
        const char *phase = PHASES[i % 3];
        const fault *f = &ENDINGS[i / 3];
        folder = scratch_folder("guard");
        add(f->kind, phase);
        assert_int_not_equal(run(i % 2 ? "thread" : NULL, NULL), 0);
        assert_null(strstr(output, "last handler"));
        const char *report = read_file(text_of("%s/crash.txt", folder));
        const char *start = text_of("%s-%s crashed in its %s handler of test.sum (%s", f->kind,
                                    phase, phase, f->what);
        assert_ptr_equal(strstr(report, start), report);
        assert_contains(report, " at faulty");
        assert_contains(output, report);
    }
}

TEST(the_hosts_handler_still_gets_an_abort_and_only_a_handlers_is_reported) {
    folder = scratch_folder("guard");
    assert_int_equal(run("abort-handler", "abort-in-own-code"), CRASH_HANDLER_STATUS);
    assert_int_not_equal(run("abort-in-own-code", NULL), 0);
    assert_string_equal(read_file(text_of("%s/crash.txt", folder)), "");
    add("assert", "before");
    assert_int_equal(run("abort-handler", NULL), CRASH_HANDLER_STATUS);
    assert_contains(read_file(text_of("%s/crash.txt", folder)), "assert-before crashed");
}

static void assert_reached_the_host(int status) {
    assert_int_equal(status, CRASH_HANDLER_STATUS);
    assert_null(strstr(output, "[hooks]"));
    assert_string_equal(read_file(text_of("%s/crash.txt", folder)), "");
}

TEST(faults_outside_handlers_reach_the_hosts_crash_handler_untouched) {
    folder = scratch_folder("guard");
    add("harmless", "before");
    assert_reached_the_host(run("crash-handler", "fault-in-own-code"));
    assert_string_equal(output, "host's crash handler: 0x40\n");
    assert_reached_the_host(run("crash-handler", "fault-after-destroy"));
    assert_contains(output, "host's crash handler: 0x40\n");
    assert_int_not_equal(run("fault-in-own-code", NULL), 0);
    assert_null(strstr(output, "carried on"));
    add("write", "load");
    assert_reached_the_host(run("crash-handler", NULL));
}

TEST(without_the_guard_a_fault_is_the_hosts_but_an_exception_is_still_caught) {
    folder = scratch_folder("guard");
    add("throw", "after");
    assert_carried_on(run("unguarded", NULL));
    folder = scratch_folder("guard");
    add("write", "after");
    assert_reached_the_host(run("unguarded", "crash-handler"));
}

TEST(an_exception_while_loading_skips_the_addon) {
    folder = scratch_folder("guard");
    add("throw", "load");
    assert_carried_on(run(NULL, NULL));
    assert_contains(output, "[addons] throw-load skipped: C++ exception \"no \"season\" yet\"\n");
}

RUN_TESTS(
    cmocka_unit_test(an_after_handler_that_faults_is_logged_detached_and_listed),
    cmocka_unit_test(the_guard_works_on_other_threads),
    cmocka_unit_test(a_second_stack_overflow_and_a_jump_to_nowhere_are_caught_too),
    cmocka_unit_test(a_fault_inside_a_call_to_the_host_gives_back_its_lock),
    cmocka_unit_test(a_before_or_replace_handler_that_faults_ends_the_program_and_is_named_first),
    cmocka_unit_test(a_handler_of_any_phase_that_ends_the_program_itself_is_named),
    cmocka_unit_test(the_hosts_handler_still_gets_an_abort_and_only_a_handlers_is_reported),
    cmocka_unit_test(faults_outside_handlers_reach_the_hosts_crash_handler_untouched),
    cmocka_unit_test(without_the_guard_a_fault_is_the_hosts_but_an_exception_is_still_caught),
    cmocka_unit_test(an_exception_while_loading_skips_the_addon))
