#include "import/effekseer/mesh.h"

#include "import/effekseer/read.h"

static ct_vec3 mirrored(ct_vec3 v) {
    return ct_vec3_of(-v.x, v.y, v.z);
}

static ct_static_frame frame_of(ct_reading *reading, const ct_efk_mesh *mesh) {
    ct_static_vertex *vertices =
        ct_reading_allocate(reading, (size_t)mesh->vertex_count, sizeof *vertices);
    if (!ct_reading_ok(reading)) return (ct_static_frame){0};
    for (int i = 0; i < mesh->vertex_count; i++) {
        const ct_efk_vertex *given = &mesh->vertices[i];
        vertices[i] = (ct_static_vertex){mirrored(given->position),
                                         mirrored(given->normal),
                                         mirrored(given->tangent),
                                         mirrored(given->binormal),
                                         given->uv[0],
                                         given->uv[1],
                                         given->color};
    }
    /* A front is clockwise on the screen in both, and the mirror image looks the same. */
    return (ct_static_frame){vertices, mesh->vertex_count, mesh->indices,
                             .index_count = 3 * mesh->triangle_count};
}

const ct_static_mesh *ct_efk_read_mesh(ct_reading *reading) {
    const ct_efk_model *model = ct_efk_read_model(reading);
    if (!model) return NULL;
    ct_static_frame *frames =
        ct_reading_allocate(reading, (size_t)model->frame_count, sizeof *frames);
    for (int i = 0; frames && i < model->frame_count; i++)
        frames[i] = frame_of(reading, &model->frames[i]);
    ct_static_mesh *mesh = ct_reading_allocate(reading, 1, sizeof *mesh);
    if (mesh) *mesh = (ct_static_mesh){frames, model->frame_count};
    return mesh;
}
