#include "bench/frames.h"

#include "bench/meter.h"

#include <stdlib.h>

enum { UNTIMED_FRAMES = 2 }; /* bring the caches back after a restore */

typedef struct trial {
    const frames_def *def;
    scene scene;
    meter meter;
    double step_ms[MOST_FRAMES], draw_list_ms[MOST_FRAMES];
    frames_result *result;
} trial;

static void step(trial *t) {
    t->def->kind->direct(&t->scene);
    ct_world_step(t->scene.world, SCENE_STEP_MS);
    t->scene.frame++;
}

static void count_frame(const trial *t, const ct_draw_list *list) {
    ct_world_stats stats = ct_world_get_stats(t->scene.world);
    double frames = t->def->frames;
    t->result->particles += stats.particles / frames;
    t->result->shots += stats.shots / frames;
    t->result->instances += stats.instances / frames;
    t->result->quads += list->quad_count / frames;
    t->result->vertices += list->vertex_count / frames;
}

static void play_frames(trial *t, bool first_try) {
    double (*clock)(void) = t->def->clock ? t->def->clock : bench_seconds;
    for (int i = -UNTIMED_FRAMES; i < t->def->frames; i++) {
        int allocations = t->meter.allocations;
        double began = clock();
        step(t);
        double stepped = clock();
        allocations = t->meter.allocations - allocations;
        const ct_draw_list *list = ct_world_draw_list(t->scene.world);
        double drawn = clock();
        if (i < 0) continue;
        if (first_try) {
            t->step_ms[i] = t->draw_list_ms[i] = INFINITY;
            t->result->allocations += allocations;
            count_frame(t, list);
        }
        t->step_ms[i] = fmin(t->step_ms[i], 1000 * (stepped - began));
        t->draw_list_ms[i] = fmin(t->draw_list_ms[i], 1000 * (drawn - stepped));
    }
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static frame_times times_of(double *ms, int count) {
    qsort(ms, (size_t)count, sizeof *ms, compare_times);
    return (frame_times){ms[count / 2], ms[count - 1]};
}

static void sum_up(trial *t) {
    double both_ms[MOST_FRAMES];
    int frames = t->def->frames;
    for (int i = 0; i < frames; i++) both_ms[i] = t->step_ms[i] + t->draw_list_ms[i];
    t->result->both = times_of(both_ms, frames);
    t->result->step = times_of(t->step_ms, frames);
    t->result->draw_list = times_of(t->draw_list_ms, frames);
}

static bool play(trial *t, ct_error *error) {
    ct_world *world = t->scene.world;
    while (t->scene.frame < t->def->kind->settling_frames) step(t);
    t->result->world_bytes = (double)t->meter.bytes;
    ct_world_draw_list(world);
    t->result->draw_list_bytes = (double)t->meter.bytes - t->result->world_bytes;

    ct_snapshot *start = ct_snapshot_create(world);
    bool played = start && ct_world_save(world, start, error) == CT_OK;
    for (int i = 0; played && i < t->def->tries; i++) {
        if (i > 0) played = ct_world_restore(world, start, error) == CT_OK;
        t->scene.frame = t->def->kind->settling_frames;
        play_frames(t, i == 0);
    }
    ct_snapshot_destroy(start);
    if (played) sum_up(t);
    return played;
}

bool time_frames(bench_run *run, const frames_def *def, frames_result *result) {
    *result = (frames_result){0};
    trial t = {def, {.assets = bench_assets(run), .load = def->load}, .result = result};
    ct_error error = {.cause = "out of memory"};
    /* Room for the heaviest load, so that nothing is shed. */
    const ct_world_def world = {.capacity = {.instances = 1 << 20, .particles = 1 << 30},
                                .allocator = metered_allocator(&t.meter),
                                .tasks = def->tasks,
                                .simd = def->simd};
    t.scene.world = ct_world_create(&world, &error);
    bool played = t.scene.world && load_scene(&t.scene, def->kind->needs, &error) &&
                  def->kind->open(&t.scene, &error) && play(&t, &error);
    ct_world_destroy(t.scene.world);
    ct_effect_release(t.scene.own_effect);
    if (!played) bench_fail(run, error.cause);
    return played;
}
