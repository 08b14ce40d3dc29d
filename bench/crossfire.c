#include "bench/crossfire.h"

#include "cantrip/cast.h"
#include "cantrip/skill.h"
#include "cantrip/world.h"

#include "base/capsule.h"
#include "bench/bench.h"

#include <stdlib.h>

#define SQUARE_M 4.0f
#define CIRCLE_M 1.2f
#define WALK_M_PER_S 4.0f
#define SHOT_M_PER_S 20.0f

static void *required(void *memory) {
    if (!memory) abort();
    return memory;
}

static int side_of(crossfire scene) {
    return (int)ceil(sqrt(scene.actors));
}

static float seconds_at(int step) {
    return (float)(step * CROSSFIRE_STEP_MS / 1000);
}

ct_vec3 crossfire_feet(crossfire scene, int actor, int step) {
    const int side = side_of(scene), column = actor % side, row = actor / side;
    const float angle = (float)(actor % 64) + seconds_at(step) * WALK_M_PER_S / CIRCLE_M;
    return ct_vec3_of(SQUARE_M * ((float)column + 0.5f) + CIRCLE_M * ct_cos(angle), 0,
                      SQUARE_M * ((float)row + 0.5f) + CIRCLE_M * ct_sin(angle));
}

/* It starts on a line between two squares, where nobody walks. */
static ct_vec3 start_of(crossfire scene, int shot, ct_vec3 *heading) {
    ct_random random = ct_random_seed(1, (uint64_t)shot);
    const int side = side_of(scene);
    const float angle = 2 * CT_PI * ct_random_unit(&random);
    const float x = SQUARE_M * (float)ct_random_below(&random, (uint32_t)side + 1);
    const float y = 0.2f + 1.5f * ct_random_unit(&random);
    *heading = ct_vec3_of(ct_cos(angle), 0, ct_sin(angle));
    return ct_vec3_of(x, y, SQUARE_M * (float)side * ct_random_unit(&random));
}

ct_vec3 crossfire_shot(crossfire scene, int shot, int step) {
    ct_vec3 heading;
    const ct_vec3 start = start_of(scene, shot, &heading);
    return ct_vec3_add_scaled(start, heading, SHOT_M_PER_S * seconds_at(step));
}

void crossfire_add_hit(crossfire_hits *hits, int shot, int actor) {
    if (hits->count == hits->capacity) {
        hits->capacity = 2 * hits->capacity + 1024;
        hits->items = required(realloc(hits->items, hits->capacity * sizeof *hits->items));
    }
    hits->items[hits->count++] = (uint64_t)shot << 32 | (uint32_t)actor;
}

static int compare_hits(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

void crossfire_settle(crossfire_hits *hits) {
    size_t kept = 0;
    if (hits->count > 0) qsort(hits->items, hits->count, sizeof *hits->items, compare_hits);
    for (size_t i = 0; i < hits->count; i++) {
        if (kept == 0 || hits->items[i] != hits->items[kept - 1])
            hits->items[kept++] = hits->items[i];
    }
    hits->count = kept;
}

size_t crossfire_count_lacking(const crossfire_hits *these, const crossfire_hits *among) {
    size_t lacking = 0;
    for (size_t i = 0, k = 0; i < these->count; i++) {
        while (k < among->count && among->items[k] < these->items[i]) k++;
        lacking += k == among->count || among->items[k] != these->items[i];
    }
    return lacking;
}

static void *counted_allocate(void *count, size_t size) {
    ++*(long *)count;
    return malloc(size);
}

static void counted_release(void *count, void *block) {
    (void)count;
    free(block);
}

static void populate(ct_world *world, crossfire scene) {
    const float half = CROSSFIRE_ACTOR_RADIUS_M;
    for (int i = 0; i < scene.actors; i++) {
        ct_actor_create(world, &(ct_actor_def){.position = crossfire_feet(scene, i, 0),
                                               .bounds = {{-half, 0, -half},
                                                          {half, CROSSFIRE_ACTOR_HEIGHT_M, half}},
                                               .game_id = (uint64_t)i + 1});
    }
}

static const ct_skill *make_skill(float shot_radius) {
    ct_skill_def def = ct_skill_default();
    def.fire_delay_ms = 0;
    def.shot = ct_shot_default(CT_SHOT_PROJECTILE);
    def.shot.speed = SHOT_M_PER_S;
    def.shot.radius = shot_radius;
    def.shot.damage = 1;
    def.shot.pierce = CT_ENDLESS;
    def.shot.life_ms = (int)((CROSSFIRE_STEPS + 0.5) * CROSSFIRE_STEP_MS);
    return required((void *)ct_skill_create(&def, NULL, NULL));
}

static void step_to(ct_world *world, crossfire scene, const ct_vec3 *feet) {
    for (int i = 0; i < scene.actors; i++)
        ct_actor_move(world, ct_actor_from_game_id((uint64_t)i + 1), feet[i], ct_quat_identity());
    ct_world_step(world, CROSSFIRE_STEP_MS);
}

/* Each shot is a cast of its own, which is the dearest way to have so many. A last step ends them,
 * and takes the actors back. Returns the seconds that count. */
static double play_volley(ct_world *world, crossfire scene, const ct_skill *skill,
                          crossfire_hits *hits) {
    double seconds = 0;
    ct_vec3 *feet = required(calloc((size_t)scene.actors, sizeof *feet));
    for (int i = 0; i < scene.shots; i++) {
        ct_vec3 heading;
        const ct_vec3 start = start_of(scene, i, &heading);
        ct_cast(world, &(ct_cast_def){skill, .origin = &start, .tag = (uint64_t)i, .aim = &heading,
                                      .aim_mode = CT_AIM_DIRECTION});
    }
    for (int step = 1; step <= CROSSFIRE_STEPS; step++) {
        for (int i = 0; i < scene.actors; i++) feet[i] = crossfire_feet(scene, i, step);
        const double began = bench_seconds();
        step_to(world, scene, feet);
        if (step > 1) seconds += bench_seconds() - began;
        const ct_events events = ct_world_events(world);
        for (const ct_event *e = events.items; e < events.items + events.count; e++) {
            if (e->type == CT_EVENT_DAMAGE)
                crossfire_add_hit(hits, (int)e->tag, (int)ct_actor_game_id(e->target) - 1);
        }
    }
    for (int i = 0; i < scene.actors; i++) feet[i] = crossfire_feet(scene, i, 0);
    step_to(world, scene, feet);
    free(feet);
    return seconds;
}

crossfire_cost crossfire_play(crossfire scene, float shot_radius, crossfire_hits *hits) {
    long allocations = 0;
    ct_world *world = required(ct_world_create(
        &(ct_world_def){.capacity.attacks = scene.shots,
                        .allocator = {counted_allocate, counted_release, &allocations}},
        NULL));
    const ct_skill *skill = make_skill(shot_radius);
    populate(world, scene);
    play_volley(world, scene, skill, hits);
    hits->count = 0;
    allocations = 0;
    const double seconds = play_volley(world, scene, skill, hits);
    const crossfire_cost cost = {seconds, allocations};
    ct_world_destroy(world);
    ct_skill_release(skill);
    crossfire_settle(hits);
    return cost;
}

typedef struct walker {
    ct_capsule capsule;
    ct_vec3 back; /* to where it was */
} walker;

/* The world's own sweep, on each walker that is within reach. */
static void test_shot(const walker *walkers, int count, float reach, int shot, ct_vec3 from,
                      ct_vec3 to, crossfire_hits *hits) {
    for (int i = 0; i < count; i++) {
        const float x = walkers[i].capsule.start.x - to.x, z = walkers[i].capsule.start.z - to.z;
        if (x * x + z * z <= reach * reach &&
            ct_capsule_sweep(&walkers[i].capsule, walkers[i].back, (ct_vec3){0}, from, to,
                             CROSSFIRE_SHOT_RADIUS_M) >= 0) {
            crossfire_add_hit(hits, shot, i);
        }
    }
}

crossfire_cost crossfire_test_every_pair(crossfire scene, bool culls, int steps,
                                         crossfire_hits *hits) {
    const float radius = CROSSFIRE_ACTOR_RADIUS_M;
    const float reach =
        culls ? radius + CROSSFIRE_SHOT_RADIUS_M + (SHOT_M_PER_S + WALK_M_PER_S) * seconds_at(1)
              : INFINITY;
    crossfire_cost cost = {0};
    walker *walkers = required(calloc((size_t)scene.actors, sizeof *walkers));
    ct_vec3 *ends = required(calloc(2 * (size_t)scene.shots, sizeof *ends));
    for (int step = 1; step <= steps; step++) {
        for (int i = 0; i < scene.actors; i++) {
            const ct_vec3 at = crossfire_feet(scene, i, step);
            walkers[i] = (walker){
                {{at.x, radius, at.z}, {at.x, CROSSFIRE_ACTOR_HEIGHT_M - radius, at.z}, radius},
                ct_vec3_sub(crossfire_feet(scene, i, step - 1), at)};
        }
        for (int i = 0; i < 2 * scene.shots; i++)
            ends[i] = crossfire_shot(scene, i / 2, step - 1 + i % 2);
        const double began = bench_seconds();
        for (int i = 0; i < scene.shots; i++)
            test_shot(walkers, scene.actors, reach, i, ends[2 * i], ends[2 * i + 1], hits);
        if (step > 1) cost.seconds += bench_seconds() - began;
    }
    free(walkers);
    free(ends);
    crossfire_settle(hits);
    return cost;
}
