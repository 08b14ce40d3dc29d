/* The kernels, four particles at a time. */
#include "effect/kernels/kernels.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

#define TARGET
#define KERNEL static inline
enum { LANES = 4 };
typedef __m128 lanes;
typedef __m128 mask;

// clang-format off
KERNEL lanes splat(float x) { return _mm_set1_ps(x); }
KERNEL lanes load(const void *at) { return _mm_loadu_ps(at); }
KERNEL void store(void *at, lanes x) { _mm_storeu_ps(at, x); }
KERNEL lanes add(lanes a, lanes b) { return _mm_add_ps(a, b); }
KERNEL lanes sub(lanes a, lanes b) { return _mm_sub_ps(a, b); }
KERNEL lanes mul(lanes a, lanes b) { return _mm_mul_ps(a, b); }
KERNEL lanes divide(lanes a, lanes b) { return _mm_div_ps(a, b); }
KERNEL lanes root(lanes x) { return _mm_sqrt_ps(x); }
KERNEL lanes least(lanes a, lanes b) { return _mm_min_ps(a, b); }
KERNEL lanes most(lanes a, lanes b) { return _mm_max_ps(a, b); }
KERNEL mask below(lanes a, lanes b) { return _mm_cmplt_ps(a, b); }
KERNEL mask at_most(lanes a, lanes b) { return _mm_cmple_ps(a, b); }
KERNEL mask both(mask a, mask b) { return _mm_and_ps(a, b); }
KERNEL unsigned lanes_set(mask m) { return (unsigned)_mm_movemask_ps(m); }

KERNEL __m128i as_bits(lanes x) { return _mm_castps_si128(x); }
KERNEL lanes as_lanes(__m128i bits) { return _mm_castsi128_ps(bits); }
KERNEL lanes splat_bits(uint32_t bits) { return as_lanes(_mm_set1_epi32((int)bits)); }
KERNEL lanes add_bits(lanes a, lanes b) { return as_lanes(_mm_add_epi32(as_bits(a), as_bits(b))); }
KERNEL lanes xor_bits(lanes a, lanes b) { return _mm_xor_ps(a, b); }
KERNEL lanes shift_bits(lanes x, int down) { return as_lanes(_mm_srli_epi32(as_bits(x), down)); }
KERNEL lanes from_bits(lanes x) { return _mm_cvtepi32_ps(as_bits(x)); }
// clang-format on

KERNEL lanes choose(mask m, lanes yes, lanes no) {
    return _mm_or_ps(_mm_and_ps(m, yes), _mm_andnot_ps(m, no));
}

KERNEL lanes whole(lanes x) {
    mask fits = below(_mm_andnot_ps(splat(-0.0f), x), splat(1e9f));
    return choose(fits, _mm_cvtepi32_ps(_mm_cvttps_epi32(x)), x);
}

KERNEL lanes mul_bits(lanes a, lanes b) {
    __m128i even = _mm_mul_epu32(as_bits(a), as_bits(b));
    __m128i odd = _mm_mul_epu32(_mm_srli_epi64(as_bits(a), 32), _mm_srli_epi64(as_bits(b), 32));
    return as_lanes(_mm_unpacklo_epi32(_mm_shuffle_epi32(even, 8), _mm_shuffle_epi32(odd, 8)));
}

KERNEL lanes load_channel(const void *colors, int channel) {
    __m128i shifted = _mm_srl_epi32(_mm_loadu_si128(colors), _mm_cvtsi32_si128(8 * channel));
    return _mm_cvtepi32_ps(_mm_and_si128(shifted, _mm_set1_epi32(0xFF)));
}

KERNEL lanes pack_color(const lanes rgba[4]) {
    __m128i packed = _mm_cvttps_epi32(rgba[0]);
    packed = _mm_or_si128(packed, _mm_slli_epi32(_mm_cvttps_epi32(rgba[1]), 8));
    packed = _mm_or_si128(packed, _mm_slli_epi32(_mm_cvttps_epi32(rgba[2]), 16));
    return _mm_castsi128_ps(_mm_or_si128(packed, _mm_slli_epi32(_mm_cvttps_epi32(rgba[3]), 24)));
}

KERNEL lanes look_up(const float *table, lanes index) {
    int32_t at[LANES];
    store(at, _mm_castsi128_ps(_mm_cvttps_epi32(index)));
    return _mm_setr_ps(table[at[0]], table[at[1]], table[at[2]], table[at[3]]);
}

KERNEL void store_rows(unsigned char *const rows[], size_t at, lanes a, lanes b, lanes c, lanes d) {
    _MM_TRANSPOSE4_PS(a, b, c, d);
    store(rows[0] + at, a);
    store(rows[1] + at, b);
    store(rows[2] + at, c);
    store(rows[3] + at, d);
}

KERNEL void load_rows(const unsigned char *const rows[], size_t at, lanes four[4]) {
    lanes a = load(rows[0] + at), b = load(rows[1] + at);
    lanes c = load(rows[2] + at), d = load(rows[3] + at);
    _MM_TRANSPOSE4_PS(a, b, c, d);
    four[0] = a, four[1] = b, four[2] = c, four[3] = d;
}

#include "effect/kernels/table.h"

const ct_kernels *ct_kernels_sse2(void) {
    return &KERNELS;
}

#else

const ct_kernels *ct_kernels_sse2(void) {
    return NULL;
}

#endif
