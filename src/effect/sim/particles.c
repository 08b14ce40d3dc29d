#include "effect/sim/particles.h"

#include "base/memory.h"

#include <string.h>

enum { BLOCK_ALIGNMENT = 32 };
/* A ring this large grows in smaller strides, so that little of it lies spare. */
enum { LARGE_RING_BYTES = 64 << 10 };
/* Closing the gaps moves every particle, so it waits until one place in this many is vacant. */
enum { VACANT_SHARE = 4 };

static const ct_allocator *allocator_of(const ct_particles *pool) {
    return &pool->system->scope->stage->def.allocator;
}

static bool shares_flipbook(const ct_element *element) {
    const ct_material_def *material = &element->def->material;
    if (!element->has_frames || (element->has_nodes && element->is_single) || element->transform)
        return false;
    return material->flipbook.clock == CT_FLIPBOOK_SHARED ||
           (material->tiled &&
            (!element->has_nodes || element->def->renderer.type == CT_RENDERER_SPRITE));
}

void ct_particles_init(ct_particles *pool, ct_system *system, const ct_element *element) {
    *pool = (ct_particles){.element = element, .system = system};
    const ct_allocator *allocator = allocator_of(pool);
    pool->groups = CT_ARRAY_OF(ct_group, allocator);
    if (element->goes_by_run && !element->keeps_pose)
        pool->groups.item_size = offsetof(ct_group, anchor);
    pool->nodes = (ct_array){.item_size = element->node_size, .allocator = allocator};
    if (shares_flipbook(element)) pool->flipbooks = CT_ARRAY_OF(ct_flipbook, allocator);
    pool->counts.unused_node = CT_NO_INDEX;
}

void ct_particles_free(ct_particles *pool) {
    for (int i = 0; pool->nested && i < pool->element->nested_count; i++)
        ct_system_destroy(pool->nested[i]);
    ct_release(allocator_of(pool), (void *)pool->nested);
    ct_release(allocator_of(pool), pool->memory);
    ct_array_free(&pool->groups);
    ct_array_free(&pool->nodes);
    ct_array_free(&pool->flipbooks);
}

void ct_particles_clear(ct_particles *pool) {
    for (int i = 0; pool->nested && i < pool->element->nested_count; i++) {
        if (pool->nested[i]) ct_system_clear(pool->nested[i]);
    }
    memset(&pool->counts, 0, sizeof pool->counts);
    pool->counts.unused_node = CT_NO_INDEX;
    pool->first_block = pool->groups.count = pool->nodes.count = pool->flipbooks.count = 0;
    pool->has_news = false;
}

bool ct_particles_reserve_blocks(ct_particles *pool, int blocks) {
    if (blocks <= pool->capacity) return true;
    const size_t size = (size_t)pool->element->layout.block_size;
    if ((size_t)blocks > SIZE_MAX / 4 / size) return false;
    const int small_stride = pool->element->transform ? 4 : 2;
    const int capacity =
        blocks + blocks / ((size_t)blocks * size < LARGE_RING_BYTES ? small_stride : 8);
    unsigned char *memory =
        ct_enlarge(allocator_of(pool), NULL, 0, 1, (size_t)capacity * size + BLOCK_ALIGNMENT);
    if (!memory) return false;
    unsigned char *aligned = memory + (0 - (uintptr_t)memory) % BLOCK_ALIGNMENT;
    for (int block = 0, end = ct_particles_block_count(pool), count; block < end; block += count) {
        count = ct_particles_stretch(pool, block, end);
        memcpy(aligned + (size_t)block * size, ct_particles_block(pool, block),
               (size_t)count * size);
    }
    ct_release(allocator_of(pool), pool->memory);
    pool->memory = memory;
    pool->blocks = aligned;
    pool->capacity = capacity;
    pool->first_block = 0;
    return true;
}

/* An effect with transforms may have hundreds of pools, so theirs keep little spare room. */
static bool reserve(const ct_particles *pool, ct_array *array, int count) {
    if (count <= array->capacity) return true;
    if (!pool->element->transform) return ct_array_reserve_total(array, count);
    return ct_array_set_capacity(array, (size_t)count + (size_t)count / 6 + 1);
}

bool ct_particles_reserve_groups(ct_particles *pool, int count) {
    return reserve(pool, &pool->groups, count) &&
           (pool->flipbooks.item_size == 0 || ct_array_reserve_total(&pool->flipbooks, count)) &&
           (!pool->element->is_one_per_run || !pool->element->has_nodes ||
            (ct_array_reserve_total(&pool->nodes, count)));
}

/* One past the highest index that the nodes of `count` more births may take. */
static int nodes_wanted(const ct_particles *pool, int count) {
    if (!pool->element->has_nodes) return 0;
    int wanted = pool->element->is_one_per_run ? 0 : pool->counts.used_nodes + count;
    return wanted > pool->nodes.count ? wanted : pool->nodes.count;
}

bool ct_particles_have_room(const ct_particles *pool, int count) {
    if (pool->counts.used + count > pool->capacity * CT_BLOCK) return false;
    int nodes = nodes_wanted(pool, count);
    if (nodes == 0) return true;
    CT_FOR_CHILD_POOLS(child, pool->system, pool->element) {
        if (nodes > child->groups.capacity) return false;
        if (child->flipbooks.item_size > 0 && nodes > child->flipbooks.capacity) return false;
    }
    return nodes <= pool->nodes.capacity;
}

bool ct_particles_reserve(ct_particles *pool, int count) {
    int nodes = nodes_wanted(pool, count);
    if (pool->counts.used + count > CT_MOST_IN_POOL || nodes > CT_MOST_IN_POOL) return false;
    CT_FOR_CHILD_POOLS(child, pool->system, pool->element) {
        if (!ct_particles_reserve_groups(child, nodes)) return false;
    }
    return reserve(pool, &pool->nodes, nodes) &&
           ct_particles_reserve_blocks(pool, (pool->counts.used + count + CT_BLOCK - 1) / CT_BLOCK);
}

int ct_particles_add(ct_particles *pool, int count) {
    static const float VACANT[CT_BLOCK] = {CT_VACANT, CT_VACANT, CT_VACANT, CT_VACANT,
                                           CT_VACANT, CT_VACANT, CT_VACANT, CT_VACANT};
    int first = pool->counts.used, block = ct_particles_block_count(pool);
    pool->counts.used += count;
    for (; block < ct_particles_block_count(pool); block++) {
        unsigned char *added = ct_particles_block(pool, block);
        memset(added, 0, (size_t)pool->element->layout.block_size);
        memcpy(added, VACANT, sizeof VACANT);
    }
    return first;
}

static bool is_vacant(const unsigned char *block) {
    bool taken = false;
    for (int i = 0; i < CT_BLOCK; i++) taken |= ((const float *)block)[i] > CT_LEAST_AGE;
    return !taken;
}

static void close_gaps(ct_particles *pool) {
    const size_t size = (size_t)pool->element->layout.block_size;
    int kept = 0;
    for (int place = 0; place < pool->counts.used; place++) {
        ct_slot from = ct_particles_slot(pool, place);
        if (!ct_slot_is_taken(from) || kept++ == place) continue;
        unsigned char *to = ct_particles_slot(pool, kept - 1).at;
        for (size_t at = 0; at < size; at += CT_COMPONENT_STRIDE)
            memcpy(to + at, from.at + at, sizeof(float));
        *ct_slot_floats(from, CT_AGE) = CT_VACANT;
    }
    pool->counts.used = kept;
}

void ct_particles_tidy(ct_particles *pool) {
    if (pool->counts.alive == 0) pool->counts.used = pool->first_block = 0;
    while (pool->counts.used > CT_BLOCK && is_vacant(ct_particles_block(pool, 0))) {
        pool->first_block = pool->first_block + 1 < pool->capacity ? pool->first_block + 1 : 0;
        pool->counts.used -= CT_BLOCK;
    }
    int vacant = pool->counts.used - pool->counts.alive;
    if (vacant >= 2 * CT_BLOCK && vacant > pool->counts.used / VACANT_SHARE) close_gaps(pool);
}
