/* The kernels, eight particles at a time. Only these functions are built for AVX2, so the library
 * still runs on processors without it. */
#include "effect/kernels/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

#define KERNEL static inline __attribute__((target("avx2")))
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
// clang-format on

KERNEL lanes load_channel(const void *colors, int channel) {
    __m256i shifted = _mm256_srl_epi32(_mm256_loadu_si256(colors), _mm_cvtsi32_si128(8 * channel));
    return _mm256_cvtepi32_ps(_mm256_and_si256(shifted, _mm256_set1_epi32(0xFF)));
}

KERNEL void store_channel(void *colors, int channel, lanes level) {
    __m128i shift = _mm_cvtsi32_si128(8 * channel);
    __m256i others = _mm256_andnot_si256(_mm256_sll_epi32(_mm256_set1_epi32(0xFF), shift),
                                         _mm256_loadu_si256(colors));
    _mm256_storeu_si256(
        colors, _mm256_or_si256(others, _mm256_sll_epi32(_mm256_cvttps_epi32(level), shift)));
}

KERNEL void store_color(void *at, const lanes rgba[4]) {
    __m256i packed = _mm256_cvttps_epi32(rgba[0]);
    packed = _mm256_or_si256(packed, _mm256_slli_epi32(_mm256_cvttps_epi32(rgba[1]), 8));
    packed = _mm256_or_si256(packed, _mm256_slli_epi32(_mm256_cvttps_epi32(rgba[2]), 16));
    packed = _mm256_or_si256(packed, _mm256_slli_epi32(_mm256_cvttps_epi32(rgba[3]), 24));
    _mm256_storeu_si256(at, packed);
}

KERNEL void store_rows(float rows[][8], int column, lanes a, lanes b, lanes c, lanes d) {
    lanes ab = _mm256_unpacklo_ps(a, b), cd = _mm256_unpacklo_ps(c, d);
    _mm256_storeu2_m128(&rows[4][column], &rows[0][column], _mm256_shuffle_ps(ab, cd, 0x44));
    _mm256_storeu2_m128(&rows[5][column], &rows[1][column], _mm256_shuffle_ps(ab, cd, 0xEE));
    ab = _mm256_unpackhi_ps(a, b), cd = _mm256_unpackhi_ps(c, d);
    _mm256_storeu2_m128(&rows[6][column], &rows[2][column], _mm256_shuffle_ps(ab, cd, 0x44));
    _mm256_storeu2_m128(&rows[7][column], &rows[3][column], _mm256_shuffle_ps(ab, cd, 0xEE));
}

#include "effect/kernels/paint.h"
#include "effect/kernels/step.h"

const ct_kernels *ct_kernels_avx2(void) {
    static const ct_kernels kernels = {step_blocks, paint_blocks};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}

#else

const ct_kernels *ct_kernels_avx2(void) {
    return NULL;
}

#endif
