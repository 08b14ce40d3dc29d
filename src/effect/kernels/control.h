/* One step of one controller, as one tight loop over a group. Lanes outside its time window must
 * come out bit for bit as they went in, whatever their neighbours do, or the paths would disagree.
 */
#ifndef CT_EFFECT_KERNELS_CONTROL_H
#define CT_EFFECT_KERNELS_CONTROL_H

#include "effect/kernels/lookup.h"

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
    turn.v = scale3(splat3(c->spin_axis), sine);
    put_rotation_where(acts, s, unit4(combine(turn, get_rotation(s))));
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

SMALL lanes noise_now(const ct_controller *c, const moment *m, float phase) {
    return noise_along(c->noise, 0, plus(times(m->now, 1000), phase));
}

SMALL void flicker_color(const ct_controller *c, subject s, lanes noise, mask acts) {
    ct_color base = c->def->color;
    lanes levels[4] = {splat(base.r), splat(base.g), splat(base.b), plus(noise, base.a)};
    put_color_where(acts, s, levels);
}

SMALL void follow_curve(const ct_controller *c, subject s, const moment *m, mask acts) {
    const curve_place on = place_on_curve(c->curve, times(m->now, c->per_span_s));
    carry(acts, s, sub3(mix3(on.from, on.to, on.f), get3(s, CT_POSITION)));
    if (c->def->face_along && has(s, CT_ROTATION))
        put_rotation_where(acts, s, curve_rotation(c->curve, &on));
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
