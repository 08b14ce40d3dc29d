/* The order in which a pool's placed particles are drawn: by instance, then by parent in the order
 * of their births, then by the renderer's own rule. Only as much of it is kept as can be seen. */
#include "effect/transform/picture.h"

#include "effect/transform/job.h"
#include "render/order.h"

#include <string.h>

static int run_of(const ct_particles *pool, int group) {
    return pool->element->parent ? ct_group_parent(pool, group)->run : group;
}

/* The first `count` are to be filled, and the rest are spare. */
static ct_draw_turn *take_keys(ct_draw_queue *queue, int count) {
    queue->keys.count = 0;
    return ct_array_add(&queue->keys, 2 * (size_t)count + 1);
}

/* Gives each group the place of its first particle, in place of their count. */
static bool open_groups(const ct_particles *pool, ct_draw_queue *queue, int32_t *places) {
    const ct_element *parent = pool->element->parent;
    int next = 0, count = 0;
    ct_draw_turn *keys = take_keys(queue, pool->groups.count);
    if (!keys) return false;
    const ct_particles *above = ct_pool_above(pool);
    for (int i = 0; i < pool->groups.count; i++) {
        if (places[i] == 0) continue;
        const ct_node *node = ct_node_at(above, i);
        const uint32_t younger = above->counts.made_nodes - *ct_node_serial(parent, node);
        keys[count++] = (ct_draw_turn){(uint64_t)node->head.run << 32 | ~younger, .item = i};
    }
    const ct_draw_turn *sorted = ct_order_sort(keys, keys + count, count);
    for (int i = 0; i < count; i++) {
        int32_t *place = &places[sorted[i].item];
        next += *place, *place = next - *place;
    }
    return true;
}

/* Where each parent has one particle and they are born in their parents' order, the order of births
 * is already theirs, and only the runs are to be told apart. */
static bool goes_by_births(const ct_element *element) {
    const ct_counted_plan *plan = element->counted;
    return element->parent && element->max_particles == 1 && plan &&
           ct_number_is_constant(&plan->wait) && plan->count.max == 1 &&
           ct_number_is_constant(&plan->count);
}

static bool by_group(const ct_arrangement *all, ct_draw_queue *queue, int32_t *order) {
    const ct_particles *pool = all->item.pool;
    const bool by_run = goes_by_births(pool->element);
    const int count = all->count, buckets = by_run ? pool->system->runs.count : pool->groups.count;
    queue->indices.count = 0;
    int32_t *places = ct_array_add(&queue->indices, (size_t)buckets + (size_t)count),
            *of = places + buckets;
    if (!places) return false;
    memset(places, 0, (size_t)buckets * sizeof *places);
    const float *groups = all->groups;
    for (int i = 0; i < count; i++)
        places[of[i] = by_run ? run_of(pool, (int)groups[i]) : (int)groups[i]]++;
    if (by_run || !pool->element->parent || !ct_order_covers(pool->element->surface.order)) {
        for (int i = 0, next = 0; i < buckets; i++) next += places[i], places[i] = next - places[i];
    } else if (!open_groups(pool, queue, places)) {
        return false;
    }
    if (pool->element->facing.order == CT_NEWEST_FIRST && !by_run) {
        for (int i = count - 1; i >= 0; i--) order[places[of[i]]++] = i;
    } else {
        for (int i = 0; i < count; i++) order[places[of[i]]++] = i;
    }
    return true;
}

static bool by_depth(const ct_arrangement *all, ct_draw_queue *queue, int32_t *order) {
    const ct_particles *pool = all->item.pool;
    const ct_camera *camera = &queue->cameras[pool->system->on_screen];
    const uint32_t flip = pool->element->facing.order == CT_FARTHEST_FIRST ? UINT32_MAX : 0;
    ct_draw_turn *keys = take_keys(queue, all->count);
    if (!keys) return false;
    for (int i = 0; i < all->count; i++) {
        const ct_vec3 *point = (const ct_vec3 *)(all->points + (size_t)i * all->size);
        const float depth =
            ct_max(ct_vec3_dot(ct_vec3_sub(*point, camera->eye), camera->forward), 0);
        uint32_t bits;
        memcpy(&bits, &depth, sizeof bits); /* positive floats sort as their bits do */
        keys[i] = (ct_draw_turn){(uint64_t)run_of(pool, (int)all->groups[i]) << 32 | (bits ^ flip),
                                 .item = i};
    }
    const ct_draw_turn *sorted = ct_order_sort(keys, keys + all->count, all->count);
    for (int i = 0; i < all->count; i++) order[i] = sorted[i].item;
    return true;
}

static bool arrange(const ct_arrangement *all, ct_draw_queue *queue, int32_t *order) {
    const ct_element *element = all->item.pool->element;
    const bool covers = ct_order_covers(element->surface.order);
    if (covers && element->facing.order >= CT_FARTHEST_FIRST) return by_depth(all, queue, order);
    if (covers || element->is_strip) return by_group(all, queue, order);
    for (int i = 0, count = all->count; i < count; i++) order[i] = i;
    return true;
}

/* Past the last of the run that starts at `first`. They are in the order of their runs. */
static int end_of_run(const ct_arrangement *all, const int32_t *order, int first, int run) {
    int last = first, stride = 1;
    for (bool grows = true; stride > 0; stride = grows ? 2 * stride : stride / 2) {
        const bool is_within =
            last + stride < all->count &&
            run_of(all->item.pool, (int)all->groups[order[last + stride]]) == run;
        if (is_within) last += stride;
        grows &= is_within;
    }
    return last + 1;
}

void ct_queue_arranged(ct_draw_queue *queue, const ct_arrangement *all) {
    ct_particles *pool = all->item.pool;
    const int start = queue->order.count;
    int32_t *order = all->count > 0 ? ct_array_add(&queue->order, (size_t)all->count) : NULL;
    if (!order || !arrange(all, queue, order)) return;
    const bool is_sorted = ct_pool_is_sorted(pool);
    for (int first = 0, end; first < all->count; first = end) {
        const int run = is_sorted ? run_of(pool, (int)all->groups[order[first]]) : CT_NO_INDEX;
        end = is_sorted ? end_of_run(all, order, first, run) : all->count;
        ct_draw_item *item = ct_draw_queue_item(queue, pool, run);
        if (!item) return;
        item->form = all->item.form, item->looks = all->item.looks;
        item->first = start + first, item->count = end - first;
        item->weight = item->count * all->weight;
    }
}
