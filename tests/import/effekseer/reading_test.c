#include "import/effekseer/read.h"

#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/effekseer_rich.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(items) ((int)(sizeof(items) / sizeof *(items)))

static ct_arena arena;
static ct_error error;
static allocation_counts counts;

/* Reads from a block of just that size, so that a sanitizer sees any overrun. */
static const void *read_bytes(efk_bytes file, bool is_model, long fail_at) {
    ct_arena_free(&arena);
    assert_int_equal(counts.live, 0);
    counts = (allocation_counts){.fail_at = fail_at};
    error = (ct_error){0};
    ct_allocator allocator = counting_allocator(&counts);
    arena = ct_arena_of(&allocator);
    char *copy = malloc(file.size ? file.size : 1);
    if (!copy) abort();
    memcpy(copy, file.bytes, file.size);
    ct_reading reading = {
        .bytes = copy, .size = file.size, .name = "x.efk", .arena = &arena, .error = &error};
    const void *read =
        is_model ? (const void *)ct_efk_read_model(&reading) : ct_efk_read_effect(&reading);
    free(copy);
    assert_int_equal(read == NULL, error.code != CT_OK);
    return read;
}

static const void *read_and_free(efk_bytes file, bool is_model) {
    const void *read = read_bytes(file, is_model, 0);
    free(file.bytes);
    return read;
}

static const ct_efk_effect *read_effect(efk_effect effect) {
    const ct_efk_effect *read = read_and_free(efk_write(&effect), false);
    if (read) return read;
    fail_msg("version %d: %s", effect.version, error.message);
    abort();
}

static efk_effect effect_of(int version, const efk_node *node) {
    efk_effect effect = efk_rich_effect(version);
    effect.nodes = node;
    effect.node_count = 1;
    return effect;
}

static void assert_refused(efk_bytes file, bool is_model, const char *cause) {
    assert_null(read_and_free(file, is_model));
    assert_contains(error.message, cause);
    assert_string_equal(error.file, "x.efk");
}

static void assert_range(ct_efk_range range, float min, float max) {
    assert_near(range.min[0], min, 0);
    assert_near(range.max[0], max, 0);
}

TEST(every_version_gives_the_same_header_and_tree) {
    static const int PARENTS[] = {-1, 0, 1, 2, 1, 0, 0};
    for (int i = 0; i < COUNT(EFK_VERSIONS); i++) {
        int v = EFK_VERSIONS[i];
        const ct_efk_effect *effect = read_effect(efk_rich_effect(v));
        assert_int_equal(effect->node_count, COUNT(PARENTS));
        for (int n = 1; n < COUNT(PARENTS); n++) {
            assert_int_equal(effect->nodes[n]->parent, PARENTS[n]);
            assert_int_equal(effect->nodes[n]->type, EFK_NODES[n - 1].type);
        }
        assert_ptr_equal(effect->nodes[1]->children[1], effect->nodes[4]);
        assert_true(effect->nodes[6]->draw_rank > effect->nodes[4]->draw_rank);
        assert_int_equal(effect->nodes[5]->draw_rank, -1);
        assert_near(effect->magnification, v >= 2 ? 2 : 1, 0);
        assert_int_equal(effect->lengths_are_magnified, v >= 2 && v <= 7);
        assert_int_equal(effect->seed, v >= 11 ? 42 : -1);
        assert_int_equal(effect->procedural_mesh_count, v >= 1600 ? 2 : 0);
        assert_int_equal(effect->omits, 0);
        if (v < 14) continue;
        const ct_efk_equation *equation = effect->nodes[1]->position.value.start.max_equation;
        assert_near(effect->inputs[3], 4, 0);
        assert_near(equation->operations[0].constant, 2.5, 0);
        assert_int_equal(equation->operations[1].inputs[1], CT_EFK_SOURCE_STORED);
        assert_int_equal(equation->results[3], CT_EFK_SOURCE_PARENT_AGE);
    }
}

TEST(every_version_gives_life_and_motion_todays_meaning) {
    for (int i = 0; i < COUNT(EFK_VERSIONS); i++) {
        int v = EFK_VERSIONS[i];
        const ct_efk_node *node = read_effect(efk_rich_effect(v))->nodes[1];
        assert_int_equal(node->life.count, 7);
        assert_range(node->life.frames, 20, 20);
        assert_range(node->life.interval, 2, 2);
        assert_range(node->life.delay, 3, 3);
        assert_int_equal(node->life.deaths, v >= 1701 ? 13 : 5);
        assert_int_equal(node->life.start_trigger.number, v >= 1701 ? 3 : 0);
        assert_int_equal(node->life.die_trigger.kind, v >= 1701 ? CT_EFK_TRIGGER_PARENT_DIED : 0);
        assert_int_equal(node->bindings.position, CT_EFK_BIND_AT_BIRTH);
        assert_int_equal(node->bindings.steers, v >= 1600);
        assert_int_equal(node->detail.levels, v >= 1702 ? 5 : 15);
        assert_near(node->position.value.easing.end.max[2], 6, 0);
        assert_int_equal(node->position.value.easing.curves[2], v >= 1600 ? 62 : 0);
        assert_int_equal(node->position.value.easing.random_numbers[2], v >= 1600 ? 1 : 2);
        assert_near(node->forces[0].turbulence.strength, v >= 1500 ? 0.5 : 0, 0);
        assert_near(node->forces[0].across.min, v >= 1600 ? 4 : 0, 0);
        assert_int_equal(node->forces[3].kind, CT_EFK_FORCE_GRAVITY);
        assert_vec3(node->forces[3].gravity, 0, -1, 0, 0);
        assert_range(node->rotation.value.easing.end, 3, 4);
        assert_int_equal(node->scale.curve.in_percent_of_life, v >= 1600);
        assert_near(node->scale.curve.channels[0].samples[2], 4, 0);
        assert_near(node->scale.curve.channels[0].offset_min, -0.5, 0);
        assert_int_equal(node->birthplace.axis, v >= 10 ? 1 : 2);
        assert_near(node->depth_rules.max_distance, v >= 15 ? 90 : FLT_MAX, 0);
        assert_near(node->kill_zone.radius, v >= 1704 ? 4 : 0, 0);
        assert_string_equal(node->sound.path, "s.wav");
        assert_range(node->sound.delay, 2, 4);
    }
}

TEST(every_version_gives_looks_and_shapes_todays_meaning) {
    for (int i = 0; i < COUNT(EFK_VERSIONS); i++) {
        int v = EFK_VERSIONS[i];
        const ct_efk_node *const *nodes = read_effect(efk_rich_effect(v))->nodes;
        const ct_efk_look *look = &nodes[1]->look;
        assert_string_equal(look->textures[CT_EFK_TEXTURE_MAIN].path, "../火/🔥.png");
        assert_int_equal(look->blend, CT_EFK_BLEND_SUBTRACT);
        assert_true(look->tests_depth && !look->writes_depth);
        assert_near(look->fade_out.frames, v >= 3 ? 6 : 0, 0);
        assert_int_equal(look->textures[0].uv.sheet.columns, v >= 3 ? 4 : 0);
        assert_near(look->cutoff.edge_brightness, v >= 1600 ? 3 : 0, 0);
        assert_near(look->near_fade_start, v >= 1604 ? 3 : 0, 0);
        assert_int_equal(look->flip_percent, v >= 1801 ? 50 : 0);
        assert_int_equal(nodes[1]->sprite.facing, CT_EFK_FACING_ROLLED);
        assert_argb(nodes[1]->sprite.color.start.min, 0x04010203);
        assert_int_equal(nodes[1]->sprite.color.start.is_hsv, v >= 4);
        assert_near(nodes[2]->look.textures[0].uv.speed.min[1], v >= 3 ? 6 : 0, 0);
        assert_range(nodes[2]->ring.first_angle.start, 225, 240);
        assert_range(nodes[2]->ring.last_angle.start, 300, 315);
        assert_range(nodes[2]->ring.middle.start, 0.25f, 0.25f);
        assert_near(nodes[3]->ribbon.edges[0], -0.5, 0);
        assert_int_equal(nodes[3]->ribbon.strip.subdivisions, v >= 13 ? 4 : 1);
        assert_near(nodes[4]->track.colors[2][1].gradient->colors[0].intensity, 2, 0);
        assert_int_equal(nodes[5]->birthplace.mesh_is_in_world, v >= 1802);
        assert_int_equal(nodes[6]->look.material, CT_EFK_MATERIAL_LIT);
        assert_int_equal(nodes[6]->look.rim.is_on, v >= 1600);
        assert_int_equal(nodes[6]->model.facing,
                         v >= 12 ? CT_EFK_FACING_UPRIGHT : CT_EFK_FACING_FIXED);
        if (v >= 6) assert_string_equal(nodes[6]->model.mesh.path, "m.efkmodel");
        if (v >= 9)
            assert_string_equal(nodes[6]->look.textures[CT_EFK_TEXTURE_NORMAL].path, "n.png");
    }
}

TEST(a_distortion_takes_its_texture_from_its_own_list) {
    efk_node node = {.type = EFK_SPRITE,
                     .material = "{15- 6} 0 {15- -1} {1600- -1*5}",
                     .distortion = "{-14 1} 2."};
    for (int i = 0; i < COUNT(EFK_VERSIONS); i++) {
        if (EFK_VERSIONS[i] < 9) continue;
        const ct_efk_look *look = &read_effect(effect_of(EFK_VERSIONS[i], &node))->nodes[1]->look;
        assert_int_equal(look->material, CT_EFK_MATERIAL_DISTORTION);
        assert_string_equal(look->textures[CT_EFK_TEXTURE_MAIN].path, "d.png");
    }
}

TEST(what_is_not_played_is_stepped_over_and_noted) {
    static const struct {
        efk_node node;
        unsigned omits;
    } CASES[] = {
        {{.type = EFK_SPRITE, .material = "128 0  1 1 0  1 0.*4  1 0 0"},
         CT_EFK_OMITS_MATERIAL_FILE},
        {{.type = EFK_MODEL, .shape = "1 1 2 2 0 0"}, CT_EFK_OMITS_PROCEDURAL_MESH},
        {{.type = EFK_MODEL, .shape = "2 5 2 2 0 0"}, CT_EFK_OMITS_GAME_MESH},
        {{.position = "4 0 1. 1. 0"}, CT_EFK_OMITS_CURVE_FILE},
        {{.collision = "0 1 0*8"}, CT_EFK_OMITS_COLLISION},
        {{.gpu_particles = "1 b0*20 b1 b0*29 b0*80 b2 b0*76 b0*72 b0 b2 b0 b0*40 b0*25"},
         CT_EFK_OMITS_GPU_PARTICLES},
    };
    for (int i = 0; i < COUNT(CASES); i++)
        assert_int_equal(read_effect(effect_of(1810, &CASES[i].node))->omits, CASES[i].omits);
}

TEST(stale_indices_in_unused_fields_are_accepted) {
    efk_node hidden = {.type = EFK_SPRITE, .hidden = true, .texture = "9"};
    efk_node unlit = {.type = EFK_SPRITE, .material = "0 1. -1 9 -1 -1 9 9 9"};
    assert_null(read_effect(effect_of(1810, &hidden))->nodes[1]->look.textures[0].path);
    assert_null(read_effect(effect_of(1810, &unlit))->nodes[1]->look.textures[1].path);
}

TEST(a_field_that_lies_is_refused_with_its_place) {
    static const struct {
        efk_node node;
        const char *cause;
    } CASES[] = {
        {{.type = EFK_SPRITE, .texture = "2"}, "it uses texture 2, but the file lists 2"},
        {{.position = "0 [1 0.*3]"}, "it uses equation 1, but the file lists 1"},
        {{.position = "0 [-1 0.*4]"}, "a block claims 20 bytes but holds 16"},
        {{.position = "0 [-1 nan 0. 0.]"}, "NaN or infinite"},
        {{.position = "6"}, "6 is not a known type of position"},
        {{.forces = "5 0*45"}, "5 forces; the limit is 4"},
        {{.forces = "1 5 0*8"}, "5 is not a known force"},
        {{.scale = "6 [0 0*6 1 2000000000]"}, "2000000000 samples"},
        {{.scale = "6 [0 0*5 9 0 2 1. 1.]"}, "cannot make an F-curve"},
        {{.type = EFK_SPRITE, .color = "4 9 0.*45 0"}, "9 colour keys"},
        {{.count = -1}, "-1 particles"},
    };
    for (int i = 0; i < COUNT(CASES); i++) {
        efk_effect effect = effect_of(1810, &CASES[i].node);
        assert_refused(efk_write(&effect), false, CASES[i].cause);
        assert_contains(error.message, "in node 1)");
    }
    assert_refused(efk_write_script(0, "'SKFE' 1 0 0 3 0"), false,
                   "3 is not a known type of root (at byte 16,");
    assert_refused(efk_write_script(0, "'SKFE' 1 0 0 -1 0 b0"), false, "left over (at byte 24,");
    assert_refused(efk_write(&(efk_effect){.equations = "1 [0 0 1 0 0 0 0 1]"}), false,
                   "1 is not a known source");
}

TEST(versions_with_no_known_layout_are_refused_by_name) {
    assert_refused(efk_write_script(0, "'SKFE' 0 0*9"), false, "version 0 is from a preview");
    assert_refused(efk_write(&(efk_effect){.version = 1700}), false,
                   "version 1700 is from a preview");
    assert_refused(efk_write(&(efk_effect){.version = 1800}), false,
                   "version 1800 is from a preview");
    assert_refused(efk_write(&(efk_effect){.version = 1811}), false, "version 1811 is above 1810");
    assert_int_equal(error.code, CT_ERROR_UNSUPPORTED);
}

TEST(a_project_is_refused_with_advice) {
    const char *project = "b239 b187 b191 '<?xml version=\"1.0\"?>\r\n<EffekseerProject>'";
    assert_refused(efk_write_script(0, project), false, "open it there and save it again");
}

TEST(only_the_first_body_of_a_container_is_read) {
    const char *script = "'EFKE' 0 'BIN_' ['SKFE' 1 0 0 -1 0] 'BIN_' ['SKFE' 1500 -7]";
    assert_non_null(read_and_free(efk_write_script(0, script), false));
    assert_refused(efk_write_script(0, "'EFKE' 0 'BIN_' ['SKFE' 1 0 0 -1] 'EDIT' []"), false,
                   "ends early");
}

TEST(depth_and_node_count_stop_at_their_limits) {
    static efk_node nodes[CT_EFK_MAX_NODES];
    efk_effect effect = {.version = 1, .nodes = nodes, .node_count = CT_EFK_MAX_NODES - 1};
    assert_int_equal(read_effect(effect)->node_count, CT_EFK_MAX_NODES);
    effect.node_count++;
    assert_refused(efk_write(&effect), false, "more than 4096 nodes");
    assert_in_range(counts.bytes, 0, 1 << 15);
    for (int i = 0; i <= CT_EFK_MAX_DEPTH; i++) nodes[i].depth = i;
    effect.node_count = CT_EFK_MAX_DEPTH;
    assert_int_equal(read_effect(effect)->nodes[CT_EFK_MAX_DEPTH]->depth, CT_EFK_MAX_DEPTH);
    effect.node_count++;
    assert_refused(efk_write(&effect), false, "more than 64 deep");
}

static void check_damage(efk_bytes file, bool is_model) {
    for (size_t size = 0; size < file.size; size++) {
        assert_null(read_bytes((efk_bytes){file.bytes, size}, is_model, 0));
        assert_contains(error.message, "(at byte ");
    }
    for (size_t at = 0; at < file.size; at++) {
        char kept = file.bytes[at];
        file.bytes[at] = at % 3 ? (char)0x7F : (char)0xFF;
        if (!read_bytes(file, is_model, 0)) assert_contains(error.message, "(at byte ");
        assert_in_range(counts.bytes, 0, 1 << 18);
        file.bytes[at] = kept;
    }
    long failing = 1;
    for (; !read_bytes(file, is_model, failing); failing++)
        assert_int_equal(error.code, CT_ERROR_MEMORY);
    assert_true(failing > 1);
    free(file.bytes);
}

TEST(truncation_damage_and_failed_allocations_end_cleanly_in_little_memory) {
    for (int i = 0; i < COUNT(EFK_VERSIONS); i++) {
        efk_effect effect = efk_rich_effect(EFK_VERSIONS[i]);
        effect.in_container = i % 2;
        check_damage(efk_write(&effect), false);
    }
    check_damage(efk_write_script(0, "0" EFK_MODEL_BODY), true);
    check_damage(efk_write_script(6, "6" EFK_MODEL_BODY), true);
}

TEST(every_version_of_a_model_gives_the_same_mesh) {
    for (int v = 0; v <= 6; v++) {
        char script[] = "?" EFK_MODEL_BODY " {1-3 0}";
        script[0] = (char)('0' + v);
        const ct_efk_model *model = read_and_free(efk_write_script(v, script), true);
        assert_int_equal(model->frame_count, v >= 5 ? 2 : 1);
        const ct_efk_mesh *mesh = &model->frames[model->frame_count - 1];
        assert_vec3(mesh->vertices[2].tangent, 0, 1, 0, 0);
        assert_near(mesh->vertices[2].second_uv[0], v >= 6 ? 0.75 : 0.25, 0);
        assert_argb(mesh->vertices[2].color, v >= 1 ? 0x04010203 : 0xFFFFFFFF);
        assert_int_equal(mesh->indices[0], 2);
    }
    assert_refused(efk_write_script(0, "0 1 1" EFK_VERTEX "1 0 0 1"), true,
                   "vertex 1, but there are 1 (at byte 80,");
    assert_refused(efk_write_script(0, "7 0*9"), true, "version 7 is above 6");
}

RUN_TESTS(cmocka_unit_test(every_version_gives_the_same_header_and_tree),
          cmocka_unit_test(every_version_gives_life_and_motion_todays_meaning),
          cmocka_unit_test(every_version_gives_looks_and_shapes_todays_meaning),
          cmocka_unit_test(a_distortion_takes_its_texture_from_its_own_list),
          cmocka_unit_test(what_is_not_played_is_stepped_over_and_noted),
          cmocka_unit_test(stale_indices_in_unused_fields_are_accepted),
          cmocka_unit_test(a_field_that_lies_is_refused_with_its_place),
          cmocka_unit_test(versions_with_no_known_layout_are_refused_by_name),
          cmocka_unit_test(a_project_is_refused_with_advice),
          cmocka_unit_test(only_the_first_body_of_a_container_is_read),
          cmocka_unit_test(depth_and_node_count_stop_at_their_limits),
          cmocka_unit_test(truncation_damage_and_failed_allocations_end_cleanly_in_little_memory),
          cmocka_unit_test(every_version_of_a_model_gives_the_same_mesh))
