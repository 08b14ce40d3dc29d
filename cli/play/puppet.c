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
    return element->type == CT_ELEMENT_TRAIL || element->type == CT_ELEMENT_EXTENDED_TRAIL ||
           element->type == CT_ELEMENT_RIBBON || element->type == CT_ELEMENT_LIGHTNING_TRAIL;
}

static bool is_lightning(const ct_element_def *element) {
    return element->type == CT_ELEMENT_LIGHTNING || element->type == CT_ELEMENT_EXTENDED_LIGHTNING;
}

static feeds feeds_of(const ct_element_def *element) {
    if (is_lightning(element)) {
        return (feeds){.start = element->lightning.host_start, .end = element->lightning.host_end};
    }
    if (element->type == CT_ELEMENT_LIGHTNING_TRAIL) {
        const ct_lightning_trail_def *t = &element->lightning_trail;
        return (feeds){t->host_samples, t->host_start, t->host_end, t->edge_start, t->edge_end};
    }
    if (!play_is_trail(element)) return (feeds){0};
    const ct_trail_def *t = &element->trail;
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

static double first_pass_ms(const ct_element_def *element) {
    double span_ms = 0;
    for (int i = 0; i < element->key_point_count; i++) {
        span_ms += fmax(element->key_points[i].span_ms, 0);
    }
    if (element->type >= CT_ELEMENT_POINT_EMITTER && element->type <= CT_ELEMENT_SKELETON_EMITTER) {
        double first_birth_ms = element->emitter.rate > 0 ? 1000 / element->emitter.rate : 0;
        span_ms = fmax(span_ms, first_birth_ms + element->emitter.life_ms);
    }
    return element->start_ms + fmax(span_ms, 2 * LINGER_MS);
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
