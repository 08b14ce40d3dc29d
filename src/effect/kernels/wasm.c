/* The kernels in WebAssembly's 128-bit SIMD, four particles at a time. */
#include "effect/kernels/kernels.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define TARGET
#define KERNEL static inline
enum { LANES = 4 };
typedef v128_t lanes;
typedef v128_t mask;

// clang-format off
KERNEL lanes splat(float x) { return wasm_f32x4_splat(x); }
KERNEL lanes load(const void *at) { return wasm_v128_load(at); }
KERNEL void store(void *at, lanes x) { wasm_v128_store(at, x); }
KERNEL lanes add(lanes a, lanes b) { return wasm_f32x4_add(a, b); }
KERNEL lanes sub(lanes a, lanes b) { return wasm_f32x4_sub(a, b); }
KERNEL lanes mul(lanes a, lanes b) { return wasm_f32x4_mul(a, b); }
KERNEL lanes divide(lanes a, lanes b) { return wasm_f32x4_div(a, b); }
KERNEL lanes root(lanes x) { return wasm_f32x4_sqrt(x); }
KERNEL lanes whole(lanes x) { return wasm_f32x4_trunc(x); }
KERNEL mask below(lanes a, lanes b) { return wasm_f32x4_lt(a, b); }
KERNEL mask at_most(lanes a, lanes b) { return wasm_f32x4_le(a, b); }
KERNEL mask both(mask a, mask b) { return wasm_v128_and(a, b); }
KERNEL lanes choose(mask m, lanes yes, lanes no) { return wasm_v128_bitselect(yes, no, m); }
/* The pseudo forms give their first operand for NaN and for equals, where SSE2 gives its second. */
KERNEL lanes least(lanes a, lanes b) { return wasm_f32x4_pmin(b, a); }
KERNEL lanes most(lanes a, lanes b) { return wasm_f32x4_pmax(b, a); }
KERNEL unsigned lanes_set(mask m) { return wasm_i32x4_bitmask(m); }

KERNEL lanes splat_bits(uint32_t bits) { return wasm_i32x4_splat((int32_t)bits); }
KERNEL lanes add_bits(lanes a, lanes b) { return wasm_i32x4_add(a, b); }
KERNEL lanes mul_bits(lanes a, lanes b) { return wasm_i32x4_mul(a, b); }
KERNEL lanes xor_bits(lanes a, lanes b) { return wasm_v128_xor(a, b); }
KERNEL lanes shift_bits(lanes x, int down) { return wasm_u32x4_shr(x, (uint32_t)down); }
KERNEL lanes from_bits(lanes x) { return wasm_f32x4_convert_i32x4(x); }
// clang-format on

KERNEL lanes load_channel(const void *colors, int channel) {
    lanes shifted = wasm_u32x4_shr(load(colors), (uint32_t)(8 * channel));
    return wasm_f32x4_convert_i32x4(wasm_v128_and(shifted, wasm_i32x4_splat(0xFF)));
}

/* Of a number from 0 up to 2^23, in the low bits. A conversion would pay to saturate. */
KERNEL lanes integer_bits(lanes x) {
    return add(whole(x), splat(8388608));
}

KERNEL lanes pack_color(const lanes rgba[4]) {
    lanes packed = wasm_v128_and(integer_bits(rgba[0]), wasm_i32x4_splat(0xFF));
    packed = wasm_v128_or(packed, wasm_i32x4_shl(integer_bits(rgba[1]), 8));
    packed = wasm_v128_or(packed, wasm_i32x4_shl(integer_bits(rgba[2]), 16));
    return wasm_v128_or(packed, wasm_i32x4_shl(integer_bits(rgba[3]), 24));
}

KERNEL lanes look_up(const float *table, lanes index) {
    int32_t at[LANES];
    store(at, wasm_i32x4_trunc_sat_f32x4(index));
    return wasm_f32x4_make(table[at[0]], table[at[1]], table[at[2]], table[at[3]]);
}

KERNEL void transpose(lanes a, lanes b, lanes c, lanes d, lanes four[4]) {
    lanes ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    lanes ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    lanes cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5);
    lanes cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    four[0] = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    four[1] = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    four[2] = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    four[3] = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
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

const ct_kernels *ct_kernels_wasm(void) {
    return &KERNELS;
}

#else

const ct_kernels *ct_kernels_wasm(void) {
    return NULL;
}

#endif
