/* A pool's storage, and the calls between the files that step it. */
#ifndef CT_EFFECT_SIM_PARTICLES_H
#define CT_EFFECT_SIM_PARTICLES_H

#include "base/hash.h"
#include "base/memory.h"
#include "effect/sim/system.h"

/* Indices are held in floats. */
enum { CT_MOST_IN_POOL = 1 << 24 };
/* Particles, for one pool to be stepped on several tasks. */
enum { CT_FEWEST_TO_SHARE = 1 << 15 };

static inline int ct_particles_block_count(const ct_particles *pool) {
    return (pool->counts.used + CT_BLOCK - 1) / CT_BLOCK;
}

/* Blocks and places count from the oldest. */
static inline unsigned char *ct_particles_block(const ct_particles *pool, int block) {
    int at = pool->first_block + block;
    if (at >= pool->capacity) at -= pool->capacity;
    return pool->blocks + (size_t)at * (size_t)pool->element->layout.block_size;
}

/* How many of the blocks from `block` to `end` - 1 lie side by side in memory. */
static inline int ct_particles_stretch(const ct_particles *pool, int block, int end) {
    int before_wrap = pool->capacity - pool->first_block - block;
    return before_wrap > 0 && before_wrap < end - block ? before_wrap : end - block;
}

static inline ct_slot ct_block_slot(const ct_particles *pool, unsigned char *block, int lane) {
    return (ct_slot){block + (size_t)lane * sizeof(float), &pool->element->layout};
}

static inline ct_slot ct_particles_slot(const ct_particles *pool, int place) {
    return ct_block_slot(pool, ct_particles_block(pool, place / CT_BLOCK), place % CT_BLOCK);
}

static inline ct_group *ct_group_at(const ct_particles *pool, int index) {
    return ct_array_at(&pool->groups, index);
}

static inline ct_node *ct_node_at(const ct_particles *pool, int index) {
    return ct_array_at(&pool->nodes, index);
}

/* Whether its modules and renderer hold a state: it is alive, or is being fed before its birth. */
static inline bool ct_node_is_started(const ct_node *node) {
    return node->head.life == CT_ALIVE || node->head.life == CT_UNBORN;
}

static inline ct_node *ct_slot_node(const ct_particles *pool, ct_slot slot) {
    return ct_node_at(pool, ct_slot_index(slot, CT_NODE));
}

static inline void *ct_node_part(const ct_node *node, size_t offset) {
    return (unsigned char *)node + offset;
}

/* Asks for a node, and the start of its renderer's state. */
static inline void ct_node_fetch(const ct_element *element, const ct_node *node) {
    enum { START_OF_STATE = 192 };
    const size_t most = element->state_offset + START_OF_STATE;
    ct_prefetch(node, element->node_size < most ? element->node_size : most);
}

static inline int ct_node_index(const ct_particles *pool, const ct_node *node) {
    return (int)((size_t)((const char *)node - (const char *)pool->nodes.items) /
                 pool->nodes.item_size);
}

/* Of a node that hands a matrix down: how many its pool made before it. */
static inline uint32_t *ct_node_serial(const ct_element *element, const ct_node *node) {
    return ct_node_part(node, element->handed_offset - sizeof(uint32_t));
}

/* And with `ends_with_children`: how many of its groups it still waits for. */
static inline int32_t *ct_node_waits(const ct_element *element, const ct_node *node) {
    return ct_node_part(node, element->handed_offset - CT_BEFORE_HANDED);
}

/* Whether its nodes have all the members of a ct_node. */
static inline bool ct_element_has_whole_nodes(const ct_element *element) {
    return !element->transform || element->keeps_pose;
}

/* The indices of its runs in the pool's nested systems. */
static inline int32_t *ct_node_nested(const ct_particles *pool, const ct_node *node) {
    return ct_node_part(node, pool->element->nested_offset);
}

static inline ct_particles *ct_pool_of_element(ct_system *system, const ct_element *element) {
    return &system->pools[element->index];
}

/* The runs or nodes whose indices its groups have. */
static inline const ct_array *ct_particles_parents(const ct_particles *pool) {
    const ct_element *parent = pool->element->parent;
    return parent ? &pool->system->pools[parent->index].nodes : &pool->system->runs;
}

static inline ct_parent *ct_group_parent(const ct_particles *pool, int group) {
    return ct_array_at(ct_particles_parents(pool), group);
}

/* Of its first particle; each later one's is a stride further on. */
static inline uint32_t ct_group_seed(const ct_particles *pool, int group) {
    const ct_element *element = pool->element;
    const ct_parent *parent = ct_group_parent(pool, group);
    if (element->parent && element->parent->is_carrier)
        parent = &ct_run_at(pool->system, parent->run)->head;
    return (uint32_t)ct_hash_number(parent->seed, element->stream);
}

/* All of ct_particle_kill, for one that has no node and is not its group's last. */
static inline void ct_particle_vacate(ct_particles *pool, ct_group *group, ct_slot slot) {
    *(float *)slot.at = CT_VACANT;
    pool->counts.alive--;
    group->count--;
}

/* Visits the pools of the children of an element, or with NULL those at the top. */
// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared
#define CT_FOR_CHILD_POOLS(child, of_system, parent)                                               \
    for (ct_particles *child = (of_system)->pools + ((parent) ? (parent)->index + 1 : 0),          \
                      *child##_end =                                                               \
                          (of_system)->pools +                                                     \
                          ((parent) ? (parent)->end : (of_system)->effect->element_count);         \
         child < child##_end; child = (of_system)->pools + child->element->end)
// NOLINTEND(bugprone-macro-parentheses)

/* particles.c */
void ct_particles_init(ct_particles *pool, ct_system *system, const ct_element *element);
void ct_particles_free(ct_particles *pool);
void ct_particles_clear(ct_particles *pool);
/* Whether `count` births need no memory; and making sure of that, false if memory runs out. */
bool ct_particles_have_room(const ct_particles *pool, int count);
bool ct_particles_reserve(ct_particles *pool, int count);
bool ct_particles_reserve_blocks(ct_particles *pool, int blocks);
/* For parents with indices below `count`. */
bool ct_particles_reserve_groups(ct_particles *pool, int count);
/* Adds vacant places, and returns the first. */
int ct_particles_add(ct_particles *pool, int count);
/* Drops vacant places from the front, and from between if there are many. */
void ct_particles_tidy(ct_particles *pool);

/* system.c: the system of one of its nested effects, made if need be; NULL if memory runs out. */
ct_system *ct_particles_nested(ct_particles *pool, int index);

/* family.c: who lives as long as whom. */
/* Opens the groups of a new run, or of a new node of `element`. */
void ct_family_open(ct_system *system, const ct_element *element, ct_parent *parent, int index);
/* The index of a node for a newborn of that group; room has been made. */
int ct_node_add(ct_particles *pool, int group, uint32_t seed);
/* With `purge`, its descendants go too. */
void ct_particle_kill(ct_particles *pool, ct_slot slot, bool purge);
/* It will spawn no more. */
void ct_group_spend(ct_particles *pool, int group);
/* For a spent group at the top. */
void ct_group_retire(ct_particles *pool, int index);

/* deaths.c: sets each group's pace, and removes those that do not live through the step. */
void ct_particles_begin_step(ct_particles *pool);

/* spawn.c. False if it needs memory on a task; the system's cursor then says where to go on. */
bool ct_particles_spawn(ct_particles *pool);
/* Notes where a newborn node is, for the children that it bears on its way. */
void ct_node_note_birthplace(ct_particles *pool, const ct_node *node);
/* What the budget leaves of its births, of a run's share. */
float ct_element_own_share(const ct_element *element, float share);
/* How many of `wanted` a pool may add to those it has and those that are `coming`. */
int ct_pool_admits(const ct_particles *pool, int coming, int wanted, float share);
/* What the budget leaves to the effects that an element's particles play. */
float ct_element_share_left(const ct_element *element, float share);

/* update.c */
void ct_particles_update(ct_particles *pool);
/* Kills one that has children, after taking it to the moment of its death for them. */
void ct_particle_live_out(ct_particles *pool, ct_slot slot);
void ct_particles_place_late(ct_particles *pool);
/* In its particles' space, whether it has a node or not. */
ct_particle_pose ct_slot_pose(const ct_particles *pool, ct_slot slot);
/* For a node with a transform, once it has its pose: takes its renderer through the step. */
void ct_node_follow(ct_particles *pool, ct_node *node);
/* Starts its modules and its renderer. */
void ct_node_start(ct_particles *pool, ct_node *node);

#endif
