/* What the audio engine has been told. It is no part of a snapshot: a step's commands are the
 * difference between the voices that the world wants and this, whatever was restored between. */
#ifndef CT_SOUND_LEDGER_H
#define CT_SOUND_LEDGER_H

#include "cantrip/sound.h"

#include "base/arena.h"
#include "base/pool.h"
#include "sound/voice.h"

typedef struct ct_ledger {
    const ct_stage *stage;
    ct_array entries;
    ct_array commands;
    ct_time latest; /* the furthest that the world has got */
    ct_arena text;
    ct_array names;
    ct_map name_indices;
} ct_ledger;

ct_ledger ct_ledger_of(const ct_stage *stage);
void ct_ledger_free(ct_ledger *ledger);

/* Keeps a stored path, as a game path, or an event's name, and returns the number that stands for
 * it in a voice. 0 if memory runs out. */
uint64_t ct_ledger_name(ct_ledger *ledger, const char *stored, bool is_event);

/* Saves the names of a pool of ct_voice_state, or learns those that another world saved. */
void ct_ledger_archive_names(ct_ledger *ledger, const ct_pool *voices, ct_archive *archive);

/* Replaces `commands` with those that bring the engine into line with a pool of ct_voice_state. */
void ct_ledger_settle(ct_ledger *ledger, ct_pool *voices);

#endif
