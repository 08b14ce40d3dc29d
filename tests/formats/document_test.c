/* Properties that hold for every format, on definitions filled at random through their tables. */
#define _POSIX_C_SOURCE 200809L

#include "cantrip/angelica.h"
#include "fields/field.h"
#include "fields/record.h"
#include "formats/documents.h"
#include "import/angelica/fields/tables.h"
#include "import/angelica/skill/tables.h"
#include "support/counting_allocator.h"

#include <locale.h>
#include <stdlib.h>

typedef struct filler {
    ct_random random;
    ct_arena arena;
} filler;

static void fill_rows(filler *f, const ct_record *record, char *value, uint32_t variant);

static double any_number(filler *f, const ct_field *field) {
    for (;;) {
        double number = (int)ct_random_below(&f->random, field->choices ? 260 : 9) - 1;
        if (field->type == CT_FIELD_BOOL) number = number > 3;
        if (field->type == CT_FIELD_FLOAT || field->type == CT_FIELD_DOUBLE) {
            number *= ct_random_unit(&f->random);
        }
        if (number > 0 && !ct_field_allows(field, number)) number += 10; /* the least tick */
        if (ct_field_allows(field, number)) return number;
    }
}

static void fill_field(filler *f, const ct_field *field, char *owner, uint32_t variant) {
    static const char *const words[] = {"", "a", "火\\b\"c"};
    char *at = owner + field->offset;
    if (field->type == CT_FIELD_LIST) {
        int count = (int)ct_random_below(&f->random, field->keyed ? 2 : 3);
        char *items = ct_arena_allocate(&f->arena, (size_t)count, field->record->size);
        ct_field_set_list(field, owner, items, count);
        for (int i = 0; i < count; i++) {
            fill_rows(f, field->record, items + i * field->record->size, CT_EVERY_VARIANT);
        }
        return;
    }
    for (int i = 0; i < field->width; i++, at += ct_field_size(field)) {
        if (field->type == CT_FIELD_GROUP) {
            fill_rows(f, field->record, at, variant);
        } else if (field->type == CT_FIELD_TEXT) {
            *(const char **)at = words[ct_random_below(&f->random, 3)];
        } else if (field->type == CT_FIELD_COLOR) {
            memcpy(at, &(uint32_t){ct_random_bits(&f->random)}, sizeof(ct_color));
        } else {
            ct_field_set_number(field, at, any_number(f, field));
        }
    }
}

static void fill_rows(filler *f, const ct_record *record, char *value, uint32_t variant) {
    do {
        for (int i = 0; i < record->field_count; i++) {
            const ct_field *field = &record->fields[i];
            if (field->alias || field->type == CT_FIELD_CONSTANT) continue;
            if (ct_field_applies(field, variant)) fill_field(f, field, value, variant);
            if (field->selects) variant = ct_record_variant(record, value, variant);
        }
    } while (record->check && record->check(value));
}

static ct_document *random_document(uint64_t seed, bool skill) {
    filler f = {ct_random_seed(seed, 0), ct_arena_of(NULL)};
    ct_record_room room = {.bytes = {0}};
    fill_rows(&f, skill ? &ct_sgc_record : &ct_gfx_effect_record, room.bytes, CT_EVERY_VARIANT);
    ct_document *document = skill ? ct_document_from_sgc((void *)&room, NULL, NULL)
                                  : ct_document_from_gfx((void *)&room, NULL, NULL);
    ct_arena_free(&f.arena);
    assert_non_null(document);
    return document;
}

/* Checks the content as creating a definition does, and gives its hash. */
static uint64_t hash_of(const ct_document *document) {
    const void *skill = ct_document_sgc(document);
    ct_definition *definition = ct_definition_create(CT_DEFINES_OTHER, sizeof *definition, NULL);
    ct_record_room copy;
    ct_error error = {0};
    ct_record_adopt(skill ? &ct_sgc_record : &ct_gfx_effect_record,
                    skill ? skill : ct_document_gfx(document), &copy, definition, &error);
    assert_string_equal(error.message, "");
    uint64_t hash = definition->hash;
    ct_definition_release(definition);
    return hash;
}

TEST(json_loses_no_bit_of_any_field) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        ct_document *document = random_document(seed, seed % 4 == 0);
        ct_buffer text = written(document, "a.json");
        ct_document *again = read_text("a", text.bytes);
        assert_true(hash_of(again) == hash_of(document));
        ct_buffer_free(&text);
        ct_document_destroy(document);
        ct_document_destroy(again);
    }
}

static const char *const NAMES[] = {"a.gfx", "a.effect.json", "a.sgc", "a.att", "a.skill.json"};
enum { FORMATS = sizeof NAMES / sizeof *NAMES };

static ct_document *sample_document(int format) {
    static const char EFFECT[] =
        "{'shake': {'direction': 'random'}, 'elements': [{'type': 'sound', 'path': '火.wav', "
        "'scale': 1.5},"
        "{'type': 'grid_decal', 'rows': 1, 'columns': 1, 'vertices': [{}], 'keys':"
        "[{'vertices': [{}]}], 'tracks': [{'name': 'a', 'channels': [{'keys': [{}]}]}]},"
        "{'type': 'lightning', 'controllers': [{'type': 'color_ramp', 'color_steps': [{}]}]}]}";
    return read_text("a", format < 2 ? EFFECT : "{'fly': {'from': 'hand', 'scale': 1.5}}");
}

static ct_buffer sample_text(int format) {
    ct_document *document = sample_document(format);
    ct_buffer text = written(document, NAMES[format]);
    ct_document_destroy(document);
    return text;
}

/* Reads from a block of exactly that size, so that a sanitizer sees any overrun. */
static ct_document *read_exactly(const char *bytes, size_t size, int format, ct_error *error) {
    char *copy = malloc(size ? size : 1);
    memcpy(copy, bytes, size);
    ct_document *document = ct_document_read(copy, size, NAMES[format], NULL, error);
    free(copy);
    return document;
}

TEST(every_truncation_is_an_error_with_a_line) {
    for (int format = 0; format < FORMATS; format++) {
        ct_buffer text = sample_text(format);
        size_t last_value = text.size - (text.bytes[0] == '{' ? 2 : 3);
        if (format == 0) last_value -= strlen(".000000");
        for (size_t size = 0; size <= last_value; size++) {
            ct_error error = {0};
            assert_null(read_exactly(text.bytes, size, format, &error));
            assert_true(error.line > 0 && error.code != CT_OK);
        }
        ct_buffer_free(&text);
    }
}

TEST(a_damaged_file_is_refused_or_gives_a_sound_definition) {
    static const char DAMAGE[] = "-9\n\r :,.e\"{}[]/\\\xBB\xFF";
    ct_random random = ct_random_seed(5, 0);
    int read = 0;
    for (int format = 0; format < FORMATS; format++) {
        ct_buffer text = sample_text(format);
        for (int i = 0; i < 2000; i++) {
            char *at = &text.bytes[ct_random_below(&random, (uint32_t)text.size)];
            char old = *at;
            *at = DAMAGE[ct_random_below(&random, sizeof DAMAGE)];
            ct_error error = {0};
            ct_document *document = read_exactly(text.bytes, text.size, format, &error);
            assert_true(document ? hash_of(document) != 0 : error.line > 0);
            read += document != NULL;
            ct_document_destroy(document);
            *at = old;
        }
        ct_buffer_free(&text);
    }
    assert_true(read > 100);
}

TEST(every_failed_allocation_is_an_error_and_leaks_nothing) {
    for (int format = 0; format < FORMATS; format++) {
        ct_buffer text = sample_text(format), out = {0};
        for (long fail_at = 1; !out.bytes; fail_at++) {
            allocation_counts counts = {.fail_at = fail_at};
            ct_document_options options = {.allocator = counting_allocator(&counts)};
            ct_error error = {0};
            ct_document *document =
                ct_document_read(text.bytes, text.size, NAMES[format], &options, &error);
            if (document) ct_document_write(document, NAMES[format], &out, &error);
            ct_document_destroy(document);
            assert_int_equal(error.code, out.bytes ? CT_OK : CT_ERROR_MEMORY);
            assert_int_equal(counts.live, out.bytes ? 1 : 0);
            if (!out.bytes) continue;
            assert_string_equal(out.bytes, text.bytes);
            ct_buffer_free(&out);
            break;
        }
        ct_buffer_free(&text);
    }
}

/* The locale is made when the build is configured. glibc leaks in json-c's newlocale for as long
 * as LOCPATH is set. */
static void use_decimal_comma(void) {
#ifdef _WIN32
    bool found = setlocale(LC_NUMERIC, "German") != NULL;
#else
    setenv("LOCPATH", "locales", 1);
    bool found = setlocale(LC_NUMERIC, "comma") != NULL;
    unsetenv("LOCPATH");
#endif
    if (!found) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
}

TEST(a_decimal_comma_in_the_locale_changes_nothing) {
    for (int format = 0; format < FORMATS; format++) {
        use_decimal_comma();
        ct_buffer text = sample_text(format);
        ct_document *document = read_text(NAMES[format], text.bytes);
        setlocale(LC_NUMERIC, "C");
        ct_buffer again = written(document, NAMES[format]), usual = sample_text(format);
        assert_contains(text.bytes, "1.5");
        assert_string_equal(text.bytes, usual.bytes);
        assert_string_equal(again.bytes, usual.bytes);
        ct_buffer_free(&text);
        ct_buffer_free(&again);
        ct_buffer_free(&usual);
        ct_document_destroy(document);
    }
}

TEST(null_arguments_are_errors_or_do_nothing) {
    ct_error error = {0};
    ct_buffer out;
    assert_null(ct_document_read(NULL, 0, NULL, NULL, &error));
    assert_string_equal(error.message, "the file is empty");
    assert_null(ct_document_from_gfx(NULL, NULL, NULL));
    assert_int_equal(ct_document_write(NULL, "a.gfx", &out, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_document_get_kind(NULL), CT_DOCUMENT_NONE);
    assert_string_equal(ct_document_extension(NULL), "");
    assert_int_equal(ct_document_describe(NULL, CT_DESCRIBE_JSON, &out, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_rig_describe(NULL, CT_DESCRIBE_JSON, NULL, &out, NULL), CT_ERROR_INVALID);
    assert_null(ct_document_read("", ((size_t)256 << 20) + 1, NULL, NULL, &error));
    assert_int_equal(error.code, CT_ERROR_LIMIT);
    ct_buffer_free(&out);
}

TEST(what_cannot_be_written_says_why) {
    const char *const cases[][3] = {
        {"{'kind': 'rig'}", "a.json", "a rig cannot be written"},
        {"{'kind': 'skill'}", "a.txt", "only as .att or .sgc or .skill.json"},
        {"{'kind': 'effect', 'angelica_version': 124}", "a.gfx", "there is no version 124"},
        {"{'fly': 'a\\nb'}", "a.sgc", "a line break"},
        {"{'fly': '\xF0\x9F\x94\xA5'}", "a.sgc", "a character outside GBK"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ct_error error = {0};
        ct_document *document = read_text("a", cases[i][0]);
        assert_int_equal(ct_document_write(document, cases[i][1], &(ct_buffer){0}, &error),
                         CT_ERROR_UNSUPPORTED);
        assert_contains(error.message, cases[i][2]);
        ct_document_destroy(document);
    }
    assert_int_equal(ct_document_schema(CT_DOCUMENT_SKIN, NULL, &(ct_buffer){0}, NULL),
                     CT_ERROR_NOT_FOUND);
    assert_string_equal(ct_document_kind_name(CT_DOCUMENT_NONE), "none");
}

RUN_TESTS(cmocka_unit_test(json_loses_no_bit_of_any_field),
          cmocka_unit_test(every_truncation_is_an_error_with_a_line),
          cmocka_unit_test(a_damaged_file_is_refused_or_gives_a_sound_definition),
          cmocka_unit_test(every_failed_allocation_is_an_error_and_leaks_nothing),
          cmocka_unit_test(a_decimal_comma_in_the_locale_changes_nothing),
          cmocka_unit_test(null_arguments_are_errors_or_do_nothing),
          cmocka_unit_test(what_cannot_be_written_says_why))
