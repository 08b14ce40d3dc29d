/* --sample: what each element holds in chosen frames. */
#ifndef CT_CLI_PLAY_SAMPLES_H
#define CT_CLI_PLAY_SAMPLES_H

#include "cantrip/profile.h"
#include "cli/json.h"
#include "cli/play/run.h"

/* Start from zero. Each row is for one of the options' frames. */
typedef struct play_samples {
    ct_element_sample *rows[PLAY_MOST_SAMPLES];
    int counts[PLAY_MOST_SAMPLES];
} play_samples;

/* After each step. False, with a message, if memory runs out. */
bool play_samples_add_step(play_samples *samples, const play_run *run);
void play_samples_print(const play_samples *samples, const play_options *options, cli_json *json);
void play_samples_free(play_samples *samples);

#endif
