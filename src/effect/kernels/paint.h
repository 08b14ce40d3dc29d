/* Turns particles into quads. What depends only on age is worked out here, not stored. */
#ifndef CT_EFFECT_KERNELS_PAINT_H
#define CT_EFFECT_KERNELS_PAINT_H

#include "effect/kernels/lanes.h"
#include "effect/placement.h"

enum { MOST_SKETCHES = 64 / LANES, QUAD = sizeof(ct_quad) };

/* What the first loops leave for the last. Short loops beat one long one, whose chain of
 * dependent steps is more than a processor can overlap. */
typedef struct sketch {
    lanes tow; /* how much of the emitter's move it has been left behind by */
    lanes scale, color, sine, cosine; /* the last two of its roll */
    mask shown;
    unsigned char *at;
} sketch;

typedef struct quad_lanes {
    lanes3 center, right, down;
    mask shown;
} quad_lanes;

SMALL lanes3 world_vector(const ct_paint_job *job, lanes3 v) {
    return job->to_world ? through_axes(job->to_world, v) : v;
}

SMALL lanes3 world_position(const ct_paint_job *job, subject s, lanes tow) {
    lanes3 position = get3(s, CT_POSITION);
    if (job->to_world) return through(job->to_world, position);
    if (!has(s, CT_BIRTH_ORIGIN)) return position;

    lanes3 moved = sub3(splat3(job->origin), get3(s, CT_BIRTH_ORIGIN));
    return add_scaled3(position, moved, sub(splat(1), tow));
}

SMALL void face_screen(const ct_paint_job *job, const sketch *drafted, lanes w, lanes h,
                       quad_lanes *quad) {
    const ct_camera *camera = job->camera;
    if (!camera->on_screen) {
        lanes3 from_eye = sub3(quad->center, splat3(camera->eye));
        lanes depth = dot3(from_eye, splat3(camera->forward)),
              near_plane = splat(camera->near_plane);
        mask in_range = both(at_most(near_plane, depth), at_most(depth, splat(camera->far_plane)));
        quad->shown = both(in_range, quad->shown);
        if (job->depth_offset != 0) {
            lanes slid = limit(plus(depth, -job->depth_offset),
                               camera->near_plane * CT_NEAREST_SPRITE, camera->far_plane);
            lanes size = divide(slid, most(depth, near_plane));
            quad->center = add_scaled3(splat3(camera->eye), from_eye, size);
            w = mul(w, size);
            h = mul(h, size);
        }
    }
    lanes sine = drafted->sine, cosine = drafted->cosine;
    lanes3 right = splat3(camera->right), up = splat3(camera->up);
    quad->right = add_scaled3(scale3(right, mul(cosine, w)), up, mul(sine, w));
    quad->down = sub3(scale3(right, mul(sine, h)), scale3(up, mul(cosine, h)));
    if (!job->off_center) return;
    quad->center = add_scaled3(quad->center, quad->right, splat(job->shift_x));
    quad->center = add_scaled3(quad->center, quad->down, splat(job->shift_y));
}

/* In space the top of the picture points along x, and its left along y. */
SMALL void lay_along(const ct_paint_job *job, lanes3 x, lanes3 y, quad_lanes *quad) {
    quad->center = add_scaled3(quad->center, x, splat(job->shift_x));
    quad->center = add_scaled3(quad->center, y, splat(job->shift_y));
    quad->right = scale3(y, splat(-1));
    quad->down = scale3(x, splat(-1));
}

SMALL void face_space(const ct_paint_job *job, subject s, const sketch *drafted, lanes w, lanes h,
                      quad_lanes *quad) {
    lanes sine = drafted->sine, cosine = drafted->cosine;
    lanes4 q = get_rotation(s);
    lanes3 x = rotate3(q, (lanes3){mul(cosine, w), mul(sine, w), splat(0)});
    lanes3 y = rotate3(q, (lanes3){mul(times(sine, -1), h), mul(cosine, h), splat(0)});
    lay_along(job, world_vector(job, x), world_vector(job, y), quad);
}

SMALL void face_motion(const ct_paint_job *job, subject s, lanes w, lanes h, quad_lanes *quad) {
    lanes3 travel = get3(s, CT_TRAVEL);
    lanes length = length3(travel);
    lanes3 back = scale3(travel, times(per_length(length), -1));
    back = choose3(below(length, splat(SHORTEST_LENGTH)), get3(s, CT_HEADING), back);
    lanes3 x = unit3(world_vector(job, back));
    lanes3 y = unit3(cross3(sub3(quad->center, splat3(job->camera->eye)), x));
    if (job->stretch_s != 0) {
        w = add(w, times(length3(world_vector(job, get3(s, CT_VELOCITY))), job->stretch_s / 2));
    }
    lay_along(job, scale3(x, w), scale3(y, h), quad);
}

/* How far through its life it is, from 0 to 1. */
SMALL lanes life_of(const ct_paint_job *job, subject s) {
    return mul(get(s, CT_AGE), has(s, CT_PER_LIFE) ? get(s, CT_PER_LIFE) : splat(job->per_life));
}

/* One with a shorter life of its own keeps its place in the ring, unseen. */
SMALL mask is_alive(subject s, lanes life) {
    return below(life, splat(has(s, CT_PER_LIFE) ? 1 : INFINITY));
}

SMALL lanes scale_of(const ct_paint_job *job, subject s, lanes life) {
    lanes scale = has(s, CT_SCALE) ? get(s, CT_SCALE) : splat(job->scale);
    if (has(s, CT_SCALE_NOISE)) scale = add(scale, get(s, CT_SCALE_NOISE));
    return job->scale_over_life ? mul(scale, gradient_number(job->scale_over_life, life)) : scale;
}

SMALL lanes tinted_level(const ct_paint_job *job, subject s, int channel) {
    if (!has(s, CT_COLOR)) return splat(job->color[channel] * job->tint[channel]);
    return times(get_level(s, channel), job->tint[channel]);
}

SMALL void color_of(const ct_paint_job *job, subject s, lanes life, lanes rgba[4]) {
    lanes r = tinted_level(job, s, 0), g = tinted_level(job, s, 1);
    lanes b = tinted_level(job, s, 2), a = tinted_level(job, s, 3);
    if (job->color_over_life) {
        lanes k[4];
        gradient_color(job->color_over_life, life, k);
        r = mul(r, k[0]), g = mul(g, k[1]), b = mul(b, k[2]), a = mul(a, k[3]);
    }
    /* Only alpha has a factor that can be outside 0 to 1 by more than truncation forgives. */
    rgba[0] = r, rgba[1] = g, rgba[2] = b, rgba[3] = limit(a, 0, 255);
}

SMALL lanes roll_of(const ct_paint_job *job, subject s) {
    lanes roll = has(s, CT_ROLL) ? get(s, CT_ROLL) : splat(job->roll);
    return has(s, CT_ROLL_SPEED) ? add(roll, mul(get(s, CT_ROLL_SPEED), get(s, CT_AGE))) : roll;
}

/* The LANES particles whose first is `rank` from the oldest. */
SMALL subject member_at_rank(const ct_ring *ring, const ct_layout *layout, int rank) {
    unsigned slot = (unsigned)(ring->oldest + rank);
    if (slot >= (unsigned)ring->slots) slot -= (unsigned)ring->slots;
    return member_of((unsigned char *)ring->blocks, layout, (int)(slot / LANES));
}

/* Sketches `count` members of the ring. The first lane of the first is `rank` from the oldest. */
LOOP void sketch_loop(const ct_paint_job *restrict job, const ct_ring *restrict ring, int rank,
                      int count, sketch *restrict sketches) {
    const ct_layout layout = block_layout(job->layout);
    for (sketch *d = sketches; d < sketches + count; d++, rank += LANES) {
        subject s = member_at_rank(ring, &layout, rank);
        lanes life = life_of(job, s), rgba[4];
        color_of(job, s, life, rgba);
        mask in_ring = within(counting_from(rank), 0, ring->count);
        d->shown =
            both(both(in_ring, is_alive(s, life)), at_most(splat(CT_FAINTEST_ALPHA), rgba[3]));
        d->color = pack_color(rgba);
        d->tow = life;
        d->scale = scale_of(job, s, life);
        d->at = s.at;
    }
}

LOOP void turn_loop(const ct_paint_job *restrict job, sketch *restrict sketches, int count) {
    const ct_layout layout = block_layout(job->layout);
    if (layout.at[CT_ROLL] == CT_ABSENT && layout.at[CT_ROLL_SPEED] == CT_ABSENT) {
        for (sketch *d = sketches; d < sketches + count; d++) {
            d->sine = splat(job->roll_sine), d->cosine = splat(job->roll_cosine);
        }
        return;
    }
    for (sketch *d = sketches; d < sketches + count; d++) {
        sine_cosine(roll_of(job, (subject){d->at, &layout}), &d->sine, &d->cosine);
    }
}

LOOP void slacken_tow(float power, sketch *sketches, int count) {
    for (sketch *d = sketches; d < sketches + count; d++) d->tow = power_of(d->tow, power);
}

/* Moves the first cell's coordinates to the particle's own. */
SMALL void move_to_cell(const ct_paint_job *job, subject s, lanes uv[4]) {
    lanes cell = get(s, CT_CELL), columns = splat(job->sheet_columns);
    lanes row = whole(divide(plus(cell, 0.5f), columns));
    lanes u = divide(sub(cell, mul(row, columns)), columns),
          v = divide(row, splat(job->sheet_rows));
    lanes first = job->swap_axes ? v : u, second = job->swap_axes ? u : v;
    uv[0] = add(uv[0], first), uv[1] = add(uv[1], second);
    uv[2] = add(uv[2], first), uv[3] = add(uv[3], second);
}

/* Returns the place for the next quad. One that does not show is overwritten by the next. */
SMALL ct_quad *write_quads(const ct_paint_job *job, subject s, const quad_lanes *quad, lanes color,
                           ct_quad *next) {
    unsigned char *rows[LANES], *row = (unsigned char *)next;
    uint32_t strides[LANES];
    store(strides,
          choose(quad->shown,
                 load((const uint32_t[CT_BLOCK]){QUAD, QUAD, QUAD, QUAD, QUAD, QUAD, QUAD, QUAD}),
                 splat(0)));
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        rows[i] = row;
        row += strides[i];
    }
    lanes3 center = quad->center, right = quad->right, down = quad->down;
    if (job->swap_axes) right = quad->down, down = quad->right;
    lanes uv[4] = {splat(job->uv[0]), splat(job->uv[1]), splat(job->uv[2]), splat(job->uv[3])};
    if (has(s, CT_CELL)) move_to_cell(job, s, uv);
    store_rows(rows, offsetof(ct_quad, center.x), center.x, center.y, center.z, right.x);
    store_rows(rows, offsetof(ct_quad, right.y), right.y, right.z, down.x, down.y);
    store_rows(rows, offsetof(ct_quad, down.z), down.z, uv[0], uv[1], uv[2]);
    store_rows(rows, offsetof(ct_quad, v0), uv[1], uv[2], uv[3], color);
    return (ct_quad *)row;
}

/* Defines a loop that shapes sketches with `action`, and writes them from `next` on. */
#define SHAPE_LOOP(name, action)                                                                   \
    LOOP ct_quad *name(const ct_paint_job *restrict job, const sketch *restrict sketches,          \
                       int count, ct_quad *next) {                                                 \
        const ct_layout layout = block_layout(job->layout);                                        \
        for (const sketch *d = sketches; d < sketches + count; d++) {                              \
            const subject s = {d->at, &layout};                                                    \
            lanes w = plus(times(d->scale, job->width_per_scale), job->width);                     \
            lanes h = plus(times(d->scale, job->height_per_scale), job->height);                   \
            quad_lanes quad = {.center = world_position(job, s, d->tow), .shown = d->shown};       \
            action;                                                                                \
            next = write_quads(job, s, &quad, d->color, next);                                     \
        }                                                                                          \
        return next;                                                                               \
    }

SHAPE_LOOP(screen_loop, face_screen(job, d, w, h, &quad))
SHAPE_LOOP(space_loop, face_space(job, s, d, w, h, &quad))
SHAPE_LOOP(motion_loop, face_motion(job, s, w, h, &quad))

KERNEL int paint_ring(const ct_paint_job *job, const ct_ring *ring, ct_quad *quads) {
    sketch sketches[MOST_SKETCHES];
    ct_quad *next = quads;
    for (int rank = -(ring->oldest % LANES); rank < ring->count; rank += MOST_SKETCHES * LANES) {
        int count = (ring->count - rank + LANES - 1) / LANES;
        if (count > MOST_SKETCHES) count = MOST_SKETCHES;
        sketch_loop(job, ring, rank, count, sketches);
        if (job->facing != CT_FACE_MOTION) turn_loop(job, sketches, count);
        if (job->tow_power != 1) slacken_tow(job->tow_power, sketches, count);
        next = job->facing == CT_FACE_SCREEN  ? screen_loop(job, sketches, count, next)
               : job->facing == CT_FACE_SPACE ? space_loop(job, sketches, count, next)
                                              : motion_loop(job, sketches, count, next);
    }
    return (int)(next - quads);
}

#endif
