/* A lightning's shape as a strip, straight or curved. */
#include "effect/elements/lightning.h"
#include "effect/placement.h"

typedef struct shape {
    const ct_lightning_def *def;
    const ct_lightning_plan *plan;
    const ct_lightning_state *state;
    float wavelengths; /* in one strand */
} shape;

static shape shape_of(const ct_live *live) {
    const ct_lightning_plan *plan = live->element->plan;
    const ct_lightning_state *state = live->state;
    float length = plan->path ? plan->path_length : ct_vec3_distance(state->start, state->end);
    float wavelength = live->def->lightning.wavelength;
    return (shape){&live->def->lightning, plan, state, wavelength > 0 ? length / wavelength : 0};
}

static ct_strand_look look_of(const ct_live *live) {
    const ct_lightning_def *lightning = &live->def->lightning;
    ct_strand_look look = ct_strand_look_of(live);
    look.half_widths[0] = lightning->start_half_width;
    look.half_widths[1] = lightning->middle_half_width;
    look.half_widths[2] = lightning->end_half_width;
    look.alphas[0] = lightning->start_alpha;
    look.alphas[1] = lightning->middle_alpha;
    look.alphas[2] = lightning->end_alpha;
    return look;
}

static float enveloped(ct_envelope envelope, float noise, float x) {
    switch (envelope) {
    case CT_ENVELOPE_PEAK:
        return 2 * ct_min(x, 1 - x);
    case CT_ENVELOPE_ARCH:
        return noise * ct_sin(CT_PI * x);
    case CT_ENVELOPE_PLATEAU:
        return noise * ct_min(1, 5 * ct_min(x, 1 - x));
    default:
        return noise;
    }
}

static ct_jag jag_at(const void *data, int index) {
    const shape *of = data;
    float x = (float)index / (float)of->plan->segments;
    if (of->def->wave) {
        float half_waves = of->def->fixed_wavelength ? of->wavelengths : of->def->half_waves;
        return (ct_jag){ct_sin(CT_PI * x * half_waves) * of->state->amplitude, 0};
    }
    double at = of->state->phase + (double)x * of->wavelengths;
    float radius = enveloped(of->plan->envelope, ct_noise_at(of->plan->noise, 1, at),
                             x > 1 ? x - truncf(x) : x);
    return ct_jag_of(of->plan->noise, at, radius * of->state->amplitude);
}

static bool in_world(const ct_lightning_def *lightning) {
    return lightning->host_start || lightning->host_end;
}

void ct_lightning_draw_straight(const ct_live *live, ct_canvas *canvas) {
    shape of = shape_of(live);
    if (of.plan->segments == 0) return;
    ct_transform space = in_world(of.def) ? ct_transform_identity() : ct_live_transform(live);
    ct_strand strand = {.from = ct_transform_point(&space, of.state->start),
                        .to = ct_transform_point(&space, of.state->end),
                        .segments = of.plan->segments,
                        .laps = of.plan->strands,
                        .wave = of.def->wave,
                        .jag = jag_at,
                        .shape = &of};
    ct_strand_look look = look_of(live);
    ct_strand_draw(live, canvas, &strand, &look);
}

/* The curve's point with this index, which is above 0, thrown off the curve. */
static ct_vec3 jagged_point(const shape *of, int index) {
    const ct_path_point *point = &of->plan->path[index];
    ct_jag jag = jag_at(of, index - 1);
    if (of->def->wave) return ct_vec3_add_scaled(point->position, ct_vec3_of(1, 1, 1), jag.across);

    /* The perpendicular is the last piece's, so part of it lies along the axis and does not turn.
     */
    ct_vec3 axis = point->direction, across = ct_vec3_perpendicular(point[-1].direction);
    float length = sqrtf(jag.across * jag.across + jag.over * jag.over);
    ct_vec3 off = ct_vec3_add_scaled(ct_vec3_scale(across, jag.across), ct_vec3_cross(axis, across),
                                     jag.over);
    off = ct_vec3_add_scaled(off, axis, ct_vec3_dot(axis, across) * (length - jag.across));
    return ct_vec3_add(point->position, off);
}

void ct_lightning_draw_curved(const ct_live *live, ct_canvas *canvas,
                              const ct_lightning_span *span) {
    ct_vertex *vertices = ct_canvas_grid(canvas, 2, span->count);
    if (!vertices) return;
    shape of = shape_of(live);
    ct_strand_look look = look_of(live);
    ct_transform space = in_world(of.def) ? ct_transform_identity() : live->to_world;
    ct_vec3 normal = ct_quat_rotate(live->world_rotation, of.def->normal);
    float sideways = (float)((span->side == CT_SIDE_FIRST) - (span->side == CT_SIDE_SECOND));

    ct_vec3 before = {0, 0, 0}, side = {0, 0, 0};
    for (int j = 0; j < span->count; j++) {
        int index = span->first + j;
        const ct_path_point *point = &of.plan->path[index];
        bool is_end = j == 0 || j == span->count - 1;
        ct_vec3 center = is_end ? point->position : jagged_point(&of, index + span->lead);
        center = ct_transform_point(&space, center);
        ct_vec3 tangent =
            j == 0 ? ct_transform_vector(&space, point->direction) : ct_vec3_sub(center, before);
        ct_vec3 facing =
            of.def->use_normal ? normal : ct_vec3_sub(center, live->scope->camera->eye);
        ct_vec3 across = ct_vec3_unit(ct_vec3_cross(tangent, facing));
        side = ct_untwisted(side, across);
        before = center;

        float fraction = (float)j / (float)(span->count - 1);
        ct_vec3 half = ct_vec3_scale(side, ct_strand_half_width(&look, fraction));
        ct_strand_put(&vertices[2 * j], &look, ct_vec3_add_scaled(center, half, sideways), half,
                      fraction, fraction, span->opacity ? span->opacity(live, index) : 1);
    }
}
