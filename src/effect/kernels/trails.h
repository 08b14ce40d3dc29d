/* Turns a sweep's samples into a strip. */
#ifndef CT_EFFECT_KERNELS_TRAILS_H
#define CT_EFFECT_KERNELS_TRAILS_H

#include "effect/kernels/strip.h"
#include "effect/renderers/trail.h"

/* The direction between two pairs that are closer than this is mostly rounding. */
#define SHORTEST_TANGENT_M 1e-4f

typedef struct sample_lanes {
    lanes3 start, end;
    lanes life_ms, color; /* the last is a zigzag's `u` */
} sample_lanes;

/* A stretch of edges, in the world. */
typedef struct laid_edges {
    stretch3 middles, halves;
    float lives_ms[STRETCH_ROOM], colors[STRETCH_ROOM];
} laid_edges;

/* Index 0 is the oldest; one beyond either end means that end. */
SMALL void find_samples(const ct_sweep *sweep, lanes index, const unsigned char *rows[]) {
    lanes slot = plus(limit(index, 0, (float)(sweep->count - 1)), sweep->first);
    lanes capacity = splat(sweep->capacity);
    find_rows(sweep + 1, sizeof(ct_sample),
              choose(below(slot, capacity), slot, sub(slot, capacity)), rows);
}

SMALL sample_lanes load_samples(const ct_sweep *sweep, const unsigned char *const rows[]) {
    lanes4 front = load_rows4(rows, 0), back = load_rows4(rows, 4 * sizeof(float));
    lanes life_us = from_bits(add_bits(back.v.z, splat_bits(0 - sweep->clock)));
    return (sample_lanes){
        front.v, {front.w, back.v.x, back.v.y}, divide(life_us, splat(1000)), back.w};
}

SMALL sample_lanes samples_at(const ct_sweep *sweep, lanes index) {
    const unsigned char *rows[LANES];
    find_samples(sweep, index, rows);
    return load_samples(sweep, rows);
}

SMALL void lay_edges(const ct_trail_job *job, sample_lanes edge, laid_edges *laid, int at) {
    lanes3 half = scale3(sub3(edge.end, edge.start), splat(0.5f)), middle = add3(edge.start, half);
    if (job->space) middle = through(job->space, middle), half = through_axes(job->space, half);
    store3(&laid->middles, at, middle);
    store3(&laid->halves, at, half);
    store(laid->lives_ms + at, edge.life_ms);
    store(laid->colors + at, edge.color);
}

LOOP void lay_line(const ct_trail_job *restrict job, int first, int count,
                   laid_edges *restrict laid) {
    for (int at = 0; at < count; at += LANES) {
        const unsigned char *rows[LANES];
        find_samples(job->sweep, counting_from(first + at), rows);
        if (first + at <= 0) rows[0] = (const unsigned char *)&job->tail;
        if (first + at < 0) rows[LANES > 1] = (const unsigned char *)&job->tail;
        lay_edges(job, load_samples(job->sweep, rows), laid, at);
    }
}

/* The pairs that a spline has between one sample and the next. */
typedef struct interval {
    int sample, first_pair, pairs;
} interval;

SMALL void seek_pair(const ct_trail_job *job, interval *in, int pair) {
    while (pair < in->first_pair) {
        in->pairs = ct_trail_pairs_after(job, --in->sample);
        in->first_pair -= in->pairs;
    }
    while (pair >= in->first_pair + in->pairs && in->sample + 2 < job->sweep->count) {
        in->first_pair += in->pairs;
        in->pairs = ct_trail_pairs_after(job, ++in->sample);
    }
}

SMALL lanes3 hermite(lanes3 before, lanes3 from, lanes3 to, lanes3 after, lanes f) {
    lanes rest = sub(splat(1), f), bulge = times(mul(f, rest), 0.5f);
    lanes3 point = mix3(from, to, mul(mul(f, f), sub(splat(3), times(f, 2))));
    point = add_scaled3(point, sub3(to, before), mul(bulge, rest));
    return add_scaled3(point, sub3(from, after), mul(bulge, f));
}

LOOP void lay_spline(const ct_trail_job *restrict job, interval *restrict in, int first, int count,
                     laid_edges *restrict laid) {
    for (int at = 0; at < count; at += LANES) {
        float samples[LANES], passed[LANES], pairs[LANES];
        for (int i = 0; i < LANES; i++) {
            int pair = first + at + i;
            pair = pair < 0 ? 0 : pair < job->pairs ? pair : job->pairs - 1;
            seek_pair(job, in, pair);
            samples[i] = (float)in->sample;
            passed[i] = (float)(pair - in->first_pair), pairs[i] = (float)in->pairs;
        }
        lanes index = load(samples);
        sample_lanes near[4];
        for (int i = 0; i < 4; i++) near[i] = samples_at(job->sweep, plus(index, (float)(i - 1)));
        lanes older = near[1].life_ms, newer = near[2].life_ms;
        lanes expired = choose(both(below(older, splat(0)), below(splat(0), newer)),
                               divide(older, sub(older, newer)), splat(0));
        lanes f = mix(expired, splat(1), divide(load(passed), load(pairs)));
        sample_lanes edge = {hermite(near[0].start, near[1].start, near[2].start, near[3].start, f),
                             hermite(near[0].end, near[1].end, near[2].end, near[3].end, f),
                             mix(older, newer, f), mixed_colors(near[1].color, near[2].color, f)};
        lay_edges(job, edge, laid, at);
    }
}

/* Turns the halves from entry 1 on across the line of sight. `side` is the last one so far. */
LOOP void face_camera(const ct_trail_job *restrict job, laid_edges *restrict laid, int count,
                      ct_vec3 *side) {
    stretch3 sides;
    const lanes3 nothing = splat3(ct_vec3_of(0, 0, 0));
    int end = (count + 2 + LANES - 1) / LANES * LANES; /* the last lanes read past what is laid */
    store3(&laid->middles, end, nothing);
    store3(&laid->halves, end, nothing);
    store(laid->lives_ms + end, nothing.x);
    store(laid->colors + end, nothing.x);
    set_one(&sides, 0, *side);
    for (int i = 0; i < count; i += LANES) {
        lanes3 tangent = sub3(load3(&laid->middles, i + 2), load3(&laid->middles, i));
        lanes3 across = cross3(sub3(load3(&laid->middles, i + 1), splat3(job->eye)), tangent);
        mask moves = below(splat(SHORTEST_TANGENT_M * SHORTEST_TANGENT_M), dot3(tangent, tangent));
        store3(&sides, i + 1, scale3(across, choose(moves, per_length(length3(across)), splat(0))));
    }
    untwist(&sides, count);
    *side = one_of(&sides, count);
    for (int i = 1; i <= count; i += LANES)
        store3(&laid->halves, i, scale3(load3(&sides, i), length3(load3(&laid->halves, i))));
}

SMALL lanes trail_color(const ct_trail_job *job, const float *colors, lanes t) {
    lanes r = load_channel(colors, 0), g = load_channel(colors, 1), b = load_channel(colors, 2);
    lanes a =
        mul(job->fades ? times(t, job->opacity) : splat(job->opacity), load_channel(colors, 3));
    if (job->darkens) {
        lanes k = divide(a, splat(255));
        r = limit(mul(r, k), 0, 255), g = limit(mul(g, k), 0, 255), b = limit(mul(b, k), 0, 255);
    }
    a = limit(a, 0, 255);
    ct_color tint = job->tint;
    if (!ct_color_is_white(tint)) {
        r = divide(times(whole(r), tint.r), splat(255));
        g = divide(times(whole(g), tint.g), splat(255));
        b = divide(times(whole(b), tint.b), splat(255));
        a = divide(times(whole(a), tint.a), splat(255));
    }
    return pack_color((const lanes[4]){r, g, b, a});
}

/* Writes the pairs from `first` on, whose edges are laid from `margin` on. */
LOOP void finish_pairs(const ct_trail_job *restrict job, const laid_edges *restrict laid,
                       int margin, int first, int count, ct_vertex *restrict vertices) {
    for (int i = 0; i < count; i += LANES) {
        int at = margin + i;
        lanes t = job->by_count
                      ? counting_from(first + i)
                      : limit(divide(load(laid->lives_ms + at), splat(job->life_ms)), 0, 1);
        t = times(most(plus(t, -job->texture_start), splat(0)), job->per_texture_span);
        lanes3 middle = load3(&laid->middles, at), half = load3(&laid->halves, at);
        if (job->taper != 0) half = scale3(half, plus(times(plus(t, -1), job->taper), 1));
        pair_lanes pair = {sub3(middle, half), add3(middle, half),
                           .color = trail_color(job, laid->colors + at, t)};
        map_to_cell(&job->cell, splat(0), t, &pair.first_u, &pair.first_v);
        map_to_cell(&job->cell, splat(1), t, &pair.second_u, &pair.second_v);
        write_pairs(vertices + 2 * (first + i), &pair);
    }
}

KERNEL void draw_trail(const ct_trail_job *job, ct_vertex *vertices) {
    laid_edges laid;
    interval in = {.sample = job->first_sample - 1};
    ct_vec3 side = {0, 0, 0};
    const int margin = job->face_camera;
    for (int first = 0; first < job->pairs; first += STRETCH) {
        int count = job->pairs - first < STRETCH ? job->pairs - first : STRETCH;
        int wanted = count + 2 * margin;
        if (job->spline_step_ms > 0) {
            lay_spline(job, &in, first - margin, wanted, &laid);
        } else {
            lay_line(job, first - margin, wanted, &laid);
        }
        if (job->face_camera) face_camera(job, &laid, count, &side);
        finish_pairs(job, &laid, margin, first, count, vertices);
    }
}

KERNEL void draw_zigzag(const ct_zigzag_job *job, ct_vertex *vertices) {
    for (int i = 0; i < job->sweep->count; i += LANES) {
        sample_lanes edge = samples_at(job->sweep, counting_from(i));
        if (job->space)
            edge.start = through(job->space, edge.start), edge.end = through(job->space, edge.end);
        lanes color = faded_color(job->color, divide(edge.life_ms, splat(job->life_ms)));
        const pair_lanes pair = {edge.start, edge.end, edge.color, splat(0),
                                 edge.color, splat(1), color};
        write_pairs(vertices + 2 * i, &pair);
    }
}

#endif
