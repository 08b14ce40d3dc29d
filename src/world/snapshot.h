/* What recordings need of snapshots. */
#ifndef CT_WORLD_SNAPSHOT_H
#define CT_WORLD_SNAPSHOT_H

#include "cantrip/snapshot.h"

#include "base/array.h"

/* A place in a recording; zero for none. */
typedef struct ct_tape_mark {
    uint64_t serial;
    int end;
} ct_tape_mark;

struct ct_snapshot {
    ct_tape_mark mark; /* where it was saved */
    const ct_world *world;
    ct_array bytes;
    ct_array used; /* of uint32_t: see ct_archive.numbers */
};

/* Adds the definitions, which may be NULL, and all that the catalog's refer to, to the catalog. */
ct_result ct_world_offer(ct_world *world, const ct_definitions *definitions, ct_error *error);
/* All that ct_world_restore_bytes does, short of changing the world. */
ct_result ct_world_check_bytes(ct_world *world, const void *bytes, size_t size, ct_error *error);

#endif
