/* Hot points. Readers see either the newest table or an empty one, which sends them down the slow
 * path: to rebuild a stale table, or to check the handlers. */
#ifndef CT_HOOKS_HOT_H
#define CT_HOOKS_HOT_H

#include "hooks/point.h"

void ct_hot_init(ct_point_state *point);
void ct_hot_free(ct_point_state *point);

/* Under the lock: its subscribers have changed. */
void ct_hot_invalidate(ct_point_state *point);
/* Under the lock: it is no longer defined, so reads find nothing. */
void ct_hot_forget(ct_point_state *point);

/* Builds the table of one point now, as its moment does. */
ct_result ct_hot_build(ct_point *point, ct_error *error);

/* In checking mode, records what a handler left in the payload, or compares it with the record. */
void ct_hot_note_answer(const ct_handler *handler, const void *payload, bool replaced);

#endif
