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

/* The lengths of its axes. Where those are not worked out, its frame scales alike on all. */
SMALL lanes3 sizes_of(const posing *c, const operand *results, int member) {
    const matrix *m = &c->matrices[member];
    const ct_axes_needed known = c->plan->drawn_axes;
    if (known != CT_NO_AXES)
        return (lanes3){length3(m->x), length3(m->y),
                        known == CT_ALL_AXES ? length3(m->z) : splat(0)};
    const lanes3 scale = result3(results, CT_RESULT_SCALE, member);
    return scale3((lanes3){magnitude(scale.x), magnitude(scale.y), magnitude(scale.z)},
                  length3(c->frames[member].x));
}

LOOP void facing_loop(posing *restrict c, const operand *restrict results,
                      const ct_transform *restrict toward) {
    const ct_facing facing = c->job->element->facing.facing;
    const bool is_flat = c->job->element->plain_quad != NULL;
    for (int i = 0, size = c->size; i < size; i++) {
        matrix *m = &c->matrices[i], faced = splat_matrix(toward);
        const lanes3 sizes = sizes_of(c, results, i);
        if (facing == CT_FACE_ROLLED) {
            roll_as(&faced, m, sizes);
        } else if (facing == CT_FACE_UPRIGHT) {
            stand_along(&faced, scale3(m->y, per_length(sizes.y)));
        } else if (facing == CT_FACE_MOTION) {
            const lanes3 way = unit3(state3(posed(c, i), c->plan->world_move));
            stand_along(&faced,
                        choose3(below(splat(0), dot3(way, way)), way, splat3(ct_vec3_of(0, 1, 0))));
        } else if (facing == CT_FACE_SCREEN) {
            turn_pair(results[CT_RESULT_ROTATION + 2][i], &faced.y, &faced.x);
        }
        m->x = scale3(faced.x, sizes.x), m->y = scale3(faced.y, sizes.y);
        if (!is_flat) m->z = scale3(faced.z, sizes.z);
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
    if (shown == (1u << LANES) - 1) {
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++) rows[i] = out->next + (size_t)i * out->size;
        out->next += LANES * out->size;
        if (out->next_group) store(out->next_group, get(s, CT_GROUP)), out->next_group += LANES;
        return;
    }
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        rows[i] = out->next;
        out->next += out->size & (0 - (size_t)(shown >> i & 1));
    }
    const float *groups = (const float *)place_of(s, CT_GROUP, 0);
    for (int i = 0; out->next_group && i < LANES; i++) {
        *out->next_group = groups[i];
        out->next_group += shown >> i & 1;
    }
}

/* What the loops that write need of a chunk. */
typedef struct shades {
    lanes factors[POSE_MEMBERS][4]; /* of each of its colours */
    lanes colors[POSE_MEMBERS];
    unsigned shown[POSE_MEMBERS]; /* a bit for each */
} shades;

LOOP void shades_loop(const posing *restrict c, const operand *restrict results,
                      const float tint[4], shades *restrict out) {
    const ct_pose_job *job = c->job;
    const bool is_tinted =
        !job->usual || tint[0] != 1 || tint[1] != 1 || tint[2] != 1 || tint[3] != 1;
    const bool may_hide = !is_zero(c, results[CT_RESULT_HIDE]) || !job->usual || job->shown_groups;
    const lanes faintest =
        splat(c->plan->skips_clear && !job->is_unfaced ? 1 - ROUNDING_SLACK : -FLT_MAX);
    const bool has_others = c->plan->wanted_colors != 0;
    for (int i = 0, size = c->size; i < size; i++) {
        const subject s = posed(c, i);
        lanes factors[4];
        color_factors(c, results, i, false, factors);
        if (is_tinted) {
#pragma GCC unroll 4
            for (int j = 0; j < 4; j++) factors[j] = times(factors[j], tint[j]);
        }
        mask shown = below(splat(CT_LEAST_AGE), load(s.at));
        if (may_hide) {
            shown = both(shown, at_most(results[CT_RESULT_HIDE][i], splat(0)));
            if (job->shown_groups)
                shown = both(shown, below(splat(0), look_up(job->shown_groups, get(s, CT_GROUP))));
        }
        if (!job->usual) {
            const unsigned char *rows[LANES];
            find_runs(c, s, rows);
            lanes own[4];
            load_rows(rows, offsetof(ct_run_view, tint), own);
#pragma GCC unroll 4
            for (int j = 0; j < 4; j++) factors[j] = mul(factors[j], own[j]);
            shown = both(shown, at_most(splat(0), own[0]));
        }
        const lanes alpha = has_others ? splat(255) : results[CT_RESULT_COLOR + 3][i];
        out->shown[i] = lanes_set(both(shown, at_most(faintest, mul(alpha, factors[3]))));
        out->colors[i] = color_from(results + CT_RESULT_COLOR, i, factors);
        if (!has_others) continue;
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) out->factors[i][j] = factors[j];
    }
}

SMALL lanes3 in_plane(const matrix *m, const float xy[2]) {
    return add_scaled3(scale3(m->x, splat(xy[0])), m->y, splat(xy[1]));
}

LOOP void quads_loop(const posing *restrict c, const operand *restrict results,
                     const shades *restrict shade, placing *restrict to) {
    const ct_plain_quad quad = *c->job->element->plain_quad;
    const bool is_upright = quad.right[1] == 0 && quad.down[0] == 0;
    const bool is_centered = quad.center[0] == 0 && quad.center[1] == 0;
    placing out = {to->next, to->next_group, sizeof(ct_quad)};
    for (int i = 0, size = c->size; i < size; i++) {
        if (shade->shown[i] == 0) continue;
        const matrix *m = &c->matrices[i];
        const lanes3 center = is_centered ? m->origin : add3(m->origin, in_plane(m, quad.center));
        const lanes3 right =
            is_upright ? scale3(m->x, splat(quad.right[0])) : in_plane(m, quad.right);
        const lanes3 down = is_upright ? scale3(m->y, splat(quad.down[1])) : in_plane(m, quad.down);
        unsigned char *rows[LANES];
        take_places(&out, posed(c, i), shade->shown[i] & lanes_set(is_finite(center, right, down)),
                    rows);
        store_long_rows(rows, 0,
                        (const lanes[8]){center.x, center.y, center.z, right.x, right.y, right.z,
                                         down.x, down.y});
        const lanes3 uv = result3(results, CT_RESULT_UV, i);
        const lanes v1 = add(uv.y, results[CT_RESULT_UV + 3][i]);
        store_long_rows(rows, offsetof(ct_quad, down),
                        (const lanes[8]){down.x, down.y, down.z, uv.x, uv.y, add(uv.x, uv.z), v1,
                                         shade->colors[i]});
    }
    *to = out;
}

SMALL void write_wanted(const posing *c, const operand *results, int member, const lanes factors[4],
                        unsigned char *const rows[]) {
    const operand *next = results + CT_RESULT_WANTED;
    for (int first = 0; first < c->plan->wanted_count; first += 4) {
        lanes four[4];
        for (int i = 0; i < 4; i++) {
            const bool is_color = c->plan->wanted_colors >> (first + i) & 1;
            four[i] = is_color ? color_from(next, member, factors)
                               : limit((*next)[member], -1e18f, 1e18f);
            next += is_color ? 4 : 1;
        }
        store_rows(rows, sizeof(ct_placed) + (size_t)first * sizeof(float), four[0], four[1],
                   four[2], four[3]);
    }
}

LOOP void placed_loop(const posing *restrict c, const operand *restrict results,
                      const shades *restrict shade, placing *restrict out) {
    for (int i = 0, size = c->size; i < size; i++) {
        const subject s = posed(c, i);
        const matrix *m = &c->matrices[i];
        const unsigned shown =
            shade->shown[i] & lanes_set(is_finite(add3(m->x, m->y), m->z, m->origin));
        if (shown == 0) continue;
        unsigned char *rows[LANES];
        take_places(out, s, shown, rows);
        store_long_rows(
            rows, 0,
            (const lanes[8]){m->x.x, m->x.y, m->x.z, m->y.x, m->y.y, m->y.z, m->z.x, m->z.y});
        store_long_rows(rows, 8 * sizeof(float),
                        (const lanes[8]){m->z.z, m->origin.x, m->origin.y, m->origin.z,
                                         shade->colors[i], c->age[i], get(s, CT_GROUP),
                                         pace_of_run(c, s).v.z});
        const lanes3 uv = result3(results, CT_RESULT_UV, i);
        store_rows(rows, offsetof(ct_placed, u), uv.x, uv.y, uv.z, results[CT_RESULT_UV + 3][i]);
        write_wanted(c, results, i, shade->factors[i], rows);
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
    const ct_color own = as_quads ? element->plain_quad->color : CT_WHITE;
    float tint[] = {(float)own.r / 255, (float)own.g / 255, (float)own.b / 255, (float)own.a / 255};
    for (int i = 0; job->usual && i < 4; i++) tint[i] *= job->usual->tint[i];
    shades shade;
    posing c;
    operand results[CT_MOST_RESULTS];
    begin_posing(&c, job);
    find_results(&c, &c.plan->look, results);
    for (int first = 0; first < block_count; first += POSE_BLOCKS) {
        take_chunk(&c, blocks, first, block_count);
        take_ages(&c, true, 0);
        pose_chunk(&c, &c.plan->look, results, job->is_unfaced ? CT_ALL_AXES : c.plan->drawn_axes,
                   false);
        if (has_depth && !job->is_unfaced && !job->camera->on_screen) depth_loop(&c);
        if (facing->facing != CT_FACE_FIXED && !job->is_unfaced) facing_loop(&c, results, &toward);
        shades_loop(&c, results, tint, &shade);
        (as_quads ? quads_loop : placed_loop)(&c, results, &shade, &out);
    }
    return (int)((size_t)(out.next - (unsigned char *)items) / out.size);
}

#endif
