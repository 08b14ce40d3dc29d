#include "render/material_table.h"

ct_material_table ct_material_table_of(const ct_allocator *allocator) {
    return (ct_material_table){CT_ARRAY_OF(ct_material, allocator), CT_ARRAY_OF(int, allocator)};
}

void ct_material_table_free(ct_material_table *table) {
    ct_array_free(&table->materials);
    ct_array_free(&table->places);
}

int ct_material_table_fill(ct_material_table *table, ct_batch *batches, int count) {
    size_t size = 16;
    while (size < 2 * (size_t)count) size *= 2;
    table->materials.count = table->places.count = 0;
    if (count == 0 || !ct_array_extend(&table->places, size)) return 0;
    int *places = table->places.items;
    for (ct_batch *batch = batches; batch < batches + count; batch++) {
        const ct_material *listed = table->materials.items;
        size_t at = (batch->material.id >> 1) % size;
        while (places[at] && listed[places[at] - 1].id != batch->material.id) at = (at + 1) % size;
        if (!places[at] && !ct_array_append(&table->materials, &batch->material, 1)) return 0;
        if (!places[at]) places[at] = table->materials.count;
        batch->material_index = places[at] - 1;
    }
    return count;
}
