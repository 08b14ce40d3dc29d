/* Reading a decimal number. It is by hand, since strtod follows the locale, needs a terminator and
 * is several times slower. */
#ifndef CT_BASE_DECIMAL_H
#define CT_BASE_DECIMAL_H

#include "cantrip/base.h"

enum { CT_LARGEST_EXPONENT = 400 };

static inline bool ct_is_digit_at(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static inline double ct_power_of_ten(int exponent) {
    static const double EXACT[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    double power = EXACT[exponent % 16];
    for (int i = exponent / 16; i > 0; i--) power *= 1e16;
    return power;
}

static inline const char *ct_read_exponent(const char *at, const char *end, int *exponent) {
    const char *digits = at + 1;
    const bool is_negative = digits < end && *digits == '-';
    if (is_negative || (digits < end && *digits == '+')) digits++;
    if (!ct_is_digit_at(digits, end)) return at;
    int value = 0;
    for (; ct_is_digit_at(digits, end); digits++) {
        if (value < CT_LARGEST_EXPONENT) value = value * 10 + (*digits - '0');
    }
    *exponent += is_negative ? -value : value;
    return digits;
}

/* A number without a sign, times ten to the `shift`. Returns its end, or NULL if it has no digit.
 */
static inline const char *ct_read_decimal(const char *at, const char *end, int shift,
                                          double *value) {
    const char *first = at;
    const int64_t full = 100000000000000000; /* later digits no longer matter */
    int64_t digits = 0;
    int exponent = shift;
    for (; ct_is_digit_at(at, end); at++) {
        if (digits < full) {
            digits = digits * 10 + (*at - '0');
        } else {
            exponent++;
        }
    }
    const bool has_point = at < end && *at == '.';
    for (at += has_point; has_point && ct_is_digit_at(at, end); at++) {
        if (digits >= full) continue;
        digits = digits * 10 + (*at - '0');
        exponent--;
    }
    if (at - first <= has_point) return NULL;
    if (at < end && (*at | ' ') == 'e') at = ct_read_exponent(at, end, &exponent);
    *value = (double)digits;
    if (digits != 0 && exponent < 0) *value /= ct_power_of_ten(-exponent);
    if (digits != 0 && exponent > 0) *value *= ct_power_of_ten(exponent);
    return at;
}

#endif
