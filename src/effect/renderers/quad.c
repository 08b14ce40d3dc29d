/* Four corners, through a particle's whole matrix. It also stands in for the sprite of an element
 * with a transform. */
#include "effect/fields.h"
#include "effect/placed.h"
#include "effect/renderers/renderer.h"
#include "effect/transform/plan.h"
#include "render/order.h"

#include <string.h>

static bool quad_of_sprite(const ct_sprite_def *sprite, ct_quad_def *quad) {
    const ct_rectangle_def *rectangle = &sprite->rectangle;
    const bool is_fixed = sprite->align == CT_ALIGN_FIXED;
    const float width = is_fixed ? rectangle->width : -rectangle->width, height = rectangle->height;
    const float left = -width * rectangle->pivot_x;
    const float top = height * (is_fixed ? 1 - rectangle->pivot_y : rectangle->pivot_y);
    *quad = (ct_quad_def){{is_fixed ? CT_FACE_FIXED : CT_FACE_SCREEN,
                           .depth_offset = is_fixed ? 0 : sprite->depth_offset, .keeps_size = true,
                           .perspective = 1},
                          {left, top - height, CT_WHITE},
                          {left + width, top - height, CT_WHITE},
                          {left, top, CT_WHITE},
                          {left + width, top, CT_WHITE}};
    return sprite->align <= CT_ALIGN_FIXED && !sprite->sideways && !sprite->pixel_size &&
           !rectangle->fixed_width && !rectangle->fixed_height;
}

/* A ct_quad can hold it: it is a parallelogram of one colour. */
static bool is_plain(const ct_quad_def *def) {
    const ct_corner a = def->upper_left, b = def->upper_right, c = def->lower_left,
                    d = def->lower_right;
    const float size = fabsf(d.x - a.x) + fabsf(d.y - a.y);
    return fabsf(a.x + d.x - b.x - c.x) + fabsf(a.y + d.y - b.y - c.y) <= 1e-6f * size &&
           memcmp(&a.color, &b.color, sizeof a.color) == 0 &&
           memcmp(&a.color, &c.color, sizeof a.color) == 0 &&
           memcmp(&a.color, &d.color, sizeof a.color) == 0;
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_renderer_def *given = &element->def->renderer;
    ct_quad_def def = given->quad;
    if (given->type == CT_RENDERER_SPRITE && !quad_of_sprite(&given->sprite, &def)) {
        return ct_element_refuse(element, compilation,
                                 "its %s gives it a transform, so its sprite can only face the "
                                 "screen or be fixed; use the renderer \"quad\"",
                                 element->transform_cause);
    }
    element->facing = def.facing;
    element->plan = ct_arena_copy(compilation->arena, &def, 1, sizeof def);
    if (!is_plain(&def)) return element->plan != NULL;
    const ct_corner a = def.upper_left, b = def.upper_right, c = def.lower_left;
    const ct_plain_quad plain = {{(b.x + c.x) / 2, (b.y + c.y) / 2},
                                 {(b.x - a.x) / 2, (b.y - a.y) / 2},
                                 {(c.x - a.x) / 2, (c.y - a.y) / 2},
                                 a.color};
    element->plain_quad = ct_arena_copy(compilation->arena, &plain, 1, sizeof plain);
    return element->plan && element->plain_quad;
}

static ct_vec3 corner_of(const ct_placed *placed, const ct_corner *corner) {
    return ct_transform_point(&placed->transform, ct_vec3_of(corner->x, corner->y, 0));
}

static void draw_as_quads(const ct_placed_list *list, const ct_quad_def *def, ct_canvas *canvas) {
    ct_quad *quads = ct_canvas_quads(canvas, list->count);
    ct_shading *shadings = quads ? ct_canvas_shadings(canvas, list->count) : NULL;
    for (int i = 0; quads && i < list->count; i++) {
        const ct_placed *one = ct_placed_at(list, i);
        const ct_vec3 first = corner_of(one, &def->upper_left);
        const ct_vec3 right =
            ct_vec3_scale(ct_vec3_sub(corner_of(one, &def->upper_right), first), 0.5f);
        const ct_vec3 down =
            ct_vec3_scale(ct_vec3_sub(corner_of(one, &def->lower_left), first), 0.5f);
        quads[i] = (ct_quad){ct_vec3_add(first, ct_vec3_add(right, down)),
                             right,
                             down,
                             one->u,
                             one->v,
                             one->u + one->width,
                             one->v + one->height,
                             ct_color_tint(one->color, def->upper_left.color)};
        if (shadings) shadings[i] = ct_placed_shading(list, one);
    }
}

static void fill_corners(const ct_placed *one, const ct_quad_def *def, ct_vertex *vertices) {
    const ct_corner *corners[] = {&def->upper_left, &def->upper_right, &def->lower_left,
                                  &def->lower_right};
    for (int i = 0; i < 4; i++) {
        vertices[i] = (ct_vertex){corner_of(one, corners[i]), i % 2 ? one->u + one->width : one->u,
                                  i >= 2 ? one->v + one->height : one->v,
                                  ct_color_tint(one->color, corners[i]->color)};
    }
}

static void draw(const ct_placed_list *list, ct_canvas *canvas) {
    static const uint32_t CORNERS[] = {2, 3, 1, 2, 1, 0};
    const ct_quad_def *def = list->element->plan;
    if (is_plain(def)) {
        draw_as_quads(list, def, canvas);
        return;
    }
    const int at_once = ct_canvas_is_shaded(canvas) ? 1 : list->count;
    for (int done = 0; done < list->count; done += at_once) {
        uint32_t *indices, first;
        ct_vertex *vertices = ct_canvas_triangles(canvas, 4 * (int64_t)at_once,
                                                  6 * (int64_t)at_once, &indices, &first);
        if (!vertices) return;
        for (int i = 0; i < at_once; i++, vertices += 4, first += 4) {
            fill_corners(ct_placed_at(list, done + i), def, vertices);
            for (int j = 0; j < 6; j++) *indices++ = first + CORNERS[j];
        }
        ct_placed_shade(list, ct_placed_at(list, done), canvas);
    }
}

static int list_colors(const ct_element *element, const ct_placed *placed, ct_color *colors) {
    const ct_quad_def *def = element->plan;
    const ct_corner corners[] = {def->lower_left, def->lower_right, def->upper_left,
                                 def->upper_right};
    for (int i = 0; i < CT_COUNT_OF(corners); i++)
        colors[i] = ct_color_tint(placed->color, corners[i].color);
    return CT_COUNT_OF(corners);
}

const ct_renderer_kind ct_quad_renderer = {
    .prepare = prepare, .draw_placed = draw, .list_colors = list_colors};

static const ct_choice FACINGS[] = {{"camera", CT_FACE_CAMERA},
                                    {"rolled", CT_FACE_ROLLED},
                                    {"upright", CT_FACE_UPRIGHT},
                                    {"motion", CT_FACE_MOTION},
                                    {"fixed", CT_FACE_FIXED},
                                    {"screen", CT_FACE_SCREEN},
                                    {0}};
static const ct_choice ORDERS[] = {{"oldest_first", CT_OLDEST_FIRST},
                                   {"newest_first", CT_NEWEST_FIRST},
                                   {"farthest_first", CT_FARTHEST_FIRST},
                                   {"nearest_first", CT_NEAREST_FIRST},
                                   {0}};

/* In an ordered effect, what adds light may still be covered. */
static bool has_no_order(const ct_site *at) {
    const ct_material_def *material = &ct_element_at(at)->material;
    const ct_effect_def *effect = ct_site_find(at, &ct_effect_record)->value;
    return ct_blend_adds_light(material->blend) && !material->subtract && !effect->ordered;
}

#define OWNER ct_facing_def
UNUSED(unordered, has_no_order(at), "with a blend that adds light");
UNUSED(no_offset, SELF->depth_offset == 0, "without \"depth_offset\"");

static const ct_field FACING_ROWS[] = {
    FIELD(ENUM, facing, "How it turns to the camera", .choices = FACINGS,
          .initial = {CT_FACE_FIXED}),
    FIELD(ENUM, order, "In which particles are drawn, where the blend shows that",
          .choices = ORDERS, RULES(&unordered)),
    FIELD(METRES, depth_offset, "It is moved this far towards the camera"),
    FIELD(BOOL, offset_scales, "That is multiplied by the particle's mean scale",
          RULES(&no_offset)),
    FIELD(BOOL, keeps_size, "It is shrunk to match", RULES(&no_offset)),
    FIELD(FLOAT, perspective, "Below 1, it shrinks less with distance", .initial = {1}),
};
const ct_record ct_facing_record = {RECORD("facing", FACING_ROWS)};
#undef OWNER

#define OWNER ct_corner
static const ct_field CORNER_ROWS[] = {
    FIELD(METRES, x, "Towards the left, as a camera that it faces sees it"),
    FIELD(METRES, y, "Upwards"),
    FIELD(COLOR, color, "Multiplies the particle's", WHITE),
};
static const ct_record CORNER = {RECORD("corner", CORNER_ROWS)};
#undef OWNER

#define OWNER ct_quad_def
#define CORNER_ROW(member, x, y)                                                                   \
    FIELD(GROUP, member, "That corner of the picture", .record = &CORNER,                          \
          .start = &(const ct_corner){(x), (y), {255, 255, 255, 255}})
static const ct_field QUAD_ROWS[] = {
    FLAT(facing, &ct_facing_record),       CORNER_ROW(lower_left, 0.5f, -0.5f),
    CORNER_ROW(lower_right, -0.5f, -0.5f), CORNER_ROW(upper_left, 0.5f, 0.5f),
    CORNER_ROW(upper_right, -0.5f, 0.5f),
};
const ct_record ct_quad_renderer_record = {RECORD("quad", QUAD_ROWS)};
