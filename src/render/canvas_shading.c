/* The streams that lie beside a canvas's geometry. */
#include "render/canvas.h"

static float share_of(float coordinate, float start, float size) {
    return size != 0 ? (coordinate - start) / size : 0;
}

/* Adds the triangle's axes to its corners', weighted by its area. */
static void add_axes(const ct_vertex *const at[3], ct_vertex_detail *const corners[3]) {
    const ct_vec3 a = ct_vec3_sub(at[1]->position, at[0]->position);
    const ct_vec3 b = ct_vec3_sub(at[2]->position, at[0]->position);
    const float a_s = corners[1]->s - corners[0]->s, a_t = corners[1]->t - corners[0]->t;
    const float b_s = corners[2]->s - corners[0]->s, b_t = corners[2]->t - corners[0]->t;
    const float side = a_s * b_t < b_s * a_t ? -1 : 1;
    const ct_vec3 normal = ct_vec3_cross(a, b);
    const ct_vec3 along_s = ct_vec3_add_scaled(ct_vec3_scale(a, b_t), b, -a_t);
    const ct_vec3 against_t = ct_vec3_add_scaled(ct_vec3_scale(a, b_s), b, -a_s);
    for (int i = 0; i < 3; i++) {
        corners[i]->normal = ct_vec3_add(corners[i]->normal, normal);
        corners[i]->tangent = ct_vec3_add_scaled(corners[i]->tangent, along_s, side);
        corners[i]->binormal = ct_vec3_add_scaled(corners[i]->binormal, against_t, side);
    }
}

/* A shader makes them one unit long too, but tiny ones would lose their direction on the way. */
static ct_vec3 direction_of(ct_vec3 v) {
    const float largest = ct_max(fabsf(v.x), ct_max(fabsf(v.y), fabsf(v.z)));
    return largest > 1e-30f ? ct_vec3_unit(ct_vec3_scale(v, 1 / largest)) : v;
}

static void fill_details(ct_canvas *canvas, ct_uv_rect rect) {
    const ct_canvas_place from = canvas->shaded;
    const int count = canvas->vertices.count - from.vertex;
    if (count == 0) return;
    const ct_vertex *vertices = ct_array_at(&canvas->vertices, from.vertex);
    ct_vertex_detail *details = ct_array_at(&canvas->details, from.detail);
    for (int i = 0; i < count; i++) {
        details[i].s = share_of(vertices[i].u, rect.x, rect.width);
        details[i].t = share_of(vertices[i].v, rect.y, rect.height);
    }
    const uint32_t with_axes = CT_FEATURE_LIT | CT_FEATURE_RIM | CT_FEATURE_REFRACT;
    if (!(canvas->material.features->bits & with_axes)) return;
    const uint32_t *indices = canvas->indices.items, first = (uint32_t)from.vertex;
    for (int i = from.index; i < canvas->indices.count; i += 3) {
        const uint32_t a = indices[i] - first, b = indices[i + 1] - first,
                       c = indices[i + 2] - first;
        add_axes((const ct_vertex *const[]){&vertices[a], &vertices[b], &vertices[c]},
                 (ct_vertex_detail *const[]){&details[a], &details[b], &details[c]});
    }
    for (int i = 0; i < count; i++) {
        details[i].normal = direction_of(details[i].normal);
        details[i].tangent = direction_of(details[i].tangent);
        details[i].binormal = direction_of(details[i].binormal);
    }
}

void ct_canvas_shade(ct_canvas *canvas, const ct_shading *shading) {
    if (!canvas->streams) return;
    ct_shading *shadings = canvas->shadings.items;
    for (int i = canvas->shaded.shading; i < canvas->shadings.count; i++) shadings[i] = *shading;
    fill_details(canvas, shading->rects[CT_MAP_MAIN]);
    canvas->shaded = ct_canvas_end_place(canvas);
}

ct_shading *ct_canvas_shadings(ct_canvas *canvas, int count) {
    if (!(canvas->streams & CT_FEATURE_VARIES) || count <= 0) return NULL;
    canvas->shadings.count -= count;
    ct_canvas_end(canvas);
    canvas->shadings.count += count;
    canvas->shaded.shading = canvas->shadings.count;
    return ct_array_at(&canvas->shadings, canvas->shadings.count - count);
}
