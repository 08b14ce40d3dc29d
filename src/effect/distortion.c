#include "effect/distortion.h"

#include "effect/canvas.h"
#include "effect/placement.h"

#define OWN_STRENGTH 0.03f /* of the picture's height */
#define LEAST_SPRITE_EASE 0.1f

/* In shares of the picture's width and height, at full opacity. */
typedef struct strength {
    float x, y;
} strength;

static void encode(ct_color *color, strength of) {
    float unit = ct_clamp(ceilf(255 * ct_max(fabsf(of.x), fabsf(of.y))), 1, 255);
    color->r = (uint8_t)ct_clamp(128 + 127.5f * of.x * 255 / unit, 0, 255);
    color->g = (uint8_t)ct_clamp(128 + 127.5f * of.y * 255 / unit, 0, 255);
    color->b = (uint8_t)unit;
}

/* Zero for a sprite that is too large to be drawn. */
static strength of_sprite(const ct_live *live, ct_vec3 center, float half_width,
                          float half_height) {
    const ct_view *view = &live->scope->stage->view;
    float height = ct_view_height_at(view, center);
    float w = fabsf(half_width) / (height * view->aspect), h = fabsf(half_height) / height;
    float ease = 1 - 4 * ct_max(w, h) * ct_max(w, h);
    return ease >= LEAST_SPRITE_EASE ? (strength){w * ease, h * ease} : (strength){0, 0};
}

static bool is_emitter(ct_element_type type) {
    return type >= CT_ELEMENT_POINT_EMITTER && type <= CT_ELEMENT_SKELETON_EMITTER;
}

/* For all but sprites and their particles, which go by the size of each quad. */
static strength of_element(const ct_live *live) {
    const ct_grid_def *grid = &live->def->grid;
    if (!live->element->effect->angelica_version)
        return (strength){-OWN_STRENGTH / live->scope->stage->view.aspect, -OWN_STRENGTH};
    switch (live->def->type) {
    case CT_ELEMENT_GRID_SPRITE:
        return of_sprite(live, ct_live_position(live),
                         ((float)grid->columns - 1) * grid->editor_spacing * live->scale,
                         ((float)grid->rows - 1) * grid->editor_spacing * live->scale);
    case CT_ELEMENT_DECAL:
    case CT_ELEMENT_BILLBOARD:
    case CT_ELEMENT_GRID_DECAL:
        return (strength){0.5f, 0.5f};
    default:
        return (strength){1, 1};
    }
}

void ct_distortion_set_strength(const ct_live *live, ct_canvas *canvas, int first_quad,
                                int first_vertex) {
    const ct_element_def *def = live->def;
    bool by_size =
        live->element->effect->angelica_version &&
        (def->type == CT_ELEMENT_SPRITE || (is_emitter(def->type) && !def->emitter.in_space));
    strength of = of_element(live);
    ct_quad *quads = canvas->quads.items;
    for (int i = first_quad; i < canvas->quads.count; i++) {
        ct_quad *quad = &quads[i];
        if (by_size) {
            float right = ct_vec3_length(quad->right), down = ct_vec3_length(quad->down);
            of = of_sprite(live, quad->center, def->swap_uv ? down : right,
                           def->swap_uv ? right : down);
            if (of.y == 0) quad->right = quad->down = ct_vec3_of(0, 0, 0);
        }
        encode(&quad->color, of);
    }
    ct_vertex *vertices = canvas->vertices.items;
    for (int i = first_vertex; i < canvas->vertices.count; i++) {
        if (of.y == 0) vertices[i].position = vertices[first_vertex].position;
        encode(&vertices[i].color, of);
    }
}
