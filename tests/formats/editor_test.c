#include "cantrip/editor.h"
#include "cantrip/effect.h"
#include "cantrip/skill.h"

#include "support/check.h"

#include <string.h>

static const char SKILL[] = "{\"kind\": \"skill\", \"motion\": {\"speed\": 9}}";
static const char EFFECT[] = "{\"kind\": \"effect\", \"elements\": [{\"type\": \"sprite\", "
                             "\"name\": \"a\", \"half_width\": 2}]}";

static ct_editor *open_text(const char *text) {
    ct_document *document = ct_document_read(text, strlen(text), "a.json", NULL, NULL);
    ct_editor *editor = ct_editor_create(document, NULL, NULL);
    ct_document_destroy(document);
    assert_non_null(editor);
    return editor;
}

static ct_editor_field field_at(ct_editor *editor, const char *path) {
    ct_editor_field field;
    assert_true(ct_editor_find(ct_editor_root(editor), path, &field));
    return field;
}

TEST(a_changed_field_reaches_the_document) {
    ct_editor *editor = open_text(SKILL);
    ct_editor_field speed = field_at(editor, "motion.speed"),
                    hook = field_at(editor, "fly.from.hook");
    assert_true(ct_editor_number(&speed, 0) == 9);
    assert_string_equal(speed.unit, "m/s");
    assert_int_equal(ct_editor_set_number(editor, &speed, 0, 12, NULL), CT_OK);
    assert_int_equal(ct_editor_set_text(editor, &hook, 0, "hand", NULL), CT_OK);
    ct_document *document = ct_editor_finish(editor, NULL, NULL);
    ct_editor_destroy(editor);
    assert_true(ct_document_skill(document)->motion.speed == 12);
    assert_string_equal(ct_document_skill(document)->fly.from.hook, "hand");
    ct_document_destroy(document);
}

TEST(a_wrong_value_type_index_or_path_changes_nothing) {
    ct_editor *editor = open_text(SKILL);
    ct_editor_field count = field_at(editor, "cluster.count");
    ct_error error = {0};
    assert_int_equal(ct_editor_set_number(editor, &count, 0, 4097, &error), CT_ERROR_INVALID);
    assert_string_equal(error.message, "count must be at most 4096");
    assert_int_equal(ct_editor_set_number(editor, &count, 0, NAN, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_editor_set_number(editor, &count, 1, 2, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_editor_set_text(editor, &count, 0, "2", NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_editor_insert(editor, &count, 0, -1, NULL), CT_ERROR_INVALID);
    assert_true(ct_editor_number(&count, 0) == 1);
    static const char *const PATHS[] = {"",       "fly.",        "fly[0]",
                                        "flight", "flight_ms.x", "motion.gravity"};
    for (size_t i = 0; i < sizeof PATHS / sizeof *PATHS; i++) {
        assert_false(ct_editor_find(ct_editor_root(editor), PATHS[i], &count));
    }
    ct_editor_destroy(editor);
}

TEST(a_copied_item_shares_nothing_with_its_original) {
    ct_editor *editor = open_text(EFFECT);
    ct_editor_field elements = field_at(editor, "elements");
    assert_int_equal(ct_editor_insert(editor, &elements, 0, 0, NULL), CT_OK);
    ct_editor_field size = field_at(editor, "elements[0].key_points[0].scale");
    assert_int_equal(ct_editor_set_number(editor, &size, 0, 5, NULL), CT_OK);
    assert_int_equal(ct_editor_remove(editor, &elements, 0, NULL), CT_OK);
    size = field_at(editor, "elements[0].key_points[0].scale");
    assert_true(ct_editor_number(&size, 0) == 1);
    assert_int_equal(field_at(editor, "elements").count, 1);
    ct_editor_destroy(editor);
}

/* Kinds of element share memory, where one's number is another's pointer. */
TEST(any_type_of_element_can_become_any_other) {
    ct_editor *editor = open_text(EFFECT);
    ct_editor_field type = field_at(editor, "elements[0].type");
    int from = 0, to = 0;
    for (int i = 0; ct_editor_choice(&type, i, &from); i++) {
        for (int k = 0; ct_editor_choice(&type, k, &to); k++) {
            assert_int_equal(ct_editor_set_number(editor, &type, 0, from, NULL), CT_OK);
            assert_int_equal(ct_editor_set_number(editor, &type, 0, to, NULL), CT_OK);
            ct_error error = {0};
            ct_document *document = ct_editor_finish(editor, NULL, &error);
            assert_string_equal(error.message, "");
            assert_int_equal(ct_document_effect(document)->elements[0].type, to);
            assert_string_equal(ct_document_effect(document)->elements[0].name, "a");
            ct_document_destroy(document);
        }
    }
    ct_editor_destroy(editor);
}

RUN_TESTS(cmocka_unit_test(a_changed_field_reaches_the_document),
          cmocka_unit_test(a_wrong_value_type_index_or_path_changes_nothing),
          cmocka_unit_test(a_copied_item_shares_nothing_with_its_original),
          cmocka_unit_test(any_type_of_element_can_become_any_other))
