/* Reading noise and paths at a different place in each lane. */
#ifndef CT_EFFECT_KERNELS_LOOKUP_H
#define CT_EFFECT_KERNELS_LOOKUP_H

#include "effect/kernels/lanes.h"
#include "effect/noise.h"
#include "effect/path.h"

/* As ct_noise_at, in single precision. */
SMALL lanes noise_along(const ct_noise *noise, int channel, lanes x) {
    float size = (float)noise->table_size;
    lanes sum = splat(0);
    for (const ct_octave *o = noise->octaves; o < noise->octaves + noise->octave_count; o++) {
        const float *table = noise->tables + channel * noise->table_size;
        lanes y = plus(times(x, (float)o->per_wavelength), (float)o->offset), floored = whole(y);
        lanes laps = whole(divide(floored, splat(size)));
        lanes index = limit(sub(floored, times(laps, size)), 0, size - 1), next = plus(index, 1);
        next = choose(below(next, splat(size)), next, splat(0));
        lanes value = mix(look_up(table, index), look_up(table, next), sub(y, floored));
        sum = add(sum, times(magnitude(value), o->weight));
    }
    return sum;
}

/* The last of `count` rising numbers, `stride` floats apart, that is at most x; or the first. */
SMALL lanes last_reached(const float *numbers, int count, float stride, lanes x) {
    lanes index = splat(0);
    for (int left = count, half; (half = left / 2) > 0; left -= half) {
        lanes later = plus(index, (float)half);
        index = choose(at_most(look_up(numbers, times(later, stride)), x), later, index);
    }
    return index;
}

/* A fraction `f` of the way along one straight piece. */
typedef struct path_place {
    lanes3 from, to;
    lanes piece, f;
    const unsigned char *rows[LANES]; /* of the piece's first vertex */
} path_place;

/* As ct_path_at. */
SMALL path_place place_on_path(const ct_path *path, lanes fraction) {
    enum { VERTEX = sizeof(ct_path_vertex), FLOATS = VERTEX / sizeof(float) };
    lanes distance = times(limit(fraction, 0, 1), path->length);
    path_place on;
    on.piece = last_reached(&path->vertices->distance, path->vertex_count - 1, FLOATS, distance);
    find_rows(path->vertices, VERTEX, on.piece, on.rows);
    lanes4 from = load_rows4(on.rows, 0), to = load_rows4(on.rows, VERTEX);
    lanes length = sub(to.w, from.w);
    on.f = choose(below(splat(0), length), divide(sub(distance, from.w), length), splat(0));
    on.from = from.v, on.to = to.v;
    return on;
}

/* As ct_quat_slerp, between the rotations at the ends of the piece. */
SMALL lanes4 path_rotation(const ct_path *path, const path_place *on) {
    enum { AT = offsetof(ct_path_vertex, rotation) };
    lanes4 a = load_rows4(on->rows, AT), b = load_rows4(on->rows, sizeof(ct_path_vertex) + AT);
    lanes angle = look_up(path->bends, on->piece), of_a = sub(splat(1), on->f), of_b = on->f;
    mask sharp = below(splat(0), angle);
    if (any(sharp)) {
        lanes per_sine = per_length(sine_of(angle));
        of_a = choose(sharp, mul(sine_of(mul(of_a, angle)), per_sine), of_a);
        of_b = choose(sharp, mul(sine_of(mul(of_b, angle)), per_sine), of_b);
    }
    of_b = choose(below(add(dot3(a.v, b.v), mul(a.w, b.w)), splat(0)), times(of_b, -1), of_b);
    return (lanes4){add_scaled3(scale3(a.v, of_a), b.v, of_b), add(mul(a.w, of_a), mul(b.w, of_b))};
}

#endif
