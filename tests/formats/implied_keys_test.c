#include "base/definition.h"
#include "base/memory.h"
#include "cantrip/editor.h"
#include "formats/playing.h"

/* A file with a gap, and the keys that it implies there. */
typedef struct sample {
    const char *before, *implied, *after;
} sample;

#define FLY "{'fly': {'effect': 'marker.effect.json', "
#define STREAM "'type': 'point_emitter', 'rate': 20, 'speed': 1"

static const sample EFFECTS[] = {
    {"{'elements': [{" STREAM ", 'dummy': 'r'}, {'type': 'ring', 'name': 'r'", ", 'is_dummy': true",
     "}]}"},
    {"{'elements': [{'type': 'sprite', 'scroll_v': 0.5", ", 'tiled': true", "}]}"},
    {"{'elements': [{" STREAM ", 'along_motion': true", ", 'in_space': true", "}]}"},
    {"{'elements': [{" STREAM ", 'stretch_ms': 90", ", 'in_space': true, 'along_motion': true",
     "}]}"},
};

static const sample SKILLS[] = {
    {"{'area': {'half_extents': [3, 3, 3]", ", 'enabled': true", "}}"},
    {"{'motion': {'type': 'missile', '", "start_", "speed': 20}}"},
    {"{'motion': {'type': 'meteoric', '", "fall_", "speed': 50}}"},
    {"{'motion': {'type': 'random', 'step': 1, '", "walk_", "speed': 3}}"},
    {"{'motion': {'type': 'on_target', 'radius': 2", ", 'scatter_single': true", "}}"},
    {FLY "'fade_ms': 400", ", 'fade_out': true", "}}"},
    {FLY "'from': {'hook': 'tip', 'hanger': 'weapon'", ", 'in_child': true", "}}}"},
    {"{'hit': {'effect': 'marker.effect.json', 'max_scale': 0.5", ", 'relative_scale': true", "}}"},
    {"{'chain_delay_ms': 200", ", 'chain': true", "}"},
    {"{'motion': {'type': 'accelerated'", ", 'acceleration': 20", "}}"},
};

static const char *text_of(const sample *of, const char *filling) {
    static char text[512];
    snprintf(text, sizeof text, "%s%s%s", of->before, filling, of->after);
    return text;
}

static void expect_same_play(const sample *of, ct_document_kind kind, const char *extension) {
    player p;
    open_player(&p);
    uint64_t spelled_out = play_text(&p, kind, extension, text_of(of, of->implied));
    assert_true(spelled_out != 0 && play_text(&p, kind, extension, text_of(of, "")) == spelled_out);
    assert_string_equal(p.log.text, "");

    ct_document *document = read_text(extension, text_of(of, ""));
    ct_buffer again = written(document, extension);
    assert_true(play_text(&p, kind, extension, again.bytes) == spelled_out);
    ct_buffer_free(&again);
    ct_document_destroy(document);
    ct_assets_destroy(p.assets);
}

TEST(a_file_plays_and_is_saved_as_if_it_had_the_keys_that_it_implies) {
    for (int i = 0; i < CT_COUNT_OF(EFFECTS); i++)
        expect_same_play(&EFFECTS[i], CT_DOCUMENT_EFFECT, ".effect.json");
    for (int i = 0; i < CT_COUNT_OF(SKILLS); i++)
        expect_same_play(&SKILLS[i], CT_DOCUMENT_SKILL, ".skill.json");
}

static uint64_t hash_of(const ct_skill_def *def) {
    const ct_skill *skill = ct_skill_create(def, NULL, NULL);
    uint64_t hash = ct_definition_gameplay_hash(skill);
    ct_skill_release(skill);
    return hash;
}

/* Stored snapshots name it by the hash of the fields as they are written. */
TEST(an_implied_key_leaves_the_content_hash_alone) {
    ct_document *document = read_text(
        "a.skill.json",
        "{'area': {'half_extents': [1, 2, 3]}, 'motion': {'type': 'missile', 'speed': 50}}");
    ct_skill_def as_written = ct_skill_default();
    as_written.area.half_extents = ct_vec3_of(1, 2, 3);
    as_written.motion.type = CT_MOTION_MISSILE;
    as_written.motion.speed = 50;
    assert_true(hash_of(ct_document_skill(document)) == hash_of(&as_written));
    ct_document_destroy(document);
}

TEST(stored_bytes_tell_a_skill_from_one_that_overrules_its_implied_key) {
    const ct_skill *skills[2];
    for (int i = 0; i < 2; i++) {
        ct_document *document =
            read_text("a.skill.json", text_of(&SKILLS[0], i ? ", 'enabled': false" : ""));
        skills[i] = ct_skill_create(ct_document_skill(document), NULL, NULL);
        ct_document_destroy(document);
    }
    for (int i = 0; i < 2; i++) {
        ct_world *first = ct_world_create(NULL, NULL), *second = ct_world_create(NULL, NULL);
        ct_cast(first,
                &(ct_cast_def){skills[i], .origin = &(ct_vec3){0}, .point = &(ct_vec3){0, 0, 50}});
        ct_snapshot *snapshot = ct_snapshot_create(first);
        ct_world_save(first, snapshot, NULL);
        size_t size;
        const void *bytes = ct_snapshot_bytes(snapshot, &size);
        assert_int_equal(
            ct_world_restore_bytes(second, bytes, size,
                                   &(ct_definitions){.skills = skills, .skill_count = 2}, NULL),
            CT_OK);
        for (int step = 0; step < STEPS; step++) {
            ct_world_step(first, STEP_MS);
            ct_world_step(second, STEP_MS);
            assert_int_equal(ct_world_gameplay_hash(second), ct_world_gameplay_hash(first));
        }
        ct_snapshot_destroy(snapshot);
        ct_world_destroy(first);
        ct_world_destroy(second);
    }
    for (int i = 0; i < 2; i++) ct_skill_release(skills[i]);
}

static bool has_area(const ct_document *document, const char *name) {
    ct_buffer text = written(document, name);
    ct_document *again = read_text(name, text.bytes);
    ct_editor *editor = ct_editor_create(again, NULL, NULL);
    ct_editor_field enabled;
    assert_true(ct_editor_find(ct_editor_root(editor), "area.enabled", &enabled));
    bool is_on = ct_editor_number(&enabled, 0) != 0;
    ct_editor_destroy(editor);
    ct_document_destroy(again);
    ct_buffer_free(&text);
    return is_on;
}

TEST(a_flag_that_is_written_out_or_converted_stays_off_in_every_format) {
    const char *const fillings[] = {"", ", 'enabled': false",
                                    "}, 'angelica': {'format': 'sgc', 'version': 5"};
    for (int i = 0; i < CT_COUNT_OF(fillings); i++) {
        ct_document *document = read_text("a.skill.json", text_of(&SKILLS[0], fillings[i]));
        assert_int_equal(has_area(document, "b.skill.json"), i == 0);
        assert_int_equal(has_area(document, "b.sgc"), i == 0);
        ct_document_destroy(document);
    }
}

TEST(an_editor_can_switch_an_implied_flag_off) {
    ct_document *document = read_text("a.skill.json", text_of(&SKILLS[0], ""));
    ct_editor *editor = ct_editor_create(document, NULL, NULL);
    ct_editor_field enabled;
    assert_true(ct_editor_find(ct_editor_root(editor), "area.enabled", &enabled));
    assert_true(ct_editor_number(&enabled, 0) == 1);
    ct_editor_set_number(editor, &enabled, 0, false, NULL);
    ct_document *changed = ct_editor_finish(editor, NULL, NULL);
    assert_false(has_area(changed, "b.skill.json"));
    ct_document_destroy(changed);
    ct_editor_destroy(editor);
    ct_document_destroy(document);
}

TEST(an_implied_dummy_is_marked_in_a_gfx) {
    ct_document *document = read_text("a", text_of(&EFFECTS[0], ""));
    ct_buffer text = written(document, "b.gfx");
    assert_contains(text.bytes, "IsDummy: 1");
    ct_buffer_free(&text);
    ct_document_destroy(document);
}

RUN_TESTS(cmocka_unit_test(a_file_plays_and_is_saved_as_if_it_had_the_keys_that_it_implies),
          cmocka_unit_test(an_implied_key_leaves_the_content_hash_alone),
          cmocka_unit_test(stored_bytes_tell_a_skill_from_one_that_overrules_its_implied_key),
          cmocka_unit_test(a_flag_that_is_written_out_or_converted_stays_off_in_every_format),
          cmocka_unit_test(an_editor_can_switch_an_implied_flag_off),
          cmocka_unit_test(an_implied_dummy_is_marked_in_a_gfx))
