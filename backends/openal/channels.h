/* The sounds that are playing, each on an OpenAL source. The player's context must be current. */
#ifndef CT_OPENAL_CHANNELS_H
#define CT_OPENAL_CHANNELS_H

#include "samples.h"

enum { CT_MOST_CHANNELS = 1024 };

typedef struct ct_channels {
    ct_array items; /* those in use come first, oldest first */
    int used;
} ct_channels;

ct_channels ct_channels_of(const ct_allocator *allocator);
void ct_channels_free(ct_channels *channels);

/* Readies a sound for the next ct_channels_place. Its volume, now and in updates, is multiplied by
 * `level`. False if there is no source for it. */
bool ct_channels_start(ct_channels *channels, const ct_sound_command *start, float level,
                       ct_sample sample);
/* Takes an update, a stop or a release. A stopped sound fades, and has gone by `faded_ms`. */
void ct_channels_change(ct_channels *channels, const ct_sound_command *command, double faded_ms);
/* Sets every sound's loudness and direction for the listener, and plays those that are new. */
void ct_channels_place(ct_channels *channels, const ct_listener *listener);
/* Frees the channels of sounds that have ended or faded. */
void ct_channels_sweep(ct_channels *channels, double now_ms);

#endif
