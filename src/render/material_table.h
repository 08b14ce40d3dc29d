/* The table of the materials that a draw list's batches use. */
#ifndef CT_RENDER_MATERIAL_TABLE_H
#define CT_RENDER_MATERIAL_TABLE_H

#include "cantrip/draw.h"

#include "base/array.h"

typedef struct ct_material_table {
    ct_array materials;
    ct_array places; /* of int: an open hash table of indices, each plus 1 */
} ct_material_table;

ct_material_table ct_material_table_of(const ct_allocator *allocator);
void ct_material_table_free(ct_material_table *table);

/* Lists each material once, and sets the batches' indices. Returns `count`, or 0 if memory runs
 * out. */
int ct_material_table_fill(ct_material_table *table, ct_batch *batches, int count);

#endif
