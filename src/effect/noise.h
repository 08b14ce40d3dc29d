/* Smooth noise for modules, lightning and camera shake. */
#ifndef CT_EFFECT_NOISE_H
#define CT_EFFECT_NOISE_H

#include "cantrip/value.h"

#include "base/arena.h"

enum { CT_MOST_OCTAVES = 16 };

typedef struct ct_octave {
    double offset, per_wavelength;
    float weight;
} ct_octave;

typedef struct ct_noise {
    const float *tables; /* one after another */
    int table_size, octave_count;
    ct_octave octaves[CT_MOST_OCTAVES];
} ct_noise;

/* The tables are made once, and each user
 * reads them from a random phase, so that an instance carries no tables. NULL if memory runs out.
 */
const ct_noise *ct_noise_create(const ct_noise_def *def, uint32_t seed, ct_arena *arena);
/* The definition's seed that gives the same tables as `bits` does. */
int ct_noise_seed(uint32_t bits);

/* Between 0 and the amplitude. The channels, 0 and 1, are independent. */
float ct_noise_at(const ct_noise *noise, int channel, double x);

#endif
