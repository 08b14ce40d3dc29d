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
    if (!parent || !ct_order_covers(pool->element->surface.order)) {
        for (int i = 0; i < pool->groups.count; i++)
            next += places[i], places[i] = next - places[i];
        return true;
    }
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

static bool by_group(const ct_arrangement *all, ct_draw_queue *queue, int32_t *order) {
    const ct_particles *pool = all->item.pool;
    queue->indices.count = 0;
    int32_t *places = ct_array_add(&queue->indices, (size_t)pool->groups.count);
    if (!places) return false;
    memset(places, 0, (size_t)pool->groups.count * sizeof *places);
    for (int i = 0; i < all->count; i++) places[(int)all->groups[i]]++;
    if (!open_groups(pool, queue, places)) return false;
    const bool is_reversed = pool->element->facing.order == CT_NEWEST_FIRST;
    for (int i = 0; i < all->count; i++) {
        const int taken = is_reversed ? all->count - 1 - i : i;
        order[places[(int)all->groups[taken]]++] = taken;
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
    for (int i = 0; i < all->count; i++) order[i] = i;
    return true;
}

void ct_queue_arranged(ct_draw_queue *queue, const ct_arrangement *all) {
    ct_particles *pool = all->item.pool;
    const int start = queue->order.count;
    int32_t *order = all->count > 0 ? ct_array_add(&queue->order, (size_t)all->count) : NULL;
    if (!order || !arrange(all, queue, order)) return;
    const bool is_sorted = ct_pool_is_sorted(pool);
    for (int first = 0, end; first < all->count; first = end) {
        int group = (int)all->groups[order[first]];
        const int run = is_sorted ? run_of(pool, group) : CT_NO_INDEX;
        for (end = is_sorted ? first + 1 : all->count; end < all->count; end++) {
            const int next = (int)all->groups[order[end]];
            if (next != group && run_of(pool, next) != run) break;
            group = next;
        }
        ct_draw_item *item = ct_draw_queue_item(queue, pool, run);
        if (!item) return;
        item->form = all->item.form, item->looks = all->item.looks;
        item->first = start + first, item->count = end - first;
        item->weight = item->count * all->weight;
    }
}
