/* What each effect has cost over a whole play, for the statistics. */
#ifndef CT_CLI_PLAY_COSTS_H
#define CT_CLI_PLAY_COSTS_H

#include "cantrip/profile.h"
#include "cli/json.h"
#include "cli/play/run.h"

enum { PLAY_MOST_COSTS = 256 };

/* Counts are peaks and times are sums. Start from zero. */
typedef struct play_costs {
    ct_effect_cost of[PLAY_MOST_COSTS];
    int count;
} play_costs;

/* Has the world time its effects. */
void play_costs_begin(const play_run *run);
/* After each step and its draw list. */
void play_costs_add(play_costs *costs, const play_run *run);
/* The field "effects", the costliest first. */
void play_costs_print(const play_costs *costs, const play_run *run, cli_json *json);

#endif
