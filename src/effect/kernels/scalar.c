/* The kernels, one particle at a time. This file is the reference for what each operation means. */
#include "effect/kernels/kernels.h"

#include <string.h>

#define TARGET
#define KERNEL static inline
enum { LANES = 1 };
typedef float lanes;
typedef bool mask;

// clang-format off
KERNEL lanes splat(float x) { return x; }
KERNEL lanes load(const void *at) { float x; memcpy(&x, at, sizeof x); return x; }
KERNEL void store(void *at, lanes x) { memcpy(at, &x, sizeof x); }
KERNEL lanes add(lanes a, lanes b) { return a + b; }
KERNEL lanes sub(lanes a, lanes b) { return a - b; }
KERNEL lanes mul(lanes a, lanes b) { return a * b; }
KERNEL lanes divide(lanes a, lanes b) { return a / b; }
KERNEL lanes root(lanes x) { return sqrtf(x); }
KERNEL lanes least(lanes a, lanes b) { return a < b ? a : b; } /* b if either is NaN */
KERNEL lanes most(lanes a, lanes b) { return a > b ? a : b; }
KERNEL lanes whole(lanes x) { return fabsf(x) < 1e9f ? (float)(int32_t)x : x; } /* 0 may be -0 */
KERNEL mask below(lanes a, lanes b) { return a < b; }
KERNEL mask at_most(lanes a, lanes b) { return a <= b; }
KERNEL mask both(mask a, mask b) { return a && b; }
KERNEL lanes choose(mask m, lanes yes, lanes no) { return m ? yes : no; }
KERNEL unsigned lanes_set(mask m) { return m; } /* a bit for each, the first lowest */

/* These take each lane's bits as a 32-bit integer, and wrap. The last makes it a signed number. */
KERNEL uint32_t as_bits(lanes x) { uint32_t bits; store(&bits, x); return bits; }
KERNEL lanes splat_bits(uint32_t bits) { return load(&bits); }
KERNEL lanes add_bits(lanes a, lanes b) { return splat_bits(as_bits(a) + as_bits(b)); }
KERNEL lanes mul_bits(lanes a, lanes b) { return splat_bits(as_bits(a) * as_bits(b)); }
KERNEL lanes xor_bits(lanes a, lanes b) { return splat_bits(as_bits(a) ^ as_bits(b)); }
KERNEL lanes shift_bits(lanes x, int down) { return splat_bits(as_bits(x) >> down); }
KERNEL lanes from_bits(lanes x) { return (float)(int32_t)as_bits(x); }
// clang-format on

KERNEL lanes load_channel(const void *colors, int channel) {
    return ((const uint8_t *)colors)[channel];
}

/* Levels are from 0 to 255, and are truncated. The result is only bits, to be chosen and stored. */
KERNEL lanes pack_color(const lanes rgba[4]) {
    uint32_t packed = (uint32_t)(int)rgba[0] | (uint32_t)(int)rgba[1] << 8 |
                      (uint32_t)(int)rgba[2] << 16 | (uint32_t)(int)rgba[3] << 24;
    return load(&packed);
}

/* The index is a whole number within the table. */
KERNEL lanes look_up(const float *table, lanes index) {
    return table[(int32_t)index];
}

/* Four numbers into each lane's row, `at` bytes in. Of lanes that share a row, the last wins. */
KERNEL void store_rows(unsigned char *const rows[], size_t at, lanes a, lanes b, lanes c, lanes d) {
    store(rows[0] + at, a);
    store(rows[0] + at + sizeof a, b);
    store(rows[0] + at + 2 * sizeof a, c);
    store(rows[0] + at + 3 * sizeof a, d);
}

KERNEL void load_rows(const unsigned char *const rows[], size_t at, lanes four[4]) {
    memcpy(four, rows[0] + at, 4 * sizeof *four);
}

#include "effect/kernels/table.h"

const ct_kernels *ct_kernels_scalar(void) {
    return &KERNELS;
}

void ct_operate_alone(const ct_step_job *job, ct_slot slot, const ct_keyframe_plan *key,
                      ct_keyframe_clock clock) {
    const moment now = {clock.before_s, clock.now_s, clock.step_s, 1, clock.noise_phase};
    const chunk one = {job, slot.at, 1, &now, .per_life = key->per_life, .in_keyframe = true};
    operate(&key->operations, &one);
}

float ct_instruction_apply(const ct_instruction *instruction, float a, float b, float c) {
    const operand from[] = {&a, &b, &c};
    lanes result = 0;
    apply(instruction, from, &result, 1);
    return result;
}

float ct_perlin_at(const ct_perlin *noise, ct_vec3 point, int octaves) {
    lanes4 sum = {ZERO3, 0};
    add_perlin(noise, &(const lanes3){point.x, point.y, point.z}, octaves, &sum);
    return sum.w;
}
