#include "base/memory.h"
#include "mixin/catalogue.h"
#include "mixin/support/fixture.h"

#include <stdio.h>

#define GOOD "{\"name\": \"Good\", \"pattern\": \"90\", \"level\": 2}"

static ct_result load(ct_catalogue *catalogue, const char *text) {
    write_file("catalogue.json", text, strlen(text));
    return ct_catalogue_load(catalogue, "catalogue.json", &error);
}

static ct_binding named(const ct_catalogue *catalogue, const char *name) {
    ct_binding binding;
    assert_int_equal(
        ct_catalogue_complete(catalogue, &(ct_binding){.name = name}, &binding, &error), CT_OK);
    return binding;
}

TEST(a_file_as_people_save_it_is_read) {
    ct_catalogue catalogue = {0};
    assert_int_equal(load(&catalogue,
                          "\xEF\xBB\xBF{\"version\": 1, // build 1.4\r\n\r\n\"bindings\": [\r\n"
                          "{\"name\": \"Season\", \"module\": \"game.exe\", \"offset\": \"0X188\","
                          "\"slot\": true, \"expect\": \"48 ?? 5c\", \"level\": \"l1\"},\r\n"
                          "{\"name\": \"Fuel\", \"pattern\": \"90\", \"offset\": \"-010\", "
                          "\"level\": 3},\r\n]}\r\n"),
                     CT_OK);
    ct_binding season = named(&catalogue, "Season"), fuel = named(&catalogue, "Fuel");
    assert_string_equal(season.module, "game.exe");
    assert_true(season.offset == 392 && season.slot && season.level == CT_BINDING_READ);
    assert_true(fuel.offset == -10 && !fuel.slot && fuel.level == CT_BINDING_PROVEN);
    assert_string_equal(named(&catalogue, "Other").symbol, "Other");
    ct_catalogue_free(&catalogue);
}

TEST(a_faulty_binding_is_named_and_none_of_its_file_is_kept) {
    static const char *const cases[][2] = {
        {"7", "binding 2 (no name): it must be an object"},
        {"{\"pattern\": \"90\", \"level\": 2}", "\"name\" must be text"},
        {GOOD, "binding 2 (Good): that name is already in the catalogue"},
        {"{\"name\": \"F\", \"patern\": \"90\"}", "unknown key \"patern\"; nearest is \"pattern\""},
        {"{\"name\": \"F\", \"pattern\": \"90\"}", "binding 2 (F): \"level\" must be"},
        {"{\"name\": \"F\", \"pattern\": \"90\", \"level\": 4}", "\"level\" must be"},
        {"{\"name\": \"F\", \"pattern\": \"90 9\", \"level\": 2}",
         "byte 2 of \"pattern\" is neither"},
        {"{\"name\": \"F\", \"pattern\": \"?? ??\", \"level\": 2}", "needs at least one byte"},
        {"{\"name\": \"F\", \"pattern\": \"90\\u0000\", \"level\": 2}", "\"pattern\" must be text"},
        {"{\"name\": \"F\", \"symbol\": \"f\", \"level\": 2}", "\"expect\" must be given"},
        {"{\"name\": \"F\", \"expect\": \"90\", \"level\": 2}", "it needs a symbol, a pattern or"},
        {"{\"name\": \"F\", \"symbol\": \"f\", \"pattern\": \"90\", \"level\": 2}",
         "give only one"},
        {"{\"name\": \"F\", \"offset\": 1.5}", "\"offset\" must be a whole number"},
        {"{\"name\": \"F\", \"offset\": \"1A0\"}", "\"offset\" must be a whole number"},
        {"{\"name\": \"F\", \"offset\": 1e99}", "\"offset\" must be a whole number"},
        {"{\"name\": \"F\", \"level\": 2, \"slot\": 49}", "\"slot\" must be true or false"},
        {"\n\n{\"name\" 1}", "catalogue.json:3: "},
    };
    ct_catalogue catalogue = {0};
    for (int i = 0; i < CT_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "{\"bindings\": [" GOOD ", %s]}", cases[i][0]);
        assert_int_equal(load(&catalogue, text), CT_ERROR_INVALID);
        assert_string_equal(error.file, "catalogue.json");
        assert_contains(error.message, cases[i][1]);
        assert_null(named(&catalogue, "Good").pattern);
    }
}

TEST(a_fault_gives_the_line_of_its_value_or_else_of_its_binding) {
    static const char *const cases[][2] = {
        {"\"level\": 2,\n\"offset\": 1.5", "catalogue.json:6: binding 2 (F): \"offset\" must be"},
        {"\"level\": 2,\n\n\"modul\": \"m\"", "catalogue.json:7: binding 2 (F): unknown key"},
        {"\"level\": 2,\n\"level\": 3", "catalogue.json:6: \"level\" is given twice"},
        {"\"slot\": true", "catalogue.json:4: binding 2 (F): \"level\" must be"},
    };
    for (int i = 0; i < CT_COUNT_OF(cases); i++) {
        const char *text = text_of("{\"about\": \"{[\\\"\", /* {\n */ \"bindings\": [\n" GOOD ",\n"
                                   "{\"name\": \"F\", \"pattern\": \"90\",\n%s}]}",
                                   cases[i][0]);
        assert_int_equal(load(&(ct_catalogue){0}, text), CT_ERROR_INVALID);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_faulty_file_leaves_the_catalogue_as_it_was) {
    ct_catalogue catalogue = {0};
    assert_int_equal(load(&catalogue, "{\"bindings\": [" GOOD "]}"), CT_OK);
    assert_int_equal(load(&catalogue, "{\"bindings\": [" GOOD "]}"), CT_ERROR_INVALID);
    assert_int_equal(load(&catalogue, "{\"version\": 2, \"bindings\": []}"), CT_ERROR_INVALID);
    assert_int_equal(load(&catalogue, "{}"), CT_ERROR_INVALID);
    assert_int_equal(ct_catalogue_load(&catalogue, "absent.json", &error), CT_ERROR_NOT_FOUND);
    assert_int_equal(load(&catalogue, "{\"bindings\": []}"), CT_OK);
    assert_string_equal(named(&catalogue, "Good").pattern, "90");
    ct_catalogue_free(&catalogue);
}

TEST(a_pattern_has_at_most_256_bytes) {
    char pattern[2 * 257 + 1] = {0};
    memset(pattern, '9', sizeof pattern - 1);
    ct_binding given = {.pattern = pattern}, binding;
    assert_int_equal(ct_catalogue_complete(&(ct_catalogue){0}, &given, &binding, NULL),
                     CT_ERROR_LIMIT);
    given.pattern += 2;
    assert_int_equal(ct_catalogue_complete(&(ct_catalogue){0}, &given, &binding, NULL), CT_OK);
}

RUN_TESTS(cmocka_unit_test(a_file_as_people_save_it_is_read),
          cmocka_unit_test(a_faulty_binding_is_named_and_none_of_its_file_is_kept),
          cmocka_unit_test(a_fault_gives_the_line_of_its_value_or_else_of_its_binding),
          cmocka_unit_test(a_faulty_file_leaves_the_catalogue_as_it_was),
          cmocka_unit_test(a_pattern_has_at_most_256_bytes))
