/* Series in double precision, built from the four operations and square roots alone: those are the
 * only ones that every platform rounds alike. */
#include "cantrip/math.h"

#include "base/circle.h"

#define PI 3.14159265358979323846
#define LN_2 0.69314718055994530942
#define LARGEST_ANGLE 1e12f

static ct_circle_point circle_at(float angle) {
    return ct_circle_at(fabsf(angle) < LARGEST_ANGLE ? angle * CT_TURNS_PER_RADIAN : 0);
}

float ct_sin(float angle) {
    return circle_at(angle).sine;
}

float ct_cos(float angle) {
    return circle_at(angle).cosine;
}

/* x + sign * x^3 / 3 + x^5 / 5 + ..., for a small x: atan with sign -1, atanh with sign 1. */
static double odd_series(double x, double sign) {
    double square = sign * x * x;
    double sum = 0;
    for (int n = 13; n >= 1; n -= 2) sum = sum * square + 1.0 / n;
    return x * sum;
}

static double angle_of(double y, double x) {
    double across = fabs(x);
    double up = fabs(y);
    if (!(across + up > 0) || isinf(across + up)) return 0;
    double tangent = up < across ? up / across : across / up;
    for (int i = 0; i < 2; i++) tangent /= 1 + sqrt(1 + tangent * tangent); /* halves the angle */
    double angle = 4 * odd_series(tangent, -1);
    if (up >= across) angle = PI / 2 - angle;
    if (x < 0) angle = PI - angle;
    return y < 0 ? -angle : angle;
}

float ct_atan2(float y, float x) {
    return (float)angle_of(y, x);
}

float ct_acos(float x) {
    double cosine = ct_clamp(x, -1, 1);
    return (float)angle_of(sqrt(1 - cosine * cosine), cosine);
}

static float exponential(double x) {
    if (!(x > -87)) return 0;
    if (x > 88.7) return INFINITY;
    int doublings = (int)(x / LN_2 + (x < 0 ? -0.5 : 0.5));
    double rest = x - doublings * LN_2;
    double sum = 1;
    for (int n = 9; n >= 1; n--) sum = 1 + sum * rest * (1.0 / n);
    return (float)ldexp(sum, doublings);
}

float ct_exp(float x) {
    return exponential(x);
}

float ct_pow(float base, float exponent) {
    if (exponent == 0) return 1;
    if (!(base > 0)) return 0;
    if (exponent == 1 || isinf(base)) return base;
    int doublings;
    double fraction = frexpf(base, &doublings);
    if (fraction < 0.7) {
        fraction *= 2;
        doublings--;
    }
    double logarithm = doublings * LN_2 + 2 * odd_series((fraction - 1) / (fraction + 1), 1);
    return exponential(exponent * logarithm);
}
