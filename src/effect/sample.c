#include "effect/sample.h"

#include "effect/placed.h"
#include "effect/renderers/renderer.h"

/* Positions count from the first, so that squares stay exact far from the origin. */
typedef struct sums {
    int count;
    ct_vec3 first;
    double place[3], square[3], size[3], color[4];
} sums;

static void add(sums *all, ct_vec3 position, ct_vec3 size, const float color[4]) {
    if (all->count++ == 0) all->first = position;
    const ct_vec3 from = ct_vec3_sub(position, all->first);
    const float place[] = {from.x, from.y, from.z}, lengths[] = {size.x, size.y, size.z};
    for (int i = 0; i < 3; i++) {
        all->place[i] += place[i];
        all->square[i] += (double)place[i] * place[i];
        all->size[i] += lengths[i];
    }
    for (int i = 0; i < 4; i++) all->color[i] += color[i];
}

static void add_color(float levels[4], ct_color color, float weight) {
    levels[0] += weight * (float)color.r, levels[1] += weight * (float)color.g;
    levels[2] += weight * (float)color.b, levels[3] += weight * (float)color.a;
}

static void mean_color(const ct_element *element, const ct_placed *placed, float levels[4]) {
    const ct_renderer_kind *kind = element->renderer;
    ct_color colors[CT_MOST_SHAPE_COLORS] = {placed->color};
    const int count = kind->list_colors ? kind->list_colors(element, placed, colors) : 1;
    for (int i = 0; i < count; i++) add_color(levels, colors[i], 1 / (float)count);
}

static bool add_transformed(sums *all, const ct_particles *pool, int run) {
    ct_array list = {.item_size = ct_placed_size(pool->element),
                     .allocator = pool->groups.allocator};
    const bool is_listed = ct_particles_list_placed(pool, run, &list);
    for (int i = 0; is_listed && i < list.count; i++) {
        const ct_placed *placed = ct_array_at(&list, i);
        const ct_transform *matrix = &placed->transform;
        float color[4] = {0};
        mean_color(pool->element, placed, color);
        add(all, matrix->origin,
            ct_vec3_of(ct_vec3_length(matrix->x), ct_vec3_length(matrix->y),
                       ct_vec3_length(matrix->z)),
            color);
    }
    ct_array_free(&list);
    return is_listed;
}

static void add_plain(sums *all, const ct_particles *pool, int run) {
    const ct_element *element = pool->element;
    const float scale = element->inherit.absolute_size
                            ? 1
                            : ct_run_scale(pool->system, ct_run_at(pool->system, run));
    for (int place = 0; place < pool->counts.used; place++) {
        const ct_slot slot = ct_particles_slot(pool, place);
        const int group = ct_slot_index(slot, CT_GROUP);
        if (!ct_slot_is_taken(slot) || ct_group_parent(pool, group)->run != run ||
            (element->has_nodes && !ct_slot_node(pool, slot)->shown))
            continue;
        const ct_particle_pose pose = ct_slot_pose(pool, slot);
        const ct_space space = ct_group_space(pool, group, element->ground_rule);
        const ct_inherited taken = ct_group_inherited(pool, group);
        const float size = fabsf(pose.size * taken.size * scale);
        float color[4] = {0};
        add_color(color, pose.color, 1);
        for (int i = 0; i < 4; i++) color[i] *= taken.color[i];
        add(all, ct_space_point(element, &space, pose.position), ct_vec3_of(size, size, size),
            color);
    }
}

static void summarize(const sums *all, ct_element_sample *sample) {
    float mean[3], extent[3], size[3];
    const double share = all->count > 0 ? 1.0 / all->count : 0;
    for (int i = 0; i < 3; i++) {
        const double middle = all->place[i] * share;
        mean[i] = (float)middle, size[i] = (float)(all->size[i] * share);
        extent[i] = (float)sqrt(fmax(all->square[i] * share - middle * middle, 0));
    }
    sample->count = all->count;
    sample->centroid = ct_vec3_add(all->first, ct_vec3_of(mean[0], mean[1], mean[2]));
    sample->extent = ct_vec3_of(extent[0], extent[1], extent[2]);
    sample->size = ct_vec3_of(size[0], size[1], size[2]);
    for (int i = 0; i < 4; i++) sample->color[i] = (float)(all->color[i] * share);
}

static bool is_drawn(const ct_renderer_kind *kind) {
    return kind->draw || kind->draw_pool || kind->draw_placed || kind->gather;
}

int ct_system_sample(ct_system *system, int run, ct_element_sample *samples, int capacity) {
    int count = 0;
    for (int i = 0; i < system->effect->element_count; i++) {
        const ct_particles *pool = &system->pools[i];
        const ct_element *element = pool->element;
        if (element->parent && element->def->background && !is_drawn(element->renderer) &&
            element->def->child_count == 0)
            continue;
        if (count++ >= capacity) continue;
        sums all = {0};
        if (element->renderer->draw_placed && pool->counts.alive > 0) {
            if (!add_transformed(&all, pool, run)) return 0;
        } else if (is_drawn(element->renderer)) {
            add_plain(&all, pool, run);
        }
        samples[count - 1].element = element->def;
        summarize(&all, &samples[count - 1]);
    }
    return count;
}
