/* The log and the statistics. */
#ifndef CT_CLI_PLAY_REPORT_H
#define CT_CLI_PLAY_REPORT_H

#include "cli/play/costs.h"
#include "cli/play/plan.h"
#include "cli/play/run.h"
#include "cli/play/samples.h"

/* Writes the last step's events and sounds, one JSON object a line. */
void play_log_step(FILE *stream, const play_run *run);

/* Start from zero. */
typedef struct play_stats {
    int peak_particles, peak_shots;
    double draw_list_ms;
    uint64_t hash, gameplay_hash;
    play_costs costs;
    play_samples samples;
} play_stats;

void play_stats_add_step(play_stats *stats, const play_run *run);
void play_stats_print(const play_stats *stats, const play_run *run, const play_plan *plan);

#endif
