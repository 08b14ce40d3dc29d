/* Free shots among moving actors, against testing every pair. peers/bullet.cpp has the same scene.
 */
#include "bench/bench.h"
#include "bench/crossfire.h"

#include <stdlib.h>

static double ms_a_step(crossfire_cost cost) {
    return 1000 * cost.seconds / (CROSSFIRE_STEPS - 1);
}

static crossfire_cost best_play(crossfire scene, int tries, crossfire_hits *hits) {
    crossfire_cost best = {.seconds = INFINITY};
    for (int i = 0; i < tries; i++) {
        hits->count = 0;
        const crossfire_cost cost = crossfire_play(scene, CROSSFIRE_SHOT_RADIUS_M, hits);
        if (cost.seconds < best.seconds) best = cost;
    }
    return best;
}

void bench_collisions(bench_run *run) {
    const int tries = bench_is_quick(run) ? 1 : 3, actors = bench_is_quick(run) ? 20 : 1000;
    const crossfire scene = {10 * actors, actors}, larger = {100 * actors, 10 * actors};
    crossfire_hits ours = {0}, theirs = {0};
    const crossfire_cost cost = best_play(scene, tries, &ours);
    /* So slow that one step is enough: the first does not count. */
    const double every_pair = 1000 * crossfire_test_every_pair(scene, false, 2, &theirs).seconds;
    const double culled =
        ms_a_step(crossfire_test_every_pair(scene, true, CROSSFIRE_STEPS, &theirs));
    if (ours.count != theirs.count || crossfire_count_lacking(&ours, &theirs) > 0)
        bench_fail(run, "testing every pair gives other hits");
    bench_report(run, &(bench_row){"sweeping every pair", every_pair, "ms/step", "Cantrip",
                                   ms_a_step(cost), .at_least = 20});
    bench_report(run, &(bench_row){"every pair's distance, then the sweep", culled, "ms/step",
                                   "Cantrip", .baseline_value = ms_a_step(cost)});
    bench_report(run, &(bench_row){"hits, the same in both", (double)ours.count, .unit = "hits"});
    bench_report(run, &(bench_row){"ten times the shots and actors",
                                   ms_a_step(best_play(larger, tries, &ours)), "ms/step",
                                   "a tenth of them", ms_a_step(cost), .at_most = 15});
    bench_report(run, &(bench_row){"allocations in steady steps", (double)cost.allocations,
                                   .unit = "calls"});
    free(ours.items);
    free(theirs.items);
}
