/* Plays Effekseer's files frame by frame, and reads particles back in its right-handed space. */
#ifndef CT_TESTS_IMPORT_EFFEKSEER_PLAYING_H
#define CT_TESTS_IMPORT_EFFEKSEER_PLAYING_H

#include "effect/instance_pool.h"
#include "effect/placed.h"
#include "support/effect_stage.h"
#include "world/world.h"

static inline void step_frames(effect_stage *stage, int frames) {
    for (int i = 0; i < frames; i++) ct_world_step(stage->world, 1000.0 / 60);
}

/* The caller frees the array, which is empty once the effect has ended. */
static inline ct_array list_placed(const effect_stage *stage, int element) {
    const ct_instance_slot *slot = ct_pool_find(&stage->world->instances->pool, stage->instance.id);
    ct_array placed = {.item_size = ct_placed_size(&stage->effect->elements[element])};
    if (slot && slot->system->pools[element].counts.alive > 0)
        assert_true(ct_particles_list_placed(&slot->system->pools[element], slot->run, &placed));
    return placed;
}

static inline ct_vec3 mirrored(ct_vec3 v) {
    return ct_vec3_of(-v.x, v.y, v.z);
}

#endif
