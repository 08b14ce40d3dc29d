#include "effect/path.h"

enum { SAMPLES_PER_PIECE = 6 };
#define LINEAR_ABOVE_COSINE 0.75f /* as in ct_quat_slerp */

/* A handle of an inner point: side -1 leads into it, and 1 out of it. */
static ct_vec3 inner_handle(const ct_vec3 *points, int i, float side) {
    return ct_vec3_add_scaled(points[i], ct_vec3_sub(points[i + 1], points[i - 1]), side / 6);
}

static ct_vec3 end_handle(const ct_vec3 *points, int end, int neighbour) {
    ct_vec3 facing = inner_handle(points, neighbour, (float)(end - neighbour));
    return ct_vec3_add_scaled(facing, ct_vec3_sub(points[end], points[neighbour]), 1.0f / 3);
}

static ct_vec3 point_on_piece(const ct_vec3 *points, int last, int piece, float t) {
    ct_vec3 out = piece == 0 ? end_handle(points, 0, 1) : inner_handle(points, piece, 1);
    ct_vec3 in =
        piece + 1 == last ? end_handle(points, last, piece) : inner_handle(points, piece + 1, -1);
    float s = 1 - t;
    ct_vec3 point = ct_vec3_scale(points[piece], s * s * s);
    point = ct_vec3_add_scaled(point, out, 3 * s * s * t);
    point = ct_vec3_add_scaled(point, in, 3 * s * t * t);
    return ct_vec3_add_scaled(point, points[piece + 1], t * t * t);
}

static float bend(ct_quat a, ct_quat b) {
    float cosine = fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    return cosine <= LINEAR_ABOVE_COSINE ? ct_acos(cosine) : 0;
}

const ct_path *ct_path_create(const ct_vec3 *points, int count, ct_arena *arena) {
    static const ct_vec3 ARCH[] = {{0, 0, 0}, {0, 1, 1}, {0, 0, 2}};
    if (count == 0) points = ARCH, count = CT_PATH_FEWEST_POINTS;
    int end = (count - 1) * SAMPLES_PER_PIECE;
    ct_path *path = ct_arena_allocate(arena, 1, sizeof *path);
    ct_path_vertex *vertices = ct_arena_allocate(arena, (size_t)end + 1, sizeof *vertices);
    float *bends = ct_arena_allocate(arena, (size_t)end, sizeof *bends);
    if (!path || !vertices || !bends) return NULL;

    for (int i = 0; i < end; i++) {
        float t = (float)(i % SAMPLES_PER_PIECE) / SAMPLES_PER_PIECE;
        vertices[i].position = point_on_piece(points, count - 1, i / SAMPLES_PER_PIECE, t);
    }
    vertices[end].position = points[count - 1];
    for (int i = 0; i < end; i++) {
        ct_vec3 step = ct_vec3_sub(vertices[i + 1].position, vertices[i].position);
        ct_transform frame = ct_transform_facing(ct_vec3_unit(step), step);
        vertices[i].rotation = vertices[i + 1].rotation = ct_transform_rotation(&frame);
        vertices[i + 1].distance = vertices[i].distance + ct_vec3_length(step);
    }
    for (int i = 0; i < end; i++) bends[i] = bend(vertices[i].rotation, vertices[i + 1].rotation);
    *path = (ct_path){vertices, bends, end + 1, vertices[end].distance};
    return path;
}

ct_vec3 ct_path_at(const ct_path *path, float fraction) {
    float distance = ct_clamp(fraction, 0, 1) * path->length;
    int low = 0;
    for (int high = path->vertex_count - 1; high - low > 1;) {
        int middle = (low + high) / 2;
        *(path->vertices[middle].distance <= distance ? &low : &high) = middle;
    }
    const ct_path_vertex *from = &path->vertices[low], *to = from + 1;
    float piece = to->distance - from->distance;
    float f = piece > 0 ? (distance - from->distance) / piece : 0;
    return ct_vec3_mix(from->position, to->position, f);
}
