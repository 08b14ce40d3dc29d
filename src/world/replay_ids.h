/* Finding the instances that a recording of version 1 means.
 *
 * It names them by id, and does not hold the ids that its starts gave. An id depends on when every
 * earlier instance ended, so once a corrected shot or a changed effect ends on another step, ids
 * *drift*. From then on, each id that is new is matched with the likeliest of the game's effects.
 */
#ifndef CT_WORLD_REPLAY_IDS_H
#define CT_WORLD_REPLAY_IDS_H

#include "base/map.h"
#include "world/call.h"

typedef struct ct_replay_ids {
    ct_array at_snapshot; /* of uint64_t: each slot's id in the last snapshot */
    ct_array unnamed;     /* the game's living effects that no call has named, oldest first */
    ct_array instances;   /* of ct_instance: those that have been named, or have ended */
    ct_map known;         /* an index in those, by the recorded id */
    bool may_drift;
} ct_replay_ids;

ct_replay_ids ct_replay_ids_of(const ct_allocator *allocator);
void ct_replay_ids_free(ct_replay_ids *ids);

/* Tell it of each entry once, in order. Each returns false if memory runs out. */
bool ct_replay_ids_note_snapshot(ct_replay_ids *ids, const ct_world *world);
bool ct_replay_ids_note_start(ct_replay_ids *ids, const ct_instance_def *def, ct_instance started);
bool ct_replay_ids_note_step(ct_replay_ids *ids, const ct_world *world, bool as_recorded);
/* Replaces the instance of a call that has one. */
bool ct_replay_ids_translate(ct_replay_ids *ids, const ct_world *world, ct_call *call);

#endif
