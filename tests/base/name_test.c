#include "base/name.h"
#include "support/check.h"

TEST(the_wanted_name_itself_is_never_suggested) {
    ct_suggestion suggestion = {.wanted = "hand"};
    ct_suggestion_offer(&suggestion, "hand");
    assert_null(suggestion.nearest);
    ct_suggestion_offer(&suggestion, "head");
    ct_suggestion_offer(&suggestion, "hand");
    assert_string_equal(suggestion.nearest, "head");
    ct_suggestion_offer(&suggestion, "Hand"); /* where letter case counts, this is the cure */
    assert_string_equal(suggestion.nearest, "Hand");
}

TEST(a_name_that_lacks_its_unit_beats_a_near_miss) {
    ct_suggestion suggestion = {.wanted = "life"};
    ct_suggestion_offer(&suggestion, "size");
    ct_suggestion_offer(&suggestion, "life_ms");
    ct_suggestion_offer(&suggestion, "line");
    assert_string_equal(suggestion.nearest, "life_ms");
}

RUN_TESTS(cmocka_unit_test(the_wanted_name_itself_is_never_suggested),
          cmocka_unit_test(a_name_that_lacks_its_unit_beats_a_near_miss))
