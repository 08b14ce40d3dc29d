/* New particles' starting values. Lanes that are not being born come out as they went in. */
#ifndef CT_EFFECT_KERNELS_BEAR_H
#define CT_EFFECT_KERNELS_BEAR_H

#include "effect/kernels/shapes.h"

#define NEAREST_OUTWARD_M 2e-3f

SMALL lanes level_of_hue(lanes3 hsv, float opposite_hue) {
    lanes around = plus(hsv.x, opposite_hue);
    around = sub(around, times(whole(divide(around, splat(6))), 6));
    lanes missing = limit(least(around, sub(splat(4), around)), 0, 1);
    return limit(plus(mul(hsv.z, sub(splat(1), mul(hsv.y, missing))), 0.5f), 0, 255);
}

SMALL lanes starting_color(const ct_birth_job *job, dice *d) {
    const ct_birth_plan *plan = job->plan;
    ct_color low = plan->def->color_min, high = plan->def->color_max;
    lanes levels[4];
    if (plan->mixes_color && plan->def->mix_hue) {
        lanes f = throw_unit(d);
        lanes3 hsv = mix3(splat3(plan->hsv_min), splat3(plan->hsv_max), f);
        levels[0] = level_of_hue(hsv, 5), levels[1] = level_of_hue(hsv, 3);
        levels[2] = level_of_hue(hsv, 1), levels[3] = mix(splat(low.a), splat(high.a), f);
        return pack_color(levels);
    }
    levels[0] = throw_between(d, low.r, high.r);
    levels[1] = throw_between(d, low.g, high.g);
    levels[2] = throw_between(d, low.b, high.b);
    levels[3] = throw_between(d, low.a, high.a);
    /* Angelica applies the key point's alpha here, and again when drawing. */
    if (plan->mixes_color && plan->as_angelica)
        levels[3] = divide(times(whole(levels[3]), job->key_alpha), splat(255));
    return pack_color(levels);
}

LOOP void head_outwards(const ct_birth_job *job, newborn *n) {
    lanes3 away = sub3(n->position, n->origin), anywhere = throw_on_sphere(&n->dice);
    n->heading = choose3(below(length3(away), splat(NEAREST_OUTWARD_M)), anywhere, unit3(away));
    scatter_heading(job, n);
}

SMALL void put_looks(const ct_birth_job *job, subject s, mask born, dice *d) {
    const ct_emitter_def *def = job->plan->def;
    if (has(s, CT_COLOR)) put_where(born, s, CT_COLOR, starting_color(job, d));
    if (has(s, CT_SCALE))
        put_where(born, s, CT_SCALE, throw_between(d, def->scale_min, def->scale_max));
    if (has(s, CT_SCALE_NOISE)) put_where(born, s, CT_SCALE_NOISE, splat(0));
    if (has(s, CT_ROLL))
        put_where(born, s, CT_ROLL, throw_between(d, def->roll_min, def->roll_max));
    if (has(s, CT_ROLL_SPEED))
        put_where(born, s, CT_ROLL_SPEED, throw_between(d, -def->roll_speed, def->roll_speed));
    if (has(s, CT_PER_LIFE)) {
        lanes share = throw_between(d, 1, 1 - ct_clamp(def->life_spread, 0, 0.99f));
        put_where(born, s, CT_PER_LIFE, divide(splat(1), times(share, job->plan->life_s)));
    }
    if (!has(s, CT_CELL)) return;
    put_where(born, s, CT_CELL, whole(throw_between(d, 0, job->plan->random_cells)));
    unsigned char *clock = place_of(s, CT_CELL, 1);
    store(clock, choose(born, splat(0), load(clock)));
}

SMALL void put_motion(const ct_birth_job *job, subject s, mask born, newborn *n) {
    const ct_birth_plan *plan = job->plan;
    lanes share = throw_between(&n->dice, 1, 1 - ct_clamp(plan->def->speed_spread, 0, 1));
    put3_where(born, s, CT_POSITION, n->position);
    put3_where(born, s, CT_VELOCITY, scale3(n->heading, times(share, plan->def->speed)));
    if (has(s, CT_HEADING)) put3_where(born, s, CT_HEADING, n->heading);
    if (has(s, CT_TRAVEL)) put3_where(born, s, CT_TRAVEL, splat3(ct_vec3_of(0, 0, 0)));
    if (has(s, CT_BIRTH_ORIGIN)) put3_where(born, s, CT_BIRTH_ORIGIN, n->origin);
    if (has(s, CT_ROTATION)) put_rotation_where(born, s, n->rotation);
    if (!has(s, CT_AXIS_OFFSET)) return;
    lanes3 center = splat3(plan->orbit_center);
    put3_where(born, s, CT_AXIS_OFFSET,
               add3(splat3(job->to), sub3(as_emitter_turns(job, center), center)));
}

/* Notes where the emitter is at each birth, and returns how far into the step that is. */
SMALL lanes time_births(const ct_birth_job *job, lanes number, newborn *n) {
    lanes delay_s = splat(0), along = splat(1);
    if (job->at_start > 0) {
        along = divide(plus(number, 1), splat(job->at_start));
    } else if (job->step_s > 0) {
        delay_s = limit(plus(times(number, job->apart_s), job->first_s), 0, job->step_s);
        along = divide(delay_s, splat(job->step_s));
    }
    n->origin = mix3(splat3(job->from), splat3(job->to), along);
    return delay_s;
}

KERNEL void bear_slots(const ct_birth_job *job, unsigned char *blocks, int first, int end) {
    const ct_birth_plan *plan = job->plan;
    const ct_layout layout = block_layout(plan->layout);
    for (int slot = first - first % LANES; slot < end; slot += LANES) {
        subject s = member_of(blocks, &layout, slot / LANES);
        lanes slots = counting_from(slot);
        mask born = within(slots, first, end);
        newborn n;
        n.dice = dice_for(job->key, slot);
        lanes delay_s = time_births(job, plus(slots, job->number_of_slot_0), &n);
        put_where(born, s, CT_AGE, sub(splat(0), delay_s));
        n.heading = as_emitter_turns(job, throw_about_z(&n.dice, plan->def->angle));
        n.rotation = splat4(job->orientation);
        if (job->cursors) {
            int at = slot - (first - first % CT_BLOCK);
            n.around = load(job->cursors->around + at), n.along = load(job->cursors->along + at);
        }
        SHAPES[plan->shape](job, &n);
        if (plan->def->outward) head_outwards(job, &n);
        put_motion(job, s, born, &n);
        put_looks(job, s, born, &n.dice);
    }
}

#endif
