/* Widens and colours the rows of a track. A lane is one row. */
#ifndef CT_EFFECT_KERNELS_TRACKS_H
#define CT_EFFECT_KERNELS_TRACKS_H

#include "effect/kernels/strip.h"
#include "effect/renderers/track.h"

SMALL void take_colors(const unsigned char *const placed[], size_t at, ct_color colors[]) {
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) memcpy(&colors[i], placed[i] + at, sizeof *colors);
}

/* Lanes past the last row repeat it. */
KERNEL void widen_track(const ct_strip *strip) {
    const ct_track_def *def = &strip->particles.element->def->renderer.track;
    const ct_track_plan *plan = strip->particles.element->plan;
    const int last = strip->rows - 1, tail_rows = strip->particles.count / 2 * strip->steps;
    const size_t center_at = CT_CENTER_LINE * sizeof(ct_vertex);
    for (int first = 0, particle = 0, step = 0; first <= last; first += LANES) {
        unsigned char *rows[LANES + 1];
        const unsigned char *placed[LANES],
            *older[LANES], *const *read = (const unsigned char *const *)rows;
        rows[0] = (unsigned char *)strip->vertices[first];
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++) {
            const bool goes_on = first + i < last, ends_span = ++step == strip->steps;
            placed[i] = (const unsigned char *)ct_placed_at(&strip->particles, particle);
            older[i] = rows[i] - (first + i > 0 ? sizeof *strip->vertices : 0);
            rows[i + 1] = rows[i] + (goes_on ? sizeof *strip->vertices : 0);
            particle += goes_on & ends_span, step = ends_span ? 0 : step;
        }
        ct_color ends[CT_ROW_VERTICES][LANES], middles[CT_ROW_VERTICES][LANES];
        for (int i = 0; i < CT_ROW_VERTICES; i++) {
            take_colors(placed, plan->middle[i], middles[i]);
            if (plan->end[i] != plan->middle[i]) take_colors(placed, plan->end[i], ends[i]);
        }

        const lanes3 center = load_rows4(read, center_at).v;
        lanes3 side;
        if (def->smooth) {
            side = load_rows4(read, 0).v;
        } else {
            const lanes3 before = unit3(sub3(center, load_rows4(older, center_at).v));
            const lanes3 after = unit3(sub3(load_rows4(read + 1, center_at).v, center));
            side = unit3(cross3(add3(before, after), splat3(strip->particles.camera->forward)));
        }
        const lanes row = least(counting_from(first), splat((float)last));
        const mask is_tail = below(row, splat((float)tail_rows));
        const lanes weight =
            times(choose(is_tail, row, sub(splat((float)last), row)), 2 / (float)last);
        const lanes width = mix(choose(is_tail, splat(def->tail_width), splat(def->head_width)),
                                splat(def->middle_width), weight);
        side = scale3(side, mul(times(width, 0.5f), length3(load_rows4(placed, 0).v)));

        lanes colors[CT_ROW_VERTICES];
        for (int i = 0; i < CT_ROW_VERTICES; i++)
            colors[i] = plan->end[i] == plan->middle[i]
                            ? load(middles[i])
                            : mixed_colors(load(ends[i]), load(middles[i]), weight);
        const lanes3 left = add3(center, side), right = sub3(center, side);
        const lanes v = plus(times(row, strip->v_step), strip->v),
                    right_u = splat(strip->u[CT_RIGHT]);
        store_long_rows(rows, 0,
                        (const lanes[8]){left.x, left.y, left.z, splat(strip->u[CT_LEFT]), v,
                                         colors[CT_LEFT], center.x, center.y});
        store_long_rows(rows, offsetof(ct_vertex, v) + center_at,
                        (const lanes[8]){v, colors[CT_CENTER_LINE], right.x, right.y, right.z,
                                         right_u, v, colors[CT_RIGHT]});
    }
}

#endif
