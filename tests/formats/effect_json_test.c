/* Effects in format 2. */
#include "base/memory.h"
#include "cantrip/editor.h"
#include "effect/fields.h"
#include "formats/documents.h"

static const char *with_element(const char *members) {
    static char text[1024];
    snprintf(text, sizeof text, "{'format': 2, 'elements': [\n{%s}]}", members);
    return text;
}

TEST(a_value_is_a_constant_a_range_a_parameter_or_a_curve) {
    ct_document *document = read_text(
        "a", with_element("'life_ms': 'endless', 'speed': [4, 9], 'roll': '90deg',"
                          "'spawn': {'burst': {'parameter': 'p', 'times': 60}},"
                          "'size': {'curve': [3, 1, 0], 'ease': 'in_quad', 'times': [1, 2]},"
                          "'color': {'gradient': ['#102030', '#00000000'], 'at': [5, 70], "
                          "'over': 'age'}"));
    const ct_element_def *e = ct_document_effect(document)->elements;
    assert_true(e->life_ms.min == CT_ENDLESS && e->speed.min == 4 && e->speed.max == 9);
    assert_true(e->roll.max == CT_PI / 2 && e->spawn.burst.min == 60);
    assert_string_equal(e->spawn.burst.parameter, "p");
    assert_true(e->size.min == 1 && e->size.max == 2 && e->size.curve.ease == CT_EASE_IN_QUAD);
    assert_true(e->size.curve.keys[1].at == 0.5f && e->size.curve.keys[0].value == 3);
    assert_true(e->color.min.r == 255 && e->color.gradient.over == CT_OVER_AGE);
    assert_true(e->color.gradient.keys[1].at == 70 && e->color.gradient.keys[0].color.g == 0x20);
    ct_document_destroy(document);
}

TEST(the_writer_uses_the_shortest_spelling) {
    static const char *const CASES[][2] = {
        {"'speed': {'times': [2, 2]}, 'size': 1", "[{\"speed\": 2}]"},
        {"'roll': 0.52359879", "\"roll\": \"30deg\""},
        {"'size': {'expression': 'age', 'times': 1}", "\"size\": \"age\""},
        {"'size': {'expression': 'age', 'times': 2}", "{\"expression\": \"age\", \"times\": 2}"},
        {"'roll': {'expression': '30deg'}", "{\"expression\": \"30deg\"}"},
        {"'life_ms': {'expression': 'endless'}", "{\"expression\": \"endless\"}"},
        {"'size': 'a\\\"\\n, ]'", "\"size\": \"a\\\"\\u000a, ]\""},
        {"'color': {'channels': [1, [2, 3], 'age', 255]}", "[1, [2, 3], \"age\", 255]"},
        {"'transform': {'position': [1, [2, 3], 'age']}",
         "{\"x\": 1, \"y\": [2, 3], \"z\": \"age\"}"},
        {"'transform': {'scale': 2}", "{\"x\": 2, \"y\": 2, \"z\": 2}"},
        {"'roll': 0.5", "\"roll\": 0.5}"},
        {"'size': {'curve': [1, 0], 'at': [0, 1], 'times': 1}", "{\"curve\": [1, 0]}"},
        {"'modules': [{'type': 'drag', 'strength': 1}]", "\"modules\": [\"drag\"]"},
        {"'material': {'texture': 'a.png'}", "\"material\": \"a.png\""},
        {"'rotation': {'axis': [0, 2, 0], 'angle': '-45deg'}", "[0, 1, 0], \"angle\": \"-45deg\""},
    };
    for (int i = 0; i < CT_COUNT_OF(CASES); i++) {
        ct_document *document = read_text("a", with_element(CASES[i][0]));
        ct_buffer text = written(document, "a.json");
        assert_contains(text.bytes, CASES[i][1]);
        ct_buffer_free(&text);
        ct_document_destroy(document);
    }
}

TEST(a_fault_is_named_with_its_line) {
    static const char *const CASES[][2] = {
        {"'size': {'curve': []}", "a:2: \"curve\" has no keys"},
        {"'size': {'curve': [1, 2], 'at': [1,\n0]}", "a:3: \"at\" has keys out of order"},
        {"'size': {'curve': [1, 2], 'at': [1]}", "one time for each key: 2, not 1"},
        {"'size': {'curve': [1], 'over': 'age'}", "needs \"at\""},
        {"'size': {'curv': [1]}", "the nearest is \"curve\""},
        {"'transform': {'position': [1, 2]}", "a:2: \"position\" must be [x, y, z]"},
        {"'transform': {'scale': 'age'}", "the element's \"size\""},
        {"'modules': ['gravty']", "the nearest is \"gravity\""},
        {"'type': 'sprite'", "a:2: \"type\" is a key of format 1"},
        {"'texture': 'a.png'", "it belongs in \"material\""},
    };
    for (int i = 0; i < CT_COUNT_OF(CASES); i++)
        assert_refused("a", with_element(CASES[i][0]), CASES[i][1]);
    assert_refused("a", "{'elements': [\n{'spawn': {}}]}",
                   "a:2: \"spawn\" is a key of format 2, so the file needs \"format\": 2");
    assert_refused("a", "{'elements': [{'type': 'sprite', 'color': {'gradient': []}}]}",
                   "\"gradient\" is a key of format 2");
    assert_refused("a.effect.json", "{'format': 2, 'angelica_utf8': true}", "a key of format 1");
    assert_refused("a", "{'elements': [{'life_ms': 500}]}", "it needs \"format\": 2");
    assert_refused("a.effect.json", "{'format': 3}", "reads is 2");
    assert_refused("a.skill.json", "{'format': 2}", "reads is 1");
}

TEST(a_key_that_does_nothing_is_reported) {
    static const char *const CASES[][2] = {
        {"'spawn': {'duration_ms': 5}", "a:2: \"duration_ms\" does nothing without a \"rate\""},
        {"'size': {'ease': 'smooth'}", "\"ease\" does nothing without a \"curve\""},
        {"'renderer': 'light', 'material': 'a.png'", "does nothing with this renderer"},
        {"'renderer': {'stretch_ms': 9}", "unless \"align\" is \"velocity\""},
        {"'size': {'expression': 'age', 'curve': [1, 0]}", "does not call curve()"},
        {"'size': {'expression': 'age', 'times': 0}", "where \"times\" is 0"},
        {"'transform': {'rotation': {'y': 1}}", "\"y\" does nothing on a sprite that faces"},
        {"'transform': {'rotation': [0, 1, 0]}", "\"y\" does nothing on a sprite that faces"},
        {"'renderer': 'ring', 'hide_when': 'age'", "\"hide_when\" does nothing with this"},
        {"'renderer': 'track'", "\"renderer\" joins particles, so it shows nothing without"},
        {"'spawn': {'count': -5}", "makes no particles"},
        {"'alpha': {'curve': [1, 0], 'at': [0, 500]}", "has a key past 1"},
        {"'children': [{'background': true}]", "does nothing on a child"},
        {"'modules': [{'type': 'keyframes', 'keys': [{'modules': ['roll']}]}]", "\"continue\""},
    };
    for (int i = 0; i < CT_COUNT_OF(CASES); i++) {
        warning_log log = {""};
        ct_document_destroy(read_logged("a", with_element(CASES[i][0]), &log));
        assert_contains(log.text, CASES[i][1]);
    }
}

TEST(a_tree_that_is_a_circle_is_refused) {
    ct_element_def element = ct_element_default();
    element.children = &element;
    element.child_count = 1;
    ct_error error = {0};
    assert_null(
        ct_document_from_effect(&(ct_effect_def){&element, .element_count = 1}, NULL, &error));
    assert_contains(error.message, "at most 32 deep");
}

TEST(the_deepest_tree_is_written_and_described_whole) {
    char text[2048] = "{'format': 2, 'elements': [{";
    for (int i = 1; i < CT_MAX_ELEMENT_DEPTH; i++)
        snprintf(text + strlen(text), 20, "'children': [{");
    snprintf(text + strlen(text), 200, "%s",
             "'transform': {'birthplace': {'mesh': {'frames': [{'vertices': [{'position': "
             "[1, 2, 3]}]}]}}}, 'color': {'channels': [1, 2, 3, {'curve': [1, 0]}]}");
    for (int i = 0; i < CT_MAX_ELEMENT_DEPTH; i++) snprintf(text + strlen(text), 3, "}]");
    snprintf(text + strlen(text), 2, "}");
    ct_document *document = read_text("a", text);
    ct_buffer out = written(document, "a.json");
    ct_document *again = read_text("a", out.bytes);
    const ct_element_def *last = ct_document_effect(again)->elements;
    for (int i = 1; i < CT_MAX_ELEMENT_DEPTH; i++) last = last->children;
    assert_true(last->transform->birthplace.mesh.mesh->frames->vertices->position.z == 3);
    assert_int_equal(last->color.channels[3].curve.key_count, 2);
    ct_buffer_free(&out);
    assert_int_equal(ct_document_describe(again, CT_DESCRIBE_JSON, &out, NULL), CT_OK);
    int open = 0;
    for (const char *c = out.bytes; *c; c++) open += (*c == '[') - (*c == ']');
    assert_int_equal(open, 0);
    ct_buffer_free(&out);
    ct_document_destroy(again);
    ct_document_destroy(document);
}

TEST(an_editor_keeps_a_half_typed_expression_which_then_does_not_compile) {
    ct_document *document = read_text("a", with_element("'color': {'channels': [1, 2, 'age', 4]}"));
    ct_editor *editor = ct_editor_create(document, NULL, NULL);
    ct_editor_field channel, field;
    assert_true(ct_editor_find(ct_editor_root(editor), "elements[0].color.channels[2]", &channel));
    assert_true(ct_editor_find(ct_editor_item(&channel, 0), "expression", &field));
    assert_string_equal(ct_editor_text(&field, 0), "age");
    const char whole[] = "(mix(10, 2.5e2, (age > 1 ? 1 : -sin(30deg))))";
    for (int length = 1; length < (int)sizeof whole; length++) {
        char typed[sizeof whole];
        snprintf(typed, sizeof typed, "%.*s", length, whole);
        assert_int_equal(ct_editor_set_text(editor, &field, 0, typed, NULL), CT_OK);
        ct_document *edited = ct_editor_finish(editor, NULL, NULL);
        const ct_effect_def *def = ct_document_effect(edited);
        assert_string_equal(def->elements->color.channels[2].expression, typed);
        const ct_effect *effect = ct_effect_create(def, NULL, NULL);
        assert_int_equal(effect != NULL, strcmp(typed, whole) == 0);
        ct_effect_release(effect);
        ct_document_destroy(edited);
    }
    ct_editor_destroy(editor);
    ct_document_destroy(document);
}

TEST(changing_a_modules_type_gives_it_that_types_defaults) {
    ct_document *document = read_text("a", with_element("'children': [{'modules': ['drag']}]"));
    ct_editor *editor = ct_editor_create(document, NULL, NULL);
    const ct_editor_record root = ct_editor_root(editor);
    ct_editor_field field;
    assert_true(ct_editor_find(root, "elements[0].children[0].modules[0].type", &field));
    assert_int_equal(ct_editor_set_number(editor, &field, 0, CT_MODULE_ROLL, NULL), CT_OK);
    assert_true(ct_editor_find(root, "elements[0].children[0].modules[0].speed.min", &field));
    assert_true(field.angle);
    ct_document *edited = ct_editor_finish(editor, NULL, NULL);
    const ct_module_def *module = ct_document_effect(edited)->elements->children->modules;
    assert_true(module->type == CT_MODULE_ROLL && module->amount.max == CT_PI);
    ct_document_destroy(edited);
    ct_editor_destroy(editor);
    ct_document_destroy(document);
}

typedef struct maker {
    ct_random random;
    ct_arena arena;
} maker;

static double any_number(maker *m, const ct_field *field) {
    static const double ROUND[] = {0, -0.0, 1, -1, 0.5, CT_PI / 6, -CT_PI, 1e-30, 3e20};
    int choices = 0;
    while (field->choices && field->choices[choices].name) choices++;
    if (choices > 0) return field->choices[ct_random_below(&m->random, (uint32_t)choices)].value;
    uint32_t pick = ct_random_below(&m->random, 2 * CT_COUNT_OF(ROUND));
    return pick < CT_COUNT_OF(ROUND) ? ROUND[pick] : 9 * ct_random_unit(&m->random) - 1;
}

static void scramble(maker *m, const ct_record *record, char *value, int depth);

static void scramble_list(maker *m, const ct_field *field, char *owner, int depth) {
    const ct_record *record = field->record;
    int count = depth > 3 || field->keyed ? 0 : (int)ct_random_below(&m->random, 4);
    const char *name = field->name ? field->name : "";
    if (field->single) count = count > 0;
    if (strcmp(name, "channels") == 0) count = count > 1 ? 4 : 0;
    if (strcmp(name, "indices") == 0) count = 0; /* random ones name no vertex */
    char *items = ct_arena_allocate(&m->arena, (size_t)count, record->size);
    ct_field_set_list(field, owner, items, count);
    const bool is_curve = record->fields->name && strcmp(record->fields->name, "at") == 0;
    const float span = ct_random_below(&m->random, 2) ? 1 : 7 * ct_random_unit(&m->random);
    for (int i = 0; i < count; i++) {
        char *item = items + (size_t)i * record->size;
        ct_record_reset(record, item, 0);
        scramble(m, record, item, depth + 1);
        if (is_curve) ((ct_curve_key *)item)->at = i ? span * (float)i / (float)(count - 1) : 0;
    }
}

/* About half the fields leave their defaults. */
static void scramble(maker *m, const ct_record *record, char *value, int depth) {
    if (record->fields->selects) ct_record_reset(record, value, (int)any_number(m, record->fields));
    const uint32_t variant = ct_record_variant(record, value, CT_EVERY_VARIANT);
    for (const ct_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (field->alias || field->selects || !ct_field_applies(field, variant) ||
            (field->name && ct_random_below(&m->random, 2)))
            continue;
        char *at = value + field->offset;
        for (int i = 0; i < field->width; i++, at += ct_field_size(field)) {
            if (field->type == CT_FIELD_GROUP) {
                scramble(m, field->record, at, depth);
            } else if (field->type == CT_FIELD_LIST) {
                scramble_list(m, field, value, depth);
            } else if (field->type == CT_FIELD_TEXT) {
                *(const char **)at = "a\\\", {[火";
            } else if (field->type == CT_FIELD_COLOR) {
                uint32_t bits = ct_random_bits(&m->random);
                memcpy(at, &bits, sizeof bits);
            } else {
                double number = any_number(m, field);
                if (ct_field_allows(field, number)) ct_field_set_number(field, at, number);
            }
        }
    }
}

static uint64_t hash_of(const ct_document *document) {
    ct_definition definition = {.arena = ct_arena_of(NULL)};
    ct_effect_def copy;
    ct_record_adopt(&ct_effect_record, ct_document_effect(document), &copy, &definition, NULL);
    ct_arena_free(&definition.arena);
    return definition.hash;
}

TEST(any_definition_reads_back_to_the_same_bits) {
    int tried = 0;
    for (uint64_t seed = 1; seed <= 1500; seed++) {
        maker m = {ct_random_seed(seed, 0), ct_arena_of(NULL)};
        ct_effect_def def = ct_effect_default();
        scramble(&m, &ct_effect_record, (char *)&def, 0);
        ct_document *document = ct_document_from_effect(&def, NULL, NULL);
        ct_arena_free(&m.arena);
        if (!document) continue;
        ct_buffer text = written(document, "a.json");
        ct_document *again = read_text("a", text.bytes);
        if (hash_of(again) != hash_of(document)) fail_msg("this reads otherwise:\n%s", text.bytes);
        tried += def.element_count > 0;
        ct_document_destroy(again);
        ct_buffer_free(&text);
        ct_document_destroy(document);
    }
    assert_true(tried > 300);
}

RUN_TESTS(cmocka_unit_test(a_value_is_a_constant_a_range_a_parameter_or_a_curve),
          cmocka_unit_test(the_writer_uses_the_shortest_spelling),
          cmocka_unit_test(a_fault_is_named_with_its_line),
          cmocka_unit_test(a_key_that_does_nothing_is_reported),
          cmocka_unit_test(a_tree_that_is_a_circle_is_refused),
          cmocka_unit_test(the_deepest_tree_is_written_and_described_whole),
          cmocka_unit_test(an_editor_keeps_a_half_typed_expression_which_then_does_not_compile),
          cmocka_unit_test(changing_a_modules_type_gives_it_that_types_defaults),
          cmocka_unit_test(any_definition_reads_back_to_the_same_bits))
