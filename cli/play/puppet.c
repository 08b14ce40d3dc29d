#include "cli/play/puppet.h"

#include "cantrip/effect.h"

#define SWING_RADIUS_M 1.5f
#define SWING_HEIGHT_M 1.2f
#define SWING_TILT 0.35f
enum { SWING_PERIOD_MS = 1400, LEAST_SETTLE_MS = 3000, MOST_SETTLE_MS = 9000, LINGER_MS = 500 };

/* What an element waits for the game to give it. */
typedef struct feeds {
    bool samples, start, end;
    ct_vec3 edge_start, edge_end;
} feeds;

bool play_is_trail(const ct_element_def *element) {
    return element->renderer.type == CT_RENDERER_TRAIL ||
           element->renderer.type == CT_RENDERER_ZIGZAG;
}

static bool is_lightning(const ct_element_def *element) {
    return element->renderer.type == CT_RENDERER_LIGHTNING;
}

static feeds feeds_of(const ct_element_def *element) {
    const ct_renderer_def *def = &element->renderer;
    if (is_lightning(element))
        return (feeds){.start = def->lightning.host_start, .end = def->lightning.host_end};
    if (!play_is_trail(element)) return (feeds){0};
    const ct_sweep_def *t = def->type == CT_RENDERER_TRAIL ? &def->trail.sweep : &def->zigzag.sweep;
    return (feeds){t->host_samples, t->host_start, t->host_end, t->edge_start, t->edge_end};
}

/* A blade along z sweeps out nothing by moving along z. */
static bool is_blade_along_z(const ct_element_def *element) {
    feeds wanted = feeds_of(element);
    ct_vec3 edge = ct_vec3_unit(ct_vec3_sub(wanted.edge_end, wanted.edge_start));
    return fabsf(edge.z) > 0.7f;
}

ct_transform play_puppet_pose(const play_subject *subject, double time_ms) {
    const play_options *options = subject->options;
    if (!subject->swings) {
        ct_vec3 heading = ct_vec3_flat(ct_vec3_sub(options->to[0], options->from));
        return ct_transform_facing(ct_vec3_unit(heading), options->from);
    }
    float angle = 2 * CT_PI * (float)fmod(time_ms / SWING_PERIOD_MS, 1);
    ct_vec3 axis = ct_vec3_unit(ct_vec3_of(SWING_TILT, 1, SWING_TILT));
    ct_vec3 outward = ct_vec3_rotate(ct_vec3_perpendicular(axis), axis, angle);
    ct_vec3 center = ct_vec3_add(options->from, ct_vec3_of(0, SWING_HEIGHT_M, 0));
    bool points_outward = play_effect_has(subject->effect, is_blade_along_z);
    return ct_transform_facing(points_outward ? outward : ct_vec3_cross(axis, outward),
                               ct_vec3_add_scaled(center, outward, SWING_RADIUS_M));
}

static void feed(const play_subject *subject, ct_world *world, ct_instance instance,
                 const ct_element_def *element, const ct_transform *pose) {
    feeds wanted = feeds_of(element);
    ct_parameter_value start = {.transform = *pose}, end = start;
    if (is_lightning(element)) {
        start.point = pose->origin;
        end.point = subject->options->to[0];
    } else {
        bool has_edge = ct_vec3_distance(wanted.edge_start, wanted.edge_end) > 0;
        start.point = ct_transform_point(pose, wanted.edge_start);
        end.point = ct_transform_point(pose, has_edge ? wanted.edge_end : ct_vec3_of(0, 1, 0));
    }
    const char *name = element->name ? element->name : "";
    if (wanted.start) ct_instance_set_parameter(world, instance, name, CT_PARAMETER_START, &start);
    if (wanted.end) ct_instance_set_parameter(world, instance, name, CT_PARAMETER_END, &end);
    if (wanted.samples)
        ct_instance_set_parameter(world, instance, name, CT_PARAMETER_SAMPLE, &start);
}

void play_puppet_update(const play_subject *subject, ct_world *world, ct_instance instance,
                        double time_ms) {
    ct_transform pose = play_puppet_pose(subject, time_ms);
    if (subject->swings)
        ct_instance_move(world, instance, pose.origin, ct_transform_rotation(&pose));
    const ct_effect_def *def = ct_effect_get_def(subject->effect);
    for (int i = 0; i < def->element_count; i++) {
        feed(subject, world, instance, &def->elements[i], &pose);
    }
}

static const ct_keyframes_def *keyframes_of(const ct_element_def *element) {
    for (int i = 0; i < element->module_count; i++) {
        if (element->modules[i].type == CT_MODULE_KEYFRAMES) return &element->modules[i].keyframes;
    }
    return NULL;
}

/* An expression's numbers are only a factor of it, so `guess` stands for what it comes to. */
static double greatest(const ct_value *value, double guess) {
    const bool is_known = !value->expression || !*value->expression;
    return is_known ? ct_max(value->min, value->max) : guess;
}

static double wait_ms(const ct_spawn_def *spawn) {
    const bool is_counted = spawn->count.min != 0 || spawn->count.max != 0;
    return is_counted ? fmax(greatest(&spawn->wait_ms, 0), 0) : spawn->delay_ms;
}

/* Until its first particle has played once, and so has the first of each of its children. */
static double first_life_ms(const ct_element_def *element) {
    const ct_keyframes_def *keyframes = keyframes_of(element);
    const double rate = greatest(&element->spawn.rate, 0);
    double life_ms = keyframes ? 0 : greatest(&element->life_ms, LEAST_SETTLE_MS);
    for (int i = 0; keyframes && i < keyframes->key_count; i++)
        life_ms += fmax(keyframes->keys[i].duration_ms, 0);
    for (int i = 0; i < element->child_count; i++) {
        const ct_element_def *child = &element->children[i];
        life_ms = fmax(life_ms, wait_ms(&child->spawn) + first_life_ms(child));
    }
    const double gap_ms = rate > 0 ? 1000 / rate : greatest(&element->spawn.interval_ms, 0);
    return life_ms + element->linger_ms + gap_ms;
}

static double first_pass_ms(const ct_element_def *element) {
    const ct_keyframes_def *keyframes = keyframes_of(element);
    double delay_ms = wait_ms(&element->spawn) + (keyframes ? keyframes->delay_ms : 0.0);
    return delay_ms + fmax(first_life_ms(element), 2 * LINGER_MS);
}

double play_puppet_settle_ms(const ct_effect *effect) {
    const ct_effect_def *def = ct_effect_get_def(effect);
    double last_ms = 0;
    for (int i = 0; i < def->element_count; i++) {
        last_ms = fmax(last_ms, first_pass_ms(&def->elements[i]));
    }
    last_ms = last_ms / fmax(def->speed, 0.01) + LINGER_MS;
    return fmin(fmax(last_ms, LEAST_SETTLE_MS), MOST_SETTLE_MS);
}
