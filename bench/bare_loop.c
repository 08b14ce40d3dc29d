#include "bench/bare_loop.h"

#include "bench/bench.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#include <stdlib.h>

enum { X, Y, Z, SPEED_X, SPEED_Y, SPEED_Z, AGE, ROLL, ROLL_SPEED, SIZE, ALPHA, ARRAYS };
enum { LANES = 8, STEPS = 10, PAGE_FLOATS = 1024, STAGGER_FLOATS = 80 };

typedef struct arrays {
    float *of[ARRAYS];
    int count;
} arrays;

__attribute__((target("avx2"))) static void step(arrays a) {
    const float step_s = 1.0f / 60, speed_kept = 0.992f;
    for (int i = 0; i < a.count; i += LANES) {
#define AT(array) (*(__m256 *)(a.of[array] + i))
        __m256 x = AT(SPEED_X) * speed_kept, z = AT(SPEED_Z) * speed_kept;
        __m256 y = (AT(SPEED_Y) - 9.8f * step_s) * speed_kept, age = AT(AGE) + step_s;
        AT(SPEED_X) = x, AT(SPEED_Y) = y, AT(SPEED_Z) = z, AT(AGE) = age;
        AT(X) += x * step_s, AT(Y) += y * step_s, AT(Z) += z * step_s;
        AT(ROLL) += AT(ROLL_SPEED) * step_s;
        AT(SIZE) = 1 + age * 0.6f;
        AT(ALPHA) = 1 - age * 0.6f;
#undef AT
    }
}

static void steps(void *data) {
    for (int i = 0; i < STEPS; i++) step(*(const arrays *)data);
}

double bare_loop_ns(int particles, int tries) {
    if (!__builtin_cpu_supports("avx2")) return 0;
    arrays a = {.count = particles / LANES * LANES};
    /* Staggered, so that the arrays do not compete for the same cache sets. */
    size_t stride = ((size_t)particles / PAGE_FLOATS + 1) * PAGE_FLOATS + STAGGER_FLOATS;
    float *memory = malloc((ARRAYS * stride + LANES) * sizeof(float));
    if (!memory) return 0;
    float *first = memory + (0 - (uintptr_t)memory) % sizeof(__m256) / sizeof(float);
    for (size_t i = 0; i < ARRAYS * stride; i++) first[i] = 1;
    for (int i = 0; i < ARRAYS; i++) a.of[i] = first + i * stride;
    double seconds = bench_best_of(tries, steps, &a);
    free(memory);
    return seconds * 1e9 / STEPS / a.count;
}

#else

double bare_loop_ns(int particles, int tries) {
    (void)particles, (void)tries;
    return 0;
}

#endif
