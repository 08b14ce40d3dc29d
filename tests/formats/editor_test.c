#include "cantrip/angelica.h"
#include "cantrip/editor.h"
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
            assert_int_equal(ct_document_gfx(document)->elements[0].type, to);
            assert_string_equal(ct_document_gfx(document)->elements[0].name, "a");
            ct_document_destroy(document);
        }
    }
    ct_editor_destroy(editor);
}

TEST(a_list_takes_default_items_and_refuses_places_that_it_lacks) {
    ct_editor *editor =
        open_text("{'elements': [{'type': 'point_emitter', 'scale_over_life': [3]}]}");
    ct_editor_field scales = field_at(editor, "elements[0].scale_over_life");
    const int wrong[][2] = {{-1, -1}, {2, -1}, {0, -2}, {0, 1}};
    for (int i = 0; i < 4; i++)
        assert_int_equal(ct_editor_insert(editor, &scales, wrong[i][0], wrong[i][1], NULL),
                         CT_ERROR_INVALID);
    for (int count = 1; count <= 16; count++)
        assert_int_equal(ct_editor_insert(editor, &scales, count, -1, NULL),
                         count < 16 ? CT_OK : CT_ERROR_LIMIT);
    assert_int_equal(ct_editor_remove(editor, &scales, 16, NULL), CT_ERROR_INVALID);
    assert_null(ct_editor_item(&scales, -1).table);
    ct_editor_field first = field_at(editor, "elements[0].scale_over_life[0]");
    assert_true(ct_editor_number(&first, 0) == 3 && ct_editor_number(&scales, 0) == 0);
    assert_int_equal(ct_editor_fields(ct_editor_item(&scales, 0), NULL, 0), 1);
    const char *const paths[] = {"elements[]", "elements[0", "elements[-1]", "elements[1]",
                                 "elements[0]name"};
    for (int i = 0; i < 5; i++)
        assert_false(ct_editor_find(ct_editor_root(editor), paths[i], &first));

    ct_editor_field affectors = field_at(editor, "elements[0].affectors");
    assert_int_equal(ct_editor_insert(editor, &affectors, 0, -1, NULL), CT_OK);
    assert_true(ct_editor_fields(ct_editor_item(&affectors, 0), &first, 1) > 1);
    assert_string_equal(first.name, "type");
    assert_true(ct_editor_number(&first, 0) == CT_GFX_CONTROLLER_MOVE);
    assert_string_equal(ct_editor_choice(&first, 0, NULL), "move");
    assert_null(ct_editor_choice(&affectors, 0, NULL));
    ct_editor_destroy(editor);
}

TEST(colours_and_texts_are_read_and_set_only_as_what_they_are) {
    ct_editor *editor = open_text(EFFECT);
    ct_editor_field name = field_at(editor, "elements[0].name"),
                    color = field_at(editor, "elements[0].key_points[0].color");
    assert_int_equal(ct_editor_set_color(editor, &color, (ct_color){1, 2, 3, 4}, NULL), CT_OK);
    assert_int_equal(ct_editor_set_color(editor, &name, (ct_color){1, 2, 3, 4}, NULL),
                     CT_ERROR_INVALID);
    assert_argb(ct_editor_color(&color), 0x04010203);
    assert_argb(ct_editor_color(&name), 0);
    assert_string_equal(ct_editor_text(&name, 0), "a");
    assert_string_equal(ct_editor_text(&color, 0), "");
    assert_int_equal(ct_editor_set_text(editor, &name, 0, NULL, NULL), CT_OK);
    assert_string_equal(ct_editor_text(&name, 0), "");
    ct_editor_destroy(editor);
    assert_null(ct_editor_create(NULL, NULL, NULL));
    ct_editor_destroy(NULL);
}

TEST(another_motion_keeps_the_settings_of_the_last) {
    ct_editor *editor = open_text("{'kind': 'skill', 'motion': {'type': 'helix', 'radius': 4}}");
    ct_editor_field type = field_at(editor, "motion.type");
    ct_editor_set_number(editor, &type, 0, CT_MOTION_METEORIC, NULL);
    ct_editor_set_number(editor, &type, 0, CT_MOTION_HELIX, NULL);
    ct_editor_field radius = field_at(editor, "motion.radius");
    assert_true(ct_editor_number(&radius, 0) == 4);
    ct_editor_destroy(editor);
}

RUN_TESTS(cmocka_unit_test(a_changed_field_reaches_the_document),
          cmocka_unit_test(a_wrong_value_type_index_or_path_changes_nothing),
          cmocka_unit_test(a_copied_item_shares_nothing_with_its_original),
          cmocka_unit_test(any_type_of_element_can_become_any_other),
          cmocka_unit_test(a_list_takes_default_items_and_refuses_places_that_it_lacks),
          cmocka_unit_test(colours_and_texts_are_read_and_set_only_as_what_they_are),
          cmocka_unit_test(another_motion_keeps_the_settings_of_the_last))
