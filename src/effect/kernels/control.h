/* One step of one controller, as one tight loop over a group. Lanes outside its time window must
 * come out bit for bit as they went in, whatever their neighbours do, or the paths would disagree.
 */
#ifndef CT_EFFECT_KERNELS_CONTROL_H
#define CT_EFFECT_KERNELS_CONTROL_H

#include "effect/kernels/lanes.h"

/* The subject's own time, in seconds: at the start and end of the step, and the step's length. */
typedef struct moment {
    lanes before, now, step;
} moment;

/* A few blocks of particles, or one timeline. */
typedef struct group {
    unsigned char *at;
    const ct_layout *layout;
    int size; /* in subjects */
    const moment *moments;
    float noise_phase;
} group;

SMALL void put_where(mask acts, subject s, ct_attribute a, lanes x) {
    put(s, a, choose(acts, x, get(s, a)));
}

SMALL void put_rotation_where(mask acts, subject s, lanes4 q) {
    lanes4 old = get_rotation(s);
    put3(s, CT_ROTATION, choose3(acts, q.v, old.v));
    store(place_of(s, CT_ROTATION, 3), choose(acts, q.w, old.w));
}

/* A distance or an angle. Like Angelica's, it runs one step ahead of the exact integral. */
SMALL lanes progress(const ct_controller_def *def, const moment *m) {
    lanes time = add(m->now, times(m->step, 0.5f));
    return mul(plus(times(time, def->acceleration), def->speed), m->step);
}

/* Moves the subject and, with it, the centre of its orbits. */
SMALL void carry(mask acts, subject s, lanes3 by) {
    by = choose3(acts, by, splat3(ct_vec3_of(0, 0, 0)));
    put3(s, CT_POSITION, add3(get3(s, CT_POSITION), by));
    if (has(s, CT_AXIS_OFFSET)) put3(s, CT_AXIS_OFFSET, add3(get3(s, CT_AXIS_OFFSET), by));
}

SMALL lanes3 center_of(const ct_controller *c, subject s) {
    return add3(splat3(c->def->center), get3(s, CT_AXIS_OFFSET));
}

SMALL void orbit(const ct_controller *c, subject s, const moment *m, mask acts) {
    lanes sine;
    lanes4 turn;
    half_angle(progress(c->def, m), &sine, &turn.w);
    turn.v = scale3(splat3(c->axis), sine);
    lanes3 center = center_of(c, s), position = get3(s, CT_POSITION);
    lanes3 turned = add3(center, rotate3(turn, sub3(position, center)));
    put3(s, CT_POSITION, choose3(acts, turned, position));
    if (c->type != CT_CONTROLLER_SPIN || !has(s, CT_ROTATION)) return;

    lanes4 q = get_rotation(s);
    lanes3 v = add3(add_scaled3(scale3(q.v, turn.w), turn.v, q.w), cross3(turn.v, q.v));
    lanes w = sub(mul(turn.w, q.w), dot3(turn.v, q.v));
    lanes k = per_length(root(add(dot3(v, v), mul(w, w))));
    put_rotation_where(acts, s, (lanes4){scale3(v, k), mul(w, k)});
}

SMALL void move_radially(const ct_controller *c, subject s, const moment *m, mask acts) {
    lanes3 center = center_of(c, s), position = get3(s, CT_POSITION);
    lanes3 outward = sub3(position, center);
    lanes distance = length3(outward), step = progress(c->def, m);
    lanes3 moved = add_scaled3(position, outward, mul(step, per_length(distance)));
    moved = choose3(below(add(distance, step), splat(0)), center, moved);
    put3(s, CT_POSITION, choose3(acts, moved, position));
}

/* The differences between whole levels gained since time 0 add up to the exact rate, with no carry
 * to keep. */
SMALL lanes shifted_level(const ct_controller *c, int channel, subject s, const moment *m) {
    float rate = (float)c->def->color_rate[channel];
    if (rate == 0) return get_level(s, channel);
    lanes change = sub(whole(times(m->now, rate)), whole(times(m->before, rate)));
    return limit(add(get_level(s, channel), change), 0, 255);
}

SMALL void shift_color(const ct_controller *c, subject s, const moment *m, mask acts) {
    const lanes levels[4] = {shifted_level(c, 0, s, m), shifted_level(c, 1, s, m),
                             shifted_level(c, 2, s, m), shifted_level(c, 3, s, m)};
    put_where(acts, s, CT_COLOR, pack_color(levels));
}

SMALL void put_color_where(mask acts, subject s, const lanes levels[4]) {
    const lanes limited[4] = {limit(levels[0], 0, 255), limit(levels[1], 0, 255),
                              limit(levels[2], 0, 255), limit(levels[3], 0, 255)};
    put_where(acts, s, CT_COLOR, pack_color(limited));
}

SMALL void ramp_color(const ct_controller *c, subject s, const moment *m, mask acts) {
    lanes levels[4];
    gradient_color(&c->ramp, times(m->now, 1000), levels);
    if (c->def->alpha_only) {
        levels[0] = get_level(s, 0), levels[1] = get_level(s, 1), levels[2] = get_level(s, 2);
    }
    put_color_where(acts, s, levels);
}

/* As ct_noise_at, in single precision. */
SMALL lanes noise_now(const ct_controller *c, const moment *m, float phase) {
    const ct_noise *noise = c->noise;
    float size = (float)noise->table_size;
    lanes x = plus(times(m->now, 1000), phase), sum = splat(0);
    for (const ct_octave *o = noise->octaves; o < noise->octaves + noise->octave_count; o++) {
        lanes y = plus(times(x, (float)o->per_wavelength), (float)o->offset), floored = whole(y);
        lanes laps = whole(divide(floored, splat(size)));
        lanes index = limit(sub(floored, times(laps, size)), 0, size - 1), next = plus(index, 1);
        next = choose(below(next, splat(size)), next, splat(0));
        lanes value =
            mix(look_up(noise->tables, index), look_up(noise->tables, next), sub(y, floored));
        sum = add(sum, times(most(value, times(value, -1)), o->weight));
    }
    return sum;
}

SMALL void flicker_color(const ct_controller *c, subject s, lanes noise, mask acts) {
    ct_color base = c->def->color;
    lanes levels[4] = {splat(base.r), splat(base.g), splat(base.b), plus(noise, base.a)};
    put_color_where(acts, s, levels);
}

/* One float of the vertices with these indices; `first` is that of the curve's first. */
SMALL lanes of_vertex(const float *first, lanes index) {
    enum { FLOATS = sizeof(ct_curve_vertex) / sizeof(float) };
    return look_up(first, times(index, FLOATS));
}

SMALL lanes along_piece(const float *first, lanes piece, lanes f) {
    return mix(of_vertex(first, piece), of_vertex(first, plus(piece, 1)), f);
}

/* As ct_curve_at's position. */
SMALL lanes3 curve_position(const ct_curve *curve, lanes fraction) {
    const ct_curve_vertex *v = curve->vertices;
    lanes distance = times(limit(fraction, 0, 1), curve->length), piece = splat(0);
    for (int left = curve->vertex_count - 1, half; (half = left / 2) > 0; left -= half) {
        lanes later = plus(piece, (float)half);
        piece = choose(at_most(of_vertex(&v->distance, later), distance), later, piece);
    }
    lanes start = of_vertex(&v->distance, piece);
    lanes length = sub(of_vertex(&v->distance, plus(piece, 1)), start);
    lanes f = choose(below(splat(0), length), divide(sub(distance, start), length), splat(0));
    return (lanes3){along_piece(&v->position.x, piece, f), along_piece(&v->position.y, piece, f),
                    along_piece(&v->position.z, piece, f)};
}

SMALL void follow_curve(const ct_controller *c, subject s, const moment *m, mask acts) {
    lanes fraction = times(m->now, c->per_span_s);
    carry(acts, s, sub3(curve_position(c->curve, fraction), get3(s, CT_POSITION)));
    if (!c->def->face_along || !has(s, CT_ROTATION)) return;
    float fractions[LANES], q[4][LANES];
    store(fractions, fraction);
    for (int i = 0; i < LANES; i++) {
        ct_quat turn = ct_curve_at(c->curve, fractions[i]).rotation;
        q[0][i] = turn.x, q[1][i] = turn.y, q[2][i] = turn.z, q[3][i] = turn.w;
    }
    put_rotation_where(acts, s, (lanes4){{load(q[0]), load(q[1]), load(q[2])}, load(q[3])});
}

SMALL lanes grown_scale(const ct_controller_def *def, subject s, const moment *m) {
    lanes scale = add(get(s, CT_SCALE), times(m->step, def->scale_rate));
    lanes low = splat(def->scale_min);
    return choose(below(scale, low), low, least(scale, splat(def->scale_max)));
}

/* Defines a loop that does `action` with `c`, `s`, `m` and `acts` for each member of a group. Only
 * the scalar build meets timelines, which are not laid out as blocks are. */
#define CONTROL_LOOP(name, action)                                                                 \
    LOOP void name(const ct_controller *restrict c, const group *restrict g) {                     \
        const ct_layout layout = LANES > 1 ? block_layout(g->layout) : *g->layout;                 \
        for (int member = 0; member < g->size; member++) {                                         \
            const subject s = member_of(g->at, &layout, member);                                   \
            const moment *m = &g->moments[member];                                                 \
            const mask acts =                                                                      \
                both(at_most(splat(c->start_s), m->now), at_most(m->now, splat(c->end_s)));        \
            action;                                                                                \
        }                                                                                          \
    }

CONTROL_LOOP(move_loop, carry(acts, s, scale3(splat3(c->def->direction), progress(c->def, m))))
CONTROL_LOOP(roll_loop, put_where(acts, s, CT_ROLL, add(get(s, CT_ROLL), progress(c->def, m))))
CONTROL_LOOP(orbit_loop, orbit(c, s, m, acts))
CONTROL_LOOP(radial_loop, move_radially(c, s, m, acts))
CONTROL_LOOP(curve_loop, follow_curve(c, s, m, acts))
CONTROL_LOOP(color_rate_loop, shift_color(c, s, m, acts))
CONTROL_LOOP(color_ramp_loop, ramp_color(c, s, m, acts))
CONTROL_LOOP(color_noise_loop, flicker_color(c, s, noise_now(c, m, g->noise_phase), acts))
CONTROL_LOOP(scale_rate_loop, put_where(acts, s, CT_SCALE, grown_scale(c->def, s, m)))
CONTROL_LOOP(scale_ramp_loop,
             put_where(acts, s, CT_SCALE, gradient_number(&c->ramp, times(m->now, 1000))))
CONTROL_LOOP(scale_noise_loop, put_where(acts, s, CT_SCALE_NOISE, noise_now(c, m, g->noise_phase)))

SMALL void control(const ct_controller *c, const group *g) {
    switch (c->type) {
    // clang-format off
    case CT_CONTROLLER_MOVE: move_loop(c, g); break;
    case CT_CONTROLLER_ROLL: roll_loop(c, g); break;
    case CT_CONTROLLER_SPIN:
    case CT_CONTROLLER_ORBIT: orbit_loop(c, g); break;
    case CT_CONTROLLER_RADIAL: radial_loop(c, g); break;
    case CT_CONTROLLER_CURVE: curve_loop(c, g); break;
    case CT_CONTROLLER_COLOR_RATE: color_rate_loop(c, g); break;
    case CT_CONTROLLER_COLOR_RAMP: color_ramp_loop(c, g); break;
    case CT_CONTROLLER_COLOR_NOISE: color_noise_loop(c, g); break;
    case CT_CONTROLLER_SCALE_RATE: scale_rate_loop(c, g); break;
    case CT_CONTROLLER_SCALE_RAMP: scale_ramp_loop(c, g); break;
    case CT_CONTROLLER_SCALE_NOISE: scale_noise_loop(c, g); break;
    case CT_CONTROLLER_NOISE: break;
        // clang-format on
    }
}

#endif
