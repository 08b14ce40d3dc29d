/* Sound files to samples. */
#ifndef CT_OPENAL_DECODE_H
#define CT_OPENAL_DECODE_H

#include "base/array.h"

typedef struct ct_decoded {
    ct_array samples; /* of int16_t, interleaved */
    int channels;     /* 1 or 2: any more are mixed to mono */
    int stored_channels, sample_rate;
    bool cut_short; /* the file ends before its header says; the samples are those that it has */
} ct_decoded;

/* On success the caller frees `decoded->samples`. */
ct_result ct_sound_decode(const char *path, const void *bytes, size_t size,
                          const ct_allocator *allocator, ct_decoded *decoded, ct_error *error);
/* Says that a file is cut short. */
ct_result ct_sound_fail_cut_short(const char *path, ct_error *error);

/* From the range -1 to 1. NaN is silence. */
int16_t ct_sample_of(float level);

#endif
