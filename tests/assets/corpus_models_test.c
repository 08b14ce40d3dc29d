/* Real models against positions that independent readers computed. */
#include "cantrip/assets.h"
#include "cantrip/mesh.h"
#include "support/counting_allocator.h"
#include "support/figure.h"

#define GENERAL "game/models/fallen_general/"

static void open_model(const char *relative) {
    const char *path = corpus_path(relative);
    ct_assets *assets = ct_assets_create(NULL, NULL);
    ct_error error = {0};
    const ct_rig *rig = ct_assets_rig(assets, path, &error);
    if (rig) figure_open(ct_rig_get_def(rig), NULL);
    ct_assets_destroy(assets);
    if (error.code == CT_ERROR_UNSUPPORTED) skip();
    assert_string_equal(error.message, "");
}

static void show(const char *clip, double time_ms) {
    figure_play((ct_play_def){clip, .fade_ms = -1});
    figure_step(time_ms, 1);
}

static ct_vec3 first_vertex(void) {
    static ct_mesh_vertex vertices[1491];
    const ct_mesh_draw *draw = &ct_world_meshes(figure.world, NULL).items[0];
    assert_int_equal(draw->mesh->vertex_count, 1491);
    ct_mesh_skin(draw, vertices);
    return vertices[0].position;
}

TEST(the_generals_hooks_at_rest) {
    const char *files[] = {GENERAL "兵殇将军.bon", GENERAL "fallen_general.smd",
                           GENERAL "fallen_general.ecm"};
    for (int i = 0; i < 3; i++) {
        open_model(files[i]);
        assert_int_equal(ct_rig_get_def(figure.rig)->joint_count, 33);
        assert_vec3(figure_at("HH_Head"), 0.0013f, 2.6034f, 0.2616f, 1e-3);
        assert_vec3(figure_at("HH_fx"), 0.0001f, 2.2952f, 0.2139f, 1e-3);
        assert_vec3(figure_at("HH_lefthandweapon"), -0.8141f, 1.2030f, 0.2606f, 1e-3);
        assert_vec3(figure_at("HH_righthandweapon"), 0.8045f, 1.1762f, 0.2652f, 1e-3);
        assert_vec3(figure_at("HH_Spine"), 0.0003f, 1.5106f, -0.0040f, 1e-3);
        ct_vec3 ahead = figure_anchor((ct_anchor_def){"HH_righthandweapon", .offset = {0, 0, 1}});
        assert_vec3(ct_vec3_sub(ahead, figure_at("HH_righthandweapon")), -0.9103f, 0.0788f,
                    -0.4064f, 1e-3);
    }
}

TEST(the_generals_hooks_and_skin_in_an_attack) {
    const struct {
        double time_ms;
        ct_vec3 hand, head, vertex;
    } rows[] = {{200,
                 {0.4082f, 1.0353f, -0.6014f},
                 {0.3984f, 2.2889f, 0.3081f},
                 {0.2501f, 1.9835f, 0.2573f}},
                {533,
                 {0.1625f, 0.9364f, -0.7302f},
                 {0.3226f, 2.2905f, 0.3188f},
                 {0.1751f, 1.9851f, 0.2653f}},
                {100,
                 {0.5426f, 1.0726f, -0.4647f},
                 {0.3119f, 2.3817f, 0.3428f},
                 {0.1665f, 2.0762f, 0.2845f}}};
    open_model(GENERAL "fallen_general.ecm");
    for (int i = 0; i < 3; i++) {
        show("普攻1起", rows[i].time_ms);
        assert_vec3_near(figure_at("HH_righthandweapon"), rows[i].hand, 1e-3);
        assert_vec3_near(figure_at("HH_Head"), rows[i].head, 1e-3);
        assert_vec3_near(first_vertex(), rows[i].vertex, 1e-3);
    }
}

TEST(the_generals_bounds_actions_and_events) {
    open_model(GENERAL "fallen_general.ecm");
    const ct_rig_def *def = ct_rig_get_def(figure.rig);
    assert_vec3(def->bounds.min, -0.9147f, 0.0015f, -0.2859f, 1e-3);
    assert_vec3(def->bounds.max, 0.9147f, 2.8987f, 0.3889f, 1e-3);
    assert_vec3_near(first_vertex(), def->meshes[0].vertices[0].position, 1e-5);
    assert_true(!def->meshes[0].two_sided && def->meshes[1].two_sided);
    assert_near(ct_rig_action_duration_ms(figure.rig, "快速移动"), 1068, 0);
    assert_near(ct_rig_action_duration_ms(figure.rig, "技能吟唱"), 1201, 0);
    int cues = 0;
    for (int i = 0; i < def->action_count; i++) cues += def->actions[i].cue_count;
    assert_true(def->action_count == 16 && def->clip_count == 16 && def->child_count == 2);
    assert_int_equal(cues, 10);
}

TEST(the_mages_joints_at_rest_and_in_its_clips) {
    const struct {
        const char *clip;
        double time_ms;
        ct_vec3 right, left, head;
    } rows[] = {{NULL, 0, {0.8831f, 1.0493f, 0}, {-0.8831f, 1.0493f, 0}, {0, 1.2414f, 0}},
                {"Spellcast_Shoot",
                 250,
                 {0.3691f, 0.8223f, 0.6088f},
                 {-0.5194f, 0.6508f, -0.0371f},
                 {0, 1.2091f, 0.0562f}},
                {"Spellcast_Shoot",
                 500,
                 {0.3678f, 0.7767f, 0.4806f},
                 {-0.5310f, 0.6556f, -0.0394f},
                 {0, 1.2039f, 0.0418f}},
                {"Spellcast_Raise",
                 1000,
                 {0.3196f, 1.4854f, 0.5607f},
                 {-0.4244f, 0.5790f, -0.1305f},
                 {0.0093f, 1.2138f, -0.1094f}}};
    open_model("gltf/Mage.glb");
    assert_int_equal(ct_rig_get_def(figure.rig)->joint_count, 41);
    assert_int_equal(ct_rig_get_def(figure.rig)->clip_count, 76);
    for (int i = 0; i < 4; i++) {
        if (rows[i].clip) show(rows[i].clip, rows[i].time_ms);
        assert_vec3_near(figure_at("handslot.r"), rows[i].right, 1e-3);
        assert_vec3_near(figure_at("handslot.l"), rows[i].left, 1e-3);
        assert_vec3_near(figure_at("head"), rows[i].head, 1e-3);
    }
}

TEST(the_staff_is_the_same_size_as_gltf_and_as_fbx) {
    open_model("gltf/staff.gltf");
    ct_box gltf = ct_rig_get_def(figure.rig)->bounds;
    open_model("gltf/staff.fbx");
    assert_true(gltf.max.y - gltf.min.y > 1);
    assert_vec3_near(ct_rig_get_def(figure.rig)->bounds.min, gltf.min, 1e-3);
    assert_vec3_near(ct_rig_get_def(figure.rig)->bounds.max, gltf.max, 1e-3);
}

/* Fails each allocation in turn, or every `stride`th, until the file loads. */
static void load_short_of_memory(const char *path, long stride) {
    for (long fail_at = 1;; fail_at += stride) {
        allocation_counts counts = {.fail_at = fail_at};
        ct_error error = {0};
        ct_assets *assets =
            ct_assets_create(&(ct_assets_def){.allocator = counting_allocator(&counts)}, &error);
        bool loaded = assets && ct_assets_rig(assets, path, &error);
        ct_assets_destroy(assets);
        assert_int_equal(counts.live, 0);
        if (error.code == CT_ERROR_UNSUPPORTED) skip();
        if (!loaded) assert_int_equal(error.code, CT_ERROR_MEMORY);
        if (counts.made < fail_at && loaded) return;
    }
}

TEST(loading_short_of_memory_is_an_error_and_leaks_nothing) {
    load_short_of_memory(CANTRIP_SOURCE_DIR "/assets/models/character.rig.json", 1);
    load_short_of_memory(corpus_path(GENERAL "fallen_general.ecm"), 3);
}

RUN_TESTS(cmocka_unit_test(the_generals_hooks_at_rest),
          cmocka_unit_test(the_generals_hooks_and_skin_in_an_attack),
          cmocka_unit_test(the_generals_bounds_actions_and_events),
          cmocka_unit_test(the_mages_joints_at_rest_and_in_its_clips),
          cmocka_unit_test(the_staff_is_the_same_size_as_gltf_and_as_fbx),
          cmocka_unit_test(loading_short_of_memory_is_an_error_and_leaks_nothing))
