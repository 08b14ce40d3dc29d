/* What the strips of trails and lightning share. A lane is one pair of vertices. */
#ifndef CT_EFFECT_KERNELS_STRIP_H
#define CT_EFFECT_KERNELS_STRIP_H

#include "effect/kernels/lanes.h"
#include "effect/sim/flipbook.h"

/* A pair's side depends on its neighbours, so strips are made a stretch at a time. The room holds
 * a neighbour at each end, and what the last lanes read and write beyond that. */
enum { STRETCH = 64, STRETCH_ROOM = STRETCH + 2 * CT_BLOCK };

typedef struct stretch3 {
    float x[STRETCH_ROOM], y[STRETCH_ROOM], z[STRETCH_ROOM];
} stretch3;

typedef struct pair_lanes {
    lanes3 first, second;
    lanes first_u, first_v, second_u, second_v, color;
} pair_lanes;

SMALL lanes3 load3(const stretch3 *from, int at) {
    return (lanes3){load(from->x + at), load(from->y + at), load(from->z + at)};
}

SMALL void store3(stretch3 *to, int at, lanes3 v) {
    store(to->x + at, v.x);
    store(to->y + at, v.y);
    store(to->z + at, v.z);
}

SMALL ct_vec3 one_of(const stretch3 *from, int at) {
    return ct_vec3_of(from->x[at], from->y[at], from->z[at]);
}

SMALL void set_one(stretch3 *to, int at, ct_vec3 v) {
    to->x[at] = v.x, to->y[at] = v.y, to->z[at] = v.z;
}

/* A strip never twists over, and keeps its last side where it has no direction. Entry 0 is the side
 * before the stretch. Few strips need mending, which has to go pair by pair. */
LOOP void untwist(stretch3 *sides, int count) {
    bool sound = true;
    for (int i = 0; sound && i < count; i += LANES) {
        lanes3 side = load3(sides, i + 1);
        lanes agreement =
            choose(below(splat(0), dot3(side, side)), dot3(side, load3(sides, i)), splat(-1));
        sound =
            !any(both(below(counting_from(i), splat((float)count)), below(agreement, splat(0))));
    }
    for (int i = 1; !sound && i <= count; i++) {
        ct_vec3 last = one_of(sides, i - 1), side = one_of(sides, i);
        if (!(ct_vec3_dot(side, side) > 0)) {
            set_one(sides, i, last);
        } else if (ct_vec3_dot(side, last) < 0) {
            set_one(sides, i, ct_vec3_scale(side, -1));
        }
    }
}

/* As ct_cell_vertex. */
SMALL void map_to_cell(const ct_cell *cell, lanes s, lanes t, lanes *u, lanes *v) {
    s = plus(times(s, cell->u1 - cell->u0), cell->u0);
    t = plus(times(t, cell->v1 - cell->v0), cell->v0);
    *u = cell->swap ? t : s;
    *v = cell->swap ? s : t;
}

/* Writes every lane, so ct_canvas_strip leaves room after the last pair. */
SMALL void write_pairs(ct_vertex *vertices, const pair_lanes *p) {
    unsigned char *rows[LANES];
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) rows[i] = (unsigned char *)(vertices + 2 * i);
    store_long_rows(rows, 0,
                    (const lanes[8]){p->first.x, p->first.y, p->first.z, p->first_u, p->first_v,
                                     p->color, p->second.x, p->second.y});
    store_rows(rows, 8 * sizeof(float), p->second.z, p->second_u, p->second_v, p->color);
}

SMALL lanes mixed_colors(lanes from, lanes to, lanes f) {
    lanes levels[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        levels[i] = limit(mix(load_channel(&from, i), load_channel(&to, i), f), 0, 255);
    return pack_color(levels);
}

SMALL lanes faded_color(ct_color color, lanes opacity) {
    const lanes levels[4] = {splat(color.r), splat(color.g), splat(color.b),
                             limit(times(opacity, color.a), 0, 255)};
    return pack_color(levels);
}

#endif
