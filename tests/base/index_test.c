#include "base/index.h"
#include "support/check.h"

enum { ITEMS = 20000 };

static ct_index filled(int keys) {
    ct_index index = ct_index_of(NULL);
    assert_true(ct_index_reserve(&index, ITEMS));
    ct_index_clear(&index);
    for (int item = 0; item < ITEMS; item++) ct_index_add(&index, item, (uint64_t)(item % keys));
    return index;
}

TEST(the_items_of_a_key_come_in_the_order_added_without_those_removed) {
    ct_index index = filled(100);
    for (int item = 0; item < ITEMS; item += 200) ct_index_remove(&index, item);
    int expected = 100;
    for (int at = ct_index_first(&index, 0); at >= 0; at = ct_index_next(&index, at)) {
        if (at % 100 != 0) continue;
        assert_int_equal(at, expected);
        expected += 200;
    }
    assert_int_equal(expected, ITEMS + 100);
    ct_index_free(&index);
}

/* With two items to a bucket, a search meets on average the item and one other. */
TEST(a_search_looks_at_few_items_however_many_there_are) {
    ct_index index = filled(ITEMS);
    int looks = 0;
    for (int item = 0; item < ITEMS; item++, looks++) {
        for (int at = ct_index_first(&index, (uint64_t)item); at != item; looks++) {
            at = ct_index_next(&index, at);
        }
    }
    assert_near((double)looks / ITEMS, 2, 0.1);
    ct_index_free(&index);
}

TEST(growing_or_running_out_of_room_makes_it_stale) {
    ct_index index = filled(1);
    assert_true(ct_index_reserve(&index, ITEMS) && index.current);
    ct_index_add(&index, ITEMS, 0);
    assert_false(index.current);
    ct_index_clear(&index);
    assert_int_equal(ct_index_first(&index, 0), -1);
    assert_true(ct_index_reserve(&index, ITEMS + 1) && !index.current);
    ct_index_free(&index);
}

RUN_TESTS(cmocka_unit_test(the_items_of_a_key_come_in_the_order_added_without_those_removed),
          cmocka_unit_test(a_search_looks_at_few_items_however_many_there_are),
          cmocka_unit_test(growing_or_running_out_of_room_makes_it_stale))
