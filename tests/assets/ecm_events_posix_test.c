/* An .ecm's colour, scale, script and camera events, played. */
#define _XOPEN_SOURCE 700

#include "cantrip/mesh.h"

#include "assets/scratch.h"
#include "support/figure.h"

#define EVENT(type, start, span)                                                                   \
    "EventType: " #type "\nStartTime: " #start "\nTimeSpan: " #span "\nOnce: 0\n"
#define FADE_TO_RED                                                                                \
    EVENT(108, 100, -1)                                                                            \
    "Col: -1\nDestNum: 2\nApplyChild: 1\nCol: -65536\nTime: 100\nCol: 872349696\nTime: 400\n"
#define GROW(kind, span, file_scale)                                                               \
    EVENT(107, 100, span)                                                                          \
    "Num: 2\nName: chest\nSclParam: " #kind " 1 2\nSclDest: 3 2 200\nSclDest: 2 1 100\n"           \
    "Name: none\nSclParam: 0 1 0\nUse File Scale: " #file_scale "\n"

/* The figure, with a mesh and a child, and the action "act" of an .ecm that has these events. */
static void play_events(int count, const char *events, bool resets) {
    char text[2000];
    snprintf(text, sizeof text,
             "Version: 70\nSkinModelPath: \nOuterNum: 0\nBoneNum: 0\n\nChannelCount: "
             "0\nChannelCount: 0\n"
             "CoGfxNum: 0\nComActCount: 1\nCombineActName: act\nResetMtl: %d\nBaseActCount: "
             "0\nEventCount: %d\n%s"
             "ScriptCount: 0\nAddiSkinCount: 0\nChildCount: 0\nECMHookCount: 0\n",
             resets, count, events);
    static int files;
    char name[32];
    snprintf(name, sizeof name, "m%d.ecm", files++);
    put(name, text);
    mount(".");
    const ct_rig_def *read = ct_rig_get_def(ct_assets_rig(scratch.assets, name, &scratch.error));
    assert_non_null(read);
    ct_rig_def def = figure_def();
    def.meshes = &(ct_mesh_def){"skin", &(ct_mesh_vertex){.weights = {1}}, 1,
                                .bones = &(ct_bone_def){.joint = HIPS}, .bone_count = 1};
    def.mesh_count = 1;
    def.actions = read->actions;
    def.action_count = 1;
    figure_open(&def, NULL);
    ct_actor_attach(figure.world, figure.actor, &(ct_child_def){"twin", .rig = figure.rig}, NULL);
    figure_play((ct_play_def){.action = "act", .tag = 7});
}

static void assert_tint(int body, int red, int green, int alpha) {
    ct_meshes meshes = ct_world_meshes(figure.world, NULL);
    assert_int_equal(meshes.count, 2);
    const ct_mesh_draw *draw = meshes.items + ((meshes.items->actor.id == figure.actor.id) == body);
    assert_near(draw->tint.r, red, 1);
    assert_near(draw->tint.g, green, 1);
    assert_near(draw->tint.a, alpha, 1);
    assert_int_equal(draw->blend.source, alpha < 255 ? CT_BLEND_SOURCE_ALPHA : 0);
}

TEST(colour_steps_are_linear_and_the_last_stays_until_it_is_reset) {
    for (int resets = 0; resets < 2; resets++) {
        play_events(1, FADE_TO_RED, resets);
        figure_step(50, 1);
        assert_tint(0, 255, 255, 255);
        figure_step(50, 2);
        assert_tint(0, 255, 128, 255);
        figure_step(50, 5);
        assert_tint(0, 255, 0, 153);
        assert_tint(1, 255, 0, 153);
        figure_step(70, 9);
        assert_tint(0, 255, 0, 51);
        figure_play((ct_play_def){.action = "turn"});
        assert_tint(1, 255, resets ? 255 : 0, resets ? 255 : 51);
        ct_actor_stop(figure.world, figure.actor);
        assert_tint(0, 255, 255, 255);
    }
}

TEST(a_ramp_ends_for_all_channels_at_its_first_limit_and_the_latest_event_wins) {
    play_events(2,
                EVENT(108, 700, 100) "Col: -16777216\nDestNum: 1\nCol: -1\nTime: 500\n" EVENT(
                    103, 0, -1) "ColorValue: 1, 0, 1, 1\nColorValue: -0.5, 0.25, 0, 0\n"
                                "ColorValue: 0.5, 0, 0, 0\nColorValue: 1, 1, 1, 1\nApplyChild: 0\n",
                true);
    figure_step(100, 4);
    assert_tint(0, 204, 26, 255);
    assert_tint(1, 255, 255, 255);
    figure_step(50, 7);
    assert_tint(0, 26, 26, 255);
    figure_step(50, 20);
    assert_tint(0, 128, 64, 255);
}

TEST(a_scale_event_follows_its_legs_and_moves_the_hooks) {
    play_events(1, GROW(1, 500, 1), true);
    figure_step(50, 4);
    assert_vec3(figure_at("hand"), 0.5f * 1.5f, 1.5f, 0, 1e-4);
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    ct_world_save(figure.world, snapshot, NULL);
    figure_step(50, 3);
    assert_vec3(figure_at("HH_hand"), 0.5f * 2.5f, 1.5f, 0.1f * 2.5f, 1e-4);
    figure_step(50, 4);
    assert_vec3(figure_at("hand"), 1, 1.5f, 0, 1e-4);
    figure_step(50, 2);
    assert_vec3(figure_at("hand"), 0.5f, 1.5f, 0, 1e-4);
    ct_world_restore(figure.world, snapshot, NULL);
    assert_vec3(figure_at("hand"), 0.5f * 1.5f, 1.5f, 0, 1e-4);
    ct_snapshot_destroy(snapshot);
    ct_actor_stop(figure.world, figure.actor);
    assert_vec3(figure_at("hand"), 0.5f, 1.5f, 0, 1e-4);
}

TEST(a_limb_grows_alone_and_keeps_its_size_without_the_files_scale) {
    play_events(1, GROW(2, -1, 0), true);
    figure_step(50, 10);
    ct_actor_stop(figure.world, figure.actor);
    assert_vec3(figure_at("hand"), 0.5f, 2, 0, 1e-4);
}

TEST(script_and_camera_events_reach_the_game_once_with_their_lines) {
    play_events(2,
                EVENT(105, 100, -1) "ScriptUsage: 1\nScriptLines: 2\nshake()\n\n" EVENT(
                    106, 300, 50) "Pos: 1, 2, 3\nPos: 0, 0, 0\nIsInterp: 1\nBezierNum: 0\n",
                true);
    const char *expected[][2] = {{"script", "ScriptUsage: 1\nshake()\n\n"},
                                 {"camera", "Pos: 1, 2, 3\nPos: 0, 0, 0\nIsInterp: 1\n"}};
    for (int step = 1; step <= 10; step++) {
        figure_step(100, 1);
        const ct_event *event = figure_event(CT_EVENT_CUE);
        assert_int_equal(event != NULL, step == 1 || step == 3);
        if (!event) continue;
        assert_true(event->caster.id == figure.actor.id && event->tag == 7);
        assert_string_equal(ct_rig_event_cue(figure.rig, event->serial)->name,
                            expected[step > 1][0]);
        assert_string_equal(ct_rig_event_cue(figure.rig, event->serial)->text,
                            expected[step > 1][1]);
    }
    assert_null(ct_rig_event_cue(figure.rig, 2));
    assert_null(ct_rig_event_cue(figure.rig, UINT32_MAX));
    assert_null(ct_rig_event_cue(NULL, 0));
}

RUN_TESTS(scratch_test(colour_steps_are_linear_and_the_last_stays_until_it_is_reset),
          scratch_test(a_ramp_ends_for_all_channels_at_its_first_limit_and_the_latest_event_wins),
          scratch_test(a_scale_event_follows_its_legs_and_moves_the_hooks),
          scratch_test(a_limb_grows_alone_and_keeps_its_size_without_the_files_scale),
          scratch_test(script_and_camera_events_reach_the_game_once_with_their_lines))
