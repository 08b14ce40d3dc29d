/* Directions that may be zero. */
#ifndef CT_BASE_DIRECTION_H
#define CT_BASE_DIRECTION_H

#include "cantrip/math.h"

/* `v` at length 1, or `fallback` if it has no direction. */
ct_vec3 ct_direction_or(ct_vec3 v, ct_vec3 fallback);

#endif
