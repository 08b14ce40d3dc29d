/* A flat or conical band about z, or an arc of one: three circles, joined by two bands. */
#include "base/circle.h"
#include "effect/fields.h"
#include "effect/renderers/bands.h"
#include "effect/renderers/renderer.h"

enum { MOST_SEGMENTS = 512, AT_ONCE = 32 };
/* The first numbers that it asks for, in order. The angles are left out if they are constant. */
enum { OUTER_RADIUS, OUTER_HEIGHT, INNER_RADIUS, INNER_HEIGHT, MIDDLE, START_ANGLE, END_ANGLE };
/* A bit for each circle. */
enum { OUTER = 1, BETWEEN = 2, INNER = 4, ALL = 7 };

typedef struct column {
    float sine, cosine, share, opacity;
} column;

typedef struct disc_plan {
    const ct_disc_def *def;
    const column *columns; /* NULL if its angles vary */
    int outer_color, inner_color;
    bool fades;
} disc_plan;

static bool is_constant(const ct_value *value) {
    return value->min == value->max && value->curve.key_count == 0 &&
           !(value->parameter && *value->parameter) && !(value->expression && *value->expression);
}

static float opacity_at(const ct_disc_def *def, float gone, float left) {
    if (gone < def->start_fade) return gone / def->start_fade;
    return left < def->end_fade ? left / def->end_fade : 1;
}

static ct_circle_point point_at(float angle) {
    return ct_circle_at(fabsf(angle) < 1e12f ? angle * CT_TURNS_PER_RADIAN : 0);
}

/* Each column is the last one turned. Doubles keep that from drifting. */
static void lay_out(const ct_disc_def *def, float start, float end, column *columns) {
    const int count = def->segments;
    const float share = 1 / (float)count, step = (end - start) * share;
    const ct_circle_point first = point_at(start), half = point_at(step / 2);
    const double step_sine = 2.0 * half.sine * half.cosine,
                 step_cosine = 1 - 2.0 * half.sine * half.sine;
    double sine = first.sine, cosine = first.cosine;
    for (int i = 0; i <= count; i++) {
        columns[i] = (column){(float)sine, (float)cosine, (float)i * share, 1};
        const double turned = sine * step_cosine + cosine * step_sine;
        cosine = cosine * step_cosine - sine * step_sine, sine = turned;
    }
    for (int i = 0; (def->start_fade > 0 || def->end_fade > 0) && i <= count; i++)
        columns[i].opacity =
            opacity_at(def, fabsf(step) * (float)i, fabsf(step) * (float)(count - i));
    columns[count].share = 1;
    if (fabsf(fabsf(end - start) - 2 * CT_PI) < 1e-5f) /* it closes without a crack */
        columns[count].sine = columns[0].sine, columns[count].cosine = columns[0].cosine;
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_disc_def *def = &element->def->renderer.disc;
    const ct_value *values[] = {&def->outer.radius, &def->outer.height, &def->inner.radius,
                                &def->inner.height, &def->middle,       &def->start_angle,
                                &def->end_angle};
    const bool is_fixed = is_constant(&def->start_angle) && is_constant(&def->end_angle);
    disc_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    if (!plan) return false;
    *plan = (disc_plan){def, .fades = def->start_fade > 0 || def->end_fade > 0};
    element->plan = plan;
    element->facing = def->facing;
    element->drawn_bytes = ct_rows_bytes(def->segments + 1);
    for (int i = 0, index; i < (is_fixed ? START_ANGLE : CT_COUNT_OF(values)); i++) {
        if (!ct_element_want_number(element, compilation, values[i], &index)) return false;
    }
    if (is_fixed) {
        column *columns =
            ct_arena_allocate(compilation->arena, (size_t)def->segments + 1, sizeof *columns);
        if (!columns) return false;
        lay_out(def, def->start_angle.min, def->end_angle.min, columns);
        plan->columns = columns;
    }
    return ct_element_want_color_or(element, compilation, def->outer.color, CT_ABSENT,
                                    &plan->outer_color) &&
           ct_element_want_color_or(element, compilation, def->inner.color, CT_ABSENT,
                                    &plan->inner_color);
}

/* Those of its bands that have any width, and any alpha where the blend needs that. */
static inline unsigned circles_of(const ct_placed_list *list, const ct_placed *one) {
    const disc_plan *plan = list->element->plan;
    const unsigned middle = list->element->transform->skips_clear ? one->color.a : 1;
    const float share = one->wanted[MIDDLE].number;
    const bool has_outer = share != 1 && (middle | ct_placed_color(one, plan->outer_color).a);
    const bool has_inner = share != 0 && (middle | ct_placed_color(one, plan->inner_color).a);
    return (has_outer ? OUTER | BETWEEN : 0u) | (has_inner ? BETWEEN | INNER : 0u);
}

static inline ct_joining joining_of(const ct_placed *one, unsigned circles) {
    if (circles == ALL) return CT_TWO_BANDS;
    const float share = one->wanted[MIDDLE].number;
    if (one->wanted[INNER_RADIUS].number == 0 && (circles & INNER || share == 0))
        return CT_FAN_FROM_SECOND;
    return one->wanted[OUTER_RADIUS].number == 0 && (circles & OUTER || share == 1)
               ? CT_FAN_FROM_FIRST
               : CT_ONE_BAND;
}

typedef struct circle {
    ct_float4 center, radius; /* the fourth numbers give u */
    ct_vertex_end end;
} circle;

static inline circle circle_of(const ct_placed *one, float radius, float height, float t,
                               ct_color color) {
    const ct_transform *to_world = &one->transform;
    return (circle){ct_float4_add_scaled(ct_float4_from(to_world->origin, one->u),
                                         ct_float4_from(to_world->z, 0), height),
                    ct_float4_of(radius, radius, radius, 1),
                    {one->v + one->height * t, color}};
}

static inline void set_on(ct_vertex *vertex, const circle *on, ct_float4 way) {
    ct_vertex_set(vertex, ct_float4_add(on->center, ct_float4_mul(way, on->radius)), on->end);
}

static void fade(ct_vertex *vertices, int across, const column *columns, int segments) {
    for (int i = 0; i <= segments; i++, vertices += across) {
        for (int j = 0; columns[i].opacity < 1 && j < across; j++)
            vertices[j].color.a = (uint8_t)((float)vertices[j].color.a * columns[i].opacity);
    }
}

static void fill(const disc_plan *plan, const ct_placed *one, unsigned circles,
                 const column *restrict columns, ct_vertex *restrict vertices) {
    const ct_wanted *is = one->wanted;
    const float radius = is[INNER_RADIUS].number, height = is[INNER_HEIGHT].number;
    const float share = ct_clamp(is[MIDDLE].number, -1e6f, 1e6f);
    const circle outer = circle_of(one, is[OUTER_RADIUS].number, is[OUTER_HEIGHT].number, 0,
                                   ct_placed_color(one, plan->outer_color));
    const circle inner = circle_of(one, radius, height, 1, ct_placed_color(one, plan->inner_color));
    const circle middle =
        circle_of(one, radius + (is[OUTER_RADIUS].number - radius) * share,
                  height + (is[OUTER_HEIGHT].number - height) * share, 0.5f, one->color);
    const circle first = circles & OUTER ? outer : middle;
    const circle second = circles & OUTER ? middle : inner;
    const ct_float4 x = ct_float4_from(one->transform.x, 0),
                    y = ct_float4_from(one->transform.y, 0);
    const ct_float4 u = ct_float4_of(0, 0, 0, one->width);
    const int segments = plan->def->segments, across = circles == ALL ? 3 : 2;
    ct_vertex *row = vertices;
    for (const column *at = columns; at <= columns + segments; at++, row += across) {
        const ct_float4 way = ct_float4_add_scaled(
            ct_float4_add_scaled(ct_float4_scale(x, at->sine), y, at->cosine), u, at->share);
        ct_fetch_ahead(row);
        set_on(row, &first, way);
        set_on(row + 1, &second, way);
        if (circles == ALL) set_on(row + 2, &inner, way);
    }
    if (plan->fades) fade(vertices, across, columns, segments);
}

/* The columns of the last disc, if its angles vary. */
typedef struct arc {
    float start, end;
    column columns[MOST_SEGMENTS + 1];
} arc;

static const column *columns_of(const disc_plan *plan, const ct_placed *one, arc *last) {
    if (plan->columns) return plan->columns;
    const float start = one->wanted[START_ANGLE].number, end = one->wanted[END_ANGLE].number;
    if (start != last->start || end != last->end) lay_out(plan->def, start, end, last->columns);
    last->start = start, last->end = end;
    return last->columns;
}

static void draw_some(const ct_placed_list *list, int from, int count, arc *last,
                      ct_canvas *canvas) {
    const disc_plan *plan = list->element->plan;
    const int segments = plan->def->segments;
    struct {
        const ct_placed *placed;
        unsigned circles;
        ct_joining joining;
    } shown[AT_ONCE];
    int discs = 0;
    int64_t row_vertices = 0, span_indices = 0;
    for (int i = from; i < from + count; i++) {
        const ct_placed *one = shown[discs].placed = ct_placed_at(list, i);
        const unsigned circles = shown[discs].circles = circles_of(list, one);
        if (circles == 0) continue;
        shown[discs].joining = joining_of(one, circles);
        row_vertices += circles == ALL ? 3 : 2;
        span_indices += ct_span_indices(shown[discs++].joining);
    }
    if (discs == 0) return;
    uint32_t *indices, first;
    ct_vertex *vertices = ct_canvas_triangles(canvas, row_vertices * (segments + 1),
                                              span_indices * segments, &indices, &first);
    for (int i = 0; vertices && i < discs; i++) {
        if (from + count + i < list->count)
            ct_prefetch(ct_placed_at(list, from + count + i), list->item_size);
        const ct_placed *one = shown[i].placed;
        const int filled = (shown[i].circles == ALL ? 3 : 2) * (segments + 1);
        fill(plan, one, shown[i].circles, columns_of(plan, one, last), vertices);
        indices = ct_join_rows(indices, first, shown[i].joining, segments);
        vertices += filled, first += (uint32_t)filled;
    }
    ct_placed_shade(list, shown[0].placed, canvas);
}

static void draw(const ct_placed_list *list, ct_canvas *canvas) {
    const int most = ct_canvas_is_shaded(canvas) ? 1 : AT_ONCE;
    arc last;
    last.start = last.end = NAN;
    for (int i = 0; i < list->count; i += most)
        draw_some(list, i, list->count - i < most ? list->count - i : most, &last, canvas);
}

static int list_colors(const ct_element *element, const ct_placed *placed, ct_color *colors) {
    const disc_plan *plan = element->plan;
    colors[0] = ct_placed_color(placed, plan->outer_color);
    colors[1] = placed->color;
    colors[2] = ct_placed_color(placed, plan->inner_color);
    return 3;
}

const ct_renderer_kind ct_disc_renderer = {
    .prepare = prepare,
    .draw_placed = draw,
    .list_colors = list_colors,
    .use = {CT_TEXTURE_BAND, .geometry = CT_GEOMETRY_TRIANGLES}};

#define OWNER ct_circle_def
#define CIRCLE_ROWS(usual_radius)                                                                  \
    {                                                                                              \
        FIELD(VALUE, radius, "From the z axis", .unit = "m", STARTS_AS(usual_radius)),             \
            FIELD(VALUE, height, "Along z", .unit = "m"),                                          \
            FIELD(LIST, color, "In place of the element's", AT_MOST_ONE(ct_color_value_record))    \
    }
static const ct_field OUTER_ROWS[] = CIRCLE_ROWS(1), INNER_ROWS[] = CIRCLE_ROWS(0.5f);
static const ct_record OUTER_CIRCLE = {RECORD("outer_circle", OUTER_ROWS)};
static const ct_record INNER_CIRCLE = {RECORD("inner_circle", INNER_ROWS)};
#undef OWNER

#define OWNER ct_disc_def
static const ct_field DISC_ROWS[] = {
    FLAT(facing, &ct_facing_record),
    FIELD(INT, segments, "Flat pieces round it", .initial = {32}, LIMITS(1, MOST_SEGMENTS)),
    FIELD(GROUP, outer, "The circle at the top of the texture", .record = &OUTER_CIRCLE),
    FIELD(GROUP, inner, "The circle at its bottom", .record = &INNER_CIRCLE),
    FIELD(VALUE, middle, "From 0 at the inner circle to 1: where it has the element's colour",
          STARTS_AS(0.5f)),
    FIELD(VALUE, start_angle, "From +y, towards +x", .angle = true, .unit = "radians"),
    FIELD(VALUE, end_angle, "The same way", .angle = true, .unit = "radians", STARTS_AS(2 * CT_PI)),
    FIELD(ANGLE, start_fade, "Its alpha rises over this much of the arc"),
    FIELD(ANGLE, end_fade, "And falls over this much"),
};
const ct_record ct_disc_renderer_record = {RECORD("disc", DISC_ROWS)};
