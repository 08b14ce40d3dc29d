/* Turns audio events into sound files. */
#ifndef CT_OPENAL_BANK_H
#define CT_OPENAL_BANK_H

#include "cantrip/openal.h"

#include "base/map.h"

typedef struct ct_bank {
    const ct_openal_def *def;
    ct_map indices; /* by name; the event count stands for one that is known to be missing */
    char path[512];
} ct_bank;

/* False if memory runs out; free the bank either way. */
bool ct_bank_init(ct_bank *bank, const ct_openal_def *def);
void ct_bank_free(ct_bank *bank);

/* Rewrites the start of an event as the start of a file, whose path lasts until the next call.
 * False if there is nothing to play; an unknown event warns once. */
bool ct_bank_resolve(ct_bank *bank, ct_sound_command *start);

#endif
