/* The four scenes of scenes.h, timed as frames.h says. */
#include "bench/bare_loop.h"
#include "bench/frames.h"

#include "cantrip/threads.h"

#include <stdlib.h>

enum { BARE_PARTICLES = 100000, BARE_TRIES = 30 };
#define QUICK_LOAD 0.002
#define MIB (1024.0 * 1024)

static frames_def usual(const bench_run *run, const scene_kind *kind) {
    if (bench_is_quick(run)) return (frames_def){kind, QUICK_LOAD, .frames = 2, .tries = 1};
    return (frames_def){kind, 1, .frames = 40, .tries = 4};
}

static void report(bench_run *run, const char *name, double value, const char *unit) {
    bench_report(run, &(bench_row){name, value, .unit = unit});
}

static double ns_each(frame_times times, const frames_result *of) {
    return times.median_ms * 1e6 / of->particles;
}

static void report_frames(bench_run *run, const frames_result *r, double worst_at_most) {
    report(run, "particles", r->particles, "alive");
    report(run, "step, median", r->step.median_ms, "ms");
    report(run, "step, worst", r->step.worst_ms, "ms");
    report(run, "draw list, median", r->draw_list.median_ms, "ms");
    report(run, "draw list, worst", r->draw_list.worst_ms, "ms");
    report(run, "frame, median", r->both.median_ms, "ms");
    bench_report(run, &(bench_row){"frame, worst", r->both.worst_ms, "ms", "the median",
                                   r->both.median_ms, .at_most = worst_at_most});
    report(run, "memory, world", r->world_bytes / MIB, "MiB");
    report(run, "memory, draw list", r->draw_list_bytes / MIB, "MiB");
    report(run, "allocations while timed", r->allocations, "calls");
}

static void report_step_each(bench_run *run, const char *name, const frames_result *r,
                             double at_most) {
    double bare_ns = bare_loop_ns(BARE_PARTICLES, bench_is_quick(run) ? 1 : BARE_TRIES);
    bench_row row = {name, ns_each(r->step, r), .unit = "ns/particle"};
    if (bare_ns > 0) {
        row.baseline = "bare AVX2 loop", row.baseline_value = bare_ns, row.at_most = at_most;
    }
    bench_report(run, &row);
}

static void report_tenfold(bench_run *run, frames_def def, const frames_result *once) {
    frames_result r;
    def.load *= 10;
    if (!bench_is_quick(run)) def.frames = 7, def.tries = 2;
    if (!time_frames(run, &def, &r)) return;
    bench_report(run, &(bench_row){"ten times the load, frame", r.both.median_ms, "ms",
                                   "the usual load", once->both.median_ms, .at_most = 12});
    bench_report(run, &(bench_row){"ten times the load, memory", r.world_bytes / MIB, "MiB",
                                   "the usual load", once->world_bytes / MIB, .at_most = 10.5});
}

static bool report_spray(bench_run *run, frames_def def, double bare_at_most, frames_result *r) {
    if (!time_frames(run, &def, r)) return false;
    report(run, "life", SCENE_LIFE_FRAMES * SCENE_STEP_MS, "ms");
    report_frames(run, r, 0);
    report_step_each(run, "step", r, bare_at_most);
    report(run, "draw list", ns_each(r->draw_list, r), "ns/particle");
    bench_report(run, &(bench_row){"memory", r->world_bytes / r->particles, "bytes/particle",
                                   .at_most = 64});
    report_tenfold(run, def, r);
    return true;
}

void bench_fountain(bench_run *run) {
    frames_def def = usual(run, &FOUNTAIN_SCENE);
    frames_result fastest, scalar;
    if (!report_spray(run, def, 3, &fastest)) return;
    def.simd = CT_SIMD_SCALAR;
    if (!time_frames(run, &def, &scalar)) return;
    double at_least = ct_simd_available(CT_SIMD_AVX2) ? 3 : 0;
    bench_report(run, &(bench_row){"scalar step", scalar.step.median_ms, "ms", "the fastest path",
                                   fastest.step.median_ms, .at_least = at_least});
    bench_report(run, &(bench_row){"scalar frame", scalar.both.median_ms, "ms", "the fastest path",
                                   fastest.both.median_ms, .at_least = at_least});
}

void bench_swarm(bench_run *run) {
    frames_result r;
    report_spray(run, usual(run, &SWARM_SCENE), 10, &r);
}

static void report_two_threads(bench_run *run, frames_def def) {
    frames_result one, two;
    ct_error error;
    def.clock = bench_wall_seconds;
    if (!time_frames(run, &def, &one)) return;
    if (ct_thread_pool_start(2, &def.tasks, &error) != CT_OK) {
        bench_fail(run, error.cause);
    } else if (time_frames(run, &def, &two)) {
        bench_report(run, &(bench_row){"one thread, step", one.step.median_ms, "ms", "two threads",
                                       two.step.median_ms, .at_least = 1.7});
        bench_report(run, &(bench_row){"one thread, frame", one.both.median_ms, "ms", "two threads",
                                       two.both.median_ms, .at_least = 1.7});
    }
    ct_thread_pool_stop(&def.tasks);
}

void bench_battle(bench_run *run) {
    frames_def def = usual(run, &BATTLE_SCENE);
    frames_result r;
    if (!time_frames(run, &def, &r)) return;
    report(run, "shots", r.shots, "alive");
    report(run, "strip vertices", r.vertices, "drawn");
    report_frames(run, &r, 2);
    report_two_threads(run, def);
    report_tenfold(run, def, &r);
}

void bench_corpus(bench_run *run) {
    frames_def def = usual(run, &CORPUS_SCENE);
    frames_result r;
    if (!getenv("CANTRIP_CORPUS") || !time_frames(run, &def, &r)) return;
    report(run, "strip vertices", r.vertices, "drawn");
    report_frames(run, &r, 0);
    report_tenfold(run, def, &r);
    def.kind = &CORPUS_PARTICLES_SCENE;
    if (time_frames(run, &def, &r)) report_step_each(run, "step of the particle effects", &r, 25);
}
