#include "effect/renderers/bands.h"

uint32_t *ct_join_rows(uint32_t *indices, uint32_t first, int columns, int spans) {
    enum { AT_ONCE = 2 * CT_CELL_INDICES }; /* which compilers vectorise */
    static const uint32_t CELLS[2][AT_ONCE] = {{0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4},
                                               {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4}};
    const uint32_t step = columns == 2 ? 4 : 3;
    uint32_t next[AT_ONCE], *const end = indices + CT_CELL_INDICES * (columns - 1) * spans;
#pragma GCC unroll 12
    for (int i = 0; i < AT_ONCE; i++) next[i] = first + CELLS[columns - 2][i];
    for (; indices < end; indices += AT_ONCE) {
#pragma GCC unroll 12
        for (int i = 0; i < AT_ONCE; i++) indices[i] = next[i], next[i] += step;
    }
    return end;
}
