#include "render/primitive.h"

enum { BOX_FACES = 6 };

/* Seen from outside, u runs to the right and v downwards. */
static ct_static_vertex vertex_of(ct_vec3 position, ct_vec3 normal, ct_vec3 right, float u,
                                  float v) {
    return (ct_static_vertex){
        position, normal, right, ct_vec3_cross(right, normal), u, v, {255, 255, 255, 255}};
}

static ct_static_vertex on_box(int face, float u, float v) {
    static const ct_vec3 NORMALS[] = {{0, 0, 1}, {-1, 0, 0}, {0, 0, -1},
                                      {1, 0, 0}, {0, 1, 0},  {0, -1, 0}};
    const ct_vec3 normal = NORMALS[face];
    const ct_vec3 up = normal.y == 0 ? ct_vec3_of(0, 1, 0) : ct_vec3_of(0, 0, -normal.y);
    const ct_vec3 right = ct_vec3_cross(normal, up);
    const ct_vec3 edge = ct_vec3_add_scaled(ct_vec3_scale(normal, 0.5f), right, u - 0.5f);
    return vertex_of(ct_vec3_add_scaled(edge, up, 0.5f - v), normal, right, u, v);
}

/* The seam is at -z, behind one that faces the camera. */
static ct_static_vertex on_round(ct_primitive primitive, float u, float v) {
    const float angle = u < 1 ? 2 * CT_PI * u : 0;
    const ct_vec3 out = {ct_sin(angle), 0, -ct_cos(angle)};
    float radius = 0.5f, height = 0.5f - v, rise = 0, spread = 1;
    if (primitive == CT_PRIMITIVE_CONE) {
        radius = v / 2, rise = sqrtf(0.2f), spread = 2 * rise;
    } else if (primitive != CT_PRIMITIVE_CYLINDER) {
        const float from_top = v * (primitive == CT_PRIMITIVE_DOME ? CT_PI / 2 : CT_PI);
        spread = ct_sin(ct_min(from_top, CT_PI - from_top)), rise = ct_cos(from_top);
        radius = spread / 2, height = rise / 2;
    }
    return vertex_of(ct_vec3_of(out.x * radius, height, out.z * radius),
                     ct_vec3_of(out.x * spread, rise, out.z * spread), ct_vec3_of(-out.z, 0, out.x),
                     u, v);
}

static int rows_of(ct_primitive primitive, int segments) {
    if (primitive == CT_PRIMITIVE_SPHERE) return (segments + 1) / 2;
    /* A cone in one row would shear its texture. */
    return primitive == CT_PRIMITIVE_DOME || primitive == CT_PRIMITIVE_CONE ? (segments + 3) / 4
                                                                            : 1;
}

const ct_static_mesh *ct_primitive_mesh(ct_primitive primitive, int segments, ct_arena *arena) {
    const bool is_box = primitive == CT_PRIMITIVE_BOX;
    const int columns = is_box ? 1 : segments, rows = rows_of(primitive, segments);
    const int sheets = is_box ? BOX_FACES : 1, across = columns + 1;
    const int count = sheets * across * (rows + 1);
    ct_static_vertex *vertices = ct_arena_allocate(arena, (size_t)count, sizeof *vertices);
    uint32_t *indices = ct_arena_allocate(arena, (size_t)count, sizeof(uint32_t[6]));
    if (!vertices || !indices) return NULL;
    ct_static_frame frame = {vertices, count, indices, .index_count = 0};
    for (int i = 0; i < count; i++) {
        const int column = i % across, row = i / across % (rows + 1);
        const float u = (float)column / (float)columns, v = (float)row / (float)rows;
        vertices[i] = is_box ? on_box(i / 4, u, v) : on_round(primitive, u, v);
        const int corners[] = {i, i + 1, i + across + 1, i, i + across + 1, i + across};
        for (int j = 0; column < columns && row < rows && j < 6; j++)
            indices[frame.index_count++] = (uint32_t)corners[j];
    }
    const ct_static_mesh mesh = {ct_arena_copy(arena, &frame, 1, sizeof frame), 1};
    return mesh.frames ? ct_arena_copy(arena, &mesh, 1, sizeof mesh) : NULL;
}
