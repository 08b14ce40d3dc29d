/* Letting go of the definitions that nothing in a world uses any longer. */
#include "effect/drawing.h"
#include "model/performer.h"
#include "skill/records.h"
#include "world/call.h"
#include "world/world.h"

#include <stddef.h>

int ct_do_world_release_unused(ct_world *world) {
    ct_catalog *catalog = &world->stage.catalog;
    const ct_casts *casts = world->casts;
    ct_instances_mark(world->instances);
    ct_catalog_mark_pool(catalog, &casts->attacks, offsetof(ct_attack_record, skill));
    ct_catalog_mark_pool(catalog, &casts->shots, offsetof(ct_shot_record, skill));
    ct_free_mark(casts->free);
    for (int i = 0; i < CT_MODIFIER_BITS; i++) ct_catalog_mark(catalog, casts->modifier_effects[i]);
    ct_catalog_mark_pool(catalog, &world->models->cues, offsetof(ct_running_cue, rig));
    ct_sequences_mark(world->models);
    ct_actors_mark(world->actors);
    ct_instances_drop_unmarked(world->instances);
    int released = ct_catalog_sweep(catalog);
    if (released > 0) ct_drawing_forget_swept(world->drawing);
    return released;
}
