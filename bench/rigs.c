/* 1,000 actors of 60 joints, 16 hooks and 4 sockets, all playing a clip that turns every joint.
 * The joints are a spine of 6 with 9 limbs of 6, so a hook at a limb's end has 7 to 12 above it.
 * Each figure is the best of several tries, by this thread's processor time.
 *
 * The search by string does what an anchor does to bind, with the C library's strcasecmp, and then
 * reads a world matrix that is ready, just as the bound anchor does. */
#define _POSIX_C_SOURCE 200809L
#include "bench/bench.h"
#include "cantrip/action.h"

#include "actor/anchor.h"
#include "actor/body.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { ACTORS = 1000, LIMB = 6, JOINTS = 60, HOOKS = 16, SOCKETS = 4, KEYS = 31 };
enum {
    PLACES = HOOKS + JOINTS + SOCKETS,
    ANCHORS_AN_ACTOR = 4,
    ANCHORS = ACTORS * ANCHORS_AN_ACTOR
};

#define STEP_MS (1000.0 / 60)

typedef struct held_anchor {
    ct_actor actor;
    ct_anchor anchor;
    ct_anchor_binding binding;
} held_anchor;

typedef struct crowd {
    ct_world *world;
    ct_actor actors[ACTORS];
    char names[PLACES][24]; /* in the order of the search */
    ct_transform matrices[ACTORS][PLACES];
    held_anchor anchors[ANCHORS];
    char wanted[ANCHORS][24];
    int repeats;
    float sum; /* keeps the work from being optimised away */
} crowd;

static int limb_end(int limb) {
    return LIMB * (limb % (JOINTS / LIMB - 1) + 2) - 1;
}

static const ct_rig *make_rig(crowd *c) {
    ct_joint_def joints[JOINTS];
    ct_rig_hook_def hooks[HOOKS];
    ct_socket_def sockets[SOCKETS];
    ct_channel_def channels[JOINTS];
    float times[KEYS];
    ct_quat turns[KEYS];
    ct_vec3 offsets[KEYS];
    for (int k = 0; k < KEYS; k++) {
        times[k] = 1000.0f * (float)k / (KEYS - 1);
        turns[k] = ct_quat_from_axis(ct_vec3_of(1, 0, 0), 0.3f * ct_sin(times[k] * CT_PI / 500));
        offsets[k] = ct_vec3_of(0, 0.15f, 0);
    }
    for (int i = 0; i < PLACES; i++) {
        const char *prefix = i < HOOKS ? "HH_" : i < HOOKS + JOINTS ? "Bip01 " : "socket_";
        snprintf(c->names[i], sizeof c->names[i], "%s%cpart%d", prefix, 'a' + i % 26, i);
    }
    for (int i = 0; i < JOINTS; i++) {
        int parent = i >= LIMB && i % LIMB == 0 ? i / LIMB % LIMB : i - 1;
        joints[i] = (ct_joint_def){c->names[HOOKS + i], parent, .rest.origin = offsets[0]};
        channels[i] = (ct_channel_def){i, .position = {times, (const float *)offsets, KEYS},
                                       .rotation = {times, (const float *)turns, KEYS}};
    }
    for (int i = 0; i < HOOKS; i++) hooks[i] = (ct_rig_hook_def){c->names[i], .joint = limb_end(i)};
    for (int i = 0; i < SOCKETS; i++) {
        sockets[i] =
            (ct_socket_def){c->names[HOOKS + JOINTS + i], .joint = joints[limb_end(i)].name};
    }
    ct_clip_def clip = {"sway", channels, JOINTS, .end_ms = 1000};
    ct_rig_def def = {"crowd", joints,  JOINTS,         hooks,          HOOKS,
                      sockets, SOCKETS, .clips = &clip, .clip_count = 1};
    return ct_rig_create(&def, NULL, NULL);
}

static bool gather(crowd *c) {
    const ct_rig *rig = make_rig(c);
    c->world = rig ? ct_world_create(NULL, NULL) : NULL;
    bool whole = c->world != NULL;
    for (int i = 0; whole && i < ACTORS; i++) {
        c->actors[i] =
            ct_actor_create(c->world, &(ct_actor_def){rig, .position = {(float)i, 0, 0}});
        ct_play_def play = {"sway", .loop = true, .speed = 0.5f + (float)i / ACTORS};
        whole = ct_actor_play(c->world, c->actors[i], &play, NULL) == CT_OK;
        for (int p = 0; p < PLACES; p++) c->matrices[i][p] = ct_transform_identity();
    }
    ct_rig_release(rig);
    return whole;
}

/* Gives each anchor one of the first `choices` places of the search, at random. */
static void aim(crowd *c, int choices) {
    ct_random random = ct_random_seed(1, 0);
    for (int i = 0; i < ANCHORS; i++) {
        memmove(c->wanted[i], c->names[ct_random_below(&random, (uint32_t)choices)],
                sizeof *c->names);
        ct_anchor_def def = {c->wanted[i], .offset = {0, 0, 0.1f}};
        c->anchors[i] = (held_anchor){c->actors[i % ACTORS], .anchor = ct_anchor_of(&def)};
    }
}

static void resolve(crowd *c, int count) {
    float sum = 0;
    for (held_anchor *held = c->anchors; held < c->anchors + count; held++) {
        ct_vec3 position;
        ct_anchor_position(c->world->actors, held->actor, &held->anchor, &held->binding, &position);
        sum += position.x + position.y + position.z;
    }
    c->sum += sum;
}

static void read_bound(void *data) {
    crowd *c = data;
    for (int repeat = 0; repeat < c->repeats; repeat++) resolve(c, ANCHORS);
}

static void search_by_string(void *data) {
    crowd *c = data;
    float sum = 0;
    for (int repeat = 0; repeat < c->repeats; repeat++) {
        for (int i = 0; i < ANCHORS; i++) {
            int place = 0;
            while (place < PLACES - 1 && strcasecmp(c->names[place], c->wanted[i]) != 0) place++;
            ct_vec3 position =
                ct_transform_point(&c->matrices[i % ACTORS][place], c->anchors[i].anchor.offset);
            sum += position.x + position.y + position.z;
        }
    }
    c->sum += sum;
}

static void step_unread(void *data) {
    crowd *c = data;
    for (int repeat = 0; repeat < c->repeats; repeat++) ct_world_step(c->world, STEP_MS);
}

static void step_one_anchor(void *data) {
    crowd *c = data;
    for (int repeat = 0; repeat < c->repeats; repeat++) {
        ct_world_step(c->world, STEP_MS);
        resolve(c, ACTORS);
    }
}

static void step_whole_pose(void *data) {
    crowd *c = data;
    for (int repeat = 0; repeat < c->repeats; repeat++) {
        ct_world_step(c->world, STEP_MS);
        for (int i = 0; i < ACTORS; i++) {
            ct_body *body = ct_body_find(c->world->actors, c->actors[i]);
            for (int joint = 0; joint < JOINTS; joint++) {
                c->sum +=
                    ct_body_frame(c->world->actors, body, CT_FRAME_FIRST_PLACE + joint)->origin.y;
            }
        }
    }
}

static double nanoseconds(const bench_run *run, crowd *c, void (*work)(void *), int repeats,
                          int items) {
    c->repeats = bench_is_quick(run) ? 1 : repeats;
    return bench_best_of(bench_is_quick(run) ? 1 : 15, work, c) * 1e9 / c->repeats / items;
}

static void compare_lookups(bench_run *run, crowd *c, const char *name, int choices,
                            double at_most) {
    aim(c, choices);
    resolve(c, ANCHORS);
    double bound = nanoseconds(run, c, read_bound, 50, ANCHORS);
    double searched = nanoseconds(run, c, search_by_string, 5, ANCHORS);
    bench_report(run, &(bench_row){name, bound, "ns/anchor", "search by string", searched,
                                   .at_most = at_most});
}

void bench_rigs(bench_run *run) {
    crowd *c = calloc(1, sizeof *c);
    if (c && gather(c)) {
        compare_lookups(run, c, "bound anchor, any place", PLACES, 0.1);
        compare_lookups(run, c, "bound anchor, hooks alone", HOOKS, 0);
        double whole = nanoseconds(run, c, step_whole_pose, 2, ACTORS);
        double unread = nanoseconds(run, c, step_unread, 50, ACTORS);
        double one = nanoseconds(run, c, step_one_anchor, 8, ACTORS);
        bench_report(run, &(bench_row){"actor that nothing reads", unread, "ns/actor", "whole pose",
                                       whole, .at_most = 0.02});
        bench_report(
            run, &(bench_row){"one anchor", one, "ns/actor", "whole pose", whole, .at_most = 0.25});
    } else {
        bench_fail(run, "out of memory");
    }
    if (c) ct_world_destroy(c->world);
    free(c);
}
