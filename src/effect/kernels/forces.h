/* The forces of particles with a transform, one tick at a time. */
#ifndef CT_EFFECT_KERNELS_FORCES_H
#define CT_EFFECT_KERNELS_FORCES_H

#include "effect/kernels/formulas.h"

#define ZERO3 ((lanes3){splat(0), splat(0), splat(0)})

SMALL lanes floor_of(lanes x) {
    const lanes cut = whole(x);
    return choose(below(x, cut), plus(cut, -1), cut);
}

/* Splits a coordinate into its cell, of a table that repeats, and its place within that. */
SMALL lanes cell_of(lanes x, float period, lanes *within) {
    x = limit(x, -1e7f, 1e7f);
    const lanes cell = floor_of(x);
    *within = sub(x, cell);
    return sub(cell, times(floor_of(times(cell, 1 / period)), period));
}

/* A value with its gradient, between two others along one axis. */
SMALL lanes4 blend_corners(lanes4 a, lanes4 b, lanes f, int axis) {
    const lanes f2 = mul(f, f), rest = plus(f, -1);
    const lanes weight = mul(mul(f2, f), plus(mul(f, plus(times(f, 6), -15)), 10));
    const lanes rise = mul(sub(b.w, a.w), times(mul(f2, mul(rest, rest)), 30));
    lanes4 mixed = {mix3(a.v, b.v, weight), mix(a.w, b.w, weight)};
    lanes *along = axis == 0 ? &mixed.v.x : axis == 1 ? &mixed.v.y : &mixed.v.z;
    *along = add(*along, rise);
    return mixed;
}

SMALL lanes4 along_z(const ct_perlin *noise, lanes index, lanes3 from) {
    const unsigned char *rows[LANES];
    find_rows(noise->slopes, sizeof *noise->slopes, index, rows);
    lanes4 near = load_rows4(rows, 0), far = load_rows4(rows, sizeof *noise->slopes);
    near.w = dot3(near.v, from);
    far.w = dot3(far.v, (lanes3){from.x, from.y, plus(from.z, -1)});
    return blend_corners(near, far, from.z, 2);
}

/* Adds the gradient and the value of its octaves. */
LOOP void add_perlin(const ct_perlin *noise, const lanes3 *point, int octaves, lanes4 *sum) {
    float frequency = 1;
    for (int octave = 0; octave < octaves; octave++) {
        lanes3 f;
        const lanes x = cell_of(times(point->x, frequency), CT_NOISE_PERIOD, &f.x);
        const lanes y = cell_of(times(point->y, frequency), CT_NOISE_PERIOD, &f.y);
        const lanes z = cell_of(times(point->z, frequency), CT_NOISE_PERIOD, &f.z);
        lanes4 sides[2];
        for (int i = 0; i < 2; i++) {
            const lanes row = add(look_up(noise->order + i, x), y), across = plus(f.x, (float)-i);
            const lanes4 low =
                along_z(noise, add(look_up(noise->order, row), z), (lanes3){across, f.y, f.z});
            const lanes4 high = along_z(noise, add(look_up(noise->order + 1, row), z),
                                        (lanes3){across, plus(f.y, -1), f.z});
            sides[i] = blend_corners(low, high, f.y, 1);
        }
        const lanes4 found = blend_corners(sides[0], sides[1], f.x, 0);
        *sum = (lanes4){add3(sum->v, found.v), add(sum->w, times(found.w, 1 / frequency))};
        frequency *= 2;
    }
}

SMALL lanes3 fine_noise(const ct_force_plan *force, lanes3 point) {
    lanes4 of[3];
    for (int i = 0; i < 3; i++) {
        of[i] = (lanes4){ZERO3, splat(0)};
        add_perlin(&force->noise[i], &point, force->def->octaves, &of[i]);
    }
    const lanes3 curl = {sub(of[2].v.y, of[1].v.z), sub(of[0].v.z, of[2].v.x),
                         sub(of[1].v.x, of[0].v.y)};
    return scale3(curl, splat(0.5f));
}

SMALL lanes3 coarse_noise(const ct_force_plan *force, lanes3 point) {
    const float side = CT_COARSE_NOISE_SIDE;
    const lanes at[3] = {point.x, point.y, point.z};
    lanes cells[3][2], weights[3][2];
    for (int i = 0; i < 3; i++) {
        cells[i][0] = cell_of(times(at[i], side), side, &weights[i][1]);
        cells[i][1] = choose(below(cells[i][0], splat(side - 1)), plus(cells[i][0], 1), splat(0));
        weights[i][0] = sub(splat(1), weights[i][1]);
    }
    lanes3 sum = ZERO3;
    for (int corner = 0; corner < 8; corner++) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const lanes index =
            add(cells[0][x], times(add(cells[1][y], times(cells[2][z], side)), side));
        const unsigned char *rows[LANES];
        find_rows(force->coarse, sizeof *force->coarse, index, rows);
        sum = add_scaled3(sum, load_rows4(rows, 0).v,
                          mul(mul(weights[0][x], weights[1][y]), weights[2][z]));
    }
    return sum;
}

/* Its tables are made for right-handed space. */
SMALL lanes3 noise_velocity(const ct_force_plan *force, lanes3 at) {
    const float per_cell = force->def->cell_size != 0 ? 1 / force->def->cell_size : 0;
    const lanes3 point = {times(at.x, -per_cell), times(at.y, per_cell), times(at.z, per_cell)};
    const lanes3 found = force->coarse ? coarse_noise(force, point) : fine_noise(force, point);
    return scale3((lanes3){times(found.x, -1), found.y, found.z}, splat(force->def->strength));
}

/* The chord of a tick's way round the circle, so that it keeps its radius. */
SMALL lanes3 vortex_velocity(const ct_force_def *def, lanes3 at, float tick_s) {
    at.y = splat(0);
    const lanes radius = length3(at), per_radius = per_length(radius);
    const lanes3 out = scale3(at, per_radius), round = {out.z, splat(0), times(out.x, -1)};
    const lanes speed = def->rigid ? times(radius, def->strength) : splat(def->strength);
    const lanes inward = mul(mul(speed, speed), times(per_radius, tick_s / 2));
    const lanes along = root(most(sub(mul(speed, speed), mul(inward, inward)), splat(0)));
    return sub3(scale3(round, times(along, def->strength < 0 ? -1 : 1)), scale3(out, inward));
}

SMALL lanes3 attracted_velocity(const ct_force_def *def, lanes3 way, lanes3 velocity,
                                float tick_s) {
    const lanes distance = length3(way);
    const lanes3 toward = scale3(way, per_length(distance));
    lanes pull = splat(def->strength * tick_s);
    if (def->near_range > 0 || def->far_range > 0) {
        const float per_range = 1 / ct_max(def->far_range - def->near_range, 1e-6f);
        pull = mul(pull,
                   sub(splat(1), limit(times(plus(distance, -def->near_range), per_range), 0, 1)));
    }
    const lanes3 pulled = add_scaled3(velocity, toward, pull);
    const lanes3 steered =
        scale3(mix3(unit3(pulled), toward, splat(def->steering)), length3(pulled));
    return choose3(below(distance, splat(SHORTEST_LENGTH)), velocity, steered);
}

/* To a ten-thousandth. */
SMALL lanes arc_cosine(lanes x) {
    const lanes a = least(magnitude(x), splat(1));
    const lanes series =
        plus(mul(a, plus(mul(a, plus(times(a, -0.0187293f), 0.074261f)), -0.2121144f)), 1.5707288f);
    const lanes angle = mul(root(sub(splat(1), a)), series);
    return choose(below(x, splat(0)), sub(splat(CT_PI), angle), angle);
}

SMALL mask is_between(lanes x, float low, float high) {
    return both(at_most(splat(low), x), at_most(x, splat(high)));
}

SMALL lanes falloff_at(const ct_falloff_def *def, lanes3 at) {
    const lanes distance = length3(at);
    const bool is_sphere = def->shape == CT_FALLOFF_SPHERE, is_tube = def->shape == CT_FALLOFF_TUBE;
    mask acts = is_between(distance, def->min_distance, def->max_distance);
    lanes share = raised(plus(distance, is_sphere ? 1 - def->min_distance : 1), splat(-def->power));
    if (!is_sphere) {
        const lanes side = is_tube ? length3((lanes3){at.x, splat(0), at.z})
                                   : arc_cosine(mul(at.y, per_length(distance)));
        const float unit = is_tube ? 1 : 1 / (def->max_side - def->min_side + 1e-6f);
        acts = both(acts, is_between(side, def->min_side, def->max_side));
        share = mul(share, raised(plus(times(plus(side, -def->min_side), unit), 1),
                                  splat(-def->side_power)));
    }
    return choose(acts, share, splat(0));
}

/* What the forces of one space see of a particle. */
typedef struct pushed {
    subject s;
    mask acts;
    lanes3 position, target;
    lanes unit; /* takes its last move to their scale */
} pushed;

LOOP void push_by(const ct_transform_plan *plan, const ct_force_plan *force, const pushed *p) {
    const ct_force_def *def = force->def;
    const lanes3 own = state3(p->s, force->velocity), velocity = through_axes(&force->to_own, own);
    const lanes3 at = sub3(through_axes(&force->to_own, p->position), splat3(def->center));
    const lanes gain = splat(def->strength * plan->tick_s);
    lanes3 change;
    if (def->type == CT_FORCE_ACCELERATE) {
        change = scale3(splat3(def->direction), gain);
    } else if (def->type == CT_FORCE_PUSH) {
        const lanes per_distance = per_length(length3(at));
        change = scale3(scale3(at, per_distance), def->weakens ? mul(gain, per_distance) : gain);
    } else if (def->type == CT_FORCE_DRAG) {
        const int moved = def->in_world ? plan->world_move : plan->local_move;
        change = scale3(through_axes(&force->to_own, state3(p->s, moved)),
                        times(p->unit, -def->strength));
    } else if (def->type == CT_FORCE_VORTEX) {
        change = sub3(vortex_velocity(def, at, plan->tick_s), velocity);
    } else if (def->type == CT_FORCE_NOISE) {
        change = sub3(noise_velocity(force, at), velocity);
    } else {
        const lanes3 way = through_axes(&force->to_own, sub3(p->target, p->position));
        change = sub3(attracted_velocity(def, way, velocity, plan->tick_s), velocity);
    }
    if (def->falloff.shape != CT_FALLOFF_NONE)
        change = scale3(change, falloff_at(&def->falloff, at));
    keep3_where(p->acts, p->s, CT_STATE, force->velocity,
                add3(own, through_axes(&force->from_own, change)));
}

/* How far they have moved it, and will have after a time at their present velocities. */
SMALL lanes3 drift_after(const ct_force_set *set, subject s, lanes time_s) {
    lanes3 drift = state3(s, set->drift);
    for (int i = 0; i < set->count; i++)
        drift = add_scaled3(drift, state3(s, set->items[i].velocity), time_s);
    return drift;
}

SMALL void push_by_all(const ct_transform_plan *plan, const ct_force_set *set, const pushed *p) {
    for (int i = 0; i < set->count; i++) push_by(plan, &set->items[i], p);
    keep3_where(p->acts, p->s, CT_STATE, set->drift, drift_after(set, p->s, splat(plan->tick_s)));
}

/* The sum of a steady force's ticks, the one at birth included. */
SMALL lanes3 steady_drift(const posing *c, const ct_force_set *set, int member) {
    const lanes age = c->age[member];
    const float tick_s = c->plan->tick_s;
    return scale3(splat3(set->steady), times(mul(plus(age, tick_s), plus(age, 2 * tick_s)), 0.5f));
}

#endif
