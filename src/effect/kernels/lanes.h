/* Vectors, rotations and gradients over lanes. Include it after an instruction set's operations. */
#ifndef CT_EFFECT_KERNELS_LANES_H
#define CT_EFFECT_KERNELS_LANES_H

/* SMALL is inlined, so that lanes stay in registers whatever the optimiser would guess. A LOOP is
 * not, so that an emitter of a few particles pays to set up only the loops that it runs. */
#ifdef __GNUC__
#define SMALL KERNEL __attribute__((always_inline))
#define LOOP static TARGET __attribute__((noinline))
#else
#define SMALL KERNEL
#define LOOP static
#endif

#define SHORTEST_LENGTH 1e-6f

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

typedef struct lanes4 {
    lanes3 v;
    lanes w;
} lanes4;

/* LANES particles, or one timeline. */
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
SMALL bool has(subject s, ct_attribute a) { return s.layout->at[a] != CT_ABSENT; }
// clang-format on

SMALL lanes3 cross3(lanes3 a, lanes3 b) {
    return (lanes3){sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)),
                    sub(mul(a.x, b.y), mul(a.y, b.x))};
}

SMALL lanes3 choose3(mask m, lanes3 yes, lanes3 no) {
    return (lanes3){choose(m, yes.x, no.x), choose(m, yes.y, no.y), choose(m, yes.z, no.z)};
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

/* The sine and cosine of half the angle, both perhaps negated: a rotation's quaternion. */
SMALL void half_angle(lanes angle, lanes *sine, lanes *cosine) {
    const float rounder = 12582912; /* adding it leaves no bits for a fraction */
    lanes turns = limit(times(angle, 0.5f / CT_PI), -4e6f, 4e6f);
    lanes x = times(sub(turns, plus(plus(turns, rounder), -rounder)), CT_PI);
    lanes x2 = mul(x, x), x4 = mul(x2, x2); /* in pairs of terms, which can be worked out at once */
    lanes s = add(plus(times(x2, -1.9800897e-4f), 8.3328998e-3f), times(x4, 2.5904885e-6f));
    *sine = mul(x, add(plus(times(x2, -0.16666648f), 1), mul(x4, s)));
    lanes c = add(plus(times(x2, -1.3888397e-3f), 4.16666418e-2f),
                  mul(x4, plus(times(x2, -2.605e-7f), 2.47609e-5f)));
    *cosine = add(plus(times(x2, -0.5f), 1), mul(x4, c));
}

SMALL void sine_cosine(lanes angle, lanes *sine, lanes *cosine) {
    lanes s, c;
    half_angle(angle, &s, &c);
    *sine = times(mul(s, c), 2);
    *cosine = sub(splat(1), times(mul(s, s), 2));
}

SMALL lanes sine_of(lanes angle) {
    lanes sine, cosine;
    sine_cosine(angle, &sine, &cosine);
    return sine;
}

SMALL lanes stage_fraction(const ct_gradient_stage *stage, lanes t) {
    return limit(times(plus(t, -stage->start), stage->per_span), 0, 1);
}

SMALL lanes gradient_number(const ct_gradient *gradient, lanes t) {
    lanes value = splat(gradient->first[0]);
    for (int i = 0; i < gradient->stage_count; i++) {
        const ct_gradient_stage *stage = &gradient->stages[i];
        value = add(value, times(stage_fraction(stage, t), stage->change[0]));
    }
    return value;
}

SMALL void gradient_color(const ct_gradient *gradient, lanes t, lanes rgba[4]) {
    lanes r = splat(gradient->first[0]), g = splat(gradient->first[1]);
    lanes b = splat(gradient->first[2]), a = splat(gradient->first[3]);
    for (int i = 0; i < gradient->stage_count; i++) {
        const ct_gradient_stage *stage = &gradient->stages[i];
        lanes f = stage_fraction(stage, t);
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
    layout.component_stride = CT_BLOCK * sizeof(float);
    layout.at[CT_AGE] = 0;
    layout.at[CT_POSITION] = layout.component_stride;
    layout.at[CT_VELOCITY] = 4 * layout.component_stride;
    return layout;
}

/* The LANES particles from slot index * LANES on. */
SMALL subject member_of(unsigned char *blocks, const ct_layout *layout, int index) {
    size_t lane = (size_t)index * LANES;
    size_t offset = lane / CT_BLOCK * (size_t)layout->block_size + lane % CT_BLOCK * sizeof(float);
    return (subject){blocks + offset, layout};
}

SMALL unsigned char *place_of(subject s, ct_attribute a, int component) {
    return s.at + s.layout->at[a] + component * s.layout->component_stride;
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

SMALL lanes get_level(subject s, int channel) {
    return load_channel(place_of(s, CT_COLOR, 0), channel);
}

SMALL lanes4 get_rotation(subject s) {
    return (lanes4){get3(s, CT_ROTATION), load(place_of(s, CT_ROTATION, 3))};
}

#endif
