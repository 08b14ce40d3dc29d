/* A game's own types of element.
 *
 * A renderer of type CT_RENDERER_CUSTOM names a class. Its element spawns and moves particles, and
 * has a material, like any other; the class gives each particle its state and its geometry.
 * Register the class with ct_assets so that files can name it, or set `custom.element_class` in C.
 */
#ifndef CANTRIP_ELEMENT_CLASS_H
#define CANTRIP_ELEMENT_CLASS_H

#include "cantrip/effect.h"

CT_BEGIN_DECLS

/* The draw list being built. */
typedef struct ct_canvas ct_canvas;

/* One particle. Positions are in the simulation's own left-handed space. */
typedef struct ct_element_context {
    const ct_element_def *def;
    void *user; /* the class's */
    /* `state_size` bytes, zero at the start. Snapshots copy them and hashes read them, so they must
     * hold no pointers. Do not change them while drawing. */
    void *state;
    ct_random *random;      /* the particle's own stream; NULL while drawing */
    ct_transform transform; /* particle to world, every scale included */
    ct_color color;         /* tinted and faded */
    double age_ms;
    ct_vec3 eye, camera_right, camera_up;
    /* What ct_world_shift_origin has added to every position since the particle's start. Take it
     * off a point that is kept in `state`, and add it when reading that. */
    ct_vec3 shifted;
} ct_element_context;

/* Must outlive the effects that use it. Any function may be NULL. All run on the world's tasks,
 * so they may touch nothing but the context; `draw` may be called twice for one draw list. */
typedef struct ct_element_class {
    const char *name;
    size_t state_size;
    void (*start)(const ct_element_context *element);
    void (*update)(const ct_element_context *element, float step_ms);
    void (*draw)(const ct_element_context *element, ct_canvas *canvas);
    void *user;
} ct_element_class;

/* The element's setting of that name, or `fallback`. */
CT_API float ct_element_setting(const ct_element_def *def, const char *name, float fallback);

/* Each adds geometry with the element's material and returns it for the caller to fill in at once.
 * NULL means that there is nothing to fill: too few were asked for, or memory ran out. */
CT_API ct_quad *ct_canvas_quads(ct_canvas *canvas, int count);
/* Vertices row by row, joined into cells. A strip is a grid of 2 columns. */
CT_API ct_vertex *ct_canvas_grid(ct_canvas *canvas, int columns, int rows);

CT_END_DECLS

#endif
