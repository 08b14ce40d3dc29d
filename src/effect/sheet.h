/* Which rectangle of its texture an element shows: sheets, tiling, scrolling and flips. */
#ifndef CT_EFFECT_SHEET_H
#define CT_EFFECT_SHEET_H

#include "effect/element.h"

/* (s, t) = (0, 0) lies at (u0, v0) and (1, 1) at (u1, v1), before any swap of u and v. */
typedef struct ct_cell {
    float u0, v0, u1, v1;
    bool swap;
} ct_cell;

static inline int ct_sheet_columns(const ct_element_def *def) {
    return def->sheet_columns > 1 ? def->sheet_columns : 1;
}

static inline int ct_sheet_rows(const ct_element_def *def) {
    return def->sheet_rows > 1 ? def->sheet_rows : 1;
}

int ct_sheet_cells(const ct_element_def *def);

/* How many cells a step may move on. Angelica's sheets fall behind rather than skip one. */
int ct_sheet_most_turns(const ct_live *live, float step_ms);
/* For an element that `has_sheet`, and whose age already includes this step. */
void ct_sheet_advance(const ct_live *live, float step_ms);

/* The element's present rectangle, with its flips and swap. */
ct_cell ct_cell_of(const ct_live *live);
/* The same without them, for the elements that ignore them. */
ct_cell ct_cell_unflipped(const ct_live *live);
/* The rectangle of one cell of the sheet, with the flips and swap. */
ct_cell ct_cell_at(const ct_element_def *def, int index);

static inline ct_vertex ct_cell_vertex(const ct_cell *cell, ct_vec3 position, float s, float t,
                                       ct_color color) {
    float u = ct_mix(cell->u0, cell->u1, s);
    float v = ct_mix(cell->v0, cell->v1, t);
    return (ct_vertex){position, cell->swap ? v : u, cell->swap ? u : v, color};
}

/* A quad on which s grows along `right` and t along `down`, both half sizes. */
static inline ct_quad ct_cell_quad(const ct_cell *cell, ct_vec3 center, ct_vec3 right, ct_vec3 down,
                                   ct_color color) {
    if (cell->swap)
        return (ct_quad){center, down, right, cell->v0, cell->u0, cell->v1, cell->u1, color};
    return (ct_quad){center, right, down, cell->u0, cell->v0, cell->u1, cell->v1, color};
}

#endif
