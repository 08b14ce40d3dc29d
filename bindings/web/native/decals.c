#include "base/array.h"
#include "gl/projection.h"
#include "host.h"
#include "render/material_table.h"

#include <stdlib.h>

struct ct_web_decals {
    ct_ground ground;
    ct_array batches, vertices, indices;
    ct_material_table materials;
    ct_draw_list list;
};

ct_web_decals *ct_web_decals_create(bool has_ground) {
    ct_web_decals *decals = malloc(sizeof *decals);
    if (!decals) return NULL;
    *decals = (ct_web_decals){.batches = CT_ARRAY_OF(ct_batch, NULL),
                              .vertices = CT_ARRAY_OF(ct_vertex, NULL),
                              .indices = CT_ARRAY_OF(uint32_t, NULL),
                              .materials = ct_material_table_of(NULL)};
    if (has_ground) ct_web_ground(&decals->ground);
    return decals;
}

void ct_web_decals_destroy(ct_web_decals *decals) {
    if (!decals) return;
    ct_array_free(&decals->batches);
    ct_array_free(&decals->vertices);
    ct_array_free(&decals->indices);
    ct_material_table_free(&decals->materials);
    free(decals);
}

static bool append(ct_array *array, const void *items, int count) {
    return count == 0 || ct_array_append(array, items, (size_t)count);
}

static bool append_geometry(ct_web_decals *decals, const ct_draw_list *list) {
    return append(&decals->vertices, list->vertices, list->vertex_count) &&
           append(&decals->indices, list->indices, list->index_count);
}

const ct_draw_list *ct_web_decals_add(ct_web_decals *decals, const ct_draw_list *list) {
    int behind = 0, added = 0;
    while (behind < list->batch_count && list->batches[behind].material.pass < CT_PASS_WORLD) {
        behind++;
    }
    decals->batches.count = decals->vertices.count = decals->indices.count = 0;
    bool whole = append(&decals->batches, list->batches, behind);
    for (int i = 0; whole && i < list->handover_count; i++) {
        ct_gl_projection decal;
        if (!ct_gl_project(&list->handovers[i], &decals->ground, &decal)) continue;
        if (added++ == 0 && !append_geometry(decals, list)) return list;
        decal.batch.first = decals->indices.count;
        for (int k = 0; k < decal.batch.count; k++) {
            decal.indices[k] += (uint32_t)decals->vertices.count;
        }
        whole = append(&decals->batches, &decal.batch, 1) && append_geometry(decals, &decal.list);
    }
    if (!added || !whole) return list;
    if (!append(&decals->batches, list->batches + behind, list->batch_count - behind)) return list;
    int count = decals->batches.count;
    if (ct_material_table_fill(&decals->materials, decals->batches.items, count) < count)
        return list;
    decals->list = *list;
    decals->list.materials = decals->materials.materials.items;
    decals->list.material_count = decals->materials.materials.count;
    decals->list.batches = decals->batches.items;
    decals->list.batch_count = decals->batches.count;
    decals->list.vertices = decals->vertices.items;
    decals->list.vertex_count = decals->vertices.count;
    decals->list.indices = decals->indices.items;
    decals->list.index_count = decals->indices.count;
    return &decals->list;
}
