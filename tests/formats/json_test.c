#include "cantrip/angelica.h"
#include "formats/documents.h"

#include <stdlib.h>

/* The reader takes single quotes, which keeps these readable. */
static const char SPARKS[] = "\xEF\xBB\xBF// A burst { with \"noise\" }\r\n"
                             "{'kind': 'effect', 'format': 1, '$schema': 'x',\n"
                             " 'elements': [{\n"
                             "  'type': 'point_emitter', /* two\n lines */ 'burst': 40,\n"
                             "  'texture': 'a//b \\u706b.png', 'blend': 'screen',\n"
                             "  'angle': '90deg', 'life_ms': 600.5, 'scale': [0.5, 2],\n"
                             "  'color': '#FF800040', 'repeats': 'endless',\n"
                             "  'rotation': {'axis': [0, 2, 0], 'angle': '180 deg'},\n"
                             "  'controllers': [\n"
                             "   {'type': 'roll', 'speed': '-45deg'},\n"
                             "  ],\n"
                             "}]} // the end";

TEST(the_short_spellings_mean_what_they_say) {
    ct_document *document = read_text("sparks", SPARKS);
    const ct_gfx_element *element = ct_document_gfx(document)->elements;
    const ct_gfx_emitter *emitter = &element->emitter;
    assert_string_equal(element->texture, "a//b 火.png");
    assert_true(element->blend.source == 2 && element->blend.destination == 4);
    assert_true(element->repeats == CT_ENDLESS && emitter->burst == 40);
    assert_true(emitter->scale_min == 0.5f && emitter->scale_max == 2);
    assert_near(emitter->angle, CT_PI / 2, 1e-7);
    assert_argb(emitter->color_min, 0x40FF8000);
    assert_argb(emitter->color_max, 0x40FF8000);

    const ct_gfx_key_point *key = element->key_points;
    assert_int_equal(element->key_point_count, 1);
    assert_argb(key->color, 0xFFFFFFFF);
    assert_near(key->rotation.y, 1, 1e-6);
    assert_near(key->controllers->speed, -CT_PI / 4, 1e-7);
    assert_int_equal(ct_document_line(document, element), 3);
    assert_int_equal(ct_document_line(document, element->texture), 6);
    assert_int_equal(ct_document_line(document, key->controllers), 11);
    ct_document_destroy(document);
}

static int span_of(const char *keys) {
    ct_document *document = read_text("a", edited(SPARKS, "'burst': 40", keys));
    ct_buffer text = written(document, "a.json");
    int span = ct_document_gfx(document)->elements->key_points->span_ms;
    ct_document *again = read_text("a", text.bytes);
    assert_int_equal(ct_document_gfx(again)->elements->key_points->span_ms, span);
    ct_buffer_free(&text);
    ct_document_destroy(document);
    ct_document_destroy(again);
    return span;
}

TEST(an_emitter_that_stops_by_itself_lasts_until_its_last_particle_dies) {
    assert_int_equal(span_of("'burst': 40"), 601);
    assert_int_equal(span_of("'rate': 9, 'emit_ms': 200"), 801);
    assert_int_equal(span_of("'rate': 9, 'burst': 40"), CT_ENDLESS);
    assert_int_equal(span_of("'burst': 40, 'duration_ms': 50"), 50);
    assert_int_equal(span_of("'burst': 40, 'duration_ms': 'endless'"), CT_ENDLESS);
}

TEST(a_fault_is_named_at_its_own_line) {
    const char *const cases[][3] = {
        {"'burst'", "'brust'", "a:5: \"brust\" is not a key here; the nearest is \"burst\""},
        {"point_emitter", "pont_emitter", "a:4: \"type\" cannot be \"pont_emitter\"; the nearest"},
        {"'screen'", "'scren'", "a:6: \"blend\" cannot be \"scren\"; the nearest is \"screen\""},
        {"'speed'", "'sped'", "a:11: \"sped\" is not a key here; the nearest is \"speed\""},
        {"'type': 'roll', ", "", "a:11: \"controllers\" needs \"type\""},
        {"40,", "'40',", "a:5: \"burst\" must be a number, not a string"},
        {"'endless'", "'ever'", "a:8: \"repeats\" must be a number or \"endless\""},
        {"'burst': 40", "'local': 1", "a:5: \"local\" must be true or false, not a number"},
        {"'burst': 40", "'size': 1", "\"size\" is not a key here"},
        {"'burst': 40", "'position': 1", "a:5: \"position\" must be an array of 3"},
        {"'burst': 40", "'affectors': 1", "a:5: \"affectors\" must be an array, not a number"},
        {"'burst': 40", "'affectors': [1]", "a:5: \"affectors\" must be an object"},
        {"'burst': 40", "'shader': 'x'", "a:5: \"shader\" must be an object"},
        {"'point_emitter',", "'custom', 'settings': 1,", "a:4: \"settings\" must be an object"},
        {"'90deg'", "'deg'", "a:7: \"angle\" must be radians"},
        {"'90deg'", "'x deg'", "a:7: \"angle\" must be radians"},
        {"'90deg'", "'9 9deg'", "a:7: \"angle\" must be radians"},
        {"'90deg'", "1e39", "a:7: \"angle\" is too large"},
        {"'90deg'", "true", "a:7: \"angle\" must be a number"},
        {"#FF800040", "#FF8000 ", "a:8: \"color\" must be a colour"},
        {"'axis': [0, 2, 0], ", "", "a:9: \"rotation\" needs \"axis\""},
        {", 'angle': '180 deg'", "", "a:9: \"rotation\" needs \"angle\""},
        {"'axis'", "'axes'", "a:9: \"axes\" is not a key here; the nearest is \"axis\""},
        {"[0, 2, 0]", "[0, 2]", "a:9: \"axis\" must be an array of 3"},
        {"'format': 1", "'format': 0", "a:2: \"format\" is 0"},
        {"40,", "null,", "a:5: \"burst\" must be a number, not null"},
        {"40,", "4.5,", "a:5: \"burst\" must be a whole number"},
        {"40,", "-4,", "a:5: \"burst\" must be at least 0"},
        {"40,", "4e12,", "a:5: \"burst\" is too large"},
        {"600.5", "NaN", "a:7: \"life_ms\" is not a finite number"},
        {"600.5", "1e999", "a:7: \"life_ms\" is not a finite number"},
        {"'90deg'", "'90°'", "a:7: \"angle\" must be radians, or degrees"},
        {"[0.5, 2]", "[1, 2, 3]", "a:7: \"scale\" must be an array of 2"},
        {"#FF800040", "#FF80", "a:8: \"color\" must be a colour"},
        {"[0, 2, 0]", "[0, 0, 0]", "a:9: \"axis\" has no direction"},
        {"'repeats'", "'angle'", "a:8: 'angle' is given twice; see line 7"},
        {"'burst': 40", "'key_points': []", "a:9: \"rotation\" belongs inside \"key_points\""},
        {"'endless',", "'endless'", "a:9: this is not JSON"},
        {"}]}", "}]", "a:13: this is not JSON"},
        {"// the end", "\n{}", "a:14: there is more after the JSON's end"},
        {"a//b", "a\\u0000b", "a:6: \"texture\" holds a zero character"},
        {"'format': 1", "'format': 3", "a:2: \"format\" is 3, and the newest"},
        {"'effect'", "'efect'", "a:2: \"kind\" cannot be \"efect\"; the nearest is \"effect\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused("a", edited(SPARKS, cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_refused("a", "{'elements': [\n{'type': 'grid_decal', 'rows': 2, 'columns': 2}]}",
                   "a:2: the grid needs columns times rows vertices");
    assert_refused("a", "[]", "a:1: the file must be an object");
    assert_refused("a.json", "{}", "a.json:1: the file needs a \"kind\"");
}

TEST(the_kind_comes_from_the_content_and_only_then_from_the_name) {
    const struct {
        const char *name, *text;
        ct_document_kind kind;
    } cases[] = {{"a.effect.json", "{'kind': 'skill'}", CT_DOCUMENT_SKILL},
                 {"a.sgc", "{'elements': []}", CT_DOCUMENT_EFFECT},
                 {"a.effect.json", "{}", CT_DOCUMENT_EFFECT},
                 {"A.Skill.JSON", "{}", CT_DOCUMENT_SKILL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ct_document *document = read_text(cases[i].name, cases[i].text);
        assert_int_equal(ct_document_get_kind(document), cases[i].kind);
        ct_document_destroy(document);
    }
}

TEST(json_saved_as_gbk_is_read_with_a_warning) {
    warning_log log = {0};
    ct_document *document = read_logged("a", "{\n'fly': '\x9C\x5C.gfx'}", &log);
    assert_string_equal(ct_document_skill(document)->fly.effect.path, "淺.gfx");
    assert_contains(log.text, "a:2: this is not UTF-8");
    ct_document_destroy(document);
}

static void assert_too_many(size_t count, const char *part) {
    static const char START[] = "{'elements': [";
    char *text = calloc(1, sizeof START + 3 * count + 2);
    char *at = text + sprintf(text, "%s", START);
    for (size_t i = 0; i < count; i++) at += sprintf(at, "{},");
    sprintf(at, "]}");
    assert_refused("a", text, part);
    free(text);
}

TEST(counts_past_a_limit_are_refused) {
    assert_too_many(1025, "a:1: \"elements\" has 1025 items; the limit is 1024");
    assert_too_many(200000, "a:1: it holds more than 200000 objects");
}

TEST(utf16_of_either_order_reads_with_its_surrogate_pairs) {
    static const uint16_t TEXT[] = u"\uFEFF{'fly': '\U0001F525'}";
    for (int swapped = 0; swapped < 2; swapped++) {
        char bytes[sizeof TEXT];
        for (size_t i = 0; i < sizeof TEXT; i++)
            bytes[i ^ (size_t)swapped] = (char)(TEXT[i / 2] >> 8 * (i % 2));
        ct_document *document = ct_document_read(bytes, sizeof TEXT - 2, "a", NULL, NULL);
        assert_string_equal(ct_document_skill(document)->fly.effect.path, "\xF0\x9F\x94\xA5");
        ct_document_destroy(document);
        assert_null(ct_document_read(bytes, sizeof TEXT - 8, "a", NULL, NULL));
    }
}

TEST(bytes_that_are_no_utf8_are_written_as_the_replacement_character) {
    ct_skill_def def = ct_skill_default();
    def.fly.effect.path = "a\xFF"
                          "b";
    ct_document *document = ct_document_from_skill(&def, NULL, NULL);
    ct_buffer text = written(document, "a.json");
    assert_contains(text.bytes, "\"a\xEF\xBF\xBD"
                                "b\"");
    ct_buffer_free(&text);
    ct_document_destroy(document);
}

RUN_TESTS(cmocka_unit_test(the_short_spellings_mean_what_they_say),
          cmocka_unit_test(an_emitter_that_stops_by_itself_lasts_until_its_last_particle_dies),
          cmocka_unit_test(a_fault_is_named_at_its_own_line),
          cmocka_unit_test(the_kind_comes_from_the_content_and_only_then_from_the_name),
          cmocka_unit_test(json_saved_as_gbk_is_read_with_a_warning),
          cmocka_unit_test(counts_past_a_limit_are_refused),
          cmocka_unit_test(utf16_of_either_order_reads_with_its_surrogate_pairs),
          cmocka_unit_test(bytes_that_are_no_utf8_are_written_as_the_replacement_character))
