/* The sine and cosine of one angle together, inline and without a branch, for hot loops. */
#ifndef CT_BASE_CIRCLE_H
#define CT_BASE_CIRCLE_H

#define CT_TURNS_PER_RADIAN 0.15915494309189533577

typedef struct ct_circle_point {
    float sine, cosine;
} ct_circle_point;

/* For fewer than 2^50 turns either way. Series give the half angle, which is then doubled. */
static inline ct_circle_point ct_circle_at(double turns) {
    const double rounder = 6755399441055744.0; /* adding it leaves no bits for a fraction */
    double x = (turns - (turns + rounder - rounder)) * (0.5 / CT_TURNS_PER_RADIAN);
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    double s = x * ((1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040)) +
                    x8 * (1.0 / 362880 - x2 * (1.0 / 39916800) + x4 * (1.0 / 6227020800)));
    double c = (1 - x2 * 0.5) + x4 * (1.0 / 24 - x2 * (1.0 / 720)) +
               x8 * (1.0 / 40320 - x2 * (1.0 / 3628800) + x4 * (1.0 / 479001600));
    return (ct_circle_point){(float)(2 * s * c), (float)(1 - 2 * s * s)};
}

#endif
