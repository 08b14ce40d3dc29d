/* Effects that step at a rate of their own. Each tick is one round of a system's step. */
#ifndef CT_EFFECT_SIM_TICKS_H
#define CT_EFFECT_SIM_TICKS_H

#include "effect/sim/system.h"

/* Adds each run's step to what it owes. False if none has a tick to play. */
bool ct_system_owe_ticks(ct_system *system);
/* Gives each run its next tick, and puts it where it was then. True if none has another. */
bool ct_system_begin_tick(ct_system *system);
/* Puts them back where the game has them. */
void ct_system_end_ticks(ct_system *system);

/* How far it is from its last tick to its next, from 0 to 1. */
float ct_run_lead_ticks(const ct_system *system, int run);

#endif
