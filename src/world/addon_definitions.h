/* The skills and effects that addons make or load, in recordings. A replay's addons make them again
 * as it goes, but a snapshot in the recording may need one before then. So a recording holds each
 * such skill whole, and of each effect what gameplay reads. */
#ifndef CT_WORLD_ADDON_DEFINITIONS_H
#define CT_WORLD_ADDON_DEFINITIONS_H

#include "world/recorder.h"

/* Writes it down, unless it is not an addon's or the recording has it. NULL is allowed. */
void ct_recorder_describe(ct_recorder *recorder, const void *definition);
/* Adds what such an entry describes to the world's catalog, unless that has it. A skill whose
 * motion or effects are not to be had is passed over, as are other entries. */
void ct_world_supply_described(ct_world *world, const ct_call *entry, ct_archive *archive);

#endif
