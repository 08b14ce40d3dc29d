/* Turns particles into the carriers of their dummies' copies. */
#ifndef CT_EFFECT_KERNELS_CARRY_H
#define CT_EFFECT_KERNELS_CARRY_H

#include "effect/kernels/paint.h"

SMALL axes scale_axes(axes a, lanes k) {
    return (axes){scale3(a.x, k), scale3(a.y, k), scale3(a.z, k)};
}

SMALL axes rolled_axes(const ct_paint_job *job, subject s) {
    lanes sine, cosine;
    sine_cosine(roll_of(job, s), &sine, &cosine);
    lanes4 q = get_rotation(s);
    lanes3 x = rotate3(q, (lanes3){cosine, sine, splat(0)});
    lanes3 y = rotate3(q, (lanes3){times(sine, -1), cosine, splat(0)});
    return (axes){world_vector(job, x), world_vector(job, y), world_vector(job, cross3(x, y))};
}

SMALL axes travelling_axes(const ct_paint_job *job, subject s) {
    lanes3 travel = get3(s, CT_TRAVEL);
    travel = choose3(below(splat(0), dot3(travel, travel)), travel, get3(s, CT_HEADING));
    return facing_along(unit3(world_vector(job, unit3(travel))));
}

KERNEL void carry_ring(const ct_paint_job *job, const ct_ring *ring, const ct_carry_job *to) {
    const ct_layout layout = block_layout(&job->plan->layout);
    ct_carried unused;
    for (int rank = -(ring->oldest % LANES); rank < ring->count; rank += LANES) {
        subject s = member_at_rank(ring, &layout, rank);
        lanes life = life_of(job, s), scale = scale_of(job, s, life), rgba[4];
        color_of(job, s, life, rgba);
        axes a = has(s, CT_ROTATION)
                     ? scale_axes(rolled_axes(job, s), scale)
                     : scale_axes(travelling_axes(job, s), times(scale, to->travelling_scale));
        lanes3 origin = get3(s, CT_POSITION);
        if (job->to_world) origin = through(job->to_world, origin);
        lanes age_ms = most(times(get(s, CT_AGE), 1000), splat(0));

        unsigned char *rows[LANES];
        size_t slot = (size_t)((ring->oldest + rank) % ring->slots);
        for (int i = 0; i < LANES; i++) {
            bool in_ring = rank + i >= 0 && rank + i < ring->count;
            rows[i] = in_ring ? to->copies + (slot + i) * to->copy_size : (unsigned char *)&unused;
        }
        store_long_rows(rows, 0,
                        (const lanes[8]){a.x.x, a.x.y, a.x.z, a.y.x, a.y.y, a.y.z, a.z.x, a.z.y});
        store_rows(rows, offsetof(ct_transform, z.z), a.z.z, origin.x, origin.y, origin.z);
        store_rows(rows, offsetof(ct_transform, origin.z), origin.z, scale, pack_color(rgba),
                   choose(is_alive(s, life), age_ms, splat(-1)));
    }
}

#endif
