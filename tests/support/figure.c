#include "support/figure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEPT = 64 };

staged_figure figure;

static struct {
    const ct_rig *rigs[MOST_KEPT];
    const ct_skill *skills[MOST_KEPT];
    int rig_count, skill_count;
    bool closes_at_exit;
} kept;

static const ct_joint_def JOINTS[] = {{"hips", -1, .rest.origin = {0, 1, 0}},
                                      {"chest", HIPS, .rest.origin = {0, 0.5f, 0}},
                                      {"hand", CHEST, .rest.origin = {0.5f, 0, 0}},
                                      {"tail0", HIPS, .rest.origin = {0, 0, -0.25f}},
                                      {"tail1", TAIL0, .rest.origin = {0, 0, -0.25f}},
                                      {"tail2", TAIL1, .rest.origin = {0, 0, -0.25f}},
                                      {"tail3", TAIL2, .rest.origin = {0, 0, -0.25f}}};
static const ct_rig_hook_def HOOK = {"HH_hand", HAND, .frame.origin = {0, 0, 0.1f}};

static const float TIMES[] = {0, 1000}, RISE[] = {0, 1, 0, 0, 2, 0}, SLIDE[] = {0, 1, 0, 1, 1, 0};
static const float TURN[] = {0, 0.70710678f, 0, 0.70710678f};
static const ct_channel_def CHANNELS[] = {{HIPS, .position = {TIMES, RISE, 2}},
                                          {HIPS, .position = {TIMES, SLIDE, 2}},
                                          {CHEST, .rotation = {TIMES, TURN, 1}}};
static const ct_clip_def CLIPS[] = {{"rise", &CHANNELS[0], 1, .end_ms = 1000},
                                    {"slide", &CHANNELS[1], 1, .end_ms = 1000},
                                    {"turn", &CHANNELS[2], 1, .end_ms = 500}};

ct_quat quarter_turn(void) {
    return (ct_quat){TURN[0], TURN[1], TURN[2], TURN[3]};
}

ct_rig_def figure_def(void) {
    return (ct_rig_def){"figure", JOINTS, FIGURE_JOINTS, &HOOK, 1, .clips = CLIPS, .clip_count = 3};
}

static void release_kept(void) {
    while (kept.rig_count > 0) ct_rig_release(kept.rigs[--kept.rig_count]);
    while (kept.skill_count > 0) ct_skill_release(kept.skills[--kept.skill_count]);
}

static void close_figure(void) {
    ct_world_destroy(figure.world);
    release_kept();
    figure = (staged_figure){0};
}

static const ct_rig *create(const ct_rig_def *def) {
    if (!kept.closes_at_exit) kept.closes_at_exit = atexit(close_figure) == 0;
    ct_error error = {0};
    const ct_rig *rig = ct_rig_create(def, NULL, &error);
    if (!rig) fail_msg("%s", error.message);
    return rig;
}

const ct_rig *figure_rig(const ct_rig_def *def) {
    assert_true(kept.rig_count < MOST_KEPT);
    const ct_rig *rig = create(def);
    return kept.rigs[kept.rig_count++] = rig;
}

ct_error figure_refusal(const ct_rig_def *def) {
    ct_error error = {0};
    assert_null(ct_rig_create(def, NULL, &error));
    return error;
}

const char *figure_warnings(const ct_rig *rig) {
    static char text[4096];
    text[0] = '\0';
    for (int i = 0; ct_rig_warning(rig, i); i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s\n", ct_rig_warning(rig, i));
    }
    return text;
}

const ct_skill *figure_skill(const char *from, const char *hit) {
    ct_skill_def def = ct_skill_default();
    def.fly.from.hook = from;
    def.fly.to.hook = def.hit.at.hook = hit;
    def.fire_delay_ms = 0;
    def.motion.speed = 1;
    assert_true(kept.skill_count < MOST_KEPT);
    const ct_skill *skill = ct_skill_create(&def, NULL, NULL);
    assert_non_null(skill);
    return kept.skills[kept.skill_count++] = skill;
}

void figure_open(const ct_rig_def *def, const ct_world_def *world) {
    ct_rig_def plain = figure_def();
    const ct_rig *rig = create(def ? def : &plain);
    close_figure();
    figure.rig = kept.rigs[kept.rig_count++] = rig;
    figure.world = ct_world_create(world, NULL);
    assert_non_null(figure.world);
    figure.actor = ct_actor_create(figure.world, &(ct_actor_def){.rig = rig});
    assert_true(ct_actor_exists(figure.world, figure.actor));
}

void figure_step(double step_ms, int count) {
    for (int i = 0; i < count; i++) ct_world_step(figure.world, step_ms);
}

void figure_play(ct_play_def play) {
    ct_error error = {0};
    if (ct_actor_play(figure.world, figure.actor, &play, &error) != CT_OK)
        fail_msg("%s", error.message);
}

ct_vec3 figure_anchor(ct_anchor_def anchor) {
    ct_transform frame = {0};
    assert_true(ct_actor_get_anchor(figure.world, figure.actor, &anchor, &frame));
    return frame.origin;
}

ct_vec3 figure_at(const char *name) {
    return figure_anchor((ct_anchor_def){name, .fallback = CT_FALLBACK_FEET});
}

const ct_event *figure_event(ct_event_type type) {
    ct_events events = ct_world_events(figure.world);
    for (int i = 0; i < events.count; i++) {
        if (events.items[i].type == type) return &events.items[i];
    }
    return NULL;
}

ct_event figure_await(ct_event_type type, double step_ms) {
    for (int i = 0; i < 1000; i++) {
        figure_step(step_ms, 1);
        if (figure_event(type)) return *figure_event(type);
    }
    fail_msg("no event of type %d came", type);
    return (ct_event){0};
}
