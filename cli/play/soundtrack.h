/* A run's sound, mixed into memory. */
#ifndef CT_CLI_PLAY_SOUNDTRACK_H
#define CT_CLI_PLAY_SOUNDTRACK_H

#include "cantrip/openal.h"
#include "cli/play/run.h"

/* It must not be moved. */
typedef struct play_soundtrack {
    ct_openal *audio;
    int16_t *samples; /* left and right */
    int length, capacity;
} play_soundtrack;

/* With `offline` false it plays on the sound device, and keeps nothing. Close it either way. */
bool play_soundtrack_open(play_soundtrack *track, const play_subject *subject, bool offline,
                          ct_error *error);
void play_soundtrack_close(play_soundtrack *track);

/* Each of these prints its own message when it fails. */
bool play_soundtrack_add_step(play_soundtrack *track, const play_run *run);
/* Mixes on until the last sound has died away, or the track is `longest_ms` long. */
bool play_soundtrack_ring_out(play_soundtrack *track, double longest_ms);

/* A failed write shows as the stream's error. */
void play_soundtrack_write_wav(const play_soundtrack *track, FILE *stream);

#endif
