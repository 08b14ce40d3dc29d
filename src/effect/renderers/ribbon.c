/* A strip through one parent's particles, between two edges on their x axes. */
#include "effect/color.h"
#include "effect/renderers/renderer.h"
#include "effect/renderers/strip.h"

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_ribbon_def *def = &element->def->renderer.ribbon;
    (void)compilation;
    ct_strip_prepare(element, &def->strip);
    if (def->face_camera) element->facing.facing = CT_FACE_UPRIGHT;
    return true;
}

static inline ct_float4 halfway(ct_float4 a, ct_float4 b) {
    return ct_float4_scale(ct_float4_add(a, b), 0.5f);
}

static void fill_between(const ct_strip *strip) {
    const int steps = strip->steps;
    const uint32_t share = (256 << 16) / (uint32_t)steps;
    ct_strip_curve(strip, CT_LEFT);
    ct_strip_curve(strip, CT_RIGHT);
    for (int knot = 0; knot + 1 < strip->rows; knot += steps) {
        const ct_vertex *from = strip->vertices[knot], *to = strip->vertices[knot + steps];
        for (int i = 1; i < steps; i++) {
            ct_vertex *row = strip->vertices[knot + i];
            ct_float4_store(row + CT_CENTER_LINE,
                            halfway(ct_float4_load(row + CT_LEFT), ct_float4_load(row + CT_RIGHT)));
            for (int j = 0; j < CT_ROW_VERTICES; j++) {
                row[j].v = strip->v + strip->v_step * (float)(knot + i);
                row[j].color = ct_color_blend(from[j].color, to[j].color,
                                              (share * (uint32_t)i + 0x8000) >> 16);
            }
        }
    }
}

static void fill(const ct_strip *given) {
    const ct_strip strip = *given;
    const ct_ribbon_def def = strip.particles.element->def->renderer.ribbon;
    const bool is_tinted =
        !ct_color_is_white(def.left_color) || !ct_color_is_white(def.right_color);
    const ct_float4 left_u = ct_float4_of(0, 0, 0, strip.u[CT_LEFT]);
    const ct_float4 right_u = ct_float4_of(0, 0, 0, strip.u[CT_RIGHT]);
    for (int i = 0; i < strip.particles.count; i++) {
        const ct_placed *one = ct_placed_at(&strip.particles, i);
        const ct_float4 origin = ct_float4_from(one->transform.origin, 0);
        const ct_float4 x = ct_float4_from(one->transform.x, 0);
        const ct_float4 left = ct_float4_add_scaled(ct_float4_add(origin, left_u), x, def.left);
        const ct_float4 right = ct_float4_add_scaled(ct_float4_add(origin, right_u), x, def.right);
        const ct_color left_color =
            is_tinted ? ct_color_tint(one->color, def.left_color) : one->color;
        const ct_color right_color =
            is_tinted ? ct_color_tint(one->color, def.right_color) : one->color;
        const float v = strip.v + strip.v_step * (float)(i * strip.steps);
        ct_vertex *row = strip.vertices[i * strip.steps];
        ct_vertex_set(row + CT_LEFT, left, (ct_vertex_end){v, left_color});
        ct_vertex_set(row + CT_CENTER_LINE, halfway(left, right),
                      (ct_vertex_end){v, ct_color_blend(left_color, right_color, 128)});
        ct_vertex_set(row + CT_RIGHT, right, (ct_vertex_end){v, right_color});
    }
    if (strip.steps > 1) fill_between(given);
}

static void draw(const ct_placed_list *list, ct_canvas *canvas) {
    ct_strips_draw(list, &list->element->def->renderer.ribbon.strip, fill, canvas);
}

static int list_colors(const ct_element *element, const ct_placed *placed, ct_color *colors) {
    colors[0] = ct_color_tint(placed->color, element->def->renderer.ribbon.left_color);
    colors[1] = ct_color_tint(placed->color, element->def->renderer.ribbon.right_color);
    return 2;
}

const ct_renderer_kind ct_ribbon_renderer = {
    .prepare = prepare,
    .draw_placed = draw,
    .list_colors = list_colors,
    .use = {CT_TEXTURE_TRAIL, .geometry = CT_GEOMETRY_TRIANGLES}};

#define OWNER ct_ribbon_def
static const ct_field RIBBON_ROWS[] = {
    FLAT(strip, &ct_strip_record),
    FIELD(BOOL, face_camera, "Each particle turns about its y axis to face the camera"),
    FIELD(METRES, left, "The texture's left edge, on each particle's x axis", .initial = {0.5f}),
    FIELD(METRES, right, "Its right edge", .initial = {-0.5f}),
    FIELD(COLOR, left_color, "Multiplies the particle's at that edge", WHITE),
    FIELD(COLOR, right_color, "And at that one", WHITE),
};
const ct_record ct_ribbon_renderer_record = {RECORD("ribbon", RIBBON_ROWS)};
