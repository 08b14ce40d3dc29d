/* The jagged strips of lightning and bolts. */
#ifndef CT_EFFECT_KERNELS_STRANDS_H
#define CT_EFFECT_KERNELS_STRANDS_H

#include "effect/kernels/lookup.h"
#include "effect/kernels/strip.h"
#include "effect/renderers/lightning.h"

#define FURTHEST_NOISE 4e6f

/* How far a point is thrown off its line; see ct_jag_table. */
typedef struct jag_lanes {
    lanes across, over;
} jag_lanes;

SMALL lanes enveloped(const ct_jagging *how, lanes at, lanes x) {
    lanes from_end = least(x, sub(splat(1), x));
    if (how->envelope == CT_ENVELOPE_PEAK) return times(from_end, 2);
    lanes noise = noise_along(how->noise, 1, at);
    if (how->envelope == CT_ENVELOPE_ARCH) return mul(noise, sine_of(times(x, CT_PI)));
    if (how->envelope != CT_ENVELOPE_PLATEAU) return noise;
    return mul(noise, least(splat(1), times(from_end, 5)));
}

LOOP void work_out_jags(const ct_jagging *how, const lanes *index, jag_lanes *jag) {
    lanes x = divide(most(*index, splat(0)), splat((float)how->segments));
    if (how->wave) {
        jag->across = times(sine_of(times(x, CT_PI * how->half_waves)), how->amplitude);
        jag->over = splat(0);
        return;
    }
    lanes at = limit(plus(times(x, how->wavelengths), how->phase), 0, FURTHEST_NOISE);
    x = choose(below(splat(1), x), sub(x, whole(x)), x);
    lanes length = times(enveloped(how, at, x), how->amplitude), sine, cosine;
    sine_cosine(times(noise_along(how->noise, 0, at), 2 * CT_PI), &sine, &cosine);
    *jag = (jag_lanes){mul(length, cosine), mul(length, sine)};
}

/* Of values at the start, the middle and the end. */
SMALL lanes value_along(const float values[3], lanes fraction) {
    lanes twice = times(fraction, 2);
    return choose(below(splat(1), twice),
                  plus(times(plus(twice, -1), values[2] - values[1]), values[1]),
                  plus(times(twice, values[1] - values[0]), values[0]));
}

SMALL lanes3 half_along(const ct_strand_look *look, lanes3 side, lanes fraction) {
    return scale3(side, times(value_along(look->half_widths, fraction), look->scale));
}

/* Writes the pairs that reach `half` to either side of `center`. */
SMALL void write_strand_pairs(ct_vertex *vertices, const ct_strand_look *look, lanes3 center,
                              lanes3 half, lanes s, lanes opacity) {
    pair_lanes pair = {sub3(center, half), add3(center, half),
                       .color = faded_color(look->color, times(opacity, look->alpha))};
    map_to_cell(&look->cell, s, splat(1), &pair.first_u, &pair.first_v);
    map_to_cell(&look->cell, s, splat(0), &pair.second_u, &pair.second_v);
    write_pairs(vertices, &pair);
}

SMALL lanes3 across_sight(const ct_strand_look *look, lanes3 center, lanes3 direction) {
    return unit3(cross3(direction, sub3(center, splat3(look->eye))));
}

KERNEL void draw_strand(const ct_strand *restrict strand, const ct_strand_look *restrict look,
                        ct_vertex *restrict vertices) {
    const int last = strand->segments * strand->laps;
    const lanes3 from = splat3(strand->from), way = sub3(splat3(strand->to), from);
    const lanes3 direction = unit3(way), across = perpendicular_to(direction);
    const lanes segments = splat((float)strand->segments);
    for (int j = 0; j <= last; j += LANES) {
        lanes number = counting_from(j), fraction = divide(number, segments);
        jag_lanes jag;
        if (strand->table) {
            jag = (jag_lanes){load(strand->table->across + j), load(strand->table->over + j)};
        } else {
            lanes lap = whole(fraction), step = sub(number, mul(lap, segments));
            lanes index = plus(sub(number, lap), -1);
            work_out_jags(strand->jagging, &index, &jag);
            jag.across = choose(below(splat(0), step), jag.across, splat(0));
            jag.over = choose(below(splat(0), step), jag.over, splat(0));
            fraction = divide(step, segments);
            mask returning = below(times(whole(times(lap, 0.5f)), 2), lap);
            fraction = choose(returning, sub(splat(1), fraction), fraction);
        }
        jag = (jag_lanes){times(jag.across, strand->jag_scale), times(jag.over, strand->jag_scale)};
        lanes3 center = add_scaled3(from, way, fraction);
        lanes3 side;
        if (!strand->table && strand->jagging->wave) {
            side = across_sight(look, center, direction);
            center = add_scaled3(center, side, jag.across);
        } else {
            center = add_scaled3(add_scaled3(center, across, jag.across), cross3(direction, across),
                                 jag.over);
            side = across_sight(look, center, direction);
        }
        write_strand_pairs(vertices + 2 * j, look, center, half_along(look, side, fraction),
                           divide(number, splat((float)last)), value_along(look->alphas, fraction));
    }
}

SMALL lanes3 path_direction(const unsigned char *const rows[]) {
    lanes4 last = load_rows4(rows, sizeof(ct_path_point) - 4 * sizeof(float));
    return (lanes3){last.v.y, last.v.z, last.w};
}

/* The centres of the pairs with these numbers: points of the curve, thrown off it but for the ends.
 */
SMALL lanes3 curved_centers(const ct_curved_strand *strand, lanes number) {
    const ct_lightning_span *span = strand->span;
    number = limit(number, 0, (float)(span->count - 1));
    mask inner = within(number, 1, span->count - 1);
    lanes index = plus(choose(inner, plus(number, (float)span->lead), number), (float)span->first);
    lanes before = most(plus(index, -1), splat(0));
    const unsigned char *rows[LANES];
    find_rows(strand->path, sizeof(ct_path_point), index, rows);
    lanes3 point = load_rows4(rows, 0).v;
    jag_lanes jag;
    work_out_jags(strand->jagging, &before, &jag);
    lanes3 off = {jag.across, jag.across, jag.across};
    if (!strand->jagging->wave) {
        /* The perpendicular is the last piece's, so part of it lies along the axis and does not
         * turn. */
        lanes3 axis = path_direction(rows);
        find_rows(strand->path, sizeof(ct_path_point), before, rows);
        lanes3 across = perpendicular_to(path_direction(rows));
        lanes length = root(add(mul(jag.across, jag.across), mul(jag.over, jag.over)));
        off = add_scaled3(scale3(across, jag.across), cross3(axis, across), jag.over);
        off = add_scaled3(off, axis, mul(dot3(axis, across), sub(length, jag.across)));
    }
    return through(&strand->space, choose3(inner, add3(point, off), point));
}

SMALL lanes opacity_by_age(const ct_lightning_span *span, lanes number) {
    lanes index = plus(least(number, splat((float)(span->count - 1))), (float)span->first);
    index = sub(index, times(whole(times(index, 1.0f / CT_MOST_POINTS)), CT_MOST_POINTS));
    return sub(splat(1), divide(look_up(span->ages_ms, index), splat(span->life_ms)));
}

KERNEL void draw_curved_strand(const ct_curved_strand *restrict strand,
                               const ct_strand_look *restrict look, ct_vertex *restrict vertices) {
    const ct_lightning_span *span = strand->span;
    const float sideways = (float)((span->side == CT_SIDE_FIRST) - (span->side == CT_SIDE_SECOND));
    const ct_vec3 setting_off =
        ct_transform_vector(&strand->space, strand->path[span->first].direction);
    stretch3 centers, sides;
    set_one(&centers, 0, ct_vec3_of(0, 0, 0));
    set_one(&sides, 0, ct_vec3_of(0, 0, 0));
    for (int first = 0; first < span->count; first += STRETCH) {
        int count = span->count - first < STRETCH ? span->count - first : STRETCH;
        for (int i = 0; i < count; i += LANES)
            store3(&centers, i + 1, curved_centers(strand, counting_from(first + i)));
        for (int i = 0; i < count; i += LANES) {
            lanes3 center = load3(&centers, i + 1);
            lanes3 tangent = choose3(below(splat(0), counting_from(first + i)),
                                     sub3(center, load3(&centers, i)), splat3(setting_off));
            lanes3 facing =
                strand->normal ? splat3(*strand->normal) : sub3(center, splat3(look->eye));
            store3(&sides, i + 1, unit3(cross3(tangent, facing)));
        }
        const ct_vec3 last_side = one_of(&sides, count);
        untwist(&sides, count);
        /* A strip whose last point repeats the one before ends in a point. */
        if (first + count == span->count && ct_vec3_dot(last_side, last_side) == 0)
            set_one(&sides, count, last_side);
        for (int i = 0; i < count; i += LANES) {
            lanes number = counting_from(first + i);
            lanes fraction = divide(number, splat((float)(span->count - 1)));
            lanes opacity = value_along(look->alphas, fraction);
            if (span->ages_ms) opacity = mul(opacity, opacity_by_age(span, number));
            lanes3 half = half_along(look, load3(&sides, i + 1), fraction);
            write_strand_pairs(vertices + 2 * (first + i), look,
                               add_scaled3(load3(&centers, i + 1), half, splat(sideways)), half,
                               fraction, opacity);
        }
        set_one(&centers, 0, one_of(&centers, count));
        set_one(&sides, 0, one_of(&sides, count));
    }
}

#endif
