#include "cantrip/angelica.h"
#include "formats/documents.h"

static const char HELIX_V4[] =
    "MOXTVersion: 4\nPath: fire\\dart.gfx\nPath: dust.gfx\nScale: 2.000000\nMoveMode: 4\n"
    "TargetMode: 1\nAttMode: 1\nCount: 5\nInterv: 80\nOneHit: 0\nFadeOut: 1\nIsArea: 1\nShape: 2\n"
    "Range: 1.000000, 2.000000, 3.000000\nFlyTime: 900\nRelScl: 1\nTarScl: 0.000000\n"
    "Path: fire\\pop.gfx\nScale: 0.500000\nAttMode: 0\nCount: 7\nInterv: 9\nTraceTarget: 1\n"
    "ValType: 2\nFloat: 0.750000\n";

static const char ON_TARGET_V0[] =
    "Path: a.gfx\nPath: \nMoveMode: 7\nTargetMode: 0\nAttMode: 0\nCount: 1\nInterv: 0\n"
    "FlyTime: 10\nRelScl: 0\nTarScl: 1.8\nPath: \nAttMode: 0\nCount: 1\nInterv: 0\n"
    "TraceTarget: 0\nValType: 1\nInt: 5\n";

TEST(each_line_of_an_sgc_reaches_its_field) {
    ct_document *document = read_text("a.sgc", HELIX_V4);
    const ct_skill_def *skill = ct_document_skill(document);
    assert_null(ct_document_gfx(document));
    assert_string_equal(skill->fly.effect.path, "fire\\dart.gfx");
    assert_string_equal(skill->hit.effect.path, "fire\\pop.gfx");
    assert_string_equal(ct_document_sgc(document)->angelica.ground_effect, "dust.gfx");
    assert_int_equal(ct_document_line(document, skill->hit.effect.path), 18);
    assert_true(skill->fly.scale == 2 && skill->fly.primary_only && skill->fly.fade_out);
    assert_true(skill->hit.scale == 0.5f && !skill->hit.primary_only && !skill->hit.last_only);
    assert_true(skill->hit.follow && skill->hit.relative_scale && skill->hit.reference_height == 0);
    assert_true(skill->motion.type == CT_MOTION_HELIX && skill->motion.helix.radius == 0.75f);
    assert_true(skill->motion.speed == 20 && skill->target_mode == CT_MODE_TARGET_TO_CASTER);
    assert_true(skill->cluster.count == 5 && skill->cluster.interval_ms == 80);
    assert_true(skill->area.enabled && skill->area.shape == CT_AREA_CYLINDER);
    assert_vec3(skill->area.half_extents, 1, 2, 3, 0);
    assert_true(skill->flight_ms == 900 && !skill->fly.from.actor_axes);
    ct_document_destroy(document);
}

TEST(an_old_on_target_skill_flies_at_the_feet_and_an_int_parameter_is_only_kept) {
    ct_document *document = read_text("a.sgc", ON_TARGET_V0);
    const ct_skill_def *skill = ct_document_skill(document);
    assert_true(skill->fly.from.fallback == CT_FALLBACK_FEET);
    assert_true(skill->fly.to.fallback == CT_FALLBACK_FEET);
    assert_true(skill->hit.at.fallback == CT_FALLBACK_CENTER);
    assert_true(skill->fly.scale == 1 && skill->hit.last_only && !skill->area.enabled);
    assert_true(skill->motion.on_target.radius == 0 &&
                ct_document_sgc(document)->angelica.parameter.whole == 5);
    ct_document_destroy(document);
}

TEST(only_its_extension_makes_an_att) {
    const char *text =
        edited(HELIX_V4, "Version: 4\nPath: fire\\dart.gfx\n",
               "Version: 9\nPath: a\nHook: HH_a\nPos: 1, 2, 3\nRelHook: 0\nPath: \n");
    text = edited(text, "FlyTime: 900\n", "FlyTime: 900\nFlySpeed: 7\n");
    ct_document *document = read_text("A.ATT", text);
    const ct_skill_def *skill = ct_document_skill(document);
    assert_string_equal(ct_document_extension(document), ".att");
    assert_string_equal(skill->fly.from.hook, "HH_a");
    assert_true(skill->fly.from.actor_axes && skill->motion.speed == 7);
    assert_true(skill->hit.min_scale == 0.01f &&
                ct_document_sgc(document)->angelica.att.hit_sound_type == -1);
    ct_document_destroy(document);
    assert_refused("a.sgc", text, "a.sgc:3: expected the key \"Path:\"");
    assert_refused("a.att", edited(HELIX_V4, "n: 4", "n: 24"), "a.att:1: version 24");
}

TEST(unknown_modes_and_absurd_numbers_are_refused_by_name) {
    const char *const cases[][3] = {
        {"MoveMode: 4", "MoveMode: 10", "a.sgc:5: \"MoveMode\" is 10, which is not a known value"},
        {"TargetMode: 1", "TargetMode: 10", "a.sgc:6: \"TargetMode\" is 10"},
        {"AttMode: 1", "AttMode: 2", "a.sgc:7: \"AttMode\" is 2"},
        {"Count: 5", "Count: -1", "a.sgc:8: \"Count\" must be at least 0"},
        {"Count: 5", "Count: 2000000000", "a.sgc:8: \"Count\" must be at most 4096"},
        {"Shape: 2", "Shape: 3", "a.sgc:13: \"Shape\" is 3"},
        {"FlyTime: 900", "FlyTime: -5", "a.sgc:15: \"FlyTime\" must be at least 0"},
        {"0.750000", "nan", "a.sgc:25: expected a finite number for \"Float:\""},
        {"0.750000\n", "1\nHook: a\n", "a.sgc:26: expected the end of a skill of version 4"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused("a.sgc", edited(HELIX_V4, cases[i][0], cases[i][1]), cases[i][2]);
    }
}

TEST(a_json_skill_is_written_as_version_5_with_its_losses_named) {
    warning_log log = {0};
    ct_document *document =
        read_logged("a",
                    "{\"fly\": {\"from\": \"hand\"}, \"chain\": true, \"motion\": "
                    "{\"type\": \"helix\", \"radius\": 2, \"keep_radius\": true}}",
                    &log);
    ct_buffer text = written(document, "a.sgc");
    assert_contains(text.bytes, "MOXTVersion: 5\r\nPath: \r\n");
    assert_contains(text.bytes, "ValType: 2\r\nFloat: 2.000000\r\nHook: hand\r\n");
    assert_string_equal(
        log.text,
        "a.sgc: motion.keep_radius is left out, since version 5 of this format cannot hold it\n"
        "a.sgc: chain is left out, since version 5 of this format cannot hold it\n");
    ct_buffer_free(&text);
    ct_document_destroy(document);
}

TEST(a_motion_that_the_format_lacks_is_an_error) {
    ct_document *document = read_text("a.skill.json", "{\"motion\": \"att_missile\"}");
    ct_error error = {0};
    ct_buffer text;
    assert_int_equal(ct_document_write(document, "a.sgc", &text, &error), CT_ERROR_UNSUPPORTED);
    assert_contains(error.message, "no \"MoveMode\" for \"att_missile\"");
    assert_null(text.bytes);
    ct_document_destroy(document);
}

RUN_TESTS(
    cmocka_unit_test(each_line_of_an_sgc_reaches_its_field),
    cmocka_unit_test(an_old_on_target_skill_flies_at_the_feet_and_an_int_parameter_is_only_kept),
    cmocka_unit_test(only_its_extension_makes_an_att),
    cmocka_unit_test(unknown_modes_and_absurd_numbers_are_refused_by_name),
    cmocka_unit_test(a_json_skill_is_written_as_version_5_with_its_losses_named),
    cmocka_unit_test(a_motion_that_the_format_lacks_is_an_error))
