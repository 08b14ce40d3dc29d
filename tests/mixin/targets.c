#include "targets.h"

#include <stdarg.h>

int target_sum(int a, int b) {
    return 1000 * a + 7 * b + 3;
}

int target_triple(int x) {
    return 3000 * x + 11;
}

int target_quintuple(int x) {
    return 5000 * x + 13;
}

int64_t target_integers(int8_t a, int16_t b, int c, int64_t d, int e, int f, int g, int64_t h,
                        int i) {
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i;
}

double target_reals(float a, double b, int c, double d, float e, double f, double g, double h,
                    double i, double j, float k) {
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k;
}

pair target_pair(pair value) {
    return (pair){(int32_t)value.weight, (float)value.count};
}

block target_block(block value, int extra) {
    block result;
    for (int i = 0; i < 5; i++) result.values[i] = value.values[4 - i] + extra;
    return result;
}

double target_variadic(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    double sum = 0;
    for (int i = 0; i < count; i++) sum += va_arg(arguments, double);
    va_end(arguments);
    return sum;
}

/* Through a pointer, so that no compiler turns the recursion into a loop. */
static volatile unary recurse = target_fibonacci;

int target_fibonacci(int n) {
    return n < 2 ? n : recurse(n - 1) + recurse(n - 2);
}

int target_call(unary function, int x) {
    return function(x) + 1;
}

double target_medley(const int *values, int count) {
    double total = 0;
    unsigned bits = 1;
    for (int i = 0; i < count; i++) {
        /* Cases that fall through are reached by the table alone, in the midst of straight code. */
        switch (values[i]) {
        case 0:
            bits += 3;
            /* fall through */
        case 1:
            bits *= 2;
            /* fall through */
        case 2:
            bits++;
            /* fall through */
        case 3:
            bits ^= 5;
            break;
        case 4:
            total *= 0.5;
            /* fall through */
        case 5:
            total += bits;
            break;
        case 6:
            total -= i;
            break;
        default:
            bits = bits > 100 ? bits % 7 : bits + 1;
        }
    }
    return total + bits;
}

const unary target_table[2] = {target_triple, target_quintuple};

int target_dispatch(int slot, int x) {
    return ((const volatile unary *)target_table)[slot](x);
}
