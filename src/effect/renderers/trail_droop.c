/* How a trail sinks and sways once it has come to rest. */
#include "effect/renderers/renderer.h"
#include "effect/renderers/trail.h"
#include "effect/renderers/wave.h"

static bool at_rest(const ct_particle *particle) {
    return ((const ct_trail_state *)particle->state)->rest_ms >
           (float)particle->def->trail.droop.rest_ms;
}

/* It sinks by the tick, so short ticks count in part, and it falls no faster at a high
 * step rate. */
static void sink(const ct_particle *particle, float step_ms) {
    const ct_droop_def *droop = &particle->def->trail.droop;
    ct_trail_state *state = particle->state;
    ct_sweep *sweep = &state->sweep;
    float ticks = ct_trail_is_by_steps(particle)
                      ? ct_min(ct_sweep_real_ms(particle, step_ms) / CT_SHORTEST_TICK_MS, 1)
                      : step_ms / CT_USUAL_TICK_MS;
    float flutter = fabsf(ct_wave(particle, droop->sink_frequency));
    float drop = ticks * droop->sink * ct_mix(1, flutter, ct_clamp(droop->sink_noise, 0, 1));
    for (int i = 0; i < sweep->count; i++) {
        ct_edge *edge = &ct_sweep_at(sweep, i)->edge;
        edge->start.y -= drop;
        edge->end.y -= drop;
    }
    state->brush.frame.origin.y -= drop; /* so that a sample placed within the step sinks in part */
}

void ct_trail_droop(const ct_particle *particle, float step_ms) {
    ct_trail_state *state = particle->state;
    if (step_ms == 0) return;
    ct_vec3 place = ct_particle_position(particle);
    float moved = ct_vec3_distance(place, state->resting_place);
    state->resting_place = place;
    bool slow = moved < particle->def->trail.droop.rest_speed * step_ms;
    state->rest_ms = slow ? state->rest_ms + step_ms : 0;
    if (at_rest(particle)) sink(particle, step_ms);
}

ct_vec3 ct_trail_sway(const ct_particle *particle) {
    const ct_droop_def *droop = &particle->def->trail.droop;
    float sway = at_rest(particle) ? droop->sway * ct_wave(particle, droop->sway_frequency) : 0;
    return ct_vec3_of(droop->sway_x ? sway : 0, 0, droop->sway_z ? sway : 0);
}
