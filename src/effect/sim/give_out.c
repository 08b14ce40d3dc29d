/* The serial work of a system after a step: sounds and events. */
#include "effect/renderers/renderer.h"

/* A run that is over, or inside one that is, waits only to be cleared away. */
static bool is_playing(const ct_system *system, const ct_run *run) {
    while (!run->settings.over && system->host) {
        run = ct_run_at(system->host->system, ct_node_at(system->host, run->host)->head.run);
        system = system->host->system;
    }
    return !run->settings.over;
}

static void give_out_pool(ct_particles *pool, struct ct_voices *voices) {
    const ct_renderer_kind *renderer = pool->element->renderer;
    for (int place = 0; place < pool->counts.used; place++) {
        ct_slot slot = ct_particles_slot(pool, place);
        if (!ct_slot_is_taken(slot)) continue;
        ct_particle particle;
        ct_particle_open(&particle, pool, ct_slot_node(pool, slot), ct_system_camera(pool->system));
        if ((renderer->has_news && !renderer->has_news(particle.state)) ||
            !is_playing(pool->system, particle.run) ||
            ct_run_is_far(particle.run, pool->element, particle.camera)) {
            continue;
        }
        ct_particle_place(&particle, pool->element->ground_rule);
        renderer->give_out(&particle, voices);
    }
}

void ct_system_give_out(ct_system *system, struct ct_voices *voices) {
    for (int i = 0; system->has_news && i < system->effect->element_count; i++) {
        ct_particles *pool = &system->pools[i];
        if (pool->has_news) give_out_pool(pool, voices);
        for (int j = 0; pool->nested && j < pool->element->nested_count; j++) {
            if (pool->nested[j]) ct_system_give_out(pool->nested[j], voices);
        }
    }
}
