/* The inside of snapshots.
 *
 * One is the envelope, the contents, then four parts: gameplay, presentation (perhaps empty),
 * addons' state and the table of definitions. Changing what an archive function writes, or how
 * definitions are hashed, needs a new version and a way to read the old one. Only elements' states
 * and timelines may change freely; see effect/instance_audit.c. */
#ifndef CT_WORLD_SNAPSHOT_H
#define CT_WORLD_SNAPSHOT_H

#include "cantrip/snapshot.h"

#include "base/catalog.h"
#include "effect/instances.h"
#include "world/envelope.h"

/* Where the parts after gameplay begin. */
typedef struct ct_snapshot_contents {
    uint64_t presentation, addons, table;
} ct_snapshot_contents;

typedef struct ct_snapshot_row {
    ct_content_name name;
    uint64_t needs; /* a set of ct_need */
} ct_snapshot_row;

enum { CT_GAMEPLAY_START = sizeof(ct_envelope_head) + sizeof(ct_snapshot_contents) };

struct ct_snapshot {
    const ct_world *world;
    ct_array bytes;
    ct_array used;                /* of uint32_t: see ct_archive.numbers */
    ct_saved_instances instances; /* with gameplay alone */
};

ct_snapshot_contents ct_snapshot_contents_of(const void *bytes);
/* False for gameplay alone. */
bool ct_snapshot_is_whole(const void *bytes);
/* How many instances had been started. */
uint64_t ct_snapshot_started(const void *bytes);
/* Does to effects what restoring the present gameplay from bytes would. */
void ct_world_restart_effects(ct_world *world, uint64_t started);
/* With `alone`, no presentation follows. */
void ct_world_archive_gameplay(ct_world *world, ct_archive *archive, bool alone);
void ct_world_archive_presentation(ct_world *world, ct_archive *archive);
/* Checks or restores a snapshot, with the addons' state from the bytes of perhaps another. */
ct_result ct_world_run_pass(ct_world *world, const ct_snapshot *snapshot, const void *addons_from,
                            ct_archive_pass pass, ct_error *error);

/* Adds the definitions, which may be NULL, and all that the catalog's refer to, to the catalog. */
ct_result ct_world_offer(ct_world *world, const ct_definitions *definitions, ct_error *error);
/* All that ct_world_restore_bytes does, short of changing the world. */
ct_result ct_world_check_bytes(ct_world *world, const void *bytes, size_t size, ct_error *error);

#endif
