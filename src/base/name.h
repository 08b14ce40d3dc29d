/* Names, compared without regard to ASCII case and whatever the locale. NULL counts as "". */
#ifndef CT_BASE_NAME_H
#define CT_BASE_NAME_H

#include "cantrip/base.h"

/* A folded name as a number, so that state holds no strings. The empty name is 0. */
typedef uint64_t ct_name;

static inline char ct_fold_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Also takes either slash as the same, so that it serves for paths. */
ct_name ct_name_of(const char *text);
bool ct_names_equal(const char *a, const char *b);

/* Finds what a mistyped name was meant to be: offer every candidate, then read `nearest`. */
typedef struct ct_suggestion {
    const char *wanted;
    const char *nearest; /* NULL until something other than `wanted` is offered */
    int distance;        /* in single-byte edits */
    int rank;            /* lower is nearer */
} ct_suggestion;

void ct_suggestion_offer(ct_suggestion *suggestion, const char *candidate);

#endif
