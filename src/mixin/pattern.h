/* Bytes written as text, with ?? for any byte: "48 8B ?? 05". */
#ifndef CT_MIXIN_PATTERN_H
#define CT_MIXIN_PATTERN_H

#include "cantrip/base.h"

enum { CT_PATTERN_MAX_BYTES = 256 };

typedef struct ct_pattern {
    uint8_t bytes[CT_PATTERN_MAX_BYTES];
    bool any[CT_PATTERN_MAX_BYTES];
    size_t size;
    size_t first_fixed; /* the index of the first byte that is no wildcard */
} ct_pattern;

/* `field` names the text in the error. */
ct_result ct_pattern_parse(const char *text, const char *field, ct_pattern *pattern,
                           ct_error *error);
/* How many of the leading bytes match; `pattern->size` if all do. */
size_t ct_pattern_match(const ct_pattern *pattern, const uint8_t *bytes);

#endif
