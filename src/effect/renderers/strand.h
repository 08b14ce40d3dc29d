/* The jagged strips that lightning and bolts are made of. */
#ifndef CT_EFFECT_RENDERERS_STRAND_H
#define CT_EFFECT_RENDERERS_STRAND_H

#include "effect/noise.h"
#include "effect/renderers/renderer.h"

/* The noise is read from a whole number below this. */
enum { CT_NOISE_PHASES = 1023 };

enum { CT_TABLE_SEGMENTS = 8 };

/* How far each point is thrown off its line: along the line's perpendicular, and at right angles to
 * both. The ends, and the room after them, are 0. */
typedef struct ct_jag_table {
    float across[2 * CT_TABLE_SEGMENTS], over[2 * CT_TABLE_SEGMENTS];
} ct_jag_table;

/* The same, worked out from noise. A wave throws its points towards the strip's side. */
typedef struct ct_jagging {
    const ct_noise *noise;
    ct_envelope envelope;
    int segments;
    float amplitude;
    float phase, wavelengths; /* where the noise is read from, and how far in one strand */
    float half_waves;
    bool wave;
} ct_jagging;

/* Values at the start, the middle and the end. */
typedef struct ct_strand_look {
    float half_widths[3], alphas[3];
    ct_color color; /* tinted */
    float scale, alpha;
    ct_cell cell;
    ct_vec3 eye;
} ct_strand_look;

/* A strip that runs from one point to another and back again, once for each lap. */
typedef struct ct_strand {
    ct_vec3 from, to;
    int segments, laps;
    const ct_jag_table *table; /* for one lap of its segments; or NULL */
    const ct_jagging *jagging;
    float jag_scale;
} ct_strand;

/* All but the widths and alphas. */
ct_strand_look ct_strand_look_of(const ct_particle *particle);
void ct_strand_draw(const ct_particle *particle, ct_canvas *canvas, const ct_strand *strand,
                    const ct_strand_look *look);

#endif
