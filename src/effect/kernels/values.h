/* Values over lanes. */
#ifndef CT_EFFECT_KERNELS_VALUES_H
#define CT_EFFECT_KERNELS_VALUES_H

#include "effect/kernels/dice.h"

LOOP void read_parameter(const ct_particles *pool, int parameter, const lanes *groups,
                         lanes *found) {
    float indices[LANES], values[LANES];
    store(indices, *groups);
    for (int i = 0; i < LANES; i++) {
        const ct_parent *parent = ct_group_parent(pool, (int)indices[i]);
        bool is_used = parent->life != CT_UNUSED;
        values[i] = is_used ? ct_run_parameters(pool->system, parent->run)[parameter] : 0;
    }
    *found = load(values);
}

SMALL lanes with_parameter(const ct_particles *pool, const ct_number *number, lanes groups,
                           lanes x) {
    if (number->parameter == CT_NO_PARAMETER) return x;
    lanes factor;
    read_parameter(pool, number->parameter, &groups, &factor);
    return mul(x, factor);
}

/* The same throws each time, for one particle and one value. */
SMALL dice own_dice(subject s, uint32_t salt) {
    return (dice){xor_bits(get(s, CT_SEED), splat_bits(salt))};
}

SMALL lanes level_of_hue(lanes3 hsv, float opposite_hue) {
    lanes around = plus(hsv.x, opposite_hue);
    around = sub(around, times(whole(divide(around, splat(6))), 6));
    lanes missing = limit(least(around, sub(splat(4), around)), 0, 1);
    return limit(plus(mul(hsv.z, sub(splat(1), mul(hsv.y, missing))), 0.5f), 0, 255);
}

/* Levels from 0 to 255, without the gradient. */
SMALL void throw_color(dice *d, const ct_shade *shade, lanes levels[4]) {
    ct_color low = shade->min, high = shade->max;
    if (shade->mixes_hue) {
        lanes f = throw_unit(d);
        lanes3 hsv = mix3(splat3(shade->hsv_min), splat3(shade->hsv_max), f);
        levels[0] = level_of_hue(hsv, 5), levels[1] = level_of_hue(hsv, 3);
        levels[2] = level_of_hue(hsv, 1), levels[3] = mix(splat(low.a), splat(high.a), f);
        return;
    }
    levels[0] = throw_between(d, low.r, high.r);
    levels[1] = throw_between(d, low.g, high.g);
    levels[2] = throw_between(d, low.b, high.b);
    levels[3] = throw_between(d, low.a, high.a);
}

/* A whole level times a factor that is itself a level over 255 may come out just under. */
#define ROUNDING_SLACK 1e-3f

SMALL lanes pack_levels(const lanes levels[4]) {
    lanes limited[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) limited[i] = limit(plus(levels[i], ROUNDING_SLACK), 0, 255);
    return pack_color(limited);
}

#endif
