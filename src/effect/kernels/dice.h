/* Random numbers for particles. Each has a stream of its own, so that what it draws
 * does not depend on how many lanes there are. Every throw is a statement of its own, as C leaves
 * the order of arguments open. */
#ifndef CT_EFFECT_KERNELS_DICE_H
#define CT_EFFECT_KERNELS_DICE_H

#include "effect/kernels/lanes.h"

#define THROW_STRIDE 0x9E3779B9u

/* Counters, which are hashed into numbers. */
typedef struct dice {
    lanes counters;
} dice;

/* Uniform in [0, 1). */
SMALL lanes throw_unit(dice *d) {
    lanes x = d->counters = add_bits(d->counters, splat_bits(THROW_STRIDE));
    x = mul_bits(xor_bits(x, shift_bits(x, 16)), splat_bits(0x21F0AAAD));
    x = mul_bits(xor_bits(x, shift_bits(x, 15)), splat_bits(0x735A2D97));
    return times(from_bits(shift_bits(x, 8)), 1.0f / 16777216);
}

SMALL lanes throw_between(dice *d, float low, float high) {
    return low == high ? splat(low) : plus(times(throw_unit(d), high - low), low);
}

/* Of the unit circle, with z = 0. */
SMALL lanes3 throw_on_circle(dice *d) {
    lanes3 point = {.z = splat(0)};
    sine_cosine(throw_between(d, 0, 2 * CT_PI), &point.y, &point.x);
    return point;
}

SMALL lanes3 throw_on_sphere(dice *d) {
    lanes z = throw_between(d, -1, 1);
    lanes3 point = scale3(throw_on_circle(d), root(sub(splat(1), mul(z, z))));
    point.z = z;
    return point;
}

/* A direction within the shape's angle of +Z. */
SMALL lanes3 throw_about_z(dice *d, const ct_element *element) {
    const ct_shape_def *shape = &element->def->shape;
    if (shape->angle == 0) return splat3(ct_vec3_of(0, 0, 1));
    lanes sine, cosine, unit = throw_unit(d);
    if (shape->bunched) {
        sine_cosine(times(unit, shape->angle), &sine, &cosine);
    } else {
        lanes drop = times(unit, element->shape.cap_height);
        cosine = sub(splat(1), drop), sine = root(mul(drop, sub(splat(2), drop)));
    }
    lanes3 point = scale3(throw_on_circle(d), sine);
    point.z = cosine;
    return point;
}

#endif
