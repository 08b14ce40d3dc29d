#define _POSIX_C_SOURCE 200809L

#include "bench/bench.h"

#include <time.h>

static double seconds_of(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_seconds(void) {
    return seconds_of(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_seconds(void) {
    return seconds_of(CLOCK_MONOTONIC);
}
