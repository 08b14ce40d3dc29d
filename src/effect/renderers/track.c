/* A strip through one parent's particles that faces the camera, and tapers to both ends. */
#include "effect/renderers/track.h"

#include "effect/kernels/kernels.h"
#include "effect/renderers/renderer.h"

static size_t place_of_color(int index) {
    return index == CT_ABSENT ? offsetof(ct_placed, color)
                              : sizeof(ct_placed) + (size_t)index * sizeof(ct_wanted);
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_track_def *def = &element->def->renderer.track;
    const ct_color_value *middles[] = {def->left_color, NULL, def->right_color};
    const ct_color_value *ends[] = {def->left_end_color, def->center_end_color,
                                    def->right_end_color};
    ct_track_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    element->plan = plan;
    ct_strip_prepare(element, &def->strip);
    for (int i = 0; plan && i < CT_ROW_VERTICES; i++) {
        int middle, end;
        if (!ct_element_want_color_or(element, compilation, middles[i], CT_ABSENT, &middle) ||
            !ct_element_want_color_or(element, compilation, ends[i], middle, &end))
            return false;
        plan->middle[i] = place_of_color(middle), plan->end[i] = place_of_color(end);
    }
    return plan != NULL;
}

static ct_vec3 between(ct_vec3 a, ct_vec3 b, float share) {
    return ct_vec3_unit(ct_vec3_add_scaled(a, ct_vec3_sub(b, a), share));
}

/* Leaves the way to the left of each particle's row in its left vertex. */
static void find_sides(const ct_strip *strip) {
    const int stride = strip->steps;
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

static void fill(const ct_strip *strip) {
    const bool is_smooth = strip->particles.element->def->renderer.track.smooth;
    for (int i = 0; i < strip->particles.count; i++) {
        const ct_vec3 origin = ct_placed_at(&strip->particles, i)->transform.origin;
        ct_fetch_ahead(strip->vertices[i * strip->steps]);
        ct_float4_store(&strip->vertices[i * strip->steps][CT_CENTER_LINE],
                        ct_float4_from(origin, strip->u[CT_CENTER_LINE]));
    }
    if (strip->steps > 1) ct_strip_curve(strip, CT_CENTER_LINE);
    if (is_smooth) {
        find_sides(strip);
        smooth_sides(strip);
    }
    strip->particles.scope->kernels->track(strip);
}

static void draw(const ct_placed_list *list, ct_canvas *canvas) {
    ct_strips_draw(list, &list->element->def->renderer.track.strip, fill, canvas);
}

static int list_colors(const ct_element *element, const ct_placed *placed, ct_color *colors) {
    const ct_track_plan *plan = element->plan;
    for (int i = 0; i < CT_ROW_VERTICES; i++) {
        memcpy(colors++, (const char *)placed + plan->middle[i], sizeof *colors);
        memcpy(colors++, (const char *)placed + plan->end[i], sizeof *colors);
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
