#include "cantrip/angelica.h"
#include "formats/documents.h"

#include <stdlib.h>

#define COMMON_V1 "Name: a\nSrcBlend: 5\nDestBlend: 6\nRepeatCount: -1\nRepeatDelay: 0\nTexFile: "
#define NO_KEYS "StartTime: 0\nKEYPOINTCOUNT: 0\n"

static const char DECAL_V1[] =
    "MOXTVersion: 1\nGFXELEMENTCOUNT: 1\nGFXELEMENTID: 100\n" COMMON_V1 "\xBB\xF0\\\x9C\x5C.dds\n"
    "Width: 1.500000\nHeight: 2.000000\nTexRow: 2\nTexCol: 4\nTexInterval: 3\nRotFromView: 7\n"
    "StartTime: 40\nKEYPOINTCOUNT: 1\nInterpolateMode: 0\nTimeSpan: -1\n"
    "Position: 1.000000, -0.000000, 3.000000\nColor: -16744193\nScale: 1.000000\n"
    "Direction: 0.000000, 0.000000, 0.000000, 2.000000\nRad_2D: 0.000000\nCtrlMethodCount: 1\n"
    "CtrlType: 108\nColor: -1\nColor: 255\nTimeSpan: 2\n";

static const char EMITTER_V1[] =
    "Version: 1\nGFXELEMENTCOUNT: 1\nGFXELEMENTID: 123\n" COMMON_V1 "\nQuota: -1\n"
    "ParticleWidth: 1\nParticleHeight: 1\n3DParticle: 0\nFacing: 0\nEmissionRate: 9e9\nAngle: 0\n"
    "Speed: 0\nAccDir: 0, 0, 0\nAcc: 0\nTTL: 0.100000\nColorMin: -1\nColorMax: 4294967295\n"
    "Scale: 3\nIsSurface: 0\nIsBind: 1\nAreaSize: 1, 2, 3\nAffectorCount: 0\n" NO_KEYS;

static const char LIGHTNING_V1[] =
    "Version: 1\nGFXELEMENTCOUNT: 1\nGFXELEMENTID: 152\n" COMMON_V1 "\nBufLen: 256\nAmplitude: 2\n"
    "WaveLen: 1\nPersistence: 0.25\nOctaveNum: 5\nStartPos: 0, 0, 0\nEndPos: 0, 0, 1\nSegs: 9\n"
    "LightNum: 1\nWaveLen: 1.5\nInterval: 10\nWidth: 0.75\nAmplitude: 0.5\nPos1Enable: 0\n"
    "Pos2Enable: 1\n" NO_KEYS;

static ct_gfx_element only_element(const ct_document *document) {
    assert_int_equal(ct_document_gfx(document)->element_count, 1);
    return ct_document_gfx(document)->elements[0];
}

static void assert_reads_like(const char *clean, const char *bytes, size_t size) {
    ct_document *documents[2] = {read_text("a.gfx", clean),
                                 ct_document_read(bytes, size, "b.gfx", NULL, NULL)};
    ct_buffer texts[2] = {written(documents[0], "a.gfx"), written(documents[1], "a.gfx")};
    assert_string_equal(texts[0].bytes, texts[1].bytes);
    for (int i = 0; i < 2; i++) {
        ct_buffer_free(&texts[i]);
        ct_document_destroy(documents[i]);
    }
}

TEST(lines_that_a_version_lacks_take_the_engines_defaults) {
    ct_document *document = read_text("a.gfx", EMITTER_V1);
    const ct_gfx_effect *effect = ct_document_gfx(document);
    assert_true(effect->scale == 1 && effect->speed == 1 && effect->alpha == 1 && effect->cull);
    assert_true(effect->fade_start == 10 && effect->fade_end == 50 && effect->shake.reach == 30);
    assert_int_equal(effect->angelica_version, 1);
    assert_memory_equal(&effect->quirks, (&(ct_gfx_quirks){1, 1, 1, 1, 0}), sizeof(ct_gfx_quirks));

    ct_gfx_element element = only_element(document);
    assert_true(element.depth_test && element.lasts_in_fade && element.min_quality == 4);
    assert_true(element.sheet_rows == 1 && element.sheet_interval_ms == 50);
    const ct_gfx_emitter *emitter = &element.emitter;
    assert_true(emitter->pivot_x == 0.5f && emitter->tow_power == 1 && !emitter->stop_on_fade);
    assert_true(emitter->scale_min == 3 && emitter->scale_max == 3 && emitter->steps_along == 10);
    assert_true(emitter->life_ms == 100 && emitter->quota == CT_ENDLESS && emitter->rate == 9e9f);
    assert_argb(emitter->color_max, 0xFFFFFFFF);
    ct_document_destroy(document);
}

TEST(old_units_are_converted_and_values_are_otherwise_kept_as_stored) {
    ct_document *document = read_text("a.gfx", DECAL_V1);
    ct_gfx_element element = only_element(document);
    assert_string_equal(element.texture, "火\\淺.dds");
    assert_true(element.sheet_rows == 2 && element.sheet_columns == 4);
    assert_int_equal(element.sheet_interval_ms, 150);
    assert_true(element.decal.face_camera && element.decal.half_width == 1.5f);
    const ct_gfx_key_point *key = element.key_points;
    assert_true(key->rotation.w == 2 && signbit(key->position.y));
    assert_argb(key->color, 0xFF0080FF);
    assert_true(key->controllers->end_ms == CT_ENDLESS && key->controllers->color_step_count == 1);
    assert_true(key->controllers->color_steps->span_ms == 2000);

    assert_int_equal(ct_document_line(document, element.texture), 9);
    assert_int_equal(ct_document_line(document, ct_document_gfx(document)->elements), 3);
    assert_int_equal(ct_document_line(document, key->controllers), 26);
    assert_int_equal(ct_document_line(document, &element), 0);
    ct_document_destroy(document);
}

TEST(an_old_lightning_has_one_width_all_along) {
    ct_document *document = read_text("a.gfx", LIGHTNING_V1);
    ct_gfx_lightning lightning = only_element(document).lightning;
    assert_true(lightning.end_half_width == 0.75f && lightning.middle_half_width == 0.75f);
    assert_true(lightning.middle_alpha == 1 && lightning.envelope == CT_ENVELOPE_NONE);
    assert_true(lightning.amplitude == 0.5f && lightning.amplitude_curve.value_count == 0);
    assert_true(lightning.grow && lightning.drop_tail && lightning.point_life_ms == 1000);
    ct_document_destroy(document);
}

TEST(a_plain_amplitude_is_written_as_a_curve_in_later_versions) {
    warning_log log = {0};
    ct_document *document =
        read_logged("a", "{\"elements\": [{\"type\": \"lightning\", \"amplitude\": 3}]}", &log);
    ct_buffer text = written(document, "a.gfx");
    assert_contains(text.bytes, "\r\nDestNum: 0\r\nStartTime: 0\r\nDestVal: 3.000000\r\nPos1");
    assert_null(strstr(log.text, "left out"));
    ct_buffer_free(&text);
    ct_document_destroy(document);
}

TEST(a_file_as_people_save_it_reads_like_a_clean_one) {
    const char *const edits[][2] = {
        {"MOXT", ""},
        {"MOXT", "\n// made by hand\nMOXT"},
        {"Width: 1.500000\n", "\n  # wider\n\twidth :1.5e0  // metres\r\n\r\n"},
        {"Height: 2.000000\n", "Height: +2.\r"},
        {"TexRow: 2", "TEXROW: 2.000000"},
        {"Name: a", "Name:a \t"},
        {"1.000000, -0.000000, 3.000000", "1 -0 3"},
        {"\xBB\xF0\\\x9C\x5C", "火\\淺"},
        {"TimeSpan: 2\n", "TimeSpan: 2"},
        {"TimeSpan: 2\n", "TimeSpan: 2\n\n\x1A"},
    };
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        const char *text = edited(DECAL_V1, edits[i][0], edits[i][1]);
        assert_reads_like(DECAL_V1, text, strlen(text));
    }
    const char *marked = edited(EMITTER_V1, "Version", "\xEF\xBB\xBFVersion");
    assert_reads_like(EMITTER_V1, marked, strlen(marked));

    char wide[2 * sizeof EMITTER_V1] = "\xFF\xFE";
    for (size_t i = 0; EMITTER_V1[i]; i++) wide[2 + 2 * i] = EMITTER_V1[i];
    assert_reads_like(EMITTER_V1, wide, sizeof wide);
}

TEST(a_mistyped_or_missing_line_is_an_error_at_that_line) {
    const char *const cases[][3] = {
        {"Height", "Hieght", "a.gfx:11: expected the key \"Height:\", found \"Hieght: 2.000000\""},
        {"TexRow: 2\n", "", "a.gfx:12: expected the key \"TexRow:\""},
        {"1.500000", "1,5", "a.gfx:10: expected nothing more on the line \"Width:\", found \",5\""},
        {"1.500000", "-1.#IND00", "a.gfx:10: expected a finite number for \"Width:\""},
        {"1.500000", "1e39", "a.gfx:10: expected a finite number"},
        {"1.500000", "", "found nothing"},
        {"TexRow: 2", "TexRow: 2.5", "a.gfx:12: expected a whole number"},
        {"TexRow: 2", "TexRow: 99999999999999999999999", "a.gfx:12: expected a whole number"},
        {"TexInterval: 3", "TexInterval: 2000000000", "a.gfx:14: \"TexInterval\" is too large"},
        {"ID: 100", "ID: 999", "a.gfx:3: \"GFXELEMENTID\" is 999, which is not a known value"},
        {"ID: 100", "ID: 1000", "a.gfx:3: \"GFXELEMENTID\" is 1000"},
        {"CtrlType: 108", "CtrlType: 99", "a.gfx:26: \"CtrlType\" is 99"},
        {"COUNT: 1", "COUNT: -1", "a.gfx:2: \"GFXELEMENTCOUNT\" is -1, but must be from 0 to 1024"},
        {"COUNT: 1", "COUNT: 2", "a.gfx:30: expected the key \"GFXELEMENTID:\", found the end"},
        {"Version: 1", "Version: 124", "a.gfx:1: version 124 of .gfx is not supported"},
        {"Version: 1", "Version: 89\nIsAngelica3: 1", "a.gfx:2: \"IsAngelica3\" is 1; effects of"},
        {"TimeSpan: 2\n", "TimeSpan: 2\nmore", "a.gfx:30: expected the end of the effect"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused("a.gfx", edited(DECAL_V1, cases[i][0], cases[i][1]), cases[i][2]);
    }
}

TEST(what_the_engine_passes_over_is_a_warning) {
    warning_log log = {0};
    ct_document *document = read_logged("a.gfx", edited(DECAL_V1, "Blend: 5", "Blend: 0"), &log);
    assert_int_equal(only_element(document).blend.source, CT_BLEND_SOURCE_ALPHA);
    assert_contains(log.text, "a.gfx:5: \"SrcBlend\" is 0");
    ct_document_destroy(document);

    ct_document_destroy(read_logged("a.gfx", edited(DECAL_V1, "COUNT: 1", "COUNT: 0"), &log));
    assert_contains(log.text, "a.gfx:3: \"GFXELEMENTCOUNT\" is 0, so the elements");
}

TEST(other_games_may_leave_out_a_timeline_or_skip_time_early) {
    char text[2048];
    snprintf(text, sizeof text, "Version: 1\nSkipTime: 30\nGFXELEMENTCOUNT: 2\n%s%s",
             strstr(edited(EMITTER_V1, NO_KEYS, ""), "GFXELEMENTID"),
             strstr(DECAL_V1, "GFXELEMENTID"));
    ct_document *document = read_text("a.gfx", text);
    const ct_gfx_effect *effect = ct_document_gfx(document);
    assert_int_equal(effect->skip_ms, 30);
    assert_true(effect->elements[0].key_point_count == 0 && effect->elements[1].start_ms == 40);
    ct_document_destroy(document);
}

TEST(numbers_are_written_as_the_editors_c_library_does) {
    const char *const widths[] = {"Width: 16.007813\r", "Width: -0.000000\r",
                                  "Width: 340282346638528860000000000000000000000.000000\r",
                                  "Width: 99999997952.000000\r"};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        ct_document *document = read_text("a", edited(DECAL_V1, "Width: 1.500000\n", widths[i]));
        ct_buffer text = written(document, "a.gfx");
        assert_contains(text.bytes, widths[i]);
        ct_buffer_free(&text);
        ct_document_destroy(document);
    }
}

TEST(numbers_read_as_strtof_reads_them) {
    ct_random random = ct_random_seed(3, 0);
    for (int i = 0; i < 3000; i++) {
        char number[96];
        double value = ct_random_signed(&random);
        value *= pow(10, (int)ct_random_below(&random, 60) - 30);
        snprintf(number, sizeof number, i % 2 ? "%.8e" : "%.6f", value);
        ct_document *document = read_text("a", edited(DECAL_V1, "1.500000", number));
        assert_true(only_element(document).decal.half_width == strtof(number, NULL));
        ct_document_destroy(document);
    }
}

TEST(whole_numbers_have_32_bits_of_either_sign) {
    const char *const wrong[] = {"Color: 4294967296", "Color: -2147483649",
                                 "Color: 99999999999999999999999"};
    for (int i = 0; i < 3; i++)
        assert_refused("a.gfx", edited(DECAL_V1, "Color: 255", wrong[i]),
                       "a whole number of 32 bits");
    ct_document *document = read_text("a.gfx", edited(DECAL_V1, "TexRow: 2", "TexRow: +3"));
    assert_int_equal(only_element(document).sheet_rows, 3);
    ct_document_destroy(document);
    assert_refused("a.gfx", edited(DECAL_V1, "MOXT", "\xEF\xBB\xBFMOXT"),
                   "a.gfx:9: the line holds binary data");
}

RUN_TESTS(cmocka_unit_test(lines_that_a_version_lacks_take_the_engines_defaults),
          cmocka_unit_test(old_units_are_converted_and_values_are_otherwise_kept_as_stored),
          cmocka_unit_test(an_old_lightning_has_one_width_all_along),
          cmocka_unit_test(a_plain_amplitude_is_written_as_a_curve_in_later_versions),
          cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
          cmocka_unit_test(a_mistyped_or_missing_line_is_an_error_at_that_line),
          cmocka_unit_test(what_the_engine_passes_over_is_a_warning),
          cmocka_unit_test(other_games_may_leave_out_a_timeline_or_skip_time_early),
          cmocka_unit_test(numbers_are_written_as_the_editors_c_library_does),
          cmocka_unit_test(numbers_read_as_strtof_reads_them),
          cmocka_unit_test(whole_numbers_have_32_bits_of_either_sign))
