#include "base/error.h"

#include "support/check.h"

#include <string.h>

TEST(a_long_cause_is_cut_between_characters) {
    static const char *const characters[] = {"a", "\xC3\xA9", "\xE7\x81\xAB", "\xF0\x9F\x94\xA5"};
    for (size_t width = 1; width <= 4; width++) {
        char text[1024] = "";
        for (size_t at = 0; at < 900; at += width) memcpy(text + at, characters[width - 1], width);
        ct_error error;
        ct_fail(&error, CT_ERROR_INVALID, "%s", text);
        assert_in_range(strlen(error.cause), sizeof error.cause - 1 - width,
                        sizeof error.cause - 1);
        assert_int_equal(strlen(error.cause) % width, 0);
    }
}

RUN_TESTS(cmocka_unit_test(a_long_cause_is_cut_between_characters))
