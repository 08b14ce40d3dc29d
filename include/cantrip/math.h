/* Vectors, rotations, transforms, colours and random numbers.
 *
 * Every function gives the same bits on every platform, so a game's own motions and elements stay
 * deterministic if they use these in place of the C library's and are built without fused or fast
 * math (-ffp-contract=off).
 */
#ifndef CANTRIP_MATH_H
#define CANTRIP_MATH_H

#include "cantrip/base.h"

#include <math.h>

CT_BEGIN_DECLS

#define CT_PI 3.14159265358979323846f

typedef struct ct_vec3 {
    float x, y, z;
} ct_vec3;

/* In a descriptor, all zero means no rotation. */
typedef struct ct_quat {
    float x, y, z, w;
} ct_quat;

/* Three axes and an origin: the point p lies at origin + p.x * x + p.y * y + p.z * z. */
typedef struct ct_transform {
    ct_vec3 x, y, z, origin;
} ct_transform;

typedef struct ct_box {
    ct_vec3 min, max;
} ct_box;

/* Alpha is not premultiplied. */
typedef struct ct_color {
    uint8_t r, g, b, a;
} ct_color;

/* A stream of random numbers. It is plain data: a copy continues with the same numbers. */
typedef struct ct_random {
    uint64_t state;
} ct_random;

CT_API float ct_sin(float angle);
CT_API float ct_cos(float angle);
CT_API float ct_atan2(float y, float x);
CT_API float ct_acos(float x); /* x is clamped to [-1, 1] */
CT_API float ct_exp(float x);
CT_API float ct_pow(float base, float exponent); /* a base below 0 counts as 0 */

static inline float ct_min(float a, float b) {
    return a < b ? a : b;
}

static inline float ct_max(float a, float b) {
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float ct_clamp(float x, float low, float high) {
    return ct_min(ct_max(x, low), high);
}

static inline float ct_mix(float a, float b, float f) {
    return a * (1 - f) + b * f;
}

static inline ct_vec3 ct_vec3_of(float x, float y, float z) {
    ct_vec3 v = {x, y, z};
    return v;
}

static inline ct_vec3 ct_vec3_add(ct_vec3 a, ct_vec3 b) {
    return ct_vec3_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline ct_vec3 ct_vec3_sub(ct_vec3 a, ct_vec3 b) {
    return ct_vec3_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline ct_vec3 ct_vec3_scale(ct_vec3 v, float s) {
    return ct_vec3_of(v.x * s, v.y * s, v.z * s);
}

/* a + b * s */
static inline ct_vec3 ct_vec3_add_scaled(ct_vec3 a, ct_vec3 b, float s) {
    return ct_vec3_add(a, ct_vec3_scale(b, s));
}

static inline ct_vec3 ct_vec3_mix(ct_vec3 a, ct_vec3 b, float f) {
    return ct_vec3_of(ct_mix(a.x, b.x, f), ct_mix(a.y, b.y, f), ct_mix(a.z, b.z, f));
}

static inline float ct_vec3_dot(ct_vec3 a, ct_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ct_vec3 ct_vec3_cross(ct_vec3 a, ct_vec3 b) {
    return ct_vec3_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float ct_vec3_length(ct_vec3 v) {
    return sqrtf(ct_vec3_dot(v, v));
}

static inline float ct_vec3_distance(ct_vec3 a, ct_vec3 b) {
    return ct_vec3_length(ct_vec3_sub(a, b));
}

/* v at length 1, or zero if v is shorter than a micrometre. */
static inline ct_vec3 ct_vec3_unit(ct_vec3 v) {
    float length = ct_vec3_length(v);
    return length < 1e-6f ? ct_vec3_of(0, 0, 0) : ct_vec3_scale(v, 1 / length);
}

/* v without its height. */
static inline ct_vec3 ct_vec3_flat(ct_vec3 v) {
    return ct_vec3_of(v.x, 0, v.z);
}

CT_API bool ct_vec3_is_finite(ct_vec3 v);
/* v turned about a unit axis; a zero axis leaves it as it is. A quarter turn about +Y takes +Z to
 * +X. */
CT_API ct_vec3 ct_vec3_rotate(ct_vec3 v, ct_vec3 axis, float angle);
/* A unit vector at right angles to a unit direction; level unless the direction is vertical. */
CT_API ct_vec3 ct_vec3_perpendicular(ct_vec3 direction);

static inline ct_quat ct_quat_identity(void) {
    ct_quat q = {0, 0, 0, 1};
    return q;
}

static inline ct_vec3 ct_quat_rotate(ct_quat q, ct_vec3 v) {
    ct_vec3 axis = {q.x, q.y, q.z};
    ct_vec3 twice = ct_vec3_scale(ct_vec3_cross(axis, v), 2);
    return ct_vec3_add(ct_vec3_add_scaled(v, twice, q.w), ct_vec3_cross(axis, twice));
}

CT_API ct_quat ct_quat_from_axis(ct_vec3 axis, float angle);
/* Applies b first, then a. */
CT_API ct_quat ct_quat_mul(ct_quat a, ct_quat b);
/* q at length 1; the identity if q is zero. */
CT_API ct_quat ct_quat_unit(ct_quat q);
/* The short way round. Close rotations are mixed linearly and not renormalised. */
CT_API ct_quat ct_quat_slerp(ct_quat a, ct_quat b, float f);

static inline ct_transform ct_transform_identity(void) {
    ct_transform t = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    return t;
}

/* A direction through the axes alone. */
static inline ct_vec3 ct_transform_vector(const ct_transform *t, ct_vec3 v) {
    return ct_vec3_add_scaled(ct_vec3_add_scaled(ct_vec3_scale(t->x, v.x), t->y, v.y), t->z, v.z);
}

static inline ct_vec3 ct_transform_point(const ct_transform *t, ct_vec3 p) {
    return ct_vec3_add(ct_transform_vector(t, p), t->origin);
}

/* Scales, then rotates by a unit quaternion, then moves. */
static inline ct_transform ct_transform_of(ct_vec3 position, ct_quat rotation, float scale) {
    float x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    ct_vec3 x_axis = {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)};
    ct_vec3 y_axis = {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)};
    ct_vec3 z_axis = {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)};
    ct_transform t = {ct_vec3_scale(x_axis, scale), ct_vec3_scale(y_axis, scale),
                      ct_vec3_scale(z_axis, scale), position};
    return t;
}

/* An upright frame at `origin` whose z axis is the unit `direction`; a zero one means +Z. */
CT_API ct_transform ct_transform_facing(ct_vec3 direction, ct_vec3 origin);
/* Applies `inner` first, then `outer`. */
CT_API ct_transform ct_transform_mul(const ct_transform *outer, const ct_transform *inner);
/* False, with `inverse` untouched, if the axes are flat or not finite. */
CT_API bool ct_transform_invert(const ct_transform *t, ct_transform *inverse);
/* The rotation of the axes, whatever their lengths. */
CT_API ct_quat ct_transform_rotation(const ct_transform *t);
CT_API bool ct_transform_is_finite(const ct_transform *t);

/* Streams with different numbers are independent, whatever the seed. */
CT_API ct_random ct_random_seed(uint64_t seed, uint64_t stream);

static inline uint32_t ct_random_bits(ct_random *random) {
    uint64_t old = random->state; /* PCG-XSH-RR */
    random->state = old * 6364136223846793005ULL + 1442695040888963407ULL;
    uint32_t shifted = (uint32_t)(((old >> 18) ^ old) >> 27);
    uint32_t turn = (uint32_t)(old >> 59);
    return (shifted >> turn) | (shifted << ((32 - turn) & 31));
}

/* Uniform in [0, 1). */
static inline float ct_random_unit(ct_random *random) {
    return (float)(ct_random_bits(random) >> 8) * (1.0f / 16777216);
}

/* Uniform in [-1, 1). */
static inline float ct_random_signed(ct_random *random) {
    return 2 * ct_random_unit(random) - 1;
}

/* Uniform among 0 to count - 1. */
static inline uint32_t ct_random_below(ct_random *random, uint32_t count) {
    return (uint32_t)(((uint64_t)ct_random_bits(random) * count) >> 32);
}

/* Uniform in the cube from -1 to 1, in the unit ball, and in the unit disc with z = 0. */
CT_API ct_vec3 ct_random_in_cube(ct_random *random);
CT_API ct_vec3 ct_random_in_ball(ct_random *random);
CT_API ct_vec3 ct_random_in_disc(ct_random *random);

CT_END_DECLS

#endif
