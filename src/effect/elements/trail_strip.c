/* A trail's samples as a strip. */
#include "effect/elements/strand.h"
#include "effect/elements/trail.h"
#include "effect/placement.h"
#include "effect/sheet.h"

/* The direction between two pairs that are closer than this is mostly rounding. */
#define SHORTEST_TANGENT_M 1e-4f

static float life_at(const ct_sweep *sweep, int index) {
    return ct_sweep_life_ms(sweep, ct_sweep_at(sweep, index));
}

static ct_vertex *put(ct_vertex *pair, ct_edge edge, float share_of_life, ct_color color) {
    float v = ct_clamp(share_of_life, 0, 1);
    pair[0] = (ct_vertex){edge.start, 0, v, color};
    pair[1] = (ct_vertex){edge.end, 1, v, color};
    return pair + 2;
}

static ct_vec3 hermite(ct_vec3 before, ct_vec3 from, ct_vec3 to, ct_vec3 after, float f) {
    float rest = 1 - f;
    ct_vec3 point = ct_vec3_mix(from, to, f * f * (3 - 2 * f));
    point = ct_vec3_add_scaled(point, ct_vec3_sub(to, before), f * rest * rest / 2);
    return ct_vec3_add_scaled(point, ct_vec3_sub(after, from), -f * f * rest / 2);
}

/* The edge a fraction of the way from one sample to the next. */
static ct_edge edge_between(const ct_trail_plan *plan, const ct_sweep *sweep, int index, float f) {
    ct_edge from = ct_sweep_at(sweep, index)->edge, to = ct_sweep_at(sweep, index + 1)->edge;
    if (plan->spline_step_ms == 0) return ct_edge_mix(from, to, f);
    ct_edge before = index > 0 ? ct_sweep_at(sweep, index - 1)->edge : from;
    ct_edge after = index + 2 < sweep->count ? ct_sweep_at(sweep, index + 2)->edge : to;
    return (ct_edge){hermite(before.start, from.start, to.start, after.start, f),
                     hermite(before.end, from.end, to.end, after.end, f)};
}

static int pairs_between(const ct_trail_plan *plan, const ct_sweep *sweep, int index) {
    if (plan->spline_step_ms == 0) return 1;
    float span_ms = life_at(sweep, index + 1) - ct_max(life_at(sweep, index), 0);
    return (int)(ct_max(span_ms, 0) / plan->spline_step_ms) + 1;
}

/* Lays the pairs from one sample up to the next, leaving out whatever part has expired. */
static ct_vertex *put_interval(ct_vertex *pair, const ct_trail_plan *plan, const ct_sweep *sweep,
                               int index) {
    const ct_sample *from = ct_sweep_at(sweep, index), *to = ct_sweep_at(sweep, index + 1);
    float older = ct_sweep_life_ms(sweep, from), newer = ct_sweep_life_ms(sweep, to);
    float expired = older < 0 && newer > 0 ? older / (older - newer) : 0;
    if (older >= 0 && plan->spline_step_ms == 0) {
        return put(pair, from->edge, older / plan->life_ms, from->color);
    }
    int count = pairs_between(plan, sweep, index);
    for (int j = 0; j < count; j++) {
        float f = ct_mix(expired, 1, (float)j / (float)count);
        pair =
            put(pair, edge_between(plan, sweep, index, f), ct_mix(older, newer, f) / plan->life_ms,
                ct_color_mix(from->color, to->color, f));
    }
    return pair;
}

ct_trail_strip ct_trail_lay(const ct_live *live, ct_canvas *canvas) {
    const ct_trail_plan *plan = live->element->plan;
    const ct_sweep *sweep = &((const ct_trail_state *)live->state)->sweep;
    /* Angelica's spline runs from its oldest living sample, and stops short of its newest. */
    bool inner = plan->spline_step_ms > 0 && live->element->effect->quirks.trail_sample_each_step;
    int first = inner && sweep->count > 0 && life_at(sweep, 0) <= 0 ? 1 : 0;
    int last = sweep->count - 1;
    if (last <= first) return (ct_trail_strip){0};

    int pairs = inner ? 0 : 1;
    for (int i = first; i < last; i++) pairs += pairs_between(plan, sweep, i);
    ct_vertex *vertices = ct_canvas_grid(canvas, 2, pairs);
    if (!vertices) return (ct_trail_strip){0};

    ct_vertex *pair = vertices;
    for (int i = first; i < last; i++) pair = put_interval(pair, plan, sweep, i);
    const ct_sample *newest = ct_sweep_at(sweep, last);
    if (!inner) put(pair, newest->edge, life_at(sweep, last) / plan->life_ms, newest->color);
    return (ct_trail_strip){vertices, pairs};
}

static void take_to_world(const ct_live *live, ct_trail_strip strip) {
    const ct_trail_plan *plan = live->element->plan;
    const ct_trail_state *state = live->state;
    if (!plan->local && !(state->flags & CT_TRAIL_GOT_DRAW_SPACE)) return;
    const ct_transform *space = plan->local ? &live->to_world : &state->draw_space;
    for (int i = 0; i < 2 * strip.pairs; i++) {
        strip.vertices[i].position = ct_transform_point(space, strip.vertices[i].position);
    }
}

static ct_vec3 middle_of(ct_trail_strip strip, int index) {
    const ct_vertex *pair = &strip.vertices[2 * index];
    return ct_vec3_mix(pair[0].position, pair[1].position, 0.5f);
}

static void reshape(const ct_live *live, ct_trail_strip strip, bool face_camera, float taper) {
    ct_vec3 before = middle_of(strip, 0), middle = before, side = {0, 0, 0};
    for (int i = 0; i < strip.pairs; i++) {
        ct_vertex *pair = &strip.vertices[2 * i];
        ct_vec3 after = i + 1 < strip.pairs ? middle_of(strip, i + 1) : middle;
        ct_vec3 half = ct_vec3_sub(pair[1].position, middle);
        if (face_camera) {
            ct_vec3 tangent = ct_vec3_sub(after, before);
            if (ct_vec3_dot(tangent, tangent) > SHORTEST_TANGENT_M * SHORTEST_TANGENT_M) {
                side = ct_untwisted(side, ct_live_across(live, middle, tangent));
            }
            half = ct_vec3_scale(side, ct_vec3_length(half));
        }
        half = ct_vec3_scale(half, 1 - taper * (1 - pair->v));
        pair[0].position = ct_vec3_sub(middle, half);
        pair[1].position = ct_vec3_add(middle, half);
        before = middle;
        middle = after;
    }
}

static void paint(const ct_live *live, ct_trail_strip strip, bool fades) {
    ct_cell cell = ct_cell_of(live);
    ct_color tint = live->run->tint;
    bool tinted = (tint.r & tint.g & tint.b & tint.a) != 255;
    bool darkens = live->def->blend.source == CT_BLEND_ONE; /* such a blend ignores alpha */
    float opacity = live->alpha;
    for (ct_vertex *pair = strip.vertices; pair < strip.vertices + 2 * strip.pairs; pair += 2) {
        float t = pair->v;
        ct_color color = pair->color;
        float alpha = (fades ? t : 1) * opacity * (float)color.a;
        if (darkens) color = ct_color_mix((ct_color){0}, color, alpha / 255);
        color.a = ct_channel(alpha);
        if (tinted) color = ct_color_tint(color, tint);
        pair[0] = ct_cell_vertex(&cell, pair[0].position, 0, t, color);
        pair[1] = ct_cell_vertex(&cell, pair[1].position, 1, t, color);
    }
}

void ct_trail_finish(const ct_live *live, ct_trail_strip strip, bool fades) {
    const ct_trail_def *trail = &live->def->trail;
    if (strip.pairs == 0) return;
    take_to_world(live, strip);
    bool face_camera = trail->face_camera && !live->element->effect->quirks.trail_sample_each_step;
    if (face_camera || trail->taper != 0) reshape(live, strip, face_camera, trail->taper);

    paint(live, strip, fades);
}
