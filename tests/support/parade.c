#include "support/parade.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const void *made(const void *definition, const ct_error *error) {
    if (definition) return definition;
    fprintf(stderr, "parade: %s\n", error->message);
    exit(1);
}

static const ct_rig *create_rig(const parade *p) {
    static const float times[] = {0, 250, 500};
    static const float turns[] = {0, 0, 0, 1, 0.6f, 0, 0, 0.8f, 0, 0.28f, 0, 0.96f};
    static const char *const names[] = {"hips", "arm", "hand", "head", "tail", "tip", "prop"};
    static const int parents[] = {-1, 0, 1, 0, 0, 4, 0};
    ct_joint_def joints[COUNT(names)];
    for (int i = 0; i < COUNT(names); i++) {
        joints[i] = (ct_joint_def){.name = names[i],
                                   .parent = parents[i],
                                   .rest = ct_transform_of(ct_vec3_of(0.1f * (float)i, 0.4f, 0.2f),
                                                           ct_quat_identity(), 1)};
    }
    ct_cue_def cues[] = {{.type = CT_CUE_EFFECT,
                          .span_ms = 300,
                          .effect.effect = p->effects[3],
                          .hook = "hand",
                          .lag_ms = 60,
                          .fade_ms = 100},
                         {.type = CT_CUE_SOUND, .start_ms = 50, .sound = parade_sound(false)},
                         {.type = CT_CUE_SIGNAL, .start_ms = 120}};
    ct_rig_def def = {
        .joints = joints,
        .joint_count = COUNT(joints),
        .hooks = &(ct_rig_hook_def){"palm", 2, ct_transform_identity()},
        .hook_count = 1,
        .clips =
            &(ct_clip_def){.name = "swing",
                           .channels = &(ct_channel_def){.joint = 1, .rotation = {times, turns, 3}},
                           .channel_count = 1,
                           .end_ms = 500},
        .clip_count = 1,
        .drivers = &(ct_driver_def){.joint = "head", .weight = 0.5f},
        .driver_count = 1,
        .snaps = &(ct_snap_def){.joint = "prop", .target = "hand"},
        .snap_count = 1,
        .chains = &(ct_chain_def){.root = "tail",
                                  .tip = "tip",
                                  .stiffness = 0.2f,
                                  .damping = 0.1f,
                                  .gravity = {0, -9.8f, 0},
                                  .colliders = &(ct_collider_def){.joint = "hips", .radius = 0.5f},
                                  .collider_count = 1},
        .chain_count = 1,
        .actions =
            &(ct_action_def){.name = "wave",
                             .parts =
                                 &(ct_action_part_def){.clip = "swing", .loops = 1, .loops_max = 2},
                             .part_count = 1,
                             .cues = cues,
                             .cue_count = COUNT(cues),
                             .loops = 1},
        .action_count = 1,
        .bounds = {{-0.4f, 0, -0.4f}, {0.4f, 1.8f, 0.4f}}};
    ct_error error = {0};
    return made(ct_rig_create(&def, NULL, &error), &error);
}

static const ct_skill *create_skill(const parade *p, int motion) {
    ct_skill_def def = ct_skill_default();
    /* Those past the built-in ten are missiles and random walks in whole steps. */
    def.stepwise_motion = motion > CT_MOTION_RANDOM;
    def.motion.type = !def.stepwise_motion ? (ct_motion_type)motion
                      : motion & 1         ? CT_MOTION_RANDOM
                                           : CT_MOTION_MISSILE;
    def.flight_ms = 600;
    def.fly.effect.effect = p->effects[(2 * motion + 3) % p->effect_count];
    def.hit.effect.effect = p->effects[(2 * motion + 4) % p->effect_count];
    def.fly.from.hook = "palm";
    def.fly.to.hook = def.hit.at.hook = motion & 1 ? "tip" : "prop";
    def.fly.fade_out = def.hit.follow = motion & 1;
    def.cluster = (ct_cluster_def){.count = 1 + motion % 2, .interval_ms = 70};
    def.area = (ct_area_def){motion % 4 == 3, (ct_area_shape)(motion % 3), {1, 0.5f, 1}};
    ct_error error = {0};
    return made(ct_skill_create(&def, NULL, &error), &error);
}

static const ct_scene *create_scene(const parade *p) {
    ct_scene_actor_def actors[] = {
        {.name = "a", .rig = p->rig, .position = {-4, 0, 1}, .action = "wave"},
        {.name = "b", .rig = p->rig, .position = {4, 0, 3}, .yaw = 1}};
    ct_beat_def beats[] = {
        {.type = CT_BEAT_CAST, .at_ms = 100, .actor = "a", .target = "b", .skill = p->skills[1]},
        {.type = CT_BEAT_MOVE, .at_ms = 200, .actor = "b", .position = {3, 0, 6}, .span_ms = 700},
        {.type = CT_BEAT_EFFECT,
         .at_ms = 300,
         .actor = "a",
         .effect.effect = p->effects[5],
         .span_ms = 400}};
    ct_error error = {0};
    return made(
        ct_scene_create(&(ct_scene_def){actors, COUNT(actors), beats, COUNT(beats)}, NULL, &error),
        &error);
}

void parade_open(parade *p, int variant) {
    *p = (parade){0};
    parade_add_particle_effects(p, variant);
    p->rig = create_rig(p);
    parade_add_showpieces(p, variant);
    for (int i = 0; i < PARADE_SKILLS; i++) p->skills[i] = create_skill(p, i);
    p->scene = create_scene(p);
    p->all = (ct_definitions){p->skills, PARADE_SKILLS, p->effects, p->effect_count + 1, &p->rig,
                              1,         &p->scene,     1};
}

void parade_close(parade *p) {
    for (int i = 0; i < p->effect_count; i++) ct_effect_release(p->effects[i]);
    for (int i = 0; i < PARADE_SKILLS; i++) ct_skill_release(p->skills[i]);
    ct_effect_release(p->downpour);
    ct_rig_release(p->rig);
    ct_scene_release(p->scene);
}
