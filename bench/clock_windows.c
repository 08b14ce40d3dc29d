#include "bench/bench.h"

#include <windows.h>

/* Windows counts a thread's own time only in ticks of some 16 ms, so this is the wall clock. */
double bench_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

double bench_wall_seconds(void) {
    return bench_seconds();
}
