/* Systems from stored bytes. Every index, count and flag is checked. What the kernels work on is
 * only numbers, and needs no audit. */
#include "base/audit.h"
#include "effect/modules/module.h"
#include "effect/renderers/renderer.h"

static bool is_index(double index, int count) {
    return ct_is_between(index, 0, count - 1);
}

static bool is_used(const ct_parent *parent) {
    return parent->life == CT_ALIVE || parent->life == CT_DEAD;
}

static bool audit_head(const ct_parent *head) {
    return head->life <= CT_UNBORN && ct_are_flags(&head->awake, &head->purged) &&
           ct_is_between(head->elapsed_ms, -1e18, 1e18) &&
           ct_is_between(head->step_ms, CT_HELD, CT_LONGEST_RUN_STEP_MS);
}

/* The list from `first` holds each unused one, once. */
static bool audit_unused(const ct_array *parents, int first, int used) {
    int left = parents->count - used;
    for (int at = first; at != CT_NO_INDEX; left--) {
        if (left <= 0 || !is_index(at, parents->count)) return false;
        const ct_parent *parent = ct_array_at(parents, at);
        if (parent->life != CT_UNUSED) return false;
        at = parent->run;
    }
    return left == 0;
}

/* Each parent's count of unfinished groups; and a run's of those that it waits for. */
static bool audit_family(ct_system *system, const ct_element *element, const ct_array *parents) {
    for (int i = 0; i < parents->count; i++) {
        const ct_parent *parent = ct_array_at(parents, i);
        int busy = 0, awaited = 0;
        CT_FOR_CHILD_POOLS(child, system, element) {
            if (i >= child->groups.count && is_used(parent)) return false;
            if (i >= child->groups.count || ct_group_at(child, i)->phase == CT_FINISHED) continue;
            busy++;
            awaited += child->element->is_awaited && ct_group_at(child, i)->phase != CT_RETIRED;
        }
        if (busy != parent->busy || (busy > 0 && !is_used(parent))) return false;
        if (element ? parent->life == CT_DEAD && busy == 0
                    : awaited != ((const ct_run *)parent)->awaited)
            return false;
    }
    return true;
}

static bool audit_host(const ct_system *system, const ct_run *run) {
    const ct_particles *host = system->host;
    if (!is_index(run->host, host->nodes.count)) return false;
    const ct_node *node = ct_node_at(host, run->host);
    if (node->head.life != CT_ALIVE ||
        ct_run_at(host->system, node->head.run)->instance != run->instance)
        return false;
    for (int i = 0; i < host->element->nested_count; i++) {
        if (host->nested[i] == system) return ct_node_nested(host, node)[i] == run->head.run;
    }
    return false;
}

static bool audit_run(const ct_system *system, int index) {
    const ct_run *run = ct_run_at(system, index);
    if (!audit_head(&run->head) || !ct_are_flags(&run->settings.begun, &run->settings.jumped) ||
        !ct_are_flags(&run->warming, &run->warms_itself) || run->head.life == CT_UNBORN ||
        !ct_is_between(run->share, 0, 1) || !(run->prewarm_ms <= 0) || !(run->due_ms < 0)) {
        return false;
    }
    for (int i = 0; i < system->effect->def.parameter_count; i++) {
        if (!isfinite(ct_run_parameters(system, index)[i])) return false;
    }
    if (system->motions.count > 0 &&
        !ct_is_between(ct_run_motion_at(system, index)->owed_ms, 0, CT_LONGEST_RUN_STEP_MS))
        return false;
    if (run->head.life != CT_ALIVE && !(run->settings.over && run->head.purged)) return false;
    if (run->head.life == CT_UNUSED) return true;
    return run->head.run == index &&
           (!system->host || run->head.life == CT_DEAD || audit_host(system, run));
}

static bool audit_runs(ct_system *system) {
    const ct_effect *effect = system->effect;
    const int count = system->runs.count;
    if (system->parameters.count != (effect->def.parameter_count > 0 ? count : 0) ||
        system->ground.count != (effect->reads_ground ? count : 0) ||
        system->motions.count != (ct_effect_has_motions(effect) ? count : 0)) {
        return false;
    }
    int used = 0, living = 0;
    for (int i = 0; i < count; i++) {
        if (!audit_run(system, i)) return false;
        used += ct_run_at(system, i)->head.life != CT_UNUSED;
        living += ct_run_at(system, i)->head.life == CT_ALIVE;
    }
    return used == system->counts.used && living == system->counts.living &&
           audit_unused(&system->runs, system->counts.first_unused, used) &&
           audit_family(system, NULL, &system->runs);
}

static bool audit_flipbook(const ct_particles *pool, const ct_flipbook *flipbook) {
    return is_index(flipbook->frame, ct_flipbook_frames(&pool->element->def->material));
}

static bool audit_state(ct_particles *pool, ct_node *node) {
    const ct_element *element = pool->element;
    for (int i = 0; i < element->node_operation_count; i++) {
        const ct_operation *op = element->node_operations[i];
        if (op->kind->audit && !op->kind->audit(op, node)) return false;
    }
    ct_particle particle;
    ct_particle_open(&particle, pool, node, ct_system_camera(pool->system));
    return !element->renderer->audit || element->renderer->audit(&particle);
}

static bool audit_nested_runs(const ct_particles *pool, const ct_node *node, int index) {
    for (int i = 0; i < pool->element->nested_count; i++) {
        int run = ct_node_nested(pool, node)[i];
        if (run == CT_NO_INDEX) continue;
        const ct_system *nested = pool->nested ? pool->nested[i] : NULL;
        if (!nested || !is_index(run, nested->runs.count) || node->head.life != CT_ALIVE ||
            ct_run_at(nested, run)->head.life != CT_ALIVE ||
            ct_run_at(nested, run)->host != index) {
            return false;
        }
    }
    return true;
}

/* Takes each dead one off its group's count of orphans. */
static bool audit_node(ct_particles *pool, int index) {
    ct_node *node = ct_node_at(pool, index);
    if (!audit_head(&node->head) || !ct_are_flags(&node->newborn, &node->shown) || node->newborn)
        return false;
    if (node->head.life == CT_UNUSED) return true;
    if (!is_index(node->group, pool->groups.count)) return false;
    const ct_parent *parent = ct_group_parent(pool, node->group);
    if (pool->element->is_one_per_run ? node->group != index : node->head.life == CT_UNBORN)
        return false;
    if (node->head.life == CT_UNBORN && ct_group_at(pool, index)->phase == CT_FINISHED)
        return node->head.run == index && audit_nested_runs(pool, node, index) &&
               audit_state(pool, node);
    if (!is_used(parent) || node->head.run != parent->run) return false;
    ct_group_at(pool, node->group)->orphans -= node->head.life == CT_DEAD;
    if (pool->element->handed_offset &&
        !ct_is_between(*ct_node_waits(pool->element, node), 0, CT_MOST_IN_TREE))
        return false;
    if (!ct_element_has_whole_nodes(pool->element)) return true;
    return audit_flipbook(pool, &node->flipbook) && ct_is_between(node->age_ms, 0, 1e18) &&
           audit_nested_runs(pool, node, index) &&
           (node->head.life == CT_DEAD || audit_state(pool, node));
}

/* Takes each particle off its group's count, and marks its node as newborn. */
static bool audit_place(ct_particles *pool, ct_slot slot) {
    if (!is_index(*ct_slot_floats(slot, CT_GROUP), pool->groups.count)) return false;
    if (!is_index(ct_slot_number(slot, CT_RUN, 0), pool->system->runs.count)) return false;
    if (!ct_slot_is_taken(slot)) return true;
    int group = ct_slot_index(slot, CT_GROUP);
    if (!is_index(ct_slot_number(slot, CT_SERIAL, 0), CT_MOST_IN_POOL) ||
        (ct_layout_has(slot.layout, CT_RUN) &&
         ct_slot_index(slot, CT_RUN) != ct_group_parent(pool, group)->run))
        return false;
    ct_group_at(pool, group)->count--;
    if (!ct_is_between(*ct_slot_floats(slot, CT_AGE), -1e9, 1e30)) return false;
    if (isnan(ct_slot_number(slot, CT_LIFE, 0))) return false; /* nothing could kill it */
    if (!pool->element->has_nodes) return true;
    if (!is_index(*ct_slot_floats(slot, CT_NODE), pool->nodes.count)) return false;
    ct_node *node = ct_slot_node(pool, slot);
    if (node->head.life != CT_ALIVE || node->group != group || node->newborn) return false;
    return node->newborn = true;
}

static bool audit_group(const ct_particles *pool, int index) {
    const ct_element *element = pool->element;
    const ct_group *group = ct_group_at(pool, index);
    if (group->phase > CT_RETIRED || !ct_are_flags(&group->placed, &group->ignores_fade) ||
        !ct_is_between(group->count, 0, element->is_single ? 1 : CT_MOST_IN_GROUP) ||
        !ct_is_between(group->orphans, 0, CT_MOST_IN_POOL) ||
        !ct_is_between(group->owed, 0, element->is_counted ? 1e18 : 1) ||
        !ct_is_between(group->kept, 0, 1e9) ||
        !ct_is_between(group->spent, 0,
                       element->is_counted ? 1 << 30 : fmax(element->def->spawn.total, 0)) ||
        (group->phase == CT_FINISHED && group->count + group->orphans > 0) ||
        (pool->flipbooks.item_size > 0 &&
         !audit_flipbook(pool, ct_array_at(&pool->flipbooks, index)))) {
        return false;
    }
    if (element->is_one_per_run && group->phase == CT_SPAWNING && group->count + group->orphans > 0)
        return false;
    if (element->is_counted && isnan(group->series.due + group->series.laps + group->series.total))
        return false;
    /* Vacant places still age by a finished group's pace, and followers look for its newest. */
    if (!element->goes_by_run &&
        !ct_is_between(group->pace.step_s, CT_HELD, CT_LONGEST_RUN_STEP_MS / 1000))
        return false;
    if (group->phase == CT_FINISHED)
        return group->newest == CT_NO_INDEX || !is_used(ct_group_parent(pool, index));
    if (group->newest == CT_NO_INDEX)
        return !(element->is_single && element->has_nodes && group->count > 0);
    return is_index(group->newest, pool->nodes.count) &&
           ct_node_at(pool, group->newest)->head.life == CT_ALIVE &&
           ct_node_at(pool, group->newest)->group == index;
}

/* Counts are checked by taking each member off them, and then put back. */
static bool recount(ct_particles *pool) {
    int alive = 0, used_nodes = 0;
    for (int i = 0; i < pool->groups.count; i++) {
        if (ct_group_at(pool, i)->count != 0 || ct_group_at(pool, i)->orphans != 0) return false;
    }
    for (int place = 0; place < ct_particles_block_count(pool) * CT_BLOCK; place++) {
        ct_slot slot = ct_particles_slot(pool, place);
        if (!ct_slot_is_taken(slot)) continue;
        if (place >= pool->counts.used) return false;
        ct_group_at(pool, ct_slot_index(slot, CT_GROUP))->count++;
        alive++;
    }
    for (int i = 0; i < pool->nodes.count; i++) {
        ct_node *node = ct_node_at(pool, i);
        if (node->newborn != (node->head.life == CT_ALIVE)) return false;
        node->newborn = false;
        used_nodes += is_used(&node->head);
        if (node->head.life == CT_DEAD) ct_group_at(pool, node->group)->orphans++;
    }
    return alive == pool->counts.alive && used_nodes == pool->counts.used_nodes &&
           (pool->element->is_one_per_run ||
            audit_unused(&pool->nodes, pool->counts.unused_node, used_nodes));
}

static bool audit_pool(ct_particles *pool) {
    const ct_element *element = pool->element;
    int groups = pool->groups.count, open = 0, spawning = 0;
    int nodes = !element->has_nodes ? 0 : element->is_one_per_run ? groups : pool->nodes.count;
    if (groups > ct_particles_parents(pool)->count || pool->nodes.count != nodes ||
        (pool->flipbooks.item_size > 0 && pool->flipbooks.count != groups)) {
        return false;
    }
    for (int i = 0; i < groups; i++) {
        if (!audit_group(pool, i)) return false;
        open += ct_group_at(pool, i)->phase != CT_FINISHED;
        spawning += ct_group_at(pool, i)->phase == CT_SPAWNING;
    }
    bool passed = open == pool->counts.open_groups && spawning == pool->counts.spawning_groups;
    for (int i = 0; passed && i < nodes; i++) passed = audit_node(pool, i);
    for (int i = 0; passed && i < ct_particles_block_count(pool) * CT_BLOCK; i++)
        passed = audit_place(pool, ct_particles_slot(pool, i));
    return passed && recount(pool) && audit_family(pool->system, element, &pool->nodes);
}

bool ct_system_audit(ct_system *system) {
    bool passed = audit_runs(system);
    for (int i = 0; passed && i < system->effect->element_count; i++) {
        ct_particles *pool = &system->pools[i];
        passed = audit_pool(pool);
        for (int j = 0; passed && pool->nested && j < pool->element->nested_count; j++)
            passed = !pool->nested[j] || ct_system_audit(pool->nested[j]);
    }
    return passed;
}
