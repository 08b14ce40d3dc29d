/* The kernels, eight particles at a time. Only these functions are built for AVX2, so the library
 * still runs on processors without it. */
#include "effect/kernels/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
#define KERNEL static inline TARGET
enum { LANES = 8 };
typedef __m256 lanes;
typedef __m256 mask;

// clang-format off
KERNEL lanes splat(float x) { return _mm256_set1_ps(x); }
KERNEL lanes load(const void *at) { return _mm256_loadu_ps(at); }
KERNEL void store(void *at, lanes x) { _mm256_storeu_ps(at, x); }
KERNEL lanes add(lanes a, lanes b) { return _mm256_add_ps(a, b); }
KERNEL lanes sub(lanes a, lanes b) { return _mm256_sub_ps(a, b); }
KERNEL lanes mul(lanes a, lanes b) { return _mm256_mul_ps(a, b); }
KERNEL lanes divide(lanes a, lanes b) { return _mm256_div_ps(a, b); }
KERNEL lanes root(lanes x) { return _mm256_sqrt_ps(x); }
KERNEL lanes least(lanes a, lanes b) { return _mm256_min_ps(a, b); }
KERNEL lanes most(lanes a, lanes b) { return _mm256_max_ps(a, b); }
KERNEL lanes whole(lanes x) { return _mm256_round_ps(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC); }
KERNEL mask below(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
KERNEL mask at_most(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
KERNEL mask both(mask a, mask b) { return _mm256_and_ps(a, b); }
KERNEL lanes choose(mask m, lanes yes, lanes no) { return _mm256_blendv_ps(no, yes, m); }
KERNEL unsigned lanes_set(mask m) { return (unsigned)_mm256_movemask_ps(m); }

KERNEL __m256i as_bits(lanes x) { return _mm256_castps_si256(x); }
KERNEL lanes as_lanes(__m256i bits) { return _mm256_castsi256_ps(bits); }
KERNEL lanes splat_bits(uint32_t bits) { return as_lanes(_mm256_set1_epi32((int)bits)); }
KERNEL lanes add_bits(lanes a, lanes b) { return as_lanes(_mm256_add_epi32(as_bits(a), as_bits(b))); }
KERNEL lanes mul_bits(lanes a, lanes b) { return as_lanes(_mm256_mullo_epi32(as_bits(a), as_bits(b))); }
KERNEL lanes xor_bits(lanes a, lanes b) { return _mm256_xor_ps(a, b); }
KERNEL lanes shift_bits(lanes x, int down) { return as_lanes(_mm256_srli_epi32(as_bits(x), down)); }
KERNEL lanes from_bits(lanes x) { return _mm256_cvtepi32_ps(as_bits(x)); }
// clang-format on

KERNEL lanes load_channel(const void *colors, int channel) {
    __m256i shifted = _mm256_srl_epi32(_mm256_loadu_si256(colors), _mm_cvtsi32_si128(8 * channel));
    return _mm256_cvtepi32_ps(_mm256_and_si256(shifted, _mm256_set1_epi32(0xFF)));
}

KERNEL lanes pack_color(const lanes rgba[4]) {
    __m256i packed = _mm256_cvttps_epi32(rgba[0]);
    packed = _mm256_or_si256(packed, _mm256_slli_epi32(_mm256_cvttps_epi32(rgba[1]), 8));
    packed = _mm256_or_si256(packed, _mm256_slli_epi32(_mm256_cvttps_epi32(rgba[2]), 16));
    packed = _mm256_or_si256(packed, _mm256_slli_epi32(_mm256_cvttps_epi32(rgba[3]), 24));
    return _mm256_castsi256_ps(packed);
}

KERNEL lanes look_up(const float *table, lanes index) {
    return _mm256_i32gather_ps(table, _mm256_cvttps_epi32(index), sizeof(float));
}

/* Within each half. */
KERNEL void transpose(lanes *a, lanes *b, lanes *c, lanes *d) {
    lanes ab_low = _mm256_unpacklo_ps(*a, *b), cd_low = _mm256_unpacklo_ps(*c, *d);
    lanes ab_high = _mm256_unpackhi_ps(*a, *b), cd_high = _mm256_unpackhi_ps(*c, *d);
    *a = _mm256_shuffle_ps(ab_low, cd_low, 0x44), *b = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
    *c = _mm256_shuffle_ps(ab_high, cd_high, 0x44), *d = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

KERNEL void store_rows(unsigned char *const rows[], size_t at, lanes a, lanes b, lanes c, lanes d) {
    transpose(&a, &b, &c, &d);
    _mm_storeu_ps((void *)(rows[0] + at), _mm256_castps256_ps128(a));
    _mm_storeu_ps((void *)(rows[1] + at), _mm256_castps256_ps128(b));
    _mm_storeu_ps((void *)(rows[2] + at), _mm256_castps256_ps128(c));
    _mm_storeu_ps((void *)(rows[3] + at), _mm256_castps256_ps128(d));
    _mm_storeu_ps((void *)(rows[4] + at), _mm256_extractf128_ps(a, 1));
    _mm_storeu_ps((void *)(rows[5] + at), _mm256_extractf128_ps(b, 1));
    _mm_storeu_ps((void *)(rows[6] + at), _mm256_extractf128_ps(c, 1));
    _mm_storeu_ps((void *)(rows[7] + at), _mm256_extractf128_ps(d, 1));
}

#define HAS_LONG_ROWS
KERNEL void store_long_rows(unsigned char *const rows[], size_t at, const lanes eight[8]) {
    lanes a[4] = {eight[0], eight[1], eight[2], eight[3]};
    lanes b[4] = {eight[4], eight[5], eight[6], eight[7]};
    transpose(&a[0], &a[1], &a[2], &a[3]);
    transpose(&b[0], &b[1], &b[2], &b[3]);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        store(rows[i] + at, _mm256_insertf128_ps(a[i], _mm256_castps256_ps128(b[i]), 1));
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) store(rows[4 + i] + at, _mm256_permute2f128_ps(a[i], b[i], 0x31));
}

KERNEL lanes load_halves(const void *low, const void *high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
}

KERNEL void load_rows(const unsigned char *const rows[], size_t at, lanes four[4]) {
    lanes a = load_halves(rows[0] + at, rows[4] + at), b = load_halves(rows[1] + at, rows[5] + at);
    lanes c = load_halves(rows[2] + at, rows[6] + at), d = load_halves(rows[3] + at, rows[7] + at);
    transpose(&a, &b, &c, &d);
    four[0] = a, four[1] = b, four[2] = c, four[3] = d;
}

#include "effect/kernels/table.h"

const ct_kernels *ct_kernels_avx2(void) {
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}

#else

const ct_kernels *ct_kernels_avx2(void) {
    return NULL;
}

#endif
