/* The sounds that have been read, as OpenAL buffers. The player's context must be current. */
#ifndef CT_OPENAL_SAMPLES_H
#define CT_OPENAL_SAMPLES_H

#include "cantrip/openal.h"

#include "base/array.h"
#include "base/map.h"

#include <AL/al.h>

typedef struct ct_sample {
    ALuint mono;   /* 0 if the file cannot be played */
    ALuint stereo; /* 0 for a mono file */
    int frames, sample_rate;
} ct_sample;

typedef struct ct_samples {
    const ct_openal_def *def;
    ct_array items;
    ct_map indices;    /* by path */
    ct_array replaced; /* buffers that a source may still be playing */
} ct_samples;

ct_samples ct_samples_of(const ct_openal_def *def);
/* After every source has gone. */
void ct_samples_free(ct_samples *samples);

/* Reads the file on first use, and warns then if something is wrong with it. */
ct_sample ct_samples_get(ct_samples *samples, const char *path);
ct_result ct_samples_load(ct_samples *samples, const char *path, ct_error *error);

#endif
