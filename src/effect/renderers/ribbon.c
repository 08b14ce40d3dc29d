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

/* A colour with 16 bits for each channel, so that one product scales all four. */
#define LOW_BYTES UINT64_C(0x00FF00FF00FF00FF)

static inline uint64_t widened(ct_color color) {
    uint32_t bits;
    memcpy(&bits, &color, sizeof bits);
    return (bits & 0x00FF00FF) | (uint64_t)(bits & 0xFF00FF00) << 24;
}

static inline ct_color narrowed(uint64_t wide) {
    const uint32_t bits = (uint32_t)((wide & LOW_BYTES) | (wide & LOW_BYTES) >> 24);
    ct_color color;
    memcpy(&color, &bits, sizeof color);
    return color;
}

static inline void set_row(ct_vertex *row, ct_float4 left, ct_float4 right, float v,
                           ct_color left_color, ct_color center_color, ct_color right_color) {
    ct_fetch_ahead(row);
    ct_vertex_set(row + CT_LEFT, left, (ct_vertex_end){v, left_color});
    ct_vertex_set(row + CT_CENTER_LINE, halfway(left, right), (ct_vertex_end){v, center_color});
    ct_vertex_set(row + CT_RIGHT, right, (ct_vertex_end){v, right_color});
}

static void fill_between(const ct_strip *given) {
    ct_strip_curve(given, CT_LEFT);
    ct_strip_curve(given, CT_RIGHT);
    const ct_strip strip = *given;
    const uint32_t share_step = (256 << 16) / (uint32_t)strip.steps;
    for (int knot = 0; knot + 1 < strip.rows; knot += strip.steps) {
        const ct_vertex *from = strip.vertices[knot], *to = strip.vertices[knot + strip.steps];
        const uint64_t left = widened(from[CT_LEFT].color), right = widened(from[CT_RIGHT].color);
        const uint64_t left_change = widened(to[CT_LEFT].color) - left;
        const uint64_t right_change = widened(to[CT_RIGHT].color) - right;
        for (int i = 1; i < strip.steps; i++) {
            const uint32_t share = (share_step * (uint32_t)i + 0x8000) >> 16; /* of 256 */
            const uint64_t on_left = ((left << 8) + left_change * share) >> 8 & LOW_BYTES;
            const uint64_t on_right = ((right << 8) + right_change * share) >> 8 & LOW_BYTES;
            ct_vertex *row = strip.vertices[knot + i];
            set_row(row, ct_float4_load(row + CT_LEFT), ct_float4_load(row + CT_RIGHT),
                    strip.v + strip.v_step * (float)(knot + i), narrowed(on_left),
                    narrowed((on_left + on_right) >> 1), narrowed(on_right));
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
        ct_color left_color = one->color, center_color = one->color, right_color = one->color;
        if (is_tinted) {
            left_color = ct_color_tint(left_color, def.left_color);
            right_color = ct_color_tint(right_color, def.right_color);
            center_color = narrowed((widened(left_color) + widened(right_color)) >> 1);
        }
        set_row(strip.vertices[i * strip.steps], left, right,
                strip.v + strip.v_step * (float)(i * strip.steps), left_color, center_color,
                right_color);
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
