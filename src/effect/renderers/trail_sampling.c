/* When and where a trail takes samples of its own. */
#include "effect/renderers/trail.h"

/* Sampling each step adds one for each 6 degrees between quaternions, which is 12 degrees of turn.
 */
#define TURN_PER_SAMPLE (CT_PI / 30)
#define COS_TURN_PER_SAMPLE 0.9945f

static ct_sweep_frame frame_of(const ct_particle *particle) {
    const ct_trail_plan *plan = particle->element->plan;
    ct_sweep_frame frame = ct_sweep_frame_of(particle, plan->local);
    if (particle->def->trail.scales_twice) frame.scale = fabsf(frame.scale * particle->pose.size);
    return frame;
}

static ct_brush brush_of(const ct_particle *particle) {
    const ct_sweep_def *trail = &particle->def->trail.sweep;
    ct_edge edge = ((const ct_trail_state *)particle->state)->edge;
    ct_color color = particle->pose.color;
    if (particle->def->trail.fades_twice) color = ct_color_fade(color, particle->alpha);
    if (trail->host_start || trail->host_end) {
        return (ct_brush){{.rotation = ct_quat_identity(), .scale = 1}, edge, color};
    }
    float scale = particle->pose.size;
    ct_vec3 middle = ct_vec3_mix(edge.start, edge.end, 0.5f);
    ct_vec3 half = ct_vec3_scale(ct_vec3_sub(edge.end, edge.start), scale / 2);
    return (ct_brush){
        frame_of(particle), {ct_vec3_sub(middle, half), ct_vec3_add(middle, half)}, color};
}

/* The brush's edge in place. One that shears takes its origin and rotation from the same axes. */
static ct_edge place(const ct_particle *particle, ct_brush *brush, ct_vec3 shift) {
    const ct_trail_def *trail = &particle->def->trail;
    if (!trail->sweep.shears || trail->scales_twice || trail->sweep.host_start ||
        trail->sweep.host_end)
        return ct_sweep_frame_place(&brush->frame, brush->edge);
    const ct_trail_plan *plan = particle->element->plan;
    ct_transform m = ct_sweep_transform_of(particle, plan->local);
    brush->frame.origin = m.origin = ct_vec3_add(m.origin, shift);
    brush->frame.rotation =
        ct_sweep_quat_of(ct_vec3_unit(m.x), ct_vec3_unit(m.y), ct_vec3_unit(m.z));
    return ct_edge_through(&m, brush->edge);
}

static void paint(ct_sweep *sweep, const ct_brush *brush, float life_ms) {
    ct_sweep_add(sweep, ct_sweep_frame_place(&brush->frame, brush->edge), life_ms)->color =
        brush->color;
}

static void remember(ct_trail_state *state, const ct_brush *brush) {
    state->brush = *brush;
    state->brush_age_ms = 0;
    state->flags |= CT_TRAIL_HAS_BRUSH;
}

static int samples_for_turn(const ct_trail_state *state, ct_quat to) {
    const ct_sweep *sweep = &state->sweep;
    ct_quat from = state->brush.frame.rotation;
    float closeness = fabsf(from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w);
    if (!(state->flags & CT_TRAIL_HAS_BRUSH) || !(closeness < COS_TURN_PER_SAMPLE)) return 1;
    float samples = ct_acos(closeness) / TURN_PER_SAMPLE + 1;
    if (sweep->capacity < CT_MOST_SAMPLES && sweep->count > 0) {
        /* In a small ring, a wild spin gets coarser rather than shorter. */
        float coming = ct_sweep_life_ms(sweep, ct_sweep_at(sweep, 0)) / CT_SHORTEST_TICK_MS;
        samples = ct_clamp((float)(sweep->capacity - sweep->count) - coming, 1, samples);
    }
    return (int)ct_max(samples, 1);
}

static void sample_by_ticks(const ct_particle *particle, const ct_brush *brush, ct_edge placed,
                            float step_ms) {
    const ct_trail_plan *plan = particle->element->plan;
    ct_trail_state *state = particle->state;
    const ct_sweep_def *def = &particle->def->trail.sweep;
    if (!ct_sweep_tick_is_due(&state->sweep, state->sweep.capacity >= CT_MOST_SAMPLES
                                                 ? ct_sweep_real_ms(particle, step_ms)
                                                 : step_ms)) {
        ct_sweep_add(&state->sweep, placed, plan->life_ms)->color = brush->color;
        state->sweep.loose_head = true;
        return;
    }
    int count = samples_for_turn(state, brush->frame.rotation);
    /* Ticks that were too short for a sample count as part of this one; a pause does not. */
    float tick_ms =
        ct_min(state->brush_age_ms, step_ms + (state->sweep.loose_head ? CT_SHORTEST_TICK_MS : 0));
    for (int i = 1; i < count; i++) {
        ct_brush between = *brush;
        float f = (float)i / (float)count;
        between.frame = ct_sweep_frame_mix(&state->brush.frame, &brush->frame, f);
        if (def->shears)
            between.frame.rotation =
                ct_quat_slerp(state->brush.frame.rotation, brush->frame.rotation, f);
        float age_ms = truncf(tick_ms * (float)(count - i) / (float)count);
        paint(&state->sweep, &between, ct_max(0, plan->life_ms - age_ms));
    }
    if (count > 1) placed = ct_sweep_frame_place(&brush->frame, brush->edge);
    ct_sweep_add(&state->sweep, placed, plan->life_ms)->color = brush->color;
    remember(state, brush);
}

/* How far the end that moved further has moved. */
static float distance_between(const ct_brush *from, const ct_brush *to) {
    ct_edge a = ct_sweep_frame_place(&from->frame, from->edge),
            b = ct_sweep_frame_place(&to->frame, to->edge);
    return ct_max(ct_vec3_distance(a.start, b.start), ct_vec3_distance(a.end, b.end));
}

static void sample_evenly(const ct_particle *particle, const ct_brush *brush, float step_ms) {
    const ct_trail_plan *plan = particle->element->plan;
    ct_trail_state *state = particle->state;
    ct_sweep *sweep = &state->sweep;
    const ct_brush *before = &state->brush;
    bool was_updated = state->flags & CT_TRAIL_HAS_BRUSH && state->brush_age_ms <= step_ms;
    if (!was_updated) {
        paint(sweep, brush, plan->life_ms);
        remember(state, brush);
        return;
    }
    if (sweep->count <= (sweep->loose_head ? 1 : 0)) paint(sweep, before, plan->life_ms - step_ms);

    float samples = step_ms / plan->interval_ms;
    float spacing = particle->def->trail.spacing;
    if (spacing > 0) samples = ct_min(samples, distance_between(before, brush) / spacing);
    ct_beats beats = ct_sweep_beats(sweep, samples);
    float f = 0;
    for (int i = 0; i < beats.count; i++) {
        f = ct_beat_at(beats, i);
        ct_brush between = {ct_sweep_frame_mix(&before->frame, &brush->frame, f),
                            ct_edge_mix(before->edge, brush->edge, f),
                            ct_color_mix(before->color, brush->color, f)};
        paint(sweep, &between, plan->life_ms - step_ms * (1 - f));
    }
    if (f < 1) {
        paint(sweep, brush, plan->life_ms);
        sweep->loose_head = true;
    }
    remember(state, brush);
    ct_sweep_age(sweep, 0, plan->life_ms); /* a long step makes samples that are already over */
}

/* For the two paces that take one plain sample now and then. */
static bool is_due(const ct_particle *particle, ct_trail_pace pace, float step_ms) {
    ct_trail_state *state = particle->state;
    if (pace == CT_PACE_KEYFRAMES) {
        int16_t before = state->sampled_key;
        state->sampled_key = (int16_t)(particle->node->keyframe + 1);
        return state->sampled_key != before;
    }
    state->sweep.progress += step_ms;
    if (state->sweep.progress <= CT_COUNTER_INTERVAL_MS) return false;
    state->sweep.progress = 0;
    return true;
}

void ct_trail_sample(const ct_particle *particle, float step_ms, ct_vec3 shift) {
    const ct_trail_plan *plan = particle->element->plan;
    ct_trail_state *state = particle->state;
    if (ct_trail_is_fed(particle)) return;
    if (step_ms == 0 && ct_trail_is_by_steps(particle)) return;

    ct_brush brush = brush_of(particle);
    brush.frame.origin = ct_vec3_add(brush.frame.origin, shift);
    if (plan->pace == CT_PACE_EVEN) {
        sample_evenly(particle, &brush, step_ms);
        return;
    }
    ct_edge placed = place(particle, &brush, shift);
    if (plan->pace == CT_PACE_TICKS) {
        sample_by_ticks(particle, &brush, placed, step_ms);
    } else if (is_due(particle, plan->pace, step_ms)) {
        ct_sweep_add(&state->sweep, placed, plan->life_ms)->color = brush.color;
    }
}
