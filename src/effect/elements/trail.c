/* The surface that an edge sweeps out, fading with age. This file sizes it and takes the host's
 * parameters; trail_sampling.c grows it and trail_strip.c draws it. */
#include "effect/elements/trail.h"

#include "base/memory.h"

enum { MOST_SPLINE_SAMPLES = 1024, MOST_SPLINE_PAIRS = 2048 };
/* The head, an expired neighbour, and one for rounding at each end. */
enum { SPARE_SAMPLES = 4 };
/* Room for the samples that turning adds: half a turn at once, and four turns a second. */
enum { TURN_SAMPLES = 16 };
#define TURN_SAMPLES_PER_MS 0.12f
/* A model's recorded swing has a sample every 3 ms. */
#define FED_INTERVAL_MS 2.0f

static ct_trail_pace pace_of(const ct_element *element, ct_trail_mode mode) {
    const ct_trail_def *trail = &element->def->trail;
    bool fed_ends = trail->host_start || trail->host_end;
    if (mode == CT_TRAIL_KEY_POINTS && !fed_ends) return CT_PACE_KEY_POINTS;
    if (!element->effect->quirks.trail_sample_each_step) return CT_PACE_EVEN;
    bool counts = mode == CT_TRAIL_SPLINE || element->def->type == CT_ELEMENT_RIBBON;
    return counts && !fed_ends ? CT_PACE_COUNTER : CT_PACE_TICKS;
}

/* How many samples can be alive at once. */
static float samples_needed(const ct_element *element, const ct_trail_plan *plan) {
    switch (plan->pace) {
    case CT_PACE_TICKS:
        /* It may be slowed at any time. Particles' copies are too many to have that much room. */
        if (!element->def->is_dummy) return CT_MOST_SAMPLES;
        return plan->life_ms * (1 / CT_SHORTEST_TICK_MS + TURN_SAMPLES_PER_MS) + TURN_SAMPLES;
    case CT_PACE_COUNTER:
        return plan->life_ms / CT_COUNTER_INTERVAL_MS;
    case CT_PACE_KEY_POINTS:
        return (float)element->def->key_point_count;
    default:
        return plan->life_ms / plan->interval_ms;
    }
}

bool ct_trail_prepare(ct_element *element, ct_preparation *preparation) {
    const ct_trail_def *trail = &element->def->trail;
    ct_trail_plan *plan = ct_arena_allocate(preparation->arena, 1, sizeof *plan);
    if (!plan) return false;
    ct_trail_mode mode = element->def->type == CT_ELEMENT_RIBBON ? CT_TRAIL_LINE : trail->mode;
    plan->pace = pace_of(element, mode);
    plan->life_ms = ct_sweep_full_life_ms(trail->life_ms);
    plan->interval_ms = ct_max(trail->spacing > 0 ? FED_INTERVAL_MS : CT_USUAL_TICK_MS,
                               plan->life_ms / (CT_MOST_SAMPLES - SPARE_SAMPLES));
    plan->local = trail->local && !trail->host_samples && !trail->host_start && !trail->host_end &&
                  !element->def->is_dummy;
    if (mode == CT_TRAIL_SPLINE) {
        plan->spline_step_ms =
            ct_max(ct_max((float)trail->spline_step_ms, 1), plan->life_ms / MOST_SPLINE_PAIRS);
    }

    float needed = samples_needed(element, plan);
    if (trail->host_samples) needed = ct_max(needed, plan->life_ms / FED_INTERVAL_MS);
    float most = mode == CT_TRAIL_SPLINE ? MOST_SPLINE_SAMPLES : CT_MOST_SAMPLES;
    plan->capacity = (int)ct_min(needed + SPARE_SAMPLES, most);
    element->plan = plan;
    element->start_size = sizeof(ct_trail_state);
    element->draws_unplaced = !plan->local;
    element->state_size = sizeof(ct_trail_state) + (size_t)plan->capacity * sizeof(ct_sample);
    return plan->life_ms >= (float)trail->life_ms ||
           ct_element_warn(element, preparation, "a life of %d ms is too long; it plays as %d",
                           trail->life_ms, (int)plan->life_ms);
}

void ct_trail_start(const ct_live *live) {
    const ct_trail_plan *plan = live->element->plan;
    ct_trail_state *state = live->state;
    state->edge = (ct_edge){live->def->trail.edge_start, live->def->trail.edge_end};
    state->sweep.capacity = (uint16_t)plan->capacity;
}

bool ct_trail_audit(const ct_live *live) {
    const ct_trail_plan *plan = live->element->plan;
    return ct_sweep_audit(&((const ct_trail_state *)live->state)->sweep, plan->capacity);
}

void ct_trail_fetch(const ct_element *element, const void *state) {
    const ct_sweep *sweep = &((const ct_trail_state *)state)->sweep;
    (void)element;
    ct_prefetch(ct_sweep_at(sweep, 0), 2 * sizeof(ct_sample));
    ct_prefetch(ct_sweep_at(sweep, sweep->count), sizeof(ct_sample));
}

void ct_trail_age(const ct_live *live, float step_ms) {
    const ct_trail_plan *plan = live->element->plan;
    ct_trail_state *state = live->state;
    /* A spline bends towards the last expired sample, and an even trail's tail slides from it. */
    bool keeps_expired = plan->spline_step_ms > 0 || plan->pace == CT_PACE_EVEN;
    ct_sweep_age(&state->sweep, step_ms, keeps_expired ? plan->life_ms : 0);
    state->brush_age_ms += step_ms;
}

void ct_trail_end_pass(const ct_live *live) {
    ct_trail_state *state = live->state;
    ct_sweep_clear(&state->sweep);
    state->sampled_key = 0;
    state->flags &= ~CT_TRAIL_HAS_BRUSH;
}

/* While the host feeds whole samples, each end is taken only once: it is in the samples' space. */
static bool take_end(const ct_live *live, uint16_t got, ct_vec3 *end, ct_vec3 point) {
    ct_trail_state *state = live->state;
    if (ct_trail_is_fed(live) && state->flags & got) return false;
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

static bool take_sample(const ct_live *live, const ct_transform *transform) {
    const ct_trail_plan *plan = live->element->plan;
    ct_trail_state *state = live->state;
    if (!ct_trail_is_fed(live) || plan->spline_step_ms > 0) return false;
    float life_ms = plan->life_ms - state->sample_age_ms;
    ct_edge edge = ct_edge_through(transform, state->edge);
    ct_sweep_add(&state->sweep, edge, life_ms)->color = ct_trail_color(live);
    return true;
}

bool ct_trail_set_parameter(const ct_live *live, ct_parameter parameter,
                            const ct_parameter_value *value) {
    const ct_trail_def *trail = &live->def->trail;
    ct_trail_state *state = live->state;
    switch (parameter) {
    case CT_PARAMETER_START:
        return trail->host_start &&
               take_end(live, CT_TRAIL_GOT_START, &state->edge.start, value->point);
    case CT_PARAMETER_END:
        return trail->host_end && take_end(live, CT_TRAIL_GOT_END, &state->edge.end, value->point);
    case CT_PARAMETER_SAMPLE:
        return take_sample(live, &value->transform);
    case CT_PARAMETER_EDGE_SPACE:
        return take_edge_space(state, &value->transform);
    case CT_PARAMETER_SAMPLE_AGE:
        state->sample_age_ms = ct_max(value->number, 0);
        return true;
    case CT_PARAMETER_DRAW_SPACE:
        if (!trail->host_samples) return false;
        state->flags |= CT_TRAIL_GOT_DRAW_SPACE;
        state->draw_space = value->transform;
        return true;
    case CT_PARAMETER_OWN_SAMPLES:
        state->flags = (state->flags & ~CT_TRAIL_GOT_DRAW_SPACE) | CT_TRAIL_OWN_SAMPLES;
        return trail->host_samples;
    default:
        return false;
    }
}

void ct_trail_update(const ct_live *live, float step_ms) {
    ct_trail_sample(live, step_ms, ct_vec3_of(0, 0, 0));
}

const ct_element_kind ct_trail_kind = {.prepare = ct_trail_prepare,
                                       .start = ct_trail_start,
                                       .fetch = ct_trail_fetch,
                                       .audit = ct_trail_audit,
                                       .age = ct_trail_age,
                                       .end_pass = ct_trail_end_pass,
                                       .update = ct_trail_update,
                                       .set_parameter = ct_trail_set_parameter,
                                       .draw = ct_trail_draw,
                                       .texture_use = CT_TEXTURE_TRAIL,
                                       .geometry = CT_GEOMETRY_TRIANGLES,
                                       .shows_unled = true,
                                       .can_distort = true,
                                       .can_be_dummy = true};
