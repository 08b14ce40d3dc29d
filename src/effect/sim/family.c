/* Births and deaths as they pass up and down the tree. A group finishes once it is spent and holds
 * nothing. A dead node goes once its groups have finished, and a run is over once its own have. */
#include "effect/sim/particles.h"

void ct_family_open(ct_system *system, const ct_element *element, ct_parent *parent, int index) {
    CT_FOR_CHILD_POOLS(child, system, element) {
        ct_group *group = ct_array_renew(&child->groups, index);
        group->newest = CT_NO_INDEX;
        group->phase = CT_SPAWNING;
        if (child->flipbooks.item_size > 0) ct_array_renew(&child->flipbooks, index);
        if (child->element->is_one_per_run && child->element->has_nodes)
            ct_array_renew(&child->nodes, index);
        child->counts.open_groups++;
        child->counts.spawning_groups++;
        parent->busy++;
        if (child->element->holds_parent) ++*ct_node_waits(element, (ct_node *)parent);
    }
}

static int take_node(ct_particles *pool) {
    int index = pool->counts.unused_node;
    if (index == CT_NO_INDEX) index = pool->nodes.count;
    if (index < pool->nodes.count) pool->counts.unused_node = ct_node_at(pool, index)->head.run;
    ct_array_renew(&pool->nodes, index);
    return index;
}

int ct_node_add(ct_particles *pool, int group, uint32_t seed) {
    const ct_element *element = pool->element;
    int index = element->is_one_per_run ? group : take_node(pool);
    ct_node *node = ct_node_at(pool, index);
    if (node->head.life == CT_UNBORN) return index;
    node->head.run = ct_group_parent(pool, group)->run;
    node->head.seed = seed;
    if (ct_element_has_whole_nodes(element)) node->random = ct_random_seed(seed, 0);
    if (element->handed_offset) {
        *ct_node_serial(element, node) = pool->counts.made_nodes++;
        ((ct_handed *)ct_node_part(node, element->handed_offset))->is_gone = -1;
    }
    node->group = group;
    for (int i = 0; i < element->nested_count; i++) ct_node_nested(pool, node)[i] = CT_NO_INDEX;
    return index;
}

static void finish_if_idle(ct_particles *pool, int index);

static void release_node(ct_particles *pool, int index) {
    ct_node *node = ct_node_at(pool, index);
    node->head.life = CT_UNUSED;
    pool->counts.used_nodes--;
    if (pool->element->is_one_per_run) return;
    node->head.run = pool->counts.unused_node;
    pool->counts.unused_node = index;
}

static void finish_if_idle(ct_particles *pool, int index) {
    ct_group *group = ct_group_at(pool, index);
    if (group->phase < CT_SPENT || group->count > 0) return;
    if (group->phase == CT_SPENT && pool->element->holds_parent) {
        group->phase = CT_RETIRED;
        --*ct_node_waits(pool->element->parent, (ct_node *)ct_group_parent(pool, index));
    }
    if (group->orphans > 0) return;
    bool was_awaited = pool->element->is_awaited && group->phase == CT_SPENT;
    group->phase = CT_FINISHED;
    pool->counts.open_groups--;
    ct_parent *parent = ct_group_parent(pool, index);
    parent->busy--;
    if (!pool->element->parent) {
        ((ct_run *)parent)->awaited -= was_awaited;
    } else if (parent->busy == 0 && parent->life == CT_DEAD) {
        ct_particles *above = ct_pool_of_element(pool->system, pool->element->parent);
        int its_group = ((const ct_node *)parent)->group;
        release_node(above, index);
        ct_group_at(above, its_group)->orphans--;
        finish_if_idle(above, its_group);
    }
}

void ct_group_spend(ct_particles *pool, int group) {
    ct_group_at(pool, group)->phase = CT_SPENT;
    pool->counts.spawning_groups--;
    finish_if_idle(pool, group);
}

void ct_group_retire(ct_particles *pool, int index) {
    ct_group *group = ct_group_at(pool, index);
    if (group->phase != CT_SPENT) return;
    group->phase = CT_RETIRED;
    ct_run_at(pool->system, index)->awaited -= pool->element->is_awaited;
}

static void kill_node(ct_particles *pool, int index, ct_group *group, bool purge) {
    ct_node *node = ct_node_at(pool, index);
    for (int i = 0; i < pool->element->nested_count; i++) {
        int32_t *run = ct_node_nested(pool, node) + i;
        if (*run != CT_NO_INDEX) ct_system_stop(pool->nested[i], *run);
        *run = CT_NO_INDEX;
    }
    if (group->newest == index) group->newest = CT_NO_INDEX;
    node->head.life = CT_DEAD;
    node->head.purged = purge;
    node->head.step_ms = CT_HELD;
    node->head.awake = true;
    node->head.restarted = false;
    if (node->head.busy > 0) {
        group->orphans++;
    } else {
        release_node(pool, index);
    }
}

void ct_particle_kill(ct_particles *pool, ct_slot slot, bool purge) {
    int index = ct_slot_index(slot, CT_GROUP);
    ct_group *group = ct_group_at(pool, index);
    ct_particle_vacate(pool, group, slot);
    if (pool->element->has_nodes) kill_node(pool, ct_slot_index(slot, CT_NODE), group, purge);
    if (group->count == 0) finish_if_idle(pool, index);
}
