/* Ordinary functions to patch, built into libraries at several levels of optimisation. */
#ifndef CT_TESTS_MIXIN_TARGETS_H
#define CT_TESTS_MIXIN_TARGETS_H

#include <stdint.h>

#ifdef _WIN32
#define TARGETS_MODULE "targets-O2-none.dll"
#else
#define TARGETS_MODULE "targets-O2-none.so"
#endif

typedef struct pair {
    int32_t count;
    float weight;
} pair;

typedef struct block {
    int64_t values[5];
} block;

typedef int (*unary)(int);

/* 1000 a + 7 b + 3 */
int target_sum(int a, int b);
/* 3000 x + 11, and 5000 x + 13 */
int target_triple(int x);
int target_quintuple(int x);
/* Each argument times its position, from 1. */
int64_t target_integers(int8_t a, int16_t b, int c, int64_t d, int e, int f, int g, int64_t h,
                        int i);
double target_reals(float a, double b, int c, double d, float e, double f, double g, double h,
                    double i, double j, float k);
/* Swaps the fields' values; reverses the values and adds `extra`. */
pair target_pair(pair value);
block target_block(block value, int extra);
/* The sum of `count` doubles. */
double target_variadic(int count, ...);
int target_fibonacci(int n);
/* function(x) + 1 */
int target_call(unary function, int x);
/* Loops, a jump table, flags and vector registers; see reference_medley in the tests. */
double target_medley(const int *values, int count);

/* {target_triple, target_quintuple}, in read-only memory; and a call through it. */
extern const unary target_table[2];
int target_dispatch(int slot, int x);

#endif
