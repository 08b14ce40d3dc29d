/* Turns particles into quads. What depends only on age is worked out here, not stored. */
#ifndef CT_EFFECT_KERNELS_PAINT_H
#define CT_EFFECT_KERNELS_PAINT_H

#include "effect/kernels/lanes.h"
#include "effect/placement.h"

enum { MOST_SKETCHES = 64 / LANES, QUAD = sizeof(ct_quad) };

/* What the first loops leave for the last. Short loops beat one long one, whose chain of
 * dependent steps is more than a processor can overlap. */
typedef struct sketch {
    lanes3 center; /* only with extras */
    lanes w, h;    /* half sizes */
    lanes color;
    lanes sine, cosine; /* of its roll */
    unsigned char *at;
    unsigned shown; /* a bit for each lane */
} sketch;

typedef struct quad_lanes {
    lanes3 center, right, down;
} quad_lanes;

SMALL lanes3 world_vector(const ct_paint_job *job, lanes3 v) {
    return job->to_world ? through_axes(job->to_world, v) : v;
}

SMALL lanes3 world_position(const ct_paint_job *job, subject s, lanes life) {
    lanes3 position = get3(s, CT_POSITION);
    if (job->to_world) return through(job->to_world, position);
    if (!has(s, CT_BIRTH_ORIGIN)) return position;

    lanes left_behind = job->plan->tow_power == 1 ? life : power_of(life, job->plan->tow_power);
    lanes3 moved = sub3(splat3(job->origin), get3(s, CT_BIRTH_ORIGIN));
    return add_scaled3(position, moved, sub(splat(1), left_behind));
}

/* Which sprites are within the camera's range of depth. An offset slides them towards the eye. */
SMALL mask take_depth(const ct_paint_job *job, bool extras, lanes3 center, sketch *d) {
    const ct_camera *camera = job->camera;
    lanes3 from_eye = sub3(center, splat3(camera->eye));
    lanes depth = dot3(from_eye, splat3(camera->forward)), near_plane = splat(camera->near_plane);
    if (extras && job->depth_offset != 0) {
        lanes slid = limit(plus(depth, -job->depth_offset), camera->near_plane * CT_NEAREST_SPRITE,
                           camera->far_plane);
        lanes size = divide(slid, most(depth, near_plane));
        d->center = add_scaled3(splat3(camera->eye), from_eye, size);
        d->w = mul(d->w, size);
        d->h = mul(d->h, size);
    }
    return both(at_most(near_plane, depth), at_most(depth, splat(camera->far_plane)));
}

SMALL void face_screen(const ct_paint_job *job, bool extras, const sketch *d, quad_lanes *quad) {
    const ct_camera *camera = job->camera;
    lanes sine = d->sine, cosine = d->cosine, w = d->w, h = d->h;
    lanes3 right = splat3(camera->right), up = splat3(camera->up);
    quad->right = add_scaled3(scale3(right, mul(cosine, w)), up, mul(sine, w));
    quad->down = sub3(scale3(right, mul(sine, h)), scale3(up, mul(cosine, h)));
    if (!extras || !job->plan->off_center) return;
    quad->center = add_scaled3(quad->center, quad->right, splat(job->plan->shift_x));
    quad->center = add_scaled3(quad->center, quad->down, splat(job->plan->shift_y));
}

/* In space the top of the picture points along x, and its left along y. */
SMALL void lay_along(const ct_paint_job *job, lanes3 x, lanes3 y, quad_lanes *quad) {
    quad->center = add_scaled3(quad->center, x, splat(job->plan->shift_x));
    quad->center = add_scaled3(quad->center, y, splat(job->plan->shift_y));
    quad->right = scale3(y, splat(-1));
    quad->down = scale3(x, splat(-1));
}

SMALL void face_space(const ct_paint_job *job, subject s, const sketch *d, quad_lanes *quad) {
    lanes sine = d->sine, cosine = d->cosine, w = d->w, h = d->h;
    lanes4 q = get_rotation(s);
    lanes3 x = rotate3(q, (lanes3){mul(cosine, w), mul(sine, w), splat(0)});
    lanes3 y = rotate3(q, (lanes3){mul(times(sine, -1), h), mul(cosine, h), splat(0)});
    lay_along(job, world_vector(job, x), world_vector(job, y), quad);
}

SMALL void face_motion(const ct_paint_job *job, subject s, const sketch *d, quad_lanes *quad) {
    lanes w = d->w, h = d->h;
    lanes3 travel = get3(s, CT_TRAVEL);
    lanes length = length3(travel);
    lanes3 back = scale3(travel, times(per_length(length), -1));
    back = choose3(below(length, splat(SHORTEST_LENGTH)), get3(s, CT_HEADING), back);
    lanes3 x = unit3(world_vector(job, back));
    lanes3 y = unit3(cross3(sub3(quad->center, splat3(job->camera->eye)), x));
    if (job->plan->stretch_s != 0) {
        w = add(w,
                times(length3(world_vector(job, get3(s, CT_VELOCITY))), job->plan->stretch_s / 2));
    }
    lay_along(job, scale3(x, w), scale3(y, h), quad);
}

/* How far through its life it is, from 0 to 1. */
SMALL lanes life_of(const ct_paint_job *job, subject s) {
    return mul(get(s, CT_AGE),
               has(s, CT_PER_LIFE) ? get(s, CT_PER_LIFE) : splat(job->plan->per_life));
}

/* One with a shorter life of its own keeps its place in the ring, unseen. */
SMALL mask is_alive(subject s, lanes life) {
    return below(life, splat(has(s, CT_PER_LIFE) ? 1 : INFINITY));
}

SMALL lanes scale_of(const ct_paint_job *job, subject s, lanes life) {
    lanes scale = has(s, CT_SCALE) ? get(s, CT_SCALE) : splat(job->plan->scale);
    if (has(s, CT_SCALE_NOISE)) scale = add(scale, get(s, CT_SCALE_NOISE));
    return mul(scale, gradient_number(&job->plan->scale_over_life, life));
}

SMALL void color_of(const ct_paint_job *job, subject s, lanes life, lanes rgba[4]) {
    lanes k[4];
    gradient_color(&job->plan->color_over_life, life, k);
    lanes r = splat(job->tint[0]), g = splat(job->tint[1]);
    lanes b = splat(job->tint[2]), a = splat(job->tint[3]);
    if (has(s, CT_COLOR)) {
        r = mul(r, get_level(s, 0)), g = mul(g, get_level(s, 1));
        b = mul(b, get_level(s, 2)), a = mul(a, get_level(s, 3));
    }
    r = mul(r, k[0]), g = mul(g, k[1]), b = mul(b, k[2]), a = mul(a, k[3]);
    /* Only alpha has a factor that can be outside 0 to 1 by more than truncation forgives. */
    rgba[0] = r, rgba[1] = g, rgba[2] = b, rgba[3] = limit(a, 0, 255);
}

SMALL lanes roll_of(const ct_paint_job *job, subject s) {
    lanes roll = has(s, CT_ROLL) ? get(s, CT_ROLL) : splat(job->plan->roll);
    return has(s, CT_ROLL_SPEED) ? add(roll, mul(get(s, CT_ROLL_SPEED), get(s, CT_AGE))) : roll;
}

/* The LANES particles whose first is `rank` from the oldest. */
SMALL subject member_at_rank(const ct_ring *ring, const ct_layout *layout, int rank) {
    unsigned slot = (unsigned)(ring->oldest + rank);
    if (slot >= (unsigned)ring->slots) slot -= (unsigned)ring->slots;
    return member_of((unsigned char *)ring->blocks, layout, (int)(slot / LANES));
}

/* Moves the first cell's coordinates to the particle's own. */
SMALL void move_to_cell(const ct_paint_job *job, subject s, lanes uv[4]) {
    lanes cell = get(s, CT_CELL), columns = splat(job->plan->sheet_columns);
    lanes row = whole(divide(plus(cell, 0.5f), columns));
    lanes u = divide(sub(cell, mul(row, columns)), columns),
          v = divide(row, splat(job->plan->sheet_rows));
    lanes first = job->plan->swap_axes ? v : u, second = job->plan->swap_axes ? u : v;
    uv[0] = add(uv[0], first), uv[1] = add(uv[1], second);
    uv[2] = add(uv[2], first), uv[3] = add(uv[3], second);
}

/* The bytes that those shown of four lanes take, up to and with each. */
#define SHOWN_BYTES(bits) (QUAD * ((bits) % 2 + (bits) / 2 % 2 + (bits) / 4 % 2 + (bits) / 8))
#define PATTERN(bits)                                                                              \
    { SHOWN_BYTES((bits) % 2), SHOWN_BYTES((bits) % 4), SHOWN_BYTES((bits) % 8), SHOWN_BYTES(bits) }
#define FOUR_PATTERNS(n) PATTERN(n), PATTERN((n) + 1), PATTERN((n) + 2), PATTERN((n) + 3)

/* Points the lanes that show at the places from `next` on, and returns the place after them. One
 * that does not show is overwritten by the next. */
SMALL ct_quad *find_places(unsigned shown, ct_quad *next, unsigned char *rows[]) {
    enum { AT_ONCE = LANES < 4 ? LANES : 4 };
    static const uint8_t BYTES_UP_TO[16][4] = {FOUR_PATTERNS(0), FOUR_PATTERNS(4), FOUR_PATTERNS(8),
                                               FOUR_PATTERNS(12)};
    unsigned char *row = (unsigned char *)next;
#pragma GCC unroll 2
    for (int first = 0; first < LANES; first += 4) {
        const uint8_t *bytes = BYTES_UP_TO[shown >> first & 15];
#pragma GCC unroll 4
        for (int i = 0; i < AT_ONCE; i++) rows[first + i] = i > 0 ? row + bytes[i - 1] : row;
        row += bytes[3];
    }
    return (ct_quad *)row;
}

SMALL void write_quads(const ct_paint_job *job, bool extras, subject s, const quad_lanes *quad,
                       lanes color, unsigned char *const rows[]) {
    lanes3 center = quad->center, right = quad->right, down = quad->down;
    if (extras && job->plan->swap_axes) right = quad->down, down = quad->right;
    lanes uv[4] = {splat(job->uv[0]), splat(job->uv[1]), splat(job->uv[2]), splat(job->uv[3])};
    if (extras && has(s, CT_CELL)) move_to_cell(job, s, uv);
    store_long_rows(
        rows, 0,
        (const lanes[8]){center.x, center.y, center.z, right.x, right.y, right.z, down.x, down.y});
    store_long_rows(rows, offsetof(ct_quad, down),
                    (const lanes[8]){down.x, down.y, down.z, uv[0], uv[1], uv[2], uv[3], color});
}

SMALL void sketch_member(const ct_paint_job *job, ct_facing facing, bool extras, subject s,
                         sketch *d) {
    lanes life = life_of(job, s), scale = scale_of(job, s, life), rgba[4];
    color_of(job, s, life, rgba);
    d->color = pack_color(rgba);
    d->w = times(scale, job->width_per_scale), d->h = times(scale, job->height_per_scale);
    if (extras) {
        d->w = plus(d->w, job->width), d->h = plus(d->h, job->height);
        d->center = world_position(job, s, life);
    }
    mask shown = at_most(splat(CT_FAINTEST_ALPHA), rgba[3]);
    if (has(s, CT_PER_LIFE)) shown = both(shown, is_alive(s, life));
    if (facing == CT_FACE_SCREEN && !(extras && job->camera->on_screen))
        shown = both(shown, take_depth(job, extras, extras ? d->center : get3(s, CT_POSITION), d));
    d->shown = lanes_set(shown);
}

SMALL void sketch_roll(const ct_paint_job *job, subject s, sketch *d) {
    if (has(s, CT_ROLL) || has(s, CT_ROLL_SPEED)) {
        sine_cosine(roll_of(job, s), &d->sine, &d->cosine);
    } else {
        d->sine = splat(job->plan->roll_sine), d->cosine = splat(job->plan->roll_cosine);
    }
}

SMALL ct_quad *paint_member(const ct_paint_job *job, ct_facing facing, bool extras, subject s,
                            const sketch *d, unsigned shown, ct_quad *next) {
    quad_lanes quad = {.center = extras ? d->center : get3(s, CT_POSITION)};
    if (facing == CT_FACE_SCREEN) face_screen(job, extras, d, &quad);
    if (facing == CT_FACE_SPACE) face_space(job, s, d, &quad);
    if (facing == CT_FACE_MOTION) face_motion(job, s, d, &quad);
    unsigned char *rows[LANES];
    next = find_places(shown, next, rows);
    write_quads(job, extras, s, &quad, d->color, rows);
    return next;
}

/* `facing` and `extras` are constants, so that each use holds only what it needs. */
SMALL int paint_all(const ct_paint_job *job, ct_facing facing, bool extras, const ct_ring *ring,
                    ct_quad *quads) {
    const ct_layout layout = block_layout(&job->plan->layout);
    sketch sketches[MOST_SKETCHES];
    ct_quad *next = quads;
    for (int rank = -(int)((unsigned)ring->oldest % LANES); rank < ring->count;) {
        const int first_rank = rank,
                  left = (int)((unsigned)(ring->count - rank + LANES - 1) / LANES);
        sketch *const end = sketches + (left < MOST_SKETCHES ? left : MOST_SKETCHES);
        /* A small ring that has wrapped round may end in the member that it starts in. */
        const bool meets = rank < 0 && (end - sketches) * LANES > ring->slots;
        for (sketch *d = sketches; d < end - meets; d++, rank += LANES) {
            subject s = member_at_rank(ring, &layout, rank);
            d->at = s.at;
            if (facing != CT_FACE_MOTION) sketch_roll(job, s, d);
        }
        for (sketch *d = sketches; d < end - meets; d++)
            sketch_member(job, facing, extras, (subject){d->at, &layout}, d);
        if (meets) end[-1].shown = sketches->shown, rank += LANES;
        if (first_rank < 0) sketches->shown &= ~0u << -first_rank;
        if (rank > ring->count) end[-1].shown &= (1u << (LANES - (rank - ring->count))) - 1;
        for (const sketch *own = sketches; own < end; own++) {
            const sketch *d = own < end - meets ? own : sketches;
            next =
                paint_member(job, facing, extras, (subject){d->at, &layout}, d, own->shown, next);
        }
    }
    return (int)(next - quads);
}

#define PAINT_LOOP(name, facing, extras)                                                           \
    LOOP int name(const ct_paint_job *restrict job, const ct_ring *restrict ring,                  \
                  ct_quad *quads) {                                                                \
        return paint_all(job, facing, extras, ring, quads);                                        \
    }

PAINT_LOOP(plain_loop, CT_FACE_SCREEN, false)
PAINT_LOOP(screen_loop, CT_FACE_SCREEN, true)
PAINT_LOOP(space_loop, CT_FACE_SPACE, true)
PAINT_LOOP(motion_loop, CT_FACE_MOTION, true)

KERNEL int paint_ring(const ct_paint_job *job, const ct_ring *ring, ct_quad *quads) {
    if (!job->plan->has_extras && !job->camera->on_screen) return plain_loop(job, ring, quads);
    if (job->plan->facing == CT_FACE_SCREEN) return screen_loop(job, ring, quads);
    return (job->plan->facing == CT_FACE_SPACE ? space_loop : motion_loop)(job, ring, quads);
}

#endif
