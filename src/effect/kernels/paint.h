/* Turns particles into quads. What depends only on age is worked out here, not stored. */
#ifndef CT_EFFECT_KERNELS_PAINT_H
#define CT_EFFECT_KERNELS_PAINT_H

#include "effect/kernels/lanes.h"
#include "effect/placement.h"

typedef struct quad_lanes {
    lanes3 center, right, down;
    lanes shown; /* 1 or 0 */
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

SMALL void face_screen(const ct_paint_job *job, subject s, lanes w, lanes h, quad_lanes *quad) {
    const ct_camera *camera = job->camera;
    if (!camera->on_screen) {
        lanes3 from_eye = sub3(quad->center, splat3(camera->eye));
        lanes depth = dot3(from_eye, splat3(camera->forward)),
              near_plane = splat(camera->near_plane);
        mask in_range = both(at_most(near_plane, depth), at_most(depth, splat(camera->far_plane)));
        quad->shown = choose(in_range, quad->shown, splat(0));
        if (job->depth_offset != 0) {
            lanes slid = limit(plus(depth, -job->depth_offset),
                               camera->near_plane * CT_NEAREST_SPRITE, camera->far_plane);
            lanes size = divide(slid, most(depth, near_plane));
            quad->center = add_scaled3(splat3(camera->eye), from_eye, size);
            w = mul(w, size);
            h = mul(h, size);
        }
    }
    lanes sine, cosine;
    sine_cosine(get(s, CT_ROLL), &sine, &cosine);
    lanes3 right = splat3(camera->right), up = splat3(camera->up);
    quad->right = add_scaled3(scale3(right, mul(cosine, w)), up, mul(sine, w));
    quad->down = sub3(scale3(right, mul(sine, h)), scale3(up, mul(cosine, h)));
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

SMALL void face_space(const ct_paint_job *job, subject s, lanes w, lanes h, quad_lanes *quad) {
    lanes sine, cosine;
    sine_cosine(get(s, CT_ROLL), &sine, &cosine);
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

SMALL void paint_color(const ct_paint_job *job, subject s, lanes life, lanes shown, ct_color *out) {
    lanes rgba[4] = {get_level(s, 0), get_level(s, 1), get_level(s, 2), get_level(s, 3)};
    if (job->color_over_life) {
        lanes k[4];
        gradient_color(job->color_over_life, life, k);
        rgba[0] = mul(rgba[0], k[0]), rgba[1] = mul(rgba[1], k[1]);
        rgba[2] = mul(rgba[2], k[2]), rgba[3] = mul(rgba[3], k[3]);
    }
    rgba[0] = limit(times(rgba[0], job->tint[0]), 0, 255);
    rgba[1] = limit(times(rgba[1], job->tint[1]), 0, 255);
    rgba[2] = limit(times(rgba[2], job->tint[2]), 0, 255);
    rgba[3] = limit(mul(times(rgba[3], job->tint[3]), shown), 0, 255);
    store_color(out, rgba);
}

SMALL void store3(float rows[3][CT_BLOCK], int lane, lanes3 v) {
    store(&rows[0][lane], v.x);
    store(&rows[1][lane], v.y);
    store(&rows[2][lane], v.z);
}

SMALL void paint_lanes(const ct_paint_job *job, subject s, ct_painted *painted, int lane) {
    bool own_life = has(s, CT_PER_LIFE);
    lanes life = mul(get(s, CT_AGE), own_life ? get(s, CT_PER_LIFE) : splat(job->per_life));
    lanes scale = get(s, CT_SCALE);
    if (has(s, CT_SCALE_NOISE)) scale = add(scale, get(s, CT_SCALE_NOISE));
    if (job->scale_over_life) scale = mul(scale, gradient_number(job->scale_over_life, life));
    lanes w = plus(times(scale, job->width_per_scale), job->width);
    lanes h = plus(times(scale, job->height_per_scale), job->height);

    quad_lanes quad = {.center = world_position(job, s, life), .shown = splat(1)};
    if (own_life) quad.shown = choose(below(life, splat(1)), splat(1), splat(0));
    if (job->facing == CT_FACE_SCREEN) {
        face_screen(job, s, w, h, &quad);
    } else if (job->facing == CT_FACE_SPACE) {
        face_space(job, s, w, h, &quad);
    } else {
        face_motion(job, s, w, h, &quad);
    }
    store3(painted->center, lane, quad.center);
    store3(painted->right, lane, quad.right);
    store3(painted->down, lane, quad.down);
    store(&painted->scale[lane], scale);
    paint_color(job, s, life, quad.shown, &painted->color[lane]);
}

KERNEL void paint_block(const ct_paint_job *job, const unsigned char *block, ct_painted *painted) {
    for (int lane = 0; lane < CT_BLOCK; lane += LANES) {
        subject s = {(unsigned char *)block + lane * sizeof(float), job->layout};
        paint_lanes(job, s, painted, lane);
    }
}

#endif
