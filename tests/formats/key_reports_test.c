#include "formats/playing.h"

static const char *warnings_of(const char *name, const char *text) {
    static warning_log log;
    log.text[0] = '\0';
    ct_document_destroy(read_logged(name, text, &log));
    return log.text;
}

TEST(a_key_that_does_nothing_is_reported_at_its_own_line) {
    const char *const cases[][3] = {
        {"a", "{'elements': [{'type': 'model',\n'scroll_u': 1}]}",
         "a:2: \"scroll_u\" does nothing on this type of element\n"},
        {"a",
         "{'elements': [{'type': 'sprite', 'name': 'core'}, {'type': 'ring',\n'follow': 'Cor'}]}",
         "a:2: \"follow\" names no element; the nearest is \"core\"\n"},
        {"a", "{'elements': [{'type': 'box_emitter',\n\n'dummy': 'x'}]}",
         "a:3: \"dummy\" names no element\n"},
        {"a", "{'elements': [{'type': 'sound', 'path': 'a',\n'paths': ['b']}]}",
         "a:1: \"path\" does nothing, as \"paths\" on line 2 replaces it\n"},
        {"a", "{'elements': [{'type': 'box_emitter', 'scale_min': 2,\n'scale': 3}]}",
         "a:1: \"scale_min\" does nothing, as \"scale\" on line 2 replaces it\n"},
        {"a", "{'elements': [{'type': 'box_emitter', 'scale': 3, 'scale_min': 2}]}", ""},
        {"a", "{'elements': [{'type': 'sprite',\n'rotation': [0, 1, 0, 0]}]}",
         "a:2: \"rotation\" does nothing here: it does not show on this element\n"},
        {"a", "{'elements': [{'type': 'sprite', 'controllers': [\n'roll']}]}",
         "a:2: this item of \"controllers\" does nothing without a \"speed\"\n"},
        {"a", "{'elements': [{'type': 'sprite', 'scroll_u': 1,\n'tiled': false}]}",
         "a:2: \"tiled\" is overruled by \"scroll_u\" or \"scroll_v\"\n"},
        {"a.skill.json", "{'motion': {'type': 'link',\n'speed': 20}}",
         "a.skill.json:2: \"speed\" does nothing on this type of motion\n"},
        {"a.skill.json", "{'motion': {'type': 'missile', 'start_speed': 5,\n'speed': 9}}",
         "a.skill.json:2: \"speed\" does nothing on this type of motion\n"},
        {"a.rig.json", "{'drivers': [{'joint': 'a',\n'weight': 0}]}",
         "a.rig.json:2: \"weight\" is 0, which plays as 1\n"},
        {"a.scene.json", "{'actors': [{'faces': 'a',\n'yaw': 1}]}",
         "a.scene.json:2: \"yaw\" does nothing with \"faces\"\n"},
        {"a.bank.json", "{'events': [{'name': 'a', 'path': 'a', 'flat': true,\n'distance': 9}]}",
         "a.bank.json:2: \"distance\" does nothing on a flat sound\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(warnings_of(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(a_converted_file_is_warned_only_of_lost_names_and_of_keys_that_angelica_lacks) {
    assert_string_equal(
        warnings_of("a", "{'angelica_version': 99, 'ray_cast': true, 'elements': [\n"
                         "{'type': 'box_emitter', 'scroll_u': 1, 'tow_power': 3,\n'emit_ms': "
                         "5,\n'follow': 'x'}]}"),
        "a:3: \"emit_ms\" does nothing without a \"rate\"\na:4: \"follow\" names no element\n");
}

static void count_warning(void *count, const ct_error *problem) {
    (void)problem;
    ++*(int *)count;
}

TEST(a_file_gives_at_most_200_warnings) {
    char text[16384] = "{'elements': [";
    for (int i = 0; i < 300; i++)
        snprintf(text + strlen(text), 50, "{'type': 'light', 'layer': 1},");
    snprintf(text + strlen(text), 3, "]}");
    int count = 0;
    ct_document_options options = {.reporter = {count_warning, &count}};
    ct_document_destroy(ct_document_read(text, strlen(text), "a", &options, NULL));
    assert_int_equal(count, 200);
}

TEST(a_name_that_another_file_lacks_is_reported_at_its_line) {
    player p;
    open_player(&p);
    play_text(&p, CT_DOCUMENT_EFFECT, ".json",
              "{'elements': [{'type': 'model', 'path': 'starter/arrow.glb',\n'action': 'x'}]}");
    assert_contains(p.log.text, ":2: \"action\" does nothing: the model has no \"x\"");
    play_text(&p, CT_DOCUMENT_RIG, ".rig.json",
              "{'model': 'armed.rig.json', 'idle_effects': [{'type': 'effect', 'effect': "
              "'marker.effect.json',\n'hook': 'x', 'feeds': [\n{'element': 'y'}]}]}");
    assert_contains(p.log.text, ":2: \"hook\" does nothing: the rig has no \"x\"");
    assert_contains(p.log.text, ":3: \"element\" does nothing: the effect has no \"y\"");
    play_text(&p, CT_DOCUMENT_SCENE, ".scene.json",
              "{'actors': [{'name': 'a'}], 'timeline': [{'type': 'effect', 'effect': 'marker', "
              "'actor': 'a',\n'anchor': 'x'}]}");
    assert_contains(p.log.text, ":2: \"hook\" does nothing: actor \"a\" has no \"x\"");
    ct_assets_destroy(p.assets);
}

static ct_quad quad_of(const char *transform) {
    char text[512];
    snprintf(text, sizeof text, "{'format': 2, 'elements': [{'transform': {%s}}]}", transform);
    ct_document *document = read_text("a", text);
    const ct_effect *effect = ct_effect_create(ct_document_effect(document), NULL, NULL);
    ct_world *world = ct_world_create(&(ct_world_def){0}, NULL);
    ct_world_set_view(world, &(ct_view){{1, 2, -6}, .forward = {0, -0.1f, 1}});
    ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
    ct_world_step(world, STEP_MS);
    const ct_draw_list *list = ct_world_full_draw_list(world);
    assert_int_equal(list->quad_count, 1);
    const ct_quad quad = list->quads[0];
    ct_world_destroy(world);
    ct_effect_release(effect);
    ct_document_destroy(document);
    return quad;
}

TEST(a_sprite_that_faces_the_screen_is_not_tilted) {
    const char *const tilts[] = {"'rotation': {'x': 1, 'y': 2}", "'angle': 1, 'axis': {'z': 1}",
                                 "'aim': 'camera'", "'aim': 'motion'"};
    const ct_quad usual = quad_of("");
    for (size_t i = 0; i < sizeof tilts / sizeof *tilts; i++) {
        const ct_quad tilted = quad_of(tilts[i]);
        assert_true(ct_vec3_distance(tilted.right, usual.right) < 1e-5f);
        assert_true(ct_vec3_distance(tilted.down, usual.down) < 1e-5f);
    }
}

TEST(a_bad_expression_is_refused_at_its_own_line) {
    const char *const cases[] = {
        "'size':\n'1 +'",
        "'size': {'times': 2,\n'expression': '1 +'}",
        "'color': {'channels': [1, 2,\n'1 +', 4]}",
        "'transform': {'birthplace': {'position': {\n'x': '1 +'}}}",
        "'spawn': {'count': 2, 'burst_when': 1,\n'burst': '1 +'}",
        "'material': {'uv': {\n'x': '1 +'}}",
        "'alpha': 0.5, 'material': {'uv': {\n'x': '1 +'}}",
    };
    player p;
    open_player(&p);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256], name[64];
        snprintf(text, sizeof text, "{'format': 2, 'elements': [{%s}]}", cases[i]);
        snprintf(name, sizeof name, "probe%zu.effect.json", i);
        p.text = text;
        ct_error error = {0};
        assert_null(ct_assets_effect(p.assets, name, &error));
        assert_contains(error.message, ".effect.json:2: element 1: in the expression \"1 +\"");
    }
    p.text = "{'format': 2, 'triggers': [\n'go']}";
    ct_error error = {0};
    assert_null(ct_assets_effect(p.assets, "probe.effect.json", &error));
    assert_contains(error.message, ":2: the trigger \"go\"");
    ct_assets_destroy(p.assets);
}

RUN_TESTS(
    cmocka_unit_test(a_sprite_that_faces_the_screen_is_not_tilted),
    cmocka_unit_test(a_bad_expression_is_refused_at_its_own_line),
    cmocka_unit_test(a_key_that_does_nothing_is_reported_at_its_own_line),
    cmocka_unit_test(a_converted_file_is_warned_only_of_lost_names_and_of_keys_that_angelica_lacks),
    cmocka_unit_test(a_file_gives_at_most_200_warnings),
    cmocka_unit_test(a_name_that_another_file_lacks_is_reported_at_its_line))
