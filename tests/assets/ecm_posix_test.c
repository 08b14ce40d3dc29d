/* What the lines of an .ecm become in a rig. */
#define _XOPEN_SOURCE 700

#include "cantrip/action.h"
#include "cantrip/rig.h"

#include "assets/scratch.h"

#define CHILD_EVENT(is_trail)                                                                      \
    "EventType: 102\nStartTime: 100\nTimeSpan: 50\nOnce: 0\nChildActName: cut\nHHName: HH_hand\n"  \
    "IsTrail: " is_trail "\nTrailSpan: 4\nSegs: 3\nPos: 0, 0, 0\nDir: 0, 0, 0, 1\n"                \
    "Pos: 1, 2, 3\nDir: 0, 1, 0, 0\nPos: 9, 9, 9\nDir: 0, 0, 0, 1\n"

/* Channel 2 does not allow child actions: its mask lacks bit 102 - 100. */
static const char MODEL[] =
    "Version: 70\nSkinModelPath: m.smd\nOuterNum: 0\nBoneNum: 0\n\nDefSpeed: 1\n"
    "ChannelCount: 1\nChannel: 2\nBoneNum: 1\nupper arm\n"
    "ChannelCount: 3\nChannelMask: -1\nChannelMask: 4\nChannelMask: 3\n"
    "CoGfxNum: 0\nComActCount: 2\nParticleBonesCount: 2\n2\n77\n"
    "CombineActName: trail\nRankCount: 2\nChannel: 0, Rank: 3\nChannel: 2, Rank: 1\n"
    "EventChannel: 0\nBaseActCount: 0\nEventCount: 1\n" CHILD_EVENT(
        "1") "CombineActName: plain\nRankCount: 0\nEventChannel: 1\nBaseActCount: 0\nEventCount: "
             "1\n" CHILD_EVENT("0") "ScriptCount: 0\nAddiSkinCount: 0\nChildCount: "
                                    "0\nECMHookCount: 0\n";

static void put_words(FILE *file, int count, uint32_t word) {
    for (int i = 0; i < 4 * count; i++) fputc((int)(word >> 8 * (i % 4) & 255), file);
}

static void put_text(FILE *file, const char *text) {
    put_words(file, 1, (uint32_t)strlen(text));
    fputs(text, file);
}

/* m.smd, and m.bon with three bones that are all roots. */
static void put_skeleton(void) {
    const char *names[] = {"hips", "upper arm", "hand"};
    FILE *file = fopen("m.bon", "wb");
    assert_non_null(file);
    fputs("EKSA", file);
    put_words(file, 1, 6);
    put_words(file, 1, 3);
    put_words(file, 21, 0);
    for (int bone = 0; bone < 3; bone++) {
        put_text(file, names[bone]);
        put_words(file, 1, 0);
        put_words(file, 2, UINT32_MAX);
        put_words(file, 1, 0);
        for (int i = 0; i < 32; i++) put_words(file, 1, i % 16 % 5 == 0 ? 0x3F800000 : 0);
    }
    fclose(file);
    file = fopen("m.smd", "wb");
    assert_non_null(file);
    fputs("DMSA", file);
    put_words(file, 1, 6);
    put_words(file, 19, 0);
    put_text(file, "m.bon");
    put_text(file, "");
    fclose(file);
}

static const ct_rig_def *model(void) {
    put_skeleton();
    put("m.ecm", MODEL);
    mount(".");
    const ct_rig *rig = ct_assets_rig(scratch.assets, "m.ecm", &scratch.error);
    assert_string_equal(scratch.error.message, "");
    return ct_rig_get_def(rig);
}

TEST(trail_span_cuts_a_recording_short_or_else_ends_the_childs_action) {
    const ct_rig_def *rig = model();
    const ct_cue_def *trail = rig->actions[0].cues, *plain = rig->actions[1].cues;
    assert_string_equal(trail->hanger, "HH_hand");
    assert_int_equal(trail->swing_count, 2); /* those at 0 and 3 ms */
    assert_vec3(trail->swing[1].position, 1, 2, 3, 0);
    assert_near(trail->swing[1].rotation.y, 1, 0);
    assert_int_equal(trail->child_end_ms + trail->span_ms, 0);
    assert_string_equal(plain->hanger, "");
    assert_int_equal(plain->swing_count + plain->span_ms, 0);
    assert_int_equal(plain->child_end_ms, 104);
}

TEST(channels_become_layers_and_their_filters_mute_cues) {
    const ct_rig_def *rig = model();
    assert_int_equal(rig->layer_count, 1);
    assert_int_equal(rig->layers[0].number, 2);
    assert_string_equal(rig->layers[0].joints[0], "upper arm");
    assert_int_equal(rig->actions[0].rank_count, 2);
    assert_memory_equal(rig->actions[0].ranks, ((ct_rank_def[]){{0, 3}, {2, 1}}),
                        2 * sizeof(ct_rank_def));
    assert_int_equal(rig->actions[0].cues->muted_layers, 1 << 2);
    assert_int_equal(rig->actions[1].cues->muted_layers, 0xFFFF & ~(1 << 1));
}

TEST(only_the_particle_bones_bear_particles) {
    const ct_rig_def *rig = model();
    for (int i = 0; i < 3; i++) assert_int_equal(rig->joints[i].no_particles, i != 2);
}

RUN_TESTS(scratch_test(trail_span_cuts_a_recording_short_or_else_ends_the_childs_action),
          scratch_test(channels_become_layers_and_their_filters_mute_cues),
          scratch_test(only_the_particle_bones_bear_particles))
