#include "cantrip/angelica.h"
#include "formats/documents.h"
#include "support/firing_range.h"

static ct_sgc att_of(ct_motion_type type) {
    ct_sgc sgc = ct_sgc_default();
    sgc.skill = range_skill(type);
    sgc.angelica.format = CT_SKILL_ATT;
    sgc.angelica.version = 22;
    sgc.angelica.att.meteoric.fall_height = 4;
    sgc.angelica.att.stay_ms = 300;
    return sgc;
}

TEST(an_att_motion_is_named_as_the_nearest_and_leaves_nothing_out) {
    const ct_sgc sgc = att_of(CT_ATT_MOTION_METEORIC);
    ct_document *document = ct_document_from_sgc(&sgc, NULL, NULL);
    ct_skill_def def = *ct_document_skill(document);
    range_fire(&def, ct_vec3_of(0, 0, 10));
    ct_document_destroy(document);
    assert_vec3(range_shot(1).position, 0, 4, 10, 0);
    assert_null(ct_skill_warning(range.skill, 0));
    assert_int_equal(ct_skill_get_def(range.skill)->motion.type, CT_MOTION_METEORIC);
    assert_true(ct_skill_get_def(range.skill)->stepwise_motion);
}

TEST(what_an_att_file_asks_for_and_is_not_played_gets_a_warning) {
    const struct {
        const char *said;
        ct_sgc_extras asks;
    } cases[] = {
        {"does not travel", {.att = {.link.moving = 1, .hit_sound_type = -1}}},
        {"several hooks", {.att.to_hooks = {(const char *[]){"b"}, .other_count = 1}}},
        {"several hooks", {.att.hit_hooks = {(const char *[]){"b"}, .other_count = 1}}},
        {"CmdStr", {.att.commands[4] = "x"}},
        {"HitSoundType", {.att.hit_sound_type = 2}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ct_sgc def = ct_sgc_default();
        def.skill.motion.type = CT_MOTION_LINK;
        def.angelica = cases[i].asks;
        def.angelica.format = CT_SKILL_ATT;
        const ct_skill *skill = ct_sgc_skill_create(&def, NULL, NULL);
        assert_contains(ct_skill_warning(skill, 0), cases[i].said);
        ct_skill_release(skill);
    }
}

TEST(a_changed_definition_is_saved_with_all_that_its_file_held) {
    for (int type = CT_ATT_MOTION_PARABOLIC; type <= (int)CT_ATT_MOTION_ON_TARGET; type++) {
        ct_sgc sgc = att_of((ct_motion_type)type);
        ct_document *original = ct_document_from_sgc(&sgc, NULL, NULL);
        ct_skill_def def = *ct_document_skill(original);
        def.flight_ms = sgc.skill.flight_ms = 77;
        if (sgc.skill.motion.type == CT_ATT_MOTION_METEORIC)
            def.motion.meteoric.height = sgc.angelica.att.meteoric.fall_height = 6;
        ct_document *changed = ct_document_from_skill(&def, NULL, NULL);
        ct_document_destroy(original);
        ct_document *wanted = ct_document_from_sgc(&sgc, NULL, NULL);
        ct_buffer a = written(changed, "a.skill.json"), b = written(wanted, "a.skill.json");
        assert_string_equal(a.bytes, b.bytes);
        assert_contains(a.bytes, "\"att_");
        ct_buffer_free(&a);
        ct_buffer_free(&b);
        ct_document_destroy(changed);
        ct_document_destroy(wanted);
    }
}

TEST(stepwise_motion_survives_json_whichever_way_it_is_changed) {
    for (int stepwise = 0; stepwise < 2; stepwise++) {
        ct_document *from =
            read_text("a.skill.json", stepwise ? "{}" : "{\"angelica\": {\"format\": \"sgc\"}}");
        ct_skill_def def = *ct_document_skill(from);
        assert_true(def.stepwise_motion != stepwise && (def.source == NULL) == stepwise);
        def.stepwise_motion = stepwise;
        ct_document *changed = ct_document_from_skill(&def, NULL, NULL);
        ct_buffer text = written(changed, "a.skill.json");
        ct_document *again = read_text("a.skill.json", text.bytes);
        assert_true(ct_document_skill(again)->stepwise_motion == stepwise);
        ct_buffer_free(&text);
        ct_document_destroy(again);
        ct_document_destroy(changed);
        ct_document_destroy(from);
    }
}

RUN_TESTS(cmocka_unit_test(an_att_motion_is_named_as_the_nearest_and_leaves_nothing_out),
          cmocka_unit_test(what_an_att_file_asks_for_and_is_not_played_gets_a_warning),
          cmocka_unit_test(a_changed_definition_is_saved_with_all_that_its_file_held),
          cmocka_unit_test(stepwise_motion_survives_json_whichever_way_it_is_changed))
