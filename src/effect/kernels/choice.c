#include "effect/kernels/kernels.h"

#include "base/memory.h"

/* From the slowest to the fastest. */
static const struct {
    const char *name;
    const ct_kernels *(*find)(void);
} PATHS[] = {
    [CT_SIMD_AUTO] = {"auto", NULL},
    [CT_SIMD_SCALAR] = {"scalar", ct_kernels_scalar},
    [CT_SIMD_SSE2] = {"sse2", ct_kernels_sse2},
    [CT_SIMD_AVX2] = {"avx2", ct_kernels_avx2},
    [CT_SIMD_NEON] = {"neon", ct_kernels_neon},
    [CT_SIMD_WASM] = {"wasm", ct_kernels_wasm},
};

static bool is_known(ct_simd simd) {
    return (unsigned)simd < (unsigned)CT_COUNT_OF(PATHS);
}

const ct_kernels *ct_kernels_for(ct_simd simd) {
    if (simd != CT_SIMD_AUTO) return is_known(simd) && PATHS[simd].find ? PATHS[simd].find() : NULL;
    const ct_kernels *best = NULL;
    for (int i = CT_COUNT_OF(PATHS) - 1; !best; i--) best = ct_kernels_for((ct_simd)i);
    return best;
}

bool ct_simd_available(ct_simd simd) {
    return ct_kernels_for(simd) != NULL;
}

const char *ct_simd_name(ct_simd simd) {
    return is_known(simd) ? PATHS[simd].name : NULL;
}
