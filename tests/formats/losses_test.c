#include "base/memory.h"
#include "formats/key_samples.h"
#include "formats/playing.h"

static const char *losses_of(const char *from, const char *text, const char *to) {
    static warning_log log;
    ct_document *document = read_logged(from, text, &log);
    log.text[0] = '\0';
    ct_buffer out = written(document, to);
    ct_buffer_free(&out);
    ct_document_destroy(document);
    return log.text;
}

#define ONE(keys) "{'elements': [{" keys "}]}"
#define QUIRKY(keys) "{'quirks': 'angelica', 'elements': [{" keys "}]}"

TEST(an_emitter_is_said_to_be_cut_only_if_it_holds_more_than_750) {
    const char *cut = "b.gfx: elements[0] will play differently, since in a .gfx an emitter holds "
                      "at most 750 particles\n";
    assert_contains(losses_of("a", ONE("'type': 'box_emitter', 'rate': 3000"), "b.gfx"), cut);
    assert_contains(
        losses_of("a", ONE("'type': 'box_emitter', 'rate': 376, 'life_ms': 2000"), "b.gfx"), cut);
    assert_null(strstr(
        losses_of("a", ONE("'type': 'box_emitter', 'rate': 3000, 'quota': 750"), "b.gfx"), cut));
    assert_string_equal(losses_of("a", QUIRKY("'type': 'box_emitter', 'rate': 3000"), "b.gfx"), "");
}

TEST(each_loss_is_named) {
    const char *const cases[][3] = {
        {"{'elements': [{'type': 'sprite'}, {'type': 'light'}, {'type': 'light'}]}", "b.gfx",
         "elements[1] and 1 more will play differently, since in a .gfx a light ignores alpha"},
        {ONE("'type': 'sprite', 'blend': 'normal'"), "b.gfx", "not sorted by depth"},
        {ONE("'type': 'sprite', 'distort': true"), "b.gfx", "the strength of"},
        {ONE("'type': 'ring', 'controllers': [{'type': 'spin', 'axis': [0, 2, 0]}]"), "b.gfx",
         "the length of a spin"},
        {ONE("'type': 'point_emitter', 'rate': 9, 'speed': 1"), "b.gfx", "go no further"},
        {ONE("'type': 'trail', 'face_camera': true"), "b.gfx", "ignores \"face_camera\""},
        {ONE("'type': 'lightning', 'envelope': 'arch'"), "b.gfx", "ignores \"envelope\""},
        {ONE("'type': 'sound', 'paths': ['a', 'b', 'c', 'd', 'e', 'f']"), "b.gfx", "first 5"},
        {ONE("'type': 'ribbon', 'rest_speed': 0.0000004"), "b.gfx",
         "elements[0].rest_speed is rounded"},
        {"{'angelica_version': 10, 'elements': [{'type': 'sprite', 'controllers': "
         "['color_ramp']}]}",
         "b.gfx", "color_steps is filled with a default item"},
        {"{'angelica_version': 99, 'elements': [{'type': 'box_emitter', 'rate': 900}]}", "b.gfx",
         "750 particles"},
        {"{'quirks': {'whole_milliseconds': true}, 'elements': []}", "b.gfx", "whole_milliseconds"},
        {"{'fade_by_distance': true, 'elements': []}", "b.gfx", "does not fade out"},
        {"{'shake': {'direction': 'random', 'damping': 'linear'}, 'elements': []}", "b.gfx",
         "makes an endless one grow"},
        {"{'kind': 'skill', 'motion': 'missile'}", "b.sgc", "a missile can circle"},
        {"{'kind': 'skill', 'motion': 'random'}", "b.sgc", "a random walk depends"},
        {"{'kind': 'skill', 'motion': 'missile'}", "b.att", "a missile can circle"},
        {"{'kind': 'skill', 'motion': {'type': 'meteoric', 'speed': 9}}", "b.att",
         "motion.fall_speed is left out"},
    };
    for (int i = 0; i < CT_COUNT_OF(cases); i++)
        assert_contains(losses_of("a", cases[i][0], cases[i][1]), cases[i][2]);
}

/* With the quirks set already, so that their warnings hide no other difference. */
TEST(an_effect_that_is_written_without_a_warning_plays_the_same) {
    player p;
    open_player(&p);
    int silent = 0;
    for (int i = 0; i < 2 * CT_COUNT_OF(ELEMENT_SAMPLES); i++) {
        const char *text = ELEMENT_SAMPLES[i / 2];
        if (strstr(text, "'custom'")) continue;
        /* Particles that are left in the world give a warning, so emitters are also tried bound. */
        if (i % 2 && (!strstr(text, STREAM) || strstr(text, "'local'") || strstr(text, "'towed'") ||
                      strstr(text, "skeleton")))
            continue;
        if (i % 2) text = edited(text, STREAM, "'local': true, " STREAM);
        text = edited(text, "{", "{'quirks': 'angelica', ");
        if (*losses_of("a", text, "b.gfx")) continue;
        silent++;
        uint64_t before = play_text(&p, CT_DOCUMENT_EFFECT, ".json", text);
        ct_document *document = read_text("a", text);
        ct_buffer gfx = written(document, "b.gfx");
        if (play_text(&p, CT_DOCUMENT_EFFECT, ".json", gfx.bytes) != before)
            fail_msg("%s\nplays differently as a .gfx", text);
        ct_buffer_free(&gfx);
        ct_document_destroy(document);
    }
    assert_true(silent >= 10);
    ct_assets_destroy(p.assets);
}

RUN_TESTS(cmocka_unit_test(an_emitter_is_said_to_be_cut_only_if_it_holds_more_than_750),
          cmocka_unit_test(each_loss_is_named),
          cmocka_unit_test(an_effect_that_is_written_without_a_warning_plays_the_same))
