/* The births and steps of particles with a transform. */
#ifndef CT_EFFECT_KERNELS_ADVANCE_H
#define CT_EFFECT_KERNELS_ADVANCE_H

#include "effect/kernels/operation.h"
#include "effect/kernels/pose.h"
#include "effect/kernels/spawn.h"

#include <string.h>

/* How far ahead a newborn's motion is looked for. */
#define FORESIGHT_S (1.0f / 60)

SMALL void put_if_kept(mask born, subject s, ct_attribute a, lanes x) {
    if (has(s, a)) put_where(born, s, a, x);
}

SMALL void keep_axes_where(mask acts, subject s, ct_attribute a, const matrix *m) {
    keep3_where(acts, s, a, 0, m->x);
    keep3_where(acts, s, a, 3, m->y);
    keep3_where(acts, s, a, 6, m->z);
}

/* `first` is the number of the arrival that the chunk's first place takes. */
LOOP void arrival_loop(posing *restrict c, const ct_arrival *arrivals, int first, int count) {
    for (int i = 0; i < c->size; i++, first += LANES) {
        const subject s = posed(c, i);
        const mask born = c->acts[i] = within(counting_from(first), 0, count);
        const unsigned char *rows[LANES];
#pragma GCC unroll 8
        for (int j = 0; j < LANES; j++) {
            const int number = first + j < 0 ? 0 : first + j < count ? first + j : count - 1;
            rows[j] = (const unsigned char *)(arrivals + number);
        }
        const lanes4 who = load_rows4(rows, 0),
                     seeds = load_rows4(rows, offsetof(ct_arrival, seed));
        put_where(born, s, CT_AGE, who.v.x);
        put_where(born, s, CT_GROUP, who.v.y);
        put_if_kept(born, s, CT_RUN, who.v.z);
        put_if_kept(born, s, CT_NODE, who.w);
        put_if_kept(born, s, CT_SEED, seeds.v.x);
        put_if_kept(born, s, CT_GROUP_SEED, seeds.v.y);
        put_if_kept(born, s, CT_SERIAL, seeds.v.z);
        put_if_kept(born, s, CT_BORN_AT, seeds.w);
        put_if_kept(born, s, CT_ENDED_AT, splat(CT_FOR_EVER));
        for (int j = 0; j < c->job->element->state_components; j++)
            keep_where(born, s, CT_STATE, j, splat(0));
        c->age[i] = c->tick[i] = splat(0);

#pragma GCC unroll 8
        for (int j = 0; j < LANES; j++) rows[j] += offsetof(ct_arrival, parent);
        if (has(s, CT_PARENT_COLOR)) put_where(born, s, CT_PARENT_COLOR, load_handed_end(rows).v.z);
        if (!has(s, CT_PARENT_ORIGIN) && !has(s, CT_PARENT_AXES)) continue;
        const matrix parent = load_matrix(rows);
        if (has(s, CT_PARENT_ORIGIN)) keep3_where(born, s, CT_PARENT_ORIGIN, 0, parent.origin);
        if (has(s, CT_PARENT_AXES)) keep_axes_where(born, s, CT_PARENT_AXES, &parent);
    }
}

/* As ct_ticks_in, and back to seconds. */
SMALL lanes life_in_seconds(lanes ms, float tick_rate) {
    if (tick_rate == 0) return most(times(ms, 0.001f), splat(SHORTEST_LIFE_S));
    const lanes ticks = times(most(ms, splat(0)), tick_rate / 1000);
    const lanes parts =
        choose(below(ticks, splat(CT_FEW_TICKS)), splat(CT_TICK_PARTS), splat(CT_LONG_TICK_PARTS));
    const lanes snapped = divide(whole(plus(mul(ticks, parts), 0.5f)), parts);
    return most(divide(snapped, splat(tick_rate)), splat(SHORTEST_LIFE_S));
}

/* With x along a direction, and y level with the xy plane. */
SMALL matrix x_along(lanes3 direction) {
    const lanes3 x = unit3(direction);
    const lanes3 level = unit3((lanes3){times(x.y, -1), x.x, splat(0)});
    const lanes3 upright = unit3((lanes3){splat(0), x.z, times(x.y, -1)});
    const mask steep = is_steep(x);
    return (matrix){x, choose3(steep, cross3(upright, x), level),
                    choose3(steep, upright, cross3(x, level)), ZERO3};
}

LOOP void birthplace_loop(posing *restrict c, const operand *results) {
    for (int i = 0; i < c->size; i++) {
        const subject s = posed(c, i);
        for (int j = 0; j < c->plan->stored_count; j++) {
            keep_where(c->acts[i], s, CT_STATE, c->plan->stored + j,
                       results[CT_RESULT_STORED + j][i]);
        }
        if (!c->plan->has_place) continue;
        matrix basis = euler_of(c, results + CT_RESULT_ROTATION, i);
        const lanes3 along = result3(results, CT_RESULT_AXIS, i);
        const mask is_along = below(splat(0), dot3(along, along));
        if (any(is_along)) {
            const matrix other = x_along(along);
            basis =
                (matrix){choose3(is_along, other.x, basis.x), choose3(is_along, other.y, basis.y),
                         choose3(is_along, other.z, basis.z), ZERO3};
        }
        keep3_where(c->acts[i], s, CT_PLACE, 0,
                    add3(result3(results, CT_RESULT_POSITION, i),
                         turned(&basis, result3(results, CT_RESULT_OFFSET, i))));
        if (has(s, CT_BASIS)) keep_axes_where(c->acts[i], s, CT_BASIS, &basis);
    }
}

KERNEL void start_transforms(const ct_pose_job *job, unsigned char *blocks, int lane,
                             const ct_arrival *arrivals, int count) {
    const int block_count = (lane + count + CT_BLOCK - 1) / CT_BLOCK;
    posing c;
    operand results[CT_RESULT_STORED + CT_MOST_STORED];
    begin_posing(&c, job);
    const ct_transform_plan *plan = c.plan;
    find_results(&c, &plan->birth, results);
    for (int first = 0; first < block_count; first += POSE_BLOCKS) {
        take_chunk(&c, blocks, first, block_count);
        arrival_loop(&c, arrivals, first * CT_BLOCK - lane, count);
        if (ct_layout_has(c.layout, CT_LIFE)) {
            const operand life_ms = operand_of(&c, plan->life.results[0]);
            run_program(&c, &plan->life);
            for (int i = 0; i < c.size; i++) {
                keep_where(c.acts[i], posed(&c, i), CT_LIFE, 0,
                           life_in_seconds(life_ms[i], plan->tick_rate));
            }
        }
        if (!plan->has_place && plan->stored_count == 0) continue;
        run_program(&c, &plan->birth);
        birthplace_loop(&c, results);
    }
}

SMALL lanes last_age(const ct_element *element, subject s) {
    if (element->def->ageless) return splat(CT_FOR_EVER);
    return has(s, CT_LIFE) ? get(s, CT_LIFE) : splat(element->life_s);
}

/* Ages them, unless the plain kernels have, and notes which take the step and which have had their
 * time. Without ticks, one that dies of age is posed at that moment. A run that is going takes them
 * to the oldest age. */
LOOP void ageing_loop(posing *restrict c) {
    const ct_element *element = c->job->element;
    const ct_layout layout = *c->layout;
    const float rate = c->plan->tick_rate;
    const bool goes_by_run = element->goes_by_run, lingers = c->plan->linger_s > 0;
    const ct_step_job paced = ct_step_job_of(c->job->pool, false);
    const size_t ahead = POSE_BLOCKS * (size_t)layout.block_size;
    for (int i = 0, size = c->size; i < size; i++) {
        const subject s = member_of(c->blocks, &layout, i);
        fetch_ahead(s.at, ahead);
        if (has(s, CT_LIFE)) fetch_ahead(place_of(s, CT_LIFE, 0), ahead);
        const lanes step = goes_by_run ? pace_of_run(c, s).v.x : pace_of(&paced, s).v.x;
        const lanes stored = load(s.at), life = last_age(element, s);
        const mask acts = c->acts[i] =
            both(below(splat(CT_LEAST_AGE), stored), at_most(splat(0), step));
        lanes age = most(goes_by_run ? add(stored, step) : stored, splat(0));
        c->tick[i] = whole(plus(times(age, rate), 0.5f));
        if (rate > 0) age = divide(c->tick[i], splat(rate));
        c->age[i] = rate > 0 || lingers ? age : least(age, life);
        c->lead_s[i] = splat(0);
        store(s.at, choose(acts, age, stored));
        c->ending[i] = lanes_set(rate > 0 ? below(life, age) : at_most(life, age));
        if (lingers) c->ending[i] |= lanes_set(below(get(s, CT_ENDED_AT), splat(CT_FOR_EVER)));
    }
}

/* Where `acts`; the rest get `spare`. */
SMALL void find_own_rows(const posing *c, int member, unsigned char *spare, unsigned char *rows[]) {
    const ct_handed_rows own = c->job->own;
    const lanes nodes = choose(c->acts[member], get(posed(c, member), CT_NODE), splat(0));
    find_rows(own.first, own.stride, nodes, (const unsigned char **)rows);
    for (unsigned j = 0, idle = ~lanes_set(c->acts[member]) & ((1u << LANES) - 1); idle;
         j++, idle >>= 1) {
        if (idle & 1) rows[j] = spare;
    }
}

SMALL void keep_before(unsigned char *const rows[], unsigned which) {
    for (int j = 0; which >> j; j++) {
        if (which >> j & 1) memcpy(rows[j] + sizeof(ct_handed), rows[j], sizeof(ct_transform));
    }
}

/* Writes what they hand down. In a step, the matrix before goes on after it. */
LOOP void hand_down_loop(posing *restrict c, const operand *restrict results, bool steps) {
    const ct_element *element = c->job->element;
    const bool lags = element->bindings.color_lags && steps, lingers = c->plan->linger_s > 0;
    const bool keeps_before = steps && element->hands_before;
    const bool waits = steps && element->def->ends_with_children;
    struct {
        int32_t counts[2];
        ct_handed handed;
        ct_transform before;
    } spare;
    if (keeps_before || waits) memset(&spare, 0, sizeof spare);
    for (int i = 0, size = c->size; i < size; i++) {
        const subject s = posed(c, i);
        unsigned char *rows[LANES];
        find_own_rows(c, i, (unsigned char *)&spare + CT_BEFORE_HANDED, rows);
        unsigned fresh = 0, childless = 0;
        for (int j = 0; keeps_before && j < LANES; j++)
            fresh |= (unsigned)(((const ct_handed *)rows[j])->is_gone < 0) << j;
        if (keeps_before) keep_before(rows, (1u << LANES) - 1);
        if (waits) {
#pragma GCC unroll 8
            for (int j = 0; j < LANES; j++)
                childless |= (unsigned)(*(const int32_t *)(rows[j] - CT_BEFORE_HANDED) == 0) << j;
            c->ending[i] |= childless;
        }
        lanes color = splat_bits(UINT32_MAX), gone = splat(0), factors[4];
        if (element->hands_color) {
            color_factors(c, results, i, lags, factors);
            color = color_from(results + CT_RESULT_COLOR, i, factors);
            if (lags) put_where(c->acts[i], s, CT_PARENT_COLOR, parent_color(c, s));
        }
        if (lingers) gone = choose(below(get(s, CT_ENDED_AT), splat(CT_FOR_EVER)), splat(1), gone);
        matrix *m = &c->matrices[i];
        const mask is_sound = is_finite(add3(m->x, m->y), m->z, m->origin);
        if (lanes_set(is_sound) != (1u << LANES) - 1) {
            m->x = choose3(is_sound, m->x, ZERO3), m->y = choose3(is_sound, m->y, ZERO3);
            m->z = choose3(is_sound, m->z, ZERO3), m->origin = choose3(is_sound, m->origin, ZERO3);
        }
        store_long_rows(
            rows, 0,
            (const lanes[8]){m->x.x, m->x.y, m->x.z, m->y.x, m->y.y, m->y.z, m->z.x, m->z.y});
        store_long_rows(rows, offsetof(ct_transform, z),
                        (const lanes[8]){m->z.x, m->z.y, m->z.z, m->origin.x, m->origin.y,
                                         m->origin.z, color, gone});
        keep_before(rows, fresh);
    }
}

LOOP void foresee_motion(posing *c, const operand *results) {
    mask is_new[POSE_MEMBERS];
    unsigned any_new = 0;
    for (int i = 0; i < c->size; i++)
        any_new |= lanes_set(is_new[i] = both(c->acts[i], at_most(c->age[i], splat(0))));
    if (!any_new) return;
    take_ages(c, false, c->plan->tick_rate > 0 ? c->plan->tick_s : FORESIGHT_S);
    pose_chunk(c, &c->plan->step, results, CT_NO_AXES, false);
    for (int i = 0; i < c->size; i++) {
        const subject s = posed(c, i);
        keep3_where(is_new[i], s, CT_STATE, c->plan->world_move,
                    sub3(c->matrices[i].origin, state3(s, c->plan->last_world)));
    }
}

KERNEL int advance_transforms(const ct_pose_job *job, unsigned char *blocks, int block_count,
                              ct_death *endings) {
    posing c;
    operand results[CT_STEP_RESULTS];
    begin_posing(&c, job);
    const ct_transform_plan *plan = c.plan;
    if (plan->is_posed) find_results(&c, &plan->step, results);
    const operand fate = operand_of(&c, plan->fate.results[0]);
    const unsigned all_end = job->element->def->ends_with_children && !job->own.first ? ~0u : 0;
    int found = 0;
    for (int first = 0; first < block_count; first += POSE_BLOCKS) {
        take_chunk(&c, blocks, first, block_count);
        ageing_loop(&c);
        if (plan->is_posed)
            pose_chunk(&c, &plan->step, results, job->own.first ? CT_ALL_AXES : CT_NO_AXES, true);
        if (job->own.first) hand_down_loop(&c, results, true);
        if (plan->has_fate) run_program(&c, &plan->fate);
        for (int i = 0; plan->has_fate && i < c.size; i++)
            c.ending[i] |= lanes_set(below(splat(0), fate[i]));
        for (int i = 0, block = first; i < c.size; block++) {
            unsigned ending = 0;
            for (int lane = 0; lane < CT_BLOCK; lane += LANES, i++)
                ending |= ((c.ending[i] | all_end) & lanes_set(c.acts[i])) << lane;
            endings[found] = (ct_death){(uint16_t)block, (uint16_t)ending};
            found += ending != 0;
        }
        if (job->element->foresees_motion) foresee_motion(&c, results);
    }
    return found;
}

KERNEL void repose_transforms(const ct_pose_job *job, unsigned char *blocks, int block_count) {
    posing c;
    operand results[CT_STEP_RESULTS];
    begin_posing(&c, job);
    find_results(&c, &c.plan->step, results);
    for (int first = 0; first < block_count; first += POSE_BLOCKS) {
        take_chunk(&c, blocks, first, block_count);
        take_ages(&c, true, 0);
        for (int i = 0; i < c.size; i++) c.acts[i] = is_taken(posed(&c, i));
        pose_chunk(&c, &c.plan->step, results, CT_ALL_AXES, false);
        hand_down_loop(&c, results, false);
    }
}

#endif
