/* Vertices that are worked out once, when a ring, a bowl or a grid is compiled, and that a kernel
 * puts in place for each particle. */
#ifndef CT_EFFECT_RENDERERS_LATTICE_H
#define CT_EFFECT_RENDERERS_LATTICE_H

#include "effect/sim/particle.h"
#include "render/canvas.h"

typedef struct ct_lattice_block {
    float x[CT_BLOCK], y[CT_BLOCK], z[CT_BLOCK];
    float s[CT_BLOCK], t[CT_BLOCK]; /* in the cell of the texture */
    ct_color color[CT_BLOCK];
} ct_lattice_block;

/* One or more shapes of the same vertices, row by row. */
typedef struct ct_lattice {
    int columns, rows;
    int blocks_in_shape;
    bool is_colored;
    ct_lattice_block blocks[];
} ct_lattice;

/* Between two of its shapes. */
typedef struct ct_lattice_blend {
    int from, to;
    float f;
} ct_lattice_blend;

typedef struct ct_lattice_job {
    const ct_lattice *lattice;
    ct_lattice_blend blend;
    const ct_transform *space;
    ct_cell cell;
    ct_color color;
} ct_lattice_job;

/* Makes it the element's plan, to be filled. NULL if memory runs out. */
ct_lattice *ct_lattice_plan(ct_element *element, ct_compilation *compilation, int columns, int rows,
                            int shapes);
/* The vertex has s and t for its u and v. */
void ct_lattice_set(ct_lattice *lattice, int shape, int index, ct_vertex vertex);
/* Returns the vertices that it added, or NULL. */
ct_vertex *ct_lattice_draw(const ct_particle *particle, ct_canvas *canvas, ct_lattice_blend blend,
                           const ct_transform *space, ct_color color);

#endif
