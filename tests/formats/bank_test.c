#include "cantrip/document.h"
#include "cantrip/sound.h"

#include "support/check.h"

#include <string.h>

static ct_error error;

static ct_document *read_bank(const char *text) {
    return ct_document_read(text, strlen(text), "a.bank.json", NULL, &error);
}

static void check_events(const ct_document *document) {
    const ct_bank_def *bank = ct_document_bank(document);
    assert_non_null(bank);
    assert_int_equal(bank->event_count, 2);
    const ct_audio_event_def *hit = &bank->events[0], *burn = &bank->events[1];
    assert_string_equal(hit->name, "fire/hit");
    assert_string_equal(hit->paths[1], "b.wav");
    assert_true(hit->pitch_min == -1 && hit->pitch_max == 2 && !hit->loop);
    assert_true(hit->volume_min == 100 && hit->min_distance == 5 && hit->max_distance == 60);
    assert_true(burn->path_count == 1 && burn->loop && burn->max_distance == 9);
    assert_true(burn->volume_min == 60 && burn->volume_max == 60);
}

TEST(a_bank_reads_with_its_defaults_and_survives_writing) {
    ct_document *document = read_bank("{\"events\": [{\"name\": \"fire/hit\", \"paths\": "
                                      "[\"a.wav\", \"b.wav\"], \"pitch\": [-1, 2]},"
                                      "{\"name\": \"burn\", \"path\": \"c.ogg\", \"loop\": true, "
                                      "\"volume\": 60, \"distance\": [1, 9]}]}");
    check_events(document);
    ct_buffer written;
    assert_int_equal(ct_document_write(document, "b.bank.json", &written, &error), CT_OK);
    ct_document *again =
        ct_document_read(written.bytes, written.size, "no extension", NULL, &error);
    check_events(again);
    ct_buffer_free(&written);
    ct_document_destroy(again);
    ct_document_destroy(document);
}

TEST(a_faulty_bank_is_refused_at_its_line) {
    const char *const cases[][2] = {
        {"{\"events\": [\n{\"path\": \"a\"}]}", "needs a name"},
        {"{\"events\": [\n{\"name\": \"a\"}]}", "needs paths"},
        {"{\"events\": [\n{\"name\": \"a\", \"path\": \"a\", \"volume\": 101}]}", "volume"},
        {"{\"events\": [\n{\"name\": \"a\", \"path\": \"a\", \"lop\": true}]}", "\"loop\""},
        {"{\"events\": [{\"name\": \"a\", \"path\": \"a\"},\n{\"name\": \"A\", \"path\": \"b\"}]}",
         "event \"A\" is already on line 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(read_bank(cases[i][0]));
        assert_contains(error.message, "a.bank.json:2: ");
        assert_contains(error.message, cases[i][1]);
    }
}

RUN_TESTS(cmocka_unit_test(a_bank_reads_with_its_defaults_and_survives_writing),
          cmocka_unit_test(a_faulty_bank_is_refused_at_its_line))
