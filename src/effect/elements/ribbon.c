/* A trail that droops and sways once it has come to rest. */
#include "effect/elements/trail.h"
#include "effect/elements/wave.h"
#include "effect/placement.h"

static bool at_rest(const ct_live *live) {
    return ((const ct_trail_state *)live->state)->rest_ms > (float)live->def->trail.ribbon.rest_ms;
}

/* It sinks by the tick, so short ticks count in part, and it falls no faster at a high
 * step rate. */
static void sink(const ct_live *live, float step_ms) {
    const ct_ribbon_def *ribbon = &live->def->trail.ribbon;
    ct_trail_state *state = live->state;
    ct_sweep *sweep = &state->sweep;
    float ticks = live->element->effect->quirks.trail_sample_each_step
                      ? ct_min(ct_max(step_ms, live->scope->frame_ms) / CT_SHORTEST_TICK_MS, 1)
                      : step_ms / CT_USUAL_TICK_MS;
    float flutter = fabsf(ct_wave(live, ribbon->sink_frequency));
    float drop = ticks * ribbon->sink * ct_mix(1, flutter, ct_clamp(ribbon->sink_noise, 0, 1));
    for (int i = 0; i < sweep->count; i++) {
        ct_edge *edge = &ct_sweep_at(sweep, i)->edge;
        edge->start.y -= drop;
        edge->end.y -= drop;
    }
    state->brush.frame.origin.y -= drop; /* so that a sample placed within the step sinks in part */
}

static void age(const ct_live *live, float step_ms) {
    ct_trail_state *state = live->state;
    ct_trail_age(live, step_ms);
    if (step_ms == 0) return;
    ct_vec3 place = live->carrier ? live->carrier->transform.origin : ct_live_position(live);
    float moved = ct_vec3_distance(place, state->resting_place);
    state->resting_place = place;
    bool slow = moved < live->def->trail.ribbon.rest_speed * step_ms;
    state->rest_ms = slow ? state->rest_ms + step_ms : 0;
    if (at_rest(live)) sink(live, step_ms);
}

static void update(const ct_live *live, float step_ms) {
    const ct_ribbon_def *ribbon = &live->def->trail.ribbon;
    float sway = at_rest(live) ? ribbon->sway * ct_wave(live, ribbon->sway_frequency) : 0;
    ct_vec3 shift = {ribbon->sway_x ? sway : 0, 0, ribbon->sway_z ? sway : 0};
    ct_trail_sample(live, step_ms, shift);
}

const ct_element_kind ct_ribbon_kind = {.prepare = ct_trail_prepare,
                                        .start = ct_trail_start,
                                        .fetch = ct_trail_fetch,
                                        .audit = ct_trail_audit,
                                        .age = age,
                                        .end_pass = ct_trail_end_pass,
                                        .update = update,
                                        .set_parameter = ct_trail_set_parameter,
                                        .draw = ct_trail_draw,
                                        .texture_use = CT_TEXTURE_TRAIL,
                                        .geometry = CT_GEOMETRY_TRIANGLES,
                                        .shows_unled = true,
                                        .can_distort = true,
                                        .can_be_dummy = true};
