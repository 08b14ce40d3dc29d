/* Vectors, rotations and curves over lanes. Include it after an instruction set's operations. */
#ifndef CT_EFFECT_KERNELS_LANES_H
#define CT_EFFECT_KERNELS_LANES_H

/* SMALL is inlined, so that lanes stay in registers whatever the optimiser would guess. A LOOP is
 * not, so that an emitter of a few particles pays to set up only the loops that it runs. GCC's
 * sanitizers are very slow to compile so much inlined code. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SMALL static TARGET __attribute__((noinline, unused))
#define LOOP static TARGET
#elif defined(__GNUC__)
#define SMALL KERNEL __attribute__((always_inline))
#define LOOP static TARGET __attribute__((noinline))
#else
#define SMALL KERNEL
#define LOOP static
#endif

#define SHORTEST_LENGTH 1e-6f
#define STEEPEST_SLOPE 0.999f /* as in ct_vec3_perpendicular */
#define ROUNDER 12582912.0f   /* adding it leaves no bits for a fraction */

static const float LANE_NUMBERS[CT_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

typedef struct lanes4 {
    lanes3 v;
    lanes w;
} lanes4;

typedef struct axes {
    lanes3 x, y, z;
} axes;

/* LANES particles. */
typedef struct subject {
    unsigned char *at;
    const ct_layout *layout;
} subject;

// clang-format off
SMALL lanes times(lanes x, float k) { return mul(x, splat(k)); }
SMALL lanes plus(lanes x, float k) { return add(x, splat(k)); }
SMALL lanes limit(lanes x, float low, float high) { return least(most(x, splat(low)), splat(high)); }
SMALL lanes3 splat3(ct_vec3 v) { return (lanes3){splat(v.x), splat(v.y), splat(v.z)}; }
SMALL lanes3 add3(lanes3 a, lanes3 b) { return (lanes3){add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)}; }
SMALL lanes3 sub3(lanes3 a, lanes3 b) { return (lanes3){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)}; }
SMALL lanes3 scale3(lanes3 v, lanes k) { return (lanes3){mul(v.x, k), mul(v.y, k), mul(v.z, k)}; }
SMALL lanes3 add_scaled3(lanes3 a, lanes3 b, lanes k) { return add3(a, scale3(b, k)); }
SMALL lanes mix(lanes a, lanes b, lanes f) { return add(a, mul(sub(b, a), f)); }
SMALL lanes dot3(lanes3 a, lanes3 b) { return add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z)); }
SMALL lanes length3(lanes3 v) { return root(dot3(v, v)); }
SMALL lanes3 mix3(lanes3 a, lanes3 b, lanes f) { return add_scaled3(a, sub3(b, a), f); }
SMALL lanes4 splat4(ct_quat q) { return (lanes4){{splat(q.x), splat(q.y), splat(q.z)}, splat(q.w)}; }
SMALL lanes magnitude(lanes x) { return most(x, times(x, -1)); }
SMALL lanes counting_from(int first) { return plus(load(LANE_NUMBERS), (float)first); }
SMALL mask within(lanes x, int first, int end) { return both(at_most(splat((float)first), x), below(x, splat((float)end))); }
SMALL bool any(mask m) { return lanes_set(m) != 0; }
SMALL bool has(subject s, ct_attribute a) { return s.layout->at[a] != CT_ABSENT; }
// clang-format on

SMALL lanes3 cross3(lanes3 a, lanes3 b) {
    return (lanes3){sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)),
                    sub(mul(a.x, b.y), mul(a.y, b.x))};
}

SMALL lanes3 choose3(mask m, lanes3 yes, lanes3 no) {
    return (lanes3){choose(m, yes.x, no.x), choose(m, yes.y, no.y), choose(m, yes.z, no.z)};
}

SMALL lanes4 choose4(mask m, lanes4 yes, lanes4 no) {
    return (lanes4){choose3(m, yes.v, no.v), choose(m, yes.w, no.w)};
}

/* 1 / length, or 0 for what is too short to have a direction. */
SMALL lanes per_length(lanes length) {
    lanes shortest = splat(SHORTEST_LENGTH);
    return choose(below(length, shortest), splat(0), divide(splat(1), most(length, shortest)));
}

SMALL lanes3 unit3(lanes3 v) {
    return scale3(v, per_length(length3(v)));
}

SMALL lanes3 rotate3(lanes4 q, lanes3 v) {
    lanes3 twice = scale3(cross3(q.v, v), splat(2));
    return add3(add_scaled3(v, twice, q.w), cross3(q.v, twice));
}

SMALL lanes3 through_axes(const ct_transform *t, lanes3 v) {
    return add_scaled3(add_scaled3(scale3(splat3(t->x), v.x), splat3(t->y), v.y), splat3(t->z),
                       v.z);
}

SMALL lanes3 through(const ct_transform *t, lanes3 point) {
    return add3(through_axes(t, point), splat3(t->origin));
}

/* Applies b first, then a. */
SMALL lanes4 combine(lanes4 a, lanes4 b) {
    return (lanes4){add3(add_scaled3(scale3(b.v, a.w), a.v, b.w), cross3(a.v, b.v)),
                    sub(mul(a.w, b.w), dot3(a.v, b.v))};
}

SMALL lanes4 unit4(lanes4 q) {
    lanes k = per_length(root(add(dot3(q.v, q.v), mul(q.w, q.w))));
    return (lanes4){scale3(q.v, k), mul(q.w, k)};
}

SMALL mask is_steep(lanes3 direction) {
    return below(splat(STEEPEST_SLOPE), magnitude(direction.y));
}

/* As ct_vec3_perpendicular. */
SMALL lanes3 perpendicular_to(lanes3 d) {
    return unit3(choose3(is_steep(d), (lanes3){splat(0), d.z, times(d.y, -1)},
                         (lanes3){d.z, splat(0), times(d.x, -1)}));
}

/* As ct_transform_facing. */
SMALL axes facing_along(lanes3 d) {
    d.z = choose(below(splat(0), dot3(d, d)), d.z, splat(1));
    lanes3 side = perpendicular_to(d), third = cross3(d, side);
    return (axes){choose3(is_steep(d), scale3(third, splat(-1)), side),
                  choose3(is_steep(d), side, third), d};
}

/* Points each lane's row at the item of `size` bytes that its index names. */
SMALL void find_rows(const void *items, size_t size, lanes index, const unsigned char *rows[]) {
    float indices[LANES];
    store(indices, index);
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++)
        rows[i] = (const unsigned char *)items + (size_t)(int)indices[i] * size;
}

#ifndef HAS_LONG_ROWS
/* As store_rows, for eight numbers. */
SMALL void store_long_rows(unsigned char *const rows[], size_t at, const lanes eight[8]) {
    store_rows(rows, at, eight[0], eight[1], eight[2], eight[3]);
    store_rows(rows, at + 4 * sizeof(float), eight[4], eight[5], eight[6], eight[7]);
}
#endif

/* A vector in each row, and the number after it. */
SMALL lanes4 load_rows4(const unsigned char *const rows[], size_t at) {
    lanes four[4];
    load_rows(rows, at, four);
    return (lanes4){{four[0], four[1], four[2]}, four[3]};
}

/* The angle in turns, from -1/2 to 1/2. */
SMALL lanes part_of_turn(lanes angle) {
    lanes turns = limit(times(angle, 0.5f / CT_PI), -4e6f, 4e6f);
    return sub(turns, plus(plus(turns, ROUNDER), -ROUNDER));
}

/* The sine and cosine of half the angle, both perhaps negated: a rotation's quaternion. */
SMALL void half_angle(lanes angle, lanes *sine, lanes *cosine) {
    lanes x = times(part_of_turn(angle), CT_PI);
    lanes x2 = mul(x, x), x4 = mul(x2, x2); /* in pairs of terms, which can be worked out at once */
    lanes s = add(plus(times(x2, -1.9800897e-4f), 8.3328998e-3f), times(x4, 2.5904885e-6f));
    *sine = mul(x, add(plus(times(x2, -0.16666648f), 1), mul(x4, s)));
    lanes c = add(plus(times(x2, -1.3888397e-3f), 4.16666418e-2f),
                  mul(x4, plus(times(x2, -2.605e-7f), 2.47609e-5f)));
    *cosine = add(plus(times(x2, -0.5f), 1), mul(x4, c));
}

/* To two millionths, which will do where errors do not add up from step to step. The series are for
 * twice the sine of half the angle, and for its cosine. */
SMALL void sine_cosine(lanes angle, lanes *sine, lanes *cosine) {
    lanes x = part_of_turn(angle), x2 = mul(x, x), x4 = mul(x2, x2);
    lanes s = add(plus(times(x2, -10.334285f), 6.283164f),
                  mul(x4, plus(times(x2, -1.1092526f), 5.083791f)));
    lanes c = add(plus(times(x2, 4.0584512f), -4.9347955f),
                  mul(x4, plus(times(x2, 0.22007781f), -1.3320927f)));
    c = plus(mul(x2, c), 1);
    *sine = mul(mul(x, s), c);
    *cosine = plus(mul(add(c, c), c), -1);
}

SMALL lanes sine_of(lanes angle) {
    lanes sine, cosine;
    sine_cosine(angle, &sine, &cosine);
    return sine;
}

/* As ct_pow, to a few millionths, for a finite base. */
SMALL lanes raised(lanes base, lanes exponent) {
    enum { ONE = 0x3F800000, ROOT_OF_HALF = 0x3F3504F3, FRACTION_BITS = 23, BIAS = 127 };
    lanes biased = shift_bits(add_bits(base, splat_bits(ONE - ROOT_OF_HALF)), FRACTION_BITS);
    lanes near_one = add_bits(add_bits(base, splat_bits(ONE)),
                              mul_bits(biased, splat_bits(0u - (1u << FRACTION_BITS))));
    lanes t = divide(plus(near_one, -1), plus(near_one, 1)), t2 = mul(t, t);
    lanes series = plus(mul(t2, plus(mul(t2, plus(times(t2, 1.0f / 7), 0.2f)), 1.0f / 3)), 1);
    lanes logarithm = add(plus(from_bits(biased), -BIAS), times(mul(t, series), 2.88539008f));

    lanes doublings = limit(mul(logarithm, exponent), 1 - BIAS, BIAS - 1);
    lanes rounded = plus(doublings, ROUNDER + BIAS); /* its low bits are an exponent field */
    lanes x = times(sub(doublings, plus(rounded, -(ROUNDER + BIAS))), 0.69314718f), sum = splat(1);
#pragma GCC unroll 6
    for (int n = 6; n >= 1; n--) sum = plus(mul(sum, times(x, 1 / (float)n)), 1);
    lanes result = mul(sum, mul_bits(rounded, splat_bits(1u << FRACTION_BITS)));
    return choose(below(splat(0), base), result, splat(0));
}

SMALL lanes power_of(lanes base, float exponent) {
    return exponent == 0 ? splat(1) : raised(base, splat(exponent));
}

SMALL lanes stage_fraction(const ct_ramp *ramp, const ct_ramp_stage *stage, lanes t) {
    lanes f = limit(times(sub(t, splat(stage->start)), stage->per_span), 0, 1);
    if (!ramp->eased) return f;
    return mul(f, plus(mul(plus(times(f, ramp->ease[2]), ramp->ease[1]), f), ramp->ease[0]));
}

/* As ct_ramp_at; `life` runs from 0 to 1. */
SMALL lanes ramp_number(const ct_ramp *ramp, lanes age, lanes life) {
    lanes value = splat(ramp->first[0]), t = ramp->over_age ? age : life;
    for (const ct_ramp_stage *stage = ramp->stages; stage != ramp->stages_end; stage++)
        value = add(value, times(stage_fraction(ramp, stage, t), stage->change[0]));
    return value;
}

SMALL void ramp_color(const ct_ramp *ramp, lanes age, lanes life, lanes rgba[4]) {
    lanes r = splat(ramp->first[0]), g = splat(ramp->first[1]);
    lanes b = splat(ramp->first[2]), a = splat(ramp->first[3]), t = ramp->over_age ? age : life;
    for (const ct_ramp_stage *stage = ramp->stages; stage != ramp->stages_end; stage++) {
        lanes f = stage_fraction(ramp, stage, t);
        r = add(r, times(f, stage->change[0]));
        g = add(g, times(f, stage->change[1]));
        b = add(b, times(f, stage->change[2]));
        a = add(a, times(f, stage->change[3]));
    }
    rgba[0] = r;
    rgba[1] = g;
    rgba[2] = b;
    rgba[3] = a;
}

/* A copy, which no store to a particle can change, with what all blocks share made constant. */
SMALL ct_layout block_layout(const ct_layout *given) {
    ct_layout layout = *given;
    layout.at[CT_AGE] = 0;
    layout.at[CT_GROUP] = CT_COMPONENT_STRIDE;
    layout.at[CT_POSITION] = 2 * CT_COMPONENT_STRIDE;
    return layout;
}

/* The LANES particles from place index * LANES on. */
SMALL subject member_of(unsigned char *blocks, const ct_layout *layout, int index) {
    const size_t in_block = CT_BLOCK / LANES, i = (size_t)index;
    size_t offset = i / in_block * (size_t)layout->block_size + i % in_block * sizeof(lanes);
    return (subject){blocks + offset, layout};
}

SMALL unsigned char *place_of(subject s, ct_attribute a, int component) {
    return s.at + s.layout->at[a] + component * CT_COMPONENT_STRIDE;
}

SMALL lanes get(subject s, ct_attribute a) {
    return load(place_of(s, a, 0));
}

SMALL void put(subject s, ct_attribute a, lanes x) {
    store(place_of(s, a, 0), x);
}

SMALL lanes3 get3(subject s, ct_attribute a) {
    return (lanes3){get(s, a), load(place_of(s, a, 1)), load(place_of(s, a, 2))};
}

SMALL void put3(subject s, ct_attribute a, lanes3 v) {
    unsigned char *x = place_of(s, a, 0), *y = place_of(s, a, 1), *z = place_of(s, a, 2);
    store(x, v.x);
    store(y, v.y);
    store(z, v.z);
}

SMALL void put_where(mask acts, subject s, ct_attribute a, lanes x) {
    put(s, a, choose(acts, x, get(s, a)));
}

SMALL void put3_where(mask acts, subject s, ct_attribute a, lanes3 v) {
    put3(s, a, choose3(acts, v, get3(s, a)));
}

SMALL lanes get_level(subject s, int channel) {
    return load_channel(place_of(s, CT_COLOR, 0), channel);
}

SMALL lanes4 get_rotation(subject s) {
    return (lanes4){get3(s, CT_ROTATION), load(place_of(s, CT_ROTATION, 3))};
}

SMALL void put_rotation_where(mask acts, subject s, lanes4 q) {
    q = choose4(acts, q, get_rotation(s));
    put3(s, CT_ROTATION, q.v);
    store(place_of(s, CT_ROTATION, 3), q.w);
}

SMALL mask is_taken(subject s) {
    return below(splat(CT_LEAST_AGE), get(s, CT_AGE));
}

#endif
