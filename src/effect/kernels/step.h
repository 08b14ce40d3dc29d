/* Steps particles: their age, their affectors, then their own motion. */
#ifndef CT_EFFECT_KERNELS_STEP_H
#define CT_EFFECT_KERNELS_STEP_H

#include "effect/kernels/control.h"

/* Few enough to stay in the nearest cache from one feature's loop to the next. */
enum { GROUP_BLOCKS = 32 };
#define TURBULENCE_RAD_PER_M 2.3f
/* Drag would shrink a speed until it became denormal, which many processors handle very slowly.
 * Adding this and taking it away again turns such speeds into 0. */
#define SPEED_FLUSH 1e-18f

/* Each axis is pushed according to the other two, so the flow swirls and never bunches up. */
SMALL lanes3 turbulence_at(const ct_step_job *job, lanes3 position) {
    lanes3 p = add_scaled3(splat3(ct_vec3_of(job->turbulence_phase, 2, 4)), position,
                           splat(TURBULENCE_RAD_PER_M));
    lanes3 push = {sine_of(plus(add(p.y, times(p.z, 0.6f)), job->turbulence_phase)),
                   sine_of(add(p.z, times(p.x, 0.6f))), sine_of(add(p.x, times(p.y, 0.6f)))};
    return scale3(push, splat(job->plan->turbulence));
}

SMALL void note_travel(subject s, lanes3 travel) {
    mask moved = below(splat(SHORTEST_LENGTH * SHORTEST_LENGTH), dot3(travel, travel));
    put3(s, CT_TRAVEL, choose3(moved, travel, get3(s, CT_TRAVEL)));
}

/* Moves under a force and drag, and returns the move. */
SMALL lanes3 fly(const ct_step_job *job, subject s, lanes step, lanes3 force) {
    lanes3 velocity = get3(s, CT_VELOCITY);
    lanes3 next =
        scale3(add_scaled3(velocity, force, step), sub(splat(1), times(step, job->drag_loss)));
    lanes3 move = scale3(add3(velocity, next), times(step, 0.5f));
    put3(s, CT_POSITION, add3(get3(s, CT_POSITION), move));
    put3(s, CT_VELOCITY, next);
    return move;
}

SMALL void turn_sheet(const ct_step_job *job, subject s, lanes step) {
    unsigned char *clock_at = place_of(s, CT_CELL, 1);
    lanes clock = add(load(clock_at), times(step, 1000));
    for (int turn = 0; turn < job->sheet_turns; turn++) {
        lanes next = plus(get(s, CT_CELL), 1);
        mask due = at_most(splat(job->plan->sheet_interval_ms), clock);
        clock = choose(due, plus(clock, -job->plan->sheet_interval_ms), clock);
        put_where(due, s, CT_CELL,
                  choose(below(next, splat(job->plan->sheet_cells)), next, splat(0)));
    }
    store(clock_at, clock);
}

/* Flies, and takes along what goes with its position. `from` is where it was before its affectors.
 */
SMALL void fly_in_company(const ct_step_job *job, subject s, lanes step, lanes3 force,
                          const lanes3 *from) {
    lanes3 move = fly(job, s, step, force);
    if (has(s, CT_AXIS_OFFSET)) put3(s, CT_AXIS_OFFSET, add3(get3(s, CT_AXIS_OFFSET), move));
    if (has(s, CT_TRAVEL)) note_travel(s, sub3(get3(s, CT_POSITION), *from));
}

/* With every feature that few emitters use. */
SMALL void fly_with_extras(const ct_step_job *job, subject s, lanes step, const lanes3 *from) {
    const ct_step_plan *plan = job->plan;
    lanes3 force = splat3(plan->gravity);
    if (plan->acceleration != 0)
        force = add_scaled3(force, get3(s, CT_HEADING), splat(plan->acceleration));
    if (plan->turbulence != 0) force = add3(force, turbulence_at(job, get3(s, CT_POSITION)));
    fly_in_company(job, s, step, force, from);
    if (plan->comes_to_rest) {
        const lanes3 flush = splat3(ct_vec3_of(SPEED_FLUSH, SPEED_FLUSH, SPEED_FLUSH));
        put3(s, CT_VELOCITY, sub3(add3(get3(s, CT_VELOCITY), flush), flush));
    }
    if (plan->sheet_cells > 0) turn_sheet(job, s, step);
}

SMALL moment age(const ct_step_job *job, subject s) {
    lanes before = get(s, CT_AGE), now = plus(before, job->step_s);
    put(s, CT_AGE, now);
    return (moment){most(before, splat(0)), now, limit(now, 0, job->step_s)};
}

LOOP void extras_loop(const ct_step_job *restrict job, const group *restrict g,
                      const lanes3 *from) {
    const ct_layout layout = block_layout(g->layout);
    for (int i = 0; i < g->size; i++) {
        fly_with_extras(job, member_of(g->at, &layout, i), g->moments[i].step, &from[i]);
    }
}

LOOP void step_group(const ct_step_job *restrict job, unsigned char *blocks, int block_count) {
    moment moments[GROUP_BLOCKS * CT_BLOCK / LANES];
    lanes3 from[GROUP_BLOCKS * CT_BLOCK / LANES];
    const ct_layout layout = block_layout(&job->plan->layout);
    const group g = {blocks, &job->plan->layout, block_count * (CT_BLOCK / LANES), moments,
                     job->noise_phase};
    for (int i = 0; i < g.size; i++) {
        subject s = member_of(blocks, &layout, i);
        moments[i] = age(job, s);
        if (has(s, CT_TRAVEL)) from[i] = get3(s, CT_POSITION);
    }
    for (int i = 0; i < job->plan->affectors.count; i++)
        control(&job->plan->affectors.items[i], &g);
    if (job->plan->has_extras) {
        extras_loop(job, &g, from);
    } else {
        for (int i = 0; i < g.size; i++) {
            fly_in_company(job, member_of(blocks, &layout, i), moments[i].step,
                           splat3(job->plan->gravity), &from[i]);
        }
    }
}

LOOP void plain_step_loop(const ct_step_job *restrict job, unsigned char *blocks, int block_count) {
    const ct_layout layout = block_layout(&job->plan->layout);
    const lanes3 gravity = splat3(job->plan->gravity);
    for (int i = 0; i < block_count * (CT_BLOCK / LANES); i++) {
        subject s = member_of(blocks, &layout, i);
        fly(job, s, age(job, s).step, gravity);
    }
}

LOOP void step_groups(const ct_step_job *job, unsigned char *blocks, int block_count) {
    for (int done = 0; done < block_count; done += GROUP_BLOCKS) {
        int count = block_count - done < GROUP_BLOCKS ? block_count - done : GROUP_BLOCKS;
        step_group(job, blocks + (size_t)done * (size_t)job->plan->layout.block_size, count);
    }
}

KERNEL void step_blocks(const ct_step_job *job, unsigned char *blocks, int block_count) {
    if (job->plan->is_plain) {
        plain_step_loop(job, blocks, block_count);
    } else {
        (block_count > GROUP_BLOCKS ? step_groups : step_group)(job, blocks, block_count);
    }
}

#endif
