/* Particles with a transform, as the kernels hand them to a renderer. */
#ifndef CT_EFFECT_PLACED_H
#define CT_EFFECT_PLACED_H

#include "effect/sim/system.h"
#include "effect/transform/plan.h"
#include "render/canvas.h"

#include <string.h>

typedef union ct_wanted {
    float number;
    ct_color color;
} ct_wanted;

typedef struct ct_placed {
    ct_transform transform; /* to the world, after the element's `facing`; it is finite */
    ct_color color;         /* with its alpha, what it inherits, and its instance's tint */
    float age_s;
    float group; /* its index */
    float effect_scale;
    float u, v, width, height; /* its rectangle of the main texture */
    ct_wanted wanted[];
} ct_placed;

/* In the order of drawing. If the element `is_strip`, each group's are together, oldest first. */
typedef struct ct_placed_list {
    const ct_element *element;
    const ct_scope *scope;
    const ct_camera *camera;
    const unsigned char *items;
    size_t item_size;
    const int32_t *order;
    int count;
} ct_placed_list;

static inline size_t ct_placed_size(const ct_element *element) {
    return sizeof(ct_placed) + (size_t)element->transform->wanted_count * sizeof(ct_wanted);
}

static inline const ct_placed *ct_placed_at(const ct_placed_list *list, int index) {
    return (const ct_placed *)(list->items + (size_t)list->order[index] * list->item_size);
}

/* Only for a material that has features. */
static inline ct_shading ct_placed_shading(const ct_placed_list *list, const ct_placed *placed) {
    const int at = list->element->transform->shading;
    ct_shading shading = list->element->surface.full.features->shading;
    if (at != CT_ABSENT) memcpy(&shading, placed->wanted + at, sizeof shading);
    shading.rects[CT_MAP_MAIN] = (ct_uv_rect){placed->u, placed->v, placed->width, placed->height};
    return shading;
}

/* Gives its shading to the geometry that has just been filled in, if anything reads that. */
static inline void ct_placed_shade(const ct_placed_list *list, const ct_placed *placed,
                                   ct_canvas *canvas) {
    if (!ct_canvas_is_shaded(canvas)) return;
    const ct_shading shading = ct_placed_shading(list, placed);
    ct_canvas_shade(canvas, &shading);
}

/* For a renderer's `prepare`: each has a value worked out for every placed particle, and gives its
 * index in `wanted`. A colour takes the place of the element's `color`, and has all else applied.
 * They fail as a step of a compilation does. */
bool ct_element_want_number(ct_element *element, ct_compilation *compilation, const ct_value *value,
                            int *index);
bool ct_element_want_color(ct_element *element, ct_compilation *compilation,
                           const ct_color_value *value, int *index);

/* Adds a ct_placed for each of a run's particles that is not hidden, as of its last step or tick
 * and before any facing, tint or fade of its instance. The array's items have ct_placed_size. False
 * if memory runs out. */
bool ct_particles_list_placed(const ct_particles *pool, int run, ct_array *placed);

#endif
