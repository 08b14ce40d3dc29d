/* The serial work of a system: sounds and events after a step, and what a game feeds it. */
#include "effect/modules/module.h"
#include "effect/renderers/renderer.h"

#include <string.h>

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

/* The node of a run's single, started early if it is yet to be born; NULL once it is dead. */
static ct_node *node_to_feed(ct_particles *pool, int run) {
    const ct_element *element = pool->element;
    ct_node *node = ct_node_at(pool, run);
    if (node->head.life == CT_ALIVE || node->head.life == CT_UNBORN) return node;
    if (ct_group_at(pool, run)->phase != CT_SPAWNING) return NULL;
    ct_run_take_bearings(pool->system, ct_run_at(pool->system, run));
    ct_node_add(pool, run, ct_group_seed(pool, run));
    node->head.life = CT_UNBORN;
    node->pose = (ct_particle_pose){element->def->position, element->rotation, element->size.min,
                                    element->roll.min, element->color.min};
    ct_node_start(pool, node);
    return node;
}

static bool feed(ct_particles *pool, int run, bool named, ct_parameter parameter,
                 const ct_parameter_value *value) {
    const ct_element *element = pool->element;
    bool for_modules = named && parameter == CT_PARAMETER_FIRST_SPAN;
    if (!element->is_one_per_run || !element->has_nodes ||
        !(for_modules || element->renderer->feed))
        return false;
    ct_node *node = node_to_feed(pool, run);
    for (int i = 0; node && for_modules && i < element->node_operation_count; i++) {
        const ct_operation *op = element->node_operations[i];
        if (op->kind->feed && op->kind->feed(op, node, parameter, value)) return true;
    }
    if (!node || !element->renderer->feed) return false;
    ct_particle particle;
    ct_particle_view(&particle, pool, node, ct_system_camera(pool->system));
    return element->renderer->feed(&particle, parameter, value);
}

int ct_system_feed(ct_system *system, int run, const char *element, ct_parameter parameter,
                   const ct_parameter_value *value) {
    int taken = 0;
    CT_FOR_CHILD_POOLS(pool, system, (const ct_element *)NULL) {
        if (element && strcmp(element, pool->element->def->name) != 0) continue;
        taken += feed(pool, run, element != NULL, parameter, value);
        if (element) break;
    }
    return taken;
}
