/* Snapshots: saved moments of a world, for rollback, saved games and joining late.
 *
 *     ct_world_save(world, snapshot, NULL);
 *     ...
 *     ct_world_restore(world, snapshot, NULL);    and step again, with the corrected inputs
 *
 * Save and restore between steps: not from a callback, and a handler is refused.
 * See docs/rollback.md.
 */
#ifndef CANTRIP_SNAPSHOT_H
#define CANTRIP_SNAPSHOT_H

#include "cantrip/base.h"

CT_BEGIN_DECLS

typedef struct ct_snapshot ct_snapshot;

/* Makes an empty snapshot for this world; destroy it before the world. NULL if memory runs out. */
CT_API ct_snapshot *ct_snapshot_create(ct_world *world);
CT_API void ct_snapshot_destroy(ct_snapshot *snapshot);

/* Saves the present moment over whatever the snapshot held, reusing its memory; at most 2 GiB. */
CT_API ct_result ct_world_save(const ct_world *world, ct_snapshot *snapshot, ct_error *error);
/* Saves actors, attacks, shots, addons' state and the settings of instances, but not their
 * particles. Restoring that ends the effects started since, and brings back those ended since;
 * they all wait while the lost time is stepped again, and then go on. */
CT_API ct_result ct_world_save_gameplay(const ct_world *world, ct_snapshot *snapshot,
                                        ct_error *error);

/* Goes back, or forward, to the saved moment; ids that were valid then are valid again. An empty
 * snapshot or another world's is refused, and the world stays as it was. */
CT_API ct_result ct_world_restore(ct_world *world, const ct_snapshot *snapshot, ct_error *error);

/* The snapshot as versioned bytes with a checksum, for any world on any machine. They belong to
 * the snapshot and last until it is next saved into. NULL if it is empty. */
CT_API const void *ct_snapshot_bytes(ct_snapshot *snapshot, size_t *size);

/* Saved bytes name definitions by a hash of their content. These are the ones to look among,
 * along with all that they refer to. The order does not matter, and NULL entries are skipped. */
typedef struct ct_definitions {
    const ct_skill *const *skills;
    int skill_count;
    const ct_effect *const *effects;
    int effect_count;
    const ct_rig *const *rigs;
    int rig_count;
    const struct ct_scene *const *scenes;
    int scene_count;
} ct_definitions;

/* Restores the bytes of any world's snapshot, seed included. The world retains `definitions`,
 * which may be NULL, and also looks among those that it has used or been given before. On failure
 * the world stays as it was:
 *   CT_ERROR_INVALID      not a snapshot, or a damaged one
 *   CT_ERROR_UNSUPPORTED  a later version, or addons' state that this world cannot hold
 *   CT_ERROR_NOT_FOUND    made with other assets
 *   CT_ERROR_FULL         more than the world's capacity
 * The bytes may come from anyone; all is checked but the state of a game's own motions, elements
 * and addons. */
CT_API ct_result ct_world_restore_bytes(ct_world *world, const void *bytes, size_t size,
                                        const ct_definitions *definitions, ct_error *error);

CT_END_DECLS

#endif
