/* Linear shots in flight between the hooks of 1,000 walking actors, with no effects. A step is
 * timed whole, moving the actors included, as the best of several. The baseline, shots_plain.c,
 * plays the same scene, and must put the first shot in the same place.
 *
 * Bytes are all that the world takes from its allocator between the first cast and the last launch,
 * spare room in its pools included, with ten targets to a cast and a hundred casts to a step. */
#include "bench/shots.h"

#include "bench/bench.h"
#include "cantrip/actor.h"
#include "cantrip/cast.h"
#include "cantrip/world.h"

#include <stdlib.h>

enum { JOINTS = 60, JOINTS_A_LIMB = 6, MOTIONS = 10, CASTS_A_STEP = 100, FLIGHT_MS = 60000 };

static const char *const hook_names[] = {
    "HH_head",         "HH_neck",          "HH_back",           "HH_waist",
    "HH_leftshoulder", "HH_leftelbow",     "HH_lefthandweapon", "HH_leftfoot",
    "HH_spine",        "HH_rightshoulder", "HH_rightelbow",     "HH_righthandweapon",
    "HH_rightfoot",    "HH_wing",          "HH_ride",           "HH_shadow"};
enum { HOOKS = sizeof hook_names / sizeof *hook_names };

typedef struct scene {
    const ct_rig *rig;
    const ct_skill *skills[MOTIONS];
    int motions; /* how many of them the casts take in turn */
    ct_world *world;
    ct_actor actors[SHOTS_ACTORS];
    int step;
    size_t live_bytes;
} scene;

typedef struct figures {
    double seconds, bytes;
} figures;

void shots_place_actor(int actor, int step, ct_vec3 *position, ct_quat *rotation) {
    int row = actor / 32, column = actor % 32;
    float angle = (float)actor + 0.02f * (float)step;
    float sine = ct_sin(angle), cosine = ct_cos(angle);
    *position = ct_vec3_of(40 * (float)column + 2 * cosine, 0, 40 * (float)row + 2 * sine);
    *rotation = (ct_quat){0, sine, 0, cosine};
}

int shots_caster_of(int shot) {
    return shot / SHOTS_TARGETS_A_CAST % SHOTS_ACTORS;
}

int shots_target_of(int shot) {
    ct_random random = ct_random_seed(1, (uint64_t)shot);
    int ahead = 1 + (int)ct_random_below(&random, SHOTS_ACTORS - 1);
    return (shots_caster_of(shot) + ahead) % SHOTS_ACTORS;
}

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(void *user, size_t size) {
    block_header *header = malloc(sizeof *header + size);
    if (!header) return NULL;
    header->size = size;
    *(size_t *)user += size;
    return header + 1;
}

static void release(void *user, void *block) {
    block_header *header = (block_header *)block - 1;
    *(size_t *)user -= header->size;
    free(header);
}

static const ct_rig *make_rig(void) {
    ct_joint_def joints[JOINTS];
    ct_rig_hook_def hooks[HOOKS];
    ct_quat bend = ct_quat_from_axis(ct_vec3_of(1, 0, 0), 0.1f);
    for (int i = 0; i < JOINTS; i++) {
        int parent = i > 0 && i % JOINTS_A_LIMB == 0 ? 0 : i - 1;
        joints[i] = (ct_joint_def){.parent = parent,
                                   .rest = ct_transform_of(ct_vec3_of(0, 0.25f, 0), bend, 1)};
    }
    for (int i = 0; i < HOOKS; i++) {
        hooks[i] =
            (ct_rig_hook_def){hook_names[i], (i + 1) * JOINTS_A_LIMB % JOINTS + JOINTS_A_LIMB - 1,
                              ct_transform_identity()};
    }
    return ct_rig_create(
        &(ct_rig_def){.joints = joints, .joint_count = JOINTS, .hooks = hooks, .hook_count = HOOKS},
        NULL, NULL);
}

/* Slow enough that no shot lands while the steps are timed. */
static const ct_skill *make_skill(ct_motion_type type) {
    ct_skill_def def = ct_skill_default();
    def.fly.from = (ct_anchor_def){.hook = "HH_RightHandWeapon", .offset = {0, 0, 0.2f}};
    def.fly.to.hook = def.hit.at.hook = "HH_Spine";
    def.motion.type = type;
    def.motion.speed = def.motion.meteoric.speed = def.motion.missile.start_speed = 1;
    def.motion.missile.acceleration = def.motion.accelerated.acceleration = 0.1f;
    def.motion.helix.radius = def.motion.random.speed = def.motion.random.step = 1;
    def.flight_ms = FLIGHT_MS;
    def.fire_delay_ms = def.damage_delay_ms = 0;
    return ct_skill_create(&def, NULL, NULL);
}

static void step(void *data) {
    scene *s = data;
    for (int i = 0; i < SHOTS_ACTORS; i++) {
        ct_vec3 position;
        ct_quat rotation;
        shots_place_actor(i, s->step, &position, &rotation);
        ct_actor_move(s->world, s->actors[i], position, rotation);
    }
    ct_world_step(s->world, SHOTS_STEP_MS);
    s->step++;
}

static void cast(scene *s, int first_shot) {
    ct_target targets[SHOTS_TARGETS_A_CAST];
    for (int i = 0; i < SHOTS_TARGETS_A_CAST; i++) {
        targets[i] = (ct_target){.actor = s->actors[shots_target_of(first_shot + i)]};
    }
    ct_cast(s->world,
            &(ct_cast_def){.skill = s->skills[first_shot / SHOTS_TARGETS_A_CAST % s->motions],
                           .caster = s->actors[shots_caster_of(first_shot)],
                           .targets = targets,
                           .target_count = SHOTS_TARGETS_A_CAST});
}

/* Leaves the world for the caller to destroy. False unless every shot is still in flight. */
static bool measure(scene *s, int count, int tries, figures *result) {
    s->step = 0;
    s->world =
        ct_world_create(&(ct_world_def){.allocator = {allocate, release, &s->live_bytes}}, NULL);
    if (!s->world) return false;
    for (int i = 0; i < SHOTS_ACTORS; i++) {
        s->actors[i] = ct_actor_create(s->world, &(ct_actor_def){.rig = s->rig});
    }
    size_t bytes_before = s->live_bytes;
    for (int casts = 1; casts * SHOTS_TARGETS_A_CAST <= count; casts++) {
        cast(s, (casts - 1) * SHOTS_TARGETS_A_CAST);
        if (casts % CASTS_A_STEP == 0) step(s);
    }
    step(s);
    result->bytes = (double)(s->live_bytes - bytes_before);
    result->seconds = bench_best_of(tries, step, s);
    return ct_world_get_stats(s->world).shots == count;
}

static void step_plain(void *data) {
    plain_shots_step(data);
}

/* Flies one shot as far as the world has flown its first. */
static bool plain_version_agrees(const scene *s) {
    plain_shots *plain =
        plain_shots_create(ct_rig_get_def(s->rig), ct_skill_get_def(s->skills[0]), 1);
    if (!plain) return false;
    for (int i = 1; i < s->step; i++) plain_shots_step(plain);
    ct_shot first;
    ct_shot_info info;
    ct_world_shots(s->world, &first, 1);
    bool agrees = ct_shot_get_info(s->world, first, &info) &&
                  ct_vec3_distance(info.position, plain_shots_first_position(plain)) < 0.01f;
    plain_shots_destroy(plain);
    return agrees;
}

static const char *compare(bench_run *run, scene *s) {
    int count = bench_is_quick(run) ? 10000 : 100000;
    int tries = bench_is_quick(run) ? 2 : 100;
    figures few, many, mixed;
    s->motions = MOTIONS;
    bool flew = measure(s, count, 1 + tries / 4, &mixed);
    ct_world_destroy(s->world);
    s->motions = 1;
    flew &= measure(s, count / 10, tries, &few);
    ct_world_destroy(s->world);
    flew &= measure(s, count, tries, &many);
    bool agrees = flew && plain_version_agrees(s);
    ct_world_destroy(s->world);
    if (!flew) return "not every shot flew";
    if (!agrees) return "the plain version flies another path";

    plain_shots *plain =
        plain_shots_create(ct_rig_get_def(s->rig), ct_skill_get_def(s->skills[0]), count);
    if (!plain) return "out of memory";
    double plain_seconds = bench_best_of(1 + tries / 4, step_plain, plain);
    plain_shots_destroy(plain);

    bench_report(run, &(bench_row){"shots in flight", count / many.seconds / 1e6, "M shot-steps/s",
                                   "hooks by string", count / plain_seconds / 1e6, .at_least = 10});
    bench_report(run, &(bench_row){"all ten motions, cast by cast", count / mixed.seconds / 1e6,
                                   .unit = "M shot-steps/s"});
    bench_report(run, &(bench_row){"ten times the shots", many.seconds * 1e3, "ms/step",
                                   "a tenth of them", few.seconds * 1e3, .at_most = 12});
    bench_report(run, &(bench_row){"memory", many.bytes / count, "bytes/shot", .at_most = 256});
    return NULL;
}

void bench_shots(bench_run *run) {
    scene s = {.rig = make_rig()};
    bool made = s.rig;
    for (int i = 0; i < MOTIONS; i++) {
        s.skills[i] = make_skill((ct_motion_type)i);
        made &= s.skills[i] != NULL;
    }
    const char *fault = made ? compare(run, &s) : "could not make the rig or the skills";
    if (fault) bench_fail(run, fault);
    for (int i = 0; i < MOTIONS; i++) ct_skill_release(s.skills[i]);
    ct_rig_release(s.rig);
}
