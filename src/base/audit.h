/* Tests for state that has come from stored bytes, which anyone may have written. An audit lets
 * through only what can be stepped safely; it does not ask whether a game could have got there. */
#ifndef CT_BASE_AUDIT_H
#define CT_BASE_AUDIT_H

#include "base/stage.h"

/* 36,000 years: sums and differences of a few such times cannot overflow. */
#define CT_LONGEST_TIME ((ct_time)1 << 60)

static inline bool ct_is_time(ct_time time) {
    return time > -CT_LONGEST_TIME && time < CT_LONGEST_TIME;
}

/* Both ends are included; NaN is never between. */
static inline bool ct_is_between(double number, double least, double most) {
    return number >= least && number <= most;
}

static inline bool ct_bytes_are_at_most(const void *bytes, size_t size, unsigned char most) {
    unsigned char all = 0;
    for (size_t i = 0; i < size; i++) all |= ((const unsigned char *)bytes)[i];
    return all <= most;
}

/* Whether the bools from `first` to `last` of a struct are each 0 or 1. */
static inline bool ct_are_flags(const bool *first, const bool *last) {
    return ct_bytes_are_at_most(first, (size_t)((const char *)last - (const char *)first) + 1, 1);
}

static inline bool ct_is_flag(const bool *flag) {
    return ct_are_flags(flag, flag);
}

#endif
