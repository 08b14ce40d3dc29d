#include "assets/path.h"

#include "support/check.h"

#include <string.h>

TEST(a_clean_path_has_single_slashes_and_stays_under_its_start) {
    const char *const cases[][3] = {{"a", "..\\.b//./c/", ".b/c"},
                                    {NULL, "a/.../..", "a"},
                                    {"..", "a", NULL},
                                    {"a", "../..", NULL}};
    char out[CT_PATH_SIZE];
    for (int i = 0; i < 4; i++) {
        assert_int_equal(ct_path_clean(out, cases[i][0], cases[i][1]), cases[i][2] != NULL);
        if (cases[i][2]) assert_string_equal(out, cases[i][2]);
    }
}

TEST(a_path_is_within_a_folder_only_at_a_slash) {
    assert_string_equal(ct_path_within("/a/b", "/a"), "b");
    assert_string_equal(ct_path_within("/a/b", "/"), "a/b");
    assert_string_equal(ct_path_within("/a", ""), "a");
    assert_null(ct_path_within("/ab", "/a"));
}

RUN_TESTS(cmocka_unit_test(a_clean_path_has_single_slashes_and_stays_under_its_start),
          cmocka_unit_test(a_path_is_within_a_folder_only_at_a_slash))
