#define _XOPEN_SOURCE 700

#include "cantrip/element_class.h"
#include "cantrip/mesh.h"
#include "cantrip/rig.h"
#include "cantrip/skill.h"

#include "assets/scratch.h"
#include "support/counting_allocator.h"

#define SPRITE "{\"type\": \"sprite\", \"texture\": \"glow.png\"}"
#define PLAIN_EFFECT "{\"kind\": \"effect\", \"elements\": [" SPRITE "]}"

/* game/gfx/NAME.effect.json: a sprite on line 2, and a container of INNER on line 3. */
static void put_container(const char *name, const char *inner) {
    char path[128];
    char text[256];
    snprintf(path, sizeof path, "game/gfx/%s.effect.json", name);
    snprintf(text, sizeof text,
             "{\"elements\": [\n" SPRITE ",\n{\"type\": \"container\", \"effect\": \"%s.gfx\"}]}",
             inner);
    put(path, text);
}

static void put_skill(const char *path, int flight_ms) {
    char text[128];
    snprintf(text, sizeof text, "{\"flight_ms\": %d, \"hit\": {\"effect\": \"outer.gfx\"}}",
             flight_ms);
    put(path, text);
}

static const ct_effect *effect(const char *name) {
    return ct_assets_effect(scratch.assets, name, &scratch.error);
}

static const ct_effect *inner_of(const ct_effect *outer) {
    const ct_effect_def *def = ct_effect_get_def(outer);
    return def->element_count > 1 ? def->elements[1].renderer.effect.nested.effect : NULL;
}

static int flight_ms_of(int id, int section) {
    const ct_skill *skill = ct_assets_skill_by_id(scratch.assets, id, section, &scratch.error);
    return skill ? ct_skill_get_def(skill)->flight_ms : -1;
}

TEST(a_file_loads_once_however_it_is_spelled) {
    put("game/gfx/inner.effect.json", PLAIN_EFFECT);
    put_container("outer", "x\\\\..\\\\INNER");
    put_skill("game/gfx/sgc/bolt.skill.json", 1);
    mount("game");
    const ct_effect *inner = effect("inner");
    assert_non_null(inner);
    assert_ptr_equal(effect("GFX\\Inner.gfx"), inner);
    assert_ptr_equal(effect("./game/gfx/../gfx/inner.effect.json"), inner);
    const ct_skill *skill = ct_assets_skill(scratch.assets, "bolt", NULL);
    assert_ptr_equal(ct_skill_get_def(skill)->hit.effect.effect, effect("outer"));
    assert_ptr_equal(inner_of(effect("outer")), inner);
    assert_int_equal(scratch.warnings, 0);
}

TEST(a_missing_reference_warns_once_with_file_and_line) {
    put_container("outer", "absent");
    mount("game");
    assert_non_null(effect("outer"));
    ct_assets_unload(scratch.assets);
    assert_null(inner_of(effect("outer")));
    assert_int_equal(scratch.warnings, 1);
    assert_string_equal(scratch.warning.message,
                        "game/gfx/outer.effect.json:3: effect \"gfx/absent.gfx\" is missing");
}

TEST(a_broken_file_is_an_error_when_named_and_a_warning_when_referred_to) {
    put("game/gfx/inner.effect.json", "{\"elements\":\n[{\"type\": 7}]}");
    put_container("outer", "inner");
    mount("game");
    assert_non_null(effect("outer"));
    assert_int_equal(scratch.warnings, 1);
    assert_contains(scratch.warning.message, "outer.effect.json:3: ");
    assert_contains(scratch.warning.message, "inner.effect.json:2: ");
    assert_null(effect("inner"));
    assert_int_equal(scratch.error.line, 2);

    put("game/gfx/inner.effect.json", PLAIN_EFFECT);
    assert_non_null(effect("inner"));
}

TEST(the_kind_comes_from_the_content) {
    put("skill.gfx", "{\"kind\": \"skill\"}");
    assert_null(effect("skill.gfx"));
    assert_string_equal(scratch.error.message, "skill.gfx: holds a skill, not an effect");
    assert_non_null(ct_assets_skill(scratch.assets, "skill.gfx", NULL));
    assert_null(effect("skill.gfx"));
}

TEST(containers_that_include_each_other_give_one_message) {
    put_container("a", "b");
    put_container("b", "a");
    mount("game");
    const ct_effect *first = effect("a");
    assert_ptr_equal(inner_of(first), effect("b"));
    assert_null(inner_of(effect("b")));
    assert_int_equal(scratch.warnings, 1);
    assert_contains(scratch.warning.message, "inside itself");
}

static int chain_depth(int length, int loaded_first) {
    char names[2][16];
    for (int i = 1; i < length; i++) {
        snprintf(names[0], sizeof names[0], "e%d", i);
        snprintf(names[1], sizeof names[1], i + 1 < length ? "e%d" : "last", i + 1);
        put_container(names[0], names[1]);
    }
    put("game/gfx/last.effect.json", PLAIN_EFFECT);
    mount("game");
    snprintf(names[0], sizeof names[0], "e%d", loaded_first);
    assert_non_null(effect(names[0]));
    int depth = 0;
    for (const ct_effect *each = effect("e1"); each; each = inner_of(each)) depth++;
    return depth;
}

TEST(sixteen_levels_nest) {
    assert_int_equal(chain_depth(16, 1), 16);
    assert_int_equal(scratch.warnings, 0);
}

TEST(deeper_nesting_is_cut_with_one_message) {
    assert_int_equal(chain_depth(60, 1), 16);
    assert_int_equal(scratch.warnings, 1);
    assert_contains(scratch.warning.message, "more than 16 deep");
}

TEST(what_is_already_loaded_counts_towards_the_nesting) {
    assert_in_range(chain_depth(20, 10), 1, 16);
    assert_int_equal(scratch.warnings, 1);
}

TEST(what_creating_an_effect_works_around_is_passed_on) {
    put("circle.effect.json",
        "{\"elements\": [{\"type\": \"sprite\", \"name\": \"a\", \"follow\": \"b\"},"
        "{\"type\": \"sprite\", \"name\": \"b\", \"follow\": \"a\"}]}");
    assert_non_null(effect("circle.effect.json"));
    assert_string_equal(scratch.warning.file, "circle.effect.json");
    assert_string_equal(scratch.warning.cause, ct_effect_warning(effect("circle.effect.json"), 0));
}

static bool arrive(ct_flight *flight) {
    return flight != NULL;
}

TEST(files_name_the_classes_that_a_game_registers) {
    static const ct_element_class chain = {.name = "Chain"};
    static const ct_motion_class blink = {.name = "blink", .step = arrive};
    put("a.effect.json", "{\"elements\": [{\"type\": \"custom\", \"class\": \"chain\"}]}");
    put("a.skill.json", "{\"motion\": {\"type\": \"custom\", \"class\": \"blink\"}}");
    put("b.skill.json", "{\"motion\": {\"type\": \"custom\", \"class\": \"other\"}}");
    assert_int_equal(ct_assets_add_element_class(scratch.assets, &chain, NULL), CT_OK);
    assert_int_equal(ct_assets_add_motion_class(scratch.assets, &blink, NULL), CT_OK);
    assert_ptr_equal(
        ct_effect_get_def(effect("a.effect.json"))->elements->renderer.custom.element_class,
        &chain);
    const ct_skill *skill = ct_assets_skill(scratch.assets, "a.skill.json", NULL);
    assert_ptr_equal(ct_skill_get_def(skill)->motion.custom.motion_class, &blink);
    assert_int_equal(scratch.warnings, 0);
    assert_non_null(ct_assets_skill(scratch.assets, "b.skill.json", NULL));
    assert_contains(scratch.warning.cause, "\"other\"");
}

TEST(a_retained_definition_outlives_the_assets) {
    put("game/gfx/inner.effect.json", PLAIN_EFFECT);
    put_container("outer", "inner");
    const ct_effect *outer = effect("game/gfx/outer.effect.json");
    ct_effect_retain(outer);
    ct_assets_destroy(scratch.assets);
    scratch.assets = NULL;
    assert_string_equal(ct_effect_get_def(inner_of(outer))->elements->material.texture, "glow.png");
    ct_effect_release(outer);
}

static void put_tables(void) {
    put("game/gfx/outer.effect.json", PLAIN_EFFECT);
    put_skill("game/gfx/sgc/one.skill.json", 1);
    put_skill("game/gfx/sgc/two.skill.json", 2);
    put_skill("game/gfx/sgc/\xE4\xB9\x97.skill.json", 3);
    put("game/configs/skills.json", "{\"skills\": {\"7\": \"one.sgc\", \"8\": \"one.sgc\"}}");
    put("game/configs/multi_section_skill.txt",
        "// a comment\r\nskill 7 /* another */ ignored\r\n{\r\n"
        "\"1,0,gfx\\sgc\\two.sgc\"; \"1,0,gfx\\sgc\\one.sgc\"\r\n"
        "(258,,b,gfx\\sgc\\\x81\x5C.sgc) \"3,0\"\r\n}\r\n");
}

TEST(ids_and_sections_come_from_the_tables) {
    put_tables();
    put("mod/configs/skills.json", "{\"skills\": {\"8\": \"two.skill.json\"}}");
    mount("game");
    assert_int_equal(flight_ms_of(8, 0), 1);
    mount("mod");
    assert_int_equal(flight_ms_of(8, 0), 2);
    assert_int_equal(flight_ms_of(7, 0), 1);
    assert_int_equal(flight_ms_of(7, 1), 2); /* the first entry wins */
    assert_int_equal(flight_ms_of(7, 2), 3); /* one byte of 258; an empty field is dropped */
    assert_int_equal(flight_ms_of(7, 3), -1);
    assert_int_equal(flight_ms_of(8, 1), -1); /* a section never falls back */
    assert_int_equal(flight_ms_of(9, 0), -1);
    assert_string_equal(ct_assets_action_suffix(scratch.assets, 7, 2), "b");
    assert_string_equal(ct_assets_action_suffix(scratch.assets, 7, 1), ""); /* written as 0 */
    assert_string_equal(ct_assets_action_suffix(scratch.assets, 9, 1), "");
    assert_ptr_equal(ct_assets_skill(scratch.assets, "7:1", NULL),
                     ct_assets_skill(scratch.assets, "two", NULL));
    assert_int_equal(scratch.warnings, 0);
}

TEST(a_short_entry_stops_the_table_and_earlier_ones_remain) {
    put_tables();
    put("game/configs/multi_section_skill.txt",
        "skill 7 {\n\"1,0,gfx/sgc/two.sgc\"\n\"2\"\n\"3,0,gfx/sgc/two.sgc\" }");
    mount("game");
    assert_int_equal(flight_ms_of(7, 1), 2);
    assert_int_equal(flight_ms_of(7, 3), -1);
    assert_int_equal(scratch.warnings, 1);
    assert_int_equal(scratch.warning.line, 3);
}

TEST(every_failed_allocation_is_an_error_and_leaks_nothing) {
    put_tables();
    put("game/gfx/inner.effect.json", PLAIN_EFFECT);
    put_container("outer", "inner");
    for (long fail_at = 1;; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        ct_error error = {0};
        ct_assets *assets =
            ct_assets_create(&(ct_assets_def){.allocator = counting_allocator(&counts)}, &error);
        bool loaded = assets && ct_assets_mount(assets, "game", &error) == CT_OK &&
                      ct_assets_inspect(assets, "7:1", &error);
        ct_assets_destroy(assets);
        assert_int_equal(counts.live, 0);
        if (loaded) {
            assert_true(counts.made < fail_at);
            break;
        }
        assert_int_equal(error.code, CT_ERROR_MEMORY);
    }
}

TEST(a_mesh_emitter_takes_the_last_mesh_for_any_index_past_the_end) {
    put("a.effect.json", "{'elements': [{'type': 'mesh_emitter', 'rate': 9, 'mesh': "
                         "'../../models/starter/mage.glb'},"
                         "{'type': 'mesh_emitter', 'rate': 9, 'mesh': {'path': "
                         "'../../models/starter/mage.glb', 'mesh': -1}},"
                         "{'type': 'mesh_emitter', 'rate': 9, 'mesh': {'path': "
                         "'../../models/starter/mage.glb', 'skin': 7, "
                         "'mesh': 99}}]}");
    mount(CANTRIP_SOURCE_DIR "/assets");
    const ct_rig_def *rig =
        ct_rig_get_def(ct_assets_rig(scratch.assets, "starter/mage.glb", &scratch.error));
    if (scratch.error.code == CT_ERROR_UNSUPPORTED) skip();
    const ct_element_def *elements = ct_effect_get_def(effect("a.effect.json"))->elements;
    const int chosen[] = {0, 1, rig->mesh_count - 1};
    for (int i = 0; i < 3; i++)
        assert_int_equal(elements[i].children->shape.mesh.corner_count,
                         rig->meshes[chosen[i]].index_count);
}

RUN_TESTS(scratch_test(a_file_loads_once_however_it_is_spelled),
          scratch_test(a_missing_reference_warns_once_with_file_and_line),
          scratch_test(a_broken_file_is_an_error_when_named_and_a_warning_when_referred_to),
          scratch_test(the_kind_comes_from_the_content),
          scratch_test(containers_that_include_each_other_give_one_message),
          scratch_test(sixteen_levels_nest), scratch_test(deeper_nesting_is_cut_with_one_message),
          scratch_test(what_is_already_loaded_counts_towards_the_nesting),
          scratch_test(what_creating_an_effect_works_around_is_passed_on),
          scratch_test(files_name_the_classes_that_a_game_registers),
          scratch_test(a_retained_definition_outlives_the_assets),
          scratch_test(ids_and_sections_come_from_the_tables),
          scratch_test(a_short_entry_stops_the_table_and_earlier_ones_remain),
          scratch_test(every_failed_allocation_is_an_error_and_leaks_nothing),
          scratch_test(a_mesh_emitter_takes_the_last_mesh_for_any_index_past_the_end))
