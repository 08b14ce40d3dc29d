/* Steps particles: their age, their modules, then their own motion. */
#ifndef CT_EFFECT_KERNELS_STEP_H
#define CT_EFFECT_KERNELS_STEP_H

#include "effect/kernels/operation.h"

#define CT_MODULE_KERNELS
#include "effect/modules/list.h"

/* Drag would shrink a speed until it became denormal, which many processors handle very slowly.
 * Adding this and taking it away again turns such speeds into 0. */
#define SPEED_FLUSH 1e-18f

SMALL void operate(const ct_operations *operations, const chunk *c) {
#define KERNEL_ROW(type, name) [CT_MODULE_##type] = name##_kernel,
    static void (*const BY_TYPE[])(const ct_operation *, const chunk *) = {CT_MODULES(KERNEL_ROW)};
    for (const ct_operation *op = operations->items; op < operations->items + operations->count;
         op++) {
        if (!op->is_idle) BY_TYPE[op->type](op, c);
    }
}

/* (1 - exp(-drag * step)) / step, from a series for an eighth of the step. */
SMALL lanes drag_loss(lanes drag, lanes step) {
    lanes y = limit(times(mul(drag, step), 0.125f), -1, 1e6f), one = splat(1);
    lanes series = plus(
        mul(y, plus(mul(y, plus(mul(y, plus(times(y, 1.0f / 120), 1.0f / 24)), 1.0f / 6)), 0.5f)),
        1);
    lanes kept = divide(one, add(one, mul(y, series))), kept2 = mul(kept, kept);
    lanes eighths = mul(mul(add(one, kept), add(one, kept2)), add(one, mul(kept2, kept2)));
    return mul(mul(times(drag, 0.125f), mul(series, kept)), eighths);
}

/* Moves under an acceleration and drag, and returns the move. */
SMALL lanes3 fly(subject s, lanes step, lanes3 acceleration, lanes loss) {
    lanes3 velocity = get3(s, CT_VELOCITY);
    lanes3 next = scale3(add_scaled3(velocity, acceleration, step), sub(splat(1), mul(step, loss)));
    lanes3 move = scale3(add3(velocity, next), times(step, 0.5f));
    put3(s, CT_POSITION, add3(get3(s, CT_POSITION), move));
    put3(s, CT_VELOCITY, next);
    return move;
}

/* Returns the part of the step that it has lived. */
SMALL lanes grow_older(subject s, lanes step) {
    lanes now = add(get(s, CT_AGE), step);
    put(s, CT_AGE, now);
    return least(most(now, splat(0)), step);
}

LOOP void even_plain_loop(const ct_step_job *restrict job, unsigned char *blocks, int block_count) {
    ct_layout layout = block_layout(&job->element->layout);
    layout.at[CT_VELOCITY] = 5 * CT_COMPONENT_STRIDE;
    const ct_flight_plan *plan = &job->element->flight;
    const lanes step = splat(ct_max(job->pace.step_s, 0)),
                loss = drag_loss(splat(plan->drag), step);
    const lanes3 gravity = scale3(splat3(plan->gravity), splat(job->pace.travel));
    for (int i = 0; i < block_count * (CT_BLOCK / LANES); i++) {
        subject s = member_of(blocks, &layout, i);
        fly(s, grow_older(s, step), gravity, loss);
    }
}

SMALL moment begin_step(const chunk *c, subject s, int member, lanes *whole_step) {
    const ct_step_job *job = c->job;
    lanes4 pace = {{splat(job->pace.step_s), splat(job->pace.travel), splat(0)}, splat(0)};
    if (!job->is_even) pace = pace_of(job, s);
    lanes given = c->clocks ? load(c->clocks->step_s + member * LANES) : pace.v.x;
    lanes before = get(s, CT_AGE), step = *whole_step = most(given, splat(0));
    lanes lived = grow_older(s, step), now = get(s, CT_AGE);
    float wrap_s = job->element->operations.wrap_s;
    if (wrap_s > 0) {
        lanes laps = plus(whole(divide(now, splat(wrap_s))), -1);
        put_where(below(splat(0), laps), s, CT_AGE, sub(now, times(laps, wrap_s)));
    }
    return (moment){most(before, splat(0)), choose(below(given, splat(0)), splat(CT_VACANT), now),
                    lived, pace.v.y, pace.v.z};
}

LOOP void flight_loop(const chunk *restrict c, const lanes *steps) {
    const ct_layout layout = block_layout(&c->job->element->layout);
    const ct_flight_plan *plan = &c->job->element->flight;
    const lanes3 flush = splat3(ct_vec3_of(SPEED_FLUSH, SPEED_FLUSH, SPEED_FLUSH));
    const bool has_drag = plan->drag != 0 || plan->has_forces;
    const bool is_uneven = has_drag && (plan->has_forces || c->clocks || !c->job->is_even);
    const lanes usual_loss =
        has_drag ? drag_loss(splat(plan->drag), splat(ct_max(c->job->pace.step_s, 0))) : splat(0);
    for (int i = 0; i < c->size; i++) {
        const subject s = member_of(c->at, &layout, i);
        const moment *m = &c->moments[i];
        forces f = {scale3(splat3(plan->gravity), m->travel), splat(plan->drag)};
        if (plan->has_forces) f = c->forces[i];
        lanes3 move =
            fly(s, m->step, f.acceleration, is_uneven ? drag_loss(f.drag, steps[i]) : usual_loss);
        if (has(s, CT_CENTER)) put3(s, CT_CENTER, add3(get3(s, CT_CENTER), move));
        if (plan->comes_to_rest)
            put3(s, CT_VELOCITY, sub3(add3(get3(s, CT_VELOCITY), flush), flush));
    }
}

SMALL void turn_frames(const ct_material_def *material, subject s, const moment *m) {
    const ct_flipbook_def *book = &material->flipbook;
    unsigned char *clock_at = place_of(s, CT_FRAME, 1);
    const lanes frames = splat((float)ct_flipbook_frames(material));
    const bool skips = ct_flipbook_skips(book);
    mask plays = at_most(splat(0), m->now);
    lanes step_ms = times(m->step, 1000), turns = splat(1);
    if (book->stop_ms > 0 && skips) {
        lanes left_ms = plus(times(m->before, -1000), book->stop_ms - CT_STOP_EARLY_MS);
        step_ms = least(step_ms, most(left_ms, splat(0)));
    } else if (book->stop_ms > 0) {
        plays = both(plays, below(m->now, splat(book->stop_ms / 1000)));
    }
    lanes clock = add(load(clock_at), step_ms);
    mask due = both(plays, at_most(splat(book->frame_ms), clock));
    if (skips) turns = whole(limit(divide(clock, splat(book->frame_ms)), 1, CT_MOST_TURNS));
    lanes next = add(get(s, CT_FRAME), turns);
    put_where(due, s, CT_FRAME, sub(next, mul(whole(divide(next, frames)), frames)));
    store(clock_at, choose(due, sub(clock, times(turns, book->frame_ms)), clock));
}

/* What few elements need. `from` is where each was before the step. */
LOOP void extras_loop(const chunk *restrict c, const lanes3 *from, bool spins) {
    const ct_layout layout = block_layout(&c->job->element->layout);
    const ct_material_def *material = &c->job->element->def->material;
    const bool plays =
        ct_layout_has(&layout, CT_FRAME) && material->flipbook.clock == CT_FLIPBOOK_OWN;
    for (int i = 0; i < c->size; i++) {
        const subject s = member_of(c->at, &layout, i);
        if (has(s, CT_LAST_MOVE)) {
            lanes3 move = sub3(get3(s, CT_POSITION), from[i]);
            mask moved = below(splat(SHORTEST_LENGTH * SHORTEST_LENGTH), dot3(move, move));
            put3_where(moved, s, CT_LAST_MOVE, move);
        }
        if (plays) turn_frames(material, s, &c->moments[i]);
        if (spins)
            put(s, CT_ROLL,
                wrapped(add(get(s, CT_ROLL), mul(get(s, CT_ROLL_SPEED), c->moments[i].step))));
    }
}

LOOP void step_chunk(const ct_step_job *restrict job, unsigned char *blocks, int block_count,
                     const ct_clocks *clocks) {
    const ct_element *element = job->element;
    const ct_layout layout = block_layout(&element->layout);
    moment moments[CHUNK_MEMBERS];
    forces sums[CHUNK_MEMBERS];
    lanes3 from[CHUNK_MEMBERS];
    lanes steps[CHUNK_MEMBERS];
    const chunk c = {
        job,  blocks, block_count * (CT_BLOCK / LANES), moments, sums, clocks, element->per_life,
        false};
    for (int i = 0; i < c.size; i++) {
        subject s = member_of(blocks, &layout, i);
        moments[i] = begin_step(&c, s, i, &steps[i]);
        if (has(s, CT_LAST_MOVE)) from[i] = get3(s, CT_POSITION);
        if (element->flight.has_forces) {
            sums[i] = (forces){scale3(splat3(element->flight.gravity), moments[i].travel),
                               splat(element->flight.drag)};
        }
    }
    operate(&element->operations, &c);
    if (ct_layout_has(&layout, CT_VELOCITY)) flight_loop(&c, steps);
    bool spins = ct_element_sums_roll(element);
    if (spins || ct_layout_has(&layout, CT_LAST_MOVE) || ct_layout_has(&layout, CT_FRAME))
        extras_loop(&c, from, spins);
}

KERNEL void step_blocks(const ct_step_job *job, unsigned char *blocks, int block_count,
                        const ct_clocks *clocks) {
    if (job->element->flight.is_plain && job->is_even && !clocks) {
        even_plain_loop(job, blocks, block_count);
        return;
    }
    for (int done = 0; done < block_count; done += CT_CHUNK_BLOCKS) {
        int count = block_count - done < CT_CHUNK_BLOCKS ? block_count - done : CT_CHUNK_BLOCKS;
        step_chunk(job, blocks + (size_t)done * (size_t)job->element->layout.block_size, count,
                   clocks);
    }
}

KERNEL int find_deaths(const ct_step_job *job, unsigned char *blocks, int block_count,
                       ct_death *deaths) {
    const ct_layout layout = block_layout(&job->element->layout);
    const lanes even_step = splat(job->pace.step_s), usual_life = splat(job->element->life_s);
    const bool is_even = job->is_even;
    int found = 0;
    for (int block = 0; block < block_count; block++) {
        unsigned dying = 0;
        for (int lane = 0; lane < CT_BLOCK; lane += LANES) {
            const subject s = member_of(blocks, &layout, (block * CT_BLOCK + lane) / LANES);
            lanes age = add(get(s, CT_AGE), is_even ? even_step : pace_of(job, s).v.x);
            lanes life = has(s, CT_LIFE) ? get(s, CT_LIFE) : usual_life;
            dying |= lanes_set(both(is_taken(s), at_most(life, age))) << lane;
        }
        deaths[found] = (ct_death){(uint16_t)block, (uint16_t)dying};
        found += dying != 0;
    }
    return found;
}

#endif
