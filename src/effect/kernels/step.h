/* Steps particles: their age, their affectors, then their own motion. */
#ifndef CT_EFFECT_KERNELS_STEP_H
#define CT_EFFECT_KERNELS_STEP_H

#include "effect/kernels/control.h"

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
    return scale3(push, splat(job->turbulence));
}

SMALL void fly(const ct_step_job *job, subject s, lanes step) {
    lanes3 position = get3(s, CT_POSITION), velocity = get3(s, CT_VELOCITY);
    lanes3 force = splat3(job->gravity);
    if (job->acceleration != 0) {
        force = add_scaled3(force, get3(s, CT_HEADING), splat(job->acceleration));
    }
    if (job->turbulence != 0) force = add3(force, turbulence_at(job, position));

    lanes3 next = add_scaled3(velocity, force, step);
    if (job->drag_loss != 0) {
        const lanes3 flush = splat3(ct_vec3_of(SPEED_FLUSH, SPEED_FLUSH, SPEED_FLUSH));
        next = sub3(add3(scale3(next, sub(splat(1), times(step, job->drag_loss))), flush), flush);
    }
    lanes3 move = scale3(add3(velocity, next), times(step, 0.5f));
    put3(s, CT_VELOCITY, next);
    put3(s, CT_POSITION, add3(position, move));
    if (has(s, CT_AXIS_OFFSET)) put3(s, CT_AXIS_OFFSET, add3(get3(s, CT_AXIS_OFFSET), move));
}

SMALL void note_travel(subject s, lanes3 from) {
    lanes3 travel = sub3(get3(s, CT_POSITION), from);
    mask moved = below(splat(SHORTEST_LENGTH * SHORTEST_LENGTH), dot3(travel, travel));
    put3(s, CT_TRAVEL, choose3(moved, travel, get3(s, CT_TRAVEL)));
}

SMALL void turn_sheet(const ct_step_job *job, subject s, lanes step) {
    unsigned char *clock_at = place_of(s, CT_CELL, 1);
    lanes clock = add(load(clock_at), times(step, 1000)), next = plus(get(s, CT_CELL), 1);
    mask due = at_most(splat(job->sheet_interval_ms), clock);
    store(clock_at, choose(due, plus(clock, -job->sheet_interval_ms), clock));
    put_where(due, s, CT_CELL, choose(below(next, splat(job->sheet_cells)), next, splat(0)));
}

SMALL void step_lanes(const ct_step_job *job, subject s) {
    lanes age = get(s, CT_AGE), now = plus(age, job->step_s);
    const moment m = {most(age, splat(0)), now, limit(now, 0, job->step_s), job->noise_phase};
    lanes3 from = get3(s, CT_POSITION);
    put(s, CT_AGE, now);
    for (int i = 0; i < job->affectors.count; i++) control(&job->affectors.items[i], s, &m);
    fly(job, s, m.step);
    if (has(s, CT_ROLL_SPEED)) {
        put(s, CT_ROLL, add(get(s, CT_ROLL), mul(get(s, CT_ROLL_SPEED), m.step)));
    }
    if (has(s, CT_TRAVEL)) note_travel(s, from);
    if (job->sheet_cells > 0) turn_sheet(job, s, m.step);
}

KERNEL void step_blocks(const ct_step_job *given, unsigned char *blocks, int block_count) {
    /* Copies, which the compiler can tell that no store to a particle changes. */
    const ct_step_job job = *given;
    ct_layout layout = *job.layout;
    layout.component_stride = CT_BLOCK * sizeof(float);
    for (int i = 0; i < block_count; i++, blocks += layout.block_size) {
        for (int lane = 0; lane < CT_BLOCK; lane += LANES) {
            step_lanes(&job, (subject){blocks + lane * sizeof(float), &layout});
        }
    }
}

#endif
