/* The kernels on 64-bit ARM, four particles at a time. */
#include "effect/kernels/kernels.h"

#if defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>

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
// clang-format on

KERNEL uint32x4_t to_channel(uint32x4_t levels, int channel) {
    return vshlq_u32(levels, vdupq_n_s32(8 * channel));
}

KERNEL lanes load_channel(const void *colors, int channel) {
    uint32x4_t shifted = to_channel(vreinterpretq_u32_f32(load(colors)), -channel);
    return vcvtq_f32_u32(vandq_u32(shifted, vdupq_n_u32(0xFF)));
}

KERNEL void store_channel(void *colors, int channel, lanes level) {
    lanes placed = vreinterpretq_f32_u32(to_channel(vcvtq_u32_f32(level), channel));
    store(colors, choose(to_channel(vdupq_n_u32(0xFF), channel), placed, load(colors)));
}

KERNEL void store_color(void *at, const lanes rgba[4]) {
    uint32x4_t packed = vsliq_n_u32(vcvtq_u32_f32(rgba[0]), vcvtq_u32_f32(rgba[1]), 8);
    packed = vsliq_n_u32(packed, vcvtq_u32_f32(rgba[2]), 16);
    store(at, vreinterpretq_f32_u32(vsliq_n_u32(packed, vcvtq_u32_f32(rgba[3]), 24)));
}

KERNEL void store_rows(float rows[][8], int column, lanes a, lanes b, lanes c, lanes d) {
    float32x4x2_t ac = vzipq_f32(a, c), bd = vzipq_f32(b, d);
    for (int half = 0; half < 2; half++) {
        store(&rows[2 * half][column], vzip1q_f32(ac.val[half], bd.val[half]));
        store(&rows[2 * half + 1][column], vzip2q_f32(ac.val[half], bd.val[half]));
    }
}

#include "effect/kernels/paint.h"
#include "effect/kernels/step.h"

const ct_kernels *ct_kernels_neon(void) {
    static const ct_kernels kernels = {step_blocks, paint_blocks};
    return &kernels;
}

#else

const ct_kernels *ct_kernels_neon(void) {
    return NULL;
}

#endif
