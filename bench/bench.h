/* What a benchmark needs: a clock, and a way to report a figure beside its baseline. */
#ifndef CT_BENCH_BENCH_H
#define CT_BENCH_BENCH_H

#include "cantrip/assets.h"

typedef struct bench_run bench_run;

typedef struct bench_row {
    const char *name;
    double value;
    const char *unit;     /* of the value and the baseline, such as "ns/shot" or "MB/s" */
    const char *baseline; /* what it is compared with, measured in the same run; may be NULL */
    double baseline_value;
    /* Bounds on value / baseline_value, or on the value where there is no baseline; 0 for none. */
    double at_least, at_most;
} bench_row;

/* Prints the row at once. A missed target is shown, and is no failure. */
void bench_report(bench_run *run, const bench_row *row);
/* Says why the benchmark could not run, and makes the exit status 1. */
void bench_fail(bench_run *run, const char *cause);
/* The starter library, and whatever --assets mounted. */
ct_assets *bench_assets(const bench_run *run);
/* With --quick, a benchmark does a token amount of work: enough to show that it runs. */
bool bench_is_quick(const bench_run *run);
/* Whether it was asked for by name, and so may take much time or disk. */
bool bench_is_named(const bench_run *run);

/* The processor time that this thread has used, in seconds. */
double bench_seconds(void);
/* A steady clock, for work on several threads. */
double bench_wall_seconds(void);
/* The shortest of `tries` calls to `work`, in seconds. */
double bench_best_of(int tries, void (*work)(void *data), void *data);

/* The benchmarks; command.c holds their table. */
void bench_fountain(bench_run *run);
void bench_swarm(bench_run *run);
void bench_battle(bench_run *run);
void bench_corpus(bench_run *run);
void bench_effekseer(bench_run *run);
void bench_mixins(bench_run *run);
void bench_particles(bench_run *run);
void bench_hooks(bench_run *run);
void bench_game(bench_run *run);
void bench_load(bench_run *run);
void bench_rigs(bench_run *run);
void bench_shots(bench_run *run);
void bench_collisions(bench_run *run);
void bench_snapshots(bench_run *run);

#endif
