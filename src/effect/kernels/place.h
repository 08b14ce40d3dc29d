/* Turns particles with a transform to the camera, and writes them as quads or as ct_placed. */
#ifndef CT_EFFECT_KERNELS_PLACE_H
#define CT_EFFECT_KERNELS_PLACE_H

#include "effect/color.h"
#include "effect/kernels/pose.h"
#include "effect/placed.h"

/* With no perspective, a shape looks as it would from this far. */
#define PERSPECTIVE_REFERENCE_M 32.0f

/* The axes of a shape that faces the camera. */
SMALL ct_transform facing_axes(const ct_camera *camera, ct_facing facing) {
    const ct_vec3 out = ct_vec3_scale(camera->forward, -1);
    ct_vec3 left = ct_vec3_unit(ct_vec3_cross(ct_vec3_of(0, 1, 0), out));
    if (facing == CT_FACE_SCREEN || camera->on_screen || ct_vec3_dot(left, left) == 0)
        return (ct_transform){ct_vec3_scale(camera->right, -1), camera->up, out, {0, 0, 0}};
    return (ct_transform){left, ct_vec3_cross(out, left), out, {0, 0, 0}};
}

SMALL void roll_by(matrix *m, lanes sine, lanes cosine) {
    const lanes3 x = m->x;
    m->x = add_scaled3(scale3(x, cosine), m->y, sine);
    m->y = sub3(scale3(m->y, cosine), scale3(x, sine));
}

SMALL void roll_as(matrix *faced, const matrix *m, lanes3 sizes) {
    const lanes sine = mul(m->x.y, sizes.y), cosine = mul(m->y.y, sizes.x);
    const lanes length = root(add(mul(sine, sine), mul(cosine, cosine)));
    const mask rolls = below(times(mul(sizes.x, sizes.y), 1e-3f), length);
    const lanes k = divide(splat(1), length);
    roll_by(faced, choose(rolls, mul(sine, k), splat(0)), choose(rolls, mul(cosine, k), splat(1)));
}

SMALL void stand_along(matrix *faced, lanes3 up) {
    faced->y = up;
    faced->x = unit3(cross3(up, faced->z));
    faced->z = cross3(faced->x, up);
}

LOOP void facing_loop(posing *restrict c, const operand *results, const ct_transform *toward) {
    const ct_facing facing = c->job->element->facing.facing;
    for (int i = 0; i < c->size; i++) {
        matrix *m = &c->matrices[i], faced = splat_matrix(toward);
        const lanes3 sizes = {length3(m->x), length3(m->y),
                              c->job->element->plain_quad ? splat(0) : length3(m->z)};
        if (facing == CT_FACE_ROLLED) {
            roll_as(&faced, m, sizes);
        } else if (facing == CT_FACE_UPRIGHT) {
            stand_along(&faced, scale3(m->y, per_length(sizes.y)));
        } else if (facing == CT_FACE_MOTION) {
            const lanes3 way = unit3(state3(posed(c, i), c->plan->world_move));
            stand_along(&faced,
                        choose3(below(splat(0), dot3(way, way)), way, splat3(ct_vec3_of(0, 1, 0))));
        } else if (facing == CT_FACE_SCREEN) {
            lanes sine, cosine;
            turn_of(results[CT_RESULT_ROTATION + 2], i, &sine, &cosine);
            roll_by(&faced, times(sine, -1), cosine);
        }
        m->x = scale3(faced.x, sizes.x), m->y = scale3(faced.y, sizes.y);
        m->z = scale3(faced.z, sizes.z);
    }
}

/* Before the facing, which keeps the lengths of the axes. */
LOOP void depth_loop(posing *restrict c) {
    const ct_facing_def *def = &c->job->element->facing;
    for (int i = 0; i < c->size; i++) {
        matrix *m = &c->matrices[i];
        const lanes3 to_eye = sub3(splat3(c->job->camera->eye), m->origin);
        const lanes distance = length3(to_eye), per_distance = per_length(distance);
        const lanes scale =
            def->offset_scales
                ? times(add(add(length3(m->x), length3(m->y)), length3(m->z)), 1.0f / 3)
                : pace_of_run(c, posed(c, i)).v.z;
        const lanes share = mul(times(scale, def->depth_offset), per_distance);
        m->origin = add_scaled3(m->origin, to_eye, share);
        lanes size = def->keeps_size ? sub(splat(1), share) : splat(1);
        if (def->perspective < 1) {
            const float slope = (1 - def->perspective) / PERSPECTIVE_REFERENCE_M;
            size = mul(size, plus(times(distance, slope), def->perspective));
        }
        m->x = scale3(m->x, size), m->y = scale3(m->y, size), m->z = scale3(m->z, size);
    }
}

/* Where the output has got to. It has room for one more than it will hold. */
typedef struct placing {
    unsigned char *next;
    float *next_group; /* or NULL */
    size_t size;
} placing;

/* One that does not show is overwritten by the next. */
SMALL void take_places(placing *out, subject s, unsigned shown, unsigned char *rows[]) {
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        rows[i] = out->next;
        out->next += out->size & (0 - (size_t)(shown >> i & 1));
    }
    if (!out->next_group) return;
    const float *groups = (const float *)place_of(s, CT_GROUP, 0);
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        *out->next_group = groups[i];
        out->next_group += shown >> i & 1;
    }
}

/* Which show, with the factors of their colours. */
SMALL mask find_shown(const posing *c, const operand *results, int member, lanes factors[4]) {
    const subject s = posed(c, member);
    const lanes4 tint = of_run(c, s, offsetof(ct_run_view, tint));
    color_factors(c, results, member, false, factors);
    factors[0] = mul(factors[0], tint.v.x), factors[1] = mul(factors[1], tint.v.y);
    factors[2] = mul(factors[2], tint.v.z), factors[3] = mul(factors[3], tint.w);
    mask shown =
        both(is_taken(s), at_most(read_operand(results[CT_RESULT_HIDE], member), splat(0)));
    if (!c->job->usual) shown = both(shown, below(splat(0), pace_of_run(c, s).w));
    if (c->job->shown_groups)
        shown = both(shown, below(splat(0), look_up(c->job->shown_groups, get(s, CT_GROUP))));
    if (!c->plan->skips_clear || c->job->is_unfaced) return shown;
    const lanes own =
        c->plan->wanted_colors ? splat(255) : read_operand(results[CT_RESULT_COLOR + 3], member);
    return both(shown, at_most(splat(1 - ROUNDING_SLACK), mul(own, factors[3])));
}

SMALL mask is_finite(lanes3 a, lanes3 b, lanes3 c) {
    const lanes3 sum = add3(add3(a, b), c);
    return below(magnitude(add(add(sum.x, sum.y), sum.z)), splat(1e29f));
}

SMALL lanes3 in_plane(const matrix *m, const float xy[2]) {
    return add_scaled3(scale3(m->x, splat(xy[0])), m->y, splat(xy[1]));
}

LOOP void quads_loop(posing *restrict c, const operand *restrict results, placing *restrict out) {
    const ct_plain_quad *quad = c->job->element->plain_quad;
    const bool is_tinted = !ct_color_is_white(quad->color);
    const uint8_t tint[] = {quad->color.r, quad->color.g, quad->color.b, quad->color.a};
    for (int i = 0; i < c->size; i++) {
        const matrix *m = &c->matrices[i];
        lanes factors[4];
        const mask shows = find_shown(c, results, i, factors);
        const lanes3 center = add3(m->origin, in_plane(m, quad->center));
        const lanes3 right = in_plane(m, quad->right), down = in_plane(m, quad->down);
        const unsigned shown = lanes_set(both(shows, is_finite(center, right, down)));
        if (shown == 0) continue;
        for (int j = 0; is_tinted && j < 4; j++)
            factors[j] = times(factors[j], (float)tint[j] / 255);
        const lanes color = color_from(results + CT_RESULT_COLOR, i, factors);
        const lanes3 uv = result3(results, CT_RESULT_UV, i);
        const lanes v1 = add(uv.y, read_operand(results[CT_RESULT_UV + 3], i));
        unsigned char *rows[LANES];
        take_places(out, posed(c, i), shown, rows);
        store_long_rows(rows, 0,
                        (const lanes[8]){center.x, center.y, center.z, right.x, right.y, right.z,
                                         down.x, down.y});
        store_long_rows(
            rows, offsetof(ct_quad, down),
            (const lanes[8]){down.x, down.y, down.z, uv.x, uv.y, add(uv.x, uv.z), v1, color});
    }
}

SMALL void write_wanted(const posing *c, const operand *results, int member, const lanes factors[4],
                        unsigned char *const rows[]) {
    const operand *next = results + CT_RESULT_WANTED;
    for (int first = 0; first < c->plan->wanted_count; first += 4) {
        lanes four[4];
        for (int i = 0; i < 4; i++) {
            const bool is_color = c->plan->wanted_colors >> (first + i) & 1;
            four[i] = is_color ? color_from(next, member, factors)
                               : limit(read_operand(*next, member), -1e18f, 1e18f);
            next += is_color ? 4 : 1;
        }
        store_rows(rows, sizeof(ct_placed) + (size_t)first * sizeof(float), four[0], four[1],
                   four[2], four[3]);
    }
}

LOOP void placed_loop(posing *restrict c, const operand *restrict results, placing *restrict out) {
    for (int i = 0; i < c->size; i++) {
        const subject s = posed(c, i);
        const matrix *m = &c->matrices[i];
        lanes factors[4];
        const mask shows = find_shown(c, results, i, factors);
        const unsigned shown = lanes_set(both(shows, is_finite(add3(m->x, m->y), m->z, m->origin)));
        if (shown == 0) continue;
        unsigned char *rows[LANES];
        take_places(out, s, shown, rows);
        store_long_rows(
            rows, 0,
            (const lanes[8]){m->x.x, m->x.y, m->x.z, m->y.x, m->y.y, m->y.z, m->z.x, m->z.y});
        store_long_rows(rows, 8 * sizeof(float),
                        (const lanes[8]){m->z.z, m->origin.x, m->origin.y, m->origin.z,
                                         color_from(results + CT_RESULT_COLOR, i, factors),
                                         c->age[i], get(s, CT_GROUP), pace_of_run(c, s).v.z});
        const lanes3 uv = result3(results, CT_RESULT_UV, i);
        store_rows(rows, offsetof(ct_placed, u), uv.x, uv.y, uv.z,
                   read_operand(results[CT_RESULT_UV + 3], i));
        write_wanted(c, results, i, factors, rows);
    }
}

KERNEL int place_transforms(const ct_pose_job *job, unsigned char *blocks, int block_count,
                            void *items, float *groups) {
    const ct_element *element = job->element;
    const ct_facing_def *facing = &element->facing;
    const bool as_quads = element->plain_quad && !job->is_unfaced;
    const bool has_depth = facing->depth_offset != 0 || facing->perspective < 1;
    const ct_transform toward = facing_axes(job->camera, facing->facing);
    placing out = {items, groups, as_quads ? sizeof(ct_quad) : ct_placed_size(element)};
    posing c;
    operand results[CT_MOST_RESULTS];
    begin_posing(&c, job);
    find_results(&c, &c.plan->look, results);
    for (int first = 0; first < block_count; first += POSE_BLOCKS) {
        take_chunk(&c, blocks, first, block_count);
        take_ages(&c, true, 0);
        pose_chunk(&c, &c.plan->look, results, false);
        if (has_depth && !job->is_unfaced && !job->camera->on_screen) depth_loop(&c);
        if (facing->facing != CT_FACE_FIXED && !job->is_unfaced) facing_loop(&c, results, &toward);
        (as_quads ? quads_loop : placed_loop)(&c, results, &out);
    }
    return (int)((size_t)(out.next - (unsigned char *)items) / out.size);
}

#endif
