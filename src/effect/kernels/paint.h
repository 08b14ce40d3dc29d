/* Turns particles into quads. What depends only on age is worked out here, not stored. */
#ifndef CT_EFFECT_KERNELS_PAINT_H
#define CT_EFFECT_KERNELS_PAINT_H

#include "effect/kernels/lanes.h"
#include "effect/placement.h"

/* What the first loops leave for the later ones. */
typedef struct sketch {
    lanes life, scale, sine, cosine; /* the last two of its roll */
    mask shown;
} sketch;

typedef struct quad_lanes {
    lanes3 center, right, down;
    mask shown;
} quad_lanes;

SMALL lanes3 world_vector(const ct_paint_job *job, lanes3 v) {
    return job->to_world ? through_axes(job->to_world, v) : v;
}

SMALL lanes3 world_position(const ct_paint_job *job, subject s, lanes life) {
    lanes3 position = get3(s, CT_POSITION);
    if (job->to_world) return add3(world_vector(job, position), splat3(job->to_world->origin));
    if (!has(s, CT_BIRTH_ORIGIN)) return position;
    if (job->tow_power != 1) {
        float values[LANES];
        store(values, life);
        for (int i = 0; i < LANES; i++) values[i] = ct_pow(values[i], job->tow_power);
        life = load(values);
    }
    lanes3 moved = sub3(splat3(job->origin), get3(s, CT_BIRTH_ORIGIN));
    return add_scaled3(position, moved, sub(splat(1), life));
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
    if (job->shift_x == 0 && job->shift_y == 0) return;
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

SMALL void paint_color(const ct_paint_job *job, subject s, lanes life, mask shown, ct_color *out) {
    lanes r = tinted_level(job, s, 0), g = tinted_level(job, s, 1);
    lanes b = tinted_level(job, s, 2), a = tinted_level(job, s, 3);
    if (job->color_over_life) {
        lanes k[4];
        gradient_color(job->color_over_life, life, k);
        r = mul(r, k[0]), g = mul(g, k[1]), b = mul(b, k[2]), a = mul(a, k[3]);
    }
    const lanes rgba[4] = {limit(r, 0, 255), limit(g, 0, 255), limit(b, 0, 255),
                           choose(shown, limit(a, 0, 255), splat(0))};
    store_color(out, rgba);
}

SMALL void shape_quad(const ct_paint_job *job, ct_facing facing, subject s, sketch *drafted,
                      ct_painted *painted, int lane) {
    lanes w = plus(times(drafted->scale, job->width_per_scale), job->width);
    lanes h = plus(times(drafted->scale, job->height_per_scale), job->height);
    quad_lanes quad = {.center = world_position(job, s, drafted->life),
                       .shown = is_alive(s, drafted->life)};
    if (facing == CT_FACE_SCREEN) {
        face_screen(job, drafted, w, h, &quad);
    } else if (facing == CT_FACE_SPACE) {
        face_space(job, s, drafted, w, h, &quad);
    } else {
        face_motion(job, s, w, h, &quad);
    }
    lanes3 right = job->swap_axes ? quad.down : quad.right,
           down = job->swap_axes ? quad.right : quad.down;
    store_rows(&painted->head[lane], 0, quad.center.x, quad.center.y, quad.center.z, right.x);
    store_rows(&painted->head[lane], 4, right.y, right.z, down.x, down.y);
    store(&painted->down_z[lane], down.z);
    drafted->shown = quad.shown;
}

/* Does `action` with `s`, its sketch `d`, and its `block` and `lane`. Several short loops
 * beat one long one, whose chain of dependent steps is more than a processor can overlap. */
#define FOR_EACH_SKETCH(action)                                                                    \
    for (int member = 0; member < block_count * CT_BLOCK / LANES; member++) {                      \
        const int lane = member * LANES % CT_BLOCK, block = member * LANES / CT_BLOCK;             \
        const subject s = {(unsigned char *)blocks + (size_t)block * (size_t)layout.block_size +   \
                               lane * sizeof(float),                                               \
                           &layout};                                                               \
        sketch *d = &sketches[member];                                                             \
        action;                                                                                    \
    }

KERNEL void paint_blocks(const ct_paint_job *restrict job, const unsigned char *blocks,
                         int block_count, ct_painted *restrict painted) {
    sketch sketches[CT_MOST_PAINTED * CT_BLOCK / LANES];
    ct_layout layout = *job->layout;
    layout.component_stride = CT_BLOCK * sizeof(float);
    FOR_EACH_SKETCH(d->life = life_of(job, s); d->scale = scale_of(job, s, d->life))
    if (job->facing == CT_FACE_MOTION) {
        FOR_EACH_SKETCH(shape_quad(job, CT_FACE_MOTION, s, d, &painted[block], lane))
    } else {
        FOR_EACH_SKETCH(sine_cosine(get(s, CT_ROLL), &d->sine, &d->cosine))
        FOR_EACH_SKETCH(shape_quad(job,
                                   job->facing == CT_FACE_SPACE ? CT_FACE_SPACE : CT_FACE_SCREEN, s,
                                   d, &painted[block], lane))
    }
    FOR_EACH_SKETCH(paint_color(job, s, d->life, d->shown, &painted[block].color[lane]))
}

#endif
