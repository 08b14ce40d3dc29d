#include "skirmish.h"

#include <cantrip/cantrip.h>
#include <stdio.h>
#include <stdlib.h>

enum { SKILLS = 16, JOINTS = 24, POSES = 8, RANK_LENGTH = 25 };

struct skirmish {
    ct_assets *assets;
    ct_world *world;
    const ct_skill *skills[SKILLS];
    ct_transform poses[POSES][JOINTS];
    int frame, casts, cast_frames, fighter_count;
    ct_actor fighters[];
};

static const ct_rig *make_rig(skirmish *scene, ct_error *error) {
    char names[JOINTS][16];
    ct_joint_def joints[JOINTS];
    for (int joint = 0; joint < JOINTS; joint++) {
        for (int pose = 0; pose < POSES; pose++) {
            scene->poses[pose][joint] = ct_transform_identity();
            scene->poses[pose][joint].origin = ct_vec3_of((float)pose / 64, 0.25f, 0);
        }
        snprintf(names[joint], sizeof names[joint], "joint%d", joint);
        joints[joint] = (ct_joint_def){
            .name = names[joint], .parent = (joint + 1) / 2 - 1, .rest = scene->poses[0][joint]};
    }
    ct_rig_hook_def hooks[] = {{.name = "HH_righthand", .joint = JOINTS - 1},
                               {.name = "HH_chest", .joint = JOINTS / 2}};
    ct_rig_def def = {.joints = joints, .joint_count = JOINTS, .hooks = hooks, .hook_count = 2};
    return ct_rig_create(&def, NULL, error);
}

static bool fill(skirmish *scene, const char *starter, ct_error *error) {
    scene->assets = ct_assets_create(NULL, error);
    if (!scene->assets || ct_assets_mount(scene->assets, starter, error) != CT_OK) return false;
    for (int i = 0; i < SKILLS; i++) {
        scene->skills[i] = ct_assets_skill_by_id(scene->assets, i + 1, 0, error);
        if (!scene->skills[i]) return false;
    }
    scene->world = ct_world_create(&(ct_world_def){.seed = 7}, error);
    const ct_rig *rig = scene->world ? make_rig(scene, error) : NULL;
    for (int i = 0; rig && i < scene->fighter_count; i++) {
        scene->fighters[i] = ct_actor_create(scene->world, &(ct_actor_def){.rig = rig});
    }
    ct_rig_release(rig);
    return rig != NULL;
}

skirmish *skirmish_create(const char *starter, int fighter_count, int cast_frames) {
    skirmish *scene = calloc(1, sizeof *scene + (size_t)fighter_count * sizeof(ct_actor));
    if (!scene) return NULL;
    scene->fighter_count = fighter_count;
    scene->cast_frames = cast_frames;
    ct_error error = {0};
    if (fill(scene, starter, &error)) return scene;
    fprintf(stderr, "%s\n", error.message);
    skirmish_destroy(scene);
    return NULL;
}

void skirmish_destroy(skirmish *scene) {
    ct_world_destroy(scene->world);
    ct_assets_destroy(scene->assets);
    free(scene);
}

static void direct(skirmish *scene) {
    for (int i = 0; i < scene->fighter_count; i++) {
        int x = i / 2 % RANK_LENGTH * 3, z = i / 2 / RANK_LENGTH * 28 + i % 2 * 14;
        ct_quat facing = {0, (float)(i % 2), 0, (float)(1 - i % 2)};
        ct_actor_move(scene->world, scene->fighters[i], ct_vec3_of((float)x, 0, (float)z), facing);
        ct_actor_set_pose(scene->world, scene->fighters[i],
                          scene->poses[(scene->frame + i) % POSES], JOINTS);
    }
    if (scene->cast_frames == 0) return;
    for (int i = scene->frame % scene->cast_frames; i < scene->fighter_count;
         i += scene->cast_frames) {
        ct_cast(scene->world, &(ct_cast_def){.skill = scene->skills[scene->casts++ % SKILLS],
                                             .caster = scene->fighters[i],
                                             .target = scene->fighters[i ^ 1]});
    }
}

uint64_t skirmish_frame(skirmish *scene) {
    direct(scene);
    ct_world_set_view(scene->world, &(ct_view){.position = {4, 3, 2}});
    ct_world_step(scene->world, 1000.0 / 60);
    scene->frame++;

    uint64_t sum = 0;
    ct_events events = ct_world_events(scene->world);
    for (int i = 0; i < events.count; i++) sum += events.items[i].type + events.items[i].target.id;
    ct_sounds sounds = ct_world_sounds(scene->world);
    for (int i = 0; i < sounds.count; i++) sum += sounds.items[i].action + sounds.items[i].voice.id;
    const ct_draw_list *list = ct_world_draw_list(scene->world);
    for (int i = 0; i < list->batch_count; i++) {
        sum += (uint64_t)list->batches[i].count + list->batches[i].material.blend.destination;
    }
    return sum;
}

uint64_t skirmish_hash(const skirmish *scene) {
    return ct_world_hash(scene->world);
}
