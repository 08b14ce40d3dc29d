#include "effect/distortion.h"

#define LEAST_EASE 0.1f

/* In shares of the picture's width and height, at full opacity. */
typedef struct strength {
    float x, y;
} strength;

/* The draw list's strengths count the other way from a material's. */
static void encode(ct_color *color, strength of) {
    float unit = ct_clamp(ceilf(255 * ct_max(fabsf(of.x), fabsf(of.y))), 1, 255);
    color->r = (uint8_t)ct_clamp(128 - 127.5f * of.x * 255 / unit, 0, 255);
    color->g = (uint8_t)ct_clamp(128 - 127.5f * of.y * 255 / unit, 0, 255);
    color->b = (uint8_t)unit;
}

/* False if it is too large to be drawn. */
static bool by_size(const ct_distortion_def *def, const ct_view *view, ct_vec3 center,
                    float half_width, float half_height, strength *of) {
    float depth = ct_vec3_dot(ct_vec3_sub(center, view->position), view->forward);
    float height = depth * ct_view_height_per_depth(view);
    float w = fabsf(half_width) / (height * view->aspect), h = fabsf(half_height) / height;
    float ease = 1 - 4 * ct_max(w, h) * ct_max(w, h);
    bool fits = ease >= LEAST_EASE;
    *of = fits ? (strength){w * ease * def->strength, h * ease * def->strength} : (strength){0, 0};
    return fits;
}

void ct_distortion_set_strength(const ct_draw_item *item, const ct_draw_queue *queue,
                                ct_canvas *canvas, int first_quad, int first_vertex) {
    const ct_material_def *material = &item->pool->element->def->material;
    const ct_distortion_def *def = &material->distortion;
    const ct_view *view = &queue->stage->view;
    const bool is_sized = def->unit == CT_DISTORT_BY_SIZE;
    strength of = {def->strength / (def->unit == CT_DISTORT_BY_HEIGHT ? view->aspect : 1),
                   def->strength};
    ct_quad *quads = canvas->quads.items;
    for (int i = first_quad; i < canvas->quads.count; i++) {
        ct_quad *quad = &quads[i];
        ct_vec3 across = material->swap_uv ? quad->down : quad->right;
        ct_vec3 down = material->swap_uv ? quad->right : quad->down;
        if (is_sized &&
            !by_size(def, view, quad->center, ct_vec3_length(across), ct_vec3_length(down), &of))
            quad->right = quad->down = ct_vec3_of(0, 0, 0);
        encode(&quad->color, of);
    }

    bool fits = true;
    if (is_sized && item->node) {
        ct_particle particle;
        ct_particle_view(&particle, item->pool, item->node, queue->cameras);
        fits = by_size(def, view, ct_particle_position(&particle), def->width / 2 * particle.scale,
                       def->height / 2 * particle.scale, &of);
    }
    ct_vertex *vertices = canvas->vertices.items;
    for (int i = first_vertex; i < canvas->vertices.count; i++) {
        if (!fits) vertices[i].position = vertices[first_vertex].position;
        encode(&vertices[i].color, of);
    }
}
