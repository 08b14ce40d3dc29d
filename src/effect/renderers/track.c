/* A strip through one parent's particles that faces the camera, and tapers to both ends. */
#include "effect/color.h"
#include "effect/renderers/renderer.h"
#include "effect/renderers/strip.h"

/* Where its colours are among the wanted values, for each vertex of a row. */
typedef struct track_plan {
    int middle[CT_ROW_VERTICES], end[CT_ROW_VERTICES];
} track_plan;

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_track_def *def = &element->def->renderer.track;
    const ct_color_value *middles[] = {def->left_color, NULL, def->right_color};
    const ct_color_value *ends[] = {def->left_end_color, def->center_end_color,
                                    def->right_end_color};
    track_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    element->plan = plan;
    ct_strip_prepare(element, &def->strip);
    for (int i = 0; plan && i < CT_ROW_VERTICES; i++) {
        if (!ct_element_want_color_or(element, compilation, middles[i], CT_ABSENT,
                                      &plan->middle[i]) ||
            !ct_element_want_color_or(element, compilation, ends[i], plan->middle[i],
                                      &plan->end[i]))
            return false;
    }
    return plan != NULL;
}

static ct_vec3 between(ct_vec3 a, ct_vec3 b, float share) {
    return ct_vec3_unit(ct_vec3_add_scaled(a, ct_vec3_sub(b, a), share));
}

/* Leaves the way to the left of every `stride`th row in its left vertex. */
static void find_sides(const ct_strip *strip, int stride) {
    const ct_vec3 forward = strip->particles.camera->forward;
    ct_vec3 before = {0, 0, 0};
    for (int i = 0; i < strip->rows; i += stride) {
        const ct_vertex *next = strip->vertices[i + stride < strip->rows ? i + stride : i];
        ct_vertex *row = strip->vertices[i];
        const ct_vec3 after =
            ct_vec3_unit(ct_vec3_sub(next[CT_CENTER_LINE].position, row[CT_CENTER_LINE].position));
        row[CT_LEFT].position = ct_vec3_unit(ct_vec3_cross(ct_vec3_add(before, after), forward));
        before = after;
    }
}

/* A third of a turn lies a third of the way from its quarter to its half, where a straight line is
 * close enough to the arc. */
static void smooth_sides(const ct_strip *strip) {
    const int steps = strip->steps;
    ct_vec3 before = strip->vertices[0][CT_LEFT].position;
    for (int i = steps; i < strip->rows; i += steps) {
        ct_vec3 *side = &strip->vertices[i][CT_LEFT].position;
        const ct_vec3 own = *side;
        if (i + steps < strip->rows) {
            const ct_vec3 after = strip->vertices[i + steps][CT_LEFT].position;
            const ct_vec3 half = between(own, between(before, after, 0.5f), 0.5f);
            *side = between(between(own, half, 0.5f), half, 1.0f / 3);
        }
        before = own;
        for (int j = 1; j < steps; j++) {
            strip->vertices[i - steps + j][CT_LEFT].position = between(
                strip->vertices[i - steps][CT_LEFT].position, *side, (float)j / (float)steps);
        }
    }
}

static void widen(const ct_strip *given) {
    const ct_strip strip = *given;
    const ct_track_def *def = &strip.particles.element->def->renderer.track;
    const track_plan plan = *(const track_plan *)strip.particles.element->plan;
    const float per_row = 2 / (float)(strip.rows - 1);
    for (int i = 0, at = 0; i < strip.particles.count; i++) {
        const ct_placed *one = ct_placed_at(&strip.particles, i);
        const bool is_tail = i < strip.particles.count / 2;
        const float half_scale = ct_vec3_length(one->transform.x) / 2;
        const float end_width = is_tail ? def->tail_width : def->head_width;
        for (int j = 0; j < strip.steps && at < strip.rows; j++, at++) {
            ct_vertex *row = strip.vertices[at];
            const float weight = per_row * (float)(is_tail ? at : strip.rows - 1 - at);
            const float reach = (end_width + (def->middle_width - end_width) * weight) * half_scale;
            const ct_float4 center = ct_float4_load(row + CT_CENTER_LINE);
            const ct_float4 side = ct_float4_from(ct_vec3_scale(row[CT_LEFT].position, reach),
                                                  strip.u[CT_LEFT] - strip.u[CT_CENTER_LINE]);
            ct_float4_store(row + CT_LEFT, ct_float4_add(center, side));
            ct_float4_store(row + CT_RIGHT, ct_float4_sub(center, side));
            const uint32_t share = (uint32_t)(weight * 256 + 0.5f);
#pragma GCC unroll 3
            for (int k = 0; k < CT_ROW_VERTICES; k++) {
                const ct_color end = ct_placed_color(one, plan.end[k]);
                const ct_color middle = ct_placed_color(one, plan.middle[k]);
                row[k].v = strip.v + strip.v_step * (float)at;
                row[k].color = share <= 256 ? ct_color_blend(end, middle, share)
                                            : ct_color_mix(end, middle, weight);
            }
        }
    }
}

static void fill(const ct_strip *strip) {
    const bool is_smooth = strip->particles.element->def->renderer.track.smooth;
    for (int i = 0; i < strip->particles.count; i++) {
        const ct_vec3 origin = ct_placed_at(&strip->particles, i)->transform.origin;
        ct_float4_store(&strip->vertices[i * strip->steps][CT_CENTER_LINE],
                        ct_float4_from(origin, strip->u[CT_CENTER_LINE]));
    }
    if (strip->steps > 1) ct_strip_curve(strip, CT_CENTER_LINE);
    find_sides(strip, is_smooth ? strip->steps : 1);
    if (is_smooth) smooth_sides(strip);
    widen(strip);
}

static void draw(const ct_placed_list *list, ct_canvas *canvas) {
    ct_strips_draw(list, &list->element->def->renderer.track.strip, fill, canvas);
}

static int list_colors(const ct_element *element, const ct_placed *placed, ct_color *colors) {
    const track_plan *plan = element->plan;
    for (int i = 0; i < CT_ROW_VERTICES; i++) {
        *colors++ = ct_placed_color(placed, plan->middle[i]);
        *colors++ = ct_placed_color(placed, plan->end[i]);
    }
    return 2 * CT_ROW_VERTICES;
}

const ct_renderer_kind ct_track_renderer = {
    .prepare = prepare,
    .draw_placed = draw,
    .list_colors = list_colors,
    .use = {CT_TEXTURE_TRAIL, .geometry = CT_GEOMETRY_TRIANGLES}};

#define OWNER ct_track_def
#define COLOR_ROW(member, text) FIELD(LIST, member, text, AT_MOST_ONE(ct_color_value_record))
static const ct_field TRACK_ROWS[] = {
    FLAT(strip, &ct_strip_record),
    FIELD(METRES, tail_width, "At its oldest particle", .initial = {1}),
    FIELD(METRES, middle_width, "Halfway along", .initial = {1}),
    FIELD(METRES, head_width, "At its newest particle", .initial = {1}),
    FIELD(BOOL, smooth, "Its twist is evened out between particles"),
    COLOR_ROW(left_color, "Of that edge halfway along, in place of the element's"),
    COLOR_ROW(right_color, "And of that one"),
    COLOR_ROW(left_end_color, "Of that edge at both ends, in place of its colour halfway along"),
    COLOR_ROW(center_end_color, "The same for its centre"),
    COLOR_ROW(right_end_color, "And for that edge"),
};
const ct_record ct_track_renderer_record = {RECORD("track", TRACK_ROWS)};
