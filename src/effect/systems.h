/* The top-level systems of one world: which one a new run goes to, and those kept for reuse. */
#ifndef CT_EFFECT_SYSTEMS_H
#define CT_EFFECT_SYSTEMS_H

#include "effect/sim/system.h"

enum { CT_MOST_RUNS_IN_SYSTEM = 256 };

/* Start from ct_systems_of. */
typedef struct ct_systems {
    const ct_scope *scope;
    ct_array active;   /* of ct_system *, oldest first; NULL for one that has since emptied */
    ct_array restored; /* those that the check of a snapshot has filled, to take their place */
    ct_array shelves;  /* for each catalog number */
} ct_systems;

ct_systems ct_systems_of(const ct_scope *scope);
void ct_systems_free(ct_systems *systems);

static inline ct_system *ct_systems_at(const ct_systems *systems, int index) {
    return ((ct_system **)systems->active.items)[index];
}

/* A system of that catalog number with room for a run, which must then be started at once; NULL if
 * memory runs out. The choice depends only on what a snapshot holds. */
ct_system *ct_systems_with_room(ct_systems *systems, uint32_t effect);
void ct_systems_stop(ct_systems *systems, ct_system *system, int run);
/* After a step, which makes room in some. */
void ct_systems_settle(ct_systems *systems);
/* Frees those that are kept for reuse, so that their effects may go. */
void ct_systems_drop_idle(ct_systems *systems);

/* Saves them; reads them beside the present ones, in the check or from stored bytes; or lets those
 * take the present ones' place. */
void ct_systems_archive(ct_systems *systems, ct_archive *archive);
/* Empties them all. */
void ct_systems_clear(ct_systems *systems);

#endif
