/* The matrices and colours of particles with a transform, for a step or for a picture. */
#ifndef CT_EFFECT_KERNELS_POSE_H
#define CT_EFFECT_KERNELS_POSE_H

#include "effect/kernels/forces.h"
#include "effect/kernels/values.h"

SMALL lanes3 turned(const matrix *m, lanes3 v) {
    return add_scaled3(add_scaled3(scale3(m->x, v.x), m->y, v.y), m->z, v.z);
}

SMALL void turn_axes(const matrix *by, matrix *m) {
    m->x = turned(by, m->x), m->y = turned(by, m->y), m->z = turned(by, m->z);
}

SMALL matrix splat_matrix(const ct_transform *t) {
    return (matrix){splat3(t->x), splat3(t->y), splat3(t->z), splat3(t->origin)};
}

SMALL matrix unit_matrix(lanes scale) {
    const lanes zero = splat(0);
    return (matrix){{scale, zero, zero}, {zero, scale, zero}, {zero, zero, scale}, ZERO3};
}

SMALL matrix get_axes(subject s, ct_attribute a) {
    lanes3 all[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        all[i] = (lanes3){load(place_of(s, a, 3 * i)), load(place_of(s, a, 3 * i + 1)),
                          load(place_of(s, a, 3 * i + 2))};
    }
    return (matrix){all[0], all[1], all[2], ZERO3};
}

/* Turns two axes, the first towards the second. */
SMALL void turn_pair(lanes angle, lanes3 *first, lanes3 *second) {
    lanes sine, cosine;
    sine_cosine(angle, &sine, &cosine);
    const lanes3 before = *first;
    *first = add_scaled3(scale3(before, cosine), *second, sine);
    *second = sub3(scale3(*second, cosine), scale3(before, sine));
}

/* About z, then x, then y. Most rotations keep one or two of their angles at 0. */
SMALL matrix euler_of(const posing *c, const operand angles[3], int member) {
    lanes sx = splat(0), cx = splat(1), sy = sx, cy = cx;
    if (!is_zero(c, angles[0])) sine_cosine(angles[0][member], &sx, &cx);
    if (!is_zero(c, angles[1])) sine_cosine(angles[1][member], &sy, &cy);
    matrix m = {{cy, splat(0), times(sy, -1)},
                {mul(sy, sx), cx, mul(cy, sx)},
                {mul(sy, cx), times(sx, -1), mul(cy, cx)},
                ZERO3};
    if (!is_zero(c, angles[2])) turn_pair(angles[2][member], &m.x, &m.y);
    return m;
}

SMALL void rotate_axes(lanes4 q, matrix *m) {
    m->x = rotate3(q, m->x), m->y = rotate3(q, m->y), m->z = rotate3(q, m->z);
}

SMALL lanes4 turn_about_axis(const operand *results, int member) {
    lanes3 axis = result3(results, CT_RESULT_AXIS, member);
    const lanes length = length3(axis);
    axis = choose3(below(length, splat(1e-3f)), splat3(ct_vec3_of(0, 1, 0)),
                   scale3(axis, per_length(length)));
    lanes sine, cosine;
    half_angle(results[CT_RESULT_ANGLE][member], &sine, &cosine);
    return (lanes4){scale3(axis, sine), cosine};
}

/* Its place in its parent, before forces. */
LOOP void position_loop(posing *restrict c, const operand *restrict results) {
    const ct_element *element = c->job->element;
    const ct_layout layout = *c->layout;
    const bool has_place = c->plan->has_place, is_pushed = c->plan->forces[0].has_steady;
    const bool moves = element->has_motion && element->moves_in_parent;
    const bool turns = ct_layout_has(&layout, CT_BASIS) && !c->plan->stands_still;
    for (int i = 0, size = c->size; i < size; i++) {
        const subject s = member_of(c->blocks, &layout, i);
        lanes3 origin = result3(results, CT_RESULT_POSITION, i);
        if (turns) {
            const matrix basis = get_axes(s, CT_BASIS);
            origin = turned(&basis, origin);
        }
        if (has_place) origin = add3(origin, get3(s, CT_PLACE));
        if (moves) origin = add3(origin, get3(s, CT_POSITION));
        if (is_pushed) origin = add3(origin, steady_drift(c, c->plan->forces, i));
        c->matrices[i].origin = origin;
    }
}

LOOP void fixed_axes_loop(posing *restrict c, const operand *restrict results) {
    const matrix fixed = splat_matrix(&c->plan->fixed_rotation);
    for (int i = 0, size = c->size; i < size; i++) {
        const lanes3 scale = result3(results, CT_RESULT_SCALE, i);
        matrix *m = &c->matrices[i];
        m->x = scale3(fixed.x, scale.x), m->y = scale3(fixed.y, scale.y),
        m->z = scale3(fixed.z, scale.z);
    }
}

LOOP void euler_axes_loop(posing *restrict c, const operand *restrict results) {
    for (int i = 0, size = c->size; i < size; i++) {
        const matrix turn_by = euler_of(c, results + CT_RESULT_ROTATION, i);
        const lanes3 scale = result3(results, CT_RESULT_SCALE, i);
        matrix *m = &c->matrices[i];
        m->x = scale3(turn_by.x, scale.x), m->y = scale3(turn_by.y, scale.y);
        m->z = scale3(turn_by.z, scale.z);
    }
}

/* Its axes in its parent. */
LOOP void find_axes(posing *restrict c, const operand *restrict results) {
    const ct_transform_plan *plan = c->plan;
    (plan->has_fixed_rotation ? fixed_axes_loop : euler_axes_loop)(c, results);
    for (int i = 0; plan->has_axis && i < c->size; i++)
        rotate_axes(turn_about_axis(results, i), &c->matrices[i]);
    const bool has_basis =
        ct_layout_has(c->layout, CT_BASIS) && plan->def->aim != CT_AIM_ALONG_MOTION;
    for (int i = 0; has_basis && i < c->size; i++) {
        const matrix basis = get_axes(posed(c, i), CT_BASIS);
        turn_axes(&basis, &c->matrices[i]);
    }
    for (int i = 0; ct_layout_has(c->layout, CT_ROTATION) && i < c->size; i++)
        rotate_axes(get_rotation(posed(c, i)), &c->matrices[i]);
}

/* The matrix that a rule of inheritance takes from. */
SMALL matrix source_of(const posing *c, subject s, ct_inheritance rule) {
    if (rule == CT_INHERIT_NEVER) return unit_matrix(pace_of_run(c, s).v.z);
    if (rule == CT_INHERIT_AT_BIRTH) {
        matrix m = has(s, CT_PARENT_AXES) ? get_axes(s, CT_PARENT_AXES) : unit_matrix(splat(1));
        if (has(s, CT_PARENT_ORIGIN)) m.origin = get3(s, CT_PARENT_ORIGIN);
        return m;
    }
    const unsigned char *rows[LANES];
    if (rule == CT_INHERIT_ALWAYS) {
        find_parents(c, s, rows);
    } else {
        find_runs(c, s, rows);
    }
    return load_matrix(rows);
}

/* The axis at the length of another. One that has no length itself has no direction to give. */
SMALL lanes3 as_long_as(lanes3 axis, lanes3 other) {
    const lanes square = dot3(axis, axis);
    return scale3(axis, choose(below(splat(1e-20f), square),
                               root(divide(dot3(other, other), square)), splat(0)));
}

SMALL void take_lengths(matrix *frame, const matrix *other) {
    const lanes longest =
        most(most(dot3(frame->x, frame->x), dot3(frame->y, frame->y)), dot3(frame->z, frame->z));
    const mask is_point = below(longest, splat(1e-6f));
    if (any(is_point)) {
        const matrix unit = unit_matrix(splat(1));
        frame->x = choose3(is_point, unit.x, frame->x),
        frame->y = choose3(is_point, unit.y, frame->y);
        frame->z = choose3(is_point, unit.z, frame->z);
    }
    frame->x = as_long_as(frame->x, other->x), frame->y = as_long_as(frame->y, other->y);
    frame->z = as_long_as(frame->z, other->z);
}

/* Fills the chunk's frames. Where the rules differ, the rotation's axes take the scale's lengths.
 */
LOOP void frames_loop(posing *restrict c) {
    const ct_inherit_def rules = c->job->element->bindings;
    const int size = c->size;
    for (int i = 0; i < size; i++) c->frames[i] = source_of(c, posed(c, i), rules.rotation);
    for (int i = 0; rules.scale != rules.rotation && i < size; i++) {
        const matrix other = source_of(c, posed(c, i), rules.scale);
        take_lengths(&c->frames[i], &other);
    }
    for (int i = 0; rules.position != rules.rotation && i < size; i++)
        c->frames[i].origin = source_of(c, posed(c, i), rules.position).origin;
}

SMALL lanes3 cut_to(lanes3 v, lanes longest) {
    const lanes length = length3(v);
    return choose3(below(longest, length), scale3(v, mul(longest, per_length(length))), v);
}

SMALL lanes3 steer(const posing *c, const operand *results, int member, bool steps) {
    const ct_transform_plan *plan = c->plan;
    const subject s = posed(c, member);
    const lanes3 first = result3(results, CT_RESULT_VELOCITY, member);
    const float scale = plan->def->steering.scale;
    lanes3 at = state3(s, plan->steered), velocity = state3(s, plan->steering);
    if (!steps) return add_scaled3(at, sub3(velocity, first), times(c->lead_s[member], scale));
    const mask is_new = below(c->tick[member], splat(0.5f));
    at = choose3(is_new, c->matrices[member].origin, at);
    velocity = choose3(is_new, first, velocity);
    const matrix frame = c->frames[member], parent = source_of(c, s, CT_INHERIT_ALWAYS);
    const lanes speed = results[CT_RESULT_SPEED][member];
    const lanes3 way = sub3(parent.origin, add3(frame.origin, turned(&frame, at)));
    const lanes3 goal =
        cut_to(scale3(way, over(splat(plan->tick_rate), pace_of_run(c, s).v.z)), speed);
    velocity = cut_to(mix3(velocity, goal, results[CT_RESULT_TURN][member]), speed);
    at = add_scaled3(at, sub3(velocity, first), splat(scale * plan->tick_s));
    keep3_where(c->acts[member], s, CT_STATE, plan->steered, at);
    keep3_where(c->acts[member], s, CT_STATE, plan->steering, velocity);
    return at;
}

/* Keeps where it is, and how far it has come; at birth, no way. */
SMALL void note_move(const posing *c, int member, int last, int moved) {
    const subject s = posed(c, member);
    const lanes3 now = c->matrices[member].origin;
    if (moved != CT_ABSENT) {
        const lanes3 move = sub3(now, state3(s, last));
        mask counts = both(c->acts[member], below(splat(0), c->age[member]));
        if (moved == c->plan->world_move)
            counts = both(counts, below(splat(1e-12f), dot3(move, move)));
        keep3_where(counts, s, CT_STATE, moved, move);
    }
    keep3_where(c->acts[member], s, CT_STATE, last, now);
}

LOOP void local_forces_loop(posing *c, const operand *results, bool steps) {
    const ct_transform_plan *plan = c->plan;
    const ct_force_set *set = &plan->forces[0];
    for (int i = 0; i < c->size; i++) {
        const subject s = posed(c, i);
        lanes3 *origin = &c->matrices[i].origin;
        if (plan->steering != CT_ABSENT) *origin = steer(c, results, i, steps);
        if (set->count == 0) continue;
        if (steps) {
            const lanes3 next = add3(*origin, drift_after(set, s, splat(plan->tick_s)));
            push_by_all(plan, set, &(const pushed){s, c->acts[i], next, ZERO3, splat(1)});
        }
        *origin = add3(*origin, drift_after(set, s, c->lead_s[i]));
        if (steps && plan->last_local != CT_ABSENT)
            note_move(c, i, plan->last_local, plan->local_move);
    }
}

/* With z along a direction, and y as near to up as it can be. */
SMALL matrix aimed_along(lanes3 direction) {
    const axes facing = facing_along(unit3(direction));
    return (matrix){facing.x, facing.y, facing.z, ZERO3};
}

/* A frame with only the lengths of its axes, or with those turned to the camera. */
LOOP void aim_frame(const posing *c, matrix *frame) {
    const matrix aim = c->plan->def->aim == CT_AIM_AT_CAMERA
                           ? aimed_along(sub3(splat3(c->job->camera->eye), frame->origin))
                           : unit_matrix(splat(1));
    frame->x = scale3(aim.x, length3(frame->x));
    frame->y = scale3(aim.y, length3(frame->y));
    frame->z = scale3(aim.z, length3(frame->z));
}

LOOP void world_loop(posing *restrict c, ct_axes_needed needed) {
    const bool is_aimed = c->plan->def->aim != CT_AIM_NONE, is_centered = c->plan->is_centered;
    for (int i = 0, size = c->size; i < size; i++) {
        matrix *frame = &c->frames[i], *m = &c->matrices[i];
        m->origin = is_centered ? frame->origin : add3(frame->origin, turned(frame, m->origin));
        if (needed == CT_NO_AXES) continue;
        if (is_aimed) aim_frame(c, frame);
        m->x = turned(frame, m->x), m->y = turned(frame, m->y);
        if (needed == CT_ALL_AXES) m->z = turned(frame, m->z);
    }
}

/* They see the world from the effect's position, at its scale. */
SMALL void push_in_world(const posing *c, int member) {
    const ct_transform_plan *plan = c->plan;
    const subject s = posed(c, member);
    const unsigned char *rows[LANES];
    find_runs(c, s, rows);
    const lanes3 origin = load_matrix(rows).origin;
    const lanes4 target = load_rows4(rows, offsetof(ct_run_view, target));
    const lanes per_scale = over(splat(1), pace_of_run(c, s).v.z);
    const lanes3 at = choose3(below(splat(0), c->age[member]), state3(s, plan->last_world),
                              c->matrices[member].origin);
    push_by_all(plan, &plan->forces[1],
                &(const pushed){s, c->acts[member], scale3(sub3(at, origin), per_scale),
                                scale3(sub3(target.v, origin), mul(per_scale, target.w)),
                                per_scale});
}

LOOP void world_extras_loop(posing *c, ct_axes_needed needed, bool steps) {
    const ct_transform_plan *plan = c->plan;
    const ct_force_set *set = &plan->forces[1];
    const ct_camera *camera = c->job->camera;
    const ct_transform view = {camera->right, camera->up, camera->forward, camera->eye};
    for (int i = 0; i < c->size; i++) {
        const subject s = posed(c, i);
        matrix *m = &c->matrices[i];
        if (plan->def->before_camera) m->origin = through(&view, m->origin);
        if (c->job->element->has_motion && !c->job->element->moves_in_parent)
            m->origin = add3(m->origin, get3(s, CT_POSITION));
        if (steps && set->count > 0) push_in_world(c, i);
        if (set->count > 0 || set->has_steady) {
            const lanes3 drift =
                set->has_steady ? steady_drift(c, set, i) : drift_after(set, s, c->lead_s[i]);
            m->origin = add_scaled3(m->origin, drift, pace_of_run(c, s).v.z);
        }
        if (steps && plan->last_world != CT_ABSENT)
            note_move(c, i, plan->last_world, plan->world_move);
        if (plan->def->aim != CT_AIM_ALONG_MOTION || needed == CT_NO_AXES) continue;
        const matrix aim = aimed_along(state3(s, plan->world_move));
        turn_axes(&aim, m);
    }
}

/* Runs the program, and fills the chunk's matrices. A step also moves the particles' state on. */
LOOP void pose_chunk(posing *c, const ct_program *program, const operand *results,
                     ct_axes_needed needed, bool steps) {
    const ct_transform_plan *plan = c->plan;
    run_program(c, program);
    frames_loop(c);
    if (!plan->is_centered) position_loop(c, results);
    if (needed != CT_NO_AXES) find_axes(c, results);
    if (plan->forces[0].count > 0 || plan->steering != CT_ABSENT)
        local_forces_loop(c, results, steps);
    world_loop(c, needed);
    if (plan->forces[1].has_steady || plan->last_world != CT_ABSENT ||
        c->job->element->has_motion || plan->def->before_camera)
        world_extras_loop(c, needed, steps);
}

SMALL void unpack_factors(lanes color, lanes factors[4]) {
    float bits[LANES];
    store(bits, color);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) factors[i] = times(load_channel(bits, i), 1.0f / 255);
}

SMALL lanes parent_color(const posing *c, subject s) {
    const unsigned char *rows[LANES];
    find_parents(c, s, rows);
    return load_handed_end(rows).v.z;
}

LOOP void take_color(const posing *c, subject s, bool lags, lanes factors[4]) {
    const ct_inheritance rules[] = {c->job->element->bindings.color,
                                    c->job->element->bindings.alpha};
    lanes now[4], before[4];
    unpack_factors(has(s, CT_PARENT_COLOR) ? get(s, CT_PARENT_COLOR) : splat(0), before);
    const bool is_current =
        !lags && (rules[0] >= CT_INHERIT_ALWAYS || rules[1] >= CT_INHERIT_ALWAYS);
    unpack_factors(is_current ? parent_color(c, s) : splat(0), now);
    for (int i = 0; i < 4; i++) {
        const ct_inheritance rule = rules[i / 3];
        if (rule >= CT_INHERIT_ALWAYS && !lags) factors[i] = mul(factors[i], now[i]);
        if (rule != CT_INHERIT_NEVER && (rule != CT_INHERIT_ALWAYS || lags))
            factors[i] = mul(factors[i], before[i]);
    }
}

/* What multiplies each of its colours: its alpha, and what it inherits. */
SMALL void color_factors(const posing *c, const operand *results, int member, bool lags,
                         lanes factors[4]) {
    factors[0] = factors[1] = factors[2] = splat(1);
    factors[3] = limit(results[CT_RESULT_ALPHA][member], 0, 1);
    if (c->job->element->bindings.color == CT_INHERIT_NEVER &&
        c->job->element->bindings.alpha == CT_INHERIT_NEVER)
        return;
    lanes taken[4] = {factors[0], factors[1], factors[2], factors[3]};
    take_color(c, posed(c, member), lags, taken);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) factors[i] = taken[i];
}

SMALL lanes color_from(const operand levels[4], int member, const lanes factors[4]) {
    lanes rgba[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) rgba[i] = mul(least(levels[i][member], splat(255)), factors[i]);
    return pack_levels(rgba);
}

#endif
