/* What a track hands to its kernel. */
#ifndef CT_EFFECT_RENDERERS_TRACK_H
#define CT_EFFECT_RENDERERS_TRACK_H

#include "effect/renderers/strip.h"

/* Where its colours are in a ct_placed, in bytes, for each vertex of a row. */
typedef struct ct_track_plan {
    size_t middle[CT_ROW_VERTICES], end[CT_ROW_VERTICES];
} ct_track_plan;

#endif
