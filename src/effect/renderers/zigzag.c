/* A trail whose samples are thrown off its path, so that it zigzags. */
#include "base/audit.h"
#include "effect/fields.h"
#include "effect/kernels/kernels.h"
#include "effect/renderers/renderer.h"
#include "effect/renderers/trail.h"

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

static float life_of(const ct_renderer_def *def) {
    return ct_sweep_full_life_ms(def->zigzag.sweep.life_ms);
}

static bool is_by_steps(const ct_renderer_def *def) {
    return def->zigzag.sweep.sampling != CT_SAMPLE_EVENLY;
}

static int capacity_of(const ct_renderer_def *def) {
    if (is_by_steps(def) && def->zigzag.sweep.real_time) return CT_MOST_SAMPLES;
    return (int)ct_min(life_of(def) / CT_SHORTEST_TICK_MS + SPARE_SAMPLES, CT_MOST_SAMPLES);
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    (void)compilation;
    element->state_size =
        sizeof(zigzag_state) + (size_t)capacity_of(&element->def->renderer) * sizeof(ct_sample);
    if (is_by_steps(&element->def->renderer)) element->longest_step_ms = LONGEST_TICK_MS;
    return true;
}

static void start(const ct_particle *particle) {
    const ct_sweep_def *trail = &particle->def->zigzag.sweep;
    zigzag_state *state = particle->state;
    state->edge = (ct_edge){trail->edge_start, trail->edge_end};
    state->sweep.capacity = (uint16_t)capacity_of(particle->def);
}

static void age(const ct_particle *particle, float step_ms) {
    zigzag_state *state = particle->state;
    if (particle->run->settings.jumped && !particle->def->zigzag.sweep.local)
        ct_sweep_clear(&state->sweep);
    ct_sweep_age(&state->sweep, step_ms, 0);
    state->unspent_ms += step_ms;
}

static void add(ct_sweep *sweep, ct_edge edge, float life_ms) {
    int kept = sweep->count - (sweep->loose_head ? 1 : 0);
    float u = kept > 0 ? ct_sweep_at(sweep, kept - 1)->u + U_PER_SAMPLE : 0;
    ct_sweep_add(sweep, edge, life_ms)->u = u > 1 ? u - 1 : u;
}

/* Adds a sample somewhere between the last joint and `frame`, thrown off the line between them. */
static void add_joint(const ct_particle *particle, const ct_sweep_frame *frame, float life_ms) {
    const ct_zigzag_def *trail = &particle->def->zigzag;
    zigzag_state *state = particle->state;
    ct_random *random = &particle->node->random;
    ct_vec3 along = ct_vec3_unit(ct_vec3_sub(frame->origin, state->joint.origin));
    float f = ct_random_unit(random);
    ct_sweep_frame joint = ct_sweep_frame_mix(&state->joint, frame, f);
    if (trail->sweep.shears)
        joint.rotation = ct_quat_slerp(state->joint.rotation, frame->rotation, f);
    float angle = 2 * CT_PI * ct_random_unit(random);
    float reach = ct_mix(trail->amplitude_min, trail->amplitude_max, ct_random_unit(random));
    if (!trail->unscaled_joints) reach *= joint.scale;
    ct_vec3 off = ct_vec3_rotate(ct_vec3_perpendicular(along), along, angle);
    if (ct_vec3_dot(along, along) > 0) joint.origin = ct_vec3_add_scaled(joint.origin, off, reach);
    joint.scale = trail->unscaled_joints ? 1 : joint.scale;
    add(&state->sweep, ct_sweep_frame_place(&joint, state->edge), life_ms);
    state->joint = joint;
}

static void add_joints(const ct_particle *particle, const ct_sweep_frame *frame) {
    zigzag_state *state = particle->state;
    float life_ms = life_of(particle->def), elapsed_ms = state->unspent_ms;
    if (is_by_steps(particle->def)) {
        if (particle->def->zigzag.sweep.real_time)
            elapsed_ms = ct_sweep_real_ms(particle, elapsed_ms);
        if (ct_sweep_tick_is_due(&state->sweep, elapsed_ms)) add_joint(particle, frame, life_ms);
        return;
    }
    ct_beats beats = ct_sweep_beats(&state->sweep, elapsed_ms / CT_USUAL_TICK_MS);
    for (int i = 0; i < beats.count; i++) {
        float f = ct_beat_at(beats, i);
        ct_sweep_frame between = ct_sweep_frame_mix(&state->head, frame, f);
        add_joint(particle, &between, life_ms - elapsed_ms * (1 - f));
    }
}

static void move_head(const ct_particle *particle, const ct_sweep_frame *frame, ct_edge placed) {
    zigzag_state *state = particle->state;
    ct_sweep *sweep = &state->sweep;
    if (sweep->count <= 1) { /* a lone sample stays, and the zigzag grows from it */
        sweep->loose_head = false;
        state->joint = state->head;
    }
    bool is_first = sweep->count == 0;
    if (!is_first) add_joints(particle, frame);
    add(sweep, placed, life_of(particle->def));
    sweep->loose_head = !is_first;
    state->head = *frame;
    state->unspent_ms = 0;
}

static void update(const ct_particle *particle, float step_ms) {
    const ct_sweep_def *trail = &particle->def->zigzag.sweep;
    if (trail->host_samples) return;
    if (step_ms == 0 && is_by_steps(particle->def)) return;
    ct_sweep_frame frame = ct_sweep_frame_of(particle, trail->local);
    ct_transform m = ct_transform_of(frame.origin, frame.rotation, frame.scale);
    if (trail->shears) {
        m = ct_sweep_transform_of(particle, trail->local);
        frame.rotation = ct_sweep_quat_of(m.x, m.y, m.z); /* with the effect's scale left in */
    }
    move_head(particle, &frame, ct_edge_through(&m, ((zigzag_state *)particle->state)->edge));
}

static bool take_once(bool *got, ct_vec3 *end, ct_vec3 point) {
    if (*got) return false;
    *end = point;
    return *got = true;
}

static bool feed(const ct_particle *particle, ct_parameter parameter,
                 const ct_parameter_value *value) {
    const ct_sweep_def *trail = &particle->def->zigzag.sweep;
    zigzag_state *state = particle->state;
    if (parameter == CT_PARAMETER_START && trail->host_start) {
        return take_once(&state->got_start, &state->edge.start, value->point);
    }
    if (parameter == CT_PARAMETER_END && trail->host_end) {
        return take_once(&state->got_end, &state->edge.end, value->point);
    }
    if (parameter != CT_PARAMETER_SAMPLE || !trail->host_samples) return false;
    const ct_transform *given = &value->transform;
    ct_sweep_frame frame = {given->origin, ct_transform_rotation(given), ct_vec3_length(given->x)};
    if (trail->shears) frame.rotation = ct_sweep_quat_of(given->x, given->y, given->z);
    move_head(particle, &frame, ct_edge_through(given, state->edge));
    return true;
}

static void tell_fed(const void *state, ct_fed *fed) {
    const zigzag_state *zigzag = state;
    fed->start = zigzag->edge.start, fed->end = zigzag->edge.end;
    fed->flags = (uint16_t)(zigzag->got_start | zigzag->got_end << 1);
}

static void take_fed(const ct_renderer_def *def, void *state, const ct_fed *fed) {
    const ct_fed unfed = {.start = def->zigzag.sweep.edge_start, def->zigzag.sweep.edge_end};
    zigzag_state *zigzag = state;
    if (!fed) fed = &unfed;
    zigzag->edge = (ct_edge){fed->start, fed->end};
    zigzag->got_start = fed->flags & 1, zigzag->got_end = fed->flags & 2;
}

static void shift(const ct_particle *particle, ct_vec3 by) {
    zigzag_state *state = particle->state;
    if (particle->def->zigzag.sweep.local) return;
    ct_sweep_shift(&state->sweep, by);
    state->joint.origin = ct_vec3_add(state->joint.origin, by);
    state->head.origin = ct_vec3_add(state->head.origin, by);
}

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    const ct_sweep *sweep = &((const zigzag_state *)particle->state)->sweep;
    const ct_zigzag_job job = {sweep,
                               particle->def->zigzag.sweep.local ? &particle->to_world : NULL,
                               life_of(particle->def), ct_particle_color(particle)};
    ct_vertex *vertices = ct_canvas_strip(canvas, sweep->count);
    if (vertices) particle->scope->kernels->zigzag(&job, vertices);
}

static bool audit(const ct_particle *particle) {
    const zigzag_state *state = particle->state;
    return ct_are_flags(&state->got_start, &state->got_end) &&
           ct_sweep_audit(&state->sweep, capacity_of(particle->def));
}

const ct_renderer_kind ct_zigzag_renderer = {
    .prepare = prepare,
    .start = start,
    .age = age,
    .update = update,
    .feed = feed,
    .tell_fed = tell_fed,
    .take_fed = take_fed,
    .shift = shift,
    .audit = audit,
    .draw = draw,
    .use = {CT_TEXTURE_BAND, CT_GEOMETRY_TRIANGLES, .whole_texture = true}};

#define OWNER ct_zigzag_def
static const ct_field ZIGZAG_ROWS[] = {
    FLAT(sweep, &ct_sweep_record),
    FIELD(METRES, amplitude_min, "The least that a sample is thrown off the path"),
    FIELD(METRES, amplitude_max, "And the most", .initial = {0.2f}),
    FIELD(BOOL, unscaled_joints, "The effect's scale widens only its head"),
};
const ct_record ct_zigzag_renderer_record = {RECORD("zigzag", ZIGZAG_ROWS)};
