/* Where a world's time goes: zones for a profiler, counters for each effect, and samples of
 * each element.
 *
 *     ct_world_set_profiler(world, &(ct_profiler){.clock_ms = game_clock_ms});
 *     ...
 *     ct_effect_costs costs = ct_world_effect_costs(world);   // items[0] is the costliest
 *
 * None of this changes state or hashes.
 */
#ifndef CANTRIP_PROFILE_H
#define CANTRIP_PROFILE_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

/* Any function may be NULL. All are also called from the world's tasks, and none may use the world.
 *
 * Zones nest, and end on the thread that began them. Their names are constants:
 *
 *     step        actions, actors, shots, cues, effects, give out
 *     draw list   gather, sort, geometry
 *
 * With `tasks`, a zone named "task" also surrounds each task. */
typedef struct ct_profiler {
    void (*begin)(void *user, const char *zone);
    void (*end)(void *user, const char *zone);
    /* Any steady clock. It is read around the step of each effect, and around each element drawn.
     */
    double (*clock_ms)(void *user);
    void *user;
} ct_profiler;

/* All the instances of one effect together, with the effects nested in them. */
typedef struct ct_effect_cost {
    const ct_effect *effect;  /* ct_assets_name_of gives its file */
    int instances, particles; /* alive after the last step */
    int quads, vertices;      /* in the last draw list */
    double step_ms, draw_ms;  /* of the same two, summed over threads; 0 without a `clock_ms` */
} ct_effect_cost;

typedef struct ct_effect_costs {
    const ct_effect_cost *items;
    int count;
} ct_effect_costs;

/* The particles that one element of an instance draws, before the instance's tint and alpha. */
typedef struct ct_element_sample {
    const struct ct_element_def *element;
    int count;
    ct_vec3 centroid;
    ct_vec3 extent; /* the standard deviation of their positions */
    ct_vec3 size;   /* their mean scale along each of their own axes */
    float color[4]; /* their mean red, green, blue and alpha, from 0 to 255 */
} ct_element_sample;

/* The profiler is copied. NULL switches it off. */
CT_API void ct_world_set_profiler(ct_world *world, const ct_profiler *profiler);

/* From the most time to the least, and then by how much they hold and draw. Valid until the next
 * call or step. It may allocate, and is empty if memory runs out. */
CT_API ct_effect_costs ct_world_effect_costs(ct_world *world);

/* Fills in up to `capacity`, as of its last step, and returns how many elements it has; 0 if it is
 * gone or memory runs out. They come parents first, without `background` children that draw
 * nothing, such as a particle's sound. It may allocate. */
CT_API int ct_instance_sample(const ct_world *world, ct_instance instance,
                              ct_element_sample *samples, int capacity);

CT_END_DECLS

#endif
