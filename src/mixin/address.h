/* Addresses in this process, as numbers, so that distances between objects are well defined. */
#ifndef CT_MIXIN_ADDRESS_H
#define CT_MIXIN_ADDRESS_H

#include "cantrip/mixin.h"

typedef uintptr_t ct_address;

/* From `begin` up to, but without, `end`. */
typedef struct ct_span {
    ct_address begin, end;
} ct_span;

static inline void *ct_memory_at(ct_address address) {
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static inline ct_function ct_function_of(ct_address address) {
    return (ct_function)address; /* NOLINT(performance-no-int-to-ptr) */
}

static inline bool ct_span_holds(ct_span span, ct_address address) {
    return address >= span.begin && address < span.end;
}

static inline bool ct_spans_overlap(ct_span a, ct_span b) {
    return a.begin < b.end && b.begin < a.end;
}

#endif
