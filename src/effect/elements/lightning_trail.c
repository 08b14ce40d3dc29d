/* A trail whose samples are thrown off its path, so that it zigzags. */
#include "base/audit.h"
#include "effect/canvas.h"
#include "effect/elements/trail.h"
#include "effect/kernels/kernels.h"
#include "effect/placement.h"

#define LONGEST_TICK_MS 40.0f
#define U_PER_SAMPLE 0.2f
enum { SPARE_SAMPLES = 4 };

typedef struct zigzag_state {
    ct_edge edge;
    ct_sweep_frame joint, head; /* of the last sample that was thrown off, and of the newest */
    float unspent_ms;           /* since the head was placed */
    bool got_start, got_end, unused[2];
    ct_sweep sweep;
} zigzag_state;

static float life_of(const ct_element_def *def) {
    return ct_sweep_full_life_ms(def->lightning_trail.life_ms);
}

static int capacity_of(const ct_element *element) {
    if (element->effect->quirks.trail_sample_each_step) return CT_MOST_SAMPLES;
    return (int)ct_min(life_of(element->def) / CT_SHORTEST_TICK_MS + SPARE_SAMPLES,
                       CT_MOST_SAMPLES);
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    (void)preparation;
    element->state_size = sizeof(zigzag_state) + (size_t)capacity_of(element) * sizeof(ct_sample);
    if (element->effect->quirks.trail_sample_each_step) element->longest_tick_ms = LONGEST_TICK_MS;
    element->material.sheet_columns = element->material.sheet_rows = 1;
    return true;
}

static void start(const ct_live *live) {
    const ct_lightning_trail_def *trail = &live->def->lightning_trail;
    zigzag_state *state = live->state;
    state->edge = (ct_edge){trail->edge_start, trail->edge_end};
    state->sweep.capacity = (uint16_t)capacity_of(live->element);
}

static void age(const ct_live *live, float step_ms) {
    zigzag_state *state = live->state;
    ct_sweep_age(&state->sweep, step_ms, 0);
    state->unspent_ms += step_ms;
}

static void add(ct_sweep *sweep, ct_edge edge, float life_ms) {
    int kept = sweep->count - (sweep->loose_head ? 1 : 0);
    float u = kept > 0 ? ct_sweep_at(sweep, kept - 1)->u + U_PER_SAMPLE : 0;
    ct_sweep_add(sweep, edge, life_ms)->u = u > 1 ? u - 1 : u;
}

/* Adds a sample somewhere between the last joint and `frame`, thrown off the line between them. */
static void add_joint(const ct_live *live, const ct_sweep_frame *frame, float life_ms) {
    const ct_lightning_trail_def *trail = &live->def->lightning_trail;
    zigzag_state *state = live->state;
    ct_random *random = &live->run->random;
    ct_vec3 along = ct_vec3_unit(ct_vec3_sub(frame->origin, state->joint.origin));
    float f = ct_random_unit(random);
    ct_sweep_frame joint = ct_sweep_frame_mix(&state->joint, frame, f);
    if (ct_sweep_shears(live))
        joint.rotation = ct_quat_slerp(state->joint.rotation, frame->rotation, f);
    float angle = 2 * CT_PI * ct_random_unit(random);
    float reach = ct_mix(trail->amplitude_min, trail->amplitude_max, ct_random_unit(random));
    ct_vec3 off = ct_vec3_rotate(ct_vec3_perpendicular(along), along, angle);
    if (ct_vec3_dot(along, along) > 0) joint.origin = ct_vec3_add_scaled(joint.origin, off, reach);
    joint.scale = live->element->effect->angelica_version ? 1 : joint.scale;
    add(&state->sweep, ct_sweep_frame_place(&joint, state->edge), life_ms);
    state->joint = joint;
}

static void add_joints(const ct_live *live, const ct_sweep_frame *frame) {
    zigzag_state *state = live->state;
    float life_ms = life_of(live->def), elapsed_ms = state->unspent_ms;
    if (live->element->effect->quirks.trail_sample_each_step) {
        float pace_ms = ct_sweep_pace_ms(&state->sweep, live, elapsed_ms);
        if (ct_sweep_tick_is_due(&state->sweep, pace_ms)) add_joint(live, frame, life_ms);
        return;
    }
    ct_beats beats = ct_sweep_beats(&state->sweep, elapsed_ms / CT_USUAL_TICK_MS);
    for (int i = 0; i < beats.count; i++) {
        float f = ct_beat_at(beats, i);
        ct_sweep_frame between = ct_sweep_frame_mix(&state->head, frame, f);
        add_joint(live, &between, life_ms - elapsed_ms * (1 - f));
    }
}

static void move_head(const ct_live *live, const ct_sweep_frame *frame, ct_edge placed) {
    zigzag_state *state = live->state;
    ct_sweep *sweep = &state->sweep;
    if (sweep->count <= 1) { /* a lone sample stays, and the zigzag grows from it */
        sweep->loose_head = false;
        state->joint = state->head;
    }
    bool is_first = sweep->count == 0;
    if (!is_first) add_joints(live, frame);
    add(sweep, placed, life_of(live->def));
    sweep->loose_head = !is_first;
    state->head = *frame;
    state->unspent_ms = 0;
}

static void update(const ct_live *live, float step_ms) {
    const ct_lightning_trail_def *trail = &live->def->lightning_trail;
    if (trail->host_samples) return;
    if (step_ms == 0 && live->element->effect->quirks.trail_sample_each_step) return;
    ct_sweep_frame frame = ct_sweep_frame_of(live, trail->local);
    ct_transform m = ct_transform_of(frame.origin, frame.rotation, frame.scale);
    if (ct_sweep_shears(live)) {
        m = ct_sweep_transform_of(live, trail->local);
        frame.rotation = ct_sweep_quat_of(m.x, m.y, m.z); /* with the effect's scale left in */
    }
    move_head(live, &frame, ct_edge_through(&m, ((zigzag_state *)live->state)->edge));
}

static bool take_once(bool *got, ct_vec3 *end, ct_vec3 point) {
    if (*got) return false;
    *end = point;
    return *got = true;
}

static bool set_parameter(const ct_live *live, ct_parameter parameter,
                          const ct_parameter_value *value) {
    const ct_lightning_trail_def *trail = &live->def->lightning_trail;
    zigzag_state *state = live->state;
    if (parameter == CT_PARAMETER_START && trail->host_start) {
        return take_once(&state->got_start, &state->edge.start, value->point);
    }
    if (parameter == CT_PARAMETER_END && trail->host_end) {
        return take_once(&state->got_end, &state->edge.end, value->point);
    }
    if (parameter != CT_PARAMETER_SAMPLE || !trail->host_samples) return false;
    const ct_transform *given = &value->transform;
    ct_sweep_frame frame = {given->origin, ct_transform_rotation(given), ct_vec3_length(given->x)};
    if (ct_sweep_shears(live)) frame.rotation = ct_sweep_quat_of(given->x, given->y, given->z);
    move_head(live, &frame, ct_edge_through(given, state->edge));
    return true;
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    const ct_sweep *sweep = &((const zigzag_state *)live->state)->sweep;
    const ct_zigzag_job job = {sweep, live->def->lightning_trail.local ? &live->to_world : NULL,
                               life_of(live->def), ct_live_color(live)};
    ct_vertex *vertices = ct_canvas_strip(canvas, sweep->count);
    if (vertices) live->scope->kernels->zigzag(&job, vertices);
}

static bool audit(const ct_live *live) {
    const zigzag_state *state = live->state;
    return ct_are_flags(&state->got_start, &state->got_end) &&
           ct_sweep_audit(&state->sweep, capacity_of(live->element));
}

const ct_element_kind ct_lightning_trail_kind = {.prepare = prepare,
                                                 .audit = audit,
                                                 .start = start,
                                                 .age = age,
                                                 .update = update,
                                                 .set_parameter = set_parameter,
                                                 .draw = draw,
                                                 .texture_use = CT_TEXTURE_BAND,
                                                 .geometry = CT_GEOMETRY_TRIANGLES};
