/* What a game feeds to the singles at the top of a run. */
#include "effect/modules/keyframes_state.h"
#include "effect/modules/module.h"
#include "effect/renderers/renderer.h"

#include <string.h>

/* The node of a run's single, started early if it is yet to be born; NULL once it is dead. */
static ct_node *node_to_feed(ct_particles *pool, int run) {
    const ct_element *element = pool->element;
    ct_node *node = ct_node_at(pool, run);
    if (ct_node_is_started(node)) return node;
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

/* All of a run's elements share one. */
static int feed_target(ct_system *system, int run, const char *name, ct_vec3 point) {
    int taken = 0;
    for (int i = 0; i < system->effect->element_count; i++) {
        const ct_element *element = &system->effect->elements[i];
        taken += element->reads_target && (!name || strcmp(name, element->def->name) == 0);
    }
    if (taken == 0 || !ct_vec3_is_finite(point)) return 0;
    ct_run_view *view = &ct_run_motion_at(system, run)->view;
    view->target = point, view->has_target = 1;
    return taken;
}

int ct_system_feed(ct_system *system, int run, const char *element, ct_parameter parameter,
                   const ct_parameter_value *value) {
    if (parameter == CT_PARAMETER_TARGET) return feed_target(system, run, element, value->point);
    int taken = 0;
    CT_FOR_CHILD_POOLS(pool, system, (const ct_element *)NULL) {
        if (element && strcmp(element, pool->element->def->name) != 0) continue;
        taken += feed(pool, run, element != NULL, parameter, value);
        if (element) break;
    }
    return taken;
}

static bool keeps_feeds(const ct_element *element) {
    return element->is_one_per_run && (element->keyframes || element->renderer->tell_fed);
}

static float *first_duration_of(const ct_element *element, const ct_node *node) {
    return &((ct_keyframes_state *)ct_node_part(node, element->keyframes->state_offset))
                ->first_duration_ms;
}

bool ct_system_save_feeds(ct_system *system, int run, ct_array *saved) {
    if (system->effect->reads_target) {
        const ct_run_view *view = &ct_run_motion_at(system, run)->view;
        if (!ct_array_append(saved, &(ct_fed){view->has_target != 0, .end = view->target}, 1))
            return false;
    }
    CT_FOR_CHILD_POOLS(pool, system, (const ct_element *)NULL) {
        const ct_element *element = pool->element;
        if (!keeps_feeds(element)) continue;
        ct_fed *fed = ct_array_add(saved, 1);
        if (!fed) return false;
        const ct_node *node = ct_node_at(pool, run);
        *fed = (ct_fed){.is_started = ct_node_is_started(node)};
        if (!fed->is_started) continue;
        if (element->keyframes) fed->first_duration_ms = *first_duration_of(element, node);
        if (element->renderer->tell_fed)
            element->renderer->tell_fed(ct_node_part(node, element->state_offset), fed);
    }
    return true;
}

void ct_system_restore_feeds(ct_system *system, int run, const ct_fed *saved) {
    if (system->effect->reads_target) {
        ct_run_view *view = &ct_run_motion_at(system, run)->view;
        view->has_target = saved && saved->is_started ? 1.0f : 0.0f;
        view->target = saved ? saved++->end : ct_vec3_of(0, 0, 0);
    }
    CT_FOR_CHILD_POOLS(pool, system, (const ct_element *)NULL) {
        const ct_element *element = pool->element;
        if (!keeps_feeds(element)) continue;
        const ct_fed *fed = saved && saved->is_started ? saved : NULL;
        if (saved) saved++;
        ct_node *node =
            fed || ct_node_at(pool, run)->head.life != CT_UNUSED ? node_to_feed(pool, run) : NULL;
        if (!node) continue;
        if (element->keyframes)
            *first_duration_of(element, node) = fed ? fed->first_duration_ms : 0;
        if (element->renderer->take_fed)
            element->renderer->take_fed(&element->def->renderer,
                                        ct_node_part(node, element->state_offset), fed);
    }
}
