/* Puts the vertices of a ring, a bowl or a grid in place. A lane is one vertex. */
#ifndef CT_EFFECT_KERNELS_LATTICE_H
#define CT_EFFECT_KERNELS_LATTICE_H

#include "effect/kernels/strip.h"
#include "effect/renderers/lattice.h"

SMALL lanes3 lattice_point(const ct_lattice_block *block, int lane) {
    return (lanes3){load(block->x + lane), load(block->y + lane), load(block->z + lane)};
}

/* Two levels are multiplied by a shift, so that white times white is 254. */
SMALL lanes lattice_color(const ct_lattice_job *job, const ct_lattice_block *from,
                          const ct_lattice_block *to, int lane) {
    const float factors[4] = {job->color.r, job->color.g, job->color.b, job->color.a};
    lanes levels[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        lanes level = load_channel(from->color + lane, i);
        if (job->blend.f > 0)
            level = whole(mix(level, load_channel(to->color + lane, i), splat(job->blend.f)));
        levels[i] = times(level, factors[i] / 256);
    }
    return pack_color(levels);
}

/* Writes every lane, for which the canvas leaves room. */
KERNEL void draw_lattice(const ct_lattice_job *restrict job, ct_vertex *restrict vertices) {
    const ct_lattice *lattice = job->lattice;
    const ct_lattice_block *first = lattice->blocks + job->blend.from * lattice->blocks_in_shape;
    const ct_lattice_block *second = lattice->blocks + job->blend.to * lattice->blocks_in_shape;
    const lanes plain = faded_color(job->color, splat(1));
    for (int i = 0; i < lattice->columns * lattice->rows; i += LANES) {
        const ct_lattice_block *from = first + i / CT_BLOCK, *to = second + i / CT_BLOCK;
        const int lane = i % CT_BLOCK;
        lanes3 point = lattice_point(from, lane);
        if (job->blend.f > 0) point = mix3(point, lattice_point(to, lane), splat(job->blend.f));
        point = through(job->space, point);
        lanes u, v, color = lattice->is_colored ? lattice_color(job, from, to, lane) : plain;
        map_to_cell(&job->cell, load(from->s + lane), load(from->t + lane), &u, &v);
        unsigned char *rows[LANES];
#pragma GCC unroll 8
        for (int j = 0; j < LANES; j++) rows[j] = (unsigned char *)(vertices + i + j);
        store_rows(rows, 0, point.x, point.y, point.z, u);
        store_rows(rows, offsetof(ct_vertex, position.z), point.z, u, v, color);
    }
}

#endif
