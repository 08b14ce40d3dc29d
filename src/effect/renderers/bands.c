#include "effect/renderers/bands.h"

enum { AT_ONCE = 12 }; /* which compilers vectorise */

uint32_t *ct_join_rows(uint32_t *indices, uint32_t first, ct_joining joining, int spans) {
    static const struct {
        uint32_t corners[AT_ONCE], step;
    } PATTERNS[] = {[CT_TWO_BANDS] = {{0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4}, 3},
                    [CT_ONE_BAND] = {{0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4}, 4},
                    [CT_FAN_FROM_FIRST] = {{0, 1, 3, 2, 3, 5, 4, 5, 7, 6, 7, 9}, 8},
                    [CT_FAN_FROM_SECOND] = {{0, 3, 2, 2, 5, 4, 4, 7, 6, 6, 9, 8}, 8}};
    const uint32_t step = PATTERNS[joining].step;
    uint32_t corners[AT_ONCE];
    memcpy(corners, PATTERNS[joining].corners, sizeof corners);
    int left = ct_span_indices(joining) * spans;
    for (; left >= AT_ONCE; left -= AT_ONCE, indices += AT_ONCE, first += step) {
        ct_fetch_ahead(indices);
#pragma GCC unroll 12
        for (int i = 0; i < AT_ONCE; i++) indices[i] = first + corners[i];
    }
    for (int i = 0; i < left; i++) indices[i] = first + PATTERNS[joining].corners[i];
    return indices + left;
}
