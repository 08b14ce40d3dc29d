/* Seeded trees of elements, for property tests. */
#ifndef CT_TESTS_RANDOM_EFFECT_H
#define CT_TESTS_RANDOM_EFFECT_H

#include "cantrip/effect.h"

enum { RANDOM_ELEMENTS = 14, RANDOM_MODULES = 3, RANDOM_KEYFRAMES = 2, RANDOM_FORCES = 2 };

/* `def` points into the rest. */
typedef struct random_effect {
    ct_effect_def def;
    ct_element_def elements[RANDOM_ELEMENTS];
    ct_module_def modules[RANDOM_ELEMENTS][RANDOM_MODULES];
    ct_keyframe keyframes[RANDOM_ELEMENTS][RANDOM_KEYFRAMES];
    ct_transform_def transforms[RANDOM_ELEMENTS];
    ct_force_def forces[RANDOM_ELEMENTS][RANDOM_FORCES];
    int count;
} random_effect;

/* Up to three levels, with any shape, module and way of inheriting, and any renderer that draws.
 * Some seeds mix in elements with a transform, and ticks. It comes to an end, and no life is under
 * 100 ms. */
void random_effect_fill(random_effect *effect, uint64_t seed);

/* One with its type's defaults, and whatever it cannot do without. */
ct_module_def usable_module(ct_module_type type);
ct_shape_def usable_shape(ct_shape_type type);

#endif
