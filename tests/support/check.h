/* What every C test includes: cmocka, and assertions on floats, vectors and colours. */
#ifndef CT_TESTS_CHECK_H
#define CT_TESTS_CHECK_H

#include "cantrip/math.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Declares a test, named for the rule that it checks. */
#define TEST(name) static void name(void **cmocka_state __attribute__((unused)))

/* The test program's main function; list each test as cmocka_unit_test(name). */
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec3(actual, x, y, z, tolerance)                                                    \
    check_vec3(actual, ct_vec3_of(x, y, z), tolerance, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance)                                              \
    check_vec3(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_argb(actual, argb) assert_int_equal(argb_of(actual), argb)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_vec3(ct_vec3 actual, ct_vec3 expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
uint32_t argb_of(ct_color color);

/* The path of a file in the folder named by CANTRIP_CORPUS, valid until the next call. Skips the
 * test if that is not set. */
const char *corpus_path(const char *relative);

#endif
