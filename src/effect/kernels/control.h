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

SMALL subject member_of(const group *g, int index) {
    size_t lane = (size_t)index * LANES;
    size_t offset =
        lane / CT_BLOCK * (size_t)g->layout->block_size + lane % CT_BLOCK * sizeof(float);
    return (subject){g->at + offset, g->layout};
}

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

SMALL void put_level_where(mask acts, subject s, int channel, lanes level) {
    lanes chosen = choose(acts, limit(level, 0, 255), get_level(s, channel));
    store_channel(place_of(s, CT_COLOR, 0), channel, chosen);
}

/* The differences between whole levels gained since time 0 add up to the exact rate, with no carry
 * to keep. */
SMALL void shift_level(int channel, float rate, subject s, const moment *m, mask acts) {
    lanes change = sub(whole(times(m->now, rate)), whole(times(m->before, rate)));
    put_level_where(acts, s, channel, add(get_level(s, channel), change));
}

/* Replaces the channels from `first` on. */
SMALL void put_color_where(mask acts, subject s, const lanes levels[4], int first) {
    for (int i = first; i < 4; i++) put_level_where(acts, s, i, levels[i]);
}

SMALL void ramp_color(const ct_controller *c, subject s, const moment *m, mask acts) {
    lanes levels[4];
    gradient_color(&c->ramp, times(m->now, 1000), levels);
    put_color_where(acts, s, levels, c->def->alpha_only ? 3 : 0);
}

SMALL lanes noise_now(const ct_controller *c, const moment *m, float phase) {
    float values[LANES];
    store(values, m->now);
    for (int i = 0; i < LANES; i++) {
        values[i] = ct_noise_at(c->noise, 0, 1000.0 * values[i] + phase);
    }
    return load(values);
}

SMALL void flicker_color(const ct_controller *c, subject s, lanes noise, mask acts) {
    ct_color base = c->def->color;
    lanes levels[4] = {splat(base.r), splat(base.g), splat(base.b), plus(noise, base.a)};
    put_color_where(acts, s, levels, 0);
}

SMALL void follow_curve(const ct_controller *c, subject s, const moment *m, mask acts) {
    float fractions[LANES], p[3][LANES], q[4][LANES];
    store(fractions, times(m->now, c->per_span_s));
    for (int i = 0; i < LANES; i++) {
        ct_curve_point point = ct_curve_at(c->curve, fractions[i]);
        p[0][i] = point.position.x, p[1][i] = point.position.y, p[2][i] = point.position.z;
        q[0][i] = point.rotation.x, q[1][i] = point.rotation.y, q[2][i] = point.rotation.z;
        q[3][i] = point.rotation.w;
    }
    carry(acts, s, sub3((lanes3){load(p[0]), load(p[1]), load(p[2])}, get3(s, CT_POSITION)));
    if (c->def->face_along && has(s, CT_ROTATION)) {
        put_rotation_where(acts, s, (lanes4){{load(q[0]), load(q[1]), load(q[2])}, load(q[3])});
    }
}

SMALL lanes grown_scale(const ct_controller_def *def, subject s, const moment *m) {
    lanes scale = add(get(s, CT_SCALE), times(m->step, def->scale_rate));
    lanes low = splat(def->scale_min);
    return choose(below(scale, low), low, least(scale, splat(def->scale_max)));
}

/* Does `action` with `s`, `m` and `acts` for each member. */
#define FOR_EACH(action)                                                                           \
    for (int member = 0; member < g->size; member++) {                                             \
        const subject s = member_of(g, member);                                                    \
        const moment *m = &g->moments[member];                                                     \
        const mask acts =                                                                          \
            both(at_most(splat(c->start_s), m->now), at_most(m->now, splat(c->end_s)));            \
        action;                                                                                    \
    }

SMALL void control(const ct_controller *given, const group *g) {
    /* Copies, which the compiler can tell that no store to a particle changes. */
    const ct_controller_def def = *given->def;
    ct_controller copy = *given, *c = &copy;
    copy.def = &def;
    switch (c->type) {
    case CT_CONTROLLER_MOVE:
        FOR_EACH(carry(acts, s, scale3(splat3(def.direction), progress(&def, m))))
        break;
    case CT_CONTROLLER_ROLL:
        FOR_EACH(put_where(acts, s, CT_ROLL, add(get(s, CT_ROLL), progress(&def, m))))
        break;
    case CT_CONTROLLER_SPIN:
    case CT_CONTROLLER_ORBIT:
        FOR_EACH(orbit(c, s, m, acts))
        break;
    case CT_CONTROLLER_RADIAL:
        FOR_EACH(move_radially(c, s, m, acts))
        break;
    case CT_CONTROLLER_COLOR_RATE:
        for (int channel = 0; channel < 4; channel++) {
            float rate = (float)given->def->color_rate[channel];
            if (rate != 0) FOR_EACH(shift_level(channel, rate, s, m, acts))
        }
        break;
    case CT_CONTROLLER_SCALE_RATE:
        FOR_EACH(put_where(acts, s, CT_SCALE, grown_scale(&def, s, m)))
        break;
    case CT_CONTROLLER_COLOR_NOISE:
        FOR_EACH(flicker_color(c, s, noise_now(c, m, g->noise_phase), acts))
        break;
    case CT_CONTROLLER_COLOR_RAMP:
        FOR_EACH(ramp_color(c, s, m, acts))
        break;
    case CT_CONTROLLER_SCALE_NOISE:
        FOR_EACH(put_where(acts, s, CT_SCALE_NOISE, noise_now(c, m, g->noise_phase)))
        break;
    case CT_CONTROLLER_CURVE:
        FOR_EACH(follow_curve(c, s, m, acts))
        break;
    case CT_CONTROLLER_SCALE_RAMP:
        FOR_EACH(put_where(acts, s, CT_SCALE, gradient_number(&c->ramp, times(m->now, 1000))))
        break;
    case CT_CONTROLLER_NOISE:
        break;
    }
}

#endif
