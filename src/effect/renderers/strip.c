#include "effect/renderers/strip.h"

enum { MOST_SUBDIVISIONS = 64 };

void ct_strip_prepare(ct_element *element, const ct_strip_def *def) {
    element->is_strip = true;
    element->drawn_bytes = ct_rows_bytes(def->subdivisions + (def->mapping == CT_MAP_BY_SEGMENT));
}

/* Of the spline's equations, solved from the oldest knot: each is 1 / (4 - the one before). */
static float pivot_at(int knot) {
    static const float PIVOTS[] = {0,           1.0f / 4,     4.0f / 15,     15.0f / 56,
                                   56.0f / 209, 209.0f / 780, 780.0f / 2911, 0.26794919f};
    return PIVOTS[knot < CT_COUNT_OF(PIVOTS) ? knot : CT_COUNT_OF(PIVOTS) - 1];
}

/* A bend is a sixth of the second derivative. The row after each knot holds it on the way. */
void ct_strip_curve(const ct_strip *strip, int column) {
    const int steps = strip->steps, spans = strip->particles.count - 1;
    const int stride = steps * CT_ROW_VERTICES;
    const float share = 1 / (float)steps;
    const ct_float4 zero = ct_float4_of(0, 0, 0, 0);
    ct_vertex *knot = &strip->vertices[0][column];
    ct_float4 bend = zero, last_way = zero;
    for (int i = 0; i < spans; i++, knot += stride) {
        const ct_float4 way = ct_float4_sub(ct_float4_load(knot + stride), ct_float4_load(knot));
        bend = ct_float4_scale(ct_float4_sub(ct_float4_sub(way, last_way), bend), pivot_at(i));
        ct_float4_store(knot + CT_ROW_VERTICES, bend);
        last_way = way;
    }
    ct_float4 next_bend = zero;
    for (int i = spans - 1; i >= 0; i--, next_bend = bend) {
        knot -= stride;
        bend =
            ct_float4_add_scaled(ct_float4_load(knot + CT_ROW_VERTICES), next_bend, -pivot_at(i));
        const ct_float4 start = ct_float4_load(knot);
        const ct_float4 way = ct_float4_sub(ct_float4_load(knot + stride), start);
        const bool moves =
            ct_float4_at(way, 0) != 0 || ct_float4_at(way, 1) != 0 || ct_float4_at(way, 2) != 0;
        const ct_float4 square = ct_float4_scale(bend, 3), cube = ct_float4_sub(next_bend, bend);
        const ct_float4 slope = ct_float4_sub(way, ct_float4_add(square, cube));
        for (int j = 1; j < steps; j++) {
            const float t = moves ? (float)j * share : 0;
            const ct_float4 rise =
                ct_float4_add_scaled(slope, ct_float4_add_scaled(square, cube, t), t);
            ct_float4_store(knot + j * CT_ROW_VERTICES, ct_float4_add_scaled(start, rise, t));
        }
    }
}

static void set_v(ct_vertex row[CT_ROW_VERTICES], const ct_placed *oldest, float share) {
    row[CT_LEFT].v = row[CT_CENTER_LINE].v = row[CT_RIGHT].v = oldest->v + oldest->height * share;
}

static void map_by_length(const ct_strip *strip, const ct_strip_def *def, const ct_placed *oldest) {
    const float tile = def->tile_length * oldest->effect_scale;
    const float per_metre = fabsf(tile) > 1e-9f ? 1 / tile : 0;
    float tiles = 0;
    for (int i = 0; i < strip->rows; i++) {
        const ct_vec3 last = strip->vertices[i - (i > 0)][CT_CENTER_LINE].position;
        const ct_vec3 way = ct_vec3_sub(strip->vertices[i][CT_CENTER_LINE].position, last);
        tiles = ct_clamp(tiles + ct_vec3_length(way) * per_metre, -1e9f, 1e9f);
        strip->vertices[i][CT_LEFT].v = tiles;
    }
    const float shift = ceilf(tiles) - tiles;
    for (int i = 0; i < strip->rows; i++)
        set_v(strip->vertices[i], oldest, strip->vertices[i][CT_LEFT].v + shift);
}

/* The texture jumps where segments meet, so each is moved along to have rows of its own. */
static void map_by_segment(const ct_strip *strip, const ct_strip_def *def,
                           const ct_placed *oldest) {
    const int steps = strip->steps, segments = strip->particles.count - 1;
    for (int i = segments - 1; i >= 0; i--) {
        float start = def->repeat_start, length = def->repeat_end - start;
        if (i < def->tail_segments) {
            length = def->repeat_start / (float)def->tail_segments;
            start = length * (float)i;
        } else if (segments - i <= def->head_segments) {
            length = (1 - def->repeat_end) / (float)def->head_segments;
            start = 1 - length * (float)(segments - i);
        }
        const float step = length / (float)steps;
        for (int j = steps; j >= 0; j--) {
            ct_vertex *row = strip->vertices[i * (steps + 1) + j];
            if (i > 0) memcpy(row, strip->vertices[i * steps + j], sizeof *strip->vertices);
            set_v(row, oldest, start + step * (float)j);
        }
    }
}

static void draw_strip(ct_strip *strip, const ct_strip_def *def,
                       void (*fill)(const ct_strip *strip), ct_canvas *canvas) {
    const int64_t segments = strip->particles.count - 1, spans = segments * strip->steps;
    const int64_t pieces = def->mapping == CT_MAP_BY_SEGMENT ? segments : 1;
    uint32_t *indices, first;
    ct_vertex *vertices =
        ct_canvas_triangles(canvas, (spans + pieces) * CT_ROW_VERTICES,
                            spans * ct_span_indices(CT_TWO_BANDS), &indices, &first);
    if (!vertices) return;
    const ct_placed *oldest = ct_placed_at(&strip->particles, 0);
    strip->vertices = (ct_vertex(*)[CT_ROW_VERTICES])vertices;
    strip->rows = (int)spans + 1;
    for (int i = 0; i < CT_ROW_VERTICES; i++)
        strip->u[i] = oldest->u + oldest->width * (float)i / 2;
    strip->v = oldest->v, strip->v_step = oldest->height / (float)spans;
    fill(strip);
    if (def->mapping == CT_MAP_BY_LENGTH) map_by_length(strip, def, oldest);
    if (def->mapping == CT_MAP_BY_SEGMENT) map_by_segment(strip, def, oldest);
    const int each = pieces > 1 ? strip->steps : (int)spans;
    for (int i = 0; i < pieces; i++, first += (uint32_t)(each + 1) * CT_ROW_VERTICES)
        indices = ct_join_rows(indices, first, CT_TWO_BANDS, each);
    ct_placed_shade(&strip->particles, oldest, canvas);
}

void ct_strips_draw(const ct_placed_list *list, const ct_strip_def *def,
                    void (*fill)(const ct_strip *strip), ct_canvas *canvas) {
    ct_strip strip = {*list, .steps = def->subdivisions};
    for (int first = 0, end; first < list->count; first = end) {
        const float group = ct_placed_at(list, first)->group;
        for (end = first + 1; end < list->count && ct_placed_at(list, end)->group == group;) end++;
        strip.particles.order = list->order + first, strip.particles.count = end - first;
        if (end - first > 1) draw_strip(&strip, def, fill, canvas);
    }
}

static const ct_choice MAPPINGS[] = {{"stretch", CT_MAP_STRETCH},
                                     {"by_segment", CT_MAP_BY_SEGMENT},
                                     {"by_length", CT_MAP_BY_LENGTH},
                                     {0}};

#define OWNER ct_strip_def
UNUSED(not_by_segment, SELF->mapping != CT_MAP_BY_SEGMENT, "unless \"mapping\" is \"by_segment\"");
UNUSED(not_by_length, SELF->mapping != CT_MAP_BY_LENGTH, "unless \"mapping\" is \"by_length\"");

static const ct_field STRIP_ROWS[] = {
    FIELD(INT, subdivisions, "Rows from each particle to the next, on a spline", .initial = {1},
          LIMITS(1, MOST_SUBDIVISIONS)),
    FIELD(ENUM, mapping, "How the texture runs along it", .choices = MAPPINGS),
    FIELD(INT, head_segments, "The newest segments, which share the texture after repeat_end",
          NOT_NEGATIVE, RULES(&not_by_segment)),
    FIELD(INT, tail_segments, "The oldest, which share it before repeat_start", NOT_NEGATIVE,
          RULES(&not_by_segment)),
    FIELD(FLOAT, repeat_start, "Where in the texture each other segment starts",
          RULES(&not_by_segment)),
    FIELD(FLOAT, repeat_end, "And ends", .initial = {1}, RULES(&not_by_segment)),
    FIELD(METRES, tile_length, "Of one repeat of the texture", .initial = {1},
          RULES(&not_by_length)),
};
const ct_record ct_strip_record = {RECORD("strip", STRIP_ROWS)};
