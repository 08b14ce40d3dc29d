#include "base/arena.h"
#include "base/array.h"
#include "base/memory.h"

#include "support/check.h"
#include "support/counting_allocator.h"

#include <limits.h>

TEST(sizes_that_would_overflow_never_reach_the_allocator) {
    allocation_counts counts = {0};
    ct_allocator allocator = counting_allocator(&counts);
    ct_arena arena = ct_arena_of(&allocator);
    assert_null(ct_allocate(&allocator, SIZE_MAX / 8 + 2, 8));
    assert_null(ct_arena_allocate(&arena, SIZE_MAX / 8 + 2, 8));
    assert_false(ct_array_reserve(&CT_ARRAY_OF(char, &allocator), (size_t)INT_MAX + 1));
    assert_int_equal(counts.made, 0);
}

TEST(an_item_that_is_put_last_is_there_once) {
    ct_array array = CT_ARRAY_OF(char, NULL);
    for (const char *at = "abcab"; *at; at++) assert_true(ct_array_put_last(&array, at));
    assert_int_equal(array.count, 3);
    assert_memory_equal(array.items, "cab", 3);
    ct_array_free(&array);
}

RUN_TESTS(cmocka_unit_test(sizes_that_would_overflow_never_reach_the_allocator),
          cmocka_unit_test(an_item_that_is_put_last_is_there_once))
