/* New particles' starting values. Lanes that are not being born come out as they went in. */
#ifndef CT_EFFECT_KERNELS_SPAWN_H
#define CT_EFFECT_KERNELS_SPAWN_H

#include "effect/kernels/shapes.h"
#include "effect/kernels/values.h"

#define NEAREST_OUTWARD_M 2e-3f
#define SHORTEST_LIFE_S 1e-6f

/* LANES births, and the places that they go to. */
typedef struct arrival {
    const ct_step_job *job;
    const unsigned char *rows[LANES];
    subject s;
    mask born;
    lanes group, travel, size, seed;
} arrival;

SMALL lanes throw_number(const arrival *a, dice *d, const ct_number *number) {
    return with_parameter(a->job->pool, number, a->group,
                          throw_between(d, number->min, number->max));
}

LOOP void head_outwards(const ct_element *element, newborn *n) {
    lanes3 away = sub3(n->position, n->origin), anywhere = throw_on_sphere(&n->dice);
    n->heading = choose3(below(length3(away), times(magnitude(n->travel), NEAREST_OUTWARD_M)),
                         anywhere, unit3(away));
    scatter_heading(element, n);
}

SMALL void put_color(const arrival *a, dice *d) {
    lanes levels[4], factors[4];
    throw_color(d, &a->job->element->color, levels);
    load_rows(a->rows, offsetof(ct_birth, color), factors);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) levels[i] = mul(whole(levels[i]), factors[i]);
    put_where(a->born, a->s, CT_COLOR, pack_levels(levels));
}

SMALL void put_looks(const arrival *a, dice *d) {
    const ct_element *element = a->job->element;
    const subject s = a->s;
    const mask born = a->born;
    if (has(s, CT_COLOR)) put_color(a, d);
    if (has(s, CT_SIZE)) {
        lanes size = throw_between(d, element->size.min, element->size.max);
        put_where(born, s, CT_SIZE, mul(size, a->size));
    }
    if (has(s, CT_SIZE_NOISE)) put_where(born, s, CT_SIZE_NOISE, splat(0));
    if (has(s, CT_ROLL)) put_where(born, s, CT_ROLL, throw_number(a, d, &element->roll));
    if (has(s, CT_ROLL_SPEED))
        put_where(born, s, CT_ROLL_SPEED, throw_number(a, d, &element->roll_speed));
    if (has(s, CT_LIFE)) {
        lanes life_s = times(throw_number(a, d, &element->life), 0.001f);
        put_where(born, s, CT_LIFE, most(life_s, splat(SHORTEST_LIFE_S)));
    }
    if (has(s, CT_SEED)) put_where(born, s, CT_SEED, a->seed);
    if (has(s, CT_SHOWN)) put_where(born, s, CT_SHOWN, splat(0));
    if (!has(s, CT_FRAME)) return;
    const ct_material_def *material = &element->def->material;
    float frames = material->flipbook.random_start ? (float)ct_flipbook_frames(material) : 0;
    put_where(born, s, CT_FRAME, whole(throw_between(d, 0, frames)));
    unsigned char *clock = place_of(s, CT_FRAME, 1);
    store(clock, choose(born, splat(0), load(clock)));
}

SMALL void put_motion(const arrival *a, newborn *n, lanes3 center) {
    const ct_element *element = a->job->element;
    const subject s = a->s;
    const mask born = a->born;
    put3_where(born, s, CT_POSITION, n->position);
    if (has(s, CT_VELOCITY)) {
        lanes speed = mul(throw_number(a, &n->dice, &element->speed), a->travel);
        put3_where(born, s, CT_VELOCITY, scale3(n->heading, speed));
    }
    if (has(s, CT_HEADING)) put3_where(born, s, CT_HEADING, n->heading);
    if (has(s, CT_LAST_MOVE)) put3_where(born, s, CT_LAST_MOVE, splat3(ct_vec3_of(0, 0, 0)));
    if (has(s, CT_BIRTH_ORIGIN)) put3_where(born, s, CT_BIRTH_ORIGIN, n->origin);
    if (has(s, CT_ROTATION)) put_rotation_where(born, s, n->rotation);
    if (!has(s, CT_CENTER)) return;
    lanes3 orbit = splat3(element->orbit_center);
    put3_where(born, s, CT_CENTER,
               add_scaled3(center, sub3(rotate3(n->turn, orbit), orbit), a->travel));
}

SMALL void find_births(const ct_birth *births, int first, int count, const unsigned char *rows[]) {
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        int number = first + i < 0 ? 0 : first + i < count ? first + i : count - 1;
        rows[i] = (const unsigned char *)(births + number);
    }
}

KERNEL void spawn_particles(const ct_step_job *job, unsigned char *blocks, int lane,
                            const ct_birth *births, int count) {
    const ct_element *element = job->element;
    const ct_layout layout = block_layout(&element->layout);
    const bool turns_later = element->transform ||
                             (!element->is_local && element->inherit.rotation == CT_INHERIT_ALWAYS);
    for (int place = lane - lane % LANES; place < lane + count; place += LANES) {
        arrival a;
        a.job = job;
        a.s = member_of(blocks, &layout, place / LANES);
        a.born = within(counting_from(place), lane, lane + count);
        find_births(births, place - lane, count, a.rows);
        const lanes4 start = load_rows4(a.rows, offsetof(ct_birth, origin));
        const lanes4 sizes = load_rows4(a.rows, offsetof(ct_birth, scale));
        const lanes4 center = load_rows4(a.rows, offsetof(ct_birth, center));
        a.group = center.w, a.travel = sizes.v.y, a.size = sizes.v.z, a.seed = sizes.w;
        put_where(a.born, a.s, CT_AGE, sub(splat(0), start.w));
        put_where(a.born, a.s, CT_GROUP, a.group);

        newborn n;
        n.dice = (dice){a.seed};
        n.origin = start.v, n.scale = sizes.v.x, n.travel = a.travel;
        n.turn = load_rows4(a.rows, offsetof(ct_birth, rotation));
        n.heading = rotate3(n.turn, throw_about_z(&n.dice, element));
        n.rotation = splat4(element->orientation);
        if (has(a.s, CT_ROTATION) || element->def->shape.surface)
            n.rotation = combine(turns_later ? splat4(element->rotation) : n.turn, n.rotation);
        if (element->shape.is_regular || has(a.s, CT_NODE)) {
            const lanes4 rest = load_rows4(a.rows, offsetof(ct_birth, around));
            n.around = rest.v.x, n.along = rest.v.y;
            if (has(a.s, CT_NODE)) put_where(a.born, a.s, CT_NODE, rest.v.z);
        }
        SHAPES[element->def->shape.type](element, &n);
        if (element->def->shape.outward) head_outwards(element, &n);
        put_motion(&a, &n, center.v);
        put_looks(&a, &n.dice);
    }
}

#endif
