/* .efkmodel: a whole mesh for each frame. */
#include "import/effekseer/read.h"

#include "import/effekseer/input.h"

enum { NEWEST_MODEL_VERSION = 6, LEAST_VERTEX_BYTES = 56 };

static void read_vertex(ct_binary *in, int version, ct_efk_vertex *vertex) {
    vertex->position = ct_binary_vec3(in);
    vertex->normal = ct_binary_vec3(in);
    vertex->binormal = ct_binary_vec3(in);
    vertex->tangent = ct_binary_vec3(in);
    for (int i = 0; i < 2; i++) vertex->uv[i] = ct_binary_float(in);
    for (int i = 0; i < 2; i++)
        vertex->second_uv[i] = version >= 6 ? ct_binary_float(in) : vertex->uv[i];
    vertex->color = version >= 1 ? ct_efk_rgba(in) : (ct_color){255, 255, 255, 255};
}

static void read_mesh(ct_binary *in, int version, ct_efk_mesh *mesh) {
    in->part = "the vertices";
    ct_efk_vertex *vertices =
        ct_efk_list(in, "vertices", LEAST_VERTEX_BYTES, sizeof *vertices, &mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count && ct_reading_ok(in->reading); i++)
        read_vertex(in, version, &vertices[i]);
    in->part = "the triangles";
    uint32_t *indices =
        ct_efk_list(in, "triangles", 12, 3 * sizeof *indices, &mesh->triangle_count);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        indices[i] = ct_binary_unsigned(in, 4);
        if (indices[i] < (uint32_t)mesh->vertex_count) continue;
        in->at -= 4;
        ct_binary_fail(in, CT_ERROR_INVALID, "a triangle uses vertex %u, but there are %d",
                       (unsigned)indices[i], mesh->vertex_count);
        break;
    }
    mesh->vertices = vertices;
    mesh->indices = indices;
}

/* Bytes after the last frame are allowed: files of versions 1 and 3 have four. */
const ct_efk_model *ct_efk_read_model(ct_reading *reading) {
    ct_binary in = {reading, 0, "the header"};
    int version = ct_binary_version(&in, NEWEST_MODEL_VERSION);
    ct_binary_take(&in, version == 2 || version >= 5 ? 8 : 4); /* a scale, and a number of copies */
    int count = version >= 5 ? ct_binary_count(&in, "frames", 8, INT32_MAX) : 1;
    if (count == 0) ct_binary_fail(&in, CT_ERROR_INVALID, "it has no frames");
    ct_efk_model *model = ct_reading_allocate(reading, 1, sizeof *model);
    ct_efk_mesh *frames = ct_reading_allocate(reading, (size_t)count, sizeof *frames);
    if (!model || !frames) return NULL;
    for (int i = 0; i < count && ct_reading_ok(reading); i++) read_mesh(&in, version, &frames[i]);
    *model = (ct_efk_model){version, frames, count};
    return ct_reading_ok(reading) ? model : NULL;
}
