/* The kernels on 64-bit ARM, four particles at a time. */
#include "effect/kernels/kernels.h"

#if defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>

#define TARGET
#define KERNEL static inline
enum { LANES = 4 };
typedef float32x4_t lanes;
typedef uint32x4_t mask;

// clang-format off
KERNEL lanes splat(float x) { return vdupq_n_f32(x); }
KERNEL lanes load(const void *at) { return vreinterpretq_f32_u8(vld1q_u8(at)); }
KERNEL void store(void *at, lanes x) { vst1q_u8(at, vreinterpretq_u8_f32(x)); }
KERNEL lanes add(lanes a, lanes b) { return vaddq_f32(a, b); }
KERNEL lanes sub(lanes a, lanes b) { return vsubq_f32(a, b); }
KERNEL lanes mul(lanes a, lanes b) { return vmulq_f32(a, b); }
KERNEL lanes divide(lanes a, lanes b) { return vdivq_f32(a, b); }
KERNEL lanes root(lanes x) { return vsqrtq_f32(x); }
KERNEL lanes whole(lanes x) { return vrndq_f32(x); }
KERNEL mask below(lanes a, lanes b) { return vcltq_f32(a, b); }
KERNEL mask at_most(lanes a, lanes b) { return vcleq_f32(a, b); }
KERNEL mask both(mask a, mask b) { return vandq_u32(a, b); }
KERNEL lanes choose(mask m, lanes yes, lanes no) { return vbslq_f32(m, yes, no); }
/* NEON's own minimum and maximum treat NaN and -0 differently from the other paths'. */
KERNEL lanes least(lanes a, lanes b) { return choose(below(a, b), a, b); }
KERNEL lanes most(lanes a, lanes b) { return choose(below(b, a), a, b); }
KERNEL unsigned lanes_set(mask m) { return vaddvq_u32(vandq_u32(m, vld1q_u32((const uint32_t[]){1, 2, 4, 8}))); }

KERNEL uint32x4_t as_bits(lanes x) { return vreinterpretq_u32_f32(x); }
KERNEL lanes as_lanes(uint32x4_t bits) { return vreinterpretq_f32_u32(bits); }
KERNEL lanes splat_bits(uint32_t bits) { return as_lanes(vdupq_n_u32(bits)); }
KERNEL lanes add_bits(lanes a, lanes b) { return as_lanes(vaddq_u32(as_bits(a), as_bits(b))); }
KERNEL lanes mul_bits(lanes a, lanes b) { return as_lanes(vmulq_u32(as_bits(a), as_bits(b))); }
KERNEL lanes xor_bits(lanes a, lanes b) { return as_lanes(veorq_u32(as_bits(a), as_bits(b))); }
KERNEL lanes shift_bits(lanes x, int down) { return as_lanes(vshlq_u32(as_bits(x), vdupq_n_s32(-down))); }
KERNEL lanes from_bits(lanes x) { return vcvtq_f32_s32(vreinterpretq_s32_f32(x)); }
// clang-format on

KERNEL lanes load_channel(const void *colors, int channel) {
    uint32x4_t shifted = vshlq_u32(vreinterpretq_u32_f32(load(colors)), vdupq_n_s32(-8 * channel));
    return vcvtq_f32_u32(vandq_u32(shifted, vdupq_n_u32(0xFF)));
}

KERNEL lanes pack_color(const lanes rgba[4]) {
    uint32x4_t packed = vsliq_n_u32(vcvtq_u32_f32(rgba[0]), vcvtq_u32_f32(rgba[1]), 8);
    packed = vsliq_n_u32(packed, vcvtq_u32_f32(rgba[2]), 16);
    return vreinterpretq_f32_u32(vsliq_n_u32(packed, vcvtq_u32_f32(rgba[3]), 24));
}

KERNEL lanes look_up(const float *table, lanes index) {
    int32_t at[LANES];
    vst1q_s32(at, vcvtq_s32_f32(index));
    return load((const float[]){table[at[0]], table[at[1]], table[at[2]], table[at[3]]});
}

KERNEL void transpose(lanes a, lanes b, lanes c, lanes d, lanes four[4]) {
    float32x4x2_t ac = vzipq_f32(a, c), bd = vzipq_f32(b, d);
    four[0] = vzip1q_f32(ac.val[0], bd.val[0]);
    four[1] = vzip2q_f32(ac.val[0], bd.val[0]);
    four[2] = vzip1q_f32(ac.val[1], bd.val[1]);
    four[3] = vzip2q_f32(ac.val[1], bd.val[1]);
}

KERNEL void store_rows(unsigned char *const rows[], size_t at, lanes a, lanes b, lanes c, lanes d) {
    lanes four[4];
    transpose(a, b, c, d, four);
    store(rows[0] + at, four[0]);
    store(rows[1] + at, four[1]);
    store(rows[2] + at, four[2]);
    store(rows[3] + at, four[3]);
}

KERNEL void load_rows(const unsigned char *const rows[], size_t at, lanes four[4]) {
    transpose(load(rows[0] + at), load(rows[1] + at), load(rows[2] + at), load(rows[3] + at), four);
}

#include "effect/kernels/table.h"

const ct_kernels *ct_kernels_neon(void) {
    return &KERNELS;
}

#else

const ct_kernels *ct_kernels_neon(void) {
    return NULL;
}

#endif
