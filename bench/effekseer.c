/* Copies of each of Effekseer's effects, started together, against the times that Effekseer took
 * for the same frames. Those are stored beside the effects, with the bare loop's time on that
 * machine. */
#include "bench/bare_loop.h"
#include "bench/bench.h"
#include "bench/meter.h"
#include "cantrip/draw.h"
#include "cantrip/instance.h"

#include <json.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PATH_SIZE = 1024, ROW = 20, MOST_BYTES = 200, LEAST_RATIO = 5 };

typedef struct crowd {
    const ct_effect *effect;
    int copies, frames;
} crowd;

typedef struct totals {
    double log_ratio, least_ratio, log_bytes;
    int effects, slow, large;
} totals;

static double number_in(json_object *object, const char *key) {
    return json_object_get_double(json_object_object_get(object, key));
}

static ct_world *start(const crowd *c, ct_allocator allocator) {
    ct_world *world = ct_world_create(&(ct_world_def){.allocator = allocator}, NULL);
    if (!world) return NULL;
    ct_world_set_view(world, &(ct_view){.position = {35, 20, -40}, .far_plane = 1e5f});
    for (int i = 0; i < c->copies; i++) {
        const int row = i / ROW;
        const ct_vec3 place = {(float)(i % ROW) * 4, 0, (float)row * 4};
        ct_effect_start(world, &(ct_instance_def){c->effect, .position = place}, NULL);
    }
    return world;
}

/* 0 if it could not play all its particles. */
static double frame_ms(const crowd *c) {
    ct_world *world = start(c, (ct_allocator){0});
    if (!world) return 0;
    const double began = bench_seconds();
    for (int i = 0; i < c->frames; i++) {
        ct_world_step(world, 1000.0 / 60);
        ct_world_draw_list(world);
    }
    const double ms = 1000 * (bench_seconds() - began) / c->frames;
    const bool is_whole = ct_world_get_stats(world).shed_particles == 0;
    ct_world_destroy(world);
    return is_whole ? ms : 0;
}

static double bytes_a_particle(const crowd *c) {
    meter all = {0}, empty = {0};
    ct_world *world = start(c, metered_allocator(&all));
    ct_world *bare = start(&(crowd){0}, metered_allocator(&empty));
    double peak = 1;
    for (int i = 0; world && i < c->frames; i++) {
        ct_world_step(world, 1000.0 / 60);
        peak = fmax(peak, ct_world_get_stats(world).particles);
    }
    const double bytes = (double)all.bytes - (double)empty.bytes;
    ct_world_destroy(world);
    ct_world_destroy(bare);
    return bytes / peak;
}

static bool add_effect(bench_run *run, const char *path, json_object *theirs, double pace,
                       totals *sum) {
    ct_error error = {.cause = "particles were shed"};
    const crowd c = {ct_assets_effect(bench_assets(run), path, &error),
                     (int)number_in(theirs, "copies"), (int)number_in(theirs, "frames")};
    const double ms = c.effect ? frame_ms(&c) : 0;
    if (!(ms > 0)) {
        bench_fail(run, error.cause);
        return false;
    }
    const double ratio = number_in(theirs, "frame_ms") * pace / ms, bytes = bytes_a_particle(&c);
    sum->log_ratio += log(ratio), sum->log_bytes += log(bytes);
    sum->least_ratio = fmin(sum->least_ratio, ratio);
    sum->effects++, sum->slow += ratio<LEAST_RATIO, sum->large += bytes> MOST_BYTES;
    return true;
}

static void report(bench_run *run, const totals *sum) {
    const bench_row rows[] = {
        {"effects", sum->effects, .unit = "files"},
        {"geometric mean", exp(sum->log_ratio / sum->effects), "times Effekseer", .at_least = 30},
        {"the slowest", sum->least_ratio, "times Effekseer", .at_least = LEAST_RATIO},
        {"effects under 5 times", sum->slow, .unit = "files"},
        {"memory, geometric mean", exp(sum->log_bytes / sum->effects), "bytes/particle",
         .at_most = MOST_BYTES},
        {"effects over 200 bytes", sum->large, .unit = "files"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) bench_report(run, &rows[i]);
}

void bench_effekseer(bench_run *run) {
    const char *corpus = getenv("CANTRIP_CORPUS");
    const double bare_ns = corpus ? bare_loop_ns(100000, bench_is_quick(run) ? 1 : 500) : 0;
    if (bare_ns == 0) return;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/effekseer/timings.json", corpus);
    json_object *timings = json_object_from_file(path);
    json_object *effects = json_object_object_get(timings, "effects");
    totals sum = {.least_ratio = INFINITY};
    bool played = json_object_is_type(effects, json_type_object);
    if (played) {
        const double pace = bare_ns / number_in(timings, "bare_loop_ns");
        const struct json_object_iterator end = json_object_iter_end(effects);
        for (struct json_object_iterator it = json_object_iter_begin(effects);
             played && !json_object_iter_equal(&it, &end) && !(bench_is_quick(run) && sum.effects);
             json_object_iter_next(&it)) {
            snprintf(path, sizeof path, "%s/effekseer/effects/%s", corpus,
                     json_object_iter_peek_name(&it));
            played = add_effect(run, path, json_object_iter_peek_value(&it), pace, &sum);
        }
    }
    if (played && sum.effects > 0) report(run, &sum);
    json_object_put(timings);
}
