/* The surface that an edge sweeps out, fading with age. This file sizes it and takes the host's
 * parameters; trail_sampling.c grows it and trail_strip.c draws it. */
#include "effect/renderers/trail.h"
#include "effect/fields.h"

enum { MOST_SPLINE_SAMPLES = 1024, MOST_SPLINE_PAIRS = 2048 };
/* The head, an expired neighbour, and one for rounding at each end. */
enum { SPARE_SAMPLES = 4 };
/* Room for the samples that turning adds: half a turn at once, and four turns a second. */
enum { TURN_SAMPLES = 16 };
#define TURN_SAMPLES_PER_MS 0.12f
/* A model's recorded swing has a sample every 3 ms. */
#define FED_INTERVAL_MS 2.0f

static ct_trail_pace pace_of(const ct_trail_def *trail) {
    bool fed_ends = trail->sweep.host_start || trail->sweep.host_end;
    if (trail->mode == CT_TRAIL_KEYFRAMES && !fed_ends) return CT_PACE_KEYFRAMES;
    if (trail->sweep.sampling == CT_SAMPLE_EVENLY) return CT_PACE_EVEN;
    return trail->sweep.sampling == CT_SAMPLE_ON_TIMER && !fed_ends ? CT_PACE_COUNTER
                                                                    : CT_PACE_TICKS;
}

/* How many samples can be alive at once. */
static float samples_needed(const ct_element *element, const ct_trail_plan *plan) {
    switch (plan->pace) {
    case CT_PACE_TICKS:
        if (element->def->renderer.trail.sweep.real_time) return CT_MOST_SAMPLES;
        return plan->life_ms * (1 / CT_SHORTEST_TICK_MS + TURN_SAMPLES_PER_MS) + TURN_SAMPLES;
    case CT_PACE_COUNTER:
        return plan->life_ms / CT_COUNTER_INTERVAL_MS;
    case CT_PACE_KEYFRAMES:
        return (float)element->keyframe_count;
    default:
        return plan->life_ms / plan->interval_ms;
    }
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_trail_def *trail = &element->def->renderer.trail;
    ct_trail_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    if (!plan) return false;
    ct_trail_mode mode = trail->mode;
    plan->pace = pace_of(trail);
    plan->life_ms = ct_sweep_full_life_ms(trail->sweep.life_ms);
    plan->interval_ms = ct_max(trail->spacing > 0 ? FED_INTERVAL_MS : CT_USUAL_TICK_MS,
                               plan->life_ms / (CT_MOST_SAMPLES - SPARE_SAMPLES));
    plan->local = trail->sweep.local && !trail->sweep.host_samples && !trail->sweep.host_start &&
                  !trail->sweep.host_end;
    if (mode == CT_TRAIL_SPLINE) {
        plan->spline_step_ms =
            ct_max(ct_max((float)trail->spline_step_ms, 1), plan->life_ms / MOST_SPLINE_PAIRS);
    }

    float needed = samples_needed(element, plan);
    if (trail->sweep.host_samples) needed = ct_max(needed, plan->life_ms / FED_INTERVAL_MS);
    float most = mode == CT_TRAIL_SPLINE ? MOST_SPLINE_SAMPLES : CT_MOST_SAMPLES;
    plan->capacity = (int)ct_min(needed + SPARE_SAMPLES, most);
    element->plan = plan;
    element->ages_in_place = trail->droop.rest_speed > 0;
    element->state_size = sizeof(ct_trail_state) + (size_t)plan->capacity * sizeof(ct_sample);
    return plan->life_ms >= (float)trail->sweep.life_ms ||
           ct_element_warn(element, compilation, "a life of %d ms is too long; it plays as %d",
                           trail->sweep.life_ms, (int)plan->life_ms);
}

static void start(const ct_particle *particle) {
    const ct_trail_plan *plan = particle->element->plan;
    ct_trail_state *state = particle->state;
    state->edge =
        (ct_edge){particle->def->trail.sweep.edge_start, particle->def->trail.sweep.edge_end};
    state->sweep.capacity = (uint16_t)plan->capacity;
}

static bool audit(const ct_particle *particle) {
    const ct_trail_plan *plan = particle->element->plan;
    return ct_sweep_audit(&((const ct_trail_state *)particle->state)->sweep, plan->capacity);
}

static void fetch(const void *state, bool to_draw) {
    ct_sweep_fetch(&((const ct_trail_state *)state)->sweep, to_draw);
}

static void start_afresh(const ct_particle *particle) {
    ct_trail_state *state = particle->state;
    ct_sweep_clear(&state->sweep);
    state->sampled_key = 0;
    state->flags &= ~CT_TRAIL_HAS_BRUSH;
}

static bool is_in_world(const ct_particle *particle) {
    const ct_trail_state *state = particle->state;
    return !((const ct_trail_plan *)particle->element->plan)->local &&
           !(state->flags & CT_TRAIL_GOT_DRAW_SPACE);
}

static void age(const ct_particle *particle, float step_ms) {
    const ct_trail_plan *plan = particle->element->plan;
    ct_trail_state *state = particle->state;
    if (particle->run->settings.jumped && is_in_world(particle)) start_afresh(particle);
    /* A spline bends towards the last expired sample, and an even trail's tail slides from it. */
    bool keeps_expired = plan->spline_step_ms > 0 || plan->pace == CT_PACE_EVEN;
    ct_sweep_age(&state->sweep, step_ms, keeps_expired ? plan->life_ms : 0);
    state->brush_age_ms += step_ms;
    if (particle->element->ages_in_place) ct_trail_droop(particle, step_ms);
}

/* While the host feeds whole samples, each end is taken only once: it is in the samples' space. */
static bool take_end(const ct_particle *particle, uint16_t got, ct_vec3 *end, ct_vec3 point) {
    ct_trail_state *state = particle->state;
    if (ct_trail_is_fed(particle) && state->flags & got) return false;
    state->flags |= got;
    *end = point;
    return true;
}

static bool take_edge_space(ct_trail_state *state, const ct_transform *space) {
    ct_transform inverse;
    if (state->flags & CT_TRAIL_GOT_EDGE_SPACE || !ct_transform_invert(space, &inverse))
        return false;
    state->flags |= CT_TRAIL_GOT_EDGE_SPACE;
    state->edge = ct_edge_through(&inverse, state->edge);
    return true;
}

static bool take_sample(const ct_particle *particle, const ct_transform *transform) {
    const ct_trail_plan *plan = particle->element->plan;
    ct_trail_state *state = particle->state;
    if (!ct_trail_is_fed(particle) || plan->spline_step_ms > 0) return false;
    float life_ms = plan->life_ms - state->sample_age_ms;
    ct_edge edge = ct_edge_through(transform, state->edge);
    ct_sweep_add(&state->sweep, edge, life_ms)->color = particle->pose.color;
    return true;
}

static bool feed(const ct_particle *particle, ct_parameter parameter,
                 const ct_parameter_value *value) {
    const ct_trail_def *trail = &particle->def->trail;
    ct_trail_state *state = particle->state;
    switch (parameter) {
    case CT_PARAMETER_START:
        return trail->sweep.host_start &&
               take_end(particle, CT_TRAIL_GOT_START, &state->edge.start, value->point);
    case CT_PARAMETER_END:
        return trail->sweep.host_end &&
               take_end(particle, CT_TRAIL_GOT_END, &state->edge.end, value->point);
    case CT_PARAMETER_SAMPLE:
        return take_sample(particle, &value->transform);
    case CT_PARAMETER_EDGE_SPACE:
        return take_edge_space(state, &value->transform);
    case CT_PARAMETER_SAMPLE_AGE:
        state->sample_age_ms = ct_max(value->number, 0);
        return true;
    case CT_PARAMETER_DRAW_SPACE:
        if (!trail->sweep.host_samples) return false;
        state->flags |= CT_TRAIL_GOT_DRAW_SPACE;
        state->draw_space = value->transform;
        return true;
    case CT_PARAMETER_OWN_SAMPLES:
        state->flags = (state->flags & ~CT_TRAIL_GOT_DRAW_SPACE) | CT_TRAIL_OWN_SAMPLES;
        return trail->sweep.host_samples;
    case CT_PARAMETER_TIME_LEFT:
        state->flags |= CT_TRAIL_GOT_TIME_LEFT;
        state->time_left_ms = value->number;
        return trail->stretched;
    default:
        return false;
    }
}

static void update(const ct_particle *particle, float step_ms) {
    ct_trail_sample(particle, step_ms,
                    particle->element->ages_in_place ? ct_trail_sway(particle)
                                                     : ct_vec3_of(0, 0, 0));
}

static void tell_fed(const void *state, ct_fed *fed) {
    const ct_trail_state *trail = state;
    fed->flags = trail->flags & ~CT_TRAIL_HAS_BRUSH;
    fed->start = trail->edge.start, fed->end = trail->edge.end;
    fed->space = trail->draw_space;
    fed->sample_age_ms = trail->sample_age_ms, fed->time_left_ms = trail->time_left_ms;
}

static void take_fed(const ct_renderer_def *def, void *state, const ct_fed *fed) {
    const ct_fed unfed = {.start = def->trail.sweep.edge_start, def->trail.sweep.edge_end};
    ct_trail_state *trail = state;
    if (!fed) fed = &unfed;
    trail->flags = fed->flags | (trail->flags & CT_TRAIL_HAS_BRUSH);
    trail->edge = (ct_edge){fed->start, fed->end};
    trail->draw_space = fed->space;
    trail->sample_age_ms = fed->sample_age_ms, trail->time_left_ms = fed->time_left_ms;
}

static void shift(const ct_particle *particle, ct_vec3 by) {
    const ct_sweep_def *def = &particle->def->trail.sweep;
    ct_trail_state *state = particle->state;
    state->resting_place = ct_vec3_add(state->resting_place, by);
    state->draw_space.origin = ct_vec3_add(state->draw_space.origin, by);
    if (!is_in_world(particle)) return;
    ct_sweep_shift(&state->sweep, by);
    state->brush.frame.origin = ct_vec3_add(state->brush.frame.origin, by);
    if ((def->host_start || def->host_end) && !ct_trail_is_fed(particle))
        state->edge =
            (ct_edge){ct_vec3_add(state->edge.start, by), ct_vec3_add(state->edge.end, by)};
}

const ct_renderer_kind ct_trail_renderer = {
    .prepare = prepare,
    .start = start,
    .age = age,
    .end_loop = start_afresh,
    .update = update,
    .feed = feed,
    .tell_fed = tell_fed,
    .take_fed = take_fed,
    .shift = shift,
    .audit = audit,
    .fetch = fetch,
    .draw = ct_trail_draw,
    .use = {CT_TEXTURE_TRAIL, CT_GEOMETRY_TRIANGLES, .can_distort = true}};

static const ct_choice TRAIL_MODES[] = {
    {"line", CT_TRAIL_LINE}, {"spline", CT_TRAIL_SPLINE}, {"keyframes", CT_TRAIL_KEYFRAMES}, {0}};

#define OWNER ct_droop_def
UNUSED(never_rests, SELF->rest_speed == 0 && SELF->rest_ms >= 0, "without \"rest_speed\"");
UNUSED(no_sink, SELF->sink == 0, "without \"sink\"");
UNUSED(no_flutter, SELF->sink_noise == 0, "without \"sink_noise\"");
UNUSED(no_sway, SELF->sway == 0, "without \"sway\"");
UNUSED(no_axis, !SELF->sway_x && !SELF->sway_z, "without \"sway_x\" or \"sway_z\"");

static const ct_field DROOP_ROWS[] = {
    FIELD(FLOAT, rest_speed, "Below which it is at rest; 0 for no drooping", .unit = "m/ms"),
    FIELD(MS, rest_ms, "How long it must have been so", RULES(&never_rests)),
    FIELD(METRES, sink, "In a 60th of a second", RULES(&never_rests)),
    FIELD(FLOAT, sink_noise, "How much that flutters, from 0 to 1", RULES(&never_rests, &no_sink)),
    FIELD(FLOAT, sink_frequency, "Of the flutter", .unit = "radians/s",
          RULES(&never_rests, &no_sink, &no_flutter)),
    FIELD(METRES, sway, "To either side", RULES(&never_rests, &no_axis)),
    FIELD(FLOAT, sway_frequency, "Of the sway", .unit = "radians/s", RULES(&never_rests, &no_sway)),
    FIELD(BOOL, sway_x, "It sways along x", RULES(&never_rests, &no_sway)),
    FIELD(BOOL, sway_z, "It sways along z", RULES(&never_rests, &no_sway)),
};
static const ct_record DROOP = {RECORD("droop", DROOP_ROWS)};
#undef OWNER

#define OWNER ct_trail_def
UNUSED(no_spline, SELF->mode != CT_TRAIL_SPLINE, "unless \"mode\" is \"spline\"");
UNUSED(not_stretched, !SELF->stretched, "without \"stretched\"");

static const ct_field TRAIL_ROWS[] = {
    FLAT(sweep, &ct_sweep_record),
    FIELD(ENUM, mode, "How samples are joined, or one for each keyframe", .choices = TRAIL_MODES),
    FIELD(MS, spline_step_ms, "Between the pairs of a spline", .initial = {5}, RULES(&no_spline)),
    FIELD(METRES, spacing, "Between samples; 0 takes them by time", NOT_NEGATIVE),
    FIELD(FLOAT, taper, "How much narrower the oldest end is", LIMITS(0, 1)),
    FIELD(BOOL, face_camera, "The edge turns to face the camera"),
    FIELD(BOOL, stretched, "The texture runs from tail to head, and it does not fade"),
    FIELD(MS, shrink_ms, "A stretched trail shrinks away over this last part of its time left",
          RULES(&not_stretched)),
    FIELD(BOOL, scales_twice,
          "The particle's size scales the edge about its middle, and then again"),
    FIELD(BOOL, fades_twice, "The effect's alpha is also taken into each sample"),
    FIELD(GROUP, droop, "How it sinks and sways at rest", .record = &DROOP),
};
const ct_record ct_trail_renderer_record = {RECORD("trail", TRAIL_ROWS)};
