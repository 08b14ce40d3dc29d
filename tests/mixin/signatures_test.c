/* Compiled functions of every calling shape. The arguments name builds of targets.c. */
#include "base/memory.h"
#include "mixin/support/machine.h"
#include "mixin/targets.h"

#include <stdio.h>

static const char *library;

#define TARGET(name) ((__typeof__(&(name)))exported(library, #name))

static ct_mixin add_in_library(ct_mixin_def def) {
    def.target.module = library;
    return must_add(host, &def);
}

CT_WRAP(integers, "target_integers", int64_t,
        (int8_t a, int16_t b, int c, int64_t d, int e, int f, int g, int64_t h, int i)) {
    return -CT_NEXT(integers)(a, b, c, d, e, f, g, h, i + 1);
}

TEST(integers_pass_in_registers_and_on_the_stack) {
    add_in_library(integers);
    int64_t big = (int64_t)1 << 40;
    assert_int_equal(TARGET(target_integers)(-1, 2, 3, big, 5, 6, 7, big, 9),
                     -(-1 + 4 + 9 + 25 + 36 + 49 + 90 + 12 * big));
}

CT_WRAP(reals, "target_reals", double,
        (float a, double b, int c, double d, float e, double f, double g, double h, double i,
         double j, float k)) {
    return CT_NEXT(reals)(a + 0.5f, b, c, d, e, f, g, h, i, j, k + 1) / 2;
}

TEST(floating_point_passes_in_registers_and_on_the_stack) {
    add_in_library(reals);
    double squares_to_11 = 11.0 * 12 * 23 / 6;
    assert_true(TARGET(target_reals)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) ==
                (squares_to_11 + 11.5) / 2);
}

CT_WRAP(small, "target_pair", pair, (pair value)) {
    value.count++;
    return CT_NEXT(small)(value);
}

CT_WRAP(large, "target_block", block, (block value, int extra)) {
    block result = CT_NEXT(large)(value, extra * 10);
    result.values[0] = -result.values[0];
    return result;
}

TEST(structs_pass_and_return_by_value) {
    add_in_library(small);
    add_in_library(large);
    pair swapped = TARGET(target_pair)((pair){3, 8});
    assert_true(swapped.count == 8 && swapped.weight == 4);
    block reversed = TARGET(target_block)((block){{1, 2, 3, 4, 5}}, 1);
    const block expected = {{-15, 14, 13, 12, 11}};
    assert_memory_equal(&reversed, &expected, sizeof expected);
}

TEST(a_patch_leaves_the_count_of_variadic_registers_alone) {
    add_in_library(relay_wrap(0, (ct_binding){.symbol = "target_variadic"}));
    assert_true(TARGET(target_variadic)(4, 0.5, 1.0, 2.0, 4.0) == 7.5);
    assert_int_equal(relay_calls[0], 1);
}

TEST(recursion_passes_the_wrap_each_time) {
    add_in_library(relay_wrap(0, (ct_binding){.symbol = "target_fibonacci"}));
    assert_int_equal(TARGET(target_fibonacci)(10), 55);
    assert_int_equal(relay_calls[0], 2 * 89 - 1);
}

CT_OVERWRITE(difference, "target_sum", int, (int a, int b)) {
    return a - b;
}

TEST(an_overwrite_stands_in_until_it_is_removed) {
    code_copy before = copy_code((ct_function)TARGET(target_sum));
    ct_mixin mixin = add_in_library(difference);
    assert_int_equal(TARGET(target_sum)(5, 2), 3);
    must_remove(host, mixin);
    assert_code_is(TARGET(target_sum), before);
    assert_int_equal(TARGET(target_sum)(5, 2), 5017);
}

CT_MID(half_first, "target_reals", 0, registers) {
    registers->xmm[0].f32[0] /= 2;
}

TEST(a_mid_hook_changes_an_argument) {
    add_in_library(half_first);
    assert_true(TARGET(target_reals)(9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0) == 4.5);
}

static void disturb(ct_registers *registers, void *visits) {
    char text[64];
    snprintf(text, sizeof text, "%f", (double)registers->rax / 3);
    *(int *)visits += text[0] != '\0';
}

TEST(a_mid_hook_at_any_offset_is_harmless_or_refused) {
    /* bits: 1, then 12, 28, 24, 29, 29, 29, 29, 30; total: 29, 58, 52. */
    static const int values[] = {0, 1, 2, 3, 4, 5, 6, 7};
    assert_true(TARGET(target_medley)(values, CT_COUNT_OF(values)) == 82);
    int installed = 0, visits = 0;
    ct_mixin_def mid = {.kind = CT_MIXIN_MID, .mid = disturb, .user = &visits};
    mid.target = (ct_binding){.module = library, .symbol = "target_medley"};
    for (;; mid.offset++) {
        ct_mixin mixin = ct_mixin_add(host, &mid, &error);
        if (!mixin.id && strstr(error.cause, "outside the function")) break;
        if (!mixin.id) continue;
        if (TARGET(target_medley)(values, CT_COUNT_OF(values)) != 82) {
            fail_msg("wrong with a mid-hook at offset %d", (int)mid.offset);
        }
        must_remove(host, mixin);
        installed++;
    }
    assert_true(installed >= 20 && visits >= installed);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        MIXIN_TEST(integers_pass_in_registers_and_on_the_stack),
        MIXIN_TEST(floating_point_passes_in_registers_and_on_the_stack),
        MIXIN_TEST(structs_pass_and_return_by_value),
        MIXIN_TEST(a_patch_leaves_the_count_of_variadic_registers_alone),
        MIXIN_TEST(recursion_passes_the_wrap_each_time),
        MIXIN_TEST(an_overwrite_stands_in_until_it_is_removed),
        MIXIN_TEST(a_mid_hook_changes_an_argument),
        MIXIN_TEST(a_mid_hook_at_any_offset_is_harmless_or_refused)};
    int failures = count < 2;
    for (int i = 1; i < count; i++) {
        library = arguments[i];
        printf("%s\n", library);
        load_library(library);
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures != 0;
}
