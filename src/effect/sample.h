/* What each element of a run holds, as statistics. */
#ifndef CT_EFFECT_SAMPLE_H
#define CT_EFFECT_SAMPLE_H

#include "cantrip/profile.h"

#include "effect/sim/system.h"

/* As ct_instance_sample, in the simulation's space. */
int ct_system_sample(ct_system *system, int run, ct_element_sample *samples, int capacity);

#endif
