#include "cantrip/profile.h"

#include "base/mirror.h"
#include "effect/drawing.h"
#include "effect/instances.h"
#include "world/call.h"
#include "world/world.h"

#include <stdlib.h>

void ct_do_world_set_profiler(ct_world *world, const ct_profiler *profiler) {
    world->stage.profiler = profiler ? *profiler : (ct_profiler){0};
}

static int compare_costs(const void *first, const void *second) {
    const ct_effect_cost *a = first, *b = second;
    double more = (b->step_ms + b->draw_ms) - (a->step_ms + a->draw_ms);
    if (more == 0) {
        more = ((double)b->instances + b->particles + b->quads + b->vertices) -
               ((double)a->instances + a->particles + a->quads + a->vertices);
    }
    return (more > 0) - (more < 0);
}

ct_effect_costs ct_world_effect_costs(ct_world *world) {
    const ct_catalog *catalog = &world->stage.catalog;
    world->costs.count = 0;
    if (!ct_array_extend(&world->costs, (size_t)catalog->definitions.count + 1))
        return (ct_effect_costs){0};
    ct_effect_cost *costs = world->costs.items; /* by catalog number, until they are packed */
    ct_instances_add_costs(world->instances, costs);
    ct_drawing_add_costs(world->drawing, costs);

    int count = 0;
    for (int number = 1; number < world->costs.count; number++) {
        ct_effect_cost cost = costs[number];
        cost.effect = ct_catalog_get(catalog, (uint32_t)number);
        if (cost.effect && (cost.instances || cost.quads || cost.vertices)) costs[count++] = cost;
    }
    qsort(costs, (size_t)count, sizeof *costs, compare_costs);
    return (ct_effect_costs){costs, count};
}

int ct_instance_sample(const ct_world *world, ct_instance instance, ct_element_sample *samples,
                       int capacity) {
    const int count =
        ct_instances_sample(world->instances, instance, samples, samples ? capacity : 0);
    for (int i = 0; samples && i < count && i < capacity; i++)
        samples[i].centroid = ct_mirror(&world->stage, samples[i].centroid);
    return count;
}
