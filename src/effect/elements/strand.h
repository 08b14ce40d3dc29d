/* The jagged strips that lightning and bolts are made of. */
#ifndef CT_EFFECT_ELEMENTS_STRAND_H
#define CT_EFFECT_ELEMENTS_STRAND_H

#include "effect/noise.h"
#include "effect/sheet.h"

/* Angelica reads its noise from a whole number below this. */
enum { CT_NOISE_PHASES = 1023 };

/* How far a point is thrown off its line, along the line's perpendicular and at right angles to
 * both; or, for a wave, `across` towards the strip's side. */
typedef struct ct_jag {
    float across, over;
} ct_jag;

/* Values at the start, the middle and the end. */
typedef struct ct_strand_look {
    float half_widths[3], alphas[3];
    ct_color color; /* tinted */
    float scale, alpha;
    ct_cell cell;
} ct_strand_look;

/* A strip that runs from one point to another and back again, once for each lap. */
typedef struct ct_strand {
    ct_vec3 from, to;
    int segments, laps;
    bool wave;
    ct_jag (*jag)(const void *shape, int index); /* for each point between the ends, in order */
    const void *shape;
} ct_strand;

/* All but the widths and alphas. */
ct_strand_look ct_strand_look_of(const ct_live *live);
/* The half width at a fraction of the way along. */
float ct_strand_half_width(const ct_strand_look *look, float fraction);
/* Fills the pair that reaches `half` to either side of `center`. */
void ct_strand_put(ct_vertex *pair, const ct_strand_look *look, ct_vec3 center, ct_vec3 half,
                   float fraction, float s, float opacity);
void ct_strand_draw(const ct_live *live, ct_canvas *canvas, const ct_strand *strand,
                    const ct_strand_look *look);

/* A strip's next side: it never twists over, and keeps its last where it has no direction. */
static inline ct_vec3 ct_untwisted(ct_vec3 last, ct_vec3 next) {
    if (!(ct_vec3_dot(next, next) > 0)) return last;
    return ct_vec3_dot(next, last) < 0 ? ct_vec3_scale(next, -1) : next;
}

/* A jag of this length, turned as far as the noise's first channel says. */
ct_jag ct_jag_of(const ct_noise *noise, double at, float length);

#endif
