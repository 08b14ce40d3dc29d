/* What the kernel of a module is written with. Each is one tight loop over a chunk. Lanes outside
 * its time window must come out bit for bit as they went in, whatever their neighbours do, or the
 * paths would disagree. */
#ifndef CT_EFFECT_KERNELS_OPERATION_H
#define CT_EFFECT_KERNELS_OPERATION_H

#include "effect/kernels/lookup.h"
#include "effect/kernels/values.h"

enum { CHUNK_MEMBERS = CT_CHUNK / LANES };

typedef struct moment {
    /* The subject's own time, in seconds: at the start and end of the step, and the step's length.
     * For one that is held, `now` lies outside every window. */
    lanes before, now, step;
    lanes travel, noise_phase; /* see ct_pace */
} moment;

/* What moves particles that have a velocity, in this step. */
typedef struct forces {
    lanes3 acceleration;
    lanes drag;
} forces;

/* A few blocks of particles, or one particle. */
typedef struct chunk {
    const ct_step_job *job;
    unsigned char *at;
    int size; /* in subjects */
    const moment *moments;
    forces *forces;
    const ct_clocks *clocks;
    float per_life;
    bool in_keyframe; /* whose duration stands in for the life */
} chunk;

SMALL void operate(const ct_operations *operations, const chunk *c);

/* One member of a chunk, as one operation meets it. */
typedef struct turn {
    const ct_operation *op;
    const ct_module_def *def;
    const chunk *chunk;
    subject s;
    const moment *m;
    mask acts;
    int member;
} turn;

SMALL lanes4 pace_of(const ct_step_job *job, subject s) {
    const unsigned char *rows[LANES];
    find_rows(job->groups, sizeof(ct_group), get(s, CT_GROUP), rows);
    return load_rows4(rows, offsetof(ct_group, pace));
}

/* How far through its life it is, from 0 to 1. */
SMALL lanes life_now(const turn *t) {
    bool is_own = !t->chunk->in_keyframe && has(t->s, CT_LIFE);
    return is_own ? divide(t->m->now, most(get(t->s, CT_LIFE), splat(FLT_MIN)))
                  : times(t->m->now, t->chunk->per_life);
}

SMALL lanes amount_of(const turn *t) {
    const ct_number *number = &t->op->amount;
    lanes x = splat(number->min);
    if (number->min != number->max) {
        dice d = own_dice(t->s, number->salt);
        x = throw_between(&d, number->min, number->max);
    }
    if (number->has_curve) x = mul(x, ramp_number(&number->curve, t->m->now, life_now(t)));
    return with_parameter(t->chunk->job->pool, number, get(t->s, CT_GROUP), x);
}

/* The distance or angle that the amount, as a speed, covers in this step. */
SMALL lanes progress(const turn *t) {
    lanes middle = add(t->m->now, times(t->m->step, t->def->leads ? 0.5f : -0.5f));
    return mul(add(times(middle, t->def->acceleration), amount_of(t)), t->m->step);
}

/* Moves the subject and, with it, the centre of its orbits. */
SMALL void carry(const turn *t, lanes3 by) {
    by = choose3(t->acts, by, splat3(ct_vec3_of(0, 0, 0)));
    put3(t->s, CT_POSITION, add3(get3(t->s, CT_POSITION), by));
    if (has(t->s, CT_CENTER)) put3(t->s, CT_CENTER, add3(get3(t->s, CT_CENTER), by));
}

SMALL lanes3 center_of(const turn *t) {
    return add_scaled3(get3(t->s, CT_CENTER), splat3(t->def->center), t->m->travel);
}

SMALL void push(const turn *t, lanes3 direction) {
    lanes3 *sum = &t->chunk->forces[t->member].acceleration;
    *sum = choose3(t->acts, add_scaled3(*sum, direction, mul(amount_of(t), t->m->travel)), *sum);
}

SMALL lanes noise_now(const turn *t) {
    lanes at = add(times(most(t->m->now, splat(0)), 1000), t->m->noise_phase);
    return noise_along(t->op->plan, 0, at);
}

/* Keeps an angle that grows for days small enough to stay exact. */
SMALL lanes wrapped(lanes angle) {
    return choose(below(magnitude(angle), splat(8)), angle, times(part_of_turn(angle), 2 * CT_PI));
}

/* Defines the kernel of a module, which does `action` with each `turn`. */
#define MODULE_KERNEL(name, action)                                                                \
    LOOP void name##_kernel(const ct_operation *restrict op, const chunk *restrict c) {            \
        const ct_layout layout = block_layout(&c->job->element->layout);                           \
        for (int member = 0; member < c->size; member++) {                                         \
            const moment *m = &c->moments[member];                                                 \
            const mask acts =                                                                      \
                both(at_most(splat(op->start_s), m->now), at_most(m->now, splat(op->end_s)));      \
            action(&(const turn){op, op->def, c, member_of(c->at, &layout, member), m, acts,       \
                                 member});                                                         \
        }                                                                                          \
    }

/* For a module that leaves the kernels nothing to do. */
#define NO_KERNEL(name)                                                                            \
    SMALL void name##_kernel(const ct_operation *op, const chunk *c) {                             \
        (void)op, (void)c;                                                                         \
    }

#endif
