/* Stored snapshots name definitions by content hash. Release 0.1.0 gave each number here. */
#include "base/definition.h"
#include "cantrip/action.h"
#include "cantrip/angelica.h"
#include "cantrip/rig.h"
#include "formats/documents.h"
#include "formats/rig_file.h"

static void assert_named(const void *definition, uint64_t hash) {
    assert_int_equal(ct_definition_gameplay_hash(definition), hash);
    ct_definition_release(definition);
}

TEST(a_skill_made_in_c_keeps_its_name) {
    ct_skill_def def = ct_skill_default();
    assert_named(ct_skill_create(&def, NULL, NULL), 0x5C7B8BE727D94D0Au);
    def = ct_skill_melee(NULL, NULL);
    assert_named(ct_skill_create(&def, NULL, NULL), 0xAB3C8D557E1C4638u);
    ct_sgc sgc = ct_sgc_default();
    assert_named(ct_sgc_skill_create(&sgc, NULL, NULL), 0x5C7B8BE727D94D0Au);
}

TEST(an_imported_skill_and_a_changed_copy_of_it_keep_their_names) {
    const char *text = "{\"motion\": \"att_meteoric\", \"angelica\": {\"format\": \"att\", "
                       "\"version\": 23, \"att\": {\"stay_ms\": 3, "
                       "\"meteoric\": {\"fall_height\": 4, \"radius\": 2}}}}";
    ct_document *document = read_text("a.skill.json", text);
    const ct_skill *skill = ct_skill_create(ct_document_skill(document), NULL, NULL);
    ct_document_destroy(document);
    ct_skill_def copy = *ct_skill_get_def(skill);
    copy.flight_ms++;
    assert_named(ct_skill_create(&copy, NULL, NULL), 0x08B8E5F8F9973B55u);
    assert_named(skill, 0xEC30D03FD7D23211u);
}

TEST(a_rig_made_in_c_keeps_its_name_whatever_its_sound_starts_from) {
    const ct_sound_def starts[] = {{0}, ct_sound_default()};
    const uint64_t names[] = {0x2EEA93BE0A04A59Cu, 0x9EF567806DAF6A38u};
    for (int i = 0; i < 2; i++) {
        ct_cue_def cue = {.type = CT_CUE_SOUND, .sound = starts[i]};
        cue.sound.paths = (const char *[]){"a.wav"};
        cue.sound.path_count = 1;
        ct_rig_def def = {.idle_effects = &cue, .idle_effect_count = 1};
        assert_named(ct_rig_create(&def, NULL, NULL), names[i]);
    }
}

TEST(the_keys_of_a_cues_sound_that_do_nothing_still_name_its_rig) {
    const char *text = "{\"idle_effects\": [{\"type\": \"sound\", \"sound\": {\"path\": \"a.wav\", "
                       "\"block_version\": 3, \"absolute_volume\": true, \"fixed_speed\": false, "
                       "\"silent_header\": -2, \"chance\": 0.3, \"group\": 4}}]}";
    warning_log log = {0};
    ct_document *document = read_logged("a.rig.json", text, &log);
    assert_contains(log.text, "\"chance\" does nothing");
    const ct_rig_file *file = ct_document_content(document, CT_DOCUMENT_RIG);
    const ct_rig *rig = ct_rig_create(&file->rig, NULL, NULL);
    ct_document_destroy(document);
    ct_rig_def copy = {.idle_effects = ct_rig_get_def(rig)->idle_effects, .idle_effect_count = 1};
    assert_named(ct_rig_create(&copy, NULL, NULL), 0xE68937095A2090E4u);
    assert_named(rig, 0xE68937095A2090E4u);
}

RUN_TESTS(cmocka_unit_test(a_skill_made_in_c_keeps_its_name),
          cmocka_unit_test(an_imported_skill_and_a_changed_copy_of_it_keep_their_names),
          cmocka_unit_test(a_rig_made_in_c_keeps_its_name_whatever_its_sound_starts_from),
          cmocka_unit_test(the_keys_of_a_cues_sound_that_do_nothing_still_name_its_rig))
