/* Which rectangle of its texture a particle shows: flipbooks, tiling, scrolling and flips. */
#ifndef CT_EFFECT_SIM_FLIPBOOK_H
#define CT_EFFECT_SIM_FLIPBOOK_H

#include "cantrip/element.h"

typedef struct ct_flipbook {
    int32_t frame;
    float frame_clock_ms;
    float u, v; /* the corner of the rectangle */
    float age_ms;
    float unused;
} ct_flipbook;

/* (s, t) = (0, 0) lies at (u0, v0) and (1, 1) at (u1, v1), before any swap of u and v. */
typedef struct ct_cell {
    float u0, v0, u1, v1;
    bool swap;
} ct_cell;

int ct_flipbook_frames(const ct_material_def *def);
/* Whether the rectangle ever changes, by frames or by scrolling. */
bool ct_flipbook_moves(const ct_material_def *def);

/* Frames passed in one step. */
enum { CT_MOST_TURNS = 1 << 22 };
/* A frame that would begin just as the flipbook stops is not shown. */
#define CT_STOP_EARLY_MS 0.01f

static inline bool ct_flipbook_skips(const ct_flipbook_def *def) {
    return !def->never_skips && def->frame_ms > 0;
}

void ct_flipbook_show(ct_flipbook *flipbook, const ct_material_def *def, int frame);
void ct_flipbook_advance(ct_flipbook *flipbook, const ct_material_def *def, float step_ms);
/* At the end of a loop of the keyframes. */
void ct_flipbook_loop(ct_flipbook *flipbook, const ct_material_def *def);

/* The rectangle with that corner, with the flips and swap. */
ct_cell ct_cell_at(const ct_material_def *def, float u, float v);

/* The rectangle that it covers, when the whole texture stands for `outer`. */
static inline ct_uv_rect ct_cell_within(const ct_cell *cell, ct_uv_rect outer) {
    const float x = cell->swap ? cell->v0 : cell->u0, y = cell->swap ? cell->u0 : cell->v0;
    const float width = cell->swap ? cell->v1 - x : cell->u1 - x;
    const float height = cell->swap ? cell->u1 - y : cell->v1 - y;
    return (ct_uv_rect){outer.x + x * outer.width, outer.y + y * outer.height, width * outer.width,
                        height * outer.height};
}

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
