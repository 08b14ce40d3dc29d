/* The calls between the files that compile an effect. */
#ifndef CT_EFFECT_COMPILE_COMPILE_H
#define CT_EFFECT_COMPILE_COMPILE_H

#include "effect/effect.h"
#include "effect/formula/graph.h"

/* All that a particle without a transform can tell an expression. */
#define CT_PLAIN_INPUTS                                                                            \
    (CT_INPUT(AGE) | CT_INPUT(TICK) | CT_INPUT(LIFETIME) | CT_INPUT(SEED) | CT_INPUT(PARAMETER))

/* element.c. The first sets what follows from its definition and its ancestors alone. */
void ct_element_settle(ct_element *element);
bool ct_element_compile(ct_element *element, ct_compilation *compilation);

/* values.c: those of its spawn, and those that particles start with. */
bool ct_element_compile_values(ct_element *element, ct_compilation *compilation);

/* operations.c: false if a keyframe holds keyframes. Any definition may be given. */
bool ct_modules_are_shallow(const ct_element_def *def);

/* bounds.c: sets the duration and the room for particles, and each element's part in those. */
void ct_effect_find_bounds(ct_effect *effect);

/* messages.c: a culprit in the effect's own definition, as it lies in a copy. */
ct_culprit ct_culprit_in(const ct_effect *effect, ct_culprit culprit, const ct_effect_def *copy);

/* effect.c. A few bytes of a file can ask for a table of noise or the plan of a whole model. */
bool ct_compilation_is_too_large(ct_compilation *compilation);

#endif
